//! Whether a search that jumps may have read some cells. A sweep never turns back along either axis, so it reads
//! only next to the cells that such a way leads to from a node.

use crate::grid::flood_up;
use crate::profile::UnitMap;
use crate::search::{HashedStore, NodeIds};
use crate::{Bounds, CellSet, Point};

/// A tile's side, as a power of two.
const TILE_BITS: u32 = 3;
/// Ways are followed for so many cells along each axis. One that goes further may lead anywhere beyond.
const WINDOW: i32 = 64;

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
    if size.z > 1 || size.reach() >= WINDOW {
        return everything;
    }
    let (mut row, mut columns) = (0u64, 0u64);
    for down in 0..WINDOW {
        let own = if down < size.y { (1 << size.x) - 1 } else { 0 };
        let (seeds, cell) =
            (row | row << 1 | own | own << 1, |across| first + Point::new(across * way.x, down * way.y, 0));
        let is_open = |across: i32| cells.contains(cell(across)) && map.fits.get(map.padded.index(cell(across)));
        // The cells past the first wall beyond the last seed do not matter.
        let beyond = (u64::BITS - seeds.leading_zeros()) as i32;
        let needed = (0..WINDOW).take_while(|&across| across < beyond || is_open(across));
        row = flood_up(seeds, needed.fold(own, |open, across| open | u64::from(is_open(across)) << across));
        columns |= row;
        if row >> (WINDOW - 1) == 1 {
            break;
        } else if row == 0 {
            return area.union(Bounds::at(cell(columns.ilog2() as i32)));
        }
    }
    everything
}
