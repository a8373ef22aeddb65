//! gridleap for C. The doc comments on exported items become `include/gridleap.h`.
//!
//! A pointer to one value arrives as an `Option` of a reference. A function is `unsafe` where it also
//! trusts a string or an array to be as the header says.

// The header follows this order: errors, maps, searches, results.
mod call;
mod pointers;

mod map;
mod movement;

mod edit;
mod file;
mod world;

mod options;

mod finder;
mod outcome;
mod path;

mod field;
mod index;
