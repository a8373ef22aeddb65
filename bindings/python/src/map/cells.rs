//! Walls, costs and kinds from arrays, which `_cells.py` reads.

use crate::error::Result;
use crate::values::Object;
use gridleap::Cell;
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// The size, which cells are open, their costs, and their kinds.
#[derive(FromPyObject)]
pub struct Cells<'py>(
    pub Vec<u32>,
    PyReadonlyArray1<'py, u8>,
    Option<PyReadonlyArray1<'py, f64>>,
    Option<PyReadonlyArray1<'py, u8>>,
);

#[pyfunction]
fn check_size(sides: Vec<f64>) -> Result<()> {
    Ok(gridleap_host::size(&sides).map(drop)?)
}

impl<'py> Cells<'py> {
    /// Reads the arguments cells, walkable, walls and costs, and kinds.
    pub fn new(py: Python<'py>, given: [Option<&Object<'py>>; 4], kinds: Option<&Object<'py>>) -> PyResult<Self> {
        static READ: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let ([cells, walkable, walls, costs], check) = (given, wrap_pyfunction!(check_size, py)?);
        READ.import(py, "gridleap._cells", "read")?.call1((cells, walkable, walls, costs, kinds, check))?.extract()
    }

    /// In the order of [`Self::iter`], if any were given.
    pub fn kinds(&self) -> Option<&[u8]> {
        self.3.as_ref().map(|kinds| kinds.as_slice().expect("the array is contiguous"))
    }

    /// In the order that the library asks for them: x varies fastest.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Cell> {
        let costs = self.2.as_ref().map(|costs| costs.as_slice().expect("the array is contiguous and aligned"));
        let cell = move |index: usize| costs.map_or(Cell::FLOOR, |costs| gridleap_host::cell(costs[index]));
        let open = self.1.as_slice().expect("the array is contiguous").iter().enumerate();
        open.map(move |(index, &open)| if open == 0 { Cell::Wall } else { cell(index) })
    }
}
