//! Hands a file's bytes to the reader for its format.

use crate::{Companions, Contents, Error, Format, MapFile, Options};
use crate::{ldtk, lines, movingai, picture, table, text, tiled, values, vox};
use gridleap::limits::MAX_SIDE;

/// Reads a map. The extension of `name`, or else the bytes, tell the format; `name` may be empty.
pub fn read(name: &str, bytes: &[u8], options: &Options, companions: &mut Companions) -> Result<MapFile, Error> {
    let format = options.format.unwrap_or_else(|| Format::detect(name, bytes));
    let mut contents = Contents::new(format);
    read_values(bytes, options, companions, &mut contents)
        .and_then(|values| MapFile::new(values, options, &mut contents))
        .map_err(|error| error.with_contents(contents).in_file(name))
}

/// Reads the patches of a changing-map [`Scenario`](crate::Scenario), in the order of their ids.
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
