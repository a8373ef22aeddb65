use crate::arrays;
use crate::error::Result;
use crate::path::Path;
use crate::scene::{Scene, Traversal};
use crate::values::{self, Object, Position, point_on_map};
use gridleap_host::{Listing, count};
use numpy::IntoPyArray;
use pyo3::PyVisit;
use pyo3::prelude::*;
use std::sync::{Mutex, PoisonError};

/// A movement range or a flow field. After edits, the next question repairs it.
#[pyclass(module = "gridleap", frozen)]
pub struct Field {
    scene: Scene,
    field: gridleap_host::Field,
    costs: Kept,
    flow: Kept,
}

/// An array with the field's version that it is for. It is kept so that indexing it in a loop is cheap.
type Kept = Mutex<Option<(u64, Py<PyAny>)>>;

impl Field {
    pub fn new(field: gridleap_host::Field, scene: Scene) -> Self {
        Self { scene, field, costs: Kept::default(), flow: Kept::default() }
    }

    fn kept<'py>(
        &self,
        py: Python<'py>,
        kept: &Kept,
        make: impl FnOnce() -> Result<Object<'py>>,
    ) -> Result<Object<'py>> {
        let (version, lock) =
            (self.scene.look(|on| self.field.version(on))?, || kept.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some((_, array)) = lock().as_ref().filter(|kept| kept.0 == version) {
            return Ok(array.bind(py).clone());
        }
        let array = make()?;
        // The old array is dropped once the lock is free.
        let _old = lock().replace((version, array.clone().unbind()));
        Ok(array)
    }
}

#[pymethods]
impl Field {
    /// The cost from the start to a cell, or from a cell to the cheapest goal; None if out of reach.
    fn cost(&self, cell: &Object) -> Result<Option<f64>> {
        self.scene.look(|on| self.field.cost(on, self.scene.point("the cell", cell)?))
    }

    /// The cell one step closer to a goal or, in a range, to the start; None there, or out of reach.
    fn next<'py>(&self, cell: &Object<'py>) -> Result<Option<Position<'py>>> {
        let next = self.scene.look(|on| self.field.next(on, self.scene.point("the cell", cell)?))?;
        Ok(next.map(|next| values::tuple(cell.py(), next, self.scene.owner.space)).transpose()?)
    }

    /// The path from the start to a cell, or from a cell to the cheapest goal; None if out of reach.
    fn path<'py>(&self, cell: &Object<'py>) -> Result<Option<Object<'py>>> {
        self.route(cell)?.map(|path| arrays::list(cell.py(), &path.0, Listing::Points)).transpose()
    }

    /// The same as a Path, which can be reversed, joined and saved.
    fn route(&self, cell: &Object) -> Result<Option<Path>> {
        Ok(self.scene.look(|on| self.field.path(on, self.scene.point("the cell", cell)?))?.map(Path))
    }

    /// The cells in reach, one a row, and their costs. Time follows their number, not the map's size.
    fn reached<'py>(&self, py: Python<'py>) -> Result<(Object<'py>, Object<'py>)> {
        let reached = self.scene.look(|on| self.field.reached(on))?;
        Ok((
            arrays::rows(py, reached.cells, self.scene.owner.space.dimensions),
            reached.costs.into_pyarray(py).into_any(),
        ))
    }

    /// Every cell's cost, in an array of the map's shape; infinity out of reach.
    #[getter]
    fn costs<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        let write = |area, costs: &mut _| self.scene.look(|on| self.field.write_costs(on, area, costs));
        self.kept(py, &self.costs, || arrays::by_position(py, self.scene.owner.space, 1, write))
    }

    /// Every cell's offset to its next, so that p + flow[p] is next(p); zeros where it has none.
    #[getter]
    fn flow<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        let space = self.scene.owner.space;
        let write = |area, flow: &mut _| self.scene.look(|on| self.field.write_flow(on, area, flow));
        self.kept(py, &self.flow, || arrays::by_position(py, space, space.dimensions, write))
    }

    /// Adds a goal with a starting value, or changes the value of one.
    #[pyo3(signature = (cell, value = 0.0))]
    fn add_goal(&self, cell: &Object, value: f64) -> Result<()> {
        self.scene.look(|on| self.field.add_goal(on, self.scene.point("the goal", cell)?, value))
    }

    /// Removes a goal, and tells whether there was one.
    fn remove_goal(&self, cell: &Object) -> Result<bool> {
        self.scene.look(|on| self.field.remove_goal(on, self.scene.point("the goal", cell)?))
    }

    /// Works on up to budget cells of a deferred field or of a repair, and tells whether the field is now current.
    fn advance(&self, budget: f64) -> Result<bool> {
        self.scene.look(|on| self.field.advance(on, count("the budget", budget)?))
    }

    /// Whether a question would find no work left to do.
    #[getter]
    fn is_current(&self) -> Result<bool> {
        self.scene.look(|on| Ok(self.field.is_current(on)))
    }

    fn __contains__(&self, cell: &Object) -> Result<bool> {
        let Some(cell) = point_on_map(self.scene.owner.space, cell)? else { return Ok(false) };
        Ok(self.scene.look(|on| self.field.cost(on, cell))?.is_some())
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        self.scene.traverse(&visit)
    }
}
