//! The options for making a map or a world, and for preparing a map.

use super::costs::KindCosts;
use super::kinds::{FromValue, Position, Wrap};
use super::moves::MoveOptions;
use super::table::{Options, options};
use crate::error::Result;
use crate::space::Space;
use crate::value::Value;
use gridleap::{IndexBudget, Point};
use gridleap_formats::{Format, Layout};

options! {
    /// The settings of a whole map.
    pub struct MapOptions {
        /// The coordinates of the first cell.
        origin: Option<Position>,
        /// The axes to wrap around.
        wrap: Wrap,
        /// How the cells sit together, which decides the default moves.
        layout: Option<Layout>,
        ..
        /// The way of moving.
        movement: MoveOptions,
    }
}

options! {
    /// How to read a map file, and the settings of the map that it becomes.
    pub struct FileOptions {
        ..
        /// For `gridleap_formats::load` or `read`.
        file: gridleap_formats::Options,
        ..
        /// The map's settings.
        map: MapOptions,
    }
}

options! {
    impl gridleap_formats::Options {
        /// The format, where the name and the bytes would suggest another.
        format: Option<Format>,
        /// The Tiled or LDtk layer.
        layer: Option<String>,
        /// The LDtk level, or the frame of a MagicaVoxel animation.
        level: Option<String>,
        /// The path of the Tiled or LDtk project that the map belongs to.
        project: Option<String>,
        /// The values that are open, the rest being walls.
        walkable: Vec<String>,
        /// The values that are walls, the rest being open.
        walls: Vec<String>,
        /// Values that are open, each with its cost.
        costs: Vec<(String, f64)>,
        /// Values that are open unless `walls` names them, each with the kind that its cells get.
        kinds: Vec<(String, u8)>,
        /// Reads a picture's greys as costs, up to this one.
        grey_cost: Option<f64>,
    }
}

options! {
    /// The settings of a world.
    pub struct WorldOptions {
        /// Two opposite corners, outside which no cell is asked for.
        bounds: Option<[Position; 2]>,
        /// The least that a cell costs. Without it, every open cell must cost 1.
        cheapest: Option<f64>,
        /// The sides of a chunk. The world's function is then given a chunk's number, and hands over all its cells.
        chunk_size: Option<Vec<u32>>,
        /// The kinds that are open, the rest being walls. The numbers in a chunk are then kinds, and not costs.
        walkable: Option<Vec<u8>>,
        /// The kinds that are walls, the rest being open. The numbers in a chunk are then kinds, and not costs.
        walls: Option<Vec<u8>>,
        /// For each kind in a chunk, what its cells cost, or nothing to make them walls.
        costs: KindCosts,
        /// 2 or 3, where the way of moving suits both and neither chunks nor a walker's bounds tell.
        dimensions: Option<usize>,
        ..
        /// The way of moving, which decides the dimensions.
        movement: MoveOptions,
    }
}

options! {
    /// How to build an index.
    pub struct IndexOptions {
        /// The most bytes that the index may hold.
        max_bytes | memory: Option<usize>,
        /// The most work for each kind of index tried, in steps of about a nanosecond.
        max_work | work: Option<u64>,
        /// The most threads to use; 0 for every core.
        threads: usize,
    }
}

impl MapOptions {
    pub(crate) fn origin(&self, dimensions: usize) -> Result<Point> {
        let space = Space::endless(dimensions.clamp(2, 3));
        self.origin.as_ref().map_or(Ok(Point::default()), |origin| space.point("the origin", origin))
    }
}

impl IndexOptions {
    pub(crate) fn budget(&self) -> IndexBudget {
        IndexBudget { memory: self.max_bytes.unwrap_or(IndexBudget::default().memory), work: self.max_work }
    }
}
