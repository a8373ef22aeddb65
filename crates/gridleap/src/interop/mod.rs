//! Conversions between the library's types and those that a game already uses.

mod integers;
#[cfg(feature = "serde")]
mod saved;
#[cfg(any(feature = "glam", feature = "mint"))]
mod vectors;
