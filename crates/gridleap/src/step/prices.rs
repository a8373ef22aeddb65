//! What a step or a line costs.

use super::{CandidateStep, Price, StepRules};
use crate::geometry::Lattice;
use crate::movement::{Choice, Cost};
use crate::profile::UnitMap;
use crate::{Action, Point, Result, limits};

impl<'a> StepRules<'a> {
    /// The searched cost of a step, if it is legal.
    #[inline]
    pub fn fixed_cost(&mut self, candidate: CandidateStep) -> Option<Cost> {
        self.fixed_cost_knowing(false, candidate)
    }

    /// The same for a step of which it may be known that it `is_clear` of walls and edges.
    #[inline]
    pub fn fixed_cost_knowing(&mut self, is_clear: bool, candidate: CandidateStep) -> Option<Cost> {
        let (terrain, extra) = self.surcharges(is_clear, candidate)?;
        Some(candidate.step.fixed_cost_on(terrain) + if extra == 0.0 { 0 } else { self.move_set.to_fixed(extra) })
    }

    /// What multiplies a legal step's cost, and what is added to it.
    #[inline]
    fn surcharges(
        &mut self,
        is_clear: bool,
        candidate @ CandidateStep { from, to, portal, .. }: CandidateStep,
    ) -> Option<(f64, f64)> {
        let terrain = self.terrain(to)?;
        (is_clear || self.is_clear(candidate)).then_some(())?;
        let terrain = if portal { 1.0 } else { terrain };
        if self.unit.callbacks.step_rule.is_none() && self.unit.overlay.is_none() {
            return Some((terrain, 0.0));
        }
        Some((terrain, self.added_cost(self.geometry.cell(from), self.geometry.cell(to))?))
    }

    /// What the step rule and the overlay add to a step between two cells, unless the rule forbids it.
    #[inline]
    fn added_cost(&mut self, from: Point, to: Point) -> Option<f64> {
        let known_rule = || self.unit.trust.step_rule.filter(|_| self.unit.knows(to));
        let ruled = match self.unit.callbacks.step_rule.or_else(known_rule) {
            _ if from == to => return Some(0.0),
            Some(rule) => self.attempt(|| rule(from, to)?.map(|extra| check_extra(extra, from, to)).transpose())??,
            None => 0.0,
        };
        Some(ruled + self.extra_cost(to))
    }

    fn checked_price(&mut self, candidate: CandidateStep) -> Option<Price> {
        self.surcharges(false, candidate).map(|(terrain, extra)| self.price(candidate, terrain, extra))
    }

    /// The cheapest legal step from one position to another.
    pub fn step(&mut self, from: Point, to: Point) -> Option<Price> {
        if self.ends_name_the_move_from(from) {
            return self.candidate_between(from, to).and_then(|candidate| self.checked_price(candidate));
        }
        let mut best: Option<Price> = None;
        self.candidates_from(from, |rules, candidate| {
            let price = Some(candidate)
                .filter(|candidate| candidate.to == to)
                .and_then(|candidate| rules.checked_price(candidate));
            best = best.into_iter().chain(price).min_by_key(|price| price.fixed_cost);
        });
        best
    }

    #[inline]
    fn ends_name_the_move(&self) -> bool {
        let plain = self.unit.callbacks.step_rule.is_none()
            && !self.unit.has_extra_costs()
            && !self.unit.links.has_portals()
            && !self.geometry.wraps();
        plain && self.move_set.stride == 1 && self.move_set.unambiguous
    }

    /// Whether no two steps from a position lead to the same one, or across a seam.
    #[inline]
    fn ends_name_the_move_from(&self, from: Point) -> bool {
        let has_links = self.unit.links.has_portals() || self.geometry.wraps();
        let is_regular = |map: &UnitMap| {
            self.move_set.is_standard()
                && self.geometry.cells.contains(from)
                && !map.is_irregular(map.padded.index(from))
        };
        self.move_set.stride == 1 && self.move_set.unambiguous && (!has_links || self.unit.map.is_some_and(is_regular))
    }

    #[inline]
    fn candidate_between(&self, from: Point, to: Point) -> Option<CandidateStep<'a>> {
        let step = self.move_set.lists[self.move_set.list_at(from)].iter().find(|step| step.delta == to - from)?;
        self.candidate(from, step)
    }

    /// Whether equal steps on equal terrain cost the same everywhere.
    pub fn prices_by_move_and_terrain(&self) -> bool {
        (self.move_set.is_standard() || self.move_set.choice == Choice::Fixed) && self.ends_name_the_move()
    }

    /// [`Self::step`] for one that a search took, which need not be checked again if it can be named.
    #[inline]
    pub fn step_taken(&mut self, from: Point, to: Point) -> Option<Price> {
        if !self.ends_name_the_move() {
            return self.step(from, to);
        }
        let (candidate, terrain) = (self.candidate_between(from, to)?, self.terrain(to)?);
        Some(self.price(candidate, terrain, 0.0))
    }

    #[inline]
    fn action(&self, CandidateStep { from, to, step, portal }: CandidateStep) -> Action {
        match self.unit.gait {
            _ if portal => Action::Portal,
            _ if to != from + step.delta => Action::Wrap,
            Some(gait) if gait.across(step.delta).reach() > 1 => Action::Jump,
            Some(gait) if gait.rise(step.delta) > 0 => Action::Climb,
            Some(gait) if gait.rise(step.delta) < 0 => Action::Drop,
            // The steps on a staggered map are leaps only to the rules.
            None if step.leap && self.move_set.lattice == Lattice::Square => Action::Leap,
            _ => Action::Step,
        }
    }

    #[inline]
    fn price(
        &mut self,
        candidate @ CandidateStep { from, step, portal, .. }: CandidateStep,
        terrain: f64,
        extra: f64,
    ) -> Price {
        let behind = if portal { 1.0 } else { self.terrain(from).unwrap_or(terrain) };
        let (cost, cost_back) = (step.cost * terrain + extra, step.cost * behind + extra);
        Price {
            fixed_cost: step.fixed_cost_on(terrain) + self.move_set.to_fixed(extra),
            cost,
            cost_back,
            length: step.length,
            action: self.action(candidate),
        }
    }
}

#[inline]
fn check_extra(extra: f64, from: Point, to: Point) -> Result<f64> {
    match limits::EXTRA_COSTS.contains(&extra) {
        true => Ok(extra),
        false => limits::check(&format!("the extra cost of the step from {from} to {to}"), extra, limits::EXTRA_COSTS),
    }
}
