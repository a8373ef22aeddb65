//! The options of a search.

use crate::call::{Result, conflict};
use crate::pointers::{Point, cell, choice};
use gridleap::Scene;
use gridleap_host::{QueryOptions, SpreadOptions};
use std::ffi::{c_char, c_void};

/// Functions that steer a search; any may be NULL. They may search with another finder.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Callbacks {
    /// Returns a cost from 0 to a million to add to a step, GRIDLEAP_WALL to forbid it, or NAN to fail.
    pub step_rule: Option<extern "C" fn(user: *mut c_void, from: Point, to: Point) -> f64>,
    /// Returns which list of offsets a cell uses, or -1 to fail.
    pub choose_moves: Option<extern "C" fn(user: *mut c_void, at: Point) -> i32>,
    /// Returns an estimate of the cost from a cell to a goal, or NAN to fail.
    pub estimate: Option<extern "C" fn(user: *mut c_void, at: Point, goal: Point) -> f64>,
    /// Passed to each. It must last as long as the search or the field.
    pub user: *mut c_void,
}

/// How to search. Start from gridleap_default_options(); a NULL pointer to options means the same.
#[repr(C)]
#[derive(Clone, Copy)]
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
    /// Stops within this distance of a goal.
    pub within: f64,
    /// Accepts no dearer path.
    pub max_cost: f64,
    /// Accepts no longer path.
    pub max_steps: u64,
    /// Gives up after expanding this many nodes.
    pub max_expansions: u64,
    pub callbacks: Callbacks,
}

/// The options for a shortest path of a one-cell unit, with no limits.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_default_options() -> Options {
    Options {
        algorithm: std::ptr::null(),
        heuristic: std::ptr::null(),
        nearest: false,
        smooth: false,
        exhaustive: false,
        observe: false,
        unit_size: 1,
        within: 0.0,
        max_cost: f64::INFINITY,
        max_steps: u64::MAX,
        max_expansions: u64::MAX,
        callbacks: Callbacks::default(),
    }
}

impl Options {
    #[inline]
    pub fn or_default(given: Option<&Self>) -> Self {
        given.copied().unwrap_or_else(|| gridleap_default_options())
    }

    /// # Safety
    /// Its strings are null or end with a zero.
    #[inline]
    pub unsafe fn query(&self) -> Result<QueryOptions> {
        // SAFETY: the caller's promise.
        let (algorithm, heuristic) = unsafe { (choice(self.algorithm)?, choice(self.heuristic)?) };
        let limit = |count: u64| (count != u64::MAX).then_some(count);
        Ok(QueryOptions {
            algorithm: algorithm.unwrap_or_default(),
            heuristic: heuristic.unwrap_or_default(),
            nearest: self.nearest,
            within: self.within,
            unit_size: Some(self.unit_size),
            smooth: self.smooth,
            exhaustive: self.exhaustive,
            threads: 0,
            max_expansions: limit(self.max_expansions),
            max_cost: (self.max_cost != f64::INFINITY).then_some(self.max_cost),
            max_steps: limit(self.max_steps).map(|steps| steps.try_into().unwrap_or(u32::MAX)),
        })
    }

    /// # Safety
    /// As [`Self::query`].
    pub unsafe fn spread(&self) -> Result<SpreadOptions> {
        // SAFETY: the caller's promise.
        let query @ QueryOptions { unit_size, max_cost, max_expansions, .. } = unsafe { self.query() }?;
        let applies = QueryOptions { unit_size, max_cost, max_expansions, ..Default::default() };
        if query != applies || self.observe || self.callbacks.estimate.is_some() {
            return Err(conflict(
                "a range or field",
                "options but unit_size, max_cost, max_expansions, step_rule and choose_moves",
            ));
        }
        Ok(SpreadOptions { unit_size, max_cost, max_expansions })
    }
}

impl Callbacks {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.step_rule.is_none() && self.choose_moves.is_none() && self.estimate.is_none()
    }

    #[inline]
    pub fn on(self, mut scene: Scene<'_>) -> Scene<'_> {
        let user = self.user;
        if let Some(rule) = self.step_rule {
            scene = scene.step_rule(move |from, to| {
                answer("step_rule", rule(user, from.into(), to.into())).map(|extra| cell(extra).cost())
            });
        }
        if let Some(choose) = self.choose_moves {
            scene = scene.choose_moves(move |at| {
                usize::try_from(choose(user, at.into()))
                    .map_err(|_| gridleap::Error::callback("choose_moves returned a negative number"))
            });
        }
        if let Some(estimate) = self.estimate {
            scene = scene.heuristic(move |at, goal| answer("estimate", estimate(user, at.into(), goal.into())));
        }
        scene
    }
}

/// What the callback `name` returned, unless that says it failed.
#[inline]
pub fn answer(name: &str, number: f64) -> gridleap::Result<f64> {
    if number.is_nan() { Err(gridleap::Error::callback(format!("{name} returned NAN"))) } else { Ok(number) }
}
