//! The objects of object layers: which of them block or mark a place, and where.

use super::classes::Classes;
use super::document::{Object, Shape};
use super::layers::Layer;
use super::library::Library;
use super::outline::{Area, Outline, Spot, Transform};
use super::properties::Passage;
use super::stamp::Stamp;
use super::tiles::{Sprite, Tilesets};
use crate::Error;
use crate::names::{Role, hints_at_solid, role};
use crate::wording::quoted;
use euclid::{point2, vec2};

/// An object with what it takes from its template.
pub struct Piece<'a> {
    layer: &'a Layer<'a>,
    object: Object,
    /// What its properties and its template's say.
    own: Passage,
    sprite: Option<Sprite>,
}

/// An object that blocks.
pub struct Obstacle<'a> {
    piece: Piece<'a>,
    /// False if only the collision shapes of its tile say so.
    is_told: bool,
}

impl<'a> Piece<'a> {
    pub fn new(object: &Object, layer: &'a Layer, tilesets: &Tilesets, library: &mut Library) -> Result<Self, Error> {
        let sprite = library.sprite(object, tilesets)?;
        let (object, own) = library.complete(object, "")?;
        Ok(Self { layer, object, own, sprite })
    }

    /// The start or goal that it marks, and the name or class that says so.
    pub fn role(&self) -> Option<(Role, &str)> {
        let inherited = self.sprite.as_ref().filter(|_| self.object.class.is_empty());
        let class = inherited.map_or(&self.object.class, |sprite| &sprite.tile().class);
        let names = [&self.object.name, class].into_iter().filter(|name| !name.is_empty());
        names.filter(|_| !matches!(self.object.shape, Some(Shape::Text))).find_map(|name| Some((role(name)?, &**name)))
    }

    /// A note, if it is a shape with a cost, which may as well be a price.
    pub fn cost_note(&self) -> Option<String> {
        let id = self.object.id;
        let note = format_args!("the cost of object {id} is not terrain; for that, give --cost object=N");
        let may_be_terrain = self.own.cost.is_some() && self.sprite.is_none() && !self.object.is_marker();
        may_be_terrain.then(|| format!("{} with this layer as --layer", self.layer.error(note)))
    }

    /// `None` if it does not block. On a `chosen` layer, all shapes do unless they say otherwise.
    pub fn into_obstacle(self, chosen: bool, classes: &mut Classes) -> Result<Option<Obstacle<'a>>, Error> {
        let layer_blocks = if chosen { Some(true) } else { self.layer.blocks };
        // A hero's sprite has a collision shape too, and is no wall.
        let tile = self.sprite.as_ref().filter(|_| layer_blocks != Some(false) && self.role().is_none());
        let tile = tile.map(Sprite::tile);
        let passage = match tile {
            Some(tile) if self.object.class.is_empty() => {
                self.own.clone().or(&tile.passage).or(&classes.class("object", &tile.class)?)
            }
            Some(tile) => self.own.clone().or(&tile.own).or(&classes.class("object", &self.object.class)?),
            None => self.own.clone().or(&classes.class("object", &self.object.class)?),
        };
        let blocks = match self.object.is_marker() {
            true => passage.blocks.or(Some(false)),
            false => classes.verdict(&passage).or(layer_blocks),
        };
        let has_shapes = tile.is_some_and(|tile| !tile.blocking_shapes(false).is_empty());
        if blocks.is_none() && !has_shapes && hints_at_solid(&self.layer.path) {
            return Err(Error::choice(format_args!(
                "the object layer {} may hold walls; give it the property collides, true or false, \
                 or choose the walls with --layer",
                quoted(&self.layer.path)
            )));
        }
        Ok(blocks.unwrap_or(has_shapes).then_some(Obstacle { piece: self, is_told: blocks.is_some() }))
    }

    /// The cell at the middle of a shape, or under the feet of a tile.
    pub fn cell(&self, stamp: &mut Stamp) -> Result<[i64; 2], Error> {
        let grid = stamp.grid;
        let spot = match &self.sprite {
            Some(sprite) => {
                let (image, to_screen) = self.image(sprite, stamp);
                let drawn = to_screen.outer_transformed_box(&image);
                point2(drawn.center().x, drawn.max.y - drawn.height().min(grid.tile_size[1]) / 2.0)
            }
            None => {
                let outline = self.object.outline(&grid.to_screen);
                stamp.pay_for(&outline)?;
                outline.bounds().center() + self.layer.offset
            }
        };
        Ok(grid.cell(grid.nearest_centre(grid.locate(spot).map_err(|error| self.error(error))?)))
    }

    /// The box of its tile's image, and what takes that to the screen.
    fn image(&self, sprite: &Sprite, Stamp { grid, .. }: &Stamp) -> (Area, Transform) {
        let drawn = sprite.drawn_in(sprite.object_box(self.object.extent(), grid), grid);
        let to_screen = drawn.then(&self.object.placement(&grid.to_screen)).then_translate(self.layer.offset);
        (Area::from_size(sprite.tile().size.into()), to_screen)
    }

    fn error(&self, error: Error) -> Error {
        self.layer.error(format_args!("object {}: {error}", self.object.id))
    }
}

impl Obstacle<'_> {
    pub fn stamp(&self, stamp: &mut Stamp) -> Result<(), Error> {
        self.stamp_outlines(stamp).map_err(|error| self.piece.error(error))
    }

    fn stamp_outlines(&self, stamp: &mut Stamp) -> Result<(), Error> {
        let (Piece { layer, object, sprite, .. }, grid) = (&self.piece, stamp.grid);
        let Some(sprite) = sprite else {
            return stamp.outline(&object.outline(&grid.to_screen), &layer.offset.to_transform());
        };
        let (image, to_screen) = self.piece.image(sprite, stamp);
        match sprite.tile().blocking_shapes(self.is_told) {
            [] if grid.has_boxes() => stamp.outline(&Outline::rectangle(image), &to_screen),
            [] => stamp.outline(&base(to_screen.outer_transformed_box(&image), grid.tile_size), &Transform::identity()),
            shapes => shapes.iter().try_for_each(|shape| stamp.outline(shape, &to_screen)),
        }
    }
}

/// The diamond that an upright image stands on. The rest of the image only hides the cells behind it.
fn base(image: Area, [cell_width, cell_height]: [f64; 2]) -> Outline {
    let (across, up) = (image.width() / 2.0, (image.width() * cell_height / cell_width).min(image.height()) / 2.0);
    let middle = Spot::new(image.center().x, image.max.y - up);
    Outline::polygon([vec2(across, 0.0), vec2(0.0, up), vec2(-across, 0.0), vec2(0.0, -up)].map(|step| middle + step))
}
