//! A map's layers in one list, each with what it takes from its groups.

use super::classes::Classes;
use super::data::{Chunk, Span};
use super::document::{Content, LayerNode, Object};
use super::grid::Grid;
use super::outline::Vector;
use super::tiles::is_tile;
use crate::Error;
use crate::names::sounds_solid;
use crate::options::choose;
use crate::wording::quoted;
use gridleap::limits::MAX_CELLS;
use std::collections::HashMap;

/// A layer of tiles or of objects, or a group while its layers are listed.
#[derive(Default)]
pub struct Layer<'a> {
    /// `group/layer` inside a group.
    pub path: String,
    /// On the screen, from the grid.
    pub offset: Vector,
    /// What its properties or class, or those of its groups, say of blocking.
    pub says: Option<bool>,
    /// The same, where wall names count too.
    pub blocks: Option<bool>,
    pub chunks: &'a [Chunk<'a>],
    pub objects: &'a [Object],
    pub has_tiles: bool,
    has_parallax: bool,
}

/// From the bottom up.
pub fn flatten<'a>(nodes: &'a [LayerNode], classes: &mut Classes) -> Result<Vec<Layer<'a>>, Error> {
    let mut layers = vec![];
    Layer::default().add_children(nodes, classes, &mut layers)?;
    number_namesakes(&mut layers);
    // An offset that moves all the ground moves the grid too. A backdrop's does not.
    let ground = layers.iter().filter(|layer| layer.has_tiles && !layer.has_parallax).map(|layer| layer.offset);
    let grid_offset = ground.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
    layers.iter_mut().for_each(|layer| layer.offset -= grid_offset);
    Ok(layers)
}

/// Tiled lets layers share a name; `Walls#2` is the second `Walls` from the bottom.
fn number_namesakes(layers: &mut [Layer]) {
    let mut counts: HashMap<String, (usize, usize)> = HashMap::new();
    layers.iter().for_each(|layer| counts.entry(layer.path.clone()).or_default().0 += 1);
    for layer in layers {
        if let Some((2.., seen)) = counts.get_mut(&layer.path) {
            *seen += 1;
            layer.path += &format!("#{seen}");
        }
    }
}

/// The layer called `wanted`, or else all the layers of the group called so.
pub fn called<'l, 'a>(wanted: &str, layers: &'l [Layer<'a>]) -> Result<Vec<&'l Layer<'a>>, Error> {
    let paths: Vec<String> = layers.iter().map(|layer| layer.path.clone()).collect();
    choose("layer", Some(wanted), &paths).map(|only| vec![&layers[only]]).or_else(|error| {
        let group = format!("/{wanted}/");
        let inside = layers.iter().filter(|layer| format!("/{}", layer.path).contains(&group));
        Some(inside.collect::<Vec<_>>()).filter(|layers| !layers.is_empty()).ok_or(error)
    })
}

/// The box around all the cells that chunks are drawn on.
pub fn reach(layers: &[Layer], grid: &Grid) -> Result<Option<Span>, Error> {
    let mut boxes = vec![];
    for layer in layers.iter().filter(|layer| layer.has_tiles) {
        let shift = grid.shift(layer.offset).map_err(|error| layer.error(error))?;
        let shifted = |(low, high): Span| {
            let to = grid.shifted(low, shift);
            (to, [0, 1].map(|i| to[i] + high[i] - low[i]))
        };
        boxes.extend(layer.chunks.iter().map(Chunk::bounds).map(shifted));
    }
    Ok(boxes
        .into_iter()
        .reduce(|(low, high), (from, to)| ([0, 1].map(|i| low[i].min(from[i])), [0, 1].map(|i| high[i].max(to[i])))))
}

/// Refuses tiles that do not fit a map of this size, before memory is taken for them.
pub fn check_sizes(layers: &[&Layer], [width, height]: [u32; 2]) -> Result<(), Error> {
    let areas = layers.iter().flat_map(|layer| layer.chunks).map(Chunk::area);
    if areas.fold(0, u64::saturating_add) > MAX_CELLS {
        return Err(Error::new(format_args!("the layers hold more than {MAX_CELLS} tiles")));
    }
    for layer in layers {
        for chunk in layer.chunks {
            if chunk.width > width || chunk.height > height {
                return Err(layer.error("it is larger than the map"));
            }
            chunk.check_length().map_err(|error| layer.error(error))?;
        }
    }
    Ok(())
}

impl<'a> Layer<'a> {
    fn add_children(&self, nodes: &'a [LayerNode], classes: &mut Classes, all: &mut Vec<Self>) -> Result<(), Error> {
        for node in nodes {
            let passage = classes.properties(&node.properties)?.or(&classes.class("layer", &node.class)?);
            let own = classes.verdict(&passage);
            let blocks = own.or(sounds_solid(&node.name).then_some(true)).or(self.blocks);
            let layer = Self {
                path: if self.path.is_empty() { node.name.clone() } else { format!("{}/{}", self.path, node.name) },
                offset: self.offset + Vector::from(node.offset),
                says: own.or(self.says.filter(|_| self.says == blocks)),
                blocks,
                has_parallax: self.has_parallax || node.parallax.iter().flatten().any(|&factor| factor != 1.0),
                ..Self::default()
            };
            match &node.content {
                Content::Tiles(chunks) => all.push(Self { chunks, has_tiles: true, ..layer }),
                Content::Objects(objects) => all.push(Self { objects, ..layer }),
                Content::Group(nodes) => layer.add_children(nodes, classes, all)?,
            }
        }
        Ok(())
    }

    /// Whether the global id in any of its cells, which is 0 in a gap, passes a test.
    pub fn any_cell(&self, test: impl Fn(u32) -> bool) -> Result<bool, Error> {
        let mut any = false;
        for chunk in self.chunks {
            let test_row = |_, gids: &[u32]| {
                any = any || gids.iter().any(|&gid| test(gid));
                Ok(())
            };
            chunk.for_each_row(test_row).map_err(|error| self.error(error))?;
        }
        Ok(any)
    }

    /// Whether it has a tile for each cell of a map of this size.
    pub fn is_full(&self, [width, height]: [u32; 2]) -> Result<bool, Error> {
        let area: u64 = self.chunks.iter().map(Chunk::area).sum();
        Ok(area == u64::from(width) * u64::from(height) && !self.any_cell(|gid| !is_tile(gid))?)
    }

    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(format_args!("layer {}: {message}", quoted(&self.path)))
    }
}
