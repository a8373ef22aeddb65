//! Reads the map files that game developers have into a [`gridleap::Map`]: text, CSV, PNG, Tiled,
//! LDtk, MagicaVoxel and Moving AI.
//!
//! ```
//! use gridleap_formats::{Options, no_companions, read};
//!
//! let options = Options { costs: vec![("~".into(), 3.0)], ..Options::default() };
//! let file = read("swamp.txt", b"S.~\n.#E\n", &options, &mut no_companions)?;
//! assert_eq!(file.size(), [3, 2]);
//! let map = file.to_map()?;
//! # Ok::<(), gridleap_formats::Error>(())
//! ```
//!
//! A reader yields the file's cell values, and the legend in [`Options`] turns them into walls and
//! costs. Only [`load`] and [`read_file`] touch the file system.

mod companions;
mod contents;
mod detect;
mod disk;
mod error;
mod format;
mod layout;
mod ldtk;
mod legend;
mod lines;
mod map_file;
mod movingai;
mod names;
mod options;
mod picture;
mod read;
mod table;
mod text;
mod tiled;
mod values;
mod vox;
mod wording;

pub use companions::{Companions, no_companions};
pub use contents::{Contents, Value};
pub use disk::{MAX_FILE_BYTES, load, read_file};
pub use error::Error;
pub use format::Format;
pub use layout::Layout;
pub use map_file::MapFile;
pub use movingai::scenario::{Action, Scenario, Step};
pub use options::Options;
pub use read::{read, read_patches};
