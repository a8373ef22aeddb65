use gridleap::ErrorKind;
use std::collections::TryReserveError;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The result of every call that can be given bad input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call from a host language failed.
#[derive(Debug)]
pub enum Error {
    /// The library refused it, or a callback failed.
    Library(gridleap::Error),
    /// A value could not be converted.
    Input(ErrorKind, String),
    /// A function answered with, or an option for a function was given, a value of the wrong type.
    WrongType(String),
    /// Another thread, or the call that a callback is inside, is using the map.
    InUse(&'static str),
    /// Something whose size follows the map did not fit in memory.
    OutOfMemory,
    /// A bug in gridleap, caught by [`guard`].
    Panic(String),
}

impl Error {
    /// A value that makes no sense.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::Input(ErrorKind::Invalid, message.into())
    }

    /// Two things that cannot be used together.
    pub fn conflict(first: &str, second: &str) -> Self {
        Self::Input(ErrorKind::Conflict, format!("{first} cannot be used with {second}"))
    }

    /// The class of this error; `None` for a panic.
    pub fn kind(&self) -> Option<ErrorKind> {
        match self {
            Self::Library(error) => Some(error.kind()),
            Self::Input(kind, _) => Some(*kind),
            Self::WrongType(_) => Some(ErrorKind::Invalid),
            Self::InUse(_) => Some(ErrorKind::Conflict),
            Self::OutOfMemory => Some(ErrorKind::TooLarge),
            Self::Panic(_) => None,
        }
    }

    /// The error with which a batch fails because of the query of this number.
    pub fn in_query(self, number: usize) -> Self {
        let message = format!("query {number}: {self}");
        match (&self, self.kind()) {
            (Self::WrongType(_), _) => Self::WrongType(message),
            (_, Some(kind @ (ErrorKind::Invalid | ErrorKind::OutOfBounds | ErrorKind::Conflict))) => {
                Self::Input(kind, message)
            }
            _ => self,
        }
    }

    /// The error as it goes through the library, from inside a callback.
    pub(crate) fn in_callback(self) -> gridleap::Error {
        if let Self::Library(error) = self { error } else { gridleap::Error::callback(self) }
    }

    pub(crate) fn cancelled() -> Self {
        Self::Input(ErrorKind::Cancelled, "the call was cancelled".into())
    }
}

impl From<gridleap::Error> for Error {
    fn from(error: gridleap::Error) -> Self {
        if error.is_out_of_memory() {
            return Self::OutOfMemory;
        }
        if error.kind() != ErrorKind::Callback {
            return Self::Library(error);
        }
        // The facade refuses a function's answer from inside a callback.
        match error.into_cause().expect("a callback's error has a cause").downcast() {
            Ok(refusal) => *refusal,
            Err(cause) => Self::Library(gridleap::Error::callback(cause)),
        }
    }
}

impl From<gridleap_formats::Error> for Error {
    fn from(error: gridleap_formats::Error) -> Self {
        Self::invalid(error.with_keywords())
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Library(error) => error.fmt(f),
            Self::Input(_, message) | Self::WrongType(message) => f.write_str(message),
            Self::InUse(message) => f.write_str(message),
            Self::OutOfMemory => f.write_str("there is not enough memory for this on a map so large"),
            Self::Panic(message) => write!(f, "this is a bug in gridleap: {message}"),
        }
    }
}

impl std::error::Error for Error {}

/// Runs a call from a host language, and turns a panic into an error.
///
/// WebAssembly cannot unwind, so there a panic still traps.
pub fn guard<T, E: From<Error>>(call: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
        Err(Error::Panic(message.unwrap_or("a panic").to_owned()).into())
    })
}
