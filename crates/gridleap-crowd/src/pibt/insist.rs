//! Making room over several ticks, in crowds that have large units.
//!
//! A push works only if everyone in the way can leave at once, which in a pack of large bodies they seldom can.
//! So an agent may instead reserve the cells that it wants. Each agent on them takes the first step of its shortest
//! way off, and reserves the cells for that in turn. Those who can move do so, and nobody fills the room that they
//! leave, so the pack loosens from the outside in.

use super::{Agent, Ground, Pibt};
use crate::roads::{Graph, NOWHERE, Node, Roads, each};
use crate::routes::Routes;

/// How many positions are searched for a way off the reserved cells.
const MAX_POSITIONS: usize = 24;
/// The ticks for which an agent insists in vain, before it lets others go first.
const PATIENCE: u8 = 12;

impl Pibt {
    /// Decides an agent's move by insisting on a step towards its target, unless earlier agents bar them all.
    pub(super) fn insist(&mut self, ground: &mut Ground, number: u32) -> bool {
        let (&Agent { at, route, slope, .. }, roads) = (self.agent(number), &ground.roads);
        let graph = roads.graph(route.graph);
        let trouble = |step: usize| {
            let to = graph.after(&roads.board, at, step);
            let crowding =
                self.crowding(roads, graph, number, to).filter(|_| !self.enters_reserved(roads, number, step))?;
            Some((slope.best >> step & 1 == 0, crowding, step))
        };
        let Some((_, 1.., step)) = each(slope.down).filter_map(trouble).min() else { return false };
        let has_moved = self.make_room(roads, &mut ground.routes, number, step, 0);
        let agent = &mut self.agents[number as usize];
        agent.insisted = if has_moved { 0 } else { agent.insisted + 1 };
        if agent.insisted == PATIENCE {
            agent.insisted = 0;
            self.demoted.push(number);
        }
        true
    }

    #[inline(always)]
    pub(super) fn enters_reserved(&self, roads: &Roads, number: u32, step: usize) -> bool {
        let (&Agent { at, route, .. }, board) = (self.agent(number), &roads.board);
        let graph = roads.graph(route.graph);
        !self.reservations.is_empty()
            && graph.any_under(board, graph.after(board, at, step), |node| self.is_reserved(node))
    }

    fn is_reserved(&self, node: Node) -> bool {
        self.reserved[node as usize]
    }

    /// How many cells of a position lie under agents that have yet to decide. `None` if one will stay taken.
    fn crowding(&self, roads: &Roads, graph: &Graph, number: u32, at: Node) -> Option<u32> {
        let mut crowding = 0;
        let is_barred = graph.any_under(&roads.board, at, |node| {
            let other = self.occupant(node).filter(|&other| other != number).map(|other| self.agent(other));
            crowding += u32::from(other.is_some_and(|other| other.to == NOWHERE));
            self.is_claimed(node) || other.is_some_and(|other| other.to == other.at)
        });
        (!is_barred).then_some(crowding)
    }

    /// Clears the way for a step as far as can be done in this tick, and tells whether the agent takes it.
    fn make_room(&mut self, roads: &Roads, routes: &mut Routes, number: u32, step: usize, depth: u32) -> bool {
        let Agent { at, route, .. } = *self.agent(number);
        let (board, graph) = (&roads.board, roads.graph(route.graph));
        let to = graph.after(board, at, step);
        self.stay(number);
        for node in graph.body.cover(board, to) {
            if !std::mem::replace(&mut self.reserved[node as usize], true) {
                self.reservations.push(node);
            }
        }
        for node in graph.body.cover(board, to) {
            if let Some(other) = self.occupant(node).filter(|&other| self.agent(other).to == NOWHERE) {
                match self.way_off(roads, other, step).filter(|_| depth < Self::MAX_DEPTH) {
                    Some(step) => _ = self.make_room(roads, routes, other, step, depth + 1),
                    None => self.stay(other),
                }
            }
        }
        self.agents[number as usize].to = NOWHERE;
        let has_moved = self.claim(roads, routes, number, step);
        if !has_moved {
            self.agents[number as usize].to = at;
        }
        has_moved
    }

    /// The first step of the easiest way to a position clear of the reserved cells. The agent that wants them is
    /// going in the direction of `push`.
    fn way_off(&self, roads: &Roads, number: u32, push: usize) -> Option<usize> {
        let Agent { at, route, slope, gain, .. } = *self.agent(number);
        let (board, graph) = (&roads.board, roads.graph(route.graph));
        // Each position with its cost, until it has been expanded, and the step that begins the way there.
        let mut found: Vec<(Option<u32>, Node, Option<usize>)> = Vec::with_capacity(32);
        found.push((Some(0), at, None));
        for _ in 0..MAX_POSITIONS {
            let nearest = found.iter_mut().filter(|found| found.0.is_some()).min_by_key(|found| found.0)?;
            let (cost, from, first) = (nearest.0.take()?, nearest.1, nearest.2);
            if !graph.any_under(board, from, |node| self.is_reserved(node)) {
                return first;
            }
            for step in each(graph.moves(from)) {
                let to = graph.after(board, from, step);
                let is_new = found.iter().all(|found| found.1 != to);
                let Some(crowding) = is_new.then(|| self.crowding(roads, graph, number, to)).flatten() else {
                    continue;
                };
                // An agent that is getting on keeps to its way, and any other takes what room there is.
                let trouble = match first.is_none() && slope.down >> step & 1 == 1 {
                    true if gain > 0 => crowding.min(1),
                    true => 2 * crowding,
                    false => 2 * crowding + 2 + u32::from(step == push),
                };
                found.push((Some(cost + 2 + trouble), to, first.or(Some(step))));
            }
        }
        None
    }
}
