//! The costs that a search has found, block by block.
//!
//! Neighbouring blocks share their outermost cells, so every step lies within some block.

use super::row::{NEVER, WIDTH};
use crate::engines::jump::Direction;
use crate::grid::{PaddedIndex, ones};
use crate::memory::{self, TryGrow, bytes_of};
use crate::movement::{Cost, MAX_COST};
use crate::{Bounds, Point, Result};
use std::hint::select_unpredictable;

/// From one block's first cell to the next's.
const PITCH: i32 = WIDTH as i32 - 1;

pub(super) type BlockCosts = [[f64; WIDTH]; WIDTH];

/// A set of a block's cells, row by row.
pub(super) type BlockCells = [u32; WIDTH];

/// A cost as the loop counts it. One past the limit stays past it.
#[inline(always)]
pub(super) fn whole(cost: f64) -> Cost {
    cost.min(1.5 * MAX_COST as f64) as Cost
}

#[derive(Debug)]
pub(super) struct Block {
    /// Whole numbers of searched cost, as floats because only those have a minimum in every vector unit.
    pub costs: Box<BlockCosts>,
    /// One copy of the terrain, or none; see the kernel.
    pub terrain: Vec<BlockCosts>,
    /// The rows that have become cheaper since the block was last settled.
    pub unsettled: u32,
    pub first: Point,
}

#[derive(Debug, Default)]
pub(crate) struct Blocks {
    cells: Bounds,
    columns: usize,
    /// The first `count` are in use.
    blocks: Vec<Block>,
    count: usize,
    /// For each place, row by row, its block's number plus one.
    numbers: Vec<u32>,
}

impl Blocks {
    pub fn clear(&mut self, padded: &PaddedIndex) -> Result<()> {
        for number in 0..std::mem::take(&mut self.count) {
            let place = self.place(self.blocks[number].first);
            self.numbers[place] = 0;
        }
        self.cells = padded.cells();
        self.columns = ((padded.size.x - 1) / PITCH + 1) as usize;
        let places = self.place(self.cells.max) + 1;
        if self.numbers.len() < places {
            self.numbers = memory::zeroed(places)?;
        }
        Ok(())
    }

    /// Takes over the blocks that another search has room for but is not using.
    pub fn take_spares(&mut self, other: &mut Self) {
        if self.blocks.try_reserve(other.blocks.len() - other.count).is_ok() {
            self.blocks.extend(other.blocks.drain(other.count..));
        }
    }

    #[inline]
    fn place(&self, cell: Point) -> usize {
        let local = cell - self.cells.min;
        (local.y as u32 / PITCH as u32) as usize * self.columns + (local.x as u32 / PITCH as u32) as usize
    }

    /// The first cells of the one, two or four blocks that hold a cell.
    #[inline]
    pub(super) fn around(&self, cell: Point) -> impl Iterator<Item = Point> + use<> {
        let local = cell - self.cells.min;
        let within = local.map(|a| (a as u32 % PITCH as u32) as i32);
        let shared = |axis: usize| u64::from(within[axis] == 0 && local[axis] > 0);
        let behind = move |side: usize| Point::new(side as i32 % 2, side as i32 / 2, 0) * PITCH;
        // Bit 0 is its own block, 1 the one to the left, 2 the one above and 3 the one between those.
        ones((1 + 2 * shared(0)) * (1 + 4 * shared(1))).map(move |side| cell - within - behind(side))
    }

    #[inline]
    pub(super) fn get(&self, first: Point) -> Option<&Block> {
        self.blocks.get((self.numbers[self.place(first)] as usize).wrapping_sub(1))
    }

    #[inline]
    pub(super) fn get_or_add(&mut self, first: Point) -> Result<&mut Block> {
        let number = self.number(first)?;
        Ok(&mut self.blocks[number])
    }

    #[inline]
    fn number(&mut self, first: Point) -> Result<usize> {
        let place = self.place(first);
        if self.numbers[place] == 0 {
            self.add(first)?;
            self.numbers[place] = self.count as u32;
        }
        Ok(self.numbers[place] as usize - 1)
    }

    fn add(&mut self, first: Point) -> Result<()> {
        if self.count == self.blocks.len() {
            let costs = bytemuck::try_zeroed_box().map_err(|()| crate::Error::OUT_OF_MEMORY)?;
            self.blocks.try_push(Block { costs, terrain: Vec::new(), unsettled: 0, first })?;
        }
        let block = &mut self.blocks[self.count];
        (*block.costs, block.unsettled, block.first) = ([[NEVER; _]; _], 0, first);
        block.terrain.clear();
        self.count += 1;
        Ok(())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Block> {
        self.blocks[..self.count].iter()
    }

    /// The cells in the blocks that are in use.
    pub(super) fn cell_count(&self) -> usize {
        self.count * WIDTH * WIDTH
    }

    /// Visits each cell that has been reached, once for each block that holds it.
    pub(super) fn for_each_cell(&self, mut visit: impl FnMut(Point, Cost)) {
        for (block, (y, row)) in
            self.iter().flat_map(|block| (0..).zip(block.costs.iter()).map(move |row| (block, row)))
        {
            for (x, &cost) in (0..).zip(row).filter(|(_, cost)| **cost != NEVER) {
                visit(block.first + Point::new(x, y, 0), whole(cost));
            }
        }
    }

    /// Copies the `improved` cells that a block shares with its neighbour in a direction, and returns
    /// the one of least `key`, with its cost.
    #[inline(always)]
    pub(super) fn share(
        &mut self,
        first: Point,
        (dx, dy): Direction,
        improved: &BlockCells,
        mut key: impl FnMut(Point, Cost) -> Cost,
    ) -> Result<Option<(Point, Cost)>> {
        let side = |along: i32| if along > 0 { WIDTH - 1 } else { 0 };
        let shared = match (dx, dy) {
            (0, _) => improved[side(dy)],
            (_, 0) => (0..WIDTH).fold(0, |column, y| column | (improved[y] >> side(dx) & 1) << y),
            _ => improved[side(dy)] >> side(dx) & 1,
        };
        let next = first + Point::new(dx, dy, 0) * PITCH;
        if shared == 0 || !self.cells.contains(next) {
            return Ok(None);
        }
        let numbers = [self.number(first)?, self.number(next)?];
        let [from, to] = self.blocks.get_disjoint_mut(numbers).expect("they are in different places");
        to.unsettled |= if dy == 0 { shared } else { 1 << side(-dy) };
        let within = |lane: usize, along: i32| if along == 0 { lane % WIDTH } else { side(along) };
        let cell = |lane: usize| {
            let (x, y) = (within(lane, dx), within(lane, dy));
            (first + Point::new(x as i32, y as i32, 0), whole(from.costs[y][x]))
        };
        let mut best = (Cost::MAX, 0);
        for lane in ones(shared.into()) {
            to.costs[within(lane, -dy)][within(lane, -dx)] = from.costs[within(lane, dy)][within(lane, dx)];
            let key = key(cell(lane).0, cell(lane).1);
            best = select_unpredictable(key < best.0, (key, lane), best);
        }
        Ok(Some(cell(best.1)))
    }

    pub fn memory(&self) -> usize {
        let of_block = |block: &Block| size_of::<BlockCosts>() + bytes_of(&block.terrain);
        self.blocks.iter().map(of_block).sum::<usize>() + bytes_of(&self.blocks) + bytes_of(&self.numbers)
    }
}

impl Block {
    /// The row and lane of a cell, if the block holds it.
    #[inline]
    pub fn locate(&self, cell: Point) -> Option<(usize, usize)> {
        let (y, x) = ((cell.y - self.first.y) as usize, (cell.x - self.first.x) as usize);
        (x | y < WIDTH).then_some((y, x))
    }
}
