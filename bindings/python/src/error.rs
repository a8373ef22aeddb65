//! Errors become ordinary Python exceptions.

use gridleap::ErrorKind;
use gridleap_host::Error;
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;

pub type Result<T> = std::result::Result<T, Failure>;

/// An exception that `?` can make from any crate's error.
pub struct Failure(PyErr);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        Self(match (error.kind(), error) {
            (Some(ErrorKind::Callback), Error::Library(error)) => match error.into_cause().map(|it| it.downcast()) {
                Some(Ok(raised)) => *raised,
                _ => PyRuntimeError::new_err(message),
            },
            (_, Error::OutOfMemory) => PyMemoryError::new_err(message),
            (_, Error::WrongType(_)) => PyTypeError::new_err(message),
            (_, Error::InUse(_)) | (Some(ErrorKind::MapChanged) | None, _) => PyRuntimeError::new_err(message),
            (Some(ErrorKind::OutOfBounds), _) => PyIndexError::new_err(message),
            _ => PyValueError::new_err(message),
        })
    }
}

impl From<gridleap::Error> for Failure {
    fn from(error: gridleap::Error) -> Self {
        Error::from(error).into()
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
