//! The properties `walkable`, `collides` and `cost`, and tiles' collision shapes.

use super::data::TILE_ID;
use super::{fetch, json, xml};
use crate::error::quoted;
use crate::legend::sounds_solid;
use crate::{Companions, Error};
use gridleap::Cell;
use std::collections::HashMap;

#[derive(Default)]
pub struct Tileset {
    pub first_id: u32,
    /// The file that holds an external tileset.
    pub source: Option<String>,
    pub properties: Vec<Property>,
}

pub struct Property {
    /// The tile's id within its tileset.
    pub tile: u32,
    pub name: String,
    pub value: String,
}

impl Property {
    /// A name for collision shapes that no property of a user's would have.
    const SHAPE: &str = "<objectgroup>";

    /// Says that a tile has a shape from Tiled's collision editor.
    pub fn shape(tile: u32) -> Self {
        Self { tile, name: Self::SHAPE.into(), value: String::new() }
    }
}

#[derive(Default, Clone, Copy)]
struct Tile {
    walkable: Option<bool>,
    collides: Option<bool>,
    cost: Option<f64>,
}

impl Tile {
    fn is_marked_blocking(self) -> bool {
        self.walkable == Some(false) || self.collides == Some(true)
    }

    /// A tile with none of the properties is listed only for its collision shape.
    fn blocks(self) -> bool {
        self.is_marked_blocking() || matches!(self, Self { walkable: None, collides: None, cost: None })
    }
}

/// The tiles that have any of the properties or a shape, by global id.
#[derive(Default)]
pub struct Tiles {
    tiles: HashMap<u32, Tile>,
    some_block: bool,
    some_walkable: bool,
}

impl Tiles {
    pub fn add(&mut self, tileset: &Tileset, companions: &mut Companions) -> Result<(), Error> {
        let external = tileset.source.as_deref();
        let external =
            external.map(|path| fetch("tileset", path, companions, xml::tileset, json::tileset)).transpose()?;
        for Property { tile: id, name, value } in external.as_ref().unwrap_or(&tileset.properties) {
            let is_synonym = sounds_solid(name) && flag(value).is_some();
            let name = if is_synonym { "collides".into() } else { name.trim().to_ascii_lowercase() };
            if !["walkable", "collides", "cost", Property::SHAPE].contains(&&*name) {
                continue;
            }
            let bad =
                |expected| Error::new(format_args!("tile {id}: {name} should be {expected}, not {}", quoted(value)));
            let flag = || flag(value).ok_or_else(|| bad("true or false"));
            let tile = self.tiles.entry(tileset.first_id.saturating_add(*id)).or_default();
            match &*name {
                "walkable" => tile.walkable = Some(flag()?),
                "collides" => tile.collides = Some(flag()?),
                "cost" => tile.cost = Some(value.trim().parse().map_err(|_| bad("a number"))?),
                _ => {}
            }
            self.some_block |= tile.is_marked_blocking();
            self.some_walkable |= tile.walkable == Some(true);
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    pub fn describes(&self, id: u32) -> bool {
        self.tiles.contains_key(&id)
    }

    /// Whether a tile object, whose id may have flag bits, is marked as blocking or has a collision shape.
    pub fn blocks(&self, id: u32) -> bool {
        self.tiles.get(&(id & TILE_ID)).is_some_and(|tile| tile.blocks())
    }

    pub fn cell(&self, id: u32) -> Cell {
        match self.tiles.get(&id) {
            Some(tile) if tile.blocks() => Cell::Wall,
            Some(tile) => Cell::Open(tile.cost.unwrap_or(1.0)),
            // Tilesets that mark only what is walkable mean that the rest is not.
            None if self.some_walkable && !self.some_block => Cell::Wall,
            None => Cell::FLOOR,
        }
    }

    /// In a stack of tiles the heaviest decides, and among equals the top one.
    pub fn weight(&self, id: u32) -> u8 {
        match self.tiles.get(&id) {
            Some(tile) if tile.blocks() => 4,
            Some(Tile { cost: Some(_), .. }) => 3,
            Some(_) => 2,
            None => u8::from(id != 0),
        }
    }
}

fn flag(value: &str) -> Option<bool> {
    match &*value.trim().to_ascii_lowercase() {
        "true" | "1" | "yes" => Some(true),
        "false" | "0" | "no" => Some(false),
        _ => None,
    }
}

/// What the last of an object's or a layer's properties that speaks of blocking says.
pub fn blocking(properties: &[(String, String)]) -> Option<bool> {
    properties.iter().rev().find_map(|(name, value)| match flag(value)? {
        flag if sounds_solid(name) => Some(flag),
        flag => name.trim().eq_ignore_ascii_case("walkable").then_some(!flag),
    })
}
