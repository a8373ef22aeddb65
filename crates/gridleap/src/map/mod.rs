//! The map: a grid, its own profile, and the tables derived from them.

mod build;
mod edit;
mod preparation;
mod prepare;
mod profiled;
mod survey;

pub use preparation::Preparation;
pub use profiled::ProfiledMap;
pub use survey::{Checkpoint, Exits, Survey};

use crate::grid::{Grid, StagedCells};
use crate::profile::Tables;
use crate::scene::View;
use crate::{Bounds, Cell, Edge, Field, Footprint, Movement, Outcome, Point, Profile, Result, Scene, Searchable};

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
    grid: Grid,
    /// The way of moving for the queries that name no other.
    profile: Profile,
    tables: Tables,
    staged: StagedCells,
}

impl Map {
    /// The first and last cell.
    pub fn bounds(&self) -> Bounds {
        self.grid.geometry.cells
    }

    /// Width, height and depth; the depth of a flat map is 1.
    pub fn size(&self) -> [u32; 3] {
        <[i32; 3]>::from(self.grid.padded.size).map(i32::unsigned_abs)
    }

    /// 2 for squares and hexes, 3 for voxels.
    pub fn dimensions(&self) -> usize {
        self.grid.geometry.dimensions
    }

    /// The way of moving in force.
    pub fn movement(&self) -> &Movement {
        self.profile.movement()
    }

    /// Whether the map wraps around along x, y and z.
    pub fn wrap(&self) -> [bool; 3] {
        self.grid.geometry.wrap
    }

    /// What a cell holds.
    #[inline]
    pub fn get(&self, cell: impl Into<Point>) -> Result<Cell> {
        self.grid.get(cell.into())
    }

    /// Whether a cell is on the map and not a wall.
    #[inline]
    pub fn is_open(&self, cell: impl Into<Point>) -> bool {
        let cell = cell.into();
        self.bounds().contains(cell) && self.grid.open.get(self.grid.padded.index(cell))
    }

    /// A cell's kind, which is 0 unless it was set.
    #[inline]
    pub fn kind(&self, cell: impl Into<Point>) -> Result<u8> {
        Ok(self.grid.kind(self.grid.index(cell.into())?))
    }

    /// Whether any cell has been given a kind other than 0.
    pub fn has_kinds(&self) -> bool {
        !self.grid.kinds.is_empty()
    }

    /// Every edge that is not open: each thin wall once, and each one-way edge in its direction.
    pub fn edges(&self) -> impl Iterator<Item = (Point, Point, Edge)> {
        self.grid.links.edges.bars_in(&self.grid.geometry, self.bounds()).filter_map(|(from, _, to, both_ways)| {
            match both_ways {
                true => (from < to).then_some((from, to, Edge::Wall)),
                false => Some((to, from, Edge::OneWay)),
            }
        })
    }

    /// Every portal's entrance, exit and cost.
    pub fn portals(&self) -> impl Iterator<Item = (Point, Point, f64)> {
        self.grid.links.portals.iter()
    }

    /// Every cell that [`Self::set_open`] has closed and that will cost other than 1 when reopened,
    /// with that cost.
    pub fn closed_costs(&self) -> impl Iterator<Item = (Point, f64)> {
        let cells = self.bounds().cells().take_while(|_| self.grid.costs.is_allocated());
        let closed = cells.filter(|&cell| !self.is_open(cell));
        closed.map(|cell| (cell, self.grid.costs.get(self.grid.padded.index(cell)))).filter(|&(_, cost)| cost != 1.0)
    }

    /// How many cells are walls.
    pub fn wall_count(&self) -> usize {
        self.bounds().count() as usize - self.grid.open_cells
    }

    /// A number that grows with every edit that changes something, and with every `prepare`.
    pub fn revision(&self) -> u64 {
        self.grid.log.version.revision
    }

    /// The bytes that the map holds, with its tables and its index.
    pub fn memory(&self) -> usize {
        self.grid.memory() + self.tables.memory()
    }

    /// Frees every table and index that was derived from the cells. Queries build what they need again.
    pub fn drop_tables(&mut self) {
        self.tables = Tables::default();
        self.grid.log.record_everything();
    }

    /// A clone, or an error if there is not enough memory for one.
    pub fn try_clone(&self) -> Result<Self> {
        let (profile, tables) = (self.profile.clone(), self.tables.with_indexes_only());
        Ok(Self { grid: self.grid.try_clone()?, profile, tables, staged: StagedCells::default() })
    }

    #[inline]
    fn view_for<'a>(&'a self, profile: &'a Profile) -> View<'a> {
        View::of_map(&self.grid, &self.tables, profile)
    }
}

/// Shorthands for the map's own way of moving. Those that search use a fresh [`Finder`](crate::Finder) each time.
impl Map {
    /// A shortest path between two cells.
    pub fn find(&self, start: impl Into<Point>, goal: impl Into<Point>) -> Result<Outcome> {
        self.profile.on(self).find(start, goal)
    }

    /// Every cell that can be reached from `start` within a budget.
    pub fn range(&self, start: impl Into<Point>, budget: f64) -> Result<Field> {
        self.profile.on(self).range(start, budget)
    }

    /// The cost and direction from every cell to the cheapest of these goals.
    pub fn field(&self, goals: impl IntoIterator<Item: Into<Point>>) -> Result<Field> {
        self.profile.on(self).field(goals)
    }

    /// Whether any path leads from one cell to another.
    pub fn is_connected(&self, from: impl Into<Point>, to: impl Into<Point>) -> Result<bool> {
        self.profile.on(self).is_connected(from, to)
    }

    /// How many separate regions the open cells form. `None` with custom offsets, a step size or
    /// anything one-way, where being connected is not a matter of regions, and if memory runs out.
    pub fn region_count(&self) -> Option<usize> {
        self.profile.on(self).region_count().ok()?
    }

    /// Builds now the tables that the first query would build. No answer depends on it, and if memory
    /// runs out, that query says so.
    pub fn warm_up(&self) {
        _ = self.profile.on(self).warm_up();
    }

    /// The same for the queries that give a unit size or a footprint.
    pub fn warm_up_for(&self, footprint: &Footprint) -> Result<()> {
        self.profile.on(self).warm_up_for(footprint)
    }

    /// This map, ready to take callbacks.
    pub fn scene(&self) -> Scene<'_> {
        self.profile.on(self).scene()
    }
}

impl Searchable for Map {
    #[inline]
    fn view(&self) -> View<'_> {
        self.view_for(&self.profile)
    }
}

/// The copy is a map of its own: paused searches and fields do not carry over to it.
/// It shares the index.
///
/// # Panics
///
/// If memory runs out; see [`Map::try_clone`].
impl Clone for Map {
    fn clone(&self) -> Self {
        self.try_clone().expect("there is not enough memory to clone the map")
    }
}
