//! Positions and options, from Python objects and back.

use crate::cell_set::CellSet;
use crate::error::Result;
use gridleap::Point;
use gridleap_host::{Entries, Error, Space, Value, arrays};
use numpy::PyUntypedArray;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};
use std::io::Write;

pub type Object<'py> = Bound<'py, PyAny>;
pub type Keywords<'py> = Bound<'py, PyDict>;
pub type Position<'py> = Bound<'py, PyTuple>;

/// No option takes more from an iterable that is not a list, since that may be endless.
const MAX_ITEMS: usize = 1 << 20;

/// The cell at a sequence of numbers.
#[inline]
pub fn point(space: Space, what: &str, given: &Object) -> gridleap_host::Result<Point> {
    with_coordinates(what, given, |coordinates| space.point(what, coordinates))
}

/// Lends the numbers of a position.
#[inline]
pub fn with_coordinates<T>(
    what: &str,
    given: &Object,
    work: impl FnOnce(&[f64]) -> gridleap_host::Result<T>,
) -> gridleap_host::Result<T> {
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
    let count = read().map_err(|_| wrong_type(&format!("{what} must be a position such as (3, 4)"), given))?;
    work(&coordinates[..count])
}

/// As [`point`], or `None` for a cell off the map.
pub fn point_on_map(space: Space, given: &Object) -> Result<Option<Point>> {
    match point(space, "the cell", given) {
        Err(error) if error.kind() == Some(gridleap::ErrorKind::OutOfBounds) => Ok(None),
        point => Ok(Some(point?)),
    }
}

/// The cells of one position or of any iterable of them. `blame` is told the place of a bad one.
pub fn points(space: Space, what: &str, given: &Object, blame: fn(Error, usize) -> Error) -> Result<Vec<Point>> {
    let given = plain(given)?;
    let is_one = given.get_item(0).is_ok_and(|first| first.extract::<f64>().is_ok() && first.len().is_err());
    let read = |(place, item): (usize, PyResult<Object>)| {
        given.py().check_signals()?;
        Ok(point(space, what, &item?).map_err(|error| blame(error, place))?)
    };
    match given.try_iter() {
        Ok(items) if !is_one => arrays::try_collect(items.enumerate().map(read)),
        _ => Ok(vec![read((0, Ok(given.clone())))?]),
    }
}

/// Whether this is a set or a function, which the facade takes in place of a list of goals.
pub fn stands_for_goals(given: &Object) -> bool {
    given.is_exact_instance_of::<CellSet>() || given.is_callable()
}

#[cold]
pub fn wrong_type(rule: &str, given: &Object) -> Error {
    Error::WrongType(format!("{rule}, not {}", shown(given)))
}

fn shown(given: &Object) -> String {
    let reprlib = given.py().import("reprlib");
    reprlib.and_then(|reprlib| reprlib.call_method1("repr", (given,))?.extract()).unwrap_or_else(|_| "that".into())
}

/// A NumPy array as lists, which are faster to walk.
fn plain<'py>(given: &Object<'py>) -> PyResult<Object<'py>> {
    let is_array = given.is_instance_of::<PyUntypedArray>();
    if is_array { given.call_method0(intern!(given.py(), "tolist")) } else { Ok(given.clone()) }
}

pub fn tuple(py: Python<'_>, point: Point, space: Space) -> PyResult<Position<'_>> {
    PyTuple::new(py, &<[i32; 3]>::from(point)[..space.dimensions])
}

pub fn entries(keywords: Option<&Keywords>) -> Result<Entries> {
    keywords.map_or(Ok(vec![]), |keywords| table(keywords, 0))
}

fn table(given: &Bound<PyDict>, depth: usize) -> Result<Entries> {
    let name = |key: Object| match value(&key, Value::MAX_DEPTH)? {
        Value::Text(text) => Result::Ok(text),
        other => Ok(other.to_string()),
    };
    given.iter().map(|(key, item)| Ok((name(key)?, value(&item, depth + 1)?))).collect()
}

/// The usual types come first, since the conversions of the others are slow to fail.
#[inline]
pub fn value(given: &Object, depth: usize) -> Result<Value> {
    Ok(if let Ok(flag) = given.cast_exact::<PyBool>() {
        Value::Bool(flag.is_true())
    } else if given.is_exact_instance_of::<PyInt>() || given.is_exact_instance_of::<PyFloat>() {
        Value::Number(given.extract()?)
    } else if given.is_none() {
        Value::Nil
    } else if let Some(items) = given.cast_exact::<PyTuple>().ok().filter(|_| depth <= Value::MAX_DEPTH) {
        tuple_value(items, depth)?
    } else {
        other_value(&plain(given)?, depth)?
    })
}

/// Lists of cells hold thousands of these, which need no iterator of Python's.
fn tuple_value(items: &Bound<PyTuple>, depth: usize) -> Result<Value> {
    Ok(Value::List(arrays::try_collect(items.iter().map(|item| value(&item, depth + 1)))?))
}

fn other_value(given: &Object, depth: usize) -> Result<Value> {
    let (names, is_list) = (given.cast::<PyDict>().ok(), given.is_instance_of::<PyList>());
    let scalar = Some(given).filter(|_| names.is_none() && !is_list && !given.is_instance_of::<PyTuple>());
    Ok(if let Ok(text) = given.cast::<PyString>() {
        Value::Text(text.extract()?)
    } else if let Ok(set) = given.cast_exact::<CellSet>() {
        Value::CellSet(set.try_borrow().map_err(PyErr::from)?.0.clone())
    } else if given.is_callable() {
        Value::Function
    } else if let Ok(bytes) = given.cast::<PyBytes>() {
        Value::Bytes(arrays::copied(bytes.as_bytes())?)
    } else if let Some(flag) = scalar.and_then(|it| it.extract().ok()) {
        Value::Bool(flag)
    } else if let Some(number) = scalar.and_then(|it| it.extract().ok()) {
        Value::Number(number)
    } else if depth > Value::MAX_DEPTH || given.is_instance_of::<PyByteArray>() {
        Value::Other(shown(given))
    } else if let Some(costs) = names.filter(|it| it.iter().any(|(key, _)| key.is_instance_of::<PyTuple>())) {
        other_value(&costs.items(), depth)?
    } else if let Some(names) = names {
        Value::Table(table(names, depth)?)
    } else if let Ok(items) = given.try_iter() {
        let most = if is_list { usize::MAX - 1 } else { MAX_ITEMS };
        let items = arrays::try_collect(items.take(most + 1).map(|item| value(&item?, depth + 1)))?;
        if items.len() > most { Value::Other(format!("more than {most} items")) } else { Value::List(items) }
    } else if given.is_instance(&given.py().import("enum")?.getattr("Enum")?)? {
        value(&given.getattr("value")?, depth)?
    } else if let Ok(path) = given.extract::<std::path::PathBuf>() {
        Value::Text(path.to_string_lossy().into())
    } else {
        Value::Other(shown(given))
    })
}

/// The reverse of [`value`], for plain data.
pub fn object<'py>(py: Python<'py>, value: &Value) -> PyResult<Object<'py>> {
    match value {
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Number(number) => number.into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::Bytes(bytes) => Ok(PyBytes::new_with(py, bytes.len(), |mut to| Ok(to.write_all(bytes)?))?.into_any()),
        Value::List(items) => {
            items.iter().map(|item| object(py, item)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Value::Table(entries) => {
            let table = PyDict::new(py);
            entries.iter().try_for_each(|(name, value)| table.set_item(name, object(py, value)?))?;
            Ok(table.into_any())
        }
        _ => Ok(py.None().into_bound(py)),
    }
}
