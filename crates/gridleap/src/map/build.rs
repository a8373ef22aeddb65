//! Making a map, and the settings that belong to all of it.

use super::Map;
use crate::geometry::Geometry;
use crate::grid::{Grid, StagedCells};
use crate::memory::TryGrow;
use crate::movement::MoveSet;
use crate::profile::Tables;
use crate::{Axis, Bounds, Cell, Error, Movement, Point, Profile, Result};
use std::sync::{Arc, LazyLock};

impl Map {
    fn walled(size: &[u32]) -> Result<Self> {
        static DEFAULT_MOVES: LazyLock<[Arc<MoveSet>; 2]> = LazyLock::new(|| {
            [2, 3].map(|dimensions| {
                Arc::new(MoveSet::new(Movement::default(), dimensions).expect("the defaults are valid"))
            })
        });
        let grid = Grid::walled(size)?;
        let profile = Profile::new(DEFAULT_MOVES[size.len() - 2].clone(), size.len());
        Ok(Self { grid, profile, tables: Tables::default(), staged: StagedCells::default() })
    }

    /// A map with no walls, of size `[width, height]` or `[width, height, depth]`.
    pub fn open(size: impl AsRef<[u32]>) -> Result<Self> {
        let mut map = Self::walled(size.as_ref())?;
        map.fill(map.bounds().min, map.bounds().max, Cell::FLOOR)?;
        Ok(map)
    }

    /// A map whose cells come from a function, which is asked about each once, row by row.
    ///
    /// ```
    /// let pillars = gridleap::Map::from_fn([40, 30], |cell| cell.x % 4 != 1 || cell.y % 4 != 1)?;
    /// let slope = gridleap::Map::from_fn([40, 30, 8], |cell| 1.0 + f64::from(cell.z))?;
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn from_fn<C: Into<Cell>>(size: impl AsRef<[u32]>, mut cell: impl FnMut(Point) -> C) -> Result<Self> {
        let mut map = Self::walled(size.as_ref())?;
        // Row by row, so that the copy that `paint` stages stays small.
        for first in map.bounds().rows() {
            map.paint(first, Point { x: map.bounds().max.x, ..first }, &mut cell)?;
        }
        map.grid.log.record_everything();
        Ok(map)
    }

    /// A map from rows of any values, in which those equal to `walkable` are open.
    ///
    /// ```
    /// let map = gridleap::Map::from_rows(&[[0, 1, 0], [0, 0, 0]], 0)?;
    /// assert!(!map.is_open((1, 0)));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn from_rows<T: PartialEq>(rows: &[impl AsRef<[T]>], walkable: T) -> Result<Self> {
        Self::from_rows_with(rows, |value| *value == walkable)
    }

    /// A map from rows of any values, with a function that says whether each is open or what it costs.
    pub fn from_rows_with<T, C: Into<Cell>>(rows: &[impl AsRef<[T]>], mut cell: impl FnMut(&T) -> C) -> Result<Self> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        if let Some(y) = rows.iter().position(|row| row.as_ref().len() != width) {
            let found = rows[y].as_ref().len();
            return Err(Error::invalid(format!("the map is ragged: row {y} has {found} cells, but row 0 has {width}")));
        }
        let size = [width, rows.len()].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        Self::from_fn(size, |at| cell(&rows[at.y as usize].as_ref()[at.x as usize]))
    }

    /// A map from lines of the symbols that [`Cell::from_symbol`] knows. Empty lines are skipped.
    pub fn from_text(text: &str) -> Result<Self> {
        let read_line = |(line, symbols): (usize, &str)| {
            let read = |(column, symbol)| {
                Cell::from_symbol(symbol).map(Cell::is_open).ok_or_else(|| {
                    let place = format!("line {}, column {}", line + 1, column + 1);
                    Error::invalid(format!("unknown symbol {symbol:?} at {place}: `.` is open and `#` is a wall"))
                })
            };
            let mut row = Vec::new();
            symbols.chars().enumerate().try_for_each(|symbol| row.try_push(read(symbol)?)).map(|()| row)
        };
        let mut lines = text.trim_start_matches('\u{feff}').lines().enumerate().filter(|(_, line)| !line.is_empty());
        let mut rows = Vec::new();
        lines.try_for_each(|line| rows.try_push(read_line(line)?))?;
        Self::from_rows(&rows, true)
    }

    /// Numbers the cells from `origin` instead of from zero. Set it before any edge or portal.
    pub fn with_origin(mut self, origin: impl Into<Point>) -> Result<Self> {
        let origin = origin.into();
        if self.dimensions() == 2 && origin.z != 0 {
            return Err(Error::conflict(format!("the origin {origin}"), "a flat map"));
        }
        if !self.grid.links.is_empty() {
            return Err(Error::conflict("a new origin", "a map that already has edges or portals"));
        }
        self.profile.move_set.check_extent(Bounds::at(origin))?;
        let cells = self.bounds().shifted(origin - self.bounds().min);
        self.rearrange(Geometry { cells, ..self.grid.geometry }, self.profile.clone())?;
        Ok(self)
    }

    /// The map with another way of moving; see [`Self::set_movement`].
    pub fn with_movement(mut self, movement: Movement) -> Result<Self> {
        self.set_movement(movement)?;
        Ok(self)
    }

    /// The map wrapped around along these axes; see [`Self::set_wrap`].
    pub fn with_wrap(mut self, axes: &[Axis]) -> Result<Self> {
        self.set_wrap(axes)?;
        Ok(self)
    }

    /// Changes the way of moving. The next query builds the map's tables anew, so give each way of
    /// moving that is in regular use a [profile](Self::profile) instead.
    pub fn set_movement(&mut self, movement: Movement) -> Result<()> {
        if movement == *self.movement() {
            return Ok(());
        }
        let profile = self.profile.clone().with_movement(movement)?;
        self.rearrange(Geometry { lattice: profile.move_set.lattice, ..self.grid.geometry }, profile)
    }

    /// Makes a step off one side of the map come back on the other, along these axes alone.
    pub fn set_wrap(&mut self, axes: &[Axis]) -> Result<()> {
        let wrap = [Axis::X, Axis::Y, Axis::Z].map(|axis| axes.contains(&axis));
        if wrap[2] && self.dimensions() == 2 {
            return Err(Error::conflict("wrapping along z", "a flat map"));
        }
        if wrap == self.wrap() {
            return Ok(());
        }
        self.rearrange(Geometry { wrap, ..self.grid.geometry }, self.profile.clone())
    }

    fn rearrange(&mut self, geometry: Geometry, profile: Profile) -> Result<()> {
        profile.check_on(&self.grid, &geometry)?;
        (self.grid.padded, self.grid.geometry) = (self.grid.padded.at(geometry.cells.min), geometry);
        self.profile = profile;
        self.drop_tables();
        Ok(())
    }
}
