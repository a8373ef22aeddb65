//! Each node's best cost and parent. Both stores take memory, and time to clear, only for the part
//! of the map that a search reaches.

mod hashed;
mod paged;

pub(crate) use hashed::HashedStore;
pub(crate) use paged::{FrozenPages, PagedStore};

use crate::movement::Cost;

pub(crate) const UNSEEN: Cost = Cost::MAX;

pub(crate) trait Nodes {
    fn cost(&self, node: u32) -> Cost;

    /// The parent of a node that has a cost. A source is its own.
    fn parent(&self, node: u32) -> u32;
}

pub(crate) trait Store: Nodes {
    /// A node's cost and parent, unless there is no memory for them.
    fn slot(&mut self, node: u32) -> Option<(&mut Cost, &mut u32)>;

    /// Whether a slot has been refused since the store was cleared.
    fn is_out_of_memory(&self) -> bool;

    /// Visits every node that has a cost.
    fn for_each(&self, visit: impl FnMut(u32, Cost));
}
