//! Reads a game's own table while a search runs.
//!
//! This uses Lua's C API directly, because a cell read through mlua's tables costs several times
//! as much. Nothing here can raise a Lua error: tables are read raw, and calls are protected.

use gridleap::{Bounds, Error, Point, Result};
use mlua::{Lua, Table, Value, ffi};
use std::cell::Cell;
use std::ffi::c_int;

/// The values that fill the first slots of the stack, in the order of the constants below.
pub type Arguments = (Table, Value, Option<Table>, Value, Value, Value);

/// `map[y][x]`.
const MAP: c_int = 1;
/// A value that is open. If there are verdicts, it is the last that they found open.
const OPEN: c_int = 2;
/// Whether each value met so far is open. Without this table, only `OPEN` is.
const VERDICTS: c_int = 3;
/// `judge(value, x, y)` gives the verdict on a new value.
const JUDGE: c_int = 4;
/// `look_up(map, x, y)` gives a cell that a raw read cannot, since a metatable may hold it.
const LOOK_UP: c_int = 5;
/// `estimate(x, y)` is the game's heuristic, if it has one.
const ESTIMATE: c_int = 6;
/// What a function above raised.
const RAISED: c_int = 7;
/// Rows stay on the stack from here on, each in the slot that its number picks.
const FIRST_ROW: c_int = 8;

const MOST_ROWS: usize = 512;
/// Cells pile up on the stack, since popping each would add half to the cost of reading it.
const MOST_PILED: c_int = 64;
const NO_ROW: i32 = i32::MIN;

pub struct LiveMap {
    /// Its frame is laid out as above, with room for the pile and for a call on top of that.
    state: *mut ffi::lua_State,
    row_in_slot: [Cell<i32>; MOST_ROWS],
    slots: usize,
    piled: Cell<c_int>,
    has_verdicts: bool,
    has_estimate: bool,
}

impl LiveMap {
    /// Returns what `work` does, which must not panic, and whatever a Lua function raised in it.
    pub fn lend<T>(
        lua: &Lua,
        arguments: Arguments,
        bounds: Bounds,
        work: impl FnOnce(&Self) -> T,
    ) -> mlua::Result<(T, Value)> {
        let slots = (bounds.max.y.abs_diff(bounds.min.y) as usize + 1).next_power_of_two().min(MOST_ROWS);
        let (has_verdicts, has_estimate) = (arguments.2.is_some(), !arguments.5.is_nil());
        let mut result = None;
        // SAFETY: the frame begins with the arguments, and nothing is pushed unless there is room.
        let raised = unsafe {
            lua.exec_raw(arguments, |state| {
                if ffi::lua_checkstack(state, FIRST_ROW + slots as c_int + MOST_PILED + 8) != 0 {
                    let row_in_slot = [const { Cell::new(NO_ROW) }; _];
                    let map = Self { state, row_in_slot, slots, piled: Cell::new(0), has_verdicts, has_estimate };
                    map.drop_pile();
                    result = Some(work(&map));
                    ffi::lua_pushvalue(state, RAISED);
                    ffi::lua_replace(state, 1);
                }
                ffi::lua_settop(state, 1);
            })?
        };
        Ok((result.ok_or(mlua::Error::StackError)?, raised))
    }

    #[inline(always)]
    pub fn is_open(&self, cell: Point) -> Result<bool> {
        let slot = cell.y as usize & (self.slots - 1) & (MOST_ROWS - 1);
        if self.piled.get() >= MOST_PILED {
            self.drop_pile();
        }
        if self.row_in_slot[slot].get() != cell.y && !self.load_row(cell.y, slot) {
            return self.look_up(cell);
        }
        self.piled.set(self.piled.get() + 1);
        // SAFETY: the slot holds a table, and the pile has room.
        unsafe {
            push_element(self.state, FIRST_ROW + slot as c_int, cell.x);
            if ffi::lua_rawequal(self.state, -1, OPEN) != 0 {
                Ok(true)
            } else if ffi::lua_type(self.state, -1) == ffi::LUA_TNIL {
                self.look_up(cell)
            } else if self.has_verdicts {
                self.verdict(cell)
            } else {
                Ok(false)
            }
        }
    }

    pub fn has_estimate(&self) -> bool {
        self.has_estimate
    }

    pub fn estimate(&self, cell: Point) -> Result<f64> {
        self.drop_pile();
        self.call(ESTIMATE, None, cell)?;
        // SAFETY: the call left its result on top.
        Ok(unsafe { ffi::lua_tonumber(self.state, -1) })
    }

    fn drop_pile(&self) {
        self.piled.set(0);
        // SAFETY: `lend` made room for the rows.
        unsafe { ffi::lua_settop(self.state, FIRST_ROW - 1 + self.slots as c_int) }
    }

    /// Puts a row in its slot, if it is a table.
    #[inline(never)]
    fn load_row(&self, y: i32, slot: usize) -> bool {
        self.row_in_slot[slot].set(NO_ROW);
        // SAFETY: `MAP` is a table, and the one value pushed moves to a slot below.
        unsafe {
            if ffi::lua_rawgeti(self.state, MAP, y.into()) == ffi::LUA_TTABLE {
                self.row_in_slot[slot].set(y);
            }
            ffi::lua_replace(self.state, FIRST_ROW + slot as c_int);
        }
        self.row_in_slot[slot].get() == y
    }

    #[cold]
    fn look_up(&self, cell: Point) -> Result<bool> {
        self.call(LOOK_UP, Some(MAP), cell)?;
        // SAFETY: the call left its result on top.
        let is_open = unsafe { ffi::lua_rawequal(self.state, -1, OPEN) != 0 };
        if is_open || !self.has_verdicts { Ok(is_open) } else { self.verdict(cell) }
    }

    /// Judges the value on top of the stack.
    #[inline(never)]
    fn verdict(&self, cell: Point) -> Result<bool> {
        // SAFETY: `VERDICTS` is a table, and there is room above the pile for two values.
        unsafe {
            let value = ffi::lua_gettop(self.state);
            ffi::lua_pushvalue(self.state, value);
            self.piled.set(self.piled.get() + 1);
            if ffi::lua_rawget(self.state, VERDICTS) == ffi::LUA_TNIL {
                self.call(JUDGE, Some(value), cell)?;
            }
            let is_open = ffi::lua_toboolean(self.state, -1) != 0;
            if is_open {
                ffi::lua_copy(self.state, value, OPEN);
            }
            Ok(is_open)
        }
    }

    /// Calls a function with a value, if any, and a cell, and adds its result to the pile.
    fn call(&self, function: c_int, value: Option<c_int>, cell: Point) -> Result<()> {
        // SAFETY: there is room above the pile for these, and the call is protected.
        unsafe {
            ffi::lua_pushvalue(self.state, function);
            if let Some(value) = value {
                ffi::lua_pushvalue(self.state, value);
            }
            ffi::lua_pushinteger(self.state, cell.x.into());
            ffi::lua_pushinteger(self.state, cell.y.into());
            if ffi::lua_pcall(self.state, 2 + c_int::from(value.is_some()), 1, 0) != 0 {
                ffi::lua_replace(self.state, RAISED);
                return Err(Error::callback("see the value raised"));
            }
        }
        self.piled.set(self.piled.get() + 1);
        Ok(())
    }
}

/// `lua_rawgeti` without the second call that mlua adds to it before Lua 5.3.
///
/// # Safety
/// `table` must hold a table, and the stack must have room.
#[inline(always)]
unsafe fn push_element(state: *mut ffi::lua_State, table: c_int, index: i32) {
    // SAFETY: the caller's promise.
    unsafe {
        #[cfg(any(feature = "lua51", feature = "lua52"))]
        ffi::lua_rawgeti_(state, table, index);
        #[cfg(not(any(feature = "lua51", feature = "lua52")))]
        ffi::lua_rawgeti(state, table, index.into());
    }
}
