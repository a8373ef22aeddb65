//! Each node's best cost and parent. Both stores take memory, and time to clear, only for the part
//! of the map that a search reaches.

#![allow(unsafe_code, reason = "pages are read without a second bounds check")]

use crate::Result;
use crate::memory::{self, TryGrow, bytes_of};
use crate::movement::Cost;
use crate::sort::sort;

pub(crate) const UNSEEN: Cost = Cost::MAX;

pub(crate) trait Nodes {
    fn cost(&self, node: u32) -> Cost;

    /// The parent of a node that has a cost. A source is its own.
    fn parent(&self, node: u32) -> u32;
}

pub(crate) trait Store: Nodes {
    /// A node's cost and parent, unless there is no memory for them.
    fn slot(&mut self, node: u32) -> Option<(&mut Cost, &mut u32)>;

    /// Whether a slot has been refused since the store was cleared.
    fn is_out_of_memory(&self) -> bool;

    /// Visits every node that has a cost.
    fn for_each(&self, visit: impl FnMut(u32, Cost));
}

pub(crate) const PAGE: usize = 16;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Page {
    pub costs: [Cost; PAGE],
    pub parents: [u32; PAGE],
}

const BLANK: Page = Page { costs: [UNSEEN; PAGE], parents: [0; PAGE] };

/// For searches that reach most nodes in an area: each [`PAGE`] nodes in a row get a page when one is
/// first written.
#[derive(Debug, Default)]
pub(crate) struct PagedStore {
    /// Page 0 stays blank, and stands for all nodes that have none. Every entry of `directory` is in
    /// range for this.
    pages: Vec<Page>,
    /// The page of each node, by its number divided by [`PAGE`].
    directory: Vec<u32>,
    /// For each page after the first, its entry of the directory.
    entries: Vec<u32>,
    is_out_of_memory: bool,
}

impl PagedStore {
    /// Forgets everything. It is ready for so many nodes, and grows if there are more.
    pub fn clear(&mut self, nodes: usize) -> Result<()> {
        for entry in self.entries.drain(..) {
            self.directory[entry as usize] = 0;
        }
        self.is_out_of_memory = false;
        self.pages.clear();
        if let Err(error) = self.pages.try_push(BLANK) {
            self.directory.clear();
            return Err(error);
        }
        if self.directory.len() <= nodes / PAGE {
            self.directory = memory::zeroed(nodes / PAGE + 1)?;
        }
        Ok(())
    }

    /// Spares a search that is expected to reach this many nodes the copying as it grows.
    pub fn expect(&mut self, nodes: usize) {
        _ = self.pages.try_reserve_exact((nodes / PAGE).min(1 << 16));
    }

    #[inline(always)]
    fn page(&self, node: u32) -> &Page {
        let Some(&page) = self.directory.get(node as usize / PAGE) else { return &BLANK };
        debug_assert!((page as usize) < self.pages.len());
        // SAFETY: see `pages`.
        unsafe { self.pages.get_unchecked(page as usize) }
    }

    #[cold]
    fn add_page(&mut self, entry: usize) -> Option<u32> {
        let page = self.try_add_page(entry).ok();
        self.is_out_of_memory |= page.is_none();
        page
    }

    #[inline]
    fn try_add_page(&mut self, entry: usize) -> Result<u32> {
        assert!(!self.pages.is_empty(), "a store is cleared before use");
        if self.directory.len() <= entry {
            self.directory.try_resize(2 * entry + 1, 0)?;
        }
        if self.pages.len() == self.pages.capacity() {
            // Doubling could hold twice what the whole map needs.
            let room = (self.directory.len() + 1).saturating_sub(self.pages.len());
            self.pages.try_reserve_exact(self.pages.len().max(32).min(room).max(1))?;
        }
        self.entries.try_push(entry as u32)?;
        self.pages.push(BLANK);
        self.directory[entry] = self.entries.len() as u32;
        Ok(self.directory[entry])
    }

    /// How many pages have been written.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The pages, and in order for each that was written, its first node and its place.
    pub fn take_pages(&mut self) -> Result<(Vec<(u32, u32)>, Vec<Page>)> {
        let mut firsts = memory::with_capacity(self.len())?;
        if self.directory.len() < 16 * self.len() {
            firsts.extend((0..).step_by(PAGE).zip(self.directory.iter().copied()).filter(|&(_, page)| page != 0));
        } else {
            firsts.extend(self.entries.iter().map(|entry| entry * PAGE as u32).zip(1..));
            sort(&mut firsts);
        }
        // A buffer left large by an earlier search stays with the finder.
        let snug = self.pages.capacity() <= 2 * self.pages.len() && self.pages.len() > 4096;
        let pages = if snug { std::mem::take(&mut self.pages) } else { memory::copied(&self.pages)? };
        self.clear(0).map(|()| (firsts, pages))
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.pages) + bytes_of(&self.directory) + bytes_of(&self.entries)
    }
}

impl Nodes for PagedStore {
    #[inline(always)]
    fn cost(&self, node: u32) -> Cost {
        self.page(node).costs[node as usize % PAGE]
    }

    #[inline]
    fn parent(&self, node: u32) -> u32 {
        self.page(node).parents[node as usize % PAGE]
    }
}

impl Store for PagedStore {
    #[inline(always)]
    fn slot(&mut self, node: u32) -> Option<(&mut Cost, &mut u32)> {
        let (entry, within) = (node as usize / PAGE, node as usize % PAGE);
        let page = match self.directory.get(entry) {
            Some(&page) if page != 0 => page,
            _ => self.add_page(entry)?,
        };
        debug_assert!((page as usize) < self.pages.len());
        // SAFETY: see `pages`.
        let page = unsafe { self.pages.get_unchecked_mut(page as usize) };
        Some((&mut page.costs[within], &mut page.parents[within]))
    }

    fn is_out_of_memory(&self) -> bool {
        self.is_out_of_memory
    }

    fn for_each(&self, mut visit: impl FnMut(u32, Cost)) {
        for (entry, page) in self.entries.iter().zip(self.pages.iter().skip(1)) {
            (entry * PAGE as u32..)
                .zip(page.costs)
                .filter(|&(_, cost)| cost != UNSEEN)
                .for_each(|(node, cost)| visit(node, cost));
        }
    }
}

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
    is_out_of_memory: bool,
}

impl HashedStore {
    pub fn clear(&mut self) -> Result<()> {
        let sparse = self.count < self.mask / 256;
        for &index in &self.used[..self.count] {
            self.slots[index as usize] = VACANT;
        }
        (self.count, self.is_out_of_memory) = (0, false);
        // Searches tend to resemble the last, and shrinking slowly saves most of the growing.
        let size = ((self.mask + 1) >> u32::from(sparse)).max(1024);
        self.reserve(size).map(|()| self.resize(size))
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
