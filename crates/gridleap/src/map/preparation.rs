use crate::grid::{Grid, Version};
use crate::index::{self, Index, Pace, Snapshot};
use crate::movement::Cost;
use crate::planner::{self, Settings, Workspace};
use crate::scene::UnitScene;
use crate::{Bounds, CancelFlag, Error, ErrorKind, IndexBudget, Profile, Result, Spread};
use std::fmt;
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, Waker};

/// The index if one fits, and whether it describes all of the map.
type Built = Option<(Index, bool)>;
type Build = Pin<Box<dyn Future<Output = Result<Built>> + Send>>;

/// An index that is being built a slice at a time. It borrows nothing, so it can also go to another thread.
///
/// ```
/// use gridleap::{IndexBudget, IndexKind, Map};
/// let mut map = Map::from_text("....\n.##.\n....")?;
/// let mut preparation = map.preparation(&IndexBudget::default())?;
/// // About a millisecond in each frame.
/// while !preparation.advance(1_000_000)? {
///     map.set((0, 0), false)?;
/// }
/// assert_eq!(map.install(preparation)?, IndexKind::Labels);
/// # Ok::<(), gridleap::Error>(())
/// ```
#[must_use = "a preparation does nothing until it is advanced and installed"]
pub struct Preparation {
    profile: Profile,
    /// The map when it began, with its cells and seams.
    version: Version,
    shape: (Bounds, [bool; 3]),
    pace: Arc<Pace>,
    /// The lock is never contended. It lets a preparation be kept in what threads share.
    build: Mutex<Option<Build>>,
    built: Option<Built>,
}

impl Preparation {
    pub(super) fn new(
        grid: &Grid,
        profile: &Profile,
        budget: IndexBudget,
        cancel: Option<&CancelFlag>,
    ) -> Result<Self> {
        let (snapshot, pace) = (Snapshot::new(grid, profile)?, Arc::new(Pace::new(cancel.cloned())));
        let (shared_pace, mut workspace) = (pace.clone(), Workspace::default());
        let mut flood = move |unit: &UnitScene, spread: &Spread, visit: &mut dyn FnMut(usize, Cost)| {
            planner::flood(unit, spread, &Settings::default(), &mut workspace)?;
            workspace.for_each_flooded(unit, visit);
            Ok(())
        };
        let build = async move { index::build(snapshot, budget, &mut flood, &shared_pace).await };
        let (profile, version, shape) = (profile.clone(), grid.log.version, shape_of(grid));
        Ok(Self { profile, version, shape, pace, build: Mutex::new(Some(Box::pin(build))), built: None })
    }

    /// Does about this much work, in steps of a nanosecond or so, and tells whether the index is ready for
    /// [`Map::install`](crate::Map::install). How the work is sliced has no bearing on the index. Any error ends it.
    pub fn advance(&mut self, work: u64) -> Result<bool> {
        if self.built.is_some() {
            return Ok(true);
        }
        let slot = self.build.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut build = slot.take().ok_or_else(|| Error::invalid("an earlier error has ended the preparation"))?;
        self.pace.allow(work);
        match build.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(built) => self.built = Some(built?),
            Poll::Pending => *slot = Some(build),
        }
        Ok(self.built.is_some())
    }

    /// The fraction done, which grows to 1.
    pub fn progress(&self) -> f64 {
        if self.built.is_some() { 1.0 } else { self.pace.done() }
    }

    /// The profile, and its index for a grid.
    pub(super) fn finish(mut self, grid: &Grid) -> Result<(Profile, Option<Index>)> {
        if self.version.identity != grid.log.version.identity || self.shape != shape_of(grid) {
            return Err(Error::new(ErrorKind::MapChanged, "the preparation belongs to another map"));
        }
        while !self.advance(u64::MAX)? {}
        let index = self.built.flatten().map(|(mut index, is_whole)| {
            index.unchanged_at = Some(self.version).filter(|&version| is_whole && version == grid.log.version);
            index
        });
        Ok((self.profile, index))
    }
}

fn shape_of(grid: &Grid) -> (Bounds, [bool; 3]) {
    (grid.geometry.cells, grid.geometry.wrap)
}

impl fmt::Debug for Preparation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Preparation").field("progress", &self.progress()).finish_non_exhaustive()
    }
}
