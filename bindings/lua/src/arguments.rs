//! Lua's values as the library's, and back.

use crate::call::{Failure, Result};
use gridleap::{Cell, Point};
use gridleap_host::{Space, Value as Setting, count};
use mlua::{AnyUserData, Function, IntoLua, LuaString, MultiValue, Table, UserDataRef, UserDataRefMut, Value};

/// A call's arguments, taken from the front.
pub struct Arguments(MultiValue);

/// A table of options.
#[derive(Default)]
pub struct Settings {
    table: Option<Table>,

    pub entries: Vec<(String, Setting)>,
}

pub fn expected(what: &str, wanted: &str, value: &Value) -> Failure {
    let given = match value {
        Value::Table(_) => "a table".to_owned(),
        value => setting(value, 0).to_string(),
    };
    format!("{what} must be {wanted}, not {given}").into()
}

pub fn as_number(value: &Value) -> Option<f64> {
    match *value {
        Value::Integer(number) => Some(number as f64),
        Value::Number(number) => Some(number),
        // LuaJIT's 64-bit integers, which it writes as 5LL or 5ULL.
        Value::Other(_) => value.to_string().ok()?.strip_suffix("LL")?.trim_end_matches('U').parse().ok(),
        _ => None,
    }
}

pub fn number(what: &str, value: &Value) -> Result<f64> {
    as_number(value).ok_or_else(|| expected(what, "a number", value))
}

pub fn cell(what: &str, value: &Value) -> Result<Cell> {
    match value {
        Value::Boolean(open) => Ok((*open).into()),
        value => as_number(value).map(Cell::from).ok_or_else(|| expected(what, "true, false or a cost", value)),
    }
}

/// What a function says of a cell, for which nothing means a wall.
pub fn cell_reply(value: &Value) -> Result<Cell> {
    if value.is_nil() { Ok(Cell::Wall) } else { cell("the answer about a cell", value) }
}

/// `{x, y}` or `{x = x, y = y}`, with z for voxels.
pub fn point(space: Space, what: &str, value: &Value) -> Result<Point> {
    let refusal = || expected(what, "coordinates, or a table of them", value);
    let table = value.as_table().ok_or_else(refusal)?;
    let listed = !table.raw_get::<Value>(1)?.is_nil();
    let (mut coordinates, mut count) = ([0.0; 4], 0);
    // A named z is ignored on a flat map, where games use it for other things.
    for axis in 0..if listed { 4 } else { space.dimensions } {
        let coordinate: Value = if listed { table.raw_get(axis + 1)? } else { table.get(["x", "y", "z"][axis])? };
        if coordinate.is_nil() {
            break;
        }
        (coordinates[axis], count) = (number("a coordinate", &coordinate)?, axis + 1);
    }
    if count == 0 { Err(refusal()) } else { Ok(space.point(what, &coordinates[..count])?) }
}

/// The values of a list. They go on past a hole, so that it is refused and does not cut the list short.
pub fn items(list: &Table) -> impl Iterator<Item = mlua::Result<Value>> {
    let mut last = 0;
    let walked = list.for_each(|key: Value, _: Value| {
        last = last.max(key.as_usize().unwrap_or(0));
        Ok(())
    });
    walked.err().map(Err).into_iter().chain((1..=last).map(|key| list.raw_get(key)))
}

/// The coordinates of cells, one after another.
pub fn coordinates(cells: &[Point], dimensions: usize) -> MultiValue {
    cells.iter().flat_map(|cell| (0..dimensions).map(|axis| Value::Integer(cell[axis].into()))).collect()
}

fn setting(value: &Value, depth: usize) -> Setting {
    match value {
        Value::Nil => Setting::Nil,
        Value::Boolean(flag) => Setting::Bool(*flag),
        Value::String(text) => Setting::Text(text.to_string_lossy()),
        Value::Table(table) if depth < Setting::MAX_DEPTH => {
            if table.pairs::<Value, Value>().count() != table.raw_len() {
                return Setting::Table(entries(table, depth + 1));
            }
            Setting::List(table.sequence_values().flatten().map(|item| setting(&item, depth + 1)).collect())
        }
        value => as_number(value).map_or_else(|| Setting::Other(format!("a {}", value.type_name())), Setting::Number),
    }
}

/// Sorted, so that of two bad options the same one is always reported.
fn entries(table: &Table, depth: usize) -> Vec<(String, Setting)> {
    let entry = |(key, value): (Value, Value)| {
        let name =
            key.as_string().map_or_else(|| setting(&key, Setting::MAX_DEPTH).to_string(), LuaString::to_string_lossy);
        let value = match &value {
            // The costs of the cell values 1, 2 and 3 look like a list.
            Value::Table(costs) if name == "costs" && depth == 0 => Setting::Table(entries(costs, 1)),
            value => setting(value, depth),
        };
        (name, value)
    };
    let mut entries: Vec<_> = table.pairs().flatten().map(entry).collect();
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    entries
}

impl Settings {
    /// Takes out an option that the binding reads itself.
    pub fn take(&mut self, name: &str) -> Result<Value> {
        let Some((table, at)) = self.table.as_ref().zip(self.entries.iter().position(|entry| entry.0 == name)) else {
            return Ok(Value::Nil);
        };
        self.entries.remove(at);
        Ok(table.raw_get(name)?)
    }

    pub fn take_function(&mut self, name: &str) -> Result<Option<Function>> {
        match self.take(name)? {
            Value::Nil => Ok(None),
            Value::Function(function) => Ok(Some(function)),
            other => Err(expected(name, "a function", &other)),
        }
    }

    pub fn take_count(&mut self, name: &str) -> Result<Option<u64>> {
        let value = Some(self.take(name)?).filter(|value| !value.is_nil());
        value.map(|value| Ok(count(name, number(name, &value)?)?)).transpose()
    }

    /// Refuses any option that has not been taken out.
    pub fn end(&self, choices: &str) -> Result<()> {
        match self.entries.first() {
            Some((name, _)) => Err(format!("unknown option {name:?}; use one of {choices}").into()),
            None => Ok(()),
        }
    }

    /// `others` are the names that have been taken out, for the list of choices.
    pub fn read<T: gridleap_host::Options>(&self, others: &[&str]) -> Result<T> {
        Ok(T::read(&self.entries, others)?)
    }
}

impl Arguments {
    pub fn new(values: MultiValue) -> Self {
        Self(values)
    }

    pub fn value(&mut self) -> Value {
        self.0.pop_front().unwrap_or(Value::Nil)
    }

    fn is_number_next(&self) -> bool {
        self.0.front().and_then(as_number).is_some()
    }

    pub fn number(&mut self, what: &str) -> Result<f64> {
        number(what, &self.value())
    }

    pub fn flag(&mut self, what: &str) -> Result<bool> {
        let value = self.value();
        value.as_boolean().ok_or_else(|| expected(what, "true or false", &value))
    }

    pub fn numbers(&mut self) -> Vec<f64> {
        std::iter::from_fn(|| self.is_number_next().then(|| as_number(&self.value()))?).collect()
    }

    pub fn text(&mut self, what: &str) -> Result<LuaString> {
        match self.value() {
            Value::String(text) => Ok(text),
            other => Err(expected(what, "a string", &other)),
        }
    }

    pub fn function(&mut self, what: &str) -> Result<Function> {
        match self.value() {
            Value::Function(function) => Ok(function),
            other => Err(expected(what, "a function", &other)),
        }
    }

    pub fn table(&mut self, what: &str) -> Result<Table> {
        match self.value() {
            Value::Table(table) => Ok(table),
            other => Err(expected(what, "a table", &other)),
        }
    }

    /// The object of a method, or another of the library's, which a message calls `what`.
    pub fn object(&mut self, what: &str, is_one: fn(&AnyUserData) -> bool) -> Result<AnyUserData> {
        match self.value() {
            Value::UserData(object) if is_one(&object) => Ok(object),
            other => Err(expected("the object (before a colon) or argument", what, &other)),
        }
    }

    pub fn borrow<T: 'static>(&mut self, what: &str) -> Result<UserDataRef<T>> {
        self.object(what, AnyUserData::is::<T>)?.borrow().map_err(|_| busy(what))
    }

    pub fn borrow_mut<T: 'static>(&mut self, what: &str) -> Result<UserDataRefMut<T>> {
        self.object(what, AnyUserData::is::<T>)?.borrow_mut().map_err(|_| busy(what))
    }

    /// A cell given as plain coordinates or as a table.
    pub fn point(&mut self, space: Space, what: &str) -> Result<Point> {
        if !self.is_number_next() {
            return point(space, what, &self.value());
        }
        let (mut coordinates, mut count) = ([0.0; 3], 0);
        while count < space.dimensions && self.is_number_next() {
            (coordinates[count], count) = (self.number(what)?, count + 1);
        }
        Ok(space.point(what, &coordinates[..count])?)
    }

    /// One goal, or a list of them.
    pub fn goals(&mut self, space: Space) -> Result<Vec<Point>> {
        match self.0.front() {
            Some(Value::Table(list)) if list.is_empty() || list.raw_get::<Value>(1)?.is_table() => {
                let list = self.table("the goals")?;
                items(&list).map(|goal| point(space, "the goal", &goal?)).collect()
            }
            _ => Ok(vec![self.point(space, "the goal")?]),
        }
    }

    /// The last argument, which may be left out.
    pub fn settings(&mut self) -> Result<Settings> {
        let settings = match self.value() {
            Value::Nil => Settings::default(),
            Value::Table(table) => Settings { entries: entries(&table, 0), table: Some(table) },
            other => return Err(expected("the last argument", "a table of options", &other)),
        };
        self.end().map(|()| settings)
    }

    /// Refuses further arguments, such as a z on a flat map.
    pub fn end(&mut self) -> Result<()> {
        match self.0.iter().find(|value| !value.is_nil()) {
            Some(extra) => Err(format!("there is one argument too many: {}", setting(extra, 0)).into()),
            None => Ok(()),
        }
    }
}

pub fn busy(what: &str) -> Failure {
    format!("{what} cannot be used in this way from inside one of its own callbacks").into()
}

pub fn list<T: IntoLua>(lua: &mlua::Lua, items: Vec<T>) -> Result<Table> {
    Ok(lua.create_sequence_from(items)?)
}

/// A list of tables, each stored as it is made: mlua can hold only a few thousand at once on Lua 5.1.
pub fn tables(lua: &mlua::Lua, mut items: impl Iterator<Item = mlua::Result<Table>>) -> Result<Table> {
    let list = lua.create_table()?;
    items.try_for_each(|item| list.raw_push(item?))?;
    Ok(list)
}
