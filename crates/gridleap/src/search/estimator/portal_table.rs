use crate::geometry::Gap;
use crate::grid::{Change, Part, low_bits};
use crate::memory::collected;
use crate::movement::Cost;
use crate::profile::{DerivedTable, Table, UnitMap};
use crate::scene::UnitScene;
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
    /// For each sixteenth of the map, the box around the centres of its entrances, and their least cost.
    pub groups: [Option<(Bounds, Cost)>; 16],
    entrances: Marks,
    exits: Marks,
}

/// The map seen from above as 64 x 64 tiles, with a bit for each that holds something.
#[derive(Debug)]
struct Marks([u64; 64]);

impl Marks {
    #[inline]
    fn tile(cells: Bounds, cell: Point) -> Point {
        (cell - cells.min).zip(cells.size(), |a, side| a >> (side as u32).next_power_of_two().ilog2().saturating_sub(6))
    }

    fn of(cells: Bounds, marked: impl Iterator<Item = Point>) -> Self {
        let mut rows = [0; 64];
        marked.map(|cell| Self::tile(cells, cell)).for_each(|tile| rows[tile.y as usize] |= 1 << tile.x);
        Self(rows)
    }

    /// A cost of the built-in moves that no walk between a cell and a mark comes under. It looks no further than for `enough`.
    fn walk(&self, unit: &UnitScene, cell: Point, enough: Cost) -> Cost {
        let (cells, step) = (unit.geometry.cells, unit.cheapest_step());
        let is_marked = |area: Bounds| {
            let [min, max] = [area.min, area.max].map(|corner| Self::tile(cells, corner));
            self.0[min.y as usize..=max.y as usize].iter().fold(0, |all, row| all | row)
                & low_bits(max.x as u32 + 1) >> min.x << min.x
                != 0
        };
        let mut radius = (enough / step).min(cells.size().reach().into()) as i32;
        while radius > 0 && unit.geometry.pieces(Bounds::at(cell).widened(Point::splat(radius, 2))).any(is_marked) {
            radius = radius / 4 * 3;
        }
        Cost::from(radius) * step
    }
}

/// A cost that every way through a portal exceeds, if that is well beyond what the way between two cells is
/// likely to cost. Until then a search can go by an estimate that ignores the portals.
pub(crate) fn cost_before_portals(unit: &UnitScene, [start, goal]: [Point; 2]) -> Result<Option<Cost>> {
    let are_on_map = unit.geometry.cells.contains(start) && unit.geometry.cells.contains(goal) && start.z == goal.z;
    let Some(map) = unit.map.filter(|_| are_on_map && unit.move_set.is_standard()) else { return Ok(None) };
    let (table, likely) =
        (map.table::<PortalTable>()?, unit.cheapest_step().saturating_mul(((goal - start).reach() + 4).into()));
    let before = table.entrances.walk(unit, start, likely.saturating_mul(4));
    let cost = if before / 3 >= likely {
        before
    } else {
        before + table.walk_from_exits(unit, goal, likely.saturating_mul(4))
    };
    Ok((cost / 3 >= likely).then_some(cost))
}

impl PortalTable {
    /// A cost of the built-in moves that no walk from an exit to a cell comes under.
    #[inline(never)]
    pub fn walk_from_exits(&self, unit: &UnitScene, cell: Point, enough: Cost) -> Cost {
        self.exits.walk(unit, cell, enough)
    }
}

impl Table for PortalTable {
    fn memory(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.portals[..])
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
        let (cells, mut groups) = (map.geometry.cells, [None::<(Bounds, Cost)>; 16]);
        for &(from, _, cost) in &portals {
            let quarter = (map.geometry.cell(from) - cells.min).zip(cells.size(), |a, side| 4 * a / side);
            let (group, centre) = (&mut groups[(4 * quarter.y + quarter.x) as usize], Bounds::at(lattice.centre(from)));
            *group = Some(group.map_or((centre, cost), |(centres, least)| (centres.union(centre), least.min(cost))));
        }
        Ok(Self {
            harmless_up_to: portals.iter().map(ratio).fold(f64::INFINITY, f64::min),
            groups,
            entrances: Marks::of(cells, portals.iter().map(|portal| map.geometry.cell(portal.0))),
            exits: Marks::of(cells, portals.iter().map(|portal| map.geometry.cell(portal.1))),
            portals,
        })
    }

    fn repair(&mut self, map: &UnitMap, changes: &mut dyn Iterator<Item = Change>) -> Result<()> {
        if changes.filter(|change| change.part == Part::Links).count() > 0 {
            *self = Self::build(map)?;
        }
        Ok(())
    }
}
