#![allow(unsafe_code, reason = "a window checks its bounds once, not for each row")]

use crate::Result;
use crate::memory::{self, TryGrow};

/// A row of bits that can be read and written 64 at a time from any position.
#[derive(Debug, Default)]
pub(crate) struct Bits {
    bytes: Vec<u8>,
}

/// The lowest `count` bits, for a count from 1 to 64.
#[inline]
pub(crate) fn low_bits(count: u32) -> u64 {
    u64::MAX >> (64 - count)
}

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// Spreads each open seed towards the higher bits, as far as they are open.
#[inline]
pub(crate) fn flood_up(seeds: u64, open: u64) -> u64 {
    let seeds = seeds & open;
    open & (open.wrapping_add(seeds) ^ open | seeds)
}

impl Bits {
    /// How many of the bits that [`Self::peek`] returns are valid.
    pub const PEEK: u32 = 56;

    /// Room to read two words past the end.
    const SLACK: usize = 33;

    /// All clear.
    pub fn new(len: usize) -> Result<Self> {
        Ok(Self { bytes: memory::zeroed(len / 8 + Self::SLACK)? })
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { bytes: memory::copied(&self.bytes)? })
    }

    /// Becomes this many clear bits, which must be few.
    pub fn reset(&mut self, len: usize) {
        self.bytes.clear();
        self.bytes.resize(len / 8 + Self::SLACK, 0);
    }

    /// Whether a position lies within a length, itself a multiple of 8, given to [`Self::grow`].
    #[inline(always)]
    pub fn holds(&self, position: usize) -> bool {
        position / 8 + Self::SLACK < self.bytes.len()
    }

    /// Adds clear bits, up to this length.
    pub fn grow(&mut self, len: usize) -> Result<()> {
        self.bytes.try_resize(len / 8 + Self::SLACK, 0)
    }

    #[inline(always)]
    fn chunk<const N: usize>(&self, position: usize) -> [u8; N] {
        self.bytes[position / 8..position / 8 + N].try_into().expect("the slice has N bytes")
    }

    #[inline(always)]
    pub fn get(&self, position: usize) -> bool {
        self.bytes[position / 8] >> (position % 8) & 1 == 1
    }

    /// The eight bits from a multiple of 8.
    #[inline(always)]
    pub fn byte(&mut self, position: usize) -> &mut u8 {
        &mut self.bytes[position / 8]
    }

    #[inline(always)]
    pub fn flip(&mut self, position: usize) {
        self.bytes[position / 8] ^= 1 << (position % 8);
    }

    #[inline(always)]
    pub fn flip_if(&mut self, position: usize, flip: bool) {
        self.bytes[position / 8] ^= u8::from(flip) << (position % 8);
    }

    /// At least [`Self::PEEK`] bits from a position, in one load.
    #[inline(always)]
    pub fn peek(&self, position: usize) -> u64 {
        u64::from_le_bytes(self.chunk(position)) >> (position % 8)
    }

    /// Whether `count` bits from a position are all set.
    #[inline(always)]
    pub fn all(&self, mut position: usize, mut count: u32) -> bool {
        loop {
            let set = self.peek(position).trailing_ones();
            if set >= count || set < Self::PEEK {
                return set >= count;
            }
            (position, count) = (position + set as usize, count - set);
        }
    }

    /// The lowest `width` bits, at most 8, from each of `ROWS` positions `stride` apart, which is a
    /// multiple of 8.
    #[inline(always)]
    pub fn window<const ROWS: usize>(&self, first: u32, stride: u32, width: u32) -> [usize; ROWS] {
        let (byte, stride) = (u64::from(first / 8), u64::from(stride / 8));
        assert!(byte + (ROWS as u64 - 1) * stride + 4 <= self.bytes.len() as u64);
        std::array::from_fn(|row| {
            // SAFETY: the last row's four bytes were just checked, and the others come before them.
            let bytes =
                unsafe { self.bytes.as_ptr().add((byte + row as u64 * stride) as usize).cast::<[u8; 4]>().read() };
            (u32::from_le_bytes(bytes) >> (first % 8) & ((1 << width) - 1)) as usize
        })
    }

    /// At least 120 bits from a position.
    #[inline(always)]
    pub fn wide(&self, position: usize) -> u128 {
        u128::from_le_bytes(self.chunk(position)) >> (position % 8)
    }

    #[inline(always)]
    pub fn word(&self, position: usize) -> u64 {
        self.wide(position) as u64
    }

    /// Replaces `count` bits, from 1 to 64, and returns those that changed.
    #[inline]
    pub fn write(&mut self, position: usize, count: u32, word: u64) -> u64 {
        let changed = (self.word(position) ^ word) & low_bits(count);
        let updated = u128::from_le_bytes(self.chunk(position)) ^ u128::from(changed) << (position % 8);
        self.bytes[position / 8..][..16].copy_from_slice(&updated.to_le_bytes());
        changed
    }

    pub fn memory(&self) -> usize {
        self.bytes.capacity()
    }
}
