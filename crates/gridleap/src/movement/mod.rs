//! The ways of moving: what the user asks for, and the moves and estimates worked out from that.

mod corners;
mod gait;
mod headings;
mod hull;
mod lists;
mod metric;
mod move_set;
mod offset;
mod pattern;
mod remainders;
mod step;
mod vectors;
mod walker;

pub use corners::Corners;
pub(crate) use gait::Gait;
pub(crate) use headings::{Heading, Headings, turn};
pub use metric::Heuristic;
pub(crate) use metric::{FEW_PLANES, Metric};
pub(crate) use move_set::{Choice, MoveSet};
pub use offset::Offset;
pub use pattern::Movement;
#[cfg(feature = "serde")]
pub(crate) use pattern::Pattern;
pub(crate) use remainders::Remainders;
pub(crate) use step::{Cost, LEAST_MOVE, MAX_COST, Move, WHOLE, rounding};
pub use walker::{Up, Walker};
