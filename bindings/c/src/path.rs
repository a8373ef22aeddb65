use crate::call::{Error, Result, call};
use crate::functions::{Callbacks, Functions};
use crate::map::{Map, ask};
use crate::pointers::{Point, array, give, list, make, need};
use gridleap_host::{PathExt, QueryOptions};

/// A way from one cell to another, with both ends.
pub struct Path(pub gridleap::Path);

fn inner(path: Option<&Path>) -> Result<&gridleap::Path> {
    Ok(&need(path, "path")?.0)
}

/// Facts about a path.
#[repr(C)]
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
    pub reserved: [u64; 4],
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
pub unsafe extern "C" fn gridleap_path_info(path: Option<&Path>, info: *mut PathInfo) -> Error {
    let describe = |path: &gridleap::Path| PathInfo {
        cost: path.cost(),
        length: path.length(),
        cells: path.steps() + 1,
        waypoints: path.waypoints().len(),
        any_angle: path.is_any_angle(),
        fractional: path.is_fractional(),
        reserved: [0; _],
    };
    give(info, "info", || inner(path).map(describe))
}

/// Lists the cell of the start and of every step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_path_cells(
    path: Option<&Path>,
    buffer: *mut Point,
    capacity: usize,
    count: *mut usize,
) -> Error {
    list(buffer, capacity, count, |buffer| buffer.fill(inner(path)?.steps() + 1, inner(path)?.iter()))
}

/// Lists both ends and every turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_path_waypoints(
    path: Option<&Path>,
    buffer: *mut Point,
    capacity: usize,
    count: *mut usize,
) -> Error {
    list(buffer, capacity, count, |buffer| buffer.fill(inner(path)?.waypoints().len(), inner(path)?.waypoints()))
}

/// Lists exactly where a unit goes in turn: every step, or the waypoints of an any-angle path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_path_positions(
    path: Option<&Path>,
    buffer: *mut Position,
    capacity: usize,
    count: *mut usize,
) -> Error {
    list(buffer, capacity, count, |buffer| {
        let positions = inner(path)?.exact_points()?;
        buffer.fill(positions.len(), positions.into_iter().map(|[x, y, z]| Position { x, y, z }))
    })
}

/// Lists the numbers that save a path. gridleap_path_from_words opens them, as does every other language.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_path_to_words(
    path: Option<&Path>,
    buffer: *mut i32,
    capacity: usize,
    count: *mut usize,
) -> Error {
    list(buffer, capacity, count, |buffer| {
        let words = inner(path)?.words()?;
        buffer.fill(words.len(), words.into_iter())
    })
}

/// Makes the path that these numbers saved, in this release or an earlier one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_path_from_words(words: *const i32, count: usize, path: *mut *mut Path) -> Error {
    make(path, "path", || Ok(Some(Path(gridleap::Path::from_words(array(words, count, "words")?)?))))
}

/// Tells what a path costs as things are now, or GRIDLEAP_WALL if a step is no longer legal.
/// `callbacks` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_path_price(
    path: Option<&Path>,
    map: Option<&Map>,
    callbacks: Option<&Callbacks>,
    cost: *mut f64,
) -> Error {
    give(cost, "cost", || Ok(rest_of(path, 0, map, callbacks)?.map_or(f64::INFINITY, |rest| rest.0.cost())))
}

/// Tells whether every step of a path after the first `walked` is still legal. Asked again without callbacks, it
/// looks only at the edits made since, so each unit can ask in every frame. `callbacks` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_path_is_open(
    path: Option<&Path>,
    walked: usize,
    map: Option<&Map>,
    callbacks: Option<&Callbacks>,
    open: *mut bool,
) -> Error {
    give(open, "open", || {
        ask(map, Functions::of_steps(callbacks), |on| {
            Ok(on.is_path_open(inner(path)?, walked as u64, &QueryOptions::default())?)
        })
    })
}

/// Makes what remains of a path after `walked` steps, at its cost as things are now, or gives NULL if a
/// step of that is no longer legal. A line at any angle counts as one step. `callbacks` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_path_rest(
    path: Option<&Path>,
    walked: usize,
    map: Option<&Map>,
    callbacks: Option<&Callbacks>,
    rest: *mut *mut Path,
) -> Error {
    make(rest, "rest", || rest_of(path, walked, map, callbacks))
}

fn rest_of(path: Option<&Path>, walked: usize, map: Option<&Map>, given: Option<&Callbacks>) -> Result<Option<Path>> {
    ask(map, Functions::of_steps(given), |on| {
        Ok(on.rest_of(inner(path)?, walked as u64, &QueryOptions::default())?.map(Path))
    })
}

/// Turns a path round. With anything one-way, gridleap_path_price tells whether it is still legal.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_path_reverse(path: Option<&mut Path>) -> Error {
    call(|| need(path, "path").map(|path| path.0.reverse()))
}

/// Makes the path that follows `first` and then `second`, which must start where `first` ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_path_join(
    first: Option<&Path>,
    second: Option<&Path>,
    joined: *mut *mut Path,
) -> Error {
    make(joined, "joined", || Ok(Some(Path(need(first, "first")?.0.joined(&need(second, "second")?.0)?))))
}

/// Frees a path that no outcome holds.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_path_free(path: Option<Box<Path>>) {
    drop(path);
}

/// Tells whether a unit of this size can follow the straight line between two cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_line_of_sight(
    map: Option<&Map>,
    from: Point,
    to: Point,
    unit_size: u32,
    clear: *mut bool,
) -> Error {
    let options = QueryOptions { unit_size: Some(unit_size.into()), ..QueryOptions::default() };
    give(clear, "clear", || {
        ask(map, Functions::default(), |on| Ok(on.line_of_sight(from.into(), to.into(), &options)?))
    })
}
