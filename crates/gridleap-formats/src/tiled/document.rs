//! What Tiled's files hold, whatever their syntax. Lengths are in pixels, and nothing is inherited yet.

use super::data::Chunk;
use std::rc::Rc;

/// How deep groups, properties and classes may be nested.
pub const MAX_DEPTH: usize = 64;

#[derive(Default)]
pub struct Document<'a> {
    pub orientation: String,
    pub stagger_axis: String,
    pub stagger_index: String,
    /// In cells.
    pub size: [u32; 2],
    pub infinite: bool,
    pub tile_size: [f64; 2],
    pub hex_side: f64,
    pub skew: [f64; 2],
    pub tilesets: Vec<TilesetEntry>,
    /// From the bottom up.
    pub layers: Vec<LayerNode<'a>>,
}

/// A layer or a group.
pub struct LayerNode<'a> {
    pub name: String,
    pub class: String,
    pub properties: Vec<Property>,
    pub offset: [f64; 2],
    pub parallax: [Option<f64>; 2],
    pub content: Content<'a>,
}

pub enum Content<'a> {
    Tiles(Vec<Chunk<'a>>),
    Objects(Vec<Object>),
    Group(Vec<LayerNode<'a>>),
}

/// What an object leaves out comes from its template, or else is zero.
#[derive(Default)]
pub struct Object {
    pub id: u32,
    pub template: Option<String>,
    pub name: String,
    pub class: String,
    pub properties: Vec<Property>,
    pub position: [f64; 2],
    pub size: [Option<f64>; 2],
    /// Degrees clockwise around `position`.
    pub rotation: Option<f64>,
    /// A rectangle if none.
    pub shape: Option<Shape>,
    /// The global id of its tile, with flags.
    pub gid: Option<u32>,
}

#[derive(Clone)]
pub enum Shape {
    Ellipse,
    Capsule,
    Polygon(Rc<[[f64; 2]]>),
    Polyline(Rc<[[f64; 2]]>),
    Point,
    Text,
}

pub struct Template {
    pub object: Object,
    /// The tileset to which the object's `gid` refers.
    pub tileset: Option<TilesetEntry>,
}

/// A tileset as a map or a template lists it.
pub struct TilesetEntry {
    pub first_id: u32,
    /// The file that holds it, unless it is `embedded`.
    pub source: Option<String>,
    pub embedded: TilesetData,
}

#[derive(Default)]
pub struct TilesetData {
    pub tile_size: [f64; 2],
    pub tile_offset: [f64; 2],
    pub object_alignment: String,
    pub tile_render_size: String,
    pub fill_mode: String,
    /// The grid of the collision editor.
    pub grid_orientation: String,
    pub grid_size: [f64; 2],
    pub tiles: Vec<TileData>,
}

#[derive(Default)]
pub struct TileData {
    /// Within its tileset.
    pub id: u32,
    pub class: String,
    pub properties: Vec<Property>,
    /// In a collection of images: the size of its image, and of the part that it shows.
    pub image_size: [f64; 2],
    pub part_size: [f64; 2],
    /// What was drawn in the collision editor.
    pub shapes: Vec<Object>,
    /// Before Tiled 1.1, the layer of the collision editor had properties. They count as the tile's.
    pub shape_layer_properties: Vec<Property>,
}

pub struct Property {
    pub name: String,
    pub value: PropertyValue,
}

pub enum PropertyValue {
    Text(String),
    /// Only the members that were set are saved. Lua and nested JSON leave the class out.
    Members {
        class: String,
        members: Vec<Property>,
    },
}

/// A class that a project defines.
pub struct Class {
    pub name: String,
    /// The kinds of thing that may have it, such as `tile`.
    pub uses: Vec<String>,
    pub members: Vec<Property>,
}
