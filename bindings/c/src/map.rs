//! The map handle: making one, and what it can tell.

use crate::call::{Error, Result, call, conflict, locked};
use crate::file::FileFacts;
use crate::options::Callbacks;
use crate::pointers::{Buffer, Point, need, output};
use crate::world::World;
use gridleap::{Edge, Scene};
use gridleap_host::Space;
use std::mem::MaybeUninit;
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard};

/// A grid of squares, hexes or voxels with the rules for moving on it, or a world.
pub struct Map {
    /// Never waited for: it only turns a race into an error.
    source: RwLock<Source>,
    pub file: FileFacts,
}

#[expect(clippy::large_enum_variant, reason = "it is already behind the handle")]
pub enum Source {
    Map(gridleap::Map),
    World(World),
}

impl Map {
    pub fn new(source: Source, file: FileFacts) -> Option<Box<Self>> {
        Some(Box::new(Self { source: RwLock::new(source), file }))
    }
}

#[inline]
pub fn read(map: Option<&Map>) -> Result<RwLockReadGuard<'_, Source>> {
    need(map, "map")?.source.try_read().map_err(|error| locked("map", error))
}

#[inline]
pub fn write(map: Option<&Map>) -> Result<RwLockWriteGuard<'_, Source>> {
    need(map, "map")?.source.try_write().map_err(|error| locked("map", error))
}

impl Source {
    #[inline]
    pub fn map(&self) -> Result<&gridleap::Map> {
        if let Self::Map(map) = self { Ok(map) } else { Err(conflict("this call", "a world")) }
    }

    #[inline]
    pub fn map_mut(&mut self) -> Result<&mut gridleap::Map> {
        if let Self::Map(map) = self { Ok(map) } else { Err(conflict("an edit", "a world")) }
    }

    #[inline]
    pub fn scene(&self, callbacks: Callbacks) -> Scene<'_> {
        callbacks.on(match self {
            Self::Map(map) => map.scene(),
            Self::World(world) => world.scene(),
        })
    }

    pub fn space(&self) -> Space {
        match self {
            Self::Map(map) => Space::of(map),
            Self::World(world) => world.rules.space(),
        }
    }
}

/// Facts about a map.
#[repr(C)]
#[derive(Default)]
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
    /// Whether it has an index that is current.
    pub prepared: bool,
    /// The bytes that the index holds.
    pub index_memory: usize,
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
pub extern "C" fn gridleap_map_new(
    width: u32,
    height: u32,
    depth: u32,
    map: Option<&mut MaybeUninit<Option<Box<Map>>>>,
) -> Error {
    call(|| {
        let (map, size) = (output(map, "map")?, [width, height, depth]);
        *map =
            Map::new(Source::Map(gridleap::Map::open(&size[..if depth == 0 { 2 } else { 3 }])?), FileFacts::default());
        Ok(())
    })
}

/// Makes a map of its own with the same cells and rules.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_map_copy(map: Option<&Map>, copy: Option<&mut MaybeUninit<Option<Box<Map>>>>) -> Error {
    call(|| {
        let copy = output(copy, "copy")?;
        *copy = Map::new(Source::Map(read(map)?.map()?.clone()), need(map, "map")?.file.clone());
        Ok(())
    })
}

/// Frees a map or a world.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_map_free(map: Option<Box<Map>>) {
    drop(map);
}

/// Tells a map's bounds and more.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_map_info(map: Option<&Map>, info: Option<&mut MaybeUninit<MapInfo>>) -> Error {
    call(|| {
        let (info, source) = (output(info, "info")?, read(map)?);
        let map = source.map()?;
        *info = MapInfo {
            dimensions: map.dimensions() as u32,
            first: map.bounds().min.into(),
            last: map.bounds().max.into(),
            wrap: map.wrap(),
            walls: map.wall_count(),
            revision: map.revision(),
            memory: map.memory(),
            prepared: map.is_prepared(),
            index_memory: map.index_memory(),
        };
        Ok(())
    })
}

/// Tells the cost of entering a cell, or GRIDLEAP_WALL.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_map_get(map: Option<&Map>, cell: Point, cost: Option<&mut MaybeUninit<f64>>) -> Error {
    call(|| {
        let cost = output(cost, "cost")?;
        *cost = read(map)?.map()?.get(cell)?.cost().unwrap_or(f64::INFINITY);
        Ok(())
    })
}

/// Counts the separate regions of open cells. It fails with custom moves or anything one-way.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_map_regions(map: Option<&Map>, count: Option<&mut MaybeUninit<usize>>) -> Error {
    call(|| {
        let count = output(count, "count")?;
        let regions = read(map)?.map()?.region_count();
        *count = regions.ok_or_else(|| conflict("counting regions", "custom moves or anything one-way"))?;
        Ok(())
    })
}

/// Lists every thin wall, one-way edge and portal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_links(
    map: Option<&Map>,
    buffer: *mut Link,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Error {
    call(|| {
        // SAFETY: the header's rule for buffers.
        let (buffer, source) = (unsafe { Buffer::new(buffer, capacity, count) }?, read(map)?);
        let map = source.map()?;
        let edges =
            map.edges().map(|(from, to, edge)| (from, to, if edge == Edge::Wall { f64::INFINITY } else { 0.0 }));
        let links: Vec<_> = edges
            .chain(map.portals())
            .map(|(from, to, cost)| Link { from: from.into(), to: to.into(), cost })
            .collect();
        buffer.fill(links.len(), links.into_iter())
    })
}

/// Builds now the tables that the first search would build. No answer depends on it.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_map_warm_up(map: Option<&Map>) -> Error {
    call(|| read(map)?.map().map(gridleap::Map::warm_up))
}
