use crate::Point;
use crate::geometry::SparseNodeIds;
use crate::map::PaddedIndex;
use crate::search::PagedStore;

/// Numbers nodes by a map's frame where that can serve, and otherwise as they are met.
pub(crate) struct Numbers<'a> {
    pub padded: Option<&'a PaddedIndex>,
    pub ids: &'a mut SparseNodeIds,
}

impl Numbers<'_> {
    #[inline(always)]
    pub fn node(&mut self, store: &mut PagedStore, position: Point, level: i32) -> u32 {
        match self.padded {
            Some(padded) => padded.index(position) as u32,
            None => node(self.ids, store, position, level),
        }
    }

    /// Whether the numbers of all positions up to `reach` away differ from this one's by their offsets.
    #[inline(always)]
    pub fn is_inside(&self, position: Point, reach: Point) -> bool {
        match self.padded {
            Some(padded) => padded.cells().grown(-reach, -reach).contains(position),
            None => self.ids.is_inside(position, reach),
        }
    }

    #[inline(always)]
    pub fn offset(&self, delta: Point) -> u32 {
        self.padded.map_or_else(|| self.ids.offset(delta) as u32, |padded| padded.offset(delta) as u32)
    }

    #[inline]
    pub fn position(&self, node: u32) -> Point {
        self.padded.map_or_else(|| self.ids.point(node), |padded| padded.cell(node))
    }
}

/// A position's number in an atlas, with room for it in the store.
#[inline(always)]
pub(crate) fn node(ids: &mut SparseNodeIds, store: &mut PagedStore, position: Point, level: i32) -> u32 {
    let node = ids.number(position, level);
    store.make_room(ids.len());
    node
}
