//! The result of a search.

mod actions;
mod builder;
mod check;
mod mend;
mod overlay;
mod polish;
mod smooth;
mod straighten;
mod turning;
mod watch;
mod words;

pub use actions::Action;
use actions::Actions;
pub(crate) use builder::PathBuilder;
pub(crate) use check::{first_steps, rest_of};
pub(crate) use overlay::overlay_along;
pub(crate) use polish::Polisher;
pub(crate) use straighten::straighten;
pub(crate) use watch::is_rest_open;

use crate::geometry::{Lattice, Line};
use crate::memory::{self, TryGrow};
use crate::{Error, Footprint, Point, Result};
use turning::Turning;

/// A way from one cell to another, with both ends.
///
/// It is stored as its turning points, whichever engine found it. Iterating gives every step.
///
/// ```
/// let map = gridleap::Map::from_text("...\n##.\n...")?;
/// let path = map.find((0, 0), (2, 2))?.path.unwrap();
/// assert_eq!((path.cost(), path.steps()), (4.0, 4));
/// assert_eq!(path.filter(), [(0, 0), (2, 0), (2, 2)].map(Into::into));
/// assert_eq!(path.fill().len(), 5);
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    legs: Vec<Leg>,
    actions: Actions,
    cost: f64,
    cost_back: f64,
    length: f64,
    space: Space,
    footprint: Footprint,
    /// If its turns cost something.
    turning: Option<Box<Turning>>,
    watch: watch::Watch,
}

/// What a path must know of its map and moves to be walked later.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Space {
    lattice: Lattice,
    subdivisions: i32,
    dimensions: usize,
}

/// The way to a position from the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Leg {
    to: Point,
    /// How many equal steps it takes. 0 for the start, and for a line at any angle.
    steps: u32,
}

impl Space {
    fn shape(self) -> (Lattice, i32) {
        (self.lattice, self.subdivisions)
    }

    fn cell(self, position: Point) -> Point {
        if self.subdivisions == 1 { position } else { position.map(|a| a.div_euclid(self.subdivisions)) }
    }

    fn exact(self, position: Point) -> [f64; 3] {
        <[i32; 3]>::from(position).map(|a| f64::from(a) / f64::from(self.subdivisions))
    }

    /// One step of a leg, between centres; `None` for a line.
    #[inline]
    fn stride(self, from: Point, leg: Leg) -> Option<Point> {
        (leg.steps > 0).then(|| self.step_of(from, leg))
    }

    /// The same for a leg that is not a line.
    #[inline(always)]
    fn step_of(self, from: Point, leg: Leg) -> Point {
        let span = self.lattice.centre(leg.to) - self.lattice.centre(from);
        let signs = span.map(i32::signum);
        // Most steps are to a touching cell, which needs no division.
        if signs.map(|sign| sign.wrapping_mul(leg.steps as i32)) == span { signs } else { divided(span, leg.steps) }
    }
}

#[inline(never)]
fn divided(span: Point, steps: u32) -> Point {
    span.map(|a| a / steps as i32)
}

impl Path {
    /// The sum of the steps' costs, and of the turns' if its query gave them one.
    #[inline]
    pub fn cost(&self) -> f64 {
        self.turning.as_ref().map_or(self.cost, |turning| self.cost + turning.opening(self.space.lattice))
    }

    /// The distance travelled, in cells. A portal covers none.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// How many steps it takes: one fewer than the cells that iterating gives.
    pub fn steps(&self) -> usize {
        let steps = |pair: &[Leg]| match pair[1].steps {
            0 => Line::new(self.space.lattice, pair[0].to, pair[1].to).count(),
            steps => steps as usize,
        };
        self.legs.windows(2).map(steps).sum()
    }

    /// 2 if it was found on squares or hexes, and 3 among voxels or floors.
    pub fn dimensions(&self) -> usize {
        self.space.dimensions
    }

    /// A clone, or an error if there is not enough memory for one.
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            legs: memory::copied(&self.legs)?,
            actions: self.actions.try_clone()?,
            footprint: self.footprint.clone(),
            turning: self.turning.clone(),
            watch: self.watch.clone(),
            ..*self
        })
    }

    /// Where it ends, which with a fractional step size is finer than a cell.
    pub(crate) fn last_position(&self) -> Point {
        self.legs[self.legs.len() - 1].to
    }

    /// The first cell.
    pub fn start(&self) -> Point {
        self.space.cell(self.legs[0].to)
    }

    /// The last cell.
    pub fn end(&self) -> Point {
        self.space.cell(self.last_position())
    }

    /// Whether it holds lines at any angle, from smoothing or Theta*. A unit follows such a path
    /// from waypoint to waypoint; iterating gives the cells that the lines pass through.
    pub fn is_any_angle(&self) -> bool {
        self.legs[1..].iter().any(|leg| leg.steps == 0)
    }

    /// Whether it was found with a step size that can stop inside cells.
    pub fn is_fractional(&self) -> bool {
        self.space.subdivisions > 1
    }

    /// The cells of both ends and of every turn.
    pub fn waypoints(&self) -> impl ExactSizeIterator<Item = Point> + DoubleEndedIterator + Clone {
        self.legs.iter().map(|leg| self.space.cell(leg.to))
    }

    /// The cell of the start and of every step.
    pub fn iter(&self) -> Steps<'_> {
        Steps(self.walk())
    }

    /// Where exactly the start and every step are, which matters with a fractional step size.
    pub fn positions(&self) -> impl Iterator<Item = [f64; 3]> {
        self.walk().map(|position| self.space.exact(position))
    }

    /// Where exactly the waypoints are.
    pub fn waypoint_positions(&self) -> impl ExactSizeIterator<Item = [f64; 3]> {
        self.legs.iter().map(|leg| self.space.exact(leg.to))
    }

    /// Every step, as a list.
    pub fn fill(&self) -> Vec<Point> {
        let mut cells = Vec::with_capacity(self.legs.iter().map(|leg| leg.steps.max(1) as usize).sum());
        self.iter().for_each(|cell| cells.push(cell));
        cells
    }

    /// The waypoints, as a list.
    pub fn filter(&self) -> Vec<Point> {
        self.waypoints().collect()
    }

    /// Turns the path round. It then pays for the terrain of the cells that it enters that way.
    ///
    /// With one-way moves or a step rule the way back may be illegal or cost otherwise, and a
    /// line's cost is an upper bound; [`Inspect::price`](crate::Inspect::price) tells exactly.
    pub fn reverse(&mut self) {
        self.actions.reverse(self.steps_and_lines());
        let mut steps = 0;
        for leg in self.legs.iter_mut().rev() {
            std::mem::swap(&mut leg.steps, &mut steps);
        }
        self.legs.reverse();
        self.watch = Default::default();
        std::mem::swap(&mut self.cost, &mut self.cost_back);
        self.turning.iter_mut().for_each(|turning| turning.reverse());
    }

    /// Continues the path with another that starts where this one ends.
    pub fn append(&mut self, other: &Self) -> Result<()> {
        if (self.space.shape(), &self.footprint) != (other.space.shape(), &other.footprint) {
            return Err(Error::conflict("a path", "one found with another shape, step size or unit size"));
        }
        if self.turning.as_ref().map(|turning| turning.cost) != other.turning.as_ref().map(|turning| turning.cost) {
            return Err(Error::conflict("a path", "one found with another cost for turns"));
        }
        if self.last_position() != other.legs[0].to {
            let (end, start) = (self.end(), other.start());
            return Err(Error::invalid(format!("the path ends at {end}, but the one to append starts at {start}")));
        }
        self.legs.try_reserve(other.legs.len())?;
        self.watch = Default::default();
        let walked = self.steps_and_lines();
        (walked..).zip(&other.actions.0).try_for_each(|(step, &action)| self.actions.note(step, 1, action))?;
        for &leg in &other.legs[1..] {
            push(&mut self.legs, self.space.lattice, leg)?;
        }
        self.space.dimensions = self.space.dimensions.max(other.space.dimensions);
        let turnings = self.turning.as_mut().zip(other.turning.as_ref());
        let turn = turnings.map_or(0.0, |(turning, next)| turning.append(next, self.space.lattice));
        self.cost += turn + other.cost;
        self.cost_back += turn + other.cost_back;
        self.length += other.length;
        Ok(())
    }

    fn walk(&self) -> Walk<'_> {
        let start = self.legs[0].to;
        let centre = self.space.lattice.centre(start);
        Walk { space: self.space, legs: &self.legs, centre, stride: Point::ZERO, left: 1, line: None }
    }
}

/// Adds a leg, or lengthens the last if it goes the same way.
#[inline]
fn push(legs: &mut Vec<Leg>, lattice: Lattice, leg: Leg) -> Result<()> {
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

/// Every position of a path.
struct Walk<'a> {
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
