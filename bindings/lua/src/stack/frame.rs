//! The stack of one call from Lua.

use super::output::{MARK, Output, Push, Userdata};
use gridleap_host::{Error, Result};
use mlua_sys::*;
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ffi::c_int;

/// A place on the stack, which lasts until the end of the [`Frame::scope`] that filled it.
#[derive(Clone, Copy)]
pub struct Slot(c_int);

/// The upvalues of every method. The last points to the method itself.
const PRELUDE: Slot = Slot(lua_upvalueindex(1));
pub const SHARED: Slot = Slot(lua_upvalueindex(2));
const RUN_PROTECTED: Slot = Slot(lua_upvalueindex(3));

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Nil,
    Bool(bool),
    Number(f64),
    Text,
    Table,
    Function,
    Other,
}

/// A call's arguments, then nil, then a place for an error, then the values in use.
///
/// No method raises. Each is sound because the stack has room for [`Self::ROOM`] values, more than are ever
/// in use at once, and because it checks the type of each slot that it is given.
pub struct Frame {
    state: *mut lua_State,
    count: c_int,
    taken: Cell<c_int>,
    pub(super) has_raised: Cell<bool>,
    pub(super) results: Cell<c_int>,
}

#[expect(clippy::undocumented_unsafe_blocks, reason = "the type states the one argument")]
impl Frame {
    const ROOM: c_int = 36;

    /// `state` must be running a method. This raises if its stack cannot grow.
    pub(super) unsafe fn new(state: *mut lua_State) -> Self {
        unsafe {
            let count = lua_gettop(state);
            luaL_checkstack(state, Self::ROOM, std::ptr::null());
            lua_settop(state, count + 2);
            Self { state, count, taken: 0.into(), has_raised: false.into(), results: 0.into() }
        }
    }

    /// The next argument, or nil past the last.
    pub fn peek(&self) -> Slot {
        Slot(self.taken.get().min(self.count) + 1)
    }

    pub fn take(&self) -> Slot {
        (self.peek(), self.taken.set(self.taken.get() + 1)).0
    }

    pub fn remaining(&self) -> impl Iterator<Item = Slot> {
        (self.taken.get() + 1..=self.count).map(Slot)
    }

    fn top(&self) -> Slot {
        Slot(unsafe { lua_gettop(self.state) })
    }

    /// Frees the slots that the work fills.
    pub fn scope<T>(&self, work: impl FnOnce() -> T) -> T {
        let top = self.top();
        (work(), unsafe { lua_settop(self.state, top.0) }).0
    }

    #[inline]
    pub fn type_of(&self, slot: Slot) -> Type {
        const LUAJIT_CDATA: c_int = 10;
        match unsafe { lua_type(self.state, slot.0) } {
            LUA_TNUMBER => Type::Number(unsafe { lua_tonumber(self.state, slot.0) }),
            LUA_TBOOLEAN => Type::Bool(unsafe { lua_toboolean(self.state, slot.0) } != 0),
            LUA_TNIL | LUA_TNONE => Type::Nil,
            LUA_TSTRING => Type::Text,
            LUA_TTABLE => Type::Table,
            LUA_TFUNCTION => Type::Function,
            LUAJIT_CDATA => self.type_of_cdata(slot),
            _ => Type::Other,
        }
    }

    /// LuaJIT's 64-bit integers count as numbers.
    #[cold]
    fn type_of_cdata(&self, slot: Slot) -> Type {
        let number = self.scope(|| self.ask_prelude("tonumber", &[slot]).map(|[number]| self.type_of(number)));
        number.ok().filter(|&number| number != Type::Nil).unwrap_or(Type::Other)
    }

    /// Lends the bytes of a string.
    pub fn with_bytes<T>(&self, slot: Slot, read: impl FnOnce(&[u8]) -> T) -> Option<T> {
        let mut length = 0;
        (self.type_of(slot) == Type::Text).then(|| unsafe {
            let bytes = lua_tolstring(self.state, slot.0, &mut length);
            read(std::slice::from_raw_parts(bytes.cast(), length))
        })
    }

    fn is_table(&self, slot: Slot) -> bool {
        unsafe { lua_type(self.state, slot.0) == LUA_TTABLE }
    }

    pub fn is_empty(&self, table: Slot) -> bool {
        self.is_table(table)
            && self.scope(|| unsafe { (lua_pushnil(self.state), lua_next(self.state, table.0)).1 == 0 })
    }

    /// `rawget(table, key)`, or nil if that is no table.
    #[inline]
    pub fn item(&self, table: Slot, key: i32) -> Slot {
        unsafe {
            if self.is_table(table) {
                _ = lua_rawgeti(self.state, table.0, key.into())
            } else {
                lua_pushnil(self.state)
            }
        }
        self.top()
    }

    /// Visits some items of a table, each in one slot, until one is nil. Gives the key of that.
    #[inline]
    pub fn items(
        &self,
        table: Slot,
        keys: impl Iterator<Item = i32>,
        mut visit: impl FnMut(Slot, Type) -> Result<()>,
    ) -> Result<Option<i32>> {
        let top = self.top().0;
        assert!(self.is_table(table));
        for key in keys {
            let kind = match unsafe { lua_rawgeti(self.state, table.0, key.into()) } {
                LUA_TNUMBER => Type::Number(unsafe { lua_tonumber(self.state, -1) }),
                LUA_TNIL => return Ok(Some(key)),
                _ => self.type_of(Slot(top + 1)),
            };
            visit(Slot(top + 1), kind)?;
            unsafe { lua_settop(self.state, top) };
        }
        Ok(None)
    }

    /// The type of `rawget(table, key)`.
    pub fn look_up(&self, table: Slot, key: Slot) -> Type {
        assert!(self.is_table(table));
        self.scope(|| unsafe {
            lua_pushvalue(self.state, key.0);
            lua_rawget(self.state, table.0);
            self.type_of(self.top())
        })
    }

    /// `table[name]`, with metamethods.
    pub fn field(&self, table: Slot, name: &str) -> Result<Slot> {
        self.protect(&[table], &|output| {
            name.push(output);
            unsafe { lua_gettable(output.0, 1) };
        })?;
        Ok(self.top())
    }

    /// Visits each key and value that `next` gives after a key, or from the start if the table lacks that.
    pub fn pairs(
        &self,
        table: Slot,
        after: Option<i32>,
        visit: &mut dyn FnMut(Slot, Slot) -> Result<()>,
    ) -> Result<()> {
        assert!(self.is_table(table));
        self.scope(|| unsafe {
            match after.filter(|&key| self.scope(|| self.type_of(self.item(table, key))) != Type::Nil) {
                Some(key) => lua_pushinteger(self.state, key.into()),
                None => lua_pushnil(self.state),
            }
            let key = self.top();
            while lua_next(self.state, table.0) != 0 {
                visit(key, Slot(key.0 + 1))?;
                lua_settop(self.state, key.0);
            }
            Ok(())
        })
    }

    /// Calls a function with some values and then some whole numbers.
    #[inline]
    pub fn call<const N: usize>(&self, function: Slot, values: &[Slot], numbers: &[i32]) -> Result<[Slot; N]> {
        let first = self.push_call(function, values);
        numbers.iter().for_each(|&number| unsafe { lua_pushinteger(self.state, number.into()) });
        self.finish_call(values.len() + numbers.len(), N as c_int)?;
        Ok(std::array::from_fn(|index| Slot(first + index as c_int)))
    }

    pub fn ask_prelude<const N: usize>(&self, name: &str, values: &[Slot]) -> Result<[Slot; N]> {
        self.call(self.field(PRELUDE, name)?, values, &[])
    }

    /// Runs work that may raise, on a stack that begins with these values. Keeps all that it leaves there,
    /// and tells how many those are.
    fn protect(&self, values: &[Slot], work: &dyn Fn(&Output)) -> Result<c_int> {
        let first = self.push_call(RUN_PROTECTED, values);
        unsafe { lua_pushlightuserdata(self.state, (&raw const work).cast_mut().cast()) };
        self.finish_call(values.len() + 1, LUA_MULTRET).map(|()| self.top().0 - first + 1)
    }

    #[inline]
    fn push_call(&self, function: Slot, values: &[Slot]) -> c_int {
        let first = self.top().0 + 1;
        unsafe { lua_pushvalue(self.state, function.0) };
        values.iter().for_each(|value| unsafe { lua_pushvalue(self.state, value.0) });
        first
    }

    #[inline]
    fn finish_call(&self, arguments: usize, results: c_int) -> Result<()> {
        if unsafe { lua_pcall(self.state, arguments as c_int, results, 0) } == LUA_OK {
            return Ok(());
        }
        unsafe { lua_replace(self.state, self.count + 2) };
        self.has_raised.set(true);
        Err(gridleap::Error::callback("it raised an error").into())
    }

    pub fn push(&self, value: &dyn Push) -> Result<Slot> {
        self.protect(&[], &|output| value.push(output)).map(|_| self.top())
    }

    /// Sets the results of the call.
    pub fn give(&self, values: &[&dyn Push]) -> Result<()> {
        self.give_with(&[], &|output| values.iter().for_each(|value| value.push(output)))
    }

    /// Sets the results to some values from the stack, and then those that the work pushes.
    pub fn give_with(&self, values: &[Slot], work: &dyn Fn(&Output)) -> Result<()> {
        self.protect(values, work).map(|count| self.results.set(count))
    }

    /// Gives what a callback raised, or else the error's message, as the only result.
    pub fn give_error(&self, error: Error) {
        if !self.has_raised.get() && self.give(&[&error.to_string()]).is_ok() {
            return;
        }
        unsafe { lua_pushvalue(self.state, self.count + 2) };
        self.results.set(1);
    }

    fn userdata(&self, slot: Slot) -> Option<&Userdata> {
        unsafe {
            let fits = lua_type(self.state, slot.0) == LUA_TUSERDATA
                && lua_rawlen(self.state, slot.0) == size_of::<Userdata>();
            let userdata = lua_touserdata(self.state, slot.0).cast::<Userdata>();
            (fits && (*userdata).mark == &MARK).then(|| &*userdata)
        }
    }

    /// What one of the library's objects holds. It must be an argument, or kept by one, to outlive the call.
    pub fn object(&self, slot: Slot) -> Option<&RefCell<Option<Box<dyn Any>>>> {
        self.userdata(slot).map(|userdata| &userdata.value)
    }

    /// Stores values with the object that was given last, where the collector can see them.
    pub fn keep(&self, values: impl Iterator<Item = Option<Slot>> + Clone) -> Result<()> {
        let (object, count) = (self.top(), values.clone().count() as c_int);
        // The table has room for them, so storing cannot raise.
        self.protect(&[], &|output| unsafe { lua_createtable(output.0, count, 0) })?;
        for (key, value) in (1..).zip(values).filter_map(|(key, value)| Some((key, value?))) {
            unsafe { lua_pushvalue(self.state, value.0) };
            unsafe { lua_rawseti(self.state, -2, key) };
        }
        self.userdata(object).expect("an object was given").has_kept_values.set(true);
        unsafe { lua_setuservalue(self.state, object.0) };
        Ok(())
    }

    /// The list of the values that an object keeps.
    pub fn kept(&self, object: Slot) -> Option<Slot> {
        self.userdata(object).filter(|userdata| userdata.has_kept_values.get())?;
        unsafe { lua_getuservalue(self.state, object.0) };
        Some(self.top())
    }
}
