//! The facade under the command line and the language bindings, so that they only convert values.
//!
//! ```
//! use gridleap::Map;
//! use gridleap_host::*;
//!
//! let options = MapOptions::read(&[("moves".into(), Value::Number(4.0))], &[])?;
//! let (source, finders) = (Source::new(Map::from_text(".#\n..")?, &options)?, Finders::default());
//! let space = source.space();
//! let (start, goal) = (space.point("the start", &[0.0, 0.0])?, space.point("the goal", &[1.0, 1.0])?);
//! let mut options = QueryOptions::default();
//! options.take(Call::Find, "maxCost", &Value::Number(9.0))?;
//! let searcher = Searcher::new(&source, &(), &finders);
//! let path = searcher.find(start, &[goal], &options)?.path.unwrap();
//! assert_eq!(path.list(Listing::Points)?, Coordinates::Whole(vec![0, 0, 0, 1, 1, 1]));
//! # Ok::<(), gridleap_host::Error>(())
//! ```
//!
//! A [`Source`] is a map or a world. A [`Searcher`] joins it for one call to the host's [`Functions`] and
//! to a pool of [`Finders`], and gives outcomes, paths, a [`Search`] or a [`Field`]. It may go through a [`Profile`].
//!
//! Options are plain structs. A typed host fills in their fields, and a dynamic one converts its own
//! values to [`Value`]s and sets them by name.
//!
//! Each option is one row of a table in `options`. `CONTRIBUTING.md` says how to add one.

#![forbid(unsafe_code)]

mod areas;
pub mod arrays;
#[cfg(feature = "threads")]
mod batch;
mod cell_set;
mod crowd;
mod error;
mod field;
mod finders;
mod names;
mod options;
mod path;
mod prepare;
mod profile;
mod report;
mod saved;
mod search;
mod searcher;
#[cfg(feature = "threads")]
mod shared;
mod source;
mod space;
mod value;
mod workers;
mod world;

pub use cell_set::CellSet;
pub use crowd::{Crowd, Positions};
pub use error::{Error, Result, guard};
pub use field::{Field, Reached};
pub use finders::Finders;
pub use gridleap_crowd::{Plan, Status as UnitStatus};
pub use names::{Named, parse_wrap};
pub use options::*;
pub use path::{Coordinates, Listing, PathExt};
pub use profile::Profile;
pub use report::{Report, SavedReport};
pub use search::{Events, Search};
pub use searcher::Searcher;
#[cfg(feature = "threads")]
pub use shared::{Shared, Wait};
pub use source::Source;
pub use space::{Space, cell, cost, count, kind, size};
pub use value::{Entries, Value};
#[cfg(feature = "threads")]
pub use workers::with_threads;
pub use world::ChunkForm;
