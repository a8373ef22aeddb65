//! Lets searches run without the GIL while other threads edit.

use crate::error::Result;
use gridleap_host::guard;
use parking_lot::{RwLock, RwLockReadGuard, RwLockWriteGuard};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::RwLockExt;
use std::cell::RefCell;

thread_local! {
    /// The addresses of the locks that this thread holds while it runs callbacks.
    static LENT: RefCell<Vec<usize>> = const { RefCell::new(Vec::new()) };
}

/// A lock that gives up the GIL while it waits, and never waits for its own thread.
pub struct Lock<T>(RwLock<T>);

impl<T> Lock<T> {
    pub fn new(value: T) -> Self {
        Self(RwLock::new(value))
    }

    /// Run no Python code while holding this; [`Self::lend`] allows it.
    #[inline]
    pub fn read(&self, py: Python) -> PyResult<RwLockReadGuard<'_, T>> {
        match self.0.try_read() {
            Some(guard) => Ok(guard),
            None if self.is_lent() => (self.0.try_read_recursive())
                .ok_or_else(|| PyRuntimeError::new_err("a callback cannot use the map being prepared")),
            None => Ok(self.0.read_py_attached(py)),
        }
    }

    /// Reads for work that calls Python, which may search again but may not edit.
    pub fn lend<R>(&self, py: Python, work: impl FnOnce(&T) -> Result<R>) -> Result<R> {
        let value = self.read(py)?;
        self.lent(|| work(&value))
    }

    /// Waits for the searches of other threads, then edits.
    #[inline]
    pub fn edit<R>(&self, py: Python, edit: impl FnOnce(&mut T) -> gridleap::Result<R>) -> Result<R> {
        let mut value = self.write(py)?;
        guard(|| Ok(edit(&mut value)?))
    }

    /// An edit that calls Python, which may not use the value meanwhile.
    pub fn lend_mut<R>(&self, py: Python, edit: impl FnOnce(&mut T) -> Result<R>) -> Result<R> {
        let mut value = self.write(py)?;
        self.lent(|| edit(&mut value))
    }

    #[inline]
    fn write(&self, py: Python) -> PyResult<RwLockWriteGuard<'_, T>> {
        match self.0.try_write() {
            Some(guard) => Ok(guard),
            None if self.is_lent() => Err(PyRuntimeError::new_err("a callback cannot change the map that called it")),
            None => Ok(self.0.write_py_attached(py)),
        }
    }

    fn lent<R>(&self, work: impl FnOnce() -> Result<R>) -> Result<R> {
        LENT.with_borrow_mut(|lent| lent.push(self.address()));
        let result = guard(work);
        LENT.with_borrow_mut(Vec::pop);
        result
    }

    fn is_lent(&self) -> bool {
        LENT.with_borrow(|lent| lent.contains(&self.address()))
    }

    fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}
