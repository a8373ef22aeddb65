//! Landmarks: the index for any map whose rules are plain data (Goldberg and Harrelson's ALT).
//!
//! By the triangle inequality, the cost between two cells is at least the difference of their costs
//! from a landmark, which makes a far better estimate than the moves alone.

mod place;

pub(super) use place::build;

use super::Pace;
use super::shortcuts::{Gate, Onward, Shortcuts};
use crate::grid::{Bits, PaddedIndex};
use crate::memory::{bytes_of, collected};
use crate::movement::{Cost, MAX_COST};
use crate::search::{LandmarkEstimate, SideEstimate, SideLandmarks, SidePotentials};
use crate::{Bounds, Point, Result};

pub(super) struct Landmarks {
    padded: PaddedIndex,
    /// The positions that have potentials.
    fits: Bits,
    /// For each landmark and by index: the cost from it, or the cost to it negated, shifted right.
    /// Along a step, such a *potential* grows by no more than the step's cost.
    potentials: Vec<Vec<i32>>,
    /// A copy of those along the sides of blocks, unless the terrain engine has no use for it.
    sides: Vec<SidePotentials>,
    shift: u32,
    /// Whether every way costs the same backwards, so that differences count with either sign.
    symmetric: bool,
}

impl Landmarks {
    /// The potential of a cell that a landmark does not reach.
    const FAR: i32 = 1 << 29;

    /// Fills in the sides, in the order of their numbers.
    async fn copy_sides(&mut self, pace: &Pace) -> Result<()> {
        let (cells, pitch) = (self.padded.cells(), Point::new(SideEstimate::PITCH, SideEstimate::PITCH, 1));
        self.sides.try_reserve_exact(self.potentials.len() * (SideEstimate::number(cells, cells.max, true) + 1))?;
        for block in Bounds::new(Point::ZERO, (cells.max - cells.min).zip(pitch, |last, pitch| last / pitch)).cells() {
            for along in [Point::new(0, 1, 0), Point::new(1, 0, 0)] {
                let place = |steps: usize| {
                    let cell = cells.min + block.zip(pitch, |block, pitch| block * pitch) + along * steps as i32;
                    cells.contains(cell).then(|| self.padded.index(cell)).filter(|&index| self.fits.get(index))
                };
                let places: [_; 16] = std::array::from_fn(place);
                let side = |potentials: &Vec<i32>| {
                    SidePotentials(places.map(|place| place.map_or(Self::FAR, |index| potentials[index])))
                };
                self.sides.extend(self.potentials.iter().map(side));
            }
            pace.after(100 * self.potentials.len() as u64).await;
        }
        Ok(())
    }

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
        room: &'a mut SideLandmarks,
    ) -> LandmarkEstimate<'a> {
        let [source, goal] = ends.map(|end| self.padded.index(end));
        let drift = drift.filter(|(_, shortcuts, _)| !shortcuts.gates.is_empty());
        let mut best = [(i32::MIN, (0, -Self::FAR, 0)); SideEstimate::CONSULTED];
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
                best[place] = (rise, (number, sign * top, sign));
            }
        }
        let (best, shift) = (best.map(|(_, landmark)| landmark), self.shift);
        *room = best.map(|(number, goal, _)| (number, goal));
        let of_sides = (!self.sides.is_empty() && !backward).then_some(SideEstimate {
            padded: &self.padded,
            potentials: &self.sides,
            landmarks: self.potentials.len() as u32,
            consulted: room,
            shift,
        });
        let consulted = std::array::from_fn(|place| best[place])
            .map(|(number, goal, sign)| (&self.potentials[number][..], goal, sign));
        LandmarkEstimate { padded: &self.padded, consulted, shift, unknown: drift.map(|(eased, ..)| eased), of_sides }
    }

    pub fn memory(&self) -> usize {
        4 * self.padded.len * self.potentials.len() + self.fits.memory() + bytes_of(&self.sides)
    }
}
