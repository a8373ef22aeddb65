//! The cells of `TileMapLayer`s.

use super::layout::add_layout;
use super::{Canvas, node_of_class, option};
use crate::values::{one_or_many, rectangle, value};
use godot::prelude::*;
use gridleap::{Bounds, Cell, Point};
use gridleap_host::{Entries, Error, Position, Result, Source, Space, cell, kind};
use std::collections::HashMap;
use std::collections::hash_map::Entry;

const OPTIONS: [&str; 7] =
    ["physics_layer", "solid_data", "walkable_data", "cost_data", "kind_data", "empty_is_wall", "region"];

/// What one tile says of its cell.
#[derive(Clone, Copy, Default)]
struct Tile {
    is_wall: bool,
    cost: Option<f64>,
    kind: Option<u8>,
}

impl Tile {
    fn over(self, below: Self) -> Self {
        Self { is_wall: self.is_wall || below.is_wall, cost: self.cost.or(below.cost), kind: self.kind.or(below.kind) }
    }
}

/// Where in one layer's tile set to look.
struct Legend {
    physics_layers: std::ops::Range<i64>,
    /// The numbers of the layers of custom data that make walls, floors, costs and kinds.
    data_layers: [Option<i64>; 4],
}

impl Legend {
    fn new(layer: &Gd<Object>, entries: &Entries) -> Result<Self> {
        let mut tile_set = tile_set(layer)?;
        let mut data_layers = [None; 4];
        for (number, name) in data_layers.iter_mut().zip(&OPTIONS[1..]) {
            let name = option::<String>(entries, name)?;
            let found =
                name.map(|name| tile_set.call("get_custom_data_layer_by_name", &[name.to_variant()]).to::<i64>());
            *number = found.filter(|&number| number >= 0);
        }
        let count = tile_set.call("get_physics_layers_count", &[]).to::<i64>();
        let goes_by_data = OPTIONS[1..3].iter().any(|name| super::entry(entries, name).is_some());
        let physics_layers = match option::<u32>(entries, "physics_layer")?.map(i64::from) {
            Some(chosen) => chosen..count.min(chosen + 1),
            None if goes_by_data || !layer.get("collision_enabled").booleanize() => 0..0,
            None => 0..count,
        };
        Ok(Self { physics_layers, data_layers })
    }

    fn read(&self, data: &mut Gd<Object>) -> Result<Tile> {
        let [solid, walkable, cost, its_kind] = self
            .data_layers
            .map(|layer| layer.map(|layer| data.call("get_custom_data_by_layer_id", &[layer.to_variant()])));
        let has_shape = |layer: i64| data.call("get_collision_polygons_count", &[layer.to_variant()]).booleanize();
        // Custom data that was never set is 0.
        let number = |given: Option<Variant>, name| given.filter(Variant::booleanize).map(|it| value(&it).number(name));
        Ok(Tile {
            is_wall: solid.is_some_and(|it| it.booleanize())
                || walkable.is_some_and(|it| !it.booleanize())
                || self.physics_layers.clone().any(has_shape),
            cost: number(cost, "a tile's cost").transpose()?,
            kind: number(its_kind, "a tile's kind").map(|number| kind(number?)).transpose()?,
        })
    }
}

pub(super) fn tile_set(layer: &Gd<Object>) -> Result<Gd<Object>> {
    layer.get("tile_set").try_to().map_err(|_| Error::invalid("the TileMapLayer has no tile set"))
}

/// Refuses an option that names what no layer has, which is most likely misspelt.
fn check_names(legends: &[Legend], entries: &Entries) -> Result<()> {
    let is_found = |place: usize| match place {
        0 => legends.iter().any(|legend| !legend.physics_layers.is_empty()),
        _ => legends.iter().any(|legend| legend.data_layers[place - 1].is_some()),
    };
    for (place, name) in OPTIONS[..5].iter().enumerate() {
        if let Some(given) = super::entry(entries, name).filter(|_| !is_found(place)) {
            return Err(Error::invalid(format!("{name} is {given}, but the tile set has no such layer")));
        }
    }
    Ok(())
}

fn region(layers: &[Gd<Object>], entries: &Entries) -> Result<Bounds> {
    if let Some([corner, opposite]) = option::<[Position; 2]>(entries, "region")? {
        let space = Space::endless(2);
        return Ok(Bounds::new(space.point("the corner", &corner)?, space.point("the corner", &opposite)?));
    }
    let used = layers.iter().map(|layer| layer.clone().call("get_used_rect", &[]).to::<Rect2i>());
    let used = used.filter(|used| used.has_area()).reduce(Rect2i::merge);
    used.map(rectangle).ok_or_else(|| Error::invalid("there are no tiles, so the map needs a region"))
}

/// The map of one layer or an array of them, of which later ones lie on top.
pub fn read_layers(given: &Variant, entries: &mut Entries) -> Result<Source> {
    let layers = one_or_many(given).iter().map(|it| node_of_class(it, "TileMapLayer")).collect::<Result<Vec<_>>>()?;
    add_layout(layers.first().ok_or_else(|| Error::invalid("the array has no layers"))?, entries)?;
    let legends = layers.iter().map(|layer| Legend::new(layer, entries)).collect::<Result<Vec<_>>>()?;
    check_names(&legends, entries)?;
    let background = if option(entries, "empty_is_wall")? == Some(true) { Cell::Wall } else { Cell::Open(1.0) };
    let mut canvas = Canvas::new(region(&layers, entries)?, 2, background)?;

    let (mut stacks, get_tile) = (HashMap::<Vector2i, Tile>::new(), StringName::from("get_cell_tile_data"));
    for (mut layer, legend) in layers.into_iter().zip(legends) {
        let mut known = HashMap::new();
        for at in layer.call("get_used_cells", &[]).to::<Array<Vector2i>>().iter_shared() {
            // A tile that is a scene has no data.
            let tile = match layer.call(&get_tile, &[at.to_variant()]).try_to::<Gd<Object>>() {
                Ok(mut data) => match known.entry(data.instance_id()) {
                    Entry::Occupied(tile) => *tile.get(),
                    Entry::Vacant(slot) => *slot.insert(legend.read(&mut data)?),
                },
                Err(_) => Tile::default(),
            };
            stacks.entry(at).and_modify(|below| *below = tile.over(*below)).or_insert(tile);
        }
    }
    for (at, tile) in stacks {
        let cost = if tile.is_wall { f64::INFINITY } else { tile.cost.unwrap_or(1.0) };
        canvas.set(Point::new(at.x, at.y, 0), cell(cost), tile.kind.unwrap_or(0));
    }
    canvas.into_source(entries, &OPTIONS)
}
