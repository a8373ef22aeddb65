//! Changing a map.
//!
//! The handle is a raw pointer here so that the header does not call it `const`; Rust's `&mut` would
//! claim that no search is using it, which is for the lock to find out.

use crate::call::{Error, Failure, Result, call};
use crate::cancel::CancelFlag;
use crate::map::Map;
use crate::movement::Movement;
use crate::pointers::{Point, array, choice, give, need, string, unused};
use gridleap::{Bounds, Cell};
use gridleap_host::{Profile, Source, arrays, cell, parse_wrap};
use std::ffi::{c_char, c_void};

#[inline]
pub unsafe fn edit(map: *mut Map, change: impl FnOnce(&mut Source) -> Result) -> Error {
    call(|| change(&mut *need(map.as_ref(), "map")?.unprofiled("an edit")?.source.write()?))
}

/// Makes a cell GRIDLEAP_WALL, GRIDLEAP_FLOOR, or open ground that costs from 0.01 to 10,000.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_set(map: *mut Map, at: Point, cost: f64) -> Error {
    edit(map, |source| Ok(source.edit(|map| map.set(at, cell(cost)))?))
}

/// Closes or opens a cell, like a door: it keeps its cost while it is closed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_set_open(map: *mut Map, at: Point, open: bool) -> Error {
    edit(map, |source| Ok(source.edit(|map| map.set_open(at, open))?))
}

/// Sets every cell of the box between two corners, both included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_fill(map: *mut Map, corner: Point, opposite: Point, cost: f64) -> Error {
    edit(map, |source| Ok(source.edit(|map| map.fill(corner, opposite, cell(cost)))?))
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
    edit(map, |source| {
        source.map()?.get(corner).and(source.map()?.get(opposite))?;
        let cells = arrays::volume(Bounds::new(corner, opposite));
        if count != cells {
            let error = if count < cells { Error::ShortBuffer } else { Error::Invalid };
            return Err(Failure(error, format!("the box holds {cells} cells, but `count` is {count}")));
        }
        let open = array(open, if open.is_null() && !costs.is_null() { 0 } else { count }, "open")?;
        let costs = array(costs, if costs.is_null() { 0 } else { count }, "costs")?;
        let (has_costs, mut open, mut costs) = (!costs.is_empty(), open.iter(), costs.iter());
        let mut is_open = |_| open.next() != Some(&0);
        let mut next_cost = || costs.next().map_or(Cell::FLOOR, |&cost| cell(cost));
        Ok(source.edit(|map| match has_costs {
            true => map.paint(corner, opposite, |at| [Cell::Wall, next_cost()][usize::from(is_open(at))]),
            false => map.paint(corner, opposite, is_open),
        })?)
    })
}

/// Makes the edge between two cells that share a side a "wall", "one-way" from `from` to `to`, or "open".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_set_edge(map: *mut Map, from: Point, to: Point, kind: *const c_char) -> Error {
    edit(map, |source| {
        need(choice(kind)?, "kind").and_then(|kind| Ok(source.edit(|map| map.set_edge(from, to, kind))?))
    })
}

/// Adds a one-way portal or changes its cost. GRIDLEAP_WALL removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_set_portal(map: *mut Map, from: Point, to: Point, cost: f64) -> Error {
    edit(map, |source| Ok(source.set_portal(from.into(), to.into(), cost)?))
}

/// Replaces the way of moving. The next search rebuilds the map's tables, so keep a profile
/// for each way in regular use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_set_movement(map: *mut Map, movement: Option<&Movement>) -> Error {
    edit(map, |source| Ok(source.set_movement(&need(movement, "movement")?.options(source.space().dimensions)?)?))
}

/// Makes the map wrap around along these axes alone, such as "x", "xy" or "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_set_wrap(map: *mut Map, axes: *const c_char) -> Error {
    let axes = || Result::Ok(parse_wrap(need(string(axes, "axes")?, "axes")?)?);
    edit(map, |source| axes().and_then(|axes| Ok(source.edit(|map| map.set_wrap(&axes))?)))
}

/// Numbers the cells from `origin`. Call it before setting any edge or portal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_set_origin(map: *mut Map, origin: Point) -> Error {
    edit(map, |source| Ok(source.set_origin(origin.into())?))
}

/// How to build an index. Zero every field that you do not need.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct IndexOptions {
    /// The most bytes that it may hold.
    pub max_bytes: usize,
    /// The most work for each kind of index tried, in steps of about a nanosecond.
    pub max_work: u64,
    /// The most threads to use; 0 for every core.
    pub threads: usize,
    /// Is told the fraction done, as it grows to 1.
    pub progress: Option<extern "C" fn(user: *mut c_void, done: f64)>,
    pub user: *mut c_void,
    /// Stops the building.
    pub cancel: *const CancelFlag,
    pub reserved: [u64; 4],
}

impl IndexOptions {
    /// Gives some work the map, its profile, and the options as the facade takes them.
    unsafe fn run<T>(
        options: Option<&Self>,
        map: *mut Map,
        work: impl FnOnce(
            &mut Source,
            Option<&Profile>,
            &gridleap_host::IndexOptions,
            Option<&gridleap::CancelFlag>,
            Progress,
        ) -> Result<T>,
    ) -> Result<T> {
        let Self { max_bytes, max_work, threads, progress, user, cancel, reserved } =
            options.copied().unwrap_or_default();
        let (max_bytes, max_work) = ((max_bytes != 0).then_some(max_bytes), (max_work != 0).then_some(max_work));
        let options = gridleap_host::IndexOptions { max_bytes, max_work, threads };
        let mut report = |done| {
            progress.inspect(|progress| progress(user, done));
            Ok(())
        };
        let cancel = cancel.as_ref().map(|flag| flag.0.clone());
        let Map { source, profile, .. } = need(map.as_ref(), "map")?;
        unused(&reserved)?;
        work(&mut *source.write()?, profile.as_ref(), &options, cancel.as_ref(), &mut report)
    }
}

type Progress<'a> = &'a mut dyn FnMut(f64) -> Result;

/// Builds an index that makes the same exact searches many times faster. Edits slow it down, but it stays
/// exact. This counts as an edit itself. gridleap_map_info tells whether one fitted. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_prepare(map: *mut Map, options: Option<&IndexOptions>) -> Error {
    call(|| {
        IndexOptions::run(options, map, |source, profile, options, cancel, report| {
            source.prepare_for(profile, options, cancel, report).map(drop)
        })
    })
}

/// Does about `work` nanoseconds' worth of gridleap_map_prepare, and tells whether that finished the index.
/// The map can be searched and edited between the calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_prepare_slice(
    map: *mut Map,
    work: u64,
    options: Option<&IndexOptions>,
    finished: *mut bool,
) -> Error {
    give(finished, "finished", || {
        IndexOptions::run(options, map, |source, profile, options, cancel, report| {
            source.prepare_slice(profile, (work, options), cancel, report)
        })
    })
}
