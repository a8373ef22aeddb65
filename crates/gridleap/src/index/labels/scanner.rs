use crate::Point;
use crate::engines::jump::{Hit, Sweeper};

/// What the labels need to know of sweeps, whatever the shape of the cells. Nodes are packed cells.
pub(super) trait CornerScanner: Sync {
    /// A node's place in the padded map.
    fn index(&self, node: u32) -> usize;

    /// Visits every corner that any sweep from an open cell meets, and returns the steps of the
    /// longest spine, or more.
    fn look(&self, node: u32, visit: impl FnMut(Hit)) -> u32;

    /// Whether a sweep from an open cell reaches another cell.
    fn covers(&self, node: u32, cell: Point) -> bool;

    /// The steps along the spine and along a ray of the sweep between two cells.
    fn steps(&self, from: Point, to: Point) -> (u32, u32);
}

impl CornerScanner for Sweeper<'_> {
    #[inline(always)]
    fn index(&self, node: u32) -> usize {
        self.index(node)
    }

    #[inline(always)]
    fn look(&self, node: u32, visit: impl FnMut(Hit)) -> u32 {
        self.look(node, visit)
    }

    #[inline]
    fn covers(&self, node: u32, cell: Point) -> bool {
        self.covers(node, cell)
    }

    #[inline]
    fn steps(&self, from: Point, to: Point) -> (u32, u32) {
        self.rule.steps(to - from)
    }
}
