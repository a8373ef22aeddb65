//! The library's types as other crates' types, and as saved data.

mod points;
#[cfg(feature = "serde")]
mod saved;
