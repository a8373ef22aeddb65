//! Lua's C API behind safe functions.
//!
//! Lua raises an error by jumping out of the running function, and any allocation may raise one. A jump
//! across Rust's frames would leave a map borrowed, and on LuaJIT would abort. So whatever can raise runs
//! under `lua_pcall`, and its error comes back as a `Result`. The `mlua` crate does this too, but on Lua 5.1
//! and LuaJIT it then takes longer than a short search, and still grows the stack unprotected.

#![allow(unsafe_code)]

mod entry;
mod frame;
mod output;

pub use entry::{Class, Method, open};
pub use frame::{Frame, SHARED, Slot, Type};
pub use output::{Object, Output, Push};
