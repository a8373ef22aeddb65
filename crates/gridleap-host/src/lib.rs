//! What the command line and the language bindings share, so that they only convert values.
//!
//! ```
//! use gridleap::{Finder, Map};
//! use gridleap_host::{MapOptions, Options, QueryOptions, Space, Value, flat};
//!
//! let options = MapOptions::read(&[("moves".into(), Value::Number(4.0))], &[])?;
//! let map = options.apply(Map::from_text(".#\n..")?)?;
//! let space = Space::of(&map);
//! let (start, goal) = (space.point("the start", &[0.0, 0.0])?, space.point("the goal", &[1.0, 1.0])?);
//! let outcome = Finder::new().find(&map, &QueryOptions::default().query(start, &[goal]))?;
//! assert_eq!(flat::points(&outcome.path.unwrap(), 2), [0, 0, 0, 1, 1, 1]);
//! # Ok::<(), gridleap_host::Error>(())
//! ```
//!
//! Options are plain structs. A typed host fills in their fields; a dynamic one converts its table
//! or dictionary to [`Value`]s and calls [`Options::read`]. Where a method of the core serves,
//! bindings call it directly.

mod error;
#[cfg(feature = "files")]
mod files;
pub mod flat;
mod map;
mod moves;
mod names;
mod query;
mod scene;
mod space;
#[cfg(feature = "threads")]
mod threads;
mod value;

pub use error::{Error, Result, guard};
#[cfg(feature = "files")]
pub use files::FileOptions;
pub use map::MapOptions;
pub use moves::{MoveOptions, Moves, offset};
pub use names::{Named, parse_wrap};
pub use query::{QueryOptions, SpreadOptions};
pub use scene::{Callbacks, World, WorldOptions};
pub use space::{Space, count, size};
#[cfg(feature = "threads")]
pub use threads::{Batches, prepare, with_threads};
pub use value::{Options, Value};
