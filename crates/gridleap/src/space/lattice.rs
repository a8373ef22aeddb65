use super::{Axis, Bounds, Point};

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
/// keeps distances. A square's is its position. A hex's is (half hexes along its row, row).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lattice {
    #[default]
    Square,
    Hex(HexLayout),
}

/// From a hex's centre to its neighbours' centres.
pub(crate) const HEX_DIRECTIONS: [Point; 6] = [
    Point::new(2, 0, 0),
    Point::new(-2, 0, 0),
    Point::new(1, 1, 0),
    Point::new(-1, -1, 0),
    Point::new(-1, 1, 0),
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

    /// How many half hexes a row is pushed along.
    #[inline]
    fn push(self, row: i32) -> i32 {
        match self {
            Self::OddR | Self::OddQ => row & 1,
            Self::EvenR | Self::EvenQ => -(row & 1),
            Self::Axial => row,
        }
    }

    /// Swaps x and y where the rows of hexes run downwards.
    #[inline]
    fn level(self, point: Point) -> Point {
        if self.stagger() == Some(Axis::X) { Point::new(point.y, point.x, 0) } else { point }
    }
}

impl Lattice {
    #[inline]
    pub fn centre(self, cell: Point) -> Point {
        let Self::Hex(layout) = self else { return cell };
        let cell = layout.level(cell);
        Point::new(2 * cell.x + layout.push(cell.y), cell.y, 0)
    }

    #[inline]
    pub fn cell(self, centre: Point) -> Point {
        let Self::Hex(layout) = self else { return centre };
        layout.level(Point::new((centre.x - layout.push(centre.y)) >> 1, centre.y, 0))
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

    /// The dot product of two differences of centres; on hexes, four times it.
    #[inline]
    pub fn dot(self, a: [i64; 3], b: [i64; 3]) -> i64 {
        match self {
            Self::Square => a[0] * b[0] + a[1] * b[1] + a[2] * b[2],
            Self::Hex(_) => a[0] * b[0] + 3 * a[1] * b[1],
        }
    }

    /// The length in cells of a difference whose dot product with itself is `squared`.
    #[inline]
    pub fn length(self, squared: i64) -> f64 {
        (squared as f64).sqrt() * if self == Self::Square { 1.0 } else { 0.5 }
    }

    /// The length of the straight line between two cells.
    pub fn distance(self, from: Point, to: Point) -> f64 {
        let (from, to) = (self.centre(from), self.centre(to));
        let span = [0, 1, 2].map(|axis| i64::from(to[axis]) - i64::from(from[axis]));
        self.length(self.dot(span, span))
    }
}
