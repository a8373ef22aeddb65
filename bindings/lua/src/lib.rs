//! The native module behind `require 'gridleap'` and the `jumper` folder. It only converts values.

mod arguments;
mod call;
mod create;
mod field;
mod files;
mod find;
mod ground;
mod index;
mod jumper;
mod map;
mod path;

use call::Exports;
use mlua::{Lua, Table};

/// The module, which a second `require` gets too: a new one would not know the objects of the first.
struct Module(Table);

#[mlua::lua_module(name = "gridleap", skip_memory_check)]
fn open(lua: &Lua) -> mlua::Result<Table> {
    if let Some(module) = lua.app_data_ref::<Module>() {
        return Ok(module.0.clone());
    }
    let prelude: Table = lua.load(include_str!("prelude.lua")).set_name("=gridleap").eval()?;
    call::set_up(lua, &prelude)?;
    ground::set_up(lua);
    let exports = |name: &str| Exports::new(lua, &prelude, name);

    let module = exports("module")?;
    create::export(&module)?;
    files::export(&module)?;
    module.table.set("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.table.set("_jumper_search", jumper::search_function(lua)?)?;

    let (map, world) = (exports("Map")?, exports("World")?);
    map::export(&map)?;
    index::export(&map)?;
    find::export_batch(lua, &map)?;
    ground::export_world(&world)?;
    for ground in [&map, &world] {
        ground::export(ground)?;
        find::export(ground)?;
        field::export_spreads(ground)?;
    }
    map.make_class::<gridleap::Map>()?;
    world.make_class::<gridleap_host::World>()?;
    find::export_search(exports("Search")?)?;
    field::export(exports("Field")?)?;
    path::export(exports("Path")?)?;
    lua.set_app_data(Module(module.table.clone()));
    Ok(module.table)
}
