//! What walls, corners and edges let pass.

use super::{CandidateStep, StepRules};
use crate::Point;
use crate::geometry::Lattice;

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
    pub(super) fn can_pass(&mut self, from: Point, to: Point) -> bool {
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
    pub(super) fn can_cross(&self, from: Point, to: Point) -> bool {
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
    pub(super) fn can_pass_diagonally(&mut self, from: Point, to: Point) -> bool {
        let flank = if from.x == to.x { Point { y: to.y, ..from } } else { Point { x: to.x, ..from } };
        self.can_pass_between([flank, from + to - flank], |rules, flank| {
            rules.can_cross(from, flank) && rules.can_cross(flank, to)
        })
    }
}
