//! Results as NumPy arrays.

use crate::error::{Result, invalid};
use crate::values::Object;
use gridleap::{Bounds, Path};
use gridleap_host::{Space, flat};
use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// Importing a module again takes as long as a small search.
pub fn numpy(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static NUMPY: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    Ok(NUMPY.get_or_try_init(py, || py.import("numpy").map(Bound::unbind))?.bind(py))
}

/// An array that is made on first use and then kept, so that indexing it in a loop is cheap.
pub struct Kept(PyOnceLock<Py<PyAny>>);

impl Default for Kept {
    fn default() -> Self {
        Self(PyOnceLock::new())
    }
}

impl Kept {
    pub fn get<'py>(&self, py: Python<'py>, make: impl FnOnce() -> Result<Object<'py>>) -> Result<Object<'py>> {
        Ok(self.0.get_or_try_init(py, || make().map(Bound::unbind))?.bind(py).clone())
    }
}

/// A flat list of points with one row for each.
pub fn rows<T: Element>(py: Python<'_>, flat: Vec<T>, dimensions: usize) -> Object<'_> {
    let rows = Array2::from_shape_vec((flat.len() / dimensions, dimensions), flat);
    rows.expect("the list holds whole points").into_pyarray(py).into_any()
}

/// Every step, or the waypoints of an any-angle path; floats if steps can end inside cells.
pub fn route<'py>(py: Python<'py>, path: &Path, dimensions: usize) -> Object<'py> {
    if path.is_fractional() {
        rows(py, flat::exact_route(path, dimensions), dimensions)
    } else {
        rows(py, flat::route(path, dimensions), dimensions)
    }
}

pub fn shape(area: Bounds, dimensions: usize) -> Vec<usize> {
    (0..dimensions).map(|axis| area.max[axis].abs_diff(area.min[axis]) as usize + 1).collect()
}

/// An array indexed by position, with `per_cell` values along a last axis if that is more than 1.
/// `write` fills it in the order of [`flat::index`].
pub fn by_position<'py, T: Element>(
    py: Python<'py>,
    space: Space,
    per_cell: usize,
    write: impl FnOnce(Bounds, &mut [T]) -> Result<()>,
) -> Result<Object<'py>> {
    let area = space.bounds.ok_or_else(|| invalid("an endless world has no array of all its cells; give it bounds"))?;
    let mut shape = shape(area, space.dimensions);
    gridleap_host::size(&shape.iter().map(|&side| side as f64).collect::<Vec<_>>())?;
    let numpy = numpy(py)?;
    // NumPy raises MemoryError where Rust would abort.
    let values = numpy.call_method1("zeros", (shape.iter().product::<usize>() * per_cell, numpy::dtype::<T>(py)))?;
    let typed = values.cast::<PyArray1<T>>().map_err(PyErr::from)?;
    write(area, typed.readwrite().as_slice_mut().map_err(PyErr::from)?)?;
    let mut axes: Vec<usize> = (0..shape.len()).rev().collect();
    shape.reverse();
    if per_cell > 1 {
        axes.push(shape.len());
        shape.push(per_cell);
    }
    Ok(values.call_method1("reshape", (shape,))?.call_method1("transpose", (axes,))?)
}
