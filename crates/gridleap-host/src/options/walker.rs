//! The option for a body that stands on the ground.

use super::kinds::{FromValue, Kind};
use super::table::{Options, options};
use crate::error::Result;
use crate::names::{Named, unknown};
use crate::value::Value;
use gridleap::{Up, Walker};

options! {
    struct WalkerDetails {
        /// The cells that the body covers, from the feet up. The default is 2.
        height: Option<u32>,
        /// How much higher a move may land. The default is 1.
        climb: Option<u32>,
        /// How much lower a move may land. The default is 3.
        drop: Option<u32>,
        /// How many columns a jump may pass over. The default is 0.
        gap: Option<u32>,
        /// Which way is up. The default is z among voxels, and -y on a flat map.
        up: Option<Up>,
        /// The kinds of cell in which it stands without ground, and may move one cell up or down.
        ladders: Vec<u8>,
    }
}

/// A walker or, from `false`, none, which takes away the one that a profile would have from its map.
#[derive(Clone, Debug, PartialEq)]
pub struct Walking(pub Option<Walker>);

impl FromValue for Walking {
    fn read(name: &str, value: &Value) -> Result<Self> {
        let given = match value {
            &Value::Bool(walks) => return Ok(Self(walks.then(Walker::default))),
            // Lua has one empty table for both.
            Value::List(items) if items.is_empty() => WalkerDetails::default(),
            Value::Table(entries) => WalkerDetails::read(entries, &[])?,
            _ => return Err(value.is_not(name, "a table of height, climb, drop, gap, up and ladders")),
        };
        let usual = Walker::default();
        Ok(Self(Some(Walker {
            height: given.height.unwrap_or(usual.height),
            climb: given.climb.unwrap_or(usual.climb),
            drop: given.drop.unwrap_or(usual.drop),
            gap: given.gap.unwrap_or(usual.gap),
            up: given.up,
            ladders: given.ladders,
        })))
    }

    fn kind() -> Kind {
        Kind::Either(vec![Kind::Table("Walker", WalkerDetails::specs()), Kind::Flag])
    }
}

impl Named for Up {
    const WHAT: &str = "up";
    const NAMES: &[(&str, Self)] = &[
        ("x", Self::X),
        ("y", Self::Y),
        ("z", Self::Z),
        ("-x", Self::MinusX),
        ("-y", Self::MinusY),
        ("-z", Self::MinusZ),
    ];

    /// The sign is part of the name, which it is of no other.
    fn parse(name: &str) -> Result<Self> {
        let up = Self::NAMES.iter().find(|up| up.0.eq_ignore_ascii_case(name.strip_prefix('+').unwrap_or(name)));
        up.map(|up| up.1).ok_or_else(|| unknown(Self::WHAT, name, Self::NAMES.iter().map(|up| up.0)))
    }
}
