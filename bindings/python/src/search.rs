use crate::arrays;
use crate::error::Result;
use crate::outcome::Outcome;
use crate::scene::{Scene, Traversal};
use crate::values::Object;
use gridleap::Event;
use gridleap_host::{Report, count};
use numpy::IntoPyArray;
use pyo3::PyVisit;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// A search that runs a slice at a time. Any number can be under way on one map; to give one up, drop it.
#[pyclass(module = "gridleap")]
pub struct Search {
    scene: Scene,
    search: gridleap_host::Search,
    /// The outcome, once there is one.
    #[pyo3(get)]
    outcome: Option<Py<Outcome>>,
    /// What the last slice did, if the search is observed.
    #[pyo3(get)]
    events: Option<Py<Events>>,
}

impl Search {
    pub fn new(py: Python, search: gridleap_host::Search, scene: Scene, observe: bool) -> Result<Self> {
        let events = observe.then(|| Events::new(py, &[], scene.owner.space.dimensions)).transpose()?;
        Ok(Self { scene, search, outcome: None, events })
    }
}

#[pymethods]
impl Search {
    /// Expands up to budget nodes. Returns the outcome that find gives, or None if there is more to do.
    ///
    /// The map may be edited between slices, and the outcome is for the map as it is at the end.
    fn advance(&mut self, py: Python, budget: f64) -> Result<Option<&Py<Outcome>>> {
        let (budget, dimensions) = (count("the budget", budget)?, self.scene.owner.space.dimensions);
        let mut events = self.events.as_ref().map(|_| vec![]);
        if self.outcome.is_none() {
            if !self.search.is_searching() {
                Err(PyRuntimeError::new_err("the search has failed"))?;
            }
            let outcome = self.scene.run(py, |on| self.search.advance(on, budget, events.as_mut()))?;
            self.outcome = outcome.map(|it| Py::new(py, Outcome::from(Report::new(it)))).transpose()?;
        }
        self.events = events.map(|events| Events::new(py, &events, dimensions)).transpose()?;
        Ok(self.outcome.as_ref())
    }

    /// How often edits have made it start again.
    #[getter]
    fn restarts(&self) -> u32 {
        self.search.restarts()
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        self.scene.traverse(&visit)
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
    fn new(py: Python, events: &[Event], dimensions: usize) -> Result<Py<Self>> {
        let events = gridleap_host::Events::new(events, dimensions)?;
        let [cells, parents] = [events.cells, events.parents].map(|flat| arrays::rows(py, flat, dimensions).unbind());
        let [g, h] = [events.g, events.h].map(|costs| costs.into_pyarray(py).into_any().unbind());
        Ok(Py::new(py, Self { kinds: events.kinds.into_pyarray(py).into_any().unbind(), cells, parents, g, h })?)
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
