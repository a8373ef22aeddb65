use std::collections::TryReserveError;
use std::fmt;

/// The result of every call that can be given bad input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// The class of an [`Error`], for callers that react to it rather than print it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A map, move, cost or option has a value that makes no sense.
    Invalid,
    /// A position lies off the map.
    OutOfBounds,
    /// A size or cost is past a stated limit, or there is not enough memory.
    TooLarge,
    /// Two settings cannot be honoured together.
    Conflict,
    /// A paused search or a field was used with another map or profile, or a field was read before its update.
    MapChanged,
    /// A callback failed; [`Error::into_cause`] returns its error.
    Callback,
    /// A [`CancelFlag`](crate::CancelFlag) stopped the call.
    Cancelled,
}

/// Bad input or a failed callback, with a message that names the cause.
#[derive(Debug)]
pub struct Error(
    /// `None` for a lack of memory, which must be reported without taking any.
    Option<Box<Details>>,
);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    cause: Option<Cause>,
    /// See [`Error::paused`].
    is_pause: bool,
}

impl Error {
    pub(crate) const OUT_OF_MEMORY: Self = Self(None);

    /// An error of this class, for crates that build on the library.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Some(Box::new(Details { kind, message: message.into(), cause: None, is_pause: false })))
    }

    /// Ends a slice whose allowance has gone on building a table. The next carries on with that, and no caller sees it.
    pub(crate) fn paused() -> Self {
        Self(Some(Box::new(Details {
            kind: ErrorKind::Cancelled,
            message: String::new(),
            cause: None,
            is_pause: true,
        })))
    }

    /// `None` in place of [`Self::paused`].
    pub(crate) fn unless_paused<T>(result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(Self(Some(details))) if details.is_pause => Ok(None),
            result => result.map(Some),
        }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    #[cold]
    pub(crate) fn conflict(first: impl fmt::Display, second: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Conflict, format!("{first} cannot be used with {second}"))
    }

    /// Wraps a callback's own error. Returning it from the callback ends the search.
    pub fn callback(cause: impl Into<Cause>) -> Self {
        let cause = cause.into();
        let message = format!("a callback failed: {cause}");
        Self(Some(Box::new(Details { kind: ErrorKind::Callback, message, cause: Some(cause), is_pause: false })))
    }

    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.0.as_ref().map_or(ErrorKind::TooLarge, |details| details.kind)
    }

    /// Whether memory ran out, which is one cause of [`ErrorKind::TooLarge`].
    pub fn is_out_of_memory(&self) -> bool {
        self.0.is_none()
    }

    /// The error that was given to [`Error::callback`], if any.
    pub fn into_cause(self) -> Option<Cause> {
        self.0?.cause
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OUT_OF_MEMORY
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.as_ref().map_or("there is not enough memory", |details| &details.message))
    }
}

impl std::error::Error for Error {}
