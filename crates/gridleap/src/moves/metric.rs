use super::hull::{self, Constraint};
use super::{Cost, Rules};
use crate::space::{Gap, HEX_DIRECTIONS, Lattice};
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

/// A distance function over differences of centres.
#[derive(Clone, Debug)]
pub(crate) enum Metric {
    /// Weights for the longest, middle and shortest extent.
    Sorted([Cost; 3]),
    /// The greatest dot product with the extents.
    Mirrored(Arc<[[Cost; 3]]>),
    /// The greatest dot product with the signed difference.
    Signed(Arc<[[Cost; 3]]>),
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
    pub fn tightest(rules: &Rules, mirrored: bool) -> Self {
        if let Some(weights) = rules.neighbour_units().and_then(|units| sorted_weights(units, rules.dimensions)) {
            return Self::Sorted(weights.map(|weight| weight / Cost::from(rules.stride)));
        }
        let moves: Vec<(Point, Cost)> = match rules.lattice {
            Lattice::Square => rules.moves().map(|step| (step.delta, step.units)).collect(),
            Lattice::Hex(_) => HEX_DIRECTIONS.map(|delta| (delta, rules.lists[0][0].units)).to_vec(),
        };
        let mut sorted = moves.clone();
        sorted.sort_unstable();
        let has_mirror = |&(mut delta, units): &(Point, Cost), axis: usize| {
            delta[axis] = -delta[axis];
            sorted.binary_search(&(delta, units)).is_ok()
        };
        let mirrored = mirrored || moves.iter().all(|step| (0..3).all(|axis| has_mirror(step, axis)));
        let constraint = |&(delta, units): &(Point, Cost)| Constraint {
            normal: <[i32; 3]>::from(if mirrored { delta.map(i32::abs) } else { delta }).map(f64::from),
            limit: units as f64,
        };
        let constraints: Vec<_> = moves.iter().map(constraint).collect();
        let cap = constraints.iter().map(|step| step.limit).fold(0.0, f64::max) * 4.0;
        let corners = hull::corners(&constraints, rules.dimensions, cap, mirrored);
        let planes: Vec<[Cost; 3]> = corners.iter().map(|&corner| hull::round(corner, &constraints)).collect();
        if !mirrored {
            return Self::Signed(planes.into());
        }
        let beaten = |a: &[Cost; 3]| planes.iter().any(|b| a != b && (0..3).all(|axis| a[axis] <= b[axis]));
        Self::Mirrored(planes.iter().filter(|plane| !beaten(plane)).copied().collect())
    }

    /// The metric that a heuristic names, or `None` for the tightest.
    pub fn named(heuristic: Heuristic, rules: &Rules) -> Option<Self> {
        if heuristic == Heuristic::Auto {
            return None;
        }
        let rate = rules.line_rate * rules.scale / f64::from(rules.subdivisions);
        let straight = rate as Cost;
        let diagonal = |axes: usize| {
            let given = rules.neighbour_units().and_then(|units| units[axes - 1]);
            let natural = (rate * (axes as f64).sqrt()) as Cost;
            given.map_or(natural, |units| units / Cost::from(rules.stride))
        };
        Some(match heuristic {
            Heuristic::Euclidean => Self::Straight(rules.lattice, rate),
            _ if rules.lattice != Lattice::Square => return None,
            Heuristic::Manhattan => Self::Sorted([straight; 3]),
            Heuristic::Chebyshev => Self::Sorted([straight, 0, 0]),
            _ => {
                let second = (diagonal(2) - straight).clamp(0, straight);
                Self::Sorted([straight, second, (diagonal(3) - diagonal(2)).clamp(0, second)])
            }
        })
    }

    /// Whether no move costs less than this metric says of it, rounding aside.
    pub fn never_overestimates(&self, rules: &Rules) -> bool {
        let units = |delta| self.of(Gap::between(Point::ZERO, Bounds::at(delta)));
        rules.lattice != Lattice::Square
            || rules.moves().all(|step| units(step.delta) <= step.units + (step.units >> 22))
    }

    /// The most that one cell of distance along every axis can add.
    pub fn steepest(&self) -> f64 {
        let sum = |plane: &[Cost; 3]| plane.iter().map(|weight| weight.abs() as f64).sum::<f64>();
        match self {
            Self::Sorted(weights) => sum(weights),
            Self::Mirrored(planes) | Self::Signed(planes) => planes.iter().map(sum).fold(0.0, f64::max),
            Self::Straight(_, rate) => 2.0 * rate,
        }
    }

    #[inline(always)]
    pub fn of(&self, gap: Gap) -> Cost {
        let Self::Signed(planes) = self else { return self.of_lengths(gap.lengths()) };
        let least = |plane: &[Cost; 3], axis: usize| (plane[axis] * gap.low[axis]).min(plane[axis] * gap.high[axis]);
        planes.iter().map(|plane| least(plane, 0) + least(plane, 1) + least(plane, 2)).fold(0, Cost::max)
    }

    #[inline(always)]
    fn of_lengths(&self, lengths: [i64; 3]) -> Cost {
        let [x, y, z] = lengths;
        match self {
            Self::Sorted([first, second, third]) => {
                let (longest, shortest) = (x.max(y).max(z), x.min(y).min(z));
                first * longest + second * (x + y + z - longest - shortest) + third * shortest
            }
            Self::Mirrored(planes) | Self::Signed(planes) => {
                planes.iter().map(|[a, b, c]| a * x + b * y + c * z).fold(0, Cost::max)
            }
            Self::Straight(lattice, rate) => (lattice.length(lattice.dot(lengths, lengths)) * rate) as Cost,
        }
    }
}

/// The closed form for the built-in sets, when each further axis adds less than the one before.
fn sorted_weights(units: [Option<Cost>; 3], dimensions: usize) -> Option<[Cost; 3]> {
    let weights = match units {
        [Some(one), None, None] => [one; 3],
        [Some(one), Some(two), None] if dimensions == 2 => [one, two - one, 0],
        [Some(one), Some(two), Some(three)] => [one, two - one, three - two],
        _ => return None,
    };
    (weights[0] >= weights[1] && weights[1] >= weights[2] && weights[2] >= 0).then_some(weights)
}
