use super::{Bounds, Point};
use crate::memory::{TryGrow, zeroed};
use crate::{Error, ErrorKind, Result};

/// Numbers the points of a space too large to number in advance, in the order that they are met.
///
/// Points are numbered brick by brick, and row by row within a brick, so neighbours mostly share a
/// hash entry and a cache line. A `tag` tells apart copies of one point.
#[derive(Debug, Default)]
pub(crate) struct SparseNodeIds {
    bricks: Vec<Key>,
    /// Open addressing, at most a quarter full, of brick numbers plus one.
    table: Vec<u32>,
    /// The brick that was asked for last, and its first number.
    latest: (Key, u32),
    /// A brick's size less one, and the step in number along each axis as a power of two.
    masks: Point,
    shifts: Point,
    bits: u32,
    /// A brick's first point lies this far before a multiple of its size.
    margin: Point,
    /// Whether memory ran out, after which new points get the numbers of others.
    is_full: bool,
}

/// A brick's first point and its tag.
type Key = [i32; 4];

impl SparseNodeIds {
    pub const LARGEST_BRICK: usize = 4096;

    /// Starts again, with bricks of 4096 points if `large`, or else of 16.
    pub fn clear(&mut self, dimensions: usize, large: bool) {
        let wanted = (4 * self.bricks.len()).next_power_of_two().clamp(64, 4096);
        self.table.clear();
        self.table.resize(wanted, 0);
        self.bricks.clear();
        self.bricks.reserve(1);
        let (Point { x, y, z }, margin) = Self::shape(dimensions, large);
        self.masks = Point::new(x, y, z).map(|bits| (1 << bits) - 1);
        (self.shifts, self.bits) = (Point::new(0, x, x + y), (x + y + z) as u32);
        self.margin = margin;
        (self.latest, self.is_full) = (([0, 0, 0, i32::MIN], 0), false);
    }

    /// A brick's sides as powers of two, and its margin.
    fn shape(dimensions: usize, large: bool) -> (Point, Point) {
        let sides = [[[2, 2, 0], [2, 1, 1]], [[6, 6, 0], [4, 4, 4]]][usize::from(large)][dimensions - 2];
        // Worlds tend to begin at 0, and cells are slower to read at the side of a brick.
        (sides.into(), Point::splat(if large && dimensions == 2 { 8 } else { 0 }, 2))
    }

    /// The large bricks that hold a part of an area.
    pub fn large_bricks_in(dimensions: usize, area: Bounds) -> impl Iterator<Item = Bounds> {
        let (sides, margin) = Self::shape(dimensions, true);
        let [first, last] = [area.min, area.max].map(|corner| (corner + margin).zip(sides, |a, side| a >> side));
        let brick = Bounds::new(Point::ZERO, sides.map(|side| (1 << side) - 1)).shifted(-margin);
        Bounds::new(first, last).cells().map(move |place| brick.shifted(place.zip(sides, |a, side| a << side)))
    }

    /// The brick of a number.
    pub fn brick(&self, number: u32) -> Bounds {
        let min = self.point(number - self.in_first_brick(number));
        Bounds { min, max: min + self.masks }
    }

    /// Becomes a copy, without allocating if there is room.
    pub fn copy_from(&mut self, other: &Self) -> Result<()> {
        let (mut bricks, mut table) = (std::mem::take(&mut self.bricks), std::mem::take(&mut self.table));
        bricks.clear();
        table.clear();
        bricks.try_extend(other.bricks.iter().copied())?;
        table.try_extend(other.table.iter().copied())?;
        *self = Self { bricks, table, ..*other };
        Ok(())
    }

    /// One more than the greatest number that may be in use.
    #[inline]
    pub fn len(&self) -> usize {
        self.bricks.len() << self.bits
    }

    /// Fails well before the numbers run out, and once memory has.
    #[inline]
    pub fn check_room(&self) -> Result<()> {
        self.check_room_for(0)
    }

    /// The same for numbers that are to be followed by some more bits.
    #[inline]
    pub fn check_room_for(&self, bits: u32) -> Result<()> {
        match self.len() < 1 << (31 - bits) {
            true if self.is_full => Err(Error::OUT_OF_MEMORY),
            true => Ok(()),
            false => {
                Err(Error::new(ErrorKind::TooLarge, "the search has spread over too large an area; give it a limit"))
            }
        }
    }

    /// The number of the point at the same place in the first brick.
    pub fn in_first_brick(&self, number: u32) -> u32 {
        number % (1 << self.bits)
    }

    /// The difference in number between two points of one brick.
    #[inline(always)]
    pub fn offset(&self, delta: Point) -> i32 {
        delta.x + (delta.y << self.shifts.y) + (delta.z << self.shifts.z)
    }

    /// Whether all points up to `reach` away along each axis share this one's brick.
    #[inline(always)]
    pub fn is_inside(&self, point: Point, reach: Point) -> bool {
        let point = point + self.margin;
        let crosses = |axis: usize| ((point[axis] - reach[axis]) ^ (point[axis] + reach[axis])) & !self.masks[axis];
        crosses(0) | crosses(1) | crosses(2) == 0
    }

    /// How many points from this one on, along x, share its brick.
    #[inline(always)]
    pub fn room_along_x(&self, point: Point) -> u32 {
        (!(point.x + self.margin.x) & self.masks.x) as u32 + 1
    }

    #[inline(always)]
    fn split(&self, point: Point, tag: i32) -> (Key, u32) {
        let within = (point + self.margin).zip(self.masks, |a, mask| a & mask);
        let first = point - within;
        ([first.x, first.y, first.z, tag], self.offset(within) as u32)
    }

    /// The entry that holds a key, or the empty one where it belongs.
    #[inline]
    fn entry(&self, key: Key) -> usize {
        let mix =
            |hash: u64, part: i32| (hash ^ u64::from(part as u32)).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
        let hash = key.into_iter().fold(0, mix).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        let mut entry = (hash >> (64 - self.table.len().trailing_zeros())) as usize;
        while self.table[entry] != 0 && self.bricks[self.table[entry] as usize - 1] != key {
            entry = (entry + 1) & (self.table.len() - 1);
        }
        entry
    }

    #[inline(always)]
    pub fn number(&mut self, point: Point, tag: i32) -> u32 {
        let (key, within) = self.split(point, tag);
        if (0..4).fold(0, |differs, part| differs | key[part] ^ self.latest.0[part]) != 0 {
            self.turn_to(key[0], key[1], key[2], tag);
        }
        self.latest.1 + within
    }

    /// The number of a point at tag 0, if its brick has been met.
    pub fn find(&self, point: Point) -> Option<u32> {
        let (key, within) = self.split(point, 0);
        Some((self.table[self.entry(key)].checked_sub(1)? << self.bits) + within)
    }

    #[inline(never)]
    fn turn_to(&mut self, x: i32, y: i32, z: i32, tag: i32) {
        let key = [x, y, z, tag];
        let entry = self.entry(key);
        if self.table[entry] == 0 {
            if self.is_full || self.bricks.try_push(key).is_err() {
                self.is_full = true;
                return;
            }
            self.table[entry] = self.bricks.len() as u32;
        }
        self.latest = (key, (self.table[entry] - 1) << self.bits);
        if 4 * self.bricks.len() > self.table.len() {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let wanted = 4 * self.table.len();
        if self.table.capacity() >= wanted {
            self.table.clear();
            self.table.resize(wanted, 0);
        } else if let Ok(table) = zeroed(wanted) {
            self.table = table;
        } else {
            self.is_full = true;
            return;
        }
        for brick in 0..self.bricks.len() {
            let entry = self.entry(self.bricks[brick]);
            self.table[entry] = brick as u32 + 1;
        }
    }

    #[inline(always)]
    pub fn point(&self, number: u32) -> Point {
        let ([x, y, z, _], number) = (self.bricks[(number >> self.bits) as usize], number as i32);
        Point::new(
            x + (number & self.masks.x),
            y + (number >> self.shifts.y & self.masks.y),
            z + (number >> self.shifts.z & self.masks.z),
        )
    }

    #[inline]
    pub fn tag(&self, number: u32) -> i32 {
        self.bricks[(number >> self.bits) as usize][3]
    }

    pub fn memory(&self) -> usize {
        size_of::<Key>() * self.bricks.capacity() + 4 * self.table.capacity()
    }
}
