//! Following sweeps through the jump tables.

use super::JumpTables;
use super::rule::{DIRECTIONS, JumpRule, Sweep, cells_of};
use crate::grid::{Bits, PackedIds, PaddedIndex, ones};
use crate::{Bounds, Point};

/// What one step adds to a node's number and to positions in the rays' tables, within a sweep.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Strides {
    pub sweep: Sweep,
    pub direction: (i32, i32),
    spine: u32,
    rays: [u32; 2],
    ray_positions: [usize; 2],
}

impl Strides {
    pub(super) fn new(tables: &JumpTables, padded: &PaddedIndex, sweep: usize) -> Self {
        let sweep = tables.rule.sweeps()[sweep % tables.rule.sweeps().len()];
        let stride = |direction: usize| PackedIds::new(padded).offset(DIRECTIONS[direction].into());
        let direction @ (dx, dy) = DIRECTIONS[sweep.spine];
        let along = |ray| tables.ray_position(ray, dx, dy).wrapping_sub(tables.ray_position(ray, 0, 0));
        Self {
            sweep,
            direction,
            spine: stride(sweep.spine),
            rays: sweep.rays.map(stride),
            ray_positions: sweep.rays.map(along),
        }
    }
}

/// Up to 32 cells of a spine, with their rays. The spine is cut there, and where it leaves a band
/// of the tables, so that a search need not follow it far and the hits of both rays share a word.
#[derive(Clone, Copy)]
pub(crate) struct Stretch<'a> {
    pub strides: &'a Strides,
    first: u32,
    /// The steps to its last cell.
    pub last: u32,
    /// By step: the first ray's in the low half, the second's in the high half.
    hits: u64,
    /// Whether the spine is blocked or meets a jump point after the last cell.
    ends: bool,
}

impl Stretch<'_> {
    /// Whether it covers any of a box, given its first cell.
    #[inline(always)]
    pub fn may_pass(self, cells: Bounds, at: Point) -> bool {
        let ((sx, sy), last) = (self.strides.direction, self.last as i32);
        let span = |low: i32, high: i32, sign: i32| ((low * sign).min(high * sign), (low * sign).max(high * sign));
        let (across, along) =
            (span(cells.min.x - at.x, cells.max.x - at.x, sx), span(cells.min.y - at.y, cells.max.y - at.y, sy));
        let first = if sx == 0 { along.0 } else { across.0.min(along.0) };
        across.1 | along.1 | (last - first) >= 0
    }

    /// The same up to an earlier cell of the spine, after which the spine goes on.
    pub fn until(self, last: u32) -> Self {
        let within = (2 << last) - 1;
        Self { last, hits: self.hits & (within | within << 32), ends: false, ..self }
    }
}

/// A cell that a sweep stops at, so many steps along the spine and then along a ray.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub node: u32,
    pub steps: u32,
    pub run: u32,
    pub arrival: u8,
}

/// Cells are those of the flattened map.
pub(crate) struct Sweeper<'a> {
    pub packed: PackedIds,
    pub rule: JumpRule,
    padded: PaddedIndex,
    open: &'a Bits,
    jumps: &'a JumpTables,
    /// Whether a spine that ends may have ended at a jump point.
    spines_turn: bool,
}

impl<'a> Sweeper<'a> {
    /// `irregular` tells whether the tables were given cells to stop at besides the jump points.
    #[inline]
    pub fn new(padded: &PaddedIndex, open: &'a Bits, jumps: &'a JumpTables, irregular: bool) -> Self {
        let (packed, rule) = (PackedIds::new(&padded.flattened()), jumps.rule);
        Self { packed, rule, padded: padded.flattened(), open, jumps, spines_turn: rule.spines_turn() || irregular }
    }

    /// The 3 x 3 cells around a node, row by row.
    #[inline(always)]
    pub fn window(&self, node: u32) -> usize {
        let [above, level, below] =
            self.open.window((self.index(node) - self.padded.row - 1) as u32, self.padded.row as u32, 3);
        above | level << 3 | below << 6
    }

    #[inline(always)]
    pub fn stretch(&self, sweep: usize, first: u32) -> Stretch<'_> {
        let (x, y) = self.packed.local(first);
        let (word, room) = self.jumps.spine(sweep, x, y);
        let last = (word.ends | 1 << room.min(31)).trailing_zeros();
        let within = (2 << last) - 1;
        let hits = word.hits[0] & within | (word.hits[1] & within) << 32;
        Stretch { strides: &self.jumps.strides[sweep % 4], first, last, hits, ends: word.ends >> last & 1 == 1 }
    }

    /// The first cell of a sweep that has a ray, and the bit of its hits that tells of that ray.
    pub fn ray(&self, ray: usize, first: u32) -> (Stretch<'_>, u64) {
        let sweep = self.jumps.strides.iter().position(|strides| strides.sweep.rays.contains(&ray)).unwrap_or(0);
        let stretch = self.stretch(sweep, first);
        (Stretch { last: 0, ..stretch }, if stretch.strides.sweep.rays[0] == ray { 1 } else { 1 << 32 })
    }

    /// Visits the jump points that a stretch's rays meet, as far as their bits of its hits are `wanted`.
    #[inline(always)]
    pub fn ray_hits(&self, Stretch { strides, first, hits, .. }: Stretch, wanted: u64, mut visit: impl FnMut(Hit)) {
        let (x, y) = self.packed.local(first);
        let positions = strides.sweep.rays.map(|ray| self.jumps.ray_position(ray, x, y));
        for bit in ones(hits & wanted) {
            let (side, steps) = (bit / 32 % 2, bit as u32 % 32);
            let run =
                self.jumps.run(positions[side].wrapping_add(strides.ray_positions[side].wrapping_mul(steps as usize)));
            let node = first
                .wrapping_add(strides.spine.wrapping_mul(steps))
                .wrapping_add(strides.rays[side].wrapping_mul(run));
            visit(Hit { node, steps, run, arrival: strides.sweep.rays[side] as u8 });
        }
    }

    /// The cell of the spine after a stretch, unless the way there is blocked.
    #[inline(always)]
    pub fn after(&self, Stretch { strides, first, last, ends, .. }: Stretch) -> Option<Hit> {
        let end = first.wrapping_add(strides.spine.wrapping_mul(last));
        let open =
            !ends || self.spines_turn && self.rule.can_step(strides.direction, cells_of(self.window(end))) & 1 == 1;
        open.then(|| Hit {
            node: end.wrapping_add(strides.spine),
            steps: last + 1,
            run: 0,
            arrival: strides.sweep.spine as u8,
        })
    }

    /// How a stretch would reach a cell if nothing were in the way of its rays.
    #[inline(always)]
    pub fn aim(&self, Stretch { strides, first, last, .. }: Stretch, cell: Point) -> Option<Hit> {
        let delta = cell - self.packed.flat_cell(first);
        let (steps, side, run) = strides.sweep.split(delta.x, delta.y).filter(|&(steps, ..)| steps as u32 <= last)?;
        let (node, arrival) = (self.packed.node(cell), strides.sweep.rays[side] as u8);
        Some(Hit { node, steps: steps as u32, run: run as u32, arrival })
    }

    /// Whether the ray of such a way gets that far before it stops.
    pub fn reaches(
        &self,
        Stretch { strides, first, hits, .. }: Stretch,
        Hit { node, steps, run, arrival }: Hit,
    ) -> bool {
        let (turn, ray) = (first.wrapping_add(strides.spine.wrapping_mul(steps)), usize::from(arrival));
        if hits >> (32 * u32::from(strides.sweep.rays[1] == ray) + steps) & 1 == 1 {
            let (x, y) = self.packed.local(turn);
            return run <= self.jumps.run(self.jumps.ray_position(ray, x, y));
        }
        let nearer = self.index(turn.min(node));
        match DIRECTIONS[ray] {
            (_, 0) => self.open.all(nearer, run + 1),
            _ => (0..=run as usize).all(|steps| self.open.get(nearer + steps * self.padded.row)),
        }
    }

    /// Visits each stretch of a whole sweep with the steps before it, and returns the jump point
    /// that its spine meets, if any.
    #[inline(always)]
    fn follow(&self, sweep: usize, mut node: u32, mut visit: impl FnMut(Stretch, u32)) -> Option<Hit> {
        let mut steps = 0;
        loop {
            let stretch = self.stretch(sweep, node);
            visit(stretch, steps);
            let next = self.after(stretch)?;
            (node, steps) = (next.node, steps + next.steps);
            if stretch.ends {
                return Some(Hit { steps, ..next });
            }
        }
    }

    /// A node's place in the padded map.
    #[inline(always)]
    pub fn index(&self, node: u32) -> usize {
        self.padded.local_index(self.packed.local(node).into())
    }

    /// Visits every jump point that any sweep from an open cell meets, and returns the steps of the
    /// longest spine, or more.
    #[inline]
    pub fn look(&self, node: u32, mut visit: impl FnMut(Hit)) -> u32 {
        let mut longest = 0;
        for sweep in 0..self.rule.sweeps().len() {
            // Each of the cell's own rays belongs to two sweeps; one of them leaves it out.
            let repeated = match self.rule {
                JumpRule::Four => [0, 1 << 32 | 1][sweep % 2],
                JumpRule::Eight(_) => [0, 1 << 32, 1, 1 << 32 | 1][sweep % 4],
            };
            let rays = |stretch: Stretch, before: u32| {
                longest = longest.max(before + stretch.last + 1);
                let wanted = if before == 0 { !repeated } else { !0 };
                self.ray_hits(stretch, wanted, |hit| visit(Hit { steps: before + hit.steps, ..hit }));
            };
            self.follow(sweep, node, rays).into_iter().for_each(&mut visit);
        }
        longest
    }

    /// Whether a sweep from an open cell reaches another cell.
    pub fn covers(&self, node: u32, cell: Point) -> bool {
        let delta = cell - self.packed.flat_cell(node);
        let sweep = self.rule.sweeps().iter().position(|sweep| sweep.split(delta.x, delta.y).is_some()).unwrap_or(0);
        let mut stretch = self.stretch(sweep, node);
        loop {
            if let Some(hit) = self.aim(stretch, cell) {
                return self.reaches(stretch, hit);
            }
            let Some(next) = self.after(stretch) else { return false };
            stretch = self.stretch(sweep, next.node);
        }
    }
}
