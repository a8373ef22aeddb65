//! One move, and the whole numbers in which a search counts its cost.

use crate::{Point, limits};

/// A cost inside a search. The cheapest move costs from 2^24 up to 2^25 on plain ground, so
/// rounding stays below 4e-6 of a step on the cheapest terrain allowed.
pub(crate) type Cost = i64;

/// The least that the cheapest move costs on plain ground.
pub(crate) const LEAST_MOVE: f64 = (1 << 24) as f64;

/// The most by which rounding can make two equal costs differ.
#[inline(always)]
pub(crate) fn rounding(cost: Cost) -> Cost {
    cost >> 22
}

/// No search goes past this cost, so adding a step and an estimate to one cannot overflow.
pub(crate) const MAX_COST: Cost = 1 << 61;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Move {
    /// In positions, which are finer than cells when the step size is a fraction.
    pub delta: Point,
    pub leap: bool,
    /// For a leap, the two positions that the corner rule applies to.
    pub flanks: Option<[Point; 2]>,
    /// In cells.
    pub length: f64,
    /// On ground that costs 1, as reported.
    pub cost: f64,
    /// The same, as searched.
    pub fixed_cost: Cost,
}

impl Move {
    /// The searched cost of this move into a cell that costs `terrain`.
    #[inline]
    pub fn fixed_cost_on(&self, terrain: f64) -> Cost {
        Self::scaled(self.fixed_cost, terrain)
    }

    #[inline(always)]
    pub fn scaled(fixed_cost: Cost, terrain: f64) -> Cost {
        let product = fixed_cost as f64 * terrain;
        if product < WHOLE { Self::round_small(product) } else { product as Cost }
    }

    /// Whether this move's cost on any terrain is small enough for [`Self::round_small`].
    pub fn is_small(&self) -> bool {
        self.fixed_cost as f64 * limits::COSTS.end() < WHOLE
    }

    /// Adding 2^52 leaves the rounded number in the low bits, which is quicker than converting it.
    #[inline(always)]
    pub fn round_small(fixed_cost: f64) -> Cost {
        ((fixed_cost + WHOLE).to_bits() - WHOLE.to_bits()) as Cost
    }
}

/// From here on, a float has no fraction.
pub(crate) const WHOLE: f64 = (1u64 << 52) as f64;
