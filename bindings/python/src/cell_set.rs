use crate::arrays;
use crate::error::Result;
use crate::values::{self, Object, with_coordinates};
use gridleap_host::{FromValue, Value};
use numpy::{Element, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PySet, PyTuple};

/// A set of cells, to give as the goals or as avoid=. Adding and removing take constant time.
///
/// A search uses it without copying it, so the nearest of thousands of goals is found as fast as the nearest of a few.
#[pyclass(module = "gridleap", eq)]
#[derive(Default, PartialEq)]
pub struct CellSet(pub gridleap_host::CellSet);

/// The value of many cells. The usual forms go straight into a set, which is several times faster.
///
/// Anything else, and anything faulty, is converted as other options are, for the facade to judge.
pub fn cells_value(given: &Object) -> Result<Value> {
    let set = from_collection(given)
        .or_else(|| from_array(given, |number: i64| number as f64))
        .or_else(|| from_array(given, |number: i32| number.into()));
    set.map_or_else(|| values::value(given, 0), |set| Ok(Value::CellSet(set)))
}

fn from_collection(given: &Object) -> Option<gridleap_host::CellSet> {
    let can_be_walked_again = given.is_exact_instance_of::<PyList>() || given.is_exact_instance_of::<PySet>();
    let mut set = can_be_walked_again.then(gridleap_host::CellSet::default)?;
    for cell in given.try_iter().ok()? {
        with_coordinates("", cell.ok()?.cast_exact::<PyTuple>().ok()?, |cell| set.add(cell)).ok()?;
    }
    Some(set)
}

fn from_array<T: Element + Copy>(given: &Object, convert: fn(T) -> f64) -> Option<gridleap_host::CellSet> {
    let array = given.cast_exact::<PyArray2<T>>().ok()?.try_readonly().ok()?;
    // Only rows that lie one after another, and are aligned, make a slice of cells.
    let (numbers, axes) = (array.as_slice().ok().filter(|_| array.is_c_contiguous())?, array.shape()[1]);
    let (mut set, mut cell) = ((2..=3).contains(&axes).then(gridleap_host::CellSet::default)?, [0.0; 3]);
    for row in numbers.chunks(axes) {
        cell.iter_mut().zip(row).for_each(|(to, &number)| *to = convert(number));
        set.add(&cell[..axes]).ok()?;
    }
    Some(set)
}

#[pymethods]
impl CellSet {
    #[new]
    #[pyo3(signature = (cells = None))]
    fn new(cells: Option<&Object>) -> Result<Self> {
        let Some(cells) = cells else { return Ok(Self::default()) };
        Ok(Self(FromValue::read("cells", &cells_value(cells)?)?))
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
