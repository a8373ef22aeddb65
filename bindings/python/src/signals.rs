//! Lets Ctrl-C, and any other signal whose handler raises, stop a long call.

use crate::error::Result;
use gridleap::CancelFlag;
use pyo3::prelude::*;
use std::cell::Cell;
use std::time::{Duration, Instant};

/// Looking takes the GIL, for which a busy thread makes this one wait 5 ms.
const INTERVAL: Duration = Duration::from_millis(40);

thread_local! {
    static FLAG: CancelFlag = CancelFlag::polling(handler_raised);
    /// When to look next. Handlers run only on the main thread, so on the others that is never.
    static DUE: Cell<Option<Instant>> = Cell::new(Some(Instant::now()));
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Runs a call, and raises in its place what a signal's handler raised meanwhile.
#[inline]
pub fn interruptible<T>(call: impl FnOnce(&CancelFlag) -> Result<T>) -> Result<T> {
    FLAG.with(|flag| {
        let result = call(flag);
        if !flag.is_cancelled() {
            return result;
        }
        flag.reset();
        RAISED.take().map_or(result, |raised| Err(raised.into()))
    })
}

fn handler_raised() -> bool {
    let look = |py: Python| {
        DUE.set(Some(Instant::now() + INTERVAL));
        py.check_signals()?;
        let threading = py.import("threading")?;
        if !threading.call_method0("main_thread")?.getattr("ident")?.eq(threading.call_method0("get_ident")?)? {
            DUE.set(None);
        }
        Ok(())
    };
    let is_due = DUE.get().is_some_and(|due| due <= Instant::now());
    is_due && Python::try_attach(look).and_then(PyResult::err).map(|raised| RAISED.set(Some(raised))).is_some()
}
