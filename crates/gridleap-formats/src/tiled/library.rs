//! Fetches a map's project, tilesets and templates, each once, and works out what tiles and objects inherit.

use super::classes::Classes;
use super::document::{Object, Template, TileData, TilesetData, TilesetEntry};
use super::outline::{Transform, isometric};
use super::properties::{Doubt, Passage};
use super::syntax::Source;
use super::tiles::{Sprite, Tile, Tileset, Tilesets};
use crate::companions::fetch;
use crate::wording::quoted;
use crate::{Companions, Error};
use euclid::vec2;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

type Cache<T> = HashMap<String, Result<Rc<T>, Error>>;

pub struct Library<'a, 'c> {
    pub classes: Classes,
    companions: &'a mut Companions<'c>,
    cell_size: [f64; 2],
    tilesets: Cache<Tileset>,
    /// Each with what its object's properties say.
    templates: Cache<(Template, Passage)>,
}

impl<'a, 'c> Library<'a, 'c> {
    pub fn new(project: Option<&str>, cell_size: [f64; 2], companions: &'a mut Companions<'c>) -> Result<Self, Error> {
        let project = project.map(|path| fetch("project", path, companions, |text| Source::new(text)?.project()));
        let classes = Classes::new(project.transpose()?);
        Ok(Self { classes, companions, cell_size, tilesets: Cache::new(), templates: Cache::new() })
    }

    /// A map's tilesets, and why some could not be read. Those count as sets of plain tiles.
    pub fn tilesets(&mut self, entries: &[TilesetEntry]) -> (Tilesets, Vec<Error>) {
        let plain = Rc::new(Tileset::new(&TilesetData::default(), self.cell_size, HashMap::new()));
        let mut errors = vec![];
        let mut read = |entry: &TilesetEntry| {
            let tileset = self.tileset(entry, "").map_err(|error| errors.push(error));
            (entry.first_id, tileset.unwrap_or_else(|()| plain.clone()))
        };
        let tilesets: Vec<_> = entries.iter().map(&mut read).collect();
        (Tilesets::new(tilesets, self.cell_size), errors)
    }

    /// An object of the file at `referrer` with what it takes from its template, and what their properties say.
    pub fn complete(&mut self, own: &Object, referrer: &str) -> Result<(Object, Passage), Error> {
        let template = own.template.as_ref().map(|path| self.template(&beside(referrer, path))).transpose()?;
        let nothing = (Object::default(), Passage::default());
        let (base, inherited) =
            template.as_deref().map_or((&nothing.0, &nothing.1), |(template, passage)| (&template.object, passage));
        let either = |own: &str, base: &str| if own.is_empty() { base } else { own }.to_owned();
        let whole = Object {
            id: own.id,
            name: either(&own.name, &base.name),
            class: either(&own.class, &base.class),
            position: own.position,
            size: [0, 1].map(|i| own.size[i].or(base.size[i])),
            rotation: own.rotation.or(base.rotation),
            shape: own.shape.clone().or_else(|| base.shape.clone()),
            gid: own.gid.or(base.gid),
            ..Object::default()
        };
        Ok((whole, self.classes.properties(&own.properties)?.or(inherited)))
    }

    /// The tile of a map's object: its own, which is in `tilesets`, or else its template's.
    pub fn sprite(&mut self, object: &Object, tilesets: &Tilesets) -> Result<Option<Sprite>, Error> {
        let (None, Some(path)) = (object.gid, &object.template) else {
            return Ok(object.gid.map(|gid| tilesets.get(gid)));
        };
        let (template, _) = &*self.template(path)?;
        let (Some(gid), Some(entry)) = (template.object.gid, &template.tileset) else { return Ok(None) };
        if entry.source.is_none() {
            return Err(Error::new("a template's tileset should be in a file of its own").in_file(path));
        }
        Ok(Some(Tilesets::new([(entry.first_id, self.tileset(entry, path)?)], self.cell_size).get(gid)))
    }

    fn template(&mut self, path: &str) -> Result<Rc<(Template, Passage)>, Error> {
        let read = || {
            let template = fetch("template", path, self.companions, |text| Source::new(text)?.template())?;
            let passage = self.classes.properties(&template.object.properties)?;
            Ok(Rc::new((template, passage)))
        };
        self.templates.entry(path.into()).or_insert_with(read).clone()
    }

    /// A tileset that the file at `referrer` lists.
    fn tileset(&mut self, entry: &TilesetEntry, referrer: &str) -> Result<Rc<Tileset>, Error> {
        let Some(source) = &entry.source else { return self.resolve(&entry.embedded, referrer) };
        let path = beside(referrer, source);
        if !self.tilesets.contains_key(&path) {
            let data = fetch("tileset", &path, self.companions, |text| Source::new(text)?.tileset());
            let tileset = data.and_then(|data| self.resolve(&data, &path).map_err(|error| error.in_file(&path)));
            self.tilesets.insert(path.clone(), tileset);
        }
        self.tilesets[&path].clone()
    }

    fn resolve(&mut self, data: &TilesetData, path: &str) -> Result<Rc<Tileset>, Error> {
        let tile_size = first_given([data.tile_size, self.cell_size]);
        let mut tiles = vec![];
        for tile in &data.tiles {
            let size = first_given([tile.part_size, tile.image_size, tile_size]);
            let resolved = self.tile(tile, size, &editor_to_image(data, size), path);
            tiles.push((tile.id, resolved.map_err(|error| Error::new(format_args!("tile {}: {error}", tile.id)))?));
        }
        refuse_hidden_walls(&tiles)?;
        Ok(Tileset::new(data, tile_size, tiles.into_iter().collect()).into())
    }

    fn tile(&mut self, data: &TileData, size: [f64; 2], to_image: &Transform, path: &str) -> Result<Tile, Error> {
        if let Some(Doubt::Value(message)) = Passage::direct(&data.properties).doubt {
            return Err(Error::new(message));
        }
        let own =
            self.classes.properties(&data.properties)?.or(&self.classes.properties(&data.shape_layer_properties)?);
        let passage = own.clone().or(&self.classes.class("tile", &data.class)?);
        self.classes.verdict(&passage);
        let (mut shapes, mut silent_shapes) = (vec![], vec![]);
        for shape in &data.shapes {
            let (shape, passage) = self.complete(shape, path)?;
            if shape.is_marker() {
                continue;
            }
            let passage = passage.or(&self.classes.class("object", &shape.class)?);
            match self.classes.verdict(&passage) {
                Some(true) => shapes.push(shape.outline(to_image)),
                None => silent_shapes.push(shape.outline(to_image)),
                Some(false) => {}
            }
        }
        let solid_shapes = shapes.len();
        shapes.append(&mut silent_shapes);
        Ok(Tile { class: data.class.clone(), own, passage, size, shapes, solid_shapes })
    }
}

/// Tiled saves a class's member only where it is overridden. So where tiles of an unknown class turn `collides`
/// off and none turns it on, those that say nothing are likely walls.
fn refuse_hidden_walls(tiles: &[(u32, Tile)]) -> Result<(), Error> {
    let classes_of = |test: fn(&Tile) -> bool| -> HashSet<&str> {
        tiles.iter().filter(|(_, tile)| test(tile)).map(|(_, tile)| &*tile.class).collect()
    };
    let opened = classes_of(|tile| tile.own.blocks == Some(false) && !tile.own.is_walkable);
    let closed = classes_of(Tile::blocks);
    for (id, tile) in tiles.iter().filter(|(_, tile)| !tile.is_described()) {
        if let Some(Doubt::Class(class)) = &tile.passage.doubt
            && opened.contains(&**class)
            && !closed.contains(&**class)
        {
            return Err(Error::new(format_args!(
                "whether tile {id} blocks is a default of its class {}, which is in the Tiled project; \
                 name that file with --project",
                quoted(class)
            )));
        }
    }
    Ok(())
}

/// Takes the pixels of the collision editor to those of a tile's image.
fn editor_to_image(tileset: &TilesetData, [_, image_height]: [f64; 2]) -> Transform {
    let [width, height] = tileset.grid_size;
    match &*tileset.grid_orientation {
        "isometric" => isometric(tileset.grid_size).then_translate(vec2(width / 2.0, image_height - height)),
        _ => Transform::identity(),
    }
}

/// A size that a file leaves out is zero.
fn first_given<const N: usize>(sizes: [[f64; 2]; N]) -> [f64; 2] {
    sizes.into_iter().find(|size| !size.contains(&0.0)).unwrap_or_default()
}

/// The path from the map's folder of a file that the one at `referrer` names.
fn beside(referrer: &str, path: &str) -> String {
    let folder = referrer.rfind('/').filter(|_| !path.starts_with('/')).map_or(0, |slash| slash + 1);
    format!("{}{path}", &referrer[..folder])
}
