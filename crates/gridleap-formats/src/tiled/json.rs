//! Tiled's JSON: `.tmj`, `.tsj`, `.tj` and `.json`.

use super::data::{Chunk, Data};
use super::objects::{Object, Shape, Template};
use super::properties::{Property, Tileset};
use super::{Document, Layer};
use crate::Error;
use serde::Deserialize;
use serde::de::IgnoredAny;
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
    tilewidth: f64,
    #[serde(default)]
    tileheight: f64,
    #[serde(default)]
    hexsidelength: f64,
    #[serde(default)]
    skewx: f64,
    #[serde(default)]
    skewy: f64,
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
    class: String,
    properties: Value,
    offsetx: f64,
    offsety: f64,
    x: f64,
    y: f64,
    width: u32,
    height: u32,
    compression: Option<String>,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    chunks: Vec<JsonLayer<'a>>,
    layers: Vec<JsonLayer<'a>>,
    objects: Vec<JsonObject>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct JsonObject {
    id: u32,
    template: Option<String>,
    #[serde(rename = "type")]
    kind: Option<String>,
    class: Option<String>,
    properties: Value,
    x: f64,
    y: f64,
    width: Option<f64>,
    height: Option<f64>,
    rotation: Option<f64>,
    gid: Option<u32>,
    ellipse: bool,
    capsule: bool,
    point: bool,
    text: Option<IgnoredAny>,
    polygon: Option<Vec<JsonPoint>>,
    polyline: Option<Vec<JsonPoint>>,
}

#[derive(Deserialize)]
struct JsonPoint {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct JsonTemplate {
    object: JsonObject,
    tileset: Option<JsonTileset>,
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
    let map: Map = parse("map", text)?;
    let mut document = Document {
        orientation: map.orientation,
        stagger_axis: map.staggeraxis,
        stagger_index: map.staggerindex,
        width: map.width,
        height: map.height,
        infinite: map.infinite,
        tile_size: [map.tilewidth, map.tileheight],
        hex_side: map.hexsidelength,
        skew: [map.skewx, map.skewy],
        tilesets: map.tilesets.into_iter().map(Tileset::from).collect(),
        ..Document::default()
    };
    flatten(map.layers, &Layer::default(), &mut document)?;
    Ok(document)
}

pub fn tileset(text: &str) -> Result<Vec<Property>, Error> {
    Ok(parse::<JsonTileset>("tileset", text)?.properties())
}

pub fn template(text: &str) -> Result<Template, Error> {
    let template: JsonTemplate = parse("template", text)?;
    Ok((template.object.into(), template.tileset.map(Tileset::from)))
}

fn parse<'a, T: Deserialize<'a>>(kind: &str, text: &'a str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| Error::new(format_args!("not a valid Tiled JSON {kind}: {error}")))
}

fn flatten<'a>(layers: Vec<JsonLayer<'a>>, group: &Layer<'a>, document: &mut Document<'a>) -> Result<(), Error> {
    for json in layers {
        let mut layer = group.child(&json.name, &json.class, [json.offsetx, json.offsety]);
        layer.take_properties(&properties(&json.properties));
        match &*json.kind {
            "group" => flatten(json.layers, &layer, document)?,
            "objectgroup" => {
                let objects = Some(json.objects.into_iter().map(Object::from).collect());
                document.layers.push(Layer { objects, ..layer });
            }
            "tilelayer" => {
                let pieces = if json.data.is_some() { std::slice::from_ref(&json) } else { &json.chunks };
                let compression = json.compression.as_deref().unwrap_or_default();
                let chunks = pieces.iter().map(|piece| piece.chunk(compression)).collect::<Result<_, _>>()?;
                document.layers.push(Layer { chunks, ..layer });
            }
            _ => {}
        }
    }
    Ok(())
}

/// Names and values, from an array or an object.
fn properties(json: &Value) -> Vec<(String, String)> {
    let current = json.as_array().into_iter().flatten().filter_map(|p| Some((p["name"].as_str()?, &p["value"])));
    let old = json.as_object().into_iter().flatten().map(|(name, value)| (&**name, value));
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    current.chain(old).map(|(name, value)| (name.into(), text(value))).collect()
}

impl From<JsonObject> for Object {
    fn from(json: JsonObject) -> Self {
        let points = |points: Vec<JsonPoint>| points.into_iter().map(|JsonPoint { x, y }| [x, y]).collect();
        let shapes = [
            json.ellipse.then_some(Shape::Ellipse),
            json.capsule.then_some(Shape::Capsule),
            json.polygon.map(points).map(Shape::Polygon),
            json.polyline.map(points).map(Shape::Polyline),
            (json.point || json.text.is_some()).then_some(Shape::Marker),
        ];
        Self {
            id: json.id,
            template: json.template,
            class: json.kind.or(json.class),
            position: [json.x, json.y],
            size: [json.width, json.height],
            rotation: json.rotation,
            shape: shapes.into_iter().flatten().next(),
            tile: json.gid,
            properties: properties(&json.properties),
        }
    }
}

impl From<JsonTileset> for Tileset {
    fn from(json: JsonTileset) -> Self {
        Self { first_id: json.firstgid, properties: json.properties(), source: json.source }
    }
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
        let current = self.tiles.as_array().into_iter().flatten();
        let current = current.filter_map(|tile| Some((tile["id"].as_u64()?.try_into().ok()?, &tile["properties"])));
        let old = self.tileproperties.as_object().into_iter().flatten();
        let old = old.filter_map(|(tile, json)| Some((tile.parse().ok()?, json)));
        let named = current.chain(old).flat_map(|(tile, json)| {
            properties(json).into_iter().map(move |(name, value)| Property { tile, name, value })
        });
        let shaped = self.tiles.as_array().into_iter().flatten();
        let shaped = shaped.filter(|tile| tile["objectgroup"]["objects"].get(0).is_some());
        let shapes = shaped.map(|tile| Some(Property::shape(tile["id"].as_u64()?.try_into().ok()?)));
        named.chain(shapes.flatten()).collect()
    }
}
