//! Among the cheapest paths, one with the fewest turns.
//!
//! A search that went through all ties has left the least cost of every position that such a path can pass.
//! From the goals, this follows the steps that those costs allow back to the start: first all that need no
//! turn, then those that need one, and so on. So turns add no states to the search itself.

use super::Memory;
use super::neighbours::Neighbours;
use super::rays::{CostsFromStart, Rays};
use crate::engines::{Stores, Task, Tracer};
use crate::grid::ones;
use crate::memory::{TryGrow, bytes_of};
use crate::movement::{Cost, Heading, Headings};
use crate::scene::UnitScene;
use crate::search::{Goals, Guide, NodeIds, Nodes, PagedStore, Store, UNSEEN};
use crate::step::{Meter, StepRules, inconsistent};
use crate::{Error, Point, Result};
use std::ops::Range;

/// What a path has to keep to.
#[derive(Clone, Copy)]
pub(crate) struct TurnBudget {
    pub meter: Meter,
    pub cost: Cost,
    pub max_steps: Option<u32>,
    /// Whether the search went through them. See [`ties_from`].
    pub has_ties: bool,
}

const NONE: u32 = u32::MAX;

/// A step that a cheapest path may take. One from [`NONE`] stands for being at the start.
#[derive(Clone, Copy, Debug)]
struct Edge {
    from: u32,
    to: u32,
    cost: Cost,
    /// No path has cost less than this at the end of the step.
    least: Cost,
    /// The latest of the ways that begin with it.
    way: u32,
    heading: Heading,
    /// Whether the heading before it may be another. A portal is an edge for each heading.
    may_turn: bool,
}

/// A way from an edge to a goal.
#[derive(Clone, Copy, Debug)]
struct Way {
    edge: u32,
    /// The way on from there.
    rest: u32,
    /// The most that a path may have cost at the end of the edge.
    budget: Cost,
    /// Those after the edge, if they are limited.
    steps: u32,
    /// An earlier way that begins with the same edge.
    earlier: u32,
}

#[derive(Debug, Default)]
pub(super) struct Ways {
    edges: Vec<Edge>,
    settled: Vec<Way>,
    /// Those with as many turns as the latest that was settled, and those with one more.
    waiting: [Vec<Way>; 2],
}

impl Ways {
    pub fn memory(&self) -> usize {
        bytes_of(&self.edges) + bytes_of(&self.settled) + self.waiting.iter().map(bytes_of).sum::<usize>()
    }
}

struct Backtrack<'a, 'r> {
    rules: &'a mut StepRules<'r>,
    ids: &'a NodeIds,
    costs: &'a PagedStore,
    /// For each node whose edges are listed: where they begin, and where they end.
    listed: &'a mut PagedStore,
    ways: &'a mut Ways,
    headings: &'r Headings,
    neighbours: Option<Neighbours<'r>>,
    /// The heading of the step back from each neighbour.
    opposites: [Heading; 8],
    start: Point,
    budget: TurnBudget,
    /// How much dearer than the cheapest way to a position a path may be there. If that is mere rounding,
    /// one way from an edge is as good as another.
    leeway: Option<Cost>,
}

/// Gives the tracer the path from the start to one of `ends`. The paged store must hold a cost for each position.
pub(crate) fn trace_fewest_turns(
    rules: &mut StepRules,
    stores: &mut Stores,
    (start, ends): (Point, &[u32]),
    budget: TurnBudget,
    tracer: &mut Tracer,
) -> Result<()> {
    let Stores { ids, paged: costs, states: Memory { by_position, ways, stops, .. }, .. } = stores;
    let (unit, meter) = (rules.unit, budget.meter);
    let headings = unit.move_set.headings().expect("the meter has checked the moves");
    let (neighbours, mut opposites) = (Neighbours::new(unit, rules.start).filter(|_| ids.is_dense()), [0; 8]);
    for (opposite, heading) in opposites.iter_mut().zip(headings.all()) {
        *opposite = headings.of_span(-headings.direction(heading)).unwrap_or(heading);
    }
    let greatest = meter.greatest_equal(unit, budget.cost);
    let leeway = (!meter.is_running() && budget.max_steps.is_none()).then_some(greatest - budget.cost);
    let mut is_traced = false;
    if let (Some(neighbours), Some(leeway), false) = (&neighbours, leeway, unit.has_terrain()) {
        let direct = (!budget.has_ties).then(|| CostsFromStart::direct(unit, start)).flatten();
        let (costs, backwards) = (
            direct.map_or(CostsFromStart::Searched(costs), CostsFromStart::Direct),
            meter.facing.map(|facing| opposites[usize::from(facing)]),
        );
        by_position.clear(ids.len())?;
        is_traced = Rays { neighbours, costs, leeway, numbers: by_position, stops }.trace(
            (start, ends),
            backwards,
            &mut tracer.chain,
        )?;
    }
    if !is_traced {
        let (budget, listed) = (TurnBudget { cost: greatest, ..budget }, by_position);
        listed.clear(ids.len())?;
        let found =
            Backtrack { rules, ids, costs, listed, ways, headings, neighbours, opposites, start, budget, leeway }
                .run(ends)?;
        let chain = std::iter::successors(Some(found), |way| ways.settled.get(way.rest as usize).copied());
        tracer.chain.clear();
        tracer.chain.try_extend(chain.map(|way| ids.position(ways.edges[way.edge as usize].to)))?;
    }
    tracer.builder.begin(unit, start)?;
    tracer.add_steps(rules)
}

/// The least cost of a goal at which a search has to go on through ties. A path that is as cheap as on open
/// ground has the most of them, and needs none.
pub(crate) fn ties_from(unit: &UnitScene, task: &Task, goals: &Goals) -> Cost {
    let goal = goals.only().filter(|_| goals.are_plain() && !task.meter.is_running() && task.max_steps.is_none());
    let direct =
        task.start.zip(goal).and_then(|(start, goal)| Some(CostsFromStart::direct(unit, start)?.estimate(goal)));
    direct.map_or(0, |cost| task.meter.greatest_equal(unit, cost) + 1)
}

impl Backtrack<'_, '_> {
    /// The first way that begins at the start.
    fn run(&mut self, ends: &[u32]) -> Result<Way> {
        self.ways.edges.clear();
        self.ways.settled.clear();
        self.ways.waiting.iter_mut().for_each(Vec::clear);
        for &end in ends {
            for edge in self.edges_into(end)? {
                self.queue(Way { edge, rest: NONE, budget: self.budget.cost, steps: 0, earlier: NONE }, false)?;
            }
        }
        loop {
            while let Some(way) = self.ways.waiting[0].pop() {
                if self.ways.edges[way.edge as usize].from == NONE {
                    return Ok(way);
                }
                if self.is_new(&way) {
                    self.extend(way)?;
                }
            }
            self.ways.waiting.swap(0, 1);
            if self.ways.waiting[0].is_empty() {
                return Err(inconsistent());
            }
        }
    }

    /// Whether no way with as few turns begins with the same edge and leaves as much to spend before it.
    #[inline(always)]
    fn is_new(&self, way: &Way) -> bool {
        let (settled, latest) = (&self.ways.settled, self.ways.edges[way.edge as usize].way);
        let mut others = std::iter::successors(settled.get(latest as usize), |way| settled.get(way.earlier as usize));
        latest == NONE
            || self.leeway.is_none() && others.all(|other| other.budget < way.budget || other.steps > way.steps)
    }

    #[inline(always)]
    fn queue(&mut self, way: Way, has_turned: bool) -> Result<()> {
        let is_wanted = self.ways.edges[way.edge as usize].least <= way.budget && self.is_new(&way);
        if is_wanted { self.ways.waiting[usize::from(has_turned)].try_push(way) } else { Ok(()) }
    }

    /// Settles a way, and queues those that are one step longer.
    #[inline(always)]
    fn extend(&mut self, way: Way) -> Result<()> {
        let (rest, edge) = (self.ways.settled.len() as u32, &mut self.ways.edges[way.edge as usize]);
        self.ways.settled.try_push(Way { earlier: std::mem::replace(&mut edge.way, rest), ..way })?;
        let (Edge { from, cost, heading, may_turn, .. }, TurnBudget { meter, max_steps, .. }) = (*edge, self.budget);
        if max_steps == Some(way.steps) {
            return Ok(());
        }
        let steps = way.steps + u32::from(max_steps.is_some());
        for edge in self.edges_into(from)? {
            let before = self.ways.edges[edge as usize].heading;
            if may_turn || before == heading {
                let turn = if meter.charges_turns() { meter.turn(self.headings, before, heading) } else { 0 };
                let budget = meter.latest_before(way.budget, cost + turn);
                self.queue(Way { edge, rest, budget, steps, earlier: NONE }, before != heading)?;
            }
        }
        self.rules.unit.cancel.after(20)
    }

    /// The numbers of the edges that end at a node. They are listed when they are first asked for.
    #[inline(always)]
    fn edges_into(&mut self, node: u32) -> Result<Range<u32>> {
        if self.listed.cost(node) == UNSEEN {
            let first = self.ways.edges.len() as Cost;
            self.list_edges(node)?;
            let slot = self.listed.slot(node).filter(|_| self.ways.edges.len() < 1 << 31);
            let (begin, end) = slot.ok_or(Error::OUT_OF_MEMORY)?;
            (*begin, *end) = (first, self.ways.edges.len() as u32);
        }
        Ok(self.listed.cost(node) as u32..self.listed.parent(node))
    }

    #[inline(always)]
    fn list_edges(&mut self, to: u32) -> Result<()> {
        let (at, costs, meter) = (self.ids.position(to), self.costs, self.budget.meter);
        let most = self.leeway.map_or(self.budget.cost, |leeway| costs.cost(to) + leeway);
        let edge = |from: u32, cost: Cost, heading: Heading| {
            let before = Some(costs.cost(from)).filter(|&before| before < most)?;
            let least = meter.round_at(before).after(cost);
            (least <= most).then_some(Edge { from, to, cost, least, way: NONE, heading, may_turn: true })
        };
        let edges = &mut self.ways.edges;
        if let Some(neighbours) = &self.neighbours
            && let Some(legal) = neighbours.legal(to, at)
        {
            for outwards in ones(legal.into()).map(|heading| heading % 8) {
                let from = to.wrapping_add(neighbours.moves(at).offsets[outwards]);
                edges.try_extend(edge(from, neighbours.cost_on_terrain(outwards, to), self.opposites[outwards]))?;
            }
        } else {
            self.rules.candidates_into(at, |rules, candidate| {
                let from = self.ids.find(candidate.from).filter(|&from| costs.cost(from) <= most);
                let Some(edge) = from.and_then(|from| edge(from, rules.fixed_cost(candidate)?, 0)) else { return };
                rules.attempt(|| match self.headings.of_step(rules.geometry, candidate.from, at) {
                    Some(heading) => edges.try_push(Edge { heading, ..edge }),
                    None => {
                        edges.try_extend(self.headings.all().map(|heading| Edge { heading, may_turn: false, ..edge }))
                    }
                });
            });
            self.rules.check()?;
        }
        if at != self.start {
            return Ok(());
        }
        let headings = meter.facing.map_or(self.headings.all(), |facing| facing..facing + 1);
        edges.try_extend(headings.map(|heading| Edge {
            from: NONE,
            to,
            cost: 0,
            least: 0,
            way: NONE,
            heading,
            may_turn: true,
        }))
    }
}
