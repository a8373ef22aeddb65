//! Where the stepping engine gets its bits: from a map, or from a world as it is read.

use crate::map::{Bits, Layer, PaddedIndex, Terrain, low_bits};
use crate::movement::Stencil;
use crate::scene::{Reader, StepRules};
use crate::search::PagedStore;
use crate::{Map, Point};

/// Numbered cells, and the window of `ROWS` rows around each.
pub(super) trait CellSource<const ROWS: usize> {
    /// Whether cells are read by a callback, which may fail.
    const ON_DEMAND: bool;

    fn node(&self, rules: &mut StepRules, cell: Point, store: &mut PagedStore) -> u32;

    fn position(&self, rules: &StepRules, node: u32) -> Point;

    /// Whether the numbers of the cells in a cell's window differ from its own by their offsets.
    fn is_inside(&self, rules: &StepRules, cell: Point) -> bool;

    fn offset(&self, rules: &StepRules, delta: Point) -> u32;

    /// The open cells of each row.
    fn window(&self, rules: &mut StepRules, node: u32, cell: Point, inside: bool) -> [usize; ROWS];

    /// The map's frame, if the window does not tell all about this node's steps.
    fn irregular(&self, node: u32) -> Option<&PaddedIndex>;

    /// Whether every cell seen so far costs 1.
    fn is_plain(&self, rules: &StepRules) -> bool;

    /// Whether the cells in a node's window are known to cost the same.
    fn is_even(&self, node: u32) -> bool;

    /// A cell's cost, on ground that is not plain.
    fn terrain(&self, rules: &StepRules, node: u32) -> f64;
}

pub(super) struct MapCells<'a, const ROWS: usize> {
    padded: PaddedIndex,
    layer: &'a Layer,
    terrain: &'a Terrain,
    /// With terrain, the cells that have a neighbour of another cost.
    uneven: Option<&'a Bits>,
    rows: [u32; ROWS],
}

impl<'a, const ROWS: usize> MapCells<'a, ROWS> {
    pub fn new(map: &'a Map, size: i32) -> Self {
        let padded = map.layout.padded;
        let rows = Stencil::rows().map(|row| padded.offset(row) as u32);
        let uneven = (!map.terrain.is_plain()).then(|| map.terrain.uneven(&map.layout));
        Self { padded, layer: map.layer(size), terrain: &map.terrain, uneven, rows }
    }
}

impl<const ROWS: usize> CellSource<ROWS> for MapCells<'_, ROWS> {
    const ON_DEMAND: bool = false;

    fn node(&self, _: &mut StepRules, cell: Point, _: &mut PagedStore) -> u32 {
        self.padded.index(cell) as u32
    }

    #[inline(always)]
    fn position(&self, _: &StepRules, node: u32) -> Point {
        if ROWS == 9 { self.padded.cell(node) } else { self.padded.flat_cell(node) }
    }

    #[inline(always)]
    fn is_inside(&self, _: &StepRules, _: Point) -> bool {
        true
    }

    fn offset(&self, _: &StepRules, delta: Point) -> u32 {
        self.padded.offset(delta) as u32
    }

    #[inline(always)]
    fn window(&self, _: &mut StepRules, node: u32, _: Point, _: bool) -> [usize; ROWS] {
        if ROWS != 9 {
            return self.layer.open.window(
                node.wrapping_add(self.rows[0]),
                self.padded.row as u32,
                Stencil::width(ROWS),
            );
        }
        let mut window = [0; ROWS];
        for (bits, row) in window.iter_mut().zip(self.rows) {
            *bits = (self.layer.open.peek(node.wrapping_add(row) as usize) & low_bits(Stencil::width(ROWS))) as usize;
        }
        window
    }

    #[inline(always)]
    fn irregular(&self, node: u32) -> Option<&PaddedIndex> {
        self.layer.is_irregular(node as usize).then_some(&self.padded)
    }

    #[inline(always)]
    fn is_plain(&self, _: &StepRules) -> bool {
        self.uneven.is_none()
    }

    #[inline(always)]
    fn is_even(&self, node: u32) -> bool {
        self.uneven.is_none_or(|uneven| !uneven.get(node as usize))
    }

    #[inline(always)]
    fn terrain(&self, _: &StepRules, node: u32) -> f64 {
        self.terrain.stored_cost(node as usize)
    }
}

/// A world's nodes go by their numbers in the walker's chart.
pub(super) struct WorldCells<'a, const ROWS: usize> {
    reader: Reader<'a>,
    rows: [u32; ROWS],
}

impl<'a, const ROWS: usize> WorldCells<'a, ROWS> {
    pub fn new(reader: Reader<'a>, rules: &StepRules) -> Self {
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
    fn node(&self, rules: &mut StepRules, cell: Point, store: &mut PagedStore) -> u32 {
        let node = rules.cache.number(cell);
        store.make_room(rules.cache.ids.len());
        node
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
    fn irregular(&self, _: u32) -> Option<&PaddedIndex> {
        None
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
