use super::Memory;
use super::neighbours::{Neighbours, set_of};
use crate::engines::Task;
use crate::engines::general::price;
use crate::engines::step_counts::{State, StepCounts};
use crate::engines::walker::TilesInUse;
use crate::grid::ones;
use crate::movement::{Cost, Heading, Headings};
use crate::search::{Entry, Estimator, Graph, Guide, NO_ARRIVAL, NodeIds, Nodes, PagedStore, SearchLoop, UNSEEN};
use crate::step::StepRules;
use crate::{Point, Result};
use std::array::from_fn;

/// The cost of turning to each of a few headings.
type Turns = [Cost; 8];

/// A node's low bits are its heading, and its position's tag is its steps. The loop sees only the position.
pub(super) struct StateGraph<'a, 'r> {
    rules: StepRules<'r>,
    task: &'a Task,
    ids: &'a mut NodeIds,
    heading_bits: u32,
    headings: Option<&'r Headings>,
    neighbours: Option<Neighbours<'r>>,
    /// A walker's moves.
    tiles: Option<&'a mut TilesInUse>,
    /// From each heading, if there are few.
    turns: [Turns; 8],
    /// Whether a way to a position also gives each other heading there the cost of turning to it. That rules
    /// out most states before they are queued. In rounds it does not hold, since a turn is paid with its step.
    turns_on_the_spot: bool,
    counts: &'a mut StepCounts,
    estimator: &'a Estimator,
}

impl<'a, 'r> StateGraph<'a, 'r> {
    pub fn new(
        rules: StepRules<'r>,
        task: &'a Task,
        (ids, tiles): (&'a mut NodeIds, Option<&'a mut TilesInUse>),
        (Memory { heading_bits, .. }, counts): (&Memory, &'a mut StepCounts),
        estimator: &'a Estimator,
    ) -> Self {
        let (headings, mut turns) = (task.meter.headings(rules.unit), [[0; 8]; 8]);
        let few = headings.filter(|headings| headings.len() <= 8);
        if let Some(headings) = few {
            for (from, to) in headings.all().flat_map(|from| (0..8).map(move |to| (from, to))) {
                // Numbers that stand for no heading repeat the last.
                let turn = task.meter.turn(headings, from, to.min(headings.all().end - 1));
                turns[usize::from(from)][usize::from(to)] = turn;
            }
        }
        let turns_on_the_spot =
            few.is_some_and(|few| few.len() >= 3) && !task.meter.has_rounds() && task.is_exact && !task.exhaustive;
        let (neighbours, heading_bits) =
            (Neighbours::new(rules.unit, task.start).filter(|_| ids.is_dense()), *heading_bits);
        Self {
            rules,
            task,
            ids,
            heading_bits,
            headings,
            neighbours,
            tiles,
            turns,
            turns_on_the_spot,
            counts,
            estimator,
        }
    }

    /// The heading from which an entry's next step turns, unless that step is free to go any way.
    #[inline(always)]
    fn heading(&self, entry: Entry) -> Option<Heading> {
        let heading = (entry.node & !(!0 << self.heading_bits)) as Heading;
        (entry.cost > 0 || self.task.meter.facing.is_some()).then_some(heading)
    }

    /// Most moves improve on nothing, so it prices all `MOVES` of them without branches before it offers any.
    #[inline(always)]
    fn expand_by_tables<const MOVES: usize>(
        &self,
        neighbours: &Neighbours,
        mut wanted: u32,
        (entry, at): (Entry, Point),
        search: &mut SearchLoop<PagedStore, impl Guide>,
    ) {
        let (bits, meter, moves) = (self.heading_bits, &self.task.meter, neighbours.moves(at));
        let (place, mask) = (entry.node >> bits, !(!0 << bits));
        let turns = self.heading(entry).map_or(&[0; 8], |heading| &self.turns[usize::from(heading) % 8]);
        let landing = |heading: usize| place.wrapping_add(moves.offsets[heading]);
        let node = |heading: usize| landing(heading) << bits | heading as u32 & mask;
        let steps: [Cost; MOVES] = match neighbours.map.terrain.is_plain() {
            true => from_fn(|heading| turns[heading] + neighbours.fixed_costs[heading]),
            false => from_fn(|heading| turns[heading] + neighbours.cost_on_terrain(heading, landing(heading))),
        };
        let costs: [Cost; MOVES] = match meter.has_rounds().then(|| meter.round_at(entry.cost)) {
            Some(round) => from_fn(|heading| round.after(steps[heading])),
            None => from_fn(|heading| entry.cost + steps[heading]),
        };
        wanted &= set_of::<MOVES>(|heading| costs[heading] < search.store.cost(node(heading)));
        if self.turns_on_the_spot {
            // Where another state of this position turns more cheaply, it takes the step.
            let known = search.store.costs_mut(place << bits, MOVES);
            wanted &=
                set_of::<MOVES>(|heading| known.get(heading).is_none_or(|&known| entry.cost + turns[heading] <= known));
        }
        for heading in ones(wanted.into()).map(|heading| heading % MOVES) {
            search.offer(node(heading), at + moves.deltas[heading], costs[heading], (entry.node, at), NO_ARRIVAL);
            if self.turns_on_the_spot && costs[heading] <= search.policy.max_cost {
                turn_on_the_spot(search.store, landing(heading) << bits, &self.turns[heading][..MOVES], costs[heading]);
            }
        }
    }

    /// Offers a walker's moves if its tiles know them, and tells whether they do.
    #[inline(never)]
    fn expand_by_tiles(
        &mut self,
        entry: Entry,
        at: Point,
        search: &mut SearchLoop<PagedStore, impl Guide>,
    ) -> Result<bool> {
        let (bits, place) = (self.heading_bits, entry.node >> self.heading_bits);
        // A ladder keeps the heading, which at the start may still be any.
        let facing = self.heading(entry).or(self.headings.is_none().then_some(0));
        let Self { rules, task, ids, headings, tiles, turns, turns_on_the_spot, .. } = self;
        let (Some(tiles), Some(facing)) = (tiles, facing) else { return Ok(false) };
        let Some(moves) = tiles.moves_at(rules, &mut ids.sparse, (place, at), false)? else { return Ok(false) };
        let round = task.meter.round_at(entry.cost);
        for step in (0..moves.len()).map(|index| moves.get(index)) {
            let heading = headings.and_then(|headings| headings.of_move(step.number)).unwrap_or(facing);
            let turn = turns[usize::from(facing)][usize::from(heading)];
            let (node, cost) = (step.node << bits | u32::from(heading), round.after(step.cost + turn));
            // Where another state of this position turns more cheaply, it takes the step.
            let is_taken =
                *turns_on_the_spot && search.store.cost(place << bits | u32::from(heading)) < entry.cost + turn;
            if (cost < search.store.cost(node)) & !is_taken {
                search.offer_rarely(node, at + step.delta, cost, (entry.node, at), NO_ARRIVAL);
                if *turns_on_the_spot && cost <= search.policy.max_cost {
                    turn_on_the_spot(search.store, step.node << bits, &turns[usize::from(heading)][..1 << bits], cost);
                }
            }
        }
        ids.check_room_for(bits).map(|()| true)
    }

    #[inline(never)]
    fn expand_by_rules(
        &mut self,
        entry: Entry,
        at: Point,
        search: &mut SearchLoop<PagedStore, impl Guide>,
    ) -> Result<()> {
        let (facing, bits) = (self.heading(entry), self.heading_bits);
        let Self { rules, task, ids, headings, turns, turns_on_the_spot, counts, estimator, .. } = self;
        let steps = task.max_steps.map_or(0, |_| ids.sparse.tag(entry.node >> bits) as u32);
        if let Some(most) = task.max_steps {
            let state = State { position: at, heading: facing.unwrap_or(0), steps };
            if counts.dominates(state, entry.cost) {
                return Ok(());
            }
            let must_arrive = !task.needs_every_cell && !rules.unit.links.has_portals();
            if must_arrive && estimator.fewest_steps(at, rules.move_set.longest()) > i64::from(most - steps) {
                search.progress.cut_by_steps = true;
                return Ok(());
            }
            // Where the path need not be the cheapest, fewer steps alone make a state better.
            counts.record(state, if task.is_exact { entry.cost } else { 0 })?;
        }
        let round = task.meter.round_at(entry.cost);
        rules.candidates_from(at, |rules, candidate| {
            let (position, next_steps) = (candidate.to, steps.saturating_add(1));
            let place = if task.max_steps.is_some() {
                ids.sparse.number(position, next_steps as i32)
            } else {
                ids.node(position)
            };
            // A portal keeps the heading, which may still be any.
            let next_headings = headings.map_or(0..1, |headings| {
                let next = headings.of_step(rules.geometry, at, position).or(facing);
                next.map_or(headings.all(), |heading| heading..heading + 1)
            });
            for heading in next_headings {
                let node = place << bits | u32::from(heading);
                let turn =
                    headings.zip(facing).map_or(0, |(headings, facing)| task.meter.turn(headings, facing, heading));
                if entry.cost + turn >= search.store.cost(node) {
                    continue;
                }
                let cost = price(rules, task, candidate).map_or(UNSEEN, |step| round.after(step + turn));
                let next = State { position, heading, steps: next_steps };
                if cost == UNSEEN || task.max_steps.is_some() && counts.dominates(next, cost) {
                    continue;
                }
                if task.max_steps == Some(steps) {
                    search.progress.cut_by_steps = true;
                    continue;
                }
                search.offer_rarely(node, position, cost, (entry.node, at), NO_ARRIVAL);
                if *turns_on_the_spot && search.store.cost(node) == cost {
                    turn_on_the_spot(search.store, place << bits, &turns[usize::from(heading)][..1 << bits], cost);
                }
            }
        });
        rules.check().and(ids.check_room_for(bits))
    }
}

impl Graph for StateGraph<'_, '_> {
    type State = Point;
    type Store = PagedStore;

    fn is_plain(&self) -> bool {
        self.rules.move_set.dimensions == 2
    }

    fn node(&mut self, source: Point) -> u32 {
        let heading = self.headings.and(self.task.meter.facing).unwrap_or(0);
        self.ids.node(source) << self.heading_bits | u32::from(heading)
    }

    #[inline(always)]
    fn state(&self, node: u32) -> Point {
        self.ids.position(node >> self.heading_bits)
    }

    #[inline(always)]
    fn expand<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut SearchLoop<PagedStore, G>) -> Result<()> {
        let place = entry.node >> self.heading_bits;
        if let Some(neighbours) = &self.neighbours
            && let Some(legal) = neighbours.legal(place, at)
        {
            match neighbours.are_few() {
                true => self.expand_by_tables::<4>(neighbours, legal, (entry, at), search),
                false => self.expand_by_tables::<8>(neighbours, legal, (entry, at), search),
            }
            return Ok(());
        }
        if self.expand_by_tiles(entry, at, search)? { Ok(()) } else { self.expand_by_rules(entry, at, search) }
    }
}

/// Lowers the cost of each heading at a position to that of arriving and then turning to it. Those nodes are not
/// queued, so they need no parents.
#[inline(always)]
fn turn_on_the_spot(store: &mut PagedStore, first: u32, turns: &[Cost], cost: Cost) {
    for (best, turn) in store.costs_mut(first, turns.len()).iter_mut().zip(turns) {
        *best = (cost + turn).min(*best);
    }
}
