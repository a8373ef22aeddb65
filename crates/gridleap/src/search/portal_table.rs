use crate::geometry::Gap;
use crate::grid::{Change, Part};
use crate::memory::collected;
use crate::movement::Cost;
use crate::profile::{DerivedTable, Table, UnitMap};
use crate::{Bounds, Point, Profile, Result};
use std::sync::Arc;

/// What an estimate needs to know of a map's portals, worked out once instead of for each query.
#[derive(Debug)]
pub(super) struct PortalTable {
    /// While the cheapest terrain costs no more than this, no portal costs less than the estimate across it in the
    /// plane, and the plain estimate holds. Stairs that lead straight up never do.
    pub harmless_up_to: f64,
    /// Each portal's entrance, exit and cost, floor by floor.
    pub portals: Vec<(Point, Point, Cost)>,
}

impl Table for PortalTable {
    fn memory(&self) -> usize {
        size_of_val(&self.portals[..])
    }
}

impl DerivedTable for PortalTable {
    fn is_shared(a: &Profile, b: &Profile) -> bool {
        Arc::ptr_eq(&a.move_set, &b.move_set) || a.movement() == b.movement()
    }

    fn build(map: &UnitMap) -> Result<Self> {
        let (move_set, lattice) = (map.move_set, map.geometry.lattice);
        let fine =
            |(from, to, cost)| (from * move_set.subdivisions, to * move_set.subdivisions, move_set.to_fixed(cost));
        let portals: Vec<(Point, Point, Cost)> = collected(map.grid.links.portals.iter().map(fine))?;
        let ratio = |&(from, to, cost): &(Point, Point, Cost)| {
            let gap = Gap::between(lattice.centre(from), Bounds::at(lattice.centre(Point { z: from.z, ..to })));
            cost as f64 / move_set.metric(map.geometry.wraps()).of(gap).max(0) as f64
        };
        Ok(Self { harmless_up_to: portals.iter().map(ratio).fold(f64::INFINITY, f64::min), portals })
    }

    fn repair(&mut self, map: &UnitMap, changes: &mut dyn Iterator<Item = Change>) -> Result<()> {
        if changes.filter(|change| change.part == Part::Links).count() > 0 {
            *self = Self::build(map)?;
        }
        Ok(())
    }
}
