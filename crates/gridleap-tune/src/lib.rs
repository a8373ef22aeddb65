//! Turns a pathfinding search into a song.
//!
//! Tell a [`Composer`] of each node that a search closes, then of the path. The [`Song`] has a
//! quiet run of notes for the search, a melody for the walk and an ending. It also says which
//! step is sounding at any moment, so that a picture can keep time with it. Save it with
//! [`Song::to_wav`] or [`Song::to_midi`], or stream it from a [`Player`].
//!
//! Nothing here touches a device, a file or a clock. Only arithmetic that IEEE 754 defines exactly
//! is used, so the same search gives the same bytes on every platform, WebAssembly included.
//!
//! ```
//! use gridleap_tune::{Composer, Style};
//!
//! let path = [[0, 0, 0], [1, 0, 0], [2, 1, 0]];
//! let mut composer = Composer::new(&[[2, 1, 0]], 0..=2);
//! for cell in path {
//!     composer.close(cell);
//! }
//! let song = composer.finish(&path, true, Style::default());
//! assert_eq!(song.step_at(song.seconds()), 6);
//! assert!(song.to_wav().starts_with(b"RIFF"));
//! ```

mod compose;
mod files;
mod noise;
mod player;
mod song;
mod string;
mod style;

pub use compose::{Cell, Composer};
pub use player::{Player, SAMPLE_RATE};
pub use song::{Note, Part, Song};
pub use style::{Scale, Style, StyleError, Tempo};
