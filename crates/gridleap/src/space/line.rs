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
    /// Where the line runs along the edge between two hexes, the one that it did not yield.
    pub beside: Option<Point>,
}

impl Line {
    pub fn new(lattice: Lattice, from: Point, to: Point) -> Self {
        let origin = lattice.centre(from);
        Self { lattice, origin, span: lattice.centre(to) - origin, travelled: Point::ZERO, beside: None }
    }

    /// Steps along every axis whose next cell border comes first.
    #[inline]
    fn square_step(&self) -> Point {
        let border = |axis: usize| 2 * i64::from(self.travelled[axis].abs()) + 1;
        let span = |axis: usize| i64::from(self.span[axis].abs());
        let first = |a: usize| (0..3).all(|b| border(a) * span(b) <= border(b) * span(a));
        Point::from([0, 1, 2].map(|axis| if first(axis) { self.span[axis].signum() } else { 0 }))
    }

    /// Steps through the edge that comes first; at a corner, through the one most in line.
    fn hex_step(&mut self) -> Point {
        let dot = |a: Point, b: Point| {
            let wide = |point: Point| <[i32; 3]>::from(point).map(i64::from);
            i128::from(self.lattice.dot(wide(a), wide(b)))
        };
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

impl Iterator for Line {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        if self.travelled == self.span {
            return None;
        }
        let step = if self.lattice == Lattice::Square { self.square_step() } else { self.hex_step() };
        self.travelled = self.travelled + step;
        Some(self.lattice.cell(self.origin + self.travelled))
    }
}
