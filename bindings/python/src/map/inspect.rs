//! Reading what a map holds.

use super::Map;
use crate::arrays;
use crate::error::Result;
use crate::values::{self, Object};
use gridleap::{Cell, Point};
use gridleap_host::Named;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

type Position<'py> = Bound<'py, PyTuple>;

impl Map {
    fn position<'py>(&self, py: Python<'py>, point: Point) -> PyResult<Position<'py>> {
        values::tuple(py, point, self.space.dimensions)
    }

    fn by_position<'py, T: numpy::Element>(&self, py: Python<'py>, value: impl Fn(Cell) -> T) -> Result<Object<'py>> {
        arrays::by_position(py, self.space, 1, |area, values| {
            let map = self.map.read(py)?;
            let mut values = values.iter_mut();
            area.cells().try_for_each(|at| {
                *values.next().expect("there is a value for each cell") = value(map.get(at)?);
                Ok(())
            })
        })
    }
}

#[pymethods]
impl Map {
    fn __getitem__(&self, py: Python, cell: &Object) -> Result<bool> {
        let cell = self.cell(cell)?;
        Ok(self.map.read(py)?.is_open(cell))
    }

    /// Whether a cell is on the map and not a wall.
    fn is_open(&self, py: Python, cell: &Object) -> Result<bool> {
        let Some(cell) = values::point_on_map(self.space, cell)? else { return Ok(false) };
        Ok(self.map.read(py)?.is_open(cell))
    }

    /// The cost of entering a cell; None for a wall.
    fn cost(&self, py: Python, cell: &Object) -> Result<Option<f64>> {
        let cell = self.cell(cell)?;
        Ok(self.map.read(py)?.get(cell)?.cost())
    }

    /// A new array that is true where the map is open.
    fn to_array<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        self.by_position(py, Cell::is_open)
    }

    /// A new array of every cell's cost; infinity for a wall.
    fn to_costs<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        self.by_position(py, |cell| cell.cost().unwrap_or(f64::INFINITY))
    }

    /// Every thin wall and one-way edge, as the arguments of set_edge.
    fn edges<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Position<'py>, Position<'py>, &'static str)>> {
        let edges: Vec<_> = self.map.read(py)?.edges().collect();
        edges
            .into_iter()
            .map(|(from, to, edge)| Ok((self.position(py, from)?, self.position(py, to)?, edge.name())))
            .collect()
    }

    /// Every portal, as the arguments of add_portal.
    fn portals<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Position<'py>, Position<'py>, f64)>> {
        let portals: Vec<_> = self.map.read(py)?.portals().collect();
        portals
            .into_iter()
            .map(|(from, to, cost)| Ok((self.position(py, from)?, self.position(py, to)?, cost)))
            .collect()
    }

    /// The number of cells along each axis.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Position<'py>> {
        let size = self.map.read(py)?.size();
        PyTuple::new(py, &size[..self.space.dimensions])
    }

    /// The position of the first cell.
    #[getter]
    fn origin<'py>(&self, py: Python<'py>) -> PyResult<Position<'py>> {
        self.position(py, self.space.bounds.unwrap_or_default().min)
    }

    /// The cells that the map's file marked S.
    #[getter]
    fn starts<'py>(&self, py: Python<'py>) -> PyResult<Vec<Position<'py>>> {
        let marks = self.recipe.lock().starts.clone();
        marks.into_iter().map(|mark| self.position(py, mark)).collect()
    }

    /// The cells that the map's file marked E.
    #[getter]
    fn goals<'py>(&self, py: Python<'py>) -> PyResult<Vec<Position<'py>>> {
        let marks = self.recipe.lock().goals.clone();
        marks.into_iter().map(|mark| self.position(py, mark)).collect()
    }

    /// How many cells are walls.
    #[getter]
    fn wall_count(&self, py: Python) -> PyResult<usize> {
        Ok(self.map.read(py)?.wall_count())
    }

    /// How many separate regions the open cells form; None with custom moves or anything one-way.
    #[getter]
    fn region_count(&self, py: Python) -> PyResult<Option<usize>> {
        Ok(self.map.read(py)?.region_count())
    }

    /// A number that grows with every edit that changes something.
    #[getter]
    fn revision(&self, py: Python) -> PyResult<u64> {
        Ok(self.map.read(py)?.revision())
    }

    /// The bytes that the map and its tables hold.
    #[getter]
    fn nbytes(&self, py: Python) -> PyResult<usize> {
        Ok(self.map.read(py)?.memory())
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let shape = self.shape(py)?.to_string();
        let map = self.map.read(py)?;
        Ok(format!("<Map {shape} with {} walls and {}>", map.wall_count(), map.movement()))
    }
}
