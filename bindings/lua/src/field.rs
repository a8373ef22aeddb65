//! Movement ranges and flow fields.

use crate::arguments::{Arguments, coordinates, list};
use crate::call::{Exports, Result, adopt};
use crate::ground::{CALLBACKS, Ground, with_finder};
use crate::path::Route;
use gridleap::{FieldView, Point, Spread};
use gridleap_host::{Space, SpreadOptions, flat};
use mlua::{AnyUserData, Lua, MultiValue, Value};

struct Field {
    field: gridleap::Field,
    has_callbacks: bool,
}

const FIELD: &str = "a range or field";

pub fn export_spreads(class: &Exports) -> mlua::Result<()> {
    class.add("range", |lua, arguments| {
        let mut ground = Ground::new(arguments)?;
        let (start, budget) = (arguments.point(ground.space, "the start")?, arguments.number("the budget")?);
        let options: SpreadOptions = ground.settings(arguments)?.read(&CALLBACKS[..2])?;
        spread(
            lua,
            ground,
            &options.range(start).max_cost(options.max_cost.filter(|&most| most < budget).unwrap_or(budget)),
        )
    })?;
    class.add("field", |lua, arguments| {
        let mut ground = Ground::new(arguments)?;
        let goals = arguments.goals(ground.space)?;
        let options: SpreadOptions = ground.settings(arguments)?.read(&CALLBACKS[..2])?;
        spread(lua, ground, &options.field(&goals))
    })
}

fn spread(lua: &Lua, ground: Ground, spread: &Spread) -> Result<AnyUserData> {
    let field = ground.with_scene(lua, |scene| with_finder(lua, |finder| finder.spread(scene, spread)))?;
    let bytes = field.memory();
    let object = adopt(lua, Field { field, has_callbacks: ground.has_callbacks() }, bytes)?;
    ground.attach(&object).map(|()| object)
}

fn this(arguments: &mut Arguments) -> Result<(mlua::UserDataRef<Field>, Ground)> {
    let object = arguments.object(FIELD, AnyUserData::is::<Field>)?;
    let field = object.borrow::<Field>()?;
    let ground = Ground::attached(&object, field.has_callbacks)?;
    Ok((field, ground))
}

/// Asks a field about the cell that follows it.
fn ask<T>(
    lua: &Lua,
    arguments: &mut Arguments,
    question: fn(&FieldView, Point) -> gridleap::Result<T>,
) -> Result<(T, Space)> {
    let (this, ground) = this(arguments)?;
    let cell = arguments.point(ground.space, "the cell")?;
    arguments.end()?;
    Ok((ground.with_scene(lua, |scene| question(&this.field.on(scene)?, cell))?, ground.space))
}

pub fn export(class: Exports) -> mlua::Result<()> {
    class.add("cost", |lua, arguments| Ok(ask(lua, arguments, |field, cell| field.cost(cell))?.0))?;
    class.add("next", |lua, arguments| {
        let (next, space) = ask(lua, arguments, |field, cell| field.next(cell))?;
        Ok(next.map_or_else(|| MultiValue::from_vec(vec![Value::Nil]), |next| coordinates(&[next], space.dimensions)))
    })?;
    class.add("path", |lua, arguments| {
        let (path, space) = ask(lua, arguments, |field, cell| field.path(cell))?;
        Route::adopt(lua, path, space)
    })?;
    class.add("flat", |lua, arguments| {
        let (this, ground) = this(arguments)?;
        let dimensions = ground.space.dimensions;
        let reached = ground.with_scene(lua, |scene| Ok(flat::Reached::new(&this.field.on(scene)?, dimensions)))?;
        Ok((list(lua, reached.cells)?, list(lua, reached.costs)?, dimensions))
    })?;
    class.add("is_current", |lua, arguments| {
        let (this, ground) = this(arguments)?;
        ground.with_scene(lua, |scene| Ok(this.field.on(scene).is_ok()))
    })?;
    class.make_class::<Field>()
}
