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

mod contents;
mod disk;
mod error;
mod format;
mod layout;
mod ldtk;
mod legend;
mod lines;
mod map_file;
mod movingai;
mod options;
mod picture;
mod table;
mod text;
mod tiled;
mod values;
mod vox;

pub use contents::{Contents, Value};
pub use disk::{load, read_file};
pub use error::Error;
pub use format::Format;
pub use layout::Layout;
pub use map_file::MapFile;
pub use movingai::scenario::{Action, Scenario, Step};
pub use options::Options;

use gridleap::limits::MAX_SIDE;
use std::io;

/// The largest file that is read, in bytes.
pub const MAX_FILE_BYTES: u64 = 1 << 30;

/// Fetches a file that a map refers to, such as an external tileset, by its path relative to the
/// map's folder.
pub type Companions<'a> = dyn FnMut(&str) -> io::Result<Vec<u8>> + 'a;

/// The [`Companions`] of a map that came alone.
pub fn no_companions(_path: &str) -> io::Result<Vec<u8>> {
    Err(io::Error::new(io::ErrorKind::NotFound, "it was not supplied"))
}

/// Reads a map. The extension of `name`, or else the bytes, tell the format; `name` may be empty.
pub fn read(name: &str, bytes: &[u8], options: &Options, companions: &mut Companions) -> Result<MapFile, Error> {
    let format = options.format.unwrap_or_else(|| Format::detect(name, bytes));
    let mut contents = Contents::new(format);
    read_values(bytes, options, companions, &mut contents)
        .and_then(|values| MapFile::new(values, options, &mut contents))
        .map_err(|error| error.with_contents(contents).in_file(name))
}

/// Reads the patches of a changing-map [`Scenario`], in the order of their ids.
pub fn read_patches(name: &str, bytes: &[u8], options: &Options) -> Result<Vec<MapFile>, Error> {
    let patch = |values| MapFile::new(values, options, &mut Contents::new(Format::MovingAi));
    movingai::patches(&lines::decode(bytes))
        .and_then(|patches| patches.into_iter().map(patch).collect())
        .map_err(|error| error.in_file(name))
}

fn read_values(
    bytes: &[u8],
    options: &Options,
    companions: &mut Companions,
    contents: &mut Contents,
) -> Result<values::Values, Error> {
    options.check(contents.format)?;
    if bytes.is_empty() {
        return Err(Error::new("the file is empty"));
    }
    let is_typed = matches!(contents.format, Format::Text | Format::Csv);
    let count = |end| bytes.iter().filter(|&&byte| byte == end).count();
    if is_typed && count(b'\n').max(count(b'\r')) > MAX_SIDE as usize {
        return Err(Error::new(format_args!("the file has more lines than the limit of {MAX_SIDE}")));
    }
    let text = || lines::decode(bytes);
    match contents.format {
        Format::Text => text::read(&text(), options, contents),
        Format::Csv => table::read(&text(), options, contents),
        Format::MovingAi => movingai::map(&text()),
        Format::Tiled => tiled::read(&text(), options, companions, contents),
        Format::Ldtk => ldtk::read(&text(), options, companions, contents),
        Format::Png => picture::read(bytes, options),
        Format::Vox => vox::read(bytes, options, contents),
    }
}
