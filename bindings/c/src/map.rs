//! The map handle: making one, and what it can tell.

use crate::call::{Error, Result, call};
use crate::functions::{Functions, OfCell};
use crate::options::{Options, convert};
use crate::pointers::{Point, give, list, make, need};
use gridleap::{Edge, IndexKind, ProfiledMap};
use gridleap_host::{Finders, MapOptions, Profile, Searcher, Shared, Source};
use std::ffi::CString;
use std::sync::Arc;

/// A grid of squares, hexes or voxels with the rules for moving on it, a profile of one, or a world.
pub struct Map {
    pub source: Arc<Shared>,
    pub profile: Option<Profile>,
    /// A world's function.
    pub cell: Option<OfCell>,
    pub notes: CString,
    /// For the calls that take no finder.
    finders: Finders,
}

impl Map {
    pub fn new(source: Source) -> Self {
        let source = Arc::new(Shared::new(source, None));
        Self { source, profile: None, cell: None, notes: CString::default(), finders: Finders::default() }
    }

    /// Another handle to the same cells.
    pub fn with_profile(&self, profile: Profile) -> Self {
        let (source, notes) = (self.source.clone(), self.notes.clone());
        Self { source, profile: Some(profile), cell: None, notes, finders: Finders::default() }
    }

    /// Refuses a profile's handle for what needs the map's own.
    #[inline]
    pub fn unprofiled(&self, what: &str) -> Result<&Self> {
        let refusal = || gridleap_host::Error::conflict(what, "a profile; give its map").into();
        if self.profile.is_some() { Err(refusal()) } else { Ok(self) }
    }
}

/// Asks a map or a world something, with these functions beside its own.
#[inline(always)]
pub fn ask<T>(
    map: Option<&Map>,
    mut functions: Functions,
    question: impl FnOnce(Searcher<Functions>) -> Result<T>,
) -> Result<T> {
    let map = need(map, "map")?;
    functions.cell = map.cell;
    question(Searcher::new(&*map.source.read()?, &functions, &map.finders).through(map.profile.as_ref()))
}

/// Reads a map that keeps its cells.
#[inline]
pub fn read<T>(map: Option<&Map>, read: impl FnOnce(&gridleap::Map) -> Result<T>) -> Result<T> {
    read(need(map, "map")?.source.read()?.map()?)
}

/// Reads a map as the handle's unit meets it.
fn profiled<T>(map: Option<&Map>, read: impl FnOnce(ProfiledMap) -> Result<T>) -> Result<T> {
    ask(map, Functions::default(), |on| on.profiled(read)?)
}

/// Facts about a map. For a profile, the index is its own and the rest is its map's.
#[repr(C)]
pub struct MapInfo {
    /// 2 for squares and hexes, 3 for voxels.
    pub dimensions: u32,
    /// The first cell.
    pub first: Point,
    /// The last cell.
    pub last: Point,
    /// Whether x, y and z wrap around.
    pub wrap: [bool; 3],
    /// How many cells are walls.
    pub walls: usize,
    /// Grows with every edit that changes something.
    pub revision: u64,
    /// The bytes that the map and its tables hold.
    pub memory: usize,
    /// Whether it has an index.
    pub prepared: bool,
    /// The bytes that the index holds.
    pub index_memory: usize,
    pub reserved: [u64; 8],
}

/// A thin wall, a one-way edge or a portal.
#[repr(C)]
pub struct Link {
    pub from: Point,
    pub to: Point,
    /// A portal's cost; GRIDLEAP_WALL for a thin wall, and 0 for a one-way edge.
    pub cost: f64,
}

/// Makes a map with no walls. `depth` is 0 for a flat map. Moves are 8-way, or 26-way on voxels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_new(width: u32, height: u32, depth: u32, map: *mut *mut Map) -> Error {
    let size = &[width, height, depth][..if depth == 0 { 2 } else { 3 }];
    make(map, "map", || Ok(Some(Map::new(Source::new(gridleap::Map::open(size)?, &MapOptions::default())?))))
}

/// Makes a map of its own with the same cells and rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_copy(map: Option<&Map>, copy: *mut *mut Map) -> Error {
    make(copy, "copy", || {
        let Map { source, profile, notes, .. } = need(map, "map")?;
        Ok(Some(Map { profile: profile.clone(), notes: notes.clone(), ..Map::new(source.read()?.try_clone()?) }))
    })
}

/// Frees a map, a profile or a world.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_map_free(map: Option<Box<Map>>) {
    drop(map);
}

/// Tells a map's bounds and more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_info(map: Option<&Map>, info: *mut MapInfo) -> Error {
    let describe = |map: &gridleap::Map, unit: ProfiledMap| MapInfo {
        dimensions: map.dimensions() as u32,
        first: map.bounds().min.into(),
        last: map.bounds().max.into(),
        wrap: map.wrap(),
        walls: map.wall_count(),
        revision: map.revision(),
        memory: map.memory(),
        prepared: unit.index_kind() != IndexKind::None,
        index_memory: unit.index_memory(),
        reserved: [0; _],
    };
    give(info, "info", || read(map, |cells| profiled(map, |unit| Ok(describe(cells, unit)))))
}

/// Tells whether edits have slowed the index so much that preparing again would pay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_is_index_stale(map: Option<&Map>, stale: *mut bool) -> Error {
    give(stale, "stale", || profiled(map, |unit| Ok(unit.is_index_stale()?)))
}

/// Tells the cost of entering a cell, or GRIDLEAP_WALL. For a profile, that is what its unit pays there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_get(map: Option<&Map>, cell: Point, cost: *mut f64) -> Error {
    give(cost, "cost", || match need(map, "map")?.profile {
        Some(_) => profiled(map, |unit| Ok(unit.cost(cell)?.unwrap_or(f64::INFINITY))),
        None => read(map, |map| Ok(gridleap_host::cost(map.get(cell)?))),
    })
}

/// Counts the separate regions of open cells. It fails with custom moves or anything one-way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_regions(map: Option<&Map>, count: *mut usize) -> Error {
    let refusal = || gridleap_host::Error::conflict("counting regions", "custom moves or anything one-way").into();
    give(count, "count", || profiled(map, |unit| unit.region_count()?.ok_or_else(refusal)))
}

/// Lists every thin wall, one-way edge and portal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_links(
    map: Option<&Map>,
    buffer: *mut Link,
    capacity: usize,
    count: *mut usize,
) -> Error {
    list(buffer, capacity, count, |buffer| {
        read(map, |map| {
            let edges =
                map.edges().map(|(from, to, edge)| (from, to, if edge == Edge::Wall { f64::INFINITY } else { 0.0 }));
            let links = gridleap_host::arrays::collect(edges.chain(map.portals()))?;
            buffer.fill(
                links.len(),
                links.iter().map(|&(from, to, cost)| Link { from: from.into(), to: to.into(), cost }),
            )
        })
    })
}

/// Builds now the tables that the first search would build. No answer depends on it.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_map_warm_up(map: Option<&Map>) -> Error {
    call(|| profiled(map, |unit| Ok(unit.warm_up()?)))
}

/// The same for the searches that have these options, whose unit size or footprint needs tables of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_warm_up_for(map: Option<&Map>, options: Option<&Options>) -> Error {
    call(|| ask(map, Functions::default(), |on| Ok(on.warm_up(&convert(options)?.0)?)))
}
