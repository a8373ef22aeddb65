//! Calls in both directions, and how they fail.

use crate::arguments::Arguments;
use gridleap::Point;
use mlua::{
    AnyUserData, Function, IntoLua, IntoLuaMulti, Lua, MetaMethod, MultiValue, Table, UserDataFields, Value, ffi,
};
use std::cell::{Cell, RefCell};

pub type Result<T> = std::result::Result<T, Failure>;

pub enum Failure {
    /// Raised as a string, with the caller's file and line.
    Message(String),
    /// What a callback raised, to be raised again as it is.
    Raised(Value),
}

macro_rules! failure_from {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::Message(error.to_string())
            }
        }
    )*};
}

failure_from!(gridleap::Error, gridleap_host::Error, String, &str);

impl From<mlua::Error> for Failure {
    fn from(error: mlua::Error) -> Self {
        // Lua always keeps this one string, so raising it takes no memory.
        let is_full = matches!(error, mlua::Error::MemoryError(_));
        Self::Message(if is_full { "not enough memory".into() } else { error.to_string() })
    }
}

impl From<std::collections::TryReserveError> for Failure {
    fn from(_: std::collections::TryReserveError) -> Self {
        "not enough memory".into()
    }
}

/// Runs a native call. LuaJIT sets no limit to their nesting, and would overflow the C stack.
pub fn guard<T, E: From<gridleap_host::Error>>(
    call: impl FnOnce() -> std::result::Result<T, E>,
) -> std::result::Result<T, E> {
    const MOST_NESTED: u32 = 50;
    thread_local!(static NESTED: Cell<u32> = const { Cell::new(0) });
    let outer = NESTED.get();
    if outer == MOST_NESTED {
        return Err(gridleap_host::Error::invalid(format!("callbacks have nested {MOST_NESTED} calls")).into());
    }
    NESTED.set(outer + 1);
    let result = gridleap_host::guard(call);
    NESTED.set(outer);
    result
}

/// What the prelude lends to Rust.
struct Helpers {
    collect: Function,
    span: Function,
    /// Native bytes that the collector has not been told of.
    untold: Cell<usize>,
}

pub fn set_up(lua: &Lua, prelude: &Table) -> mlua::Result<()> {
    lua.set_app_data(Helpers { collect: prelude.get("collect")?, span: prelude.get("span")?, untold: Cell::new(0) });
    Ok(())
}

fn helpers(lua: &Lua) -> mlua::AppDataRef<'_, Helpers> {
    lua.app_data_ref().expect("set when the module opened")
}

/// The collector sees only a small userdata, so unless it is told of the memory behind that,
/// dropped maps and fields pile up.
pub fn tell_collector(lua: &Lua, bytes: usize) -> Result<()> {
    const BYTES_PER_STEP: usize = 64 << 10;
    let helpers = helpers(lua);
    helpers.untold.set(helpers.untold.get() + bytes);
    if helpers.untold.get() >= BYTES_PER_STEP {
        helpers.collect.call::<()>(helpers.untold.take() >> 10)?;
    }
    Ok(())
}

/// The least and greatest whole key among those that `next` gives after this one, if there are any.
pub fn span(lua: &Lua, list: &Table, after: Option<i64>) -> Result<Option<(i64, i64)>> {
    let (least, greatest): (Option<i64>, Option<i64>) = helpers(lua).span.call((list, after))?;
    Ok(least.zip(greatest))
}

/// Hands Lua a value that holds `bytes` more.
pub fn adopt<T: 'static>(lua: &Lua, value: T, bytes: usize) -> Result<AnyUserData> {
    tell_collector(lua, bytes)?;
    Ok(lua.create_any_userdata(value)?)
}

/// Calls a game's functions for the core, and keeps what one raises.
pub struct Caller<'a> {
    lua: &'a Lua,
    failure: RefCell<Option<Failure>>,
}

impl<'a> Caller<'a> {
    pub fn new(lua: &'a Lua) -> Self {
        Self { lua, failure: RefCell::new(None) }
    }

    pub fn call(&self, function: &Function, argument: impl IntoLua) -> Result<Value> {
        self.call_with(function, [argument])
    }

    /// Calls a function with the coordinates of one cell or two.
    pub fn ask(&self, function: &Function, cells: &[Point], dimensions: usize) -> Result<Value> {
        self.call_with(function, cells.iter().flat_map(|&cell| <[i32; 3]>::from(cell).into_iter().take(dimensions)))
    }

    /// Lua's C API is several times quicker than mlua's calls, and leaves what is raised as it is.
    #[inline]
    fn call_with(&self, function: &Function, arguments: impl IntoIterator<Item: IntoLua>) -> Result<Value> {
        // SAFETY: a native function has room for 20 values, of which this takes at most 7, and the call is protected.
        self.lua.exec_raw_lua(|raw| unsafe {
            raw.push(function)?;
            let count = arguments.into_iter().try_fold(0, |count, argument| raw.push(argument).map(|()| count + 1))?;
            let failed = ffi::lua_pcall(raw.state(), count, 1, 0) != 0;
            if failed { Err(Failure::Raised(raw.pop_value())) } else { Ok(raw.pop_value()) }
        })
    }

    /// Puts a failure aside, and gives the core an error to stop at.
    pub fn stash<T>(&self, result: Result<T>) -> gridleap::Result<T> {
        result.map_err(|failure| {
            self.failure.borrow_mut().get_or_insert(failure);
            gridleap::Error::callback("it raised an error")
        })
    }

    /// The failure that was put aside, if any, or else the core's result.
    pub fn outcome<T>(&self, result: Result<T>) -> Result<T> {
        self.failure.take().map_or(result, Err)
    }
}

/// A table of functions: the module, or a class's methods.
pub struct Exports<'a> {
    lua: &'a Lua,
    wrap: Function,
    name: String,
    pub table: Table,
}

impl<'a> Exports<'a> {
    pub fn new(lua: &'a Lua, prelude: &Table, name: &str) -> mlua::Result<Self> {
        Ok(Self { lua, wrap: prelude.get("wrap")?, name: format!("gridleap.{name}"), table: prelude.get(name)? })
    }

    pub fn add<R: IntoLuaMulti + 'static>(
        &self,
        name: &str,
        body: fn(&Lua, &mut Arguments) -> Result<R>,
    ) -> mlua::Result<()> {
        let native = self.lua.create_function(move |lua, arguments: MultiValue| {
            match guard(|| body(lua, &mut Arguments::new(arguments))) {
                Ok(results) => (true, results).into_lua_multi(lua),
                Err(Failure::Message(message)) => (false, message, 2).into_lua_multi(lua),
                Err(Failure::Raised(value)) => (false, value, 0).into_lua_multi(lua),
            }
        })?;
        self.table.set(name, self.wrap.call::<Function>(native)?)
    }

    /// Makes these the methods of every userdata that holds a `T`.
    pub fn make_class<T: 'static>(self) -> mlua::Result<()> {
        self.lua.register_userdata_type::<T>(|class| {
            class.add_meta_field(MetaMethod::Index, self.table);
            class.add_meta_field("__name", self.name);
        })
    }
}
