//! The few bits in which a cell of a flow field names its next cell.

use crate::Point;
use crate::geometry::Geometry;
use crate::movement::{Choice, MoveSet};

/// Of several equally cheap ways on, a cell takes the one with the least arrow. So arrows follow from the
/// costs alone, whatever order those were found in.
pub(super) type Arrow = u8;

pub(super) const ARROW_BITS: u32 = 5;
/// The cell is a goal, and its own value is its cost.
pub(super) const STAY: Arrow = 0;
/// No other arrow leads to the next cell, which is therefore written out.
pub(super) const FAR: Arrow = (1 << ARROW_BITS) - 1;

/// What the arrows between those two mean.
#[derive(Clone, Debug, Default)]
pub(super) struct Arrows {
    geometry: Geometry,
    wraps: bool,
    /// The offset to the next cell, by the cell's list of moves and its arrow.
    offsets: [[Point; 1 << ARROW_BITS]; 2],
    /// Selects the bit of x, y or z that tells a cell's list.
    parity: Point,
}

impl Arrows {
    /// With the built-in moves, arrow `k + 1` says that move `k` leads from the next cell to this one. That is
    /// the order in which the stencils rank equal ways, so their pruning loses no arrow.
    pub fn new(geometry: &Geometry, move_set: &MoveSet) -> Self {
        let mut arrows = Self { geometry: *geometry, wraps: geometry.wraps(), ..Self::default() };
        if let Choice::Parity(axis) = move_set.choice {
            arrows.parity[axis as usize] = 1;
        }
        let moves_at = |cell: Point| move_set.lists[move_set.list_at(cell)].iter().map(|step| step.delta);
        for (offsets, cell) in arrows.offsets.iter_mut().zip([Point::ZERO, arrows.parity]) {
            for (own, delta) in moves_at(cell).enumerate().take(usize::from(FAR) - 1) {
                let back = || moves_at(cell + delta).position(|back| back == -delta);
                offsets[1 + move_set.is_standard().then(back).flatten().unwrap_or(own)] = delta;
            }
        }
        arrows
    }

    /// Which list of moves a cell has.
    #[inline(always)]
    fn list(&self, cell: Point) -> usize {
        (cell.x & self.parity.x | cell.y & self.parity.y | cell.z & self.parity.z) as usize % 2
    }

    /// Where an arrow other than [`STAY`] and [`FAR`] leads.
    #[inline(always)]
    pub fn follow(&self, cell: Point, arrow: Arrow) -> Option<Point> {
        let next = cell + self.offsets[self.list(cell)][usize::from(arrow & FAR)];
        if self.wraps { self.geometry.place(next) } else { Some(next) }
    }

    /// The arrow for one of a cell's own moves.
    pub fn along(&self, cell: Point, delta: Point) -> Arrow {
        self.offsets[self.list(cell)].iter().position(|&offset| offset == delta).map_or(FAR, |arrow| arrow as Arrow)
    }

    /// The arrow for a step between two cells on the map.
    pub fn between(&self, from: Point, to: Point) -> Arrow {
        match self.wraps {
            true => (1..FAR).find(|&arrow| self.follow(from, arrow) == Some(to)).unwrap_or(FAR),
            false => self.along(from, to - from),
        }
    }
}
