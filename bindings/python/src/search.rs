use crate::arrays;
use crate::error::Result;
use crate::grid::Grid;
use crate::hooks::Hooks;
use crate::outcome::Outcome;
use crate::values::Object;
use gridleap::{Finder, Query};
use gridleap_host::{count, flat};
use numpy::IntoPyArray;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

/// A search that runs a slice at a time. Any number can be under way on one map; to give one up, drop it.
#[pyclass(module = "gridleap")]
pub struct Search {
    grid: Py<Grid>,
    hooks: Hooks,
    /// `None` once the search has ended or failed.
    finder: Option<Box<Finder>>,
    /// The outcome, once there is one.
    #[pyo3(get)]
    outcome: Option<Py<Outcome>>,
    /// What the last slice did, if the search is observed.
    #[pyo3(get)]
    events: Option<Py<Events>>,
}

impl Search {
    pub fn begin(grid: &Bound<Grid>, query: &Query, hooks: Hooks, observe: bool) -> Result<Self> {
        let (py, mut finder) = (grid.py(), grid.get().take_finder());
        grid.get().run(py, &hooks, |scene| Ok(finder.start(scene, query)?))?;
        let events =
            observe.then(|| Events::new(py, flat::Events::default(), grid.get().space.dimensions)).transpose()?;
        Ok(Self { grid: grid.clone().unbind(), hooks, finder: Some(finder), outcome: None, events })
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        if let Some(finder) = self.finder.take() {
            self.grid.get().return_finder(finder);
        }
    }
}

#[pymethods]
impl Search {
    /// Expands up to budget nodes. Returns the outcome that find gives, or None if there is more to do.
    ///
    /// Raises RuntimeError if the map has changed since the search began.
    fn advance(&mut self, py: Python, budget: f64) -> Result<Option<&Py<Outcome>>> {
        let (budget, grid) = (count("the budget", budget)?, self.grid.get());
        let dimensions = grid.space.dimensions;
        let mut events = self.events.as_ref().map(|_| flat::Events::default());
        if self.outcome.is_none() {
            let mut finder = self.finder.take().ok_or_else(|| PyRuntimeError::new_err("the search has failed"))?;
            let slice = grid.run(py, &self.hooks, |scene| match &mut events {
                Some(events) => Ok(finder.advance_observed(scene, budget, events.observer(dimensions))?),
                None => Ok(finder.advance(scene, budget)?),
            });
            if matches!(slice, Ok(None)) {
                self.finder = Some(finder)
            } else {
                grid.return_finder(finder)
            }
            self.outcome = slice?.map(|outcome| Py::new(py, Outcome::new(outcome, dimensions))).transpose()?;
        }
        self.events = events.map(|events| Events::new(py, events, dimensions)).transpose()?;
        Ok(self.outcome.as_ref())
    }

    fn __traverse__(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        visit.call(&self.grid)?;
        self.hooks.traverse(&visit)
    }
}

/// What one slice of a search did, as arrays with an entry for each event.
#[pyclass(module = "gridleap", frozen, get_all)]
pub struct Events {
    /// Events.OPENED, Events.IMPROVED or Events.CLOSED.
    kinds: Py<PyAny>,
    /// Each node's cell.
    cells: Py<PyAny>,
    /// The cell that each was reached from; the start's is itself.
    parents: Py<PyAny>,
    /// The costs from the start.
    g: Py<PyAny>,
    /// The estimates of the cost that remains.
    h: Py<PyAny>,
}

impl Events {
    fn new(py: Python, events: flat::Events, dimensions: usize) -> PyResult<Py<Self>> {
        let [cells, parents] = [events.cells, events.parents].map(|flat| arrays::rows(py, flat, dimensions).unbind());
        let [g, h] = [events.g, events.h].map(|costs| costs.into_pyarray(py).into_any().unbind());
        Py::new(py, Self { kinds: events.kinds.into_pyarray(py).into_any().unbind(), cells, parents, g, h })
    }
}

#[pymethods]
impl Events {
    #[classattr]
    const OPENED: u8 = gridleap::EventKind::Opened as u8;
    #[classattr]
    const IMPROVED: u8 = gridleap::EventKind::Improved as u8;
    #[classattr]
    const CLOSED: u8 = gridleap::EventKind::Closed as u8;

    /// g + h.
    #[getter]
    fn f<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.g.bind(py).add(&self.h)
    }

    fn __len__(&self, py: Python) -> PyResult<usize> {
        self.kinds.bind(py).len()
    }
}
