//! Landmarks: the index for any map whose rules are plain data (Goldberg and Harrelson's ALT).
//!
//! By the triangle inequality, the cost between two cells is at least the difference of their costs
//! from a landmark, which makes a far better estimate than the moves alone.

use super::PaddedIndex;
use crate::Point;
use crate::movement::{Cost, MAX_COST};

/// A search consults only the landmarks that say most about its two ends.
const CONSULTED: usize = 6;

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

/// The landmarks' estimate for one search.
#[derive(Clone, Copy)]
pub(crate) struct LandmarkEstimate<'a> {
    padded: &'a PaddedIndex,
    /// Each landmark's potentials, its potential at the aim, and the sign that the difference takes.
    consulted: [(&'a [i32], i32, i32); CONSULTED],
    shift: u32,
}

impl Landmarks {
    /// The potential of a cell that a landmark does not reach.
    pub const FAR: i32 = 1 << 29;

    /// The estimate for a search from `source` to `aim`, whose steps may go `backward`.
    pub fn bearing(&self, source: Point, aim: Point, backward: bool) -> LandmarkEstimate<'_> {
        let (source, aim) = (self.padded.index(source), self.padded.index(aim));
        let mut best = [(i32::MIN, (&self.potentials[0][..], 0, 0)); CONSULTED];
        for potentials in &self.potentials {
            let rise = potentials[aim] - potentials[source];
            let sign = if if self.symmetric { rise < 0 } else { backward } { -1 } else { 1 };
            if let Some(place) = best.iter().position(|&(other, _)| rise * sign > other) {
                best[place..].rotate_right(1);
                best[place] = (rise * sign, (potentials, potentials[aim], sign));
            }
        }
        LandmarkEstimate { padded: &self.padded, consulted: best.map(|(_, landmark)| landmark), shift: self.shift }
    }

    pub fn memory(&self) -> usize {
        4 * self.padded.len * self.potentials.len()
    }
}

impl LandmarkEstimate<'_> {
    #[inline(always)]
    pub fn estimate(&self, cell: Point) -> Cost {
        let index = self.padded.index(cell);
        let most = self
            .consulted
            .iter()
            .fold(1, |most, &(potentials, aim, sign)| ((aim - potentials[index]) * sign).max(most));
        // Each potential was rounded down, which can add one to a difference.
        (Cost::from(most - 1) << self.shift).min(MAX_COST / 2)
    }
}
