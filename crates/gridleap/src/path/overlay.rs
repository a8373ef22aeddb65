//! What a path meets of the rules that its search left out.

use super::Path;
use crate::geometry::{Lattice, Line};
use crate::profile::UnitMap;
use crate::scene::UnitScene;
use crate::{Bounds, Point};

/// A slanting leg is looked up in the overlay this many steps at a time, which is the side of a set's tiles.
const STEPS_PER_PIECE: u32 = 8;

/// Visits every cell of the overlay that can bear on a path of the built-in moves, and perhaps a few more.
pub(crate) fn overlay_along(unit: &UnitScene, path: &Path, mut visit: impl FnMut(Point)) {
    let (Some(overlay), lattice, extent) = (unit.overlay, path.space.lattice, unit.body.extent) else { return };
    for &[from, leg] in path.legs.array_windows() {
        let (first, step) = (lattice.centre(from.to), path.space.step_of(from.to, leg));
        let after = |steps: i32| lattice.cell(first + step * steps);
        let is_link = (after(1) - from.to).reach() > 1;
        // The box around a row or column holds nothing else.
        let is_thin = from.to.x == leg.to.x || from.to.y == leg.to.y;
        let per_piece = if is_link {
            1
        } else if is_thin && !unit.geometry.wraps() {
            leg.steps.max(1)
        } else {
            STEPS_PER_PIECE
        };
        for start in (0..leg.steps).step_by(per_piece as usize) {
            let (start, end) = (start as i32, (start + per_piece).min(leg.steps) as i32);
            if is_link || unit.geometry.wraps() {
                // Across a seam, the cells beside a step touch its ends.
                for at in (start..=end).map(after) {
                    overlay.any_in(unit.geometry, unit.neighbourhood().shifted(at), &mut |cell| {
                        visit(cell);
                        false
                    });
                }
                continue;
            }
            let is_beside = |cell: Point| {
                is_thin
                    || (start..end).any(|done| Bounds::new(after(done), after(done + 1)).plus(extent).contains(cell))
            };
            let piece = Bounds::new(after(start), after(end));
            overlay.any_in(unit.geometry, piece.plus(extent), &mut |cell| {
                if is_beside(cell) {
                    visit(cell);
                }
                false
            });
        }
    }
}

impl Path {
    /// Whether each position after the start that costs more than the ground passes a test. The path is on squares.
    #[inline]
    pub(crate) fn all_dear_cells(&self, map: &UnitMap, mut test: impl FnMut(Point) -> bool) -> bool {
        self.legs.array_windows().all(|&[from, leg]| {
            if leg.steps == 0 {
                let is_dear = |&cell: &Point| map.terrain.is_dear(map.padded.index(cell));
                return Line::new(Lattice::Square, from.to, leg.to).filter(is_dear).all(&mut test);
            }
            let step = super::Space { lattice: Lattice::Square, ..self.space }.step_of(from.to, leg);
            let (first, stride) = (map.padded.index(from.to), map.padded.offset(step));
            let is_dear = |&steps: &u32| map.terrain.is_dear(first.wrapping_add_signed(stride * steps as isize));
            (1..leg.steps + 1).filter(is_dear).all(|steps| test(from.to + step * steps as i32))
        })
    }
}
