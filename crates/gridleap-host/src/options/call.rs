//! How the table of query options becomes a struct that each kind of call fills in by name.

use crate::error::{Error, Result};
use crate::names::{position, unknown};

/// The rows of this name hold what is given in place of goals. No call takes them by name.
pub(super) const GOAL: &str = "goal";

/// A kind of call, which takes some of the options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    /// `find`, `distance` and `search`.
    Find,
    /// `find_many`.
    Batch,
    /// `range` and `field`.
    Field,
    /// `is_connected`.
    Connected,
    /// `line_of_sight` and `warm_up`.
    Sight,
    /// `rest_of`, `price` and `is_path_open`.
    Price,
    /// One that is not known yet. Each call then refuses the options that it would ignore.
    Any,
}

impl Call {
    /// The bit of each of these calls.
    pub(super) const fn set(calls: &[Self]) -> u8 {
        if let [first, rest @ ..] = calls { 1 << *first as u8 | Self::set(rest) } else { 0 }
    }

    #[inline]
    pub(super) fn is_in(self, set: u8) -> bool {
        if self == Self::Any { set != 0 } else { set & 1 << self as u8 != 0 }
    }

    /// The rows that this call takes.
    fn names(self, rows: &'static [(&'static str, u8)]) -> impl Iterator<Item = &'static str> + Clone {
        rows.iter().filter(move |row| self.is_in(row.1) && row.0 != GOAL).map(|row| row.0)
    }

    /// The exact name of the option that this call knows as `given`.
    pub(super) fn find(self, rows: &'static [(&'static str, u8)], given: &str) -> Result<&'static str> {
        let name = position(self.names(rows), given).and_then(|at| self.names(rows).nth(at));
        name.ok_or_else(|| {
            let is_first = |&(at, name): &(usize, &str)| position(self.names(rows), name) == Some(at);
            unknown("option", given, self.names(rows).enumerate().filter(is_first).map(|row| row.1))
        })
    }

    #[cold]
    pub(crate) fn refuse_function(self, option: &str) -> Error {
        self.refuse(&format!("a function for {option}"))
    }

    #[cold]
    pub(crate) fn refuse(self, option: &str) -> Error {
        let call = match self {
            Self::Find => "a single search",
            Self::Batch => "a batch",
            Self::Field => "a range or field",
            Self::Connected => "is_connected",
            Self::Sight => "line_of_sight",
            Self::Price => "checking a path",
            Self::Any => "any call",
        };
        Error::conflict(option, call)
    }
}

/// Declares `QueryOptions` and `Callback`. Each row ends with the calls that take it.
///
/// A value is `name: Type`. A function is `name: Variant(cells) -> kind of answer`. The two may share
/// a name.
macro_rules! query_options {
    (
        values { $($(#[doc = $help:literal])+ $field:ident: $type:ty, $calls:expr,)* }
        functions { $($(#[doc = $about:literal])+ $function:ident: $variant:ident($cells:literal) -> $answer:expr, $callers:expr,)* }
    ) => {
        /// The options of every call that asks about a map or a world, except for functions.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct QueryOptions {
            $($(#[doc = $help])+ pub $field: $type,)*
        }

        /// A function that a host may give.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Callback {
            $($(#[doc = $about])+ $variant,)*
        }

        const ROWS: &[(&str, u8)] = &[
            $((stringify!($field), Call::set(&$calls)),)*
            $((stringify!($function), Call::set(&$callers)),)*
        ];

        impl Callback {
            /// Every one, each at the place of its number.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name of its option.
            pub fn name(self) -> &'static str {
                [$(stringify!($function)),*][self as usize]
            }

            /// Whether this call takes it.
            #[inline]
            pub fn suits(self, call: Call) -> bool {
                call.is_in(const { [$(Call::set(&$callers)),*] }[self as usize])
            }
        }

        impl QueryOptions {
            /// Sets an option of this call, whose name is in any letter case, with or without `_`.
            ///
            /// If the value is a function, the binding is to keep it as the callback returned.
            pub fn take(&mut self, call: Call, name: &str, value: &Value) -> Result<Option<Callback>> {
                let name = match (call.find(ROWS, name), value) {
                    // Another call's option may be given as nothing.
                    (Err(_), Value::Nil) if Call::Any.find(ROWS, name).is_ok() => return Ok(None),
                    (_, Value::Function) if call == Call::Batch => return Err(call.refuse_function(name)),
                    (found, _) => found?,
                };
                let callback = Callback::ALL.iter().find(|callback| callback.suits(call) && callback.name() == name);
                match (name, value) {
                    (_, Value::Nil) => {}
                    (_, Value::Function) if callback.is_some() => return Ok(callback.copied()),
                    $((stringify!($field), _) => self.$field = FromValue::read(name, value)?,)*
                    _ => return Err($crate::error::Error::WrongType(format!("{name} must be a function, not {value}"))),
                }
                Ok(None)
            }

            /// Describes the options of a call, for type stubs and flags.
            pub fn specs(call: Call) -> Vec<Spec> {
                let mut specs: Vec<Spec> = vec![];
                for (calls, spec) in [
                    $((Call::set(&$calls), Spec::new(stringify!($field), concat!($($help),+), <$type>::kind())),)*
                    $((Call::set(&$callers), Spec::new(stringify!($function), concat!($($about),+), Kind::Function($cells, $answer.into()))),)*
                ] {
                    match specs.iter_mut().find(|earlier| earlier.name == spec.name) {
                        _ if !call.is_in(calls) || spec.name == $crate::options::call::GOAL => {}
                        Some(earlier) => earlier.kind = Kind::Either(vec![earlier.kind.clone(), spec.kind]),
                        None => specs.push(spec),
                    }
                }
                specs
            }

            /// Refuses an option that this call would ignore, and cells that do not suit the map.
            #[inline(always)]
            fn check_rows(&self, call: Call, space: Space) -> Result<()> {
                $(
                    if !call.is_in(const { Call::set(&$calls) }) && self.$field != <$type>::default() {
                        return Err(call.refuse(stringify!($field)));
                    }
                    self.$field.check(stringify!($field), space)?;
                )*
                Ok(())
            }
        }
    };
}

pub(super) use query_options;
