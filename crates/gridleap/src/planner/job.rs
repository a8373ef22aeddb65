//! A query from its start to its outcome.

use super::algorithm::{check_algorithm, is_worth_sharpening, named_metric};
use super::attempt::Attempt;
use super::bypass::is_bypassed;
use super::goals::{self, Verdict};
use super::run::{Ending, Observer, Run, cost_limit};
use super::{Method, Settings, Workspace, states};
use crate::engines::{Problem, Task, Tuning, trace_by_waves, waves_serve};
use crate::index;
use crate::memory::TryGrow;
use crate::movement::{Cost, MAX_COST};
use crate::scene::{UnitScene, View};
use crate::search::{GoalTest, cost_in};
use crate::step::{Meter, StepRules};
use crate::{Algorithm, Engine, Heuristic, IndexKind, Outcome, Path, Point, Query, Reason, Result, Status, path};

/// What a job borrows for the length of one call.
pub(crate) struct Call<'a> {
    pub unit: &'a UnitScene<'a>,
    pub query: &'a Query,
    pub settings: &'a Settings,
    pub workspace: &'a mut Workspace,
}

impl Call<'_> {
    /// Does some work on a query.
    #[inline]
    pub fn make<T>(
        view: View,
        query: &Query,
        settings: &Settings,
        workspace: &mut Option<Box<Workspace>>,
        work: impl FnOnce(&mut Call) -> Result<T>,
    ) -> Result<T> {
        Workspace::lend(workspace, |workspace| {
            let cancel = settings.cancel.as_ref();
            view.with_overlay(&query.overlay)
                .with_unit(&query.footprint, cancel, |unit| work(&mut Call { unit, query, settings, workspace }))
        })
    }
}

/// It borrows nothing, so it can wait between slices.
#[derive(Debug, Default)]
pub(crate) struct Job {
    pub(super) attempt: Attempt,
    /// The expansions of the attempts before this one.
    pub(super) spent: u64,
    pub(super) verdict: Verdict,
    pub(super) stage: Stage,
    /// Whether its owner drives the workspace's polisher over the outcome's path.
    pub(super) defers_polish: bool,
}

#[derive(Debug, Default)]
#[expect(clippy::large_enum_variant, reason = "a box would be allocated for every query")]
pub(super) enum Stage {
    /// The regions rule out every goal.
    Unreachable(Reason),
    #[default]
    LookUp,
    Search(Run),
}

impl Job {
    /// Plans a query.
    #[inline]
    pub fn begin(&mut self, call: &mut Call) -> Result<()> {
        check_algorithm(call)?;
        call.unit.reset(&mut call.workspace.cache);
        if call.query.in_sight || call.unit.callbacks.goal.is_some() {
            call.workspace.goal_caches.reset(call.unit);
        }
        self.attempt = Attempt::first(call.query, call.unit, named_metric(call.unit, call.query).1)?;
        self.plan(call)
    }

    /// Plans the attempt.
    fn plan(&mut self, call: &mut Call) -> Result<()> {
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
        let ((name, method), mut task) = (super::choose(&mut problem, settings)?, problem.task);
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
                let metric = named_metric.as_ref().unwrap_or_else(|| unit.move_set.metric(unit.geometry.wraps()));
                let is_ours = named_metric.is_none()
                    || query.algorithm == Algorithm::ThetaStar && query.heuristic == Heuristic::Auto;
                let sharpen = is_ours && is_worth_sharpening(unit, query);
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

    /// Whether the regions show that the query will reach a goal.
    pub fn is_certain(&self, &Call { unit, query, .. }: &Call) -> bool {
        let may_be_cut =
            |avoided| query.within > 0.0 || !self.verdict.start_fits || !is_bypassed(unit, avoided, query.start);
        let may_be_stopped =
            query.max_cost.is_some() || query.max_steps.is_some() || query.in_sight || query.states.name().is_some();
        self.verdict.is_certain
            && self.verdict.missed.is_none()
            && !may_be_stopped
            && !query.overlay.avoided().is_some_and(may_be_cut)
    }

    /// Whether a path that it finds may yet turn out to break a rule.
    pub fn is_hopeful(&self) -> bool {
        self.attempt.is_hopeful()
    }

    /// The cost of the path, if the labels can tell it without building the path.
    pub fn look_up(&self, call: &mut Call) -> Result<Option<f64>> {
        let Stage::LookUp = self.stage else { return Ok(None) };
        let Workspace { side, guidance, .. } = call.workspace;
        let cost = guidance.distance(call.unit, [side.sources[0], side.goals.sought[0]])?;
        Ok(cost.filter(|&cost| is_affordable(call.query, cost)))
    }

    /// Expands up to `budget` nodes, and returns the outcome unless there is more to do.
    pub fn advance(&mut self, call: &mut Call, budget: u64, observer: Observer) -> Result<Option<Outcome>> {
        let mut relaxed = None;
        let unit = self.attempt.scene(call.unit, &mut relaxed);
        let (ending, expanded, reached_every_cell, has_jumped) = match &mut self.stage {
            &mut Stage::Unreachable(reason) => {
                call.workspace.release_goals();
                return Ok(Some(Outcome { expanded: self.spent, ..Outcome::unreachable(reason) }));
            }
            Stage::LookUp => {
                let Workspace { side, guidance, cache, tracer, .. } = call.workspace;
                let (mut rules, ends) = (StepRules::new(unit, cache, None), [side.sources[0], side.goals.sought[0]]);
                let Some(cost) = guidance.trace(&mut rules, ends, &mut tracer.builder)? else {
                    self.attempt.skips_labels = true;
                    return self.plan(call).map(|()| None);
                };
                (
                    if is_affordable(call.query, cost) { Ending::Reached } else { Ending::Cut(Reason::Cost) },
                    0,
                    false,
                    true,
                )
            }
            Stage::Search(run) => match run.advance(unit, call.workspace, budget, observer)? {
                true => (run.ending(unit)?, run.expanded(), run.has_reached_every_cell(), run.tuning.skips_cells),
                false => return Ok(None),
            },
        };
        let (asked, spent) = ((call.query, call.unit), self.spent);
        self.spent += expanded;
        if let (Stage::Search(run), true) = (&mut self.stage, self.attempt.goes_back) {
            (self.attempt.goes_back, self.attempt.way_back) = (false, run.leave_way_back(call.workspace));
            return self.plan(call).map(|()| None);
        }
        if ending != Ending::Reached
            && self.attempt.follow_failure(ending, reached_every_cell, asked, [spent, expanded])?
        {
            return self.plan(call).map(|()| None);
        }
        let path = self.trace(call, ending)?;
        let mut goal = None;
        // When the expansions are spent, no other search can follow.
        if let Some(path) = path.as_ref().filter(|_| ending != Ending::Cut(Reason::Expansions)) {
            let has_arrived = ending == Ending::Reached && self.verdict.missed.is_none();
            goal = if has_arrived { goal_reached(call, path)? } else { None };
            if self.attempt.follow_path(path, has_jumped, has_arrived && goal.is_none(), asked)? {
                return self.plan(call).map(|()| None);
            }
        }
        self.conclude(call, ending, path, goal).map(Some)
    }

    /// Carries the job through to its outcome.
    #[inline]
    pub fn finish(&mut self, call: &mut Call, mut observer: Observer) -> Result<Outcome> {
        loop {
            if let Some(outcome) = self.advance(call, u64::MAX, observer.as_deref_mut())? {
                return Ok(outcome);
            }
        }
    }

    /// The path to the goal or, if none was reached and the query is for the nearest, to the closest node.
    #[inline]
    fn trace(&mut self, call: &mut Call, ending: Ending) -> Result<Option<Path>> {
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
    fn conclude(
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
            if query.states.name().is_some() {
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

/// Whether a cost that the labels tell is within the query's limit. Their weights are right to 4e-6.
fn is_affordable(query: &Query, cost: f64) -> bool {
    query.max_cost.is_none_or(|most| cost * (1.0 - 5e-6) <= most)
}

/// The goal that a path has reached, unless none is in sight where one has to be.
#[inline]
fn goal_reached(Call { unit, query, workspace, .. }: &mut Call, path: &Path) -> Result<Option<Point>> {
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
