//! Positions and options, from Python objects and back.

use crate::error::Result;
use gridleap::Point;
use gridleap_host::{Space, Value};
use numpy::PyUntypedArray;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

pub type Object<'py> = Bound<'py, PyAny>;
pub type Keywords<'py> = Bound<'py, PyDict>;
pub type Entries = Vec<(String, Value)>;

/// No option takes a longer list.
const MAX_ITEMS: usize = 1 << 16;

/// The cell at a sequence of numbers.
pub fn point(space: Space, what: &str, given: &Object) -> Result<Point> {
    with_coordinates(what, given, |coordinates| space.point(what, coordinates))?.map_err(Into::into)
}

/// The same, or `None` for a cell off the map.
pub fn point_on_map(space: Space, given: &Object) -> Result<Option<Point>> {
    match with_coordinates("the cell", given, |coordinates| space.point("the cell", coordinates))? {
        Err(error) if error.kind() == Some(gridleap::ErrorKind::OutOfBounds) => Ok(None),
        point => Ok(Some(point?)),
    }
}

/// The cells of one position or of any iterable of them.
pub fn points(space: Space, what: &str, given: &Object) -> Result<Vec<Point>> {
    let given = plain(given)?;
    if given.get_item(0).is_ok_and(|first| first.extract::<f64>().is_ok() && first.len().is_err()) {
        return Ok(vec![point(space, what, &given)?]);
    }
    given.try_iter().map_err(|_| not_a_position(what, &given))?.map(|item| point(space, what, &item?)).collect()
}

/// [`points`], with no allocation for the usual lone tuple.
#[inline]
pub fn with_points<T>(space: Space, what: &str, given: &Object, then: impl FnOnce(&[Point]) -> T) -> Result<T> {
    match given.cast_exact::<PyTuple>().ok().and_then(|_| point(space, what, given).ok()) {
        Some(point) => Ok(then(&[point])),
        None => Ok(then(&points(space, what, given)?)),
    }
}

#[inline]
fn with_coordinates<T>(what: &str, given: &Object, then: impl FnOnce(&[f64]) -> T) -> PyResult<T> {
    // One more than a message shows.
    let mut coordinates = [0.0; 5];
    let mut read = || -> PyResult<usize> {
        let tuple = given.cast::<PyTuple>();
        let count = tuple.as_ref().map_or_else(|_| given.len(), |tuple| Ok(tuple.len()))?.min(coordinates.len());
        for (axis, slot) in coordinates[..count].iter_mut().enumerate() {
            *slot = match &tuple {
                Ok(tuple) => tuple.get_borrowed_item(axis)?.extract()?,
                Err(_) => given.get_item(axis)?.extract()?,
            };
        }
        Ok(count)
    };
    let count = read().map_err(|_| not_a_position(what, given))?;
    Ok(then(&coordinates[..count]))
}

#[cold]
fn not_a_position(what: &str, given: &Object) -> PyErr {
    PyTypeError::new_err(format!("{what} must be a position such as (3, 4), not {}", shown(given)))
}

/// An object as a message shows it.
pub fn shown(given: &Object) -> String {
    let reprlib = given.py().import("reprlib");
    reprlib.and_then(|reprlib| reprlib.call_method1("repr", (given,))?.extract()).unwrap_or_else(|_| "that".into())
}

/// A NumPy array as lists, which are faster to walk.
fn plain<'py>(given: &Object<'py>) -> PyResult<Object<'py>> {
    if given.is_instance_of::<PyUntypedArray>() {
        given.call_method0(intern!(given.py(), "tolist"))
    } else {
        Ok(given.clone())
    }
}

pub fn tuple(py: Python<'_>, point: Point, dimensions: usize) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(py, &<[i32; 3]>::from(point)[..dimensions])
}

pub fn entries(keywords: Option<&Keywords>) -> PyResult<Entries> {
    keywords.map_or(Ok(vec![]), |keywords| table(keywords, 0))
}

fn table(given: &Bound<PyDict>, depth: usize) -> PyResult<Entries> {
    given.iter().map(|(key, item)| Ok((key.str()?.extract()?, value(&item, depth + 1)?))).collect()
}

fn value(given: &Object, depth: usize) -> PyResult<Value> {
    let given = plain(given)?;
    Ok(if given.is_none() {
        Value::Nil
    } else if let Ok(text) = given.cast::<PyString>() {
        Value::Text(text.extract()?)
    } else if given.is_exact_instance_of::<PyInt>() || given.is_exact_instance_of::<PyFloat>() {
        // Ahead of the conversions below, which are slow to fail.
        Value::Number(given.extract()?)
    } else if let Ok(flag) = given.extract() {
        Value::Bool(flag)
    } else if let Ok(number) = given.extract() {
        Value::Number(number)
    } else if depth > Value::MAX_DEPTH {
        Value::Other(shown(&given))
    } else if let Ok(names) = given.cast::<PyDict>() {
        Value::Table(table(names, depth)?)
    } else if let Ok(items) = given.try_iter() {
        let items: Vec<_> = items.take(MAX_ITEMS + 1).map(|item| value(&item?, depth + 1)).collect::<PyResult<_>>()?;
        if items.len() > MAX_ITEMS { Value::Other(format!("more than {MAX_ITEMS} items")) } else { Value::List(items) }
    } else {
        Value::Other(shown(&given))
    })
}

/// The reverse of [`entries`].
pub fn keywords<'py>(py: Python<'py>, entries: &[(String, Value)]) -> PyResult<Bound<'py, PyDict>> {
    let keywords = PyDict::new(py);
    entries.iter().try_for_each(|(name, value)| keywords.set_item(name, object(py, value)?))?;
    Ok(keywords)
}

fn object<'py>(py: Python<'py>, value: &Value) -> PyResult<Object<'py>> {
    match value {
        Value::Nil | Value::Other(_) | Value::Bytes(_) | Value::Function | Value::Handle(_) => {
            Ok(py.None().into_bound(py))
        }
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Number(number) => number.into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::List(items) => PyList::new(py, items.iter().map(|item| object(py, item)).collect::<PyResult<Vec<_>>>()?)
            .map(Bound::into_any),
        Value::Table(entries) => keywords(py, entries).map(Bound::into_any),
    }
}
