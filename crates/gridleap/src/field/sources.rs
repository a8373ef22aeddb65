//! A flow field's goals, and the positions at which they end a unit's way.

use super::labels::Label;
use crate::geometry::Geometry;
use crate::memory::{TryGrow, bytes_of, collected, copied};
use crate::movement::Cost;
use crate::planner::{check_reach, for_each_near};
use crate::scene::UnitScene;
use crate::search::{GoalCaches, GoalTest, Goals};
use crate::sort::sort_by_key;
use crate::{Bounds, CellSet, Point, Result, Spread, limits};

/// Each position at which a way may end, with the cost of ending there; sorted.
pub(super) type Sources = Vec<(Point, Cost)>;

#[derive(Debug)]
pub(super) struct ValuedGoals {
    /// Sorted, and each cell only once.
    goals: Vec<(Point, f64)>,
    /// Whether they have changed since their sources were listed.
    pub are_changed: bool,
}

impl ValuedGoals {
    /// A cell that is given twice has the lesser value.
    pub fn new(spread: &Spread, geometry: &Geometry) -> Result<Self> {
        let values = spread.values.iter().copied().chain(std::iter::repeat(0.0));
        let mut goals = collected(spread.cells.iter().copied().zip(values))?;
        goals.iter().try_for_each(|&(cell, value)| check(geometry, cell, value))?;
        sort_by_key(&mut goals, |goal| (goal.0, goal.1.to_bits()));
        goals.dedup_by(|later, kept| {
            later.0 == kept.0 && {
                kept.1 = kept.1.min(later.1);
                true
            }
        });
        Ok(Self { goals, are_changed: true })
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { goals: copied(&self.goals)?, ..*self })
    }

    /// Adds, changes or with `None` removes a goal, and returns the value that it had.
    pub fn set(&mut self, geometry: &Geometry, cell: Point, value: Option<f64>) -> Result<Option<f64>> {
        check(geometry, cell, value.unwrap_or(0.0))?;
        self.goals.try_reserve(1)?;
        let place = self.goals.partition_point(|goal| goal.0 < cell);
        let old = self.goals.get(place).filter(|goal| goal.0 == cell).map(|goal| goal.1);
        self.goals.splice(place..place + usize::from(old.is_some()), value.map(|value| (cell, value)));
        self.are_changed |= old != value;
        Ok(old)
    }

    /// Whether a change in an area can bear on which positions see a goal.
    pub fn may_be_hidden_by(&self, unit: &UnitScene, spread: &Spread, area: Bounds) -> bool {
        let mut near = unit.geometry.pieces(unit.around_sight(area, spread.within));
        spread.in_sight && near.any(|near| self.goals.iter().any(|goal| near.contains(goal.0)))
    }

    /// The unit need not fit at a source.
    pub fn sources(&self, unit: &UnitScene, spread: &Spread) -> Result<Sources> {
        let cost = |value: f64| Label::BIAS + unit.move_set.to_fixed(value.abs()) * value.signum() as Cost;
        let mut valued = collected(self.goals.iter().map(|&(cell, value)| (cell, cost(value))))?;
        if check_reach(unit, spread.within, spread.in_sight, true)? == 0.0 {
            return Ok(valued);
        }
        let (mut reach, mut caches) = (Goals::default(), GoalCaches::default());
        reach.reset(unit.geometry, spread.within, unit.body)?;
        reach.needs_sight = spread.in_sight;
        caches.reset(unit);
        let mut test = GoalTest { unit, goals: &reach, start: None, caches: &mut caches };
        let (mut sources, mut added) = (Vec::new(), CellSet::new());
        // A position that has several goals in reach goes by the least value.
        sort_by_key(&mut valued, |&(cell, cost)| (cost, cell));
        for (goal, cost) in valued {
            for_each_near(&reach, unit, goal, |at| {
                let is_source = !added.contains(at) && reach.reaches(at, goal) && test.accepts(at, goal);
                sources.try_extend((is_source && added.add(at)).then_some((at, cost)))
            })?;
        }
        sort_by_key(&mut sources, |&source| source);
        test.check().map(|()| sources)
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.goals)
    }
}

fn check(geometry: &Geometry, cell: Point, value: f64) -> Result<()> {
    geometry.position("the goal", cell)?;
    if !limits::GOAL_VALUES.contains(&value) {
        limits::check(&format!("the value of the goal {cell}"), value, limits::GOAL_VALUES)?;
    }
    Ok(())
}

/// The cost of ending at a position, if it is a source.
#[inline]
pub(super) fn cost_at(sources: &[(Point, Cost)], at: Point) -> Option<Cost> {
    sources.binary_search_by_key(&at, |source| source.0).ok().map(|place| sources[place].1)
}
