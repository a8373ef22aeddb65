//! Which open cells are connected, kept in two levels so that an edit redoes little.
//!
//! Each tile of 4096 cells joins its runs of open cells into *pieces*. The regions join the pieces
//! of all tiles, and are redone only when an edit changes a tile's pieces or what they touch.

mod forest;
mod joins;
mod upkeep;

use self::joins::{Join, joins};
use super::{Layout, ones};
use crate::{Bounds, Point};

#[derive(Clone, Copy, Debug)]
struct Row {
    /// The first cell of each run.
    starts: u64,
    runs_before: u16,
}

#[derive(Clone, Debug, Default)]
struct Tile {
    rows: Vec<Row>,
    piece_of_run: Vec<u16>,
    pieces: u16,
    /// A piece of this tile, and a cell of another that it touches.
    contacts: Vec<(u16, Point)>,
    /// The same as a piece of this tile, the other tile and its piece, each once.
    bonds: Vec<(u16, u32, u16)>,
    first_piece: u32,
    stale: bool,
}

/// Cells in different regions cannot reach each other. Cells in one region can if it is *exact*.
/// Coordinates are counted from the map's first cell, except in the public methods.
#[derive(Debug)]
pub(crate) struct Regions {
    origin: Point,
    /// A tile's size, as powers of two.
    shift: Point,
    across: Point,
    joins: Vec<Join>,
    tiles: Vec<Tile>,
    stale: Vec<Point>,
    region_of_piece: Vec<u32>,
    joined: bool,
    count: usize,
}

impl Regions {
    pub fn new(layout: &Layout) -> Option<Self> {
        let shift = if layout.geometry.dimensions == 3 { Point::new(6, 3, 3) } else { Point::new(6, 6, 0) };
        let last = layout.padded.size.zip(shift, |side, shift| (side - 1) >> shift);
        let stale: Vec<Point> = Bounds::new(Point::ZERO, last).cells().collect();
        Some(Self {
            origin: layout.padded.origin,
            shift,
            across: last.map(|last| last + 1),
            joins: joins(layout)?,
            tiles: vec![Tile { stale: true, ..Tile::default() }; stale.len()],
            stale,
            region_of_piece: Vec::new(),
            joined: false,
            count: 0,
        })
    }

    pub fn are_exact(layout: &Layout) -> bool {
        layout.move_set.is_standard() && layout.links.is_symmetric()
    }

    #[inline]
    pub fn is_current(&self) -> bool {
        self.joined && self.stale.is_empty()
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The region of an open cell.
    #[inline]
    pub fn of(&self, cell: Point) -> u32 {
        self.region_of_piece[self.piece(cell - self.origin) as usize]
    }

    /// The cells of the tile that holds a cell, which may stick out of the map.
    pub fn tile_around(&self, cell: Point) -> Bounds {
        self.cells_of((cell - self.origin).zip(self.shift, |a, shift| a >> shift)).shifted(self.origin)
    }

    /// Whether the tile that holds a cell has any part of these regions.
    pub fn tile_has(&self, cell: Point, regions: &[u32]) -> bool {
        let tile = &self.tiles[self.locate(cell - self.origin).0];
        let pieces = &self.region_of_piece[tile.first_piece as usize..][..tile.pieces.into()];
        pieces.iter().any(|region| regions.contains(region))
    }

    /// Of a tile's row, given by its first cell, the cells in runs that belong to these regions,
    /// along with the walls after each such run.
    pub fn row_in(&self, first: Point, regions: &[u32]) -> u64 {
        let (tile, row) = self.locate(first - self.origin);
        let (tile, row) = (&self.tiles[tile], self.tiles[tile].rows[row]);
        ones(row.starts).zip(&tile.piece_of_run[row.runs_before.into()..]).fold(0, |cells, (start, &piece)| {
            let wanted = regions.contains(&self.region_of_piece[tile.first_piece as usize + usize::from(piece)]);
            if wanted { cells | !0 << start } else { cells & !(!0 << start) }
        })
    }

    fn cells_of(&self, tile: Point) -> Bounds {
        let first = |tile: Point| tile.zip(self.shift, |a, shift| a << shift);
        Bounds { min: first(tile), max: first(tile.map(|a| a + 1)).map(|a| a - 1) }
    }

    #[inline]
    fn number(&self, tile: Point) -> usize {
        ((tile.z * self.across.y + tile.y) * self.across.x + tile.x) as usize
    }

    /// A cell's tile and its row there.
    #[inline]
    fn locate(&self, cell: Point) -> (usize, usize) {
        let within = cell.zip(self.shift, |a, shift| a & ((1 << shift) - 1));
        let tile = self.number(cell.zip(self.shift, |a, shift| a >> shift));
        (tile, (within.z << self.shift.y | within.y) as usize)
    }

    /// An open cell's tile and its piece there.
    #[inline]
    fn tile_piece(&self, cell: Point) -> (usize, u16) {
        let (number, row) = self.locate(cell);
        let tile = &self.tiles[number];
        (number, tile.piece_of_run[tile.rows[row].run(cell.x as usize & 63)])
    }

    #[inline]
    fn piece(&self, cell: Point) -> u32 {
        let (tile, piece) = self.tile_piece(cell);
        self.tiles[tile].first_piece + u32::from(piece)
    }

    pub fn memory(&self) -> usize {
        fn of<T>(list: &Vec<T>) -> usize {
            list.capacity() * size_of::<T>()
        }
        let tile = |tile: &Tile| of(&tile.rows) + of(&tile.piece_of_run) + of(&tile.contacts) + of(&tile.bonds);
        of(&self.tiles) + self.tiles.iter().map(tile).sum::<usize>() + of(&self.region_of_piece)
    }
}

impl Row {
    /// The run that holds an open cell.
    #[inline]
    fn run(&self, x: usize) -> usize {
        usize::from(self.runs_before) + (self.starts << (63 - x)).count_ones() as usize - 1
    }
}
