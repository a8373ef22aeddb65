//! Reading and writing a whole box of cells as one flat array.

use crate::arrays;
use crate::error::{Error, Result};
use crate::source::Source;
use crate::space::cost;
use gridleap::{Bounds, Cell, Map};

impl Source {
    /// Sets a box from a list of its cells, in the order of [`arrays::index`].
    pub fn paint(&mut self, area: Bounds, mut cells: impl ExactSizeIterator<Item = Cell>) -> Result<()> {
        self.check_area(area, cells.len())?;
        self.edit(|map| map.paint(area.min, area.max, |_| cells.next().unwrap_or(Cell::Wall)))
    }

    /// Writes what each cell of a box costs, in the order of [`arrays::index`]; infinity for a wall.
    pub fn write_costs<T>(&self, area: Bounds, values: &mut [T], convert: impl Fn(f64) -> T) -> Result<()> {
        let (map, mut values) = (self.map()?, values.iter_mut());
        map.get(area.min).and(map.get(area.max))?;
        area.cells().for_each(|at| {
            *values.next().expect("there is a value for each cell") = convert(map.get(at).map_or(f64::INFINITY, cost));
        });
        Ok(())
    }

    /// Sets the kinds of a box from a list of them, in the order of [`arrays::index`].
    pub fn paint_kinds(&mut self, area: Bounds, kinds: &[u8]) -> Result<()> {
        self.check_area(area, kinds.len())?;
        self.edit(|map| map.paint_kinds(area.min, area.max, |cell| kinds[arrays::index(area, cell)]))
    }

    /// Writes the kind of each cell of a box, in the order of [`arrays::index`].
    pub fn write_kinds(&self, area: Bounds, kinds: &mut [u8]) -> Result<()> {
        let map = self.check_area(area, kinds.len())?;
        area.cells().zip(kinds).try_for_each(|(cell, kind)| map.kind(cell).map(|own| *kind = own)).map_err(Error::from)
    }

    /// The map, if a box lies on it and has as many cells as were given.
    pub(crate) fn check_area(&self, area: Bounds, given: usize) -> Result<&Map> {
        let (map, volume) = (self.map()?, arrays::volume(area));
        map.get(area.min).and(map.get(area.max))?;
        if volume != given {
            return Err(Error::invalid(format!("the area has {volume} cells, but {given} were given")));
        }
        Ok(map)
    }
}
