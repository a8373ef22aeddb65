use crate::arrays::{self, Kept};
use crate::error::Result;
use crate::path::Path;
use crate::values::{self, Object, Position};
use gridleap::Status;
use gridleap_host::{Listing, Named, PathExt, Report, Space};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

/// The answer to a search. It is true only if the path reaches a goal.
#[pyclass(module = "gridleap", frozen)]
pub struct Outcome(pub Report, Kept, Kept);

impl From<Report> for Outcome {
    fn from(report: Report) -> Self {
        Self(report, Kept::new(), Kept::new())
    }
}

impl Outcome {
    fn points<'py>(&self, py: Python<'py>, path: Option<&gridleap::Path>) -> Result<Option<Object<'py>>> {
        path.map(|path| arrays::keep(py, &self.1, || arrays::list(py, path, Listing::Points))).transpose()
    }
}

#[pymethods]
impl Outcome {
    /// "found", "nearest", "unreachable" or "limit".
    #[getter]
    fn status(&self) -> &'static str {
        self.0.status.name()
    }

    /// The goal that was reached; None unless the status is "found". With within=, the path may end short of it.
    #[getter]
    fn goal<'py>(&self, py: Python<'py>) -> PyResult<Option<Position<'py>>> {
        let reached = self.0.goal.zip(self.0.path());
        reached.map(|(goal, path)| values::tuple(py, goal, Space::endless(path.dimensions()))).transpose()
    }

    /// With points_per_round=, how many rounds the path or the partial path takes.
    #[getter]
    fn rounds(&self) -> Option<u64> {
        self.0.rounds
    }

    /// Why no goal was reached: "goal-blocked", "cut-off", "no-goals", "max-expansions", "max-cost" or "max-steps".
    #[getter]
    fn reason(&self) -> Option<&'static str> {
        self.0.reason.map(Named::name)
    }

    /// The reason as a phrase.
    #[getter]
    fn explanation(&self) -> Option<String> {
        self.0.reason.map(|reason| reason.to_string())
    }

    /// The name of the engine that answered.
    #[getter]
    fn engine(&self) -> &'static str {
        self.0.engine.name()
    }

    /// Whether the algorithm and heuristic promise that no path of steps is cheaper.
    #[getter]
    fn shortest(&self) -> bool {
        self.0.shortest
    }

    /// How many nodes were expanded.
    #[getter]
    fn expanded(&self) -> u64 {
        self.0.expanded
    }

    /// A row for the start and for every step, or for each waypoint of an any-angle path.
    ///
    /// None unless the status is "found" or "nearest". Floats if steps can end inside cells.
    #[getter]
    fn path<'py>(&self, py: Python<'py>) -> Result<Option<Object<'py>>> {
        self.points(py, self.0.path())
    }

    /// For each step of the path: "step", "climb", "drop", "jump", "leap", "portal" or "wrap".
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> Result<Option<Object<'py>>> {
        self.0
            .path()
            .map(|path| arrays::keep(py, &self.2, || Ok(path.action_names()?.into_bound_py_any(py)?)))
            .transpose()
    }

    /// When a limit ends a search with nearest=True, the way to the closest cell seen.
    #[getter]
    fn partial<'py>(&self, py: Python<'py>) -> Result<Option<Object<'py>>> {
        self.points(py, self.0.partial())
    }

    /// The path, or else the partial one, as a Path that can be reversed, joined and saved.
    #[getter]
    fn route(&self) -> Result<Option<Path>> {
        Ok(self.0.way.as_ref().map(gridleap::Path::try_clone).transpose()?.map(Path))
    }

    /// Both ends of the path and every turn.
    fn waypoints<'py>(&self, py: Python<'py>) -> Result<Option<Object<'py>>> {
        self.0.path().map(|path| arrays::list(py, path, Listing::Waypoints)).transpose()
    }

    /// The cell of every step, those along the lines of an any-angle path included.
    fn cells<'py>(&self, py: Python<'py>) -> Result<Option<Object<'py>>> {
        self.0.path().map(|path| arrays::list(py, path, Listing::Cells)).transpose()
    }

    /// The sum of the costs of the steps and their turns.
    #[getter]
    fn cost(&self) -> Option<f64> {
        self.0.path().map(gridleap::Path::cost)
    }

    /// The distance travelled, in cells.
    #[getter]
    fn length(&self) -> Option<f64> {
        self.0.path().map(gridleap::Path::length)
    }

    fn __bool__(&self) -> bool {
        self.0.status == Status::Found
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Object<'py>, gridleap_host::SavedReport)> {
        Ok((py.get_type::<Self>().getattr("_unpickle")?, self.0.save()?))
    }

    /// The first release saved no version, no goal and no rounds.
    #[staticmethod]
    #[pyo3(signature = (*state))]
    fn _unpickle(state: &Bound<pyo3::types::PyTuple>) -> Result<Self> {
        let state = match state.len() {
            7 => state.add((1, None::<u8>, None::<u8>))?,
            8 => state.add((None::<u8>, None::<u8>))?,
            9 => state.add((None::<u8>,))?,
            _ => state.as_any().clone(),
        };
        Ok(Report::restore(state.extract()?)?.into())
    }

    fn __repr__(&self) -> String {
        let path = self.0.path().map(|path| format!("{} steps, cost {:.6}", path.steps(), path.cost()));
        format!("<Outcome {}: {}>", self.0.status, path.or(self.explanation()).unwrap_or_default())
    }
}
