//! Kinds of cell, and the profiles that give them meaning.

use super::Map;
use super::cells::Cells;
use crate::arrays::by_position;
use crate::error::Result;
use crate::profile::Profile;
use crate::values::{self, Keywords, Object};
use gridleap_host::{FromValue, Options, ProfileOptions};
use pyo3::prelude::*;
use pyo3::types::PyDict;

fn read_kind(given: &Object) -> Result<u8> {
    Ok(u8::read("the kind", &values::value(given, 0)?)?)
}

#[pymethods]
impl Map {
    /// One way of getting about on this map, which answers all that the map does and sees each edit at once.
    ///
    /// costs={kind: factor} multiplies the cost of a kind's cells, and None makes them walls. It also takes
    /// unit_size or footprint, and the options for moving. What is left out stays as the map has it.
    #[pyo3(signature = (**options))]
    fn profile(this: &Bound<Self>, options: Option<&Keywords>) -> Result<Py<Profile>> {
        let given = values::entries(options)?;
        let profile = this.get().0.look(|on| on.source.profile(&ProfileOptions::read(&given, &[])?))?;
        Profile::new(this, profile, given)
    }

    /// A cell's kind, which is 0 unless it was set.
    fn kind(&self, cell: &Object) -> Result<u8> {
        let cell = self.cell(cell)?;
        Ok(self.read(|map| map.kind(cell))??)
    }

    /// Gives a cell a kind from 0 to 255, such as water or one team's door. No other edit changes a kind.
    fn set_kind(&self, cell: &Object, kind: &Object) -> Result<()> {
        self.fill_kind(cell, cell, kind)
    }

    /// Gives a kind to the box between two corners, both included.
    fn fill_kind(&self, corner: &Object, opposite: &Object, kind: &Object) -> Result<()> {
        let (corner, opposite, kind) = (self.cell(corner)?, self.cell(opposite)?, read_kind(kind)?);
        self.edit(|map| map.fill_kind(corner, opposite, kind))
    }

    /// Lays an array of kinds on the map with its first cell at corner.
    fn paint_kinds(&self, corner: &Object, kinds: &Object) -> Result<()> {
        if kinds.is_none() || kinds.is_instance_of::<PyDict>() {
            Err(values::wrong_type("the kinds must be an array", kinds))?;
        }
        let cells = Cells::new(kinds.py(), [None; 4], Some(kinds))?;
        let Some(area) = self.area(corner, &cells.0)? else { return Ok(()) };
        Ok(self.0.owner.source.write()?.paint_kinds(area, cells.kinds().unwrap_or_default())?)
    }

    /// A new array of every cell's kind.
    fn to_kinds<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        by_position(py, self.0.owner.space, 1, |area, kinds| self.0.look(|on| on.source.write_kinds(area, kinds)))
    }
}
