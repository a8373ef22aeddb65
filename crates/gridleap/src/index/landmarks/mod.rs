//! Landmarks: the index for any map whose rules are plain data (Goldberg and Harrelson's ALT).
//!
//! By the triangle inequality, the cost between two cells is at least the difference of their costs
//! from a landmark, which makes a far better estimate than the moves alone.

mod place;

pub(super) use place::build;

use crate::Point;
use crate::grid::PaddedIndex;
use crate::profile::Table;
use crate::search::LandmarkEstimate;

#[derive(Debug)]
pub(crate) struct Landmarks {
    pub padded: PaddedIndex,
    /// For each landmark and by index: the cost from it, or the cost to it negated, shifted right.
    /// Along a step, such a *potential* grows by no more than the step's cost.
    pub potentials: Vec<Vec<i32>>,
    pub shift: u32,
    /// Whether every way costs the same backwards, so that differences count with either sign.
    pub symmetric: bool,
}

impl Landmarks {
    /// The potential of a cell that a landmark does not reach.
    pub const FAR: i32 = 1 << 29;

    /// The estimate for a search from `source` to `goal`, whose steps may go `backward`. It consults only
    /// the landmarks that say most about those two.
    pub fn estimate(&self, source: Point, goal: Point, backward: bool) -> LandmarkEstimate<'_> {
        let (source, goal) = (self.padded.index(source), self.padded.index(goal));
        let mut best = [(i32::MIN, (&self.potentials[0][..], 0, 0)); LandmarkEstimate::CONSULTED];
        for potentials in &self.potentials {
            let rise = potentials[goal] - potentials[source];
            let sign = if if self.symmetric { rise < 0 } else { backward } { -1 } else { 1 };
            if let Some(place) = best.iter().position(|&(other, _)| rise * sign > other) {
                best[place..].rotate_right(1);
                best[place] = (rise * sign, (potentials, potentials[goal], sign));
            }
        }
        LandmarkEstimate { padded: &self.padded, consulted: best.map(|(_, landmark)| landmark), shift: self.shift }
    }
}

impl Table for Landmarks {
    fn memory(&self) -> usize {
        4 * self.padded.len * self.potentials.len()
    }
}
