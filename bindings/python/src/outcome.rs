use crate::arrays::{self, Kept};
use crate::error::Result;
use crate::values::Object;
use gridleap::{Path, Status};
use gridleap_host::{Named, flat};
use pyo3::prelude::*;

/// The arguments of `Outcome::_unpickle`.
type State = (&'static str, Vec<i32>, Option<String>, String, bool, u64, usize);

/// The answer to a search. It is true only if the path reaches a goal.
#[pyclass(module = "gridleap", frozen)]
pub struct Outcome {
    status: Status,
    /// The path or, if the status is `Limit`, the partial path.
    way: Option<Path>,
    /// Why no goal was reached, as a phrase.
    #[pyo3(get)]
    reason: Option<String>,
    /// The name of the engine that answered.
    #[pyo3(get)]
    engine: String,
    /// Whether the algorithm and heuristic promise that no path of steps is cheaper.
    #[pyo3(get)]
    shortest: bool,
    /// How many nodes were expanded.
    #[pyo3(get)]
    expanded: u64,
    dimensions: usize,
    route: Kept,
}

impl Outcome {
    pub fn new(outcome: gridleap::Outcome, dimensions: usize) -> Self {
        let gridleap::Outcome { status, path, partial, reason, shortest, expanded, engine, .. } = outcome;
        let (reason, engine) = (reason.map(|reason| reason.to_string()), engine.to_string());
        Self { status, way: path.or(partial), reason, engine, shortest, expanded, dimensions, route: Kept::default() }
    }

    /// This outcome with only the rest of its path, which after an edit may not be a shortest one.
    pub fn with_rest(&self, rest: Path) -> Self {
        let (reason, engine) = (self.reason.clone(), self.engine.clone());
        Self { way: Some(rest), reason, engine, shortest: false, route: Kept::default(), ..*self }
    }

    pub fn need_path(&self) -> Result<&Path> {
        self.any_path().ok_or_else(|| crate::error::invalid("the outcome has no path"))
    }

    fn any_path(&self) -> Option<&Path> {
        self.way.as_ref()
    }

    fn whole_path(&self) -> Option<&Path> {
        self.any_path().filter(|_| self.status != Status::Limit)
    }

    fn route<'py>(&self, py: Python<'py>, path: Option<&Path>) -> Result<Option<Object<'py>>> {
        path.map(|path| self.route.get(py, || Ok(arrays::route(py, path, self.dimensions)))).transpose()
    }
}

#[pymethods]
impl Outcome {
    /// "found", "nearest", "unreachable" or "limit".
    #[getter]
    fn status(&self) -> &'static str {
        self.status.name()
    }

    /// A row for the start and for every step, or for each waypoint of an any-angle path.
    ///
    /// None unless the status is "found" or "nearest". Floats if steps can end inside cells.
    #[getter]
    fn path<'py>(&self, py: Python<'py>) -> Result<Option<Object<'py>>> {
        self.route(py, self.whole_path())
    }

    /// When a limit ends a search with nearest=True, the way to the closest cell seen.
    #[getter]
    fn partial<'py>(&self, py: Python<'py>) -> Result<Option<Object<'py>>> {
        self.route(py, self.any_path().filter(|_| self.status == Status::Limit))
    }

    /// Both ends of the path and every turn.
    fn waypoints<'py>(&self, py: Python<'py>) -> Option<Object<'py>> {
        let (path, dimensions) = (self.whole_path()?, self.dimensions);
        Some(if path.is_fractional() {
            arrays::rows(py, flat::positions(path.waypoint_positions(), dimensions), dimensions)
        } else {
            arrays::rows(py, flat::points(path.waypoints(), dimensions), dimensions)
        })
    }

    /// The cell of every step, those along the lines of an any-angle path included.
    fn cells<'py>(&self, py: Python<'py>) -> Option<Object<'py>> {
        Some(arrays::rows(py, flat::points(self.whole_path()?, self.dimensions), self.dimensions))
    }

    /// The sum of the steps' costs.
    #[getter]
    fn cost(&self) -> Option<f64> {
        self.whole_path().map(Path::cost)
    }

    /// The distance travelled, in cells.
    #[getter]
    fn length(&self) -> Option<f64> {
        self.whole_path().map(Path::length)
    }

    fn __bool__(&self) -> bool {
        self.status == Status::Found
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, State)> {
        let mut words = vec![];
        self.way.iter().for_each(|path| path.to_words(&mut words));
        let Self { reason, engine, shortest, expanded, dimensions, .. } = self;
        let state = (self.status(), words, reason.clone(), engine.clone(), *shortest, *expanded, *dimensions);
        Ok((py.get_type::<Self>().getattr("_unpickle")?, state))
    }

    #[staticmethod]
    fn _unpickle(
        status: &str,
        words: Vec<i32>,
        reason: Option<String>,
        engine: String,
        shortest: bool,
        expanded: u64,
        dimensions: usize,
    ) -> Result<Self> {
        let (status, way) =
            (Status::parse(status)?, (!words.is_empty()).then(|| Path::from_words(&words)).transpose()?);
        Ok(Self { status, way, reason, engine, shortest, expanded, dimensions, route: Kept::default() })
    }

    fn __repr__(&self) -> String {
        let path = self.whole_path().map(|path| format!("{} steps, cost {:.6}", path.steps(), path.cost()));
        format!("<Outcome {}: {}>", self.status, path.or(self.reason.clone()).unwrap_or_default())
    }
}
