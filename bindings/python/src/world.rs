use crate::error::Result;
use crate::grid::{Grid, Source};
use crate::lock::Lock;
use crate::values::{self, Keywords, Object};
use gridleap_host::{Options, WorldOptions};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use std::sync::Arc;

/// Cells that the game keeps itself, which may be endless and negative.
///
/// A search calls cell(position) when it first needs one. That returns True where open and False
/// for a wall, or a cost if cheapest= gives the least cost that any cell has. bounds= is two
/// opposite corners. The options for moving are a Map's, and decide the number of dimensions.
#[pyclass(module = "gridleap", frozen, extends = Grid)]
pub struct World(Arc<Lock<gridleap_host::World>>);

#[pymethods]
impl World {
    #[new]
    #[pyo3(signature = (cell, **options))]
    fn new(cell: Object, options: Option<&Keywords>) -> Result<PyClassInitializer<Self>> {
        if !cell.is_callable() {
            Err(PyTypeError::new_err(format!("a world needs a function of a position, not {}", values::shown(&cell))))?;
        }
        let world = gridleap_host::World::new(&WorldOptions::read(&values::entries(options)?, &[])?)?;
        let (space, world) = (world.space(), Arc::new(Lock::new(world)));
        Ok(PyClassInitializer::from(Grid::new(Source::World(world.clone(), cell.unbind()), space))
            .add_subclass(Self(world)))
    }

    /// Says that cells have changed, so that earlier searches and fields stop answering.
    fn mark_changed(&self, py: Python) -> Result<()> {
        self.0.edit(py, |world| {
            world.mark_changed();
            Ok(())
        })
    }
}
