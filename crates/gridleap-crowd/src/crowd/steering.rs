//! From each unit's orders to the slope that it follows in this tick.
//!
//! The units of a group follow one table until they reach the cells that the group has taken. Each then takes the
//! free place that is nearest to the goal. One that finds a fellow in its way trades places with it, so that a
//! whole row moves up and nobody has to squeeze through.

use super::{Crowd, Orders};
use crate::pibt::{Agent, Ground};
use crate::roads::{NOWHERE, Node, each};
use crate::routes::{Route, Slope};
use gridleap::memory::TryGrow;
use gridleap::{Map, Query, Result};

/// Roughly the nanoseconds in each tick for replacing what edits have outdated but still leads somewhere.
const CREDIT_PER_TICK: i64 = 500_000;
/// What it is reckoned to take to find how near a unit can get to a goal that is cut off.
const WORK_PER_VERDICT: i64 = 250_000;
/// The ticks without progress after which a unit in a pack of large ones makes do with where it is.
const WEARY: u32 = 2;
/// How many places it may lose to its fellows before it does so too.
const MAX_SETBACKS: u8 = 1;

impl Crowd {
    /// Takes in the map's edits.
    pub(super) fn catch_up(&mut self, map: &Map) -> Result<()> {
        if !self.ground.roads.catch_up(map, self.follows_map)? {
            return Ok(());
        }
        self.places.outdate();
        self.substitutes.clear();
        self.has_old_verdicts = true;
        for unit in 0..self.orders.len() as u32 {
            let &Agent { at, route, .. } = self.pibt.agent(unit);
            let has_lost_target = || !self.ground.roads.graph(route.graph).fits(route.target);
            if at != NOWHERE && (self.orders[unit as usize].is_stranded || has_lost_target()) {
                self.reconsider(unit);
            }
        }
        Ok(())
    }

    /// Frees a unit's place, and has it work out its aim in the next tick.
    pub(super) fn reconsider(&mut self, unit: u32) {
        self.leave_place(unit);
        let orders = &mut self.orders[unit as usize];
        (orders.aim, orders.setbacks, orders.is_stranded) = (NOWHERE, 0, false);
        if !std::mem::replace(&mut orders.is_new, true) {
            self.newcomers.push(unit);
        }
    }

    fn leave_place(&mut self, unit: u32) {
        if std::mem::take(&mut self.orders[unit as usize].has_place) {
            self.places.set_owner(&self.ground.roads, self.pibt.agent(unit).route, None);
        }
    }

    pub(super) fn take_place(&mut self, unit: u32, place: Node) {
        self.pibt.agents[unit as usize].route.target = place;
        self.places.set_owner(&self.ground.roads, self.pibt.agent(unit).route, Some(unit));
        self.orders[unit as usize].has_place = true;
    }

    pub(super) fn steer_all(&mut self, map: &Map) -> Result<()> {
        self.credit = CREDIT_PER_TICK.min(self.credit + CREDIT_PER_TICK);
        self.review_verdicts(map)?;
        self.ground.routes.sweep(&self.ground.roads, &mut self.credit);
        if !self.newcomers.is_empty() {
            self.moving.retain(|&unit| !self.orders[unit as usize].is_new);
            self.moving.try_reserve(self.orders.len() - self.moving.len())?;
            for unit in self.newcomers.drain(..) {
                self.orders[unit as usize].is_new = false;
                self.pibt.agents[unit as usize].is_listed = false;
                if self.pibt.agent(unit).at != NOWHERE {
                    self.pibt.enlist(&mut self.moving, unit);
                }
                self.jams.forget(unit);
            }
        }
        self.divert(map)?;
        (0..self.moving.len()).try_for_each(|next| self.steer(map, self.moving[next]))?;
        // Units that trade their places join the list as it is read.
        let mut next = 0;
        while let Some(&unit) = self.moving.get(next) {
            if self.orders[unit as usize].has_place {
                self.trade(unit);
            }
            next += 1;
        }
        self.dismiss_those_at_rest();
        self.ground.routes.check()
    }

    pub(super) fn dismiss_those_at_rest(&mut self) {
        let needs_place = |orders: Orders| !orders.has_place && !orders.is_stranded;
        self.pibt.prune(&mut self.moving, |unit| needs_place(self.orders[unit as usize]));
    }

    /// Looks again at the goals that were cut off before the latest edits, as far as the credit goes.
    fn review_verdicts(&mut self, map: &Map) -> Result<()> {
        if !self.has_old_verdicts {
            return Ok(());
        }
        let (revision, mut old) = (self.ground.roads.revision, vec![]);
        let units = (0u32..).zip(&self.orders).filter(|&(unit, _)| self.pibt.agent(unit).at != NOWHERE);
        let units = units.filter(|(_, orders)| orders.is_cut_off && orders.revision != revision && !orders.is_new);
        old.try_extend(units.map(|(unit, orders)| (orders.revision, orders.goal, unit)))?;
        old.sort_unstable();
        // Half of the credit is left for the tables.
        for group in old.chunk_by(|a, b| a.1 == b.1) {
            if self.credit < CREDIT_PER_TICK / 2 && group[0] != old[0] {
                return Ok(());
            }
            self.credit -= WORK_PER_VERDICT;
            for &(.., unit) in group {
                let aim = self.find_aim(map, unit)?;
                if aim != self.orders[unit as usize].aim {
                    self.reconsider(unit);
                }
            }
        }
        self.has_old_verdicts = false;
        Ok(())
    }

    /// The nearest position to its goal that a unit can reach.
    fn find_aim(&mut self, map: &Map, unit: u32) -> Result<Node> {
        let (Ground { roads, routes }, orders) = (&mut self.ground, &mut self.orders[unit as usize]);
        let (&Agent { at, route: Route { graph, .. }, .. }, goal) = (self.pibt.agent(unit), orders.goal);
        let mut can_reach = |target: Node| routes.can_reach(roads, &mut Route::new(graph, target), at);
        (orders.is_cut_off, orders.revision) = (!can_reach(goal), roads.revision);
        if !orders.is_cut_off {
            return Ok(goal);
        }
        let known = self.substitutes.entry((goal, graph)).or_default();
        // Units in many separate pockets would otherwise try each other's aims.
        if let Some(&aim) = known.iter().rev().take(4).find(|&&aim| can_reach(aim)) {
            return Ok(aim);
        }
        let query = Query::new(roads.board.cell(at), roads.board.cell(goal)).nearest(true);
        let path = self.finder.find(&roads.graph(graph).profile.on(map), &query)?.path;
        let aim = path.map_or(at, |path| roads.board.node(path.end()));
        known.try_push(aim).map(|()| aim)
    }

    #[inline]
    fn steer(&mut self, map: &Map, unit: u32) -> Result<()> {
        let Agent { at, route, .. } = self.pibt.agents[unit as usize];
        if !self.ground.roads.graph(route.graph).fits(at) {
            self.dig_out(unit);
            return Ok(());
        }
        if self.is_done_with_detour(unit) {
            self.end_detour(unit);
        }
        let orders = &mut self.orders[unit as usize];
        if std::mem::take(&mut orders.is_stranded) || orders.aim == NOWHERE || !self.read_slope(unit) {
            self.leave_place(unit);
            let aim = self.find_aim(map, unit)?;
            let (agent, orders) = (&mut self.pibt.agents[unit as usize], &mut self.orders[unit as usize]);
            (orders.aim, agent.route.target, agent.team) = (aim, aim, if orders.was_sent { aim } else { NOWHERE });
            self.read_slope(unit);
        }
        if self.ground.roads.has_large_units() && self.is_weary(unit) && self.rest_here(unit) {
            return Ok(());
        }
        if !self.orders[unit as usize].has_place && self.is_near_aim(unit) {
            self.settle(unit)?;
        }
        Ok(())
    }

    /// Tells whether the unit can reach its target.
    #[inline]
    fn read_slope(&mut self, unit: u32) -> bool {
        let agent = &mut self.pibt.agents[unit as usize];
        let slope = self.ground.routes.slope(&self.ground.roads, &mut agent.route, agent.at);
        agent.slope = slope.unwrap_or_default();
        slope.is_some()
    }

    /// Steers a unit off a wall that was built on it, on the side of its goal if it can.
    #[cold]
    fn dig_out(&mut self, unit: u32) {
        self.leave_place(unit);
        let (Ground { roads, routes }, orders) = (&mut self.ground, &mut self.orders[unit as usize]);
        let agent = &mut self.pibt.agents[unit as usize];
        let (at, graph, mut route) =
            (agent.at, roads.graph(agent.route.graph), Route::new(agent.route.graph, orders.goal));
        let ticks = |step: usize| Some((routes.ticks(roads, &mut route, graph.after(&roads.board, at, step))?, step));
        let (down, best) = (graph.moves(at), each(graph.moves(at)).filter_map(ticks).min());
        agent.slope = Slope { best: best.map_or(down, |(_, step)| 1 << step), down, level: 0 };
        // One that is walled in rests where it is until an edit frees it.
        (agent.route.target, orders.is_stranded) = if down == 0 { (at, true) } else { (NOWHERE, false) };
        (orders.aim, orders.is_cut_off, orders.revision) = (NOWHERE, best.is_none(), roads.revision);
    }

    /// Whether a unit's next move reaches its aim, or a place that its group has taken.
    #[inline]
    fn is_near_aim(&self, unit: u32) -> bool {
        let (&Agent { at, route, slope, .. }, roads) = (self.pibt.agent(unit), &self.ground.roads);
        let (graph, aim) = (roads.graph(route.graph), self.orders[unit as usize].aim);
        let is_fellow = |owner: u32| self.orders[owner as usize].aim == aim;
        let is_near = |next: Node| {
            next == aim || graph.any_under(&roads.board, next, |node| self.places.owner(node).is_some_and(is_fellow))
        };
        let leads_near = |step: usize| is_near(graph.after(&roads.board, at, step));
        // A large unit that is held up at the edge of its group may be facing a gap that it cannot fill.
        if !graph.is_one_cell && self.jams.stalled(unit) >= WEARY {
            return is_near(at) || each(graph.moves(at)).any(leads_near);
        }
        each(slope.best).next().map_or_else(|| is_near(at), leads_near)
    }

    /// Gives a unit the best place that is left.
    fn settle(&mut self, unit: u32) -> Result<()> {
        self.end_detour(unit);
        let (&Agent { at, route, .. }, Orders { was_sent, .. }) = (self.pibt.agent(unit), self.orders[unit as usize]);
        // A unit that was sent to this very spot comes before any that merely rests there.
        let mut covered = 0;
        while was_sent
            && let Some(node) =
                self.ground.roads.graph(route.graph).nth_under(&self.ground.roads.board, route.target, covered)
        {
            let merely_rests = |&owner: &u32| {
                let Orders { aim, was_sent, .. } = self.orders[owner as usize];
                !was_sent || aim != route.target && aim != self.pibt.agent(owner).route.target
            };
            if let Some(owner) = self.places.owner(node).filter(merely_rests) {
                self.reconsider(owner);
            }
            covered += 1;
        }
        match self.places.nearest_free(&self.ground.roads, route)? {
            Some(place) => self.take_place(unit, place),
            None => (self.pibt.agents[unit as usize].route.target, self.orders[unit as usize].is_stranded) = (at, true),
        }
        self.read_slope(unit);
        Ok(())
    }

    /// Whether a unit of a group should make do with where it is. Bodies of different sizes cannot trade places, and
    /// would jostle for the best ones for ever.
    fn is_weary(&self, unit: u32) -> bool {
        let (&Agent { route, team, .. }, roads) = (self.pibt.agent(unit), &self.ground.roads);
        let Orders { has_place, setbacks, .. } = self.orders[unit as usize];
        let has_fellow =
            |node| self.pibt.occupant(node).is_some_and(|other| other != unit && self.pibt.agent(other).team == team);
        let is_ousted = || !has_place || roads.graph(route.graph).any_under(&roads.board, route.target, has_fellow);
        has_place && self.jams.stalled(unit) >= WEARY || setbacks >= MAX_SETBACKS && is_ousted()
    }

    /// Gives a unit the place where it stands, if only fellows that are not there yet have a claim to it.
    fn rest_here(&mut self, unit: u32) -> bool {
        let (&Agent { at, route, team, .. }, roads) = (self.pibt.agent(unit), &self.ground.roads);
        // The goal itself is never given up.
        let is_spare = |&other: &u32| {
            let fellow = self.pibt.agent(other);
            fellow.team == team && !(self.orders[other as usize].has_place && fellow.route.target == team)
        };
        let owners = roads.graph(route.graph).body.cover(&roads.board, at).filter_map(|node| self.places.owner(node));
        let losers: Vec<u32> = owners.chain([unit]).collect();
        if team == NOWHERE || !losers.iter().all(is_spare) {
            return false;
        }
        for loser in losers {
            let orders = &mut self.orders[loser as usize];
            orders.setbacks = orders.setbacks.saturating_add(orders.has_place.into());
            self.leave_place(loser);
            self.pibt.agents[loser as usize].route.target = team;
        }
        self.orders[unit as usize].setbacks = u8::MAX;
        self.take_place(unit, at);
        self.read_slope(unit)
    }

    /// Trades places with a fellow that rests in the unit's way, or that is coming the other way.
    fn trade(&mut self, unit: u32) {
        let (&Agent { at, route, slope, team, .. }, roads) = (self.pibt.agent(unit), &self.ground.roads);
        let (board, graph) = (&roads.board, roads.graph(route.graph));
        let is_obstacle = |&other: &u32| {
            let fellow = self.pibt.agent(other);
            let comes = || each(fellow.slope.best).any(|step| graph.after(board, fellow.at, step) == at);
            other != unit
                && (fellow.team, fellow.route.graph) == (team, route.graph)
                && self.orders[other as usize].has_place
                && (fellow.is_at_target() || comes())
        };
        let mut fellow = None;
        let is_blocked = each(slope.best).all(|step| {
            graph.any_under(board, graph.after(board, at, step), |node| {
                self.pibt.occupant(node).filter(is_obstacle).inspect(|&other| fellow = Some(other)).is_some()
            })
        });
        let Some(fellow) = fellow.filter(|_| is_blocked && team != NOWHERE) else { return };
        self.pibt.enlist(&mut self.moving, fellow);
        let place = self.pibt.agent(fellow).route.target;
        for (unit, place) in [(unit, place), (fellow, route.target)] {
            self.take_place(unit, place);
            self.read_slope(unit);
        }
    }
}
