use crate::geometry::Geometry;
use crate::grid::{low_bits, ones};
use crate::sort::sort;
use crate::{Bounds, Point, Result};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A set of cells, for goals or for cells to avoid. Adding and removing take constant time.
///
/// A query holds a set without copying it, and never walks over all of a large one. Changing a set
/// while a query, a paused search or a field still holds it copies it once, and leaves them as they were.
///
/// ```
/// use gridleap::{CellSet, Finder, Map, Query};
/// let mut items: CellSet = [(9, 0), (3, 4)].into_iter().collect();
/// let (map, mut finder) = (Map::open([10, 10])?, Finder::new());
/// let fetched = finder.find(&map, &Query::to_set((0, 0), &items))?.goal;
/// assert_eq!(fetched, Some((3, 4).into()));
/// items.remove((3, 4));
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CellSet(Arc<Tiles>);

#[derive(Clone, Debug, Default)]
struct Tiles {
    /// Each 8 x 8 cells that have a member, row by row. The order of iteration differs between
    /// platforms, so no answer may depend on it.
    bits: FxHashMap<Point, u64>,
    len: usize,
    /// Holds every member, and perhaps more.
    bounds: Option<Bounds>,
}

/// Many cells may share a tile, so no more room than this is made for them in advance.
const MOST_TILES_AHEAD: usize = 4096;

/// A cell's tile and its bit there.
#[inline]
fn locate(cell: Point) -> (Point, u64) {
    (Point::new(cell.x >> 3, cell.y >> 3, cell.z), 1 << ((cell.y & 7) << 3 | cell.x & 7))
}

impl Tiles {
    #[inline]
    fn add(&mut self, cell: Point) -> bool {
        let (tile, bit) = locate(cell);
        let bits = self.bits.entry(tile).or_default();
        let is_new = std::mem::replace(bits, *bits | bit) & bit == 0;
        self.len += usize::from(is_new);
        Bounds::at(cell).add_to(&mut self.bounds);
        is_new
    }
}

impl CellSet {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a cell, and tells whether it is new.
    pub fn add(&mut self, cell: impl Into<Point>) -> bool {
        Arc::make_mut(&mut self.0).add(cell.into())
    }

    /// [`Self::add`], for which running out of memory is an error.
    pub fn try_add(&mut self, cell: impl Into<Point>) -> Result<bool> {
        self.try_extend([cell.into()]).map(|added| added > 0)
    }

    /// Adds cells, and counts those that are new.
    pub(crate) fn try_extend(&mut self, cells: impl IntoIterator<Item = Point>) -> Result<usize> {
        if Arc::strong_count(&self.0) > 1 {
            let mut bits = FxHashMap::default();
            bits.try_reserve(self.0.bits.len())?;
            bits.extend(&self.0.bits);
            self.0 = Arc::new(Tiles { bits, ..*self.0 });
        }
        let (tiles, mut cells) = (Arc::make_mut(&mut self.0), cells.into_iter());
        tiles.bits.try_reserve(cells.size_hint().0.min(MOST_TILES_AHEAD))?;
        cells.try_fold(0, |added, cell| Ok(added + tiles.bits.try_reserve(1).map(|()| usize::from(tiles.add(cell)))?))
    }

    /// Removes a cell, and tells whether it was there.
    pub fn remove(&mut self, cell: impl Into<Point>) -> bool {
        let (tile, bit) = locate(cell.into());
        let Some(&bits) = self.0.bits.get(&tile).filter(|&&bits| bits & bit != 0) else { return false };
        let tiles = Arc::make_mut(&mut self.0);
        if bits == bit {
            tiles.bits.remove(&tile)
        } else {
            tiles.bits.insert(tile, bits ^ bit)
        };
        tiles.len -= 1;
        true
    }

    /// Removes every cell.
    pub fn clear(&mut self) {
        *self = Self::new();
    }

    /// Whether a cell is in the set.
    #[inline]
    pub fn contains(&self, cell: impl Into<Point>) -> bool {
        let (tile, bit) = locate(cell.into());
        self.0.bits.get(&tile).is_some_and(|bits| bits & bit != 0)
    }

    /// How many cells it has.
    pub fn len(&self) -> usize {
        self.0.len
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The cells, row by row.
    pub fn to_vec(&self) -> Vec<Point> {
        let mut cells: Vec<Point> = self.unordered().collect();
        sort(&mut cells);
        cells
    }

    /// A box that holds every member.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        self.0.bounds
    }

    pub(crate) fn unordered(&self) -> impl Iterator<Item = Point> {
        self.0.bits.iter().flat_map(|(&tile, &bits)| cells_of(tile, bits))
    }

    /// Visits the cells in an area, in no fixed order, until `test` returns true.
    pub(crate) fn any_in(&self, area: Bounds, test: &mut dyn FnMut(Point) -> bool) -> bool {
        let Some(area) = self.0.bounds.and_then(|bounds| bounds.overlap(area)) else { return false };
        let tiles = Bounds { min: locate(area.min).0, max: locate(area.max).0 };
        let mut any_of = |tile: Point, bits: u64| {
            let first = Point::new(tile.x << 3, tile.y << 3, 0);
            let [low, high] = [area.min, area.max].map(|corner| (corner - first).map(|a| a.clamp(0, 7)));
            let columns = (low_bits(high.x as u32 + 1) & !0 << low.x) * 0x0101_0101_0101_0101;
            cells_of(tile, bits & columns & low_bits(8 * high.y as u32 + 8) & !0 << (8 * low.y)).any(&mut *test)
        };
        if tiles.count() > self.0.bits.len() as u64 {
            return self.0.bits.iter().any(|(&tile, &bits)| tiles.contains(tile) && any_of(tile, bits));
        }
        for z in tiles.min.z..tiles.max.z + 1 {
            for y in tiles.min.y..tiles.max.y + 1 {
                for tile in (tiles.min.x..tiles.max.x + 1).map(|x| Point::new(x, y, z)) {
                    if self.0.bits.get(&tile).is_some_and(|&bits| any_of(tile, bits)) {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// Refuses a set with a cell off the map, and calls that cell `what`.
    pub(crate) fn check_on(&self, geometry: &Geometry, what: &str) -> Result<()> {
        if self.0.bounds.is_none_or(|bounds| geometry.cells.contains(bounds.min) && geometry.cells.contains(bounds.max))
        {
            return Ok(());
        }
        let outside = self.unordered().filter(|&cell| !geometry.cells.contains(cell)).min();
        outside.map_or(Ok(()), |cell| geometry.position(what, cell).map(drop))
    }
}

#[inline]
fn cells_of(tile: Point, bits: u64) -> impl Iterator<Item = Point> {
    ones(bits).map(move |bit| Point::new(tile.x << 3 | bit as i32 & 7, tile.y << 3 | bit as i32 >> 3, tile.z))
}

impl PartialEq for CellSet {
    fn eq(&self, other: &Self) -> bool {
        self.0.bits == other.0.bits
    }
}

impl<P: Into<Point>> Extend<P> for CellSet {
    fn extend<I: IntoIterator<Item = P>>(&mut self, cells: I) {
        let (tiles, cells) = (Arc::make_mut(&mut self.0), cells.into_iter());
        tiles.bits.reserve(cells.size_hint().0.min(MOST_TILES_AHEAD));
        cells.for_each(|cell| _ = tiles.add(cell.into()));
    }
}

impl<P: Into<Point>> FromIterator<P> for CellSet {
    fn from_iter<I: IntoIterator<Item = P>>(cells: I) -> Self {
        let mut set = Self::new();
        set.extend(cells);
        set
    }
}

impl<P: Into<Point>, const N: usize> From<[P; N]> for CellSet {
    fn from(cells: [P; N]) -> Self {
        cells.into_iter().collect()
    }
}

impl<P: Into<Point>> From<Vec<P>> for CellSet {
    fn from(cells: Vec<P>) -> Self {
        cells.into_iter().collect()
    }
}

impl From<&CellSet> for CellSet {
    fn from(set: &CellSet) -> Self {
        set.clone()
    }
}
