//! A world's cells as squares of 8 x 8 bits, so that a ray can cross eight cells at a time.

use crate::moves::jump_points::DIRECTIONS;
use crate::scene::Walker;
use crate::search::Target;
use crate::{Algorithm, Bounds, Error, Point};

/// A cell's x and y, divided by 8.
pub(super) type Place = (i32, i32);

#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    /// Its place as one number, which is quicker to compare.
    tag: u64,
    /// As a ray sees them in each of the straight [`DIRECTIONS`]: a byte for each line of cells,
    /// whose bits come in the order that the ray meets them.
    pub open: [u64; 4],
    /// Row by row.
    pub goals: u64,
}

const VACANT: Tile = Tile { tag: tag((i32::MIN, i32::MIN)), open: [0; 4], goals: 0 };
/// Tiles this far apart share a slot. One that loses its slot is made again from the chart.
const SIDE: usize = 64;

/// The tiles that one search has read lately.
#[derive(Debug, Default)]
pub(super) struct Tiles {
    slots: Vec<Tile>,
    used: Vec<u16>,
}

#[inline(always)]
const fn tag((x, y): Place) -> u64 {
    x as u32 as u64 | (y as u64) << 32
}

#[inline(always)]
fn slot((x, y): Place) -> usize {
    x as usize % SIDE + y as usize % SIDE * SIDE
}

impl Tiles {
    pub fn clear(&mut self) {
        for slot in self.used.drain(..) {
            self.slots[usize::from(slot)].tag = VACANT.tag;
        }
    }

    #[inline(always)]
    pub fn known(&self, place: Place) -> Option<&Tile> {
        self.slots.get(slot(place)).filter(|tile| tile.tag == tag(place))
    }

    #[inline(always)]
    pub fn get(&mut self, place: Place, walker: &mut Walker, target: &Target) -> &Tile {
        if self.known(place).is_none() {
            self.read(place, walker, target);
        }
        &self.slots[slot(place)]
    }

    #[inline(never)]
    fn read(&mut self, place: Place, walker: &mut Walker, target: &Target) {
        let corner = Point::from(place) * 8;
        let area = Bounds::new(corner, corner + Point::new(7, 7, 0));
        let bit = |cell: Point| if area.contains(cell) { 1 << ((cell.y & 7) << 3 | cell.x & 7) } else { 0 };
        let open = match walker.view.reader().filter(|_| walker.size == 1) {
            Some(reader) => walker.chart.tile(&reader, corner),
            None => area.cells().filter(|&cell| walker.fits(cell).is_some()).map(bit).sum(),
        };
        if !walker.chart.is_plain() {
            walker.fail(Error::conflict(Algorithm::JumpPoint, "terrain costs"));
        }
        let goals = match target.within {
            0 => target.goals.iter().copied().map(bit).sum(),
            _ => area.cells().filter(|&cell| target.is_goal(cell)).map(bit).sum(),
        };
        if self.slots.len() <= slot(place) {
            self.slots.resize((slot(place) + 1).next_multiple_of(SIDE), VACANT);
        }
        let tile = Tile { tag: tag(place), open: turned(open | walker.start.map_or(0, bit)), goals };
        if std::mem::replace(&mut self.slots[slot(place)], tile).tag == VACANT.tag {
            self.used.push(slot(place) as u16);
        }
    }

    pub fn memory(&self) -> usize {
        size_of::<Tile>() * self.slots.capacity() + 2 * self.used.capacity()
    }
}

/// Bits given row by row, as [`Tile::open`] has them.
pub(super) fn turned(rows: u64) -> [u64; 4] {
    if rows == 0 || rows == !0 {
        return [rows; 4];
    }
    // Transposes by swapping ever larger blocks across the diagonal.
    let swaps = [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0xF0F0_F0F0)];
    let columns = swaps.into_iter().fold(rows, |bits, (shift, mask): (u32, u64)| {
        let differ = (bits ^ bits >> shift) & mask;
        bits ^ differ ^ differ << shift
    });
    std::array::from_fn(|ray| {
        let (dx, dy) = DIRECTIONS[ray];
        let lines = if dy == 0 { rows } else { columns };
        if dx + dy > 0 { lines } else { lines.reverse_bits().swap_bytes() }
    })
}
