//! The ways of moving: what the user asks for, and the tables that searches read.

mod hull;
pub(crate) mod jump_points;
mod lists;
mod metric;
mod move_set;
mod offset;
mod orders;
mod pattern;
mod remainders;
mod stencil;
mod step;

pub use metric::Heuristic;
pub(crate) use metric::{FEW_PLANES, Metric};
pub(crate) use move_set::{Choice, MoveSet};
pub use offset::Offset;
pub(crate) use orders::{any_order, every_order};
pub use pattern::{Corners, Movement};
pub(crate) use remainders::Remainders;
pub(crate) use stencil::Stencil;
pub(crate) use step::{Cost, LEAST_MOVE, MAX_COST, Move, WHOLE, rounding};
