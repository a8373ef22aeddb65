//! Searching from both ends by turns, until either search is over.
//!
//! Among voxels and across terrain, one direction can take a hundred times the work of the other:
//! leaving a hollow or a swamp is quick, and finding the way into one is not. Each search is whole
//! in itself, so the two need not meet.

use super::Workspace;
use super::workspace::SearchMemory;
use crate::Result;
use crate::engines::{RaceTurns, SearchEngine, Task};
use crate::memory::TryGrow;
use crate::profile::Body;
use crate::scene::UnitScene;
use crate::search::{Order, Progress};
use std::cmp::Ordering;

/// Expansions added to the first turn, so that most short queries never begin the second search.
const HEAD_START: u64 = 32;

/// Turns are counted in nodes, so slicing cannot change the winner.
#[derive(Debug)]
pub(super) struct Race {
    turns: RaceTurns,
    /// The side that is waiting for its turn.
    pub waiting: Progress,
    /// What remains of the running side's turn.
    pub left: u64,
}

impl Race {
    pub fn new(turns: RaceTurns) -> Self {
        Self { turns, waiting: Progress::NEW, left: turns.expansions + HEAD_START }
    }

    /// Begins the next turn, and tells whether it is the other side's.
    pub fn ends_turn_with_change(&mut self, running: &Progress, workspace: &Workspace) -> bool {
        self.left = self.turns.expansions;
        let Some(other) = workspace.other_side.as_deref().filter(|_| self.waiting.started) else { return true };
        let work_of = |side: &SearchMemory, progress: &Progress| match self.turns.counts_pages {
            true => side.stores.paged.len(),
            false => progress.expanded as usize,
        };
        let (work, other_work) = (work_of(&workspace.side, running), work_of(other, &self.waiting));
        // Both floors rise towards the path's cost, so the higher one is likelier to get there
        // first. The other side keeps a share of the work in case it is not.
        match workspace.side.queue.floor().cmp(&other.queue.floor()) {
            _ if running.goal.is_some() => false,
            Ordering::Greater => work > self.turns.least_share * other_work,
            Ordering::Equal => work > other_work,
            Ordering::Less => other_work <= self.turns.least_share * work,
        }
    }
}

impl Workspace {
    /// Sets up the other side as the search from the one goal to the start.
    pub(super) fn mirror(
        &mut self,
        engine: &dyn SearchEngine,
        task: &Task,
        order: Order,
        unit: &UnitScene,
    ) -> Result<()> {
        let (start, goal) = (self.side.sources[0], self.side.goals.sought[0]);
        let other = &mut **self.other_side.get_or_insert_default();
        other.queue.clear(order);
        other.goals.reset(unit.geometry, 0.0, Body::ONE_CELL)?;
        for (list, cell) in [(&mut other.sources, goal), (&mut other.goals.sought, start), (&mut other.ends, start)] {
            list.clear();
            list.try_push(cell)?;
        }
        other.estimator.mirror(&self.side.estimator, start)?;
        engine.begin(unit, task, &mut other.stores)
    }
}
