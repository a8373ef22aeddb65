//! The built-in levels and mazes.

use crate::bridge::{Result, invalid, whole};
use wasm_bindgen::prelude::*;

/// Each level's name, purpose and text, in turn.
#[wasm_bindgen]
pub fn levels() -> Vec<String> {
    gridleap_levels::LEVELS.iter().flat_map(|level| [level.name, level.about, level.text].map(String::from)).collect()
}

#[wasm_bindgen]
pub fn maze(width: f64, height: f64, seed: f64) -> Result<String> {
    let [width, height] = [whole("the width", width)?, whole("the height", height)?].map(|side| side as usize);
    gridleap_levels::maze(width, height, whole("the seed", seed)?).map_err(invalid)
}
