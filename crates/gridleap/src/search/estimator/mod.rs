//! The estimate of the cost that remains.

mod beacons;
mod portal_table;
mod portals;
mod setup;
mod stairs;

pub(crate) use portal_table::cost_before_portals;

use super::{Goals, Listing, PlainGuide};
use crate::geometry::{Gap, Geometry, Lattice};
use crate::movement::{Cost, MAX_COST, Metric, Remainders};
use crate::{Bounds, Point, limits};
use beacons::Beacon;
use stairs::Stairs;
use std::sync::Arc;

#[derive(Debug, Default)]
pub(crate) struct Estimator {
    geometry: Geometry,
    metric: Metric,
    beacons: Vec<Beacon>,
    formula: Formula,
    /// What a few cheap cells can save, which is taken off in place of scaling the whole estimate for them.
    pub discount: Cost,
    has_floors: bool,
    /// Whether no beacon lies above or below a position, since the map is flat or each reaches through all floors.
    is_flat: bool,
    stairs: Stairs,
    /// Each portal's entrance, exit, cost and least cost from its entrance on.
    portals: Vec<(Bounds, Point, Cost, Cost)>,
}

/// How the estimate is worked out. All but the first need one goal, and no portal that shortens a way across.
#[derive(Debug, Default)]
enum Formula {
    /// The least by way of any beacon.
    #[default]
    Beacons,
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
        G::new(goal, &self.metric, self.geometry.lattice).filter(|_| !matches!(self.formula, Formula::Remainders(..)))
    }

    /// A lower bound on the steps to a goal, without portals. `longest` is as in
    /// [`MoveSet::longest`](crate::movement::MoveSet::longest).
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
        let estimate = match self.formula {
            Formula::Direct(goal, weights, periods) => {
                let length =
                    |a: i32, b: i32, period: i64| i64::from(a.abs_diff(b)).min(period - i64::from(a.abs_diff(b)));
                let [x, y, z] = periods;
                Metric::sorted(weights, [length(at.x, goal.x, x), length(at.y, goal.y, y), length(at.z, goal.z, z)])
            }
            Formula::Stairs(goal, weights) if at.z == goal.z => self.across(weights, at, goal),
            Formula::Stairs(goal, weights) => self.by_stairs(at, goal, weights),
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
        if let Formula::Remainders(goal, remainders, terrain) = &self.formula {
            return ((remainders.estimate(*goal - at).max(0) as f64 * terrain) as Cost).min(MAX_COST);
        }
        let beacons = self.beacons.iter();
        // The commonest case is picked out here, so that it is not told apart for each beacon.
        let least = match self.metric {
            Metric::Sorted([long, short, _]) if self.is_flat && !self.geometry.wraps() => {
                let cost = |&Beacon { centres: Bounds { min, max }, beyond }: &Beacon| {
                    let (x, y) = ((min.x - at.x).max(at.x - max.x).max(0), (min.y - at.y).max(at.y - max.y).max(0));
                    long * Cost::from(x.max(y)) + short * Cost::from(x.min(y)) + beyond
                };
                beacons.map(cost).min()
            }
            _ => beacons.map(|beacon| self.cost_to(at, beacon.centres) + beacon.beyond).min(),
        };
        match self.formula {
            Formula::Ball(centres, most) => least.unwrap_or(0).max(self.cost_to(at, centres) - most),
            _ => least.unwrap_or(0),
        }
    }
}
