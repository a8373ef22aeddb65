//! The types that an option can have, and how each is read from a [`Value`].

use crate::error::Result;
use crate::names::{Named, parse_wrap};
use crate::space::{Space, count, widened};
use crate::value::Value;
use gridleap::Axis;
use gridleap_formats::Format;
use std::ops::Deref;

/// One option, as a type stub or a flag needs to know it.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    /// In Python's spelling.
    pub name: &'static str,
    /// What it does.
    pub help: &'static str,
    /// What it takes.
    pub kind: Kind,
}

impl Spec {
    pub(super) fn new(name: &'static str, help: &'static str, kind: Kind) -> Self {
        Self { name, help: help.trim_ascii(), kind }
    }
}

/// The type of an option, in terms that every language can spell.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// True or false.
    Flag,
    /// A whole number, 0 or more.
    Count,
    /// Any number.
    Number,
    /// A string.
    Text,
    /// One of these names, in any spelling.
    Choice(Vec<&'static str>),
    /// A string or a number that a map file holds.
    Label,
    /// The coordinates of a cell or an offset.
    Position,
    /// Two of a kind.
    Pair(Box<Kind>),
    /// Any number of a kind.
    List(Box<Kind>),
    /// A number for each key of a kind.
    Costs(Box<Kind>),
    /// Values by name, and what to call the type.
    Table(&'static str, Vec<Spec>),
    /// An object of the library's class of this name.
    Handle(&'static str),
    /// A function of so many cells, and the kind of its answer.
    Function(usize, Box<Kind>),
    /// The language's "nothing", as a function's answer.
    Nil,
    /// Any one of these.
    Either(Vec<Kind>),
}

/// A type that an option can have.
pub trait FromValue: Sized {
    /// Whether one of these may stand for a list of one.
    const STANDS_ALONE: bool = false;

    /// Reads the value of the option `name`.
    fn read(name: &str, value: &Value) -> Result<Self>;

    /// What other languages are to call it.
    fn kind() -> Kind;

    /// Refuses cells that do not suit a map. Options are read before the map is known.
    fn check(&self, _name: &str, _space: Space) -> Result<()> {
        Ok(())
    }
}

macro_rules! from_value {
    ($($type:ty, $kind:expr, |$name:ident, $value:ident| $read:expr;)*) => {$(
        impl FromValue for $type {
            fn read($name: &str, $value: &Value) -> Result<Self> {
                Ok($read)
            }

            fn kind() -> Kind {
                $kind
            }
        }
    )*};
}

from_value! {
    bool, Kind::Flag, |name, value| value.flag(name)?;
    f64, Kind::Number, |name, value| widened(value.number(name)?);
    u64, Kind::Count, |name, value| count(name, value.number(name)?)?;
    u32, Kind::Count, |name, value| u64::read(name, value)?.try_into().unwrap_or(u32::MAX);
    usize, Kind::Count, |name, value| u64::read(name, value)?.try_into().unwrap_or(usize::MAX);
    Format, Kind::Text, |name, value| value.text(name)?.parse()?;
    Wrap, Kind::Text, |name, value| Self(parse_wrap(value.text(name)?)?);
    Position, Kind::Position, |name, value| Self(value.numbers(name)?);
    Vec<(String, f64)>, Kind::Costs(Kind::Label.into()), |name, value| {
        let Value::Table(costs) = value else { return Err(value.is_not(name, "a table from cell values to costs")) };
        costs.iter().map(|(label, cost)| Ok((label.clone(), f64::read("a cost", cost)?))).collect::<Result<_>>()?
    };
    Vec<(String, u8)>, Kind::Costs(Kind::Label.into()), |name, value| {
        let Value::Table(kinds) = value else { return Err(value.is_not(name, "a table from cell values to kinds")) };
        kinds.iter().map(|(label, kind)| Ok((label.clone(), u8::read(name, kind)?))).collect::<Result<_>>()?
    };
}

impl<T: Named> FromValue for T {
    fn read(_: &str, value: &Value) -> Result<Self> {
        value.choice()
    }

    fn kind() -> Kind {
        Kind::Choice(T::NAMES.iter().map(|choice| choice.0).collect())
    }
}

impl FromValue for String {
    const STANDS_ALONE: bool = true;

    fn read(name: &str, value: &Value) -> Result<Self> {
        match value {
            Value::Text(text) => Ok(text.clone()),
            Value::Number(number) => Ok(number.to_string()),
            _ => Err(value.is_not(name, "a string or a number")),
        }
    }

    fn kind() -> Kind {
        Kind::Label
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn read(name: &str, value: &Value) -> Result<Self> {
        T::read(name, value).map(Some)
    }

    fn kind() -> Kind {
        T::kind()
    }

    fn check(&self, name: &str, space: Space) -> Result<()> {
        self.iter().try_for_each(|value| value.check(name, space))
    }
}

impl<T: FromValue> FromValue for Vec<T> {
    fn read(name: &str, value: &Value) -> Result<Self> {
        let is_alone = T::STANDS_ALONE && !matches!(value, Value::List(_));
        let items = if is_alone { std::slice::from_ref(value) } else { value.list(name)? };
        items.iter().map(|item| T::read(name, item)).collect()
    }

    fn kind() -> Kind {
        let list = Kind::List(T::kind().into());
        if T::STANDS_ALONE { Kind::Either(vec![T::kind(), list]) } else { list }
    }
}

impl<T: FromValue> FromValue for [T; 2] {
    fn read(name: &str, value: &Value) -> Result<Self> {
        let [first, second] = value.pair(name, "a list of two")?;
        Ok([T::read(name, first)?, T::read(name, second)?])
    }

    fn kind() -> Kind {
        Kind::Pair(T::kind().into())
    }
}

/// The axes that wrap around, given as letters such as `xy`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wrap(pub Vec<Axis>);

/// Coordinates that have not yet been checked against a map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Position(pub Vec<f64>);

impl Deref for Position {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.0
    }
}

impl FromIterator<f64> for Position {
    fn from_iter<I: IntoIterator<Item = f64>>(coordinates: I) -> Self {
        Self(coordinates.into_iter().collect())
    }
}
