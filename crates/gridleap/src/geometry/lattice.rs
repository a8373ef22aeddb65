use super::{Axis, Bounds, Point};
use crate::{Error, Result};

/// How hexes are numbered, with the names of Red Blob Games' guide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HexLayout {
    /// Pointy tops; odd rows are pushed right.
    OddR,
    /// Pointy tops; even rows are pushed right.
    EvenR,
    /// Flat tops; odd columns are pushed down.
    OddQ,
    /// Flat tops; even columns are pushed down.
    EvenQ,
    /// x is the axial q and y the axial r.
    Axial,
}

/// The shape of the cells.
///
/// Each cell has a *centre*, in coordinates where straight lines are linear and mirroring an axis
/// keeps distances. A square's is its position. A hex's or a diamond's is (half cells along its row,
/// row).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lattice {
    #[default]
    Square,
    Hex(HexLayout),
    Diamond(HexLayout),
}

/// From a hex's centre to its neighbours' centres: every other one, and then those between them.
/// In this order three of the six need only go straight on, as the straight moves on squares do.
pub(crate) const HEX_DIRECTIONS: [Point; 6] = [
    Point::new(2, 0, 0),
    Point::new(-1, 1, 0),
    Point::new(-1, -1, 0),
    Point::new(-2, 0, 0),
    Point::new(1, 1, 0),
    Point::new(1, -1, 0),
];

impl HexLayout {
    /// The axis whose parity decides which offsets lead to a hex's neighbours.
    pub(crate) fn stagger(self) -> Option<Axis> {
        match self {
            Self::OddR | Self::EvenR => Some(Axis::Y),
            Self::OddQ | Self::EvenQ => Some(Axis::X),
            Self::Axial => None,
        }
    }
}

/// [`Lattice::centre`] without branches.
#[derive(Clone, Copy)]
pub(crate) struct Centres {
    /// Whether the rows of hexes run downwards.
    swap: bool,
    width: i32,
    /// A row is pushed along by `(row & mask) * push` half hexes.
    mask: i32,
    push: i32,
}

impl Centres {
    #[inline(always)]
    pub fn of(&self, cell: Point) -> Point {
        let (along, row) = if self.swap { (cell.y, cell.x) } else { (cell.x, cell.y) };
        Point::new(along * self.width + (row & self.mask) * self.push, row, cell.z)
    }
}

impl Lattice {
    #[inline]
    pub fn formula(self) -> Centres {
        let (Self::Hex(layout) | Self::Diamond(layout)) = self else {
            return Centres { swap: false, width: 1, mask: 0, push: 0 };
        };
        let push = if matches!(layout, HexLayout::EvenR | HexLayout::EvenQ) { -1 } else { 1 };
        Centres {
            swap: layout.stagger() == Some(Axis::X),
            width: 2,
            mask: if layout == HexLayout::Axial { !0 } else { 1 },
            push,
        }
    }

    #[inline]
    pub fn centre(self, cell: Point) -> Point {
        if self == Self::Square { cell } else { self.formula().of(cell) }
    }

    #[inline]
    pub fn cell(self, centre: Point) -> Point {
        if self == Self::Square {
            return centre;
        }
        let Centres { swap, mask, push, .. } = self.formula();
        let along = (centre.x - (centre.y & mask) * push) >> 1;
        if swap { Point::new(centre.y, along, centre.z) } else { Point::new(along, centre.y, centre.z) }
    }

    /// The difference of the centres of two cells.
    #[inline(always)]
    pub fn span(self, from: Point, to: Point) -> Point {
        self.centre(to) - self.centre(from)
    }

    /// The cell that a difference of centres leads to from another.
    #[inline(always)]
    pub fn after(self, from: Point, span: Point) -> Point {
        self.cell(self.centre(from) + span)
    }

    /// A box that holds the centres of these cells.
    #[inline]
    pub fn centres(self, cells: Bounds) -> Bounds {
        let corners = Bounds::new(self.centre(cells.min), self.centre(cells.max));
        if self == Self::Square || corners.min.y == corners.max.y {
            return corners;
        }
        let half_hex = Point::new(1, 0, 0);
        corners.grown(half_hex, half_hex)
    }

    /// The dot product of two differences of centres; on hexes four times it, and on diamonds twice.
    #[inline]
    pub fn dot(self, a: [i64; 3], b: [i64; 3]) -> i64 {
        match self {
            Self::Square => a[0] * b[0] + a[1] * b[1] + a[2] * b[2],
            Self::Diamond(_) => a[0] * b[0] + a[1] * b[1] + 2 * a[2] * b[2],
            Self::Hex(_) => a[0] * b[0] + 3 * a[1] * b[1] + 4 * a[2] * b[2],
        }
    }

    /// The length in cells of a difference whose dot product with itself is `squared`.
    #[inline]
    pub fn length(self, squared: i64) -> f64 {
        let scale = match self {
            Self::Square => 1.0,
            Self::Hex(_) => 0.25,
            Self::Diamond(_) => 0.5,
        };
        (squared as f64 * scale).sqrt()
    }

    /// Refuses what is defined only on squares and hexes.
    pub fn refuse_diamonds(self, what: &str) -> Result<()> {
        if matches!(self, Self::Diamond(_)) { Err(Error::conflict(what, "a staggered map")) } else { Ok(()) }
    }

    /// The length of the straight line between two cells.
    #[inline]
    pub fn distance(self, from: Point, to: Point) -> f64 {
        let (from, to) = (self.centre(from), self.centre(to));
        let span = |from: i32, to: i32| i64::from(to) - i64::from(from);
        let span = [span(from.x, to.x), span(from.y, to.y), span(from.z, to.z)];
        self.length(self.dot(span, span))
    }
}
