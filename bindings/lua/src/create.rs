//! The functions that make maps and worlds.

use crate::arguments::{Arguments, Settings, as_number, cell, cell_reply, expected};
use crate::call::{Caller, Exports, Result, adopt, span};
use gridleap::{Cell, Map, Point};
use gridleap_host::{MapOptions, Space, World, size};
use mlua::{AnyUserData, Function, Lua, Table, Value, ffi};
use std::ops::Range;

pub fn export(module: &Exports) -> mlua::Result<()> {
    module.add("open", |lua, arguments| {
        let size = size(&arguments.numbers())?;
        let options: MapOptions = arguments.settings()?.read(&[])?;
        adopt_map(lua, options.apply(Map::open(size)?)?)
    })?;
    module.add("from_text", |lua, arguments| {
        let text = arguments.text("the map")?.to_string_lossy();
        let options: MapOptions = arguments.settings()?.read(&[])?;
        adopt_map(lua, options.apply(Map::from_text(&text)?)?)
    })?;
    module.add("from_function", |lua, arguments| {
        let (size, read) = (size(&arguments.numbers())?, arguments.function("the argument after the size")?);
        let (options, caller) = (arguments.settings()?.read::<MapOptions>(&[])?, Caller::new(lua));
        let origin = options.origin.as_ref().map(|origin| Space::endless(size.len()).point("the origin", origin));
        let origin = origin.transpose()?.unwrap_or_default();
        let map = fill(&size, |at| cell_reply(&caller.ask(&read, &[origin + at], size.len())?))?;
        adopt_map(lua, options.apply(map)?)
    })?;
    module.add("from_rows", from_rows)?;
    module.add("world", |lua, arguments| {
        let read = arguments.function("the first argument")?;
        let world = adopt(lua, World::new(&arguments.settings()?.read(&[])?)?, 0)?;
        world.set_user_value(read)?;
        Ok(world)
    })
}

pub fn adopt_map(lua: &Lua, map: Map) -> Result<AnyUserData> {
    // The first query adds tables of several bytes a cell.
    let bytes = map.memory() + 8 * map.size().iter().map(|&side| side as usize).product::<usize>();
    adopt(lua, map, bytes)
}

/// [`Map::from_fn`] for a function that may fail.
fn fill(size: &[u32], mut read: impl FnMut(Point) -> Result<Cell>) -> Result<Map> {
    let mut failure = None;
    let map = Map::from_fn(size, |at| match failure {
        Some(_) => Cell::Wall,
        None => read(at).map_err(|error| failure = Some(error)).unwrap_or(Cell::Wall),
    });
    failure.map_or(Ok(map?), Err)
}

/// A table's least whole key and its greatest. Lua's own length may stop at any hole.
fn extent(lua: &Lua, list: &Table) -> Result<(i64, i64)> {
    Ok(span(lua, list, None)?.unwrap_or((1, 0)))
}

/// `rows[y][x]` or `rows[z][y][x]`, whose keys become the coordinates.
fn from_rows(lua: &Lua, arguments: &mut Arguments) -> Result<AnyUserData> {
    let rows = arguments.table("the rows")?;
    let mut settings = arguments.settings()?;
    let mut legend = Legend::new(lua, &mut settings)?;
    let mut options: MapOptions = settings.read(&["walkable", "costs"])?;

    // From x outwards. Tables at the third depth are cells if there is a function to judge them.
    let (mut extents, mut inner) = (vec![], Some(rows.clone()));
    while let Some(list) = inner.filter(|_| extents.len() < 3) {
        extents.insert(0, extent(lua, &list)?);
        inner = list.raw_get::<Value>(extents[0].0)?.as_table().cloned();
        inner = inner.filter(|list| extents.len() < 2 || legend.judge.is_none() || list.raw_len() > 0);
    }
    if extents.len() < 2 {
        return Err("the rows must be a list of lists; from_text reads a string".into());
    }
    let size = size(&extents.iter().map(|extent| extent.1 as f64 - extent.0 as f64 + 1.0).collect::<Vec<_>>())?;
    let key = |at: Point, axis: usize| extents[axis].0 + i64::from(at[axis]);
    let name = |at: Point, axis: usize| format!("{} {}", if axis == 1 { "row" } else { "layer" }, key(at, axis));
    let find_row = |at: Point| {
        (1..extents.len()).rev().try_fold(rows.clone(), |list, axis| {
            let (inner, (first, last)) = (list.raw_get::<Value>(key(at, axis))?, extents[axis - 1]);
            let inner = inner.as_table().ok_or_else(|| expected(&name(at, axis), "a table", &inner))?;
            // Holes up to the last key are found as cells are read, and `next` lists an array's later keys after it.
            let has = |key: i64| inner.raw_get(key).map(|value: Value| !value.is_nil());
            let others = span(lua, inner, has(last)?.then_some(last))?;
            if has(first - 1)? || has(last + 1)? || others.is_some_and(|(least, most)| least < first || most > last) {
                return Err(format!("the map is ragged: {} goes beyond the first", name(at, axis)).into());
            }
            Result::Ok(inner.clone())
        })
    };
    let mut cells = Vec::new();
    cells.try_reserve_exact(size[0] as usize)?;
    let map = fill(&size, |at| {
        if at.x == 0 {
            cells.clear();
            legend.translate(lua, &find_row(at)?, extents[0].0..extents[0].1 + 1, &mut cells)?;
            if cells.len() < size[0] as usize {
                let hole = extents[0].0 + cells.len() as i64;
                return Err(format!("the map is ragged: {} has a hole at x = {hole}", name(at, 1)).into());
            }
        }
        Ok(cells[at.x as usize])
    })?;
    options.origin.get_or_insert_with(|| extents.iter().map(|extent| extent.0 as f64).collect());
    adopt_map(lua, options.apply(map)?)
}

/// What the values in rows mean.
struct Legend<'a> {
    /// For each value that is known: true, false or a cost.
    known: Table,
    judge: Option<Function>,
    /// Whether a value that is not known is a wall rather than a mistake.
    is_given: bool,
    caller: Caller<'a>,
    /// The cells for those small whole numbers that have been met, which spare most look-ups.
    small: [Option<Cell>; 256],
    /// The same for the last two values of any other kind.
    recent: [(Value, Cell); 2],
}

impl<'a> Legend<'a> {
    fn new(lua: &'a Lua, settings: &mut Settings) -> Result<Self> {
        let (known, walkable, costs) = (lua.create_table()?, settings.take("walkable")?, settings.take("costs")?);
        match &walkable {
            Value::Nil | Value::Function(_) => {}
            Value::Table(values) => values.for_each(|_: Value, value: Value| known.raw_set(key(value), true))?,
            value => known.raw_set(key(value.clone()), true)?,
        }
        match &costs {
            Value::Nil => {}
            Value::Table(costs) => costs.for_each(|value: Value, cost: Value| known.raw_set(key(value), cost))?,
            other => return Err(expected("costs", "a table from cell values to costs", other)),
        }
        let (judge, recent) = (walkable.as_function().cloned(), [(); 2].map(|()| (Value::Nil, Cell::Wall)));
        Ok(Self { known, judge, is_given: !walkable.is_nil(), caller: Caller::new(lua), small: [None; _], recent })
    }

    /// Appends the cells for some keys of a row, up to any hole. Lua's C API is several times quicker than mlua.
    fn translate(&mut self, lua: &Lua, row: &Table, keys: Range<i64>, cells: &mut Vec<Cell>) -> Result<()> {
        // SAFETY: a native function has room for these two values, and reading a table raw raises nothing.
        // mlua returns what is on top of the stack, so a failure may leave the row below that.
        lua.exec_raw_lua(|raw| unsafe {
            let state = raw.state();
            raw.push(row)?;
            for key in keys {
                let is_number = ffi::lua_rawgeti(state, -1, key as ffi::lua_Integer) == ffi::LUA_TNUMBER;
                let number = if is_number { ffi::lua_tonumber(state, -1) } else { f64::NAN };
                let place = Some(usize::from(number as u8)).filter(|&place| place as f64 == number);
                let cell = match place.and_then(|place| self.small[place]) {
                    Some(cell) => {
                        ffi::lua_pop(state, 1);
                        cell
                    }
                    None => match raw.pop_value() {
                        Value::Nil => break,
                        value => self.cell(value)?,
                    },
                };
                if let Some(place) = place {
                    self.small[place] = Some(cell);
                }
                cells.push(cell);
            }
            ffi::lua_pop(state, 1);
            Ok(())
        })
    }

    fn cell(&mut self, value: Value) -> Result<Cell> {
        let value = key(value);
        if let Some((_, cell)) = self.recent.iter().find(|recent| recent.0 == value) {
            return Ok(*cell);
        }
        let cell = match (self.known.raw_get(&value)?, &self.judge) {
            (Value::Nil, Some(judge)) => {
                let cell = cell_reply(&self.caller.call(judge, &value)?)?;
                self.known.raw_set(&value, cell.cost().map_or(Value::Boolean(false), Value::Number))?;
                cell
            }
            (Value::Nil, None) if self.is_given => Cell::Wall,
            (Value::Nil, None) => standard_cell(&value)?,
            (known, _) => cell("a cost", &known)?,
        };
        self.recent.swap(0, 1);
        self.recent[0] = (value, cell);
        Ok(cell)
    }
}

/// As keys, two of LuaJIT's 64-bit integers differ even when they are equal, so they become plain numbers.
fn key(value: Value) -> Value {
    if let Value::Other(_) = value { as_number(&value).map_or(value, Value::Number) } else { value }
}

fn standard_cell(value: &Value) -> Result<Cell> {
    let symbol = match value {
        Value::Boolean(open) => return Ok((*open).into()),
        value => value.to_string()?.trim_end_matches(".0").parse().ok(),
    };
    let wanted = "0 or 1, true or false, or a symbol such as . or #, unless `walkable` or `costs` says what it means";
    symbol.and_then(Cell::from_symbol).ok_or_else(|| expected("a cell", wanted, value))
}
