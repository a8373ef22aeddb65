//! Tiles with all that they inherit, and how Tiled draws them.

use super::document::TilesetData;
use super::grid::Grid;
use super::outline::{Area, Outline, Transform, Vector};
use super::properties::Passage;
use crate::Layout;
use euclid::{Angle, vec2};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

/// The top four bits of a global id flip and turn its tile.
pub const TILE_ID: u32 = 0x0fff_ffff;

/// Whether a global id is more than a gap.
pub fn is_tile(gid: u32) -> bool {
    gid & TILE_ID != 0
}

#[derive(Default)]
pub struct Tile {
    pub class: String,
    /// What its properties say.
    pub own: Passage,
    /// The same, with what its class says.
    pub passage: Passage,
    pub size: [f64; 2],
    /// The collision shapes that can block, in the pixels of its image.
    pub shapes: Vec<Outline>,
    /// So many of the first shapes say that they block, whatever the tile says.
    pub solid_shapes: usize,
}

impl Tile {
    /// The shapes that block, unless the tile says otherwise or has a cost. Being `told` to block overrules both.
    pub fn blocking_shapes(&self, told: bool) -> &[Outline] {
        let all_block = told || self.passage.blocks.unwrap_or(self.passage.cost.is_none());
        if all_block { &self.shapes } else { &self.shapes[..self.solid_shapes] }
    }

    pub fn blocks(&self) -> bool {
        self.passage.blocks == Some(true) || !self.blocking_shapes(false).is_empty()
    }

    /// Whether it says anything of walking.
    pub fn is_described(&self) -> bool {
        self.passage.blocks.is_some() || self.passage.cost.is_some() || !self.shapes.is_empty()
    }
}

pub struct Tileset {
    tiles: HashMap<u32, Tile>,
    /// Stands for each tile that the tileset does not list.
    plain: Tile,
    offset: Vector,
    alignment: String,
    is_drawn_at_cell_size: bool,
    keeps_proportions: bool,
    some_describe: bool,
    some_block: bool,
    some_walkable: bool,
}

impl Tileset {
    pub fn new(data: &TilesetData, tile_size: [f64; 2], tiles: HashMap<u32, Tile>) -> Self {
        Self {
            plain: Tile { size: tile_size, ..Tile::default() },
            offset: data.tile_offset.into(),
            alignment: data.object_alignment.clone(),
            is_drawn_at_cell_size: data.tile_render_size == "grid",
            keeps_proportions: data.fill_mode == "preserve-aspect-fit",
            some_describe: tiles.values().any(Tile::is_described),
            some_block: tiles.values().any(Tile::blocks),
            some_walkable: tiles.values().any(|tile| tile.passage.is_walkable),
            tiles,
        }
    }
}

/// The tilesets of a map or a template, by their first global id.
pub struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    /// An id that is in none of `tilesets` is a plain tile of the size of a cell.
    pub fn new(tilesets: impl IntoIterator<Item = (u32, Rc<Tileset>)>, cell_size: [f64; 2]) -> Self {
        let plain = Tileset::new(&TilesetData::default(), cell_size, HashMap::new());
        Self([(0, plain.into())].into_iter().chain(tilesets).collect())
    }

    pub fn get(&self, gid: u32) -> Sprite {
        let id = gid & TILE_ID;
        let (first_id, tileset) = self.0.range(..=id).next_back().expect("one begins at 0");
        Sprite { tileset: tileset.clone(), id: id - first_id, flags: [31, 30, 29, 28].map(|bit| gid >> bit & 1 == 1) }
    }

    pub fn describe_any(&self) -> bool {
        self.0.values().any(|tileset| tileset.some_describe)
    }

    pub fn mark_only_walkable(&self) -> bool {
        self.0.values().any(|tileset| tileset.some_walkable) && !self.0.values().any(|tileset| tileset.some_block)
    }
}

/// A tile as a cell or an object shows it.
pub struct Sprite {
    tileset: Rc<Tileset>,
    id: u32,
    /// Flipped horizontally, vertically and diagonally, and turned by 120 degrees.
    flags: [bool; 4],
}

impl Sprite {
    pub fn tile(&self) -> &Tile {
        self.tileset.tiles.get(&self.id).unwrap_or(&self.tileset.plain)
    }

    pub fn size_in_layer(&self, grid: &Grid) -> [f64; 2] {
        if self.tileset.is_drawn_at_cell_size { grid.tile_size } else { self.tile().size }
    }

    /// The box of an object of this size, around the object's position.
    pub fn object_box(&self, size: [f64; 2], grid: &Grid) -> Area {
        let size = Vector::from([0, 1].map(|i| if size[i] == 0.0 { self.tile().size[i] } else { size[i] }));
        let alignment = match &*self.tileset.alignment {
            "" | "unspecified" if grid.is_isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            given => given,
        };
        let anchor = |low, high| match (alignment.contains(low), alignment.contains(high)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        let anchor = vec2(anchor("left", "right"), anchor("top", "bottom"));
        Area::from_size(size.to_size()).translate(-size.component_mul(anchor))
    }

    /// Takes the pixels of its image to where Tiled draws them in `target`.
    pub fn drawn_in(&self, target: Area, grid: &Grid) -> Transform {
        let size = Vector::from(self.tile().size);
        let mut scale = target.size().to_vector().component_div(size);
        if self.tileset.keeps_proportions {
            scale = Vector::splat(scale.x.min(scale.y));
        }
        let centre = target.center().to_vector() + self.tileset.offset.component_mul(scale);
        let [horizontal, vertical, diagonal, third_turn] = self.flags;
        let (flips, degrees, nudge) = match grid.layout {
            Layout::Hex(_) => ([horizontal, vertical], 60 * u8::from(diagonal) + 120 * u8::from(third_turn), 0.0),
            // The nudge keeps the bottom left corner in place when the sides swap.
            _ if diagonal => ([vertical, !horizontal], 90, (target.height() - target.width()) / 2.0),
            _ => ([horizontal, vertical], 0, 0.0),
        };
        let [sign_x, sign_y] = flips.map(|is_flipped| if is_flipped { -1.0 } else { 1.0 });
        (-size / 2.0)
            .to_transform()
            .then_scale(scale.x * sign_x, scale.y * sign_y)
            .then_rotate(Angle::degrees(degrees.into()))
            .then_translate(centre + Vector::splat(nudge))
    }
}
