//! Choosing the estimate for one search.

use super::beacons::{Beacon, thin_out};
use super::portal_table::PortalTable;
use super::{Estimator, Formula};
use crate::geometry::{Gap, Geometry, Lattice};
use crate::memory::TryGrow;
use crate::movement::{Cost, MAX_COST, Metric, MoveSet};
use crate::scene::UnitScene;
use crate::search::Goals;
use crate::{Bounds, Point, Result};

/// The rows of a quarter of the ball around a goal that are worth measuring.
const MOST_ROWS_WITHIN: i64 = 4096;

impl Estimator {
    /// Leads to `start` by the metric of an estimator that has one goal and no portals.
    pub fn mirror(&mut self, forward: &Self, start: Point) -> Result<()> {
        (self.geometry, self.metric, self.formula) = (forward.geometry, forward.metric.clone(), Formula::Beacons);
        (self.has_floors, self.is_flat, self.discount) = (forward.has_floors, forward.is_flat, forward.discount);
        self.beacons.clear();
        self.beacons.try_push(Beacon { centres: Bounds::at(self.geometry.lattice.centre(start)), beyond: 0 })
    }

    /// Leads to the goals by a metric. With `sharpen`, the cells that long moves leave over count too, and a
    /// few cheap cells are allowed for by a discount.
    pub fn set_estimate(
        &mut self,
        unit: &UnitScene,
        (start, goals): (Point, &Goals),
        metric: &Metric,
        sharpen: bool,
    ) -> Result<()> {
        let UnitScene { move_set, geometry, links, .. } = *unit;
        let (terrain, discount) =
            sharpen.then(|| bargains(unit, (start, goals), metric)).flatten().unwrap_or((unit.cheapest, 0));
        let radius = radius_around(goals, geometry);
        self.metric =
            if may_overflow(unit, metric, terrain, radius) { Metric::ZERO } else { metric.on_terrain(terrain) };
        (self.geometry, self.formula, self.has_floors) = (*geometry, Formula::Beacons, unit.has_floors());
        // The portals' beacons are placed by the estimate without its discount.
        self.discount = 0;
        self.place_goals(move_set, goals, radius)?;

        let table = unit.map.filter(|_| links.has_portals()).map(|map| map.table::<PortalTable>()).transpose()?;
        let shortening = table.filter(|table| {
            terrain > table.harmless_up_to || !self.has_floors && (geometry.dimensions == 3 || !move_set.is_standard())
        });
        self.is_flat = geometry.dimensions == 2;
        if let (Some(table), None, true) = (table, shortening, self.has_floors) {
            self.is_flat = true;
            self.lead_by_stairs(unit, table, (start, goals))?;
        } else if let Some(table) = shortening.filter(|_| !self.beacons.is_empty()) {
            self.add_portals(unit, table, goals)?;
        } else if let (&[goal], 1) = (goals.aims(), move_set.stride) {
            self.formula = match goals.within {
                Some(within) => self
                    .most_within(within, radius)
                    .map_or(Formula::Beacons, |most| Formula::Ball(goals.centres_on(goal), most)),
                None => self.formula_to(goal, move_set, terrain, sharpen && goals.only().is_some()),
            };
        }
        self.discount = discount;
        Ok(())
    }

    /// Makes a beacon of each goal, with the positions around it that end the search.
    #[inline]
    fn place_goals(&mut self, move_set: &MoveSet, goals: &Goals, radius: Point) -> Result<()> {
        let around = |&goal: &Point| {
            let near = goals.centres_on(goal).widened(radius);
            let last_steps = || Bounds::at(move_set.lattice.centre(goal)).minus(move_set.last_steps);
            Beacon { centres: if move_set.stride > 1 { near.union(last_steps()) } else { near }, beyond: 0 }
        };
        self.beacons.clear();
        self.beacons.try_extend(goals.aims().iter().map(around))?;
        thin_out(&mut self.beacons, 0);
        Ok(())
    }

    /// The best formula for one goal that the unit has to stand on.
    #[inline]
    fn formula_to(&self, goal: Point, move_set: &MoveSet, terrain: f64, sharpen: bool) -> Formula {
        let may_sharpen = sharpen && !move_set.is_standard() && !self.geometry.wraps() && self.metric.steepest() > 0.0;
        match (may_sharpen.then(|| move_set.remainders()).flatten(), &self.metric) {
            (Some(remainders), _) => Formula::Remainders(goal, remainders.clone(), terrain),
            (_, &Metric::Sorted(weights)) if self.geometry.lattice == Lattice::Square => {
                let period = |side: i32| if side == 0 { i64::MAX } else { side.into() };
                Formula::Direct(goal, weights, <[i32; 3]>::from(self.geometry.laps()).map(period))
            }
            _ => Formula::Beacons,
        }
    }

    /// The greatest estimate between a goal and a position near enough to it. Taking that off the
    /// estimate is exact in most directions, where a box around the goal would leave a wide band of ties.
    #[inline(never)]
    fn most_within(&self, within: i64, radius: Point) -> Option<Cost> {
        let has_few_rows = i64::from(radius.y + 1) * i64::from(radius.z + 1) <= MOST_ROWS_WITHIN;
        (has_few_rows && !self.metric.is_signed()).then_some(())?;
        let rim = Bounds::new(Point::ZERO, radius).rows().filter_map(|Point { y, z, .. }| {
            let row = [0, y.into(), z.into()];
            let x = (within - self.geometry.lattice.dot(row, row)).checked_isqrt()?;
            Some(self.metric.of(Gap { low: [x, row[1], row[2]], high: [x, row[1], row[2]] }))
        });
        rim.max()
    }
}

/// How far from a goal's centre a search may end, along each axis.
#[inline]
fn radius_around(goals: &Goals, geometry: &Geometry) -> Point {
    let Some(within) = goals.within else { return Point::ZERO };
    let root = |squared: i64| squared.isqrt().min(1 << 29) as i32;
    let radius = Point::splat(root(within), geometry.dimensions);
    if let Lattice::Hex(_) = geometry.lattice { Point { y: root(within / 3), ..radius } } else { radius }
}

/// Whether the costs are so extreme that an estimate could overflow. Portals add three estimates together.
#[inline]
fn may_overflow(unit: &UnitScene, metric: &Metric, terrain: f64, radius: Point) -> bool {
    let UnitScene { move_set, geometry, links, .. } = *unit;
    let side = f64::from(geometry.cells.size().reach()) * f64::from(move_set.subdivisions);
    let margin = f64::from(radius.x) + f64::from(move_set.last_steps.size().reach());
    let extent = margin + if geometry.lattice == Lattice::Square { side } else { 3.0 * side };
    let most = MAX_COST as f64 * if links.has_portals() { 0.25 } else { 2.0 };
    metric.steepest() * extent * terrain.max(1.0) > most
}

/// The cost of the ground and the most that the cells below it can save, if that makes the better estimate.
#[inline(never)]
fn bargains(unit: &UnitScene, (start, goals): (Point, &Goals), metric: &Metric) -> Option<(f64, Cost)> {
    let terrain = &unit.map.filter(|map| !map.terrain.bargains.is_empty() && unit.move_set.is_standard())?.terrain;
    // A shortest path lands on each cell once at most.
    let saving = |&(_, cost): &(Point, f64)| {
        unit.move_set.moves().map(|step| step.fixed_cost_on(terrain.ground - cost) + 2).max()
    };
    let discount: Cost = terrain.bargains.iter().filter_map(saving).sum();
    let way = |&goal: &Point| unit.geometry.measure(start, goals.centres_on(goal), |gap| metric.of(gap));
    let gain = goals.aims().iter().map(way).min()? as f64 * (terrain.ground - unit.cheapest);
    (gain > discount as f64).then_some((terrain.ground, discount))
}
