//! Maps, worlds, searches, fields and paths.

mod functions;
mod methods;
mod objects;
mod reply;
mod request;
