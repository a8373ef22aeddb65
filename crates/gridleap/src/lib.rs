//! Fast, exact grid pathfinding for games, on squares, hexes and voxels, with any way of moving.
//!
//! ```
//! let map = gridleap::Map::from_text("..#..\n..#..\n.....")?;
//! let path = map.find((0, 0), (4, 0))?.path.expect("there is a way round");
//! for cell in &path {
//!     println!("{cell}");
//! }
//! assert_eq!(path.steps(), 6);
//! # Ok::<(), gridleap::Error>(())
//! ```
//!
//! Three things are kept apart:
//!
//! - a [`Map`] holds the cells and a [`Movement`], and can be edited and shared between threads;
//! - a [`Query`] is plain data that says what is wanted;
//! - a [`Finder`] holds the working memory, and runs a search at once or a slice at a time.
//!
//! A [`Scene`] adds callbacks to a map, or to a [`World`] whose cells the game keeps itself.
//! A [`Field`] is a movement range or a flow field, and [`Inspect`] checks lines and paths.
//! [`Map::prepare`] builds an index for a map that will not change for a while.
//!
//! With no algorithm or heuristic named, a path is a shortest one. The same map, rules and query
//! give the same path on every platform. Bad input is an [`Error`], never a panic.

#![deny(unsafe_code)]

mod batch;
mod cancel;
mod cell;
mod cell_set;
mod engines;
mod error;
mod field;
mod finder;
mod geometry;
mod grid;
mod index;
mod inspect;
mod interop;
pub mod limits;
mod map;
#[doc(hidden)]
pub mod memory;
mod movement;
mod outcome;
mod path;
mod paused;
mod planner;
mod profile;
mod query;
mod scene;
mod search;
mod sort;
mod spread;
mod step;
mod unit_settings;

pub use batch::Batch;
pub use cancel::CancelFlag;
pub use cell::Cell;
pub use cell_set::CellSet;
pub use error::{Error, ErrorKind, Result};
pub use field::{Field, FieldView, Reached};
pub use finder::Finder;
pub use geometry::{Axis, Bounds, HexLayout, Point};
pub use grid::Edge;
pub use index::{IndexBudget, IndexKind};
pub use inspect::Inspect;
pub use map::{Checkpoint, Exits, Map, Preparation, ProfiledMap, Survey};
pub use movement::{Corners, Heuristic, Movement, Offset, Up, Walker};
pub use outcome::{Engine, Outcome, Reason, Status};
pub use path::{Action, Path, Steps};
pub use paused::Search;
pub use profile::{ExtraCosts, Footprint, Profile};
pub use query::{Algorithm, Query};
pub use scene::{Chunk, Reply, Scene, Searchable, World};
pub use search::{Event, EventKind};
pub use spread::Spread;

/// Runs the examples in the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/rust.md")]
#[doc = include_str!("../../../docs/index.md")]
#[doc = include_str!("../../../docs/turns.md")]
#[doc = include_str!("../../../docs/edits.md")]
#[doc = include_str!("../../../docs/walkers.md")]
#[cfg_attr(feature = "serde", doc = include_str!("../../../docs/saving.md"))]
struct Manual;
