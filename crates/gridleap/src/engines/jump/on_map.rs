//! Jump Point Search on a map's tables.

use super::graph::{JumpFinder, JumpGraph};
use super::rule::{DIRECTIONS, Sweep, cells_of, direction_of};
use super::stops::{self, MOST_OVERLAY_CELLS, Stops};
use super::sweeper::Stretch;
use super::{Hit, JumpTables, Sweeper, TUNING, add_sweeps, ground_of, rule_for, rule_of};
use crate::engines::irregular::expand_irregular;
use crate::engines::{Decline, Problem, SearchEngine, Slice, Stores, Task, Tracer, Tuning};
use crate::grid::{PackedIds, ones};
use crate::movement::Cost;
use crate::profile::UnitMap;
use crate::scene::UnitScene;
use crate::search::{Entry, Guide, HashedStore, NO_ARRIVAL, OctileGuide, SearchLoop, Store};
use crate::step::{CandidateStep, StepRules, inconsistent};
use crate::{Algorithm, Bounds, Point, Result};

#[derive(Debug)]
pub(crate) struct JumpOnMap;

impl JumpOnMap {
    /// Takes a problem if the tables serve it. Unless JPS `is_named`, they must also pay.
    fn accept_on_tables(problem: &mut Problem, is_named: bool) -> Result<(), Decline> {
        Decline::unless(problem.unit.map.is_some_and(|map| is_named || JumpTables::suit(map.padded)))?;
        super::accept(problem)?;
        Decline::unless(is_named || problem.unit.overlay.is_none_or(|overlay| overlay.len() <= MOST_OVERLAY_CELLS))?;
        problem.list_ends(if is_named { usize::MAX } else { Problem::MOST_ENDS })?;
        if let Some(map) = problem.unit.map.filter(|_| problem.unit.has_floors()) {
            problem.ends.iter_mut().for_each(|end| *end = map.padded.flatten(*end));
        }
        Ok(())
    }

    /// The same for a search that another engine can run too, so that no obstacle is the user's concern.
    pub(super) fn accept_quietly(problem: &mut Problem) -> Result<(), Decline> {
        Self::accept_on_tables(problem, false)
            .map_err(|why| if let Decline::Obstacle(_) = why { Decline::Unsuited } else { why })
    }
}

impl SearchEngine for JumpOnMap {
    fn accept(&self, problem: &mut Problem) -> Result<Tuning, Decline> {
        let is_named = problem.task.algorithm == Algorithm::JumpPoint;
        Decline::unless(is_named || problem.task.algorithm == Algorithm::Auto)?;
        Self::accept_on_tables(problem, is_named).and(super::decline_step_limit(problem)).map(|()| TUNING)
    }

    fn warm_up(&self, unit: &UnitScene) -> Result<()> {
        if let (Some(map), Ok(rule)) = (unit.map.filter(|map| JumpTables::suit(map.padded)), rule_for(unit)) {
            rule.turn_table();
            map.table::<JumpTables>()?;
        }
        Ok(())
    }

    fn begin(&self, unit: &UnitScene, _: &Task, stores: &mut Stores) -> Result<()> {
        let padded = unit.map.expect("only maps are accepted").padded;
        stores.reached_tiles.clear();
        stores.ids.use_packed(padded, PackedIds::new(padded));
        stores.stops.list(unit).and(stores.hashed.clear())
    }

    fn advance(&self, rules: StepRules, task: &Task, stores: &mut Stores, slice: Slice) -> Result<bool> {
        let rule = rule_of(rules.unit);
        let graph = JumpGraph::new(TableJumps::new(rules, task, slice.ends, &stores.stops)?, rule);
        slice.run_indexed::<OctileGuide<2>, _>(graph, &mut stores.hashed)
    }

    fn make_room(&self, unit: &UnitScene, stores: &mut Stores, budget: u64) -> Result<bool> {
        stores.hashed.make_room(budget, unit.cancel)
    }

    fn may_have_read(&self, unit: &UnitScene, _: &Task, stores: &mut Stores, area: Bounds) -> bool {
        unit.map.is_none_or(|map| stores.reached_tiles.sees(map, (&stores.ids, &stores.hashed), area))
    }

    fn for_each_reached(&self, stores: &Stores, visit: &mut dyn FnMut(u32, Cost)) {
        stores.hashed.for_each(visit);
    }

    fn trace(&self, rules: &mut StepRules, _: &Task, stores: &Stores, end: u32, tracer: &mut Tracer) -> Result<()> {
        tracer.follow(rules, false, false, (&stores.ids, &stores.hashed), end)?;
        add_chain(rules, tracer)
    }
}

/// Continues a path along a chain of jump points.
#[inline]
pub(super) fn add_chain(rules: &mut StepRules, Tracer { chain, builder, .. }: &mut Tracer) -> Result<()> {
    let unit = rules.unit;
    let Some(map) = unit.map.filter(|map| map.irregular.is_some() || unit.overlay.is_some()) else {
        return add_sweeps(builder, unit, &chain[1..]);
    };
    chain.array_windows().try_for_each(|&[from, to]| {
        match map.is_irregular(map.padded.index(from)) || unit.is_near_overlay(from) {
            true => builder.add(to, 1, rules.step_taken(from, to).ok_or_else(inconsistent)?),
            false => add_sweeps(builder, unit, &[to]),
        }
    })
}

pub(super) struct TableJumps<'a, 'r> {
    pub rules: StepRules<'r>,
    map: &'r UnitMap<'r>,
    sweeper: Sweeper<'r>,
    /// The sweeper's numbers, for cells where they really lie.
    ids: PackedIds,
    /// The cost of a step along a spine and along a ray.
    step_costs: [Cost; 2],
    /// These are in the flattened map.
    stops: &'a Stops,
    goals: &'a [Point],
    around_goals: Bounds,
    /// Whether keys are true lower bounds, so that nothing beats a goal reached at one.
    exact: bool,
}

impl<'a, 'r> TableJumps<'a, 'r> {
    #[inline]
    pub fn new(rules: StepRules<'r>, task: &Task, goals: &'a [Point], stops: &'a Stops) -> Result<Self> {
        let (map, moves) = (rules.unit.map.expect("only maps are accepted"), &rules.move_set.lists[0]);
        let tables = map.table::<JumpTables>()?;
        Ok(Self {
            sweeper: Sweeper::new(map.padded, map.fits, tables, map.irregular.is_some()),
            ids: PackedIds::new(map.padded),
            step_costs: [tables.rule.sweeps()[0].spine, 0].map(|step| moves[step].fixed_cost_on(ground_of(rules.unit))),
            stops,
            goals,
            around_goals: goals.iter().map(|&goal| Bounds::at(goal)).reduce(Bounds::union).unwrap_or_default(),
            exact: task.is_exact,
            map,
            rules,
        })
    }

    /// The 3 x 3 cells around a position, if they tell all about its steps.
    pub fn regular_window(&self, at: Point) -> Option<usize> {
        let node = self.ids.node(at);
        let is_in_stop = self.stops.contain(self.sweeper.packed.flat_cell(node));
        let is_regular = !is_in_stop && !self.map.is_irregular(self.sweeper.index(node));
        Some(self.sweeper.window(node)).filter(|window| is_regular && window & 1 << 4 != 0)
    }

    #[inline(always)]
    fn cost(&self, entry: Entry, hit: Hit) -> Cost {
        entry.cost + self.step_costs[0] * Cost::from(hit.steps) + self.step_costs[1] * Cost::from(hit.run)
    }

    #[inline(always)]
    fn offer<G: Guide>(&self, hit: Hit, entry: Entry, at: Point, search: &mut SearchLoop<HashedStore, G>) {
        let to = if G::PLAIN { self.ids.flat_cell(hit.node) } else { self.position(hit.node) };
        search.offer(hit.node, to, self.cost(entry, hit), (entry.node, at), hit.arrival);
    }

    /// Offers what a stretch's rays reach, and tells whether nothing can be cheaper than a goal among that.
    #[inline(always)]
    fn offer_rays<G: Guide>(
        &self,
        stretch: Stretch,
        wanted: u64,
        entry: Entry,
        at: Point,
        search: &mut SearchLoop<HashedStore, G>,
    ) -> bool {
        let goals = if G::PLAIN { Bounds::at(self.around_goals.min) } else { self.around_goals };
        let first = self.flatten::<G>(entry, at);
        if stretch.may_pass(goals, first) && self.offer_goal(stretch, (entry, at), search) {
            return true;
        }
        let wanted = if G::PLAIN || self.stops.near_rays(stretch, first) == 0 {
            wanted
        } else {
            self.offer_stops(stretch, wanted, (entry, at), search)
        };
        self.sweeper.ray_hits(
            stretch,
            wanted,
            #[inline(always)]
            |hit| self.offer(hit, entry, at, search),
        );
        false
    }

    /// Where a node lies in the flattened map. No plain guide serves floors.
    #[inline(always)]
    fn flatten<G: Guide>(&self, entry: Entry, at: Point) -> Point {
        if G::PLAIN { at } else { self.sweeper.packed.flat_cell(entry.node) }
    }

    /// Offers the stops that a stretch's rays reach, and returns the `wanted` rays that reach none.
    #[inline(never)]
    fn offer_stops(
        &self,
        stretch: Stretch,
        wanted: u64,
        (entry, at): (Entry, Point),
        search: &mut SearchLoop<HashedStore, impl Guide>,
    ) -> u64 {
        let mut offer = |hit: Hit| {
            search.offer_rarely(hit.node, self.position(hit.node), self.cost(entry, hit), (entry.node, at), hit.arrival)
        };
        wanted
            & !stops::ray_hits(
                self.stops,
                &self.sweeper,
                (stretch, self.sweeper.packed.flat_cell(entry.node)),
                wanted,
                &mut offer,
            )
    }

    /// Offers the cheapest goal that a stretch reaches, and tells whether nothing can be cheaper.
    #[inline(never)]
    fn offer_goal(
        &self,
        stretch: Stretch,
        (entry, at): (Entry, Point),
        search: &mut SearchLoop<HashedStore, impl Guide>,
    ) -> bool {
        let ways = self.goals.iter().filter_map(|&goal| self.sweeper.aim(stretch, goal));
        let Some(cheapest) = ways.clone().min_by_key(|&hit| self.cost(entry, hit)) else { return false };
        let meets_no_stop = |Hit { steps, run, arrival, .. }: Hit| {
            let turn =
                self.sweeper.packed.flat_cell(entry.node) + Point::from(stretch.strides.direction) * steps as i32;
            self.stops.first_on_ray(turn, DIRECTIONS[usize::from(arrival)]).is_none_or(|first| run <= first)
        };
        let is_clear = |&hit: &Hit| self.sweeper.reaches(stretch, hit) && meets_no_stop(hit);
        let others =
            || ways.filter(|hit| hit.node != cheapest.node).filter(is_clear).min_by_key(|&hit| self.cost(entry, hit));
        let Some(hit) = Some(cheapest).filter(is_clear).or_else(others) else { return false };
        search.offer_rarely(hit.node, self.position(hit.node), self.cost(entry, hit), (entry.node, at), NO_ARRIVAL);
        self.exact && self.cost(entry, hit) <= entry.cost + search.guide.estimate(at)
    }

    /// Takes single steps from a cell that the tables know too little about.
    #[inline(never)]
    fn step(&mut self, entry: Entry, at: Point, is_open: bool, search: &mut SearchLoop<HashedStore, impl Guide>) {
        if is_open && self.rules.unit.links.is_empty() {
            return self.step_by_window(entry, at, search);
        }
        let Self { rules, ids, .. } = self;
        let arrival = |candidate: CandidateStep| {
            Some(if candidate.portal || !is_open { NO_ARRIVAL } else { direction_of(candidate.step.delta) })
        };
        expand_irregular(rules, (entry, at), false, search, |_, cell| ids.node(cell), arrival, trusted_cost);
    }

    /// A seam or an avoided cell changes only which cells around are open, so the rules for turning still hold.
    fn step_by_window(&mut self, entry: Entry, at: Point, search: &mut SearchLoop<HashedStore, impl Guide>) {
        let Self { rules, ids, step_costs, sweeper: Sweeper { rule, .. }, .. } = self;
        let (unit, geometry) = (rules.unit, rules.geometry);
        let mut fits = |slot: i32| {
            let cell = geometry.place(at + Point::new(slot % 3 - 1, slot / 3 - 1, 0));
            usize::from(cell.and_then(|cell| rules.fits(cell)).is_some()) << slot
        };
        let window = (0..9).map(&mut fits).sum::<usize>();
        let (sweeps, onwards) = match rule.turn_table().get(usize::from(entry.arrival)) {
            Some(turns) if !unit.has_extra_costs() => (turns[window], 1 << entry.arrival),
            _ => ((1 << rule.sweeps().len()) - 1, 0),
        };
        let sweeps = ones(sweeps.into()).map(|sweep| rule.sweeps()[sweep]);
        let wanted = sweeps.fold(onwards, |set, Sweep { spine, rays }| set | 1 << spine | 1 << rays[0] | 1 << rays[1]);
        for direction in
            ones(wanted).filter(|&direction| rule.can_step(DIRECTIONS[direction], cells_of(window)) & 1 == 1)
        {
            let Some(to) = geometry.place(at + DIRECTIONS[direction].into()) else { continue };
            let cost = match unit.has_extra_costs() {
                true if unit.knows(to) => {
                    let step = unit.move_set.moves().find(|step| step.delta == DIRECTIONS[direction].into());
                    step.and_then(|step| {
                        rules.fixed_cost_knowing(true, CandidateStep { from: at, to, step, portal: false })
                    })
                }
                true => Some(step_costs[usize::from(direction < 4)] + unit.move_set.to_fixed(rules.extra_cost(to))),
                false => Some(step_costs[usize::from(direction < 4)]),
            };
            if let Some(cost) = cost {
                search.offer_rarely(ids.node(to), to, entry.cost + cost, (entry.node, at), direction as u8);
            }
        }
    }
}

/// The searched cost of a legal step, on the ground that the search trusts in unless it knows better.
fn trusted_cost(rules: &mut StepRules, candidate: CandidateStep) -> Option<Cost> {
    let (unit, cost) = (rules.unit, rules.fixed_cost(candidate)?);
    if !unit.trust.even_ground || candidate.portal || unit.knows(candidate.to) {
        return Some(cost);
    }
    Some(
        cost - candidate.step.fixed_cost_on(rules.terrain(candidate.to)?)
            + candidate.step.fixed_cost_on(ground_of(unit)),
    )
}

impl JumpFinder for TableJumps<'_, '_> {
    type Store = HashedStore;

    fn is_plain(&self) -> bool {
        self.stops.is_empty()
    }

    fn node(&mut self, position: Point) -> u32 {
        self.ids.node(position)
    }

    #[inline(always)]
    fn position(&self, node: u32) -> Point {
        self.ids.cell(node)
    }

    #[inline(always)]
    fn window<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut SearchLoop<HashedStore, G>) -> Option<usize> {
        let window = self.sweeper.window(entry.node);
        // The tables know nothing of a blocked start.
        let is_open = window & 1 << 4 != 0;
        let is_in_stop = !G::PLAIN && self.stops.contain(self.flatten::<G>(entry, at));
        if !is_open || is_in_stop || self.map.is_irregular(self.sweeper.index(entry.node)) {
            self.step(entry, at, is_open, search);
            return None;
        }
        Some(window)
    }

    #[inline(never)]
    fn go_straight_on(&mut self, entry: Entry, at: Point, search: &mut SearchLoop<HashedStore, impl Guide>) {
        let (stretch, wanted) = self.sweeper.ray(entry.arrival.into(), entry.node);
        self.offer_rays(stretch, wanted, entry, at, search);
    }

    #[inline(always)]
    fn sweep<G: Guide>(
        &mut self,
        number: usize,
        (entry, at): (Entry, Point),
        _: usize,
        search: &mut SearchLoop<HashedStore, G>,
    ) -> bool {
        let mut stretch = self.sweeper.stretch(number, entry.node);
        if !G::PLAIN
            && let Some(steps) = self.stops.first_on_spine(stretch, self.flatten::<G>(entry, at))
        {
            stretch = stretch.until(steps - 1);
        }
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
    fn check(&mut self) -> Result<()> {
        if self.stops.is_empty() { Ok(()) } else { self.rules.check() }
    }
}
