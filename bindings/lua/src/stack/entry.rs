//! The functions that Lua calls.

use super::frame::Frame;
use super::output::{Output, Push, Userdata};
use gridleap_host::{Error, Result, guard};
use mlua_sys::*;
use std::any::Any;
use std::cell::Cell;
use std::ffi::{CStr, c_int};

pub type Method = (&'static CStr, fn(&Frame) -> Result<()>);

/// The name of a metatable in the prelude, and the methods to add to its `__index`.
pub type Class = (&'static CStr, &'static [&'static [Method]]);

/// LuaJIT sets no limit of its own, and would overflow the C stack.
const MOST_NESTED_CALLS: u32 = 50;

/// Builds the module, which is the `__index` of the last class. Its methods share one object.
///
/// # Safety
///
/// `state` must be running the module's loader.
pub unsafe fn open(state: *mut lua_State, prelude: &str, classes: &[Class], shared: fn() -> Box<dyn Any>) -> c_int {
    // SAFETY: nothing here needs dropping if Lua raises.
    unsafe {
        lua_settop(state, 0);
        if luaL_loadbuffer(state, prelude.as_ptr().cast(), prelude.len(), c"=gridleap".as_ptr()) != LUA_OK {
            lua_error(state);
        }
        lua_pushcfunction(state, finalize);
        env!("CARGO_PKG_VERSION").push(&Output(state));
        lua_call(state, 2, 1);
        Userdata::push(state, 1, c"Hidden", || Some(shared()));
        lua_pushvalue(state, 1);
        lua_pushcclosure(state, run_protected, 1);
        for (class, methods) in classes {
            lua_settop(state, 3);
            lua_getfield(state, 1, class.as_ptr());
            lua_getfield(state, -1, c"__index".as_ptr());
            for method in methods.iter().copied().flatten() {
                (1..=3).for_each(|upvalue| lua_pushvalue(state, upvalue));
                lua_pushlightuserdata(state, std::ptr::from_ref(method).cast_mut().cast());
                lua_pushcclosure(state, run_method, 4);
                lua_setfield(state, -2, method.0.as_ptr());
            }
        }
        1
    }
}

unsafe extern "C-unwind" fn run_method(state: *mut lua_State) -> c_int {
    thread_local!(static NESTED: Cell<u32> = const { Cell::new(0) });
    // SAFETY: `open` set the upvalues, and nothing needs dropping at the points where Lua may raise.
    unsafe {
        let (frame, method) = (Frame::new(state), *lua_touserdata(state, lua_upvalueindex(4)).cast::<Method>());
        let depth = NESTED.replace(NESTED.get() + 1);
        let too_deep = || Err(Error::invalid(format!("callbacks have nested {MOST_NESTED_CALLS} calls")));
        let result = if depth < MOST_NESTED_CALLS { guard(|| method.1(&frame)) } else { too_deep() };
        NESTED.set(depth);
        if result.map_err(|error| frame.give_error(error)).is_ok() {
            return frame.results.get();
        }
        if !frame.has_raised.get() {
            luaL_where(state, 1);
            lua_insert(state, -2);
            lua_concat(state, 2);
        }
        lua_error(state)
    }
}

unsafe extern "C-unwind" fn run_protected(state: *mut lua_State) -> c_int {
    // SAFETY: only `Frame::protect` calls this, with the work as the last argument.
    unsafe {
        let work = *lua_touserdata(state, -1).cast::<&dyn Fn(&Output)>();
        lua_pop(state, 1);
        work(&Output(state));
        lua_gettop(state)
    }
}

/// Leaves the userdata sound, since another finalizer may yet use it.
unsafe extern "C-unwind" fn finalize(state: *mut lua_State) -> c_int {
    // SAFETY: only the prelude's metatables, which it hides, have this finalizer.
    let userdata = unsafe { &*lua_touserdata(state, 1).cast::<Userdata>() };
    _ = userdata.value.try_borrow_mut().map(|mut value| value.take());
    0
}
