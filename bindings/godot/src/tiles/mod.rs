//! Maps from the engine's nodes. They are called by name, so that their classes need not be generated.

mod grid_map;
mod layer;
mod layout;

pub use grid_map::read_grid_map;
pub use layer::read_layers;

use crate::values::value;
use godot::prelude::*;
use gridleap::{Bounds, Cell, Map, Point};
use gridleap_host::{Entries, Error, FromValue, MapOptions, Options, Result, Source, Value, arrays};

/// The object, if it is of the engine's class of this name.
fn node_of_class(given: &Variant, class: &str) -> Result<Gd<Object>> {
    let node = given.try_to::<Gd<Object>>().ok().filter(|node| node.is_class(class));
    node.ok_or_else(|| Error::WrongType(format!("a {class} is needed, not {}", value(given))))
}

fn entry<'a>(entries: &'a Entries, name: &str) -> Option<&'a Value> {
    entries.iter().find(|entry| entry.0 == name && entry.1 != Value::Nil).map(|entry| &entry.1)
}

/// An option that the facade's tables do not have.
fn option<T: FromValue>(entries: &Entries, name: &str) -> Result<Option<T>> {
    entry(entries, name).map(|given| T::read(name, given)).transpose()
}

/// The cells of a box, as a node's tiles are laid on them.
struct Canvas {
    area: Bounds,
    size: Vec<u32>,
    cells: Vec<Cell>,
    kinds: Vec<u8>,
}

impl Canvas {
    fn new(area: Bounds, dimensions: usize, background: Cell) -> Result<Self> {
        let size = gridleap_host::size(&[0, 1, 2].map(|axis| arrays::side(area, axis) as f64)[..dimensions])?;
        let volume = arrays::volume(area);
        Ok(Self { area, size, cells: arrays::filled(volume, background)?, kinds: arrays::filled(volume, 0)? })
    }

    fn set(&mut self, at: Point, cell: Cell, kind: u8) {
        if self.area.contains(at) {
            let index = arrays::index(self.area, at);
            (self.cells[index], self.kinds[index]) = (cell, kind);
        }
    }

    /// `others` names the entries that are not a map's options.
    fn into_source(self, entries: &Entries, others: &[&str]) -> Result<Source> {
        let options = MapOptions::read(entries, others)?;
        if options.origin.is_some() {
            return Err(Error::conflict("origin", "a node, whose cells keep their coordinates"));
        }
        let map = Map::from_fn(&self.size, |at| self.cells[arrays::index(self.area, self.area.min + at)])?;
        let mut source = Source::new(map.with_origin(self.area.min)?, &options)?;
        if self.kinds.iter().any(|&kind| kind != 0) {
            source.paint_kinds(self.area, &self.kinds)?;
        }
        Ok(source)
    }
}
