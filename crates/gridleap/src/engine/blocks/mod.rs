//! The engine that settles 16 x 16 cells at once, with vector instructions.
//!
//! On terrain little can be pruned and each comparison is a coin toss, so stepping is mostly wrong
//! guesses. Here the loop's nodes are only the goals and, for each side of a block that improves,
//! its most promising cell. Parents are worked out afterwards from the costs.

mod kernel;
mod row;
mod store;

pub(super) use store::Blocks;

use super::Plan;
use crate::movement::Cost;
use crate::movement::jump_points::DIRECTIONS;
use crate::search::{Entry, Graph, Guide, HashedStore, NO_ARRIVAL, Nodes, PagedStore, Search, Store, UNSEEN};
use crate::{Map, Point, Result};
use kernel::BlockKernel;
use row::{NEVER, WIDTH};
use store::{Block, whole};

pub(super) struct BlockGraph<'a> {
    kernel: BlockKernel<'a>,
    blocks: &'a mut Blocks,
    goals: &'a [Point],
}

impl<'a> BlockGraph<'a> {
    pub fn new(map: &'a Map, plan: &Plan, blocks: &'a mut Blocks, goals: &'a [Point]) -> Self {
        Self { kernel: BlockKernel::new(map, plan.size, plan.backward), blocks, goals }
    }

    #[inline(always)]
    fn settle(&mut self, first: Point, from: (u32, Point), search: &mut Search<HashedStore, impl Guide>) {
        let (padded, block) = (self.kernel.padded, self.blocks.get_or_add(first));
        let improved = self.kernel.settle(block);
        block.unsettled = 0;
        for &goal in self.goals {
            if let Some((y, x)) = block.locate(goal).filter(|&(y, x)| improved[y] >> x & 1 == 1) {
                search.offer_rarely(padded.index(goal) as u32, goal, whole(block.costs[y][x]), from, NO_ARRIVAL);
            }
        }
        for direction in DIRECTIONS {
            let key = |cell, cost| cost + search.guide.estimate(cell);
            if let Some((cell, cost)) = self.blocks.share(first, direction, &improved, key) {
                search.offer_rarely(padded.index(cell) as u32, cell, cost, from, NO_ARRIVAL);
            }
        }
    }

    /// Records every cell reached with its parent, as stepping would have.
    pub fn copy_to(&self, store: &mut PagedStore) {
        for block in self.blocks.iter() {
            for (y, costs) in block.costs.iter().enumerate().filter(|(_, costs)| **costs != [NEVER; WIDTH]) {
                let first = (self.kernel.padded.index(block.first) + y * self.kernel.padded.row) as u32;
                for ((node, &cost), rank) in (first..).zip(costs).zip(self.kernel.parents(block, y)) {
                    if rank != NEVER || cost == 0.0 {
                        let (known, parent) = store.slot(node);
                        let own = if cost == 0.0 { node } else { self.kernel.follow(node, rank) };
                        // A cell that blocks share may have a better parent in another of them.
                        if *known == UNSEEN || self.kernel.outranks(node, own, *parent) {
                            (*known, *parent) = (cost as Cost, own);
                        }
                    }
                }
            }
        }
    }

    /// Each block that holds a node, with its row and lane there.
    #[inline]
    fn copies(&self, node: u32) -> impl Iterator<Item = (&Block, (usize, usize))> {
        let cell = self.position(node);
        let blocks = self.blocks.around(cell).filter_map(|first| self.blocks.get(first));
        blocks.filter_map(move |block| Some((block, block.locate(cell)?)))
    }
}

impl Graph for BlockGraph<'_> {
    type Store = HashedStore;

    fn node(&mut self, position: Point, _: &mut HashedStore) -> u32 {
        self.kernel.padded.index(position) as u32
    }

    #[inline(always)]
    fn position(&self, node: u32) -> Point {
        self.kernel.padded.flat_cell(node)
    }

    #[inline(always)]
    fn expand<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut Search<HashedStore, G>) -> Result<()> {
        let is_source = entry.cost == 0;
        if is_source {
            for first in self.blocks.around(at) {
                let block = self.blocks.get_or_add(first);
                if let Some((y, x)) = block.locate(at) {
                    (block.costs[y][x], block.unsettled) = (0.0, block.unsettled | 1 << y);
                }
            }
        }
        for first in self.blocks.around(at) {
            if self.blocks.get(first).is_some_and(|block| block.unsettled != 0) {
                self.settle(first, (entry.node, at), search);
            }
        }
        Ok(())
    }
}

impl Nodes for BlockGraph<'_> {
    fn cost(&self, node: u32) -> Cost {
        self.copies(node).next().map_or(UNSEEN, |(block, (y, x))| block.costs[y][x] as Cost)
    }

    fn parent(&self, node: u32) -> u32 {
        let rank = self.copies(node).map(|(block, (y, x))| self.kernel.parents(block, y)[x]).fold(NEVER, f64::min);
        if rank == NEVER { node } else { self.kernel.follow(node, rank) }
    }
}
