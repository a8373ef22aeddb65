//! An estimate for a search that counts steps, from one that went back from the goal and counted none.
//!
//! Counting steps keeps many ways to each cell. With the true cost of the rest of the way known, only those
//! near the cheapest path are tried.

use super::workspace::SearchMemory;
use crate::Point;
use crate::engines::SearchEngine;
use crate::movement::Cost;

/// The search that went back is on the workspace's other side.
#[derive(Clone, Copy, Debug)]
pub(super) struct WayBack {
    engine: &'static dyn SearchEngine,
    /// It has found the least cost of each position at which that and its own estimate come to less than this.
    settled_below: Cost,
}

impl WayBack {
    /// `cost` is that of the path which the search found.
    pub fn new(engine: &'static dyn SearchEngine, memory: &SearchMemory, cost: Cost) -> Self {
        Self { engine, settled_below: cost - (cost >> 16) - memory.estimator.discount }
    }

    pub fn estimate(&self, memory: &SearchMemory, at: Point) -> Cost {
        self.engine.cost_at(&memory.stores, at).min(self.settled_below - memory.estimator.estimate(at))
    }
}
