//! The steps within a block, taken a whole row at a time.

use super::row::{NEVER, Row, WIDTH};
use super::store::{Block, BlockCells, BlockCosts};
use crate::engines::Task;
use crate::engines::jump::Direction;
use crate::geometry::Lattice;
use crate::grid::{self, Bits, PaddedIndex, low_bits};
use crate::movement::Choice;
use crate::profile::Terrain;
use crate::scene::UnitScene;
use crate::{Axis, Bounds, Corners, Point, Result};
use fearless_simd::{Level, Simd, dispatch};

/// A map's walls, terrain and built-in moves, as rows meet them.
pub(super) struct BlockKernel<'a> {
    pub padded: &'a PaddedIndex,
    open: &'a Bits,
    terrain: Terrain<'a>,
    stored_terrain: Option<&'a grid::Costs>,
    pub unit: &'a UnitScene<'a>,
    start: Option<Point>,
    corners: Corners,
    /// The searched cost of a step along one axis and along two.
    fixed_cost: [f64; 2],
    /// For each diagonal and the parity of y, the cells that have such a move, from an even x on.
    diagonals: [[u32; 2]; 4],
    /// Whether steps are followed against their direction, and so pay for the cell that they leave.
    backward: bool,
    /// Whether a move's `dx` counts for more than its `dy` in [`Self::rank`].
    ranks_by_x: bool,
    level: Level,
}

/// One block of a [`BlockKernel`].
struct BlockRows<'a, S, const BACKWARD: bool> {
    simd: S,
    kernel: &'a BlockKernel<'a>,
    /// The block's own copy of the terrain, where the map does not store it as it is paid.
    terrain: Option<&'a BlockCosts>,
    first: Point,
    index: usize,
    /// Its rows and columns that lie on the map, as bits.
    rows: u32,
    /// By row, less the positions that the query avoids.
    columns: [u32; WIDTH],
}

/// One row of a [`BlockRows`].
#[derive(Clone, Copy)]
struct BlockRow<S: Simd> {
    costs: Row<S>,
    terrain: Row<S>,
    open: u32,
    parity: usize,
}

impl<'a> BlockKernel<'a> {
    pub fn new(unit: &'a UnitScene<'a>, task: &Task) -> Self {
        let (map, move_set) = (super::map_of(unit), unit.move_set);
        let (mut fixed_cost, mut diagonals) = ([0.0; 2], [[0; 2]; 4]);
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            for step in &move_set.lists[move_set.list_at(Point::new(x, y, 0))] {
                fixed_cost[step.delta.axes() - 1] = step.fixed_cost as f64;
                if step.delta.axes() == 2 {
                    diagonals[diagonal(step.delta.x, step.delta.y)][y as usize] |= 0x5555_5555 << x;
                }
            }
        }
        Self {
            padded: map.padded,
            open: map.fits,
            terrain: map.terrain,
            stored_terrain: map.terrain.stored(),
            unit,
            start: task.start,
            // Hexes have no corners to pass.
            corners: if move_set.lattice == Lattice::Square { move_set.corners } else { Corners::Tunnel },
            fixed_cost,
            diagonals,
            backward: task.backward,
            ranks_by_x: move_set.choice == Choice::Parity(Axis::X),
            level: task.vectors.get(),
        }
    }

    /// Takes steps within a block until none improves a cell, and tells which cells improved.
    pub fn settle(&self, block: &mut Block) -> Result<BlockCells> {
        if self.stored_terrain.is_none() && block.terrain.is_empty() {
            block.terrain.try_reserve_exact(1)?;
            block.terrain.push([[1.0; WIDTH]; WIDTH]);
            let rows = (self.padded.origin.y + self.padded.size.y - block.first.y) as usize;
            for (y, row) in block.terrain[0].iter_mut().enumerate().take(rows) {
                self.terrain.read_row(self.padded.index(block.first) + y * self.padded.row, row);
            }
        }
        let terrain = block.terrain.first();
        Ok(dispatch!(self.level, simd => match self.backward {
            false => self.rows_of::<_, false>(simd, block.first, terrain).settle(&mut block.costs, block.unsettled),
            true => self.rows_of::<_, true>(simd, block.first, terrain).settle(&mut block.costs, block.unsettled),
        }))
    }

    /// For each cell in a row of a block, the least rank of a move to a cell in the block that accounts
    /// for its cost; [`NEVER`] where none does.
    pub fn parents(&self, block: &Block, y: usize) -> [f64; WIDTH] {
        let terrain = block.terrain.first();
        dispatch!(self.level, simd => match self.backward {
            false => self.rows_of::<_, false>(simd, block.first, terrain).parents(&block.costs, y),
            true => self.rows_of::<_, true>(simd, block.first, terrain).parents(&block.costs, y),
        })
    }

    /// A row of terrain for a block that was never settled, and so has no copy of it.
    #[cold]
    fn work_out_terrain(&self, index: usize) -> [f64; WIDTH] {
        let mut terrain = [0.0; WIDTH];
        self.terrain.read_row(index, &mut terrain);
        terrain
    }

    #[inline(never)]
    fn leave_out_avoided(&self, first: Point, columns: &mut [u32; WIDTH]) {
        let UnitScene { geometry, body, overlay: Some(overlay), .. } = *self.unit else { return };
        let block = Bounds::at(first).grown(Point::ZERO, Point::splat(WIDTH as i32 - 1, 2));
        overlay.any_in(geometry, block.plus(body.extent), &mut |cell| {
            let near = Bounds::at(cell).minus(body.extent).overlap(block).into_iter().flat_map(Bounds::cells);
            for at in near.filter(|&at| overlay.blocks(geometry, body, at, self.start)) {
                columns[(at.y - first.y) as usize] &= !(1 << (at.x - first.x));
            }
            false
        });
    }

    /// Among equal parents the least rank wins. A direction ranks alike on odd and even hexes, so a
    /// field's flow does not zig-zag.
    #[inline(always)]
    fn rank(&self, dx: i32, dy: i32) -> i32 {
        if self.ranks_by_x { 3 * dx + dy } else { 3 * dy + dx }
    }

    /// The node to which the move of a rank leads.
    #[inline]
    pub fn follow(&self, node: u32, rank: f64) -> u32 {
        let (major, minor) = ((rank as i32 + 4) / 3 - 1, (rank as i32 + 4) % 3 - 1);
        let step = if self.ranks_by_x { (major, minor) } else { (minor, major) };
        node.wrapping_add(self.padded.offset(step.into()) as u32)
    }

    /// Whether the move from a node to one neighbour ranks before that to another.
    pub fn outranks(&self, node: u32, one: u32, other: u32) -> bool {
        let rank = |to: u32| {
            let step = self.padded.flat_cell(to) - self.padded.flat_cell(node);
            self.rank(step.x, step.y)
        };
        rank(one) < rank(other)
    }

    #[inline(always)]
    fn rows_of<'b, S, const BACKWARD: bool>(
        &'b self,
        simd: S,
        first: Point,
        terrain: Option<&'b BlockCosts>,
    ) -> BlockRows<'b, S, BACKWARD> {
        let room = self.padded.origin + self.padded.size - first;
        let on_map = |room: i32| low_bits(room.min(WIDTH as i32) as u32) as u32;
        let (index, rows, columns) = (self.padded.index(first), on_map(room.y), on_map(room.x));
        let mut columns = [columns; WIDTH];
        if self.unit.overlay.is_some() {
            self.leave_out_avoided(first, &mut columns);
        }
        BlockRows { simd, kernel: self, terrain, first, index, rows, columns }
    }
}

#[inline(always)]
fn diagonal(dx: i32, dy: i32) -> usize {
    usize::from(dx < 0) + 2 * usize::from(dy < 0)
}

impl<S: Simd, const BACKWARD: bool> BlockRows<'_, S, BACKWARD> {
    #[inline(always)]
    fn strip(&self, costs: &BlockCosts, y: usize) -> BlockRow<S> {
        let index = self.index + y * self.kernel.padded.row;
        let mut terrain = [0.0; WIDTH];
        match (self.kernel.stored_terrain, self.terrain) {
            (Some(stored), _) => stored.read_row(index, &mut terrain),
            (_, Some(copy)) => terrain = copy[y % WIDTH],
            _ => terrain = self.kernel.work_out_terrain(index),
        }
        BlockRow {
            costs: Row::new(self.simd, &costs[y % WIDTH]),
            terrain: Row::new(self.simd, &terrain),
            open: self.kernel.open.peek(index) as u32 & self.columns[y % WIDTH],
            parity: (self.first.y as usize ^ y) % 2,
        }
    }

    /// The cost of a step into each cell of a row from its neighbour at `dx, dy`, which is in `from`.
    #[inline(always)]
    fn steps(&self, to: BlockRow<S>, from: BlockRow<S>, (dx, dy): Direction) -> Row<S> {
        let BlockKernel { fixed_cost, corners, diagonals, .. } = self.kernel;
        let is_diagonal = dx != 0 && dy != 0;
        let mut legal = to.open;
        if is_diagonal {
            // Bit x tells of the cell at x + dx.
            let beside = |open: u32| u64::from(open) << 1 >> (1 + dx);
            let listed = diagonals[diagonal(dx, dy)][to.parity] >> (self.first.x & 1);
            legal &= listed & (beside(from.open) & corners.allows_between(beside(to.open), from.open.into())) as u32;
        }
        let costs = (if BACKWARD { from.terrain } else { to.terrain } * fixed_cost[usize::from(is_diagonal)]).rounded();
        costs.shifted(if BACKWARD { -dx } else { 0 }).only(legal)
    }

    /// The cost of each cell of a row by way of that neighbour.
    #[inline(always)]
    fn by_way_of(&self, to: BlockRow<S>, from: BlockRow<S>, direction: Direction) -> Row<S> {
        from.costs.shifted(-direction.0) + self.steps(to, from, direction)
    }

    /// A row's costs after steps from the one above or below it.
    #[inline(always)]
    fn across(&self, to: BlockRow<S>, from: BlockRow<S>, dy: i32) -> Row<S> {
        let slanted = self.by_way_of(to, from, (-1, dy)).min(self.by_way_of(to, from, (1, dy)));
        to.costs.min(self.by_way_of(to, from, (0, dy))).min(slanted)
    }

    /// Sweeps down and up by turns, over the rows next to one that has improved.
    #[inline(always)]
    fn settle(&self, costs: &mut BlockCosts, unsettled: u32) -> BlockCells {
        let mut improved = [0; WIDTH];
        // The rows to be spread along as they are, and those to take steps from above and from below.
        let (mut along, mut down, mut up, mut dy) = (unsettled, 0u32, 0u32, 0);
        while down | along | up != 0 {
            let y;
            if along != 0 {
                (y, along) = (along.trailing_zeros(), along & (along - 1));
            } else if up == 0 || dy <= 0 && down != 0 {
                (y, dy, down) = (down.trailing_zeros(), -1, down & (down - 1));
            } else {
                (y, dy, up) = (up.ilog2(), 1, up ^ 1 << up.ilog2());
            }
            let strip = self.strip(costs, y as usize);
            let mut row = strip.costs;
            if dy != 0 {
                row = self.across(strip, self.strip(costs, y.wrapping_add_signed(dy) as usize), dy);
                if row.below(strip.costs) == 0 {
                    continue;
                }
            }
            let (rightwards, leftwards) = (self.steps(strip, strip, (-1, 0)), self.steps(strip, strip, (1, 0)));
            // Spreading is the slow part, and on even ground mostly needless.
            if (row.shifted(1) + rightwards).below(row) != 0 {
                row = row.spread(rightwards, 1);
            }
            if (row.shifted(-1) + leftwards).below(row) != 0 {
                row = row.spread(leftwards, -1);
            }
            costs[y as usize % WIDTH] = row.lanes();
            improved[y as usize % WIDTH] |= row.below(strip.costs);
            let (next, previous) = (2 << y & self.rows, 1 << y >> 1);
            (down, up) = (down | next, up | previous);
        }
        improved
    }

    #[inline(always)]
    fn parents(&self, costs: &BlockCosts, y: usize) -> [f64; WIDTH] {
        let strip = self.strip(costs, y);
        // Sums past 2^53 are rounded, and differently in different orders. No step is this cheap.
        let slightly_more = strip.costs * (1.0 + 16.0 * f64::EPSILON);
        let mut parents = Row::splat(self.simd, NEVER);
        // A cell is never its own way, since steps cost something.
        for dy in [-1, 1, 0] {
            let is_on_map = y.checked_add_signed(dy as isize).is_some_and(|y| self.rows >> y & 1 == 1);
            if is_on_map {
                let from = self.strip(costs, y.wrapping_add_signed(dy as isize));
                let ways = [
                    self.by_way_of(strip, from, (-1, dy)),
                    self.by_way_of(strip, from, (1, dy)),
                    self.by_way_of(strip, from, (0, dy)),
                ];
                for (dx, cost) in [-1, 1, 0].into_iter().zip(ways) {
                    let rank = self.kernel.rank(dx, dy);
                    parents = parents.min(Row::splat(self.simd, rank.into()).only(cost.below(slightly_more)));
                }
            }
        }
        parents.lanes()
    }
}
