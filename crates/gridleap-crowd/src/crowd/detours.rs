//! Going round a choke at which large units queue.
//!
//! A group's table leads all of it through one gap, which bodies pass one by one. When a queue forms, the next best
//! way is found, and those who would lose less by it than by waiting head for a point on it first.

use super::{Crowd, Orders};
use crate::pibt::{Agent, Ground};
use crate::roads::{NOWHERE, Node};
use crate::routes::Route;
use gridleap::memory::collected;
use gridleap::{Bounds, CellSet, Map, Point, Query, Result};

/// The ticks from one look for a queue to the next.
const INTERVAL: u64 = 16;
/// A unit that has come no nearer for so many ticks is queueing, and so many of a group make a queue.
const QUEUEING: u32 = 3;
const MIN_QUEUE: usize = 8;
/// How many steps ahead of a queueing unit the choke is looked for.
const MAX_QUEUE_LENGTH: usize = 40;
/// How many cells around the head of the queue count as the choke, and how near to its waypoint a unit must come.
const RADIUS: i32 = 6;
/// The ticks that a detour must save.
const MIN_GAIN: u32 = 20;
/// The ticks without progress after which a unit gives one up.
const PATIENCE: u32 = 60;

fn square_around(centre: Point, radius: i32) -> Bounds {
    let reach = Point::new(radius, radius, 0);
    Bounds::new(centre - reach, centre + reach)
}

impl Crowd {
    /// Whether a unit is heading for a waypoint, and is near it or getting no nearer.
    #[inline]
    pub(super) fn is_done_with_detour(&self, unit: u32) -> bool {
        let (&Agent { at, route, .. }, board) = (self.pibt.agent(unit), &self.ground.roads.board);
        let is_near = || square_around(board.cell(route.target), RADIUS).contains(board.cell(at));
        self.is_marching(unit)
            && route.target != self.orders[unit as usize].aim
            && (is_near() || self.jams.stalled(unit) >= PATIENCE)
    }

    pub(super) fn end_detour(&mut self, unit: u32) {
        self.pibt.agents[unit as usize].route.target = self.orders[unit as usize].aim;
    }

    /// Whether a unit has an aim, and has not come near that yet.
    fn is_marching(&self, unit: u32) -> bool {
        let Orders { aim, has_place, is_stranded, setbacks, .. } = self.orders[unit as usize];
        aim != NOWHERE && !has_place && !is_stranded && setbacks == 0
    }

    /// Looks at one queue, and sends those round it who gain by that.
    pub(super) fn divert(&mut self, map: &Map) -> Result<()> {
        let roads = &self.ground.roads;
        if !roads.has_large_units() || !self.jams.tick().is_multiple_of(INTERVAL) {
            return Ok(());
        }
        let may_turn_off = |&unit: &u32| {
            let Route { target, graph, .. } = self.pibt.agent(unit).route;
            self.is_marching(unit) && target == self.orders[unit as usize].aim && !roads.graph(graph).is_one_cell
        };
        let mut group = collected(self.moving.iter().copied().filter(may_turn_off))?;
        let queue = collected(group.iter().copied().filter(|&unit| self.jams.stalled(unit) >= QUEUEING))?;
        if queue.len() < MIN_QUEUE {
            return Ok(());
        }
        let Agent { at, route, .. } = self.pibt.agents[queue[self.pibt.random.below(queue.len())] as usize];
        group.retain(|&unit| self.pibt.agent(unit).route.key() == route.key());
        if group.len() >= MIN_QUEUE
            && let Some(head) = self.head_of_queue(route, at)
            && let Some(waypoint) = self.waypoint(map, route, at, head)?
        {
            self.send_round(&group, route, head, waypoint)?;
        }
        Ok(())
    }

    /// The last position on a unit's way at which others are queueing, unless they queue for their places there.
    fn head_of_queue(&mut self, mut route: Route, from: Node) -> Option<Node> {
        let Ground { roads, routes } = &mut self.ground;
        let is_queueing = |node| self.pibt.occupant(node).is_some_and(|unit| self.jams.stalled(unit) >= QUEUEING);
        let (graph, way) = (route.graph, routes.descent(roads, &mut route, from).take(MAX_QUEUE_LENGTH));
        let head = way.filter(|&at| roads.graph(graph).any_under(&roads.board, at, is_queueing)).last()?;
        self.places.is_free(roads, Route::new(route.graph, head)).then_some(head)
    }

    /// A position on the best way that avoids a choke, from which the route no longer leads back to that.
    fn waypoint(&mut self, map: &Map, mut route: Route, from: Node, head: Node) -> Result<Option<Node>> {
        let Ground { roads, routes } = &mut self.ground;
        let board = &roads.board;
        let [choke, throng] = [RADIUS, 3 * RADIUS - 1].map(|radius| square_around(board.cell(head), radius));
        if choke.contains(board.cell(from)) {
            return Ok(None);
        }
        let avoid = CellSet::from_iter(choke.cells().filter(|&cell| map.bounds().contains(cell)));
        let query = Query::new(board.cell(from), board.cell(route.target)).avoid(avoid);
        let path = self.finder.find(&roads.graph(route.graph).profile.on(map), &query)?.path;
        let way = collected(path.iter().flatten().map(|cell| board.node(cell)))?;
        let leads_back = |&at: &Node| routes.descent(roads, &mut route, at).any(|at| choke.contains(board.cell(at)));
        let waypoint = way.get(way.partition_point(leads_back) + 2 * RADIUS as usize);
        // Units would only mill about a point in the midst of the others.
        Ok(waypoint.copied().filter(|&at| !throng.contains(board.cell(at))))
    }

    /// Works out the queue that a group would make at a choke, and diverts those who would wait too long in it.
    fn send_round(&mut self, group: &[u32], mut route: Route, head: Node, waypoint: Node) -> Result<()> {
        let (Ground { roads, routes }, mut detour) = (&mut self.ground, Route::new(route.graph, waypoint));
        let [Some(after_choke), Some(after_waypoint)] = [head, waypoint].map(|at| routes.ticks(roads, &mut route, at))
        else {
            return Ok(());
        };
        let ticks = |&unit: &u32| Some((routes.ticks(roads, &mut route, self.pibt.agent(unit).at)?, unit));
        let mut arrivals = collected(group.iter().filter_map(ticks).filter(|&(ticks, _)| ticks > after_choke))?;
        arrivals.sort_unstable();
        let side = roads.graph(route.graph).body.cover(&roads.board, head).count().isqrt() as u32;
        let (ticks_each, mut last_arrival) = (2 * side, 0);
        for (ticks, unit) in arrivals {
            let (agent, by_choke) = (&mut self.pibt.agents[unit as usize], ticks.max(last_arrival + ticks_each));
            match routes.ticks(roads, &mut detour, agent.at) {
                Some(ticks) if ticks + after_waypoint + MIN_GAIN < by_choke => {
                    agent.route = detour;
                    self.jams.forget(unit);
                }
                _ => last_arrival = by_choke,
            }
        }
        Ok(())
    }
}
