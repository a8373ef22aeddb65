use crate::call::{Error, call};
use crate::map::{Map, read};
use crate::options::Callbacks;
use crate::pointers::{Buffer, Point, need, output};
use gridleap::Inspect;
use gridleap_host::flat;
use std::mem::MaybeUninit;

/// A way from one cell to another, with both ends.
pub struct Path(gridleap::Path);

impl Path {
    pub fn boxed(path: gridleap::Path) -> Box<Self> {
        Box::new(Self(path))
    }
}

/// Facts about a path.
#[repr(C)]
#[derive(Default)]
pub struct PathInfo {
    /// The sum of the steps' costs.
    pub cost: f64,
    /// The distance travelled, in cells.
    pub length: f64,
    /// How many cells gridleap_path_cells gives.
    pub cells: usize,
    /// How many cells gridleap_path_waypoints gives.
    pub waypoints: usize,
    /// Whether it has lines at any angle, so that a unit should go from waypoint to waypoint.
    pub any_angle: bool,
    /// Whether its steps can end inside cells, so that a unit should use gridleap_path_positions.
    pub fractional: bool,
}

/// An exact place, which lies in the cell of its coordinates rounded down.
#[repr(C)]
pub struct Position {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// Tells a path's cost and the sizes of its lists.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_path_info(path: Option<&Path>, info: Option<&mut MaybeUninit<PathInfo>>) -> Error {
    call(|| {
        let (info, Path(path)) = (output(info, "info")?, need(path, "path")?);
        *info = PathInfo {
            cost: path.cost(),
            length: path.length(),
            cells: path.steps() + 1,
            waypoints: path.waypoints().len(),
            any_angle: path.is_any_angle(),
            fractional: path.is_fractional(),
        };
        Ok(())
    })
}

/// Lists the cell of the start and of every step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_path_cells(
    path: Option<&Path>,
    buffer: *mut Point,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Error {
    call(|| {
        // SAFETY: the header's rule for buffers.
        let (buffer, Path(path)) = (unsafe { Buffer::new(buffer, capacity, count) }?, need(path, "path")?);
        buffer.fill(path.steps() + 1, path.iter())
    })
}

/// Lists both ends and every turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_path_waypoints(
    path: Option<&Path>,
    buffer: *mut Point,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Error {
    call(|| {
        // SAFETY: the header's rule for buffers.
        let (buffer, Path(path)) = (unsafe { Buffer::new(buffer, capacity, count) }?, need(path, "path")?);
        buffer.fill(path.waypoints().len(), path.waypoints())
    })
}

/// Lists exactly where a unit goes in turn: every step, or the waypoints of an any-angle path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_path_positions(
    path: Option<&Path>,
    buffer: *mut Position,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Error {
    call(|| {
        // SAFETY: the header's rule for buffers.
        let (buffer, Path(path)) = (unsafe { Buffer::new(buffer, capacity, count) }?, need(path, "path")?);
        let route = flat::exact_route(path, 3);
        buffer.fill(route.len() / 3, route.as_chunks().0.iter().map(|&[x, y, z]| Position { x, y, z }))
    })
}

/// Tells what a path costs as things are now, or GRIDLEAP_WALL if a step is no longer legal.
/// `callbacks` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_path_price(
    path: Option<&Path>,
    map: Option<&Map>,
    callbacks: Option<&Callbacks>,
    cost: Option<&mut MaybeUninit<f64>>,
) -> Error {
    call(|| {
        let (cost, Path(path)) = (output(cost, "cost")?, need(path, "path")?);
        *cost = read(map)?.scene(callbacks.copied().unwrap_or_default()).price(path)?.unwrap_or(f64::INFINITY);
        Ok(())
    })
}

/// Makes what remains of a path after `walked` steps, at its cost as things are now, or gives NULL if a
/// step of that is no longer legal. A line at any angle counts as one step. `callbacks` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_path_rest(
    path: Option<&Path>,
    walked: usize,
    map: Option<&Map>,
    callbacks: Option<&Callbacks>,
    rest: Option<&mut MaybeUninit<Option<Box<Path>>>>,
) -> Error {
    call(|| {
        let (rest, Path(path)) = (output(rest, "rest")?, need(path, "path")?);
        *rest = read(map)?.scene(callbacks.copied().unwrap_or_default()).rest_of(path, walked)?.map(Path::boxed);
        Ok(())
    })
}

/// Turns a path round. With anything one-way, gridleap_path_price tells whether it is still legal.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_path_reverse(path: Option<&mut Path>) -> Error {
    call(|| need(path, "path").map(|path| path.0.reverse()))
}

/// Makes the path that follows `first` and then `second`, which must start where `first` ends.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_path_join(
    first: Option<&Path>,
    second: Option<&Path>,
    joined: Option<&mut MaybeUninit<Option<Box<Path>>>>,
) -> Error {
    call(|| {
        let (joined, mut path) = (output(joined, "joined")?, need(first, "first")?.0.clone());
        path.append(&need(second, "second")?.0)?;
        *joined = Some(Path::boxed(path));
        Ok(())
    })
}

/// Frees a path that no outcome holds.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_path_free(path: Option<Box<Path>>) {
    drop(path);
}

/// Tells whether a unit of this size can follow the straight line between two cells.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_line_of_sight(
    map: Option<&Map>,
    from: Point,
    to: Point,
    unit_size: u32,
    clear: Option<&mut MaybeUninit<bool>>,
) -> Error {
    call(|| {
        let clear = output(clear, "clear")?;
        *clear = read(map)?.scene(Callbacks::default()).line_of_sight(from, to, unit_size)?;
        Ok(())
    })
}
