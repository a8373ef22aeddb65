use crate::call::{Error, call, conflict, invalid};
use crate::file::FileFacts;
use crate::map::{Map, Source, write};
use crate::movement::Movement;
use crate::options::answer;
use crate::pointers::{Point, cell, need, output};
use gridleap::Scene;
use gridleap_host::{MoveOptions, Moves, WorldOptions};
use std::ffi::c_void;
use std::mem::MaybeUninit;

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
}

pub struct World {
    pub rules: gridleap_host::World,
    read: extern "C" fn(*mut c_void, Point) -> f64,
    user: *mut c_void,
}

impl World {
    pub fn scene(&self) -> Scene<'_> {
        self.rules.scene(|at| answer("cell", (self.read)(self.user, at.into())).map(cell))
    }
}

/// Makes a world, which is searched and freed as a map is, but not edited.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_world_new(
    settings: Option<&WorldSettings>,
    world: Option<&mut MaybeUninit<Option<Box<Map>>>>,
) -> Error {
    call(|| {
        let (world, settings) = (output(world, "world")?, need(settings, "settings")?);
        let (read, dimensions) = (need(settings.cell, "cell")?, if settings.voxels { 3 } else { 2 });
        // SAFETY: the header's rule for pointers.
        let movement = unsafe { settings.movement.as_ref().map(|movement| movement.options(dimensions)) };
        let mut movement: MoveOptions = movement.transpose()?.unwrap_or_default();
        if settings.voxels && movement.offsets.is_none() && movement.move_lists.is_none() {
            movement.moves.get_or_insert(Moves::TwentySix);
        }
        let numbers = |Point { x, y, z }| {
            [x, y, z].into_iter().map(f64::from).take(if z == 0 { dimensions } else { 3 }).collect()
        };
        let bounds = settings.bounded.then(|| settings.corners.map(numbers));
        let cheapest = (settings.cheapest != 0.0).then_some(settings.cheapest);
        let rules = gridleap_host::World::new(&WorldOptions { movement, bounds, cheapest })?;
        if rules.space().dimensions != dimensions {
            return Err(invalid(format!("the moves do not fit a world of {dimensions} dimensions; see `voxels`")));
        }
        *world = Map::new(Source::World(World { rules, read, user: settings.user }), FileFacts::default());
        Ok(())
    })
}

/// Says that a world's cells have changed, so that paused searches and fields stop answering.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_world_mark_changed(world: *mut Map) -> Error {
    call(|| {
        // SAFETY: the header's rule for pointers.
        let mut source = write(unsafe { world.as_ref() })?;
        let Source::World(world) = &mut *source else {
            return Err(conflict("this call", "a map that keeps its cells"));
        };
        world.rules.mark_changed();
        Ok(())
    })
}
