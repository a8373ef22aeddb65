//! A query from its start to its outcome.

use super::attempt::Attempt;
use super::goals::{self, Verdict};
use super::run::{Ending, Observer, Run, cost_limit};
use super::{Method, Settings, Workspace};
use crate::engines::{Problem, Stencils, Task};
use crate::index::{self, Landmarks};
use crate::memory::TryGrow;
use crate::movement::{Cost, MAX_COST, Metric};
use crate::scene::{UnitScene, View};
use crate::search::cost_in;
use crate::step::StepRules;
use crate::{Algorithm, Engine, Error, Heuristic, Outcome, Path, Query, Reason, Result, Status, path};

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
            view.with_unit(&query.footprint, cancel, |unit| work(&mut Call { unit, query, settings, workspace }))
        })
    }
}

/// It borrows nothing, so it can wait between slices.
#[derive(Debug, Default)]
pub(crate) struct Job {
    attempt: Attempt,
    /// The expansions of the attempts before this one.
    spent: u64,
    verdict: Verdict,
    stage: Stage,
}

#[derive(Debug, Default)]
#[expect(clippy::large_enum_variant, reason = "a box would be allocated for every query")]
enum Stage {
    /// The regions rule out every goal.
    Unreachable(Reason),
    #[default]
    LookUp,
    Search(Run),
}

impl Job {
    /// Plans a query, in place of whatever the job was doing.
    #[inline]
    pub fn begin(&mut self, call: &mut Call) -> Result<()> {
        check_algorithm(call)?;
        call.unit.reset(&mut call.workspace.cache);
        self.spent = 0;
        self.plan(call, None)
    }

    /// Plans the first attempt, or another one.
    fn plan(&mut self, call: &mut Call, attempt: Option<Attempt>) -> Result<()> {
        let Call { unit, query, settings, ref mut workspace } = *call;
        let (named_metric, is_exact) = named_metric(unit, query);
        let attempt = attempt.unwrap_or_else(|| Attempt::first(query, is_exact));
        let limits = attempt.limits(query, unit, self.spent)?;
        let side = &mut *workspace.side;
        side.sources.clear();
        side.sources.try_push(unit.geometry.position("the start", query.start)?)?;
        let mut rules = StepRules::new(unit, &mut workspace.cache, Some(query.start));
        let verdict = goals::choose(&mut rules, query, &mut side.goals, &mut workspace.start_regions)?;
        let unreachable = verdict.missed.filter(|_| !query.nearest);
        (self.attempt, self.verdict) = (attempt, verdict);
        // An algorithm that was named must still be able to run, or its error would depend on the goal.
        if let (Some(reason), Algorithm::Auto) = (unreachable, query.algorithm) {
            (self.stage, workspace.engine) = (Stage::Unreachable(reason), None);
            return Ok(());
        }

        let will_run_out = query.nearest && !verdict.is_certain && query.algorithm == Algorithm::JumpPoint;
        let task = Task {
            algorithm: query.algorithm,
            start: Some(query.start),
            backward: false,
            is_exact,
            exhaustive: query.exhaustive,
            max_steps: query.max_steps.filter(|_| attempt.counts_steps),
            needs_every_cell: attempt.needs_every_cell || will_run_out,
            uses_landmarks: false,
            vectors: settings.vectors,
        };
        let mut problem = Problem {
            unit,
            task,
            goals: Some(&side.goals),
            sources_fit: verdict.start_fits,
            names_heuristic: query.heuristic != Heuristic::Auto || unit.callbacks.heuristic.is_some(),
            is_certain: verdict.is_certain,
            max_cost: MAX_COST,
            ends: &mut side.ends,
        };
        problem.task.uses_landmarks = index::serving::<Landmarks>(&problem).is_some();
        let ((name, method), task) = (super::choose(&mut problem, settings)?, problem.task);
        workspace.engine = unreachable.is_none().then_some(name);
        match (unreachable, method) {
            (Some(reason), _) => self.stage = Stage::Unreachable(reason),
            (_, Method::LookUp) => self.stage = Stage::LookUp,
            (_, Method::Search(engine, tuning)) => {
                let metric = named_metric.as_ref().unwrap_or_else(|| unit.move_set.metric(unit.geometry.wraps()));
                let sharpen = named_metric.is_none() && is_worth_sharpening(unit);
                side.estimator.set_estimate(unit, &side.goals, metric, sharpen)?;
                self.stage = Stage::Search(Run::begin((engine, tuning), task, limits, unit, workspace)?);
            }
        }
        Ok(())
    }

    /// Whether the regions show that the query will reach a goal, unless a limit stops it.
    pub fn is_certain(&self) -> bool {
        self.verdict.is_certain && self.verdict.missed.is_none()
    }

    /// The cost of the path, if the labels can tell it without building the path.
    pub fn look_up(&self, call: &mut Call) -> Result<Option<f64>> {
        let Stage::LookUp = self.stage else { return Ok(None) };
        let Workspace { side, lookup, .. } = call.workspace;
        let cost = lookup.measure(call.unit, [side.sources[0], side.goals.sought[0]])?;
        // The labels' weights are right to 4e-6.
        Ok(call.query.max_cost.is_none_or(|most| cost * (1.0 - 5e-6) <= most).then_some(cost))
    }

    /// Expands up to `budget` nodes, and returns the outcome unless there is more to do.
    pub fn advance(&mut self, call: &mut Call, budget: u64, observer: Observer) -> Result<Option<Outcome>> {
        let (ending, reached_every_cell, expanded) = match &mut self.stage {
            &mut Stage::Unreachable(reason) => return Ok(Some(Outcome::unreachable(reason))),
            Stage::LookUp => (self.look_up(call)?.map_or(Ending::Cut(Reason::Cost), |_| Ending::Reached), false, 0),
            Stage::Search(run) => match run.advance(call.unit, call.workspace, budget, observer)? {
                true => (run.ending(call.unit)?, run.has_reached_every_cell(), run.expanded()),
                false => return Ok(None),
            },
        };
        let mut next = self.attempt.after(ending, reached_every_cell, (call.query, call.unit, self.spent))?;
        self.spent += expanded;
        if next.is_none() {
            let path = self.trace(call, ending)?;
            let has_too_many_steps =
                |path: &Path| call.query.max_steps.is_some_and(|most| path.steps() > most as usize);
            if ending == Ending::Cut(Reason::Expansions) || !path.as_ref().is_some_and(has_too_many_steps) {
                return self.conclude(call, ending, path).map(Some);
            }
            next = Some(self.attempt.counting_steps(call.query));
        }
        self.plan(call, next).map(|()| None)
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
        let Stage::Search(run) = &mut self.stage else {
            let trace =
                || workspace.lookup.trace(unit, &mut workspace.tracer).and(workspace.tracer.builder.finish(unit));
            return (ending == Ending::Reached).then(trace).transpose();
        };
        let end = match run.progress.goal {
            Some((goal, _)) if ending == Ending::Reached => goal,
            _ if !query.nearest => return Ok(None),
            _ => {
                run.return_to_start(workspace);
                closest_node(run, workspace, cost_limit(unit, query.max_cost)?)
            }
        };
        let side = &*workspace.side;
        let mut rules = StepRules::new(unit, &mut workspace.cache, run.task.start).with_goals(&side.goals.sought);
        run.engine.trace(&mut rules, &run.task, &side.stores, end, &mut workspace.tracer)?;
        workspace.tracer.builder.finish(unit).map(Some)
    }

    #[inline]
    fn conclude(&self, call: &mut Call, ending: Ending, mut path: Option<Path>) -> Result<Outcome> {
        let Call { unit, query, ref mut workspace, .. } = *call;
        let (engine, shortest, work) = match &self.stage {
            Stage::Search(Run { task, tuning, .. }) => {
                (if task.uses_landmarks { Engine::Index } else { tuning.engine }, task.is_exact, tuning.work)
            }
            _ => (Engine::Index, true, 0),
        };
        if let Some(path) = &mut path {
            let (cache, builder) = (&mut workspace.cache, &mut workspace.tracer.builder);
            let mut rules = StepRules::new(unit, cache, Some(query.start)).with_goals(&workspace.side.goals.sought);
            // No expansions are left for a search that counts steps, so a partial path is cut short instead.
            if let (Some(most), Ending::Cut(Reason::Expansions)) = (query.max_steps, ending) {
                *path = path::first_steps(&mut rules, path, most as usize, builder)?;
            }
            if query.smooth {
                *path = path::smooth(&mut rules, path, builder)?;
            } else if !query.exhaustive && (shortest || query.algorithm == Algorithm::BreadthFirst) {
                // The textbook's path stays among the cells that it was seen to search.
                path::straighten(&mut rules, path, self.spent * work)?;
            }
        }
        let (status, reason) = match (ending, self.verdict.missed) {
            (Ending::Cut(limit), _) => (Status::Limit, Some(limit)),
            (Ending::Reached, None) => (Status::Found, None),
            (_, missed) if query.nearest => (Status::Nearest, missed.or(Some(Reason::CutOff))),
            _ => (Status::Unreachable, Some(Reason::CutOff)),
        };
        let (path, partial) = if status == Status::Limit { (None, path) } else { (path, None) };
        Ok(Outcome { status, path, partial, reason, shortest, expanded: self.spent, engine })
    }
}

/// Refuses what an algorithm cannot honour, whichever engine runs it.
fn check_algorithm(Call { unit, query, workspace, .. }: &mut Call) -> Result<()> {
    use Algorithm::{BreadthFirst, DepthFirst, Dijkstra, ThetaStar};
    let (algorithm, named, custom) =
        (query.algorithm, query.heuristic != Heuristic::Auto, unit.callbacks.heuristic.is_some());
    let unweighted = matches!(algorithm, BreadthFirst | DepthFirst);
    if named && custom {
        return Err(Error::conflict("a named heuristic", "a heuristic function"));
    }
    let obstacles = [
        (unweighted || algorithm == Dijkstra, named || custom, "a heuristic"),
        (unweighted, unit.has_terrain(), "terrain costs"),
        (unweighted, query.max_cost.is_some(), "a limit on cost"),
        (matches!(algorithm, DepthFirst | ThetaStar), query.max_steps.is_some(), "a limit on steps"),
    ];
    if let Some((.., obstacle)) = obstacles.into_iter().find(|&(applies, present, _)| applies && present) {
        return Err(Error::conflict(algorithm, obstacle));
    }
    let any_angle = (algorithm == ThetaStar).then_some("Theta*").or(query.smooth.then_some("smoothing"));
    any_angle.map_or(Ok(()), |what| StepRules::new(unit, &mut workspace.cache, None).allow_any_angle(what))
}

/// The metric that a query asks for, unless it leaves that to the moves, and whether its search is then
/// known to find a shortest path.
fn named_metric(unit: &UnitScene, query: &Query) -> (Option<Metric>, bool) {
    match (query.algorithm, query.heuristic) {
        (Algorithm::Dijkstra, _) => (Some(Metric::ZERO), true),
        (Algorithm::BreadthFirst | Algorithm::DepthFirst, _) => (Some(Metric::ZERO), false),
        (Algorithm::ThetaStar, Heuristic::Auto) => (Metric::named(Heuristic::Euclidean, unit.move_set), false),
        (algorithm, heuristic) => {
            let metric = Metric::named(heuristic, unit.move_set);
            let is_admissible = metric.as_ref().is_none_or(|metric| metric.never_overestimates(unit.move_set));
            (metric, is_admissible && algorithm != Algorithm::ThetaStar && unit.callbacks.heuristic.is_none())
        }
    }
}

/// Among many walls the sharper estimate for custom moves saves little, and costs a stencil its plain guide.
fn is_worth_sharpening(unit: &UnitScene) -> bool {
    let is_cluttered = |open_cells: u64| 16 * (unit.geometry.cells.count() - open_cells) > open_cells;
    !unit.move_set.is_standard()
        && !unit.map.is_some_and(|map| is_cluttered(map.grid.open_cells as u64) && Stencils::serve(unit.move_set))
}

/// Of the nodes reached within a cost, the closest to a goal, and among equals the cheapest.
fn closest_node(run: &Run, Workspace { side, .. }: &Workspace, max_cost: Cost) -> u32 {
    let mut best = (i64::MAX, 0, 0);
    run.engine.for_each_reached(&side.stores, &mut |node, stored| {
        if cost_in(stored) <= max_cost {
            best = best.min((side.goals.least_squared_distance(side.stores.ids.position(node)), cost_in(stored), node));
        }
    });
    best.2
}
