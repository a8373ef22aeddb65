//! Pausing a build. The builders are `async` functions, for which the compiler keeps the place and the locals
//! between slices. There is no runtime: whoever owns the future polls it.

use crate::CancelFlag;
use std::future::poll_fn;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};
use std::task::Poll;

/// What a build and its owner tell each other.
#[derive(Debug, Default)]
pub(crate) struct Pace {
    /// For the few parts that cannot pause.
    pub cancel: Option<CancelFlag>,
    /// The work that is left of the slice.
    left: AtomicI64,
    /// The bits of the fraction done.
    done: AtomicU64,
}

impl Pace {
    pub fn new(cancel: Option<CancelFlag>) -> Self {
        Self { cancel, ..Self::default() }
    }

    pub fn allow(&self, work: u64) {
        self.left.store(work.min(i64::MAX as u64) as i64, Relaxed);
    }

    /// Counts work that took very roughly this many nanoseconds, and pauses if that uses up the slice.
    pub async fn after(&self, work: u64) {
        self.left.fetch_sub(work as i64, Relaxed);
        let mut pauses = self.left.load(Relaxed) <= 0;
        poll_fn(|_| if std::mem::take(&mut pauses) { Poll::Pending } else { Poll::Ready(()) }).await
    }

    pub fn done(&self) -> f64 {
        f64::from_bits(self.done.load(Relaxed))
    }

    pub fn report(&self, done: f64) {
        self.done.store(done.to_bits(), Relaxed);
    }
}
