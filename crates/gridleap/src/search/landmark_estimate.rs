use crate::Point;
use crate::grid::{Bits, PaddedIndex};
use crate::movement::{Cost, MAX_COST};

/// What an index says of the cost from a cell to one goal.
#[derive(Clone, Copy)]
pub(crate) enum IndexEstimate<'a> {
    Landmarks(LandmarkEstimate<'a>),
    /// One that takes long enough for a call not to matter.
    Any(&'a dyn Estimate),
}

impl IndexEstimate<'_> {
    #[inline(always)]
    pub fn estimate(&self, cell: Point) -> Cost {
        match self {
            Self::Landmarks(landmarks) => landmarks.estimate(cell),
            Self::Any(estimate) => estimate.estimate(cell),
        }
    }
}

pub(crate) trait Estimate {
    fn estimate(&self, cell: Point) -> Cost;
}

/// What a few landmarks say of it.
#[derive(Clone, Copy)]
pub(crate) struct LandmarkEstimate<'a> {
    pub padded: &'a PaddedIndex,
    /// Each landmark's potentials, its potential at the goal, and the sign that the difference takes.
    pub consulted: [(&'a [i32], i32, i32); LandmarkEstimate::CONSULTED],
    /// A potential is a cost shifted right by this.
    pub shift: u32,
    /// The places where the potentials may mean nothing, because they were walls.
    pub unknown: Option<&'a Bits>,
}

impl LandmarkEstimate<'_> {
    /// Each costs a cache miss. From 4 to 12 were measured, and this many was quickest.
    pub const CONSULTED: usize = 6;

    #[inline(always)]
    fn estimate(&self, cell: Point) -> Cost {
        let index = self.padded.index(cell);
        if self.unknown.is_some_and(|unknown| unknown.get(index)) {
            return 0;
        }
        let most = self
            .consulted
            .iter()
            .fold(1, |most, &(potentials, goal, sign)| ((goal - potentials[index]) * sign).max(most));
        // Each potential was rounded down, which can add one to a difference.
        (Cost::from(most - 1) << self.shift).min(MAX_COST / 2)
    }
}
