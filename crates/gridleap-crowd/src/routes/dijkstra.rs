//! Distances over terrain and one-way links, by Dijkstra's algorithm backwards from the target.
//!
//! Every step onto a cell costs the same. So a cell is queued once, by its distance plus that cost, and gives
//! that sum to each neighbour which has none yet.

use super::Slope;
use super::band::Band;
use super::queue::Queue;
use crate::roads::{Board, Graph, Node, each};
use gridleap::Result;
use gridleap::memory::{TryGrow, bytes_of};

/// Marks a queued node as the entrance of a portal, which takes the sum for itself.
const ENTRANCE: u32 = 1 << 31;

#[derive(Debug, Default)]
pub struct Dijkstra {
    /// Each tile's page, counted from 1.
    directory: Band<u32>,
    pages: Vec<[f32; 64]>,
    queue: Queue,
    /// Whether every move counts as 1.
    counts_ticks: bool,
    /// Roughly the nanoseconds spent so far.
    pub work: u64,
}

/// A sum that is greater than `distance` however small the cost. Every platform rounds it alike.
#[inline(always)]
fn add(distance: f32, cost: f32) -> f32 {
    f32::from_bits((distance + cost).to_bits().max(distance.to_bits() + 1))
}

impl Dijkstra {
    pub fn new(board: &Board, graph: &Graph, target: Node, counts_ticks: bool) -> Result<Self> {
        let mut table = Self { counts_ticks, ..Self::default() };
        table.settle(board, graph, target, 0.0).map(|()| table)
    }

    /// Infinity for a node that has not been reached.
    #[inline(always)]
    pub fn distance(&self, board: &Board, node: Node) -> f32 {
        let spot = board.spot(node);
        let page = (self.directory.get(spot / 64) as usize).wrapping_sub(1);
        self.pages.get(page).map_or(f32::INFINITY, |page| page[spot % 64])
    }

    #[inline(always)]
    fn through(&self, distance: f32, cost: f32) -> f32 {
        add(distance, if self.counts_ticks { 1.0 } else { cost })
    }

    pub fn slope(&self, board: &Board, graph: &Graph, node: Node) -> Slope {
        let (own, mut slope, mut least) = (self.distance(board, node), Slope::default(), f32::INFINITY);
        for step in each(graph.moves(node)) {
            let next = graph.after(board, node, step);
            let (distance, cost) = (self.distance(board, next), graph.move_cost(node, step, next));
            let total = self.through(distance, cost);
            if distance < own && total <= least {
                (slope.best, least) = (if total < least { 0 } else { slope.best } | 1 << step, total);
            }
            // A unit that is held up goes round by dearer ground only if that loses less than waiting would.
            let is_cheap = total - own <= graph.cost(node);
            slope.down |= u32::from(distance < own && is_cheap) << step;
            slope.level |= u32::from(distance >= own && is_cheap) << step;
        }
        Slope { down: slope.down | slope.best, ..slope }
    }

    /// Searches until it reaches a node, runs out, or has done `max_work` in all.
    pub fn extend(&mut self, board: &Board, graph: &Graph, wanted: Node, max_work: u64) -> Result<()> {
        while self.work < max_work
            && self.distance(board, wanted) == f32::INFINITY
            && let Some((sum, node)) = self.queue.pop()
        {
            if node & ENTRANCE != 0 {
                self.settle(board, graph, node ^ ENTRANCE, sum)?;
                continue;
            }
            for direction in 0..if graph.has_diagonals { 8 } else { 4 } {
                let before = board.beside(node, direction ^ 2);
                if graph.has_step(before, direction) {
                    self.settle(board, graph, before, sum)?;
                }
            }
            self.work += 25;
        }
        Ok(())
    }

    /// Gives a node its distance, unless it has one.
    #[inline(always)]
    fn settle(&mut self, board: &Board, graph: &Graph, node: Node, distance: f32) -> Result<()> {
        let spot = board.spot(node);
        let page = self.directory.entry(spot / 64, board.tiles.len())?;
        if *page == 0 {
            self.pages.try_push([f32::INFINITY; 64])?;
            *page = self.pages.len() as u32;
        }
        let own = &mut self.pages[*page as usize - 1][spot % 64];
        if *own != f32::INFINITY {
            return Ok(());
        }
        *own = distance;
        self.push(distance, graph.cost(node), node)?;
        let mut portals = graph.portals_into(node).iter();
        portals.try_for_each(|portal| self.push(distance, portal.cost, portal.from | ENTRANCE))
    }

    #[inline(always)]
    fn push(&mut self, distance: f32, cost: f32, node: Node) -> Result<()> {
        self.queue.push(cost, self.through(distance, cost), node)
    }

    pub fn memory(&self) -> usize {
        self.directory.memory() + bytes_of(&self.pages) + self.queue.memory()
    }
}
