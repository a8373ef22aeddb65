use crate::call::{Error, call, invalid};
use crate::map::Map;
use crate::movement::Movement;
use crate::pointers::{Point, make, need, unused};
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
    pub reserved: [u64; 8],
}

/// Makes a world, which is searched and freed as a map is, but not edited.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_world_new(settings: Option<&WorldSettings>, world: *mut *mut Map) -> Error {
    make(world, "world", || {
        let settings = need(settings, "settings")?;
        unused(&settings.reserved)?;
        let (cell, dimensions) = (need(settings.cell, "cell")?, if settings.voxels { 3 } else { 2 });
        let mut movement =
            settings.movement.as_ref().map_or(Ok(MoveOptions::default()), |it| it.options(dimensions))?;
        if settings.voxels && movement.offsets.is_none() && movement.move_lists.is_none() {
            movement.moves.get_or_insert(Moves::TwentySix);
        }
        let numbers =
            |Point { x, y, z }| [x, y, z].into_iter().map(f64::from).take(if z == 0 { dimensions } else { 3 });
        let bounds = settings.bounded.then(|| settings.corners.map(|corner| numbers(corner).collect()));
        let cheapest = (settings.cheapest != 0.0).then(|| gridleap_host::cost(gridleap_host::cell(settings.cheapest)));
        let source = Source::world(&WorldOptions { movement, bounds, cheapest })?;
        if source.space().dimensions != dimensions {
            return Err(invalid(format!("the moves do not fit a world of {dimensions} dimensions; see `voxels`")));
        }
        let mut world = Map::new(source);
        world.cell = Some((cell, settings.user));
        Ok(Some(world))
    })
}

/// Says that a world's cells have changed, so that paused searches and fields stop answering.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_world_mark_changed(world: *mut Map) -> Error {
    call(|| Ok(need(world.as_ref(), "map")?.source.write()?.mark_changed()?))
}
