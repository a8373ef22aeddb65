use super::hull::{self, Constraint};
use super::{Cost, Move, MoveSet, rounding};
use crate::geometry::{Gap, Lattice};
use crate::sort::sort;
use crate::{Bounds, Point};
use std::sync::Arc;

/// How a search estimates the cost that remains.
///
/// The named ones are scaled by the cost of a straight step and by the cheapest terrain. One that
/// overestimates for the moves in force is honoured, and the outcome is then not marked shortest.
/// On hexes, all but `Euclidean` count hex steps. For a function of your own, see
/// [`Scene::heuristic`](crate::Scene::heuristic).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heuristic {
    /// The tightest estimate that never overestimates, derived from the moves.
    #[default]
    Auto,
    /// The sum of the distances along the axes.
    Manhattan,
    /// The straight-line distance.
    Euclidean,
    /// The greatest distance along one axis.
    Chebyshev,
    /// Diagonal steps as far as they go, then straight ones.
    Octile,
}

/// Enough for hexes and knights.
pub(crate) const FEW_PLANES: usize = 3;

/// A distance function over differences of centres.
#[derive(Clone, Debug)]
pub(crate) enum Metric {
    /// Weights for the longest, middle and shortest extent.
    Sorted([Cost; 3]),
    /// The greatest of a few dot products with the extents along x and y.
    Flat([[Cost; 2]; FEW_PLANES]),
    /// The greatest dot product with the extents, or if `signed` the difference, times a factor.
    Planes { planes: Arc<[[Cost; 3]]>, signed: bool, factor: f64 },
    /// A rate per cell of straight line.
    Straight(Lattice, f64),
}

impl Default for Metric {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Metric {
    pub const ZERO: Self = Self::Sorted([0; 3]);

    /// The best bound that the moves allow; with `mirrored`, one that ignores signs.
    pub fn tightest(move_set: &MoveSet, mirrored: bool) -> Self {
        if let Some(gait) = &move_set.gait {
            return gait.metric(&move_set.lists[0]);
        }
        if let Some(weights) =
            move_set.neighbour_costs.and_then(|fixed_cost| sorted_weights(fixed_cost, move_set.dimensions))
        {
            return Self::Sorted(weights.map(|weight| weight / Cost::from(move_set.stride)));
        }
        let moves: Vec<_> = move_set.spans().collect();
        let mut sorted = moves.clone();
        sort(&mut sorted);
        let has_mirror = |&(mut delta, fixed_cost): &(Point, Cost), axis: usize| {
            delta[axis] = -delta[axis];
            sorted.binary_search(&(delta, fixed_cost)).is_ok()
        };
        let mirrored = mirrored || moves.iter().all(|step| (0..3).all(|axis| has_mirror(step, axis)));
        let constraint = |&(delta, fixed_cost): &(Point, Cost)| Constraint {
            normal: <[i32; 3]>::from(if mirrored { delta.map(i32::abs) } else { delta }).map(f64::from),
            limit: fixed_cost as f64,
        };
        let constraints: Vec<_> = moves.iter().map(constraint).collect();
        let cap = constraints.iter().map(|step| step.limit).fold(0.0, f64::max) * 4.0;
        let corners = hull::corners(&constraints, move_set.dimensions, cap, mirrored);
        let planes: Vec<[Cost; 3]> = corners.iter().map(|&corner| hull::round(corner, &constraints)).collect();
        if !mirrored {
            return Self::Planes { planes: planes.into(), signed: true, factor: 1.0 };
        }
        let beaten = |a: &[Cost; 3]| planes.iter().any(|b| a != b && (0..3).all(|axis| a[axis] <= b[axis]));
        let planes: Arc<[_]> = planes.iter().filter(|plane| !beaten(plane)).copied().collect();
        if move_set.dimensions == 2 && planes.len() <= FEW_PLANES {
            return Self::Flat(std::array::from_fn(|index| planes.get(index).map_or([0; 2], |&[x, y, _]| [x, y])));
        }
        Self::Planes { planes, signed: false, factor: 1.0 }
    }

    /// The metric where every cell costs `terrain`.
    pub fn on_terrain(&self, terrain: f64) -> Self {
        let scale = |weight: Cost| (weight as f64 * terrain) as Cost;
        match self.clone() {
            metric if terrain == 1.0 => metric,
            Self::Sorted([first, second, third]) => {
                // Rounded as the steps are, so that equal paths keep equal keys.
                let [one, two, three] =
                    [first, first + second, first + second + third].map(|fixed_cost| Move::scaled(fixed_cost, terrain));
                Self::Sorted([one, (two - one).min(one), (three - two).min(two - one).min(one)])
            }
            Self::Flat(planes) => Self::Flat(planes.map(|plane| plane.map(scale))),
            Self::Planes { planes, signed, .. } => Self::Planes { planes, signed, factor: terrain },
            Self::Straight(lattice, rate) => Self::Straight(lattice, rate * terrain),
        }
    }

    /// The metric that a heuristic names, or `None` for the tightest.
    pub fn named(heuristic: Heuristic, move_set: &MoveSet) -> Option<Self> {
        if heuristic == Heuristic::Auto {
            return None;
        }
        let rate = move_set.line_rate * move_set.scale / f64::from(move_set.subdivisions);
        let straight = rate as Cost;
        let diagonal = |axes: usize| {
            let given = move_set.neighbour_costs.and_then(|fixed_cost| fixed_cost[axes - 1]);
            let natural = (rate * (axes as f64).sqrt()) as Cost;
            given.map_or(natural, |fixed_cost| fixed_cost / Cost::from(move_set.stride))
        };
        Some(match heuristic {
            Heuristic::Euclidean => Self::Straight(move_set.lattice, rate),
            _ if move_set.lattice != Lattice::Square => return None,
            Heuristic::Manhattan => Self::Sorted([straight; 3]),
            Heuristic::Chebyshev => Self::Sorted([straight, 0, 0]),
            _ => {
                let second = (diagonal(2) - straight).clamp(0, straight);
                Self::Sorted([straight, second, (diagonal(3) - diagonal(2)).clamp(0, second)])
            }
        })
    }

    /// Whether no move costs less than this metric says of it, rounding aside.
    pub fn never_overestimates(&self, move_set: &MoveSet) -> bool {
        let fixed_cost = |delta| self.of(Gap::between(Point::ZERO, Bounds::at(delta)));
        matches!(move_set.lattice, Lattice::Hex(_))
            || move_set.spans().all(|(span, cost)| fixed_cost(span) <= cost + rounding(cost))
    }

    /// Whether a way can cost otherwise than its mirror image.
    pub fn is_signed(&self) -> bool {
        matches!(self, Self::Planes { signed: true, .. })
    }

    /// The most that one cell of distance along every axis can add.
    pub fn steepest(&self) -> f64 {
        let sum = |plane: &[Cost; 3]| plane.iter().map(|weight| weight.abs() as f64).sum::<f64>();
        match self {
            Self::Sorted(weights) => sum(weights),
            Self::Flat(planes) => planes.iter().map(|&[x, y]| (x + y) as f64).fold(0.0, f64::max),
            Self::Planes { planes, .. } => planes.iter().map(sum).fold(0.0, f64::max),
            Self::Straight(_, rate) => 2.0 * rate,
        }
    }

    #[inline(always)]
    pub fn of(&self, gap: Gap) -> Cost {
        let lengths = gap.lengths();
        match self {
            Self::Sorted(weights) => Self::sorted(*weights, lengths),
            Self::Flat(planes) => Self::flat(planes, lengths[0], lengths[1]),
            Self::Planes { planes, signed, factor } => {
                let Gap { low, high } = if *signed { gap } else { Gap { low: lengths, high: lengths } };
                let least = |plane: &[Cost; 3]| {
                    (0..3).map(|axis| (plane[axis] * low[axis]).min(plane[axis] * high[axis])).sum()
                };
                (planes.iter().map(least).fold(0, Cost::max) as f64 * factor) as Cost
            }
            Self::Straight(lattice, rate) => (lattice.length(lattice.dot(lengths, lengths)) * rate) as Cost,
        }
    }

    #[inline(always)]
    pub fn sorted([first, second, third]: [Cost; 3], [x, y, z]: [i64; 3]) -> Cost {
        let (longest, shortest) = (x.max(y).max(z), x.min(y).min(z));
        first * longest + second * (x + y + z - longest - shortest) + third * shortest
    }

    #[inline(always)]
    pub fn flat(planes: &[[Cost; 2]; FEW_PLANES], x: i64, y: i64) -> Cost {
        let [a, b, c] = planes.map(|[along_x, along_y]| along_x * x + along_y * y);
        a.max(b).max(c)
    }
}

/// The closed form for the built-in sets, when each further axis adds less than the one before.
fn sorted_weights(fixed_cost: [Option<Cost>; 3], dimensions: usize) -> Option<[Cost; 3]> {
    let weights = match fixed_cost {
        [Some(one), None, None] => [one; 3],
        [Some(one), Some(two), None] if dimensions == 2 => [one, two - one, 0],
        [Some(one), Some(two), Some(three)] => [one, two - one, three - two],
        _ => return None,
    };
    (weights[0] >= weights[1] && weights[1] >= weights[2] && weights[2] >= 0).then_some(weights)
}
