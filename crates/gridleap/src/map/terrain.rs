use super::{Bits, Layout};
use crate::{Bounds, Error, ErrorKind, Point, Result};
use std::sync::OnceLock;

/// The costs of a map's cells, and the cheapest of them.
///
/// A cell that costs other than 1 is *priced*. Nothing is allocated until one is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Terrain {
    /// Each cost's bits XOR those of 1, so that untouched memory reads as plain ground.
    costs: Vec<u64>,
    priced: usize,
    /// The cheapest priced cell in each block, so that an edit rescans one block at most.
    block_least: Vec<f64>,
    least: f64,
    stale_blocks: Vec<usize>,
    uneven: OnceLock<Bits>,
}

const BLOCK: usize = 2048;
const PLAIN: u64 = 1f64.to_bits();

impl Terrain {
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.priced == 0
    }

    /// The cost of an open cell; 1 for a wall.
    #[inline(always)]
    pub fn cost(&self, index: usize) -> f64 {
        f64::from_bits(self.costs.get(index).map_or(PLAIN, |bits| bits ^ PLAIN))
    }

    /// [`Self::cost`] where the terrain is known not to be plain.
    #[inline(always)]
    pub fn stored_cost(&self, index: usize) -> f64 {
        f64::from_bits(self.costs[index] ^ PLAIN)
    }

    /// [`Self::stored_cost`] for several cells along a row.
    #[inline(always)]
    pub fn run<const N: usize>(&self, first: usize) -> [f64; N] {
        let mut costs = [0.0; N];
        for (cost, bits) in costs.iter_mut().zip(&self.costs[first..first + N]) {
            *cost = f64::from_bits(bits ^ PLAIN);
        }
        costs
    }

    /// The cheapest cost on a map with this many open cells.
    pub fn cheapest(&self, open_cells: usize) -> f64 {
        match self.priced {
            0 => 1.0,
            priced if priced == open_cells => self.least,
            _ => self.least.min(1.0),
        }
    }

    /// Takes the memory for `len` cells, which [`Self::set`] needs for any cost but 1.
    pub fn make_room(&mut self, len: usize) -> Result<()> {
        if self.costs.is_empty() {
            // Asking first turns a lack of memory into an error; fresh zeros then cost nothing.
            let enough = Vec::<u64>::new().try_reserve_exact(len);
            enough.map_err(|_| {
                Error::new(ErrorKind::TooLarge, "there is not enough memory for terrain on a map this large")
            })?;
            (self.costs, self.least) = (vec![0; len], f64::INFINITY);
            self.block_least = vec![f64::INFINITY; len.div_ceil(BLOCK)];
        }
        Ok(())
    }

    /// Sets a cell and tells whether that changed it. [`Self::settle`] must follow.
    #[inline]
    pub fn set(&mut self, index: usize, cost: f64) -> bool {
        let old = self.cost(index);
        if old == cost {
            return false;
        }
        self.costs[index] = cost.to_bits() ^ PLAIN;
        self.priced = self.priced + usize::from(cost != 1.0) - usize::from(old != 1.0);
        let block = index / BLOCK;
        if old == self.block_least[block] && self.stale_blocks.last() != Some(&block) {
            self.stale_blocks.push(block);
        }
        if cost != 1.0 {
            self.block_least[block] = self.block_least[block].min(cost);
            self.least = self.least.min(cost);
        }
        true
    }

    /// The cells that touch one of another cost.
    pub fn uneven(&self, layout: &Layout) -> &Bits {
        self.uneven.get_or_init(|| {
            let mut uneven = Bits::new(layout.padded.len);
            self.mark_uneven(&mut uneven, layout, layout.geometry.cells);
            uneven
        })
    }

    fn mark_uneven(&self, uneven: &mut Bits, layout: &Layout, area: Bounds) {
        let around = Point::splat(1, layout.geometry.dimensions);
        let neighbours: Vec<isize> =
            Bounds::new(-around, around).cells().map(|delta| layout.padded.offset(delta)).collect();
        for (first, count) in area.words() {
            let index = layout.padded.index(first);
            let costs = |offset: isize| &self.costs[index.wrapping_add_signed(offset)..][..count as usize];
            let mut differs = [0; 64];
            for &offset in &neighbours {
                for (differs, (own, other)) in differs.iter_mut().zip(costs(0).iter().zip(costs(offset))) {
                    *differs |= own ^ other;
                }
            }
            uneven.write(
                index,
                count,
                differs.iter().rev().fold(0, |word, &differs| word << 1 | u64::from(differs != 0)),
            );
        }
    }

    /// Catches up with changes to the costs in an area.
    pub fn settle(&mut self, layout: &Layout, area: Bounds) {
        let around = Point::splat(1, 3);
        if let (Some(mut uneven), Some(area)) =
            (self.uneven.take(), area.grown(around, around).overlap(layout.geometry.cells))
        {
            self.mark_uneven(&mut uneven, layout, area);
            self.uneven = uneven.into();
        }
        let mut lost_least = false;
        for block in self.stale_blocks.drain(..) {
            let priced = self.costs[block * BLOCK..].iter().take(BLOCK).filter(|&&bits| bits != 0);
            let old = self.block_least[block];
            self.block_least[block] = least(priced.map(|bits| f64::from_bits(bits ^ PLAIN)), old);
            lost_least |= old == self.least && self.block_least[block] != old;
        }
        if lost_least {
            self.least = least(self.block_least.iter().copied(), self.least);
        }
    }

    pub fn memory(&self) -> usize {
        8 * (self.costs.capacity() + self.block_least.capacity()) + self.uneven.get().map_or(0, Bits::memory)
    }
}

/// The least of some costs, none of which is below `floor`.
fn least(costs: impl Iterator<Item = f64>, floor: f64) -> f64 {
    let mut least = f64::INFINITY;
    for cost in costs {
        least = least.min(cost);
        if least == floor {
            break;
        }
    }
    least
}
