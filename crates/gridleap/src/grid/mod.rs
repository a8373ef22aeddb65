//! A map's cells, edges and portals, apart from any way of moving on them.

mod bits;
mod costs;
mod edges;
mod edit;
mod links;
mod log;
mod packed;
mod padded;
mod portals;

pub(crate) use bits::{Bits, flood_up, low_bits, ones};
pub(crate) use costs::Costs;
pub use edges::Edge;
pub(crate) use edit::StagedCells;
pub(crate) use links::{Links, NO_LINKS};
pub(crate) use log::{Change, ChangeLog, Part, Version};
pub(crate) use packed::PackedIds;
pub(crate) use padded::PaddedIndex;

use crate::geometry::{Geometry, Lattice};
use crate::{Bounds, Cell, Point, Result, memory};

/// Whatever is stored by cell goes by the cell's place in `padded`.
#[derive(Debug)]
pub(crate) struct Grid {
    pub padded: PaddedIndex,
    /// In whole cells. Its lattice says which cells share a side.
    pub geometry: Geometry,
    pub open: Bits,
    pub open_cells: usize,
    /// A closed cell keeps its cost here.
    pub costs: Costs,
    /// Empty while every cell is of kind 0.
    pub kinds: Vec<u8>,
    pub links: Links,
    pub log: ChangeLog,
}

impl Grid {
    /// Squares or voxels that are all walls.
    pub fn walled(size: &[u32]) -> Result<Self> {
        let padded = PaddedIndex::new(size)?;
        let (cells, dimensions) = (padded.cells(), size.len());
        Ok(Self {
            padded,
            geometry: Geometry { lattice: Lattice::Square, dimensions, cells, subdivisions: 1, wrap: [false; 3] },
            open: Bits::new(padded.len)?,
            open_cells: 0,
            costs: Costs::default(),
            kinds: Vec::new(),
            links: Links::default(),
            log: ChangeLog::new(padded.len),
        })
    }

    /// The copy has an identity and a log of its own.
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            open: self.open.try_clone()?,
            costs: self.costs.try_clone()?,
            kinds: memory::copied(&self.kinds)?,
            links: self.links.try_clone()?,
            log: ChangeLog::new(self.padded.len),
            ..*self
        })
    }

    /// The place of a cell that the user named, or an error if it is off the map.
    #[inline]
    pub fn index(&self, cell: Point) -> Result<usize> {
        self.geometry.position("the cell", cell).map(|cell| self.padded.index(cell))
    }

    #[inline]
    pub fn get(&self, cell: Point) -> Result<Cell> {
        let index = self.index(cell)?;
        Ok(if self.open.get(index) { Cell::Open(self.costs.get(index)) } else { Cell::Wall })
    }

    #[inline(always)]
    pub fn kind(&self, index: usize) -> u8 {
        self.kinds.get(index).copied().unwrap_or(0)
    }

    /// The box between two corners that the user named.
    pub fn area(&self, corner: Point, opposite: Point) -> Result<Bounds> {
        self.index(corner).and(self.index(opposite)).map(|_| Bounds::new(corner, opposite))
    }

    pub fn memory(&self) -> usize {
        self.open.memory() + self.costs.memory() + self.kinds.capacity() + self.links.memory() + self.log.memory()
    }
}
