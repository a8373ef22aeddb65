use crate::error::{attempt, or_empty};
use crate::lists::{self, or_no_cells};
use godot::builtin::AnyArray;
use godot::prelude::*;
use gridleap::Path;
use gridleap_host::PathExt;

/// A way from one cell to another, with both ends.
///
/// Its cells are `Vector2i` on a flat map and `Vector3i` among voxels.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct GridleapPath {
    /// The sum of the steps' costs.
    #[var(no_set)]
    cost: f64,
    /// The distance travelled, in cells.
    #[var(no_set)]
    length: f64,
    pub path: Path,
}

impl GridleapPath {
    pub fn wrap(path: Path) -> Gd<Self> {
        Gd::from_object(Self { cost: path.cost(), length: path.length(), path })
    }
}

#[godot_api]
impl GridleapPath {
    /// Returns the cell of the start and of every step.
    #[func]
    fn get_cells(&self) -> AnyArray {
        or_no_cells(|| lists::cells(&self.path, self.path.dimensions()))
    }

    /// Returns the cells of both ends and of every turn.
    #[func]
    fn get_waypoints(&self) -> AnyArray {
        or_no_cells(|| lists::cells(self.path.waypoints(), self.path.dimensions()))
    }

    /// Returns exactly where a unit goes in turn, in cells, as a `PackedVector2Array` or a `PackedVector3Array`.
    /// That is every step, or the waypoints of a path with lines at any angle.
    #[func]
    fn get_points(&self) -> Variant {
        or_empty(|| lists::positions(self.path.exact_points()?, self.path.dimensions()))
    }

    /// Returns what to do from each of `get_points()` to the next: "step", "climb", "drop", "jump", "leap", "portal"
    /// or "wrap".
    #[func]
    fn get_actions(&self) -> PackedStringArray {
        or_empty(|| Ok(self.path.action_names()?.into_iter().map(GString::from).collect()))
    }

    /// Returns the way back. With anything one-way, `GridleapMap.is_path_open()` tells whether it is legal.
    #[func]
    fn reversed(&self) -> Option<Gd<Self>> {
        attempt(|| self.path.reversed().map(Self::wrap))
    }

    /// Returns this path followed by another, which must start where this one ends.
    #[func]
    fn joined(&self, next: Gd<Self>) -> Option<Gd<Self>> {
        attempt(|| self.path.joined(&next.bind().path).map(Self::wrap))
    }

    /// Returns the numbers that save the path. `from_words()` opens them, as does gridleap in every other language.
    #[func]
    fn to_words(&self) -> PackedInt32Array {
        or_empty(|| Ok(self.path.words()?.into()))
    }

    /// Returns the path that these numbers saved.
    #[func]
    fn from_words(words: PackedInt32Array) -> Option<Gd<Self>> {
        attempt(|| Ok(Self::wrap(Path::from_words(words.as_slice())?)))
    }
}
