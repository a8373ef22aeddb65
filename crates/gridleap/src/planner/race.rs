//! Searching from both ends by turns, until either search is over.
//!
//! Among voxels and across terrain, one direction can take a hundred times the work of the other:
//! leaving a hollow or a swamp is quick, and finding the way into one is not. Each search is whole
//! in itself, so the two need not meet.

use super::Workspace;
use super::workspace::SearchMemory;
use crate::engines::{RaceTurns, SearchEngine, Task};
use crate::memory::TryGrow;
use crate::movement::Metric;
use crate::profile::Body;
use crate::scene::UnitScene;
use crate::search::{Order, Progress};
use crate::step::StepRules;
use crate::{Bounds, Result};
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

    /// Makes the next turn the last.
    pub fn give_up_turns(&mut self) {
        self.left = u64::MAX;
    }

    /// Begins the next turn, and tells whether it is the other side's. `is_favoured` settles whether the
    /// running side gets most of the work.
    pub fn ends_turn_with_change(
        &mut self,
        running: &Progress,
        is_favoured: Option<bool>,
        workspace: &Workspace,
    ) -> bool {
        self.left = self.turns.expansions;
        let Some(other) = workspace.other_side.as_deref().filter(|_| self.waiting.started) else { return true };
        let work_of = |side: &SearchMemory, progress: &Progress| match self.turns.counts_pages {
            true => side.stores.paged.len(),
            false => progress.expanded as usize,
        };
        let (work, other_work) = (work_of(&workspace.side, running), work_of(other, &self.waiting));
        // Both floors rise towards the path's cost, so the higher one is likelier to get there
        // first. The other side keeps a share of the work in case it is not.
        let lead = workspace.side.queue.floor().cmp(&other.queue.floor());
        match is_favoured.map_or(lead, |is_favoured| is_favoured.cmp(&!is_favoured)) {
            _ if running.goal.is_some() => false,
            Ordering::Greater => work > self.turns.least_share * other_work,
            Ordering::Equal => work > other_work,
            Ordering::Less => other_work <= self.turns.least_share * work,
        }
    }
}

impl Workspace {
    /// Sets up the other side as the search from the goals to the start.
    pub(super) fn mirror(
        &mut self,
        engine: &dyn SearchEngine,
        task: &Task,
        order: Order,
        unit: &UnitScene,
    ) -> Result<()> {
        let (start, goals) = (self.side.sources[0], &self.side.goals);
        let other = &mut **self.other_side.get_or_insert_default();
        other.queue.clear(order);
        other.goals.reset(unit.geometry, 0.0, Body::ONE_CELL)?;
        for list in [&mut other.goals.sought, &mut other.ends] {
            list.clear();
            list.try_push(start)?;
        }
        other.sources.clear();
        let mut rules = StepRules::new(unit, &mut self.cache, task.start);
        for &goal in &goals.sought {
            if goals.within.is_none() {
                other.sources.try_push(goal)?;
                continue;
            }
            let near = goals.cells_in_reach(goal).flat_map(Bounds::cells);
            other.sources.try_extend(near.filter(|&at| goals.reaches(at, goal) && rules.fits(at).is_some()))?;
        }
        rules.check()?;
        match unit.links.has_portals() {
            // The estimate by way of portals holds only forwards.
            true => other.estimator.set_estimate(unit, (start, &other.goals), &Metric::ZERO, false)?,
            false => other.estimator.mirror(&self.side.estimator, start)?,
        }
        engine.begin(unit, task, &mut other.stores)
    }
}
