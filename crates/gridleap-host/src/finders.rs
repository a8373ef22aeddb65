use gridleap::{ErrorKind, Finder};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// More idle finders than this are freed, since each may be as large as the map.
const MOST_IDLE: usize = 8;

/// Working memory that is kept from one call to the next. Clones share it.
///
/// Each call takes a finder of its own, so threads and callbacks may search at any time.
#[derive(Clone, Debug, Default)]
pub struct Finders(Arc<Mutex<Idle>>);

#[derive(Debug, Default)]
struct Idle {
    /// Boxed, because a finder is too large to move for each query.
    finders: [Option<Box<Finder>>; MOST_IDLE],
    #[cfg(feature = "threads")]
    batch: gridleap::Batch,
}

impl Finders {
    #[inline(always)]
    pub(crate) fn take(&self) -> Box<Finder> {
        let idle = self.idle().finders.iter_mut().find_map(Option::take);
        idle.unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn put_back(&self, finder: Box<Finder>) {
        if let Some(slot) = self.idle().finders.iter_mut().find(|slot| slot.is_none()) {
            *slot = Some(finder);
        }
    }

    /// Puts a finder back after a call. If that ran out of memory, all that is idle is freed instead.
    #[inline]
    pub(crate) fn put_back_after<T>(&self, finder: Box<Finder>, result: &gridleap::Result<T>) {
        match result {
            Err(error) if error.kind() == ErrorKind::TooLarge => self.clear(),
            _ => self.put_back(finder),
        }
    }

    #[cfg(feature = "threads")]
    pub(crate) fn take_batch(&self) -> gridleap::Batch {
        std::mem::take(&mut self.idle().batch)
    }

    #[cfg(feature = "threads")]
    pub(crate) fn put_back_batch(&self, batch: gridleap::Batch) {
        self.idle().batch = batch;
    }

    /// Frees the memory that no call is using.
    pub fn clear(&self) {
        *self.idle() = Idle::default();
    }

    #[inline]
    fn idle(&self) -> MutexGuard<'_, Idle> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
