//! Allowing for the portals, through which a goal may be nearer than it looks.

use super::beacons::{Beacon, thin_out};
use super::portal_table::PortalTable;
use super::{Estimator, Formula};
use crate::grid::Links;
use crate::memory::TryGrow;
use crate::movement::{Cost, MoveSet};
use crate::scene::UnitScene;
use crate::search::Goals;
use crate::{Bounds, Point, Result, limits};

/// With more portals than this, the ways from one to another count as free.
const MOST_CHAINED_PORTALS: usize = 64;
/// With more than this, they are taken in the groups that their table has ready.
const MOST_SINGLE_PORTALS: usize = 256;

impl Estimator {
    /// For floors whose stairs shorten no way across. Goals then count on every floor, and the stairs add to that.
    pub(super) fn lead_by_stairs(
        &mut self,
        unit: &UnitScene,
        table: &PortalTable,
        (start, goals): (Point, &Goals),
    ) -> Result<()> {
        for Beacon { centres, .. } in &mut self.beacons {
            (centres.min.z, centres.max.z) = (-limits::MAX_COORDINATE * 2, limits::MAX_COORDINATE * 2);
        }
        if let (Some(goal), 1) = (goals.only(), unit.move_set.stride) {
            let (weights, mut stairs) = (self.octile_weights(), std::mem::take(&mut self.stairs));
            stairs.lead(&table.portals, [start, goal], |from, to| self.across(weights, from, to))?;
            (self.formula, self.stairs) = (Formula::Stairs(goal, weights), stairs);
        }
        Ok(())
    }

    /// Adds beacons at the entrances of portals that may shorten the way.
    #[inline(never)]
    pub(super) fn add_portals(&mut self, unit: &UnitScene, table: &PortalTable, goals: &Goals) -> Result<()> {
        if table.portals.len() <= MOST_SINGLE_PORTALS || !unit.move_set.is_standard() {
            return self.add_each_portal(unit.move_set, unit.links);
        }
        let last_stretch = goals.only().map_or(0, |goal| table.walk_from_exits(unit, goal, Cost::MAX));
        let groups = table.groups.iter().flatten();
        self.beacons.try_extend(groups.map(|&(centres, cost)| Beacon { centres, beyond: cost + last_stretch }))
    }

    /// Adds a beacon for each portal that may shorten the way, by relaxing the portals' own graph.
    fn add_each_portal(&mut self, move_set: &MoveSet, links: &Links) -> Result<()> {
        let mut portals = std::mem::take(&mut self.portals);
        portals.clear();
        portals.try_extend(links.portals.iter().map(|(from, to, cost)| {
            let (entrance, exit) = (move_set.lattice.centre(from * move_set.subdivisions), to * move_set.subdivisions);
            (Bounds::at(entrance), exit, move_set.to_fixed(cost), move_set.to_fixed(cost) + self.estimate(exit))
        }))?;
        let chained = portals.len() <= MOST_CHAINED_PORTALS;
        for settled in 0..if chained { portals.len() } else { 1 } {
            let cheapest = (settled..portals.len()).min_by_key(|&portal| portals[portal].3);
            portals.swap(settled, cheapest.unwrap_or(settled));
            let (entrance, _, _, onwards) = portals[settled];
            for (_, exit, cost, least) in &mut portals[settled + 1..] {
                let walk = if chained { self.cost_to(*exit, entrance) } else { 0 };
                *least = (*least).min(*cost + walk + onwards);
            }
        }
        portals.retain(|&(entrance, .., least)| least < self.estimate(move_set.lattice.cell(entrance.min)));
        let goals = self.beacons.len();
        self.beacons.try_extend(portals.iter().map(|&(centres, .., beyond)| Beacon { centres, beyond }))?;
        thin_out(&mut self.beacons, goals);
        self.portals = portals;
        Ok(())
    }
}
