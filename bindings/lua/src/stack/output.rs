//! Values on their way to Lua.

use mlua_sys::*;
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_int};

/// The stack of a protected function, whose first upvalue is the prelude.
///
/// Any of its methods may jump out, so their callers hold nothing that needs dropping.
pub struct Output(pub(super) *mut lua_State);

/// A value that Lua can be given.
pub trait Push {
    fn push(&self, output: &Output);
}

/// A Rust value that Lua is to own, with the name of its class.
pub struct Object(&'static CStr, Cell<Option<Box<dyn Any>>>);

/// What the userdata of an [`Object`] holds.
#[repr(C)]
pub(super) struct Userdata {
    /// The address of [`MARK`], which tells it from another library's userdata.
    pub mark: *const u8,
    pub has_kept_values: Cell<bool>,
    pub value: RefCell<Option<Box<dyn Any>>>,
}

pub(super) static MARK: u8 = 1;

impl Userdata {
    /// Pushes one whose metatable has this name in the prelude. The value is taken once nothing can raise.
    pub unsafe fn push(
        state: *mut lua_State,
        prelude: c_int,
        class: &CStr,
        value: impl FnOnce() -> Option<Box<dyn Any>>,
    ) {
        // SAFETY: a userdata is aligned for pointers, and this one is written before it gets a finalizer.
        unsafe {
            let userdata = lua_newuserdata(state, size_of::<Self>()).cast::<Self>();
            lua_getfield(state, prelude, class.as_ptr());
            userdata.write(Self { mark: &MARK, has_kept_values: false.into(), value: value().into() });
            lua_setmetatable(state, -2);
        }
    }
}

impl Object {
    pub fn new(class: &'static CStr, value: impl Any) -> Self {
        Self(class, Cell::new(Some(Box::new(value))))
    }
}

impl Output {
    /// Stores items from key 1 onwards in the table that was pushed last, and counts them.
    pub fn fill(&self, items: impl Iterator<Item: Push>) -> usize {
        // SAFETY: a protected function may raise.
        unsafe { luaL_checktype(self.0, -1, LUA_TTABLE) };
        items.fold(0, |count, item| {
            item.push(self);
            // SAFETY: the item lies on top of the table.
            unsafe { lua_rawseti(self.0, -2, count as lua_Integer + 1) };
            count + 1
        })
    }
}

macro_rules! push {
    ($($(<$generic:ident>)? for $type:ty: |$value:ident, $output:ident| $body:expr;)*) => {$(
        impl$(<$generic: Push>)? Push for $type {
            fn push(&self, $output: &Output) {
                let $value = self;
                // SAFETY: a function has room for 20 values, and none nests that deep.
                #[allow(unused_unsafe)]
                unsafe { $body };
            }
        }
    )*};
}

push! {
    for bool: |flag, output| lua_pushboolean(output.0, (*flag).into());
    for u8: |number, output| lua_pushinteger(output.0, (*number).into());
    for i32: |number, output| lua_pushinteger(output.0, (*number).into());
    for u64: |number, output| lua_pushinteger(output.0, *number as lua_Integer);
    for usize: |number, output| lua_pushinteger(output.0, *number as lua_Integer);
    for f64: |number, output| lua_pushnumber(output.0, *number);
    for &str: |text, output| lua_pushlstring(output.0, text.as_ptr().cast(), text.len());
    for String: |text, output| text.as_str().push(output);
    for &dyn Push: |value, output| (**value).push(output);
    for Object: |object, output| Userdata::push(output.0, lua_upvalueindex(1), object.0, || object.1.take());
    <T> for Option<T>: |value, output| match value {
        Some(value) => value.push(output),
        None => lua_pushnil(output.0),
    };
    <T> for Vec<T>: |items, output| {
        lua_createtable(output.0, items.len().try_into().unwrap_or(0), 0);
        output.fill(items.iter().map(|item| move |output: &Output| item.push(output)))
    };
    <T> for [(&CStr, T)]: |fields, output| {
        lua_createtable(output.0, 0, fields.len() as _);
        for (name, value) in fields {
            value.push(output);
            lua_setfield(output.0, -2, name.as_ptr());
        }
    };
}

impl<const N: usize> Push for [(&CStr, &dyn Push); N] {
    fn push(&self, output: &Output) {
        self[..].push(output);
    }
}

impl<F: Fn(&Output)> Push for F {
    fn push(&self, output: &Output) {
        self(output);
    }
}
