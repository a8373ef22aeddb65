//! What turns and rounds ask of the planner.

use super::algorithm::named_metric;
use super::run::Run;
use super::{Call, Job, Method, Settings, Workspace};
use crate::engines::{Decline, General, Problem, SearchEngine, Stencils, TurnBudget, Walking, trace_fewest_turns};
use crate::memory::TryGrow;
use crate::scene::{UnitScene, View};
use crate::search::{GoalTest, Nodes, Store};
use crate::step::{StepRules, inconsistent};
use crate::{Algorithm, Error, Path, Point, Query, Result, Spread};

/// Refuses the ways of searching that know nothing of turns and rounds.
#[inline]
pub(super) fn check(query: &Query, unit: &UnitScene) -> Result<()> {
    let Some(rule) = query.states.name() else { return Ok(()) };
    match query.algorithm {
        _ if query.smooth => Err(Error::conflict(rule, "smoothing")),
        Algorithm::Auto | Algorithm::AStar | Algorithm::Dijkstra
            if !query.states.fewest_turns || named_metric(unit, query).1 =>
        {
            Ok(())
        }
        Algorithm::Auto | Algorithm::AStar => {
            Err(Error::conflict("`fewest_turns`", "a heuristic that may overestimate"))
        }
        algorithm => Err(Error::conflict(algorithm, rule)),
    }
}

/// A search for the fewest turns goes to an engine that records the cost of each cell from the start.
pub(super) fn accept_ties(problem: &mut Problem) -> Result<Method, Decline> {
    Decline::unless(problem.task.keeps_ties)?;
    let offer = |engine: &'static dyn SearchEngine, problem: &mut Problem| {
        engine.accept(problem).map(|tuning| Method::Search(engine, Walking::with_probe(tuning, problem)))
    };
    offer(&Stencils, problem).or_else(|_| offer(&Walking, problem)).or_else(|_| offer(&General, problem))
}

/// Gives the tracer the path with the fewest turns among those as good as the one to `end`, which is a goal or
/// else the closest that the search came to one.
#[inline(never)]
pub(super) fn trace_with_fewest_turns(
    unit: &UnitScene,
    run: &Run,
    workspace: &mut Workspace,
    (end, is_goal): (u32, bool),
) -> Result<()> {
    let (Workspace { side, cache, goal_caches, tracer, .. }, task) = (workspace, &run.task);
    let (goals, stores) = (&side.goals, &mut side.stores);
    let (last, cost) = (run.engine.position(stores, end), stores.paged.cost(end));
    run.engine.gather(unit, task, stores, cost)?;
    let (mut ends, mut result) = (Vec::new(), Ok(()));
    if is_goal && goals.only().is_some() && goals.are_plain() {
        ends.try_extend(stores.ids.find(last))?;
    } else {
        let (greatest, distance) = (task.meter.greatest_equal(unit, cost), goals.least_squared_distance(last));
        let mut test = GoalTest { unit, goals, start: task.start, caches: goal_caches };
        let mut is_end = |at| match is_goal {
            true if goals.are_plain() => goals.is_goal(at),
            true => test.is_goal(at),
            false => goals.least_squared_distance(at) == distance,
        };
        stores.paged.for_each(|node, reached| {
            if (cost..=greatest).contains(&reached) && result.is_ok() && is_end(stores.ids.position(node)) {
                result = ends.try_push(node);
            }
        });
        result.and(test.check())?;
    }
    let budget = TurnBudget {
        meter: task.meter,
        cost,
        max_steps: task.max_steps,
        has_ties: !is_goal || cost >= run.policy.ties_from,
    };
    let mut rules = StepRules::new(unit, cache, task.start);
    trace_fewest_turns(&mut rules, stores, (side.sources[0], &ends), budget, tracer)
}

/// The path for a cell of a range with turns or rounds, which the unit has in reach from a position. A range keeps
/// only the cheapest state of each cell, and the path to one may pass another in a dearer state, so it is searched for.
pub(crate) fn path_in_range(view: View, spread: &Spread, cell: Point, position: Point) -> Result<Path> {
    let (start, geometry) = (spread.cells[0], view.geometry());
    let query = match geometry.cell(position) {
        place if place * geometry.subdivisions == position => Query::new(start, place),
        _ => Query::new(start, cell).within(spread.within).in_sight(spread.in_sight),
    };
    let query = query.footprint(spread.footprint.clone()).max_expansions(u64::MAX);
    let query = Query { overlay: spread.overlay.clone(), states: spread.states, ..query };
    Call::make(view, &query, &Settings::default(), &mut None, |call| {
        let mut job = Job::default();
        job.begin(call)?;
        job.finish(call, None)?.path.ok_or_else(inconsistent)
    })
}
