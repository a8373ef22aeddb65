use crate::engines::VectorLevel;
use crate::paused::has_ended;
use crate::planner::{Call, Job, Observer, Settings, Workspace, engine_names, look_up};
use crate::scene::View;
use crate::{
    CancelFlag, Error, ErrorKind, Event, Field, Outcome, Point, Query, Result, Search, Searchable, Spread, Status,
};

/// Runs searches, and keeps their working memory for the next.
///
/// Once warm, a plain query allocates nothing but the path that it returns. One finder serves any number of
/// maps; give each thread its own.
///
/// ```
/// use gridleap::{Finder, Map, Query};
/// let (map, mut finder) = (Map::open([100, 100])?, Finder::new());
/// assert_eq!(finder.find(&map, &Query::new((0, 0), (99, 0)))?.cost(), Some(99.0));
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Finder {
    settings: Settings,
    workspace: Option<Box<Workspace>>,
    /// The search of [`Self::start`].
    paused: Option<Search>,
}

impl Finder {
    /// A finder that holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets a flag stop this finder's calls, and the searches that it begins.
    pub fn set_cancel_flag(&mut self, flag: Option<CancelFlag>) {
        self.paused.iter_mut().for_each(|search| search.set_cancel_flag(flag.clone()));
        self.settings.cancel = flag;
    }

    /// Answers a query.
    pub fn find(&mut self, scene: &impl Searchable, query: &Query) -> Result<Outcome> {
        self.answer(scene.view(), query, None)
    }

    /// Answers a query, and tells an observer of every node opened, improved and closed.
    pub fn find_observed(
        &mut self,
        scene: &impl Searchable,
        query: &Query,
        mut observer: impl FnMut(Event),
    ) -> Result<Outcome> {
        self.answer(scene.view(), query, Some(&mut observer))
    }

    /// The cost that [`Self::find`] would give. With hub labels it builds no path, and is then right
    /// to about seven digits.
    pub fn distance(&mut self, scene: &impl Searchable, query: &Query) -> Result<Option<f64>> {
        self.measure(scene.view(), query)
    }

    /// Whether any path leads from one cell to another for a unit of this size.
    ///
    /// With built-in moves and nothing one-way it takes constant time. Otherwise it searches, and in
    /// a world without bounds it fails if the search gives up.
    pub fn is_connected(
        &mut self,
        scene: &impl Searchable,
        from: impl Into<Point>,
        to: impl Into<Point>,
        unit_size: u32,
    ) -> Result<bool> {
        self.connects(scene.view(), &Query::new(from, to).unit_size(unit_size))
    }

    /// Whether a query would find a goal, such as one that avoids the cells of a planned building. It
    /// searches only where the map's regions cannot tell, and fails if a limit stops it.
    pub fn is_reachable(&mut self, scene: &impl Searchable, query: &Query) -> Result<bool> {
        self.connects(scene.view(), query)
    }

    /// Works out a movement range or a flow field.
    pub fn spread(&mut self, scene: &impl Searchable, spread: &Spread) -> Result<Field> {
        let mut field = self.start_spread(scene, spread)?;
        self.advance_field(scene, &mut field, u64::MAX).map(|_| field)
    }

    /// Begins a field that [`Field::advance`] works out a slice at a time.
    pub fn start_spread(&mut self, scene: &impl Searchable, spread: &Spread) -> Result<Field> {
        Field::new(scene.view(), spread)
    }

    /// [`Field::advance`] with this finder's cancel flag and, for a range, its working memory.
    pub fn advance_field(&mut self, scene: &impl Searchable, field: &mut Field, budget: u64) -> Result<bool> {
        field.resume(scene.view(), budget, &self.settings, &mut self.workspace)
    }

    /// Begins a search that is carried out a slice at a time. It takes the finder's working memory.
    pub fn search(&mut self, scene: &impl Searchable, query: &Query) -> Result<Search> {
        Search::new(scene.view(), query, &self.settings, &mut self.workspace)
    }

    /// Takes back the working memory of a search that is no longer wanted, if the finder has none.
    pub fn recycle(&mut self, search: Search) {
        self.workspace = self.workspace.take().or(search.workspace);
    }

    /// Begins a search that the finder itself keeps for [`Self::advance`], in place of any that it kept.
    /// No other call ends it.
    pub fn start(&mut self, scene: &impl Searchable, query: &Query) -> Result<()> {
        self.cancel();
        self.paused = Some(self.search(scene, query)?);
        Ok(())
    }

    /// [`Search::advance`] for the search that the finder keeps.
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

    /// Whether the finder keeps a search that has more to do.
    pub fn is_searching(&self) -> bool {
        self.paused.as_ref().is_some_and(Search::is_searching)
    }

    /// Drops the search that the finder keeps, if there is one.
    pub fn cancel(&mut self) {
        if let Some(search) = self.paused.take() {
            self.recycle(search);
        }
    }

    /// The bytes that the finder holds.
    pub fn memory(&self) -> usize {
        self.workspace.as_ref().map_or(0, |workspace| workspace.memory())
            + self.paused.as_ref().map_or(0, Search::memory)
    }

    fn answer(&mut self, view: View, query: &Query, observer: Observer) -> Result<Outcome> {
        Call::make(view, query, &self.settings, &mut self.workspace, |call| {
            if let Some(outcome) = look_up(call)? {
                return Ok(outcome);
            }
            let mut job = Job::default();
            job.begin(call)?;
            job.finish(call, observer)
        })
    }

    fn measure(&mut self, view: View, query: &Query) -> Result<Option<f64>> {
        Call::make(view, query, &self.settings, &mut self.workspace, |call| {
            let mut job = Job::default();
            job.begin(call)?;
            let needs_path = query.smooth || query.max_steps.is_some() || job.is_hopeful();
            match if needs_path { None } else { job.look_up(call)? } {
                None => Ok(job.finish(call, None)?.cost()),
                cost => Ok(cost),
            }
        })
    }

    fn connects(&mut self, view: View, query: &Query) -> Result<bool> {
        let status = Call::make(view, query, &self.settings, &mut self.workspace, |call| {
            let mut job = Job::default();
            job.begin(call)?;
            if job.is_certain(call) { Ok(Status::Found) } else { Ok(job.finish(call, None)?.status) }
        })?;
        match status {
            Status::Limit => {
                Err(Error::new(ErrorKind::TooLarge, "the search gave up, so the cells may or may not be connected"))
            }
            status => Ok(status == Status::Found),
        }
    }

    fn resume(&mut self, view: View, budget: u64, observer: Observer) -> Result<Option<Outcome>> {
        let outcome = self.paused.as_mut().ok_or_else(has_ended)?.resume(view, budget, observer);
        if !self.is_searching() {
            self.cancel();
        }
        outcome
    }
}

/// For gridleap's own tests. These may change in any release.
#[doc(hidden)]
impl Finder {
    pub fn engine_names() -> impl Iterator<Item = &'static str> {
        engine_names().into_iter()
    }

    /// Lets every engine run but these.
    pub fn switch_off(&mut self, names: &[&str]) {
        self.settings.switched_off = engine_names().map(|name| names.contains(&name));
    }

    /// The engine that took the latest problem, unless the regions answered it.
    pub fn latest_engine(&self) -> Option<&'static str> {
        self.workspace.as_ref()?.engine
    }

    /// A finder for each level of vector instructions that this processor has.
    pub fn for_each_vector_level() -> impl Iterator<Item = Self> {
        let settings = VectorLevel::available().into_iter().map(|vectors| Settings { vectors, ..Settings::default() });
        settings.map(|settings| Self { settings, ..Self::default() })
    }
}
