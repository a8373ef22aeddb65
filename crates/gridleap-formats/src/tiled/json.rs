//! Tiled's JSON: `.tmj`, `.tsj` and `.json`.

use super::data::{Chunk, Data};
use super::properties::{Property, Tileset};
use super::{Document, Layer};
use crate::Error;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

#[derive(Deserialize)]
struct Map<'a> {
    #[serde(borrow)]
    layers: Vec<JsonLayer<'a>>,
    orientation: String,
    width: u32,
    height: u32,
    #[serde(default)]
    staggeraxis: String,
    #[serde(default)]
    staggerindex: String,
    #[serde(default)]
    infinite: bool,
    #[serde(default)]
    tilesets: Vec<JsonTileset>,
}

/// A layer, a group or a chunk: they share their fields.
#[derive(Deserialize, Default)]
#[serde(default)]
struct JsonLayer<'a> {
    #[serde(rename = "type")]
    kind: String,
    name: String,
    x: f64,
    y: f64,
    width: u32,
    height: u32,
    compression: Option<String>,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    chunks: Vec<JsonLayer<'a>>,
    layers: Vec<JsonLayer<'a>>,
}

/// `tiles` and properties are arrays since Tiled 1.2, and were objects before.
#[derive(Deserialize, Default)]
#[serde(default)]
struct JsonTileset {
    firstgid: u32,
    source: Option<String>,
    tiles: Value,
    tileproperties: Value,
}

pub fn map(text: &str) -> Result<Document<'_>, Error> {
    let map: Map =
        serde_json::from_str(text).map_err(|error| Error::new(format_args!("not a valid Tiled JSON map: {error}")))?;
    let tileset =
        |json: JsonTileset| Tileset { first_id: json.firstgid, properties: json.properties(), source: json.source };
    let mut document = Document {
        orientation: map.orientation,
        stagger_axis: map.staggeraxis,
        stagger_index: map.staggerindex,
        width: map.width,
        height: map.height,
        infinite: map.infinite,
        tilesets: map.tilesets.into_iter().map(tileset).collect(),
        ..Document::default()
    };
    flatten(map.layers, "", &mut document)?;
    Ok(document)
}

pub fn tileset(text: &str) -> Result<Vec<Property>, Error> {
    let tileset: JsonTileset = serde_json::from_str(text)
        .map_err(|error| Error::new(format_args!("not a valid Tiled JSON tileset: {error}")))?;
    Ok(tileset.properties())
}

fn flatten<'a>(layers: Vec<JsonLayer<'a>>, group: &str, document: &mut Document<'a>) -> Result<(), Error> {
    for layer in layers {
        let path = format!("{group}{}", layer.name);
        match &*layer.kind {
            "group" => flatten(layer.layers, &format!("{path}/"), document)?,
            "objectgroup" => document.object_layers.push(layer.name),
            "tilelayer" => {
                let pieces = if layer.data.is_some() { std::slice::from_ref(&layer) } else { &layer.chunks };
                let compression = layer.compression.as_deref().unwrap_or_default();
                let chunks = pieces.iter().map(|piece| piece.chunk(compression)).collect::<Result<_, _>>()?;
                document.layers.push(Layer { path, chunks });
            }
            _ => {}
        }
    }
    Ok(())
}

impl<'a> JsonLayer<'a> {
    fn chunk(&self, compression: &str) -> Result<Chunk<'a>, Error> {
        let raw = self.data.map_or("[]", RawValue::get);
        let data = match raw.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(numbers) => Data::Csv(numbers.into()),
            None => Data::Base64 {
                text: serde_json::from_str::<String>(raw)
                    .map_err(|_| Error::new("a layer's data is neither an array nor a string"))?
                    .into(),
                compression: compression.into(),
            },
        };
        Ok(Chunk { x: self.x as i32, y: self.y as i32, width: self.width, height: self.height, data })
    }
}

impl JsonTileset {
    fn properties(&self) -> Vec<Property> {
        let property = |tile: Option<u64>, name: Option<&str>, value: &Value| {
            let value = value.as_str().map_or_else(|| value.to_string(), String::from);
            Some(Property { tile: tile?.try_into().ok()?, name: name?.into(), value })
        };
        let current = self.tiles.as_array().into_iter().flatten().flat_map(|tile| {
            let properties = tile["properties"].as_array().into_iter().flatten();
            properties.map(|p| property(tile["id"].as_u64(), p["name"].as_str(), &p["value"]))
        });
        let old = self.tileproperties.as_object().into_iter().flatten().flat_map(|(tile, properties)| {
            let properties = properties.as_object().into_iter().flatten();
            properties.map(|(name, value)| property(tile.parse().ok(), Some(name), value))
        });
        let shaped = self.tiles.as_array().into_iter().flatten();
        let shaped = shaped.filter(|tile| tile["objectgroup"]["objects"].get(0).is_some());
        let shapes = shaped.map(|tile| Some(Property::shape(tile["id"].as_u64()?.try_into().ok()?)));
        current.chain(old).chain(shapes).flatten().collect()
    }
}
