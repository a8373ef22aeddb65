use crate::arrays::{self, Kept};
use crate::error::Result;
use crate::path::Path;
use crate::scene::{Scene, Traversal};
use crate::values::{self, Object, Position, point_on_map};
use gridleap_host::Listing;
use numpy::IntoPyArray;
use pyo3::PyVisit;
use pyo3::prelude::*;

/// A movement range or a flow field. Once its map has changed, asking it raises RuntimeError.
#[pyclass(module = "gridleap", frozen)]
pub struct Field {
    scene: Scene,
    field: gridleap_host::Field,
    costs: Kept,
    flow: Kept,
}

impl Field {
    pub fn new(field: gridleap_host::Field, scene: Scene) -> Self {
        Self { scene, field, costs: Kept::new(), flow: Kept::new() }
    }

    fn kept<'py>(
        &self,
        py: Python<'py>,
        kept: &Kept,
        make: impl FnOnce() -> Result<Object<'py>>,
    ) -> Result<Object<'py>> {
        self.scene.look(|on| self.field.view(on, |_| ()))?;
        arrays::keep(py, kept, make)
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

    fn __contains__(&self, cell: &Object) -> Result<bool> {
        let Some(cell) = point_on_map(self.scene.owner.space, cell)? else { return Ok(false) };
        Ok(self.scene.look(|on| self.field.cost(on, cell))?.is_some())
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        self.scene.traverse(&visit)
    }
}
