//! What a step or a line costs.

use super::{Price, Walker, Way};
use crate::moves::{Choice, Cost, MAX_COST};
use crate::{Point, Result, limits};

impl<'a> Walker<'a> {
    /// The searched cost of a way, if it is legal.
    #[inline]
    pub fn units(&mut self, way: Way) -> Option<Cost> {
        self.units_knowing(false, way)
    }

    /// The same for a way of which it may be known that it `is_clear` of walls and edges.
    #[inline]
    pub fn units_knowing(&mut self, is_clear: bool, way: Way) -> Option<Cost> {
        let (terrain, extra) = self.surcharges(is_clear, way)?;
        Some(way.step.units_on(terrain) + if extra == 0.0 { 0 } else { self.rules.units(extra) })
    }

    /// What multiplies a legal way's cost, and what is added to it.
    #[inline]
    fn surcharges(&mut self, is_clear: bool, way @ Way { from, to, portal, .. }: Way) -> Option<(f64, f64)> {
        let terrain = self.terrain(to)?;
        (is_clear || self.is_clear(way)).then_some(())?;
        let terrain = if portal { 1.0 } else { terrain };
        let Some(rule) = self.view.step_rule else { return Some((terrain, 0.0)) };
        let (from, to) = (self.geometry.cell(from), self.geometry.cell(to));
        let extra = || rule(from, to)?.map(|extra| check_extra(extra, from, to)).transpose();
        Some((terrain, if from == to { 0.0 } else { self.ask(extra)?? }))
    }

    fn checked_price(&mut self, way: Way) -> Option<Price> {
        self.surcharges(false, way).map(|(terrain, extra)| self.price(way, terrain, extra))
    }

    /// A straight line at any angle, which costs its length times the dearest cell it enters.
    pub fn segment(&mut self, from: Point, to: Point) -> Option<Price> {
        let dearest = self.dearest_on_line(from, to)?;
        let line = self.rules.line(to - from, self.rules.lattice.distance(from, to));
        let cost_back = line.cost * self.terrain(from).map_or(dearest, |first| first.max(dearest));
        Some(Price {
            units: line.units_on(dearest).min(MAX_COST),
            cost: line.cost * dearest,
            cost_back,
            length: line.length,
        })
    }

    /// The cheapest legal step from one position to another.
    pub fn step(&mut self, from: Point, to: Point) -> Option<Price> {
        if self.ends_name_the_move() {
            return self.way_between(from, to).and_then(|way| self.checked_price(way));
        }
        let mut best: Option<Price> = None;
        self.ways_from(from, |walker, way| {
            let price = Some(way).filter(|way| way.to == to).and_then(|way| walker.checked_price(way));
            best = best.into_iter().chain(price).min_by_key(|price| price.units);
        });
        best
    }

    #[inline]
    fn ends_name_the_move(&self) -> bool {
        let plain = self.view.step_rule.is_none() && !self.links.has_portals() && !self.geometry.wraps();
        plain && self.rules.stride == 1 && self.rules.unambiguous
    }

    #[inline]
    fn way_between(&self, from: Point, to: Point) -> Option<Way<'a>> {
        let step = self.rules.lists[self.rules.list_at(from)].iter().find(|step| step.delta == to - from)?;
        self.way(from, step)
    }

    /// Whether equal steps on equal terrain cost the same everywhere.
    pub fn prices_by_move_and_terrain(&self) -> bool {
        (self.rules.is_standard() || self.rules.choice == Choice::Fixed) && self.ends_name_the_move()
    }

    /// [`Self::step`] for one that a search took, which need not be checked again if it can be named.
    #[inline]
    pub fn step_taken(&mut self, from: Point, to: Point) -> Option<Price> {
        if !self.ends_name_the_move() {
            return self.step(from, to);
        }
        let (way, terrain) = (self.way_between(from, to)?, self.terrain(to)?);
        Some(self.price(way, terrain, 0.0))
    }

    #[inline]
    fn price(&mut self, Way { from, step, portal, .. }: Way, terrain: f64, extra: f64) -> Price {
        let behind = if portal { 1.0 } else { self.terrain(from).unwrap_or(terrain) };
        let (cost, cost_back) = (step.cost * terrain + extra, step.cost * behind + extra);
        Price { units: step.units_on(terrain) + self.rules.units(extra), cost, cost_back, length: step.length }
    }
}

#[inline]
fn check_extra(extra: f64, from: Point, to: Point) -> Result<f64> {
    match limits::EXTRA_COSTS.contains(&extra) {
        true => Ok(extra),
        false => limits::check(&format!("the extra cost of the step from {from} to {to}"), extra, limits::EXTRA_COSTS),
    }
}
