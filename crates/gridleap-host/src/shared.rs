//! A source that several threads use.

use crate::error::{Error, Result, guard};
use crate::source::Source;
use parking_lot::{RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::cell::RefCell;

/// Callbacks that search from inside each other may nest this deep, well short of a thread's stack.
const MOST_NESTED: usize = 64;

thread_local! {
    /// The addresses of the sources that this thread holds while it may call the host.
    static LENT: RefCell<Vec<usize>> = const { RefCell::new(Vec::new()) };
}

/// Runs a function that blocks, in whatever way lets the host's other threads go on.
pub type Wait = fn(&mut (dyn FnMut() + Send));

/// A source that any number of threads may search, or one may edit. No failure leaves it locked.
#[derive(Debug)]
pub struct Shared {
    source: RwLock<Source>,
    wait: Option<Wait>,
}

impl Shared {
    /// With `wait`, a call waits for those of other threads. Without, it fails with [`Error::InUse`].
    pub fn new(source: Source, wait: Option<Wait>) -> Self {
        Self { source: RwLock::new(source), wait }
    }

    /// The source, to search or read. A host that waits must not be called meanwhile; see [`Self::lend`].
    #[inline(always)]
    pub fn read(&self) -> Result<RwLockReadGuard<'_, Source>> {
        self.source.try_read().map_or_else(|| self.read_later(), Ok)
    }

    #[cold]
    fn read_later(&self) -> Result<RwLockReadGuard<'_, Source>> {
        if !self.is_lent() {
            return self.wait_for(|| self.source.read());
        }
        // An editor that is waiting would otherwise keep out the callback that it waits for.
        self.source.try_read_recursive().ok_or(Error::InUse("a callback cannot use the map being prepared"))
    }

    /// The source, to edit. A host that waits must not be called meanwhile; see [`Self::lend_mut`].
    #[inline]
    pub fn write(&self) -> Result<RwLockWriteGuard<'_, Source>> {
        match self.source.try_write() {
            Some(source) => Ok(source),
            None if self.is_lent() => Err(Error::InUse("a callback cannot change the map that called it")),
            None => self.wait_for(|| self.source.write()),
        }
    }

    /// Reads for work that calls the host, which may search again but may not edit.
    #[inline]
    pub fn lend<T, E: From<Error>>(&self, work: impl FnOnce(&Source) -> Result<T, E>) -> Result<T, E> {
        let source = self.read()?;
        self.while_lent(|| work(&source))
    }

    /// Edits while calling the host, which may not use the source meanwhile.
    pub fn lend_mut<T, E: From<Error>>(&self, work: impl FnOnce(&mut Source) -> Result<T, E>) -> Result<T, E> {
        let mut source = self.write()?;
        self.while_lent(|| work(&mut source))
    }

    #[cold]
    fn wait_for<T: Send>(&self, lock: impl Fn() -> T + Sync) -> Result<T> {
        let mut locked = None;
        if let Some(wait) = self.wait {
            wait(&mut || locked = Some(lock()));
        }
        locked.ok_or(Error::InUse("the map is in use by another call"))
    }

    #[inline]
    fn while_lent<T, E: From<Error>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        LENT.with(|lent| {
            if lent.borrow().len() == MOST_NESTED {
                return Err(Error::InUse("callbacks have searched from inside each other too many times over").into());
            }
            lent.borrow_mut().push(self.address());
            let result = guard(work);
            lent.borrow_mut().pop();
            result
        })
    }

    fn is_lent(&self) -> bool {
        self.wait.is_some() && LENT.with_borrow(|lent| lent.contains(&self.address()))
    }

    fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}
