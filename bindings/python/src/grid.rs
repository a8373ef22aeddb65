use crate::error::Result;
use crate::field::Field;
use crate::outcome::Outcome;
use crate::path::Path;
use crate::scene::{Scene, Traversal};
use crate::search::Search;
use crate::values::{self, Keywords, Object};
use gridleap_host::{Call, Error, FromValue, Options, QueryOptions, Report, Source, WorldOptions, count};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{IntoPyObjectExt, PyVisit};

/// What a Map, a Profile and a World can all be asked.
///
/// Options are keywords, such as nearest=True or max_cost=20. These are functions of positions:
///
/// - step_rule(from, to) returns False to forbid a step, True to allow it, or a cost to add.
/// - choose_moves(cell) returns the index of the one of move_lists that the cell uses.
/// - heuristic(cell, goal) returns an estimate of the cost between them.
#[pyclass(module = "gridleap", frozen, subclass)]
pub struct Grid(pub Scene);

fn path<'a>(given: &'a Object) -> gridleap_host::Result<&'a gridleap::Path> {
    match (given.cast::<Outcome>(), given.cast::<Path>()) {
        (Ok(outcome), _) => outcome.get().0.way.as_ref().ok_or_else(|| Error::invalid("the outcome has no path")),
        (_, Ok(path)) => Ok(&path.get().0),
        _ => Err(values::wrong_type("the path must be an Outcome or a Path, such as outcome.route", given)),
    }
}

/// Reads an option that a call names itself, for speed.
#[inline]
fn option<T: FromValue>(name: &str, given: Option<&Object>) -> Result<Option<T>> {
    given.map(|given| Ok(T::read(name, &values::value(given, 0)?)?)).transpose()
}

#[pymethods]
impl Grid {
    /// Finds a shortest path from start to a goal, or to the cheapest of several.
    ///
    /// Several goals are a list, an array, a CellSet, or a function that says whether a cell is one.
    #[pyo3(signature = (start, goal, **options))]
    fn find(&self, py: Python, start: &Object, goal: &Object, options: Option<&Keywords>) -> Result<Outcome> {
        let start = self.0.point("the start", start)?;
        let outcome =
            self.0.ask(Call::Find, goal, options, |it, goals, how| it.run(py, |on| on.find(start, goals, how)));
        Ok(Report::new(outcome?).into())
    }

    /// The cost that find would give, or None. On a prepared map it is faster, as it builds no path.
    #[pyo3(signature = (start, goal, **options))]
    fn distance(&self, py: Python, start: &Object, goal: &Object, options: Option<&Keywords>) -> Result<Option<f64>> {
        let start = self.0.point("the start", start)?;
        self.0.ask(Call::Find, goal, options, |scene, goals, how| scene.run(py, |on| on.distance(start, goals, how)))
    }

    /// Begins the search that find does, to be advanced a slice at a time.
    ///
    /// With observe=True, Search.events tells what each slice did.
    #[pyo3(signature = (start, goal, *, observe = false, **options))]
    fn search(
        &self,
        py: Python,
        start: &Object,
        goal: &Object,
        observe: bool,
        options: Option<&Keywords>,
    ) -> Result<Search> {
        let start = self.0.point("the start", start)?;
        self.0.ask(Call::Find, goal, options, |scene, goals, options| {
            Search::new(py, scene.run(py, |on| on.search(start, goals, options))?, scene, observe)
        })
    }

    /// The movement range: every cell that can be reached from start for at most budget.
    #[pyo3(signature = (start, budget, **options))]
    fn range(&self, py: Python, start: &Object, budget: f64, options: Option<&Keywords>) -> Result<Field> {
        let (start, (scene, options)) = (self.0.point("the start", start)?, self.0.with(py, Call::Field, options)?);
        Ok(Field::new(scene.run(py, |on| on.range(start, budget, &options))?, scene))
    }

    /// The cost and direction from every cell to a goal, or to the cheapest of several.
    ///
    /// A dict gives each goal a starting value, which is added to the way there.
    #[pyo3(signature = (goal, **options))]
    fn field(&self, py: Python, goal: &Object, options: Option<&Keywords>) -> Result<Field> {
        self.0.ask(Call::Field, goal, options, |it, goals, how| {
            let values = goal.cast::<PyDict>().ok().map(|goals| goals.values().into_any());
            let values = match option("the goals' values", values.as_ref())? {
                Some(_) if how.values.is_some() => Err(Error::conflict("values", "a dict of goals"))?,
                values => values.or_else(|| how.values.clone()),
            };
            let how = &QueryOptions { values, ..how.clone() };
            Ok(Field::new(it.run(py, |on| on.field(goals, how))?, it))
        })
    }

    /// Whether any path leads from start to goal. With built-in moves and nothing to avoid it takes constant time.
    #[pyo3(signature = (start, goal, *, unit_size = None, **options))]
    fn is_connected(
        &self,
        start: &Object,
        goal: &Object,
        unit_size: Option<&Object>,
        options: Option<&Keywords>,
    ) -> Result<bool> {
        let (scene, options) = self.0.with(start.py(), Call::Connected, options)?;
        let (from, to) = (scene.point("the start", start)?, scene.point("the goal", goal)?);
        let options = QueryOptions { unit_size: option("unit_size", unit_size)?.or(options.unit_size), ..options };
        scene.run(start.py(), |on| on.is_connected(from, to, &options))
    }

    /// Whether a unit can follow the straight line between two cells.
    // Taking any keywords would make this short call half as slow again.
    #[pyo3(signature = (start, goal, *, unit_size = None, footprint = None))]
    fn line_of_sight(
        &self,
        start: &Object,
        goal: &Object,
        unit_size: Option<&Object>,
        footprint: Option<&Object>,
    ) -> Result<bool> {
        let (from, to) = (self.0.point("the start", start)?, self.0.point("the goal", goal)?);
        let (unit_size, footprint) = (option("unit_size", unit_size)?, option("footprint", footprint)?);
        self.0.look(|on| on.line_of_sight(from, to, &QueryOptions { unit_size, footprint, ..QueryOptions::default() }))
    }

    /// What remains of an Outcome or a Path after `walked` steps, at its cost as things are now; None if blocked.
    ///
    /// A line at any angle counts as one step. An outcome's status stays, and `shortest` is no longer promised.
    #[pyo3(signature = (outcome, walked, **options))]
    fn rest_of<'py>(&self, outcome: &Object<'py>, walked: f64, options: Option<&Keywords>) -> Result<Object<'py>> {
        let (py, (scene, options)) = (outcome.py(), self.0.with(outcome.py(), Call::Price, options)?);
        let rest = scene.look(|on| on.rest_of(path(outcome)?, count("walked", walked)?, &options))?;
        Ok(match outcome.cast::<Outcome>() {
            Ok(outcome) => rest.map(|rest| Outcome::from(outcome.get().0.with_rest(rest))).into_bound_py_any(py)?,
            Err(_) => rest.map(Path).into_bound_py_any(py)?,
        })
    }

    /// What an Outcome's path or a Path costs as things are now; None if a step is no longer legal.
    #[pyo3(signature = (outcome, **options))]
    fn price(&self, outcome: &Object, options: Option<&Keywords>) -> Result<Option<f64>> {
        let (scene, options) = self.0.with(outcome.py(), Call::Price, options)?;
        scene.look(|on| on.price(path(outcome)?, &options))
    }

    /// Whether every step of an Outcome's path or a Path, after the first `walked`, is still legal.
    ///
    /// Asked again of the same object, it looks only at the edits made since, so each unit can ask in every frame.
    #[pyo3(signature = (outcome, walked = 0.0, **options))]
    fn is_path_open(&self, outcome: &Object, walked: f64, options: Option<&Keywords>) -> Result<bool> {
        let (scene, options) = self.0.with(outcome.py(), Call::Price, options)?;
        scene.look(|on| on.is_path_open(path(outcome)?, count("walked", walked)?, &options))
    }

    /// 2 for squares and hexes, 3 for voxels.
    #[getter]
    fn ndim(&self) -> usize {
        self.0.owner.space.dimensions
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        self.0.traverse(&visit)
    }
}

/// Cells that the game keeps itself, which may be endless and negative.
///
/// A search calls cell(position) when it first needs one. That returns True where open and False
/// for a wall, or a cost if cheapest= gives the least cost that any cell has. bounds= is two
/// opposite corners. The options for moving are a Map's, and decide the number of dimensions.
///
/// With chunk_size=, the function is given a chunk's number instead, and returns None if that is not loaded, or an
/// array of that shape: booleans, costs, or kinds to which walkable=, walls= or costs= give meaning. The world
/// keeps each chunk until it is marked as changed.
#[pyclass(module = "gridleap", frozen, extends = Grid)]
pub struct World;

#[pymethods]
impl World {
    #[new]
    #[pyo3(signature = (cell, **options))]
    fn new(cell: Object, options: Option<&Keywords>) -> Result<PyClassInitializer<Self>> {
        if !cell.is_callable() {
            Err(values::wrong_type("a world needs a function of a position", &cell))?;
        }
        let world = Source::world(&WorldOptions::read(&values::entries(options)?, &[])?)?;
        Ok(PyClassInitializer::from(Grid(Scene::new(world, Some(cell.unbind())))).add_subclass(Self))
    }

    /// Says that cells have changed, so that paused searches start again and fields are worked out anew.
    fn mark_changed(this: &Bound<Self>) -> Result<()> {
        Ok(this.as_super().get().0.owner.source.write()?.mark_changed()?)
    }

    /// Says that one chunk has changed, or has been loaded or unloaded. It is asked for again when it is needed.
    fn mark_chunk_changed(this: &Bound<Self>, chunk: &Object) -> Result<()> {
        let chunk = values::with_coordinates("the chunk", chunk, |chunk| Ok(chunk.to_vec()))?;
        Ok(this.as_super().get().0.owner.source.write()?.mark_chunk_changed(&chunk)?)
    }
}
