//! Tiled maps. A cell's value is its global tile id without the flag bits, and 0 is no tile.
//!
//! `xml` and `json` parse their syntax into one [`Document`], which this module turns into values.

mod data;
mod json;
mod properties;
mod xml;

use crate::error::quoted;
use crate::options::choose;
use crate::values::{Interner, Values, checked_bounds};
use crate::{Companions, Contents, Error, Layout, Options, Value};
use data::Chunk;
use gridleap::limits::MAX_CELLS;
use gridleap::{Cell, HexLayout};
use properties::{Tiles, Tileset};
use std::collections::HashMap;

#[derive(Default)]
struct Document<'a> {
    orientation: String,
    stagger_axis: String,
    stagger_index: String,
    width: u32,
    height: u32,
    infinite: bool,
    tilesets: Vec<Tileset>,
    /// From the bottom up.
    layers: Vec<Layer<'a>>,
    /// The names of the object layers, whose shapes are not read.
    object_layers: Vec<String>,
}

struct Layer<'a> {
    /// `group/layer` inside a group.
    path: String,
    chunks: Vec<Chunk<'a>>,
}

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
    if document.layers.is_empty() {
        return Err(Error::new("the map has no tile layer"));
    }
    document.number_namesakes();
    contents.layers = document.layers.iter().map(|layer| layer.path.clone()).collect();

    let names_walls = !options.walls.is_empty() || !options.walkable.is_empty();
    let names_ids = names_walls || !options.costs.is_empty();
    let mut tiles = Tiles::default();
    for tileset in &document.tilesets {
        match tiles.add(tileset, companions) {
            Ok(()) => {}
            Err(error) if names_walls || options.layer.is_some() => {
                contents.notes.push(format!("{error}; its tile properties are not used"));
            }
            Err(error) => return Err(error),
        }
    }
    let layers = match &options.layer {
        None if !names_walls && !tiles.is_empty() => {
            document.refuse_walls_of_objects()?;
            document.layers.iter().collect()
        }
        wanted => document.choose_layers(wanted.as_deref())?,
    };
    let (mut values, ids) = document.paint(&layers, &tiles)?;

    // A layer with no gaps is ground, so making all of it a wall cannot be what is meant.
    let has_properties = ids.iter().any(|&id| tiles.describes(id));
    let is_described_ground = has_properties && values.find(|code| code == 0).next().is_none();
    let is_wall_layer = options.layer.is_some() && !names_ids && !is_described_ground;
    let value = |&id: &u32| {
        let cell = match id {
            0 if is_wall_layer || tiles.is_empty() => Some(Cell::FLOOR),
            _ if is_wall_layer => Some(Cell::Wall),
            _ => (names_ids || !tiles.is_empty()).then(|| tiles.cell(id)),
        };
        if id == 0 { Value::new(0, cell).named("empty") } else { Value::new(id, cell) }
    };
    values.palette = ids.iter().map(value).collect();
    Ok(values)
}

impl<'a> Document<'a> {
    /// Tiled lets layers share a name; `Walls#2` is the second `Walls` from the bottom.
    fn number_namesakes(&mut self) {
        let mut counts: HashMap<String, (usize, usize)> = HashMap::new();
        self.layers.iter().for_each(|layer| counts.entry(layer.path.clone()).or_default().0 += 1);
        for layer in &mut self.layers {
            if let Some((2.., seen)) = counts.get_mut(&layer.path) {
                *seen += 1;
                layer.path += &format!("#{seen}");
            }
        }
    }

    /// Left to the tile properties, paths would run straight through a layer of collision shapes.
    fn refuse_walls_of_objects(&self) -> Result<(), Error> {
        let words = ["colli", "wall", "block", "solid", "obstacle"];
        let sounds_solid = |name: &&String| words.iter().any(|word| name.to_lowercase().contains(word));
        self.object_layers.iter().find(sounds_solid).map_or(Ok(()), |name| {
            Err(Error::choice(format_args!(
                "the object layer {} seems to hold walls, but only tiles are read; draw them as tiles, or name the walls with --layer or --walls",
                quoted(name)
            )))
        })
    }

    /// The layer called `wanted`, or else all the layers of the group called so.
    fn choose_layers(&self, wanted: Option<&str>) -> Result<Vec<&Layer<'a>>, Error> {
        let paths: Vec<String> = self.layers.iter().map(|layer| layer.path.clone()).collect();
        choose("layer", wanted, &paths).map(|only| vec![&self.layers[only]]).or_else(|error| {
            let Some(group) = wanted.map(|name| format!("/{name}/")) else { return Err(error) };
            let inside = self.layers.iter().filter(|layer| format!("/{}", layer.path).contains(&group));
            Some(inside.collect::<Vec<_>>()).filter(|layers| !layers.is_empty()).ok_or(error)
        })
    }

    fn layout(&self) -> Result<Layout, Error> {
        let rows = match (&*self.stagger_axis == "x", &*self.stagger_index == "even") {
            (false, false) => HexLayout::OddR,
            (false, true) => HexLayout::EvenR,
            (true, false) => HexLayout::OddQ,
            (true, true) => HexLayout::EvenQ,
        };
        match &*self.orientation {
            "orthogonal" | "isometric" | "oblique" => Ok(Layout::Square),
            "hexagonal" => Ok(Layout::Hex(rows)),
            "staggered" => Ok(Layout::Staggered(rows)),
            other => Err(Error::new(format_args!("the orientation {} is unknown", quoted(other)))),
        }
    }

    /// An infinite map reaches as far as any of its layers, so the choice of layer moves no edge.
    fn bounds(&self) -> ([i64; 2], [i64; 2]) {
        let boxes = self.layers.iter().flat_map(|layer| &layer.chunks).map(Chunk::bounds);
        let around = boxes.filter(|_| self.infinite).reduce(|(low, high), (from, to)| {
            ([0, 1].map(|i| low[i].min(from[i])), [0, 1].map(|i| high[i].max(to[i])))
        });
        around.unwrap_or(([0, 0], [self.width, self.height].map(i64::from)))
    }

    /// Stacks `layers`, keeping in each cell the tile that says most about walking there. Returns
    /// values without a palette, and the tile id of each code.
    fn paint(&self, layers: &[&Layer], tiles: &Tiles) -> Result<(Values, Vec<u32>), Error> {
        let (low, high) = self.bounds();
        let (origin, size) = checked_bounds(low, high)?;
        let areas = layers.iter().flat_map(|layer| &layer.chunks).map(Chunk::area);
        if areas.fold(0, u64::saturating_add) > MAX_CELLS {
            return Err(Error::new(format_args!("the layers hold more than {MAX_CELLS} tiles")));
        }
        for layer in layers {
            for chunk in &layer.chunks {
                let (from, to) = chunk.bounds();
                if (0..2).any(|i| from[i] < low[i] || to[i] > high[i]) {
                    return Err(layer.error("it is larger than the map"));
                }
                chunk.check_length().map_err(|error| layer.error(error))?;
            }
        }

        let width = size[0] as usize;
        let mut codes = vec![0; width * size[1] as usize];
        let mut interner = Interner::new(1 << 16);
        let mut weights = vec![tiles.weight(0)];
        interner.code(0u32)?;
        for layer in layers {
            for chunk in &layer.chunks {
                let [left, top] = [0, 1].map(|i| (chunk.bounds().0[i] - low[i]) as usize);
                let paint_row = |y: usize, ids: &[u32]| {
                    for (cell, &id) in codes[(top + y) * width + left..].iter_mut().zip(ids) {
                        let code = interner.code(id)?;
                        if usize::from(code) == weights.len() {
                            weights.push(tiles.weight(id));
                        }
                        if weights[usize::from(code)] >= weights[usize::from(*cell)] {
                            *cell = code;
                        }
                    }
                    Ok(())
                };
                chunk.for_each_row(paint_row).map_err(|error| layer.error(error))?;
            }
        }
        let values = Values { origin, layout: self.layout()?, ..Values::flat(size, vec![Value::new(0, None)], codes) };
        Ok((values, interner.keys))
    }
}

impl Layer<'_> {
    fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(format_args!("layer {}: {message}", quoted(&self.path)))
    }
}
