//! How a table of options becomes a struct that can be filled in by name.

use super::kinds::Spec;
use crate::error::Result;
use crate::names::{same_name, unknown};
use crate::value::Value;

/// A struct whose fields can be set by name.
pub trait Options: Default {
    /// The name of every option.
    fn names() -> impl Iterator<Item = &'static str>;

    /// Sets the option that has exactly this one of [`Self::names`].
    fn set(&mut self, name: &str, value: &Value) -> Result<()>;

    /// Describes every option, for type stubs and flags.
    fn specs() -> Vec<Spec> {
        vec![]
    }

    /// Reads options whose names are in any letter case, with or without `_`.
    ///
    /// `others` names those that the binding reads itself. Any other unknown name is an error.
    fn read(entries: &[(String, Value)], others: &[&str]) -> Result<Self> {
        let mut options = Self::default();
        for (given, value) in entries.iter().filter(|entry| !others.contains(&entry.0.as_str())) {
            let names = Self::names().map(|name| -> &str { name }).chain(others.iter().copied());
            let name = Self::names().find(|name| same_name(name, given));
            let name = name.ok_or_else(|| unknown("option", given, names))?;
            if !matches!(value, Value::Nil) {
                options.set(name, value)?;
            }
        }
        Ok(options)
    }
}

/// Declares a struct of options, or with `impl` describes a struct of another crate.
///
/// A row is `name: Type` or `name | other_name: Type`. The options of each `..group: Type` stand
/// beside the struct's own.
macro_rules! options {
    (
        $(#[$meta:meta])* $visibility:vis struct $name:ident {
            $($(#[doc = $help:literal])+ $field:ident $(| $alias:ident)?: $type:ty,)*
            $(.. $(#[$group_meta:meta])+ $group:ident: $group_type:ty,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default)]
        $visibility struct $name {
            $($(#[doc = $help])+ pub $field: $type,)*
            $($(#[$group_meta])+ pub $group: $group_type,)*
        }

        options! {
            impl $name { $($(#[doc = $help])+ $field $(| $alias)?: $type,)* $(..$group: $group_type,)* }
        }
    };
    (
        impl $name:ty {
            $($(#[doc = $help:literal])+ $field:ident $(| $alias:ident)?: $type:ty,)*
            $(..$group:ident: $group_type:ty,)*
        }
    ) => {
        impl Options for $name {
            fn names() -> impl Iterator<Item = &'static str> {
                let own: &[&str] = &[$(stringify!($field), $(stringify!($alias),)?)*];
                std::iter::empty()$(.chain(<$group_type>::names()))*.chain(own.iter().copied())
            }

            fn set(&mut self, name: &str, value: &Value) -> Result<()> {
                match name {
                    $(stringify!($field) $(| stringify!($alias))? => {
                        FromValue::read(name, value).map(|value| self.$field = value)
                    })*
                    $(_ if <$group_type>::names().any(|known| known == name) => self.$group.set(name, value),)*
                    _ => unreachable!("only the table's names are set"),
                }
            }

            fn specs() -> Vec<$crate::options::kinds::Spec> {
                let mut specs = vec![];
                $(specs.extend(<$group_type>::specs());)*
                $(specs.extend([stringify!($field) $(, stringify!($alias))?].map(|name| {
                    $crate::options::kinds::Spec::new(name, concat!($($help),+), <$type>::kind())
                }));)*
                specs
            }
        }
    };
}

pub(super) use options;
