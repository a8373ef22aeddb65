//! gridleap for C. The doc comments on exported items become `include/gridleap.h`.
//!
//! # Safety
//!
//! Every `unsafe fn` here asks the same of its caller: each pointer, and each one inside a struct, is
//! null or as the header says. Every type that is written to C is valid when all its bytes are zero.

#![allow(unsafe_code, reason = "every module exports functions to C, or reads what C passes")]
#![allow(unsafe_op_in_unsafe_fn, reason = "the one contract is stated above")]

// The header follows this order: errors, maps, searches, results.
mod call;
mod pointers;

mod map;
mod movement;

mod edit;
mod file;
mod profile;
mod walker;
mod world;

mod cancel;
mod cell_set;
mod functions;
mod named;
mod options;

mod finder;
mod outcome;
mod path;

mod field;

mod crowd;
