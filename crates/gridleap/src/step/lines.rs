//! Straight lines: whether a unit can follow one, and what that costs.

use super::{Price, StepRules};
use crate::geometry::{Geometry, Lattice, Line, LineRows, RowOfLine};
use crate::movement::MAX_COST;
use crate::{Action, Bounds, Point};

/// In a larger overlay, looking up each cell of a line is quicker than looking for cells near it.
const FEW_OVERLAY_CELLS: usize = 1024;

impl StepRules<'_> {
    /// A straight line at any angle, which costs its length times the dearest cell it enters,
    /// and the extra cost of each.
    pub fn segment(&mut self, from: Point, to: Point) -> Option<Price> {
        let cancel = self.unit.cancel;
        self.attempt(|| cancel.after(4 * (to - from).reach() as u64))?;
        let dearest = self.dearest_on_line(from, to)?;
        let line = self.move_set.line(to - from, self.move_set.lattice.distance(from, to));
        let is_priced = self.unit.has_extra_costs() && self.may_meet_overlay(from, to);
        let extra = if is_priced { self.extra_costs_on_line(from, to) } else { 0.0 };
        let cost_back = line.cost * self.terrain(from).map_or(dearest, |first| first.max(dearest)) + extra;
        Some(Price {
            fixed_cost: line.fixed_cost_on(dearest).saturating_add(self.move_set.to_fixed(extra)).min(MAX_COST),
            cost: line.cost * dearest + extra,
            cost_back,
            length: line.length,
            action: Action::Step,
        })
    }

    #[inline(never)]
    fn extra_costs_on_line(&self, from: Point, to: Point) -> f64 {
        let (mut line, mut total) = (Line::new(self.move_set.lattice, from, to), 0.0);
        while let Some(cell) = line.next() {
            // Along the border of two hexes, the dearer counts.
            let cells = [Some(cell), line.beside].into_iter().flatten().filter_map(|cell| self.geometry.place(cell));
            total += cells.map(|cell| self.extra_cost(cell)).fold(0.0, f64::max);
        }
        total
    }

    /// Whether the overlay may bear on a line.
    #[inline]
    fn may_meet_overlay(&self, from: Point, to: Point) -> bool {
        let (Some(overlay), geometry) = (self.unit.overlay, self.geometry) else { return false };
        let (near, span) = (self.unit.neighbourhood(), to - from);
        let mut is_near = |cell: Point| {
            let aside = i64::from(cell.x - from.x) * i64::from(span.y) - i64::from(cell.y - from.y) * i64::from(span.x);
            aside.abs()
                <= i64::from(near.min.reach().max(near.max.reach()) + 1) * i64::from(span.x.abs() + span.y.abs())
        };
        (geometry.lattice, geometry.subdivisions) != (Lattice::Square, 1)
            || geometry.wraps()
            || overlay.len() > FEW_OVERLAY_CELLS
            || overlay.any_in(geometry, Bounds::new(from, to).plus(near), &mut is_near)
    }

    /// The dearest terrain that a straight line enters, if the unit can follow it.
    pub fn dearest_on_line(&mut self, from: Point, to: Point) -> Option<f64> {
        let Geometry { lattice, subdivisions, cells, .. } = *self.geometry;
        let dimensions = self.move_set.dimensions;
        // No line leads from one floor to another.
        (dimensions == 3 || from.z == to.z).then_some(())?;
        let is_flat = (lattice, dimensions, subdivisions) == (Lattice::Square, 2, 1);
        match (is_flat && cells.contains(to)).then(|| LineRows::new(from, to)).flatten() {
            Some(rows) => self.dearest_by_rows(rows, [from, to]),
            None => self.dearest_by_cells(from, to),
        }
    }

    #[inline]
    fn dearest_by_rows(&mut self, rows: LineRows, [from, to]: [Point; 2]) -> Option<f64> {
        let unit = self.unit;
        if let Some(map) = unit.map
            && rows.samples().any(|cell| !map.fits.get(map.padded.index(cell)) && self.terrain(cell).is_none())
        {
            return None;
        }
        let even = unit
            .map
            .filter(|map| (map.terrain.is_plain() || unit.trust.even_ground) && !self.may_meet_overlay(from, to));
        let edged = unit.map.filter(|_| unit.links.has_edges());
        let mut dearest = even.map_or(0.0, |map| map.terrain.ground);
        for RowOfLine { leftmost, count, corner } in rows {
            if edged
                .is_some_and(|map| (map.padded.index(leftmost)..).take(count as usize).any(|at| map.is_irregular(at)))
            {
                return self.dearest_by_cells(from, to);
            }
            if !even.is_some_and(|map| map.fits.all(map.padded.index(leftmost), count)) {
                dearest = dearest.max(self.dearest_in_row(leftmost, count)?);
            }
            let is_open = |cell: Point| even.is_some_and(|map| map.fits.get(map.padded.index(cell)));
            if let Some([from, to]) = corner
                && !(is_open(Point { y: to.y, ..from }) & is_open(Point { x: to.x, ..from }))
            {
                self.can_pass_diagonally(from, to).then_some(())?;
            }
        }
        Some(dearest)
    }

    #[inline(never)]
    fn dearest_in_row(&mut self, leftmost: Point, count: u32) -> Option<f64> {
        let mut cells = (leftmost.x..).take(count as usize).map(|x| Point { x, ..leftmost });
        cells.try_fold(0f64, |dearest, cell| Some(dearest.max(self.terrain(cell)?)))
    }

    #[inline(never)]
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
