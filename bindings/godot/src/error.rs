//! GDScript has no exceptions, so a call that fails prints an error and gives an empty value.

use godot::global::Error as Code;
use godot::prelude::*;
use gridleap::ErrorKind;
use gridleap_host::{Error, Result, guard};
use std::cell::Cell;

thread_local!(static LAST_MESSAGE: Cell<String> = const { Cell::new(String::new()) });

/// Facts about the library, and its last error.
///
/// A call that fails prints an error, and returns `null`, an empty array, `false`, `INF` or an error code.
/// Finding no path is not a failure.
#[derive(GodotClass)]
#[class(tool, no_init)]
struct Gridleap;

#[godot_api]
impl Gridleap {
    /// Returns why the last failed call on this thread failed, and forgets it. It is empty if none has failed since.
    #[func]
    fn take_error() -> GString {
        GString::from(&LAST_MESSAGE.take())
    }

    /// Returns the library's version, such as "1.2.3".
    #[func]
    fn get_version() -> GString {
        env!("CARGO_PKG_VERSION").into()
    }
}

#[cold]
fn report(error: &Error) {
    godot_error!("gridleap: {error}");
    LAST_MESSAGE.set(error.to_string());
}

/// What a call gives, or `None` once its failure has been reported.
pub fn attempt<T>(call: impl FnOnce() -> Result<T>) -> Option<T> {
    guard(call).inspect_err(report).ok()
}

/// What a call gives, or an empty value once its failure has been reported.
pub fn or_empty<T: Default>(call: impl FnOnce() -> Result<T>) -> T {
    attempt(call).unwrap_or_default()
}

/// The cost that a call gives, which is infinite if there is none.
pub fn or_infinite(call: impl FnOnce() -> Result<Option<f64>>) -> f64 {
    or_empty(call).unwrap_or(f64::INFINITY)
}

/// Godot's code for how a call ended.
pub fn code(call: impl FnOnce() -> Result<()>) -> Code {
    match guard(call).inspect_err(report) {
        Ok(()) => Code::OK,
        Err(Error::InUse(_)) => Code::ERR_BUSY,
        Err(Error::OutOfMemory) => Code::ERR_OUT_OF_MEMORY,
        Err(error) => match error.kind() {
            Some(ErrorKind::OutOfBounds | ErrorKind::TooLarge) => Code::ERR_PARAMETER_RANGE_ERROR,
            Some(_) => Code::ERR_INVALID_PARAMETER,
            None => Code::ERR_BUG,
        },
    }
}
