//! Who covers each cell, and when.

use crate::roads::{Node, Roads, crossings};
use gridleap::Result;
use gridleap::memory::{TryGrow, zeroed};

pub const FOR_EVER: u32 = u32::MAX;

/// One agent's unbroken time on a cell.
#[derive(Clone, Copy, Debug)]
pub struct Stay {
    pub first: u32,
    pub last: u32,
    pub agent: u32,
    /// The direction in which the agent moves after `last`, if that is a diagonal; otherwise 0.
    diagonal: u8,
}

/// The paths of agents that all use the first graph.
pub struct Timetable {
    /// Each node's list, which is the empty first one until it is needed.
    list_of: Vec<u32>,
    /// Stays in order of time. They do not overlap.
    lists: Vec<Vec<Stay>>,
}

impl Timetable {
    pub fn new(roads: &Roads) -> Result<Self> {
        Ok(Self { list_of: zeroed(roads.board.node_count())?, lists: vec![vec![]] })
    }

    /// The stays on a cell that last until a tick or later.
    #[inline(always)]
    pub fn from(&self, node: Node, tick: u32) -> &[Stay] {
        let list = &self.lists[self.list_of[node as usize] as usize];
        &list[list.partition_point(|stay| stay.last < tick)..]
    }

    #[inline(always)]
    fn at(&self, node: Node, tick: u32) -> Option<&Stay> {
        self.from(node, tick).first().filter(|stay| stay.first <= tick)
    }

    /// The first and last tick of the first time, from `earliest` on, for which a position is free.
    #[inline(always)]
    pub fn next_gap(&self, roads: &Roads, at: Node, earliest: u32) -> Option<(u32, u32)> {
        let (graph, mut first) = (roads.graph(0), earliest);
        loop {
            let (tried, mut last) = (first, FOR_EVER);
            graph.any_under(&roads.board, at, |node| {
                for stay in self.from(node, first) {
                    if stay.first > first {
                        last = last.min(stay.first - 1);
                        break;
                    }
                    first = stay.last.saturating_add(1);
                }
                first == FOR_EVER
            });
            if first == FOR_EVER || first == tried || graph.is_one_cell {
                return (first != FOR_EVER).then_some((first, last));
            }
        }
    }

    /// The tick from which a position is free for ever.
    pub fn free_from(&self, roads: &Roads, at: Node) -> u32 {
        let last_stays = roads.graph(0).body.cover(&roads.board, at).filter_map(|node| self.from(node, 0).last());
        last_stays.map(|stay| stay.last.saturating_add(1)).max().unwrap_or(0)
    }

    /// Whether a move after a tick would swap with an agent that comes the other way.
    pub fn swaps(&self, roads: &Roads, from: Node, to: Node, tick: u32) -> bool {
        let (board, graph) = (&roads.board, roads.graph(0));
        let comes =
            |agent| graph.any_under(board, from, |own| self.at(own, tick + 1).is_some_and(|s| s.agent == agent));
        graph.any_under(board, to, |node| self.at(node, tick).is_some_and(|stay| comes(stay.agent)))
    }

    /// Whether a diagonal move after a tick would cross another.
    pub fn crosses(&self, roads: &Roads, from: Node, diagonal: usize, tick: u32) -> bool {
        roads.graph(0).any_under(&roads.board, from, |own| {
            crossings(diagonal).into_iter().any(|(flank, across)| {
                let stay = self.at(roads.board.beside(own, flank), tick);
                stay.is_some_and(|stay| stay.last == tick && usize::from(stay.diagonal) == across)
            })
        })
    }

    /// Enters a path that collides with none of the others.
    pub fn add(&mut self, roads: &Roads, agent: u32, path: &[Node]) -> Result<()> {
        let (board, graph, mut first) = (&roads.board, roads.graph(0), 0);
        for run in path.chunk_by(|a, b| a == b) {
            let (at, end) = (run[0], first + run.len() as u32);
            let step = path.get(end as usize).filter(|_| graph.has_diagonals || graph.moves(at) > 0xff);
            let step = step.and_then(|&next| graph.move_between(board, at, next));
            let diagonal = step.and_then(|step| graph.diagonal(board, at, step)).unwrap_or(0) as u8;
            let stay =
                Stay { first, last: if end as usize == path.len() { FOR_EVER } else { end - 1 }, agent, diagonal };
            for node in graph.body.cover(board, at) {
                if self.list_of[node as usize] == 0 {
                    self.lists.try_push(vec![])?;
                    self.list_of[node as usize] = self.lists.len() as u32 - 1;
                }
                let list = &mut self.lists[self.list_of[node as usize] as usize];
                list.try_reserve(1)?;
                list.insert(list.partition_point(|other| other.last < first), stay);
            }
            first = end;
        }
        Ok(())
    }

    pub fn remove(&mut self, roads: &Roads, agent: u32, path: &[Node]) {
        for node in path.iter().flat_map(|&at| roads.graph(0).body.cover(&roads.board, at)) {
            self.lists[self.list_of[node as usize] as usize].retain(|stay| stay.agent != agent);
        }
    }
}
