//! Whether a search that jumps may have read some cells. A sweep never turns back along either axis, so it reads
//! only next to the cells that such a way leads to from a node.

use crate::grid::{flood_up, low_bits};
use crate::profile::UnitMap;
use crate::search::{HashedStore, NodeIds};
use crate::{Bounds, CellSet, Point};

/// A tile's side, as a power of two.
const TILE_BITS: u32 = 3;
/// How many words of 64 cells a way is followed for, in one row and in all. A way that goes further is assumed to lead
/// anywhere beyond.
const MOST_WORDS_A_ROW: usize = 32;
const MOST_WORDS: usize = 512;

/// The tiles that hold a search's nodes.
#[derive(Debug, Default)]
pub(crate) struct ReachedTiles {
    tiles: CellSet,
    /// How many of the nodes are among them.
    counted: usize,
}

impl ReachedTiles {
    #[inline]
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.counted) > 0 {
            self.tiles.clear();
        }
    }

    /// Whether a sweep from any node can come to one of some positions.
    pub fn sees(&mut self, map: &UnitMap, (ids, nodes): (&NodeIds, &HashedStore), area: Bounds) -> bool {
        let tile = |cell: Point| Point::new(cell.x >> TILE_BITS, cell.y >> TILE_BITS, cell.z);
        self.tiles.extend(nodes.nodes_after(self.counted).map(|node| tile(ids.position(node))));
        self.counted = nodes.len();
        [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(|way| {
            let Bounds { min, max } = in_view(map, area, way.into());
            self.tiles.any_in(Bounds { min: tile(min), max: tile(max) }, &mut |_| true)
        })
    }
}

/// A box that holds the cells to which ways lead from an area that go only in the directions of `way`.
fn in_view(map: &UnitMap, area: Bounds, way: Point) -> Bounds {
    let corner = |area: Bounds, way: Point| {
        Point::from([0, 1, 2].map(|axis| if way[axis] < 0 { area.min } else { area.max }[axis]))
    };
    let (cells, first, size) = (map.geometry.cells, corner(area, -way), area.size());
    let everything = area.union(Bounds::at(Point { z: first.z, ..corner(cells, way) }));
    if size.z > 1 || size.x >= 64 {
        return everything;
    }
    let cell = |across: usize, down: i32| first + Point::new(across as i32 * way.x, down * way.y, 0);
    // The cells of the latest row that ways lead to, and how many of its words have held any.
    let (mut row, mut width, mut widest, mut words_read) = ([0u64; MOST_WORDS_A_ROW], 1, 0, 0);
    for down in 0.. {
        let mut own = if down < size.y { (1 << size.x) - 1 } else { 0 };
        let (mut carry, mut is_reached) = (0, false);
        for (place, word) in row.iter_mut().enumerate() {
            if place >= width && carry == 0 {
                break;
            }
            let (above, open) = (*word | own, open_cells(map, cell(64 * place, down), way.x) | own);
            *word = flood_up((above | above << 1 | carry) & open, open);
            (carry, own, width, words_read) = ((above | *word) >> 63, 0, width.max(place + 1), words_read + 1);
            if let Some(last) = word.checked_ilog2() {
                (widest, is_reached) = (widest.max(64 * place + last as usize), true);
            }
        }
        if carry == 1 || words_read > MOST_WORDS {
            break;
        } else if !is_reached {
            return area.union(Bounds::at(cell(widest, down)));
        }
    }
    everything
}

/// Which of 64 cells in a row are open, from one on, towards the right or the left.
fn open_cells(map: &UnitMap, first: Point, sign: i32) -> u64 {
    let run = Bounds::new(first, first + Point::new(63 * sign, 0, 0));
    let Some(run) = run.overlap(map.geometry.cells) else { return 0 };
    let count = run.size().x as u32;
    let open = map.fits.word(map.padded.index(run.min)) & low_bits(count);
    if sign > 0 { open } else { open.reverse_bits() >> (64 - count) }
}
