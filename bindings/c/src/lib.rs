//! gridleap for C. The doc comments on exported items become `include/gridleap.h`.
//!
//! A pointer to one value arrives as an `Option` of a reference. A function is `unsafe` where it also
//! trusts a string or an array to be as the header says.

mod call;
mod edit;
mod field;
mod file;
mod finder;
mod map;
mod movement;
mod options;
mod outcome;
mod path;
mod pointers;
mod world;
