//! Map files, with options spelled as in a programming language.

use crate::{Error, MapOptions, MoveOptions, Moves, Options, Result, Value};
use gridleap::{Map, Movement};
use gridleap_formats::{Layout, MapFile};

/// How to read a map file, and the settings of the map that it becomes.
#[derive(Clone, Debug, Default)]
pub struct FileOptions {
    /// For `gridleap_formats::load` or `read`. As [`Value`]s, `walkable` and `walls` are each a cell
    /// value or a list of them, and `costs` is a table from cell values to costs.
    pub file: gridleap_formats::Options,
    /// The map's settings; as [`Value`]s, they stand beside the others.
    pub map: MapOptions,
}

impl FileOptions {
    /// The file's map with these settings.
    pub fn build(&self, file: &MapFile) -> Result<Map> {
        let map = file.to_map()?.with_movement(self.map.movement.movement_on(file.layout())?)?;
        MapOptions { movement: MoveOptions::default(), ..self.map.clone() }.apply(map)
    }
}

impl MoveOptions {
    /// The movement described, for cells that sit together as in a file's layout.
    pub fn movement_on(&self, layout: Layout) -> Result<Movement> {
        let is_custom = self.offsets.is_some() || self.move_lists.is_some();
        match (layout, self.moves) {
            (Layout::Staggered(_), _) if self.step_size.is_some_and(|size| size != 1.0) => {
                Err(Error::conflict("a step size", "a staggered map"))
            }
            (Layout::Staggered(shifts), None | Some(Moves::Four | Moves::Eight)) if !is_custom => {
                let diamonds = Movement::staggered(shifts, self.moves != Some(Moves::Four));
                Self { moves: None, ..self.clone() }.movement(&diamonds)
            }
            (Layout::Hex(_) | Layout::Staggered(_), Some(Moves::Four | Moves::Eight | Moves::Knight)) => {
                Err(Error::conflict("moves for square cells", "a map whose cells are not squares"))
            }
            _ => self.movement(&layout.movement()),
        }
    }
}

impl Options for FileOptions {
    fn names() -> impl Iterator<Item = &'static str> {
        ["format", "layer", "level", "walkable", "walls", "costs", "grey_cost"].into_iter().chain(MapOptions::names())
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<()> {
        let label = |value: &Value| match value {
            Value::Text(text) => Ok(text.clone()),
            Value::Number(number) => Ok(number.to_string()),
            _ => Err(value.is_not(name, "a string or a number")),
        };
        let labels =
            || value.list(name).unwrap_or(std::slice::from_ref(value)).iter().map(label).collect::<Result<_>>();
        match (name, value) {
            ("format", _) => self.file.format = Some(value.text(name)?.parse()?),
            ("layer", _) => self.file.layer = Some(label(value)?),
            ("level", _) => self.file.level = Some(label(value)?),
            ("walkable", _) => self.file.walkable = labels()?,
            ("walls", _) => self.file.walls = labels()?,
            ("grey_cost", _) => self.file.grey_cost = Some(value.number(name)?),
            ("costs", Value::Table(costs)) => {
                let costs = costs.iter().map(|(label, cost)| Ok((label.clone(), cost.number("a cost")?)));
                self.file.costs = costs.collect::<Result<_>>()?;
            }
            ("costs", _) => return Err(value.is_not(name, "a table from cell values to costs")),
            _ => self.map.set(name, value)?,
        }
        Ok(())
    }
}

impl From<gridleap_formats::Error> for Error {
    fn from(error: gridleap_formats::Error) -> Self {
        Self::invalid(error.with_keywords())
    }
}
