//! Searches whose steps a script prices.

use gridleap::{Path, Point, limits};
use gridleap_host::{Callback, Finders, Functions, Profile, QueryOptions, Result, Searcher, Source, Value};
use std::cell::Cell;

/// What the map charges for a step. A step rule adds the rest.
pub const LEAST_STEP: f64 = *limits::COSTS.start();

/// How far rounding may let an estimate fall faster than the costs rise.
const TOLERANCE: f64 = 1e-4;

/// A script's costs and estimates, as a step rule and a heuristic.
pub struct Scripted<'a> {
    step_cost: &'a dyn Fn(Point, Point) -> f64,
    /// `None` for a search that has no goal.
    estimate: Option<&'a dyn Fn(Point) -> f64>,
    /// What the estimates are multiplied by.
    trust: Cell<f64>,
    /// The most trust with which the estimate would have fallen by no more than any step so far cost.
    deserved_trust: Cell<f64>,
}

impl<'a> Scripted<'a> {
    pub fn new(step_cost: &'a dyn Fn(Point, Point) -> f64, estimate: Option<&'a dyn Fn(Point) -> f64>) -> Self {
        Self { step_cost, estimate, trust: 1.0.into(), deserved_trust: 1.0.into() }
    }

    /// An estimate that proves too high would give a dear path, so the search is repeated with less of it.
    pub fn find(
        &self,
        source: &Source,
        profile: &Profile,
        finders: &Finders,
        [start, goal]: [Point; 2],
    ) -> Result<Option<Path>> {
        loop {
            let searcher = Searcher::new(source, self, finders).through(Some(profile));
            let path = searcher.find(start, &[goal], &QueryOptions::default())?.path;
            if path.is_none() || self.deserved_trust.get() >= self.trust.get() * (1.0 - TOLERANCE) {
                return Ok(path);
            }
            // Each round gives up a tenth at least, so that there are few.
            self.trust.set(self.deserved_trust.get().min(self.trust.get() * 0.9));
        }
    }

    fn estimate(&self, at: Point) -> f64 {
        self.estimate.map_or(0.0, |estimate| estimate(at).max(0.0).min(f32::MAX.into()))
    }

    fn step_cost(&self, from: Point, to: Point) -> f64 {
        let cost = (self.step_cost)(from, to).max(LEAST_STEP).min(*limits::EXTRA_COSTS.end());
        let fall = self.estimate(from) - self.estimate(to);
        if fall * self.deserved_trust.get() > cost {
            self.deserved_trust.set(cost / fall);
        }
        cost
    }
}

impl Functions for Scripted<'_> {
    fn has(&self, role: Callback) -> bool {
        role == Callback::StepRule || role == Callback::Heuristic && self.estimate.is_some()
    }

    fn call(&self, role: Callback, cells: &[Point]) -> gridleap::Result<Value> {
        Ok(Value::Number(match role {
            Callback::StepRule => self.step_cost(cells[0], cells[1]) - LEAST_STEP,
            _ => self.estimate(cells[0]) * self.trust.get(),
        }))
    }
}
