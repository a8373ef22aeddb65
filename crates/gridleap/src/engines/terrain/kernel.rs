//! The steps within a block, taken a whole row at a time.

use super::lane::Lane;
use super::row::{Row, WIDTH};
use super::store::{BlockCells, way};
use fearless_simd::Simd;

#[derive(Clone, Copy)]
pub(super) struct BlockKernel<S, L: Lane> {
    pub simd: S,
    pub rates: [L::Factor; 2],
    /// Whether steps are followed against their direction, and so pay for the cell that they leave.
    pub backward: bool,
}

impl<S: Simd, L: Lane> BlockKernel<S, L> {
    /// Takes steps until none improves a cell, given the rows that have become cheaper. It sweeps down
    /// and up by turns, over the rows next to one that has improved. Returns all rows that are cheaper.
    #[inline(always)]
    pub fn settle(self, cells: &mut BlockCells<L>, mut unsettled: u32) -> u32 {
        let (top, bottom) = (unsettled.trailing_zeros() as usize % WIDTH, unsettled.ilog2() as usize % WIDTH);
        let (upper, lower) = (Row::load(self.simd, &cells.costs[top]), Row::load(self.simd, &cells.costs[bottom]));
        let mut dy = if top == WIDTH - 1 || lower.least() < upper.least() { -1 } else { 1 };
        let (mut due, mut changed) = (unsettled, 0);
        while due != 0 {
            let mut improved = 0u32;
            while due != 0 {
                let mut y = if dy > 0 { due.trailing_zeros() } else { due.ilog2() } as usize;
                // No way leads into the first row from the other end, so whatever is read there is ignored.
                let mut before = Row::load(self.simd, &cells.costs[y.wrapping_sub(dy as usize) % WIDTH]);
                while y < WIDTH {
                    due &= !(1 << y);
                    let old = Row::load(self.simd, &cells.costs[y]);
                    let row = old.min(self.across(cells, y, before, dy));
                    if row.equals(old) & (unsettled >> y & 1 == 0) {
                        break;
                    }
                    before = self.along(cells, y, row);
                    before.store(&mut cells.costs[y]);
                    (improved, y) = (improved | 1 << y, y.wrapping_add(dy as usize));
                }
            }
            (due, unsettled, dy) = (if dy > 0 { improved >> 1 } else { improved << 1 & 0xffff }, 0, -dy);
            changed |= improved;
        }
        changed
    }

    /// The costs of a row by way of the one before it in a sweep.
    #[inline(always)]
    fn across(self, cells: &BlockCells<L>, y: usize, before: Row<S, L>, dy: i32) -> Row<S, L> {
        let terrain = &cells.terrain[if self.backward { y.wrapping_sub(dy as usize) % WIDTH } else { y }];
        let straight = before + Row::steps(self.simd, terrain, self.rates[0]);
        let diagonal = Row::steps(self.simd, terrain, self.rates[1]);
        let (left, right) = match self.backward {
            true => ((before + diagonal).beside(-1), (before + diagonal).beside(1)),
            false => (before.beside(-1) + diagonal, before.beside(1) + diagonal),
        };
        let ways = &cells.ways[way(-1, -dy)..][..3];
        straight.only(ways[1][y]).min(left.only(ways[0][y]).min(right.only(ways[2][y])))
    }

    /// The costs of a row after any steps along it.
    #[inline(always)]
    fn along(self, cells: &BlockCells<L>, y: usize, row: Row<S, L>) -> Row<S, L> {
        let steps = Row::steps(self.simd, &cells.terrain[y], self.rates[0]);
        let (left, right) = if self.backward { (steps.beside(-1), steps.beside(1)) } else { (steps, steps) };
        let (left, right) = (left.only(cells.ways[way(-1, 0)][y]), right.only(cells.ways[way(1, 0)][y]));
        // Spreading is the slow part, and on even ground mostly needless.
        match row.min(row.beside(-1) + left).min(row.beside(1) + right).equals(row) {
            true => row,
            false => row.spread(left, -1).min(row.spread(right, 1)),
        }
    }
}
