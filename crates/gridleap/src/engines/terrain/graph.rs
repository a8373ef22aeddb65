use super::kernel::BlockKernel;
use super::row::{NEVER, WIDTH};
use super::store::{Block, Blocks, whole};
use crate::engines::jump::DIRECTIONS;
use crate::movement::Cost;
use crate::search::{Entry, Graph, Guide, HashedStore, NO_ARRIVAL, Nodes, PagedStore, SearchLoop, Store, UNSEEN};
use crate::{Error, Point, Result};

pub(super) struct BlockGraph<'a> {
    pub kernel: BlockKernel<'a>,
    pub blocks: &'a mut Blocks,
    pub goals: &'a [Point],
}

impl BlockGraph<'_> {
    #[inline(always)]
    fn settle(
        &mut self,
        first: Point,
        from: (u32, Point),
        search: &mut SearchLoop<HashedStore, impl Guide>,
    ) -> Result<()> {
        let (padded, block) = (self.kernel.padded, self.blocks.get_or_add(first)?);
        let improved = self.kernel.settle(block)?;
        block.unsettled = 0;
        for &goal in self.goals {
            if let Some((y, x)) = block.locate(goal).filter(|&(y, x)| improved[y] >> x & 1 == 1) {
                search.offer_rarely(padded.index(goal) as u32, goal, whole(block.costs[y][x]), from, NO_ARRIVAL);
            }
        }
        for direction in DIRECTIONS {
            let key = |cell, cost| cost + search.guide.estimate(cell);
            if let Some((cell, cost)) = self.blocks.share(first, direction, &improved, key)? {
                search.offer_rarely(padded.index(cell) as u32, cell, cost, from, NO_ARRIVAL);
            }
        }
        Ok(())
    }
}

impl Graph for BlockGraph<'_> {
    type State = Point;
    type Store = HashedStore;

    fn node(&mut self, position: Point) -> u32 {
        self.kernel.padded.index(position) as u32
    }

    #[inline(always)]
    fn state(&self, node: u32) -> Point {
        self.kernel.padded.flat_cell(node)
    }

    #[inline(always)]
    fn expand<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut SearchLoop<HashedStore, G>) -> Result<()> {
        let is_source = entry.cost == 0;
        if is_source {
            for first in self.blocks.around(at) {
                let block = self.blocks.get_or_add(first)?;
                if let Some((y, x)) = block.locate(at) {
                    (block.costs[y][x], block.unsettled) = (0.0, block.unsettled | 1 << y);
                }
            }
        }
        for first in self.blocks.around(at) {
            if self.blocks.get(first).is_some_and(|block| block.unsettled != 0) {
                self.settle(first, (entry.node, at), search)?;
            }
        }
        Ok(())
    }
}

/// The cells that a search has reached, with parents worked out from their costs.
pub(super) struct Settled<'a> {
    pub kernel: BlockKernel<'a>,
    pub blocks: &'a Blocks,
}

impl Settled<'_> {
    /// Records every cell up to a cost with its parent, as stepping would have.
    pub fn copy_to(&self, store: &mut PagedStore, max_cost: Cost) -> Result<()> {
        let (kernel, max_cost) = (&self.kernel, max_cost as f64);
        for block in self.blocks.iter() {
            for (y, costs) in block.costs.iter().enumerate().filter(|(_, costs)| **costs != [NEVER; WIDTH]) {
                let first = (kernel.padded.index(block.first) + y * kernel.padded.row) as u32;
                for ((node, &cost), rank) in (first..).zip(costs).zip(kernel.parents(block, y)) {
                    if (rank != NEVER || cost == 0.0) && cost <= max_cost {
                        let Some((known, parent)) = store.slot(node) else { return Err(Error::OUT_OF_MEMORY) };
                        let own = if cost == 0.0 { node } else { kernel.follow(node, rank) };
                        // A cell that blocks share may have a better parent in another of them.
                        if *known == UNSEEN || kernel.outranks(node, own, *parent) {
                            (*known, *parent) = (cost as Cost, own);
                        }
                    }
                }
            }
            kernel.unit.cancel.after(super::WORK_PER_BLOCK)?;
        }
        Ok(())
    }

    /// Each block that holds a node, with its row and lane there.
    #[inline]
    fn copies(&self, node: u32) -> impl Iterator<Item = (&Block, (usize, usize))> {
        let cell = self.kernel.padded.flat_cell(node);
        let blocks = self.blocks.around(cell).filter_map(|first| self.blocks.get(first));
        blocks.filter_map(move |block| Some((block, block.locate(cell)?)))
    }
}

impl Nodes for Settled<'_> {
    fn cost(&self, node: u32) -> Cost {
        self.copies(node).next().map_or(UNSEEN, |(block, (y, x))| block.costs[y][x] as Cost)
    }

    fn parent(&self, node: u32) -> u32 {
        let rank = self.copies(node).map(|(block, (y, x))| self.kernel.parents(block, y)[x]).fold(NEVER, f64::min);
        if rank == NEVER { node } else { self.kernel.follow(node, rank) }
    }
}
