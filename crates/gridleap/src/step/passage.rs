//! What walls, corners and edges let pass.

use super::{CandidateStep, StepRules};
use crate::Point;
use crate::geometry::{Geometry, Lattice, Line, Run, Runs};

impl StepRules<'_> {
    /// Whether the walls and edges between a step's ends let the unit pass.
    #[inline(always)]
    pub(super) fn is_clear(&mut self, CandidateStep { from, step, .. }: CandidateStep) -> bool {
        match step.flanks {
            Some(flanks) if step.leap => self.can_pass_between(flanks.map(|flank| from + flank), |_, _| true),
            _ if step.leap => self.unit.gait.is_none_or(|gait| self.has_room_for(gait, from, step.delta)),
            _ if step.delta.reach() == 1 => self.can_pass(from, from + step.delta),
            _ => self.dearest_on_line(from, from + step.delta).is_some(),
        }
    }

    /// Whether the corner rule and the edges allow a step to a touching position that is open.
    #[inline(always)]
    fn can_pass(&mut self, from: Point, to: Point) -> bool {
        match (to - from).axes() {
            axes if axes == 1 || self.move_set.lattice != Lattice::Square => self.can_cross(from, to),
            2 => self.can_pass_diagonally(from, to),
            _ => self.move_set.corners.allows(from, to, &mut |from, to, must_be_open| {
                (!must_be_open || self.terrain_anywhere(to).is_some()) && self.can_cross(from, to)
            }),
        }
    }

    /// Whether no edge stops a step between positions that share a side.
    #[inline(always)]
    fn can_cross(&self, from: Point, to: Point) -> bool {
        !self.unit.links.has_edges() || {
            let (leaves, enters) = (self.geometry.cell(from), self.geometry.cell(to));
            leaves == enters || !self.unit.body.meets_edge(self.unit.links, self.geometry, leaves, enters)
        }
    }

    /// Whether the corner rule is met by two flanks, each of which also needs `can_use` to count.
    #[inline(always)]
    fn can_pass_between(&mut self, flanks: [Point; 2], can_use: impl Fn(&Self, Point) -> bool) -> bool {
        let corners = self.move_set.corners;
        let serves = |flank| (!corners.minds_walls() || self.terrain_anywhere(flank).is_some()) && can_use(self, flank);
        corners.allows_orders(flanks.into_iter().map(serves))
    }

    /// [`Self::can_pass`] along two axes.
    #[inline(never)]
    fn can_pass_diagonally(&mut self, from: Point, to: Point) -> bool {
        let flank = if from.x == to.x { Point { y: to.y, ..from } } else { Point { x: to.x, ..from } };
        self.can_pass_between([flank, from + to - flank], |rules, flank| {
            rules.can_cross(from, flank) && rules.can_cross(flank, to)
        })
    }

    /// The dearest terrain that a straight line enters, if the unit can follow it.
    pub fn dearest_on_line(&mut self, from: Point, to: Point) -> Option<f64> {
        let Geometry { lattice, subdivisions, cells, .. } = *self.geometry;
        let dimensions = self.move_set.dimensions;
        // No line leads from one floor to another.
        (dimensions == 3 || from.z == to.z).then_some(())?;
        let is_flat = (lattice, dimensions, subdivisions) == (Lattice::Square, 2, 1);
        let by_rows = is_flat && !self.unit.links.has_edges() && cells.contains(to);
        match by_rows.then(|| Runs::new(from, to)).flatten() {
            Some(runs) if self.unit.map.is_some() && runs.samples().any(|cell| self.terrain(cell).is_none()) => None,
            Some(runs) => self.dearest_by_rows(runs),
            None => self.dearest_by_cells(from, to),
        }
    }

    #[inline]
    fn dearest_by_rows(&mut self, runs: Runs) -> Option<f64> {
        let plain = self.unit.map.filter(|map| map.terrain.is_plain() && self.unit.overlay.is_none());
        let mut dearest = 0f64;
        for Run { leftmost, count, corner } in runs {
            if !plain.is_some_and(|map| map.fits.all(map.padded.index(leftmost), count)) {
                dearest = dearest.max(self.dearest_in_row(leftmost, count)?);
            }
            let is_open = |cell: Point| plain.is_some_and(|map| map.fits.get(map.padded.index(cell)));
            if let Some([from, to]) = corner
                && !(is_open(Point { y: to.y, ..from }) & is_open(Point { x: to.x, ..from }))
            {
                self.can_pass_diagonally(from, to).then_some(())?;
            }
        }
        Some(if plain.is_some() { 1.0 } else { dearest })
    }

    #[inline(never)]
    fn dearest_in_row(&mut self, leftmost: Point, count: u32) -> Option<f64> {
        let mut cells = (leftmost.x..).take(count as usize).map(|x| Point { x, ..leftmost });
        cells.try_fold(0f64, |dearest, cell| Some(dearest.max(self.terrain(cell)?)))
    }

    fn dearest_by_cells(&mut self, from: Point, to: Point) -> Option<f64> {
        let mut line = Line::new(self.move_set.lattice, from, to);
        let (mut previous, mut dearest, mut beside) = (from, 0f64, None);
        while let Some(next) = line.next() {
            dearest = dearest.max(self.terrain_anywhere(next)?);
            self.can_pass(previous, next).then_some(())?;
            // Along the edge between two hexes, the way through either must be clear.
            if let Some(beside) = std::mem::replace(&mut beside, line.beside) {
                self.can_cross(beside, next).then_some(())?;
            }
            if let Some(beside) = beside {
                dearest = dearest.max(self.terrain_anywhere(beside).filter(|_| self.can_cross(previous, beside))?);
            }
            previous = next;
        }
        Some(dearest)
    }
}
