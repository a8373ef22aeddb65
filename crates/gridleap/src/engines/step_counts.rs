//! Under a limit on steps, a state is worth expanding only if it is cheaper or has taken fewer steps.

use crate::geometry::SparseNodeIds;
use crate::memory::{TryGrow, bytes_of};
use crate::movement::{Cost, Heading};
use crate::search::UNSEEN;
use crate::{Point, Result};

#[derive(Clone, Copy)]
pub(super) struct State {
    pub position: Point,
    /// 0 unless turns cost something.
    pub heading: Heading,
    /// 0 unless they are limited.
    pub steps: u32,
}

/// The cost and the steps with which each position and heading was last expanded.
#[derive(Debug, Default)]
pub(super) struct StepCounts {
    ids: SparseNodeIds,
    latest: Vec<(Cost, u32)>,
}

impl StepCounts {
    pub fn clear(&mut self, dimensions: usize) {
        self.ids.clear(dimensions, false);
        self.latest.clear();
    }

    /// Whether a state like this one was already expanded at no more cost and in no more steps.
    pub fn dominates(&mut self, state: State, cost: Cost) -> bool {
        let latest = self.latest.get(self.ids.number(state.position, state.heading.into()) as usize);
        latest.is_some_and(|&(latest_cost, latest_steps)| latest_cost <= cost && latest_steps <= state.steps)
    }

    pub fn record(&mut self, state: State, cost: Cost) -> Result<()> {
        let number = self.ids.number(state.position, state.heading.into());
        self.latest.try_resize(self.ids.len(), (UNSEEN, 0))?;
        self.latest[number as usize] = (cost, state.steps);
        self.ids.check_room()
    }

    pub fn memory(&self) -> usize {
        self.ids.memory() + bytes_of(&self.latest)
    }
}
