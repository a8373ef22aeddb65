//! Positions, boxes, straight lines and distances, on squares, voxels and hexes.

mod bounds;
mod distances;
mod lattice;
mod line;
mod line_rows;
mod point;
mod sparse_ids;

pub use bounds::Bounds;
pub(crate) use distances::{Gap, Geometry};
pub use lattice::HexLayout;
pub(crate) use lattice::{Centres, HEX_DIRECTIONS, Lattice};
pub(crate) use line::Line;
pub(crate) use line_rows::{LineRows, RowOfLine};
pub use point::{Axis, Point};
pub(crate) use sparse_ids::SparseNodeIds;
