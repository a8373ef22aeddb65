#![allow(unsafe_code, reason = "the links are followed without bounds checks")]

use super::heap::Heap;
use crate::memory::TryGrow;
use crate::movement::Cost;
use std::collections::VecDeque;

/// The order in which nodes leave the queue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    /// By `key >> shift`, and last in first out within a bucket. A key below the current bucket
    /// joins it, so this suits estimates that never overestimate.
    Buckets {
        shift: u32,
    },
    /// Exactly, as in [`Heap`].
    Sorted,
    FirstIn,
    LastIn,
}

impl Order {
    #[inline]
    pub fn follows_cost(self) -> bool {
        !matches!(self, Self::FirstIn | Self::LastIn)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub cost: Cost,
    pub node: u32,
    pub arrival: u8,
}

/// Tells a node's expansion that nothing is known of how it was reached.
pub(crate) const NO_ARRIVAL: u8 = u8::MAX;

/// Buckets in the ring. Keys further ahead wait in the heap.
const RING: usize = 1024;
/// The link that ends every list.
const END: u32 = 0;

#[derive(Clone, Copy, Debug, Default)]
struct Link {
    entry: Entry,
    next: u32,
}

/// Every index in `heads`, `free` and the links is in range for `links`, which never shrinks.
#[derive(Debug)]
pub(crate) struct Queue {
    order: Order,
    shift: u32,
    /// Added to keys, so that no round cost lies on the border between two buckets. Equal paths,
    /// whose keys differ by rounding, would be split there, and all tried before the goal.
    bias: Cost,
    /// The lists of all buckets, and of free links.
    links: Vec<Link>,
    free: u32,
    /// The links from this one on are in no list.
    unlisted: usize,
    heads: [u32; RING],
    /// Every bucket that has entries, and perhaps the current one though it has none.
    occupied: [u64; RING / 64],
    /// The current bucket, counted from key 0.
    cursor: u64,
    /// The first bucket past the ring.
    horizon: u64,
    heap: Heap,
    line: VecDeque<Entry>,
    /// Whether an entry was dropped for lack of memory.
    is_out_of_memory: bool,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            order: Order::Sorted,
            shift: 0,
            bias: 0,
            links: vec![Link::default()],
            free: END,
            unlisted: 1,
            heads: [END; RING],
            occupied: [0; _],
            cursor: 0,
            horizon: 0,
            heap: Heap::default(),
            line: VecDeque::new(),
            is_out_of_memory: false,
        }
    }
}

impl Queue {
    pub fn clear(&mut self, order: Order) {
        for (word, heads) in self.occupied.iter_mut().zip(self.heads.as_chunks_mut::<64>().0) {
            if std::mem::take(word) != 0 {
                heads.fill(END);
            }
        }
        self.heap.clear();
        self.line.clear();
        (self.order, self.is_out_of_memory) = (order, false);
        self.shift = if let Order::Buckets { shift } = order { shift } else { 0 };
        self.bias = (1 << self.shift) / 7;
        // The first entry places the ring.
        (self.free, self.unlisted, self.cursor, self.horizon) = (END, 1, 0, 0);
    }

    pub fn is_out_of_memory(&self) -> bool {
        self.is_out_of_memory || self.heap.is_out_of_memory
    }

    /// The least key of the current bucket or, in sorted order, the key of the latest entry.
    #[inline]
    pub fn floor(&self) -> Cost {
        (self.cursor << self.shift) as Cost - self.bias
    }

    #[inline(always)]
    fn bucket(&self, key: Cost) -> u64 {
        (key + self.bias) as u64 >> self.shift
    }

    /// Whether a key is in or before the current bucket. One that has overflowed is not.
    #[inline(always)]
    pub fn has_come_to(&self, key: Cost) -> bool {
        key.wrapping_add(self.bias) as u64 >> self.shift <= self.cursor
    }

    /// Makes each bucket a sixteenth as wide, down to a single key. `key_of` gives an entry's key, or
    /// `None` if it is no longer wanted.
    #[cold]
    pub fn narrow(&mut self, key_of: &mut dyn FnMut(Entry) -> Option<Cost>) {
        if self.shift == 0 {
            return;
        }
        let (floor, heads) = (self.floor().max(0), std::mem::replace(&mut self.heads, [END; RING]));
        self.shift = self.shift.saturating_sub(4);
        (self.bias, self.occupied) = ((1 << self.shift) / 7, [0; _]);
        self.place_ring(self.bucket(floor));
        for mut index in heads {
            while index != END {
                let free = std::mem::replace(&mut self.free, index);
                let link = self.link(index);
                let entry = link.entry;
                index = std::mem::replace(&mut link.next, free);
                if let Some(key) = key_of(entry) {
                    self.push(true, key, entry);
                }
            }
        }
    }

    /// `buckets` is true where the order is known, when compiling, to be that.
    #[inline(always)]
    pub fn push(&mut self, buckets: bool, key: Cost, entry: Entry) {
        let bucket = self.bucket(key).max(self.cursor);
        if !buckets && !self.order.follows_cost() {
            match self.line.try_reserve(1) {
                Ok(()) => self.line.push_back(entry),
                Err(_) => self.is_out_of_memory = true,
            }
        } else if bucket < self.horizon {
            self.push_ring(bucket, entry);
        } else {
            self.push_beyond_ring(key, entry.cost, entry.node, entry.arrival);
        }
    }

    /// The parts of the entry come separately, so that callers can keep them in registers.
    #[cold]
    fn push_beyond_ring(&mut self, key: Cost, cost: Cost, node: u32, arrival: u8) {
        let entry = Entry { cost, node, arrival };
        if self.horizon == 0 && self.order != Order::Sorted {
            self.place_ring(self.bucket(key));
            return self.push_ring(self.cursor, entry);
        }
        self.heap.push(key, entry);
    }

    fn place_ring(&mut self, cursor: u64) {
        (self.cursor, self.horizon) = (cursor, (cursor & !63) + RING as u64);
    }

    #[inline(always)]
    fn link(&mut self, index: u32) -> &mut Link {
        debug_assert!((index as usize) < self.links.len());
        // SAFETY: callers pass an index from `heads`, `free` or a link; see the type's invariant.
        unsafe { self.links.get_unchecked_mut(index as usize) }
    }

    #[inline(always)]
    fn push_ring(&mut self, bucket: u64, entry: Entry) {
        if self.free == END && !self.add_free_links() {
            return;
        }
        let (slot, index) = (bucket as usize % RING, self.free);
        let next = std::mem::replace(&mut self.heads[slot], index);
        self.free = std::mem::replace(self.link(index), Link { entry, next }).next;
        self.occupied[slot / 64] |= 1 << (slot % 64);
    }

    /// Tells whether there was memory for them.
    #[cold]
    fn add_free_links(&mut self) -> bool {
        let (first, end) = (self.unlisted, self.unlisted + 16);
        if self.links.try_resize(end.max(self.links.len()), Link::default()).is_err() {
            self.is_out_of_memory = true;
            return false;
        }
        for (link, next) in self.links[first..end].iter_mut().zip((first as u32 + 1..end as u32).chain([END])) {
            link.next = next;
        }
        (self.free, self.unlisted) = (first as u32, end);
        true
    }

    #[inline(always)]
    pub fn pop(&mut self, buckets: bool) -> Option<Entry> {
        match self.order {
            _ if buckets => self.pop_ring(),
            Order::Buckets { .. } => self.pop_ring(),
            Order::Sorted => self.heap.pop().map(|(key, entry)| {
                self.cursor = key as u64;
                entry
            }),
            Order::FirstIn => self.line.pop_front(),
            Order::LastIn => self.line.pop_back(),
        }
    }

    #[inline(always)]
    fn pop_ring(&mut self) -> Option<Entry> {
        let mut slot = self.cursor as usize % RING;
        while self.heads[slot] == END {
            self.occupied[slot / 64] &= !(1 << (slot % 64));
            match self.occupied[slot / 64] >> (slot % 64) {
                0 => self.turn_ring()?,
                ahead => self.cursor += u64::from(ahead.trailing_zeros()),
            }
            slot = self.cursor as usize % RING;
        }
        let index = self.heads[slot];
        let free = std::mem::replace(&mut self.free, index);
        let link = self.link(index);
        let (entry, next) = (link.entry, std::mem::replace(&mut link.next, free));
        self.heads[slot] = next;
        Some(entry)
    }

    /// Moves on to the next 64 buckets, and takes in what now fits the ring.
    #[cold]
    fn turn_ring(&mut self) -> Option<()> {
        let waiting = |queue: &Self| queue.heap.least_key().map(|key| queue.bucket(key));
        let has_entries = self.occupied.iter().any(|&word| word != 0);
        self.place_ring(if has_entries { (self.cursor | 63) + 1 } else { waiting(self)? });
        while let Some(bucket) = waiting(self).filter(|&bucket| bucket < self.horizon) {
            let (_, entry) = self.heap.pop()?;
            self.push_ring(bucket, entry);
        }
        Some(())
    }

    pub fn memory(&self) -> usize {
        size_of::<Link>() * self.links.capacity() + self.heap.memory() + size_of::<Entry>() * self.line.capacity()
    }
}
