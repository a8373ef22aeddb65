//! The straight parts that a path is stored as.

use crate::geometry::Lattice;
use crate::memory::TryGrow;
use crate::{Point, Result};

/// What a path must know of its map and moves to be walked later.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Space {
    pub lattice: Lattice,
    pub subdivisions: i32,
    pub dimensions: usize,
}

/// The way to a position from the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Leg {
    pub to: Point,
    /// How many equal steps it takes. 0 for the start, and for a line at any angle.
    pub steps: u32,
}

/// Equal steps, as a difference of centres and their number.
pub(super) type EqualSteps = (Point, u32);

impl Space {
    pub fn shape(self) -> (Lattice, i32) {
        (self.lattice, self.subdivisions)
    }

    pub fn cell(self, position: Point) -> Point {
        if self.subdivisions == 1 { position } else { position.map(|a| a.div_euclid(self.subdivisions)) }
    }

    pub fn exact(self, position: Point) -> [f64; 3] {
        <[i32; 3]>::from(position).map(|a| f64::from(a) / f64::from(self.subdivisions))
    }

    /// One step of a leg, between centres; `None` for a line.
    #[inline]
    pub fn stride(self, from: Point, leg: Leg) -> Option<Point> {
        (leg.steps > 0).then(|| self.step_of(from, leg))
    }

    /// The same for a leg that is not a line.
    #[inline(always)]
    pub fn step_of(self, from: Point, leg: Leg) -> Point {
        let span = self.lattice.span(from, leg.to);
        let signs = span.map(i32::signum);
        // Most steps are to a touching cell, which needs no division.
        if signs.map(|sign| sign.wrapping_mul(leg.steps as i32)) == span { signs } else { divided(span, leg.steps) }
    }
}

#[inline(never)]
fn divided(span: Point, steps: u32) -> Point {
    span.map(|a| a / steps as i32)
}

/// Adds a leg, or lengthens the last if it goes the same way.
#[inline]
pub(super) fn push(legs: &mut Vec<Leg>, lattice: Lattice, leg: Leg) -> Result<()> {
    if let [.., before, last] = &mut legs[..] {
        let [a, b, c] = [before.to, last.to, leg.to].map(|position| lattice.centre(position));
        let same = |axis: usize| {
            i64::from(b[axis] - a[axis]) * i64::from(leg.steps) == i64::from(c[axis] - b[axis]) * i64::from(last.steps)
        };
        if last.steps > 0 && leg.steps > 0 && (0..3).all(same) {
            *last = Leg { to: leg.to, steps: last.steps + leg.steps };
            return Ok(());
        }
    }
    legs.try_push(leg)
}
