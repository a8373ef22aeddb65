//! The directions that the moves go in, and the turns between them.

use super::MoveSet;
use crate::geometry::{Geometry, Lattice};
use crate::sort::sort;
use crate::{Point, limits};
use std::f64::consts::{FRAC_PI_3, FRAC_PI_4};

/// The number of a direction. For the built-in moves it is the move's place in its list.
pub(crate) type Heading = u8;

#[derive(Debug)]
pub(crate) struct Headings {
    /// Each move as a difference of centres, with its heading; sorted.
    spans: Vec<(Point, Heading)>,
    /// The heading of each move, in the order of the lists. A ladder's have none.
    of_moves: Vec<Option<Heading>>,
    /// A difference of centres that points along each heading.
    directions: Vec<Point>,
    /// The [`turn`] for each pair of headings.
    turns: Vec<f64>,
}

impl Headings {
    /// `None` if the moves go in too many directions.
    pub(super) fn new(move_set: &MoveSet) -> Option<Self> {
        let (lattice, mut spans, mut directions) = (move_set.lattice, Vec::new(), Vec::new());
        for (span, _) in move_set.spans() {
            // A walker faces across the ground, and does not turn to climb a ladder.
            let direction = move_set.gait.as_ref().map_or(span, |gait| gait.across(span));
            if direction == Point::ZERO {
                continue;
            }
            let known = directions.iter().position(|&other| turn(lattice, other, direction) == 0.0);
            spans.push((span, known.unwrap_or(directions.len()) as Heading));
            directions.extend(known.is_none().then_some(direction));
            (directions.len() <= limits::MAX_DIRECTIONS).then_some(())?;
        }
        sort(&mut spans);
        let turns = directions.iter().flat_map(|&from| directions.iter().map(move |&to| turn(lattice, from, to)));
        let mut headings = Self { turns: turns.collect(), spans, of_moves: Vec::new(), directions };
        headings.of_moves = move_set.spans().map(|(span, _)| headings.of_span(span)).collect();
        Some(headings)
    }

    pub fn len(&self) -> usize {
        self.directions.len()
    }

    pub fn all(&self) -> std::ops::Range<Heading> {
        0..self.len() as Heading
    }

    /// The heading of the move that covers a difference of centres, if there is one.
    #[inline]
    pub fn of_span(&self, span: Point) -> Option<Heading> {
        self.spans.binary_search_by_key(&span, |entry| entry.0).ok().map(|place| self.spans[place].1)
    }

    #[inline]
    pub fn of_move(&self, number: usize) -> Option<Heading> {
        self.of_moves[number]
    }

    /// The heading of a step. It goes by the ends alone, which are all that a path keeps, so a portal has
    /// none unless it leads to where a move does.
    #[inline]
    pub fn of_step(&self, geometry: &Geometry, from: Point, to: Point) -> Option<Heading> {
        let to = if geometry.wraps() { from + geometry.shortest_delta(from, to) } else { to };
        self.of_span(geometry.lattice.span(from, to))
    }

    pub fn direction(&self, heading: Heading) -> Point {
        self.directions[usize::from(heading)]
    }

    #[inline]
    pub fn turn(&self, from: Heading, to: Heading) -> f64 {
        self.turns[usize::from(from) * self.len() + usize::from(to)]
    }
}

/// The angle between two differences of centres, in units of 45 degrees, or of 60 on hexes. It is 0 if
/// either is zero.
pub(crate) fn turn(lattice: Lattice, from: Point, to: Point) -> f64 {
    let [from, to] = [from, to].map(Point::wide);
    let along = lattice.dot(from, to);
    let across = lattice.dot(from, from) * lattice.dot(to, to) - along * along;
    // The platform's own `atan2` may differ in the last bit.
    let angle = libm::atan2((across as f64).sqrt(), along as f64);
    let units = angle / if matches!(lattice, Lattice::Hex(_)) { FRAC_PI_3 } else { FRAC_PI_4 };
    if (units - units.round()).abs() < 1e-12 { units.round() } else { units }
}
