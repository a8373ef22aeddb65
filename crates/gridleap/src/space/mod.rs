//! Positions, boxes, straight lines and distances, on squares, voxels and hexes.

mod atlas;
mod bounds;
mod geometry;
mod lattice;
mod line;
mod point;
mod runs;

pub(crate) use atlas::Atlas;
pub use bounds::Bounds;
pub(crate) use geometry::{Gap, Geometry};
pub use lattice::HexLayout;
pub(crate) use lattice::{Centres, HEX_DIRECTIONS, Lattice};
pub(crate) use line::Line;
pub use point::{Axis, Point};
pub(crate) use runs::{Run, Runs};
