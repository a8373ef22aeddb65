//! A sharper estimate for moves that skip cells (Gomory's group relaxation).
//!
//! The plain estimate prices a distance as if a teleport could be taken in fractions. The cells
//! left over cost a little more, the same for every equal path, so A* would try them all. Here the
//! leftover is priced too: distances are grouped by their remainder after the best moves, and each
//! group has a least surcharge.

use super::vectors::{cross, dot};
use super::{Cost, MAX_COST, Metric, MoveSet};
use crate::Point;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

type Vector = [i64; 3];

/// With more remainders or planes than this, the tables would cost more than they save.
const MOST_REMAINDERS: i64 = 1024;
const MOST_PLANES: usize = 64;

#[derive(Debug)]
pub(crate) struct Remainders {
    faces: Vec<Face>,
    /// Whether the planes are for distances with their signs dropped.
    mirrored: bool,
}

/// One plane of the estimate.
#[derive(Debug)]
struct Face {
    plane: Vector,
    /// Expresses a distance in the moves that suit the plane best, in parts of `count`.
    inverse: [Vector; 3],
    count: i64,
    /// Each remainder that the moves can leave, sorted, with its surcharge.
    surcharges: Vec<(u32, Cost)>,
}

impl Remainders {
    /// `None` if no move leaves a remainder.
    pub(super) fn new(move_set: &MoveSet) -> Option<Self> {
        let (planes, mirrored): (Vec<Vector>, bool) = match move_set.metric(false) {
            Metric::Flat(planes) => {
                (planes.iter().filter(|&&plane| plane != [0; 2]).map(|&[x, y]| [x, y, 0]).collect(), true)
            }
            Metric::Planes { planes, signed, .. } if planes.len() <= MOST_PLANES => (planes.to_vec(), !signed),
            _ => return None,
        };
        let faces: Vec<Face> = planes.into_iter().map(|plane| Face::new(plane, move_set)).collect();
        faces.iter().any(|face| face.count > 1).then_some(Self { faces, mirrored })
    }

    /// A lower bound on the cost of covering `delta` on ground that costs 1.
    pub fn estimate(&self, delta: Point) -> Cost {
        let delta = if self.mirrored { delta.map(i32::abs) } else { delta }.wide();
        self.faces.iter().max_by_key(|face| dot(face.plane, delta)).map_or(0, |face| {
            let found = face.surcharges.binary_search_by_key(&face.remainder(delta), |entry| entry.0);
            dot(face.plane, delta) + found.map_or(0, |place| face.surcharges[place].1)
        })
    }
}

impl Face {
    fn new(plane: Vector, move_set: &MoveSet) -> Self {
        let moves: Vec<(Cost, Vector)> =
            move_set.moves().map(|step| (step.fixed_cost - dot(plane, step.delta.wide()), step.delta.wide())).collect();
        // Any three independent vectors give a true bound, and the moves with no surcharge a tight one.
        let axes = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
        let best = |fits: &dyn Fn(Vector) -> bool| {
            let candidates = moves.iter().copied().chain(axes.map(|axis| (Cost::MAX, axis)));
            candidates.filter(|&(_, delta)| fits(delta)).min().map_or(axes[0], |(_, delta)| delta)
        };
        let a = best(&|_| true);
        let b = best(&|b| cross(a, b) != [0; 3]);
        let c = best(&|c| dot(cross(a, b), c) != 0);
        let count = Some(dot(cross(a, b), c).abs()).filter(|&count| count <= MOST_REMAINDERS).unwrap_or(1);
        let mut face = Self { plane, inverse: [cross(b, c), cross(c, a), cross(a, b)], count, surcharges: Vec::new() };

        // Dijkstra's algorithm over the remainders, each carrying one distance that leaves it.
        let mut heap = BinaryHeap::from([Reverse((0, [0; 3]))]);
        while let Some(Reverse((surcharge, delta))) = heap.pop() {
            let remainder = face.remainder(delta);
            if let Err(place) = face.surcharges.binary_search_by_key(&remainder, |entry| entry.0) {
                face.surcharges.insert(place, (remainder, surcharge));
                let after = |&(extra, step): &(Cost, Vector)| {
                    // A smaller surcharge is still a true bound.
                    let surcharge = extra.max(0).saturating_add(surcharge).min(MAX_COST / 2);
                    Reverse((surcharge, [0, 1, 2].map(|axis| delta[axis] + step[axis])))
                };
                heap.extend(moves.iter().map(after));
            }
        }
        face
    }

    fn remainder(&self, delta: Vector) -> u32 {
        self.inverse.iter().fold(0, |number, &row| number * self.count + dot(row, delta).rem_euclid(self.count)) as u32
    }
}
