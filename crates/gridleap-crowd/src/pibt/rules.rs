//! What agents may not do in one tick.

use super::{Agent, NEXT, Pibt};
use crate::roads::{NOWHERE, Node, Roads, crossings};
use crate::routes::Routes;

impl Pibt {
    #[inline(always)]
    pub(super) fn is_claimed(&self, node: Node) -> bool {
        self.cells[node as usize][NEXT] != 0
    }

    /// Keeps an agent where it is, unless another is moving there.
    pub(super) fn wait(&mut self, roads: &Roads, number: u32) -> bool {
        let Agent { at, route, .. } = *self.agent(number);
        let can_wait = !roads.graph(route.graph).any_under(&roads.board, at, |node| self.is_claimed(node));
        if can_wait {
            self.stay(number);
        }
        can_wait
    }

    /// Keeps an agent where it is. Whoever is moving there must choose again.
    pub(super) fn stay(&mut self, number: u32) {
        let agent = &mut self.agents[number as usize];
        (agent.to, agent.diagonal, agent.gain) = (agent.at, 0, 0);
        self.stayers.push(number);
    }

    /// Gives an agent a move, unless it clashes with what others have decided or would strand the agent.
    #[inline(always)]
    pub(super) fn claim(&mut self, roads: &Roads, routes: &mut Routes, number: u32, step: usize) -> bool {
        let Agent { at, route, .. } = *self.agent(number);
        let (board, graph) = (&roads.board, roads.graph(route.graph));
        let (to, diagonal) = (graph.after(board, at, step), graph.diagonal(board, at, step));
        // Two agents swap if each enters a cell that the other is leaving.
        let enters_own = |other: u32| graph.any_under(board, at, |own| self.cells[own as usize][NEXT] == other + 1);
        let is_in_the_way = |other: u32| match self.agent(other) {
            Agent { to: NOWHERE, .. } => false,
            Agent { at, to, .. } => at == to || enters_own(other),
        };
        let is_taken = |node: Node| self.is_claimed(node) || self.occupant(node).is_some_and(is_in_the_way);
        let is_crossed = |diagonal: usize, own: Node| {
            crossings(diagonal).into_iter().any(|(flank, across)| {
                let other = self.occupant(board.beside(own, flank)).map(|other| self.agent(other));
                other.is_some_and(|other| other.to != NOWHERE && usize::from(other.diagonal) == across)
            })
        };
        if to == at
            || graph.any_under(board, to, is_taken)
            || diagonal.is_some_and(|diagonal| graph.any_under(board, at, |own| is_crossed(diagonal, own)))
            || !graph.is_reversible && self.strands(roads, routes, number, step)
        {
            return false;
        }
        let agent = &mut self.agents[number as usize];
        (agent.to, agent.step, agent.diagonal) = (to, step as u8, diagonal.unwrap_or(0) as u8);
        agent.gain = (agent.slope.down >> step & 1) as i8 * 2 + (agent.slope.level >> step & 1) as i8 - 1;
        self.mark(roads, number, to, NEXT, true);
        self.movers.push(number);
        true
    }

    /// Whether a move leads through a one-way link to where the agent can no longer reach its target.
    #[inline(never)]
    fn strands(&self, roads: &Roads, routes: &mut Routes, number: u32, step: usize) -> bool {
        let Agent { at, mut route, slope, .. } = *self.agent(number);
        let (board, graph) = (&roads.board, roads.graph(route.graph));
        let to = graph.after(board, at, step);
        slope.down >> step & 1 == 0
            && graph.move_between(board, to, at).is_none()
            && routes.can_reach(roads, &mut route, at)
            && !routes.can_reach(roads, &mut route, to)
    }
}
