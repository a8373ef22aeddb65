//! The result of a search.

mod actions;
mod builder;
mod check;
mod legs;
mod mend;
mod overlay;
mod polish;
mod smooth;
mod straighten;
mod turning;
mod walk;
mod watch;
mod words;

pub use actions::Action;
pub(crate) use builder::PathBuilder;
pub(crate) use check::{first_steps, rest_of};
pub(crate) use overlay::overlay_along;
pub(crate) use polish::Polisher;
pub(crate) use straighten::straighten;
pub use walk::Steps;
pub(crate) use watch::is_rest_open;

use crate::geometry::Line;
use crate::memory;
use crate::{Error, Footprint, Point, Result};
use actions::Actions;
use legs::{EqualSteps, Leg, Space, push};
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
}
