//! Where a search ends, and the estimate of how far that is.

use super::PlainGuide;
use crate::geometry::{Gap, Geometry, Lattice};
use crate::map::Links;
use crate::movement::{Cost, MAX_COST, Metric, MoveSet, Remainders};
use crate::sort::sort_by_key;
use crate::{Bounds, Point, limits};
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
/// The rows of a quarter of the ball around a goal that are worth measuring.
const MOST_ROWS_WITHIN: i64 = 4096;

#[derive(Debug, Default)]
pub(crate) struct Target {
    pub geometry: Geometry,
    /// The positions that the query asked for, sorted.
    pub wanted: Vec<Point>,
    /// The positions that end the search, sorted.
    pub goals: Vec<Point>,
    /// The squared distance from a goal that is near enough.
    pub within: i64,
    metric: Metric,
    /// A sharper estimate to the one goal, and the terrain cost that multiplies it.
    remainders: Option<(Arc<Remainders>, f64)>,
    beacons: Vec<Beacon>,
    /// With one goal to stop short of: its centre, and the most that stopping short saves.
    ball: Option<(Bounds, Cost)>,
    /// Where they are all that the estimate needs: the goal, the metric's weights, and how far it is
    /// round the map along each axis.
    direct: Option<(Point, [Cost; 3], [i64; 3])>,
    /// Each portal's entrance, exit, cost and least cost from its entrance on.
    portals: Vec<(Bounds, Point, Cost, Cost)>,
}

impl Target {
    /// Starts again with no goal.
    pub fn reset(&mut self, geometry: Geometry) {
        (self.geometry, self.within) = (geometry, 0);
        (self.remainders, self.ball, self.direct) = (None, None, None);
        self.wanted.clear();
        self.goals.clear();
    }

    /// Aims at `start` with the estimate of a target that has one goal and no portals.
    pub fn mirror(&mut self, forward: &Self, start: Point) {
        self.reset(forward.geometry);
        self.goals.push(start);
        self.metric = forward.metric.clone();
        self.beacons.clear();
        self.beacons.push(Beacon { centres: Bounds::at(self.geometry.lattice.centre(start)), beyond: 0 });
    }

    /// The positions that the estimate leads to.
    pub fn aims(&self) -> &[Point] {
        if self.goals.is_empty() { &self.wanted } else { &self.goals }
    }

    /// Sets up the estimate for the goals, on ground where nothing is cheaper than `terrain`.
    pub fn aim(&mut self, metric: &Metric, terrain: f64, move_set: &MoveSet, links: &Links) {
        let lattice = self.geometry.lattice;
        let mut beacons = std::mem::take(&mut self.beacons);
        let radius = Point::splat(self.within.isqrt().min(1 << 29) as i32, self.geometry.dimensions);
        let radius = match lattice {
            Lattice::Hex(_) => Point { y: (self.within / 3).isqrt().min(1 << 29) as i32, ..radius },
            _ => radius,
        };
        // Costs so extreme that an estimate could overflow go without one. Portals add three together.
        let side = f64::from(self.geometry.cells.size().reach()) * f64::from(move_set.subdivisions);
        let margin = f64::from(radius.x) + f64::from(move_set.last_steps.size().reach());
        let extent = margin + if lattice == Lattice::Square { side } else { 3.0 * side };
        let most = MAX_COST as f64 * if links.has_portals() { 0.25 } else { 2.0 };
        let overflows = metric.steepest() * extent * terrain.max(1.0) > most;
        self.metric = if overflows { Metric::ZERO } else { metric.on_terrain(terrain) };

        let around = |&goal: &Point| {
            let centre = Bounds::at(lattice.centre(goal));
            let approach = if move_set.stride > 1 {
                centre.grown(move_set.last_steps.max, -move_set.last_steps.min)
            } else {
                centre
            };
            Beacon { centres: approach.union(centre.grown(radius, radius)), beyond: 0 }
        };
        beacons.clear();
        beacons.extend(self.aims().iter().map(around));
        let kept = merged(&mut beacons, MOST_BEACONS);
        beacons.truncate(kept);
        self.beacons = beacons;
        if links.has_portals() && !self.beacons.is_empty() {
            self.add_portals(move_set, links);
        } else if let (&[goal], 1) = (self.aims(), move_set.stride) {
            let centre = Bounds::at(lattice.centre(goal));
            match self.metric {
                _ if self.within > 0 => self.ball = self.most_within(radius).map(|most| (centre, most)),
                Metric::Sorted(weights) if lattice == Lattice::Square => {
                    let period = |side: i32| if side == 0 { i64::MAX } else { side.into() };
                    self.direct = Some((goal, weights, <[i32; 3]>::from(self.geometry.laps()).map(period)));
                }
                _ => {}
            }
        }
    }

    /// The greatest estimate between a goal and a position near enough to it. Taking that off the
    /// estimate is exact in most directions, where a box around the goal would leave a wide band of ties.
    fn most_within(&self, radius: Point) -> Option<Cost> {
        let has_few_rows = i64::from(radius.y + 1) * i64::from(radius.z + 1) <= MOST_ROWS_WITHIN;
        (has_few_rows && !self.metric.is_signed()).then_some(())?;
        let rim = Bounds::new(Point::ZERO, radius).rows().filter_map(|Point { y, z, .. }| {
            let row = [0, y.into(), z.into()];
            let x = (self.within - self.geometry.lattice.dot(row, row)).checked_isqrt()?;
            Some(self.metric.of(Gap { low: [x, row[1], row[2]], high: [x, row[1], row[2]] }))
        });
        rim.max()
    }

    /// Lets the estimate count the cells that long moves leave over, where it leads to one cell.
    pub fn sharpen(&mut self, terrain: f64, move_set: &MoveSet, links: &Links) {
        let is_direct = self.goals.len() == 1 && self.within == 0 && !self.geometry.wraps() && !links.has_portals();
        // A metric that could overflow has been replaced by one with no slope.
        if is_direct && self.metric.steepest() > 0.0 {
            self.remainders = move_set.remainders().map(|remainders| (remainders.clone(), terrain));
            self.direct = self.direct.filter(|_| self.remainders.is_none());
        }
    }

    /// Adds a beacon for each portal that may shorten the way, by relaxing the portals' own graph.
    fn add_portals(&mut self, move_set: &MoveSet, links: &Links) {
        let mut portals = std::mem::take(&mut self.portals);
        portals.clear();
        portals.extend(links.portals.iter().map(|(from, to, cost)| {
            let (entrance, exit) = (move_set.lattice.centre(from * move_set.subdivisions), to * move_set.subdivisions);
            (Bounds::at(entrance), exit, move_set.to_fixed(cost), move_set.to_fixed(cost) + self.estimate(exit))
        }));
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
        self.beacons.extend(portals.iter().map(|&(centres, .., beyond)| Beacon { centres, beyond }));
        let kept = merged(&mut self.beacons[goals..], MOST_BEACONS);
        self.beacons.truncate(goals + kept);
        self.portals = portals;
    }

    /// A plain guide, if there is one of this kind for the target.
    pub fn plain_guide<G: PlainGuide>(&self) -> Option<G> {
        let goal = match (&self.goals[..], &self.beacons[..]) {
            ([], []) => Point::splat(2 * limits::MAX_COORDINATE, 3),
            (&[goal], [only]) if only.centres.min == only.centres.max && !self.geometry.wraps() => goal,
            _ => return None,
        };
        G::new(goal, &self.metric, self.geometry.lattice).filter(|_| self.remainders.is_none())
    }

    #[inline]
    pub fn is_goal(&self, at: Point) -> bool {
        match self.within {
            0 if self.goals.len() == 1 => self.goals[0] == at,
            0 => self.goals.binary_search(&at).is_ok(),
            within => self.goals.iter().any(|&goal| self.squared_distance_to(at, goal) <= within),
        }
    }

    #[inline]
    pub fn squared_distance_to(&self, at: Point, goal: Point) -> i64 {
        self.geometry.squared_distance(at, Bounds::at(self.geometry.lattice.centre(goal)))
    }

    /// To the closest position that the query asked for.
    pub fn squared_distance(&self, at: Point) -> i64 {
        self.wanted.iter().map(|&goal| self.squared_distance_to(at, goal)).min().unwrap_or(0)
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
        match self.direct {
            Some((goal, weights, periods)) => {
                let length =
                    |a: i32, b: i32, period: i64| i64::from(a.abs_diff(b)).min(period - i64::from(a.abs_diff(b)));
                let [x, y, z] = periods;
                Metric::sorted(weights, [length(at.x, goal.x, x), length(at.y, goal.y, y), length(at.z, goal.z, z)])
            }
            None => self.estimate_in_general(at),
        }
    }

    fn estimate_in_general(&self, at: Point) -> Cost {
        if let Some((remainders, terrain)) = &self.remainders {
            return ((remainders.estimate(self.goals[0] - at).max(0) as f64 * terrain) as Cost).min(MAX_COST);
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
        least.unwrap_or(0).max(self.ball.map_or(0, |(centre, most)| self.cost_to(at, centre) - most))
    }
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
