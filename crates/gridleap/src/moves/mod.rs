//! The ways of moving: what the user asks for, and the tables that searches read.

mod hull;
pub(crate) mod jump_points;
mod lists;
mod metric;
mod movement;
mod offset;
mod orders;
mod remainders;
mod rules;
mod stencil;
mod step;

pub use metric::Heuristic;
pub(crate) use metric::{FEW_PLANES, Metric};
pub use movement::{Corners, Movement};
pub use offset::Offset;
pub(crate) use orders::{any_order, every_order};
pub(crate) use remainders::Remainders;
pub(crate) use rules::{Choice, Rules};
pub(crate) use stencil::Stencil;
pub(crate) use step::{Cost, LEAST_MOVE, MAX_COST, Move, WHOLE, rounding};
