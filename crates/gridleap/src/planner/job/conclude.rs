//! From the end of a job's last search to its path and its outcome.

use super::{Job, Stage};
use crate::engines::trace_by_waves;
use crate::movement::Cost;
use crate::planner::limits::cost_limit;
use crate::planner::run::{Ending, Run};
use crate::planner::{Call, Workspace, states};
use crate::search::{GoalTest, cost_in};
use crate::step::{Meter, StepRules};
use crate::{Algorithm, Engine, Outcome, Path, Point, Reason, Result, Status, path};

impl Job {
    /// The path to the goal or, if none was reached and the query is for the nearest, to the closest node.
    #[inline]
    pub(super) fn trace(&mut self, call: &mut Call, ending: Ending) -> Result<Option<Path>> {
        let Call { unit, query, ref mut workspace, .. } = *call;
        let mut relaxed = None;
        let unit = self.attempt.scene(unit, &mut relaxed);
        let Stage::Search(run) = &mut self.stage else {
            return (ending == Ending::Reached).then(|| workspace.tracer.builder.finish(unit)).transpose();
        };
        let end = match run.progress.goal {
            Some((goal, _)) if ending == Ending::Reached => goal,
            _ if !query.nearest => return Ok(None),
            _ => {
                run.return_to_start(workspace);
                closest_node(run, workspace, cost_limit(unit, query.max_cost)?)
            }
        };
        if run.task.keeps_ties && !matches!(ending, Ending::Cut(_)) {
            states::trace_with_fewest_turns(unit, run, workspace, (end, ending == Ending::Reached))?;
        } else if let Some(cost) = run.goal_cost.filter(|_| run.task.fewest_turns && !run.task.keeps_ties) {
            run.return_to_start(workspace);
            let Workspace { side, cache, tracer, .. } = workspace;
            let (mut rules, ends) = (StepRules::new(unit, cache, run.task.start), [query.start, side.goals.sought[0]]);
            trace_by_waves(&mut rules, &mut side.stores, (ends, cost), query.states.facing, tracer)?;
        } else {
            run.trace(unit, workspace, end)?;
        }
        run.return_to_start(workspace);
        workspace.tracer.builder.hand_over(unit).map(Some)
    }

    #[inline]
    pub(super) fn conclude(
        &self,
        call: &mut Call,
        ending: Ending,
        mut path: Option<Path>,
        goal: Option<Point>,
    ) -> Result<Outcome> {
        let Call { unit, query, ref mut workspace, .. } = *call;
        let (engine, shortest, work) = match &self.stage {
            Stage::Search(Run { task, tuning, .. }) => {
                (if task.uses_landmarks { Engine::Index } else { tuning.engine }, task.is_exact, tuning.work)
            }
            _ => (Engine::Index, true, 0),
        };
        let mut rounds = None;
        if let Some(path) = &mut path {
            let (cache, builder, polisher) =
                (&mut workspace.cache, &mut workspace.tracer.builder, &mut workspace.polisher);
            polisher.stop();
            let mut rules = StepRules::new(unit, cache, Some(query.start)).with_goals(&workspace.side.goals.sought);
            // No expansions are left for a search that keeps to every rule, so a partial path is cut short instead.
            if ending == Ending::Cut(Reason::Expansions) && (query.max_steps.is_some() || self.attempt.is_hopeful()) {
                let limits =
                    (query.max_steps.map_or(usize::MAX, |most| most as usize), cost_limit(unit, query.max_cost)?);
                *path = path::first_steps(&mut rules, path, limits, builder)?;
            }
            if !query.states.is_empty() {
                let meter = Meter::new(&query.states, unit, query.start)?;
                path.charge_turns(unit, &query.states, &meter);
                rounds = meter.has_rounds().then(|| path.rounds(&mut rules, &meter)).transpose()?;
            } else if query.smooth {
                polisher.begin_smoothing();
            } else if !query.exhaustive && (shortest || query.algorithm == Algorithm::BreadthFirst) {
                // The textbook's path stays among the cells that it was seen to search.
                polisher.begin_straightening(&mut rules, path, self.spent * work)?;
            }
            if !self.defers_polish {
                polisher.advance(&mut rules, path, builder)?;
            }
        }
        let (status, reason) = match (ending, self.verdict.missed) {
            (Ending::Cut(limit), _) => (Status::Limit, Some(limit)),
            (Ending::Reached, None) => (Status::Found, None),
            (_, missed) if query.nearest => (Status::Nearest, missed.or(Some(Reason::CutOff))),
            _ => (Status::Unreachable, Some(Reason::CutOff)),
        };
        let (path, partial) = if status == Status::Limit { (None, path) } else { (path, None) };
        workspace.release_goals();
        Ok(Outcome { status, path, partial, goal, rounds, reason, shortest, expanded: self.spent, engine })
    }
}

/// The goal that a path has reached, unless none is in sight where one has to be.
#[inline]
pub(super) fn goal_reached(Call { unit, query, workspace, .. }: &mut Call, path: &Path) -> Result<Option<Point>> {
    let goals = &mut workspace.side.goals;
    if goals.within.is_none() {
        return Ok(Some(path.end()));
    }
    goals.needs_sight = query.in_sight;
    let mut test = GoalTest { unit, goals, start: Some(query.start), caches: &mut workspace.goal_caches };
    let goal = test.goal_reached(path.last_position());
    test.check().map(|()| goal.map(|goal| unit.geometry.cell(goal)))
}

/// Of the nodes reached within a cost, the closest to a goal, and among equals the cheapest.
#[inline(never)]
fn closest_node(run: &Run, Workspace { side, .. }: &Workspace, max_cost: Cost) -> u32 {
    let mut best = (i64::MAX, 0, 0);
    run.engine.for_each_reached(&side.stores, &mut |node, stored| {
        if cost_in(stored) <= max_cost {
            best = best.min((
                side.goals.least_squared_distance(run.engine.position(&side.stores, node)),
                cost_in(stored),
                node,
            ));
        }
    });
    best.2
}
