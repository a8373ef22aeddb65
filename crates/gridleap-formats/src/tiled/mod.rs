//! Tiled maps. A cell's value is its global tile id without the flag bits, and 0 is no tile.
//! A cell under a shape or a whole layer that blocks has the value `object`.
//!
//! `syntax` parses XML, JSON or Lua into one `document`. `library` and `layers` work out what each
//! part inherits, and `paint` and `objects` put the parts on a `canvas`. `reader` decides which.

mod canvas;
mod classes;
mod data;
mod document;
mod elements;
mod grid;
mod json;
mod layers;
mod library;
mod lua;
mod objects;
mod outline;
mod paint;
mod properties;
mod reader;
mod stamp;
mod syntax;
mod tiles;
mod xml;

pub use reader::read;
