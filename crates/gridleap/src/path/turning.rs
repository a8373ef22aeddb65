//! What a path remembers of its query's turns and rounds, so that its cost stays right.

use super::Path;
use super::words::{join_float, split_float};
use crate::geometry::Lattice;
use crate::movement::{Heading, Headings, MAX_COST, turn};
use crate::scene::UnitScene;
use crate::step::{Meter, StateRules, StepRules, inconsistent};
use crate::{Point, Result, limits};

/// A path's own totals hold the turns between its moves. The turn before the first is added when they are read,
/// because it goes when the path is joined to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Turning {
    /// For one unit of turning.
    pub cost: f64,
    /// For the way there, and for the way back.
    ends: [End; 2],
}

/// Both are differences of centres, or zero for none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct End {
    facing: Point,
    first_move: Point,
}

impl Turning {
    /// How many words it is saved in.
    pub const WORDS: usize = 14;

    /// The cost of the turn before the first move.
    pub fn opening(&self, lattice: Lattice) -> f64 {
        self.cost * turn(lattice, self.ends[0].facing, self.ends[0].first_move)
    }

    pub fn reverse(&mut self) {
        self.ends.reverse();
    }

    /// Takes in a path that follows, and gives the cost of the turn between the two.
    pub fn append(&mut self, next: &Self, lattice: Lattice) -> f64 {
        let ([start, end], [next_start, next_end]) = (self.ends, next.ends);
        let or_else = |own: End, other: End| {
            if own.first_move == Point::ZERO { End { first_move: other.first_move, ..own } } else { own }
        };
        self.ends = [or_else(start, next_start), or_else(next_end, end)];
        self.cost * turn(lattice, -end.first_move, next_start.first_move)
    }

    pub fn to_words(self) -> impl Iterator<Item = i32> {
        let points = self.ends.into_iter().flat_map(|end| [end.facing, end.first_move]);
        split_float(self.cost).into_iter().chain(points.flat_map(<[i32; 3]>::from))
    }

    pub fn from_words(&[low, high, ref points @ ..]: &[i32; Self::WORDS]) -> Option<Self> {
        let cost = join_float(low, high);
        let point = |number: usize| Point::from(points.as_chunks::<3>().0[number]);
        let ends = [0, 2].map(|first| End { facing: point(first), first_move: point(first + 1) });
        let are_moves = points.iter().all(|along| along.unsigned_abs() <= limits::MAX_REACH as u32);
        (are_moves && limits::EXTRA_COSTS.contains(&cost)).then_some(Self { cost, ends })
    }
}

impl Path {
    /// Each leg's heading, unless it is a portal's, with its steps.
    fn headings(&self, unit: &UnitScene, headings: &Headings) -> impl Iterator<Item = (Option<Heading>, usize)> {
        self.legs.array_windows().map(move |&[from, leg]| {
            let (lattice, stride) = (self.space.lattice, self.space.stride(from.to, leg).unwrap_or_default());
            let next = lattice.after(from.to, stride);
            (headings.of_step(unit.geometry, from.to, next), leg.steps as usize)
        })
    }

    /// Adds the cost of its turns to a path that was priced step by step, if the rules give them one.
    #[inline]
    pub(crate) fn charge_turns(&mut self, unit: &UnitScene, rules: &StateRules, meter: &Meter) {
        if let (Some(cost), Some(headings)) = (rules.turn_cost, meter.headings(unit)) {
            self.charge(unit, headings, cost, meter.facing.map_or(Point::ZERO, |facing| headings.direction(facing)));
        }
    }

    /// The same for what is left of another path after some steps, which tell where the unit is facing.
    pub(super) fn charge_turns_after(&mut self, unit: &UnitScene, whole: &Self, walked: usize) -> Result<()> {
        let Some(turning) = &whole.turning else { return Ok(()) };
        let headings = StateRules::headings("a path whose turns cost something", unit)?;
        let (mut facing, mut left) = (turning.ends[0].facing, walked);
        for (heading, steps) in whole.headings(unit, headings) {
            facing = heading.filter(|_| left > 0).map_or(facing, |heading| headings.direction(heading));
            left = left.saturating_sub(steps);
        }
        self.charge(unit, headings, turning.cost, facing);
        Ok(())
    }

    fn charge(&mut self, unit: &UnitScene, headings: &Headings, cost: f64, facing: Point) {
        let (mut ends, mut turns) = (None, 0.0);
        for heading in self.headings(unit, headings).filter_map(|(heading, _)| heading) {
            let [first, last] = ends.unwrap_or([heading; 2]);
            (ends, turns) = (Some([first, heading]), turns + headings.turn(last, heading));
        }
        let [first, last] = ends.map_or([Point::ZERO; 2], |ends| ends.map(|heading| headings.direction(heading)));
        let ends = [End { facing, first_move: first }, End { facing: Point::ZERO, first_move: -last }];
        (self.cost, self.cost_back) = (self.cost + cost * turns, self.cost_back + cost * turns);
        self.turning = Some(Box::new(Turning { cost, ends }));
    }

    /// How many rounds a path of steps takes.
    pub(crate) fn rounds(&self, rules: &mut StepRules, meter: &Meter) -> Result<u64> {
        let headings = meter.headings(rules.unit);
        let (mut cost, mut facing) = (0, meter.facing);
        for (from, to) in self.walk().zip(self.walk().skip(1)) {
            let Some(step) = rules.step_taken(from, to) else { return rules.check().and(Err(inconsistent())) };
            let turn = headings.and_then(|headings| {
                let heading = headings.of_step(rules.geometry, from, to)?;
                Some(meter.turn(headings, facing.replace(heading)?, heading))
            });
            cost = meter.round_at(cost).after(step.fixed_cost + turn.unwrap_or(0));
            if cost > MAX_COST {
                return Err(inconsistent());
            }
        }
        Ok(meter.rounds(cost) as u64)
    }
}
