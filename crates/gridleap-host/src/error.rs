use gridleap::ErrorKind;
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
    /// A bug in gridleap, caught by [`guard`].
    Panic(String),
}

impl Error {
    /// A value that makes no sense.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::Input(ErrorKind::Invalid, message.into())
    }

    pub(crate) fn conflict(first: &str, second: &str) -> Self {
        Self::Input(ErrorKind::Conflict, format!("{first} cannot be used with {second}"))
    }

    /// The class of this error; `None` for a panic.
    pub fn kind(&self) -> Option<ErrorKind> {
        match self {
            Self::Library(error) => Some(error.kind()),
            Self::Input(kind, _) => Some(*kind),
            Self::Panic(_) => None,
        }
    }
}

impl From<gridleap::Error> for Error {
    fn from(error: gridleap::Error) -> Self {
        Self::Library(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Library(error) => error.fmt(f),
            Self::Input(_, message) => f.write_str(message),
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
