//! Where a walker can stand, and which of its moves are clear.

use super::{CandidateStep, StepRules};
use crate::Point;
use crate::grid::{low_bits, ones};
use crate::movement::{Cost, Gait, Move};
use std::ops::Range;

impl<'a> StepRules<'a> {
    /// The cost of a cell on the map, if the walker can stand there.
    #[inline(never)]
    pub(super) fn stands(&mut self, gait: &Gait, feet: Point) -> Option<f64> {
        let cost = self.open_cost(gait, feet)?;
        // An avoided cell keeps the body out, but does not carry it.
        let has_ground = self.geometry.place(feet - gait.up).is_some_and(|below| self.cell_cost(below).is_none());
        ((has_ground || self.is_ladder(gait, feet)) && self.is_air(gait, feet, 1..gait.height)).then_some(cost)
    }

    /// A bit for each of up to 64 cells on the map, along x from the first, at which the walker can stand.
    pub fn places_in_row(&mut self, gait: &Gait, first: Point, count: u32) -> u64 {
        let (cell, mut likely) = (|x: usize| Point { x: first.x + x as i32, ..first }, low_bits(count));
        // Most rows are all air or all rock.
        if let Some(map) = self.unit.map {
            let open = |first: Point| map.open.word(map.padded.index(first));
            let needs_ground =
                gait.ladders.is_empty() && gait.up.x == 0 && self.geometry.cells.contains(first - gait.up);
            likely &= open(first) & if needs_ground { !open(first - gait.up) } else { !0 };
        }
        ones(likely).map(|x| u64::from(self.stands(gait, cell(x)).is_some()) << x).sum()
    }

    /// The cost of one cell on the map, unless it is a wall or avoided.
    #[inline(always)]
    fn open_cost(&mut self, gait: &Gait, cell: Point) -> Option<f64> {
        if self.unit.overlay.is_some() && self.is_avoided_by_walker(gait, cell) {
            return None;
        }
        self.cell_cost(cell)
    }

    /// The cost of one cell on the map, unless it is a wall.
    #[inline(always)]
    fn cell_cost(&mut self, cell: Point) -> Option<f64> {
        let Some(map) = self.unit.map else { return self.cache.cost(self.unit.reader.as_ref()?, cell) };
        let index = map.padded.index(cell);
        map.open.get(index).then(|| map.terrain.cost(index))
    }

    #[inline(never)]
    fn is_avoided_by_walker(&self, gait: &Gait, cell: Point) -> bool {
        let is_covered_from =
            |feet: Point| gait.across(cell - feet) == Point::ZERO && (0..gait.height).contains(&gait.rise(cell - feet));
        self.unit.overlay.and_then(|overlay| overlay.avoided()).is_some_and(|avoided| avoided.contains(cell))
            && !self.start.is_some_and(is_covered_from)
    }

    fn is_ladder(&mut self, gait: &Gait, cell: Point) -> bool {
        let unit = self.unit;
        let mut kind = || match unit.map {
            Some(map) => Some(map.grid.kind(map.padded.index(cell))),
            None => unit.reader?.chunks().and_then(|chunks| self.attempt(|| chunks.kind(cell))),
        };
        !gait.ladders.is_empty() && kind().is_some_and(|kind| gait.ladders.contains(&kind))
    }

    /// Whether the cells at these heights above one are open. That one may lie across a seam or beside the map.
    #[inline]
    fn is_air(&mut self, gait: &Gait, base: Point, mut heights: Range<i32>) -> bool {
        let Some(base) = self.geometry.place(base) else { return false };
        heights.all(|height| {
            let cell = base + gait.up * height;
            !self.geometry.cells.contains(cell) || self.open_cost(gait, cell).is_some()
        })
    }

    /// Whether the body is clear all the way between the ends of a move, at both of which it can stand.
    #[inline(never)]
    pub(super) fn has_room_for(&mut self, gait: &Gait, from: Point, delta: Point) -> bool {
        let (rise, across, height) = (gait.rise(delta), gait.across(delta), gait.height);
        match across.axes() {
            // A portal has no delta.
            0 => rise == 0 || self.is_ladder(gait, from),
            1 => {
                let (span, side) = (across.reach(), across.map(i32::signum));
                let top = rise.max(0) + i32::from(span > 1);
                self.is_air(gait, from + across, rise + height..top + height)
                    && self.is_air(gait, from, height..top + height)
                    && (1..span).all(|column| self.is_air(gait, from + side * column, top..top + height))
            }
            _ => {
                let flank = if across.x == 0 { Point { z: 0, ..across } } else { Point::new(across.x, 0, 0) };
                let corners = self.move_set.corners;
                let is_clear = |flank: Point| !corners.minds_walls() || self.is_air(gait, from + flank, 0..height);
                corners.allows_orders([flank, across - flank].into_iter().map(is_clear))
            }
        }
    }

    /// Visits the moves out of a position or, `backward`, into it from one where the walker can stand, each with its
    /// number in the list. It leaves out those that would fall through a wall, so a long drop costs little.
    pub fn walker_candidates(
        &mut self,
        gait: &Gait,
        (at, backward): (Point, bool),
        visit: &mut dyn FnMut(&mut Self, usize, CandidateStep<'a>),
    ) {
        let (moves, mut next) = (&self.move_set.lists[0], 0);
        while let Some(step) = moves.get(next) {
            let (number, rise) = (next, gait.rise(step.delta));
            let other = self.geometry.place(if backward { at - step.delta } else { at + step.delta });
            let passed = other.map(|other| if backward { at - gait.up * rise } else { other });
            next += 1;
            if number < gait.into_columns && rise <= 0 && passed.and_then(|cell| self.open_cost(gait, cell)).is_none() {
                next = next.next_multiple_of(gait.per_column);
            } else if let Some(other) = other.filter(|&other| !backward || self.terrain(other).is_some()) {
                let (from, to) = if backward { (other, at) } else { (at, other) };
                visit(self, number, CandidateStep { from, to, step, portal: false });
            }
        }
    }

    /// The searched cost of a legal move, unless it is a jump along which the walker can step for no more.
    pub fn fixed_cost_if_needed(&mut self, gait: &Gait, candidate: CandidateStep) -> Option<Cost> {
        let (cost, Move { delta, .. }) = (self.fixed_cost(candidate)?, *candidate.step);
        let span = gait.across(delta).reach();
        if span < 2 || gait.rise(delta) % span != 0 {
            return Some(cost);
        }
        let stride = delta.map(|along| along / span);
        let step = self.move_set.lists[0].iter().rfind(|step| step.delta == stride)?;
        let walked = (0..span).try_fold(0, |walked, done| {
            let from = self.geometry.place(candidate.from + stride * done)?;
            Some(walked + self.fixed_cost(self.candidate(from, step)?)?)
        });
        walked.is_none_or(|walked| walked > cost).then_some(cost)
    }
}
