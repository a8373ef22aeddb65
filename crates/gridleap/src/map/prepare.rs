//! Building an index for a map.

use super::{Map, Preparation};
use crate::cancel::CancelCheck;
use crate::grid::Part;
use crate::index::Drift;
use crate::{Bounds, CancelFlag, Footprint, IndexBudget, IndexKind, Profile, Result, planner};
use std::sync::Arc;

/// About the nanoseconds between two looks at the cancel flag.
const WORK_BETWEEN_CHECKS: u64 = 200_000;

impl Map {
    /// Builds the best index that fits the default budget, so that queries become many times faster.
    ///
    /// Queries stay the same calls and stay exact, though they may choose otherwise among equal
    /// paths. The index serves [`Algorithm::Auto`](crate::Algorithm::Auto), unless the query gives a unit size.
    /// It outlives edits, which slow it down; see [`Self::is_index_stale`].
    ///
    /// ```
    /// let mut map = gridleap::Map::from_text("....\n.##.\n....")?;
    /// map.prepare();
    /// assert_eq!(map.find((0, 1), (3, 1))?.engine, gridleap::Engine::Index);
    /// map.set((1, 1), true)?;
    /// assert_eq!(map.find((0, 1), (3, 1))?.cost(), Some(3.0 + 2f64.sqrt()));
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
        progress: impl FnMut(f64),
    ) -> Result<IndexKind> {
        self.try_prepare_for(&self.profile.clone(), budget, cancel, progress)
    }

    /// [`Self::try_prepare`] for the queries that go through a profile. Each profile has an index of its own.
    pub fn try_prepare_for(
        &mut self,
        profile: &Profile,
        budget: &IndexBudget,
        cancel: Option<&CancelFlag>,
        mut progress: impl FnMut(f64),
    ) -> Result<IndexKind> {
        self.view_for(profile).with_unit(&Footprint::default(), cancel, planner::warm_up)?;
        let (mut preparation, check) =
            (Preparation::new(&self.grid, profile, *budget, cancel)?, CancelCheck::new(cancel));
        let mut told = 0.0;
        while !preparation.advance(WORK_BETWEEN_CHECKS)? {
            if preparation.progress() > told {
                told = preparation.progress();
                progress(told);
            }
            check.now()?;
        }
        self.install(preparation).inspect(|_| progress(1.0))
    }

    /// Begins building an index a slice at a time. It copies the cells, so the map can be searched and edited
    /// meanwhile.
    pub fn preparation(&self, budget: &IndexBudget) -> Result<Preparation> {
        self.profile.on(self).preparation(budget)
    }

    /// Finishes a preparation, and gives the index to the profile that it was begun for. The result is the same as if
    /// the map had been prepared when the preparation began.
    pub fn install(&mut self, preparation: Preparation) -> Result<IndexKind> {
        let (profile, index) = preparation.finish(&self.grid)?;
        // A paused search must not carry on with another estimate.
        self.grid.log.record(Part::Index, Bounds::at(self.bounds().min));
        let index = index.map(|mut index| {
            index.unchanged_at = index.unchanged_at.and(Some(self.grid.log.version));
            Arc::new(index) as _
        });
        self.tables.set_prepared::<Drift>(&profile, index);
        Ok(profile.on(self).index_kind())
    }

    /// The index that the map has.
    pub fn index_kind(&self) -> IndexKind {
        self.profile.on(self).index_kind()
    }

    /// Whether the map has an index.
    pub fn is_prepared(&self) -> bool {
        self.index_kind() != IndexKind::None
    }

    /// Whether edits have slowed the index so much that preparing again would pay. It is exact either way.
    /// It is false without an index, and if memory runs out.
    pub fn is_index_stale(&self) -> bool {
        self.profile.on(self).is_index_stale().unwrap_or(false)
    }

    /// The bytes that the index holds; 0 without one.
    pub fn index_memory(&self) -> usize {
        self.profile.on(self).index_memory()
    }
}
