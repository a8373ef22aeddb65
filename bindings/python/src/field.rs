use crate::arrays::{self, Kept};
use crate::error::Result;
use crate::grid::Grid;
use crate::hooks::Hooks;
use crate::values::{self, Object, point, point_on_map};
use gridleap::FieldView;
use gridleap_host::{Space, flat};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{PyTraverseError, PyVisit};

/// A movement range or a flow field. Once its map has changed, asking it raises RuntimeError.
#[pyclass(module = "gridleap", frozen)]
pub struct Field {
    grid: Py<Grid>,
    hooks: Hooks,
    field: gridleap::Field,
    costs: Kept,
    flow: Kept,
}

impl Field {
    pub fn new(grid: Py<Grid>, hooks: Hooks, field: gridleap::Field) -> Self {
        Self { grid, hooks, field, costs: Kept::default(), flow: Kept::default() }
    }

    fn space(&self) -> Space {
        self.grid.get().space
    }

    fn view<T>(&self, py: Python, ask: impl FnOnce(&FieldView) -> gridleap::Result<T>) -> Result<T> {
        self.grid.get().look(py, &self.hooks, |scene| Ok(ask(&self.field.on(scene)?)?))
    }

    fn by_position<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        kept: &Kept,
        per_cell: usize,
        write: impl FnOnce(&FieldView, gridleap::Bounds, &mut [T]),
    ) -> Result<Object<'py>> {
        let array = kept.get(py, || {
            arrays::by_position(py, self.space(), per_cell, |area, values| {
                self.view(py, |field| {
                    write(field, area, values);
                    Ok(())
                })
            })
        })?;
        self.view(py, |_| Ok(array))
    }
}

#[pymethods]
impl Field {
    /// The cost from the start to a cell, or from a cell to the cheapest goal; None if out of reach.
    fn cost(&self, py: Python, cell: &Object) -> Result<Option<f64>> {
        let cell = point(self.space(), "the cell", cell)?;
        self.view(py, |field| field.cost(cell))
    }

    /// The cell one step closer to a goal or, in a range, to the start; None there, or out of reach.
    fn next<'py>(&self, py: Python<'py>, cell: &Object) -> Result<Option<Bound<'py, PyTuple>>> {
        let cell = point(self.space(), "the cell", cell)?;
        let next = self.view(py, |field| field.next(cell))?;
        Ok(next.map(|next| values::tuple(py, next, self.space().dimensions)).transpose()?)
    }

    /// The path from the start to a cell, or from a cell to the cheapest goal; None if out of reach.
    fn path<'py>(&self, py: Python<'py>, cell: &Object) -> Result<Option<Object<'py>>> {
        let cell = point(self.space(), "the cell", cell)?;
        Ok(self.view(py, |field| field.path(cell))?.map(|path| arrays::route(py, &path, self.space().dimensions)))
    }

    /// The cells in reach, one a row, and their costs. Time follows their number, not the map's size.
    fn reached<'py>(&self, py: Python<'py>) -> Result<(Object<'py>, Object<'py>)> {
        let dimensions = self.space().dimensions;
        let reached = self.view(py, |field| Ok(flat::Reached::new(field, dimensions)))?;
        Ok((arrays::rows(py, reached.cells, dimensions), reached.costs.into_pyarray(py).into_any()))
    }

    /// Every cell's cost, in an array of the map's shape; infinity out of reach.
    #[getter]
    fn costs<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        self.by_position(py, &self.costs, 1, flat::write_costs)
    }

    /// Every cell's offset to its next, so that p + flow[p] is next(p); zeros where it has none.
    #[getter]
    fn flow<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        let dimensions = self.space().dimensions;
        self.by_position(py, &self.flow, dimensions, |field, area, flow| {
            flat::write_flow(field, area, dimensions, flow)
        })
    }

    fn __contains__(&self, py: Python, cell: &Object) -> Result<bool> {
        let cell = point_on_map(self.space(), cell)?;
        self.view(py, |field| Ok(cell.map(|cell| field.cost(cell)).transpose()?.flatten().is_some()))
    }

    fn __traverse__(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        visit.call(&self.grid)?;
        self.hooks.traverse(&visit)
    }
}
