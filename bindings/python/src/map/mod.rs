mod create;
mod edit;
mod inspect;
mod speed;

use crate::error::Result;
use crate::grid::Grid;
use crate::lock::Lock;
use crate::pickle::Recipe;
use crate::values::{Object, point};
use gridleap::Point;
use gridleap_host::{Batches, Space};
use parking_lot::Mutex;
use pyo3::prelude::*;
use std::sync::Arc;

/// A grid of squares, hexes or voxels, with the rules for moving on it.
///
/// A position p means cells[p], so the first axis is x. Booleans are true where open; for any other
/// array, walkable= or walls= names a value or several. costs= is an array of the same shape, or a
/// dict from values to costs. The cells are copied.
///
/// The options are moves, offsets, move_lists, alternate, leap, corners, step_costs, step_size,
/// origin and wrap. map[p] says whether a cell is open, and map[p] = False builds a wall.
#[pyclass(module = "gridleap", frozen, mapping, extends = Grid)]
pub struct Map {
    map: Arc<Lock<gridleap::Map>>,
    space: Space,
    /// Changed only while `map` is being edited.
    recipe: Mutex<Recipe>,
    batch: Mutex<Batches>,
}

impl Map {
    fn cell(&self, given: &Object) -> Result<Point> {
        point(self.space, "the cell", given)
    }
}
