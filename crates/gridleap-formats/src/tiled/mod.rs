//! Tiled maps. A cell's value is its global tile id without the flag bits, and 0 is no tile.
//! A cell under an object or a whole layer that blocks has the value `object`.
//!
//! `xml` and `json` parse their syntax into one [`Document`], which this module turns into values.

mod data;
mod document;
mod elements;
mod json;
mod objects;
mod properties;
mod stamp;
mod xml;

use crate::error::{listed, quoted};
use crate::legend::hints_at_solid;
use crate::values::Values;
use crate::{Companions, Contents, Error, Options, Value, lines};
use document::{Document, Layer};
use gridleap::Cell;
use objects::Sieve;
use properties::Tiles;
use stamp::Stamp;

fn is_json(text: &str) -> bool {
    text.chars().find(|c| matches!(c, '{' | '<')) == Some('{')
}

pub fn read(
    text: &str,
    options: &Options,
    companions: &mut Companions,
    contents: &mut Contents,
) -> Result<Values, Error> {
    let mut document = if is_json(text) { json::map(text)? } else { xml::map(text)? };
    if document.layers.is_empty() || document.infinite && !document.layers.iter().any(Layer::has_tiles) {
        return Err(Error::new("the map has no tile layer"));
    }
    document.number_namesakes();
    contents.layers = document.layers.iter().map(|layer| layer.path.clone()).collect();

    let names_walls = !options.walls.is_empty() || !options.walkable.is_empty();
    let names_ids = names_walls || !options.costs.is_empty();
    let mut tiles = Tiles::default();
    let mut unread: Vec<Error> = document.tilesets.iter().filter_map(|set| tiles.add(set, companions).err()).collect();
    if options.layer.is_none() && !names_walls && !unread.is_empty() {
        return Err(unread.remove(0));
    }
    let mut sieve = Sieve::new(&tiles, companions);
    let mut says_what_blocks = !tiles.is_empty();
    let layers = match &options.layer {
        Some(wanted) => document.layers_called(wanted)?,
        None => {
            for layer in &document.layers {
                says_what_blocks |= layer.is_wall_of_tiles() || !sieve.walls(layer, false)?.is_empty();
            }
            let tile_layers = document.layers.iter().filter(|layer| layer.has_tiles()).count();
            if tile_layers != 1 && (names_walls || !says_what_blocks) {
                let names = listed(contents.layers.iter().map(|path| quoted(path)));
                return Err(Error::choice(format_args!("choose the layer that has the walls with --layer: {names}")));
            }
            document.layers.iter().collect()
        }
    };
    let (mut values, ids) = document.paint(&layers, &tiles)?;
    if options.layer.is_none() && says_what_blocks && !names_walls {
        layers.iter().try_for_each(|layer| refuse_unmarked_walls(layer, &tiles))?;
    }

    // A layer with no gaps is ground, so making all of it a wall cannot be what is meant.
    let has_tiles = layers.iter().any(|layer| layer.has_tiles());
    let is_ground = values.find(|code| code == 0).next().is_none();
    if has_tiles && !names_walls && (is_ground || names_ids) && !unread.is_empty() {
        return Err(unread.remove(0));
    }
    contents.notes.extend(unread.iter().map(|error| format!("{error}; its tile properties are not used")));
    let is_described_ground = is_ground && ids.iter().any(|&id| tiles.describes(id));
    let is_wall_layer = options.layer.is_some() && !names_ids && !is_described_ground;
    let value = |&id: &u32| {
        let cell = match id {
            0 if is_wall_layer || tiles.is_empty() => Some(Cell::FLOOR),
            _ if is_wall_layer => Some(Cell::Wall),
            _ => (names_ids || says_what_blocks).then(|| tiles.cell(id)),
        };
        if id == 0 { Value::new(0, cell).named("empty") } else { Value::new(id, cell) }
    };
    values.palette = ids.iter().map(value).collect();

    let chosen = is_wall_layer || options.layer.is_some() && !has_tiles;
    let mut stamp = Stamp::new(&document, &mut values)?;
    for layer in layers {
        if options.layer.is_none() {
            if layer.is_wall_of_tiles() && !names_walls {
                stamp.tiles(layer, |id| !tiles.describes(id))?;
            }
            if let Some(object) = layer.objects.iter().flatten().find(|object| object.may_be_terrain()) {
                let note =
                    format_args!("the cost of object {} is not terrain; for that, give --cost object=N", object.id);
                contents.notes.push(format!("{} with this layer as --layer", layer.error(note)));
            }
        }
        for object in sieve.walls(layer, chosen)? {
            stamp.object(&object, layer).map_err(|error| layer.error(format_args!("object {}: {error}", object.id)))?;
        }
    }
    Ok(values)
}

/// Tiles without properties are open, which cannot be meant for all those on a layer called `Walls`.
fn refuse_unmarked_walls(layer: &Layer, tiles: &Tiles) -> Result<(), Error> {
    let may_block = !layer.is_explicit && layer.blocks.unwrap_or_else(|| hints_at_solid(&layer.path));
    if may_block && layer.any_tile(|id| tiles.cell(id).is_open())? && !layer.any_tile(|id| tiles.describes(id))? {
        return Err(Error::choice(format_args!(
            "no tile on the layer {} says whether it blocks; give the layer or its tiles the property collides, \
             true or false, or choose the walls with --layer",
            quoted(&layer.path)
        )));
    }
    Ok(())
}

/// Reads a tileset or template that is kept in a file of its own.
fn fetch<T>(
    kind: &str,
    path: &str,
    companions: &mut Companions,
    from_xml: fn(&str) -> Result<T, Error>,
    from_json: fn(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    let bytes = companions(path)
        .map_err(|error| Error::new(format_args!("cannot read the {kind} {}: {error}", quoted(path))))?;
    let text = lines::decode(&bytes);
    if is_json(&text) { from_json(&text) } else { from_xml(&text) }.map_err(|error| error.in_file(path))
}
