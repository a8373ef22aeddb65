//! Results as NumPy arrays.

use crate::error::Result;
use crate::values::Object;
use gridleap::{Bounds, Path};
use gridleap_host::{Coordinates, Listing, PathExt, Space, arrays};
use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// An array that is made on first use and then kept, so that indexing it in a loop is cheap.
pub type Kept = PyOnceLock<Py<PyAny>>;

pub fn keep<'py>(py: Python<'py>, kept: &Kept, make: impl FnOnce() -> Result<Object<'py>>) -> Result<Object<'py>> {
    Ok(kept.get_or_try_init(py, || make().map(Bound::unbind))?.bind(py).clone())
}

/// A flat list of points with one row for each.
pub fn rows<T: Element>(py: Python<'_>, flat: Vec<T>, dimensions: usize) -> Object<'_> {
    let rows = Array2::from_shape_vec((flat.len() / dimensions, dimensions), flat);
    rows.expect("the list holds whole points").into_pyarray(py).into_any()
}

pub fn list<'py>(py: Python<'py>, path: &Path, listing: Listing) -> Result<Object<'py>> {
    Ok(match path.list(listing)? {
        Coordinates::Whole(cells) => rows(py, cells, path.dimensions()),
        Coordinates::Exact(positions) => rows(py, positions, path.dimensions()),
    })
}

/// An array indexed by position, with `per_cell` values along a last axis if that is more than 1.
/// `write` fills it in the order of [`arrays::index`].
pub fn by_position<'py, T: Element>(
    py: Python<'py>,
    space: Space,
    per_cell: usize,
    write: impl FnOnce(Bounds, &mut [T]) -> Result<()>,
) -> Result<Object<'py>> {
    static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let (area, mut axes) = (space.area()?, Vec::from_iter((0..space.dimensions).rev()));
    let mut shape: Vec<_> = axes.iter().map(|&axis| arrays::side(area, axis)).collect();
    gridleap_host::size(&shape.iter().rev().map(|&side| side as f64).collect::<Vec<_>>())?;
    let values = ZEROS.import(py, "numpy", "zeros")?.call1((arrays::volume(area) * per_cell, numpy::dtype::<T>(py)))?;
    write(area, values.cast::<PyArray1<T>>().map_err(PyErr::from)?.readwrite().as_slice_mut().map_err(PyErr::from)?)?;
    if per_cell > 1 {
        axes.push(shape.len());
        shape.push(per_cell);
    }
    Ok(values.call_method1("reshape", (shape,))?.call_method1("transpose", (axes,))?)
}
