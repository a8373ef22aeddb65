//! The engine that steps from cell to cell, by table look-ups on the bits around each.

use super::Plan;
use super::general::expand_irregular;
use super::ground::Ground;
use crate::map::ones;
use crate::moves::{Cost, Move, Stencil};
use crate::scene::{Walker, Way};
use crate::search::{Entry, Guide, NO_ARRIVAL, Nodes, Paged, Search, Space};
use crate::{Point, Result};

/// `ROWS` is the number of rows in the stencil's window.
pub(super) struct Stepper<'a, G, const ROWS: usize> {
    walker: Walker<'a>,
    ground: G,
    /// For even and odd cells, if the moves alternate.
    lists: [List<'a>; 2],
    /// Selects the bit of x or y or z that tells which.
    parity: Point,
    backward: bool,
    prune: bool,
    /// Whether the tables may allow a step that is not legal, or not know its cost.
    unsure: bool,
}

struct List<'a> {
    moves: &'a [Move],
    stencil: &'a Stencil,
    /// Each move's difference of node numbers and its cost, which would be slow to reach in `moves`.
    offsets: [u32; 32],
    units: [Cost; 32],
}

impl<'a, G: Ground<ROWS>, const ROWS: usize> Stepper<'a, G, ROWS> {
    pub fn new(ground: G, walker: Walker<'a>, plan: &Plan) -> Self {
        let rules = walker.rules;
        let list = |list: usize| {
            let mut list =
                List { moves: &rules.lists[list], stencil: &rules.stencils()[list], offsets: [0; _], units: [0; _] };
            for (index, step) in list.moves.iter().enumerate() {
                (list.offsets[index], list.units[index]) = (ground.offset(&walker, step.delta), step.units);
            }
            list
        };
        let along = |axis: Point| rules.list_at(axis) as i32;
        Self {
            lists: [list(0), list(rules.lists.len() - 1)],
            parity: Point::new(along(Point::new(1, 0, 0)), along(Point::new(0, 1, 0)), along(Point::new(0, 0, 1))),
            backward: plan.backward,
            prune: plan.prune,
            unsure: walker.view.step_rule.is_some() || !rules.stencils().iter().all(|stencil| stencil.exact),
            ground,
            walker,
        }
    }

    /// Offers those of some moves that the walker finds legal, at its price.
    #[inline(never)]
    fn offer_checked(
        &mut self,
        (entry, at): (Entry, Point),
        list: usize,
        wanted: u32,
        search: &mut Search<Paged, impl Guide>,
    ) {
        let List { moves, offsets, .. } = &self.lists[list];
        let (inside, cheapest) = (self.ground.is_inside(&self.walker, at), self.walker.view.cheapest());
        for index in ones(wanted.into()) {
            let (step, to) = (&moves[index], at + moves[index].delta);
            let next = if inside {
                entry.node.wrapping_add(offsets[index])
            } else {
                self.ground.node(&mut self.walker, to, search.store)
            };
            if entry.cost + step.units_on(cheapest) < search.store.cost(next)
                && let Some(units) = self.walker.units(Way { from: at, to, step, portal: false })
            {
                let units =
                    if self.backward { step.units_on(self.ground.terrain(&self.walker, entry.node)) } else { units };
                search.offer_rarely(next, to, entry.cost + units, (entry.node, at), index as u8);
            }
        }
    }
}

impl<G: Ground<ROWS>, const ROWS: usize> Space for Stepper<'_, G, ROWS> {
    type Store = Paged;

    fn node(&mut self, position: Point, store: &mut Paged) -> u32 {
        self.ground.node(&mut self.walker, position, store)
    }

    #[inline(always)]
    fn position(&self, node: u32) -> Point {
        self.ground.position(&self.walker, node)
    }

    #[inline(always)]
    fn expand(&mut self, entry: Entry, at: Point, search: &mut Search<Paged, impl Guide>) -> Result<()> {
        let (node, ground, walker) = (entry.node, &self.ground, &mut self.walker);
        if let Some(frame) = ground.irregular(node) {
            expand_irregular(walker, (entry, at), self.backward, search, |cell| frame.index(cell) as u32);
            return walker.check();
        }
        let inside = ground.is_inside(walker, at);
        let window = ground.window(walker, node, at, inside);
        let (plain, list) =
            (ground.is_plain(walker), at.x & self.parity.x | at.y & self.parity.y | at.z & self.parity.z);
        let List { moves, stencil, offsets, units } = &self.lists[list as usize & 1];
        let prune = self.prune && (plain || ground.is_even(node));
        let arrival = if prune { entry.arrival } else { NO_ARRIVAL };
        let (mut wanted, sure) = stencil.look_up(arrival, window);

        if G::ON_DEMAND && !inside || self.unsure && (wanted & !sure != 0 || walker.view.step_rule.is_some()) {
            self.offer_checked((entry, at), list as usize & 1, wanted, search);
            return self.walker.check();
        }
        let cost_of = |index: usize, next: u32| match plain {
            true => entry.cost + units[index % 32],
            false => {
                entry.cost
                    + Move::scaled(units[index % 32], ground.terrain(walker, if self.backward { node } else { next }))
            }
        };
        if !prune {
            // Most neighbours are no better off, and finding which without branches is quicker.
            let better = |index: usize| {
                let next = node.wrapping_add(offsets[index]);
                u32::from(cost_of(index, next) < search.store.cost(next)) << index
            };
            wanted &= match moves.len() {
                8 => (0..8).fold(0, |set, index| set | better(index)),
                count => (0..count.min(32)).fold(0, |set, index| set | better(index)),
            };
        }
        for index in ones(wanted.into()) {
            let next = node.wrapping_add(offsets[index % 32]);
            search.offer(next, at + moves[index].delta, cost_of(index, next), (node, at), index as u8);
        }
        if G::ON_DEMAND { self.walker.check() } else { Ok(()) }
    }
}
