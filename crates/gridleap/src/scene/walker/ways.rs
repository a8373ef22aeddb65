//! The steps that the moves and portals offer.

use super::{Walker, Way};
use crate::moves::Move;
use crate::{Error, Point};

impl<'a> Walker<'a> {
    #[inline]
    fn list_at(&mut self, position: Point) -> Option<usize> {
        let Some(choose) = self.view.choose_moves else { return Some(self.rules.list_at(position)) };
        let (cell, lists) = (self.geometry.cell(position), self.rules.lists.len());
        self.ask(|| match choose(cell)? {
            list if list < lists => Ok(list),
            list => Err(Error::invalid(format!("cell {cell} chose list {list} of moves, but there are only {lists}"))),
        })
    }

    /// The moves of a position.
    #[inline]
    pub fn moves_at(&mut self, position: Point) -> &'a [Move] {
        self.list_at(position).map_or(&[], |list| &self.rules.lists[list])
    }

    /// One of those as a way, unless it leaves the map.
    #[inline(always)]
    pub fn way<'m>(&self, from: Point, step: &'m Move) -> Option<Way<'m>> {
        self.geometry.place(from + step.delta).map(|to| Way { from, to, step, portal: false })
    }

    /// Visits each way out of a position.
    #[inline]
    pub fn ways_from(&mut self, from: Point, mut visit: impl FnMut(&mut Self, Way)) {
        for step in self.moves_at(from) {
            if let Some(way) = self.way(from, step) {
                visit(self, way);
            }
        }
        self.rare_ways_from(from, &mut visit);
    }

    /// Visits the ways out of a position that are not among its moves.
    #[inline(always)]
    pub fn rare_ways_from(&mut self, from: Point, visit: &mut dyn FnMut(&mut Self, Way)) {
        if self.rules.stride > 1 || self.links.has_portals() {
            self.rare_ways(from, false, visit);
        }
    }

    /// Visits each way into a position from one where the unit fits.
    pub fn ways_into(&mut self, to: Point, mut visit: impl FnMut(&mut Self, Way)) {
        for (list, moves) in self.rules.lists.iter().enumerate() {
            for step in moves {
                let from = self.geometry.place(to - step.delta);
                if let Some(from) =
                    from.filter(|&from| self.terrain(from).is_some() && self.list_at(from) == Some(list))
                {
                    visit(self, Way { from, to, step, portal: false });
                }
            }
        }
        self.rare_ways(to, true, &mut visit);
    }

    /// Portals, and last steps to goals off the lattice.
    fn rare_ways(&mut self, at: Point, backward: bool, visit: &mut dyn FnMut(&mut Self, Way)) {
        let cell = self.geometry.cell(at);
        if cell * self.rules.subdivisions == at {
            for (other, cost) in self.links.portals.at(cell, backward) {
                let other = other * self.rules.subdivisions;
                let step = &Move {
                    delta: Point::ZERO,
                    leap: true,
                    flanks: None,
                    length: 0.0,
                    cost,
                    units: self.rules.units(cost).max(1),
                };
                let (from, to) = if backward { (other, at) } else { (at, other) };
                if self.terrain(from).is_some() {
                    visit(self, Way { from, to, step, portal: true });
                }
            }
        }
        for &to in self.goals {
            if let Some(step) = &self.rules.last_step(self.geometry.shortest_delta(at, to)) {
                visit(self, Way { from: at, to, step, portal: false });
            }
        }
    }
}
