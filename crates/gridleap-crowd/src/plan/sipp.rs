//! One agent's way through the paths of the others, by safe interval path planning (SIPP): A* over the gaps in
//! each cell's timetable.

use super::timetable::{FOR_EVER, Timetable};
use crate::pibt::{Agent, Ground};
use crate::roads::{Node, Roads, each};
use gridleap::Result;
use gridleap::memory::{TryGrow, filled, zeroed};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// An arrival in one gap.
#[derive(Clone, Copy)]
struct Visit {
    at: Node,
    tick: u32,
    /// The gap's last tick.
    last: u32,
    /// The cost so far, and how much further from the target this is than the start.
    cost: f32,
    rise: f32,
    parent: u32,
    /// The node's previous visit, counted from 1.
    previous: u32,
    /// Whether an earlier arrival in the same gap has been found.
    is_beaten: bool,
}

pub struct Sipp {
    visits: Vec<Visit>,
    /// Each node's latest visit, counted from 1.
    latest: Vec<u32>,
    queue: BinaryHeap<(Reverse<i32>, u32)>,
    /// The visits expanded by all searches.
    pub work: u64,
}

/// When a search gives up.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The latest tick at which to arrive.
    pub tick: u32,
    pub work: u64,
}

impl Sipp {
    pub fn new(roads: &Roads) -> Result<Self> {
        Ok(Self { visits: vec![], latest: zeroed(roads.board.node_count())?, queue: BinaryHeap::new(), work: 0 })
    }

    /// A quick path for an agent that would take `lone` ticks alone. The estimate counts for `greed` times its size.
    pub fn find(
        &mut self,
        Ground { roads, routes }: &mut Ground,
        timetable: &Timetable,
        (Agent { at: start, mut route, .. }, lone): (Agent, u32),
        greed: f32,
        limits: Limits,
    ) -> Result<Option<Vec<Node>>> {
        self.visits.drain(..).for_each(|visit| self.latest[visit.at as usize] = 0);
        self.queue.clear();
        let (board, graph, last_work) = (&roads.board, roads.graph(0), self.work + limits.work);
        let settles = timetable.free_from(roads, route.target);
        let Some((0, last)) = timetable.next_gap(roads, start, 0).filter(|_| settles <= limits.tick) else {
            return Ok(None);
        };
        // On even ground the ticks that are left are known. No way ends before the target is free.
        let left = |visit: &Visit| if graph.is_even() { (lone as f32 + visit.rise) as u32 } else { 0 };
        let priority = |visit: &Visit| {
            let early = if graph.is_even() { settles.saturating_sub(visit.tick + left(visit)) } else { 0 };
            ((visit.cost + early as f32 + greed * visit.rise) * 64.0) as i32
        };
        let first = Visit { at: start, tick: 0, last, cost: 0.0, rise: 0.0, parent: 0, previous: 0, is_beaten: false };
        self.offer(first, 0)?;
        while let Some((_, number)) = self.queue.pop().filter(|_| self.work < last_work) {
            let from = self.visits[number as usize];
            if from.is_beaten {
                continue;
            } else if from.at == route.target && from.last == FOR_EVER {
                return self.trace(number).map(Some);
            }
            self.work += 1;
            for step in each(graph.moves(from.at)) {
                let at = graph.after(board, from.at, step);
                if self.has_visited(at, from.tick + 1, from.last.saturating_add(1)) {
                    continue;
                }
                let (rise, diagonal) =
                    (from.rise + routes.rise(roads, &mut route, from.at, at), graph.diagonal(board, from.at, step));
                let mut earliest = from.tick + 1;
                while earliest - 1 <= from.last
                    && let Some((tick, last)) = timetable.next_gap(roads, at, earliest)
                    && tick - 1 <= from.last
                {
                    if tick - 1 == from.last && timetable.swaps(roads, from.at, at, tick - 1)
                        || diagonal.is_some_and(|diagonal| timetable.crosses(roads, from.at, diagonal, tick - 1))
                    {
                        earliest = tick + 1;
                        continue;
                    }
                    let waiting = (tick - 1 - from.tick) as f32 * graph.cost(from.at);
                    let cost = from.cost + waiting + graph.move_cost(from.at, step, at);
                    let visit = Visit { at, tick, last, cost, rise, parent: number, ..first };
                    if rise.is_infinite() || tick + left(&visit) > limits.tick {
                        break;
                    }
                    self.offer(visit, priority(&visit))?;
                    let Some(next) = last.checked_add(2) else { break };
                    earliest = next;
                }
            }
        }
        routes.check().map(|()| None)
    }

    fn visits_to(&self, node: Node) -> impl Iterator<Item = (usize, &Visit)> {
        let numbered = |number: u32| number.checked_sub(1).map(|n| (n as usize, &self.visits[n as usize]));
        std::iter::successors(numbered(self.latest[node as usize]), move |(_, visit)| numbered(visit.previous))
    }

    /// Whether one visit to a node already spans these ticks.
    #[inline(always)]
    fn has_visited(&self, node: Node, first: u32, last: u32) -> bool {
        self.visits_to(node).any(|(_, visit)| visit.tick <= first && visit.last >= last)
    }

    #[inline(always)]
    fn offer(&mut self, visit: Visit, priority: i32) -> Result<()> {
        let rival = self.visits_to(visit.at).find(|(_, rival)| rival.last == visit.last);
        match rival.map(|(number, rival)| (number, rival.tick <= visit.tick)) {
            Some((_, true)) => return Ok(()),
            Some((number, false)) => self.visits[number].is_beaten = true,
            None => {}
        }
        self.queue.try_reserve(1)?;
        self.visits.try_push(Visit { previous: self.latest[visit.at as usize], ..visit })?;
        self.latest[visit.at as usize] = self.visits.len() as u32;
        self.queue.push((Reverse(priority), self.visits.len() as u32 - 1));
        Ok(())
    }

    fn trace(&self, last: u32) -> Result<Vec<Node>> {
        let mut visit = self.visits[last as usize];
        let mut path = filled(visit.at, visit.tick as usize + 1)?;
        while visit.tick > 0 {
            let parent = self.visits[visit.parent as usize];
            path[parent.tick as usize..visit.tick as usize].fill(parent.at);
            visit = parent;
        }
        Ok(path)
    }
}
