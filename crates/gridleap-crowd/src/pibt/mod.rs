//! One tick of priority inheritance with backtracking (PIBT).
//!
//! Agents choose in order of priority. One that wants an occupied cell pushes the occupant, which chooses next
//! and pushes in turn. If an occupant cannot leave, it stays for this tick, and the pusher chooses again.

mod choice;
mod corridor;
mod insist;
mod rules;

use crate::random::Random;
use crate::roads::{NOWHERE, Node, Roads};
use crate::routes::{Route, Routes, Slope};
use gridleap::memory::{bytes_of, zeroed};
use gridleap::{Error, ErrorKind, Point, Result};
use std::fmt::Display;

/// A unit, as far as moving goes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Agent {
    /// `NOWHERE` for a unit that has been removed.
    pub at: Node,
    pub route: Route,
    /// The slope at `at`, which the caller of [`Pibt::decide`] provides for the agents in its order.
    pub slope: Slope,
    /// Agents with the same number, other than `NOWHERE`, trade targets rather than pass each other.
    pub team: Node,
    came_from: Node,
    /// Where it will be after this tick, or `NOWHERE` until that is decided.
    to: Node,
    /// The move that it makes, and that move's direction if it is a diagonal, or else 0.
    step: u8,
    diagonal: u8,
    /// 1 if its move leads nearer to the target, and -1 if away.
    gain: i8,
    /// For how many ticks it has insisted on a step without getting to take it.
    insisted: u8,
    /// Whether it is in the order of priority.
    pub is_listed: bool,
}

impl Agent {
    pub fn new(at: Node, route: Route) -> Self {
        Self { at, route, ..Self::default() }
    }

    #[inline]
    pub fn is_at_target(&self) -> bool {
        self.at == self.route.target
    }
}

/// The map and its distance tables.
#[derive(Debug)]
pub struct Ground {
    pub roads: Roads,
    pub routes: Routes,
}

/// An agent, and the node at which it must be after the tick.
pub type Constraint = (u32, Node);

#[derive(Debug, Default)]
pub struct Pibt {
    pub agents: Vec<Agent>,
    /// For each node, the agent that covers it now and the one that is moving onto it, counted from 1.
    cells: Vec<[u32; 2]>,
    /// For each node, the direction in which agents have lately passed.
    traffic: Vec<[i8; 2]>,
    /// The agents that have decided to move, in order, and those that have decided to stay.
    movers: Vec<u32>,
    stayers: Vec<u32>,
    /// The nodes that are being cleared, by node and as a list.
    reserved: Vec<bool>,
    reservations: Vec<Node>,
    /// The agents that go to the end of the order of priority after this tick.
    demoted: Vec<u32>,
    pub random: Random,
}

const NOW: usize = 0;
const NEXT: usize = 1;

impl Pibt {
    /// The longest chain of pushes, which keeps within a small stack.
    const MAX_DEPTH: u32 = 500;

    pub fn new(roads: &Roads) -> Result<Self> {
        let nodes = roads.board.node_count();
        Ok(Self { cells: zeroed(nodes)?, traffic: zeroed(nodes)?, reserved: zeroed(nodes)?, ..Self::default() })
    }

    /// The agent that covers a node.
    #[inline(always)]
    pub fn occupant(&self, node: Node) -> Option<u32> {
        self.cells[node as usize][NOW].checked_sub(1)
    }

    #[inline(always)]
    pub fn agent(&self, number: u32) -> &Agent {
        &self.agents[number as usize]
    }

    /// Marks the cells under an agent as its own, or as free.
    #[inline(always)]
    pub fn stand(&mut self, roads: &Roads, number: u32, is_there: bool) {
        self.mark(roads, number, self.agent(number).at, NOW, is_there);
    }

    #[inline(always)]
    fn mark(&mut self, roads: &Roads, number: u32, at: Node, when: usize, is_there: bool) {
        let mark = if is_there { number + 1 } else { 0 };
        roads.graph(self.agent(number).route.graph).any_under(&roads.board, at, |node| {
            self.cells[node as usize][when] = mark;
            false
        });
    }

    /// Decides the moves of the agents in `order`, and of any that they push. Other agents stay.
    ///
    /// If the constraints cannot all be met, it decides nothing and returns false.
    pub fn decide(&mut self, ground: &mut Ground, order: &[u32], constraints: &[Constraint]) -> bool {
        if !self.impose(ground, constraints) {
            self.cancel(&ground.roads);
            return false;
        }
        let has_large_units = ground.roads.has_large_units();
        for &number in order {
            let &Agent { to, gain, route, .. } = self.agent(number);
            if to != NOWHERE {
                continue;
            }
            let should_insist = has_large_units
                && (gain <= 0 || !ground.roads.graph(route.graph).is_one_cell)
                && self.swap_partner(ground, number).is_none();
            if !(should_insist && self.insist(ground, number)) {
                self.choose(ground, number, None, 0);
            }
        }
        true
    }

    fn impose(&mut self, ground: &mut Ground, constraints: &[Constraint]) -> bool {
        let Ground { roads, routes } = &mut *ground;
        let are_claimed = constraints.iter().all(|&(number, to)| match *self.agent(number) {
            Agent { at, .. } if at == to => self.wait(roads, number),
            Agent { at, route, .. } => (roads.graph(route.graph).move_between(&roads.board, at, to))
                .is_some_and(|step| self.claim(roads, routes, number, step)),
        });
        are_claimed && constraints.iter().all(|&(number, _)| self.clear_way(ground, number, 0))
    }

    /// Finds an agent the best move that it can make, and tells whether it got what it chose.
    fn choose(&mut self, ground: &mut Ground, number: u32, pusher: Option<u32>, depth: u32) -> bool {
        let mut partner = self.swap_partner(ground, number);
        let mut choices = self.choices(ground, number, pusher, partner);
        while let Some(choice) = self.next_choice(ground, number, &mut choices) {
            let decided = self.movers.len();
            match choice {
                None if self.wait(&ground.roads, number) => return true,
                Some(step)
                    if !self.enters_reserved(&ground.roads, number, step)
                        && self.claim(&ground.roads, &mut ground.routes, number, step) =>
                {
                    if self.clear_way(ground, number, depth) {
                        partner.into_iter().for_each(|partner| self.pull(ground, partner, number));
                        return true;
                    }
                    self.undo(&ground.roads, decided);
                }
                _ => {}
            }
            partner = None;
        }
        self.stay(number);
        false
    }

    /// Pushes whoever stands where an agent is going, and tells whether they all leave.
    #[inline(always)]
    fn clear_way(&mut self, ground: &mut Ground, number: u32, depth: u32) -> bool {
        let Agent { to, route, .. } = *self.agent(number);
        let mut covered = 0;
        while let Some(node) = ground.roads.graph(route.graph).nth_under(&ground.roads.board, to, covered) {
            if let Some(other) = self.occupant(node).filter(|&other| other != number) {
                let leaves = match self.agent(other).to {
                    NOWHERE => depth < Self::MAX_DEPTH && self.choose(ground, other, Some(number), depth + 1),
                    next => next != self.agent(other).at,
                };
                if !leaves {
                    return false;
                }
            }
            covered += 1;
        }
        true
    }

    /// Takes back every move but the first `kept`.
    fn undo(&mut self, roads: &Roads, kept: usize) {
        for place in kept..self.movers.len() {
            let number = self.movers[place];
            let to = std::mem::replace(&mut self.agents[number as usize].to, NOWHERE);
            self.mark(roads, number, to, NEXT, false);
        }
        self.movers.truncate(kept);
    }

    /// Forgets what has been decided.
    fn cancel(&mut self, roads: &Roads) {
        self.undo(roads, 0);
        self.reservations.drain(..).for_each(|node| self.reserved[node as usize] = false);
        self.stayers.drain(..).for_each(|number| self.agents[number as usize].to = NOWHERE);
    }

    /// Makes the moves that have been decided. Agents that are pushed off their targets join the end of the order of
    /// priority.
    pub fn commit(&mut self, roads: &Roads, order: &mut Vec<u32>) {
        for place in 0..self.movers.len() {
            self.stand(roads, self.movers[place], false);
        }
        for place in 0..self.movers.len() {
            let number = self.movers[place];
            let Agent { at, to, step, .. } = *self.agent(number);
            self.enlist(order, number);
            self.record_traffic(step.into(), to);
            let agent = &mut self.agents[number as usize];
            (agent.at, agent.came_from, agent.to, agent.slope) = (to, at, NOWHERE, Slope::default());
            self.mark(roads, number, to, NEXT, false);
            self.mark(roads, number, to, NOW, true);
        }
        self.movers.clear();
        self.cancel(roads);
        for number in self.demoted.drain(..) {
            order.retain(|&other| other != number);
            order.push(number);
        }
    }

    /// Puts an agent at the end of the order of priority, unless it is in it.
    #[inline(always)]
    pub fn enlist(&mut self, order: &mut Vec<u32>, number: u32) {
        if !std::mem::replace(&mut self.agents[number as usize].is_listed, true) {
            order.push(number);
        }
    }

    /// Takes the agents that are at their targets out of the order of priority, unless they are to be kept.
    pub fn prune(&mut self, order: &mut Vec<u32>, keep: impl Fn(u32) -> bool) {
        order.retain(|&number| {
            let agent = &mut self.agents[number as usize];
            agent.is_listed = !agent.is_at_target() || keep(number);
            agent.is_listed
        });
    }

    /// Each agent that has decided, and how much nearer to its target that takes it.
    pub fn gains(&self) -> impl Iterator<Item = (u32, i32)> {
        let stayers = self.stayers.iter().filter(|&&number| self.agent(number).to == self.agent(number).at);
        self.movers.iter().chain(stayers).map(|&number| (number, self.agent(number).gain.into()))
    }

    /// The node of a cell at which a new agent could stand. `what` names the cell in errors, in which agents are
    /// counted from `first_number`.
    pub fn free_node(
        &self,
        roads: &Roads,
        graph: u8,
        (what, cell): (&dyn Display, Point),
        first_number: usize,
    ) -> Result<Node> {
        let (board, graph, at) = (&roads.board, roads.graph(graph), roads.board.checked_node(what, cell)?);
        let problem = match graph.fits(at).then(|| graph.body.cover(board, at).find_map(|node| self.occupant(node))) {
            Some(None) => return Ok(at),
            Some(Some(other)) => format!("is taken by unit {}", first_number + other as usize),
            None if graph.is_one_cell => "is a wall".into(),
            None => "has no room for the unit".into(),
        };
        Err(Error::new(ErrorKind::Invalid, format!("{what} {} {problem}", board.written(cell))))
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.agents) + bytes_of(&self.cells) + bytes_of(&self.traffic)
    }
}
