//! Sets of cells that a host makes before any map is known.

use crate::arrays;
use crate::error::{Error, Result};
use crate::options::{FromValue, Kind};
use crate::space::{Space, any_point};
use crate::value::Value;
use gridleap::Point;

/// A set of cells, for goals or for cells to avoid. Its first cell decides how many coordinates each has.
///
/// A clone takes constant time. Changing a set while a clone of it lives copies it once.
#[derive(Clone, Debug, Default)]
pub struct CellSet {
    cells: gridleap::CellSet,
    /// Without meaning while there are no cells.
    is_flat: bool,
}

impl CellSet {
    /// Adds a cell, and tells whether it is new.
    pub fn add(&mut self, coordinates: &[f64]) -> Result<bool> {
        let cell = self.point(coordinates)?;
        self.is_flat = coordinates.len() == 2;
        Ok(self.cells.try_add(cell)?)
    }

    /// Removes a cell, and tells whether it was there.
    pub fn remove(&mut self, coordinates: &[f64]) -> Result<bool> {
        Ok(self.cells.remove(self.point(coordinates)?))
    }

    /// Whether a cell is in the set.
    pub fn contains(&self, coordinates: &[f64]) -> Result<bool> {
        Ok(self.cells.contains(self.point(coordinates)?))
    }

    /// Removes every cell.
    pub fn clear(&mut self) {
        self.cells.clear();
    }

    /// The library's set.
    #[inline]
    pub fn cells(&self) -> &gridleap::CellSet {
        &self.cells
    }

    /// How many coordinates each cell has; 2 if there are none.
    pub fn dimensions(&self) -> usize {
        if self.is_flat || self.cells.is_empty() { 2 } else { 3 }
    }

    /// The cells as a flat list, row by row.
    pub fn coordinates(&self) -> Result<Vec<i32>> {
        arrays::coordinates(self.cells.len(), self.cells.to_vec().into_iter(), self.dimensions())
    }

    /// The set with the cells of another as well.
    pub(crate) fn union(mut self, other: &Self) -> Self {
        self.cells.extend(other.cells.to_vec());
        self
    }

    #[inline]
    fn point(&self, coordinates: &[f64]) -> Result<Point> {
        if !self.cells.is_empty() && coordinates.len() != self.dimensions() {
            let (own, given) = (self.dimensions(), coordinates.len());
            return Err(Error::invalid(format!("the other cells have {own} coordinates, but this one has {given}")));
        }
        any_point("the cell", coordinates)
    }
}

impl PartialEq for CellSet {
    fn eq(&self, other: &Self) -> bool {
        self.dimensions() == other.dimensions() && self.cells == other.cells
    }
}

/// A set is shared, and a list of cells becomes one.
impl FromValue for CellSet {
    fn read(name: &str, value: &Value) -> Result<Self> {
        let (mut set, refusal) = (Self::default(), |_| value.is_not(name, "a list of cells or a CellSet"));
        if let Value::CellSet(given) = value {
            return Ok(given.clone());
        }
        let what = ["each cell of ", name].concat();
        for cell in value.list(name).map_err(refusal)? {
            set.add(&cell.numbers(&what)?)?;
        }
        Ok(set)
    }

    fn kind() -> Kind {
        Kind::Either(vec![Kind::List(Kind::Position.into()), Kind::Handle("CellSet")])
    }

    fn check(&self, name: &str, space: Space) -> Result<()> {
        if self.cells.is_empty() { Ok(()) } else { space.check_dimensions(name, self.dimensions()) }
    }
}
