mod cells;
mod create;
mod edit;
mod inspect;
mod kinds;

use crate::error::Result;
use crate::scene::Scene;
use crate::values::Object;
use crate::view::MapView;
use gridleap::Point;
use pyo3::prelude::*;

/// A grid of squares, hexes or voxels, with the rules for moving on it.
///
/// A position p means cells[p], so the first axis is x. Booleans are true where open; for any other
/// array, walkable= or walls= names a value or several. costs= is an array of the same shape, or a
/// dict from values to costs; infinity is a wall. kinds= gives cells their kinds, from 0 to 255, in the
/// same two ways. The cells are copied.
///
/// Options are keywords, such as moves=4 or wrap="x". map[p] says whether a cell is open, and
/// map[p] = False closes it like a door, which keeps its cost.
#[pyclass(module = "gridleap", frozen, mapping, extends = MapView)]
pub struct Map(pub Scene);

impl Map {
    fn cell(&self, given: &Object) -> gridleap_host::Result<Point> {
        self.0.point("the cell", given)
    }

    /// Run no Python code in `read`.
    #[inline]
    fn read<T>(&self, read: impl FnOnce(&gridleap::Map) -> T) -> Result<T> {
        Ok(read(self.0.owner.source.read()?.map()?))
    }
}
