//! Jump Point Search on a map's tables.

use super::Plan;
use super::general::expand_irregular;
use crate::map::{Frame, Jumps, Layer, ones};
use crate::moves::Cost;
use crate::moves::jump_points::{DIRECTIONS, JumpRule, Sweep, TurnTable, cells_of};
use crate::scene::Walker;
use crate::search::{Entry, Guide, Hashed, Order, Search, Space, Target};
use crate::{Bounds, Map, Point, Result};

/// Numbers a cell by its two coordinates side by side, which spares a division.
#[derive(Clone, Copy)]
pub(crate) struct Packing {
    origin: Point,
    shift: u32,
    mask: u32,
}

impl Packing {
    pub fn new(map: &Map) -> Self {
        let Frame { origin, size, .. } = map.layout.frame;
        let width = (size.x as u32).next_power_of_two();
        Self { origin, shift: width.trailing_zeros(), mask: width - 1 }
    }

    #[inline(always)]
    pub fn node(&self, cell: Point) -> u32 {
        ((cell.y - self.origin.y) as u32) << self.shift | (cell.x - self.origin.x) as u32
    }

    /// Counted from the map's first cell.
    #[inline(always)]
    fn local(&self, node: u32) -> (i32, i32) {
        ((node & self.mask) as i32, (node >> self.shift) as i32)
    }

    #[inline(always)]
    pub fn cell(&self, node: u32) -> Point {
        let (x, y) = self.local(node);
        Point::new(self.origin.x + x, self.origin.y + y, 0)
    }
}

/// What one step adds to a node's number and to positions in the rays' tables, within a sweep.
#[derive(Clone, Copy)]
struct Strides {
    sweep: Sweep,
    direction: (i32, i32),
    spine: u32,
    rays: [u32; 2],
    ray_positions: [usize; 2],
}

pub(super) struct Jumper<'a> {
    walker: Walker<'a>,
    frame: Frame,
    packing: Packing,
    layer: &'a Layer,
    jumps: &'a Jumps,
    rule: JumpRule,
    turns: &'static TurnTable,
    strides: [Strides; 4],
    every_sweep: u8,
    /// The cost of a step along a spine and along a ray.
    units: [Cost; 2],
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
        let (moves, packing, jumps) = (&walker.rules.lists[0], Packing::new(map), layer.jumps(&map.layout, rule));
        let stride =
            |direction: usize| DIRECTIONS[direction].0.wrapping_add(DIRECTIONS[direction].1 << packing.shift) as u32;
        let strides = |number: usize| {
            let sweep = rule.sweeps()[number % rule.sweeps().len()];
            let direction = DIRECTIONS[sweep.spine];
            let position =
                |ray| jumps.ray_position(ray, direction.0, direction.1).wrapping_sub(jumps.ray_position(ray, 0, 0));
            Strides {
                sweep,
                direction,
                spine: stride(sweep.spine),
                rays: sweep.rays.map(stride),
                ray_positions: sweep.rays.map(position),
            }
        };
        Self {
            frame: map.layout.frame,
            packing,
            layer,
            jumps,
            rule,
            turns: rule.turn_table(),
            strides: std::array::from_fn(strides),
            every_sweep: (1 << rule.sweeps().len()) - 1,
            units: [moves[rule.sweeps()[0].spine].units, moves[0].units],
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
        let [above, level, below] =
            self.layer.open.window((index - self.frame.row - 1) as u32, self.frame.row as u32, 3);
        above | level << 3 | below << 6
    }

    /// Offers what one sweep from a node reaches, and tells whether that makes the rest needless.
    #[inline(always)]
    fn sweep<G: Guide>(&self, number: usize, entry: Entry, at: Point, search: &mut Search<Hashed, G>) -> bool {
        let strides = &self.strides[number % 4];
        let (x, y) = self.packing.local(entry.node);
        let (word, room) = self.jumps.spine(number, x, y);
        // The spine goes on as a node of its own after 32 cells, or where it leaves its band. That
        // keeps short queries short, and lets the hits of both rays share a word.
        let last = (word.ends | 1 << room.min(31)).trailing_zeros();

        let goals = if G::PLAIN { Bounds::at(self.around_goals.min) } else { self.around_goals };
        if may_pass(goals, strides.direction, at, last as i32) && self.offer_goals(number, (entry, at), last, search) {
            return true;
        }

        let within = (2 << last) - 1;
        let positions = strides.sweep.rays.map(|ray| self.jumps.ray_position(ray, x, y));
        for bit in ones(word.hits[0] & within | (word.hits[1] & within) << 32) {
            let (side, steps) = (bit / 32 % 2, bit as u32 % 32);
            let run =
                self.jumps.run(positions[side].wrapping_add(strides.ray_positions[side].wrapping_mul(steps as usize)));
            let node = entry
                .node
                .wrapping_add(strides.spine.wrapping_mul(steps))
                .wrapping_add(strides.rays[side].wrapping_mul(run));
            let cost = entry.cost + self.units[0] * Cost::from(steps) + self.units[1] * Cost::from(run);
            search.offer(node, self.packing.cell(node), cost, (entry.node, at), strides.sweep.rays[side] as u8);
        }

        let end = entry.node.wrapping_add(strides.spine.wrapping_mul(last));
        let can_step = || {
            self.rule.can_step(strides.direction, cells_of(self.window(self.frame.index(self.packing.cell(end))))) & 1
                == 1
        };
        if word.ends >> last & 1 == 0 || self.spines_turn && can_step() {
            let (node, cost) = (end.wrapping_add(strides.spine), entry.cost + self.units[0] * Cost::from(last + 1));
            search.offer(node, self.packing.cell(node), cost, (entry.node, at), strides.sweep.spine as u8);
        }
        false
    }

    /// Offers the goals that a sweep reaches, and tells whether nothing can be cheaper than one.
    #[inline(never)]
    fn offer_goals(
        &self,
        number: usize,
        (entry, at): (Entry, Point),
        last: u32,
        search: &mut Search<Hashed, impl Guide>,
    ) -> bool {
        let Strides { sweep, direction, .. } = self.strides[number];
        let (x, y) = self.packing.local(entry.node);
        let hits = self.jumps.spine(number, x, y).0.hits;
        self.goals.iter().any(|&goal| {
            let split = sweep.split(goal.x - at.x, goal.y - at.y).filter(|&(steps, side, run)| {
                steps as u32 <= last
                    && self.ray_reaches(
                        at + Point::from(direction) * steps,
                        sweep.rays[side],
                        run,
                        hits[side] >> steps & 1 == 1,
                    )
            });
            let Some((steps, _, run)) = split else { return false };
            let cost = entry.cost + self.units[0] * Cost::from(steps) + self.units[1] * Cost::from(run);
            search.offer_rarely(self.packing.node(goal), goal, cost, (entry.node, at), sweep.spine as u8);
            self.exact && cost <= entry.cost + search.guide.estimate(at)
        })
    }

    /// Whether a ray goes `run` steps before it stops.
    fn ray_reaches(&self, from: Point, ray: usize, run: i32, hits: bool) -> bool {
        if hits {
            return run as u32
                <= self.jumps.run(self.jumps.ray_position(
                    ray,
                    from.x - self.frame.origin.x,
                    from.y - self.frame.origin.y,
                ));
        }
        let (dx, dy) = DIRECTIONS[ray];
        let (first, stride) = (self.frame.index(from), self.frame.offset(Point::new(dx, dy, 0)));
        (1..=run as isize).all(|steps| self.layer.open.get(first.wrapping_add_signed(steps * stride)))
    }
}

/// Whether a sweep whose spine takes `last` steps covers any of a box.
#[inline(always)]
fn may_pass(cells: Bounds, (sx, sy): (i32, i32), at: Point, last: i32) -> bool {
    let span = |low: i32, high: i32, sign: i32| ((low * sign).min(high * sign), (low * sign).max(high * sign));
    let (across, along) =
        (span(cells.min.x - at.x, cells.max.x - at.x, sx), span(cells.min.y - at.y, cells.max.y - at.y, sy));
    let first = if sx == 0 { along.0 } else { across.0.min(along.0) };
    across.1 | along.1 | (last - first) >= 0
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
    fn expand<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut Search<Hashed, G>) -> Result<()> {
        let index = self.frame.local_index(self.packing.local(entry.node).into());
        let window = self.window(index);
        // The tables know nothing of a blocked start.
        if window & 1 << 4 == 0 || self.layer.is_irregular(index) {
            let packing = self.packing;
            expand_irregular(&mut self.walker, (entry, at), false, search, |cell| packing.node(cell));
            return Ok(());
        }
        let mut sweeps = self.turns.get(usize::from(entry.arrival)).map_or(self.every_sweep, |turns| turns[window]);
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
