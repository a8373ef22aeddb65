//! Searching from both ends by turns, until either search is over.
//!
//! Among voxels and across terrain, one direction can take a hundred times the work of the other:
//! leaving a hollow or a swamp is quick, and finding the way into one is not. Each search is whole
//! in itself, so the two need not meet.

use super::{Method, Plan, Scratch, SearchMemory};
use crate::scene::View;
use crate::search::Progress;
use std::mem::swap;

/// Expansions added to the first turn, so that most short queries never begin the second search.
const HEAD_START: u64 = 32;

/// The side that is waiting for its turn.
#[derive(Debug)]
pub(super) struct Race {
    pub waiting: Progress,
    /// What remains of the running side's turn.
    pub left: u64,
}

impl Race {
    pub fn new(plan: &Plan) -> Self {
        Self { waiting: Progress::NEW, left: turn(plan) + HEAD_START }
    }

    /// Ends a turn, and changes sides if the other should run next.
    pub fn next_turn(&mut self, plan: &mut Plan, running: &mut Progress, view: &View, scratch: &mut Scratch) {
        self.left = turn(plan);
        let (lane, other) = (&mut scratch.lane, scratch.other_lane.get_or_insert_default());
        if !self.waiting.started {
            other.mirror(lane, plan, view);
        }
        // Both floors rise towards the path's cost, so the higher one is likelier to get there
        // first. The other side keeps a share of the work in case it is not.
        // Measured: blocks do best with a thirty-second of the work on the unlikely side, steps with an eighth.
        let (work, other_work, most_lead) = match plan.method {
            Method::Blocks => (running.expanded as usize, self.waiting.expanded as usize, 32),
            _ => (lane.paged.len(), other.paged.len(), 8),
        };
        let change = match lane.queue.floor().cmp(&other.queue.floor()) {
            _ if !self.waiting.started => true,
            _ if running.goal.is_some() => false,
            std::cmp::Ordering::Greater => work > most_lead * other_work,
            std::cmp::Ordering::Equal => work > other_work,
            std::cmp::Ordering::Less => other_work <= most_lead * work,
        };
        if change {
            other.blocks.take_spares(&mut lane.blocks);
            swap(lane, other);
            swap(running, &mut self.waiting);
            plan.backward = !plan.backward;
        }
    }
}

/// The expansions in one turn. Turns are counted in nodes, so slicing cannot change the winner.
fn turn(plan: &Plan) -> u64 {
    // Either takes about ten microseconds.
    if plan.method == Method::Blocks { 12 } else { 64 }
}

impl SearchMemory {
    /// Sets up the search from another's one goal to its start.
    fn mirror(&mut self, forward: &Self, plan: &Plan, view: &View) {
        self.clear(plan, view);
        self.goal_cells.clone_from(&forward.sources);
        self.sources.clone_from(&forward.target.goals);
        self.target.mirror(&forward.target, forward.sources[0]);
    }
}
