//! Expands a whole bucket of the stepping engine at once, without branching.
//!
//! On rugged ground, whether a step improves on a cell is a coin toss, and wrong guesses are most of
//! what a search costs. Pruning and the estimate save little there, so a search in waves drops both.

use crate::map::{Bits, Frame, Terrain};
use crate::moves::{Cost, Move, Stencil};
use crate::scene::Walker;
use crate::search::{Entry, Guide, MOST_WAVE_STEP, NO_ARRIVAL, Nodes, Paged, Queue, Search, Store};
use crate::{Map, Point, limits};
use std::hint::select_unpredictable;

/// The nodes expanded together.
const BATCH: usize = 32;
const OFFERS: usize = 8 * BATCH;

/// A cost, the node that it reaches, and the node before.
type Offer = (Cost, u32, u32);

/// Whether the moves allow waves, and samples between two cells show rugged ground: neighbours
/// differ, and most cells cost at least three times the cheapest.
pub(super) fn suits(walker: &Walker, from: Point, to: Point) -> bool {
    const SAMPLES: i32 = 16;
    let Some(map) = walker.view.map().filter(|map| !map.terrain.is_plain()) else { return false };
    let is_cheap = |units: Cost| (units as f64 * limits::COSTS.end()) < MOST_WAVE_STEP as f64;
    let has_moves = walker.rules.neighbour_units().is_some_and(|units| units.into_iter().flatten().all(is_cheap));
    if !has_moves || map.dimensions() == 3 || walker.geometry.wraps() || !walker.links.is_empty() {
        return false;
    }
    let (mut open, mut uneven, mut dear) = (0, 0, 0);
    for cell in (0..=SAMPLES).map(|sample| from + (to - from).map(|span| span * sample / SAMPLES)) {
        if map.is_open(cell) {
            let index = map.layout.frame.index(cell);
            open += 1;
            uneven += i32::from(map.terrain.uneven(&map.layout).get(index));
            dear += i32::from(map.terrain.cost(index) >= 3.0 * map.cheapest());
        }
    }
    4 * uneven > 3 * open && 2 * dear > open
}

pub(super) struct Wave<'a> {
    frame: Frame,
    open: &'a Bits,
    terrain: &'a Terrain,
    stencil: &'a Stencil,
    /// Each move's units, and its difference of node numbers.
    steps: [(f64, u32); 8],
    is_four_way: bool,
    backward: bool,
    offers: [Offer; OFFERS],
}

impl<'a> Wave<'a> {
    pub fn new(map: &'a Map, size: i32, backward: bool) -> Self {
        let (frame, rules) = (map.layout.frame, &map.layout.rules);
        let step = |step: &Move| (step.units as f64, frame.offset(step.delta) as u32);
        Self {
            frame,
            open: &map.layer(size).open,
            terrain: &map.terrain,
            stencil: &rules.stencils()[0],
            steps: std::array::from_fn(|index| rules.lists[0].get(index).map_or((0.0, 0), step)),
            is_four_way: rules.lists[0].len() == 4,
            backward,
            offers: [(0, 0, 0); _],
        }
    }

    /// As [`Space::expand_wave`](crate::search::Space::expand_wave).
    #[inline]
    pub fn expand(&mut self, most: u64, search: &mut Search<Paged, impl Guide>) {
        let goal = search.target.goals.first().map_or(u32::MAX, |&goal| self.frame.index(goal) as u32);
        search.progress.expanded += self.drain(most, goal, search.queue, search.store);
    }

    #[inline(never)]
    fn drain(&mut self, most: u64, goal: u32, queue: &mut Queue, store: &mut Paged) -> u64 {
        let (mut entries, mut left) = ([(0, 0); BATCH], most);
        loop {
            let (room, mut count) = (left.min(BATCH as u64) as usize, 0);
            while count < room
                && let Some(Entry { cost, node, .. }) = queue.pop_in_bucket(goal)
            {
                entries[count % BATCH] = (cost, node);
                count += usize::from(store.cost(node) == cost);
            }
            let list = match (self.is_four_way, self.backward) {
                (true, false) => list::<4, false>,
                (true, true) => list::<4, true>,
                (false, false) => list::<8, false>,
                (false, true) => list::<8, true>,
            };
            let walls = (self.open, self.frame.row as u32, self.stencil);
            let listed = list(&entries[..count], walls, &self.steps, self.terrain, store, &mut self.offers);
            for &(cost, node, _) in record(&mut self.offers[..listed], store) {
                queue.push(true, cost, Entry { cost, node, arrival: NO_ARRIVAL });
            }
            left -= count as u64;
            if count < BATCH {
                return most - left;
            }
        }
    }
}

/// Lists the legal steps that beat the store, and counts them. Its inputs are separate parameters, so
/// the compiler knows that writing an offer changes none.
fn list<const MOVES: usize, const BACKWARD: bool>(
    entries: &[(Cost, u32)],
    (open, row, stencil): (&Bits, u32, &Stencil),
    steps: &[(f64, u32); 8],
    terrain: &Terrain,
    store: &Paged,
    offers: &mut [Offer; OFFERS],
) -> usize {
    let mut count = 0;
    for &(cost, node) in entries {
        let (legal, _) = stencil.look_up::<3>(NO_ARRIVAL, open.window(node - row - 1, row, 3));
        for (index, &(units, offset)) in steps[..MOVES].iter().enumerate() {
            let next = node.wrapping_add(offset);
            // Backwards, the cell entered is this one.
            let entered = if BACKWARD { node } else { next };
            let cost = cost + Move::round_small(units * terrain.stored_cost(entered as usize));
            offers[count % OFFERS] = (cost, next, node);
            count += (((cost - store.cost(next)) >> 63) as u32 & legal >> index & 1) as usize;
        }
    }
    count
}

/// Records the offers that are still the best, and returns those.
#[inline(never)]
fn record<'a>(offers: &'a mut [Offer], store: &mut Paged) -> &'a [Offer] {
    let mut kept = 0;
    for index in 0..offers.len() {
        let offer @ (cost, node, parent) = offers[index];
        let (best, best_parent) = store.slot(node);
        let is_better = cost < *best;
        *best_parent = select_unpredictable(is_better, parent, *best_parent);
        *best = cost.min(*best);
        offers[kept] = offer;
        kept += usize::from(is_better);
    }
    &offers[..kept]
}
