//! Decides, from the options and from what the map says, which layers count and by which rule.

use super::canvas::Canvas;
use super::grid::Grid;
use super::layers::{self, Layer};
use super::library::Library;
use super::objects::{Obstacle, Piece};
use super::paint::{Painter, Rule};
use super::stamp::Stamp;
use super::syntax::Source;
use super::tiles::{Tilesets, is_tile};
use crate::legend::{self, OBJECT};
use crate::names::hints_at_solid;
use crate::values::{Values, checked_bounds};
use crate::wording::{listed, quoted};
use crate::{Companions, Contents, Error, Options, Value};
use gridleap::{Cell, Point};

pub fn read(
    text: &str,
    options: &Options,
    companions: &mut Companions,
    contents: &mut Contents,
) -> Result<Values, Error> {
    let source = Source::new(text)?;
    let document = source.map()?;
    let grid = Grid::new(&document)?;
    let mut library = Library::new(options.project.as_deref(), document.tile_size, companions)?;
    let layers = layers::flatten(&document.layers, &mut library.classes)?;
    if layers.is_empty() || document.infinite && !layers.iter().any(|layer| layer.has_tiles) {
        return Err(Error::new("the map has no tile layer"));
    }
    contents.layers = layers.iter().map(|layer| layer.path.clone()).collect();

    // An infinite map reaches as far as any of its layers, so the choice of layer moves no edge.
    let reach = if document.infinite { layers::reach(&layers, &grid)? } else { None };
    let (low, high) = reach.unwrap_or(([0, 0], document.size.map(i64::from)));
    let (origin, size) = checked_bounds(low, high)?;
    let (tilesets, unread) = library.tilesets(&document.tilesets);
    let mut reader =
        Reader { options, grid: &grid, origin, size, library, tilesets, unread, notes: &mut contents.notes };
    let stamp = match &options.layer {
        Some(wanted) => reader.chosen_layers(&layers::called(wanted, &layers)?)?,
        None => reader.whole_map(&layers.iter().collect::<Vec<_>>())?,
    };
    reader.finish(stamp, &layers)
}

struct Reader<'a, 'c> {
    options: &'a Options,
    grid: &'a Grid,
    origin: Point,
    size: [u32; 2],
    library: Library<'a, 'c>,
    tilesets: Tilesets,
    /// Why some tilesets could not be read.
    unread: Vec<Error>,
    notes: &'a mut Vec<String>,
}

impl<'a> Reader<'a, '_> {
    /// Reads every layer by what it and its tiles say.
    fn whole_map(&mut self, layers: &[&Layer]) -> Result<Stamp<'a>, Error> {
        let by_ids = self.options.decides_every_value();
        if !by_ids {
            self.need_tilesets()?;
        }
        let obstacles = self.obstacles(layers, false)?;
        let tile_layers: Vec<&Layer> = layers.iter().copied().filter(|layer| layer.has_tiles).collect();
        layers::check_sizes(&tile_layers, self.size)?;
        let has_marks = self.tilesets.describe_any()
            || !obstacles.is_empty()
            || tile_layers.iter().any(|layer| layer.says == Some(true));
        let mut ruled = vec![];
        for layer in tile_layers {
            let rule = match layer.says {
                _ if by_ids => Rule::Ids,
                Some(true) => Rule::Solid,
                Some(false) => Rule::Passable,
                None if !has_marks && is_wall_by_name(layer)? => {
                    self.notes.push(format!("the tiles of the layer {} are walls, by its name", quoted(&layer.path)));
                    Rule::Walls
                }
                None => Rule::Tiles,
            };
            ruled.push((layer, rule));
        }
        let says_what_blocks = !by_ids && (has_marks || ruled.iter().any(|&(_, rule)| rule == Rule::Walls));
        if !says_what_blocks && ruled.len() != 1 {
            let names = listed(layers.iter().map(|layer| quoted(&layer.path)));
            self.notes.extend(self.library.classes.notes());
            return Err(Error::choice(format_args!("choose the layer that has the walls with --layer: {names}")));
        }
        for (layer, _) in ruled.iter().filter(|&&(_, rule)| says_what_blocks && rule == Rule::Tiles) {
            self.refuse_unmarked_walls(layer)?;
        }
        let is_decided = says_what_blocks || self.options.named_values().next().is_some();
        let mut stamp = self.paint(&ruled, is_decided.then(|| self.unmarked()))?;
        obstacles.iter().try_for_each(|obstacle| obstacle.stamp(&mut stamp))?;
        self.notes.extend(self.library.classes.notes());
        Ok(stamp)
    }

    /// Reads the layers that `--layer` names: as walls, unless the options name ids or the layers are marked ground.
    fn chosen_layers(&mut self, layers: &[&Layer]) -> Result<Stamp<'a>, Error> {
        let tile_layers: Vec<&Layer> = layers.iter().copied().filter(|layer| layer.has_tiles).collect();
        layers::check_sizes(&tile_layers, self.size)?;
        let all_by = |rule| tile_layers.iter().map(|&layer| (layer, rule)).collect::<Vec<_>>();
        let (mut stamp, are_walls) = if self.options.decides_every_value() {
            (self.paint(&all_by(Rule::Ids), Some(self.unmarked()))?, false)
        } else if let Some(stamp) = self.as_walls(&all_by(Rule::Walls))? {
            (stamp, true)
        } else {
            if !tile_layers.is_empty() {
                self.need_tilesets()?;
                self.notes.extend(self.library.classes.notes());
            }
            (self.paint(&all_by(Rule::Tiles), Some(self.unmarked()))?, false)
        };
        for obstacle in self.obstacles(layers, are_walls || tile_layers.is_empty())? {
            obstacle.stamp(&mut stamp)?;
        }
        Ok(stamp)
    }

    /// `None` where making every tile a wall cannot be what is meant: there are costs or kinds, or this is marked ground.
    fn as_walls(&self, layers: &[(&Layer, Rule)]) -> Result<Option<Stamp<'a>>, Error> {
        if self.options.terrain().next().is_some() {
            return Ok(None);
        }
        let stamp = self.paint(layers, Some(Cell::FLOOR))?;
        for (layer, _) in layers {
            // An offset leaves a gap at the rim of the ground.
            let is_moved_ground = layer.offset != Default::default() && layer.is_full(self.size)?;
            if (is_moved_ground || !stamp.canvas.has_gaps()) && (!self.unread.is_empty() || self.describes(layer)?) {
                return Ok(None);
            }
        }
        Ok(Some(stamp))
    }

    /// `unmarked` is the meaning of a tile that says nothing, and of no tile.
    fn paint(&self, layers: &[(&Layer, Rule)], unmarked: Option<Cell>) -> Result<Stamp<'a>, Error> {
        let canvas = Canvas::new(self.origin, self.size, self.grid.layout, unmarked.unwrap_or(Cell::FLOOR));
        let shapes_are_walls = !legend::opens(self.options, &Value::new(OBJECT, None));
        let mut stamp = Stamp::new(canvas, self.grid, shapes_are_walls);
        let mut painter = Painter::new(&self.tilesets, self.options, unmarked);
        for &(layer, rule) in layers {
            painter.layer(layer, rule, &mut stamp).map_err(|error| layer.error(error))?;
        }
        Ok(stamp)
    }

    fn obstacles<'l>(&mut self, layers: &[&'l Layer], chosen: bool) -> Result<Vec<Obstacle<'l>>, Error> {
        let mut obstacles = vec![];
        for layer in layers {
            let mut cost_note = None;
            for object in layer.objects {
                let piece = Piece::new(object, layer, &self.tilesets, &mut self.library)?;
                cost_note = cost_note.or_else(|| piece.cost_note());
                obstacles.extend(piece.into_obstacle(chosen, &mut self.library.classes)?);
            }
            self.notes.extend(cost_note.filter(|_| self.options.layer.is_none()));
        }
        Ok(obstacles)
    }

    /// Adds the starts and goals, which are on any layer, and says what was left unread.
    fn finish(mut self, mut stamp: Stamp, layers: &[Layer]) -> Result<Values, Error> {
        let mut places = vec![];
        let mut unread_template = None;
        for layer in layers {
            for object in layer.objects {
                match Piece::new(object, layer, &self.tilesets, &mut self.library) {
                    Ok(piece) => {
                        if let Some((role, name)) = piece.role() {
                            places.push((role, name.to_owned(), piece.cell(&mut stamp)?));
                        }
                    }
                    Err(error) => unread_template = unread_template.or(Some(error)),
                }
            }
        }
        let mut values = stamp.canvas.into_values();
        places.into_iter().for_each(|(role, name, cell)| values.add_place(role, &name, cell, self.notes));
        self.notes.extend(self.unread.iter().map(|error| format!("{error}; its tile properties are not used")));
        self.notes.extend(unread_template.map(|error| format!("{error}; its objects mark no start or goal")));
        Ok(values)
    }

    /// Tilesets that mark only what is walkable mean that the rest is not.
    fn unmarked(&self) -> Cell {
        if self.tilesets.mark_only_walkable() { Cell::Wall } else { Cell::FLOOR }
    }

    fn need_tilesets(&self) -> Result<(), Error> {
        self.unread.first().cloned().map_or(Ok(()), Err)
    }

    /// Whether any tile of a layer says anything of walking.
    fn describes(&self, layer: &Layer) -> Result<bool, Error> {
        Ok(self.tilesets.describe_any() && layer.any_cell(|gid| self.tilesets.get(gid).tile().is_described())?)
    }

    /// Tiles without properties are open, which cannot be meant for all those on a layer called `Walls`.
    fn refuse_unmarked_walls(&self, layer: &Layer) -> Result<(), Error> {
        let may_block = layer.blocks.unwrap_or_else(|| hints_at_solid(&layer.path));
        if may_block && self.unmarked().is_open() && layer.any_cell(is_tile)? && !self.describes(layer)? {
            return Err(Error::choice(format_args!(
                "no tile on the layer {} says whether it blocks; give the layer or its tiles the property collides, \
                 true or false, or choose the walls with --layer",
                quoted(&layer.path)
            )));
        }
        Ok(())
    }
}

/// Whether a layer has a wall name, and both tiles and gaps. One without gaps is ground, whatever its name.
fn is_wall_by_name(layer: &Layer) -> Result<bool, Error> {
    Ok(layer.blocks == Some(true) && layer.any_cell(is_tile)? && layer.any_cell(|gid| !is_tile(gid))?)
}
