//! The cells of a world that one search has read.

use super::{ChunkReader, Read};
use crate::geometry::SparseNodeIds;
use crate::grid::{Bits, low_bits, ones};
use crate::memory::TryGrow;
use crate::{Bounds, Cell, Error, Point};

/// Cells go by their numbers in `ids`, so a row inside a brick is a run of bits.
#[derive(Debug, Default)]
pub(crate) struct WorldCache {
    pub ids: SparseNodeIds,
    known: Bits,
    open: Bits,
    /// Empty until a cell costs other than 1, and it may be short after that.
    costs: Vec<f64>,
    /// The first error of any callback. Whatever that was asked about counts as blocked.
    pub failure: Option<Error>,
}

/// How to read a world's cells.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub read: &'a Read<'a>,
    pub bounds: Bounds,
    /// The least that a cell may cost. With `None`, every open cell must cost 1.
    pub cheapest: Option<f64>,
}

impl<'a> Reader<'a> {
    pub fn chunks(&self) -> Option<&'a ChunkReader<'a>> {
        if let Read::Chunks(chunks) = self.read { Some(chunks) } else { None }
    }

    /// Whether it needs bricks large enough to hold a tile.
    pub fn is_tiled(&self) -> bool {
        matches!(self.read, Read::Tiles(_))
    }
}

impl WorldCache {
    /// Forgets all cells. `large` bricks suit moves that stay close.
    pub fn clear(&mut self, dimensions: usize, large: bool) {
        self.ids.clear(dimensions, large);
        self.known.reset(SparseNodeIds::LARGEST_BRICK);
        self.open.reset(SparseNodeIds::LARGEST_BRICK);
        self.costs.clear();
        self.failure = None;
    }

    #[inline(always)]
    pub fn number(&mut self, cell: Point) -> u32 {
        let number = self.ids.number(cell, 0);
        if self.open.holds(number as usize) { number } else { self.grow(number) }
    }

    #[cold]
    fn grow(&mut self, number: u32) -> u32 {
        let grown = self.known.grow(self.ids.len()).and_then(|()| self.open.grow(self.ids.len()));
        // Until the error is reported, the cell at the same place in the first brick stands in for this one.
        let number = if grown.is_ok() { number } else { self.ids.in_first_brick(number) };
        self.failure = self.failure.take().or(grown.err());
        number
    }

    /// Takes the error of a callback, or of a lack of memory.
    #[inline]
    pub fn check(&mut self) -> crate::Result<()> {
        self.failure.take().map_or_else(|| self.ids.check_room(), Err)
    }

    /// Whether every open cell read so far costs 1.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.costs.is_empty()
    }

    /// The cost of an open cell that has been read; 1 for any other.
    #[inline(always)]
    pub fn terrain(&self, number: u32) -> f64 {
        self.costs.get(number as usize).copied().unwrap_or(1.0)
    }

    /// A cell's cost, or `None` for a wall.
    #[inline]
    pub fn cost(&mut self, reader: &Reader, cell: Point) -> Option<f64> {
        let number = self.number(cell);
        (self.row(reader, number, cell, 1) == 1).then(|| self.terrain(number))
    }

    /// Which of `count` cells are open, along x from `first`, whose number is given. They must all
    /// lie in one brick.
    #[inline(always)]
    pub fn row(&mut self, reader: &Reader, number: u32, first: Point, count: u32) -> u64 {
        let unknown = |cache: &Self| !cache.known.peek(number as usize) & low_bits(count);
        let cell = |x: usize| Point { x: first.x + x as i32, ..first };
        let read: &dyn Fn(Point) -> crate::Result<Cell> = match reader.read {
            Read::Cells(read) => &**read,
            Read::Chunks(chunks) => &|cell| chunks.cell(cell),
            Read::Tiles(_) => {
                while unknown(self) != 0 {
                    let Point { x, y, z } = cell(unknown(self).trailing_zeros() as usize);
                    self.tile(reader, Point::new(x & !7, y & !7, z));
                }
                return self.open.peek(number as usize) & low_bits(count);
            }
        };
        let mut open = self.open.peek(number as usize) & low_bits(count);
        for x in ones(unknown(self)) {
            open |= u64::from(self.read(reader, read, number as usize + x, cell(x))) << x;
        }
        open
    }

    /// The open cells of a tile, as [`World::tiles`](super::World::tiles) has them. Bricks must be large.
    #[inline(never)]
    pub fn tile(&mut self, reader: &Reader, corner: Point) -> u64 {
        let (first, down) = (self.number(corner), Point::new(0, 1, 0));
        let stride = self.ids.offset(down) as u32;
        let number = |y: i32| first + y as u32 * stride;
        let read = match reader.read {
            Read::Tiles(read) if !self.known.get(first as usize) => read,
            _ => return (0..8).map(|y| self.row(reader, number(y), corner + down * y, 8) << (8 * y)).sum(),
        };
        let inside = reader.bounds.overlap(Bounds::new(corner, corner + Point::new(7, 7, 0)));
        let open = inside.filter(|_| self.failure.is_none()).map_or(0, |inside| {
            let (size, at) = (inside.size(), inside.min - corner);
            let mask = (low_bits(size.x as u32) * 0x0101_0101_0101_0101) & low_bits(8 * size.y as u32);
            read(corner).map_err(|error| self.failure = Some(error)).unwrap_or(0) & mask << (8 * at.y + at.x)
        });
        for (y, row) in (0..).zip(open.to_le_bytes()) {
            (*self.known.byte(number(y) as usize), *self.open.byte(number(y) as usize)) = (!0, row);
        }
        open
    }

    #[inline(always)]
    fn read(
        &mut self,
        reader: &Reader,
        read: &dyn Fn(Point) -> crate::Result<Cell>,
        number: usize,
        cell: Point,
    ) -> bool {
        self.known.flip(number);
        if !reader.bounds.contains(cell) || self.failure.is_some() {
            return false;
        }
        let open = match read(cell) {
            Ok(Cell::Wall) => false,
            Ok(Cell::Open(1.0)) if reader.cheapest.is_none_or(|cheapest| cheapest <= 1.0) => true,
            other => self.price(reader, number, cell, other),
        };
        self.open.flip_if(number, open);
        open
    }

    #[inline(never)]
    fn price(&mut self, reader: &Reader, number: usize, cell: Point, found: crate::Result<Cell>) -> bool {
        let keep = |found: Cell| {
            let cost = found.checked(cell)?.cost().unwrap_or_default();
            let problem = match reader.cheapest {
                Some(cheapest) if cost >= cheapest => {
                    self.costs.try_resize(self.costs.len().max(self.ids.len()), 1.0)?;
                    self.costs[number] = cost;
                    return Ok(());
                }
                Some(cheapest) => format!("the world's cheapest cost was given as {cheapest}"),
                None => "in a world that is not given its `cheapest` cost, every open cell must cost 1".into(),
            };
            Err(Error::invalid(format!("cell {cell} costs {cost}, but {problem}")))
        };
        self.failure = found.and_then(keep).err();
        self.failure.is_none()
    }

    pub fn memory(&self) -> usize {
        self.ids.memory() + self.known.memory() + self.open.memory() + 8 * self.costs.capacity()
    }
}
