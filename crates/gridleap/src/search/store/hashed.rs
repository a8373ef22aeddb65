use super::{Nodes, Store, UNSEEN};
use crate::cancel::CancelCheck;
use crate::memory::{bytes_of, zeroed};
use crate::movement::Cost;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug)]
struct Slot {
    node: u32,
    parent: u32,
    cost: Cost,
}

const VACANT: Slot = Slot { node: u32::MAX, parent: 0, cost: UNSEEN };

/// For searches that reach scattered nodes: a hash table, small enough to stay in the cache.
#[derive(Debug, Default)]
pub(crate) struct HashedStore {
    /// Open addressing over the first `mask + 1`; the rest are vacant.
    slots: Vec<Slot>,
    mask: usize,
    shift: u32,
    /// The first `count` are the slots in use. Its length is how many may be.
    used: Vec<u32>,
    count: usize,
    moving: Vec<Slot>,
    /// How often [`Self::make_room`] has ended, and how far it has come since.
    rounds: u32,
    progress: usize,
    /// The table that it is filling.
    larger: Option<Box<Self>>,
    is_out_of_memory: bool,
}

impl HashedStore {
    /// Growing a table of fewer nodes takes no longer than a slice.
    const LEAST_LARGE: usize = 1024;

    pub fn clear(&mut self) -> Result<()> {
        let sparse = self.count < self.mask / 256;
        for &index in &self.used[..self.count] {
            self.slots[index as usize] = VACANT;
        }
        (self.count, self.is_out_of_memory) = (0, false);
        (self.rounds, self.progress, self.larger) = (0, 0, None);
        // Searches tend to resemble the last, and shrinking slowly saves most of the growing.
        let size = ((self.mask + 1) >> u32::from(sparse)).max(1024);
        if size == self.mask + 1 { Ok(()) } else { self.reserve(size).map(|()| self.resize(size)) }
    }

    /// How many of so many slots may be used. Collisions cost more than a small table's size, and less
    /// than a large one's.
    fn capacity(size: usize) -> usize {
        size / if size <= 1 << 16 { 4 } else { 2 }
    }

    fn reserve(&mut self, size: usize) -> Result<()> {
        self.slots.try_reserve_exact(size.saturating_sub(self.slots.len()))?;
        Ok(self.used.try_reserve_exact(Self::capacity(size).saturating_sub(self.used.len()))?)
    }

    /// The table must be empty, and the memory reserved.
    fn resize(&mut self, size: usize) {
        self.slots.resize(size.max(self.slots.len()), VACANT);
        self.used.resize(Self::capacity(size), 0);
        (self.mask, self.shift, self.count) = (size - 1, 32 - size.trailing_zeros(), 0);
    }

    #[inline(always)]
    fn find(&self, node: u32) -> usize {
        let mut index = (node.wrapping_mul(0x9E37_79B1) >> self.shift) as usize;
        while (self.slots[index].node ^ node).min(!self.slots[index].node) != 0 {
            index = (index + 1) & self.mask;
        }
        index
    }

    #[cold]
    fn grow(&mut self) -> Option<()> {
        let size = 2 * (self.mask + 1);
        if self.is_out_of_memory || self.moving.try_reserve(self.count).is_err() || self.reserve(size).is_err() {
            self.is_out_of_memory = true;
            return None;
        }
        let mut moving = std::mem::take(&mut self.moving);
        moving.extend(
            self.used[..self.count].iter().map(|&index| std::mem::replace(&mut self.slots[index as usize], VACANT)),
        );
        self.resize(size);
        for slot in moving.drain(..) {
            let (cost, parent) = self.slot(slot.node)?;
            (*cost, *parent) = (slot.cost, slot.parent);
        }
        self.moving = moving;
        Some(())
    }

    pub fn len(&self) -> usize {
        self.count
    }

    /// The nodes in the order that they were met, less the first few.
    pub fn nodes_after(&self, count: usize) -> impl Iterator<Item = u32> {
        self.used[count..self.count].iter().map(|&index| self.slots[index as usize].node)
    }

    /// Moves to a larger table before a slice could fill this one, until the call's allowance is spent. Tells
    /// whether that is done. It takes as many calls where the table is large enough already, so that how many
    /// slices a search takes does not depend on what was asked before.
    pub fn make_room(&mut self, budget: u64, cancel: &CancelCheck) -> Result<bool> {
        const CHUNK: usize = 256;
        loop {
            let capacity = Self::LEAST_LARGE << self.rounds;
            let size = (4 * capacity).max(8 * capacity.min(1 << 14));
            let expected = self.count + 4 * budget.min(capacity as u64 / 16) as usize;
            if self.progress == 0 && (expected < capacity || !cancel.may_pause()) {
                return Ok(true);
            } else if cancel.is_spent() {
                return Ok(false);
            }
            if self.progress == 0 && self.mask + 1 < size {
                let mut larger = Self { used: zeroed(Self::capacity(size))?, ..Self::default() };
                larger.slots.try_reserve_exact(size)?;
                (larger.mask, larger.shift) = (size - 1, 32 - size.trailing_zeros());
                self.larger = Some(Box::new(larger));
            }
            // First the slots are made vacant, and then the nodes move.
            let moved = self.progress.checked_sub(size);
            match (&mut self.larger, moved) {
                (Some(larger), None) => larger.slots.resize(self.progress + CHUNK, VACANT),
                (Some(larger), Some(moved)) => {
                    for slot in self.used[moved..self.count].iter().take(CHUNK).map(|&index| self.slots[index as usize])
                    {
                        let (cost, parent) = larger.slot(slot.node).ok_or(Error::OUT_OF_MEMORY)?;
                        (*cost, *parent) = (slot.cost, slot.parent);
                    }
                }
                (None, _) => {}
            }
            self.progress += CHUNK;
            cancel.after(CHUNK as u64 * if moved.is_some() { 30 } else { 6 })?;
            if self.progress >= size + self.count {
                let rounds = self.rounds + 1;
                self.larger.take().into_iter().for_each(|larger| *self = *larger);
                (self.rounds, self.progress) = (rounds, 0);
            }
        }
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.slots) + bytes_of(&self.moving) + bytes_of(&self.used)
    }
}

impl Nodes for HashedStore {
    #[inline(always)]
    fn cost(&self, node: u32) -> Cost {
        self.slots[self.find(node)].cost
    }

    #[inline]
    fn parent(&self, node: u32) -> u32 {
        self.slots[self.find(node)].parent
    }
}

impl Store for HashedStore {
    #[inline(always)]
    fn slot(&mut self, node: u32) -> Option<(&mut Cost, &mut u32)> {
        if self.count >= self.used.len() {
            self.grow()?;
        }
        let index = self.find(node);
        let slot = &mut self.slots[index];
        self.used[self.count] = index as u32;
        self.count += usize::from(slot.node != node);
        slot.node = node;
        Some((&mut slot.cost, &mut slot.parent))
    }

    fn is_out_of_memory(&self) -> bool {
        self.is_out_of_memory
    }

    fn for_each(&self, mut visit: impl FnMut(u32, Cost)) {
        let slots = self.used[..self.count].iter().map(|&index| self.slots[index as usize]);
        slots.filter(|slot| slot.cost != UNSEEN).for_each(|slot| visit(slot.node, slot.cost));
    }
}
