//! Paths. One stays in its compact form until its points are asked for.

use crate::arguments::{Arguments, coordinates, expected, list};
use crate::call::{Exports, Result, adopt};
use gridleap::Path;
use gridleap_host::{Space, flat};
use mlua::{AnyUserData, Lua, Table, UserDataRef};

pub struct Route {
    pub path: Path,
    dimensions: usize,
}

impl Route {
    pub fn adopt(lua: &Lua, path: Option<Path>, space: Space) -> Result<Option<AnyUserData>> {
        path.map(|path| Self { path, dimensions: space.dimensions }.into_object(lua)).transpose()
    }

    pub fn this(arguments: &mut Arguments) -> Result<UserDataRef<Self>> {
        arguments.borrow("a path")
    }

    fn into_object(self, lua: &Lua) -> Result<AnyUserData> {
        let bytes = 16 * self.path.waypoints().len();
        adopt(lua, self, bytes)
    }

    fn changed(&self, lua: &Lua, change: impl FnOnce(&mut Path) -> gridleap::Result<()>) -> Result<AnyUserData> {
        let mut path = self.path.clone();
        change(&mut path)?;
        Self { path, ..*self }.into_object(lua)
    }
}

pub fn export(class: Exports) -> mlua::Result<()> {
    class.add("cost", |_, arguments| Ok(Route::this(arguments)?.path.cost()))?;
    class.add("length", |_, arguments| Ok(Route::this(arguments)?.path.length()))?;
    class.add("steps", |_, arguments| Ok(Route::this(arguments)?.path.steps()))?;
    class.add("is_any_angle", |_, arguments| Ok(Route::this(arguments)?.path.is_any_angle()))?;
    class
        .add("first", |_, arguments| Route::this(arguments).map(|it| coordinates(&[it.path.start()], it.dimensions)))?;
    class.add("last", |_, arguments| Route::this(arguments).map(|it| coordinates(&[it.path.end()], it.dimensions)))?;
    class.add("flat", flatten)?;
    class.add("reversed", |lua, arguments| {
        Route::this(arguments)?.changed(lua, |path| {
            path.reverse();
            Ok(())
        })
    })?;
    class.add("joined", |lua, arguments| {
        let (first, second) = (Route::this(arguments)?, Route::this(arguments)?);
        first.changed(lua, |path| path.append(&second.path))
    })?;
    class.make_class::<Route>()
}

fn flatten(lua: &Lua, arguments: &mut Arguments) -> Result<(Table, usize)> {
    let (route, kind) = (Route::this(arguments)?, arguments.value());
    let (path, dimensions) = (&route.path, route.dimensions);
    let name = if kind.is_nil() { "points".to_owned() } else { kind.to_string()? };
    let numbers = match (name.as_str(), path.is_fractional()) {
        ("points", false) => list(lua, flat::route(path, dimensions)),
        ("points", true) => list(lua, flat::exact_route(path, dimensions)),
        ("waypoints", false) => list(lua, flat::points(path.waypoints(), dimensions)),
        ("waypoints", true) => list(lua, flat::positions(path.waypoint_positions(), dimensions)),
        ("cells", _) => list(lua, flat::points(path, dimensions)),
        _ => Err(expected("what to list", "'points', 'waypoints' or 'cells'", &kind)),
    };
    Ok((numbers?, dimensions))
}
