//! The open and closed sets as one panel shows them.

use super::board::{Board, Mark, tally};
use crate::draw::geometry::Spot;
use crate::draw::palette::{Rgb, mix};
use crate::draw::panel::Panel;
use gridleap::Point;

/// The traveller, and the current node.
pub const TRAVELLER: Rgb = [120, 30, 130];

/// Ground that is in a set. The two tints differ in lightness as well as hue.
pub fn tinted(ground: Rgb, mark: Option<Mark>) -> Rgb {
    match mark {
        None => ground,
        Some(Mark::Open) => mix(ground, [255, 204, 40], 0.8),
        Some(Mark::Closed) => mix(ground, [96, 156, 220], 0.55),
    }
}

/// Counts the sets in blocks of about a pixel, so that a frame costs what the screen holds, not
/// what the map does, and no node is too small to show.
pub struct Overlay<'a> {
    pub panel: &'a Panel<'a>,
    /// Pixels for each cell.
    pub scale: f64,
    columns: usize,
    counts: Vec<[usize; 2]>,
    seen: usize,
}

impl<'a> Overlay<'a> {
    pub fn new(panel: &'a Panel, scale: f64) -> Self {
        let mut overlay = Self { panel, scale, columns: 0, counts: vec![], seen: 0 };
        let [last_column, last_row] = overlay.place(panel.geometry.bounds.max);
        overlay.columns = last_column + 1;
        overlay.counts = vec![[0; 2]; overlay.columns * (last_row + 1)];
        overlay
    }

    /// Takes in what has happened since the last call, which must have been for the same board.
    pub fn catch_up(&mut self, board: &Board) {
        for (at, to, was_marked) in board.changes_since(self.seen) {
            let block = self.block(self.panel.flatten(at));
            tally(&mut self.counts[block], to, was_marked);
            self.seen += 1;
        }
    }

    /// The block that holds a cell of the panel.
    pub fn block(&self, cell: Point) -> usize {
        let [column, row] = self.place(cell);
        row * self.columns + column
    }

    /// The block under the pixel with this top left corner, if that is on the map.
    pub fn block_under(&self, pixel: Spot) -> Option<usize> {
        let size = self.panel.geometry.size();
        // The last pixel may have its centre just past the edge.
        let centre = [0, 1].map(|i| ((pixel[i] + 0.5) / self.scale).min(size[i] - 1e-6));
        self.panel.geometry.cell_at(centre).map(|cell| self.block(cell))
    }

    /// The open set is the thin one, so it shows through the closed.
    pub fn mark(&self, block: usize) -> Option<Mark> {
        [Mark::Open, Mark::Closed].into_iter().find(|&mark| self.counts[block][mark as usize] > 0)
    }

    fn place(&self, cell: Point) -> [usize; 2] {
        let offset = cell - self.panel.geometry.bounds.min;
        [offset.x, offset.y].map(|n| ((f64::from(n) + 0.5) * self.scale.min(1.0)) as usize)
    }
}
