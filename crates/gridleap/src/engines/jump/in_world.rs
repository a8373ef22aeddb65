//! Jump Point Search in a world, whose cells are read a tile at a time.
//!
//! Reading is the dear part. So a ray that has strayed from the goal is queued at the first tile
//! not yet read, and goes on only if the search comes back to it.

use super::graph::{JumpFinder, JumpGraph};
use super::rule::{DIRECTIONS, JumpRule, cells_of};
use super::tiles::{Strip, Tiles};
use super::{TUNING, add_sweeps, rule_of};
use crate::engines::{Decline, Problem, SearchEngine, Slice, Stores, Task, Tracer, Tuning};
use crate::geometry::SparseNodeIds;
use crate::movement::Cost;
use crate::scene::UnitScene;
use crate::search::{Entry, Goals, Guide, Nodes, OctileGuide, PagedStore, SearchLoop, Store, UNSEEN};
use crate::step::StepRules;
use crate::{Algorithm, Corners, EventKind, Point, Result};

#[derive(Debug)]
pub(crate) struct JumpInWorld;

impl SearchEngine for JumpInWorld {
    /// Jumping reads more cells than stepping does, so it is used only where it is named.
    fn accept(&self, problem: &mut Problem) -> Result<Tuning, Decline> {
        Decline::unless(problem.task.algorithm == Algorithm::JumpPoint && problem.unit.reader.is_some())?;
        super::accept(problem).and(super::decline_step_limit(problem))?;
        if problem.unit.has_extra_costs() { Err(Decline::Obstacle("extra costs in a world")) } else { Ok(TUNING) }
    }

    fn begin(&self, _: &UnitScene, _: &Task, stores: &mut Stores) -> Result<()> {
        stores.tiles.clear();
        stores.ids.use_sparse(2, true);
        stores.paged.clear(0)
    }

    fn advance(&self, rules: StepRules, _: &Task, stores: &mut Stores, slice: Slice) -> Result<bool> {
        let (Stores { ids, tiles, paged, .. }, rule) = (stores, rule_of(rules.unit));
        let jumps = ScannedJumps { rules, ids: &mut ids.sparse, tiles, rule, goals: slice.guide.goals };
        slice.run::<OctileGuide<2>, _>(JumpGraph::new(jumps, rule), paged)
    }

    fn trace(&self, rules: &mut StepRules, _: &Task, stores: &Stores, end: u32, tracer: &mut Tracer) -> Result<()> {
        tracer.follow(rules, false, false, (&stores.ids, &stores.paged), end)?;
        add_sweeps(&mut tracer.builder, rules.unit, &tracer.chain[1..])
    }
}

struct ScannedJumps<'a, 'r> {
    rules: StepRules<'r>,
    ids: &'a mut SparseNodeIds,
    tiles: &'a mut Tiles,
    rule: JumpRule,
    goals: &'a Goals,
}

/// A spine is queued again after this many steps, for the same reason as a ray.
const SPINE_STEPS: i32 = 4;
/// A ray reads on until it is this much of a detour, since queueing it costs too.
const DETOUR_STEPS: Cost = 48;

impl ScannedJumps<'_, '_> {
    #[inline(always)]
    fn cells_around(&mut self, at: Point) -> usize {
        let (strip, first) = (self.tiles.strip(at, 0), (at.x - 1) & 63);
        if first > 61 || strip.known >> first & 7 != 7 {
            return self.read_window(at);
        }
        (0..3).map(|row| (strip.open[row] >> first & 7) << (3 * row)).sum::<u64>() as usize
    }

    /// [`Self::cells_around`] beside an unread tile or the edge of a chunk.
    #[inline(never)]
    fn read_window(&mut self, at: Point) -> usize {
        self.tiles.cover([4, 5, 6, 7].map(|corner| at + DIRECTIONS[corner].into()), &mut self.rules, self.goals);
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
            self.tiles.cover([next - side, next + side], &mut self.rules, self.goals);
        }
    }

    #[inline]
    fn cast(
        &mut self,
        ray: usize,
        (at, cost): (Point, Cost),
        parent: (u32, Point),
        search: &mut SearchLoop<PagedStore, impl Guide>,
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
            let node = self.node(hit);
            search.offer_rarely(node, hit, cost, parent, ray as u8);
        }
    }
}

impl JumpFinder for ScannedJumps<'_, '_> {
    type Store = PagedStore;

    fn node(&mut self, position: Point) -> u32 {
        self.ids.number(position, 0)
    }

    fn position(&self, node: u32) -> Point {
        self.ids.point(node)
    }

    fn window<G: Guide>(&mut self, _: Entry, at: Point, _: &mut SearchLoop<PagedStore, G>) -> Option<usize> {
        Some(self.cells_around(at))
    }

    fn go_straight_on(&mut self, entry: Entry, at: Point, search: &mut SearchLoop<PagedStore, impl Guide>) {
        self.cast(entry.arrival.into(), (at, entry.cost), (entry.node, at), search);
    }

    fn check(&mut self) -> Result<()> {
        self.rules.check().and(self.ids.check_room())
    }

    fn sweep<G: Guide>(
        &mut self,
        number: usize,
        (entry, from): (Entry, Point),
        mut window: usize,
        search: &mut SearchLoop<PagedStore, G>,
    ) -> bool {
        let sweep = &self.rule.sweeps()[number];
        let (step, (sx, sy)) = (self.rules.move_set.lists[0][sweep.spine].fixed_cost, DIRECTIONS[sweep.spine]);
        let (mut at, mut cost) = (from, entry.cost);
        for steps in 1.. {
            for ray in sweep.rays {
                if cells_of(window)(DIRECTIONS[ray].0, DIRECTIONS[ray].1) & 1 == 1 {
                    self.cast(ray, (at, cost), (entry.node, from), search);
                }
            }
            if self.rule.can_step((sx, sy), cells_of(window)) & 1 == 0 {
                break;
            }
            (at, cost) = (at + Point::new(sx, sy, 0), cost + step);
            // Sweeps overlap, and noting each spine's cells stops the dearer from scanning them again.
            let node = self.node(at);
            if search.store.cost(node) <= cost {
                break;
            }
            window = self.cells_around(at);
            let turns = self.rule.turn_table()[sweep.spine][window];
            if steps == SPINE_STEPS || !turns.is_power_of_two() || search.guide.is_goal(at) {
                search.offer_rarely(node, at, cost, (entry.node, from), sweep.spine as u8);
                break;
            }
            let Some((best, parent)) = search.store.slot(node) else { break };
            search.guide.report(
                if *best == UNSEEN { EventKind::Opened } else { EventKind::Improved },
                [at, from],
                cost,
            );
            (*best, *parent) = (cost, entry.node);
        }
        false
    }
}
