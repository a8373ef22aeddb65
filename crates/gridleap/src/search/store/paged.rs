#![allow(unsafe_code, reason = "pages are read without a second bounds check")]

use super::{Nodes, Store, UNSEEN};
use crate::Result;
use crate::memory::{self, TryGrow, bytes_of};
use crate::movement::Cost;
use crate::sort::sort;

const PAGE: usize = 16;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Page {
    costs: [Cost; PAGE],
    parents: [u32; PAGE],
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

    /// Once a search is large, makes room for every node, so that growing never copies much.
    pub fn expect_all(&mut self) {
        if self.pages.len() >= 512 && 2 * self.pages.len() > self.pages.capacity() {
            _ = self.pages.try_reserve_exact((self.directory.len() + 1).saturating_sub(self.pages.len()).min(1 << 20));
        }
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

    /// The costs of some nodes in a row, which must share a page. There are none if memory has run out.
    #[inline(always)]
    pub fn costs_mut(&mut self, first: u32, count: usize) -> &mut [Cost] {
        self.page_mut(first).map_or(&mut [], |page| &mut page.costs[first as usize % PAGE..][..count])
    }

    #[inline(always)]
    fn page_mut(&mut self, node: u32) -> Option<&mut Page> {
        let entry = node as usize / PAGE;
        let page = match self.directory.get(entry) {
            Some(&page) if page != 0 => page,
            _ => self.add_page(entry)?,
        };
        debug_assert!((page as usize) < self.pages.len());
        // SAFETY: see `pages`.
        Some(unsafe { self.pages.get_unchecked_mut(page as usize) })
    }

    /// How many pages have been written.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Gives up what the store holds, and clears it.
    pub fn take_pages(&mut self) -> Result<FrozenPages> {
        let mut firsts = memory::with_capacity(self.len())?;
        if self.directory.len() < 16 * self.len() {
            firsts.extend((0..).step_by(PAGE).zip(self.directory.iter().copied()).filter(|&(_, page)| page != 0));
        } else {
            firsts.extend(self.entries.iter().map(|entry| entry * PAGE as u32).zip(1..));
            sort(&mut firsts);
        }
        let entries = |&(first, _): &(u32, u32)| first as usize / PAGE;
        let span = firsts.first().zip(firsts.last()).map_or(0..0, |(first, last)| entries(first)..entries(last) + 1);
        let directory = if span.len() <= 16 * self.len() { memory::copied(&self.directory[span])? } else { Vec::new() };
        // A buffer left large by an earlier search stays with the finder.
        let snug = self.pages.capacity() <= 2 * self.pages.len() && self.pages.len() > 4096;
        let pages = if snug { std::mem::take(&mut self.pages) } else { memory::copied(&self.pages)? };
        self.clear(0).map(|()| FrozenPages { firsts, directory, pages })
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
        let (page, within) = (self.page_mut(node)?, node as usize % PAGE);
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

/// What a [`PagedStore`] held, with no directory as large as the map.
#[derive(Debug, Default)]
pub(crate) struct FrozenPages {
    /// The first node of each page, and that page's place; sorted.
    firsts: Vec<(u32, u32)>,
    /// The store's directory from the first page to the last, unless they lie far apart.
    directory: Vec<u32>,
    pages: Vec<Page>,
}

impl FrozenPages {
    pub fn try_clone(&self) -> Result<Self> {
        let (firsts, directory) = (memory::copied(&self.firsts)?, memory::copied(&self.directory)?);
        Ok(Self { firsts, directory, pages: memory::copied(&self.pages)? })
    }

    #[inline]
    fn page(&self, node: u32) -> Option<&Page> {
        if !self.directory.is_empty() {
            let page = self.directory.get(node.checked_sub(self.firsts[0].0)? as usize / PAGE)?;
            return Some(&self.pages[*page as usize]);
        }
        let place = self.firsts.binary_search_by_key(&(node - node % PAGE as u32), |first| first.0).ok()?;
        Some(&self.pages[self.firsts[place].1 as usize])
    }

    /// Every node that has a cost, in order, with that cost and its parent.
    pub fn iter(&self) -> impl Iterator<Item = (u32, Cost, u32)> {
        self.firsts.iter().flat_map(|&(first, page)| {
            let page = &self.pages[page as usize];
            let slots = (0..PAGE).filter(|&slot| page.costs[slot] != UNSEEN);
            slots.map(move |slot| (first + slot as u32, page.costs[slot], page.parents[slot]))
        })
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.firsts) + bytes_of(&self.directory) + bytes_of(&self.pages)
    }
}

impl Nodes for FrozenPages {
    fn cost(&self, node: u32) -> Cost {
        self.page(node).map_or(UNSEEN, |page| page.costs[node as usize % PAGE])
    }

    fn parent(&self, node: u32) -> u32 {
        self.page(node).map_or(node, |page| page.parents[node as usize % PAGE])
    }
}
