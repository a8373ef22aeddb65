//! Changing a map. An edit that fails changes nothing.

use super::Map;
use crate::grid::{Grid, StagedCells};
use crate::{Cell, Edge, Point, Result, limits};

impl Map {
    /// Changes one cell: to a wall or floor with `false` or `true`, or to open ground with a cost.
    pub fn set(&mut self, at: impl Into<Point>, cell: impl Into<Cell>) -> Result<()> {
        let at = at.into();
        self.fill(at, at, cell)
    }

    /// Closes or opens a cell, like a door: it keeps its cost while it is closed.
    ///
    /// ```
    /// use gridleap::{Cell, Map};
    /// let mut map = Map::open([3, 1])?;
    /// map.set((1, 0), 5.0)?;
    /// map.set_open((1, 0), false)?;
    /// map.set_open((1, 0), true)?;
    /// assert_eq!(map.get((1, 0))?, Cell::Open(5.0));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn set_open(&mut self, at: impl Into<Point>, open: bool) -> Result<()> {
        self.edit(|grid, _| grid.set_open(at.into(), open))
    }

    /// Changes every cell of the box between two corners, both included.
    pub fn fill(&mut self, corner: impl Into<Point>, opposite: impl Into<Point>, cell: impl Into<Cell>) -> Result<()> {
        let (area, cell) = (self.grid.area(corner.into(), opposite.into())?, cell.into());
        self.edit(|grid, _| grid.fill(area, cell))
    }

    /// Changes every cell of the box between two corners to what a function says, row by row.
    pub fn paint<C: Into<Cell>>(
        &mut self,
        corner: impl Into<Point>,
        opposite: impl Into<Point>,
        mut cell: impl FnMut(Point) -> C,
    ) -> Result<()> {
        let area = self.grid.area(corner.into(), opposite.into())?;
        self.edit(|grid, staged| grid.paint(area, staged, |at| cell(at).into()))
    }

    /// Changes a cell's kind, such as water or one team's door. Each [`Profile`](crate::Profile) says
    /// what a kind means to it. No other edit changes a kind.
    pub fn set_kind(&mut self, at: impl Into<Point>, kind: u8) -> Result<()> {
        let at = at.into();
        self.fill_kind(at, at, kind)
    }

    /// Changes the kind of every cell of the box between two corners, both included.
    pub fn fill_kind(&mut self, corner: impl Into<Point>, opposite: impl Into<Point>, kind: u8) -> Result<()> {
        self.paint_kinds(corner, opposite, |_| kind)
    }

    /// Changes the kind of every cell of the box between two corners to what a function says, row by row.
    pub fn paint_kinds(
        &mut self,
        corner: impl Into<Point>,
        opposite: impl Into<Point>,
        kind: impl FnMut(Point) -> u8,
    ) -> Result<()> {
        let area = self.grid.area(corner.into(), opposite.into())?;
        self.edit(|grid, _| grid.paint_kinds(area, kind))
    }

    /// Puts a thin wall or a one-way edge between two cells that share a side, or removes it.
    ///
    /// A diagonal step follows the corner rule past edges as it does past walls, except that even a
    /// tunnelling step needs one way round them. Leaps ignore edges.
    pub fn set_edge(&mut self, from: impl Into<Point>, to: impl Into<Point>, edge: Edge) -> Result<()> {
        self.edit(|grid, _| grid.set_edge(from.into(), to.into(), edge))
    }

    /// Adds a one-way portal, or changes its cost. Terrain does not add to that cost.
    pub fn add_portal(&mut self, from: impl Into<Point>, to: impl Into<Point>, cost: f64) -> Result<()> {
        let cost = limits::check("the portal's cost", cost, limits::COSTS)?;
        self.edit(|grid, _| grid.set_portal(from.into(), to.into(), Some(cost)))
    }

    /// Removes the portal from one cell to another, if there is one.
    pub fn remove_portal(&mut self, from: impl Into<Point>, to: impl Into<Point>) -> Result<()> {
        self.edit(|grid, _| grid.set_portal(from.into(), to.into(), None))
    }

    #[inline]
    fn edit(&mut self, change: impl FnOnce(&mut Grid, &mut StagedCells) -> Result<()>) -> Result<()> {
        let before = self.revision();
        let result = change(&mut self.grid, &mut self.staged);
        if self.revision() != before {
            self.tables.outdate(before, &self.grid.log);
        }
        result
    }
}
