//! Each node's best cost and parent. Both stores take memory, and time to clear, only for the part
//! of the map that a search reaches.

use crate::movement::Cost;
use crate::sort::sort;

pub(crate) const UNSEEN: Cost = Cost::MAX;

pub(crate) trait Nodes {
    fn cost(&self, node: u32) -> Cost;

    /// The parent of a node that has a cost. A source is its own.
    fn parent(&self, node: u32) -> u32;
}

pub(crate) trait Store: Nodes {
    fn slot(&mut self, node: u32) -> (&mut Cost, &mut u32);
}

pub(crate) const PAGE: usize = 16;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Page {
    pub costs: [Cost; PAGE],
    pub parents: [u32; PAGE],
}

const BLANK: Page = Page { costs: [UNSEEN; PAGE], parents: [0; PAGE] };

/// For searches that reach most nodes in an area: runs of nodes get a page when first written.
#[derive(Debug, Default)]
pub(crate) struct PagedStore {
    /// Page 0 stays blank, and stands for every run that has none. Every entry of `page_of_run` is
    /// in range for this.
    pages: Vec<Page>,
    page_of_run: Vec<u32>,
    run_of_page: Vec<u32>,
}

impl PagedStore {
    pub fn clear(&mut self, nodes: usize) {
        for run in self.run_of_page.drain(..) {
            self.page_of_run[run as usize] = 0;
        }
        self.pages.clear();
        self.pages.push(BLANK);
        if self.page_of_run.len() <= nodes / PAGE {
            // Fresh zeroed memory costs nothing until it is touched.
            self.page_of_run = vec![0; nodes / PAGE + 1];
        }
    }

    /// Spares a search that is expected to reach this many nodes the copying as it grows.
    pub fn expect(&mut self, nodes: usize) {
        self.pages.reserve_exact((nodes / PAGE).min(1 << 16));
    }

    #[inline]
    pub fn make_room(&mut self, nodes: usize) {
        assert!(!self.pages.is_empty(), "a store is cleared before use");
        if self.page_of_run.len() < nodes / PAGE {
            self.page_of_run.resize(2 * nodes / PAGE, 0);
        }
    }

    #[inline(always)]
    fn page(&self, node: u32) -> &Page {
        let page = self.page_of_run[node as usize / PAGE] as usize;
        debug_assert!(page < self.pages.len());
        // SAFETY: see `pages`.
        unsafe { self.pages.get_unchecked(page) }
    }

    #[cold]
    fn add_page(&mut self, run: usize) -> u32 {
        if self.pages.len() == self.pages.capacity() {
            // Doubling could hold twice what the whole map needs.
            let room = (self.page_of_run.len() + 1).saturating_sub(self.pages.len());
            self.pages.reserve_exact(self.pages.len().max(32).min(room).max(1));
        }
        self.run_of_page.push(run as u32);
        self.pages.push(BLANK);
        self.page_of_run[run] = self.run_of_page.len() as u32;
        self.page_of_run[run]
    }

    /// How many pages have been written.
    pub fn len(&self) -> usize {
        self.run_of_page.len()
    }

    /// Visits every node that has a cost.
    pub fn for_each(&self, mut visit: impl FnMut(u32, Cost)) {
        for (run, page) in self.run_of_page.iter().zip(&self.pages[1..]) {
            (run * PAGE as u32..)
                .zip(page.costs)
                .filter(|&(_, cost)| cost != UNSEEN)
                .for_each(|(node, cost)| visit(node, cost));
        }
    }

    /// The pages, and in order for each run that has one, its first node and that page's place.
    pub fn take_pages(&mut self) -> (Vec<(u32, u32)>, Vec<Page>) {
        let mut runs = Vec::with_capacity(self.len());
        if self.page_of_run.len() < 16 * self.len() {
            runs.extend((0..).step_by(PAGE).zip(self.page_of_run.iter().copied()).filter(|&(_, page)| page != 0));
        } else {
            runs.extend(self.run_of_page.iter().map(|run| run * PAGE as u32).zip(1..));
            sort(&mut runs);
        }
        // A buffer left large by an earlier search stays with the finder.
        let snug = self.pages.capacity() <= 2 * self.pages.len() && self.pages.len() > 4096;
        let pages = if snug { std::mem::take(&mut self.pages) } else { self.pages.clone() };
        self.clear(0);
        (runs, pages)
    }

    pub fn memory(&self) -> usize {
        size_of::<Page>() * self.pages.capacity() + 4 * (self.page_of_run.capacity() + self.run_of_page.capacity())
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
    fn slot(&mut self, node: u32) -> (&mut Cost, &mut u32) {
        let (run, within) = (node as usize / PAGE, node as usize % PAGE);
        let page = if self.page_of_run[run] == 0 { self.add_page(run) } else { self.page_of_run[run] };
        debug_assert!((page as usize) < self.pages.len());
        // SAFETY: see `pages`.
        let page = unsafe { self.pages.get_unchecked_mut(page as usize) };
        (&mut page.costs[within], &mut page.parents[within])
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
}

impl HashedStore {
    pub fn clear(&mut self) {
        let sparse = self.count < self.mask / 256;
        for &index in &self.used[..self.count] {
            self.slots[index as usize] = VACANT;
        }
        // Searches tend to resemble the last, and shrinking slowly saves most of the growing.
        self.resize(((self.mask + 1) >> u32::from(sparse)).max(1024));
    }

    fn resize(&mut self, size: usize) {
        if self.slots.len() < size {
            self.slots.reserve_exact(size - self.slots.len());
            self.slots.resize(size, VACANT);
        }
        (self.mask, self.shift, self.count) = (size - 1, 32 - size.trailing_zeros(), 0);
        // Collisions cost more than a small table's size, and less than a large one's.
        self.used.resize(size / if size <= 1 << 16 { 4 } else { 2 }, 0);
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
    fn grow(&mut self) {
        let mut moving = std::mem::take(&mut self.moving);
        moving.extend(
            self.used[..self.count].iter().map(|&index| std::mem::replace(&mut self.slots[index as usize], VACANT)),
        );
        self.resize(2 * (self.mask + 1));
        for slot in moving.drain(..) {
            let (cost, parent) = self.slot(slot.node);
            (*cost, *parent) = (slot.cost, slot.parent);
        }
        self.moving = moving;
    }

    pub fn memory(&self) -> usize {
        size_of::<Slot>() * (self.slots.capacity() + self.moving.capacity()) + 4 * self.used.capacity()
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
    fn slot(&mut self, node: u32) -> (&mut Cost, &mut u32) {
        if self.count >= self.used.len() {
            self.grow();
        }
        let index = self.find(node);
        let slot = &mut self.slots[index];
        self.used[self.count] = index as u32;
        self.count += usize::from(slot.node != node);
        slot.node = node;
        (&mut slot.cost, &mut slot.parent)
    }
}
