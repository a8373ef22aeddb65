//! Movement ranges and flow fields.

use crate::call::{Error, Result, call, invalid};
use crate::finder::{Finder, claim};
use crate::map::{Map, read};
use crate::options::{Callbacks, Options};
use crate::path::Path;
use crate::pointers::{Buffer, Point, array, need, output};
use gridleap::{FieldView, Spread};
use gridleap_host::{Space, SpreadOptions, flat};
use std::mem::MaybeUninit;

/// A movement range or a flow field. It answers only for its map, until that changes.
pub struct Field {
    field: gridleap::Field,
    callbacks: Callbacks,
}

/// What a field says of one cell.
#[repr(C)]
#[derive(Default)]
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

/// # Safety
/// The pointers are null or as the header says.
unsafe fn spread(
    finder: *mut Finder,
    map: Option<&Map>,
    options: Option<&Options>,
    request: impl FnOnce(SpreadOptions) -> Result<Spread>,
    field: Option<&mut MaybeUninit<Option<Box<Field>>>>,
) -> Error {
    call(|| {
        let (field, options @ Options { callbacks, .. }) = (output(field, "field")?, Options::or_default(options));
        // SAFETY: the caller's promise.
        let (mut work, spread) = unsafe { (claim(finder)?, request(options.spread()?)?) };
        *field = Some(Box::new(Field { field: work.finder.spread(&read(map)?.scene(callbacks), &spread)?, callbacks }));
        Ok(())
    })
}

#[inline]
fn view<T>(field: Option<&Field>, map: Option<&Map>, ask: impl FnOnce(&FieldView, Space) -> Result<T>) -> Result<T> {
    let (Field { field, callbacks }, source) = (need(field, "field")?, read(map)?);
    ask(&field.on(&source.scene(*callbacks))?, source.space())
}

/// Makes the range of cells that can be reached from `start` for at most `budget`. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_range_new(
    finder: *mut Finder,
    map: Option<&Map>,
    start: Point,
    budget: f64,
    options: Option<&Options>,
    field: Option<&mut MaybeUninit<Option<Box<Field>>>>,
) -> Error {
    let request = |options: SpreadOptions| match options.max_cost {
        Some(_) => Err(crate::call::conflict("max_cost", "a range, whose budget is its limit")),
        None => Ok(options.range(start.into()).max_cost(budget)),
    };
    // SAFETY: the header's rule for pointers.
    unsafe { spread(finder, map, options, request, field) }
}

/// Makes the field of costs and directions from every cell to the cheapest goal. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_field_new(
    finder: *mut Finder,
    map: Option<&Map>,
    goals: *const Point,
    goal_count: usize,
    options: Option<&Options>,
    field: Option<&mut MaybeUninit<Option<Box<Field>>>>,
) -> Error {
    // SAFETY: the header's rule for pointers.
    unsafe {
        let goals = || {
            Ok::<Vec<_>, crate::call::Failure>(
                array(goals, goal_count, "goals")?.iter().map(|&goal| goal.into()).collect(),
            )
        };
        spread(finder, map, options, |options| Ok(options.field(&goals()?)), field)
    }
}

/// Frees a range or a field.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_field_free(field: Option<Box<Field>>) {
    drop(field);
}

/// Tells one cell's cost and next step.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_field_get(
    field: Option<&Field>,
    map: Option<&Map>,
    cell: Point,
    reached: Option<&mut MaybeUninit<Reached>>,
) -> Error {
    call(|| {
        let reached = output(reached, "reached")?;
        let (cost, next) = view(field, map, |field, _| Ok((field.cost(cell)?, field.next(cell)?)))?;
        *reached = gridleap::Reached { cell: cell.into(), cost: cost.unwrap_or(f64::INFINITY), next }.into();
        Ok(())
    })
}

/// Makes the path from the start to a cell, or from a cell to the cheapest goal; NULL if out of reach.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_field_path(
    field: Option<&Field>,
    map: Option<&Map>,
    cell: Point,
    path: Option<&mut MaybeUninit<Option<Box<Path>>>>,
) -> Error {
    call(|| {
        let path = output(path, "path")?;
        *path = view(field, map, |field, _| Ok(field.path(cell)?))?.map(Path::boxed);
        Ok(())
    })
}

/// Lists the cells in reach. Time follows their number, not the map's size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_field_cells(
    field: Option<&Field>,
    map: Option<&Map>,
    buffer: *mut Reached,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Error {
    call(|| {
        // SAFETY: the header's rule for buffers.
        let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
        view(field, map, |field, _| buffer.fill(field.cells().count(), field.cells()))
    })
}

/// Lists the cost of every cell of the map, x varying fastest, then y; GRIDLEAP_WALL if out of reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_field_costs(
    field: Option<&Field>,
    map: Option<&Map>,
    buffer: *mut f64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Error {
    call(|| {
        // SAFETY: the header's rule for buffers.
        let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
        view(field, map, |field, space| {
            let area = space.bounds.ok_or_else(|| invalid("an endless world has no list of all its cells"))?;
            let room = buffer.room(flat::volume(area).unwrap_or(usize::MAX))?;
            room.fill(MaybeUninit::new(0.0));
            // SAFETY: every value was just written.
            flat::write_costs(field, area, unsafe { room.assume_init_mut() });
            Ok(())
        })
    })
}
