//! A Tiled map as both of its syntaxes describe it.

use super::data::Chunk;
use super::objects::Object;
use super::properties::{Tiles, Tileset, blocking};
use crate::error::quoted;
use crate::legend::sounds_solid;
use crate::options::choose;
use crate::values::{Interner, Values, checked_bounds};
use crate::{Error, Layout, Value};
use gridleap::HexLayout;
use gridleap::limits::MAX_CELLS;
use std::collections::HashMap;

#[derive(Default)]
pub struct Document<'a> {
    pub orientation: String,
    pub stagger_axis: String,
    pub stagger_index: String,
    pub width: u32,
    pub height: u32,
    pub infinite: bool,
    /// These three are in pixels.
    pub tile_size: [f64; 2],
    pub hex_side: f64,
    pub skew: [f64; 2],
    pub tilesets: Vec<Tileset>,
    /// From the bottom up.
    pub layers: Vec<Layer<'a>>,
}

/// A layer of tiles or of objects, or a group while its layers are read.
#[derive(Default)]
pub struct Layer<'a> {
    /// `group/layer` inside a group.
    pub path: String,
    /// In pixels, with those of its groups.
    pub offset: [f64; 2],
    /// What its properties, name, class or groups say of blocking.
    pub blocks: Option<bool>,
    /// Whether a property says so, rather than a name.
    pub is_explicit: bool,
    pub chunks: Vec<Chunk<'a>>,
    pub objects: Option<Vec<Object>>,
}

impl<'a> Document<'a> {
    /// Tiled lets layers share a name; `Walls#2` is the second `Walls` from the bottom.
    pub fn number_namesakes(&mut self) {
        let mut counts: HashMap<String, (usize, usize)> = HashMap::new();
        self.layers.iter().for_each(|layer| counts.entry(layer.path.clone()).or_default().0 += 1);
        for layer in &mut self.layers {
            if let Some((2.., seen)) = counts.get_mut(&layer.path) {
                *seen += 1;
                layer.path += &format!("#{seen}");
            }
        }
    }

    /// The layer called `wanted`, or else all the layers of the group called so.
    pub fn layers_called(&self, wanted: &str) -> Result<Vec<&Layer<'a>>, Error> {
        let paths: Vec<String> = self.layers.iter().map(|layer| layer.path.clone()).collect();
        choose("layer", Some(wanted), &paths).map(|only| vec![&self.layers[only]]).or_else(|error| {
            let group = format!("/{wanted}/");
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
    pub fn paint(&self, layers: &[&Layer], tiles: &Tiles) -> Result<(Values, Vec<u32>), Error> {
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
    /// An empty layer inside this group.
    pub fn child(&self, name: &str, class: &str, offset: [f64; 2]) -> Self {
        Self {
            path: if self.path.is_empty() { name.into() } else { format!("{}/{name}", self.path) },
            offset: [0, 1].map(|i| self.offset[i] + offset[i]),
            blocks: (sounds_solid(name) || sounds_solid(class)).then_some(true).or(self.blocks),
            is_explicit: self.is_explicit && self.blocks == Some(true),
            ..Self::default()
        }
    }

    pub fn take_properties(&mut self, properties: &[(String, String)]) {
        if let Some(blocks) = blocking(properties) {
            (self.blocks, self.is_explicit) = (Some(blocks), true);
        }
    }

    /// Whether any of its tiles passes a test.
    pub fn any_tile(&self, test: impl Fn(u32) -> bool) -> Result<bool, Error> {
        let mut any = false;
        for chunk in &self.chunks {
            chunk.for_each_row(|_, ids| {
                any = any || ids.iter().any(|&id| id != 0 && test(id));
                Ok(())
            })?;
        }
        Ok(any)
    }

    pub fn has_tiles(&self) -> bool {
        self.objects.is_none()
    }

    /// Whether a property makes walls of its tiles, unless they say otherwise.
    pub fn is_wall_of_tiles(&self) -> bool {
        self.has_tiles() && self.is_explicit && self.blocks == Some(true)
    }

    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(format_args!("layer {}: {message}", quoted(&self.path)))
    }
}
