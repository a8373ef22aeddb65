//! Where the stepping engine gets its bits: from a map, or from a world as it is read.

use crate::map::{Bits, Frame, Layer, Terrain, low_bits};
use crate::moves::Stencil;
use crate::scene::{Reader, Walker};
use crate::search::Paged;
use crate::{Map, Point};

/// Numbered cells, and the window of `ROWS` rows around each.
pub(super) trait Ground<const ROWS: usize> {
    /// Whether cells are read by a callback, which may fail.
    const ON_DEMAND: bool;

    fn node(&self, walker: &mut Walker, cell: Point, store: &mut Paged) -> u32;

    fn position(&self, walker: &Walker, node: u32) -> Point;

    /// Whether the numbers of the cells in a cell's window differ from its own by their offsets.
    fn is_inside(&self, walker: &Walker, cell: Point) -> bool;

    fn offset(&self, walker: &Walker, delta: Point) -> u32;

    /// The open cells of each row.
    fn window(&self, walker: &mut Walker, node: u32, cell: Point, inside: bool) -> [usize; ROWS];

    /// The map's frame, if the window does not tell all about this node's steps.
    fn irregular(&self, node: u32) -> Option<&Frame>;

    /// Whether every cell seen so far costs 1.
    fn is_plain(&self, walker: &Walker) -> bool;

    /// Whether the cells in a node's window are known to cost the same.
    fn is_even(&self, node: u32) -> bool;

    /// A cell's cost, on ground that is not plain.
    fn terrain(&self, walker: &Walker, node: u32) -> f64;
}

pub(super) struct MapGround<'a, const ROWS: usize> {
    frame: Frame,
    layer: &'a Layer,
    terrain: &'a Terrain,
    /// With terrain, the cells that have a neighbour of another cost.
    uneven: Option<&'a Bits>,
    rows: [u32; ROWS],
}

impl<'a, const ROWS: usize> MapGround<'a, ROWS> {
    pub fn new(map: &'a Map, size: i32) -> Self {
        let frame = map.layout.frame;
        let rows = Stencil::rows().map(|row| frame.offset(row) as u32);
        let uneven = (!map.terrain.is_plain()).then(|| map.terrain.uneven(&map.layout));
        Self { frame, layer: map.layer(size), terrain: &map.terrain, uneven, rows }
    }
}

impl<const ROWS: usize> Ground<ROWS> for MapGround<'_, ROWS> {
    const ON_DEMAND: bool = false;

    fn node(&self, _: &mut Walker, cell: Point, _: &mut Paged) -> u32 {
        self.frame.index(cell) as u32
    }

    #[inline(always)]
    fn position(&self, _: &Walker, node: u32) -> Point {
        if ROWS == 9 { self.frame.cell(node) } else { self.frame.flat_cell(node) }
    }

    #[inline(always)]
    fn is_inside(&self, _: &Walker, _: Point) -> bool {
        true
    }

    fn offset(&self, _: &Walker, delta: Point) -> u32 {
        self.frame.offset(delta) as u32
    }

    #[inline(always)]
    fn window(&self, _: &mut Walker, node: u32, _: Point, _: bool) -> [usize; ROWS] {
        if ROWS != 9 {
            return self.layer.open.window(
                node.wrapping_add(self.rows[0]),
                self.frame.row as u32,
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
    fn irregular(&self, node: u32) -> Option<&Frame> {
        self.layer.is_irregular(node as usize).then_some(&self.frame)
    }

    #[inline(always)]
    fn is_plain(&self, _: &Walker) -> bool {
        self.uneven.is_none()
    }

    #[inline(always)]
    fn is_even(&self, node: u32) -> bool {
        self.uneven.is_none_or(|uneven| !uneven.get(node as usize))
    }

    #[inline(always)]
    fn terrain(&self, _: &Walker, node: u32) -> f64 {
        self.terrain.stored_cost(node as usize)
    }
}

/// A world's nodes go by their numbers in the walker's chart.
pub(super) struct WorldGround<'a, const ROWS: usize> {
    reader: Reader<'a>,
    rows: [u32; ROWS],
}

impl<'a, const ROWS: usize> WorldGround<'a, ROWS> {
    pub fn new(reader: Reader<'a>, walker: &Walker) -> Self {
        Self { reader, rows: Stencil::rows().map(|row| walker.chart.atlas.offset(row) as u32) }
    }

    /// The window of a cell at the side of a brick.
    #[inline(never)]
    fn gather(&self, walker: &mut Walker, cell: Point) -> [usize; ROWS] {
        Stencil::rows().map(|row| {
            let (first, width) = (cell + row, Stencil::width(ROWS));
            // The row may reach into a second brick.
            let near = walker.chart.atlas.room_along_x(first).min(width);
            let mut read = |first: Point, count: u32| {
                let number = walker.chart.number(first);
                walker.chart.row(&self.reader, number, first, count) as usize
            };
            read(first, near)
                | if near < width { read(first + Point::new(near as i32, 0, 0), width - near) << near } else { 0 }
        })
    }
}

impl<const ROWS: usize> Ground<ROWS> for WorldGround<'_, ROWS> {
    const ON_DEMAND: bool = true;

    #[inline]
    fn node(&self, walker: &mut Walker, cell: Point, store: &mut Paged) -> u32 {
        let node = walker.chart.number(cell);
        store.make_room(walker.chart.atlas.len());
        node
    }

    #[inline(always)]
    fn position(&self, walker: &Walker, node: u32) -> Point {
        walker.chart.atlas.point(node)
    }

    #[inline(always)]
    fn is_inside(&self, walker: &Walker, cell: Point) -> bool {
        walker.chart.atlas.is_inside(cell, -Stencil::rows::<ROWS>()[0])
    }

    fn offset(&self, walker: &Walker, delta: Point) -> u32 {
        walker.chart.atlas.offset(delta) as u32
    }

    #[inline(always)]
    fn window(&self, walker: &mut Walker, node: u32, cell: Point, inside: bool) -> [usize; ROWS] {
        if !inside {
            return self.gather(walker, cell);
        }
        let mut window = [0; ROWS];
        for (row, first) in Stencil::rows::<ROWS>().into_iter().enumerate() {
            window[row] =
                walker.chart.row(&self.reader, node.wrapping_add(self.rows[row]), cell + first, Stencil::width(ROWS))
                    as usize;
        }
        window
    }

    #[inline(always)]
    fn irregular(&self, _: u32) -> Option<&Frame> {
        None
    }

    #[inline(always)]
    fn is_plain(&self, walker: &Walker) -> bool {
        walker.chart.is_plain()
    }

    #[inline(always)]
    fn is_even(&self, _: u32) -> bool {
        false
    }

    #[inline(always)]
    fn terrain(&self, walker: &Walker, node: u32) -> f64 {
        walker.chart.terrain(node)
    }
}
