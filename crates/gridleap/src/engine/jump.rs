//! Jump Point Search on a map's tables.

use super::Plan;
use super::irregular::expand_irregular;
use crate::map::{CornerScanner, Hit, Layer, Stretch, Sweeper, ones};
use crate::movement::Cost;
use crate::movement::jump_points::{JumpRule, Sweep, TurnTable, direction_of};
use crate::scene::{CandidateStep, StepRules};
use crate::search::{Entry, Graph, Guide, HashedStore, NO_ARRIVAL, Order, Search};
use crate::{Bounds, Map, Point, Result};

pub(super) struct Jumper<'a> {
    rules: StepRules<'a>,
    layer: &'a Layer,
    sweeper: Sweeper<'a>,
    turns: &'static TurnTable,
    every_sweep: u8,
    /// The cost of a step along a spine and along a ray.
    fixed_cost: [Cost; 2],
    goals: &'a [Point],
    around_goals: Bounds,
    /// Whether keys are true lower bounds, so that nothing beats a goal reached at one.
    exact: bool,
}

impl<'a> Jumper<'a> {
    pub fn new(map: &'a Map, rules: StepRules<'a>, rule: JumpRule, plan: &Plan, goals: &'a [Point]) -> Self {
        let (layer, moves) = (map.layer(plan.size), &rules.move_set.lists[0]);
        Self {
            layer,
            sweeper: Sweeper::new(
                &map.layout.padded,
                &layer.open,
                layer.jumps(&map.layout, rule),
                layer.irregular.is_some(),
            ),
            turns: rule.turn_table(),
            every_sweep: (1 << rule.sweeps().len()) - 1,
            fixed_cost: [moves[rule.sweeps()[0].spine].fixed_cost, moves[0].fixed_cost],
            goals,
            around_goals: goals.iter().map(|&goal| Bounds::at(goal)).reduce(Bounds::union).unwrap_or_default(),
            exact: matches!(plan.policy.order, Order::Buckets { .. }),
            rules,
        }
    }

    #[inline(always)]
    fn cost(&self, entry: Entry, hit: Hit) -> Cost {
        entry.cost + self.fixed_cost[0] * Cost::from(hit.steps) + self.fixed_cost[1] * Cost::from(hit.run)
    }

    /// Offers what one sweep from a node reaches, and tells whether that makes the rest needless.
    #[inline(always)]
    fn sweep<G: Guide>(&self, number: usize, entry: Entry, at: Point, search: &mut Search<HashedStore, G>) -> bool {
        let stretch = self.sweeper.stretch(number, entry.node);
        if self.offer_rays(stretch, !0, entry, at, search) {
            return true;
        }
        // The rest of the spine waits its turn as a node of its own, so short queries stay short.
        if let Some(hit) = self.sweeper.after(stretch) {
            self.offer(hit, entry, at, search);
        }
        false
    }

    #[inline(always)]
    fn offer(&self, hit: Hit, entry: Entry, at: Point, search: &mut Search<HashedStore, impl Guide>) {
        search.offer(hit.node, self.position(hit.node), self.cost(entry, hit), (entry.node, at), hit.arrival);
    }

    /// Offers what a stretch's rays reach, and tells whether nothing can be cheaper than a goal among that.
    #[inline(always)]
    fn offer_rays<G: Guide>(
        &self,
        stretch: Stretch,
        wanted: u64,
        entry: Entry,
        at: Point,
        search: &mut Search<HashedStore, G>,
    ) -> bool {
        let goals = if G::PLAIN { Bounds::at(self.around_goals.min) } else { self.around_goals };
        if may_pass(goals, stretch, at) && self.offer_goal(stretch, (entry, at), search) {
            return true;
        }
        self.sweeper.ray_hits(
            stretch,
            wanted,
            #[inline(always)]
            |hit| self.offer(hit, entry, at, search),
        );
        false
    }

    /// Offers the cheapest goal that a stretch reaches, and tells whether nothing can be cheaper.
    #[inline(never)]
    fn offer_goal(
        &self,
        stretch: Stretch,
        (entry, at): (Entry, Point),
        search: &mut Search<HashedStore, impl Guide>,
    ) -> bool {
        let ways = self.goals.iter().filter_map(|&goal| self.sweeper.aim(stretch, goal));
        let Some(cheapest) = ways.clone().min_by_key(|&hit| self.cost(entry, hit)) else { return false };
        let is_clear = |&hit: &Hit| self.sweeper.reaches(stretch, hit);
        let others =
            || ways.filter(|hit| hit.node != cheapest.node).filter(is_clear).min_by_key(|&hit| self.cost(entry, hit));
        let Some(hit) = Some(cheapest).filter(is_clear).or_else(others) else { return false };
        search.offer_rarely(hit.node, self.position(hit.node), self.cost(entry, hit), (entry.node, at), NO_ARRIVAL);
        self.exact && self.cost(entry, hit) <= entry.cost + search.guide.estimate(at)
    }

    /// Takes single steps from a cell that the tables know too little about.
    #[inline(never)]
    fn step(&mut self, entry: Entry, at: Point, is_open: bool, search: &mut Search<HashedStore, impl Guide>) {
        let Self { rules, turns, sweeper: Sweeper { packed, rule, .. }, .. } = self;
        let mut wanted = !0;
        // A seam changes only where the cells around lie, so the rules for turning still hold.
        if let Some(turns) = turns.get(usize::from(entry.arrival)).filter(|_| is_open && rules.links.is_empty()) {
            let mut fits = |slot: i32| {
                let cell = rules.geometry.place(at + Point::new(slot % 3 - 1, slot / 3 - 1, 0));
                usize::from(cell.and_then(|cell| rules.fits(cell)).is_some()) << slot
            };
            let sweeps = ones(turns[(0..9).map(&mut fits).sum::<usize>()].into()).map(|sweep| rule.sweeps()[sweep]);
            wanted = sweeps
                .fold(1 << entry.arrival, |set, Sweep { spine, rays }| set | 1 << spine | 1 << rays[0] | 1 << rays[1]);
        }
        let arrival = |candidate: CandidateStep| match direction_of(candidate.step.delta) {
            _ if candidate.portal || !is_open => Some(NO_ARRIVAL),
            direction => (wanted >> direction & 1 == 1).then_some(direction),
        };
        expand_irregular(
            rules,
            (entry, at),
            false,
            search,
            |_, cell| packed.node(cell),
            arrival,
            StepRules::fixed_cost,
        );
    }

    /// Carries on along a ray that a single step began.
    #[inline(never)]
    fn go_straight_on(&self, entry: Entry, at: Point, search: &mut Search<HashedStore, impl Guide>) {
        let (stretch, wanted) = self.sweeper.ray(entry.arrival.into(), entry.node);
        self.offer_rays(stretch, wanted, entry, at, search);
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

impl Graph for Jumper<'_> {
    type Store = HashedStore;

    fn node(&mut self, position: Point, _: &mut HashedStore) -> u32 {
        self.sweeper.packed.node(position)
    }

    #[inline(always)]
    fn position(&self, node: u32) -> Point {
        self.sweeper.packed.cell(node)
    }

    #[inline(always)]
    fn expand<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut Search<HashedStore, G>) -> Result<()> {
        let window = self.sweeper.window(entry.node);
        // The tables know nothing of a blocked start.
        let is_open = window & 1 << 4 != 0;
        if !is_open || self.layer.is_irregular(self.sweeper.index(entry.node)) {
            self.step(entry, at, is_open, search);
            return Ok(());
        }
        let mut sweeps = self.turns.get(usize::from(entry.arrival)).map_or(self.every_sweep, |turns| turns[window]);
        if sweeps == 0 {
            self.go_straight_on(entry, at, search);
        }
        while sweeps != 0 && !self.sweep(sweeps.trailing_zeros() as usize, entry, at, search) {
            sweeps &= sweeps - 1;
        }
        Ok(())
    }
}
