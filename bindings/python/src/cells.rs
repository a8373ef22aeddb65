//! Reading walls and costs from arrays.

use crate::arrays::numpy;
use crate::error::{Result, invalid};
use crate::values::{Object, shown};
use gridleap::{Cell, Point};
use numpy::{PyArrayDescrMethods, PyReadonlyArray1, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString};

type Array<'py> = Bound<'py, PyUntypedArray>;

/// What the values of an array mean.
pub struct Legend<'a, 'py> {
    pub walkable: Option<&'a Object<'py>>,
    pub walls: Option<&'a Object<'py>>,
    /// An array of costs, or a dict from values to costs.
    pub costs: Option<&'a Object<'py>>,
}

/// Cells in the order that the library asks for them: x varies fastest.
pub struct Cells<'py> {
    pub size: Vec<u32>,
    open: PyReadonlyArray1<'py, u8>,
    costs: Option<PyReadonlyArray1<'py, f64>>,
}

impl<'py> Cells<'py> {
    pub fn new(py: Python<'py>, values: Option<&Object<'py>>, legend: &Legend<'_, 'py>) -> Result<Self> {
        let numpy = numpy(py)?;
        let by_value = legend.costs.and_then(|costs| costs.cast::<PyDict>().ok());
        let costs = legend.costs.filter(|_| by_value.is_none()).map(grid).transpose()?;
        let values = match (values, &costs) {
            (Some(values), _) => grid(values)?,
            (None, Some((costs, _))) if legend.walkable.or(legend.walls).is_none() => {
                grid(&numpy.call_method1("broadcast_to", (true, costs.shape()))?)?
            }
            _ => return Err(invalid("a map needs an array of cells, or costs= as an array")),
        };
        let (values, size) = values;
        if let Some((costs, _)) = costs.as_ref().filter(|costs| costs.1 != size) {
            let (costs, values) = (costs.getattr("shape")?, values.getattr("shape")?);
            return Err(invalid(format!("the costs have the shape {costs}, but the cells have {values}")));
        }
        let mut open = match (legend.walkable, legend.walls) {
            (Some(_), Some(_)) => return Err(invalid("give walkable= or walls=, not both: each decides every cell")),
            (Some(walkable), _) => among(&values, "walkable", walkable)?,
            (_, Some(walls)) => among(&values, "walls", walls)?.bitnot()?,
            _ if values.dtype().kind() == b'b' => values.clone().into_any(),
            _ => match by_value.map(|costs| among(&values, "costs", costs)).transpose()? {
                Some(priced) if priced.call_method0("all")?.is_truthy()? => priced,
                _ => return Err(ambiguous(&values)),
            },
        };
        let mut costs = costs.map(|costs| costs.0.into_any());
        if let Some(by_value) = by_value {
            let table = costs.insert(numpy.call_method1("ones", (values.shape(),))?);
            for (value, cost) in by_value {
                let priced = among(&values, "costs", &value)?;
                table.set_item(&priced, cost.extract::<f64>()?)?;
                open = open.bitor(priced)?;
            }
        }
        let flat =
            |array: Object<'py>, kind| numpy.call_method1("asarray", (array, kind, "F"))?.call_method1("ravel", ("F",));
        let costs = costs.map(|costs| flat(costs, "float64")?.extract()).transpose()?;
        Ok(Self { size, open: flat(open, "uint8")?.extract()?, costs })
    }

    /// Gives the next cell on each call.
    pub fn reader(&self) -> impl FnMut(Point) -> Cell {
        let open = self.open.as_slice().expect("a raveled array is contiguous");
        let costs = self.costs.as_ref().map(|costs| costs.as_slice().expect("a raveled array is contiguous"));
        let mut index = 0;
        move |_| {
            let cell = if open[index] == 0 { Cell::Wall } else { Cell::Open(costs.map_or(1.0, |costs| costs[index])) };
            index += 1;
            cell
        }
    }
}

/// An array with its size, checked before any work that grows with it.
fn grid<'py>(given: &Object<'py>) -> Result<(Array<'py>, Vec<u32>)> {
    let numpy = numpy(given.py())?;
    if given.hasattr("mask")? && numpy.getattr("ma")?.call_method1("is_masked", (given,))?.is_truthy()? {
        return Err(invalid("masked cells could be walls or floor; say which with the array's filled()"));
    }
    let array = as_array(given)?;
    if !matches!(array.ndim(), 2 | 3) {
        let is_text = matches!(array.dtype().kind(), b'U' | b'O');
        let hint = if is_text { "; Map.from_text reads text, and Map.load reads a file" } else { "" };
        return Err(invalid(format!("a map has 2 or 3 dimensions, but {} has {}{hint}", shown(given), array.ndim())));
    }
    let size = gridleap_host::size(&array.shape().iter().map(|&side| side as f64).collect::<Vec<_>>())?;
    Ok((array, size))
}

fn as_array<'py>(given: &Object<'py>) -> PyResult<Array<'py>> {
    Ok(numpy(given.py())?.call_method1("asarray", (given,))?.cast_into()?)
}

/// Where the array holds one value, or any of an iterable of them.
fn among<'py>(values: &Array<'py>, option: &str, given: &Object<'py>) -> Result<Object<'py>> {
    let is_text = given.is_instance_of::<PyString>() || given.is_instance_of::<PyBytes>();
    let wanted = match given.try_iter() {
        Ok(items) if !is_text => items.collect::<PyResult<_>>()?,
        _ => vec![given.clone()],
    };
    let (numpy, kind) = (numpy(given.py())?, values.dtype().kind());
    let wanted = as_array(PyList::new(given.py(), wanted)?.as_any())?;
    let family = |kind: u8| Some(kind).filter(|kind| !b"biuf".contains(kind));
    let is_other_type = family(kind) != family(wanted.dtype().kind()) && kind != b'O' && !wanted.is_empty();
    let is_several_symbols = is_text && kind == b'U' && values.dtype().itemsize() == 4 && given.len()? > 1;
    if is_other_type || is_several_symbols {
        return Err(invalid(format!("{option}={} can match nothing in an array of {}", shown(given), values.dtype())));
    }
    if kind != b'f' {
        // isin takes 20 µs to begin.
        let test = if wanted.shape() == [1] && b"iu".contains(&kind) { "equal" } else { "isin" };
        return Ok(numpy.call_method1(test, (values, wanted))?);
    }
    // Neither a float32's 0.1 nor NaN equals what the user wrote for it.
    let wanted = wanted.call_method1("astype", (values.dtype(),))?;
    let wants_nan = numpy.call_method1("isnan", (&wanted,))?.call_method0("any")?;
    let nans = numpy.call_method1("isnan", (values,))?.bitand(wants_nan)?;
    Ok(numpy.call_method1("isin", (values, wanted))?.bitor(nans)?)
}

fn ambiguous(values: &Array) -> crate::error::Failure {
    invalid(format!(
        "an array of {} does not say which cells are open: name their values with walkable= or the others with \
         walls=, or pass booleans that are true where open; an array of costs goes in costs=",
        values.dtype()
    ))
}
