//! Tiled's XML: `.tmx`, `.tsx` and `.tx`.

use super::data::{Chunk, Data};
use super::elements::Parser;
use super::objects::{Object, Shape, Template};
use super::properties::{Property, Tileset};
use super::{Document, Layer};
use crate::Error;
use crate::error::quoted;
use quick_xml::events::BytesStart;

const MAX_GROUP_DEPTH: usize = 64;

pub fn map(text: &str) -> Result<Document<'_>, Error> {
    let mut xml = Parser::new(text);
    let map = xml.root("map")?;
    let mut document = Document {
        orientation: xml.optional(&map, "orientation")?.unwrap_or("orthogonal".into()),
        stagger_axis: xml.optional(&map, "staggeraxis")?.unwrap_or_default(),
        stagger_index: xml.optional(&map, "staggerindex")?.unwrap_or_default(),
        width: xml.required(&map, "width")?,
        height: xml.required(&map, "height")?,
        infinite: xml.optional::<u8>(&map, "infinite")? == Some(1),
        tile_size: xml.pair(&map, ["tilewidth", "tileheight"])?,
        hex_side: xml.optional(&map, "hexsidelength")?.unwrap_or_default(),
        skew: xml.pair(&map, ["skewx", "skewy"])?,
        ..Document::default()
    };
    xml.group(&mut document, Layer::default(), 0)?;
    Ok(document)
}

pub fn tileset(text: &str) -> Result<Vec<Property>, Error> {
    let mut xml = Parser::new(text);
    xml.root("tileset")?;
    xml.tile_properties()
}

pub fn template(text: &str) -> Result<Template, Error> {
    let mut xml = Parser::new(text);
    xml.root("template")?;
    let mut tileset = None;
    while let Some(element) = xml.child()? {
        match element.name().as_ref() {
            "tileset" => tileset = Some(xml.tileset(&element)?),
            "object" => return Ok((xml.object(&element)?, tileset)),
            _ => xml.skip(&element)?,
        }
    }
    Err(xml.error("the template has no object"))
}

impl<'a> Parser<'a> {
    fn group(&mut self, document: &mut Document<'a>, mut group: Layer<'a>, depth: usize) -> Result<(), Error> {
        while let Some(element) = self.child()? {
            match element.name().as_ref() {
                "tileset" => document.tilesets.push(self.tileset(&element)?),
                "properties" if depth > 0 => group.take_properties(&self.properties()?),
                "group" if depth == MAX_GROUP_DEPTH => return Err(self.error("groups are nested too deeply")),
                kind @ ("group" | "layer" | "objectgroup") => {
                    let text = |name| self.optional::<String>(&element, name).map(Option::unwrap_or_default);
                    let layer =
                        group.child(&text("name")?, &text("class")?, self.pair(&element, ["offsetx", "offsety"])?);
                    if kind == "group" {
                        self.group(document, layer, depth + 1)?;
                    } else {
                        let objects = (kind == "objectgroup").then(Vec::new);
                        document.layers.push(self.layer(&element, Layer { objects, ..layer }, document)?);
                    }
                }
                _ => self.skip(&element)?,
            }
        }
        Ok(())
    }

    fn layer(&mut self, start: &BytesStart, mut layer: Layer<'a>, document: &Document) -> Result<Layer<'a>, Error> {
        while let Some(element) = self.child()? {
            match (element.name().as_ref(), &mut layer.objects) {
                ("properties", _) => layer.take_properties(&self.properties()?),
                ("object", Some(objects)) => objects.push(self.object(&element)?),
                ("data", None) => layer.chunks.extend(self.chunks(start, &element, document)?),
                _ => self.skip(&element)?,
            }
        }
        Ok(layer)
    }

    fn chunks(&mut self, layer: &BytesStart, data: &BytesStart, document: &Document) -> Result<Vec<Chunk<'a>>, Error> {
        let encoding: String = self.optional(data, "encoding")?.unwrap_or_default();
        let compression: String = self.optional(data, "compression")?.unwrap_or_default();
        if !document.infinite {
            let width = self.optional(layer, "width")?.unwrap_or(document.width);
            let height = self.optional(layer, "height")?.unwrap_or(document.height);
            return Ok(vec![Chunk { x: 0, y: 0, width, height, data: self.data(&encoding, &compression)? }]);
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

    fn object(&mut self, start: &BytesStart) -> Result<Object, Error> {
        let mut object = Object {
            id: self.optional(start, "id")?.unwrap_or_default(),
            template: self.optional(start, "template")?,
            class: self.optional(start, "type")?.or(self.optional(start, "class")?),
            position: self.pair(start, ["x", "y"])?,
            size: [self.optional(start, "width")?, self.optional(start, "height")?],
            rotation: self.optional(start, "rotation")?,
            tile: self.optional(start, "gid")?,
            ..Object::default()
        };
        while let Some(part) = self.child()? {
            match part.name().as_ref() {
                "properties" => {
                    object.properties = self.properties()?;
                    continue;
                }
                "ellipse" => object.shape = Some(Shape::Ellipse),
                "capsule" => object.shape = Some(Shape::Capsule),
                "polygon" => object.shape = Some(Shape::Polygon(self.points(&part)?)),
                "polyline" => object.shape = Some(Shape::Polyline(self.points(&part)?)),
                "point" | "text" => object.shape = Some(Shape::Marker),
                _ => {}
            }
            self.skip(&part)?;
        }
        Ok(object)
    }

    fn points(&self, element: &BytesStart) -> Result<Vec<[f64; 2]>, Error> {
        let parse = |text: &str| text.split_once(',').and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]));
        let point = |text| parse(text).ok_or_else(|| self.error(format_args!("{} is not a point", quoted(text))));
        self.required::<String>(element, "points")?.split_whitespace().map(point).collect()
    }

    fn properties(&mut self) -> Result<Vec<(String, String)>, Error> {
        let mut properties = vec![];
        while let Some(item) = self.child_named("property")? {
            properties.push((self.required(&item, "name")?, self.optional(&item, "value")?.unwrap_or_default()));
            self.skip(&item)?;
        }
        Ok(properties)
    }

    fn data(&mut self, encoding: &str, compression: &str) -> Result<Data<'a>, Error> {
        let mut cells = vec![];
        while let Some(tile) = self.child_named("tile")? {
            cells.push(self.optional(&tile, "gid")?.unwrap_or(0));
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

    fn tileset(&mut self, start: &BytesStart) -> Result<Tileset, Error> {
        Ok(Tileset {
            first_id: self.required(start, "firstgid")?,
            source: self.optional(start, "source")?,
            properties: self.tile_properties()?,
        })
    }

    fn tile_properties(&mut self) -> Result<Vec<Property>, Error> {
        let mut properties = vec![];
        while let Some(element) = self.child_named("tile")? {
            let tile = self.required(&element, "id")?;
            while let Some(part) = self.child()? {
                match part.name().as_ref() {
                    "properties" => {
                        properties.extend(self.properties()?.into_iter().map(|(name, value)| Property {
                            tile,
                            name,
                            value,
                        }));
                    }
                    "objectgroup" => {
                        while let Some(shape) = self.child_named("object")? {
                            properties.push(Property::shape(tile));
                            self.skip(&shape)?;
                        }
                    }
                    _ => self.skip(&part)?,
                }
            }
        }
        Ok(properties)
    }

    fn pair(&self, element: &BytesStart, [x, y]: [&str; 2]) -> Result<[f64; 2], Error> {
        Ok([self.optional(element, x)?, self.optional(element, y)?].map(Option::unwrap_or_default))
    }
}
