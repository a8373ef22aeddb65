//! Where the stepping engine gets its bits: from a map, or from a world as it is read.

use super::{Stencil, Uneven};
use crate::grid::{Bits, PackedIds, PaddedIndex, low_bits};
use crate::profile::{Terrain, UnitMap};
use crate::scene::Reader;
use crate::step::StepRules;
use crate::{Point, Result};

/// Numbered cells, and the window of `ROWS` rows around each.
pub(super) trait CellSource<const ROWS: usize> {
    /// Whether cells are read by a callback, which may fail.
    const ON_DEMAND: bool;

    fn node(&self, rules: &mut StepRules, cell: Point) -> u32;

    fn position(&self, rules: &StepRules, node: u32) -> Point;

    /// Whether the numbers of the cells in a cell's window differ from its own by their offsets.
    fn is_inside(&self, rules: &StepRules, cell: Point) -> bool;

    fn offset(&self, rules: &StepRules, delta: Point) -> u32;

    /// The open cells of each row.
    fn window(&self, rules: &mut StepRules, node: u32, cell: Point, inside: bool) -> [usize; ROWS];

    /// Whether the window does not tell all about this node's steps.
    fn is_irregular(&self, node: u32) -> bool;

    /// Whether every cell seen so far costs 1.
    fn is_plain(&self, rules: &StepRules) -> bool;

    /// Whether the cells in a node's window are known to cost the same.
    fn is_even(&self, node: u32) -> bool;

    /// A cell's cost, on ground that is not plain.
    fn terrain(&self, rules: &StepRules, node: u32) -> f64;
}

/// Nodes are places in the padded map or, if that is `NARROW`, packed cells.
pub(super) struct MapCells<'a, const ROWS: usize, const NARROW: bool> {
    padded: PaddedIndex,
    packed: PackedIds,
    fits: &'a Bits,
    irregular: Option<&'a Bits>,
    terrain: Terrain<'a>,
    uneven: Option<&'a Bits>,
    rows: [u32; ROWS],
}

impl<'a, const ROWS: usize, const NARROW: bool> MapCells<'a, ROWS, NARROW> {
    pub fn new(map: &UnitMap<'a>) -> Result<Self> {
        let (padded, &UnitMap { fits, irregular, terrain, .. }) = (*map.padded, map);
        let rows = Stencil::rows().map(|row| padded.offset(row) as u32);
        Ok(Self { padded, packed: PackedIds::new(&padded), fits, irregular, terrain, uneven: Uneven::of(map)?, rows })
    }

    /// A node's place in the padded map. For the neighbour of a cell at the map's side it may be anything.
    #[inline(always)]
    fn index(&self, node: u32) -> u32 {
        if NARROW { self.padded.local_index(self.packed.local_cell(node)) as u32 } else { node }
    }
}

impl<const ROWS: usize, const NARROW: bool> CellSource<ROWS> for MapCells<'_, ROWS, NARROW> {
    const ON_DEMAND: bool = false;

    fn node(&self, _: &mut StepRules, cell: Point) -> u32 {
        if NARROW { self.packed.node(cell) } else { self.padded.index(cell) as u32 }
    }

    #[inline(always)]
    fn position(&self, _: &StepRules, node: u32) -> Point {
        match ROWS {
            _ if NARROW => self.packed.cell(node),
            3 | 5 if self.padded.plane == 0 => self.padded.flat_cell(node),
            _ => self.padded.cell(node),
        }
    }

    #[inline(always)]
    fn is_inside(&self, _: &StepRules, _: Point) -> bool {
        true
    }

    fn offset(&self, _: &StepRules, delta: Point) -> u32 {
        if NARROW { self.packed.offset(delta) } else { self.padded.offset(delta) as u32 }
    }

    #[inline(always)]
    fn window(&self, _: &mut StepRules, node: u32, cell: Point, _: bool) -> [usize; ROWS] {
        let index = if NARROW { self.padded.index(cell) as u32 } else { node };
        if ROWS != 9 {
            return self.fits.window(index.wrapping_add(self.rows[0]), self.padded.row as u32, Stencil::width(ROWS));
        }
        let mut window = [0; ROWS];
        for (bits, row) in window.iter_mut().zip(self.rows) {
            *bits = (self.fits.peek(index.wrapping_add(row) as usize) & low_bits(Stencil::width(ROWS))) as usize;
        }
        window
    }

    #[inline(always)]
    fn is_irregular(&self, node: u32) -> bool {
        self.irregular.is_some_and(|irregular| irregular.get(self.index(node) as usize))
    }

    #[inline(always)]
    fn is_plain(&self, _: &StepRules) -> bool {
        self.uneven.is_none()
    }

    #[inline(always)]
    fn is_even(&self, node: u32) -> bool {
        self.uneven.is_none_or(|uneven| !uneven.get(self.index(node) as usize))
    }

    #[inline(always)]
    fn terrain(&self, _: &StepRules, node: u32) -> f64 {
        self.terrain.cost(self.index(node) as usize)
    }
}

/// A world's nodes go by their numbers in the cache.
pub(super) struct WorldCells<'a, const ROWS: usize> {
    reader: Reader<'a>,
    rows: [u32; ROWS],
}

impl<'a, const ROWS: usize> WorldCells<'a, ROWS> {
    pub fn new(rules: &StepRules<'a>) -> Self {
        let reader = rules.unit.reader.expect("a scene without a map has a reader");
        Self { reader, rows: Stencil::rows().map(|row| rules.cache.ids.offset(row) as u32) }
    }

    /// The window of a cell at the side of a brick.
    #[inline(never)]
    fn gather(&self, rules: &mut StepRules, cell: Point) -> [usize; ROWS] {
        Stencil::rows().map(|row| {
            let (first, width) = (cell + row, Stencil::width(ROWS));
            // The row may reach into a second brick.
            let near = rules.cache.ids.room_along_x(first).min(width);
            let mut read = |first: Point, count: u32| {
                let number = rules.cache.number(first);
                rules.cache.row(&self.reader, number, first, count) as usize
            };
            read(first, near)
                | if near < width { read(first + Point::new(near as i32, 0, 0), width - near) << near } else { 0 }
        })
    }
}

impl<const ROWS: usize> CellSource<ROWS> for WorldCells<'_, ROWS> {
    const ON_DEMAND: bool = true;

    #[inline]
    fn node(&self, rules: &mut StepRules, cell: Point) -> u32 {
        rules.cache.number(cell)
    }

    #[inline(always)]
    fn position(&self, rules: &StepRules, node: u32) -> Point {
        rules.cache.ids.point(node)
    }

    #[inline(always)]
    fn is_inside(&self, rules: &StepRules, cell: Point) -> bool {
        rules.cache.ids.is_inside(cell, -Stencil::rows::<ROWS>()[0])
    }

    fn offset(&self, rules: &StepRules, delta: Point) -> u32 {
        rules.cache.ids.offset(delta) as u32
    }

    #[inline(always)]
    fn window(&self, rules: &mut StepRules, node: u32, cell: Point, inside: bool) -> [usize; ROWS] {
        if !inside {
            return self.gather(rules, cell);
        }
        let mut window = [0; ROWS];
        for (row, first) in Stencil::rows::<ROWS>().into_iter().enumerate() {
            window[row] =
                rules.cache.row(&self.reader, node.wrapping_add(self.rows[row]), cell + first, Stencil::width(ROWS))
                    as usize;
        }
        window
    }

    #[inline(always)]
    fn is_irregular(&self, _: u32) -> bool {
        false
    }

    #[inline(always)]
    fn is_plain(&self, rules: &StepRules) -> bool {
        rules.cache.is_plain()
    }

    #[inline(always)]
    fn is_even(&self, _: u32) -> bool {
        false
    }

    #[inline(always)]
    fn terrain(&self, rules: &StepRules, node: u32) -> f64 {
        rules.cache.terrain(node)
    }
}
