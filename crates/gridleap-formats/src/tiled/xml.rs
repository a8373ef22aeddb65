//! Tiled's XML: `.tmx`, `.tsx` and `.tx`.

use super::data::{Chunk, Data};
use super::document::*;
use super::elements::Parser;
use crate::Error;
use crate::wording::quoted;
use quick_xml::events::BytesStart;
use std::rc::Rc;

pub fn map(text: &str) -> Result<Document<'_>, Error> {
    let mut xml = Parser::new(text);
    let map = xml.root("map")?;
    let mut document = Document {
        orientation: xml.optional(&map, "orientation")?.unwrap_or("orthogonal".into()),
        stagger_axis: xml.or_default(&map, "staggeraxis")?,
        stagger_index: xml.or_default(&map, "staggerindex")?,
        size: [xml.required(&map, "width")?, xml.required(&map, "height")?],
        infinite: xml.optional::<u8>(&map, "infinite")? == Some(1),
        tile_size: xml.pair(&map, ["tilewidth", "tileheight"])?,
        hex_side: xml.or_default(&map, "hexsidelength")?,
        skew: xml.pair(&map, ["skewx", "skewy"])?,
        ..Document::default()
    };
    while let Some(element) = xml.child()? {
        if element.name().as_ref() == "tileset" {
            document.tilesets.push(xml.tileset_entry(&element)?);
        } else if let Some(layer) = xml.layer(&element, &document, 0)? {
            document.layers.push(layer);
        }
    }
    Ok(document)
}

pub fn tileset(text: &str) -> Result<TilesetData, Error> {
    let mut xml = Parser::new(text);
    let root = xml.root("tileset")?;
    xml.tileset(&root)
}

pub fn template(text: &str) -> Result<Template, Error> {
    let mut xml = Parser::new(text);
    xml.root("template")?;
    let mut tileset = None;
    while let Some(element) = xml.child()? {
        match element.name().as_ref() {
            "tileset" => tileset = Some(xml.tileset_entry(&element)?),
            "object" => return Ok(Template { object: xml.object(&element)?, tileset }),
            _ => xml.skip(&element)?,
        }
    }
    Err(xml.error("the template has no object"))
}

impl<'a> Parser<'a> {
    /// Skips an element that is no layer of tiles or objects, and no group.
    fn layer(&mut self, start: &BytesStart, map: &Document, depth: usize) -> Result<Option<LayerNode<'a>>, Error> {
        let content = match start.name().as_ref() {
            "layer" => Content::Tiles(vec![]),
            "objectgroup" => Content::Objects(vec![]),
            "group" if depth == MAX_DEPTH => return Err(self.error("groups are nested too deeply")),
            "group" => Content::Group(vec![]),
            _ => return self.skip(start).map(|()| None),
        };
        let mut layer = LayerNode {
            name: self.or_default(start, "name")?,
            class: self.or_default(start, "class")?,
            properties: vec![],
            offset: self.pair(start, ["offsetx", "offsety"])?,
            parallax: [self.optional(start, "parallaxx")?, self.optional(start, "parallaxy")?],
            content,
        };
        while let Some(element) = self.child()? {
            match (element.name().as_ref(), &mut layer.content) {
                ("properties", _) => layer.properties.extend(self.properties(0)?),
                ("object", Content::Objects(objects)) => objects.push(self.object(&element)?),
                ("data", Content::Tiles(chunks)) => chunks.extend(self.chunks(start, &element, map)?),
                (_, Content::Group(layers)) => layers.extend(self.layer(&element, map, depth + 1)?),
                _ => self.skip(&element)?,
            }
        }
        Ok(Some(layer))
    }

    fn chunks(&mut self, layer: &BytesStart, data: &BytesStart, map: &Document) -> Result<Vec<Chunk<'a>>, Error> {
        let encoding: String = self.or_default(data, "encoding")?;
        let compression: String = self.or_default(data, "compression")?;
        if !map.infinite {
            return Ok(vec![Chunk {
                x: self.or_default(layer, "x")?,
                y: self.or_default(layer, "y")?,
                width: self.optional(layer, "width")?.unwrap_or(map.size[0]),
                height: self.optional(layer, "height")?.unwrap_or(map.size[1]),
                data: self.data(&encoding, &compression)?,
            }]);
        }
        let mut chunks = vec![];
        while let Some(chunk) = self.child_named("chunk")? {
            chunks.push(Chunk {
                x: self.required(&chunk, "x")?,
                y: self.required(&chunk, "y")?,
                width: self.required(&chunk, "width")?,
                height: self.required(&chunk, "height")?,
                data: self.data(&encoding, &compression)?,
            });
        }
        if !self.content.trim().is_empty() {
            return Err(self.error("the tiles of an infinite map should be in chunks"));
        }
        Ok(chunks)
    }

    fn data(&mut self, encoding: &str, compression: &str) -> Result<Data<'a>, Error> {
        let mut cells = vec![];
        while let Some(tile) = self.child_named("tile")? {
            cells.push(self.or_default(&tile, "gid")?);
            self.skip(&tile)?;
        }
        let text = std::mem::take(&mut self.content);
        match encoding {
            "" => Ok(Data::Cells(cells)),
            "csv" => Ok(Data::Csv(text)),
            "base64" => Ok(Data::Base64 { text, compression: compression.into() }),
            other => Err(self.error(format_args!("the encoding {} is unknown", quoted(other)))),
        }
    }

    fn object(&mut self, start: &BytesStart) -> Result<Object, Error> {
        let mut object = Object {
            id: self.or_default(start, "id")?,
            template: self.optional(start, "template")?,
            name: self.or_default(start, "name")?,
            class: self.class(start)?,
            position: self.pair(start, ["x", "y"])?,
            size: [self.optional(start, "width")?, self.optional(start, "height")?],
            rotation: self.optional(start, "rotation")?,
            gid: self.optional(start, "gid")?,
            ..Object::default()
        };
        while let Some(part) = self.child()? {
            match part.name().as_ref() {
                "properties" => {
                    object.properties.extend(self.properties(0)?);
                    continue;
                }
                "ellipse" => object.shape = Some(Shape::Ellipse),
                "capsule" => object.shape = Some(Shape::Capsule),
                "polygon" => object.shape = Some(Shape::Polygon(self.points(&part)?)),
                "polyline" => object.shape = Some(Shape::Polyline(self.points(&part)?)),
                "point" => object.shape = Some(Shape::Point),
                "text" => object.shape = Some(Shape::Text),
                _ => {}
            }
            self.skip(&part)?;
        }
        Ok(object)
    }

    fn points(&self, element: &BytesStart) -> Result<Rc<[[f64; 2]]>, Error> {
        let parse = |text: &str| text.split_once(',').and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]));
        let point = |text| parse(text).ok_or_else(|| self.error(format_args!("{} is not a point", quoted(text))));
        self.required::<String>(element, "points")?.split_whitespace().map(point).collect()
    }

    fn properties(&mut self, depth: usize) -> Result<Vec<Property>, Error> {
        if depth == MAX_DEPTH {
            return Err(self.error("properties are nested too deeply"));
        }
        let mut properties = vec![];
        while let Some(item) = self.child_named("property")? {
            let name = self.required(&item, "name")?;
            let mut members = vec![];
            while self.child_named("properties")?.is_some() {
                members.extend(self.properties(depth + 1)?);
            }
            let value = match &*self.or_default::<String>(&item, "type")? {
                "class" => PropertyValue::Members { class: self.or_default(&item, "propertytype")?, members },
                _ => PropertyValue::Text(self.optional(&item, "value")?.unwrap_or_else(|| self.content.to_string())),
            };
            properties.push(Property { name, value });
        }
        Ok(properties)
    }

    fn tileset_entry(&mut self, start: &BytesStart) -> Result<TilesetEntry, Error> {
        Ok(TilesetEntry {
            first_id: self.required(start, "firstgid")?,
            source: self.optional(start, "source")?,
            embedded: self.tileset(start)?,
        })
    }

    fn tileset(&mut self, start: &BytesStart) -> Result<TilesetData, Error> {
        let mut tileset = TilesetData {
            tile_size: self.pair(start, ["tilewidth", "tileheight"])?,
            object_alignment: self.or_default(start, "objectalignment")?,
            tile_render_size: self.or_default(start, "tilerendersize")?,
            fill_mode: self.or_default(start, "fillmode")?,
            ..TilesetData::default()
        };
        while let Some(part) = self.child()? {
            match part.name().as_ref() {
                "tile" => {
                    tileset.tiles.push(self.tile(&part)?);
                    continue;
                }
                "tileoffset" => tileset.tile_offset = self.pair(&part, ["x", "y"])?,
                "grid" => {
                    tileset.grid_orientation = self.or_default(&part, "orientation")?;
                    tileset.grid_size = self.pair(&part, ["width", "height"])?;
                }
                _ => {}
            }
            self.skip(&part)?;
        }
        Ok(tileset)
    }

    fn tile(&mut self, start: &BytesStart) -> Result<TileData, Error> {
        let mut tile = TileData {
            id: self.required(start, "id")?,
            class: self.class(start)?,
            part_size: self.pair(start, ["width", "height"])?,
            ..TileData::default()
        };
        while let Some(part) = self.child()? {
            match part.name().as_ref() {
                "properties" => tile.properties.extend(self.properties(0)?),
                "image" => {
                    tile.image_size = self.pair(&part, ["width", "height"])?;
                    self.skip(&part)?;
                }
                _ => {
                    let layer = self.layer(&part, &Document::default(), 0)?;
                    if let Some(LayerNode { content: Content::Objects(shapes), properties, .. }) = layer {
                        (tile.shapes, tile.shape_layer_properties) = (shapes, properties);
                    }
                }
            }
        }
        Ok(tile)
    }

    /// Tiled 1.9 alone calls it `class`.
    fn class(&self, element: &BytesStart) -> Result<String, Error> {
        Ok(self.optional(element, "class")?.unwrap_or(self.or_default(element, "type")?))
    }

    fn pair(&self, element: &BytesStart, [x, y]: [&str; 2]) -> Result<[f64; 2], Error> {
        Ok([self.or_default(element, x)?, self.or_default(element, y)?])
    }
}
