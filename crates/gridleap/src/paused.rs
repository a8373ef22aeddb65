use crate::planner::{Call, Job, Observer, Settings, Workspace};
use crate::scene::{Stamp, View};
use crate::{Error, Event, Outcome, Query, Result, Searchable};

/// A search that is carried out a slice at a time. It borrows nothing, so a game can keep any number.
///
/// ```
/// use gridleap::{Algorithm, Finder, Map, Query};
/// let (map, mut finder) = (Map::open([100, 100])?, Finder::new());
/// let mut search = finder.search(&map, &Query::new((0, 0), (99, 50)).algorithm(Algorithm::Dijkstra))?;
/// let outcome = loop {
///     // One frame's share of the work.
///     if let Some(outcome) = search.advance(&map, 500)? {
///         break outcome;
///     }
/// };
/// assert!(outcome.is_found());
/// finder.recycle(search);
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "a search does nothing until it is advanced"]
pub struct Search {
    query: Query,
    stamp: Stamp,
    pub(crate) settings: Settings,
    job: Job,
    is_searching: bool,
    pub(crate) workspace: Option<Box<Workspace>>,
}

impl Search {
    /// Takes the workspace, unless it fails.
    pub(crate) fn new(
        view: View,
        query: &Query,
        settings: &Settings,
        workspace: &mut Option<Box<Workspace>>,
    ) -> Result<Self> {
        let mut job = Job::default();
        Call::make(view, query, settings, workspace, |call| job.begin(call))?;
        let (query, settings) = (query.clone(), settings.clone());
        Ok(Self { query, stamp: view.stamp(), settings, job, is_searching: true, workspace: workspace.take() })
    }

    /// Expands up to `budget` nodes. Returns the outcome, which is the one that
    /// [`Finder::find`](crate::Finder::find) gives, or `None` if there is more to do.
    ///
    /// If the map has changed since the search began, that is an error. Any error ends the search.
    pub fn advance(&mut self, scene: &impl Searchable, budget: u64) -> Result<Option<Outcome>> {
        self.resume(scene.view(), budget, None)
    }

    /// [`Self::advance`] with an observer.
    pub fn advance_observed(
        &mut self,
        scene: &impl Searchable,
        budget: u64,
        mut observer: impl FnMut(Event),
    ) -> Result<Option<Outcome>> {
        self.resume(scene.view(), budget, Some(&mut observer))
    }

    /// Whether there is more to do.
    pub fn is_searching(&self) -> bool {
        self.is_searching
    }

    /// The bytes that the search holds.
    pub fn memory(&self) -> usize {
        self.workspace.as_ref().map_or(0, |workspace| workspace.memory())
    }

    pub(crate) fn resume(&mut self, view: View, budget: u64, observer: Observer) -> Result<Option<Outcome>> {
        std::mem::take(&mut self.is_searching).then_some(()).ok_or_else(has_ended)?;
        self.stamp.expect(&view, "the search")?;
        let Self { query, settings, workspace, job, .. } = self;
        let outcome = Call::make(view, query, settings, workspace, |call| job.advance(call, budget, observer))?;
        self.is_searching = outcome.is_none();
        Ok(outcome)
    }
}

pub(crate) fn has_ended() -> Error {
    Error::invalid("no search is paused: it has ended, or another replaced it")
}
