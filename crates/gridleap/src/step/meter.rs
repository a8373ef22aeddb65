//! The rules under which a step's cost depends on the steps before it: turns and rounds.

use crate::geometry::{HexLayout, Lattice};
use crate::movement::{Cost, Heading, Headings};
use crate::scene::UnitScene;
use crate::search::UNSEEN;
use crate::{Error, ErrorKind, Point, Result, limits};

/// Those rules as a query or a range asks for them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct StateRules {
    pub turn_cost: Option<f64>,
    pub facing: Option<Point>,
    pub fewest_turns: bool,
    pub points_per_round: Option<f64>,
}

impl StateRules {
    /// What errors call the rule about turns that is in force, if there is one.
    #[inline]
    fn turn_rule(&self) -> Option<&'static str> {
        self.turn_cost.map(|_| "`turn_cost`").or(self.fewest_turns.then_some("`fewest_turns`"))
    }

    /// Whether none of them is in force.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.name().is_none()
    }

    /// What errors call some rule that is in force, if there is one.
    #[inline]
    pub fn name(&self) -> Option<&'static str> {
        self.turn_rule().or(self.points_per_round.map(|_| "`points_per_round`")).or(self.facing.map(|_| "`facing`"))
    }

    /// The headings of a unit's moves, unless the ends of a step do not tell its direction, which `rule` needs.
    pub fn headings<'a>(rule: &str, unit: &UnitScene<'a>) -> Result<&'a Headings> {
        let move_set = unit.move_set;
        if move_set.stride > 1 {
            return Err(Error::conflict(rule, "a step size that does not divide a cell evenly"));
        }
        let laps = unit.geometry.laps();
        if (0..3).any(|axis| laps[axis] > 0 && move_set.moves().any(|step| 2 * step.delta[axis].abs() >= laps[axis])) {
            return Err(Error::conflict(rule, "a map that wraps round within two moves"));
        }
        let too_many = || format!("{rule} is limited to moves in {} directions", limits::MAX_DIRECTIONS);
        move_set.headings().ok_or_else(|| Error::new(ErrorKind::TooLarge, too_many()))
    }
}

/// The same rules, checked and in a search's own numbers.
///
/// With rounds, a search's cost counts the points that were lost as well as those that were spent. It then
/// tells both the round and what is left of it, and arriving earlier is never worse, so rounds need no states.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meter {
    /// For one unit of turning.
    turn_cost: f64,
    pub facing: Option<Heading>,
    /// For each round; 0 if there are no rounds.
    points: Cost,
    /// How far rounding may take steps that use exactly all the points past them.
    slack: Cost,
}

impl Meter {
    #[inline]
    pub fn new(rules: &StateRules, unit: &UnitScene, start: Point) -> Result<Self> {
        if rules.is_empty() { Ok(Self::default()) } else { Self::checked(rules, unit, start) }
    }

    fn checked(rules: &StateRules, unit: &UnitScene, start: Point) -> Result<Self> {
        let fixed = |name, value: Option<f64>, range| {
            value.map_or(Ok(0.0), |value| limits::check(name, value, range).map(|value| value * unit.move_set.scale))
        };
        let turn_cost = fixed("the cost of a turn", rules.turn_cost, limits::EXTRA_COSTS)?;
        let points = fixed("the number of points per round", rules.points_per_round, limits::POINTS)?.round() as Cost;
        let facing = match (rules.turn_rule(), rules.facing) {
            (None, None) => None,
            (None, Some(_)) => return Err(Error::invalid("`facing` needs `turn_cost` or `fewest_turns`")),
            (Some(rule), facing) => {
                let headings = StateRules::headings(rule, unit)?;
                facing.map(|facing| heading_of(facing, headings, unit.move_set.lattice, start)).transpose()?
            }
        };
        Ok(Self { turn_cost, facing, points, slack: tolerance(unit, points) })
    }

    #[inline]
    pub fn charges_turns(&self) -> bool {
        self.turn_cost > 0.0
    }

    /// The headings that tell states apart, if turns cost anything.
    #[inline]
    pub fn headings<'a>(&self, unit: &UnitScene<'a>) -> Option<&'a Headings> {
        self.charges_turns().then(|| unit.move_set.headings())?
    }

    #[inline]
    pub fn has_rounds(&self) -> bool {
        self.points > 0
    }

    /// Whether a step may cost more than it does alone.
    #[inline]
    pub fn is_running(&self) -> bool {
        self.charges_turns() || self.has_rounds()
    }

    #[inline]
    pub fn turn(&self, headings: &Headings, from: Heading, to: Heading) -> Cost {
        // Rounding up keeps the least turn dearer than none.
        (self.turn_cost * headings.turn(from, to)).ceil() as Cost
    }

    /// How many rounds a cost has begun.
    pub fn rounds(&self, cost: Cost) -> Cost {
        (cost + self.points - 1) / self.points
    }

    /// The round in which a step is first tried after a cost.
    #[inline]
    pub fn round_at(&self, cost: Cost) -> Round {
        let end = if self.has_rounds() { cost - cost % self.points + self.points } else { UNSEEN };
        Round { cost, end, points: self.points, slack: self.slack }
    }

    /// The greatest cost from which a step ends within a budget; negative if there is none.
    #[inline]
    pub fn latest_before(&self, budget: Cost, step: Cost) -> Cost {
        if !self.has_rounds() {
            return budget - step;
        }
        match budget % self.points {
            spent if step <= spent => budget - step,
            _ if step > self.points + self.slack => -1,
            // The step has to be the last of a round.
            spent => budget - spent - (step - self.slack).max(1),
        }
    }

    /// The greatest cost that only rounding can tell from this one.
    pub fn greatest_equal(&self, unit: &UnitScene, cost: Cost) -> Cost {
        let end = if self.has_rounds() { self.rounds(cost) * self.points } else { UNSEEN };
        (cost + tolerance(unit, cost)).min(end)
    }
}

/// Where a unit is in its round.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    cost: Cost,
    end: Cost,
    points: Cost,
    slack: Cost,
}

impl Round {
    /// The cost after one more step, or [`UNSEEN`] if no round has enough points for it.
    #[inline(always)]
    pub fn after(&self, step: Cost) -> Cost {
        let Self { cost, end, points, slack } = *self;
        let after_waiting = if step - slack <= points { end.wrapping_add(step.min(points)) } else { UNSEEN };
        std::hint::select_unpredictable(cost + step - slack <= end, (cost + step).min(end), after_waiting)
    }
}

/// The most by which the rounding of each step can make two ways of about this cost differ.
fn tolerance(unit: &UnitScene, cost: Cost) -> Cost {
    (cost as f64 * unit.relative_rounding()) as Cost
}

/// The heading of the move that an offset names. On hexes the offset is axial, as a footprint's are.
fn heading_of(facing: Point, headings: &Headings, lattice: Lattice, start: Point) -> Result<Heading> {
    let axial = Lattice::Hex(HexLayout::Axial);
    let span = || match lattice {
        Lattice::Hex(HexLayout::OddQ | HexLayout::EvenQ) => axial.centre(Point { x: facing.y, y: facing.x, ..facing }),
        Lattice::Hex(_) => axial.centre(facing),
        _ => lattice.centre(start + facing) - lattice.centre(start),
    };
    let is_near = <[i32; 3]>::from(facing).iter().all(|along| along.unsigned_abs() <= limits::MAX_REACH as u32);
    is_near.then(|| headings.of_span(span())).flatten().ok_or_else(|| {
        let hint = if matches!(lattice, Lattice::Hex(_)) { "; on hexes it is an axial offset" } else { "" };
        Error::invalid(format!("the facing {facing} is not one of the moves{hint}"))
    })
}
