//! Python functions as the library's callbacks.

use crate::error::Result;
use crate::values::{self, Keywords, Object};
use gridleap::Point;
use gridleap_host::{Callbacks, Options};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

const NAMES: [&str; 3] = ["step_rule", "choose_moves", "heuristic"];

/// The functions among a call's keywords, in the order of [`NAMES`].
#[derive(Default)]
pub struct Hooks([Option<Py<PyAny>>; 3]);

impl Hooks {
    /// Splits a call's keywords into plain options and functions.
    #[inline]
    pub fn split<O: Options>(keywords: Option<&Keywords>) -> Result<(O, Self)> {
        let mut hooks = Self::default();
        let Some(keywords) = keywords else { return Ok((O::default(), hooks)) };
        let mut entries = values::entries(Some(keywords))?;
        for (name, hook) in NAMES.into_iter().zip(&mut hooks.0) {
            // Only a search has a heuristic, which may also be a name.
            let is_option = O::names().any(|option| option == name);
            let Some(place) = entries.iter().position(|entry| entry.0 == name) else { continue };
            let Some(given) = keywords.get_item(name)?.filter(|given| !given.is_none()) else { continue };
            if given.is_callable() && (is_option || name != NAMES[2]) {
                *hook = Some(given.unbind());
                entries.remove(place);
            } else if name != NAMES[2] {
                Err(PyTypeError::new_err(format!("{name} must be a function, not {}", values::shown(&given))))?;
            }
        }
        Ok((O::read(&entries, &NAMES[..2])?, hooks))
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    pub fn callbacks<'a>(&'a self, py: Python<'a>, dimensions: usize) -> Callbacks<'a> {
        let [step_rule, choose_moves, heuristic] =
            self.0.each_ref().map(|hook| hook.as_ref().map(|hook| hook.bind(py)));
        let mut callbacks = Callbacks::default();
        if let Some(rule) = step_rule {
            let read = |answer: &Object| price(answer, "step_rule", 0.0);
            callbacks.step_rule = Some(Box::new(move |from, to| call(rule, &[from, to], dimensions, read)));
        }
        if let Some(choose) = choose_moves {
            let read =
                |answer: &Object| answer.extract().map_err(|_| misreply("choose_moves", "a list's index", answer));
            callbacks.choose_moves = Some(Box::new(move |at| call(choose, &[at], dimensions, read)));
        }
        if let Some(estimate) = heuristic {
            let read = |answer: &Object| answer.extract().map_err(|_| misreply("heuristic", "a number", answer));
            callbacks.heuristic = Some(Box::new(move |at, goal| call(estimate, &[at, goal], dimensions, read)));
        }
        callbacks
    }

    pub fn traverse(&self, visit: &PyVisit) -> std::result::Result<(), PyTraverseError> {
        self.0.iter().try_for_each(|hook| visit.call(hook))
    }
}

/// Calls a function with one or two positions, and reads its answer.
pub fn call<T>(
    function: &Object,
    points: &[Point],
    dimensions: usize,
    read: impl FnOnce(&Object) -> PyResult<T>,
) -> gridleap::Result<T> {
    let position = |index: usize| values::tuple(function.py(), points[index], dimensions);
    let ask = || {
        if points.len() == 1 { function.call1((position(0)?,)) } else { function.call1((position(0)?, position(1)?)) }
    };
    ask().and_then(|answer| read(&answer)).map_err(gridleap::Error::callback)
}

/// An answer of no (`False` or `None`), yes (`True`, which costs `plain`) or a cost.
pub fn price(answer: &Object, from: &str, plain: f64) -> PyResult<Option<f64>> {
    if answer.is_none() {
        return Ok(None);
    }
    let price = answer.extract().map(|yes: bool| yes.then_some(plain)).or_else(|_| answer.extract().map(Some));
    price.map_err(|_| misreply(from, "True, False or a cost", answer))
}

fn misreply(from: &str, wanted: &str, answer: &Object) -> PyErr {
    PyTypeError::new_err(format!("{from} must return {wanted}, not {}", values::shown(answer)))
}

/// For a call that takes functions and no other options.
#[derive(Default)]
pub struct NoOptions;

impl Options for NoOptions {
    fn names() -> impl Iterator<Item = &'static str> {
        std::iter::empty()
    }

    fn set(&mut self, name: &str, _: &gridleap_host::Value) -> gridleap_host::Result<()> {
        unreachable!("{name} is not among no names")
    }
}
