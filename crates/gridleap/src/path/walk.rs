//! Going through a path step by step.

use super::{Leg, Path, Space};
use crate::Point;
use crate::geometry::{Lattice, Line};

impl Path {
    /// The cell of the start and of every step.
    pub fn iter(&self) -> Steps<'_> {
        Steps(self.walk())
    }

    pub(super) fn walk(&self) -> Walk<'_> {
        let start = self.legs[0].to;
        let centre = self.space.lattice.centre(start);
        Walk { space: self.space, legs: &self.legs, centre, stride: Point::ZERO, left: 1, line: None }
    }
}

/// Every position of a path.
pub(super) struct Walk<'a> {
    space: Space,
    /// The leg being walked, and those after it.
    legs: &'a [Leg],
    centre: Point,
    stride: Point,
    left: u32,
    line: Option<Line>,
}

impl Iterator for Walk<'_> {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        while self.left == 0 {
            if let Some(position) = self.line.as_mut().and_then(Line::next) {
                return Some(position);
            }
            let &[Leg { to: from, .. }, leg, ..] = self.legs else { return None };
            (self.legs, self.centre, self.left) = (&self.legs[1..], self.space.lattice.centre(from), leg.steps);
            match self.space.stride(from, leg) {
                Some(stride) => self.stride = stride,
                None => self.line = Some(Line::new(self.space.lattice, from, leg.to)),
            }
        }
        (self.centre, self.left) = (self.centre + self.stride, self.left - 1);
        Some(self.space.lattice.cell(self.centre))
    }
}

/// The iterator of [`Path::iter`].
#[must_use]
pub struct Steps<'a>(Walk<'a>);

impl Iterator for Steps<'_> {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        self.0.next().map(|position| self.0.space.cell(position))
    }

    /// On whole squares, the rest of each leg is a tight loop.
    #[inline]
    fn fold<T, F: FnMut(T, Point) -> T>(mut self, mut folded: T, mut visit: F) -> T {
        let is_plain = self.0.space.lattice == Lattice::Square && self.0.space.subdivisions == 1;
        while let Some(mut cell) = self.next() {
            folded = visit(folded, cell);
            if is_plain {
                let stride = self.0.stride;
                for _ in 0..std::mem::take(&mut self.0.left) {
                    cell = cell + stride;
                    folded = visit(folded, cell);
                }
            }
        }
        folded
    }
}

impl<'a> IntoIterator for &'a Path {
    type Item = Point;
    type IntoIter = Steps<'a>;

    fn into_iter(self) -> Steps<'a> {
        self.iter()
    }
}
