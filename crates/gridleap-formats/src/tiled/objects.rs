//! The objects of object layers: which of them block, and their outlines.

use super::properties::{Tiles, Tileset, blocking};
use super::{Layer, fetch, json, xml};
use crate::error::quoted;
use crate::legend::{hints_at_solid, sounds_solid};
use crate::{Companions, Error};
use std::collections::HashMap;
use std::f64::consts::FRAC_PI_2;

/// What an object leaves out comes from its template, or else is zero.
#[derive(Default, Clone)]
pub struct Object {
    pub id: u32,
    pub template: Option<String>,
    pub class: Option<String>,
    pub position: [f64; 2],
    pub size: [Option<f64>; 2],
    /// Degrees clockwise around `position`.
    pub rotation: Option<f64>,
    /// A rectangle if none.
    pub shape: Option<Shape>,
    pub tile: Option<u32>,
    pub properties: Vec<(String, String)>,
}

#[derive(Clone)]
pub enum Shape {
    Ellipse,
    Capsule,
    Polygon(Vec<[f64; 2]>),
    Polyline(Vec<[f64; 2]>),
    /// A point or a text.
    Marker,
}

/// An object with a tileset of its own, to which its `tile` refers.
pub type Template = (Object, Option<Tileset>);

/// Finds the objects that block.
pub struct Sieve<'a, 'c> {
    tiles: &'a Tiles,
    companions: &'a mut Companions<'c>,
    /// Each template's object, and whether it is a tile that blocks.
    templates: HashMap<String, (Object, bool)>,
}

impl<'a, 'c> Sieve<'a, 'c> {
    pub fn new(tiles: &'a Tiles, companions: &'a mut Companions<'c>) -> Self {
        Self { tiles, companions, templates: HashMap::new() }
    }

    /// The objects of `layer` that block. On a `chosen` layer, all shapes do unless they say otherwise.
    pub fn walls(&mut self, layer: &Layer, chosen: bool) -> Result<Vec<Object>, Error> {
        let mut walls = vec![];
        let layer_blocks = if chosen { Some(true) } else { layer.blocks };
        for object in layer.objects.iter().flatten() {
            let (object, solid_tile) = self.complete(object)?;
            let own =
                blocking(&object.properties).or(object.class.as_deref().is_some_and(sounds_solid).then_some(true));
            let blocks = own.or(if object.is_marker() { Some(false) } else { layer_blocks });
            if blocks.is_none() && hints_at_solid(&layer.path) {
                return Err(Error::choice(format_args!(
                    "the object layer {} may hold walls; give it the property collides, true or false, \
                     or choose the walls with --layer",
                    quoted(&layer.path)
                )));
            }
            match (blocks.unwrap_or(solid_tile), object.tile) {
                (false, _) => {}
                (true, None) => walls.push(object),
                (true, Some(_)) => {
                    return Err(Error::choice(format_args!(
                        "layer {}: object {} is a tile that blocks, and such outlines are not read; draw a shape over \
                         it and set its property collides to false, or choose other walls with --layer",
                        quoted(&layer.path),
                        object.id
                    )));
                }
            }
        }
        Ok(walls)
    }

    /// `object` with all that it takes from its template, and whether it is a tile that blocks.
    fn complete(&mut self, object: &Object) -> Result<(Object, bool), Error> {
        let own_tile = object.tile.map(|tile| self.tiles.blocks(tile));
        let own = object.clone();
        let Some(path) = &object.template else { return Ok((own, own_tile == Some(true))) };
        if !self.templates.contains_key(path) {
            let template = read_template(path, self.companions)?;
            self.templates.insert(path.clone(), template);
        }
        let (base, solid_tile) = self.templates[path].clone();
        let whole = Object {
            class: own.class.or(base.class),
            size: [0, 1].map(|i| own.size[i].or(base.size[i])),
            rotation: own.rotation.or(base.rotation),
            shape: own.shape.or(base.shape),
            tile: own.tile.or(base.tile),
            properties: [base.properties, own.properties].concat(),
            ..own
        };
        Ok((whole, own_tile.unwrap_or(solid_tile)))
    }
}

fn read_template(path: &str, companions: &mut Companions) -> Result<(Object, bool), Error> {
    let (object, tileset) = fetch("template", path, companions, xml::template, json::template)?;
    let mut tiles = Tiles::default();
    if let Some(tileset) = tileset {
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let source = tileset.source.map(|source| format!("{folder}{source}"));
        tiles.add(&Tileset { source, ..tileset }, companions)?;
    }
    let solid_tile = object.tile.is_some_and(|tile| tiles.blocks(tile));
    Ok((object, solid_tile))
}

impl Object {
    /// Before it had points, Tiled marked places with rectangles of no size.
    fn is_marker(&self) -> bool {
        match self.shape {
            None => self.tile.is_none() && self.size.iter().all(|side| side.unwrap_or(0.0) == 0.0),
            Some(ref shape) => matches!(shape, Shape::Marker),
        }
    }

    /// Whether it is a shape with a cost, which may as well be a price.
    pub fn may_be_terrain(&self) -> bool {
        let has_cost = self.properties.iter().any(|(name, _)| name.trim().eq_ignore_ascii_case("cost"));
        has_cost && self.tile.is_none() && !self.is_marker()
    }

    pub fn is_filled(&self) -> bool {
        !matches!(self.shape, Some(Shape::Polyline(_)))
    }

    /// The corners in pixels from `position`, before rotation.
    pub fn outline(&self) -> Vec<[f64; 2]> {
        const ARC_STEPS: u8 = 16;
        let [width, height] = self.size.map(|side| side.unwrap_or(0.0));
        let [rx, ry] = match &self.shape {
            Some(Shape::Polygon(points) | Shape::Polyline(points)) => return points.clone(),
            None | Some(Shape::Marker) => return vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]],
            Some(Shape::Ellipse) => [width / 2.0, height / 2.0],
            Some(Shape::Capsule) => [width.min(height) / 2.0; 2],
        };
        let centres = [[width - rx, height - ry], [rx, height - ry], [rx, ry], [width - rx, ry]];
        let arc = |([x, y], quarter): ([f64; 2], u8)| {
            (0..=ARC_STEPS).map(move |step| {
                let (sin, cos) = ((f64::from(quarter) + f64::from(step) / f64::from(ARC_STEPS)) * FRAC_PI_2).sin_cos();
                [x + rx * cos, y + ry * sin]
            })
        };
        centres.into_iter().zip(0..).flat_map(arc).collect()
    }
}
