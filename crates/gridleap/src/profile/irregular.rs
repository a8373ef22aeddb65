use super::{DerivedTable, Profile, Table, UnitMap};
use crate::grid::{Bits, Change, Part};
use crate::{Bounds, Point, Result};

/// The positions near an edge or a seam, or at an end of a portal, where the walls alone do not tell which steps are legal.
#[derive(Debug)]
pub(super) struct Irregular(pub Bits);

impl Table for Irregular {
    fn memory(&self) -> usize {
        self.0.memory()
    }
}

impl DerivedTable for Irregular {
    fn is_shared(a: &Profile, b: &Profile) -> bool {
        a.has_the_body_of(b) && a.move_set.reach.min(2) == b.move_set.reach.min(2)
    }

    fn build(map: &UnitMap) -> Result<Self> {
        let mut table = Self(Bits::new(map.padded.len)?);
        table.mark(map, map.geometry.cells);
        Ok(table)
    }

    fn repair(&mut self, map: &UnitMap, changes: &mut dyn Iterator<Item = Change>) -> Result<()> {
        let changes = changes.filter(|change| change.part == Part::Links);
        changes.flat_map(|change| map.positions_near_walls(change)).for_each(|area| self.mark(map, area));
        Ok(())
    }
}

impl Irregular {
    fn mark(&mut self, map: &UnitMap, area: Bounds) {
        let (geometry, links, reach, extent) = (&map.geometry, &map.grid.links, map.link_reach(), map.body.extent);
        let mut fill = |positions: Bounds, word: u64| {
            let pieces = geometry.pieces(positions).filter_map(|piece| piece.overlap(area));
            for (first, count) in pieces.flat_map(Bounds::words) {
                self.0.write(map.padded.index(first), count, word);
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
    }
}
