//! Building an index for a map that will stay as it is for a while.

mod corners;
mod hubs;
mod landmarks;
mod pruned;
mod trees;

use crate::map::Index;
use crate::{CancelFlag, Map, Result, cancel};
use std::sync::Arc;

/// What [`Map::prepare`] may spend. Neither is a time, so the index is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IndexBudget {
    /// The most bytes that the index may hold. Building takes up to about three times as much.
    pub memory: usize,
    /// The most work for each kind of index tried, in steps of a nanosecond or less. `None` allows
    /// 2000 for each cell, and at least two billion.
    pub work: Option<u64>,
}

/// 256 MB, and a second or two of work for each million cells.
impl Default for IndexBudget {
    fn default() -> Self {
        Self { memory: 256 << 20, work: None }
    }
}

impl IndexBudget {
    fn work_on(&self, map: &Map) -> u64 {
        self.work.unwrap_or(2000 * map.layout.padded.len.max(1_000_000) as u64)
    }
}

/// The index that a map has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IndexKind {
    /// Hub labels over the walls' corners, which answer without a search. They serve hexes, and
    /// squares with 4-way or 8-way moves, that have no terrain, edges, portals or wrapping.
    Labels,
    /// Costs from a few landmarks, which sharpen a search's estimate.
    Landmarks,
    /// None: it was never built, an edit dropped it, the budget was too small, or the moves have a
    /// step size or are chosen by a callback.
    None,
}

/// `labels`, `landmarks` or `none`.
impl std::fmt::Display for IndexKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Labels => "labels",
            Self::Landmarks => "landmarks",
            Self::None => "none",
        })
    }
}

impl Map {
    /// Builds the best index that fits the default budget, so that queries become many times faster.
    ///
    /// Queries stay the same calls and stay exact, though they may choose otherwise among equal
    /// paths. The index serves [`Algorithm::Auto`](crate::Algorithm::Auto) for a unit of one cell.
    /// An edit drops it, and the editable engines take over until the next call.
    ///
    /// ```
    /// let mut map = gridleap::Map::from_text("....\n.##.\n....")?;
    /// map.prepare();
    /// assert_eq!(map.find((0, 1), (3, 1))?.engine, gridleap::Engine::Index);
    /// map.set((1, 1), true)?;
    /// assert!(!map.is_prepared());
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn prepare(&mut self) -> IndexKind {
        self.prepare_with(&IndexBudget::default(), |_| {})
    }

    /// [`Self::prepare`] within a budget, telling `progress` the fraction done as it grows to 1.
    /// With the `rayon` feature, parts of the work use the current pool's threads.
    pub fn prepare_with(&mut self, budget: &IndexBudget, progress: impl FnMut(f64)) -> IndexKind {
        self.try_prepare(budget, None, progress).unwrap_or(IndexKind::None)
    }

    /// [`Self::prepare_with`] that can be cancelled, and that fails if memory runs out where the
    /// others build no index.
    pub fn try_prepare(
        &mut self,
        budget: &IndexBudget,
        cancel: Option<&CancelFlag>,
        mut progress: impl FnMut(f64),
    ) -> Result<IndexKind> {
        self.index = None;
        self.warm_up();
        let mut done = 0.0;
        let labels = hubs::label(self, budget, &mut |fraction| {
            done = 0.9 * fraction;
            progress(done);
        });
        cancel::check(cancel)?;
        let the_rest = &mut |fraction| progress(done + (1.0 - done) * fraction);
        let index =
            labels.map(Index::Labels).or_else(|| landmarks::place(self, budget, the_rest).map(Index::Landmarks));
        self.index = index.map(Arc::new);
        // A paused search must not carry on with another estimate.
        self.version.revision += 1;
        progress(1.0);
        Ok(self.index_kind())
    }

    /// The index that is current.
    pub fn index_kind(&self) -> IndexKind {
        match self.index.as_deref() {
            Some(Index::Labels(_)) => IndexKind::Labels,
            Some(Index::Landmarks(_)) => IndexKind::Landmarks,
            None => IndexKind::None,
        }
    }

    /// Whether the map has an index that is current.
    pub fn is_prepared(&self) -> bool {
        self.index.is_some()
    }
}

/// Maps a slice in order, on several threads where they are enabled, each with a state of its own.
fn map_in_parallel<T: Sync, S: Send, R: Send>(
    items: &[T],
    states: &mut Vec<S>,
    new_state: impl FnMut() -> S,
    work: impl Fn(&mut S, &T) -> R + Sync,
) -> Vec<R> {
    #[cfg(feature = "rayon")]
    if items.len() > 1 && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        states.resize_with(rayon::current_num_threads(), new_state);
        let shares = items.par_chunks(items.len().div_ceil(states.len())).zip(states);
        return shares
            .flat_map_iter(|(items, state)| items.iter().map(|item| work(state, item)).collect::<Vec<_>>())
            .collect();
    }
    states.resize_with(states.len().max(1), new_state);
    items.iter().map(|item| work(&mut states[0], item)).collect()
}
