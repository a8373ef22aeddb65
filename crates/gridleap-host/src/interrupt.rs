use crate::error::{Error, Result};
use gridleap::CancelFlag;

/// What stops a long call: a flag that another thread raises, or a function that looks for a signal.
#[derive(Clone, Debug)]
pub struct Interrupt {
    /// Raised once the call is to stop.
    pub flag: CancelFlag,
    poll: Option<fn() -> bool>,
}

impl Interrupt {
    /// Raises its flag when `should_stop` returns true. That is asked only on the calling thread, every
    /// few milliseconds or sooner, and never by a short query.
    pub fn polling(should_stop: fn() -> bool) -> Self {
        Self { flag: CancelFlag::polling(should_stop), poll: Some(should_stop) }
    }

    /// Fails if there is an interrupt and it says to stop.
    #[inline]
    pub(crate) fn check(this: Option<&Self>) -> Result<()> {
        let Some(Self { flag, poll }) = this else { return Ok(()) };
        if !flag.is_cancelled() && poll.is_some_and(|should_stop| should_stop()) {
            flag.cancel();
        }
        if flag.is_cancelled() { Err(Error::cancelled()) } else { Ok(()) }
    }
}

impl From<CancelFlag> for Interrupt {
    fn from(flag: CancelFlag) -> Self {
        Self { flag, poll: None }
    }
}
