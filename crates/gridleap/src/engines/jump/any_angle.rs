//! Theta* from one jump point to the next, rather than from cell to cell.
//!
//! A taut line bends only beside a corner, and those cells are jump points. Every sweep is followed from each,
//! since the direction in which the steps arrive tells little about the line.

use super::successors::Successors;
use super::{JumpOnMap, TUNING};
use crate::engines::{Decline, Problem, SearchEngine, Slice, Stores, Task, Tracer, Tuning, theta};
use crate::movement::{Cost, Move, rounding};
use crate::scene::UnitScene;
use crate::search::{Entry, Graph, Guide, HashedStore, NO_ARRIVAL, NodeIds, Nodes, SearchLoop, Store};
use crate::step::StepRules;
use crate::{Algorithm, Point, Result};

/// A spine is followed until its estimate is a quarter worse than its node's, and this many steps more.
const FAR_STEPS: f64 = 16.0;

#[derive(Debug)]
pub(crate) struct JumpAtAnyAngle;

impl SearchEngine for JumpAtAnyAngle {
    fn accept(&self, problem: &mut Problem) -> Result<Tuning, Decline> {
        let (task, move_set) = (problem.task, problem.unit.move_set);
        Decline::unless(task.algorithm == Algorithm::ThetaStar && !task.exhaustive)?;
        // A line must be able to stand in for a run of steps.
        let is_no_bargain = |step: &Move| move_set.line(step.delta, step.length).fixed_cost <= step.fixed_cost + 1;
        Decline::unless(move_set.moves().all(is_no_bargain))?;
        JumpOnMap::accept_quietly(problem).map(|()| Tuning { work: 1000, ..TUNING })
    }

    fn begin(&self, unit: &UnitScene, task: &Task, stores: &mut Stores) -> Result<()> {
        JumpOnMap.begin(unit, task, stores)
    }

    fn advance(&self, rules: StepRules, task: &Task, stores: &mut Stores, slice: Slice) -> Result<bool> {
        let successors = Successors::new(rules, task, (slice.ends, &stores.stops), &mut stores.successors)?;
        slice.run_dynamically(LineGraph { successors, ids: &mut stores.ids }, &mut stores.hashed)
    }

    fn make_room(&self, unit: &UnitScene, stores: &mut Stores, budget: u64) -> Result<bool> {
        JumpOnMap.make_room(unit, stores, budget)
    }

    fn for_each_reached(&self, stores: &Stores, visit: &mut dyn FnMut(u32, Cost)) {
        stores.hashed.for_each(visit);
    }

    fn trace(&self, rules: &mut StepRules, _: &Task, stores: &Stores, end: u32, tracer: &mut Tracer) -> Result<()> {
        theta::trace(rules, (&stores.ids, &stores.hashed), end, tracer)
    }
}

struct LineGraph<'a, 'r> {
    successors: Successors<'a, 'r>,
    ids: &'a mut NodeIds,
}

impl Graph for LineGraph<'_, '_> {
    type State = Point;
    type Store = HashedStore;

    fn node(&mut self, position: Point) -> u32 {
        self.ids.node(position)
    }

    fn state(&self, node: u32) -> Point {
        self.ids.position(node)
    }

    fn expand<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut SearchLoop<HashedStore, G>) -> Result<()> {
        let Self { successors, ids } = self;
        let parent = search.store.parent(entry.node);
        let origins = [(parent, ids.position(parent)), (entry.node, at)];
        let origins = origins.map(|origin| (origin, search.store.cost(origin.0)));
        successors.list(at, NO_ARRIVAL)?;
        let (sweeps, key) = (successors.sweeps_from(at), entry.cost + search.guide.estimate(at));
        let far = key + key / 4 + successors.rules().unit.cost_of_steps(FAR_STEPS);
        while let Some((mut to, next @ Entry { cost, .. })) = successors.next() {
            // Nodes in the open would breed more of their kind, so a spine is followed until it is unlikely to matter.
            if sweeps
                && successors.is_pause(to, next)
                && entry.cost + cost + search.guide.estimate(to) < far
                && !search.guide.is_goal(to)
            {
                successors.expand(to, next)?;
                continue;
            }
            let (turn, rules) = (successors.rule.turn(at, to), successors.rules());
            let (known, stepped) = (search.store.cost(ids.node(to)), entry.cost + cost);
            let most = (stepped + rounding(stepped)).min(known - 1 - rounding(stepped));
            // A sweep without a bend is a line already.
            let is_straight = sweeps && [at, to].iter().any(|end| (end.x, end.y) == (turn.x, turn.y));
            let line = origins[usize::from(parent == entry.node)..].iter().find_map(|&(origin, before)| {
                let cost = match origin.1 == at && is_straight {
                    true => Some(theta::least_line(rules, [at, to])).filter(|&cost| cost <= most - before),
                    false => theta::line_within(rules, [origin.1, to], most - before),
                };
                cost.map(|cost| (origin, before + cost))
            });
            let way = line.or_else(|| {
                (stepped < known).then_some(())?;
                // Where no line cuts across a sweep, its bend becomes a node.
                let price = rules.step(at, to).or_else(|| {
                    to = Point { z: at.z, ..turn };
                    rules.segment(at, to)
                })?;
                Some(((entry.node, at), entry.cost + price.fixed_cost))
            });
            if let Some((origin, cost)) = way {
                search.offer_rarely(ids.node(to), to, cost, origin, NO_ARRIVAL);
            }
        }
        successors.rules().check()
    }
}
