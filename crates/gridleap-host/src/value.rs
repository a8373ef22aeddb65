use crate::cell_set::CellSet;
use crate::error::{Error, Result};
use crate::names::Named;
use std::fmt;

/// Options as they were given: names and values.
pub type Entries = Vec<(String, Value)>;

/// An option's value or a function's answer, as a dynamic language gave it.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// The language's "nothing", which leaves an option at its default.
    Nil,
    /// True or false.
    Bool(bool),
    /// Any number.
    Number(f64),
    /// A string.
    Text(String),
    /// A string of bytes.
    Bytes(Vec<u8>),
    /// A sequence. A dictionary whose keys are cells is a list of pairs.
    List(Vec<Value>),
    /// Values by name.
    Table(Vec<(String, Value)>),
    /// A function, which the binding keeps.
    Function,
    /// A set of cells as it is now, which is shared and not copied.
    CellSet(CellSet),
    /// Anything else, as a message should call it: "a thread".
    Other(String),
}

impl Value {
    /// No option nests deeper than this. Convert what does to [`Self::Other`], so that a cycle ends.
    pub const MAX_DEPTH: usize = 6;

    /// The value of the option `name`, if it is true or false.
    pub fn flag(&self, name: &str) -> Result<bool> {
        if let Self::Bool(flag) = self { Ok(*flag) } else { Err(self.is_not(name, "true or false")) }
    }

    /// The value of the option `name`, if it is a number.
    pub fn number(&self, name: &str) -> Result<f64> {
        if let Self::Number(number) = self { Ok(*number) } else { Err(self.is_not(name, "a number")) }
    }

    /// The value of the option `name`, if it is a string.
    pub fn text(&self, name: &str) -> Result<&str> {
        if let Self::Text(text) = self { Ok(text) } else { Err(self.is_not(name, "a string")) }
    }

    /// The value of the option `name`, if it is a list.
    pub fn list(&self, name: &str) -> Result<&[Self]> {
        if let Self::List(items) = self { Ok(items) } else { Err(self.is_not(name, "a list")) }
    }

    /// The value of the option `name`, if it is a list of numbers.
    pub fn numbers(&self, name: &str) -> Result<Vec<f64>> {
        let numbers = self.list(name).and_then(|items| items.iter().map(|item| item.number(name)).collect());
        numbers.map_err(|_| self.is_not(name, "a list of numbers"))
    }

    /// The choice that this string or number names.
    pub fn choice<T: Named>(&self) -> Result<T> {
        if let Self::Text(name) = self { T::parse(name) } else { T::parse(&self.to_string()) }
    }

    pub(crate) fn pair(&self, name: &str, wanted: &str) -> Result<&[Self; 2]> {
        self.list(name).ok().and_then(|items| items.try_into().ok()).ok_or_else(|| self.is_not(name, wanted))
    }

    pub(crate) fn is_not(&self, name: &str, wanted: &str) -> Error {
        Error::invalid(format!("{name} must be {wanted}, not {self}"))
    }
}

/// A short form for messages.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nil => f.write_str("nothing"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::List(items) if items.len() > 8 => write!(f, "a list of {} items", items.len()),
            Self::List(items) => write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")),
            Self::Table(_) => f.write_str("a table of names"),
            Self::Bytes(_) => f.write_str("bytes"),
            Self::Function => f.write_str("a function"),
            Self::CellSet(_) => f.write_str("a CellSet"),
            Self::Other(what) => f.write_str(what),
        }
    }
}
