//! The definition of a legal step and of its cost. Fast engines precompute parts of this, and come
//! back to it wherever the ground is irregular.

mod passage;
mod prices;
mod ways;

use super::{Chart, View};
use crate::map::{Layer, Links, NO_LINKS};
use crate::moves::{Choice, Cost, Move, Rules};
use crate::space::{Geometry, Lattice};
use crate::{Bounds, Error, ErrorKind, Point, Result, limits};

/// One unit in a scene.
pub(crate) struct Walker<'a> {
    pub view: View<'a>,
    pub rules: &'a Rules,
    pub geometry: &'a Geometry,
    pub links: &'a Links,
    pub layer: Option<&'a Layer>,
    pub size: i32,
    /// The cell that counts as open even if it is not.
    pub start: Option<Point>,
    /// The positions that a shorter last step may lead to.
    pub goals: &'a [Point],
    pub chart: &'a mut Chart,
}

/// A step that the moves or a portal offer, before any look at the cells.
#[derive(Clone, Copy)]
pub(crate) struct Way<'a> {
    pub from: Point,
    pub to: Point,
    pub step: &'a Move,
    pub portal: bool,
}

/// A legal step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Price {
    pub units: Cost,
    pub cost: f64,
    /// The cost that the step would have the other way.
    pub cost_back: f64,
    pub length: f64,
}

impl<'a> Walker<'a> {
    /// A walker that has read nothing yet.
    #[inline]
    pub fn new(view: View<'a>, size: u32, chart: &'a mut Chart) -> Result<Self> {
        let rules = view.rules();
        if !(1..=limits::MAX_UNIT_SIZE).contains(&size) {
            let kind = if size == 0 { ErrorKind::Invalid } else { ErrorKind::TooLarge };
            return Err(Error::new(
                kind,
                format!("the unit size is {size}, but must be from 1 to {}", limits::MAX_UNIT_SIZE),
            ));
        }
        if size > 1 && rules.lattice != Lattice::Square {
            return Err(Error::conflict("a unit larger than a cell", &rules.movement));
        }
        match (rules.choice == Choice::Callback, view.choose_moves.is_some()) {
            (true, false) => {
                return Err(Error::invalid("moves given per cell need a callback that chooses among them"));
            }
            (false, true) => return Err(Error::conflict("a callback that chooses moves", "moves not given per cell")),
            _ => {}
        }
        if view.map().is_none() {
            chart.clear(rules.dimensions, rules.stays_close() || view.reader().is_some_and(|reader| reader.is_tiled()));
        }
        chart.failure = None;
        Ok(Self::resume(view, size as i32, chart))
    }

    /// The walker of a paused search.
    #[inline]
    pub fn resume(view: View<'a>, size: i32, chart: &'a mut Chart) -> Self {
        let (links, layer) = view.map().map_or((&NO_LINKS, None), |map| (&map.layout.links, Some(map.layer(size))));
        Self {
            view,
            rules: view.rules(),
            geometry: view.geometry(),
            links,
            layer,
            size,
            start: None,
            goals: &[],
            chart,
        }
    }

    /// The error that a callback has given since the last call, if any.
    #[inline]
    pub fn check(&mut self) -> Result<()> {
        self.chart.failure.take().map_or(Ok(()), Err)
    }

    pub fn fail(&mut self, error: Error) {
        self.chart.failure.get_or_insert(error);
    }

    /// Calls back, unless a callback has failed already.
    #[inline]
    fn ask<T>(&mut self, callback: impl FnOnce() -> Result<T>) -> Option<T> {
        self.chart.failure.is_none().then(callback)?.map_err(|error| self.fail(error)).ok()
    }

    /// The terrain cost of a cell on the map, if the unit fits there.
    #[inline(always)]
    pub fn fits(&mut self, cell: Point) -> Option<f64> {
        if let (Some(map), Some(layer)) = (self.view.map(), self.layer) {
            let index = map.layout.frame.index(cell);
            return layer.open.get(index).then(|| map.terrain.cost(index));
        }
        self.fits_in_world(cell)
    }

    fn fits_in_world(&mut self, cell: Point) -> Option<f64> {
        let reader = self.view.reader()?;
        if self.size > 1 {
            let body = Bounds::at(cell).grown(Point::ZERO, Point::splat(self.size - 1, self.rules.dimensions));
            body.cells().all(|cell| self.chart.cost(&reader, cell).is_some()).then_some(())?;
        }
        self.chart.cost(&reader, cell)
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
        match self.rules {
            _ if self.view.step_rule.is_some() => Err(Error::conflict(what, "a step rule")),
            rules if rules.has_step_size() => Err(Error::conflict(what, "a step size")),
            rules if !rules.is_standard() => Err(Error::conflict(what, &rules.movement)),
            _ => Ok(()),
        }
    }
}
