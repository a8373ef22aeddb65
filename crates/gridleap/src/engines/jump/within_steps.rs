//! Jumping under a limit on steps. A jump point has a node for each number of steps that is worth keeping.
//!
//! Whatever makes a path of even steps shorter also takes no more of them, so the best paths for any limit
//! turn where the shortest do.

use super::on_map::add_chain;
use super::successors::Successors;
use super::{JumpOnMap, TUNING};
use crate::engines::step_counts::{State, StepCounts};
use crate::engines::{Decline, Problem, SearchEngine, Slice, Stores, Task, Tracer, Tuning};
use crate::geometry::SparseNodeIds;
use crate::scene::UnitScene;
use crate::search::{Entry, Estimator, Graph, Guide, PagedStore, SearchLoop};
use crate::step::StepRules;
use crate::{Algorithm, Point, Result};

#[derive(Debug)]
pub(crate) struct JumpWithinSteps;

impl SearchEngine for JumpWithinSteps {
    fn accept(&self, problem: &mut Problem) -> Result<Tuning, Decline> {
        let task = problem.task;
        Decline::unless(task.algorithm == Algorithm::Auto && task.max_steps.is_some() && task.prunes(problem.unit))?;
        // Of several goals a sweep offers only the cheapest, which need not take the fewest steps.
        Decline::unless(!task.meter.is_running() && !task.keeps_ties && problem.is_one_to_one())?;
        JumpOnMap::accept_quietly(problem).map(|()| Tuning { work: 300, ..TUNING })
    }

    fn begin(&self, unit: &UnitScene, _: &Task, stores: &mut Stores) -> Result<()> {
        stores.ids.use_sparse(unit.geometry.dimensions, false);
        stores.step_counts.clear(unit.geometry.dimensions);
        stores.stops.list(unit).and(stores.paged.clear(0))
    }

    fn advance(&self, rules: StepRules, task: &Task, stores: &mut Stores, slice: Slice) -> Result<bool> {
        let graph = CountedGraph {
            successors: Successors::new(rules, task, (slice.ends, &stores.stops), &mut stores.successors)?,
            ids: &mut stores.ids.sparse,
            counts: &mut stores.step_counts,
            estimator: slice.guide.estimator,
            max_steps: task.max_steps.unwrap_or(u32::MAX),
        };
        slice.run_dynamically(graph, &mut stores.paged)
    }

    fn trace(&self, rules: &mut StepRules, _: &Task, stores: &Stores, end: u32, tracer: &mut Tracer) -> Result<()> {
        tracer.follow(rules, false, false, (&stores.ids, &stores.paged), end)?;
        add_chain(rules, tracer)
    }
}

/// A node's tag is its steps.
struct CountedGraph<'a, 'r> {
    successors: Successors<'a, 'r>,
    ids: &'a mut SparseNodeIds,
    counts: &'a mut StepCounts,
    estimator: &'a Estimator,
    max_steps: u32,
}

impl Graph for CountedGraph<'_, '_> {
    type State = Point;
    type Store = PagedStore;

    fn node(&mut self, source: Point) -> u32 {
        self.ids.number(source, 0)
    }

    fn state(&self, node: u32) -> Point {
        self.ids.point(node)
    }

    fn expand<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut SearchLoop<PagedStore, G>) -> Result<()> {
        let Self { successors, ids, counts, estimator, max_steps } = self;
        let state = State { position: at, heading: 0, steps: ids.tag(entry.node) as u32 };
        if counts.dominates(state, entry.cost) {
            return Ok(());
        }
        counts.record(state, entry.cost)?;
        let unit = successors.rules().unit;
        let takes_one_step = !successors.sweeps_from(at);
        let longest = Some(unit.move_set.longest()).filter(|_| !unit.links.has_portals());
        successors.list(at, entry.arrival)?;
        while let Some((position, Entry { cost, arrival, .. })) = successors.next() {
            let (spine, ray) = if takes_one_step { (1, 0) } else { successors.rule.steps(position - at) };
            let (next, cost) = (State { position, heading: 0, steps: state.steps + spine + ray }, entry.cost + cost);
            let still_needed = longest.map_or(0, |longest| estimator.fewest_steps(position, longest));
            if i64::from(next.steps) + still_needed > i64::from(*max_steps) {
                search.progress.cut_by_steps = true;
            } else if !counts.dominates(next, cost) {
                search.offer_rarely(ids.number(position, next.steps as i32), position, cost, (entry.node, at), arrival);
            }
        }
        ids.check_room()
    }
}
