//! Bit tables that answer a whole sweep in a few loads, and that edits repair in place.
//!
//! A ray *hits* if it meets a jump point before a wall. Hits are worked out 64 cells at a time in
//! row order. Searches read them from a second copy laid out along the spines, so only the bits
//! that an edit changes have to be carried over.

use super::rule::{DIRECTIONS, JumpRule};
use super::sweeper::Strides;
use crate::grid::{Bits, Change, PaddedIndex, flood_up, low_bits, ones};
use crate::memory::with_capacity;
use crate::profile::{DerivedTable, Table, UnitMap};
use crate::{Bounds, Corners, Point, Profile, Result};

/// About the nanoseconds that one pass over 64 cells takes.
const WORK_PER_WORD: u64 = 100;
const WORDS_PER_PART: usize = 256;

/// 64 cells of a row. Arrays are by ray direction, and `ends` by sweep.
#[derive(Clone, Copy, Debug, Default)]
struct RowWord {
    jump_points: [u64; 4],
    hits: [u64; 4],
    ends: [u64; 4],
}

/// Up to 64 cells of a spine, within one band of 64 rows; the lowest bit comes first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SpineWord {
    /// For each of the sweep's rays, the cells from which it hits.
    pub hits: [u64; 2],
    /// The cells after which the spine is blocked or meets a jump point.
    pub ends: u64,
}

/// Numbers cells so that one direction counts up by one.
#[derive(Clone, Copy, Debug)]
struct RayOrder {
    first: isize,
    per_x: isize,
    per_y: isize,
}

#[derive(Clone, Copy, Debug, Default)]
struct SpineOrder {
    first: isize,
    dx: isize,
    /// 63 for a spine that runs upwards, so that XOR reverses the rows of a band.
    flip: i32,
}

/// Coordinates are those of the flattened map, counted from its first cell.
#[derive(Debug)]
pub(crate) struct JumpTables {
    pub rule: JumpRule,
    height: usize,
    /// Column of words by column of words.
    rows: Vec<RowWord>,
    /// The jump points of each ray direction, in that direction's order.
    rays: Bits,
    ray_orders: [RayOrder; 4],
    spines: Vec<SpineWord>,
    spine_orders: [SpineOrder; 4],
    spines_per_band: isize,
    /// The lengths of `rows` and `spines` once they have grown.
    lengths: [usize; 2],
    /// By sweep. Working them out for each query would take a thirtieth of a short one.
    pub(super) strides: [Strides; 4],
}

impl Table for JumpTables {
    fn memory(&self) -> usize {
        size_of_val(&self.rows[..]) + self.rays.memory() + size_of_val(&self.spines[..])
    }
}

impl DerivedTable for JumpTables {
    fn is_shared(a: &Profile, b: &Profile) -> bool {
        a.has_the_steps_of(b)
    }

    fn build(map: &UnitMap) -> Result<Self> {
        Self::new(JumpRule::of(map.move_set).expect("only moves that can jump ask for it"), map, map.irregular)
    }

    fn repair(&mut self, map: &UnitMap, changes: &mut dyn Iterator<Item = Change>) -> Result<()> {
        if !self.has_grown() {
            return Ok(());
        }
        let mut areas =
            changes.flat_map(|change| map.positions_near_walls(change)).flat_map(|area| map.padded.flatten_area(area));
        areas.try_for_each(|area| self.mark(map, map.irregular, area))
    }

    fn blank(map: &UnitMap) -> Result<Option<Self>> {
        JumpRule::of(map.move_set).map(|rule| Self::empty(rule, map)).transpose()
    }

    /// Even clearing the memory takes many parts.
    fn build_part(&mut self, map: &UnitMap, part: usize) -> Result<bool> {
        match part.checked_sub(self.lengths[0].max(self.lengths[1]).div_ceil(WORDS_PER_PART)) {
            Some(part) => self.repair_part(map, part),
            None => {
                self.grow((part + 1) * WORDS_PER_PART);
                map.cancel.after(WORK_PER_WORD * WORDS_PER_PART as u64).map(|()| false)
            }
        }
    }
}

impl JumpTables {
    /// Whether the tables are worth their memory, which on very thin maps is mostly padding.
    pub fn suit(padded: &PaddedIndex) -> bool {
        let padded = padded.flattened();
        padded.size.x.min(padded.size.y) >= 16 || padded.size.x.max(padded.size.y) <= 1024
    }

    /// Sweeps stop at the `irregular` cells as they do at jump points.
    pub fn new(rule: JumpRule, map: &UnitMap, irregular: Option<&Bits>) -> Result<Self> {
        let mut jumps = Self::empty(rule, map)?;
        jumps.grow(usize::MAX);
        jumps.mark(map, irregular, map.padded.flattened().cells()).map(|()| jumps)
    }

    fn grow(&mut self, most: usize) {
        self.rows.resize(self.lengths[0].min(most), RowWord::default());
        self.spines.resize(self.lengths[1].min(most), SpineWord::default());
    }

    fn has_grown(&self) -> bool {
        [self.rows.len(), self.spines.len()] == self.lengths
    }

    /// The memory is only reserved.
    fn empty(rule: JumpRule, map: &UnitMap) -> Result<Self> {
        let padded = map.padded.flattened();
        let (width, height) = (padded.size.x as isize, padded.size.y as isize);
        let (cells, slant) = (width * height, height.min(64) - 1);
        let spines_per_band = width + slant;
        let per_sweep = spines_per_band * ((height + 63) / 64);
        let mut spine_orders = [SpineOrder::default(); 4];
        for (number, sweep) in rule.sweeps().iter().enumerate() {
            let (dx, dy) = DIRECTIONS[sweep.spine];
            let lanes = if dy > 0 { [0, slant] } else { [63 - slant, 63] };
            let margin = (dx as isize * lanes[0]).max(dx as isize * lanes[1]);
            let first = number as isize * per_sweep + margin;
            spine_orders[number] = SpineOrder { first, dx: dx as isize, flip: if dy > 0 { 0 } else { 63 } };
        }
        let lengths = [((width + 63) / 64 * height) as usize, rule.sweeps().len() * per_sweep as usize];
        let mut jumps = Self {
            lengths,
            rule,
            height: height as usize,
            rows: with_capacity(lengths[0])?,
            rays: Bits::new(4 * cells as usize)?,
            ray_orders: [
                RayOrder { first: 0, per_x: 1, per_y: width },
                RayOrder { first: 2 * cells - 1, per_x: -1, per_y: -width },
                RayOrder { first: 2 * cells, per_x: height, per_y: 1 },
                RayOrder { first: 4 * cells - 1, per_x: -height, per_y: -1 },
            ],
            spines: with_capacity(lengths[1])?,
            spine_orders,
            spines_per_band,
            strides: [Strides::default(); 4],
        };
        jumps.strides = std::array::from_fn(|sweep| Strides::new(&jumps, map.padded, sweep));
        Ok(jumps)
    }

    /// Linear in the coordinates.
    #[inline(always)]
    pub fn ray_position(&self, ray: usize, x: i32, y: i32) -> usize {
        let order = &self.ray_orders[ray & 3];
        (order.first + x as isize * order.per_x + y as isize * order.per_y) as usize
    }

    #[inline(always)]
    fn spine_position(&self, sweep: usize, x: i32, y: i32) -> (usize, u32) {
        let order = &self.spine_orders[sweep & 3];
        let lane = (y & 63) ^ order.flip;
        let word = order.first + (y >> 6) as isize * self.spines_per_band + x as isize - order.dx * lane as isize;
        (word as usize, lane as u32)
    }

    /// The spine from a cell on, and how many steps it can take before it leaves the band.
    #[inline(always)]
    pub fn spine(&self, sweep: usize, x: i32, y: i32) -> (SpineWord, u32) {
        let (word, lane) = self.spine_position(sweep, x, y);
        let SpineWord { hits, ends } = self.spines[word];
        (SpineWord { hits: [hits[0] >> lane, hits[1] >> lane], ends: ends >> lane }, 63 - lane)
    }

    /// The steps to the jump point that a ray is known to hit, from its [`Self::ray_position`].
    #[inline(always)]
    pub fn run(&self, from: usize) -> u32 {
        let mut position = from + 1;
        loop {
            let ahead = self.rays.peek(position);
            if ahead != 0 {
                return (position - from) as u32 + ahead.trailing_zeros();
            }
            position += Bits::PEEK as usize;
        }
    }

    /// Follows a change to the open or irregular cells in an area of the flattened map.
    fn mark(&mut self, map: &UnitMap, irregular: Option<&Bits>, changed: Bounds) -> Result<()> {
        let padded = &map.padded.flattened();
        // A spine's end depends on the neighbours of the cell after it.
        let Bounds { min, max } = changed.shifted(-padded.origin).grown(Point::splat(2, 2), Point::splat(2, 2));
        let rows = min.y.max(0)..max.y.min(padded.size.y - 1) + 1;
        let columns = min.x.max(0) / 64..max.x.min(padded.size.x - 1) / 64 + 1;
        let cells = MarkedCells { padded, open: map.fits, irregular };
        for column in columns.clone() {
            for y in rows.clone() {
                // Each arm is compiled for its own rule.
                let (jump_points, ends) = match self.rule {
                    JumpRule::Four => cells.marks(JumpRule::Four, column, y),
                    JumpRule::Eight(Corners::Avoid) => cells.marks(JumpRule::Eight(Corners::Avoid), column, y),
                    JumpRule::Eight(Corners::Cut) => cells.marks(JumpRule::Eight(Corners::Cut), column, y),
                    JumpRule::Eight(Corners::Tunnel) => cells.marks(JumpRule::Eight(Corners::Tunnel), column, y),
                };
                self.set_marks(column, y, jump_points, ends);
            }
            map.cancel.after(WORK_PER_WORD * rows.len() as u64)?;
        }
        for y in rows.clone() {
            self.spread_hits(&cells, 0, (columns.end - 1, y), columns.len());
            self.spread_hits(&cells, 1, (columns.start, y), columns.len());
            map.cancel.after(WORK_PER_WORD * columns.len() as u64)?;
        }
        for column in if self.rule == JumpRule::Four { 0..0 } else { columns } {
            self.spread_hits(&cells, 2, (column, rows.end - 1), rows.len());
            self.spread_hits(&cells, 3, (column, rows.start), rows.len());
            map.cancel.after(WORK_PER_WORD * rows.len() as u64)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn row_word(&mut self, column: i32, y: i32) -> &mut RowWord {
        &mut self.rows[column as usize * self.height + y as usize]
    }

    #[inline(always)]
    fn set_marks(&mut self, column: i32, y: i32, jump_points: [u64; 4], ends: [u64; 4]) {
        let old = *self.row_word(column, y);
        *self.row_word(column, y) = RowWord { jump_points, ends, ..old };
        for i in 0..4 {
            for bit in ones(old.jump_points[i] ^ jump_points[i]) {
                self.rays.flip(self.ray_position(i, column * 64 + bit as i32, y));
            }
            self.flip_spines(i, column, y, old.ends[i] ^ ends[i], |word| &mut word.ends);
        }
    }

    /// Carries changed bits of a row over to one plane of a sweep's spines.
    #[inline(always)]
    fn flip_spines(
        &mut self,
        sweep: usize,
        column: i32,
        y: i32,
        changed: u64,
        plane: impl Fn(&mut SpineWord) -> &mut u64,
    ) {
        if changed != 0 {
            let (first, lane) = self.spine_position(sweep, column * 64, y);
            let spines = &mut self.spines[first..];
            for bit in ones(changed) {
                *plane(&mut spines[bit]) ^= 1 << lane;
            }
        }
    }

    /// Works out a ray's hits against its direction: for `stale` words, then while they change.
    #[inline(always)]
    fn spread_hits(&mut self, cells: &MarkedCells, ray: usize, (mut column, mut y): (i32, i32), stale: usize) {
        let (dx, dy) = DIRECTIONS[ray];
        let on_map = |column: i32, y: i32| {
            (0..cells.padded.size.x).contains(&(column * 64)) && (0..cells.padded.size.y).contains(&y)
        };
        let leads_to_hit = |word: &RowWord| word.jump_points[ray] | word.hits[ray];
        let mut ahead = if on_map(column + dx, y + dy) { leads_to_hit(self.row_word(column + dx, y + dy)) } else { 0 };
        let mut done = 0;
        while on_map(column, y) {
            let (open, word) = (cells.open_word(column, y), self.row_word(column, y));
            let hits = match dx {
                0 => open & ahead,
                -1 => flood_up(word.jump_points[ray] << 1 | ahead >> 63, open),
                _ => flood_up((word.jump_points[ray] >> 1 | ahead << 63).reverse_bits(), open.reverse_bits())
                    .reverse_bits(),
            };
            let changed = std::mem::replace(&mut word.hits[ray], hits) ^ hits;
            ahead = leads_to_hit(word);
            if changed == 0 && done >= stale {
                return;
            }
            for (number, sweep) in self.rule.sweeps().iter().enumerate().filter(|_| changed != 0) {
                if let Some(side) = sweep.rays.iter().position(|&other| other == ray) {
                    self.flip_spines(number, column, y, changed, |word| &mut word.hits[side]);
                }
            }
            (column, y, done) = (column - dx, y - dy, done + 1);
        }
    }
}

struct MarkedCells<'a> {
    padded: &'a PaddedIndex,
    open: &'a Bits,
    irregular: Option<&'a Bits>,
}

impl MarkedCells<'_> {
    #[inline(always)]
    fn open_word(&self, column: i32, y: i32) -> u64 {
        let on_map = low_bits((self.padded.size.x - column * 64).min(64) as u32);
        self.open.word(self.padded.local_index(Point::new(column * 64, y, 0))) & on_map
    }

    /// The jump points by ray and the ends by sweep, for one word of a row.
    #[inline(always)]
    fn marks(&self, rule: JumpRule, column: i32, y: i32) -> ([u64; 4], [u64; 4]) {
        let (mut jump_points, mut ends) = ([0; 4], [0; 4]);
        let here = self.open_word(column, y);
        if here == 0 {
            return (jump_points, ends);
        }
        let at = |dx: i32, dy: i32| self.padded.local_index(Point::new(column * 64 + dx, y + dy, 0));
        let rows = [-2, -1, 0, 1, 2].map(|dy| self.open.wide(at(-2, dy)));
        let open = |dx: i32, dy: i32| (rows[(dy + 2) as usize] >> (dx + 2)) as u64;
        let irregular = |dx, dy| self.irregular.map_or(0, |bits| bits.word(at(dx, dy)));
        let rays = if rule == JumpRule::Four { 2 } else { 4 };
        for (ray, jump_points) in jump_points.iter_mut().enumerate().take(rays) {
            *jump_points = here & (rule.jump_points(DIRECTIONS[ray], open) | irregular(0, 0));
        }
        for (sweep, ends) in rule.sweeps().iter().zip(&mut ends) {
            let (sx, sy) = DIRECTIONS[sweep.spine];
            let turns = rule.jump_points((sx, sy), |dx, dy| open(sx + dx, sy + dy)) | irregular(sx, sy);
            *ends = here & (!rule.can_step((sx, sy), open) | turns);
        }
        (jump_points, ends)
    }
}
