//! The moves of a walker, and the estimate that they allow.

use super::Walker;
use super::pattern::Pattern;
use super::{Cost, Metric, Move, Movement, Offset};
use crate::{Bounds, Error, ErrorKind, Point, Result, limits};

/// A [`Walker`], checked and worked out for a number of dimensions.
#[derive(Debug)]
pub(crate) struct Gait {
    pub up: Point,
    pub height: i32,
    pub ladders: Vec<u8>,
    /// The list of moves begins with those into each other column, from the highest landing to the lowest. These
    /// are the moves for one column, and for all.
    pub per_column: usize,
    pub into_columns: usize,
    /// The offsets from a position of the cells on which a move out of it or into it can depend, and the reverse.
    pub extent: Bounds,
}

impl Gait {
    /// The gait and its moves, unless the walker or the rest of its movement makes no sense.
    #[inline(never)]
    pub(super) fn new(walker: &Walker, movement: &Movement, dimensions: usize) -> Result<(Self, Vec<Offset>)> {
        let has_diagonals = match movement.pattern {
            _ if movement.step_size != 1.0 => return Err(Error::conflict("a walker", "a step size")),
            _ if movement.step_costs.is_some() => return Err(Error::conflict("a walker", "step costs")),
            Pattern::Neighbours { dimensions: None | Some(2), axes } => axes > 1,
            _ => return Err(Error::conflict("a walker", format!("{}; its moves are 4 or 8", movement.pattern_name()))),
        };
        let up = walker.up_in(dimensions).offset();
        if up.z != 0 && dimensions == 2 {
            let walker = format!("a walker whose `up` is {}", walker.up_in(dimensions));
            return Err(Error::conflict(walker, "a flat map, on which the top of the screen is -y"));
        }
        let checked = |name: &str, value: u32, least: f64, most: u32| {
            limits::check(&format!("a walker's {name}"), value.into(), least..=most.into()).map(|_| value as i32)
        };
        let reach = |name: &str, value: u32| checked(name, value, 0.0, limits::MAX_REACH as u32);
        let height = checked("height", walker.height, 1.0, limits::MAX_UNIT_SIZE)?;
        let (climb, drop, gap) =
            (reach("climb", walker.climb)?, reach("drop", walker.drop)?, reach("gap", walker.gap)?);

        let ground = Point::splat(1, dimensions) - up.map(i32::abs);
        let across = |axes: usize| Bounds::new(-ground, ground).cells().filter(move |side| side.axes() == axes);
        let per_column = (climb + drop + 1) as usize;
        let into_columns = per_column * across(1).count() * (gap + 1) as usize;
        if into_columns > limits::MAX_WALKER_MOVES {
            let most = limits::MAX_WALKER_MOVES;
            let message = format!("a walker's climb, drop and gap make {into_columns} moves, past the limit of {most}");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        // Among equals the move that is offered last is tried first, so jumps come before steps.
        let columns = (1..=gap + 1).rev().flat_map(|span| across(1).map(move |side| side * span));
        let deltas = columns
            .flat_map(|column| (-drop..=climb).rev().map(move |rise| column + up * rise))
            .chain([up, -up].into_iter().filter(|_| !walker.ladders.is_empty()))
            .chain(across(2).filter(|_| has_diagonals));
        let extent = ground * (gap + 1) + up.map(i32::abs) * (climb.max(drop).max(1) + height);
        let (ladders, extent) = (walker.ladders.clone(), Bounds::new(-extent, extent));
        let offsets = deltas.map(|delta| Offset::new(delta, dimensions).leap()).collect();
        Ok((Self { up, height, ladders, per_column, into_columns, extent }, offsets))
    }

    /// How much higher a move lands.
    #[inline]
    pub fn rise(&self, delta: Point) -> i32 {
        delta.x * self.up.x + delta.y * self.up.y + delta.z * self.up.z
    }

    /// The part of a move that goes across the ground.
    #[inline]
    pub fn across(&self, delta: Point) -> Point {
        delta - self.up * self.rise(delta)
    }

    /// Makes each jump dearer by a hair, so that steps win where they cost the same.
    pub(super) fn separate_ties(&self, moves: &mut [Move]) {
        moves.iter_mut().filter(|step| self.across(step.delta).reach() > 1).for_each(|jump| jump.fixed_cost += 2);
    }

    /// A bound on the cost of covering a distance. Each plane weighs the ground in its own way, and gives the
    /// height as much weight as the moves then leave for it.
    #[inline(never)]
    pub(super) fn metric(&self, moves: &[Move]) -> Metric {
        let level =
            |axes: usize| moves.iter().filter(move |step| self.rise(step.delta) == 0 && step.delta.axes() == axes);
        let straight = level(1).map(|step| step.fixed_cost).min().unwrap_or(0);
        let diagonal = level(2).next().map_or(2 * straight, |step| step.fixed_cost);
        let slanting = straight * 707 / 1000;
        let (side, vertical) = (diagonal - straight, (0..3).position(|axis| self.up[axis] != 0).unwrap_or(0));
        let grounds = [[straight, side], [side, straight], [slanting; 2], [straight / 3; 2]];
        let planes = grounds.map(|ground: [Cost; 2]| {
            let mut plane = [0; 3];
            (0..3).filter(|&axis| axis != vertical).zip(ground).for_each(|(axis, weight)| plane[axis] = weight);
            let left_for_height = |step: &Move| {
                let across: Cost = (0..3).map(|axis| plane[axis] * Cost::from(step.delta[axis].abs())).sum();
                (step.fixed_cost - across).checked_div(step.delta[vertical].abs().into())
            };
            plane[vertical] = moves.iter().filter_map(left_for_height).min().unwrap_or(0);
            plane
        });
        Metric::Planes { planes: planes.into(), signed: false, factor: 1.0 }
    }
}
