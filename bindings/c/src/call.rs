//! How a call reports failure.

use gridleap::ErrorKind;
use gridleap_host::guard;
use std::cell::RefCell;
use std::ffi::{CString, c_char};

/// What went wrong with a call. Finding no path is not an error.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub enum Error {
    /// Nothing; this is 0.
    None,
    /// A value, name or file makes no sense.
    Invalid,
    /// A position lies off the map.
    OutOfBounds,
    /// A size or cost is past a stated limit, or there is not enough memory.
    TooLarge,
    /// Two settings cannot be honoured together.
    Conflict,
    /// A paused search or a field was used with another map, profile or way of moving.
    MapChanged,
    /// A callback reported failure.
    Callback,
    /// A pointer that must not be NULL was.
    NullPointer,
    /// A buffer is too short.
    ShortBuffer,
    /// Another thread, or the call that a callback is inside, is using the handle.
    InUse,
    /// A bug in gridleap. The handles that the call was given can still be used.
    Internal,
    /// A GridleapCancelFlag stopped the call.
    Cancelled,
}

pub struct Failure(pub Error, pub String);

pub type Result<T = ()> = std::result::Result<T, Failure>;

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Why this thread's last failed call failed. The text is valid until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_message() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as "1.2.3".
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Runs the body of an exported function.
#[inline]
pub fn call(body: impl FnOnce() -> Result) -> Error {
    let Err(Failure(error, message)) = guard(body) else { return Error::None };
    // The thread may be ending, as when a C++ static's destructor calls.
    _ = MESSAGE.try_with(|last| last.replace(c_string(&message)));
    error
}

pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

impl<E: Into<gridleap_host::Error>> From<E> for Failure {
    #[cold]
    fn from(error: E) -> Self {
        let error = error.into();
        let code = match error.kind() {
            _ if matches!(error, gridleap_host::Error::InUse(_)) => Error::InUse,
            Some(ErrorKind::OutOfBounds) => Error::OutOfBounds,
            Some(ErrorKind::TooLarge) => Error::TooLarge,
            Some(ErrorKind::Conflict) => Error::Conflict,
            Some(ErrorKind::MapChanged) => Error::MapChanged,
            Some(ErrorKind::Callback) => Error::Callback,
            Some(ErrorKind::Cancelled) => Error::Cancelled,
            Some(_) => Error::Invalid,
            None => Error::Internal,
        };
        Self(code, error.to_string())
    }
}

pub fn invalid(message: impl Into<String>) -> Failure {
    Failure(Error::Invalid, message.into())
}
