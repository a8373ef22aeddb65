//! What a search runs on: a map or a world, with any callbacks.

mod cache;
mod reply;
mod rules;
mod world;

pub(crate) use cache::{Reader, WorldCache};
pub use reply::Reply;
pub(crate) use rules::{CandidateStep, Price, StepRules};
pub use world::World;

use crate::geometry::Geometry;
use crate::map::Version;
use crate::movement::MoveSet;
use crate::{Cell, Map, Point, Result};

type StepRule<'a> = dyn Fn(Point, Point) -> Result<Option<f64>> + 'a;
type ChooseMoves<'a> = dyn Fn(Point) -> Result<usize> + 'a;
pub(crate) type Estimate<'a> = dyn Fn(Point, Point) -> Result<f64> + 'a;

/// A [`Map`] or a [`World`] together with callbacks, which may borrow the game's own data.
///
/// Pass a scene wherever a map is searched. A callback must give the same answers for as long as a
/// search lasts. It may return a [`Result`]; an error ends the search and reaches the caller.
///
/// ```
/// use gridleap::{Finder, Map, Query};
/// let heights = [0, 1, 3, 2];
/// let map = Map::open([4, 1])?;
/// let scene = map.scene().step_rule(|from, to| heights[to.x as usize] <= heights[from.x as usize] + 1);
/// let mut finder = Finder::new();
/// assert!(finder.find(&scene, &Query::new((3, 0), (0, 0)))?.is_found());
/// assert!(!finder.find(&scene, &Query::new((0, 0), (3, 0)))?.is_found());
/// # Ok::<(), gridleap::Error>(())
/// ```
pub struct Scene<'a> {
    source: Owned<'a>,
    step_rule: Option<Box<StepRule<'a>>>,
    choose_moves: Option<Box<ChooseMoves<'a>>>,
    heuristic: Option<Box<Estimate<'a>>>,
    key: Key,
}

/// What tells one scene's callbacks from another's. Closures cannot be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    NoCallbacks,
    Unique(u64),
    Given(u64),
}

/// The callback of a world.
pub(crate) enum Read<'a> {
    Cells(Box<dyn Fn(Point) -> Result<Cell> + 'a>),
    Tiles(Box<dyn Fn(Point) -> Result<u64> + 'a>),
}

enum Owned<'a> {
    Map(&'a Map),
    World { world: &'a World, read: Read<'a>, cheapest: f64 },
}

impl<'a> Scene<'a> {
    fn new(source: Owned<'a>) -> Self {
        let key = if let Owned::Map(_) = source { Key::NoCallbacks } else { Key::Unique(Version::new().identity) };
        Self { source, step_rule: None, choose_moves: None, heuristic: None, key }
    }

    /// Promises that this scene's callbacks answer as those of any other with the same key.
    ///
    /// A paused search or a field refuses every scene but the one that it began with, unless both
    /// have the same key. So give one to a scene that is built anew in each frame.
    ///
    /// ```
    /// use gridleap::{Finder, Map, Spread};
    /// let map = Map::open([9, 9])?;
    /// let scene = |team: u64| map.scene().step_rule(move |_, to| to.x != 4 || team == 1).key(team);
    /// let field = Finder::new().spread(&scene(1), &Spread::to_goals([(0, 0)]))?;
    /// assert!(field.on(&scene(1)).is_ok() && field.on(&scene(2)).is_err());
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn key(self, key: u64) -> Self {
        Self { key: Key::Given(key), ..self }
    }

    fn with_new_callback(mut self) -> Self {
        if !matches!(self.key, Key::Given(_)) {
            self.key = Key::Unique(Version::new().identity);
        }
        self
    }

    /// Asks a function about each step that is otherwise legal, given the cells at its two ends.
    ///
    /// It returns `false` or `None` to forbid the step, `true` to allow it, or a cost from 0 to a
    /// million to add to it. Since it cannot make a step cheaper, paths stay shortest.
    pub fn step_rule<R: Reply<Option<f64>>>(mut self, rule: impl Fn(Point, Point) -> R + 'a) -> Self {
        self.step_rule = Some(Box::new(move |from, to| rule(from, to).reply()));
        self.with_new_callback()
    }

    /// Asks a function which of the lists of [`Movement::per_cell`](crate::Movement::per_cell) a
    /// cell uses, counted from 0.
    pub fn choose_moves<R: Reply<usize>>(mut self, choose: impl Fn(Point) -> R + 'a) -> Self {
        self.choose_moves = Some(Box::new(move |cell| choose(cell).reply()));
        self.with_new_callback()
    }

    /// Estimates the cost from a cell to a goal with a function. The path is a shortest one if that
    /// never overestimates, which cannot be checked, so the outcome is not marked shortest.
    pub fn heuristic<R: Reply<f64>>(mut self, estimate: impl Fn(Point, Point) -> R + 'a) -> Self {
        self.heuristic = Some(Box::new(move |cell, goal| estimate(cell, goal).reply()));
        self.with_new_callback()
    }
}

impl Map {
    /// This map, ready to take callbacks.
    pub fn scene(&self) -> Scene<'_> {
        Scene::new(Owned::Map(self))
    }
}

/// A [`Map`] or a [`Scene`].
pub trait Searchable {
    #[doc(hidden)]
    fn view(&self) -> View<'_>;
}

impl Searchable for Map {
    #[inline]
    fn view(&self) -> View<'_> {
        View { source: Source::Map(self), step_rule: None, choose_moves: None, heuristic: None, key: Key::NoCallbacks }
    }
}

impl Searchable for Scene<'_> {
    fn view(&self) -> View<'_> {
        let source = match &self.source {
            Owned::Map(map) => Source::Map(map),
            Owned::World { world, read, cheapest } => Source::World { world, read, cheapest: *cheapest },
        };
        let Self { step_rule, choose_moves, heuristic, .. } = self;
        View {
            source,
            step_rule: step_rule.as_deref(),
            choose_moves: choose_moves.as_deref(),
            heuristic: heuristic.as_deref(),
            key: self.key,
        }
    }
}

/// A scene by reference. It is not exported, which keeps [`Searchable`] closed.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) step_rule: Option<&'a StepRule<'a>>,
    pub(crate) choose_moves: Option<&'a ChooseMoves<'a>>,
    pub(crate) heuristic: Option<&'a Estimate<'a>>,
    pub(crate) key: Key,
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Map(&'a Map),
    World { world: &'a World, read: &'a Read<'a>, cheapest: f64 },
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn map(&self) -> Option<&'a Map> {
        if let Source::Map(map) = self.source { Some(map) } else { None }
    }

    /// How to read the cells, if this is a world.
    #[inline]
    pub(crate) fn reader(&self) -> Option<Reader<'a>> {
        let Source::World { world, read, cheapest } = self.source else { return None };
        Some(Reader { read, bounds: world.geometry.cells, cheapest })
    }

    #[inline]
    pub(crate) fn move_set(&self) -> &'a MoveSet {
        match self.source {
            Source::Map(map) => &map.layout.move_set,
            Source::World { world, .. } => &world.move_set,
        }
    }

    #[inline]
    pub(crate) fn geometry(&self) -> &'a Geometry {
        match self.source {
            Source::Map(map) => &map.layout.geometry,
            Source::World { world, .. } => &world.geometry,
        }
    }

    /// No cell costs less than this.
    #[inline]
    pub(crate) fn cheapest(&self) -> f64 {
        match self.source {
            Source::Map(map) => map.cheapest(),
            Source::World { cheapest, .. } => cheapest,
        }
    }

    pub(crate) fn is_unbounded(&self) -> bool {
        matches!(self.source, Source::World { world, .. } if !world.bounded)
    }

    #[inline]
    pub(crate) fn stamp(&self) -> Stamp {
        let version = match self.source {
            Source::Map(map) => map.version,
            Source::World { world, .. } => world.version,
        };
        let callbacks = [self.step_rule.is_some(), self.choose_moves.is_some(), self.heuristic.is_some()];
        let is_bare_map = self.map().is_some() && callbacks == [false; 3];
        Stamp { version, callbacks, key: if is_bare_map { Key::NoCallbacks } else { self.key } }
    }
}

/// What a paused search or a field keeps instead of a borrow of its scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    version: Version,
    callbacks: [bool; 3],
    key: Key,
}

impl Stamp {
    /// Refuses to let `what`, which began with this stamp, go on in any other scene.
    #[inline]
    pub fn expect(self, view: &View, what: &str) -> Result<()> {
        let current = view.stamp();
        if self == current {
            return Ok(());
        }
        let problem = match (self.version.identity == current.version.identity, self.version == current.version) {
            (false, _) => format!("{what} belongs to another map"),
            (true, false) => format!("the map has changed since {what} began"),
            (true, true) => {
                format!("{what} began with other callbacks; if they answer alike, give both scenes the same `key`")
            }
        };
        Err(crate::Error::new(crate::ErrorKind::MapChanged, problem))
    }
}
