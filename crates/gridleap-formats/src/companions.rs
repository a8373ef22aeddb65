//! The other files that a map needs.

use crate::wording::quoted;
use crate::{Error, lines};
use std::io;

/// Fetches a file that a map refers to, such as an external tileset, by its path relative to the
/// map's folder.
pub type Companions<'a> = dyn FnMut(&str) -> io::Result<Vec<u8>> + 'a;

/// The [`Companions`] of a map that came alone.
pub fn no_companions(_path: &str) -> io::Result<Vec<u8>> {
    Err(io::Error::new(io::ErrorKind::NotFound, "it was not supplied"))
}

/// Fetches the `kind` of file at `path`, and parses its text.
pub fn fetch<T>(
    kind: &str,
    path: &str,
    companions: &mut Companions,
    parse: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    let bytes = companions(path)
        .map_err(|error| Error::new(format_args!("cannot read the {kind} {}: {error}", quoted(path))))?;
    parse(&lines::decode(&bytes)).map_err(|error| error.in_file(path))
}
