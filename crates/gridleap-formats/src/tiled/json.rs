//! Tiled's JSON: `.tmj`, `.tsj`, `.tj`, `.json`, projects and worlds.
//!
//! The Lua export has the same fields, apart from the few that are marked here.

use super::data::{Chunk, Data};
use super::document::*;
use serde::Deserialize;
use serde::de::{Error as _, IgnoredAny};
use serde_json::value::RawValue;
use serde_json::{Error, Result, Value, from_str};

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
    /// Lua leaves this out.
    infinite: Option<bool>,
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
    parallaxx: Option<f64>,
    parallaxy: Option<f64>,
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
    name: Option<String>,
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
    /// Lua names the shape, where JSON has a flag for each.
    shape: String,
    ellipse: bool,
    capsule: bool,
    point: bool,
    text: Option<IgnoredAny>,
    polygon: Option<Vec<JsonPoint>>,
    polyline: Option<Vec<JsonPoint>>,
}

#[derive(Deserialize, Default)]
struct JsonPoint {
    x: f64,
    y: f64,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct JsonTileset {
    firstgid: u32,
    source: Option<String>,
    /// Lua's name for `source`. Before Tiled 1.2, the tileset was embedded as well.
    filename: Option<String>,
    /// In Lua, where the tileset was itself exported to.
    exportfilename: Option<String>,
    tilewidth: f64,
    tileheight: f64,
    tileoffset: JsonPoint,
    objectalignment: String,
    tilerendersize: String,
    fillmode: String,
    grid: JsonGrid,
    /// An array since Tiled 1.2. Before, this and `tileproperties` were objects with ids for keys.
    tiles: Value,
    tileproperties: Value,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct JsonGrid {
    orientation: String,
    width: f64,
    height: f64,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct JsonTile {
    id: u32,
    #[serde(rename = "type")]
    kind: Option<String>,
    class: Option<String>,
    properties: Value,
    imagewidth: f64,
    imageheight: f64,
    width: f64,
    height: f64,
    /// Lua has the capital.
    #[serde(alias = "objectGroup")]
    objectgroup: Option<JsonShapes>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct JsonShapes {
    properties: Value,
    objects: Vec<JsonObject>,
}

pub fn map(text: &str) -> Result<Document<'_>> {
    let map: Map = from_str(text)?;
    Ok(Document {
        orientation: map.orientation,
        stagger_axis: map.staggeraxis,
        stagger_index: map.staggerindex,
        size: [map.width, map.height],
        infinite: map.infinite.unwrap_or_else(|| map.layers.iter().any(JsonLayer::has_chunks)),
        tile_size: [map.tilewidth, map.tileheight],
        hex_side: map.hexsidelength,
        skew: [map.skewx, map.skewy],
        tilesets: map.tilesets.into_iter().map(JsonTileset::into_entry).collect::<Result<_>>()?,
        layers: layers(map.layers)?,
    })
}

pub fn tileset(text: &str) -> Result<TilesetData> {
    Ok(from_str::<JsonTileset>(text)?.into_entry()?.embedded)
}

pub fn template(text: &str) -> Result<Template> {
    #[derive(Deserialize)]
    struct JsonTemplate {
        object: JsonObject,
        tileset: Option<JsonTileset>,
    }
    let JsonTemplate { object, tileset } = from_str(text)?;
    Ok(Template { object: object.into(), tileset: tileset.map(JsonTileset::into_entry).transpose()? })
}

/// The classes of a project.
pub fn project(text: &str) -> Result<Vec<Class>> {
    let project: Value = from_str(text)?;
    let class = |json: &Value| Class {
        name: string(&json["name"]),
        // Before Tiled 1.9, only properties had classes.
        uses: json["useAs"].as_array().map_or(vec!["property".into()], |uses| uses.iter().map(string).collect()),
        members: properties(&json["members"]),
    };
    Ok(items(&project["propertyTypes"]).filter(|json| json["type"] == "class").map(class).collect())
}

/// The names of a world's maps, and the patterns that match more of them. `None` if this is no world.
pub fn world(text: &str) -> Option<Vec<String>> {
    #[derive(Deserialize)]
    struct World {
        maps: Option<Vec<Value>>,
        patterns: Option<Vec<Value>>,
    }
    let World { maps, patterns } = from_str(text).ok()?;
    let names = maps.iter().flatten().map(|map| &map["fileName"]);
    let names = names.chain(patterns.iter().flatten().map(|pattern| &pattern["regexp"]));
    (maps.is_some() || patterns.is_some()).then(|| names.map(string).collect())
}

fn layers(layers: Vec<JsonLayer<'_>>) -> Result<Vec<LayerNode<'_>>> {
    let mut nodes = vec![];
    for json in layers {
        let content = match &*json.kind {
            "group" => Content::Group(self::layers(json.layers)?),
            "objectgroup" => Content::Objects(json.objects.into_iter().map(Object::from).collect()),
            "tilelayer" => {
                let pieces = if json.data.is_some() { std::slice::from_ref(&json) } else { &json.chunks };
                let compression = json.compression.as_deref().unwrap_or_default();
                Content::Tiles(pieces.iter().map(|piece| piece.chunk(compression)).collect::<Result<_>>()?)
            }
            _ => continue,
        };
        nodes.push(LayerNode {
            name: json.name,
            class: json.class,
            properties: properties(&json.properties),
            offset: [json.offsetx, json.offsety],
            parallax: [json.parallaxx, json.parallaxy],
            content,
        });
    }
    Ok(nodes)
}

/// From an array of descriptions, or from an object of values.
fn properties(json: &Value) -> Vec<Property> {
    // A project has the capital.
    let class = |item: &Value| string(item.get("propertytype").unwrap_or(&item["propertyType"]));
    let described = items(json).filter_map(|item| Some((item["name"].as_str()?, &item["value"], class(item))));
    let bare = fields(json).map(|(name, value)| (&**name, value, String::new()));
    let property = |(name, value, class): (&str, &Value, String)| {
        let value = match value {
            Value::Object(_) => PropertyValue::Members { class, members: properties(value) },
            Value::String(text) => PropertyValue::Text(text.clone()),
            _ => PropertyValue::Text(value.to_string()),
        };
        Property { name: name.into(), value }
    };
    described.chain(bare).map(property).collect()
}

fn items(json: &Value) -> impl Iterator<Item = &Value> {
    json.as_array().into_iter().flatten()
}

fn fields(json: &Value) -> impl Iterator<Item = (&String, &Value)> {
    json.as_object().into_iter().flatten()
}

fn string(json: &Value) -> String {
    json.as_str().unwrap_or_default().into()
}

impl From<JsonObject> for Object {
    fn from(json: JsonObject) -> Self {
        let points = |points: Vec<JsonPoint>| points.into_iter().map(|JsonPoint { x, y }| [x, y]).collect();
        let shapes = [
            (json.ellipse || json.shape == "ellipse").then_some(Shape::Ellipse),
            (json.capsule || json.shape == "capsule").then_some(Shape::Capsule),
            (json.point || json.shape == "point").then_some(Shape::Point),
            json.polygon.map(points).map(Shape::Polygon),
            json.polyline.map(points).map(Shape::Polyline),
            json.text.map(|_| Shape::Text),
        ];
        Self {
            id: json.id,
            template: json.template,
            name: json.name.unwrap_or_default(),
            class: json.class.or(json.kind).unwrap_or_default(),
            properties: properties(&json.properties),
            position: [json.x, json.y],
            size: [json.width, json.height],
            rotation: json.rotation,
            shape: shapes.into_iter().flatten().next(),
            gid: json.gid,
        }
    }
}

impl From<JsonTile> for TileData {
    fn from(json: JsonTile) -> Self {
        let shapes = json.objectgroup.unwrap_or_default();
        Self {
            id: json.id,
            class: json.class.or(json.kind).unwrap_or_default(),
            properties: properties(&json.properties),
            image_size: [json.imagewidth, json.imageheight],
            part_size: [json.width, json.height],
            shapes: shapes.objects.into_iter().map(Object::from).collect(),
            shape_layer_properties: properties(&shapes.properties),
        }
    }
}

impl<'a> JsonLayer<'a> {
    fn has_chunks(&self) -> bool {
        !self.chunks.is_empty() || self.layers.iter().any(Self::has_chunks)
    }

    fn chunk(&self, compression: &str) -> Result<Chunk<'a>> {
        let raw = self.data.map_or("[]", RawValue::get);
        let data = match raw.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(numbers) => Data::Csv(numbers.into()),
            None => Data::Base64 {
                text: from_str::<String>(raw)
                    .map_err(|_| Error::custom("a layer's data is neither an array nor a string"))?
                    .into(),
                compression: compression.into(),
            },
        };
        Ok(Chunk { x: self.x as i32, y: self.y as i32, width: self.width, height: self.height, data })
    }
}

impl JsonTileset {
    fn into_entry(self) -> Result<TilesetEntry> {
        let embedded = TilesetData {
            tiles: self.tiles()?,
            tile_size: [self.tilewidth, self.tileheight],
            tile_offset: [self.tileoffset.x, self.tileoffset.y],
            object_alignment: self.objectalignment,
            tile_render_size: self.tilerendersize,
            fill_mode: self.fillmode,
            grid_orientation: self.grid.orientation,
            grid_size: [self.grid.width, self.grid.height],
        };
        // A game ships the exported tileset, and may not ship the original.
        let lua_source = self.exportfilename.filter(|path| path.ends_with(".lua")).or(self.filename);
        let source = self.source.or(lua_source.filter(|_| self.tiles.is_null()));
        Ok(TilesetEntry { first_id: self.firstgid, source, embedded })
    }

    fn tiles(&self) -> Result<Vec<TileData>> {
        let listed = items(&self.tiles).map(JsonTile::deserialize);
        let only_properties = fields(&self.tileproperties).filter(|(id, _)| self.tiles.get(id).is_none());
        let keyed = fields(&self.tiles).chain(only_properties).map(|(id, _)| {
            let tile = self.tiles.get(id).map(JsonTile::deserialize).transpose()?.unwrap_or_default();
            let number = id.parse().map_err(|_| Error::custom("a tile's id is not a whole number"))?;
            Ok(JsonTile { id: number, properties: self.tileproperties[id].clone(), ..tile })
        });
        listed.chain(keyed).map(|tile| tile.map(TileData::from)).collect()
    }
}
