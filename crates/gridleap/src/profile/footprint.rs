use crate::geometry::{Geometry, Lattice};
use crate::grid::Links;
use crate::sort::sort;
use crate::{Axis, Bounds, Error, ErrorKind, Point, Result, limits};
use std::sync::Arc;

/// The cells that a unit covers, counted from its position.
///
/// ```
/// use gridleap::Footprint;
/// let ogre = Footprint::square(2);
/// let cart = Footprint::rectangle(3, 1);
/// let cross = Footprint::cells([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Footprint(pub(crate) Shape);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// A square, or among voxels a cube.
    Side(u32),
    Sides([u32; 3]),
    /// Sorted, and each only once.
    Offsets(Arc<[Point]>),
}

/// One cell.
impl Default for Footprint {
    fn default() -> Self {
        Self::square(1)
    }
}

impl Footprint {
    /// A square of this side, or a cube among voxels, placed by its first (top left) cell.
    pub const fn square(side: u32) -> Self {
        Self(Shape::Side(side))
    }

    /// A rectangle, placed by its first (top left) cell.
    pub fn rectangle(width: u32, height: u32) -> Self {
        Self::cuboid(width, height, 1)
    }

    /// A box of voxels, placed by its first cell.
    pub fn cuboid(width: u32, height: u32, depth: u32) -> Self {
        if [width, height, depth] == [1; 3] { Self::square(1) } else { Self(Shape::Sides([width, height, depth])) }
    }

    /// Any cells, as offsets from the unit's position. On hexes they are axial offsets.
    pub fn cells(offsets: impl IntoIterator<Item: Into<Point>>) -> Self {
        let mut offsets: Vec<Point> = offsets.into_iter().map(Into::into).collect();
        sort(&mut offsets);
        offsets.dedup();
        if offsets == [Point::ZERO] { Self::square(1) } else { Self(Shape::Offsets(offsets.into())) }
    }

    #[inline]
    pub(crate) fn is_one_cell(&self) -> bool {
        matches!(self.0, Shape::Side(1))
    }

    /// Refuses a footprint that is empty or too large.
    pub(crate) fn check(&self) -> Result<()> {
        let most = limits::MAX_UNIT_SIZE;
        let sides = match &self.0 {
            Shape::Side(side) => std::slice::from_ref(side),
            Shape::Sides(sides) => sides,
            Shape::Offsets(offsets) => return check_offsets(offsets),
        };
        let Some(&side) = sides.iter().find(|side| !(1..=most).contains(side)) else { return Ok(()) };
        let kind = if side == 0 { ErrorKind::Invalid } else { ErrorKind::TooLarge };
        Err(Error::new(kind, format!("the unit size is {side}, but must be from 1 to {most}")))
    }
}

fn check_offsets(offsets: &[Point]) -> Result<()> {
    let (most, reach) = (limits::MAX_FOOTPRINT_CELLS, limits::MAX_UNIT_SIZE - 1);
    let is_near = |offset: &Point| (0..3).all(|axis| offset[axis].unsigned_abs() <= reach);
    if offsets.is_empty() {
        Err(Error::invalid("the footprint is empty"))
    } else if offsets.len() > most || !offsets.iter().all(is_near) {
        let message = format!("a footprint is limited to {most} cells, each within {reach} of the unit's position");
        Err(Error::new(ErrorKind::TooLarge, message))
    } else {
        Ok(())
    }
}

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
        self.lattice.cell(self.lattice.centre(at) + self.centre(offset))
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
