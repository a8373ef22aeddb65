//! Errors become ordinary Python exceptions.

use gridleap::ErrorKind;
use pyo3::exceptions::{PyIndexError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pub type Result<T> = std::result::Result<T, Failure>;

/// An exception that `?` can make from any crate's error.
pub struct Failure(PyErr);

pub fn invalid(message: impl Into<String>) -> Failure {
    Failure(PyValueError::new_err(message.into()))
}

impl From<gridleap_host::Error> for Failure {
    fn from(error: gridleap_host::Error) -> Self {
        let (kind, message) = (error.kind(), error.to_string());
        if let gridleap_host::Error::Library(error) = error
            && let Some(Ok(raised)) = error.into_cause().map(|cause| cause.downcast::<PyErr>())
        {
            return Self(*raised);
        }
        Self(match kind {
            Some(ErrorKind::OutOfBounds) => PyIndexError::new_err(message),
            Some(ErrorKind::MapChanged) | None => PyRuntimeError::new_err(message),
            Some(_) => PyValueError::new_err(message),
        })
    }
}

impl From<gridleap::Error> for Failure {
    fn from(error: gridleap::Error) -> Self {
        gridleap_host::Error::from(error).into()
    }
}

impl From<gridleap_formats::Error> for Failure {
    fn from(error: gridleap_formats::Error) -> Self {
        gridleap_host::Error::from(error).into()
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}
