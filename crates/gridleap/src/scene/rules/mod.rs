//! The definition of a legal step and of its cost. Fast engines precompute parts of this, and come
//! back to it wherever the ground is irregular.

mod passage;
mod prices;
mod ways;

use super::{View, WorldCache};
use crate::geometry::{Geometry, Lattice};
use crate::map::{Layer, Links, NO_LINKS};
use crate::movement::{Choice, Cost, Move, MoveSet};
use crate::{Bounds, Error, ErrorKind, Point, Result, limits};

/// One unit in a scene.
pub(crate) struct StepRules<'a> {
    pub view: View<'a>,
    pub move_set: &'a MoveSet,
    pub geometry: &'a Geometry,
    pub links: &'a Links,
    pub layer: Option<&'a Layer>,
    pub size: i32,
    /// The cell that counts as open even if it is not.
    pub start: Option<Point>,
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

/// A legal step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Price {
    pub fixed_cost: Cost,
    pub cost: f64,
    /// The cost that the step would have the other way.
    pub cost_back: f64,
    pub length: f64,
}

impl<'a> StepRules<'a> {
    /// A walker that has read nothing yet.
    #[inline]
    pub fn new(view: View<'a>, size: u32, cache: &'a mut WorldCache) -> Result<Self> {
        let move_set = view.move_set();
        if !(1..=limits::MAX_UNIT_SIZE).contains(&size) {
            let kind = if size == 0 { ErrorKind::Invalid } else { ErrorKind::TooLarge };
            return Err(Error::new(
                kind,
                format!("the unit size is {size}, but must be from 1 to {}", limits::MAX_UNIT_SIZE),
            ));
        }
        if size > 1 && move_set.lattice != Lattice::Square {
            return Err(Error::conflict("a unit larger than a cell", &move_set.movement));
        }
        match (move_set.choice == Choice::Callback, view.choose_moves.is_some()) {
            (true, false) => {
                return Err(Error::invalid("moves given per cell need a callback that chooses among them"));
            }
            (false, true) => return Err(Error::conflict("a callback that chooses moves", "moves not given per cell")),
            _ => {}
        }
        if view.map().is_none() {
            cache.clear(
                move_set.dimensions,
                move_set.stays_close() || view.reader().is_some_and(|reader| reader.is_tiled()),
            );
        }
        cache.failure = None;
        Ok(Self::resume(view, size as i32, cache))
    }

    /// The walker of a paused search.
    #[inline]
    pub fn resume(view: View<'a>, size: i32, cache: &'a mut WorldCache) -> Self {
        let (links, layer) = view.map().map_or((&NO_LINKS, None), |map| (&map.layout.links, Some(map.layer(size))));
        Self {
            view,
            move_set: view.move_set(),
            geometry: view.geometry(),
            links,
            layer,
            size,
            start: None,
            goals: &[],
            cache,
        }
    }

    /// The error that a callback has given since the last call, if any.
    #[inline]
    pub fn check(&mut self) -> Result<()> {
        self.cache.failure.take().map_or(Ok(()), Err)
    }

    pub fn fail(&mut self, error: Error) {
        self.cache.failure.get_or_insert(error);
    }

    /// Calls back, unless a callback has failed already.
    #[inline]
    fn ask<T>(&mut self, callback: impl FnOnce() -> Result<T>) -> Option<T> {
        self.cache.failure.is_none().then(callback)?.map_err(|error| self.fail(error)).ok()
    }

    /// The terrain cost of a cell on the map, if the unit fits there.
    #[inline(always)]
    pub fn fits(&mut self, cell: Point) -> Option<f64> {
        if let (Some(map), Some(layer)) = (self.view.map(), self.layer) {
            let index = map.layout.padded.index(cell);
            return layer.open.get(index).then(|| map.terrain.cost(index));
        }
        self.fits_in_world(cell)
    }

    fn fits_in_world(&mut self, cell: Point) -> Option<f64> {
        let reader = self.view.reader()?;
        if self.size > 1 {
            let body = Bounds::at(cell).grown(Point::ZERO, Point::splat(self.size - 1, self.move_set.dimensions));
            body.cells().all(|cell| self.cache.cost(&reader, cell).is_some()).then_some(())?;
        }
        self.cache.cost(&reader, cell)
    }

    /// The terrain cost at a position on the map, if the unit may be there.
    #[inline(always)]
    pub fn terrain(&mut self, position: Point) -> Option<f64> {
        let cell = self.geometry.cell(position);
        self.fits(cell).or_else(|| (self.start == Some(cell)).then(|| self.view.cheapest().max(1.0)))
    }

    /// The same for a position that may lie past a seam or off the map.
    #[inline(always)]
    fn terrain_anywhere(&mut self, position: Point) -> Option<f64> {
        self.terrain(self.geometry.place(position)?)
    }

    /// Refuses straight lines at any angle, asked for as `what`, where they would ignore a rule.
    pub fn allow_any_angle(&self, what: &str) -> Result<()> {
        match self.move_set {
            _ if self.view.step_rule.is_some() => Err(Error::conflict(what, "a step rule")),
            move_set if move_set.has_step_size() => Err(Error::conflict(what, "a step size")),
            move_set if !move_set.is_standard() => Err(Error::conflict(what, &move_set.movement)),
            _ => Ok(()),
        }
    }
}
