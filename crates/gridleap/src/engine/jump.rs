//! Jump Point Search on a map's tables.

use super::Plan;
use super::general::expand_irregular;
use crate::map::{Hit, Layer, Sight, Stretch, Sweeper};
use crate::moves::Cost;
use crate::moves::jump_points::{JumpRule, TurnTable};
use crate::scene::Walker;
use crate::search::{Entry, Guide, Hashed, Order, Search, Space, Target};
use crate::{Bounds, Map, Point, Result};

pub(super) struct Jumper<'a> {
    walker: Walker<'a>,
    layer: &'a Layer,
    sweeper: Sweeper<'a>,
    turns: &'static TurnTable,
    every_sweep: u8,
    /// The cost of a step along a spine and along a ray.
    units: [Cost; 2],
    goals: &'a [Point],
    around_goals: Bounds,
    /// Whether keys are true lower bounds, so that nothing beats a goal reached at one.
    exact: bool,
}

impl<'a> Jumper<'a> {
    pub fn new(map: &'a Map, walker: Walker<'a>, rule: JumpRule, plan: &Plan, goals: &'a [Point]) -> Self {
        let (layer, moves) = (map.layer(plan.size), &walker.rules.lists[0]);
        Self {
            layer,
            sweeper: Sweeper::new(
                &map.layout.frame,
                &layer.open,
                layer.jumps(&map.layout, rule),
                layer.irregular.is_some(),
            ),
            turns: rule.turn_table(),
            every_sweep: (1 << rule.sweeps().len()) - 1,
            units: [moves[rule.sweeps()[0].spine].units, moves[0].units],
            goals,
            around_goals: goals.iter().map(|&goal| Bounds::at(goal)).reduce(Bounds::union).unwrap_or_default(),
            exact: matches!(plan.policy.order, Order::Buckets { .. }),
            walker,
        }
    }

    #[inline(always)]
    fn cost(&self, entry: Entry, hit: Hit) -> Cost {
        entry.cost + self.units[0] * Cost::from(hit.steps) + self.units[1] * Cost::from(hit.run)
    }

    /// Offers what one sweep from a node reaches, and tells whether that makes the rest needless.
    #[inline(always)]
    fn sweep<G: Guide>(&self, number: usize, entry: Entry, at: Point, search: &mut Search<Hashed, G>) -> bool {
        let stretch = self.sweeper.stretch(number, entry.node);
        let goals = if G::PLAIN { Bounds::at(self.around_goals.min) } else { self.around_goals };
        if may_pass(goals, stretch, at) && self.offer_goals(number, (entry, at), search) {
            return true;
        }
        let cell = |hit: Hit| self.sweeper.packing.cell(hit.node);
        self.sweeper.ray_hits(stretch, |hit| {
            search.offer(hit.node, cell(hit), self.cost(entry, hit), (entry.node, at), hit.arrival)
        });
        // The rest of the spine waits its turn as a node of its own, so short queries stay short.
        if let Some(hit) = self.sweeper.after(stretch) {
            search.offer(hit.node, cell(hit), self.cost(entry, hit), (entry.node, at), hit.arrival);
        }
        false
    }

    /// Offers the goals that a sweep reaches, and tells whether nothing can be cheaper than one.
    #[inline(never)]
    fn offer_goals(&self, number: usize, (entry, at): (Entry, Point), search: &mut Search<Hashed, impl Guide>) -> bool {
        let stretch = self.sweeper.stretch(number, entry.node);
        self.goals.iter().any(|&goal| {
            let Some(hit) = self.sweeper.reaches(stretch, goal) else { return false };
            search.offer_rarely(hit.node, goal, self.cost(entry, hit), (entry.node, at), hit.arrival);
            self.exact && self.cost(entry, hit) <= entry.cost + search.guide.estimate(at)
        })
    }
}

/// Whether a stretch from `at` covers any of a box.
#[inline(always)]
fn may_pass(cells: Bounds, stretch: Stretch, at: Point) -> bool {
    let ((sx, sy), last) = (stretch.strides.direction, stretch.last as i32);
    let span = |low: i32, high: i32, sign: i32| ((low * sign).min(high * sign), (low * sign).max(high * sign));
    let (across, along) =
        (span(cells.min.x - at.x, cells.max.x - at.x, sx), span(cells.min.y - at.y, cells.max.y - at.y, sy));
    let first = if sx == 0 { along.0 } else { across.0.min(along.0) };
    across.1 | along.1 | (last - first) >= 0
}

impl Space for Jumper<'_> {
    type Store = Hashed;

    fn node(&mut self, position: Point, _: &mut Hashed) -> u32 {
        self.sweeper.packing.node(position)
    }

    #[inline(always)]
    fn position(&self, node: u32) -> Point {
        self.sweeper.packing.cell(node)
    }

    #[inline(always)]
    fn expand<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut Search<Hashed, G>) -> Result<()> {
        let window = self.sweeper.window(entry.node);
        // The tables know nothing of a blocked start.
        if window & 1 << 4 == 0 || self.layer.is_irregular(self.sweeper.index(entry.node)) {
            let packing = self.sweeper.packing;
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
