//! Movement ranges and flow fields.

use crate::call::{Error, Result, call};
use crate::finder::{Finder, search};
use crate::functions::Functions;
use crate::map::{Map, ask};
use crate::options::{Options, unobserved};
use crate::path::Path;
use crate::pointers::{Point, give, list, make, need, points};
use gridleap_host::{Searcher, arrays};
use std::mem::MaybeUninit;

/// A movement range or a flow field. It answers only for its map. After edits, the next question repairs it.
pub struct Field(gridleap_host::Field, Functions);

/// What a field says of one cell.
#[repr(C)]
pub struct Reached {
    pub cell: Point,
    /// The cell one step closer to a goal or, in a range, to the start; `cell` itself if there is none.
    pub next: Point,
    /// The cost from the start, or to the cheapest goal; GRIDLEAP_WALL if out of reach.
    pub cost: f64,
}

impl From<gridleap::Reached> for Reached {
    #[inline]
    fn from(gridleap::Reached { cell, cost, next }: gridleap::Reached) -> Self {
        Self { cell: cell.into(), next: next.unwrap_or(cell).into(), cost }
    }
}

#[inline]
fn read<T>(
    field: Option<&Field>,
    map: Option<&Map>,
    question: impl FnOnce(&gridleap_host::Field, &Searcher<Functions>) -> Result<T>,
) -> Result<T> {
    need(field, "field").and_then(|Field(field, functions)| ask(map, *functions, |on| question(field, &on)))
}

/// Makes the range of cells that can be reached from `start` for at most `budget`. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_range_new(
    finder: *mut Finder,
    map: Option<&Map>,
    start: Point,
    budget: f64,
    options: Option<&Options>,
    field: *mut *mut Field,
) -> Error {
    let range = |on: &Searcher<_>, how: &_| Ok(Some(Field(on.range(start.into(), budget, how)?, *on.functions)));
    make(field, "field", || search(finder, map, unobserved(options)?, range))
}

/// Makes the field of costs and directions from every cell to the cheapest goal. `options` may be NULL.
/// The named option "values" gives each goal a starting value, and "deferred" leaves the work to gridleap_field_advance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_field_new(
    finder: *mut Finder,
    map: Option<&Map>,
    goals: *const Point,
    goal_count: usize,
    options: Option<&Options>,
    field: *mut *mut Field,
) -> Error {
    let goals = || points(goals, goal_count, "goals");
    let spread = |on: &Searcher<_>, how: &_| Ok(Some(Field(on.field(goals()?, how)?, *on.functions)));
    make(field, "field", || search(finder, map, unobserved(options)?, spread))
}

/// Frees a range or a field.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_field_free(field: Option<Box<Field>>) {
    drop(field);
}

/// Adds a goal with a starting value, or changes the value of one.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_field_add_goal(field: Option<&Field>, map: Option<&Map>, cell: Point, value: f64) -> Error {
    call(|| read(field, map, |field, on| Ok(field.add_goal(on, cell.into(), value)?)))
}

/// Removes a goal, if there is one.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_field_remove_goal(field: Option<&Field>, map: Option<&Map>, cell: Point) -> Error {
    call(|| read(field, map, |field, on| Ok(field.remove_goal(on, cell.into()).map(drop)?)))
}

/// Works on up to `budget` cells of a deferred field or of a repair, and tells whether the field is now current.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_field_advance(
    field: Option<&Field>,
    map: Option<&Map>,
    budget: u64,
    current: *mut bool,
) -> Error {
    give(current, "current", || read(field, map, |field, on| Ok(field.advance(on, budget)?)))
}

/// Tells whether a question would find no work left to do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_field_is_current(
    field: Option<&Field>,
    map: Option<&Map>,
    current: *mut bool,
) -> Error {
    give(current, "current", || read(field, map, |field, on| Ok(field.is_current(on))))
}

/// Tells one cell's cost and next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_field_get(
    field: Option<&Field>,
    map: Option<&Map>,
    cell: Point,
    reached: *mut Reached,
) -> Error {
    give(reached, "reached", || {
        let (cost, next) = read(field, map, |field, on| Ok(field.view(on, |it| (it.cost(cell), it.next(cell)))?))?;
        Ok(Reached { cell, cost: cost?.unwrap_or(f64::INFINITY), next: next?.map_or(cell, Point::from) })
    })
}

/// Makes the path from the start to a cell, or from a cell to the cheapest goal; NULL if out of reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_field_path(
    field: Option<&Field>,
    map: Option<&Map>,
    cell: Point,
    path: *mut *mut Path,
) -> Error {
    make(path, "path", || read(field, map, |field, on| Ok(field.path(on, cell.into())?.map(Path))))
}

/// Lists the cells in reach. Time follows their number, not the map's size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_field_cells(
    field: Option<&Field>,
    map: Option<&Map>,
    buffer: *mut Reached,
    capacity: usize,
    count: *mut usize,
) -> Error {
    list(buffer, capacity, count, |buffer| {
        read(field, map, |field, on| field.view(on, |field| buffer.fill(field.cells().count(), field.cells()))?)
    })
}

/// Lists the cost of every cell of the map, x varying fastest, then y; GRIDLEAP_WALL if out of reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_field_costs(
    field: Option<&Field>,
    map: Option<&Map>,
    buffer: *mut f64,
    capacity: usize,
    count: *mut usize,
) -> Error {
    list(buffer, capacity, count, |buffer| {
        read(field, map, |field, on| {
            let area = field.view(on, |_| on.source.space().area())??;
            let room = buffer.room(arrays::volume(area))?;
            room.fill(MaybeUninit::new(0.0));
            Ok(field.write_costs(on, area, room.assume_init_mut())?)
        })
    })
}
