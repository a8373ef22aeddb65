//! What the latest edits changed, so that whatever is derived from the cells can catch up.

use crate::Bounds;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

/// Which map or world this is, and how many times it has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Version {
    pub identity: u64,
    pub revision: u64,
}

impl Version {
    pub fn new() -> Self {
        static IDENTITIES: AtomicU64 = AtomicU64::new(1);
        Self { identity: IDENTITIES.fetch_add(1, Ordering::Relaxed), revision: 0 }
    }
}

/// What an edit can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// Which cells are open.
    Walls,
    Costs,
    Kinds,
    /// Edges and portals.
    Links,
    /// Nothing about the cells, but the choice among equal paths.
    Index,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub part: Part,
    pub area: Bounds,
}

/// Each change raises the revision by one.
#[derive(Debug)]
pub(crate) struct ChangeLog {
    pub version: Version,
    recent: VecDeque<Change>,
    most: usize,
}

impl ChangeLog {
    /// Following one small change takes about as long as deriving the tables for this many cells.
    const CELLS_PER_CHANGE: usize = 128;

    pub fn new(cells: usize) -> Self {
        Self { version: Version::new(), recent: VecDeque::new(), most: (cells / Self::CELLS_PER_CHANGE).max(256) }
    }

    #[inline]
    pub fn record(&mut self, part: Part, area: Bounds) {
        if self.recent.len() == self.most {
            self.recent.pop_front();
        }
        match self.recent.try_reserve(1) {
            Ok(()) => self.recent.push_back(Change { part, area }),
            Err(_) => self.recent.clear(),
        }
        self.version.revision += 1;
    }

    /// Records a change that nothing can catch up with.
    pub fn record_everything(&mut self) {
        self.recent = VecDeque::new();
        self.version.revision += 1;
    }

    /// The changes made after a revision, oldest first, unless some of them have been forgotten.
    pub fn since(&self, revision: u64) -> Option<impl Iterator<Item = Change> + Clone> {
        let first = (self.recent.len() as u64).checked_sub(self.version.revision - revision)?;
        Some(self.recent.range(first as usize..).copied())
    }

    pub fn memory(&self) -> usize {
        size_of::<Change>() * self.recent.capacity()
    }
}
