//! The cells that a unit covers where it stands, and the edges that they meet.

use super::{Footprint, Shape};
use crate::geometry::{Geometry, Lattice};
use crate::grid::Links;
use crate::{Axis, Bounds, Point};

/// A checked [`Footprint`] on cells of one shape.
#[derive(Clone, Copy)]
pub(crate) struct Body<'a> {
    lattice: Lattice,
    /// Empty for a box.
    offsets: &'a [Point],
    /// Holds the offset of every cell of the body, wherever it stands.
    pub extent: Bounds,
}

impl<'a> Body<'a> {
    pub const ONE_CELL: Self =
        Self { lattice: Lattice::Square, offsets: &[], extent: Bounds { min: Point::ZERO, max: Point::ZERO } };

    /// `dimensions` are those of the moves, and decide whether a square is a cube.
    pub fn new(footprint: &'a Footprint, lattice: Lattice, dimensions: usize) -> Self {
        let last = match &footprint.0 {
            &Shape::Side(side) => Point::splat(side as i32 - 1, dimensions),
            Shape::Sides(sides) => sides.map(|side| side as i32 - 1).into(),
            Shape::Offsets(offsets) => {
                let body = Self { lattice, offsets, extent: Bounds::default() };
                // On hexes the cells depend on whether the row or column is odd.
                let from = |at: Point| offsets.iter().map(move |&offset| Bounds::at(body.cell(at, offset) - at));
                let extent = from(Point::ZERO).chain(from(Point::splat(1, 2))).reduce(Bounds::union);
                return Self { extent: extent.unwrap_or_default(), ..body };
            }
        };
        Self { lattice, offsets: &[], extent: Bounds::new(Point::ZERO, last) }
    }

    #[inline]
    pub fn is_one_cell(&self) -> bool {
        self.extent == Self::ONE_CELL.extent
    }

    /// Whether the body is all of its extent.
    pub fn is_box(&self) -> bool {
        self.offsets.is_empty()
    }

    /// An offset as a difference of centres.
    fn centre(&self, offset: Point) -> Point {
        match self.lattice {
            Lattice::Hex(layout) if layout.stagger() == Some(Axis::X) => {
                Point::new(2 * offset.y + offset.x, offset.x, offset.z)
            }
            Lattice::Hex(_) => Point { x: 2 * offset.x + offset.y, ..offset },
            _ => offset,
        }
    }

    fn cell(&self, at: Point, offset: Point) -> Point {
        self.lattice.after(at, self.centre(offset))
    }

    /// The body at a position as runs of up to 64 cells along x: each run's first cell and its length.
    /// They may lie off the map.
    pub fn runs(self, at: Point) -> impl Iterator<Item = (Point, u32)> + use<'a> {
        let rows = self.extent.shifted(at).words().take_while(move |_| self.is_box());
        let adjoins = move |a: &Point, b: &Point| self.lattice == Lattice::Square && *b - *a == Point::new(1, 0, 0);
        let runs = self.offsets.chunk_by(adjoins).flat_map(|run| run.chunks(64));
        rows.chain(runs.map(move |run| (self.cell(at, run[0]), run.len() as u32)))
    }

    pub fn cells(self, at: Point) -> impl Iterator<Item = Point> + use<'a> {
        self.runs(at).flat_map(|(first, count)| (first.x..).take(count as usize).map(move |x| Point { x, ..first }))
    }

    /// Visits the body's cells on the map, across seams too, until `test` returns true.
    pub fn any_cell(&self, geometry: &Geometry, at: Point, test: &mut dyn FnMut(Point) -> bool) -> bool {
        self.cells(at).filter_map(|cell| geometry.coarse().place(cell)).any(test)
    }

    /// Whether the body covers a cell, not counting any way across a seam.
    pub fn covers(&self, at: Point, cell: Point) -> bool {
        self.extent.contains(cell - at) && (self.is_box() || self.cells(at).any(|own| own == cell))
    }

    /// Boxes that hold the differences from the position's centre to those of the body's cells, and no
    /// other centre. A position is a cell times `subdivisions`.
    pub fn centres(self, subdivisions: i32) -> impl Iterator<Item = Bounds> + use<'a> {
        let is_whole = self.is_box() && subdivisions == 1;
        let of_box = self.extent.cells().take_while(move |_| self.is_box() && !is_whole);
        let each = of_box.chain(self.offsets.iter().map(move |&offset| self.centre(offset)));
        each.map(move |centre| Bounds::at(centre * subdivisions)).chain(is_whole.then_some(self.extent))
    }

    /// Whether an edge stops any cell of the body when it moves to a cell that shares a side with its own.
    #[inline(always)]
    pub fn meets_edge(&self, links: &Links, geometry: &Geometry, from: Point, to: Point) -> bool {
        match self.is_one_cell() && geometry.cells.contains(from) {
            true => links.edges.bars(geometry, from, to - from),
            false => self.any_cell_meets_edge(links, &geometry.coarse(), from, to),
        }
    }

    fn any_cell_meets_edge(&self, links: &Links, geometry: &Geometry, from: Point, to: Point) -> bool {
        let bars = |(leaves, enters): (Point, Point)| {
            geometry.place(leaves).is_some_and(|cell| links.edges.bars(geometry, cell, enters - leaves))
        };
        self.cells(from).zip(self.cells(to)).any(bars)
    }
}
