//! Working out from the settled costs how each cell was reached.

use super::lane::Lane;
use super::row::{WIDTH, lane_of};
use super::store::{Block, Blocks, way};
use crate::engines::Task;
use crate::grid::PaddedIndex;
use crate::movement::{Choice, Cost};
use crate::scene::UnitScene;
use crate::search::{Nodes, PagedStore, Store};
use crate::{Axis, Error, Point, Result};

pub(super) struct Settled<'a, L: Lane> {
    unit: &'a UnitScene<'a>,
    padded: &'a PaddedIndex,
    blocks: &'a Blocks<L>,
    backward: bool,
    /// Among equal parents the first of these wins. A direction ranks alike on odd and even hexes, so
    /// a path does not zig-zag.
    neighbours: [(i32, i32); 8],
}

impl<'a, L: Lane> Settled<'a, L> {
    pub fn new(unit: &'a UnitScene<'a>, task: &Task, blocks: &'a Blocks<L>) -> Self {
        let by_rows = [(-1, 0), (1, 0), (-1, -1), (0, -1), (1, -1), (-1, 1), (0, 1), (1, 1)];
        let neighbours = match unit.move_set.choice {
            Choice::Parity(Axis::X) => by_rows.map(|(dx, dy)| (dy, dx)),
            _ => by_rows,
        };
        Self { unit, padded: unit.expect_map().padded, blocks, backward: task.backward, neighbours }
    }

    /// The rank of the first neighbour in a block that accounts for a cell's cost.
    #[inline]
    fn rank_in(&self, block: &Block<L>, cell: Point, cost: L) -> Option<usize> {
        let (cells, (x, y)) = (block.contents.as_ref().map(|_| block.cells())?, block.locate(cell)?);
        self.neighbours.iter().position(|&(dx, dy)| {
            let (row, lane) = (y.wrapping_add(dy as usize) % WIDTH, lane_of(x.wrapping_add(dx as usize)));
            let terrain = if self.backward { cells.terrain[row][lane] } else { cells.terrain[y][lane_of(x)] };
            cells.ways[way(dx, dy)][y] >> x & 1 == 1
                && cells.costs[row][lane] + L::step(terrain, self.blocks.scale.rates[(dx & dy & 1) as usize])
                    <= cost.loosened()
        })
    }

    #[inline]
    fn parent_of(&self, cell: Point) -> Point {
        let cost = self.blocks.least(cell);
        if cost == L::default() || cost == L::NEVER {
            return cell;
        }
        match self.blocks.around(cell).filter_map(|block| self.rank_in(block, cell, cost)).min() {
            Some(rank) => cell + self.neighbours[rank].into(),
            None => self.blocks.arrivals.get(&cell).copied().unwrap_or(cell),
        }
    }

    /// Records every cell up to a cost with its parent, as stepping would have.
    pub fn copy_to(&self, store: &mut PagedStore, max_cost: Cost) -> Result<()> {
        for block in self.blocks.iter() {
            for (cell, cost) in block.reached().filter(|&(_, cost)| self.blocks.scale.cost(cost) <= max_cost) {
                let (known, parent) = store.slot(self.padded.index(cell) as u32).ok_or(Error::OUT_OF_MEMORY)?;
                if self.blocks.scale.cost(cost) < *known {
                    (*known, *parent) = (self.blocks.scale.cost(cost), self.padded.index(self.parent_of(cell)) as u32);
                }
            }
            self.unit.cancel.after(4 * super::WORK_PER_BLOCK)?;
        }
        Ok(())
    }
}

impl<L: Lane> Nodes for Settled<'_, L> {
    fn cost(&self, node: u32) -> Cost {
        self.blocks.cost(self.padded.cell(node))
    }

    fn parent(&self, node: u32) -> u32 {
        self.padded.index(self.parent_of(self.padded.cell(node))) as u32
    }
}
