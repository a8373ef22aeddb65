use crate::Point;
use crate::grid::PaddedIndex;
use crate::movement::{Cost, MAX_COST};

/// What a few landmarks say of the cost from a cell to one goal.
#[derive(Clone, Copy)]
pub(crate) struct LandmarkEstimate<'a> {
    pub padded: &'a PaddedIndex,
    /// Each landmark's potentials, its potential at the goal, and the sign that the difference takes.
    pub consulted: [(&'a [i32], i32, i32); LandmarkEstimate::CONSULTED],
    /// A potential is a cost shifted right by this.
    pub shift: u32,
}

impl LandmarkEstimate<'_> {
    /// Each costs a cache miss. From 4 to 12 were measured, and this many was quickest.
    pub const CONSULTED: usize = 6;

    #[inline(always)]
    pub fn estimate(&self, cell: Point) -> Cost {
        let index = self.padded.index(cell);
        let most = self
            .consulted
            .iter()
            .fold(1, |most, &(potentials, goal, sign)| ((goal - potentials[index]) * sign).max(most));
        // Each potential was rounded down, which can add one to a difference.
        (Cost::from(most - 1) << self.shift).min(MAX_COST / 2)
    }
}
