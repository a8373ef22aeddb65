//! Positions, boxes, straight lines and distances, on squares, voxels and hexes.

mod bounds;
mod distances;
mod lattice;
mod line;
mod point;
mod runs;
mod sparse_ids;

pub use bounds::Bounds;
pub(crate) use distances::{Gap, Geometry};
pub use lattice::HexLayout;
pub(crate) use lattice::{Centres, HEX_DIRECTIONS, Lattice};
pub(crate) use line::Line;
pub use point::{Axis, Point};
pub(crate) use runs::{Run, Runs};
pub(crate) use sparse_ids::SparseNodeIds;
