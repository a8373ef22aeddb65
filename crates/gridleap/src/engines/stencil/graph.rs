use super::Stencil;
use super::cells::CellSource;
use crate::engines::Task;
use crate::engines::irregular::expand_irregular;
use crate::grid::ones;
use crate::movement::{Cost, Move};
use crate::search::{Entry, Graph, Guide, NO_ARRIVAL, Nodes, PagedStore, SearchLoop, Store};
use crate::step::{CandidateStep, StepRules};
use crate::{Point, Result};

/// `ROWS` is the number of rows in the stencil's window.
pub(super) struct StencilGraph<'a, C, const ROWS: usize> {
    rules: StepRules<'a>,
    cells: C,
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
    steps: [TabledMove; 32],
    /// Whether to offer the shortest move last, so that it is expanded first. Where a diagonal costs
    /// no more than a straight step, an unpruned search would otherwise zig-zag.
    shortest_last: bool,
}

/// What the inner loop needs of a move.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct TabledMove {
    fixed_cost: Cost,
    /// The same, ready to multiply.
    weight: f64,
    /// The difference of node numbers.
    offset: u32,
    delta: Point,
}

impl<'a, C: CellSource<ROWS>, const ROWS: usize> StencilGraph<'a, C, ROWS> {
    #[inline(never)]
    pub fn new(cells: C, rules: StepRules<'a>, task: &Task) -> Self {
        let (move_set, prune) = (rules.move_set, task.prunes(rules.unit));
        let shortest_last = task.follows_cost() && !prune && move_set.is_standard();
        let list = |list: usize| {
            let mut list = List {
                moves: &move_set.lists[list],
                stencil: &Stencil::of(move_set)[list],
                steps: [TabledMove::default(); _],
                shortest_last,
            };
            for (step, &Move { fixed_cost, delta, .. }) in list.steps.iter_mut().zip(list.moves) {
                *step =
                    TabledMove { fixed_cost, weight: fixed_cost as f64, offset: cells.offset(&rules, delta), delta };
            }
            list
        };
        let along = |axis: Point| move_set.list_at(axis) as i32;
        Self {
            lists: [list(0), list(move_set.lists.len() - 1)],
            parity: (move_set.lists.len() > 1).then(|| {
                Point::new(along(Point::new(1, 0, 0)), along(Point::new(0, 1, 0)), along(Point::new(0, 0, 1)))
            }),
            backward: task.backward,
            prune,
            unsure: rules.unit.callbacks.step_rule.is_some()
                || !Stencil::of(move_set).iter().all(|stencil| stencil.exact),
            cells,
            rules,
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
    fn run<G: Guide>(
        &mut self,
        index: usize,
        mut from: (u32, Point),
        mut cost: Cost,
        fixed_cost: Cost,
        search: &mut SearchLoop<PagedStore, G>,
    ) {
        // Where lists alternate, so may the two forms of the move.
        let first = &self.lists[self.parity(from.1)];
        let second = &self.lists[self.parity(from.1 + first.steps[index % 32].delta)];
        let (mut here, mut there) = (first, second);
        let (cells, steps_per_check) = (&self.cells, if ROWS == 9 { 2 } else { 8 });
        let plain = cells.is_plain(&self.rules);
        'run: while search.is_due(from.1, cost, fixed_cost * steps_per_check) {
            for _ in 0..steps_per_check {
                let step = &here.steps[index % 32];
                let (node, at) = (from.0.wrapping_add(step.offset), from.1 + step.delta);
                if search.guide.is_goal(at)
                    || !G::PLAIN && (cells.is_irregular(node) || self.rules.unit.is_near_overlay(at))
                    || !cells.is_inside(&self.rules, at)
                {
                    break 'run;
                }
                let window = cells.window(&mut self.rules, node, at, true);
                let (wanted, _) = there.stencil.look_up(index as u8, window);
                if wanted & !(1 << index) != 0
                    || !(if C::ON_DEMAND { cells.is_plain(&self.rules) } else { plain || cells.is_even(node) })
                {
                    break 'run;
                }
                let Some((best, parent)) = search.store.slot(node) else { return };
                cost += fixed_cost;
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
        search.offer(from.0.wrapping_add(step.offset), from.1 + step.delta, cost + fixed_cost, from, index as u8);
    }

    /// Offers those of some moves that the step rules find legal, at their price.
    #[inline(never)]
    fn offer_checked(
        &mut self,
        (entry, at): (Entry, Point),
        list: usize,
        (mut wanted, sure): (u32, u32),
        search: &mut SearchLoop<PagedStore, impl Guide>,
    ) {
        let list = &self.lists[list];
        let (inside, cheapest) = (self.cells.is_inside(&self.rules, at), self.rules.unit.cheapest);
        if inside {
            wanted &= improving(list, entry.node, search.store, |step| {
                entry.cost + Move::round_small(step.weight * cheapest)
            });
        }
        for index in ones(wanted.into()) {
            let candidate =
                CandidateStep { from: at, to: at + list.moves[index].delta, step: &list.moves[index], portal: false };
            let next = match inside {
                true => entry.node.wrapping_add(list.steps[index].offset),
                false => self.cells.node(&mut self.rules, candidate.to),
            };
            if let Some(fixed_cost) = self.rules.fixed_cost_knowing(sure >> index & 1 == 1, candidate) {
                let fixed_cost = if self.backward {
                    candidate.step.fixed_cost_on(self.rules.terrain(at).unwrap_or(1.0))
                } else {
                    fixed_cost
                };
                search.offer_rarely(next, candidate.to, entry.cost + fixed_cost, (entry.node, at), index as u8);
            }
        }
    }
}

/// The moves that would improve on the store at the costs that `cost_of` gives, found without branches.
#[inline(always)]
fn improving(list: &List, from: u32, store: &PagedStore, cost_of: impl Fn(&TabledMove) -> Cost) -> u32 {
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
    search: &mut SearchLoop<PagedStore, impl Guide>,
    cost_of: impl Fn(&TabledMove) -> Cost,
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

impl<C: CellSource<ROWS>, const ROWS: usize> Graph for StencilGraph<'_, C, ROWS> {
    type State = Point;
    type Store = PagedStore;

    fn is_plain(&self) -> bool {
        !self.unsure
            && self.rules.unit.overlay.is_none()
            && self.rules.unit.map.is_none_or(|map| map.irregular.is_none())
    }

    fn node(&mut self, position: Point) -> u32 {
        self.cells.node(&mut self.rules, position)
    }

    #[inline(always)]
    fn state(&self, node: u32) -> Point {
        self.cells.position(&self.rules, node)
    }

    #[inline(always)]
    fn expand<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut SearchLoop<PagedStore, G>) -> Result<()> {
        let parity = self.parity(at);
        let (node, cells, rules) = (entry.node, &self.cells, &mut self.rules);
        if !G::PLAIN && (cells.is_irregular(node) || rules.unit.is_near_overlay(at)) {
            expand_irregular(
                rules,
                (entry, at),
                self.backward,
                search,
                |rules, cell| cells.node(rules, cell),
                |_| Some(NO_ARRIVAL),
                StepRules::fixed_cost,
            );
            return rules.check();
        }
        let inside = cells.is_inside(rules, at);
        let window = cells.window(rules, node, at, inside);
        let (list, plain) = (&self.lists[parity], cells.is_plain(rules));
        let prune = self.prune && (plain || cells.is_even(node));
        let (wanted, sure) = list.stencil.look_up(if prune { entry.arrival } else { NO_ARRIVAL }, window);

        if !inside || !G::PLAIN && self.unsure && (wanted & !sure != 0 || rules.unit.callbacks.step_rule.is_some()) {
            self.offer_checked((entry, at), parity, (wanted, sure), search);
            return self.rules.check();
        }
        if prune {
            let rays = if search.policy.run_ahead > 0 && search.progress.expanded > search.policy.run_ahead_after {
                list.stencil.rays
            } else {
                0
            };
            let terrain = if plain { 1.0 } else { cells.terrain(rules, node) };
            let fixed_cost =
                |step: &TabledMove| if plain { step.fixed_cost } else { Move::round_small(step.weight * terrain) };
            offer(list, wanted & !rays, false, (node, at), search, |step| entry.cost + fixed_cost(step));
            for index in ones((wanted & rays).into()) {
                self.run(index, (node, at), entry.cost, fixed_cost(&self.lists[parity].steps[index % 32]), search);
            }
        } else if plain {
            offer(list, wanted, true, (node, at), search, |step| entry.cost + step.fixed_cost);
        } else {
            // Backwards, the cell entered is this one.
            let ahead = if self.backward { 0 } else { !0 };
            let terrain = |step: &TabledMove| cells.terrain(rules, node.wrapping_add(step.offset & ahead));
            offer(list, wanted, true, (node, at), search, |step| {
                entry.cost + Move::round_small(step.weight * terrain(step))
            });
        }
        if C::ON_DEMAND { self.rules.check() } else { Ok(()) }
    }
}
