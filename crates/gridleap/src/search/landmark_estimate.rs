use crate::grid::{Bits, PaddedIndex};
use crate::movement::{Cost, MAX_COST};
use crate::{Bounds, Point};

/// What an index says of the cost from a cell to one goal.
#[derive(Clone, Copy)]
pub(crate) enum IndexEstimate<'a> {
    Landmarks(LandmarkEstimate<'a>),
    /// One that takes long enough for a call not to matter.
    Any(&'a dyn Estimate),
}

impl<'a> IndexEstimate<'a> {
    pub fn of_sides(self) -> Option<SideEstimate<'a>> {
        if let Self::Landmarks(landmarks) = self { landmarks.of_sides } else { None }
    }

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
    pub of_sides: Option<SideEstimate<'a>>,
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

/// One landmark's potentials at 16 cells in a row or a column, which fill a line of the cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct SidePotentials(pub [i32; 16]);

/// The number of each landmark that is consulted about sides, and its potential at the goal.
pub(crate) type SideLandmarks = [(usize, i32); SideEstimate::CONSULTED];

/// What landmarks say of a whole side of one of the terrain engine's blocks, in about the time that one cell takes.
#[derive(Clone, Copy)]
pub(crate) struct SideEstimate<'a> {
    pub padded: &'a PaddedIndex,
    /// By side, and then by landmark. At a cell that was a wall they give no estimate.
    pub potentials: &'a [SidePotentials],
    pub landmarks: u32,
    pub consulted: &'a SideLandmarks,
    pub shift: u32,
}

impl SideEstimate<'_> {
    pub const CONSULTED: usize = 12;
    /// From one block's first cell to the next's.
    pub const PITCH: i32 = 15;

    /// The number of the row, or else the column, that begins at a block's first cell.
    #[inline(always)]
    pub fn number(cells: Bounds, first: Point, is_row: bool) -> usize {
        let [block, last] = [first, cells.max].map(|cell| (cell - cells.min).map(|along| along / Self::PITCH));
        let (rows, columns) = (last.y as usize + 1, last.x as usize + 1);
        2 * (((first.z - cells.min.z) as usize * rows + block.y as usize) * columns + block.x as usize)
            + usize::from(is_row)
    }

    /// The estimate at each step along a side.
    #[inline(always)]
    pub fn along(&self, first: Point, is_row: bool) -> impl Fn(usize) -> Cost {
        let (side, mut most) =
            (&self.potentials[self.landmarks as usize * Self::number(self.padded.cells(), first, is_row)..], [1; 16]);
        for &(landmark, goal) in self.consulted {
            for (most, potential) in most.iter_mut().zip(&side[landmark].0) {
                *most = (*most).max(goal.wrapping_sub(*potential));
            }
        }
        move |steps| (Cost::from(most[steps % 16] - 1) << self.shift).min(MAX_COST / 2)
    }
}
