//! Making a map: from arrays, files, another map or a pickle.

use super::Map;
use crate::cells::{Cells, Legend};
use crate::error::Result;
use crate::grid::{Grid, Source};
use crate::lock::Lock;
use crate::pickle::{self, Recipe};
use crate::values::{self, Keywords, Object};
use gridleap::Point;
use gridleap_formats::{Layout, MapFile};
use gridleap_host::{FileOptions, MapOptions, Options, Space, guard};
use parking_lot::Mutex;
use pyo3::exceptions::{PyTypeError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::PyType;
use std::path::PathBuf;
use std::sync::Arc;

impl Map {
    fn wrap_up(map: gridleap::Map, recipe: Recipe) -> PyClassInitializer<Self> {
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
    /// Beside a map's options it takes format, layer, level, project, walkable, walls, costs and grey_cost.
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
}
