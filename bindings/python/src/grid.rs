use crate::error::Result;
use crate::field::Field;
use crate::hooks::{self, Hooks, NoOptions};
use crate::lock::Lock;
use crate::outcome::Outcome;
use crate::search::Search;
use crate::values::{Keywords, Object, point, points, with_points};
use gridleap::{Cell, Finder, Inspect, Query, Scene, Spread};
use gridleap_host::{QueryOptions, Space, SpreadOptions, count, guard};
use parking_lot::Mutex;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use std::sync::Arc;

/// More idle finders than this are freed, since each may be as large as the map.
const IDLE_FINDERS: usize = 16;

/// What a Map and a World can both be asked.
///
/// A search takes the options algorithm, heuristic, nearest, within, unit_size, smooth, exhaustive,
/// max_cost, max_steps and max_expansions, and these functions of positions:
///
/// - step_rule(from, to) returns False to forbid a step, True to allow it, or a cost to add.
/// - choose_moves(cell) returns the index of the one of move_lists that the cell uses.
/// - heuristic(cell, goal) returns an estimate of the cost between them.
#[pyclass(module = "gridleap", frozen, subclass)]
pub struct Grid {
    source: Source,
    pub space: Space,
    #[expect(clippy::vec_box, reason = "a finder is too large to move for each query")]
    idle: Mutex<Vec<Box<Finder>>>,
}

pub enum Source {
    Map(Arc<Lock<gridleap::Map>>),
    World(Arc<Lock<gridleap_host::World>>, Py<PyAny>),
}

impl Grid {
    pub fn new(source: Source, space: Space) -> Self {
        Self { source, space, idle: Mutex::default() }
    }

    /// Does a moment's work on the scene, holding the GIL.
    pub fn look<T>(&self, py: Python, hooks: &Hooks, work: impl FnOnce(&Scene) -> Result<T>) -> Result<T> {
        let dimensions = self.space.dimensions;
        match &self.source {
            Source::Map(map) => map.lend(py, |map| work(&hooks.callbacks(py, dimensions).on(map.scene()))),
            Source::World(world, read) => world.lend(py, |world| {
                let cell = |answer: &Object| hooks::price(answer, "a world's function", 1.0).map(Cell::from);
                let scene = world.scene(move |at| hooks::call(read.bind(py), &[at], dimensions, cell));
                work(&hooks.callbacks(py, dimensions).on(scene))
            }),
        }
    }

    /// Does longer work, without the GIL unless it calls Python.
    #[inline]
    pub fn run<T: Send>(&self, py: Python, hooks: &Hooks, work: impl FnOnce(&Scene) -> Result<T> + Send) -> Result<T> {
        match &self.source {
            Source::Map(map) if hooks.is_empty() => {
                let map: &gridleap::Map = &*map.read(py)?;
                py.detach(|| guard(|| work(&map.scene())))
            }
            _ => self.look(py, hooks, work),
        }
    }

    pub fn take_finder(&self) -> Box<Finder> {
        self.idle.lock().pop().unwrap_or_default()
    }

    pub fn return_finder(&self, finder: Box<Finder>) {
        let mut idle = self.idle.lock();
        if idle.len() < IDLE_FINDERS {
            idle.push(finder);
        }
    }

    #[inline]
    fn with_finder<T: Send>(
        &self,
        py: Python,
        hooks: &Hooks,
        work: impl FnOnce(&mut Finder, &Scene) -> gridleap::Result<T> + Send,
    ) -> Result<T> {
        self.run(py, hooks, |scene| {
            let mut finder = self.take_finder();
            let result = work(&mut finder, scene);
            self.return_finder(finder);
            Ok(result?)
        })
    }

    #[inline]
    fn query(&self, start: &Object, goal: &Object, keywords: Option<&Keywords>) -> Result<(Query, Hooks)> {
        let (options, hooks) = Hooks::split::<QueryOptions>(keywords)?;
        let start = point(self.space, "the start", start)?;
        Ok((with_points(self.space, "the goal", goal, |goals| options.query(start, goals))?, hooks))
    }

    fn spread(this: &Bound<Self>, spread: &Spread, hooks: Hooks) -> Result<Field> {
        let field = this.get().with_finder(this.py(), &hooks, |finder, scene| finder.spread(scene, spread))?;
        Ok(Field::new(this.clone().unbind(), hooks, field))
    }
}

#[pymethods]
impl Grid {
    /// Finds a shortest path from start to a goal, or to the cheapest of several.
    #[pyo3(signature = (start, goal, **options))]
    fn find(&self, py: Python, start: &Object, goal: &Object, options: Option<&Keywords>) -> Result<Outcome> {
        let (query, hooks) = self.query(start, goal, options)?;
        let outcome = self.with_finder(py, &hooks, |finder, scene| finder.find(scene, &query))?;
        Ok(Outcome::new(outcome, self.space.dimensions))
    }

    /// The cost that find would give, or None. On a prepared map it is faster, as it builds no path.
    #[pyo3(signature = (start, goal, **options))]
    fn distance(&self, py: Python, start: &Object, goal: &Object, options: Option<&Keywords>) -> Result<Option<f64>> {
        let (query, hooks) = self.query(start, goal, options)?;
        self.with_finder(py, &hooks, |finder, scene| finder.distance(scene, &query))
    }

    /// Begins the search that find does, to be advanced a slice at a time.
    ///
    /// With observe=True, Search.events tells what each slice did.
    #[pyo3(signature = (start, goal, *, observe = false, **options))]
    fn search(
        this: &Bound<Self>,
        start: &Object,
        goal: &Object,
        observe: bool,
        options: Option<&Keywords>,
    ) -> Result<Search> {
        let (query, hooks) = this.get().query(start, goal, options)?;
        Search::begin(this, &query, hooks, observe)
    }

    /// The movement range: every cell that can be reached from start for at most budget.
    #[pyo3(signature = (start, budget, **options))]
    fn range(this: &Bound<Self>, start: &Object, budget: f64, options: Option<&Keywords>) -> Result<Field> {
        let (mut options, hooks) = Hooks::split::<SpreadOptions>(options)?;
        if options.max_cost.replace(budget).is_some() {
            return Err(crate::error::invalid("max_cost cannot be used with a range, whose budget is its limit"));
        }
        Self::spread(this, &options.range(point(this.get().space, "the start", start)?), hooks)
    }

    /// The cost and direction from every cell to a goal, or to the cheapest of several.
    #[pyo3(signature = (goal, **options))]
    fn field(this: &Bound<Self>, goal: &Object, options: Option<&Keywords>) -> Result<Field> {
        let (options, hooks) = Hooks::split::<SpreadOptions>(options)?;
        Self::spread(this, &options.field(&points(this.get().space, "the goal", goal)?), hooks)
    }

    /// Whether any path leads from start to goal. With built-in moves it takes constant time.
    #[pyo3(signature = (start, goal, *, unit_size = 1, **functions))]
    fn is_connected(
        &self,
        start: &Object,
        goal: &Object,
        unit_size: u32,
        functions: Option<&Keywords>,
    ) -> Result<bool> {
        let (NoOptions, hooks) = Hooks::split(functions)?;
        let (from, to) = (point(self.space, "the start", start)?, point(self.space, "the goal", goal)?);
        self.with_finder(start.py(), &hooks, |finder, scene| finder.is_connected(scene, from, to, unit_size))
    }

    /// Whether a unit can follow the straight line between two cells.
    #[pyo3(signature = (start, goal, *, unit_size = 1))]
    fn line_of_sight(&self, start: &Object, goal: &Object, unit_size: u32) -> Result<bool> {
        let (from, to) = (point(self.space, "the start", start)?, point(self.space, "the goal", goal)?);
        self.look(start.py(), &Hooks::default(), |scene| Ok(scene.line_of_sight(from, to, unit_size)?))
    }

    /// What remains of an outcome after `walked` steps, at its cost as things are now; None if blocked.
    ///
    /// A line at any angle counts as one step. The status stays, and `shortest` is no longer promised.
    #[pyo3(signature = (outcome, walked, **functions))]
    fn rest_of(
        &self,
        py: Python,
        outcome: &Outcome,
        walked: f64,
        functions: Option<&Keywords>,
    ) -> Result<Option<Outcome>> {
        let (NoOptions, hooks) = Hooks::split(functions)?;
        let (path, walked) = (outcome.need_path()?, count("walked", walked)?.try_into().unwrap_or(usize::MAX));
        let rest = self.look(py, &hooks, |scene| Ok(scene.rest_of(path, walked)?))?;
        Ok(rest.map(|rest| outcome.with_rest(rest)))
    }

    /// What an outcome's path costs as things are now; None if a step is no longer legal.
    #[pyo3(signature = (outcome, **functions))]
    fn price(&self, py: Python, outcome: &Outcome, functions: Option<&Keywords>) -> Result<Option<f64>> {
        let (NoOptions, hooks) = Hooks::split(functions)?;
        let path = outcome.need_path()?;
        self.look(py, &hooks, |scene| Ok(scene.price(path)?))
    }

    /// Whether every step of an outcome's path is still legal.
    #[pyo3(signature = (outcome, **functions))]
    fn is_path_open(&self, py: Python, outcome: &Outcome, functions: Option<&Keywords>) -> Result<bool> {
        Ok(self.price(py, outcome, functions)?.is_some())
    }

    /// 2 for squares and hexes, 3 for voxels.
    #[getter]
    fn ndim(&self) -> usize {
        self.space.dimensions
    }

    fn __traverse__(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        if let Source::World(_, read) = &self.source { visit.call(read) } else { Ok(()) }
    }
}
