use crate::moves::Cost;
use std::cmp::Ordering;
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

/// An entry of the heap. One number orders it, so comparing takes no branch.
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
    heap: BinaryHeap<Ranked>,
    pushes: u32,
    line: VecDeque<Entry>,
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
            heap: BinaryHeap::new(),
            pushes: 0,
            line: VecDeque::new(),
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
        self.order = order;
        self.shift = if let Order::Buckets { shift } = order { shift } else { 0 };
        self.bias = (1 << self.shift) / 7;
        // With no ring yet, the first entry goes to the heap and the first pop places the ring.
        (self.free, self.unlisted, self.cursor, self.horizon, self.pushes) = (END, 1, 0, 0, 0);
    }

    /// The least key of the current bucket.
    #[inline]
    pub fn floor(&self) -> Cost {
        (self.cursor << self.shift) as Cost - self.bias
    }

    #[inline(always)]
    fn bucket(&self, key: Cost) -> u64 {
        (key + self.bias) as u64 >> self.shift
    }

    /// `buckets` is true where the order is known, when compiling, to be that.
    #[inline(always)]
    pub fn push(&mut self, buckets: bool, key: Cost, entry: Entry) {
        let bucket = self.bucket(key).max(self.cursor);
        if !buckets && !self.order.follows_cost() {
            self.line.push_back(entry);
        } else if bucket < self.horizon {
            self.push_ring(bucket, entry);
        } else {
            self.push_heap(key, entry.cost, entry.node, entry.arrival);
        }
    }

    #[cold]
    fn push_heap(&mut self, key: Cost, cost: Cost, node: u32, arrival: u8) {
        self.pushes = self.pushes.wrapping_add(1);
        let rank = u128::from(!key as u64) << 64 | u128::from((cost as f32).to_bits()) << 32 | u128::from(self.pushes);
        self.heap.push(Ranked { rank, entry: Entry { cost, node, arrival } });
    }

    #[inline(always)]
    fn link(&mut self, index: u32) -> &mut Link {
        debug_assert!((index as usize) < self.links.len());
        // SAFETY: callers pass an index from `heads`, `free` or a link; see the type's invariant.
        unsafe { self.links.get_unchecked_mut(index as usize) }
    }

    #[inline(always)]
    fn push_ring(&mut self, bucket: u64, entry: Entry) {
        if self.free == END {
            self.add_free_links();
        }
        let (slot, index) = (bucket as usize % RING, self.free);
        let next = std::mem::replace(&mut self.heads[slot], index);
        self.free = std::mem::replace(self.link(index), Link { entry, next }).next;
        self.occupied[slot / 64] |= 1 << (slot % 64);
    }

    #[cold]
    fn add_free_links(&mut self) {
        let (first, end) = (self.unlisted, self.unlisted + 32);
        self.links.resize(end.max(self.links.len()), Link::default());
        for (link, next) in self.links[first..end].iter_mut().zip((first as u32 + 1..end as u32).chain([END])) {
            link.next = next;
        }
        (self.free, self.unlisted) = (first as u32, end);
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
        self.heap.pop().map(|ranked| ranked.entry)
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
        let waiting = |queue: &Self| queue.heap.peek().map(|ranked| queue.bucket(ranked.key()));
        self.cursor = if self.occupied != [0; _] { (self.cursor | 63) + 1 } else { waiting(self)? };
        self.horizon = (self.cursor & !63) + RING as u64;
        while let Some(bucket) = waiting(self).filter(|&bucket| bucket < self.horizon) {
            let entry = self.pop_heap()?;
            self.push_ring(bucket, entry);
        }
        Some(())
    }

    pub fn memory(&self) -> usize {
        size_of::<Link>() * self.links.capacity()
            + size_of::<Ranked>() * self.heap.capacity()
            + size_of::<Entry>() * self.line.capacity()
    }
}
