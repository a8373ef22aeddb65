//! What the stubs that `split/rewrite.js` writes call before they go on to another part.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../dist/parts.js")]
extern "C" {
    /// Gives every part that is loaded afterwards.
    #[wasm_bindgen(js_name = loadOneOf)]
    fn load_one_of(parts: u32) -> u32;
}

/// Loads one of these parts, unless one is loaded already. Each has a bit.
#[wasm_bindgen]
pub fn need_one_of(parts: u32) {
    static LOADED: AtomicU32 = AtomicU32::new(0);
    if LOADED.load(Relaxed) & parts == 0 {
        LOADED.store(load_one_of(parts), Relaxed);
    }
}
