//! What a search runs on: a map or a world, with any callbacks.

mod cache;
mod chunk;
mod chunks;
mod reply;
mod unit;
mod view;
mod world;

pub(crate) use cache::{Reader, WorldCache};
pub use chunk::Chunk;
pub(crate) use chunks::ChunkReader;
pub use reply::Reply;
pub(crate) use unit::{Trust, UnitScene};
pub use view::Searchable;
pub(crate) use view::{Cells, Stamp, View};
pub use world::World;

use crate::grid::{Grid, Version};
use crate::profile::Tables;
use crate::{Cell, Point, Profile, Result};

type StepRule<'a> = dyn Fn(Point, Point) -> Result<Option<f64>> + 'a;
type ChooseMoves<'a> = dyn Fn(Point) -> Result<usize> + 'a;
pub(crate) type HeuristicFn<'a> = dyn Fn(Point, Point) -> Result<f64> + 'a;

/// A [`Map`](crate::Map) or a [`World`] together with callbacks, which may borrow the game's own data.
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
#[must_use]
pub struct Scene<'a> {
    source: Source<'a>,
    step_rule: Option<Box<StepRule<'a>>>,
    choose_moves: Option<Box<ChooseMoves<'a>>>,
    heuristic: Option<Box<HeuristicFn<'a>>>,
    goal: Option<Read<'a>>,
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
    Chunks(Box<ChunkReader<'a>>),
}

pub(crate) enum Source<'a> {
    Map { grid: &'a Grid, tables: &'a Tables, profile: &'a Profile },
    World { world: &'a World, read: Read<'a>, cheapest: Option<f64> },
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Callbacks<'a> {
    pub step_rule: Option<&'a StepRule<'a>>,
    pub choose_moves: Option<&'a ChooseMoves<'a>>,
    pub heuristic: Option<&'a HeuristicFn<'a>>,
    /// It calls the goals open, so that a world's cache can remember its answers.
    pub goal: Option<&'a Read<'a>>,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(source: Source<'a>) -> Self {
        let key = if let Source::Map { .. } = source { Key::NoCallbacks } else { Key::Unique(Version::new().identity) };
        Self { source, step_rule: None, choose_moves: None, heuristic: None, goal: None, key }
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

    /// Asks a function which cells are goals, for [`Query::to_scene_goal`](crate::Query::to_scene_goal).
    /// It is asked about each cell at most once, nearest first or nearly so.
    ///
    /// ```
    /// use gridleap::{Finder, Map, Query};
    /// let map = Map::open([9, 9])?;
    /// let shore = map.scene().goal(|cell| cell.y == 5);
    /// assert_eq!(Finder::new().find(&shore, &Query::to_scene_goal((2, 0)))?.goal, Some((2, 5).into()));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn goal<R: Reply<bool>>(mut self, is_goal: impl Fn(Point) -> R + 'a) -> Self {
        self.goal = Some(Read::Cells(Box::new(move |cell| is_goal(cell).reply().map(Cell::from))));
        self.with_new_callback()
    }

    /// Estimates the cost from a cell to a goal with a function. The path is a shortest one if that
    /// never overestimates, which cannot be checked, so the outcome is not marked shortest.
    pub fn heuristic<R: Reply<f64>>(mut self, estimate: impl Fn(Point, Point) -> R + 'a) -> Self {
        self.heuristic = Some(Box::new(move |cell, goal| estimate(cell, goal).reply()));
        self.with_new_callback()
    }
}

impl Searchable for Scene<'_> {
    fn view(&self) -> View<'_> {
        let (cells, profile) = match self.source {
            Source::Map { grid, tables, profile } => (Cells::Map { grid, tables }, profile),
            Source::World { world, ref read, cheapest } => (
                Cells::World { world, reader: Reader { read, bounds: world.geometry.cells, cheapest } },
                &world.profile,
            ),
        };
        let callbacks = Callbacks {
            step_rule: self.step_rule.as_deref(),
            choose_moves: self.choose_moves.as_deref(),
            heuristic: self.heuristic.as_deref(),
            goal: self.goal.as_ref(),
        };
        View { cells, profile, callbacks, key: self.key, overlay: None, allowance: u64::MAX }
    }
}
