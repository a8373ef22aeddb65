use crate::arrays;
use crate::cells::{Cells, Legend};
use crate::error::{Result, invalid};
use crate::grid::{Grid, Source};
use crate::hooks::Hooks;
use crate::lock::Lock;
use crate::outcome::Outcome;
use crate::pickle::{self, Recipe};
use crate::values::{self, Keywords, Object, point, points};
use gridleap::{Cell, Edge, IndexBudget, Point};
use gridleap_formats::{Layout, MapFile};
use gridleap_host::{Batches, FileOptions, MapOptions, MoveOptions, Named, Options, QueryOptions, Space, count, guard};
use parking_lot::Mutex;
use pyo3::exceptions::{PyTypeError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use std::path::PathBuf;
use std::sync::Arc;

type Position<'py> = Bound<'py, PyTuple>;

/// A grid of squares, hexes or voxels, with the rules for moving on it.
///
/// A position p means cells[p], so the first axis is x. Booleans are true where open; for any other
/// array, walkable= or walls= names a value or several. costs= is an array of the same shape, or a
/// dict from values to costs. The cells are copied.
///
/// The options are moves, offsets, move_lists, alternate, leap, corners, step_costs, step_size,
/// origin and wrap. map[p] says whether a cell is open, and map[p] = False builds a wall.
#[pyclass(module = "gridleap", frozen, mapping, extends = Grid)]
pub struct Map {
    map: Arc<Lock<gridleap::Map>>,
    space: Space,
    /// Changed only while `map` is being edited.
    recipe: Mutex<Recipe>,
    batch: Mutex<Batches>,
}

impl Map {
    pub fn wrap_up(map: gridleap::Map, recipe: Recipe) -> PyClassInitializer<Self> {
        let (space, map) = (Space::of(&map), Arc::new(Lock::new(map)));
        let this = Self { map: map.clone(), space, recipe: Mutex::new(recipe), batch: Mutex::default() };
        PyClassInitializer::from(Grid::new(Source::Map(map), space)).add_subclass(this)
    }

    fn configured(
        keywords: Option<&Keywords>,
        make: impl FnOnce() -> Result<gridleap::Map>,
    ) -> Result<PyClassInitializer<Self>> {
        let entries = values::entries(keywords)?;
        let options = MapOptions::read(&entries, &[])?;
        guard(|| Ok(Self::wrap_up(options.apply(make()?)?, Recipe::new(Layout::Square, entries))))
    }

    fn from_file(
        py: Python,
        keywords: Option<&Keywords>,
        read: impl FnOnce(&gridleap_formats::Options) -> std::result::Result<MapFile, gridleap_formats::Error> + Send,
    ) -> Result<Py<Self>> {
        let entries = values::entries(keywords)?;
        let options = FileOptions::read(&entries, &[])?;
        let (map, file) = py.detach(|| {
            guard(|| -> Result<_> {
                let file = read(&options.file)?;
                Ok((options.build(&file)?, file))
            })
        })?;
        for note in &file.contents().notes {
            py.import("warnings")?.call_method1("warn", (note, py.get_type::<PyUserWarning>()))?;
        }
        let moved = |marks: Vec<Point>| marks.into_iter().map(|mark| mark - file.origin() + map.bounds().min).collect();
        let recipe =
            Recipe { starts: moved(file.starts()), goals: moved(file.goals()), ..Recipe::new(file.layout(), entries) };
        Ok(Py::new(py, Self::wrap_up(map, recipe))?)
    }

    fn cell(&self, given: &Object) -> Result<Point> {
        point(self.space, "the cell", given)
    }

    fn position<'py>(&self, py: Python<'py>, point: Point) -> PyResult<Position<'py>> {
        values::tuple(py, point, self.space.dimensions)
    }

    fn by_position<'py, T: numpy::Element>(&self, py: Python<'py>, value: impl Fn(Cell) -> T) -> Result<Object<'py>> {
        arrays::by_position(py, self.space, 1, |area, values| {
            let map = self.map.read(py)?;
            let mut values = values.iter_mut();
            area.cells().try_for_each(|at| {
                *values.next().expect("there is a value for each cell") = value(map.get(at)?);
                Ok(())
            })
        })
    }
}

/// Refuses 0 and 1, either of which may mean a wall.
fn openness(given: &Object) -> PyResult<bool> {
    given.extract().map_err(|_| {
        let given = values::shown(given);
        PyTypeError::new_err(format!("a cell is True where open and False for a wall, not {given}; see also set_cost"))
    })
}

#[pymethods]
impl Map {
    #[new]
    #[pyo3(signature = (cells = None, *, walkable = None, walls = None, costs = None, **options))]
    fn new<'py>(
        py: Python<'py>,
        cells: Option<&Object<'py>>,
        walkable: Option<&Object<'py>>,
        walls: Option<&Object<'py>>,
        costs: Option<&Object<'py>>,
        options: Option<&Keywords>,
    ) -> Result<PyClassInitializer<Self>> {
        Self::configured(options, || {
            let cells = Cells::new(py, cells, &Legend { walkable, walls, costs })?;
            Ok(gridleap::Map::from_fn(&cells.size, cells.reader())?)
        })
    }

    /// A map with no walls, of the shape (width, height) or (width, height, depth).
    #[staticmethod]
    #[pyo3(signature = (shape, **options))]
    fn open(py: Python, shape: &Object, options: Option<&Keywords>) -> Result<Py<Self>> {
        let sides: Vec<f64> = shape.extract().map_err(|_| {
            let given = values::shown(shape);
            PyTypeError::new_err(format!("a shape is like (40, 30), not {given}; Map.load reads a file"))
        })?;
        Ok(Py::new(py, Self::configured(options, || Ok(gridleap::Map::open(gridleap_host::size(&sides)?)?))?)?)
    }

    /// Reads a text, CSV, PNG, Tiled, LDtk, MagicaVoxel or Moving AI file. x is the column.
    ///
    /// Beside a map's options it takes format, layer, level, walkable, walls, costs and grey_cost.
    #[staticmethod]
    #[pyo3(signature = (path, **options))]
    fn load(py: Python, path: &Object, options: Option<&Keywords>) -> Result<Py<Self>> {
        let file: PathBuf = path.extract()?;
        // For FileNotFoundError and its kin.
        py.import("os")?.call_method1("stat", (path,))?;
        Self::from_file(py, options, |options| gridleap_formats::load(file, options))
    }

    /// Reads the contents of a file, as load does. In a text map, "." is open and "#" is a wall.
    #[staticmethod]
    #[pyo3(signature = (text, **options))]
    fn from_text(py: Python, text: &str, options: Option<&Keywords>) -> Result<Py<Self>> {
        let read =
            |options: &_| gridleap_formats::read("", text.as_bytes(), options, &mut gridleap_formats::no_companions);
        Self::from_file(py, options, read)
    }

    /// Finds a path from each start to the goal in the same place, or to one goal for all.
    ///
    /// It uses every core unless threads says fewer, and takes find's options except functions.
    #[pyo3(signature = (starts, goals, *, threads = None, **options))]
    fn find_many(
        &self,
        starts: &Object,
        goals: &Object,
        threads: Option<usize>,
        options: Option<&Keywords>,
    ) -> Result<Vec<Outcome>> {
        let (py, (options, hooks)) = (starts.py(), Hooks::split::<QueryOptions>(options)?);
        if !hooks.is_empty() {
            return Err(invalid("functions cannot be used with find_many, which runs without the GIL; call find"));
        }
        let (starts, goals) = (points(self.space, "the start", starts)?, points(self.space, "the goal", goals)?);
        let count = if starts.len() == 1 { goals.len() } else { starts.len() };
        if goals.len() != count && goals.len() != 1 {
            return Err(invalid(format!("there are {} starts but {} goals", starts.len(), goals.len())));
        }
        let pairs = starts.iter().cycle().zip(goals.iter().cycle()).take(count);
        let queries: Vec<_> = pairs.map(|(&start, &goal)| options.query(start, &[goal])).collect();
        let mut batch = std::mem::take(&mut *self.batch.lock());
        let map: &gridleap::Map = &*self.map.read(py)?;
        let outcomes = py.detach(|| guard(|| batch.find(map, &queries, threads.unwrap_or(0))))?;
        *self.batch.lock() = batch;
        outcomes.into_iter().map(|outcome| Ok(Outcome::new(outcome?, self.space.dimensions))).collect()
    }

    /// Builds an index that makes the same exact searches many times faster, until the next edit.
    ///
    /// max_bytes limits its size, and max_work its building, in steps of about a nanosecond. progress
    /// is called with the fraction done. Returns the kind that fitted: "labels", "landmarks" or "none".
    #[pyo3(signature = (*, max_bytes = None, max_work = None, threads = None, progress = None))]
    fn prepare(
        &self,
        py: Python,
        max_bytes: Option<f64>,
        max_work: Option<f64>,
        threads: Option<usize>,
        progress: Option<Py<PyAny>>,
    ) -> Result<String> {
        let mut budget = IndexBudget::default();
        if let Some(bytes) = max_bytes {
            budget.memory = count("max_bytes", bytes)?.try_into().unwrap_or(usize::MAX);
        }
        budget.work = max_work.map_or(Ok(budget.work), |work| count("max_work", work))?;
        let mut reported = Ok(());
        let report = |fraction: f64| {
            if let (Some(progress), Ok(())) = (&progress, &reported) {
                reported = Python::attach(|py| progress.call1(py, (fraction,)).map(drop));
            }
        };
        let kind = self.map.lend_mut(py, |map| {
            self.recipe.lock().budget = budget;
            Ok(py.detach(|| gridleap_host::prepare(map, &budget, threads.unwrap_or(0), report))?)
        })?;
        reported?;
        Ok(kind.to_string())
    }

    /// Whether the map has an index that is current.
    #[getter]
    fn is_prepared(&self, py: Python) -> PyResult<bool> {
        Ok(self.map.read(py)?.is_prepared())
    }

    /// The bytes that the index holds.
    #[getter]
    fn index_nbytes(&self, py: Python) -> PyResult<usize> {
        Ok(self.map.read(py)?.index_memory())
    }

    /// Builds now the tables that the first search would build. No answer depends on it.
    fn warm_up(&self, py: Python) -> Result<()> {
        let map: &gridleap::Map = &*self.map.read(py)?;
        py.detach(|| map.warm_up());
        Ok(())
    }

    fn __getitem__(&self, py: Python, cell: &Object) -> Result<bool> {
        let cell = self.cell(cell)?;
        Ok(self.map.read(py)?.is_open(cell))
    }

    fn __setitem__(&self, py: Python, cell: &Object, open: &Object) -> Result<()> {
        let (cell, open) = (self.cell(cell)?, openness(open)?);
        self.map.edit(py, |map| map.set(cell, open))
    }

    /// Whether a cell is on the map and not a wall.
    fn is_open(&self, py: Python, cell: &Object) -> Result<bool> {
        let Some(cell) = values::point_on_map(self.space, cell)? else { return Ok(false) };
        Ok(self.map.read(py)?.is_open(cell))
    }

    /// The cost of entering a cell; None for a wall.
    fn cost(&self, py: Python, cell: &Object) -> Result<Option<f64>> {
        let cell = self.cell(cell)?;
        Ok(self.map.read(py)?.get(cell)?.cost())
    }

    /// Makes a cell open ground that costs from 0.01 to 10,000.
    fn set_cost(&self, py: Python, cell: &Object, cost: f64) -> Result<()> {
        let cell = self.cell(cell)?;
        self.map.edit(py, |map| map.set(cell, cost))
    }

    /// Makes the box between two corners, both included, walls (False) or open ground (True) of this cost.
    #[pyo3(signature = (corner, opposite, open, *, cost = 1.0))]
    fn fill(&self, py: Python, corner: &Object, opposite: &Object, open: &Object, cost: f64) -> Result<()> {
        let (corner, opposite, cell) = (self.cell(corner)?, self.cell(opposite)?, openness(open)?.then_some(cost));
        self.map.edit(py, |map| map.fill(corner, opposite, cell))
    }

    /// Lays an array, read as Map reads it, on the map with its first cell at corner.
    #[pyo3(signature = (corner, cells = None, *, walkable = None, walls = None, costs = None))]
    fn paint<'py>(
        &self,
        corner: &Object<'py>,
        cells: Option<&Object<'py>>,
        walkable: Option<&Object<'py>>,
        walls: Option<&Object<'py>>,
        costs: Option<&Object<'py>>,
    ) -> Result<()> {
        let (py, corner) = (corner.py(), self.cell(corner)?);
        let cells = Cells::new(py, cells, &Legend { walkable, walls, costs })?;
        if cells.size.contains(&0) {
            return Ok(());
        }
        let last = cells.size.iter().enumerate().map(|(axis, &side)| f64::from(corner[axis]) + f64::from(side - 1));
        let opposite = self.space.point("the array's last cell", &last.collect::<Vec<_>>())?;
        self.map.edit(py, |map| map.paint(corner, opposite, cells.reader()))
    }

    /// Makes the edge between two cells that share a side a "wall", "one-way" from start to end, or "open".
    fn set_edge(&self, py: Python, start: &Object, end: &Object, kind: &str) -> Result<()> {
        let (from, to, edge) = (self.cell(start)?, self.cell(end)?, Edge::parse(kind)?);
        self.map.edit(py, |map| map.set_edge(from, to, edge))
    }

    /// Adds a one-way portal, or changes its cost.
    fn add_portal(&self, py: Python, start: &Object, end: &Object, cost: f64) -> Result<()> {
        let (from, to) = (self.cell(start)?, self.cell(end)?);
        self.map.edit(py, |map| map.add_portal(from, to, cost))
    }

    /// Removes a portal, if it is there.
    fn remove_portal(&self, py: Python, start: &Object, end: &Object) -> Result<()> {
        let (from, to) = (self.cell(start)?, self.cell(end)?);
        self.map.edit(py, |map| map.remove_portal(from, to))
    }

    /// Replaces the way of moving; options left out return to their defaults.
    ///
    /// The next search rebuilds the map's tables, so keep a copy() for each way in regular use.
    #[pyo3(signature = (**options))]
    fn set_movement(&self, py: Python, options: Option<&Keywords>) -> Result<()> {
        let entries = values::entries(options)?;
        let layout = self.recipe.lock().layout;
        let movement = MoveOptions::read(&entries, &[])?.movement_on(layout)?;
        self.map.edit(py, |map| map.set_movement(movement).map(|()| self.recipe.lock().options = entries))
    }

    /// The axes that wrap around, such as "xy". It can be set.
    #[getter]
    fn wrap(&self, py: Python) -> PyResult<String> {
        Ok(pickle::wrap_name(&*self.map.read(py)?))
    }

    #[setter]
    fn set_wrap(&self, py: Python, axes: &str) -> Result<()> {
        let axes = gridleap_host::parse_wrap(axes)?;
        self.map.edit(py, |map| map.set_wrap(&axes))
    }

    /// A new array that is true where the map is open.
    fn to_array<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        self.by_position(py, Cell::is_open)
    }

    /// A new array of every cell's cost; infinity for a wall.
    fn to_costs<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        self.by_position(py, |cell| cell.cost().unwrap_or(f64::INFINITY))
    }

    /// Every thin wall and one-way edge, as the arguments of set_edge.
    fn edges<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Position<'py>, Position<'py>, &'static str)>> {
        let edges: Vec<_> = self.map.read(py)?.edges().collect();
        edges
            .into_iter()
            .map(|(from, to, edge)| Ok((self.position(py, from)?, self.position(py, to)?, edge.name())))
            .collect()
    }

    /// Every portal, as the arguments of add_portal.
    fn portals<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Position<'py>, Position<'py>, f64)>> {
        let portals: Vec<_> = self.map.read(py)?.portals().collect();
        portals
            .into_iter()
            .map(|(from, to, cost)| Ok((self.position(py, from)?, self.position(py, to)?, cost)))
            .collect()
    }

    /// The number of cells along each axis.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Position<'py>> {
        let size = self.map.read(py)?.size();
        PyTuple::new(py, &size[..self.space.dimensions])
    }

    /// The position of the first cell.
    #[getter]
    fn origin<'py>(&self, py: Python<'py>) -> PyResult<Position<'py>> {
        self.position(py, self.space.bounds.unwrap_or_default().min)
    }

    /// The cells that the map's file marked S.
    #[getter]
    fn starts<'py>(&self, py: Python<'py>) -> PyResult<Vec<Position<'py>>> {
        let marks = self.recipe.lock().starts.clone();
        marks.into_iter().map(|mark| self.position(py, mark)).collect()
    }

    /// The cells that the map's file marked E.
    #[getter]
    fn goals<'py>(&self, py: Python<'py>) -> PyResult<Vec<Position<'py>>> {
        let marks = self.recipe.lock().goals.clone();
        marks.into_iter().map(|mark| self.position(py, mark)).collect()
    }

    /// How many cells are walls.
    #[getter]
    fn wall_count(&self, py: Python) -> PyResult<usize> {
        Ok(self.map.read(py)?.wall_count())
    }

    /// How many separate regions the open cells form; None with custom moves or anything one-way.
    #[getter]
    fn region_count(&self, py: Python) -> PyResult<Option<usize>> {
        Ok(self.map.read(py)?.region_count())
    }

    /// A number that grows with every edit that changes something.
    #[getter]
    fn revision(&self, py: Python) -> PyResult<u64> {
        Ok(self.map.read(py)?.revision())
    }

    /// The bytes that the map and its tables hold.
    #[getter]
    fn nbytes(&self, py: Python) -> PyResult<usize> {
        Ok(self.map.read(py)?.memory())
    }

    /// A map of its own with the same cells and rules.
    fn copy(&self, py: Python) -> PyResult<Py<Self>> {
        let map = self.map.read(py)?;
        let copy = Self::wrap_up(map.clone(), self.recipe.lock().clone());
        drop(map);
        Py::new(py, copy)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Object<'py>, (pickle::State<'py>,))> {
        let state = self.map.lend(py, |map| {
            let recipe = self.recipe.lock().clone();
            pickle::save(py, map, &recipe)
        })?;
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (state,)))
    }

    #[classmethod]
    fn _unpickle(class: &Bound<PyType>, state: pickle::State) -> Result<Py<Self>> {
        let (map, recipe) = guard(|| pickle::restore(state))?;
        Ok(Py::new(class.py(), Self::wrap_up(map, recipe))?)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let shape = self.shape(py)?.to_string();
        let map = self.map.read(py)?;
        Ok(format!("<Map {shape} with {} walls and {}>", map.wall_count(), map.movement()))
    }
}
