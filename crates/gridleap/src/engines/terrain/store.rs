//! The costs that a search has found, block by block.
//!
//! Neighbouring blocks share their outermost cells, so every step to a touching cell lies within some block.

use super::lane::{Lane, Scale};
use super::row::{WIDTH, column_of, lane_of};
use crate::grid::{PaddedIndex, ones};
use crate::memory::{self, TryGrow, bytes_of};
use crate::movement::Cost;
use crate::search::UNSEEN;
use crate::{Bounds, Error, Point, Result};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// From one block's first cell to the next's.
pub(super) const PITCH: i32 = WIDTH as i32 - 1;

/// The number of the way into a cell from its neighbour at `dx, dy`.
#[inline(always)]
pub(super) const fn way(dx: i32, dy: i32) -> usize {
    let place = 4 + 3 * dy + dx;
    (place - (place > 4) as i32) as usize
}

/// Row by row, each in the order of its lanes.
#[derive(Debug)]
#[repr(align(64))]
pub(super) struct BlockCells<L: Lane> {
    pub costs: [[L; WIDTH]; WIDTH],
    pub terrain: [[L::Factor; WIDTH]; WIDTH],
    /// For each [`way`] and row, the columns that it leads into at the price of the terrain, as bits.
    pub ways: [[u32; WIDTH]; 8],
}

impl<L: Lane> BlockCells<L> {
    /// The costs of the first or last row, or else column, in the order of a row's lanes.
    #[inline(always)]
    pub fn side<const IS_ROW: bool>(&self, end: usize) -> [L; WIDTH] {
        let mut side = self.costs[end % WIDTH];
        for y in 0..if IS_ROW { 0 } else { WIDTH } {
            side[lane_of(y)] = self.costs[y][lane_of(end)];
        }
        side
    }

    #[inline(always)]
    pub fn set_side<const IS_ROW: bool>(&mut self, end: usize, side: &[L; WIDTH]) {
        if IS_ROW {
            return self.costs[end % WIDTH] = *side;
        }
        for y in 0..WIDTH {
            self.costs[y][lane_of(end)] = side[lane_of(y)];
        }
    }
}

#[derive(Debug)]
pub(super) struct Block<L: Lane> {
    /// There is one. Unlike a box, a list can be allocated without aborting if memory runs out.
    cells: Vec<BlockCells<L>>,
    pub first: Point,
    /// The rows that have become cheaper since the block was last settled.
    pub unsettled: u32,
    /// The cell that did so last, which is what observers are shown.
    pub entry: Point,
    /// `None` until the block is first settled.
    pub contents: Option<Contents>,
}

/// What reading a block found, besides its terrain and ways.
#[derive(Clone, Debug)]
pub(super) struct Contents {
    /// Its part of [`Blocks::links`].
    pub links: Range<usize>,
    /// Its part of [`Blocks::ends`].
    pub ends: Range<usize>,
}

/// A step that is none of a block's ways: through a portal or a seam, or at a price of its own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link<L> {
    pub from: Point,
    pub to: Point,
    pub cost: L,
}

#[derive(Debug, Default)]
pub(super) struct Blocks<L: Lane> {
    pub scale: Scale<L>,
    pub links: Vec<Link<L>>,
    /// The cells that end the search, block by block.
    pub ends: Vec<Point>,
    /// For each cell that a link has improved, where the latest came from.
    pub arrivals: FxHashMap<Point, Point>,
    cells: Bounds,
    /// The places along x and y.
    across: [usize; 2],
    /// The first `count` are in use.
    pub blocks: Vec<Block<L>>,
    count: usize,
    /// For each place, its block's number plus one. It is allocated with the first block.
    numbers: Vec<u32>,
}

impl<L: Lane> Blocks<L> {
    pub fn clear(&mut self, padded: &PaddedIndex) {
        for number in 0..std::mem::take(&mut self.count) {
            let place = self.place(self.blocks[number].first);
            self.numbers[place] = 0;
        }
        self.links.clear();
        self.ends.clear();
        self.arrivals.clear();
        self.cells = padded.cells();
        self.across = [padded.size.x, padded.size.y].map(|side| ((side - 1) / PITCH + 1) as usize);
    }

    /// Takes over the blocks that another search has room for but is not using.
    pub fn take_spares(&mut self, other: &mut Self) {
        if self.blocks.try_reserve(other.blocks.len() - other.count).is_ok() {
            self.blocks.extend(other.blocks.drain(other.count..));
        }
    }

    #[inline(always)]
    fn place(&self, cell: Point) -> usize {
        let (local, [columns, rows]) = (cell - self.cells.min, self.across);
        let blocks = |cells: i32| (cells as u32 / PITCH as u32) as usize;
        (local.z as usize * rows + blocks(local.y)) * columns + blocks(local.x)
    }

    /// A cell's place in the last block that holds it.
    #[inline]
    fn within(&self, cell: Point) -> Point {
        Point { z: 0, ..(cell - self.cells.min).map(|a| (a as u32 % PITCH as u32) as i32) }
    }

    /// The blocks that hold a cell, of which there may be four.
    #[inline]
    pub fn around(&self, cell: Point) -> impl Iterator<Item = &Block<L>> {
        let (local, within) = (cell - self.cells.min, self.within(cell));
        let shared = |axis: usize| u64::from(within[axis] == 0 && local[axis] > 0);
        let place = self.place(cell);
        // Bit 0 is its own block, 1 the one to the left, 2 the one above and 3 the one between those.
        let places = ones((1 + 2 * shared(0)) * (1 + 4 * shared(1)))
            .map(move |side| place - side % 2 - side / 2 * self.across[0]);
        places.filter_map(|place| self.blocks.get((*self.numbers.get(place)? as usize).wrapping_sub(1)))
    }

    /// The blocks that share a cell may not all have heard of its best cost.
    #[inline]
    pub fn least(&self, cell: Point) -> L {
        self.around(cell).map(|block| block.cost(cell)).fold(L::NEVER, L::least)
    }

    /// The same as a searched cost.
    pub fn cost(&self, cell: Point) -> Cost {
        Some(self.least(cell)).filter(|&cost| cost != L::NEVER).map_or(UNSEEN, |cost| self.scale.cost(cost))
    }

    /// The number of the last block that holds a cell, which is added if need be.
    #[inline(always)]
    pub fn number(&mut self, cell: Point) -> Result<usize> {
        let place = self.place(cell);
        if self.numbers.get(place).is_none_or(|&number| number == 0) {
            self.add(cell - self.within(cell))?;
            self.numbers[place] = self.count as u32;
        }
        Ok(self.numbers[place] as usize - 1)
    }

    #[inline(never)]
    fn add(&mut self, first: Point) -> Result<()> {
        let places = self.place(self.cells.max) + 1;
        if self.numbers.len() < places {
            self.numbers = memory::zeroed(places)?;
        }
        if self.count == self.blocks.len() {
            let mut cells = Vec::new();
            cells.try_reserve_exact(1).map_err(Error::from)?;
            cells.push(BlockCells { costs: Default::default(), terrain: Default::default(), ways: Default::default() });
            self.blocks.try_push(Block { cells, first, unsettled: 0, entry: first, contents: None })?;
        }
        let block = &mut self.blocks[self.count];
        (block.cells[0].costs, block.first, block.unsettled, block.contents) = ([[L::NEVER; _]; _], first, 0, None);
        self.count += 1;
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Block<L>> {
        self.blocks[..self.count].iter()
    }

    /// The cells in the blocks that are in use.
    pub fn cell_count(&self) -> usize {
        self.count * WIDTH * WIDTH
    }

    /// Visits each cell that has been reached, once for each block that holds it.
    pub fn for_each_cell(&self, visit: &mut dyn FnMut(Point, Cost)) {
        self.iter().flat_map(Block::reached).for_each(|(cell, cost)| visit(cell, self.scale.cost(cost)));
    }

    /// Whether a way may have been dropped for costing more than a lane holds. No step within a block
    /// costs a third of that.
    pub fn may_have_overflowed(&self) -> bool {
        let is_large = |cost: L| cost.whole() > L::NEVER.whole() / 2;
        self.links.iter().any(|link| is_large(link.cost))
            || self.iter().flat_map(Block::reached).any(|cell| is_large(cell.1))
    }

    pub fn memory(&self) -> usize {
        let arrivals = self.arrivals.capacity() * size_of::<[Point; 2]>();
        let blocks = self.blocks.len() * size_of::<BlockCells<L>>() + bytes_of(&self.blocks);
        blocks + bytes_of(&self.numbers) + bytes_of(&self.links) + bytes_of(&self.ends) + arrivals
    }
}

impl<L: Lane> Block<L> {
    #[inline(always)]
    pub fn cells(&self) -> &BlockCells<L> {
        &self.cells[0]
    }

    #[inline(always)]
    pub fn cells_mut(&mut self) -> &mut BlockCells<L> {
        &mut self.cells[0]
    }

    /// Its cells, some of which may lie off the map.
    #[inline]
    pub fn area(&self) -> Bounds {
        Bounds { min: self.first, max: self.first + Point::splat(PITCH, 2) }
    }

    /// The column and row of a cell, if the block holds it.
    #[inline]
    pub fn locate(&self, cell: Point) -> Option<(usize, usize)> {
        let (x, y) = ((cell.x - self.first.x) as usize, (cell.y - self.first.y) as usize);
        (x | y < WIDTH && cell.z == self.first.z).then_some((x, y))
    }

    /// [`Lane::NEVER`] for a cell that it does not hold.
    #[inline]
    pub fn cost(&self, cell: Point) -> L {
        self.locate(cell).map_or(L::NEVER, |(x, y)| self.cells().costs[y][lane_of(x)])
    }

    pub fn reached(&self) -> impl Iterator<Item = (Point, L)> {
        let cell = |place: usize| self.first + Point::new(column_of(place % WIDTH) as i32, (place / WIDTH) as i32, 0);
        let costs = self.cells().costs.as_flattened().iter().enumerate();
        costs.filter(|(_, cost)| **cost != L::NEVER).map(move |(place, &cost)| (cell(place), cost))
    }
}
