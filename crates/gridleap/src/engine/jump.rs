//! Jump Point Search on a map's tables.

use super::Plan;
use super::general::expand_irregular;
use crate::map::{Frame, Jumps, Layer};
use crate::moves::Cost;
use crate::moves::jump_points::{DIRECTIONS, JumpRule, Sweep, TurnTable, cells_of};
use crate::scene::Walker;
use crate::search::{Entry, Hashed, Order, Search, Space, Target};
use crate::{Bounds, Map, Point, Result};

/// Numbers a cell by its two coordinates side by side, which spares a division.
#[derive(Clone, Copy)]
pub(crate) struct Packing {
    origin: Point,
    shift: u32,
}

impl Packing {
    pub fn new(map: &Map) -> Self {
        let Frame { origin, size, .. } = map.layout.frame;
        Self { origin, shift: (size.x as u32).next_power_of_two().trailing_zeros() }
    }

    #[inline(always)]
    pub fn node(&self, cell: Point) -> u32 {
        ((cell.y - self.origin.y) as u32) << self.shift | (cell.x - self.origin.x) as u32
    }

    #[inline(always)]
    pub fn cell(&self, node: u32) -> Point {
        Point::new(
            self.origin.x + (node & ((1 << self.shift) - 1)) as i32,
            self.origin.y + (node >> self.shift) as i32,
            0,
        )
    }
}

pub(super) struct Jumper<'a> {
    walker: Walker<'a>,
    frame: Frame,
    packing: Packing,
    layer: &'a Layer,
    jumps: &'a Jumps,
    rule: JumpRule,
    turns: &'static TurnTable,
    /// The cost of a step in each direction.
    units: [Cost; 8],
    goals: &'a [Point],
    around_goals: Bounds,
    /// Whether a spine that ends within its band may have ended at a jump point.
    spines_turn: bool,
    /// Whether keys are true lower bounds, so that nothing beats a goal reached at one.
    exact: bool,
}

impl<'a> Jumper<'a> {
    pub fn new(map: &'a Map, walker: Walker<'a>, rule: JumpRule, plan: &Plan, goals: &'a [Point]) -> Self {
        let layer = map.layer(plan.size);
        let moves = &walker.rules.lists[0];
        Self {
            frame: map.layout.frame,
            packing: Packing::new(map),
            layer,
            jumps: layer.jumps(&map.layout, rule),
            rule,
            turns: rule.turn_table(),
            units: std::array::from_fn(|direction| moves[direction.min(moves.len() - 1)].units),
            goals,
            around_goals: goals.iter().map(|&goal| Bounds::at(goal)).reduce(Bounds::union).unwrap_or_default(),
            spines_turn: rule.spines_turn() || layer.irregular.is_some(),
            exact: matches!(plan.policy.order, Order::Buckets { .. }),
            walker,
        }
    }

    /// The 3 x 3 cells around one, row by row.
    #[inline(always)]
    fn window(&self, index: usize) -> usize {
        let row = |first: usize| self.layer.open.peek(first - 1) as usize & 7;
        row(index - self.frame.row) | row(index) << 3 | row(index + self.frame.row) << 6
    }

    /// Offers what one sweep from a node reaches, and tells whether that makes the rest needless.
    #[inline(always)]
    fn sweep<const PLAIN: bool>(
        &self,
        number: usize,
        entry: Entry,
        at: Point,
        search: &mut Search<Hashed, PLAIN>,
    ) -> bool {
        let sweep = &self.rule.sweeps()[number];
        let (sx, sy) = DIRECTIONS[sweep.spine & 7];
        let local = at - self.frame.origin;
        let (word, room) = self.jumps.spine(number, local.x, local.y);
        let last = (word.ends | 1 << room).trailing_zeros() as i32;
        let on_spine = |steps: i32| Point::new(at.x + sx * steps, at.y + sy * steps, 0);
        let spine_cost = |steps: i32| entry.cost + self.units[sweep.spine & 7] * Cost::from(steps);
        let mut offer = |cell: Point, cost: Cost, arrival: usize| {
            search.offer(self.packing.node(cell), cell, cost, (entry.node, at), arrival as u8);
        };

        let goals = if PLAIN {
            &self.goals[..1]
        } else if self.may_pass_goals(sweep, at, last) {
            self.goals
        } else {
            &[]
        };
        for &goal in goals {
            if let Some((steps, side, run)) = sweep.split(goal.x - at.x, goal.y - at.y)
                && steps <= last
                && self.ray_reaches(on_spine(steps), sweep.rays[side], run, word.hits[side] >> steps & 1 == 1)
            {
                let cost = spine_cost(steps) + self.units[0] * Cost::from(run);
                offer(goal, cost, sweep.spine);
                if self.exact && cost <= entry.key {
                    return true;
                }
            }
        }

        let within = u64::MAX >> (63 - last);
        let mut hits = u128::from(word.hits[0] & within) | u128::from(word.hits[1] & within) << 64;
        while hits != 0 {
            let bit = hits.trailing_zeros();
            hits &= hits - 1;
            let (ray, steps) = (sweep.rays[(bit >> 6) as usize & 1], (bit & 63) as i32);
            let (from, (dx, dy)) = (on_spine(steps), DIRECTIONS[ray & 7]);
            let run = self.jumps.run(ray, from.x - self.frame.origin.x, from.y - self.frame.origin.y);
            offer(
                Point::new(from.x + dx * run, from.y + dy * run, 0),
                spine_cost(steps) + self.units[0] * Cost::from(run),
                ray,
            );
        }

        // Past its band the spine goes on as a node of its own, so that short queries stay short.
        let goes_on = word.ends >> last & 1 == 0
            || self.spines_turn
                && self.rule.can_step((sx, sy), cells_of(self.window(self.frame.index(on_spine(last))))) & 1 == 1;
        if goes_on {
            offer(on_spine(last + 1), spine_cost(last + 1), sweep.spine);
        }
        false
    }

    /// Whether a sweep whose spine has this many steps covers any of the box around the goals.
    #[inline]
    fn may_pass_goals(&self, sweep: &Sweep, at: Point, last: i32) -> bool {
        let (sx, sy) = DIRECTIONS[sweep.spine];
        let Bounds { min, max } = self.around_goals.shifted(-at);
        let span = |low: i32, high: i32, sign: i32| ((low * sign).min(high * sign), (low * sign).max(high * sign));
        let (across, along) = (span(min.x, max.x, sx), span(min.y, max.y, sy));
        across.1 >= 0 && along.1 >= 0 && (along.0 <= last || sx != 0 && across.0 <= last)
    }

    /// Whether a ray goes `run` steps before it stops.
    fn ray_reaches(&self, from: Point, ray: usize, run: i32, hits: bool) -> bool {
        if hits {
            return run <= self.jumps.run(ray, from.x - self.frame.origin.x, from.y - self.frame.origin.y);
        }
        let (dx, dy) = DIRECTIONS[ray];
        let (first, stride) = (self.frame.index(from), self.frame.offset(Point::new(dx, dy, 0)));
        (1..=run as isize).all(|steps| self.layer.open.get(first.wrapping_add_signed(steps * stride)))
    }
}

impl Space for Jumper<'_> {
    type Store = Hashed;

    fn node(&mut self, position: Point, _: &mut Hashed) -> u32 {
        self.packing.node(position)
    }

    #[inline(always)]
    fn position(&self, node: u32) -> Point {
        self.packing.cell(node)
    }

    #[inline(always)]
    fn expand<const PLAIN: bool>(&mut self, entry: Entry, at: Point, search: &mut Search<Hashed, PLAIN>) -> Result<()> {
        let index = self.frame.index(at);
        let window = self.window(index);
        // The tables know nothing of a blocked start.
        if window & 1 << 4 == 0 || self.layer.is_irregular(index) {
            let packing = self.packing;
            expand_irregular(&mut self.walker, (entry, at), false, search, |cell| packing.node(cell));
            return Ok(());
        }
        let every_sweep = (1 << self.rule.sweeps().len()) - 1;
        let mut sweeps = self.turns.get(usize::from(entry.arrival)).map_or(every_sweep, |turns| turns[window]);
        while sweeps != 0 && !self.sweep(sweeps.trailing_zeros() as usize, entry, at, search) {
            sweeps &= sweeps - 1;
        }
        Ok(())
    }
}

/// Lists the cells at which a jump has to stop: the goals, or the rims of the discs around them.
pub(super) fn list_goal_cells(target: &Target, cells: &mut Vec<Point>) {
    cells.clear();
    let (geometry, size) = (&target.geometry, target.geometry.cells.size());
    let half_width =
        |dy: i64| (target.within - dy * dy).checked_isqrt().map_or(0, |width| width.min(size.x.into()) as i32);
    for &goal in &target.goals {
        if target.within == 0 {
            cells.push(goal);
            continue;
        }
        for dy in 0..=target.within.isqrt().min(size.y.into()) {
            for dx in half_width(dy + 1)..=half_width(dy) {
                let mirrored = [(1, 1), (-1, 1), (1, -1), (-1, -1)].map(|(x, y)| Point::new(x * dx, y * dy as i32, 0));
                cells.extend(mirrored.into_iter().filter_map(|delta| geometry.place(goal + delta)));
            }
        }
    }
    if cells.is_empty() {
        cells.push(target.goals[0]);
    }
}
