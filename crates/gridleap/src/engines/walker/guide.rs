use crate::Point;
use crate::geometry::Lattice;
use crate::movement::{Cost, Metric};
use crate::search::{Guide, PlainGuide};

/// The plain guide for the metric of a walker, which has four planes.
pub(super) struct WalkerGuide {
    goal: Point,
    planes: [[Cost; 3]; 4],
    factor: f64,
}

impl PlainGuide for WalkerGuide {
    fn new(goal: Point, metric: &Metric, _: Lattice) -> Option<Self> {
        match *metric {
            Metric::Planes { ref planes, signed: false, factor } => {
                Some(Self { goal, planes: planes[..].try_into().ok()?, factor })
            }
            Metric::Sorted([0, 0, 0]) => Some(Self { goal, planes: [[0; 3]; 4], factor: 1.0 }),
            _ => None,
        }
    }
}

impl Guide for WalkerGuide {
    #[inline(always)]
    fn estimate(&mut self, at: Point) -> Cost {
        let apart = |axis: usize| Cost::from(at[axis].abs_diff(self.goal[axis]));
        let along = |[x, y, z]: [Cost; 3]| x * apart(0) + y * apart(1) + z * apart(2);
        let [a, b, c, d] = self.planes;
        let plain = along(a).max(along(b)).max(along(c).max(along(d)));
        if self.factor == 1.0 { plain } else { on_terrain(plain, self.factor) }
    }

    #[inline(always)]
    fn is_goal(&mut self, at: Point) -> bool {
        (at.x ^ self.goal.x) | (at.y ^ self.goal.y) | (at.z ^ self.goal.z) == 0
    }
}

/// Kept out of line, or the compiler would convert on plain ground too.
#[inline(never)]
fn on_terrain(cost: Cost, factor: f64) -> Cost {
    (cost as f64 * factor) as Cost
}
