use crate::engine::{Job, Observer, Plan, Planned, Scratch};
use crate::scene::View;
use crate::{
    Algorithm, CancelFlag, Engine, Error, Event, Field, Map, Outcome, Point, Query, Reason, Result, Searchable, Spread,
    Status,
};

/// Runs searches, and keeps their working memory for the next.
///
/// Once warm it allocates nothing but the path that it returns. One finder serves any number of
/// maps, one search at a time; give each thread its own.
///
/// ```
/// use gridleap::{Algorithm, Finder, Map, Query};
/// let map = Map::open([100, 100])?;
/// let mut finder = Finder::new();
/// finder.start(&map, &Query::new((0, 0), (99, 50)).algorithm(Algorithm::Dijkstra))?;
/// let outcome = loop {
///     // One frame's share of the work.
///     if let Some(outcome) = finder.advance(&map, 500)? {
///         break outcome;
///     }
/// };
/// assert!(outcome.is_found());
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Finder {
    scratch: Scratch,
    paused: Option<Paused>,
}

#[derive(Debug)]
struct Paused {
    stamp: crate::scene::Stamp,
    /// The search, or why none is needed.
    job: Result<Job, Reason>,
    /// The query, while a quicker search is tried in the hope that no limit binds.
    hopeful: Option<Query>,
}

impl Finder {
    /// A finder that holds almost no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets a flag stop this finder's calls.
    pub fn set_cancel_flag(&mut self, flag: Option<CancelFlag>) {
        self.scratch.cancel = flag;
    }

    /// Answers a query. This drops any paused search.
    pub fn find(&mut self, scene: &impl Searchable, query: &Query) -> Result<Outcome> {
        self.complete(scene.view(), query, None)
    }

    /// The cost that [`Self::find`] would give. With hub labels it builds no path, and is then right
    /// to about seven digits. This drops any paused search.
    pub fn distance(&mut self, scene: &impl Searchable, query: &Query) -> Result<Option<f64>> {
        self.measure(scene.view(), query)
    }

    /// Answers a query, and tells an observer of every node opened, improved and closed.
    pub fn find_observed(
        &mut self,
        scene: &impl Searchable,
        query: &Query,
        mut observer: impl FnMut(Event),
    ) -> Result<Outcome> {
        self.complete(scene.view(), query, Some(&mut observer))
    }

    /// Begins a search for [`Self::advance`] to carry out, in place of any that was paused.
    pub fn start(&mut self, scene: &impl Searchable, query: &Query) -> Result<()> {
        self.begin(scene.view(), query)
    }

    /// Expands up to `budget` nodes of the paused search. Returns its outcome, which is the one that
    /// [`Self::find`] gives, or `None` if there is more to do.
    ///
    /// If the map has changed since the search began, that is an error and the search is dropped.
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

    /// Whether a search is paused.
    pub fn is_searching(&self) -> bool {
        self.paused.is_some()
    }

    /// Drops the paused search, if there is one.
    pub fn cancel(&mut self) {
        self.paused = None;
    }

    /// Works out a movement range or a flow field. This drops any paused search.
    pub fn spread(&mut self, scene: &impl Searchable, spread: &Spread) -> Result<Field> {
        self.paused = None;
        Field::new(scene.view(), spread, &mut self.scratch)
    }

    /// Whether any path leads from one cell to another for a unit of this size.
    ///
    /// With built-in moves and nothing one-way it takes constant time. Otherwise it searches, and in
    /// a world without bounds it fails if the search gives up. This drops any paused search.
    pub fn is_connected(
        &mut self,
        scene: &impl Searchable,
        from: impl Into<Point>,
        to: impl Into<Point>,
        unit_size: u32,
    ) -> Result<bool> {
        self.connects(scene.view(), &Query::new(from, to).unit_size(unit_size))
    }

    /// The bytes that the finder holds.
    pub fn memory(&self) -> usize {
        self.scratch.memory()
    }

    fn begin(&mut self, view: View, query: &Query) -> Result<()> {
        let is_free = query.algorithm == Algorithm::Auto && view.map().is_some();
        // Counting steps needs the slowest engine, and a shortest path is mostly short enough.
        if is_free && query.max_steps.is_some() && !query.nearest && !query.smooth && query.max_expansions.is_none() {
            return self.begin_exactly(view, &Query { max_steps: None, ..query.clone() }, Some(query.clone()));
        }
        // A partial path needs an engine that comes to every cell, and most searches need none.
        let may_be_partial = query.nearest && (query.max_cost.is_some() || query.max_expansions.is_some());
        self.begin_exactly(view, query, (is_free && may_be_partial && query.max_steps.is_none()).then(|| query.clone()))
    }

    fn begin_exactly(&mut self, view: View, query: &Query, hopeful: Option<Query>) -> Result<()> {
        self.paused = None;
        let job = match Plan::for_query(view, query, hopeful.is_none(), &mut self.scratch)? {
            Planned::Search(plan) => Ok(Job::new(plan, &view, &mut self.scratch)),
            Planned::Unreachable(reason) => Err(reason),
        };
        self.paused = Some(Paused { stamp: view.stamp(), job, hopeful });
        Ok(())
    }

    fn resume(&mut self, view: View, budget: u64, observer: Observer) -> Result<Option<Outcome>> {
        let paused = self
            .paused
            .take()
            .ok_or_else(|| Error::invalid("no search is paused: it has ended, or another replaced it"))?;
        paused.stamp.expect(&view, "the search")?;
        let mut job = match paused.job {
            Ok(job) => job,
            Err(reason) => {
                let (status, reason, engine) = (Status::Unreachable, Some(reason), Engine::Regions);
                return Ok(Some(Outcome {
                    status,
                    path: None,
                    partial: None,
                    reason,
                    shortest: true,
                    expanded: 0,
                    engine,
                }));
            }
        };
        if !job.advance(view, &mut self.scratch, budget, observer)? {
            self.paused = Some(Paused { job: Ok(job), ..paused });
            return Ok(None);
        }
        let outcome = job.conclude(view, &mut self.scratch)?;
        let limit_binds = |query: &Query| match query.max_steps {
            Some(most) => outcome.path.as_ref().is_some_and(|path| path.steps() > most as usize),
            None => outcome.status == Status::Limit && !job.plan.policy.track_closest,
        };
        match paused.hopeful.filter(limit_binds) {
            Some(query) => self.begin_exactly(view, &query, None).map(|()| None),
            None => Ok(Some(outcome)),
        }
    }

    /// Runs the paused search to its end.
    fn finish(&mut self, view: View, mut observer: Observer) -> Result<Outcome> {
        loop {
            if let Some(outcome) = self.resume(view, u64::MAX, observer.as_deref_mut())? {
                return Ok(outcome);
            }
        }
    }

    fn complete(&mut self, view: View, query: &Query, observer: Observer) -> Result<Outcome> {
        self.begin(view, query)?;
        self.finish(view, observer)
    }

    fn measure(&mut self, view: View, query: &Query) -> Result<Option<f64>> {
        self.begin(view, query)?;
        let job = self
            .paused
            .as_ref()
            .and_then(|paused| paused.job.as_ref().ok())
            .filter(|_| !query.smooth && query.max_steps.is_none());
        if let Some(cost) = job.and_then(|job| job.look_up(&view, &mut self.scratch)) {
            self.paused = None;
            return Ok(Some(cost));
        }
        Ok(self.finish(view, None)?.cost())
    }

    fn connects(&mut self, view: View, query: &Query) -> Result<bool> {
        self.begin(view, query)?;
        if self.paused.take_if(|paused| paused.job.as_ref().is_ok_and(|job| job.plan.certain)).is_some() {
            return Ok(true);
        }
        match self.finish(view, None)?.status {
            Status::Limit => Err(Error::new(
                crate::ErrorKind::TooLarge,
                "the search gave up, so the cells may or may not be connected",
            )),
            status => Ok(status == Status::Found),
        }
    }
}

/// Shorthands that use a fresh [`Finder`] each time.
impl Map {
    /// A shortest path between two cells.
    pub fn find(&self, start: impl Into<Point>, goal: impl Into<Point>) -> Result<Outcome> {
        Finder::new().find(self, &Query::new(start, goal))
    }

    /// Every cell that can be reached from `start` within a budget.
    pub fn range(&self, start: impl Into<Point>, budget: f64) -> Result<Field> {
        Finder::new().spread(self, &Spread::from_start(start).max_cost(budget))
    }

    /// The cost and direction from every cell to the cheapest of these goals.
    pub fn field(&self, goals: impl IntoIterator<Item: Into<Point>>) -> Result<Field> {
        Finder::new().spread(self, &Spread::to_goals(goals))
    }

    /// Whether any path leads from one cell to another.
    pub fn is_connected(&self, from: impl Into<Point>, to: impl Into<Point>) -> Result<bool> {
        Finder::new().is_connected(self, from, to, 1)
    }
}
