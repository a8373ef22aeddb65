//! The work that is left to do on a flow field, which waits here between slices.

use super::labels::Label;
use crate::Result;
use crate::memory::bytes_of;
use crate::movement::Cost;
use crate::search::{Entry, NO_ARRIVAL, Order, Queue};
use std::collections::VecDeque;

/// [`Repair`](super::repair::Repair) says what each list is for.
#[derive(Debug)]
pub(super) struct Agenda {
    pub doubts: VecDeque<u32>,
    pub blanks: Vec<u32>,
    /// The nodes with new labels that are still to be queued.
    pub relabelled: Vec<u32>,
    /// An entry's cost is the label that is to be offered.
    pub queue: Queue,
    /// The work stops when so many more doubts have been looked at.
    pub checks_left: usize,
    pub is_done: bool,
}

impl Default for Agenda {
    fn default() -> Self {
        let (doubts, blanks, relabelled, queue) = Default::default();
        Self { doubts, blanks, relabelled, queue, checks_left: usize::MAX, is_done: true }
    }
}

impl Agenda {
    pub fn clear(&mut self) {
        self.doubts.clear();
        self.blanks.clear();
        self.relabelled.clear();
        self.queue.clear(Order::Sorted);
        (self.checks_left, self.is_done) = (usize::MAX, false);
    }

    #[inline]
    pub fn doubt(&mut self, node: u32) -> Result<()> {
        if self.doubts.len() == self.doubts.capacity() {
            self.doubts.try_reserve(1)?;
        }
        self.doubts.push_back(node);
        Ok(())
    }

    #[inline(always)]
    pub fn enqueue(&mut self, node: u32, label: Label) {
        self.queue.push(true, label.cost(), Entry { cost: label.0 as Cost, node, arrival: NO_ARRIVAL });
    }

    pub fn memory(&self) -> usize {
        4 * self.doubts.capacity() + bytes_of(&self.blanks) + bytes_of(&self.relabelled) + self.queue.memory()
    }
}
