use crate::arrays;
use crate::error::Result;
use crate::values::{self, Object, with_coordinates};
use gridleap_host::FromValue;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple};

/// A set of cells, to give as the goals or as avoid=. Adding and removing take constant time.
///
/// A search uses it without copying it, so the nearest of thousands of goals is found as fast as the nearest of a few.
#[pyclass(module = "gridleap", eq)]
#[derive(Default, PartialEq)]
pub struct CellSet(pub gridleap_host::CellSet);

#[pymethods]
impl CellSet {
    #[new]
    #[pyo3(signature = (cells = None))]
    fn new(cells: Option<&Object>) -> Result<Self> {
        let Some(cells) = cells else { return Ok(Self::default()) };
        Ok(Self(FromValue::read("cells", &values::value(cells, 0)?)?))
    }

    /// Adds a cell, and tells whether it is new.
    fn add(&mut self, cell: &Object) -> Result<bool> {
        Ok(with_coordinates("the cell", cell, |cell| self.0.add(cell))?)
    }

    /// Removes a cell, and tells whether it was there.
    fn remove(&mut self, cell: &Object) -> Result<bool> {
        Ok(with_coordinates("the cell", cell, |cell| self.0.remove(cell))?)
    }

    /// Removes every cell.
    fn clear(&mut self) {
        self.0.clear();
    }

    /// A new array with a row for each cell, in order of z, then y, then x.
    fn to_array<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        Ok(arrays::rows(py, self.0.coordinates()?, self.0.dimensions()))
    }

    fn __contains__(&self, cell: &Object) -> Result<bool> {
        Ok(with_coordinates("the cell", cell, |cell| self.0.contains(cell))?)
    }

    fn __len__(&self) -> usize {
        self.0.cells().len()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyIterator>> {
        Ok(self.tuples(py)?.try_iter()?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Object<'py>, (Object<'py>,))> {
        Ok((py.get_type::<Self>().into_any(), (self.tuples(py)?,)))
    }

    fn __repr__(&self) -> String {
        format!("<CellSet of {} cells>", self.__len__())
    }
}

impl CellSet {
    /// A list, so that the set may be changed while it is walked.
    fn tuples<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        let flat = self.0.coordinates()?;
        let cells = flat.chunks(self.0.dimensions()).map(|cell| Result::Ok(PyTuple::new(py, cell)?));
        Ok(gridleap_host::arrays::try_collect(cells)?.into_pyobject(py)?)
    }
}
