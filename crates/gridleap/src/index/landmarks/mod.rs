//! Landmarks: the index for any map whose rules are plain data (Goldberg and Harrelson's ALT).
//!
//! By the triangle inequality, the cost between two cells is at least the difference of their costs
//! from a landmark, which makes a far better estimate than the moves alone.

mod place;

pub(super) use place::build;

use super::shortcuts::{Gate, Onward, Shortcuts};
use crate::grid::{Bits, PaddedIndex};
use crate::memory::collected;
use crate::movement::{Cost, MAX_COST};
use crate::search::LandmarkEstimate;
use crate::{Point, Result};

pub(super) struct Landmarks {
    padded: PaddedIndex,
    /// The positions that have potentials.
    fits: Bits,
    /// For each landmark and by index: the cost from it, or the cost to it negated, shifted right.
    /// Along a step, such a *potential* grows by no more than the step's cost.
    potentials: Vec<Vec<i32>>,
    shift: u32,
    /// Whether every way costs the same backwards, so that differences count with either sign.
    symmetric: bool,
}

impl Landmarks {
    /// The potential of a cell that a landmark does not reach.
    const FAR: i32 = 1 << 29;

    pub fn potentials_at(&self, cell: Point) -> Result<Vec<(u32, i32)>> {
        collected((0..).zip(self.potentials.iter().map(|potentials| potentials[self.padded.index(cell)])))
    }

    /// A bound on the cost from a gate to a cell with these potentials. Rounding may have added one potential to it.
    pub fn bound(&self, from: &Gate, to: impl Iterator<Item = i32>) -> Cost {
        let rises = to.zip(&from.distances).map(|(to, &(_, from))| to - from);
        let most = rises.map(|rise| if self.symmetric { rise.abs() } else { rise }).fold(0, i32::max);
        Cost::from(most).min(MAX_COST >> self.shift) << self.shift
    }

    pub fn bound_to_cell(&self, from: &Gate, to: Point) -> Cost {
        let to = self.padded.index(to);
        if self.fits.get(to) {
            self.bound(from, self.potentials.iter().map(|potentials| potentials[to]))
        } else {
            MAX_COST
        }
    }

    /// The estimate for a search from one cell to another, whose steps may go `backward`. It consults only
    /// the landmarks that say most about those two. `drift` is the eased places, and the shortcuts with their ways.
    pub fn estimate<'a>(
        &'a self,
        ends: [Point; 2],
        backward: bool,
        drift: Option<(&'a Bits, &Shortcuts, &[Onward])>,
    ) -> LandmarkEstimate<'a> {
        let [source, goal] = ends.map(|end| self.padded.index(end));
        let drift = drift.filter(|(_, shortcuts, _)| !shortcuts.gates.is_empty());
        let mut best = [(i32::MIN, (&self.potentials[0][..], 0, 0)); LandmarkEstimate::CONSULTED];
        for (number, potentials) in self.potentials.iter().enumerate() {
            let falls = if self.symmetric { potentials[goal] < potentials[source] } else { backward };
            let sign = if falls { -1 } else { 1 };
            let mut top = if self.fits.get(goal) { sign * potentials[goal] } else { Self::FAR };
            if let Some((_, shortcuts, onward)) = drift {
                // Each gate on the way may have gained one potential by rounding.
                let by_gate = |(gate, cost): (&Gate, Cost)| {
                    Cost::from(sign * gate.distances[number].1) + (cost >> self.shift) - onward.len() as Cost
                };
                top = shortcuts.detours(onward).map(by_gate).fold(top.into(), Cost::min) as i32;
            }
            let rise = top - sign * potentials[source];
            if let Some(place) = best.iter().position(|&(other, _)| rise > other) {
                best[place..].rotate_right(1);
                best[place] = (rise, (potentials, sign * top, sign));
            }
        }
        let (consulted, unknown) = (best.map(|(_, landmark)| landmark), drift.map(|(eased, ..)| eased));
        LandmarkEstimate { padded: &self.padded, consulted, shift: self.shift, unknown }
    }

    pub fn memory(&self) -> usize {
        4 * self.padded.len * self.potentials.len() + self.fits.memory()
    }
}
