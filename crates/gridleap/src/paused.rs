use crate::planner::{Call, Observer, Settings, SliceEnd, SlicedJob, Workspace, allowance};
use crate::scene::{Stamp, View};
use crate::{Algorithm, CancelFlag, Error, Event, Outcome, Query, Result, Searchable};

/// After so many fresh starts, a search steps from cell to cell, which lets it mend most edits.
const RESTARTS_BEFORE_CARE: u32 = 2;
/// After so many, each doubles its slices. Then it ends whatever the edits are.
const RESTARTS_BEFORE_HASTE: u32 = 3;

/// A search that is carried out a slice at a time. It borrows nothing, so a game can keep any number, and may
/// edit the map between slices.
///
/// ```
/// use gridleap::{Algorithm, Finder, Inspect, Map, Query};
/// let (mut map, mut finder) = (Map::open([100, 100])?, Finder::new());
/// let mut search = finder.search(&map, &Query::new((0, 0), (99, 50)).algorithm(Algorithm::Dijkstra))?;
/// let outcome = loop {
///     // One frame's share of the work.
///     if let Some(outcome) = search.advance(&map, 500)? {
///         break outcome;
///     }
///     map.set((3, 3), false)?;
/// };
/// assert!(map.is_path_open(&outcome.path.unwrap())?);
/// finder.recycle(search);
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "a search does nothing until it is advanced"]
pub struct Search {
    query: Query,
    /// The scene as it was when its edits were last taken in.
    stamp: Stamp,
    settings: Settings,
    course: Course,
    is_searching: bool,
    pub(crate) workspace: Option<Box<Workspace>>,
}

/// The job, and what is known from those that edits ended.
#[derive(Debug, Default)]
struct Course {
    /// There is none while tables are being built for it.
    job: Option<SlicedJob>,
    restarts: u32,
    spent: u64,
    /// About the nanoseconds that an expansion took before the search became careful.
    first_work: Option<u64>,
}

impl Search {
    /// Takes the workspace, unless it fails.
    pub(crate) fn new(
        view: View,
        query: &Query,
        settings: &Settings,
        workspace: &mut Option<Box<Workspace>>,
    ) -> Result<Self> {
        let mut course = Course::default();
        Error::unless_paused(Call::make(view.allowing(allowance(0)), query, settings, workspace, |call| {
            course.begin(call)
        }))?;
        let (query, settings) = (query.clone(), settings.clone());
        Ok(Self { query, stamp: view.stamp(), settings, course, is_searching: true, workspace: workspace.take() })
    }

    /// Expands up to `budget` nodes, or does as much of the other work: building tables, tracing and smoothing.
    /// Returns the outcome, or `None` if there is more to do. Any error ends the search.
    ///
    /// On a map that stays as it is, the outcome is the one that [`Finder::find`](crate::Finder::find) gives.
    /// After edits it is as good an answer for the map as it is at the end. The search goes on past an edit that cannot
    /// affect it, and otherwise starts again; see [`Self::restarts`].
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

    /// How often edits have made it start again. From the second time it goes on as A*, which mends edits that
    /// are not on its path, in slices that take about as long as before. From the fourth, each doubles its slices.
    pub fn restarts(&self) -> u32 {
        self.course.restarts
    }

    /// Lets a flag stop its slices, in place of the finder's.
    pub fn set_cancel_flag(&mut self, flag: Option<CancelFlag>) {
        self.settings.cancel = flag;
    }

    /// The bytes that the search holds.
    pub fn memory(&self) -> usize {
        self.workspace.as_ref().map_or(0, |workspace| workspace.memory())
    }

    pub(crate) fn resume(&mut self, view: View, budget: u64, mut observer: Observer) -> Result<Option<Outcome>> {
        std::mem::take(&mut self.is_searching).then_some(()).ok_or_else(has_ended)?;
        loop {
            match Error::unless_paused(self.slice(view, budget, observer.as_deref_mut()))? {
                Some(SliceEnd::Ended(outcome)) => return Ok(Some(outcome)),
                Some(SliceEnd::Disturbed { has_worked }) => {
                    self.restart();
                    if !has_worked || budget == u64::MAX {
                        continue;
                    }
                }
                Some(SliceEnd::Paused) | None => {}
            }
            self.is_searching = true;
            return Ok(None);
        }
    }

    fn slice(&mut self, view: View, budget: u64, observer: Observer) -> Result<SliceEnd> {
        let Self { query, stamp, settings, workspace, course, .. } = self;
        let is_current = stamp.is_current(&view, "the search")?;
        let budget = budget.saturating_mul(1 << course.restarts.saturating_sub(RESTARTS_BEFORE_HASTE).min(63));
        Call::make(view.allowing(allowance(budget)), query, settings, workspace, |call| {
            let edits = (!is_current).then(|| stamp.edits_since(&view));
            stamp.renew(&view);
            let goes_on = match (&mut course.job, edits) {
                (Some(job), Some(Some(mut edits))) => job.take_in(call, &mut edits)?,
                (Some(_), Some(None)) => false,
                _ => true,
            };
            if !goes_on {
                return Ok(SliceEnd::Disturbed { has_worked: false });
            }
            course.begin(call)?;
            let job = course.job.as_mut().expect("it has just begun");
            // A careful search has quicker expansions, and more of them.
            let works = course.first_work.zip(job.work()).filter(|_| course.restarts >= RESTARTS_BEFORE_CARE);
            job.advance(call, budget.saturating_mul(works.map_or(1, |(first, now)| first / now).max(1)), observer)
        })
    }

    fn restart(&mut self) {
        let Some(job) = self.course.job.take() else { return };
        (self.course.spent, self.course.restarts) = (job.spent(), self.course.restarts + u32::from(job.has_begun()));
        if self.course.restarts >= RESTARTS_BEFORE_CARE
            && matches!(self.query.algorithm, Algorithm::Auto | Algorithm::JumpPoint)
        {
            self.query.algorithm = Algorithm::AStar;
        }
    }
}

impl Course {
    /// Plans a job, unless there is one.
    fn begin(&mut self, call: &mut Call) -> Result<()> {
        if self.job.is_none() {
            self.job = Some(SlicedJob::begin(call, self.spent, self.restarts >= RESTARTS_BEFORE_CARE)?);
        }
        if self.restarts < RESTARTS_BEFORE_CARE {
            self.first_work = self.job.as_ref().and_then(SlicedJob::work);
        }
        Ok(())
    }
}

pub(crate) fn has_ended() -> Error {
    Error::invalid("no search is paused: it has ended, or another replaced it")
}
