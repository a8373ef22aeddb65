mod cells;
mod create;
mod edit;
mod inspect;

use crate::error::Result;
use crate::grid::Grid;
use crate::outcome::Outcome;
use crate::scene::Scene;
use crate::signals::interruptible;
use crate::values::{self, Keywords, Object, points};
use gridleap::Point;
use gridleap_host::{Call, Error, IndexOptions, Named, Options, Report, arrays};
use pyo3::prelude::*;

/// A grid of squares, hexes or voxels, with the rules for moving on it.
///
/// A position p means cells[p], so the first axis is x. Booleans are true where open; for any other
/// array, walkable= or walls= names a value or several. costs= is an array of the same shape, or a
/// dict from values to costs; infinity is a wall. The cells are copied.
///
/// Options are keywords, such as moves=4 or wrap="x". map[p] says whether a cell is open, and
/// map[p] = False closes it like a door, which keeps its cost.
#[pyclass(module = "gridleap", frozen, mapping, extends = Grid)]
pub struct Map(Scene);

impl Map {
    fn cell(&self, given: &Object) -> gridleap_host::Result<Point> {
        self.0.point("the cell", given)
    }

    /// Run no Python code in `read`.
    #[inline]
    fn read<T>(&self, read: impl FnOnce(&gridleap::Map) -> T) -> Result<T> {
        Ok(read(self.0.owner.source.read()?.map()?))
    }
}

#[pymethods]
impl Map {
    /// Finds a path from each start to the goal in the same place, or to one goal for all.
    ///
    /// It uses every core unless threads says fewer, and takes find's options except functions.
    #[pyo3(signature = (starts, goals, **options))]
    fn find_many(
        &self,
        py: Python,
        starts: &Object,
        goals: &Object,
        options: Option<&Keywords>,
    ) -> Result<Vec<Py<Outcome>>> {
        let ((scene, options), space) = (self.0.with(py, Call::Batch, options)?, self.0.owner.space);
        let starts = points(space, "the start", starts, Error::in_query)?;
        let goals = points(space, "the goal", goals, Error::in_query)?;
        let count = if starts.len() == 1 { goals.len() } else { starts.len() };
        if goals.len() != count && goals.len() != 1 {
            Err(Error::invalid(format!("there are {} starts but {} goals", starts.len(), goals.len())))?;
        }
        let ends = (0..count).map(|query| [&starts, &goals].map(|ends| ends[query.min(ends.len() - 1)]));
        arrays::try_collect(scene.run(py, |on| on.find_many(ends, &options))?.into_iter().map(|outcome| {
            py.check_signals()?;
            Ok(Py::new(py, Outcome::from(Report::new(outcome)))?)
        }))
    }

    /// Builds an index that makes the same exact searches many times faster, until the next edit.
    ///
    /// max_bytes limits its size, and max_work its building, in steps of about a nanosecond. progress
    /// is called with the fraction done. Returns the kind that fitted: "labels", "landmarks" or "none".
    #[pyo3(signature = (*, progress = None, **options))]
    fn prepare(&self, py: Python, progress: Option<Py<PyAny>>, options: Option<&Keywords>) -> Result<&'static str> {
        let options = IndexOptions::read(&values::entries(options)?, &["progress"])?;
        let report =
            |done: f64| Ok(progress.iter().try_for_each(|f| Python::attach(|py| f.call1(py, (done,)).map(drop)))?);
        let source = &self.0.owner.source;
        interruptible(|stop| source.lend_mut(|map| py.detach(|| map.prepare(&options, Some(stop), report))))
            .map(Named::name)
    }

    /// Builds now the tables that the first search would build. No answer depends on it.
    fn warm_up(&self, py: Python) -> Result<()> {
        self.0.run(py, |on| on.source.warm_up())
    }
}
