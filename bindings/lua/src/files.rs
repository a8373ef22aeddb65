//! Maps from files.

use crate::arguments::{Arguments, list, tables};
use crate::call::{Caller, Exports, Result};
use crate::create::adopt_map;
use gridleap::Point;
use gridleap_formats::MapFile;
use gridleap_host::{Error, FileOptions};
use mlua::{AnyUserData, Lua, Table, Value};
use std::io;

pub fn export(module: &Exports) -> mlua::Result<()> {
    module.add("load", |lua, arguments| {
        let path = arguments.text("the path")?.to_string_lossy();
        let options: FileOptions = arguments.settings()?.read(&[])?;
        describe(lua, &gridleap_formats::load(path, &options.file).map_err(Error::from)?, &options)
    })?;
    module.add("read", read)
}

fn read(lua: &Lua, arguments: &mut Arguments) -> Result<(AnyUserData, Table)> {
    let (name, bytes) = (arguments.text("the name")?.to_string_lossy(), arguments.text("the contents")?);
    let mut settings = arguments.settings()?;
    let (companions, caller) = (settings.take_function("companions")?, Caller::new(lua));
    let options: FileOptions = settings.read(&["companions"])?;
    let file = gridleap_formats::read(&name, &bytes.as_bytes(), &options.file, &mut |path| {
        let Some(companions) = &companions else { return gridleap_formats::no_companions(path) };
        match caller.stash(caller.call(companions, path)).map_err(io::Error::other)? {
            Value::String(bytes) => Ok(bytes.as_bytes().to_vec()),
            _ => Err(io::Error::new(io::ErrorKind::NotFound, "`companions` gave no string for it")),
        }
    });
    describe(lua, &caller.outcome(file.map_err(|error| Error::from(error).into()))?, &options)
}

/// The map, and what else the file holds.
fn describe(lua: &Lua, file: &MapFile, options: &FileOptions) -> Result<(AnyUserData, Table)> {
    let map = options.build(file)?;
    let shift = map.bounds().min - file.origin();
    let marks = |cells: Vec<Point>| {
        let mark = |at: Point| lua.create_table_from([("x", at.x + shift.x), ("y", at.y + shift.y)]);
        tables(lua, cells.into_iter().map(mark))
    };
    let contents = file.contents();
    let about = lua.create_table_from([
        ("starts", marks(file.starts())?),
        ("goals", marks(file.goals())?),
        ("levels", list(lua, contents.levels.clone())?),
        ("layers", list(lua, contents.layers.clone())?),
        ("notes", list(lua, contents.notes.clone())?),
    ])?;
    Ok((adopt_map(lua, map)?, about))
}
