use crate::call::{Error, call, invalid};
use crate::functions::WorldCells;
use crate::map::Map;
use crate::movement::Movement;
use crate::pointers::{Point, make, need, unused};
use crate::profile::{KindCost, kind_costs};
use gridleap_host::{MoveOptions, Moves, Source, WorldOptions};
use std::ffi::c_void;

/// Cells that the game keeps itself. Zero every field that you do not need.
#[repr(C)]
pub struct WorldSettings {
    /// Returns a cell's cost or GRIDLEAP_WALL, or NAN to fail. A search asks for each cell at most once.
    pub cell: Option<extern "C" fn(user: *mut c_void, at: Point) -> f64>,
    /// Passed to `cell`. It must last as long as the world.
    pub user: *mut c_void,
    /// Whether the cells are voxels.
    pub voxels: bool,
    /// Whether the world ends at the box between two `corners`. In an endless world, a search gives up
    /// after a million expansions unless it sets a limit.
    pub bounded: bool,
    pub corners: [Point; 2],
    /// The least that a cell costs. If it is 0, every open cell must be GRIDLEAP_FLOOR.
    pub cheapest: f64,
    /// The way of moving, or NULL for the default.
    pub movement: *const Movement,
    /// NULL, or how to hand over whole chunks, in place of `cell`.
    pub chunks: *const ChunkSettings,
    pub reserved: [u64; 7],
}

/// The chunks of a world. Zero every field that you do not need.
#[repr(C)]
pub struct ChunkSettings {
    /// Writes the kind of each of a chunk's `count` cells, x varying fastest, then y, and returns 1. It returns 0 for a chunk
    /// that is not loaded, which is a wall, or -1 to fail. A chunk's number is its first cell divided by `size`. The world
    /// keeps each answer until that chunk is marked as changed. It is passed the world's `user`.
    pub load: Option<extern "C" fn(user: *mut c_void, chunk: Point, kinds: *mut u8, count: usize) -> i32>,
    /// A chunk's width, height and depth. The depth of a flat one is 0.
    pub size: [u32; 3],
    /// What the cells of each kind cost, or GRIDLEAP_WALL. Kinds that are not listed are open and cost 1.
    pub costs: *const KindCost,
    pub cost_count: usize,
    pub reserved: [u64; 4],
}

/// Makes a world, which is searched and freed as a map is, but not edited.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_world_new(settings: Option<&WorldSettings>, world: *mut *mut Map) -> Error {
    make(world, "world", || {
        let settings = need(settings, "settings")?;
        unused(&settings.reserved)?;
        let dimensions = if settings.voxels { 3 } else { 2 };
        let mut movement =
            settings.movement.as_ref().map_or(Ok(MoveOptions::default()), |it| it.options(dimensions))?;
        if settings.voxels && movement.offsets.is_none() && movement.move_lists.is_none() && movement.walker.is_none() {
            movement.moves.get_or_insert(Moves::TwentySix);
        }
        let numbers =
            |Point { x, y, z }| [x, y, z].into_iter().map(f64::from).take(if z == 0 { dimensions } else { 3 });
        let bounds = settings.bounded.then(|| settings.corners.map(|corner| numbers(corner).collect()));
        let cheapest = (settings.cheapest != 0.0).then(|| gridleap_host::cost(gridleap_host::cell(settings.cheapest)));
        let given_dimensions = movement.walker.is_some().then_some(dimensions);
        let mut options =
            WorldOptions { movement, bounds, cheapest, dimensions: given_dimensions, ..WorldOptions::default() };
        let cells = match (settings.chunks.as_ref(), settings.cell) {
            (None, cell) => WorldCells::ByCell(need(cell, "cell")?),
            (_, Some(_)) => return Err(gridleap_host::Error::conflict("`cell`", "`chunks`").into()),
            (Some(chunks), None) => {
                unused(&chunks.reserved)?;
                options.chunk_size = Some(chunks.size[..if chunks.size[2] == 0 { dimensions } else { 3 }].to_vec());
                options.costs = kind_costs(chunks.costs, chunks.cost_count)?;
                WorldCells::ByChunk(need(chunks.load, "load")?)
            }
        };
        let source = Source::world(&options)?;
        if source.space().dimensions != dimensions {
            return Err(invalid(format!("the moves do not fit a world of {dimensions} dimensions; see `voxels`")));
        }
        let mut world = Map::new(source);
        world.cell = Some((cells, settings.user));
        Ok(Some(world))
    })
}

/// Says that a world's cells have changed, so that paused searches start again and fields are worked out anew.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_world_mark_changed(world: *mut Map) -> Error {
    call(|| Ok(need(world.as_ref(), "map")?.source.write()?.mark_changed()?))
}

/// Says that one chunk of a world has changed, or has been loaded or unloaded. It is asked for again when it is needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_world_mark_chunk_changed(world: *mut Map, chunk: Point) -> Error {
    call(|| {
        let mut source = need(world.as_ref(), "map")?.source.write()?;
        let given = if chunk.z == 0 { source.space().dimensions } else { 3 };
        Ok(source.mark_chunk_changed(&[chunk.x, chunk.y, chunk.z].map(f64::from)[..given])?)
    })
}
