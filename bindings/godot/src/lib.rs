//! gridleap as a GDExtension. The comments on classes and their members become the editor's class reference.

mod astar_grid;
mod cell_set;
mod crowd;
mod error;
mod field;
mod lists;
mod map;
mod options;
mod outcome;
mod path;
mod scene;
mod search;
mod tiles;
mod values;

use godot::init::{ExtensionLibrary, InitStage, gdextension};

struct Extension;

// SAFETY: objects that threads share keep their state behind locks, and no thread outlives the call that began it.
#[gdextension]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            astar_grid::register_enums();
        }
    }
}
