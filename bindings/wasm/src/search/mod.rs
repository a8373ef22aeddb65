//! Maps, worlds, searches and fields.
//!
//! These cross as bare pointers. wasm-bindgen's classes count borrows, and a trap, which is how
//! memory runs out, would leave them borrowed for good.
//!
//! # Safety
//!
//! Every `unsafe fn` here asks the same of `js/handle.ts`: each pointer came from the function
//! that makes its type and has not been freed, and nothing else is using what a call changes.

#![allow(unsafe_op_in_unsafe_fn, reason = "the one contract is stated above")]

mod field;
mod find;
mod index;
mod map;
mod path;
mod reply;
mod source;

use std::ptr::NonNull;

fn boxed<T>(value: T) -> NonNull<T> {
    Box::leak(Box::new(value)).into()
}

unsafe fn free<T>(pointer: NonNull<T>) {
    drop(Box::from_raw(pointer.as_ptr()));
}
