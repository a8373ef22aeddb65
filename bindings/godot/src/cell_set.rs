use crate::error::{attempt, or_empty};
use crate::lists::{self, or_no_cells};
use crate::values::{value, with_coordinates};
use godot::builtin::AnyArray;
use godot::prelude::*;
use gridleap_host::{CellSet, FromValue};

/// A set of cells, for goals or for cells to avoid.
///
/// Adding and removing take constant time, and a search uses the set without copying it.
#[derive(GodotClass)]
#[class(tool, init)]
pub struct GridleapCellSet {
    pub cells: CellSet,
}

#[godot_api]
impl GridleapCellSet {
    /// Returns a set of the cells in an array.
    #[func]
    fn from_cells(cells: Variant) -> Option<Gd<Self>> {
        attempt(|| Ok(Gd::from_object(Self { cells: CellSet::read("the set", &value(&cells))? })))
    }

    /// Adds a cell, and returns whether it is new.
    #[func]
    fn add(&mut self, cell: Variant) -> bool {
        or_empty(|| with_coordinates("the cell", &cell, |cell| self.cells.add(cell)))
    }

    /// Removes a cell, and returns whether it was there.
    #[func]
    fn remove(&mut self, cell: Variant) -> bool {
        or_empty(|| with_coordinates("the cell", &cell, |cell| self.cells.remove(cell)))
    }

    /// Returns whether a cell is in the set.
    #[func]
    fn has(&self, cell: Variant) -> bool {
        or_empty(|| with_coordinates("the cell", &cell, |cell| self.cells.contains(cell)))
    }

    /// Removes every cell.
    #[func]
    fn clear(&mut self) {
        self.cells.clear();
    }

    /// Returns how many cells there are.
    #[func]
    fn size(&self) -> i64 {
        self.cells.cells().len() as i64
    }

    /// Returns the cells, row by row.
    #[func]
    fn get_cells(&self) -> AnyArray {
        or_no_cells(|| lists::cells(self.cells.cells().to_vec(), self.cells.dimensions()))
    }
}
