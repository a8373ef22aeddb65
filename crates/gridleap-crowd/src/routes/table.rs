use super::Slope;
use super::dijkstra::Dijkstra;
use super::waves::{Offers, Waves};
use crate::roads::{Board, Graph, NOWHERE, Node};
use gridleap::Result;

/// The distances to one target, worked out only as far as they are asked for.
#[derive(Debug)]
pub enum Table {
    Waves(Waves),
    Dijkstra(Dijkstra),
}

impl Table {
    /// A table of a target at which the unit fits. One that `counts_ticks` ignores the terrain.
    pub fn new(board: &Board, graph: &Graph, target: Node, counts_ticks: bool) -> Result<Self> {
        match graph.is_reversible && (counts_ticks || graph.is_even()) {
            true => Waves::new(board, target).map(Self::Waves),
            false => Dijkstra::new(board, graph, target, counts_ticks).map(Self::Dijkstra),
        }
    }

    #[inline(always)]
    pub fn has(&self, board: &Board, node: Node) -> bool {
        match self {
            Self::Waves(waves) => waves.phase(board, node) != 0,
            Self::Dijkstra(table) => table.distance(board, node) != f32::INFINITY,
        }
    }

    /// Searches on until it has a node, and tells whether it does.
    pub fn extend(&mut self, board: &Board, graph: &Graph, offers: &mut Offers, node: Node) -> Result<bool> {
        self.search(board, graph, offers, node, u64::MAX).map(|()| self.has(board, node))
    }

    /// Searches on until its work comes to `work`, and tells whether it ran out before.
    pub fn work_until(&mut self, board: &Board, graph: &Graph, offers: &mut Offers, work: u64) -> Result<bool> {
        self.search(board, graph, offers, NOWHERE, work).map(|()| self.work() < work)
    }

    fn search(&mut self, board: &Board, graph: &Graph, offers: &mut Offers, node: Node, max_work: u64) -> Result<()> {
        match self {
            Self::Waves(waves) => waves.extend(board, graph, offers, node, max_work),
            Self::Dijkstra(table) => table.extend(board, graph, node, max_work),
        }
    }

    /// The slope at a node that it has.
    #[inline(always)]
    pub fn slope(&self, board: &Board, graph: &Graph, node: Node) -> Slope {
        match self {
            Self::Waves(waves) => waves.slope(board, graph, node),
            Self::Dijkstra(table) => table.slope(board, graph, node),
        }
    }

    /// How much further from the target than a node that it has is a neighbour. Where it does not have the
    /// neighbour yet, that is exact only for waves.
    #[inline(always)]
    pub fn rise(&self, board: &Board, from: Node, to: Node) -> f32 {
        match self {
            Self::Waves(waves) => Waves::rise(waves.phase(board, from), waves.phase(board, to)) as f32,
            Self::Dijkstra(table) => table.distance(board, to) - table.distance(board, from),
        }
    }

    /// The nodes after one that it has, on a best way to the target. The graph must not have changed.
    pub fn descent(&self, board: &Board, graph: &Graph, from: Node) -> impl Iterator<Item = Node> {
        let next = move |&node: &Node| {
            let best = self.slope(board, graph, node).best;
            (best != 0).then(|| graph.after(board, node, best.trailing_zeros() as usize))
        };
        std::iter::successors(Some(from), next).skip(1)
    }

    /// How many those are.
    pub fn ticks(&self, board: &Board, graph: &Graph, from: Node) -> u32 {
        let known = if let Self::Waves(waves) = self { waves.depth_at(board, from) } else { None };
        known.unwrap_or_else(|| self.descent(board, graph, from).count() as u32)
    }

    /// Roughly the nanoseconds that it has taken.
    pub fn work(&self) -> u64 {
        match self {
            Self::Waves(waves) => waves.work,
            Self::Dijkstra(table) => table.work,
        }
    }

    pub fn memory(&self) -> usize {
        match self {
            Self::Waves(waves) => waves.memory(),
            Self::Dijkstra(table) => table.memory(),
        }
    }
}
