//! Changing a map's cells and rules.

use super::Map;
use crate::cells::{Cells, Legend};
use crate::error::Result;
use crate::pickle;
use crate::values::{self, Keywords, Object};
use gridleap::Edge;
use gridleap_host::{MoveOptions, Named, Options};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

/// Refuses 0 and 1, either of which may mean a wall.
fn openness(given: &Object) -> PyResult<bool> {
    given.extract().map_err(|_| {
        let given = values::shown(given);
        PyTypeError::new_err(format!("a cell is True where open and False for a wall, not {given}; see also set_cost"))
    })
}

#[pymethods]
impl Map {
    fn __setitem__(&self, py: Python, cell: &Object, open: &Object) -> Result<()> {
        let (cell, open) = (self.cell(cell)?, openness(open)?);
        self.map.edit(py, |map| map.set(cell, open))
    }

    /// Makes a cell open ground that costs from 0.01 to 10,000.
    fn set_cost(&self, py: Python, cell: &Object, cost: f64) -> Result<()> {
        let cell = self.cell(cell)?;
        self.map.edit(py, |map| map.set(cell, cost))
    }

    /// Makes the box between two corners, both included, walls (False) or open ground (True) of this cost.
    #[pyo3(signature = (corner, opposite, open, *, cost = 1.0))]
    fn fill(&self, py: Python, corner: &Object, opposite: &Object, open: &Object, cost: f64) -> Result<()> {
        let (corner, opposite, cell) = (self.cell(corner)?, self.cell(opposite)?, openness(open)?.then_some(cost));
        self.map.edit(py, |map| map.fill(corner, opposite, cell))
    }

    /// Lays an array, read as Map reads it, on the map with its first cell at corner.
    #[pyo3(signature = (corner, cells = None, *, walkable = None, walls = None, costs = None))]
    fn paint<'py>(
        &self,
        corner: &Object<'py>,
        cells: Option<&Object<'py>>,
        walkable: Option<&Object<'py>>,
        walls: Option<&Object<'py>>,
        costs: Option<&Object<'py>>,
    ) -> Result<()> {
        let (py, corner) = (corner.py(), self.cell(corner)?);
        let cells = Cells::new(py, cells, &Legend { walkable, walls, costs })?;
        if cells.size.contains(&0) {
            return Ok(());
        }
        let last = cells.size.iter().enumerate().map(|(axis, &side)| f64::from(corner[axis]) + f64::from(side - 1));
        let opposite = self.space.point("the array's last cell", &last.collect::<Vec<_>>())?;
        self.map.edit(py, |map| map.paint(corner, opposite, cells.reader()))
    }

    /// Makes the edge between two cells that share a side a "wall", "one-way" from start to end, or "open".
    fn set_edge(&self, py: Python, start: &Object, end: &Object, kind: &str) -> Result<()> {
        let (from, to, edge) = (self.cell(start)?, self.cell(end)?, Edge::parse(kind)?);
        self.map.edit(py, |map| map.set_edge(from, to, edge))
    }

    /// Adds a one-way portal, or changes its cost.
    fn add_portal(&self, py: Python, start: &Object, end: &Object, cost: f64) -> Result<()> {
        let (from, to) = (self.cell(start)?, self.cell(end)?);
        self.map.edit(py, |map| map.add_portal(from, to, cost))
    }

    /// Removes a portal, if it is there.
    fn remove_portal(&self, py: Python, start: &Object, end: &Object) -> Result<()> {
        let (from, to) = (self.cell(start)?, self.cell(end)?);
        self.map.edit(py, |map| map.remove_portal(from, to))
    }

    /// Replaces the way of moving; options left out return to their defaults.
    ///
    /// The next search rebuilds the map's tables, so keep a copy() for each way in regular use.
    #[pyo3(signature = (**options))]
    fn set_movement(&self, py: Python, options: Option<&Keywords>) -> Result<()> {
        let entries = values::entries(options)?;
        let layout = self.recipe.lock().layout;
        let movement = MoveOptions::read(&entries, &[])?.movement_on(layout)?;
        self.map.edit(py, |map| map.set_movement(movement).map(|()| self.recipe.lock().options = entries))
    }

    /// The axes that wrap around, such as "xy". It can be set.
    #[getter]
    fn wrap(&self, py: Python) -> PyResult<String> {
        Ok(pickle::wrap_name(&*self.map.read(py)?))
    }

    #[setter]
    fn set_wrap(&self, py: Python, axes: &str) -> Result<()> {
        let axes = gridleap_host::parse_wrap(axes)?;
        self.map.edit(py, |map| map.set_wrap(&axes))
    }
}
