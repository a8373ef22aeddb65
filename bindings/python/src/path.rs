use crate::arrays;
use crate::error::Result;
use crate::values::Object;
use gridleap_host::{Listing, PathExt};
use pyo3::prelude::*;

/// A way from one cell to another, with both ends.
#[pyclass(module = "gridleap", frozen, eq)]
#[derive(PartialEq)]
pub struct Path(pub gridleap::Path);

#[pymethods]
impl Path {
    /// A row for the start and for every step, or for each waypoint of an any-angle path.
    fn points<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        arrays::list(py, &self.0, Listing::Points)
    }

    /// Both ends and every turn.
    fn waypoints<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        arrays::list(py, &self.0, Listing::Waypoints)
    }

    /// The cell of every step, those along the lines of an any-angle path included.
    fn cells<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        arrays::list(py, &self.0, Listing::Cells)
    }

    /// For each step: "step", "climb", "drop", "jump", "leap", "portal" or "wrap".
    #[getter]
    fn actions(&self) -> Result<Vec<&'static str>> {
        Ok(self.0.action_names()?)
    }

    /// The sum of the steps' costs.
    #[getter]
    fn cost(&self) -> f64 {
        self.0.cost()
    }

    /// The distance travelled, in cells.
    #[getter]
    fn length(&self) -> f64 {
        self.0.length()
    }

    /// The way back. With anything one-way, Map.price tells whether it is legal.
    fn reversed(&self) -> Result<Self> {
        Ok(Self(self.0.reversed()?))
    }

    /// This path and then another, which starts where this one ends.
    fn joined(&self, other: &Self) -> Result<Self> {
        Ok(Self(self.0.joined(&other.0)?))
    }

    /// The path as whole numbers, which from_words opens in any of gridleap's languages.
    fn to_words(&self) -> Result<Vec<i32>> {
        Ok(self.0.words()?)
    }

    /// The path that to_words wrote.
    #[staticmethod]
    fn from_words(words: Vec<i32>) -> Result<Self> {
        Ok(Self(gridleap::Path::from_words(&words)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (Vec<i32>,))> {
        Ok((py.get_type::<Self>().getattr("from_words")?, (self.to_words()?,)))
    }

    fn __repr__(&self) -> String {
        format!("<Path of {} steps, cost {:.6}>", self.0.steps(), self.cost())
    }
}
