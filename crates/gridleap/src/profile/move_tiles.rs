//! A walker's places to stand, each with its legal moves, kept tile by tile as searches come to them.
//!
//! A tile is a large brick of [`SparseNodeIds`]. Those that hold only air or rock are never made.

use super::{DerivedTable, Profile, Table, UnitMap};
use crate::geometry::{Geometry, SparseNodeIds};
use crate::grid::{Change, Part};
use crate::memory::bytes_of;
use crate::movement::{Cost, MoveSet};
use crate::{Bounds, Point, Result};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const WORDS: usize = SparseNodeIds::LARGEST_BRICK / 64;

/// The moves out of each place of one tile, or those into it.
#[derive(Debug)]
pub(crate) struct MoveTile {
    /// A bit for each cell that is a place, unless a portal, a seam or a very long move makes it irregular.
    pub places: [u64; WORDS],
    pub places_before: [u16; WORDS],
    /// Where each place's moves begin, and where the last one's end.
    pub starts: Vec<u32>,
    pub moves: Vec<TileMove>,
    /// What each costs. Empty where all land on cells that cost 1.
    pub costs: Vec<Cost>,
    /// A bit for each [side](TileMove::side) to which any move leads.
    pub sides: u32,
}

/// A move's number in the list of moves, and where its other end is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileMove(u32);

impl TileMove {
    /// `None` if the other end lies beyond the bricks that touch this one.
    pub fn new(number: usize, brick: Bounds, end: Point) -> Option<Self> {
        let (size, from_first) = (brick.size(), end - brick.min);
        let bits = size.map(|side| side.ilog2() as i32);
        let (side, within) =
            (from_first.zip(bits, |a, bits| a >> bits), from_first.zip(size, |a, side| a & (side - 1)));
        let place = |Point { x, y, z }, size: Point| ((z * size.y + y) * size.x + x) as u32;
        let around = place(side + Point::splat(1, 3), Point::splat(3, 3));
        (side.reach() <= 1).then(|| Self((number as u32) << 17 | around << 12 | place(within, size)))
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        self.0 as usize >> 17
    }

    /// Which of the 3 x 3 x 3 bricks around its own holds the other end.
    #[inline(always)]
    pub fn side(self) -> usize {
        (self.0 as usize >> 12) % 32
    }

    /// The other end's number within that brick.
    #[inline(always)]
    pub fn cell(self) -> u32 {
        self.0 % SparseNodeIds::LARGEST_BRICK as u32
    }

    /// The first cell of the brick on a side of one.
    pub fn first_cell(brick: Bounds, side: usize) -> Point {
        let side = Point::new(side as i32 % 3 - 1, side as i32 / 3 % 3 - 1, side as i32 / 9 - 1);
        brick.min + side.zip(brick.size(), |side, size| side * size)
    }
}

impl MoveTile {
    pub const EMPTY: Self = Self {
        places: [0; WORDS],
        places_before: [0; WORDS],
        starts: Vec::new(),
        moves: Vec::new(),
        costs: Vec::new(),
        sides: 0,
    };

    /// Where the moves of a cell are, if it is a place. Cells are numbered as in their brick.
    #[inline(always)]
    pub fn moves_of(&self, cell: usize) -> Option<Range<usize>> {
        let word = cell / 64 % WORDS;
        let up_to_cell = self.places[word] << (63 - cell % 64);
        (up_to_cell >> 63 == 1).then(|| {
            let next = usize::from(self.places_before[word]) + up_to_cell.count_ones() as usize;
            self.starts[next - 1] as usize..self.starts[next] as usize
        })
    }

    fn memory(&self) -> usize {
        size_of::<Self>() + bytes_of(&self.starts) + bytes_of(&self.moves) + bytes_of(&self.costs)
    }
}

/// A tile, and the part of it that edits have outdated.
type Kept = (Arc<MoveTile>, Option<Bounds>);

/// The tiles by their first cell, and by whether they hold the moves into each place.
#[derive(Debug, Default)]
pub(crate) struct MoveTiles(Mutex<FxHashMap<(Point, bool), Kept>>);

impl MoveTiles {
    fn lock(&self) -> MutexGuard<'_, FxHashMap<(Point, bool), Kept>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The tile for a brick. If there is no current one, `renew` is given an old one and the part to work out anew.
    pub fn get(
        &self,
        brick: Bounds,
        backward: bool,
        renew: impl FnOnce(&MoveTile, Bounds) -> Result<MoveTile>,
    ) -> Result<Arc<MoveTile>> {
        // The lock is not held while a tile is made, which may call the game.
        let kept = self.lock().get(&(brick.min, backward)).cloned();
        let tile = Arc::new(match kept {
            Some((tile, None)) => return Ok(tile),
            Some((tile, Some(outdated))) => renew(&tile, outdated)?,
            None => renew(&MoveTile::EMPTY, brick)?,
        });
        let mut tiles = self.lock();
        tiles.try_reserve(1)?;
        tiles.insert((brick.min, backward), (tile.clone(), None));
        Ok(tile)
    }

    /// Notes that the cells of an area have changed.
    pub fn outdate(&mut self, move_set: &MoveSet, geometry: &Geometry, cells: Bounds) {
        let Some(gait) = &move_set.gait else { return };
        let tiles = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        for area in geometry.pieces(cells.plus(gait.extent)) {
            for brick in SparseNodeIds::large_bricks_in(geometry.dimensions, area) {
                for key in [(brick.min, false), (brick.min, true)] {
                    let (Some((_, outdated)), Some(part)) = (tiles.get_mut(&key), area.overlap(brick)) else {
                        continue;
                    };
                    part.add_to(outdated);
                    if *outdated == brick.overlap(geometry.cells) {
                        tiles.remove(&key);
                    }
                }
            }
        }
    }
}

impl Table for MoveTiles {
    fn memory(&self) -> usize {
        let tiles = self.lock();
        tiles.capacity() * size_of::<((Point, bool), Kept)>()
            + tiles.values().map(|kept| kept.0.memory()).sum::<usize>()
    }
}

impl DerivedTable for MoveTiles {
    fn is_shared(a: &Profile, b: &Profile) -> bool {
        a == b
    }

    fn build(_: &UnitMap) -> Result<Self> {
        Ok(Self::default())
    }

    fn repair(&mut self, map: &UnitMap, changes: &mut dyn Iterator<Item = Change>) -> Result<()> {
        let changes = changes.filter(|change| change.part != Part::Index);
        changes.for_each(|change| self.outdate(map.move_set, &map.geometry, change.area));
        Ok(())
    }
}
