//! Jump Point Search in a world, whose cells are read a tile at a time.
//!
//! Reading is the dear part. So a ray that has strayed from the goal is queued at the first tile
//! not yet read, and goes on only if the search comes back to it.

use super::general;
use super::tiles::{Place, Tile, Tiles, turned};
use crate::moves::Cost;
use crate::moves::jump_points::{DIRECTIONS, JumpRule, Sweep, cells_of};
use crate::scene::Walker;
use crate::search::{Entry, Guide, Nodes, Paged, Search, Space, Store, Target, UNSEEN};
use crate::space::Atlas;
use crate::{Corners, EventKind, Point, Result};

pub(super) struct Scanner<'a> {
    pub walker: Walker<'a>,
    pub atlas: &'a mut Atlas,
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
    fn tile(&mut self, place: Place) -> &Tile {
        self.tiles.get(place, &mut self.walker, self.target)
    }

    /// The part of a tile that lies on the line `across` and the line to each side, in the lowest
    /// three bytes. `along` counts tiles in the ray's direction.
    #[inline(always)]
    fn strip(&mut self, ray: usize, along: i32, across: i32) -> u64 {
        // The outer lines may or may not lie in this tile, and looking twice beats a branch.
        let before = self.tile(place(ray, along, across - 1)).open[ray];
        let after = self.tile(place(ray, along, across + 1)).open[ray];
        ((u128::from(after) << 64 | u128::from(before)) >> (8 * ((across - 1) & 7))) as u64
    }

    #[inline(always)]
    fn window(&mut self, at: Point) -> usize {
        let (tile, first) = ((at.x - 1) >> 3, (at.x - 1) & 7);
        let mut rows = self.strip(0, tile, at.y) >> first;
        if first > 5 {
            let near = 0x01_0101 * (0xFF >> first);
            rows = rows & near | self.strip(0, tile + 1, at.y) << (8 - first) & !near;
        }
        (rows & 0o7 | rows >> 5 & 0o70 | rows >> 10 & 0o700) as usize
    }

    /// How many steps a ray takes to a jump point, a goal, or an unread tile where it can wait.
    #[inline(always)]
    fn run(&mut self, from: Point, ray: usize, mut can_wait: impl FnMut(i32) -> bool) -> Option<i32> {
        let (along, across) = if ray < 2 { (from.x, from.y) } else { (from.y, from.x) };
        let along = if ray.is_multiple_of(2) { along } else { !along };
        // Bits 8 to 15 are the cells of one tile, and the bits below them those of the last.
        let (mut lines, mut unseen) = ([0; 3], 0xFE00 << (along & 7) & 0xFF00);
        for tile in along >> 3.. {
            let steps_to = |bit: u32| 8 * (tile - 1) + bit as i32 - along;
            let goals = match self.tiles.known(place(ray, tile, across)) {
                None if tile != along >> 3 && can_wait(steps_to(7)) => return Some(steps_to(7)),
                Some(Tile { goals: 0, .. }) => 0,
                _ => turned(self.tile(place(ray, tile, across)).goals)[ray] >> (8 * (across & 7)),
            };
            let strip = self.strip(ray, tile, across);
            lines = std::array::from_fn(|line| lines[line] >> 8 | (strip >> (8 * line) & 0xFF) << 8);
            let open = |dx: i32, dy: i32| lines[(1 + dy) as usize] << 1 >> (1 + dx);
            // A constant rule folds to a few instructions. 4-way rays turn where those that avoid corners do.
            let turns = match self.rule {
                JumpRule::Eight(Corners::Cut) => JumpRule::Eight(Corners::Cut).jump_points(DIRECTIONS[0], open),
                JumpRule::Eight(Corners::Tunnel) => JumpRule::Eight(Corners::Tunnel).jump_points(DIRECTIONS[0], open),
                _ => JumpRule::Four.jump_points(DIRECTIONS[0], open),
            };
            let stops = (!lines[1] | turns | goals << 8) & unseen;
            if stops != 0 {
                return (lines[1] >> stops.trailing_zeros() & 1 == 1).then(|| steps_to(stops.trailing_zeros()));
            }
            // Whether the last cell is a jump point may depend on the next tile.
            unseen = 0xFF00 | unseen >> 8 & 0x80;
        }
        None
    }

    #[inline]
    fn cast(
        &mut self,
        ray: usize,
        (at, cost): (Point, Cost),
        parent: (u32, Point),
        search: &mut Search<Paged, impl Guide>,
    ) {
        let step = self.walker.rules.lists[0][0].units;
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
        search: &mut Search<Paged, impl Guide>,
    ) {
        let (step, (sx, sy)) = (self.walker.rules.lists[0][sweep.spine].units, DIRECTIONS[sweep.spine]);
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

/// The place of a tile, given as a ray sees it.
#[inline(always)]
fn place(ray: usize, along: i32, across: i32) -> Place {
    let along = if ray.is_multiple_of(2) { along } else { !along };
    if ray < 2 { (along, across >> 3) } else { (across >> 3, along) }
}

impl Space for Scanner<'_> {
    type Store = Paged;

    fn node(&mut self, position: Point, store: &mut Paged) -> u32 {
        general::node(self.atlas, store, position, 0)
    }

    fn position(&self, node: u32) -> Point {
        self.atlas.point(node)
    }

    fn expand<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut Search<Paged, G>) -> Result<()> {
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
        self.walker.check()
    }
}
