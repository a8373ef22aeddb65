//! Every option, declared once. Parsers, type stubs, C setters and flags follow from these tables.

pub(crate) mod answers;
mod call;
mod costs;
mod crowd;
mod functions;
mod kinds;
mod map;
mod moves;
mod query;
mod table;
mod unit;
mod walker;

pub use call::Call;
pub use costs::{ExtraCosts, KindCosts};
pub use crowd::PlanOptions;
pub use functions::Functions;
pub(crate) use functions::attach;
pub use kinds::{FromValue, Kind, Position, Spec, Wrap};
pub use map::{FileOptions, IndexOptions, MapOptions, WorldOptions};
pub use moves::{MoveOptions, Moves, offset};
pub use query::{Callback, QueryOptions};
pub use table::Options;
pub use unit::{Facing, ProfileOptions, UnitSize};
pub use walker::Walking;
