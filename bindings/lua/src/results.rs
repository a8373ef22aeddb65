//! The library's values as Lua's.

use crate::stack::{Frame, Object, Output, Push};
use gridleap::{Map, Path, Point};
use gridleap_host::{Result, Source};
use std::cell::Cell;

/// The coordinates of a cell, as several values.
pub fn coordinates(cell: Point, dimensions: usize) -> impl Push {
    move |output: &Output| (0..dimensions).for_each(|axis| cell[axis].push(output))
}

/// A cell as `{x = x, y = y}`, with z for voxels.
pub fn named(cell: Point, dimensions: usize) -> impl Push {
    move |output: &Output| [(c"x", cell.x), (c"y", cell.y), (c"z", cell.z)][..dimensions].push(output)
}

impl Frame {
    /// The collector sees only a small userdata, so unless it is told of the memory behind that,
    /// dropped maps and fields pile up.
    pub fn tell_collector(&self, bytes: usize) -> Result<()> {
        const BYTES_PER_STEP: usize = 64 << 10;
        thread_local!(static UNTOLD: Cell<usize> = const { Cell::new(0) });
        UNTOLD.set(UNTOLD.get() + bytes);
        if UNTOLD.get() < BYTES_PER_STEP {
            return Ok(());
        }
        self.scope(|| self.ask_prelude("collect", &[self.push(&UNTOLD.take())?]).map(|[]| ()))
    }

    pub fn path(&self, path: Option<Path>) -> Result<Option<Object>> {
        self.tell_collector(path.as_ref().map_or(0, |path| 16 * path.waypoints().len()))?;
        Ok(path.map(|path| Object::new(c"Path", path)))
    }

    pub fn map(&self, source: Source) -> Result<Object> {
        // The first query adds tables of several bytes a cell.
        let bytes = |map: &Map| map.memory() + 8 * map.size().iter().map(|&side| side as usize).product::<usize>();
        self.tell_collector(bytes(source.map()?)).map(|()| Object::new(c"Map", source))
    }
}
