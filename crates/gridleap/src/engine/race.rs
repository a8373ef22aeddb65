//! Searching from both ends by turns, until either search is over.
//!
//! Among voxels and across terrain, one direction can take a hundred times the work of the other:
//! leaving a hollow or a swamp is quick, and finding the way into one is not. Each search is whole
//! in itself, so the two need not meet.

use super::{Lane, Plan, Scratch};
use crate::scene::View;
use crate::search::Progress;
use std::mem::swap;

/// The expansions in one turn. Turns are counted in nodes, so slicing cannot change the winner.
const TURN: u64 = 64;

/// How many times the other side's work one side may do.
const MOST_LEAD: usize = 8;

/// The side that is waiting for its turn.
#[derive(Debug)]
pub(super) struct Race {
    pub waiting: Progress,
    /// What remains of the running side's turn.
    pub left: u64,
}

impl Race {
    pub const NEW: Self = Self { waiting: Progress::NEW, left: 2 * TURN };

    /// Ends a turn, and changes sides if the other should run next.
    pub fn next_turn(&mut self, plan: &mut Plan, running: &mut Progress, view: &View, scratch: &mut Scratch) {
        self.left = TURN;
        let (lane, other) = (&mut scratch.lane, scratch.other_lane.get_or_insert_default());
        if !self.waiting.started {
            other.mirror(lane, plan, view);
        }
        // Both floors rise towards the path's cost, so the higher one is likelier to get there
        // first. The other side keeps a share of the work in case it is not.
        let (work, other_work) = (lane.paged.len(), other.paged.len());
        let change = match lane.queue.floor().cmp(&other.queue.floor()) {
            _ if !self.waiting.started => true,
            _ if running.goal.is_some() => false,
            std::cmp::Ordering::Greater => work > MOST_LEAD * other_work,
            std::cmp::Ordering::Equal => work > other_work,
            std::cmp::Ordering::Less => other_work <= MOST_LEAD * work,
        };
        if change {
            swap(lane, other);
            swap(running, &mut self.waiting);
            plan.backward = !plan.backward;
        }
    }
}

impl Lane {
    /// Sets up the search from another's one goal to its start.
    fn mirror(&mut self, forward: &Self, plan: &Plan, view: &View) {
        self.queue.clear(plan.policy.order);
        self.paged.clear(view.map().map_or(0, |map| map.layout.frame.len));
        self.sources.clone_from(&forward.target.goals);
        self.target.mirror(&forward.target, forward.sources[0]);
    }
}
