//! Planning one attempt: its goals, its engine and its estimate.

use super::{Job, Stage};
use crate::engines::{Problem, Task, Tuning, waves_serve};
use crate::index;
use crate::memory::TryGrow;
use crate::movement::MAX_COST;
use crate::planner::algorithm::{is_worth_sharpening, named_metric};
use crate::planner::goals;
use crate::planner::run::Run;
use crate::planner::{Call, Method};
use crate::step::{Meter, StepRules};
use crate::{Algorithm, Engine, Heuristic, IndexKind, Reason, Result};

impl Job {
    /// Sets the stage for the attempt.
    pub(super) fn plan(&mut self, call: &mut Call) -> Result<()> {
        let Call { unit, query, settings, ref mut workspace } = *call;
        let (named_metric, is_exact) = named_metric(unit, query);
        let attempt = &self.attempt;
        let limits = attempt.limits(query, unit, self.spent)?;
        let side = &mut *workspace.side;
        side.sources.clear();
        side.sources.try_push(unit.geometry.position("the start", query.start)?)?;
        let meter = Meter::new(&query.states, unit, query.start)?;
        let mut rules = StepRules::new(unit, &mut workspace.cache, Some(query.start));
        let verdict = goals::choose(&mut rules, query, attempt, &mut side.goals, &mut workspace.start_regions)?;
        let unreachable = verdict.missed.filter(|&reason| !query.nearest || reason == Reason::NoGoals);
        self.verdict = verdict;
        // An algorithm that was named must still be able to run, or its error would depend on the goal.
        if let (Some(reason), Algorithm::Auto) = (unreachable, query.algorithm) {
            (self.stage, workspace.engine) = (Stage::Unreachable(reason), None);
            return Ok(());
        }

        // JPS skips cells, so it must decline if the closest cell can be known only by coming to them all.
        let will_run_out =
            query.nearest && (!verdict.is_certain || unit.avoids_cells()) && query.algorithm == Algorithm::JumpPoint;
        let mut relaxed = None;
        let unit = attempt.scene(unit, &mut relaxed);
        let mut task = Task {
            algorithm: query.algorithm,
            start: Some(query.start),
            backward: false,
            is_exact,
            exhaustive: query.exhaustive,
            max_steps: query.max_steps.filter(|_| attempt.counts_steps && !attempt.goes_back),
            meter,
            fewest_turns: query.states.fewest_turns,
            keeps_ties: false,
            needs_every_cell: attempt.needs_every_cell || will_run_out,
            uses_landmarks: false,
            vectors: settings.vectors,
        };
        task.keeps_ties = task.fewest_turns && (query.nearest || !waves_serve(call.unit, &task, &side.goals));
        let mut problem = Problem {
            unit,
            task,
            goals: Some(&side.goals),
            sources_fit: verdict.start_fits,
            names_heuristic: query.heuristic != Heuristic::Auto || unit.callbacks.heuristic.is_some(),
            may_look_up: false,
            max_cost: MAX_COST,
            ends: &mut side.ends,
        };
        let index = if attempt.goes_back { IndexKind::None } else { index::serving(&problem)? };
        problem.may_look_up = index == IndexKind::Labels && !attempt.skips_labels && !task.fewest_turns;
        // An index knows the real terrain, so it would overestimate on the even ground that a hope trusts in.
        let index = if unit.trust.even_ground { IndexKind::None } else { index };
        problem.task.uses_landmarks = index == IndexKind::Landmarks;
        let ((name, method), mut task) = (crate::planner::choose(&mut problem, settings)?, problem.task);
        workspace.engine = unreachable.is_none().then_some(name);
        match (unreachable, method) {
            (Some(reason), _) => self.stage = Stage::Unreachable(reason),
            (_, Method::Search(_, Tuning { race: None, .. })) if attempt.goes_back => {
                self.attempt.goes_back = false;
                return self.plan(call);
            }
            (_, Method::LookUp) => self.stage = Stage::LookUp,
            (_, Method::Search(engine, tuning)) => {
                // An estimate from labels is too slow for an engine that comes to every cell.
                task.uses_landmarks |= index == IndexKind::Labels && tuning.engine == Engine::Jump;
                let metric = named_metric.as_ref().unwrap_or_else(|| unit.metric());
                // A heuristic that the query names is used as it is.
                let may_sharpen = named_metric.is_none()
                    || query.algorithm == Algorithm::ThetaStar && query.heuristic == Heuristic::Auto;
                let sharpen = may_sharpen && is_worth_sharpening(unit, query);
                let mut unlinked = None;
                let estimated = attempt.estimated_scene(unit, &mut unlinked);
                side.estimator.set_estimate(estimated, (query.start, &side.goals), metric, sharpen)?;
                let mut run = Run::begin((engine, tuning), task, limits, unit, workspace)?;
                run.way_back = attempt.way_back;
                if attempt.goes_back {
                    run.go_only_backwards(unit, workspace)?;
                }
                self.stage = Stage::Search(run);
            }
        }
        Ok(())
    }
}
