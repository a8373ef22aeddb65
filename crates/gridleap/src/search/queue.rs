use crate::moves::Cost;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// The order in which nodes leave the queue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    /// By `key >> shift`, and last in first out within a bucket. A key below the current bucket
    /// joins it, so this suits estimates that never overestimate.
    Buckets {
        shift: u32,
    },
    /// By key, then the dearer first, then the later first.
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

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub cost: Cost,
    pub node: u32,
    pub arrival: u8,
    next: u32,
}

/// Tells a node's expansion that nothing is known of how it was reached.
pub(crate) const NO_ARRIVAL: u8 = u8::MAX;

/// Buckets in the ring. Keys further ahead wait in the heap.
const RING: usize = 1024;
const NONE: u32 = u32::MAX;

#[derive(Debug)]
pub(crate) struct Queue {
    order: Order,
    shift: u32,
    /// The lists of all buckets, and of free entries.
    entries: Vec<Entry>,
    free: u32,
    heads: Box<[u32; RING]>,
    occupied: [u64; RING / 64],
    /// The current bucket, counted from key 0.
    cursor: u64,
    /// The first bucket past the ring.
    horizon: u64,
    heap: BinaryHeap<(Reverse<Cost>, Cost, u64, u32, u8)>,
    pushes: u64,
    line: VecDeque<Entry>,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            order: Order::Sorted,
            shift: 0,
            entries: Vec::new(),
            free: NONE,
            heads: Box::new([NONE; RING]),
            occupied: [0; _],
            cursor: 0,
            horizon: 0,
            heap: BinaryHeap::new(),
            pushes: 0,
            line: VecDeque::new(),
        }
    }
}

impl Queue {
    pub fn clear(&mut self, order: Order) {
        for (word, heads) in self.occupied.iter_mut().zip(self.heads.chunks_exact_mut(64)) {
            if std::mem::take(word) != 0 {
                heads.fill(NONE);
            }
        }
        self.entries.clear();
        self.heap.clear();
        self.line.clear();
        self.order = order;
        self.shift = if let Order::Buckets { shift } = order { shift } else { 0 };
        // With no ring yet, the first entry goes to the heap and the first pop places the ring.
        (self.free, self.cursor, self.horizon, self.pushes) = (NONE, 0, 0, 0);
    }

    /// The least key of the current bucket.
    #[inline]
    pub fn floor(&self) -> Cost {
        (self.cursor << self.shift) as Cost
    }

    /// `buckets` is true where the order is known, when compiling, to be that.
    #[inline(always)]
    pub fn push(&mut self, buckets: bool, key: Cost, cost: Cost, node: u32, arrival: u8) {
        let entry = Entry { cost, node, arrival, next: NONE };
        let bucket = (key as u64 >> self.shift).max(self.cursor);
        if !buckets && !self.order.follows_cost() {
            self.line.push_back(entry);
        } else if bucket < self.horizon {
            self.push_ring(bucket, entry);
        } else {
            self.push_heap(key, cost, node, arrival);
        }
    }

    #[inline(never)]
    fn push_heap(&mut self, key: Cost, cost: Cost, node: u32, arrival: u8) {
        self.pushes += 1;
        self.heap.push((Reverse(key), cost, self.pushes, node, arrival));
    }

    #[inline(always)]
    fn push_ring(&mut self, bucket: u64, entry: Entry) {
        let slot = bucket as usize % RING;
        let entry = Entry { next: self.heads[slot], ..entry };
        self.heads[slot] = match self.entries.get_mut(self.free as usize) {
            Some(vacant) => std::mem::replace(&mut self.free, std::mem::replace(vacant, entry).next),
            None => {
                self.entries.push(entry);
                self.entries.len() as u32 - 1
            }
        };
        self.occupied[slot / 64] |= 1 << (slot % 64);
    }

    #[inline(always)]
    pub fn pop(&mut self, buckets: bool) -> Option<Entry> {
        match self.order {
            _ if buckets => self.pop_ring(),
            Order::Buckets { .. } => self.pop_ring(),
            Order::Sorted => self.pop_heap(),
            Order::FirstIn => self.line.pop_front(),
            Order::LastIn => self.line.pop_back(),
        }
    }

    fn pop_heap(&mut self) -> Option<Entry> {
        let (_, cost, _, node, arrival) = self.heap.pop()?;
        Some(Entry { cost, node, arrival, next: NONE })
    }

    #[inline(always)]
    fn pop_ring(&mut self) -> Option<Entry> {
        let ahead = loop {
            let ahead = self.occupied[self.cursor as usize % RING / 64] >> (self.cursor % 64);
            if ahead != 0 {
                break ahead;
            }
            self.turn_ring()?;
        };
        self.cursor += u64::from(ahead.trailing_zeros());
        let slot = self.cursor as usize % RING;
        let index = self.heads[slot];
        let stored = &mut self.entries[index as usize];
        let entry = *stored;
        stored.next = std::mem::replace(&mut self.free, index);
        self.heads[slot] = entry.next;
        self.occupied[slot / 64] ^= u64::from(entry.next == NONE) << (slot % 64);
        Some(entry)
    }

    /// Moves on to the next 64 buckets, and takes in what now fits the ring.
    #[inline(never)]
    fn turn_ring(&mut self) -> Option<()> {
        let waiting = |queue: &Self| queue.heap.peek().map(|(Reverse(key), ..)| *key as u64 >> queue.shift);
        self.cursor = if self.occupied != [0; _] { (self.cursor | 63) + 1 } else { waiting(self)? };
        self.horizon = (self.cursor & !63) + RING as u64;
        while let Some(bucket) = waiting(self).filter(|&bucket| bucket < self.horizon) {
            let entry = self.pop_heap()?;
            self.push_ring(bucket, entry);
        }
        Some(())
    }

    pub fn memory(&self) -> usize {
        size_of::<Entry>() * (self.entries.capacity() + self.heap.capacity() + self.line.capacity()) + 4 * RING
    }
}
