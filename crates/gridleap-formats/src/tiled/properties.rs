//! What properties say of walking: `collides`, `walkable` and `cost`.

use super::document::{Property, PropertyValue};
use crate::names::sounds_solid;
use crate::wording::quoted;
use std::rc::Rc;

/// What a tile, an object or a layer says of walking there.
#[derive(Default, Clone)]
pub struct Passage {
    pub blocks: Option<bool>,
    /// Whether it is open by the property `walkable`, rather than by `collides`.
    pub is_walkable: bool,
    pub cost: Option<f64>,
    /// What might have said more.
    pub doubt: Option<Doubt>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// No project is at hand to define this class.
    Class(Rc<str>),
    /// Says which property has a value of the wrong kind.
    Value(Rc<str>),
}

impl Passage {
    /// What these properties say, or else the members that are set inside them.
    pub fn written(properties: &[Property]) -> Self {
        let inside = properties.iter().filter_map(|property| match &property.value {
            PropertyValue::Members { members, .. } => Some(Self::written(members)),
            PropertyValue::Text(_) => None,
        });
        Self::direct(properties).or(&inside.fold(Self::default(), Self::and))
    }

    /// What these properties say, without their members.
    pub fn direct(properties: &[Property]) -> Self {
        properties.iter().filter_map(Self::of).fold(Self::default(), Self::and)
    }

    fn of(Property { name, value }: &Property) -> Option<Self> {
        let PropertyValue::Text(text) = value else { return None };
        let name = name.trim();
        let unclear = |expected| {
            let message = format!("{name} should be {expected}, not {}", quoted(text));
            Self { doubt: Some(Doubt::Value(message.into())), ..Self::default() }
        };
        Some(match (&*name.to_ascii_lowercase(), flag(text)) {
            ("cost", _) => match text.trim().parse() {
                Ok(cost) => Self { cost: Some(cost), ..Self::default() },
                Err(_) => unclear("a number"),
            },
            ("walkable", Some(is_walkable)) => Self { is_walkable, ..Self::blocking(!is_walkable) },
            ("walkable" | "collides", None) => unclear("true or false"),
            (_, Some(blocks)) if sounds_solid(name) => Self::blocking(blocks),
            _ => return None,
        })
    }

    pub fn blocking(blocks: bool) -> Self {
        Self { blocks: Some(blocks), ..Self::default() }
    }

    /// Takes what this leaves unsaid from what it inherits.
    pub fn or(self, inherited: &Self) -> Self {
        Self {
            blocks: self.blocks.or(inherited.blocks),
            is_walkable: if self.blocks.is_some() { self.is_walkable } else { inherited.is_walkable },
            cost: self.cost.or(inherited.cost),
            doubt: self.doubt.or_else(|| inherited.doubt.clone()),
        }
    }

    /// Joins two of equal rank. If either blocks, the whole does.
    pub fn and(self, other: Self) -> Self {
        let blocks = self.blocks.max(other.blocks);
        let is_walkable = blocks == Some(false) && (self.is_walkable || other.is_walkable);
        Self { blocks, is_walkable, ..self.or(&other) }
    }
}

fn flag(value: &str) -> Option<bool> {
    match &*value.trim().to_ascii_lowercase() {
        "true" | "1" | "yes" => Some(true),
        "false" | "0" | "no" => Some(false),
        _ => None,
    }
}
