//! The map: cells, rules, and the tables that edits keep up to date.

mod bits;
mod build;
mod edges;
mod edit;
mod hex_sweeper;
mod jumps;
mod labels;
mod landmarks;
mod layer;
mod layout;
mod links;
mod padded;
mod portals;
mod regions;
mod sweeper;
mod terrain;

pub(crate) use bits::{Bits, low_bits, ones};
pub use edges::Edge;
use edges::Edges;
pub(crate) use hex_sweeper::HexSweeper;
pub(crate) use jumps::Jumps;
pub(crate) use labels::{Label, Labels, Ranks, Sweeps};
pub(crate) use landmarks::{LandmarkEstimate, Landmarks};
pub(crate) use layer::Layer;
pub(crate) use layout::Layout;
pub(crate) use links::{Links, NO_LINKS};
pub(crate) use padded::PaddedIndex;
use portals::Portals;
pub(crate) use regions::Regions;
pub(crate) use sweeper::{CornerScanner, Hit, PackedIds, Stretch, Sweeper};
pub(crate) use terrain::Terrain;

use crate::movement::jump_points::JumpRule;
use crate::{Bounds, Cell, Movement, Point, Result, limits};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

/// A grid of squares, hexes or voxels, with the rules for moving on it.
///
/// Edits take effect at once. A map can be shared between threads, each with a
/// [`Finder`](crate::Finder) of its own.
///
/// ```
/// use gridleap::{Cell, Map};
/// let mut map = Map::open([5, 3])?;
/// map.fill((2, 0), (2, 1), Cell::Wall)?;
/// map.set((2, 2), 3.0)?; // mud
/// assert_eq!(map.find((0, 2), (4, 2))?.cost(), Some(6.0));
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Debug)]
pub struct Map {
    pub(crate) layout: Layout,
    pub(crate) terrain: Terrain,
    base: Layer,
    /// The layers for units of size 2 and up.
    larger: Box<[OnceLock<Box<Layer>>; limits::MAX_UNIT_SIZE as usize - 1]>,
    pub(crate) open_cells: usize,
    /// Dropped by every edit.
    pub(crate) index: Option<Arc<Index>>,
    pub(crate) version: Version,
    /// What the cells that `set_open` closed cost before, where that was not 1.
    closed_costs: BTreeMap<Point, f64>,
    patch: edit::Patch,
}

#[derive(Debug)]
pub(crate) enum Index {
    Labels(Labels),
    Landmarks(Landmarks),
}

/// Which map or world this is, and how many times it has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Version {
    pub identity: u64,
    pub revision: u64,
}

impl Version {
    pub fn new() -> Self {
        static IDENTITIES: AtomicU64 = AtomicU64::new(1);
        Self { identity: IDENTITIES.fetch_add(1, Ordering::Relaxed), revision: 0 }
    }
}

impl Map {
    fn assemble(layout: Layout, cells: Bits, terrain: Terrain, open_cells: usize) -> Self {
        Self {
            base: Layer::base(cells, &layout),
            larger: Box::new([const { OnceLock::new() }; _]),
            layout,
            terrain,
            open_cells,
            index: None,
            version: Version::new(),
            closed_costs: BTreeMap::new(),
            patch: edit::Patch::default(),
        }
    }

    /// The first and last cell.
    pub fn bounds(&self) -> Bounds {
        self.layout.geometry.cells
    }

    /// Width, height and depth; the depth of a flat map is 1.
    pub fn size(&self) -> [u32; 3] {
        <[i32; 3]>::from(self.layout.padded.size).map(i32::unsigned_abs)
    }

    /// 2 for squares and hexes, 3 for voxels.
    pub fn dimensions(&self) -> usize {
        self.layout.geometry.dimensions
    }

    /// The way of moving in force.
    pub fn movement(&self) -> &Movement {
        &self.layout.move_set.movement
    }

    /// Whether the map wraps around along x, y and z.
    pub fn wrap(&self) -> [bool; 3] {
        self.layout.geometry.wrap
    }

    /// What a cell holds.
    #[inline]
    pub fn get(&self, cell: impl Into<Point>) -> Result<Cell> {
        let cell = cell.into();
        self.layout.geometry.position("the cell", cell)?;
        let index = self.layout.padded.index(cell);
        Ok(if self.base.open.get(index) { Cell::Open(self.terrain.cost(index)) } else { Cell::Wall })
    }

    /// Whether a cell is on the map and not a wall.
    #[inline]
    pub fn is_open(&self, cell: impl Into<Point>) -> bool {
        let cell = cell.into();
        self.bounds().contains(cell) && self.base.open.get(self.layout.padded.index(cell))
    }

    /// Every edge that is not open: each thin wall once, and each one-way edge in its direction.
    pub fn edges(&self) -> impl Iterator<Item = (Point, Point, Edge)> {
        self.layout.links.edges.bars_in(&self.layout.geometry, self.bounds()).filter_map(|(from, _, to, both_ways)| {
            match both_ways {
                true => (from < to).then_some((from, to, Edge::Wall)),
                false => Some((to, from, Edge::OneWay)),
            }
        })
    }

    /// Every portal's entrance, exit and cost.
    pub fn portals(&self) -> impl Iterator<Item = (Point, Point, f64)> {
        self.layout.links.portals.iter()
    }

    /// Every cell that [`Self::set_open`] has closed and that will cost other than 1 when reopened,
    /// with that cost.
    pub fn closed_costs(&self) -> impl Iterator<Item = (Point, f64)> {
        self.closed_costs.iter().map(|(&cell, &cost)| (cell, cost))
    }

    /// A clone, or an error if there is not enough memory for one.
    pub fn try_clone(&self) -> Result<Self> {
        Ok(self.clone())
    }

    /// How many cells are walls.
    pub fn wall_count(&self) -> usize {
        self.size().iter().map(|&side| side as usize).product::<usize>() - self.open_cells
    }

    /// How many separate regions the open cells form. `None` with custom offsets, a step size or
    /// anything one-way, where being connected is not a matter of regions.
    pub fn region_count(&self) -> Option<usize> {
        Regions::are_exact(&self.layout).then(|| self.base.regions(&self.layout).map(|regions| regions.count()))?
    }

    /// A number that grows with every edit that changes something, and with every `prepare`.
    pub fn revision(&self) -> u64 {
        self.version.revision
    }

    /// Builds now the tables that the first query would build. No answer depends on it.
    pub fn warm_up(&self) {
        drop(self.base.regions(&self.layout));
        if !self.terrain.is_plain() {
            self.terrain.uneven(&self.layout);
        }
        self.layout.move_set.metric(self.layout.geometry.wraps());
        match self.jump_rule().filter(|_| Jumps::suit(&self.layout.padded)) {
            Some(rule) => _ = (self.base.jumps(&self.layout, rule), rule.turn_table()),
            None => _ = self.layout.move_set.stencils(),
        }
    }

    /// The bytes that the index holds; 0 without one.
    pub fn index_memory(&self) -> usize {
        self.labels().map_or(0, Labels::memory) + self.landmarks().map_or(0, Landmarks::memory)
    }

    #[inline]
    pub(crate) fn labels(&self) -> Option<&Labels> {
        if let Index::Labels(labels) = self.index.as_deref()? { Some(labels) } else { None }
    }

    #[inline]
    pub(crate) fn landmarks(&self) -> Option<&Landmarks> {
        if let Index::Landmarks(landmarks) = self.index.as_deref()? { Some(landmarks) } else { None }
    }

    /// The bytes that the map holds, with its tables and its index.
    pub fn memory(&self) -> usize {
        let larger = self.larger.iter().filter_map(OnceLock::get).map(|layer| layer.memory());
        self.base.memory()
            + self.index_memory()
            + larger.sum::<usize>()
            + self.terrain.memory()
            + self.layout.links.memory()
    }

    #[inline]
    pub(crate) fn cheapest(&self) -> f64 {
        self.terrain.cheapest(self.open_cells)
    }

    /// How to jump here, if the moves and the terrain allow it.
    #[inline]
    pub(crate) fn jump_rule(&self) -> Option<JumpRule> {
        JumpRule::of(&self.layout.move_set).filter(|_| self.terrain.is_plain())
    }

    #[inline]
    pub(crate) fn layer(&self, size: i32) -> &Layer {
        match size {
            1 => &self.base,
            _ => self.larger[size as usize - 2]
                .get_or_init(|| Box::new(Layer::for_size(size, &self.base.open, &self.layout))),
        }
    }
}

/// The copy is a map of its own: paused searches and fields do not carry over to it.
/// It shares the index until either is edited.
impl Clone for Map {
    fn clone(&self) -> Self {
        let copy = Self::assemble(self.layout.clone(), self.base.open.clone(), self.terrain.clone(), self.open_cells);
        Self { index: self.index.clone(), closed_costs: self.closed_costs.clone(), ..copy }
    }
}
