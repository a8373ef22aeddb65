use super::{BitRule, Profile, UnitMap};
use crate::grid::{Bits, Change, Part};
use crate::{Bounds, Point, Result};

/// The positions near an edge or a seam, or at an end of a portal, where the walls alone do not tell which steps are
/// legal.
pub(super) struct Irregular;

impl BitRule for Irregular {
    fn is_shared(a: &Profile, b: &Profile) -> bool {
        a.has_the_body_of(b) && a.move_set.reach.min(2) == b.move_set.reach.min(2)
    }

    fn outdated_by(map: &UnitMap, change: Change) -> impl Iterator<Item = Bounds> {
        (change.part == Part::Links).then(|| map.positions_near_walls(change)).into_iter().flatten()
    }

    fn mark(bits: &mut Bits, map: &UnitMap, area: Bounds) -> Result<()> {
        let (geometry, links, reach, extent) = (&map.geometry, &map.grid.links, map.link_reach(), map.body.extent);
        let mut fill = |positions: Bounds, word: u64| {
            let pieces = geometry.pieces(positions).filter_map(|piece| piece.overlap(area));
            for (first, count) in pieces.flat_map(Bounds::words) {
                bits.write(map.padded.index(first), count, word);
            }
        };
        fill(area, 0);
        let near = area.widened(reach + Point::splat(1, geometry.dimensions));
        for (cell, _, beyond, _) in
            geometry.pieces(near.plus(extent)).flat_map(|near| links.edges.bars_in(geometry, near))
        {
            for side in [cell, beyond] {
                fill(Bounds::at(side).minus(extent).widened(reach), !0);
            }
        }
        for end in geometry.pieces(near).flat_map(|near| links.portals.ends_in(near)) {
            fill(Bounds::at(end), !0);
        }
        for axis in (0..3).filter(|&axis| geometry.wrap[axis] && reach[axis] > 0) {
            let mut seam = geometry.cells;
            seam.max[axis] = seam.min[axis] + reach[axis] - 1;
            seam.min[axis] -= reach[axis];
            fill(seam, !0);
        }
        map.cancel.after(area.count() / 4)
    }
}
