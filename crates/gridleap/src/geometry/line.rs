use super::{HEX_DIRECTIONS, Lattice, Point};

/// The cells that a straight line between two centres passes through, after the first.
///
/// Through the very corner of a square it steps diagonally, which leaves the cells that only touch
/// that corner to the corner rule.
pub(crate) struct Line {
    lattice: Lattice,
    origin: Point,
    span: Point,
    travelled: Point,
    /// On squares, how much later the next border along x comes than along y, y than z and z than x.
    lag: [i64; 3],
    /// Where the line runs along the edge between two hexes, the one that it did not yield.
    pub beside: Option<Point>,
}

impl Line {
    pub fn new(lattice: Lattice, from: Point, to: Point) -> Self {
        let origin = lattice.centre(from);
        let span = lattice.centre(to) - origin;
        let [x, y, z] = extents(span);
        Self { lattice, origin, span, travelled: Point::ZERO, lag: [y - x, z - y, x - z], beside: None }
    }

    /// Steps along every axis whose next cell border comes first.
    #[inline(always)]
    fn square_step(&mut self) -> Point {
        let ([xy, yz, zx], [x, y, z]) = (self.lag, extents(self.span));
        let first = [(xy <= 0) & (zx >= 0), (yz <= 0) & (xy >= 0), (zx <= 0) & (yz >= 0)];
        let [dx, dy, dz] = first.map(|first| 2 * i64::from(first));
        self.lag = [xy + dx * y - dy * x, yz + dy * z - dz * y, zx + dz * x - dx * z];
        self.span.zip(Point::from(first.map(i32::from)), |span, first| span.signum() * first)
    }

    /// Steps through the edge that comes first; at a corner, through the one most in line.
    fn hex_step(&mut self) -> Point {
        let dot = |a: Point, b: Point| i128::from(self.lattice.dot(a.wide(), b.wide()));
        // An edge is crossed at the fraction `distance / speed` of the line.
        let crossing = |step: Point| (dot(self.travelled * 2 + step, step), dot(self.span, step));
        let order = |a: &Point, b: &Point| {
            let ((distance_a, speed_a), (distance_b, speed_b)) = (crossing(*a), crossing(*b));
            (distance_a * speed_b).cmp(&(distance_b * speed_a)).then(speed_b.cmp(&speed_a))
        };
        let ahead = || HEX_DIRECTIONS.into_iter().filter(|&step| dot(self.span, step) > 0);
        let step = ahead().min_by(order).unwrap_or(self.span);
        let tied = ahead().find(|other| *other != step && order(other, &step).is_eq());
        self.beside = tied.map(|other| self.lattice.cell(self.origin + self.travelled + other));
        step
    }
}

#[inline(always)]
fn extents(span: Point) -> [i64; 3] {
    [span.x, span.y, span.z].map(|a| i64::from(a).abs())
}

impl Iterator for Line {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        if self.travelled == self.span {
            return None;
        }
        let step = if self.lattice == Lattice::Square { self.square_step() } else { self.hex_step() };
        self.travelled = self.travelled + step;
        Some(self.lattice.cell(self.origin + self.travelled))
    }
}
