//! The part of reaching a goal that needs a look at the scene: a function's answer, and a line of sight.

use super::{Goals, Listing};
use crate::scene::{Reader, UnitScene, WorldCache};
use crate::step::StepRules;
use crate::{Bounds, Point, Result};

/// What one search's tests have read. The search itself is using the cache of the world's cells.
#[derive(Debug, Default)]
pub(crate) struct GoalCaches {
    answers: WorldCache,
    cells: WorldCache,
}

impl GoalCaches {
    pub fn reset(&mut self, unit: &UnitScene) {
        self.answers.clear(unit.geometry.dimensions, true);
        unit.reset(&mut self.cells);
    }

    pub fn memory(&self) -> usize {
        self.answers.memory() + self.cells.memory()
    }
}

pub(crate) struct GoalTest<'a> {
    pub unit: &'a UnitScene<'a>,
    pub goals: &'a Goals,
    pub start: Option<Point>,
    /// They must have been reset for this scene.
    pub caches: &'a mut GoalCaches,
}

impl GoalTest<'_> {
    pub fn is_goal(&mut self, at: Point) -> bool {
        let goals = self.goals;
        goals.any_in_reach(at, &mut |goal| self.accepts(at, goal))
    }

    /// The closest goal that a unit at a position has reached, and among equals the first row by row.
    pub fn goal_reached(&mut self, at: Point) -> Option<Point> {
        let (goals, mut best) = (self.goals, None);
        goals.any_in_reach(at, &mut |goal| {
            let rank = (goals.squared_distance(at, goal), goal);
            if best.is_none_or(|best| rank < best) && self.accepts(at, goal) {
                best = Some(rank);
            }
            false
        });
        best.map(|(_, goal)| goal)
    }

    /// Whether a position that is in reach really is a goal, and is seen if it has to be.
    pub fn accepts(&mut self, at: Point, goal: Point) -> bool {
        let geometry = self.unit.geometry;
        let function = self.unit.callbacks.goal.filter(|_| self.goals.listing == Listing::ByFunction);
        let reader = function.map(|read| Reader { read, bounds: geometry.cells, cheapest: None });
        reader.is_none_or(|reader| self.caches.answers.cost(&reader, geometry.cell(goal)).is_some())
            && (!self.goals.needs_sight || self.sees(at, goal))
    }

    /// Whether some cell of the body is near enough to a goal and has a clear line to it.
    fn sees(&mut self, at: Point, goal: Point) -> bool {
        let Self { unit, goals, start, caches } = self;
        let geometry = unit.geometry;
        unit.with_one_cell(|eye| {
            let mut rules =
                StepRules { target: Some(geometry.cell(goal)), ..StepRules::new(eye, &mut caches.cells, *start) };
            let cell = geometry.cell(at);
            unit.body.cells(cell).filter_map(|part| geometry.place(at + (part - cell) * geometry.subdivisions)).any(
                |from| {
                    let across_seams = from + geometry.shortest_delta(from, goal);
                    geometry.squared_distance(goal, Bounds::at(geometry.lattice.centre(from)))
                        <= goals.within.unwrap_or(0)
                        && (rules.dearest_on_line(from, goal).is_some()
                            || across_seams != goal && rules.dearest_on_line(from, across_seams).is_some())
                },
            )
        })
    }

    /// The error that a callback has given, if any.
    pub fn check(&mut self) -> Result<()> {
        self.caches.answers.check().and(self.caches.cells.check())
    }
}
