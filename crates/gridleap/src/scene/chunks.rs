//! The chunks that a world has been given, and reading cells from them.

use super::{Chunk, World};
use crate::profile::{MoveTiles, Table};
use crate::{Bounds, Cell, Error, ErrorKind, Point, Result, limits};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// `None` is a chunk that is not loaded.
type Loaded = Option<Arc<Chunk>>;

/// The chunks that searches have asked for, and what was worked out from them.
#[derive(Debug)]
pub(super) struct Chunks {
    pub size: Point,
    kept: Mutex<FxHashMap<Point, Loaded>>,
    pub move_tiles: MoveTiles,
}

impl Chunks {
    /// Refuses sides that no chunk can have.
    pub fn checked_size(sides: &[u32]) -> Result<Point> {
        let written = sides.iter().map(u32::to_string).collect::<Vec<_>>().join("x");
        if !(2..=3).contains(&sides.len()) || sides.contains(&0) {
            return Err(Error::invalid(format!("a chunk's size is {written}, but needs 2 or 3 sides of 1 or more")));
        }
        if sides.iter().map(|&side| u128::from(side)).product::<u128>() > limits::MAX_CHUNK_CELLS.into() {
            let message = format!("a {written} chunk is past the limit of {} cells", limits::MAX_CHUNK_CELLS);
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok([0, 1, 2].map(|axis| sides.get(axis).map_or(1, |&side| side as i32)).into())
    }

    pub fn new(size: Point) -> Self {
        Self { size, kept: Mutex::default(), move_tiles: MoveTiles::default() }
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<Point, Loaded>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn cells_of(&self, number: Point) -> Bounds {
        let min = number.zip(self.size, |number, side| number * side);
        Bounds { min, max: min + self.size.map(|side| side - 1) }
    }

    /// Forgets a chunk, and gives its cells if it had been asked for.
    pub fn forget(&mut self, number: Point) -> Option<Bounds> {
        self.lock().remove(&number).map(|_| self.cells_of(number))
    }

    pub fn memory(&self) -> usize {
        let kept = self.lock();
        let cells: usize = kept.values().flatten().map(|chunk| chunk.memory()).sum();
        kept.capacity() * size_of::<(Point, Loaded)>() + cells + self.move_tiles.memory()
    }
}

/// Reads a world's cells from its chunks, and asks the game for those that it lacks.
pub(crate) struct ChunkReader<'a> {
    pub(super) world: &'a World,
    pub(super) load: Box<dyn Fn(Point) -> Result<Option<Chunk>> + 'a>,
    /// The chunk that was read last, and its cells.
    pub(super) latest: RefCell<Option<(Bounds, Loaded)>>,
}

impl<'a> ChunkReader<'a> {
    /// A cell as the world's costs of kinds make it.
    pub fn cell(&self, cell: Point) -> Result<Cell> {
        self.read(cell, Cell::Wall, |chunk, index| match self.world.profile.kind_costs.as_deref() {
            None => chunk.cost(index).into(),
            Some(costs) => {
                let kind = usize::from(chunk.kind(index));
                chunk.cost(index).filter(|_| !costs.walls[kind]).map(|cost| cost * costs.factors[kind]).into()
            }
        })
    }

    pub fn kind(&self, cell: Point) -> Result<u8> {
        self.read(cell, 0, Chunk::kind)
    }

    /// What the world keeps for a walker, and the revision of the world that it is right for.
    pub fn move_tiles(&self) -> (&'a MoveTiles, u64) {
        (&self.world.chunks.move_tiles, self.world.version.revision)
    }

    #[inline]
    fn read<T>(&self, cell: Point, unloaded: T, read: impl FnOnce(&Chunk, usize) -> T) -> Result<T> {
        if !self.latest.borrow().as_ref().is_some_and(|(cells, _)| cells.contains(cell)) {
            self.turn_to(cell)?;
        }
        let Some((cells, Some(chunk))) = &*self.latest.borrow() else { return Ok(unloaded) };
        let (at, size) = (cell - cells.min, self.world.chunks.size);
        Ok(read(chunk, ((at.z * size.y + at.y) * size.x + at.x) as usize))
    }

    #[inline(never)]
    fn turn_to(&self, cell: Point) -> Result<()> {
        let chunks = &self.world.chunks;
        let number = cell.zip(chunks.size, i32::div_euclid);
        // The lock is not held while the game is called.
        let (cells, kept) = (chunks.cells_of(number), chunks.lock().get(&number).cloned());
        let chunk = match kept {
            Some(chunk) => chunk,
            None => {
                let chunk = (self.load)(number)?.map(Arc::new);
                if let Some(given) = chunk.as_ref().map(|chunk| chunk.len()).filter(|&len| len as u64 != cells.count())
                {
                    let wanted = cells.count();
                    return Err(Error::invalid(format!("chunk {number} has {given} cells, but must have {wanted}")));
                }
                let mut kept = chunks.lock();
                kept.try_reserve(1)?;
                kept.entry(number).or_insert(chunk).clone()
            }
        };
        self.latest.replace(Some((cells, chunk)));
        Ok(())
    }
}
