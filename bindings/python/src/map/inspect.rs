//! Reading what a map holds.

use super::Map;
use crate::arrays::by_position;
use crate::error::Result;
use crate::values::{self, Object, Position};
use gridleap::Point;
use gridleap_host::{Named, arrays};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

type Links<'py, T> = Vec<(Position<'py>, Position<'py>, T)>;

impl Map {
    fn position<'py>(&self, py: Python<'py>, point: Point) -> Result<Position<'py>> {
        Ok(values::tuple(py, point, self.0.owner.space)?)
    }

    fn links<'py, T>(&self, py: Python<'py>, links: Vec<(Point, Point, T)>) -> Result<Links<'py, T>> {
        let link = |(from, to, detail)| Ok((self.position(py, from)?, self.position(py, to)?, detail));
        arrays::try_collect(links.into_iter().map(link))
    }

    fn array<'py, T: numpy::Element>(&self, py: Python<'py>, value: impl Fn(f64) -> T) -> Result<Object<'py>> {
        by_position(py, self.0.owner.space, 1, |area, to| self.0.look(|on| on.source.write_costs(area, to, value)))
    }
}

#[pymethods]
impl Map {
    fn __getitem__(&self, cell: &Object) -> Result<bool> {
        let cell = self.cell(cell)?;
        self.read(|map| map.is_open(cell))
    }

    /// Whether a cell is on the map and not a wall.
    fn is_open(&self, cell: &Object) -> Result<bool> {
        let Some(cell) = values::point_on_map(self.0.owner.space, cell)? else { return Ok(false) };
        self.read(|map| map.is_open(cell))
    }

    /// The cost of entering a cell; None for a wall.
    fn cost(&self, cell: &Object) -> Result<Option<f64>> {
        let cell = self.cell(cell)?;
        Ok(self.read(|map| map.get(cell))??.cost())
    }

    /// A new array that is true where the map is open.
    fn to_array<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        self.array(py, f64::is_finite)
    }

    /// A new array of every cell's cost; infinity for a wall.
    fn to_costs<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        self.array(py, |cost| cost)
    }

    /// Every thin wall and one-way edge, as the arguments of set_edge.
    fn edges<'py>(&self, py: Python<'py>) -> Result<Links<'py, &'static str>> {
        self.links(py, self.read(|map| arrays::collect(map.edges().map(|(from, to, edge)| (from, to, edge.name()))))??)
    }

    /// Every portal, as the arguments of add_portal.
    fn portals<'py>(&self, py: Python<'py>) -> Result<Links<'py, f64>> {
        self.links(py, self.read(|map| arrays::collect(map.portals()))??)
    }

    /// The number of cells along each axis.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> Result<Position<'py>> {
        Ok(PyTuple::new(py, &self.read(|map| map.size())?[..self.0.owner.space.dimensions])?)
    }

    /// The position of the first cell.
    #[getter]
    fn origin<'py>(&self, py: Python<'py>) -> Result<Position<'py>> {
        self.position(py, self.0.owner.space.bounds.unwrap_or_default().min)
    }

    /// The cells that the map's file marked S.
    #[getter]
    fn starts<'py>(&self, py: Python<'py>) -> Result<Vec<Position<'py>>> {
        self.0.look(|on| Ok(on.source.starts()))?.into_iter().map(|mark| self.position(py, mark)).collect()
    }

    /// The cells that the map's file marked E.
    #[getter]
    fn goals<'py>(&self, py: Python<'py>) -> Result<Vec<Position<'py>>> {
        self.0.look(|on| Ok(on.source.goals()))?.into_iter().map(|mark| self.position(py, mark)).collect()
    }

    /// How many cells are walls.
    #[getter]
    fn wall_count(&self) -> Result<usize> {
        self.read(|map| map.wall_count())
    }

    /// A number that grows with every edit that changes something.
    #[getter]
    fn revision(&self) -> Result<u64> {
        self.read(|map| map.revision())
    }

    /// The bytes that the map and its tables hold.
    #[getter]
    fn nbytes(&self) -> Result<usize> {
        self.read(|map| map.memory())
    }

    fn __repr__(&self, py: Python) -> Result<String> {
        let shape = self.shape(py)?.to_string();
        self.read(|map| format!("<Map {shape} with {} walls and {}>", map.wall_count(), map.movement()))
    }
}
