//! Making a map: from arrays, files, another map or a pickle.

use super::Map;
use super::cells::Cells;
use crate::error::Result;
use crate::scene::Scene;
use crate::signals::interruptible;
use crate::values::{self, Keywords, Object};
use crate::view::MapView;
use gridleap_formats::MapFile;
use gridleap_host::{Error, FileOptions, MapOptions, Options, Source, guard};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use std::path::PathBuf;

type Read = std::result::Result<MapFile, gridleap_formats::Error>;

fn object(py: Python, source: Source) -> PyClassInitializer<Map> {
    let scene = Scene::new(source, None);
    MapView::of(py, &scene).add_subclass(Map(scene))
}

/// Makes a map with the options among the keywords.
fn build<O: Options>(keywords: Option<&Keywords>, make: impl FnOnce(O) -> Result<Source>) -> Result<Source> {
    let entries = values::entries(keywords)?;
    let mut source = guard(|| make(O::read(&entries, &[])?))?;
    source.remember_movement(entries);
    Ok(source)
}

fn from_file(
    py: Python,
    keywords: Option<&Keywords>,
    read: impl FnOnce(&gridleap_formats::Options) -> Read + Send,
) -> Result<Py<Map>> {
    let source = build(keywords, |options: FileOptions| {
        let file = py.detach(|| read(&options.file)).map_err(Error::from)?;
        for note in &file.contents().notes {
            py.import("warnings")?.call_method1("warn", (note, py.get_type::<PyUserWarning>()))?;
        }
        Ok(py.detach(|| Source::from_file(&file, &options.map))?)
    })?;
    Ok(Py::new(py, object(py, source))?)
}

#[pymethods]
impl Map {
    #[new]
    #[pyo3(signature = (cells = None, *, walkable = None, walls = None, costs = None, kinds = None, **options))]
    fn new<'py>(
        py: Python<'py>,
        cells: Option<&Object<'py>>,
        walkable: Option<&Object<'py>>,
        walls: Option<&Object<'py>>,
        costs: Option<&Object<'py>>,
        kinds: Option<&Object<'py>>,
        options: Option<&Keywords>,
    ) -> Result<PyClassInitializer<Self>> {
        let source = build(options, |options: MapOptions| {
            let cells = Cells::new(py, [cells, walkable, walls, costs], kinds)?;
            let mut each = cells.iter();
            let map = gridleap::Map::from_fn(&cells.0, |_| each.next().unwrap_or(gridleap::Cell::Wall))?;
            let mut source = Source::new(map, &options)?;
            if let Some(kinds) = cells.kinds() {
                source.paint_kinds(source.space().area()?, kinds)?;
            }
            Ok(source)
        });
        Ok(object(py, source?))
    }

    /// A map with no walls, of the shape (width, height) or (width, height, depth).
    #[staticmethod]
    #[pyo3(signature = (shape, **options))]
    fn open(py: Python, shape: &Object, options: Option<&Keywords>) -> Result<Py<Self>> {
        let refusal = |_| values::wrong_type("Map.load reads a file; a shape is like (40, 30)", shape);
        let size = gridleap_host::size(&shape.extract::<Vec<f64>>().map_err(refusal)?)?;
        let source = build(options, |options: MapOptions| Ok(Source::new(gridleap::Map::open(size)?, &options)?))?;
        Ok(Py::new(py, object(py, source))?)
    }

    /// Reads a text, CSV, PNG, Tiled, LDtk, MagicaVoxel or Moving AI file. x is the column.
    ///
    /// Beside a map's options it takes format, layer, level, project, walkable, walls, costs, kinds and grey_cost.
    #[staticmethod]
    #[pyo3(signature = (path, **options))]
    fn load(py: Python, path: &Object, options: Option<&Keywords>) -> Result<Py<Self>> {
        let file: PathBuf = path.extract()?;
        // For FileNotFoundError and its kin.
        py.import("os")?.call_method1("stat", (path,))?;
        from_file(py, options, |options| gridleap_formats::load(file, options))
    }

    /// Reads the contents of a file, as load does. In a text map, "." is open and "#" is a wall.
    #[staticmethod]
    #[pyo3(signature = (text, **options))]
    fn from_text(py: Python, text: &str, options: Option<&Keywords>) -> Result<Py<Self>> {
        from_file(py, options, |how| {
            gridleap_formats::read("", text.as_bytes(), how, &mut gridleap_formats::no_companions)
        })
    }

    /// A map of its own with the same cells and rules.
    fn copy(&self, py: Python) -> Result<Py<Self>> {
        Ok(Py::new(py, object(py, self.0.look(|on| on.source.try_clone())?))?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Object<'py>, (Object<'py>,))> {
        let state = values::object(py, &self.0.look(|on| on.source.save())?)?;
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (state,)))
    }

    #[staticmethod]
    fn _unpickle(py: Python, state: &Object) -> Result<Py<Self>> {
        let state = values::value(state, 0)?;
        let source = interruptible(|stop| Ok(py.detach(|| guard(|| Source::restore(&state, Some(stop))))?))?;
        Ok(Py::new(py, object(py, source))?)
    }
}
