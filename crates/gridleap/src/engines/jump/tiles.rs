//! A world's cells as rows and columns of bits, so that a ray can cross 64 cells at a time.
//!
//! They are read in tiles of 8 x 8 cells, and kept in chunks of 8 x 8 tiles.

use crate::search::Goals;
use crate::step::StepRules;
use crate::{Algorithm, Bounds, Error, Point};

/// Each array holds the rows first, and then the columns.
#[derive(Clone, Debug)]
struct Chunk {
    /// Its place as one number, which is quicker to compare.
    tag: u64,
    /// The cells that have been read. Eight lines share a word.
    known: [[u64; 8]; 2],
    open: [[u64; 64]; 2],
    goals: [[u64; 64]; 2],
}

static BLANK: Chunk = Chunk { tag: 0, known: [[0; _]; _], open: [[0; _]; _], goals: [[0; _]; _] };
/// Chunks this far apart share a slot. One that loses its slot is made again from the cache.
const SIDE: usize = 16;

/// The part of a row or column that lies in one chunk.
#[derive(Default)]
pub(super) struct Strip {
    /// The line before it, itself and the line after.
    pub open: [u64; 3],
    pub goals: u64,
    /// Where all three lines have been read.
    pub known: u64,
}

impl Strip {
    #[inline(always)]
    fn new([before, own, after]: [&Chunk; 3], axis: usize, line: i32) -> Self {
        let (first, middle, last) = ((line - 1) as usize % 64, line as usize % 64, (line + 1) as usize % 64);
        Self {
            open: [before.open[axis][first], own.open[axis][middle], after.open[axis][last]],
            goals: own.goals[axis][middle],
            known: before.known[axis][first / 8] & after.known[axis][last / 8],
        }
    }
}

/// The tiles that one search has read lately.
#[derive(Debug)]
pub(crate) struct Tiles {
    /// Places in `chunks`. One that is left from an earlier search fails the check of the tag.
    slots: [u8; SIDE * SIDE],
    chunks: Vec<Chunk>,
}

impl Default for Tiles {
    fn default() -> Self {
        Self { slots: [0; _], chunks: Vec::new() }
    }
}

#[inline(always)]
fn tag(x: i32, y: i32) -> u64 {
    (x >> 6) as u32 as u64 | ((y >> 6) as u64) << 32
}

#[inline(always)]
fn slot(tag: u64) -> usize {
    tag as usize % SIDE + (tag >> 32) as usize % SIDE * SIDE
}

impl Tiles {
    pub fn clear(&mut self) {
        self.chunks.clear();
    }

    #[inline(always)]
    fn chunk(&self, x: i32, y: i32) -> &Chunk {
        let tag = tag(x, y);
        self.chunks.get(usize::from(self.slots[slot(tag)])).filter(|chunk| chunk.tag == tag).unwrap_or(&BLANK)
    }

    /// The strip through a cell along x or y, as far as it has been read.
    #[inline(always)]
    pub(super) fn strip(&self, at: Point, axis: usize) -> Strip {
        let own = self.chunk(at.x, at.y);
        if (at[1 - axis] + 1) & 63 < 2 {
            return self.strip_at_edge(at.x, at.y, axis);
        }
        Strip::new([own; 3], axis, at[1 - axis])
    }

    #[cold]
    fn strip_at_edge(&self, x: i32, y: i32, axis: usize) -> Strip {
        let chunk = |by: i32| if axis == 0 { self.chunk(x, y + by) } else { self.chunk(x + by, y) };
        Strip::new([chunk(-1), chunk(0), chunk(1)], axis, [y, x][axis])
    }

    /// Reads the tiles of some cells, unless that has been done.
    #[inline(always)]
    pub fn cover<const N: usize>(&mut self, cells: [Point; N], rules: &mut StepRules, goals: &Goals) {
        for Point { x, y, .. } in cells {
            if self.chunk(x, y).known[0][y as usize % 64 / 8] >> (x & 63) & 1 == 0 {
                self.read(Point::new(x & !7, y & !7, 0), rules, goals);
            }
        }
    }

    #[inline(never)]
    fn read(&mut self, corner: Point, rules: &mut StepRules, goals: &Goals) {
        let area = Bounds::new(corner, corner + Point::new(7, 7, 0));
        let bit = |cell: Point| if area.contains(cell) { 1 << ((cell.y & 7) << 3 | cell.x & 7) } else { 0 };
        let open = match rules.unit.reader.filter(|_| rules.unit.body.is_one_cell() && rules.unit.overlay.is_none()) {
            Some(reader) => rules.cache.tile(&reader, corner),
            None => area.cells().filter(|&cell| rules.fits(cell).is_some()).map(bit).sum(),
        };
        if !rules.cache.is_plain() {
            rules.fail(Error::conflict(Algorithm::JumpPoint, "terrain costs"));
        }
        let goals = match goals.within {
            None => goals.sought.iter().copied().map(bit).sum(),
            Some(_) => area.cells().filter(|&cell| goals.is_goal(cell)).map(bit).sum(),
        };
        let (chunk, x, y) = (self.claim(tag(corner.x, corner.y)), corner.x as usize & 56, corner.y as usize & 56);
        chunk.known[0][y / 8] |= 0xFF << x;
        chunk.known[1][x / 8] |= 0xFF << y;
        add(&mut chunk.open, (x, y), open | rules.start.map_or(0, bit));
        add(&mut chunk.goals, (x, y), goals);
    }

    /// The chunk with this tag, made blank if it is new.
    fn claim(&mut self, tag: u64) -> &mut Chunk {
        let place = &mut self.slots[slot(tag)];
        match self.chunks.get_mut(usize::from(*place)).filter(|chunk| slot(chunk.tag) == slot(tag)) {
            Some(chunk) if chunk.tag == tag => {}
            Some(chunk) => *chunk = Chunk { tag, ..BLANK },
            None => {
                *place = self.chunks.len() as u8;
                self.chunks.push(Chunk { tag, ..BLANK });
            }
        }
        &mut self.chunks[usize::from(*place)]
    }

    pub fn memory(&self) -> usize {
        size_of::<Chunk>() * self.chunks.capacity()
    }
}

/// Adds a tile's bits, given row by row, to a chunk's rows and columns.
#[inline(always)]
fn add(lines: &mut [[u64; 64]; 2], (x, y): (usize, usize), rows: u64) {
    if rows == 0 {
        return;
    }
    // Transposes by swapping ever larger squares across the diagonal.
    let swaps = [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0xF0F0_F0F0)];
    let columns = swaps.into_iter().fold(rows, |bits, (shift, mask): (u32, u64)| {
        let differ = (bits ^ bits >> shift) & mask;
        bits ^ differ ^ differ << shift
    });
    for line in 0..8 {
        lines[0][y + line] |= (rows >> (8 * line) & 0xFF) << x;
        lines[1][x + line] |= (columns >> (8 * line) & 0xFF) << y;
    }
}
