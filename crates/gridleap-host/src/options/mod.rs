//! Every option, declared once. Parsers, type stubs, C setters and flags follow from these tables.

pub(crate) mod answers;
mod call;
mod crowd;
mod kinds;
mod map;
mod moves;
mod query;
mod table;
mod unit;
mod walker;

pub use call::Call;
pub use crowd::PlanOptions;
pub use kinds::{FromValue, Kind, Position, Spec, Wrap};
pub use map::{FileOptions, IndexOptions, MapOptions, WorldOptions};
pub use moves::{MoveOptions, Moves, offset};
pub(crate) use query::attach;
pub use query::{Callback, Functions, QueryOptions};
pub use table::Options;
pub use unit::{ExtraCosts, Facing, KindCosts, ProfileOptions, UnitSize};
pub use walker::Walking;
