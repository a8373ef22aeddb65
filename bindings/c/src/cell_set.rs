//! Sets of cells.

use crate::call::{Error, Result, call};
use crate::pointers::{Point, array, give, list, need};

/// A set of cells, for `GridleapOptions.goal_set` and `avoid`. Adding and removing take constant time, and a
/// search uses the set without copying it. Do not change it while another thread's call is being given it.
#[derive(Default)]
pub struct CellSet(pub gridleap_host::CellSet);

fn coordinates(Point { x, y, z }: Point) -> [f64; 3] {
    [x, y, z].map(f64::from)
}

/// Makes an empty set.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_cell_set_new() -> Box<CellSet> {
    Box::default()
}

/// Frees a set. A paused search or a field keeps the cells that it began with.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_cell_set_free(set: Option<Box<CellSet>>) {
    drop(set);
}

/// Adds `count` cells, up to any that is past the limit on coordinates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_cell_set_add(set: Option<&mut CellSet>, cells: *const Point, count: usize) -> Error {
    call(|| for_each(set, array(cells, count, "cells")?, gridleap_host::CellSet::add))
}

/// Removes those of `count` cells that are in the set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_cell_set_remove(
    set: Option<&mut CellSet>,
    cells: *const Point,
    count: usize,
) -> Error {
    call(|| for_each(set, array(cells, count, "cells")?, gridleap_host::CellSet::remove))
}

fn for_each(
    set: Option<&mut CellSet>,
    cells: &[Point],
    change: impl Fn(&mut gridleap_host::CellSet, &[f64]) -> gridleap_host::Result<bool>,
) -> Result {
    let set = need(set, "set")?;
    Ok(cells.iter().try_for_each(|&cell| change(&mut set.0, &coordinates(cell)).map(drop))?)
}

/// Removes every cell.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_cell_set_clear(set: Option<&mut CellSet>) -> Error {
    call(|| need(set, "set").map(|set| set.0.clear()))
}

/// Tells whether a cell is in the set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_cell_set_contains(set: Option<&CellSet>, cell: Point, found: *mut bool) -> Error {
    give(found, "found", || Ok(need(set, "set")?.0.contains(&coordinates(cell))?))
}

/// Lists the cells, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_cell_set_cells(
    set: Option<&CellSet>,
    buffer: *mut Point,
    capacity: usize,
    count: *mut usize,
) -> Error {
    list(buffer, capacity, count, |buffer| {
        // The cells are not sorted for a caller who only wants their number.
        let cells = need(set, "set")?.0.cells();
        buffer.fill(cells.len(), std::iter::once(cells).flat_map(gridleap::CellSet::to_vec))
    })
}
