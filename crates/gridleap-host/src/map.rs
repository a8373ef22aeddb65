use crate::{MoveOptions, Options, Result, Space, Value, parse_wrap};
use gridleap::{Axis, Map};

/// The settings of a whole map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapOptions {
    /// The way of moving; as [`Value`]s, its options stand beside the others.
    pub movement: MoveOptions,
    /// The coordinates of the first cell.
    pub origin: Option<Vec<f64>>,
    /// The axes to wrap around.
    pub wrap: Vec<Axis>,
}

impl MapOptions {
    /// A new map with these settings. It keeps its own pattern of moves if none is given.
    pub fn apply(&self, mut map: Map) -> Result<Map> {
        if let Some(origin) = &self.origin {
            let origin = Space::endless(map.dimensions()).point("the origin", origin)?;
            map = map.with_origin(origin)?;
        }
        map.set_movement(self.movement.movement(map.movement())?)?;
        if !self.wrap.is_empty() {
            map.set_wrap(&self.wrap)?;
        }
        Ok(map)
    }
}

impl Options for MapOptions {
    fn names() -> impl Iterator<Item = &'static str> {
        MoveOptions::names().chain(["origin", "wrap"])
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<()> {
        match name {
            "origin" => self.origin = Some(value.numbers(name)?),
            "wrap" => self.wrap = parse_wrap(value.text(name)?)?,
            _ => self.movement.set(name, value)?,
        }
        Ok(())
    }
}
