//! A numbering of a map's cells that leaves out the padding.

use super::PaddedIndex;
use crate::Point;

/// Numbers a cell by its column and its row side by side, with no padding. On a flat map that spares
/// a division. The rows of all layers are counted through.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PackedIds {
    origin: Point,
    shift: u32,
    mask: u32,
    /// The rows from one layer to the next; 0 on a flat map.
    rows_per_layer: u32,
}

impl PackedIds {
    pub fn new(padded: &PaddedIndex) -> Self {
        let width = (padded.size.x as u32).next_power_of_two();
        let rows_per_layer = if padded.suits_flat_moves() { padded.rows_per_layer() } else { padded.size.y } as u32;
        Self { origin: padded.origin, shift: width.trailing_zeros(), mask: width - 1, rows_per_layer }
    }

    #[inline(always)]
    pub fn node(&self, cell: Point) -> u32 {
        self.offset(cell - self.origin)
    }

    /// The difference of the numbers of two cells on the map.
    #[inline(always)]
    pub fn offset(&self, delta: Point) -> u32 {
        let row = (delta.z as u32).wrapping_mul(self.rows_per_layer).wrapping_add(delta.y as u32);
        (row << self.shift).wrapping_add(delta.x as u32)
    }

    /// The column and row, counted from the map's first cell.
    #[inline(always)]
    pub fn local(&self, node: u32) -> (i32, i32) {
        ((node & self.mask) as i32, (node >> self.shift) as i32)
    }

    /// [`Self::cell`] on a flat or [flattened](PaddedIndex::flattened) map.
    #[inline(always)]
    pub fn flat_cell(&self, node: u32) -> Point {
        let (x, y) = self.local(node);
        Point::new(self.origin.x + x, self.origin.y + y, 0)
    }

    #[inline(always)]
    pub fn cell(&self, node: u32) -> Point {
        if self.rows_per_layer == 0 { self.flat_cell(node) } else { self.origin + self.local_cell(node) }
    }

    /// Counted from the map's first cell.
    #[inline(always)]
    pub fn local_cell(&self, node: u32) -> Point {
        let (x, row) = self.local(node);
        let z = (row as u32).checked_div(self.rows_per_layer).unwrap_or(0) as i32;
        Point::new(x, row.wrapping_sub(z.wrapping_mul(self.rows_per_layer as i32)), z)
    }
}
