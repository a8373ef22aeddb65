//! Maps, worlds, profiles, sets, searches, fields and paths.

mod functions;
mod methods;
mod objects;
mod parts;
mod reply;
mod request;

pub use objects::cell_set;
