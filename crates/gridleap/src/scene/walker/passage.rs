//! What walls, corners and edges let pass.

use super::Walker;
use crate::Point;
use crate::moves::{Corners, any_order, every_order};
use crate::space::{Lattice, Line};

impl Walker<'_> {
    /// Whether the corner rule and the edges allow a step to a touching position that is open.
    #[inline(always)]
    pub(super) fn can_pass(&mut self, from: Point, to: Point) -> bool {
        match (to - from).axes() {
            axes if axes == 1 || self.rules.lattice != Lattice::Square => self.can_cross(from, to),
            2 => {
                let flank = if from.x == to.x { Point { y: to.y, ..from } } else { Point { x: to.x, ..from } };
                self.can_pass_between([flank, from + to - flank], |walker, flank| {
                    walker.can_cross(from, flank) && walker.can_cross(flank, to)
                })
            }
            _ => self.can_pass_corner(from, to),
        }
    }

    /// Whether no edge stops a step between positions that share a side.
    #[inline(always)]
    fn can_cross(&self, from: Point, to: Point) -> bool {
        !self.links.has_edges() || {
            let (leaves, enters) = (self.geometry.cell(from), self.geometry.cell(to));
            leaves == enters || !self.links.edges.stop(self.geometry, self.size, leaves, enters)
        }
    }

    /// Whether the corner rule is met by two flanks, each of which also needs `can_use` to count.
    #[inline(always)]
    pub(super) fn can_pass_between(&mut self, flanks: [Point; 2], can_use: impl Fn(&Self, Point) -> bool) -> bool {
        let corners = self.rules.corners;
        let mut serves =
            |flank| (corners == Corners::Tunnel || self.terrain_anywhere(flank).is_some()) && can_use(self, flank);
        if corners == Corners::Avoid {
            flanks.into_iter().all(&mut serves)
        } else {
            flanks.into_iter().any(&mut serves)
        }
    }

    /// [`Self::can_pass`] through the corner of a voxel.
    fn can_pass_corner(&mut self, from: Point, to: Point) -> bool {
        let corners = self.rules.corners;
        let mut can_move = |a: Point, b: Point| {
            (b == to || corners == Corners::Tunnel || self.terrain_anywhere(b).is_some()) && self.can_cross(a, b)
        };
        if corners == Corners::Avoid {
            every_order(from, to, &mut can_move)
        } else {
            any_order(from, to, &mut can_move)
        }
    }

    /// The dearest terrain that a straight line enters, if the unit can follow it.
    pub fn dearest_on_line(&mut self, from: Point, to: Point) -> Option<f64> {
        let mut line = Line::new(self.rules.lattice, from, to);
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
