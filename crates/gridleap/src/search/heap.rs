//! The entries that the queue keeps in exact order.

use super::Entry;
use crate::movement::Cost;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// By key, then the dearer first, then the later first.
#[derive(Debug, Default)]
pub(super) struct Heap {
    ranked: BinaryHeap<Ranked>,
    pushes: u32,
    /// Whether an entry was dropped for lack of memory.
    pub is_out_of_memory: bool,
}

impl Heap {
    pub fn clear(&mut self) {
        self.ranked.clear();
        (self.pushes, self.is_out_of_memory) = (0, false);
    }

    #[inline]
    pub fn push(&mut self, key: Cost, entry @ Entry { cost, .. }: Entry) {
        self.pushes = self.pushes.wrapping_add(1);
        let rank = u128::from(!key as u64) << 64 | u128::from((cost as f32).to_bits()) << 32 | u128::from(self.pushes);
        match self.ranked.try_reserve(1) {
            Ok(()) => self.ranked.push(Ranked { rank, entry }),
            Err(_) => self.is_out_of_memory = true,
        }
    }

    /// The first entry, with its key.
    pub fn pop(&mut self) -> Option<(Cost, Entry)> {
        self.ranked.pop().map(|ranked| (ranked.key(), ranked.entry))
    }

    pub fn least_key(&self) -> Option<Cost> {
        self.ranked.peek().map(Ranked::key)
    }

    pub fn memory(&self) -> usize {
        size_of::<Ranked>() * self.ranked.capacity()
    }
}

/// One number orders an entry, so comparing takes no branch.
#[derive(Debug)]
struct Ranked {
    /// From the top: the key inverted, the cost's leading digits, and a count of pushes.
    rank: u128,
    entry: Entry,
}

impl Ranked {
    fn key(&self) -> Cost {
        !(self.rank >> 64) as Cost
    }
}

impl Ord for Ranked {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank.cmp(&other.rank)
    }
}

impl PartialOrd for Ranked {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        self.rank <= other.rank
    }
}

impl PartialEq for Ranked {
    fn eq(&self, other: &Self) -> bool {
        self.rank == other.rank
    }
}

impl Eq for Ranked {}
