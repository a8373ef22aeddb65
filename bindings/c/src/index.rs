//! The index, for maps that stay.

use crate::call::{Error, call};
use crate::finder::{Finder, claim, query};
use crate::map::{Map, read, write};
use crate::options::Options;
use crate::pointers::{Point, output};
use gridleap::IndexBudget;
use std::ffi::c_void;
use std::mem::MaybeUninit;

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
}

/// Builds an index that makes the same exact searches many times faster, until the next edit. This
/// counts as an edit itself. gridleap_map_info tells whether one fitted. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_prepare(map: *mut Map, options: Option<&IndexOptions>) -> Error {
    call(|| {
        let IndexOptions { max_bytes, max_work, threads, progress, user } = options.copied().unwrap_or_default();
        let default = IndexBudget::default();
        let memory = if max_bytes == 0 { default.memory } else { max_bytes };
        let budget = IndexBudget { memory, work: (max_work != 0).then_some(max_work) };
        let report = |done| progress.into_iter().for_each(|progress| progress(user, done));
        // SAFETY: the header's rule for pointers.
        gridleap_host::prepare(write(unsafe { map.as_ref() })?.map_mut()?, &budget, threads, report)?;
        Ok(())
    })
}

/// Tells the cost that gridleap_find would give, or GRIDLEAP_WALL. On a prepared map it is faster, as it
/// builds no path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_distance(
    finder: *mut Finder,
    map: Option<&Map>,
    start: Point,
    goals: *const Point,
    goal_count: usize,
    options: Option<&Options>,
    cost: Option<&mut MaybeUninit<f64>>,
) -> Error {
    call(|| {
        let (cost, options) = (output(cost, "cost")?, Options::or_default(options));
        // SAFETY: the header's rule for pointers.
        let (mut work, query) = unsafe { (claim(finder)?, query(start, goals, goal_count, &options)?) };
        *cost = work.finder.distance(&read(map)?.scene(options.callbacks), &query)?.unwrap_or(f64::INFINITY);
        Ok(())
    })
}
