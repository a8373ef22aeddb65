//! Changing a map.
//!
//! The handle is a raw pointer here so that the header does not call it `const`; Rust's `&mut` would
//! claim that no search is using it, which is for the lock to find out.

use crate::call::{Error, Result, call, invalid};
use crate::map::{Map, write};
use crate::movement::Movement;
use crate::pointers::{Point, array, cell, choice, need, string};
use gridleap::Bounds;
use gridleap_host::{flat, parse_wrap};
use std::ffi::c_char;

/// # Safety
/// `map` is null or a live handle.
#[inline]
unsafe fn edit(map: *mut Map, change: impl FnOnce(&mut gridleap::Map) -> Result) -> Error {
    // SAFETY: the caller's promise.
    call(|| change(write(unsafe { map.as_ref() })?.map_mut()?))
}

/// Makes a cell GRIDLEAP_WALL, GRIDLEAP_FLOOR, or open ground that costs from 0.01 to 10,000.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_set(map: *mut Map, at: Point, cost: f64) -> Error {
    // SAFETY: the header's rule for pointers.
    unsafe { edit(map, |map| Ok(map.set(at, cell(cost))?)) }
}

/// Sets every cell of the box between two corners, both included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_fill(map: *mut Map, corner: Point, opposite: Point, cost: f64) -> Error {
    // SAFETY: the header's rule for pointers.
    unsafe { edit(map, |map| Ok(map.fill(corner, opposite, cell(cost))?)) }
}

/// Sets the box between two corners from arrays of `count` cells, in which x varies fastest, then y.
///
/// A cell is a wall where `open` is 0 or its cost is GRIDLEAP_WALL. One of the arrays may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_paint(
    map: *mut Map,
    corner: Point,
    opposite: Point,
    open: *const u8,
    costs: *const f64,
    count: usize,
) -> Error {
    let paint = |map: &mut gridleap::Map| {
        map.get(corner).and(map.get(opposite))?;
        let cells = flat::volume(Bounds::new(corner, opposite)).unwrap_or(usize::MAX);
        if count != cells {
            let mut failure = invalid(format!("the box holds {cells} cells, but `count` is {count}"));
            failure.0 = if count < cells { Error::ShortBuffer } else { failure.0 };
            return Err(failure);
        }
        // SAFETY: the header says that each array holds `count` cells.
        let (open, costs) = unsafe {
            let open = array(open, if open.is_null() && !costs.is_null() { 0 } else { count }, "open")?;
            (open, array(costs, if costs.is_null() { 0 } else { count }, "costs")?)
        };
        let (mut open, mut costs) = (open.iter(), costs.iter());
        let next = |_| match (open.next(), costs.next()) {
            (Some(0), _) => gridleap::Cell::Wall,
            (_, cost) => cell(cost.copied().unwrap_or(1.0)),
        };
        Ok(map.paint(corner, opposite, next)?)
    };
    // SAFETY: the header's rule for pointers.
    unsafe { edit(map, paint) }
}

/// Makes the edge between two cells that share a side a "wall", "one-way" from `from` to `to`, or "open".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_set_edge(map: *mut Map, from: Point, to: Point, kind: *const c_char) -> Error {
    // SAFETY: the header's rule for pointers.
    unsafe { edit(map, |map| Ok(map.set_edge(from, to, need(choice(kind)?, "kind")?)?)) }
}

/// Adds a one-way portal or changes its cost. GRIDLEAP_WALL removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_set_portal(map: *mut Map, from: Point, to: Point, cost: f64) -> Error {
    let set = |map: &mut gridleap::Map| match cell(cost).cost() {
        Some(cost) => Ok(map.add_portal(from, to, cost)?),
        None => Ok(map.remove_portal(from, to)?),
    };
    // SAFETY: the header's rule for pointers.
    unsafe { edit(map, set) }
}

/// Replaces the way of moving. The next search rebuilds the map's tables, so keep a copy of the map
/// for each way in regular use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_set_movement(map: *mut Map, movement: Option<&Movement>) -> Error {
    // SAFETY: the header's rule for pointers.
    unsafe {
        edit(map, |cells| {
            let options = need(movement, "movement")?.options(cells.dimensions())?;
            Ok(cells.set_movement(options.movement_on((*map).file.layout)?)?)
        })
    }
}

/// Makes the map wrap around along these axes alone, such as "x", "xy" or "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_set_wrap(map: *mut Map, axes: *const c_char) -> Error {
    // SAFETY: the header's rule for pointers.
    unsafe { edit(map, |map| Ok(map.set_wrap(&parse_wrap(need(string(axes, "axes")?, "axes")?)?)?)) }
}

/// Numbers the cells from `origin`. Call it before setting any edge or portal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_set_origin(map: *mut Map, origin: Point) -> Error {
    // SAFETY: the header's rule for pointers.
    unsafe { edit(map, |map| Ok(map.clone().with_origin(origin).map(|moved| *map = moved)?)) }
}
