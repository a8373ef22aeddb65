//! Puts layers of tiles on the map.

use super::canvas::{EMPTY_CODE, OBJECT_CODE, Weight};
use super::grid::standing_on;
use super::layers::Layer;
use super::outline::{Outline, Spot};
use super::stamp::Stamp;
use super::tiles::{Sprite, TILE_ID, Tilesets};
use crate::values::{Code, Interner};
use crate::{Error, Options, Value, legend};
use gridleap::Cell;

/// What decides whether the tiles of a layer block.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    /// Their ids, which the options name.
    Ids,
    /// Their properties and shapes.
    Tiles,
    /// The same, and those with neither block.
    Solid,
    /// None blocks.
    Passable,
    /// All block.
    Walls,
}

/// What a tile does wherever it lies.
struct Effect {
    code: Code,
    /// What it blocks beyond the value of its own cell, from that cell's centre.
    outlines: Vec<Outline>,
}

pub struct Painter<'a> {
    tilesets: &'a Tilesets,
    options: &'a Options,
    /// The meaning of a tile that says nothing.
    unmarked: Option<Cell>,
    /// Numbers each pair of a global id and a rule.
    seen: Interner<u64>,
    effects: Vec<Effect>,
}

impl<'a> Painter<'a> {
    pub fn new(tilesets: &'a Tilesets, options: &'a Options, unmarked: Option<Cell>) -> Self {
        Self { tilesets, options, unmarked, seen: Interner::new(1 << 17), effects: vec![] }
    }

    pub fn layer(&mut self, layer: &Layer, rule: Rule, stamp: &mut Stamp) -> Result<(), Error> {
        let grid = stamp.grid;
        let shift = grid.shift(layer.offset)?;
        layer.chunks.iter().try_for_each(|chunk| {
            let [left, top] = chunk.bounds().0;
            chunk.for_each_row(|y, gids| {
                for (x, &gid) in (left..).zip(gids) {
                    let cell = [x, top + y as i64];
                    let effect = self.effect(gid, rule, stamp)?;
                    stamp.canvas.put(grid.shifted(cell, shift), effect.code);
                    for outline in &effect.outlines {
                        stamp.outline(outline, &(grid.centre_on_screen(cell) + layer.offset).to_transform())?;
                    }
                }
                Ok(())
            })
        })
    }

    #[inline]
    fn effect(&mut self, gid: u32, rule: Rule, stamp: &mut Stamp) -> Result<&Effect, Error> {
        let number = usize::from(self.seen.code(u64::from(gid) << 3 | rule as u64)?);
        if number == self.effects.len() {
            let effect = self.work_out(gid, rule, stamp);
            self.effects.push(effect.map_err(|error| Error::new(format_args!("tile {}: {error}", gid & TILE_ID)))?);
        }
        Ok(&self.effects[number])
    }

    #[cold]
    fn work_out(&self, gid: u32, rule: Rule, stamp: &mut Stamp) -> Result<Effect, Error> {
        let (id, sprite) = (gid & TILE_ID, self.tilesets.get(gid));
        let tile = sprite.tile();
        if id == 0 || rule == Rule::Solid && !tile.is_described() {
            return Ok(Effect { code: if id == 0 { EMPTY_CODE } else { OBJECT_CODE }, outlines: vec![] });
        }
        let (is_wall, mut outlines) = obstacles(&sprite, rule == Rule::Walls, stamp)?;
        let (cell, weight) = match tile.passage.cost {
            _ if is_wall => (Some(Cell::Wall), Weight::Wall),
            Some(cost) => (Some(Cell::Open(cost)), Weight::Priced),
            None if tile.is_described() => (Some(Cell::FLOOR), Weight::Open),
            None => (self.unmarked, Weight::Unmarked),
        };
        let is_backdrop = rule == Rule::Passable && cell == Some(Cell::Wall);
        let (cell, weight) = if is_backdrop { (Some(Cell::FLOOR), Weight::Backdrop) } else { (cell, weight) };
        if matches!(rule, Rule::Ids | Rule::Passable) || legend::opens(self.options, &Value::new(id, None)) {
            outlines.clear();
        }
        Ok(Effect { code: stamp.canvas.tile_code(id, cell, weight)?, outlines })
    }
}

/// Whether a tile makes a wall of its own cell, and the outlines that block anything else.
fn obstacles(sprite: &Sprite, is_on_wall_layer: bool, stamp: &mut Stamp) -> Result<(bool, Vec<Outline>), Error> {
    let (grid, tile) = (stamp.grid, sprite.tile());
    let (shapes, size) = (tile.blocking_shapes(is_on_wall_layer), sprite.size_in_layer(grid));
    // The shapes of a large tile say which part of it blocks.
    let is_large = size[0] > grid.tile_size[0] || size[1] > grid.tile_size[1];
    let mut is_wall = (is_on_wall_layer || tile.passage.blocks == Some(true)) && (shapes.is_empty() || !is_large);
    let to_cell = sprite.drawn_in(standing_on(Spot::new(grid.tile_box.min.x, grid.tile_box.max.y), size), grid);
    let mut outlines = vec![];
    for shape in shapes {
        stamp.pay_for(shape)?;
        let outline = shape.transformed(&to_cell);
        if grid.is_inside_cell(&outline)? { is_wall = true } else { outlines.push(outline) }
    }
    Ok((is_wall, outlines))
}
