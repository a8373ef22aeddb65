use super::Point;

/// Numbers the points of a space too large to number in advance, in the order that they are met.
///
/// Points are numbered in bricks of 16, so neighbours mostly share a hash entry and a cache line.
/// A `level` tells apart copies of one point.
#[derive(Clone, Debug, Default)]
pub(crate) struct Atlas {
    bricks: Vec<Key>,
    /// Open addressing, at most a quarter full, of brick numbers plus one.
    table: Vec<u32>,
    /// A brick is 4 x 4 or 4 x 2 x 2: how many of the two bits after x go to y.
    y_bits: u32,
}

/// A brick's position and level.
type Key = [i32; 4];

impl Atlas {
    pub fn clear(&mut self, dimensions: usize) {
        let wanted = (4 * self.bricks.len()).next_power_of_two().clamp(256, 4096);
        self.table.clear();
        self.table.resize(wanted, 0);
        self.bricks.clear();
        self.y_bits = if dimensions == 3 { 1 } else { 2 };
    }

    /// One more than the greatest number that may be in use.
    #[inline]
    pub fn len(&self) -> usize {
        16 * self.bricks.len()
    }

    #[inline(always)]
    fn split(&self, Point { x, y, z }: Point, level: i32) -> (Key, u32) {
        let within = x & 3 | (y & ((1 << self.y_bits) - 1)) << 2 | (z & 1) << 3;
        ([x >> 2, y >> self.y_bits, z >> 1, level], within as u32)
    }

    /// The entry that holds a key, or the empty one where it belongs.
    #[inline(always)]
    fn entry(&self, key: Key) -> usize {
        let pair = |low: i32, high: i32| u64::from(low as u32) | u64::from(high as u32) << 32;
        let mixed = pair(key[0], key[1]).wrapping_add(pair(key[2], key[3]).wrapping_mul(0xD6E8_FEB8_6659_FD93));
        let mut entry =
            (mixed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - self.table.len().trailing_zeros())) as usize;
        while self.table[entry] != 0 && self.bricks[self.table[entry] as usize - 1] != key {
            entry = (entry + 1) & (self.table.len() - 1);
        }
        entry
    }

    #[inline(always)]
    pub fn number(&mut self, point: Point, level: i32) -> u32 {
        let (key, within) = self.split(point, level);
        let entry = self.entry(key);
        let brick = if self.table[entry] == 0 { self.add(key, entry) } else { self.table[entry] };
        (brick - 1) * 16 + within
    }

    /// The number of a point at level 0, if its brick has been met.
    pub fn find(&self, point: Point) -> Option<u32> {
        let (key, within) = self.split(point, 0);
        Some(self.table[self.entry(key)].checked_sub(1)? * 16 + within)
    }

    fn add(&mut self, key: Key, entry: usize) -> u32 {
        self.bricks.push(key);
        self.table[entry] = self.bricks.len() as u32;
        if 4 * self.bricks.len() > self.table.len() {
            let wanted = 4 * self.table.len();
            self.table.clear();
            self.table.resize(wanted, 0);
            for brick in 0..self.bricks.len() {
                let entry = self.entry(self.bricks[brick]);
                self.table[entry] = brick as u32 + 1;
            }
        }
        self.bricks.len() as u32
    }

    #[inline]
    pub fn point(&self, number: u32) -> Point {
        let ([x, y, z, _], within) = (self.bricks[number as usize / 16], number as i32 & 15);
        let (rest, y_bits) = (within >> 2, self.y_bits);
        Point::new(x << 2 | within & 3, y << y_bits | rest & ((1 << y_bits) - 1), z << 1 | rest >> y_bits)
    }

    #[inline]
    pub fn level(&self, number: u32) -> i32 {
        self.bricks[number as usize / 16][3]
    }

    pub fn memory(&self) -> usize {
        size_of::<Key>() * self.bricks.capacity() + 4 * self.table.capacity()
    }
}
