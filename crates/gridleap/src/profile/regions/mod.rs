//! Which positions are connected, kept in two levels so that an edit redoes little.
//!
//! Each tile of 4096 cells joins its runs of open cells into *pieces*. The regions join the pieces
//! of all tiles, and are redone only when an edit changes a tile's pieces or what they touch.

mod forest;
mod joins;
mod upkeep;

use self::joins::{Join, joins};
use super::{DerivedTable, Profile, Table, UnitMap};
use crate::grid::{Change, Part, ones};
use crate::memory::{bytes_of, collected, filled};
use crate::{Bounds, Point, Result};

/// 64 of a tile's cells, which is one row unless the map is narrow.
#[derive(Clone, Copy, Debug, Default)]
struct Word {
    /// The first cell of each run.
    starts: u64,
    runs_before: u16,
}

#[derive(Clone, Debug, Default)]
struct Tile {
    words: Vec<Word>,
    piece_of_run: Vec<u16>,
    pieces: u16,
    /// A piece of this tile, and a cell of another that it touches.
    contacts: Vec<(u16, Point)>,
    /// The same as a piece of this tile, the other tile and its piece, each once.
    bonds: Vec<(u16, u32, u16)>,
    /// For each of its cells that may be the end of a portal, the piece if it is open.
    portal_pieces: Vec<Option<u16>>,
    first_piece: u32,
    stale: bool,
    unbonded: bool,
}

#[derive(Clone, Copy, Debug)]
enum Joining {
    /// Joining the bonds of this tile.
    Tile(usize),
    /// Giving this piece the number of its region.
    Piece(usize),
}

/// Positions in different regions cannot reach each other. Whether those in one region can is told by
/// [`UnitMap::has_exact_regions`]. Coordinates are counted from the map's first cell, except in the
/// public methods.
#[derive(Debug)]
pub(crate) struct Regions {
    origin: Point,
    /// A tile's size, as powers of two.
    shift: Point,
    across: Point,
    joins: Vec<Join>,
    tiles: Vec<Tile>,
    /// The tiles whose pieces are still to be found, and those whose bonds are.
    stale: Vec<Point>,
    unbonded: Vec<usize>,
    region_of_piece: Vec<u32>,
    /// Whether the pieces and bonds are as they were when joining began.
    joined: bool,
    /// What comes next, while `region_of_piece` is still a forest.
    joining: Option<Joining>,
    /// Whether they are being built in parts, so that a repair need not finish them.
    is_partial: bool,
    count: usize,
}

impl Table for Option<Regions> {
    fn memory(&self) -> usize {
        let of_tile = |tile: &Tile| {
            let pieces = bytes_of(&tile.words) + bytes_of(&tile.piece_of_run) + bytes_of(&tile.portal_pieces);
            pieces + bytes_of(&tile.contacts) + bytes_of(&tile.bonds)
        };
        self.as_ref().map_or(0, |Regions { tiles, region_of_piece, .. }| {
            bytes_of(tiles) + tiles.iter().map(of_tile).sum::<usize>() + bytes_of(region_of_piece)
        })
    }
}

/// `None` where the moves reach too far to have regions.
impl DerivedTable for Option<Regions> {
    fn is_shared(a: &Profile, b: &Profile) -> bool {
        a.has_the_steps_of(b)
    }

    fn build(map: &UnitMap) -> Result<Self> {
        let Some(mut regions) = Self::blank(map)?.flatten() else { return Ok(None) };
        regions.refresh(map, usize::MAX).map(|_| Some(regions))
    }

    fn blank(map: &UnitMap) -> Result<Option<Self>> {
        let Some(joins) = joins(map) else { return Ok(None) };
        let shift = tile_shape(map.padded.size);
        let last = map.padded.size.zip(shift, |side, shift| (side - 1) >> shift);
        let stale = collected(Bounds::new(Point::ZERO, last).cells())?;
        Ok(Some(Some(Regions {
            origin: map.padded.origin,
            shift,
            across: last.map(|last| last + 1),
            joins,
            tiles: filled(Tile { stale: true, ..Tile::default() }, stale.len())?,
            stale,
            unbonded: Vec::new(),
            region_of_piece: Vec::new(),
            joined: false,
            joining: None,
            is_partial: true,
            count: 0,
        })))
    }

    fn build_part(&mut self, map: &UnitMap, _: usize) -> Result<bool> {
        self.as_mut().map_or(Ok(true), |regions| regions.refresh(map, 1))
    }

    fn repair(&mut self, map: &UnitMap, changes: &mut dyn Iterator<Item = Change>) -> Result<()> {
        let Some(regions) = self else { return Ok(()) };
        let backlog = regions.stale.len();
        for change in changes {
            for area in map.positions_near_walls(change) {
                regions.invalidate(map, area, change.part == Part::Links)?;
            }
        }
        // What edits add is never put off, or steady ones could keep the regions from being finished.
        let added = (regions.stale.len() - backlog) * (1 + 27);
        let may_pause = regions.is_partial && (regions.joining.is_none() || added == 0 && regions.joined);
        regions.refresh(map, if may_pause { added } else { usize::MAX }).map(drop)
    }
}

/// The sides of a tile, as powers of two. What one axis of the map is too short to use goes to the others.
fn tile_shape(size: Point) -> Point {
    let needed = size.map(|side| (side as u32).next_power_of_two().ilog2() as i32);
    let x = needed.x.min(6);
    let z = needed.z.min((12 - x) / 2);
    let y = needed.y.min(12 - x - z);
    Point::new(x, y, 12 - x - y)
}

impl Regions {
    pub fn count(&self) -> usize {
        self.count
    }

    /// The region of a position where the unit fits.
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
    /// along with the walls after each such run. Bits past the row's end mean nothing.
    pub fn row_in(&self, first: Point, regions: &[u32]) -> u64 {
        let (tile, place) = self.locate(first - self.origin);
        let (tile, word) = (&self.tiles[tile], self.tiles[tile].words[place / 64]);
        let runs = ones(word.starts).zip(&tile.piece_of_run[word.runs_before.into()..]);
        let cells = runs.fold(0u64, |cells, (start, &piece)| {
            let wanted = regions.contains(&self.region_of_piece[tile.first_piece as usize + usize::from(piece)]);
            if wanted { cells | !0 << start } else { cells & !(!0 << start) }
        });
        cells >> (place % 64)
    }

    fn cells_of(&self, tile: Point) -> Bounds {
        let first = |tile: Point| tile.zip(self.shift, |a, shift| a << shift);
        Bounds { min: first(tile), max: first(tile.map(|a| a + 1)).map(|a| a - 1) }
    }

    #[inline]
    fn number(&self, tile: Point) -> usize {
        ((tile.z * self.across.y + tile.y) * self.across.x + tile.x) as usize
    }

    /// A cell's tile and its place there.
    #[inline]
    fn locate(&self, cell: Point) -> (usize, usize) {
        let within = cell.zip(self.shift, |a, shift| a & ((1 << shift) - 1));
        let tile = self.number(cell.zip(self.shift, |a, shift| a >> shift));
        (tile, ((within.z << self.shift.y | within.y) << self.shift.x | within.x) as usize)
    }

    /// An open cell's tile and its piece there.
    #[inline]
    fn tile_piece(&self, cell: Point) -> (usize, u16) {
        let (number, place) = self.locate(cell);
        let tile = &self.tiles[number];
        (number, tile.piece_of_run[tile.words[place / 64].run(place % 64)])
    }

    #[inline]
    fn piece(&self, cell: Point) -> u32 {
        let (tile, piece) = self.tile_piece(cell);
        self.tiles[tile].first_piece + u32::from(piece)
    }
}

impl Word {
    /// The run that holds an open cell.
    #[inline]
    fn run(&self, bit: usize) -> usize {
        usize::from(self.runs_before) + (self.starts << (63 - bit)).count_ones() as usize - 1
    }
}
