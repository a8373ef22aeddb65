//! Changing a map's cells and rules.

use super::Map;
use super::cells::Cells;
use crate::error::Result;
use crate::values::{self, Keywords, Object};
use gridleap::{Bounds, Edge};
use gridleap_host::{MoveOptions, Named, Options, cell};
use pyo3::prelude::*;

/// Refuses 0 and 1, either of which may mean a wall.
fn openness(given: &Object) -> gridleap_host::Result<bool> {
    let rule = "set_cost gives a cell a cost; here it is True where open and False for a wall";
    given.extract().map_err(|_| values::wrong_type(rule, given))
}

impl Map {
    #[inline]
    pub(super) fn edit(&self, change: impl FnOnce(&mut gridleap::Map) -> gridleap::Result<()>) -> Result<()> {
        Ok(self.0.owner.source.write()?.edit(change)?)
    }

    /// The box that an array of this shape covers from a corner; `None` if it has no cells.
    pub(super) fn area(&self, corner: &Object, shape: &[u32]) -> Result<Option<Bounds>> {
        let corner = self.cell(corner)?;
        if shape.contains(&0) {
            return Ok(None);
        }
        let last = shape.iter().enumerate().map(|(axis, &side)| f64::from(corner[axis]) + f64::from(side - 1));
        Ok(Some(Bounds::new(corner, self.0.owner.space.point("the array's last cell", &last.collect::<Vec<_>>())?)))
    }
}

#[pymethods]
impl Map {
    fn __setitem__(&self, cell: &Object, open: &Object) -> Result<()> {
        self.set_open(cell, open)
    }

    /// Closes or opens a cell, like a door: it keeps its cost while it is closed.
    fn set_open(&self, cell: &Object, open: &Object) -> Result<()> {
        let (cell, open) = (self.cell(cell)?, openness(open)?);
        self.edit(|map| map.set_open(cell, open))
    }

    /// Makes a cell open ground that costs from 0.01 to 10,000, or a wall if the cost is infinite.
    fn set_cost(&self, cell: &Object, cost: f64) -> Result<()> {
        let cell = self.cell(cell)?;
        self.edit(|map| map.set(cell, gridleap_host::cell(cost)))
    }

    /// Makes the box between two corners, both included, walls (False) or open ground (True) of this cost.
    #[pyo3(signature = (corner, opposite, open, *, cost = 1.0))]
    fn fill(&self, corner: &Object, opposite: &Object, open: &Object, cost: f64) -> Result<()> {
        let (corner, opposite, open) = (self.cell(corner)?, self.cell(opposite)?, openness(open)?);
        self.edit(|map| map.fill(corner, opposite, cell(cost).cost().filter(|_| open)))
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
        let cells = Cells::new(corner.py(), [cells, walkable, walls, costs], None)?;
        let Some(area) = self.area(corner, &cells.0)? else { return Ok(()) };
        Ok(self.0.owner.source.write()?.paint(area, cells.iter())?)
    }

    /// Makes the edge between two cells that share a side a "wall", "one-way" from start to end, or "open".
    fn set_edge(&self, start: &Object, end: &Object, kind: &str) -> Result<()> {
        let (from, to, edge) = (self.cell(start)?, self.cell(end)?, Edge::parse(kind)?);
        self.edit(|map| map.set_edge(from, to, edge))
    }

    /// Adds a one-way portal, or changes its cost.
    fn add_portal(&self, start: &Object, end: &Object, cost: f64) -> Result<()> {
        let (from, to) = (self.cell(start)?, self.cell(end)?);
        Ok(self.0.owner.source.write()?.set_portal(from, to, cost)?)
    }

    /// Removes a portal, if it is there.
    fn remove_portal(&self, start: &Object, end: &Object) -> Result<()> {
        self.add_portal(start, end, f64::INFINITY)
    }

    /// Replaces the way of moving; options left out return to their defaults.
    ///
    /// The next search rebuilds the map's tables, so keep a profile() for each way in regular use.
    #[pyo3(signature = (**options))]
    fn set_movement(&self, options: Option<&Keywords>) -> Result<()> {
        let entries = values::entries(options)?;
        let mut source = self.0.owner.source.write()?;
        Ok(source.set_movement(&MoveOptions::read(&entries, &[])?).map(|()| source.remember_movement(entries))?)
    }

    /// The axes that wrap around, such as "xy". It can be set.
    #[getter]
    fn wrap(&self) -> Result<String> {
        self.0.look(|on| on.source.wrap())
    }

    #[setter]
    fn set_wrap(&self, axes: &str) -> Result<()> {
        let axes = gridleap_host::parse_wrap(axes)?;
        self.edit(|map| map.set_wrap(&axes))
    }
}
