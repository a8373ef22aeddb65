//! Crowds of units that never collide, on gridleap's maps and profiles.
//!
//! A [`Crowd`] moves one tick at a time, while the game gives orders and edits the map.
//!
//! ```
//! use gridleap_crowd::{Crowd, Status};
//! let map = gridleap::Map::from_text(".....\n##.##")?;
//! let mut crowd = Crowd::new(&map)?;
//! let (west, east) = (crowd.add(&map, (0, 0))?, crowd.add(&map, (4, 0))?);
//! crowd.send_each(&[west, east], [(4, 0), (0, 0)])?;
//! while crowd.step(&map)? > 0 {}
//! assert_eq!((crowd.position(west)?, crowd.status(west)?), ((4, 0).into(), Status::Arrived));
//! # Ok::<(), gridleap::Error>(())
//! ```
//!
//! [`plan_crowd`] gives whole timed paths instead.
//!
//! In each tick a unit waits or makes one move. Two units never cover one cell, swap places or cross
//! diagonals, but one may enter a cell that another is leaving. The same calls give the same moves on
//! every platform.

#![forbid(unsafe_code)]

mod crowd;
mod lacam;
pub mod limits;
mod pibt;
mod places;
mod plan;
mod random;
mod roads;
mod routes;

pub use crowd::{Crowd, Status};
pub use plan::{Failure, Plan, Planner, plan_crowd};

/// Runs the examples in the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/crowds.md")]
struct Manual;
