//! Jump Point Search in a world, whose cells are read a tile at a time.
//!
//! Reading is the dear part. So a ray that has strayed from the goal is queued at the first tile
//! not yet read, and goes on only if the search comes back to it.

use super::general;
use super::tiles::{Strip, Tiles};
use crate::geometry::SparseNodeIds;
use crate::movement::Cost;
use crate::movement::jump_points::{DIRECTIONS, JumpRule, Sweep, cells_of};
use crate::scene::StepRules;
use crate::search::{Entry, Graph, Guide, Nodes, PagedStore, Search, Store, Target, UNSEEN};
use crate::{Corners, EventKind, Point, Result};

pub(super) struct Scanner<'a> {
    pub rules: StepRules<'a>,
    pub ids: &'a mut SparseNodeIds,
    pub tiles: &'a mut Tiles,
    pub rule: JumpRule,
    pub target: &'a Target,
}

/// A spine is queued again after this many steps, for the same reason as a ray.
const SPINE_STEPS: i32 = 4;
/// A ray reads on until it is this much of a detour, since queueing it costs too.
const DETOUR_STEPS: Cost = 48;

impl Scanner<'_> {
    #[inline(always)]
    fn window(&mut self, at: Point) -> usize {
        let (strip, first) = (self.tiles.strip(at, 0), (at.x - 1) & 63);
        if first > 61 || strip.known >> first & 7 != 7 {
            return self.read_window(at);
        }
        (0..3).map(|row| (strip.open[row] >> first & 7) << (3 * row)).sum::<u64>() as usize
    }

    /// [`Self::window`] beside an unread tile or the edge of a block.
    #[inline(never)]
    fn read_window(&mut self, at: Point) -> usize {
        self.tiles.cover([4, 5, 6, 7].map(|corner| at + DIRECTIONS[corner].into()), &mut self.rules, self.target);
        let column = |dx: i32| {
            let open = self.tiles.strip(at + Point::new(dx, 0, 0), 0).open;
            (0..3).map(|row| (open[row] >> ((at.x + dx) & 63) & 1) << (3 * row)).sum::<u64>()
        };
        (column(-1) | column(0) << 1 | column(1) << 2) as usize
    }

    /// How many steps a ray takes to a jump point, a goal, or an unread tile where it can wait.
    #[inline(always)]
    fn run(&mut self, from: Point, ray: usize, mut can_wait: impl FnMut(i32) -> bool) -> Option<i32> {
        let (axis, forwards, direction) = (ray / 2, ray.is_multiple_of(2), Point::from(DIRECTIONS[ray]));
        let on = |bits: u64, by: i32| if forwards { bits << by } else { bits >> by };
        // Whether a cell is a jump point depends on the next, so a bit of `turns` tells of the cell before its own.
        let delayed = |bits: u64, behind: u64, by: i32| match forwards {
            true => ((u128::from(bits) << 64 | u128::from(behind)) << by >> 64) as u64,
            false => ((u128::from(behind) << 64 | u128::from(bits)) >> by) as u64,
        };
        // The steps to the strip's first cell.
        let mut offset = -(if forwards { from[axis] } else { !from[axis] } & 63);
        let mut behind = Strip::default();
        loop {
            let after = |steps: i32| if steps - offset < 63 { on(!0, (steps - offset + 1).max(0)) } else { 0 };
            let strip = self.tiles.strip(from + direction * offset, axis);
            let open =
                |dx: i32, dy: i32| delayed(strip.open[(1 + dy) as usize], behind.open[(1 + dy) as usize], 1 - dx);
            // A constant rule folds to a few instructions. 4-way rays turn where those that avoid corners do.
            let turns = match self.rule {
                JumpRule::Eight(Corners::Cut) => JumpRule::Eight(Corners::Cut).jump_points(DIRECTIONS[0], open),
                JumpRule::Eight(Corners::Tunnel) => JumpRule::Eight(Corners::Tunnel).jump_points(DIRECTIONS[0], open),
                _ => JumpRule::Four.jump_points(DIRECTIONS[0], open),
            };
            let turns = (turns | delayed(strip.goals, behind.goals, 1)) & after(1);
            let stops = turns | !(strip.open[1] & strip.known) & after(0);
            if stops == 0 {
                (offset, behind) = (offset + 64, strip);
                continue;
            }
            let place = if forwards { stops.trailing_zeros() } else { stops.leading_zeros() } as i32;
            let (bit, steps) = (if forwards { place } else { 63 - place }, offset + place - 1);
            if strip.known >> bit & 1 == 1 {
                return (turns >> bit & 1 == 1).then_some(steps);
            } else if steps > 0 && can_wait(steps) {
                return Some(steps);
            }
            let (next, side) = (from + direction * (steps + 1), Point::new(direction.y, direction.x, 0));
            self.tiles.cover([next - side, next + side], &mut self.rules, self.target);
        }
    }

    #[inline]
    fn cast(
        &mut self,
        ray: usize,
        (at, cost): (Point, Cost),
        parent: (u32, Point),
        search: &mut Search<PagedStore, impl Guide>,
    ) {
        let step = self.rules.move_set.lists[0][0].fixed_cost;
        let end = |run: i32| (at + Point::from(DIRECTIONS[ray]) * run, cost + Cost::from(run) * step);
        let can_wait = |run: i32| {
            let (hit, cost) = end(run);
            cost + search.guide.estimate(hit) > search.queue.floor() + DETOUR_STEPS * step
        };
        // Each direction gets its own copy of the loop.
        let run = match ray {
            0 => self.run(at, 0, can_wait),
            1 => self.run(at, 1, can_wait),
            2 => self.run(at, 2, can_wait),
            _ => self.run(at, 3, can_wait),
        };
        if let Some((hit, cost)) = run.map(end) {
            let node = self.node(hit, search.store);
            search.offer_rarely(node, hit, cost, parent, ray as u8);
        }
    }

    fn sweep(
        &mut self,
        sweep: &Sweep,
        (entry, from): (Entry, Point),
        mut window: usize,
        search: &mut Search<PagedStore, impl Guide>,
    ) {
        let (step, (sx, sy)) = (self.rules.move_set.lists[0][sweep.spine].fixed_cost, DIRECTIONS[sweep.spine]);
        let (mut at, mut cost) = (from, entry.cost);
        for steps in 1.. {
            for ray in sweep.rays {
                if cells_of(window)(DIRECTIONS[ray].0, DIRECTIONS[ray].1) & 1 == 1 {
                    self.cast(ray, (at, cost), (entry.node, from), search);
                }
            }
            if self.rule.can_step((sx, sy), cells_of(window)) & 1 == 0 {
                return;
            }
            (at, cost) = (at + Point::new(sx, sy, 0), cost + step);
            // Sweeps overlap, and noting each spine's cells stops the dearer from scanning them again.
            let node = self.node(at, search.store);
            if search.store.cost(node) <= cost {
                return;
            }
            window = self.window(at);
            let turns = self.rule.turn_table()[sweep.spine][window];
            if steps == SPINE_STEPS || !turns.is_power_of_two() || search.guide.is_goal(at) {
                return search.offer_rarely(node, at, cost, (entry.node, from), sweep.spine as u8);
            }
            let (best, parent) = search.store.slot(node);
            search.guide.report(
                if *best == UNSEEN { EventKind::Opened } else { EventKind::Improved },
                [at, from],
                cost,
            );
            (*best, *parent) = (cost, entry.node);
        }
    }
}

impl Graph for Scanner<'_> {
    type Store = PagedStore;

    fn node(&mut self, position: Point, store: &mut PagedStore) -> u32 {
        general::node(self.ids, store, position, 0)
    }

    fn position(&self, node: u32) -> Point {
        self.ids.point(node)
    }

    fn expand<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut Search<PagedStore, G>) -> Result<()> {
        let (window, arrival) = (self.window(at), usize::from(entry.arrival));
        let wanted = self.rule.turn_table().get(arrival).map_or(!0, |turns| turns[window]);
        if wanted == 0 {
            self.cast(arrival, (at, entry.cost), (entry.node, at), search);
        }
        for (number, sweep) in self.rule.sweeps().iter().enumerate() {
            if wanted >> number & 1 == 1 {
                self.sweep(sweep, (entry, at), window, search);
            }
        }
        self.rules.check()
    }
}
