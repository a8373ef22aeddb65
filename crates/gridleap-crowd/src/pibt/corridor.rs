//! Passing in corridors one cell wide, where pushing alone goes back and forth for ever.
//!
//! An agent that would only push another towards a dead end, or past its own target, backs away to a fork instead
//! and draws the other after it. This is the swap of Okumura's "Improving LaCAM" (2023).

use super::{Agent, Ground, Pibt};
use crate::roads::{NOWHERE, Node, Roads, each};

enum WayOn {
    DeadEnd,
    Only(Node),
    Fork,
}

impl Pibt {
    /// The agent that this one should back away from, to let it pass.
    #[inline(always)]
    pub(super) fn swap_partner(&self, ground: &mut Ground, number: u32) -> Option<u32> {
        let (&Agent { at, route, slope, .. }, board) = (self.agent(number), &ground.roads.board);
        let graph = ground.roads.graph(route.graph);
        let ahead = graph.after(board, at, slope.best.is_power_of_two().then(|| slope.best.trailing_zeros() as usize)?);
        let without_lowest = |moves: u32| moves & moves.wrapping_sub(1);
        let is_narrow = without_lowest(without_lowest(without_lowest(graph.moves(ahead)))) == 0;
        if is_narrow && graph.is_one_cell { self.partner_in_corridor(ground, number, ahead) } else { None }
    }

    fn partner_in_corridor(&self, ground: &mut Ground, number: u32, ahead: Node) -> Option<u32> {
        let own @ &Agent { at, route, .. } = self.agent(number);
        if let WayOn::Fork = self.way_on(&ground.roads, route.graph, at, ahead) {
            return None;
        }
        let in_front = self.occupant(ahead).filter(|&other| self.agent(other).to == NOWHERE);
        let mut partner = in_front.filter(|&other| self.must_swap(ground, own, self.agent(other), at, ahead));
        // Nor should it enter a corridor ahead of an agent that it would then have to let by.
        for step in each(ground.roads.graph(route.graph).moves(at)) {
            let beside = ground.roads.graph(route.graph).after(&ground.roads.board, at, step);
            let behind = self.occupant(beside).filter(|_| beside != ahead && partner.is_none());
            partner = partner.or(behind.filter(|&other| self.must_swap(ground, self.agent(other), own, at, ahead)));
        }
        partner.filter(|_| self.leads_to_fork(&ground.roads, route.graph, ahead, at))
    }

    /// Whether an agent at `behind` would push another from `ahead` along a corridor, only for that to come back.
    fn must_swap(
        &self,
        ground: &mut Ground,
        pusher: &Agent,
        pushed: &Agent,
        mut behind: Node,
        mut ahead: Node,
    ) -> bool {
        let (Ground { roads, routes }, [mut forwards, mut back]) = (ground, [pusher.route, pushed.route]);
        let are_small = roads.graph(forwards.graph).is_one_cell && roads.graph(back.graph).is_one_cell;
        if !are_small || pusher.team != NOWHERE && (pusher.team, forwards.graph) == (pushed.team, back.graph) {
            return false;
        }
        let entrance = behind;
        let is_pushed_to_the_end = loop {
            if !routes.descends(roads, &mut forwards, behind, ahead) {
                break behind == forwards.target;
            }
            match self.way_on(roads, back.graph, behind, ahead) {
                WayOn::Only(next) if next != entrance => (behind, ahead) = (ahead, next),
                WayOn::DeadEnd => break true,
                _ => break false,
            }
        };
        is_pushed_to_the_end && routes.descends(roads, &mut back, ahead, behind)
    }

    fn leads_to_fork(&self, roads: &Roads, graph: u8, mut behind: Node, mut ahead: Node) -> bool {
        // The corridor may be a ring, or lead into one by a one-way link.
        let entrance = behind;
        for _ in 0..roads.board.node_count() {
            match self.way_on(roads, graph, behind, ahead) {
                WayOn::Only(next) if next != entrance => (behind, ahead) = (ahead, next),
                way => return matches!(way, WayOn::Fork),
            }
        }
        false
    }

    /// Where an agent can go on to from a node. A niche in which another has settled is no way on.
    #[inline]
    fn way_on(&self, roads: &Roads, graph: u8, behind: Node, node: Node) -> WayOn {
        let graph = roads.graph(graph);
        let is_way = |&next: &Node| next != behind && !(graph.moves(next).is_power_of_two() && self.is_resting(next));
        let mut ways = each(graph.moves(node)).map(|step| graph.after(&roads.board, node, step)).filter(is_way);
        match (ways.next(), ways.next()) {
            (None, _) => WayOn::DeadEnd,
            (Some(next), None) => WayOn::Only(next),
            _ => WayOn::Fork,
        }
    }

    /// Draws an agent into the cell that its partner is leaving, if it is free to follow.
    pub(super) fn pull(&mut self, Ground { roads, routes }: &mut Ground, number: u32, partner: u32) {
        let &Agent { at, to, route, .. } = self.agent(number);
        if let Some(step) = roads.graph(route.graph).move_between(&roads.board, at, self.agent(partner).at)
            && to == NOWHERE
        {
            self.claim(roads, routes, number, step);
        }
    }
}
