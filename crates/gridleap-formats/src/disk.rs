use crate::{Error, MAX_FILE_BYTES, MapFile, Options};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Reads the map at `path`, with the tilesets and level files it refers to.
pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<MapFile, Error> {
    let path = path.as_ref();
    let folder = path.parent().unwrap_or(Path::new(""));
    crate::read(&path.to_string_lossy(), &read_file(path)?, options, &mut |companion| {
        let path = folder.join(companion);
        // A map must not make us wait on a pipe or read from a device.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        read_limited(&path)
    })
}

/// The bytes of a file of at most [`MAX_FILE_BYTES`].
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
    let path = path.as_ref();
    read_limited(path).map_err(|error| Error::new(format_args!("cannot read {}: {error}", path.display())))
}

fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other("it is larger than the limit of 1 GiB");
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize);
    if file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}
