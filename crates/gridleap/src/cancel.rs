use crate::{Error, ErrorKind, Result};
use std::cell::Cell;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Stops long calls from another thread. Clones share one flag.
///
/// A call that sees the flag raised fails with [`ErrorKind::Cancelled`], and leaves the map and the
/// finder ready for the next. The flag stays raised, and calls fail at once, until [`Self::reset`].
///
/// ```
/// use gridleap::{CancelFlag, ErrorKind, Finder, Map, Spread};
/// let (map, flag, mut finder) = (Map::open([50, 50])?, CancelFlag::new(), Finder::new());
/// finder.set_cancel_flag(Some(flag.clone()));
/// flag.cancel(); // usually on another thread
/// let stopped = finder.spread(&map, &Spread::to_goals([(0, 0)]));
/// assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct CancelFlag(Arc<Shared>);

#[derive(Default)]
struct Shared {
    raised: AtomicBool,
    poll: Option<Box<dyn Fn() -> bool + Send + Sync>>,
}

impl CancelFlag {
    /// A flag that is not raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// A flag that also rises when a function returns true, as for a deadline or a signal. Long calls
    /// ask it every millisecond or sooner, from any of their threads; a short query never does.
    pub fn polling(should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(Shared { raised: AtomicBool::new(false), poll: Some(Box::new(should_stop)) }))
    }

    /// Raises the flag.
    pub fn cancel(&self) {
        self.0.raised.store(true, Ordering::Relaxed);
    }

    /// Lowers the flag.
    pub fn reset(&self) {
        self.0.raised.store(false, Ordering::Relaxed);
    }

    /// Whether the flag is raised.
    pub fn is_cancelled(&self) -> bool {
        self.0.raised.load(Ordering::Relaxed)
    }

    /// Whether the flag is raised, after asking the function of [`Self::polling`] if there is one.
    pub fn poll(&self) -> bool {
        if !self.is_cancelled() && self.0.poll.as_ref().is_some_and(|should_stop| should_stop()) {
            self.cancel();
        }
        self.is_cancelled()
    }
}

impl fmt::Debug for CancelFlag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CancelFlag").field(&self.is_cancelled()).finish()
    }
}

/// Looks at one call's flag now and then, as the call reports its work.
pub(crate) struct CancelCheck<'a> {
    flag: Option<&'a CancelFlag>,
    unchecked_work: Cell<u64>,
    /// After so much more, the work that can pause does.
    allowance: Cell<u64>,
}

impl<'a> CancelCheck<'a> {
    /// The nanoseconds of work between two looks.
    const INTERVAL: u64 = 200_000;

    pub fn new(flag: Option<&'a CancelFlag>) -> Self {
        Self { flag, unchecked_work: Cell::new(0), allowance: Cell::new(u64::MAX) }
    }

    #[inline]
    pub fn allow(&self, work: u64) {
        self.allowance.set(work);
    }

    /// Whether the allowance could run out.
    pub fn may_pause(&self) -> bool {
        self.allowance.get() < 1 << 40
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.allowance.get() == 0
    }

    /// Counts work that took very roughly this many nanoseconds, and fails if the flag has risen.
    #[inline]
    pub fn after(&self, work: u64) -> Result<()> {
        self.allowance.set(self.allowance.get().saturating_sub(work));
        self.unchecked_work.set(self.unchecked_work.get() + work);
        if self.unchecked_work.get() < Self::INTERVAL { Ok(()) } else { self.now() }
    }

    #[cold]
    pub fn now(&self) -> Result<()> {
        self.unchecked_work.set(0);
        match self.flag.is_some_and(CancelFlag::poll) {
            true => Err(Error::new(ErrorKind::Cancelled, "the call was cancelled")),
            false => Ok(()),
        }
    }
}
