//! The functions that make maps and worlds.

use crate::results::named;
use crate::stack::{Frame, Method, Push, Type};
use crate::{kinds, rows, scene};
use gridleap::{Map, Point};
use gridleap_formats::{self as formats, MapFile};
use gridleap_host::{FileOptions, MapOptions, Options, Result, Source, arrays, size};
use std::io;

pub const FUNCTIONS: &[Method] = &[
    (c"open", |frame| {
        let map = Map::open(take_size(frame)?)?;
        make(frame, |options| Source::new(map, options))
    }),
    (c"from_rows", |frame| give(frame, rows::read(frame)?)),
    (c"from_text", |frame| {
        let map = with_bytes(frame, "the map", |text| Ok(Map::from_text(&String::from_utf8_lossy(text))?))?;
        make(frame, |options| Source::new(map, options))
    }),
    (c"from_function", |frame| {
        let (size, read) =
            (take_size(frame)?, frame.take_a(Type::Function, "the argument after the size", "a function")?);
        make(frame, |options| Source::from_fn(&size, options, |at| frame.ask_cell(read, at, size.len())))
    }),
    (c"world", |frame| {
        let read = frame.take_a(Type::Function, "the first argument", "a function")?;
        scene::give_world(frame, Source::world(&frame.take_options()?)?, read)
    }),
    (c"load", |frame| {
        let (path, options) = (frame.text("the path", frame.take())?, frame.take_options::<FileOptions>()?);
        give_file(frame, &formats::load(path, &options.file)?, &options)
    }),
    (c"read", |frame| {
        let name = frame.text("the name", frame.take())?;
        with_bytes(frame, "the contents", |bytes| read(frame, &name, bytes))
    }),
];

fn take_size(frame: &Frame) -> Result<Vec<u32>> {
    size(&frame.take_numbers().collect::<Vec<_>>())
}

fn with_bytes<T>(frame: &Frame, what: &str, read: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let text = frame.take();
    frame.with_bytes(text, read).unwrap_or_else(|| Err(frame.expected(what, "a string", text)))
}

/// Gives the map that is built with the last argument's options, and with its kinds.
fn make(frame: &Frame, build: impl FnOnce(&MapOptions) -> Result<Source>) -> Result<()> {
    let (table, entries) = frame.map_entries()?;
    give(frame, kinds::painted(frame, build(&MapOptions::read(&entries, &["kinds"])?)?, table)?)
}

fn give(frame: &Frame, source: Source) -> Result<()> {
    frame.give(&[&frame.map(source)?])
}

fn read(frame: &Frame, name: &str, bytes: &[u8]) -> Result<()> {
    let ((options, companions), mut failure) = (frame.take_options_and::<FileOptions>("companions")?, Ok(()));
    let file = formats::read(name, bytes, &options.file, &mut |path| {
        let Some(companions) = companions else { return formats::no_companions(path) };
        let fetch =
            || Ok(frame.with_bytes(frame.call::<1>(companions, &[frame.push(&path)?], &[])?[0], <[u8]>::to_vec));
        let bytes = frame.scope(fetch).map_err(|error| failure = Err(error)).ok().flatten();
        bytes.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "`companions` gave no string for it"))
    });
    failure.and_then(|()| give_file(frame, &file?, &options))
}

/// Gives the map, and what else the file holds.
fn give_file(frame: &Frame, file: &MapFile, options: &FileOptions) -> Result<()> {
    let (source, contents) = (Source::from_file(file, &options.map)?, file.contents());
    let marks = |cells: Vec<Point>| arrays::collect(cells.into_iter().map(|cell| named(cell, file.size().len())));
    let about: [(_, &dyn Push); _] = [
        (c"starts", &marks(source.starts())?),
        (c"goals", &marks(source.goals())?),
        (c"levels", &contents.levels),
        (c"layers", &contents.layers),
        (c"notes", &contents.notes),
    ];
    frame.give(&[&frame.map(source)?, &about])
}
