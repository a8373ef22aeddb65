//! Reading and editing a map.

use crate::arguments::{Arguments, cell, cell_reply, coordinates, tables};
use crate::call::{Caller, Exports, Result};
use crate::create::adopt_map;
use gridleap::{Bounds, Edge, Map, Point};
use gridleap_host::{MoveOptions, Named, Space, flat, parse_wrap};
use mlua::{AnyUserData, Lua, Table, UserDataRef, UserDataRefMut, Value, Variadic};

const MAP: &str = "a map";

pub fn this(arguments: &mut Arguments) -> Result<UserDataRef<Map>> {
    arguments.borrow(MAP)
}

/// The map, to edit, and the two cells that follow it.
fn between(arguments: &mut Arguments, what: &str) -> Result<(UserDataRefMut<Map>, Point, Point)> {
    let map = arguments.borrow_mut::<Map>(MAP)?;
    let space = Space::of(&map);
    Ok((map, arguments.point(space, what)?, arguments.point(space, what)?))
}

pub fn export(class: &Exports) -> mlua::Result<()> {
    export_facts(class)?;
    export_edits(class)
}

fn export_facts(class: &Exports) -> mlua::Result<()> {
    class.add("size", |_, arguments| {
        this(arguments).map(|map| Variadic::from(map.size()[..map.dimensions()].to_vec()))
    })?;
    class.add("bounds", |_, arguments| {
        this(arguments).map(|map| coordinates(&[map.bounds().min, map.bounds().max], map.dimensions()))
    })?;
    class.add("get", |_, arguments| {
        let map = this(arguments)?;
        let cell = map.get(arguments.point(Space::of(&map), "the cell")?)?;
        arguments.end().map(|()| cell.cost().map_or(Value::Boolean(false), Value::Number))
    })?;
    class.add("is_open", |_, arguments| {
        let map = this(arguments)?;
        let is_open = map.is_open(arguments.point(Space::endless(map.dimensions()), "the cell")?);
        arguments.end().map(|()| is_open)
    })?;
    class.add("edges", |lua, arguments| {
        let map = this(arguments)?;
        links(lua, &map, "kind", map.edges().map(|(from, to, edge)| (from, to, edge.name())))
    })?;
    class.add("portals", |lua, arguments| this(arguments).and_then(|map| links(lua, &map, "cost", map.portals())))?;
    class.add("wall_count", |_, arguments| Ok(this(arguments)?.wall_count()))?;
    class.add("region_count", |_, arguments| Ok(this(arguments)?.region_count()))?;
    class.add("revision", |_, arguments| Ok(this(arguments)?.revision()))?;
    class.add("memory", |_, arguments| Ok(this(arguments)?.memory()))?;
    class.add("warm_up", |_, arguments| this(arguments).map(|map| map.warm_up()))?;
    class.add("clone", |lua, arguments| adopt_map(lua, this(arguments)?.try_clone()?))
}

fn links<T: mlua::IntoLua>(
    lua: &Lua,
    map: &Map,
    key: &str,
    links: impl Iterator<Item = (Point, Point, T)>,
) -> Result<Table> {
    let point = |at: Point| lua.create_table_from((0..map.dimensions()).map(|axis| (["x", "y", "z"][axis], at[axis])));
    let link = |(from, to, detail)| {
        let link = lua.create_table_from([("from", point(from)?), ("to", point(to)?)])?;
        link.set(key, detail).map(|()| link)
    };
    tables(lua, links.map(link))
}

fn export_edits(class: &Exports) -> mlua::Result<()> {
    class.add("set", |_, arguments| {
        let mut map = arguments.borrow_mut::<Map>(MAP)?;
        let (at, cell) = (arguments.point(Space::of(&map), "the cell")?, cell("the cell's value", &arguments.value())?);
        arguments.end()?;
        Ok(map.set(at, cell)?)
    })?;
    class.add("set_open", |_, arguments| {
        let mut map = arguments.borrow_mut::<Map>(MAP)?;
        let (at, is_open) = (arguments.point(Space::of(&map), "the cell")?, arguments.flag("whether it is open")?);
        arguments.end()?;
        Ok(map.set_open(at, is_open)?)
    })?;
    class.add("fill", |_, arguments| {
        let (mut map, corner, opposite) = between(arguments, "the corner")?;
        let cell = cell("the cells' value", &arguments.value())?;
        arguments.end()?;
        Ok(map.fill(corner, opposite, cell)?)
    })?;
    class.add("paint", paint)?;
    class.add("set_edge", |_, arguments| {
        let (mut map, from, to) = between(arguments, "the cell")?;
        Ok(map.set_edge(from, to, Edge::parse(&arguments.text("the kind of edge")?.to_string_lossy())?)?)
    })?;
    class.add("add_portal", |_, arguments| {
        let (mut map, from, to) = between(arguments, "the cell")?;
        let cost = arguments.number("the portal's cost")?;
        arguments.end()?;
        Ok(map.add_portal(from, to, cost)?)
    })?;
    class.add("remove_portal", |_, arguments| {
        let (mut map, from, to) = between(arguments, "the cell")?;
        arguments.end()?;
        Ok(map.remove_portal(from, to)?)
    })?;
    class.add("set_movement", |_, arguments| {
        let mut map = arguments.borrow_mut::<Map>(MAP)?;
        let movement = arguments.settings()?.read::<MoveOptions>(&[])?.movement(map.movement())?;
        Ok(map.set_movement(movement)?)
    })?;
    class.add("set_wrap", |_, arguments| {
        let mut map = arguments.borrow_mut::<Map>(MAP)?;
        Ok(map.set_wrap(&parse_wrap(&arguments.text("the axes")?.to_string_lossy())?)?)
    })
}

/// Asks about every cell before it changes any, so the function may read the map, or fail harmlessly.
fn paint(lua: &Lua, arguments: &mut Arguments) -> Result<()> {
    let object = arguments.object(MAP, AnyUserData::is::<Map>)?;
    let space = Space::of(&*object.borrow::<Map>()?);
    let area = Bounds::new(arguments.point(space, "the corner")?, arguments.point(space, "the corner")?);
    let (read, caller) = (arguments.function("the argument after the corners")?, Caller::new(lua));
    let ask = |at| cell_reply(&caller.ask(&read, &[at], space.dimensions)?);
    let mut cells = Vec::new();
    cells.try_reserve_exact(flat::volume(area).unwrap_or(usize::MAX))?;
    area.cells().try_for_each(|at| ask(at).map(|cell| cells.push(cell)))?;
    let mut map = object.borrow_mut::<Map>().map_err(|_| crate::arguments::busy(MAP))?;
    Ok(map.paint(area.min, area.max, |at| cells[flat::index(area, at)])?)
}
