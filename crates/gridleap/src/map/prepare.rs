//! Building an index for a map that will stay as it is for a while.

use super::Map;
use crate::grid::Part;
use crate::planner::{self, Settings, Workspace};
use crate::{Bounds, CancelFlag, Footprint, IndexBudget, IndexKind, Profile, Result, Spread, index};

impl Map {
    /// Builds the best index that fits the default budget, so that queries become many times faster.
    ///
    /// Queries stay the same calls and stay exact, though they may choose otherwise among equal
    /// paths. The index serves [`Algorithm::Auto`](crate::Algorithm::Auto), unless the query gives a unit size.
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
        let index = self.view_for(profile).with_unit(&Footprint::default(), cancel, |unit| {
            planner::warm_up(unit)?;
            let mut workspace = Workspace::default();
            let mut flood = |spread: &Spread, visit: &mut dyn FnMut(usize, i64)| {
                planner::flood(unit, spread, &Settings::default(), &mut workspace)?;
                workspace.for_each_flooded(unit, visit);
                Ok(())
            };
            index::build(unit, budget, &mut flood, &mut progress)
        })?;
        let kind = index::kind_of(index.as_deref());
        // A paused search must not carry on with another estimate.
        self.grid.log.record(Part::Index, Bounds::at(self.bounds().min));
        self.tables.set_prepared(profile, index);
        progress(1.0);
        Ok(kind)
    }

    /// The index that is current.
    pub fn index_kind(&self) -> IndexKind {
        self.profile.on(self).index_kind()
    }

    /// Whether the map has an index that is current.
    pub fn is_prepared(&self) -> bool {
        self.index_kind() != IndexKind::None
    }

    /// The bytes that the index holds; 0 without one.
    pub fn index_memory(&self) -> usize {
        self.profile.on(self).index_memory()
    }
}
