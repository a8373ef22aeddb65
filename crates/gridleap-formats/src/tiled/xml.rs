//! Tiled's XML: `.tmx` and `.tsx`.

use super::data::{Chunk, Data};
use super::properties::{Property, Tileset};
use super::{Document, Layer};
use crate::Error;
use crate::error::quoted;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::borrow::Cow;
use std::str::FromStr;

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
        ..Document::default()
    };
    xml.group(&mut document, &mut vec![])?;
    Ok(document)
}

pub fn tileset(text: &str) -> Result<Vec<Property>, Error> {
    let mut xml = Parser::new(text);
    xml.root("tileset")?;
    xml.tile_properties()
}

/// Each method that takes an element's start reads up to that element's end.
struct Parser<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// The text passed on the way to the latest start or end.
    content: Cow<'a, str>,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        Self { text, reader, content: "".into() }
    }

    fn root(&mut self, name: &str) -> Result<BytesStart<'a>, Error> {
        match self.child()? {
            Some(root) if root.name().as_ref() == name => Ok(root),
            Some(root) => Err(self.error(format_args!(
                "not a Tiled {name}: it begins with {}, not {name:?}",
                quoted(root.name().as_ref())
            ))),
            None => Err(self.error(format_args!("not a Tiled {name}"))),
        }
    }

    fn group(&mut self, document: &mut Document<'a>, groups: &mut Vec<String>) -> Result<(), Error> {
        while let Some(element) = self.child()? {
            match element.name().as_ref() {
                "tileset" => document.tilesets.push(Tileset {
                    first_id: self.required(&element, "firstgid")?,
                    source: self.optional(&element, "source")?,
                    properties: self.tile_properties()?,
                }),
                "group" if groups.len() == MAX_GROUP_DEPTH => return Err(self.error("groups are nested too deeply")),
                kind @ ("group" | "layer") => {
                    groups.push(self.optional(&element, "name")?.unwrap_or_default());
                    if kind == "group" {
                        self.group(document, groups)?;
                    } else {
                        let width = self.optional(&element, "width")?.unwrap_or(document.width);
                        let height = self.optional(&element, "height")?.unwrap_or(document.height);
                        let chunks = self.layer([width, height], document.infinite)?;
                        document.layers.push(Layer { path: groups.join("/"), chunks });
                    }
                    groups.pop();
                }
                "objectgroup" => {
                    document.object_layers.extend(self.optional(&element, "name")?);
                    self.skip(&element)?;
                }
                _ => self.skip(&element)?,
            }
        }
        Ok(())
    }

    fn layer(&mut self, [width, height]: [u32; 2], infinite: bool) -> Result<Vec<Chunk<'a>>, Error> {
        let mut chunks = vec![];
        while let Some(element) = self.child_named("data")? {
            let encoding: String = self.optional(&element, "encoding")?.unwrap_or_default();
            let compression: String = self.optional(&element, "compression")?.unwrap_or_default();
            if infinite {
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
            } else {
                chunks.push(Chunk { x: 0, y: 0, width, height, data: self.data(&encoding, &compression)? });
            }
        }
        Ok(chunks)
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

    fn tile_properties(&mut self) -> Result<Vec<Property>, Error> {
        let mut properties = vec![];
        while let Some(element) = self.child_named("tile")? {
            let tile = self.required(&element, "id")?;
            while let Some(part) = self.child()? {
                while let Some(item) = self.child()? {
                    match (part.name().as_ref(), item.name().as_ref()) {
                        ("properties", "property") => {
                            let name = self.required(&item, "name")?;
                            let value = self.optional(&item, "value")?.unwrap_or_default();
                            properties.push(Property { tile, name, value });
                        }
                        ("objectgroup", "object") => properties.push(Property::shape(tile)),
                        _ => {}
                    }
                    self.skip(&item)?;
                }
            }
        }
        Ok(properties)
    }

    /// The next element inside the current one, or `None` at its end.
    fn child(&mut self) -> Result<Option<BytesStart<'a>>, Error> {
        self.content = "".into();
        loop {
            let text = match self.reader.read_event().map_err(|error| self.error(error))? {
                Event::Start(element) => return Ok(Some(element)),
                Event::End(_) => return Ok(None),
                Event::Eof => return Err(self.error("the file is cut short, or is not XML")),
                Event::Text(text) => text.into_inner(),
                Event::CData(text) => text.into_inner(),
                _ => continue,
            };
            if self.content.is_empty() {
                self.content = text;
            } else {
                self.content.to_mut().push_str(&text);
            }
        }
    }

    fn child_named(&mut self, name: &str) -> Result<Option<BytesStart<'a>>, Error> {
        while let Some(element) = self.child()? {
            if element.name().as_ref() == name {
                return Ok(Some(element));
            }
            self.skip(&element)?;
        }
        Ok(None)
    }

    fn skip(&mut self, element: &BytesStart) -> Result<(), Error> {
        self.reader.read_to_end(element.name()).map(drop).map_err(|error| self.error(error))
    }

    fn optional<T: FromStr>(&self, element: &BytesStart, name: &str) -> Result<Option<T>, Error> {
        let Some(attribute) = element.try_get_attribute(name).map_err(|error| self.error(error))? else {
            return Ok(None);
        };
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| self.error(error))?;
        let invalid = |_| self.error(format_args!("{} is not a valid {name}", quoted(&value)));
        value.parse().map(Some).map_err(invalid)
    }

    fn required<T: FromStr>(&self, element: &BytesStart, name: &str) -> Result<T, Error> {
        let missing = || self.error(format_args!("<{}> has no {name}", element.name().as_ref()));
        self.optional(element, name)?.ok_or_else(missing)
    }

    fn error(&self, message: impl std::fmt::Display) -> Error {
        let read = self.text.bytes().take(self.reader.buffer_position() as usize);
        Error::at_line(read.filter(|&byte| byte == b'\n').count() + 1, message)
    }
}
