//! The options of a search.

use crate::call::Result;
use crate::cell_set::CellSet;
use crate::functions::{Callbacks, Functions};
use crate::named::NamedOptions;
use crate::pointers::{choice, unused};
use gridleap_host::QueryOptions;
use std::ffi::c_char;

/// How to search. Start from gridleap_default_options(); a NULL pointer to options means the same.
#[repr(C)]
#[derive(Default)]
pub struct Options {
    /// NULL or "auto", "astar", "dijkstra", "bfs", "dfs", "jps" or "theta".
    pub algorithm: *const c_char,
    /// NULL or "auto", "manhattan", "euclidean", "chebyshev" or "octile".
    pub heuristic: *const c_char,
    /// If no goal can be reached, goes as close as it can.
    pub nearest: bool,
    /// Straightens the path into lines at any angle.
    pub smooth: bool,
    /// Searches even for a goal that is known to be cut off.
    pub exhaustive: bool,
    /// Keeps what each slice does for gridleap_finder_events.
    pub observe: bool,
    /// The side of the unit, which is placed by its first cell.
    pub unit_size: u32,
    /// Stops within this distance of a goal. A range is widened by it.
    pub within: f64,
    /// Accepts no dearer path.
    pub max_cost: f64,
    /// Accepts no longer path.
    pub max_steps: u64,
    /// Gives up after expanding this many nodes.
    pub max_expansions: u64,
    pub callbacks: Callbacks,
    /// NULL, or options that were set by name. A field above that is not at its default wins.
    pub named: *const NamedOptions,
    /// NULL, or the goals of a search or a field, which is then given no others.
    pub goal_set: *const CellSet,
    /// NULL, or cells that are walls for this call only. The start counts as open.
    pub avoid: *const CellSet,
    pub reserved: [u64; 2],
}

/// The options for a shortest path of a one-cell unit, with no limits.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_default_options() -> Options {
    Options {
        unit_size: 1,
        max_cost: f64::INFINITY,
        max_steps: u64::MAX,
        max_expansions: u64::MAX,
        ..Options::default()
    }
}

/// A call's options as the library's, its functions, and whether it is observed.
#[inline(always)]
pub unsafe fn convert(given: Option<&Options>) -> Result<(QueryOptions, Functions, bool)> {
    let Some(given) = given else { return Ok(Default::default()) };
    unused(&given.reserved)?;
    let NamedOptions { options: mut to, functions } = given.named.as_ref().cloned().unwrap_or_default();
    let limit = |count: u64| (count != u64::MAX).then_some(count);
    to.algorithm = choice(given.algorithm)?.unwrap_or(to.algorithm);
    to.heuristic = choice(given.heuristic)?.unwrap_or(to.heuristic);
    to.nearest |= given.nearest;
    to.smooth |= given.smooth;
    to.exhaustive |= given.exhaustive;
    to.unit_size = (given.unit_size != 1).then_some(given.unit_size.into()).or(to.unit_size);
    to.within = if given.within == 0.0 { to.within } else { given.within };
    to.max_cost = (given.max_cost != f64::INFINITY).then_some(given.max_cost).or(to.max_cost);
    to.max_steps = limit(given.max_steps).map(|steps| steps.try_into().unwrap_or(u32::MAX)).or(to.max_steps);
    to.max_expansions = limit(given.max_expansions).or(to.max_expansions);
    to.goal = given.goal_set.as_ref().map(|set| set.0.clone());
    to.avoid = given.avoid.as_ref().map(|set| set.0.clone()).or(to.avoid);
    Ok((to, Functions { given: given.callbacks, ..functions }, given.observe))
}

/// For a call that has no events to give.
pub fn unobserved(options: Option<&Options>) -> Result<Option<&Options>> {
    let refusal = || gridleap_host::Error::conflict("`observe`", "a batch, a range or field").into();
    if options.is_some_and(|options| options.observe) { Err(refusal()) } else { Ok(options) }
}
