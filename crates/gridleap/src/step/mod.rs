//! The definition of a legal step and of its cost. Fast engines precompute parts of this, and come
//! back to it wherever their tables do not hold.

mod candidates;
mod lines;
mod meter;
mod passage;
mod prices;
mod walker;

pub(crate) use meter::{Meter, StateRules};

use crate::geometry::Geometry;
use crate::movement::{Cost, Move, MoveSet};
use crate::scene::{UnitScene, WorldCache};
use crate::{Action, Error, ErrorKind, Point, Result};

/// Judges one unit's steps. A failed callback makes a step illegal until [`Self::check`] reports it.
pub(crate) struct StepRules<'a> {
    pub unit: &'a UnitScene<'a>,
    pub move_set: &'a MoveSet,
    pub geometry: &'a Geometry,
    /// The cell that counts as open even if it is not.
    pub start: Option<Point>,
    /// A second such cell: the target of a line of sight.
    pub target: Option<Point>,
    /// The positions that a shorter last step may lead to.
    pub goals: &'a [Point],
    pub cache: &'a mut WorldCache,
}

/// A step that the moves or a portal offer, before any look at the cells.
#[derive(Clone, Copy)]
pub(crate) struct CandidateStep<'a> {
    pub from: Point,
    pub to: Point,
    pub step: &'a Move,
    pub portal: bool,
}

/// What a legal step costs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Price {
    pub fixed_cost: Cost,
    pub cost: f64,
    /// The cost that the step would have the other way.
    pub cost_back: f64,
    pub length: f64,
    pub action: Action,
}

impl<'a> StepRules<'a> {
    /// `cache` must have been [reset](UnitScene::reset) for this scene.
    #[inline]
    pub fn new(unit: &'a UnitScene, cache: &'a mut WorldCache, start: Option<Point>) -> Self {
        Self { unit, move_set: unit.move_set, geometry: unit.geometry, start, target: None, goals: &[], cache }
    }

    /// Lets a shorter last step lead to these positions, if the moves are long enough to need one.
    #[inline]
    pub fn with_goals(self, goals: &'a [Point]) -> Self {
        Self { goals: if self.move_set.stride > 1 { goals } else { &[] }, ..self }
    }

    /// The error that has come up since the last call, if any.
    #[inline]
    pub fn check(&mut self) -> Result<()> {
        self.cache.check()
    }

    pub fn fail(&mut self, error: Error) {
        self.cache.failure.get_or_insert(error);
    }

    /// Does something that may fail, unless something has failed already.
    #[inline]
    pub fn attempt<T>(&mut self, action: impl FnOnce() -> Result<T>) -> Option<T> {
        self.cache.failure.is_none().then(action)?.map_err(|error| self.fail(error)).ok()
    }

    /// The terrain cost of a cell on the map, if the unit fits there.
    #[inline(always)]
    pub fn fits(&mut self, cell: Point) -> Option<f64> {
        if let Some(gait) = self.unit.gait {
            return self.stands(gait, cell);
        }
        if self.unit.overlay.is_some() && self.is_avoided(cell) {
            return None;
        }
        let Some(map) = self.unit.map else { return self.fits_in_world(cell) };
        let index = map.padded.index(cell);
        map.fits.get(index).then(|| map.terrain.cost(index))
    }

    #[inline(never)]
    fn is_avoided(&self, cell: Point) -> bool {
        self.unit.overlay.is_some_and(|overlay| overlay.blocks(self.geometry, self.unit.body, cell, self.start))
    }

    /// What the overlay adds to a step into a cell on the map.
    #[inline(always)]
    pub fn extra_cost(&self, cell: Point) -> f64 {
        self.unit.overlay.map_or(0.0, |overlay| overlay.extra_cost(self.geometry, self.unit.body, cell))
    }

    fn fits_in_world(&mut self, cell: Point) -> Option<f64> {
        let (reader, body) = (self.unit.reader.as_ref()?, self.unit.body);
        if body.is_one_cell() {
            return self.cache.cost(reader, cell);
        }
        reader.bounds.contains(cell).then_some(())?;
        body.cells(cell).try_fold(0f64, |dearest, cell| Some(dearest.max(self.cache.cost(reader, cell)?)))
    }

    /// The terrain cost at a position on the map, if the unit may be there.
    #[inline(always)]
    pub fn terrain(&mut self, position: Point) -> Option<f64> {
        let cell = self.geometry.cell(position);
        self.fits(cell)
            .or_else(|| (self.start == Some(cell) || self.target == Some(cell)).then(|| self.unit.cheapest.max(1.0)))
    }

    /// The same for a position that may lie past a seam or off the map.
    #[inline(always)]
    fn terrain_anywhere(&mut self, position: Point) -> Option<f64> {
        self.terrain(self.geometry.place(position)?)
    }

    /// Refuses straight lines at any angle, asked for as `what`, where they would ignore a rule.
    pub fn allow_any_angle(&self, what: &str) -> Result<()> {
        match self.move_set {
            _ if self.unit.callbacks.step_rule.is_some() => Err(Error::conflict(what, "a step rule")),
            move_set if move_set.has_step_size() => Err(Error::conflict(what, "a step size")),
            move_set if !move_set.is_standard() => Err(Error::conflict(what, &move_set.movement)),
            _ => Ok(()),
        }
    }
}

/// The error for a step that a search took and that is not legal when its path is priced.
pub(crate) fn inconsistent() -> Error {
    Error::new(ErrorKind::MapChanged, "a callback changed its answer during the search")
}
