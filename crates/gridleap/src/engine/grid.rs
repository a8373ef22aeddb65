//! The engine that steps from cell to cell, by table look-ups on the bits around each.

use super::Plan;
use super::ground::Ground;
use super::irregular::expand_irregular;
use crate::map::ones;
use crate::moves::{Cost, Move, Stencil};
use crate::scene::{Walker, Way};
use crate::search::{Entry, Guide, NO_ARRIVAL, Nodes, Paged, Search, Space, Store};
use crate::{Point, Result};

/// `ROWS` is the number of rows in the stencil's window.
pub(super) struct Stepper<'a, G, const ROWS: usize> {
    walker: Walker<'a>,
    ground: G,
    /// For even and odd cells, if the moves alternate.
    lists: [List<'a>; 2],
    /// Selects the bit of x or y or z that tells which.
    parity: Option<Point>,
    backward: bool,
    prune: bool,
    /// Whether the tables may allow a step that is not legal, or not know its cost.
    unsure: bool,
}

#[derive(Clone, Copy)]
struct List<'a> {
    moves: &'a [Move],
    stencil: &'a Stencil,
    steps: [Step; 32],
    /// Whether to offer the shortest move last, so that it is expanded first. Where a diagonal costs
    /// no more than a straight step, an unpruned search would otherwise zig-zag.
    shortest_last: bool,
}

/// What the inner loop needs of a move.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Step {
    units: Cost,
    /// The same, ready to multiply.
    weight: f64,
    /// The difference of node numbers.
    offset: u32,
    delta: Point,
}

impl<'a, G: Ground<ROWS>, const ROWS: usize> Stepper<'a, G, ROWS> {
    pub fn new(ground: G, walker: Walker<'a>, plan: &Plan) -> Self {
        let rules = walker.rules;
        let shortest_last = plan.policy.order.follows_cost() && !plan.prune && rules.is_standard();
        let list = |list: usize| {
            let mut list = List {
                moves: &rules.lists[list],
                stencil: &rules.stencils()[list],
                steps: [Step::default(); _],
                shortest_last,
            };
            for (step, &Move { units, delta, .. }) in list.steps.iter_mut().zip(list.moves) {
                *step = Step { units, weight: units as f64, offset: ground.offset(&walker, delta), delta };
            }
            list
        };
        let along = |axis: Point| rules.list_at(axis) as i32;
        Self {
            lists: [list(0), list(rules.lists.len() - 1)],
            parity: (rules.lists.len() > 1).then(|| {
                Point::new(along(Point::new(1, 0, 0)), along(Point::new(0, 1, 0)), along(Point::new(0, 0, 1)))
            }),
            backward: plan.backward,
            prune: plan.prune,
            unsure: walker.view.step_rule.is_some() || !rules.stencils().iter().all(|stencil| stencil.exact),
            ground,
            walker,
        }
    }

    /// Which list a cell uses.
    #[inline(always)]
    fn parity(&self, at: Point) -> usize {
        // A branch, so that where there is one list nothing waits for the coordinates.
        let Some(mask) = self.parity else { return std::hint::black_box(0) % 2 };
        (at.x & mask.x | at.y & mask.y | at.z & mask.z) as usize % 2
    }

    /// Takes a move, and then again for as long as that is the only move worth trying. The cells
    /// passed get their costs without going through the queue.
    #[inline(always)]
    fn run<U: Guide>(
        &mut self,
        index: usize,
        mut from: (u32, Point),
        mut cost: Cost,
        units: Cost,
        search: &mut Search<Paged, U>,
    ) {
        // Where lists alternate, so may the two forms of the move.
        let first = &self.lists[self.parity(from.1)];
        let second = &self.lists[self.parity(from.1 + first.steps[index % 32].delta)];
        let (mut here, mut there) = (first, second);
        let (ground, stretch) = (&self.ground, if ROWS == 9 { 2 } else { 8 });
        let plain = ground.is_plain(&self.walker);
        'run: while search.is_due(from.1, cost, units * stretch) {
            for _ in 0..stretch {
                let step = &here.steps[index % 32];
                let (node, at) = (from.0.wrapping_add(step.offset), from.1 + step.delta);
                if search.guide.is_goal(at)
                    || !U::PLAIN && ground.irregular(node).is_some()
                    || !ground.is_inside(&self.walker, at)
                {
                    break 'run;
                }
                let window = ground.window(&mut self.walker, node, at, true);
                let (wanted, _) = there.stencil.look_up(index as u8, window);
                if wanted & !(1 << index) != 0
                    || !(if G::ON_DEMAND { ground.is_plain(&self.walker) } else { plain || ground.is_even(node) })
                {
                    break 'run;
                }
                let (best, parent) = search.store.slot(node);
                cost += units;
                if cost >= *best {
                    return;
                }
                (*best, *parent) = (cost, from.0);
                if wanted == 0 {
                    return;
                }
                (from, here, there) = ((node, at), there, here);
            }
        }
        let step = &here.steps[index % 32];
        search.offer(from.0.wrapping_add(step.offset), from.1 + step.delta, cost + units, from, index as u8);
    }

    /// Offers those of some moves that the walker finds legal, at its price.
    #[inline(never)]
    fn offer_checked(
        &mut self,
        (entry, at): (Entry, Point),
        list: usize,
        (mut wanted, sure): (u32, u32),
        search: &mut Search<Paged, impl Guide>,
    ) {
        let list = &self.lists[list];
        let (inside, cheapest) = (self.ground.is_inside(&self.walker, at), self.walker.view.cheapest());
        if inside {
            wanted &= improving(list, entry.node, search.store, |step| {
                entry.cost + Move::round_small(step.weight * cheapest)
            });
        }
        for index in ones(wanted.into()) {
            let way = Way { from: at, to: at + list.moves[index].delta, step: &list.moves[index], portal: false };
            let next = match inside {
                true => entry.node.wrapping_add(list.steps[index].offset),
                false => self.ground.node(&mut self.walker, way.to, search.store),
            };
            if let Some(units) = self.walker.units_knowing(sure >> index & 1 == 1, way) {
                let units =
                    if self.backward { way.step.units_on(self.walker.terrain(at).unwrap_or(1.0)) } else { units };
                search.offer_rarely(next, way.to, entry.cost + units, (entry.node, at), index as u8);
            }
        }
    }
}

/// The moves that would improve on the store at the costs that `cost_of` gives, found without branches.
#[inline(always)]
fn improving(list: &List, from: u32, store: &Paged, cost_of: impl Fn(&Step) -> Cost) -> u32 {
    let better = |index: usize| {
        let step = &list.steps[index % 32];
        (cost_of(step).wrapping_sub(store.cost(from.wrapping_add(step.offset))) >> 63) as u32 & 1 << (index % 32)
    };
    let mut set = better(0) | better(1) | better(2) | better(3);
    if list.moves.len() > 4 {
        set |= better(4) | better(5) | better(6) | better(7);
        for index in 8..list.moves.len() {
            set |= better(index);
        }
    }
    set
}

/// Offers some moves at the costs that `cost_of` gives. With `sift`, most are expected to be no
/// improvement.
#[inline(always)]
fn offer(
    list: &List,
    mut wanted: u32,
    sift: bool,
    from: (u32, Point),
    search: &mut Search<Paged, impl Guide>,
    cost_of: impl Fn(&Step) -> Cost,
) {
    if sift {
        wanted &= improving(list, from.0, search.store, &cost_of);
    }
    while wanted != 0 {
        let index = if list.shortest_last && sift { wanted.ilog2() } else { wanted.trailing_zeros() } as usize;
        wanted ^= 1 << index;
        let step = &list.steps[index % 32];
        let next = from.0.wrapping_add(step.offset);
        search.offer(next, from.1 + step.delta, cost_of(step), from, index as u8);
    }
}

impl<G: Ground<ROWS>, const ROWS: usize> Space for Stepper<'_, G, ROWS> {
    type Store = Paged;

    fn is_plain(&self) -> bool {
        !self.unsure && self.walker.layer.is_none_or(|layer| layer.irregular.is_none())
    }

    fn node(&mut self, position: Point, store: &mut Paged) -> u32 {
        self.ground.node(&mut self.walker, position, store)
    }

    #[inline(always)]
    fn position(&self, node: u32) -> Point {
        self.ground.position(&self.walker, node)
    }

    #[inline(always)]
    fn expand<U: Guide>(&mut self, entry: Entry, at: Point, search: &mut Search<Paged, U>) -> Result<()> {
        let parity = self.parity(at);
        let (node, ground, walker) = (entry.node, &self.ground, &mut self.walker);
        if !U::PLAIN
            && let Some(frame) = ground.irregular(node)
        {
            expand_irregular(
                walker,
                (entry, at),
                self.backward,
                search,
                |_, cell| frame.index(cell) as u32,
                |_| Some(NO_ARRIVAL),
                Walker::units,
            );
            return walker.check();
        }
        let inside = ground.is_inside(walker, at);
        let window = ground.window(walker, node, at, inside);
        let (list, plain) = (&self.lists[parity], ground.is_plain(walker));
        let prune = self.prune && (plain || ground.is_even(node));
        let (wanted, sure) = list.stencil.look_up(if prune { entry.arrival } else { NO_ARRIVAL }, window);

        if !inside || !U::PLAIN && self.unsure && (wanted & !sure != 0 || walker.view.step_rule.is_some()) {
            self.offer_checked((entry, at), parity, (wanted, sure), search);
            return self.walker.check();
        }
        if prune {
            let rays = if search.policy.lead > 0 && search.progress.expanded > search.policy.patience {
                list.stencil.rays
            } else {
                0
            };
            let terrain = if plain { 1.0 } else { ground.terrain(walker, node) };
            let units = |step: &Step| if plain { step.units } else { Move::round_small(step.weight * terrain) };
            offer(list, wanted & !rays, false, (node, at), search, |step| entry.cost + units(step));
            for index in ones((wanted & rays).into()) {
                self.run(index, (node, at), entry.cost, units(&self.lists[parity].steps[index % 32]), search);
            }
        } else if plain {
            offer(list, wanted, true, (node, at), search, |step| entry.cost + step.units);
        } else {
            // Backwards, the cell entered is this one.
            let ahead = if self.backward { 0 } else { !0 };
            let terrain = |step: &Step| ground.terrain(walker, node.wrapping_add(step.offset & ahead));
            offer(list, wanted, true, (node, at), search, |step| {
                entry.cost + Move::round_small(step.weight * terrain(step))
            });
        }
        if G::ON_DEMAND { self.walker.check() } else { Ok(()) }
    }
}
