//! The steps that the moves and portals offer.

use super::{CandidateStep, StepRules};
use crate::movement::Move;
use crate::{Error, Point};

impl<'a> StepRules<'a> {
    #[inline]
    fn list_at(&mut self, position: Point) -> Option<usize> {
        let Some(choose) = self.unit.callbacks.choose_moves else { return Some(self.move_set.list_at(position)) };
        let (cell, lists) = (self.geometry.cell(position), self.move_set.lists.len());
        self.attempt(|| match choose(cell)? {
            list if list < lists => Ok(list),
            list => Err(Error::invalid(format!("cell {cell} chose list {list} of moves, but there are only {lists}"))),
        })
    }

    /// The moves of a position.
    #[inline]
    pub fn moves_at(&mut self, position: Point) -> &'a [Move] {
        self.list_at(position).map_or(&[], |list| &self.move_set.lists[list])
    }

    /// One of those as a step, unless it leaves the map.
    #[inline(always)]
    pub fn candidate<'m>(&self, from: Point, step: &'m Move) -> Option<CandidateStep<'m>> {
        self.geometry.place(from + step.delta).map(|to| CandidateStep { from, to, step, portal: false })
    }

    /// Visits each step out of a position.
    #[inline]
    pub fn candidates_from(&mut self, from: Point, mut visit: impl FnMut(&mut Self, CandidateStep)) {
        if let Some(gait) = self.unit.gait {
            self.walker_candidates(gait, (from, false), &mut |rules, _, candidate| visit(rules, candidate));
            return self.extra_candidates_from(from, &mut visit);
        }
        for step in self.moves_at(from) {
            if let Some(candidate) = self.candidate(from, step) {
                visit(self, candidate);
            }
        }
        self.extra_candidates_from(from, &mut visit);
    }

    /// Visits the steps out of a position that are not among its moves.
    #[inline(always)]
    pub fn extra_candidates_from(&mut self, from: Point, visit: &mut dyn FnMut(&mut Self, CandidateStep)) {
        if self.move_set.stride > 1 || self.unit.links.has_portals() {
            self.extra_candidates(from, false, visit);
        }
    }

    /// Visits each step into a position from one where the unit fits.
    pub fn candidates_into(&mut self, to: Point, mut visit: impl FnMut(&mut Self, CandidateStep)) {
        if let Some(gait) = self.unit.gait {
            self.walker_candidates(gait, (to, true), &mut |rules, _, candidate| visit(rules, candidate));
            return self.extra_candidates(to, true, &mut visit);
        }
        for (list, moves) in self.move_set.lists.iter().enumerate() {
            for step in moves {
                let from = self.geometry.place(to - step.delta);
                if let Some(from) =
                    from.filter(|&from| self.terrain(from).is_some() && self.list_at(from) == Some(list))
                {
                    visit(self, CandidateStep { from, to, step, portal: false });
                }
            }
        }
        self.extra_candidates(to, true, &mut visit);
    }

    /// Portals, and last steps to goals off the lattice.
    fn extra_candidates(&mut self, at: Point, backward: bool, visit: &mut dyn FnMut(&mut Self, CandidateStep)) {
        let cell = self.geometry.cell(at);
        if cell * self.move_set.subdivisions == at {
            for (other, cost) in self.unit.links.portals.at(cell, backward) {
                let other = other * self.move_set.subdivisions;
                let step = &Move {
                    delta: Point::ZERO,
                    leap: true,
                    flanks: None,
                    length: 0.0,
                    cost,
                    fixed_cost: self.move_set.to_fixed(cost).max(1),
                };
                let (from, to) = if backward { (other, at) } else { (at, other) };
                if self.terrain(from).is_some() {
                    visit(self, CandidateStep { from, to, step, portal: true });
                }
            }
        }
        for &to in self.goals {
            if let Some(step) = &self.move_set.last_step(self.geometry.shortest_delta(at, to)) {
                visit(self, CandidateStep { from: at, to, step, portal: false });
            }
        }
    }
}
