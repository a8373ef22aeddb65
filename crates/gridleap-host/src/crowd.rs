//! Crowds, live and planned. Units are numbered as the host numbers its lists.

use crate::arrays;
use crate::error::{Error, Result};
use crate::options::{Functions, PlanOptions};
use crate::searcher::Searcher;
use crate::space::count;
use gridleap::{Point, ProfiledMap};
use gridleap_crowd::{Plan, Planner, Status};

/// Units that move on one map without colliding. The calls that read the map take a searcher for it.
#[derive(Debug)]
pub struct Crowd {
    units: Box<gridleap_crowd::Crowd>,
    /// Whether it was made from the map itself rather than a profile.
    is_of_map: bool,
    first_number: usize,
    dimensions: usize,
}

/// A crowd's units in order of number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Positions {
    /// Their numbers.
    pub units: Vec<i32>,
    /// Where each is.
    pub cells: Vec<i32>,
}

impl<F: Functions> Searcher<'_, F> {
    fn for_crowd(&self) -> Result<ProfiledMap<'_>> {
        let map = self.source.map().map_err(|_| Error::conflict("a crowd", "a world"))?;
        Ok(self.profile.map_or(map.into(), |profile| profile.rules().on(map)))
    }

    /// An empty crowd.
    pub fn crowd(&self) -> Result<Crowd> {
        let (units, first_number) = (gridleap_crowd::Crowd::new(self.for_crowd()?)?, F::FIRST_INDEX);
        let (is_of_map, dimensions) = (self.profile.is_none(), self.source.space().dimensions);
        Ok(Crowd { units: Box::new(units.numbered_from(first_number)), is_of_map, first_number, dimensions })
    }

    /// Timed paths from each start to the goal in the same place, or to one goal for all.
    pub fn plan_crowd(&self, starts: &[Point], goals: &[Point], options: &PlanOptions) -> Result<Plan> {
        let planner = Planner::new().effort(options.effort.unwrap_or(0)).numbered_from(F::FIRST_INDEX);
        let goals = one_for_each(goals, starts.len());
        Ok(planner.cancel_flag(self.cancel.cloned()).plan_crowd(self.for_crowd()?, starts, goals)?)
    }
}

/// Repeats a lone goal.
fn one_for_each(goals: &[Point], units: usize) -> impl Iterator<Item = &Point> {
    goals.iter().cycle().take(if goals.len() == 1 { units } else { goals.len() })
}

fn number(unit: f64) -> Result<usize> {
    Ok(count("the unit", unit)?.try_into().unwrap_or(usize::MAX))
}

impl Crowd {
    /// The library's crowd.
    pub fn units(&self) -> &gridleap_crowd::Crowd {
        &self.units
    }

    /// Adds a unit that moves as the searcher does, and gives its number.
    pub fn add<F: Functions>(&mut self, on: &Searcher<F>, cell: Point) -> Result<usize> {
        Ok(match on.for_crowd()?.parts() {
            (map, _) if self.is_of_map && on.profile.is_none() => self.units.add(map, cell)?,
            (map, profile) => self.units.add_as(map, profile, cell)?,
        })
    }

    /// Takes a unit out.
    pub fn remove(&mut self, unit: f64) -> Result<()> {
        Ok(self.units.remove(number(unit)?)?)
    }

    /// Sends each unit to the goal in the same place, or all to one goal.
    pub fn send(&mut self, units: impl IntoIterator<Item = f64>, goals: &[Point]) -> Result<()> {
        let units = arrays::try_collect(units.into_iter().map(number))?;
        Ok(self.units.send_each(&units, one_for_each(goals, units.len()))?)
    }

    /// Runs one tick, and counts the units that have yet to come to rest.
    pub fn step<F: Functions>(&mut self, on: &Searcher<F>) -> Result<usize> {
        Ok(self.units.step(on.for_crowd()?.parts().0)?)
    }

    /// Where a unit is.
    pub fn position(&self, unit: f64) -> Result<Point> {
        Ok(self.units.position(number(unit)?)?)
    }

    /// How a unit stands towards its goal.
    pub fn status(&self, unit: f64) -> Result<Status> {
        Ok(self.units.status(number(unit)?)?)
    }

    /// Every unit and its position, as flat lists.
    pub fn positions(&self) -> Result<Positions> {
        let present =
            (self.first_number as i32..).zip(self.units.positions()).filter_map(|(unit, at)| Some((unit, at?)));
        let mut units = arrays::with_capacity(self.units.len())?;
        let cells = present.map(|(unit, at)| (units.push(unit), at).1);
        let cells = arrays::coordinates(self.units.len(), cells, self.dimensions)?;
        Ok(Positions { units, cells })
    }
}
