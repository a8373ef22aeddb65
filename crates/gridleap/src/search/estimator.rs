//! The estimate of the cost that remains.

use super::portal_table::PortalTable;
use super::stairs::Stairs;
use super::{Goals, Listing, PlainGuide};
use crate::geometry::{Gap, Geometry, Lattice};
use crate::grid::Links;
use crate::memory::TryGrow;
use crate::movement::{Cost, MAX_COST, Metric, MoveSet, Remainders};
use crate::scene::UnitScene;
use crate::sort::sort_by_key;
use crate::{Bounds, Point, Result, limits};
use std::sync::Arc;

/// A place from which the rest of the way costs at least `beyond`: a goal, or a portal's entrance.
#[derive(Clone, Copy, Debug)]
struct Beacon {
    centres: Bounds,
    beyond: Cost,
}

/// More beacons than this are merged, which loosens the estimate but bounds its cost.
const MOST_BEACONS: usize = 16;
/// With more portals than this, the ways from one to another count as free.
const MOST_CHAINED_PORTALS: usize = 64;
/// With more than this, they are taken in the groups that their table has ready.
const MOST_SINGLE_PORTALS: usize = 256;
/// The rows of a quarter of the ball around a goal that are worth measuring.
const MOST_ROWS_WITHIN: i64 = 4096;

#[derive(Debug, Default)]
pub(crate) struct Estimator {
    geometry: Geometry,
    metric: Metric,
    beacons: Vec<Beacon>,
    shortcut: Shortcut,
    /// What a few cheap cells can save, which is taken off in place of scaling the whole estimate for them.
    pub discount: Cost,
    has_floors: bool,
    stairs: Stairs,
    /// Each portal's entrance, exit, cost and least cost from its entrance on.
    portals: Vec<(Bounds, Point, Cost, Cost)>,
}

/// What is known beyond the beacons when there is one goal, and no portal that shortens a way across.
#[derive(Debug, Default)]
enum Shortcut {
    #[default]
    None,
    /// All that the estimate needs: the goal, the metric's weights, and how far it is round the map
    /// along each axis.
    Direct(Point, [Cost; 3], [i64; 3]),
    /// The goal, a sharper estimate to it, and the terrain cost that multiplies that.
    Remainders(Point, Arc<Remainders>, f64),
    /// On floors whose stairs shorten no way across: the goal, and the weights of an octile metric.
    Stairs(Point, Option<[Cost; 2]>),
    /// For a goal to stop short of: the centres that are on it, and the most that stopping short saves.
    Ball(Bounds, Cost),
}

impl Estimator {
    /// Leads to `start` by the metric of an estimator that has one goal and no portals.
    pub fn mirror(&mut self, forward: &Self, start: Point) -> Result<()> {
        (self.geometry, self.metric, self.shortcut) = (forward.geometry, forward.metric.clone(), Shortcut::None);
        (self.has_floors, self.discount) = (forward.has_floors, forward.discount);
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
        let (cheapest, discount) = Some(unit)
            .filter(|_| sharpen)
            .and_then(|unit| bargains(unit, (start, goals), metric))
            .unwrap_or((unit.cheapest, 0));
        self.discount = 0;
        let (lattice, within) = (geometry.lattice, goals.within.unwrap_or(0));
        let radius = goals.within.map_or(0, |within| within.isqrt().min(1 << 29) as i32);
        let radius = Point::splat(radius, geometry.dimensions);
        let radius = match lattice {
            Lattice::Hex(_) => Point { y: (within / 3).isqrt().min(1 << 29) as i32, ..radius },
            _ => radius,
        };
        // Costs so extreme that an estimate could overflow go without one. Portals add three together.
        let side = f64::from(geometry.cells.size().reach()) * f64::from(move_set.subdivisions);
        let margin = f64::from(radius.x) + f64::from(move_set.last_steps.size().reach());
        let extent = margin + if lattice == Lattice::Square { side } else { 3.0 * side };
        let most = MAX_COST as f64 * if links.has_portals() { 0.25 } else { 2.0 };
        let overflows = metric.steepest() * extent * cheapest.max(1.0) > most;
        self.metric = if overflows { Metric::ZERO } else { metric.on_terrain(cheapest) };
        (self.geometry, self.shortcut, self.has_floors) = (*geometry, Shortcut::None, unit.has_floors());

        let around = |&goal: &Point| {
            let near = goals.centres_on(goal).widened(radius);
            let last_steps = || Bounds::at(lattice.centre(goal)).minus(move_set.last_steps);
            Beacon { centres: if move_set.stride > 1 { near.union(last_steps()) } else { near }, beyond: 0 }
        };
        self.beacons.clear();
        self.beacons.try_extend(goals.aims().iter().map(around))?;
        if self.beacons.len() > MOST_BEACONS {
            let kept = merged(&mut self.beacons, MOST_BEACONS);
            self.beacons.truncate(kept);
        }
        let table = unit.map.filter(|_| links.has_portals()).map(|map| map.table::<PortalTable>()).transpose()?;
        let harmful = table.filter(|table| {
            cheapest > table.harmless_up_to || !self.has_floors && (geometry.dimensions == 3 || !move_set.is_standard())
        });
        if let (Some(table), None, true) = (table, harmful, self.has_floors) {
            for Beacon { centres, .. } in &mut self.beacons {
                (centres.min.z, centres.max.z) = (-limits::MAX_COORDINATE * 2, limits::MAX_COORDINATE * 2);
            }
            if let (Some(goal), 1) = (goals.only(), move_set.stride) {
                let (weights, mut stairs) = (self.octile_weights(), std::mem::take(&mut self.stairs));
                stairs.lead(&table.portals, [start, goal], |from, to| self.across(weights, from, to))?;
                (self.shortcut, self.stairs) = (Shortcut::Stairs(goal, weights), stairs);
            }
        } else if let Some(table) = harmful.filter(|_| !self.beacons.is_empty()) {
            match table.portals.len() <= MOST_SINGLE_PORTALS || !move_set.is_standard() {
                true => self.add_portals(move_set, links)?,
                false => {
                    let last_stretch = goals.only().map_or(0, |goal| table.walk_from_exits(unit, goal, Cost::MAX));
                    let groups = table.groups.iter().flatten();
                    self.beacons
                        .try_extend(groups.map(|&(centres, cost)| Beacon { centres, beyond: cost + last_stretch }))?;
                }
            }
        } else if let (&[goal], 1) = (goals.aims(), move_set.stride) {
            let may_sharpen = sharpen
                && !move_set.is_standard()
                && goals.only().is_some()
                && !geometry.wraps()
                && self.metric.steepest() > 0.0;
            let remainders = may_sharpen.then(|| move_set.remainders()).flatten();
            self.shortcut = match (goals.within, remainders, &self.metric) {
                (Some(within), ..) => self
                    .most_within(within, radius)
                    .map_or(Shortcut::None, |most| Shortcut::Ball(goals.centres_on(goal), most)),
                (_, Some(remainders), _) => Shortcut::Remainders(goal, remainders.clone(), cheapest),
                (_, _, &Metric::Sorted(weights)) if lattice == Lattice::Square => {
                    let period = |side: i32| if side == 0 { i64::MAX } else { side.into() };
                    Shortcut::Direct(goal, weights, <[i32; 3]>::from(geometry.laps()).map(period))
                }
                _ => Shortcut::None,
            };
        }
        self.discount = discount;
        Ok(())
    }

    /// The greatest estimate between a goal and a position near enough to it. Taking that off the
    /// estimate is exact in most directions, where a box around the goal would leave a wide band of ties.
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

    /// Adds a beacon for each portal that may shorten the way, by relaxing the portals' own graph.
    fn add_portals(&mut self, move_set: &MoveSet, links: &Links) -> Result<()> {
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
        let kept = merged(&mut self.beacons[goals..], MOST_BEACONS);
        self.beacons.truncate(goals + kept);
        self.portals = portals;
        Ok(())
    }

    /// A plain guide, if there is one of this kind for the goals that this leads to.
    #[inline]
    pub fn plain_guide<G: PlainGuide>(&self, goals: &Goals) -> Option<G> {
        let goal = match (goals.only(), &self.beacons[..]) {
            _ if goals.listing != Listing::Listed || self.discount > 0 => return None,
            (_, []) if goals.sought.is_empty() => Point::splat(2 * limits::MAX_COORDINATE, 3),
            (Some(goal), [only])
                if only.centres.min == only.centres.max && !self.geometry.wraps() && !self.has_floors =>
            {
                goal
            }
            _ => return None,
        };
        G::new(goal, &self.metric, self.geometry.lattice).filter(|_| !matches!(self.shortcut, Shortcut::Remainders(..)))
    }

    /// A lower bound on the steps to a goal, without portals. `longest` is as in [`MoveSet::longest`].
    pub fn fewest_steps(&self, at: Point, longest: [i64; 2]) -> i64 {
        let steps = |gap: Gap| {
            let [x, y, z] = gap.lengths();
            ((x.max(y).max(z) + longest[0] - 1) / longest[0]).max((x + y + z + longest[1] - 1) / longest[1])
        };
        self.beacons.iter().map(|beacon| self.geometry.measure(at, beacon.centres, steps)).min().unwrap_or(0)
    }

    #[inline]
    fn cost_to(&self, at: Point, centres: Bounds) -> Cost {
        self.geometry.measure(at, centres, |gap| self.metric.of(gap))
    }

    #[inline(always)]
    pub fn estimate(&self, at: Point) -> Cost {
        let estimate = match self.shortcut {
            Shortcut::Direct(goal, weights, periods) => {
                let length =
                    |a: i32, b: i32, period: i64| i64::from(a.abs_diff(b)).min(period - i64::from(a.abs_diff(b)));
                let [x, y, z] = periods;
                Metric::sorted(weights, [length(at.x, goal.x, x), length(at.y, goal.y, y), length(at.z, goal.z, z)])
            }
            Shortcut::Stairs(goal, weights) if at.z == goal.z => self.across(weights, at, goal),
            Shortcut::Stairs(goal, weights) => self.by_stairs(at, goal, weights),
            _ => self.estimate_in_general(at),
        };
        (estimate - self.discount).max(0)
    }

    /// The weights of the longer and the shorter side, if those give the estimate on one floor.
    #[inline]
    fn octile_weights(&self) -> Option<[Cost; 2]> {
        let Metric::Sorted([long, short, _]) = self.metric else { return None };
        (self.geometry.lattice == Lattice::Square && !self.geometry.wraps()).then_some([long, short])
    }

    /// The estimate between two positions as if they were on one floor.
    #[inline(always)]
    fn across(&self, weights: Option<[Cost; 2]>, from: Point, to: Point) -> Cost {
        let Some([long, short]) = weights else { return self.cost_across(from, to) };
        let (x, y) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        long * Cost::from(x.max(y)) + short * Cost::from(x.min(y))
    }

    #[inline(never)]
    fn cost_across(&self, from: Point, to: Point) -> Cost {
        self.cost_to(from, Bounds::at(self.geometry.lattice.centre(Point { z: from.z, ..to })))
    }

    #[inline(never)]
    fn by_stairs(&self, at: Point, goal: Point, weights: Option<[Cost; 2]>) -> Cost {
        let across = |from, to| self.across(weights, from, to);
        self.stairs.estimate(at, across).unwrap_or_else(|| across(at, goal))
    }

    fn estimate_in_general(&self, at: Point) -> Cost {
        if let Shortcut::Remainders(goal, remainders, terrain) = &self.shortcut {
            return ((remainders.estimate(*goal - at).max(0) as f64 * terrain) as Cost).min(MAX_COST);
        }
        let beacons = self.beacons.iter();
        // The commonest case is picked out here, so that it is not told apart for each beacon.
        let least = match self.metric {
            Metric::Sorted([long, short, _]) if self.geometry.dimensions == 2 && !self.geometry.wraps() => {
                let cost = |&Beacon { centres: Bounds { min, max }, beyond }: &Beacon| {
                    let (x, y) = ((min.x - at.x).max(at.x - max.x).max(0), (min.y - at.y).max(at.y - max.y).max(0));
                    long * Cost::from(x.max(y)) + short * Cost::from(x.min(y)) + beyond
                };
                beacons.map(cost).min()
            }
            _ => beacons.map(|beacon| self.cost_to(at, beacon.centres) + beacon.beyond).min(),
        };
        match self.shortcut {
            Shortcut::Ball(centres, most) => least.unwrap_or(0).max(self.cost_to(at, centres) - most),
            _ => least.unwrap_or(0),
        }
    }
}

/// The cost of the ground and the most that the cells below it can save, if that makes the better estimate.
#[inline]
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

/// Merges neighbouring beacons into at most `most`, at the front of the slice, and counts them.
fn merged(beacons: &mut [Beacon], most: usize) -> usize {
    if beacons.len() <= most {
        return beacons.len();
    }
    let join = |a: Beacon, b: Beacon| Beacon { centres: a.centres.union(b.centres), beyond: a.beyond.min(b.beyond) };
    let all = beacons.iter().copied().fold(beacons[0], join);
    if most == 1 {
        beacons[0] = all;
        return 1;
    }
    let axis = (0..3).max_by_key(|&axis| all.centres.size()[axis]).unwrap_or(0);
    sort_by_key(beacons, |&Beacon { centres, beyond }| (centres.min[axis], centres.min, beyond, centres.max));
    let middle = beacons.len() / 2;
    let (low, high) = (merged(&mut beacons[..middle], most / 2), merged(&mut beacons[middle..], most / 2));
    beacons.copy_within(middle..middle + high, low);
    low + high
}
