//! The class of maps, profiles and worlds. It is one class because those of an extension cannot extend each other.

mod create;
mod edit;
mod index;
mod inspect;
mod query;

use crate::scene::Scene;
use godot::prelude::*;

/// A grid of squares, hexes or voxels with the rules for moving on it, a profile of one, or a world.
///
/// A cell is a `Vector2i`, or a `Vector3i` among voxels. Options go in a dictionary, under the names that they have
/// in every language, and a name that is unknown is an error that lists the known ones.
///
/// ```gdscript
/// var map := GridleapMap.from_tile_map_layer($Walls, {moves = 4})
/// var outcome := map.find(Vector2i(1, 1), Vector2i(8, 5), {nearest = true})
/// for cell in outcome.path.get_cells():
///     print($Walls.map_to_local(cell))
/// ```
///
/// Any number of threads may search one map. An edit waits for the searches that are under way.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct GridleapMap {
    pub scene: Scene,
}

// The other files add secondary blocks, which need this one.
#[godot_api]
impl GridleapMap {}
