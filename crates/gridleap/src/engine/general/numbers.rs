use crate::Point;
use crate::map::Frame;
use crate::search::Paged;
use crate::space::Atlas;

/// Numbers nodes by a map's frame where that can serve, and otherwise as they are met.
pub(crate) struct Numbers<'a> {
    pub frame: Option<&'a Frame>,
    pub atlas: &'a mut Atlas,
}

impl Numbers<'_> {
    #[inline(always)]
    pub fn node(&mut self, store: &mut Paged, position: Point, level: i32) -> u32 {
        match self.frame {
            Some(frame) => frame.index(position) as u32,
            None => node(self.atlas, store, position, level),
        }
    }

    /// Whether the numbers of all positions up to `reach` away differ from this one's by their offsets.
    #[inline(always)]
    pub fn is_inside(&self, position: Point, reach: Point) -> bool {
        match self.frame {
            Some(frame) => frame.cells().grown(-reach, -reach).contains(position),
            None => self.atlas.is_inside(position, reach),
        }
    }

    #[inline(always)]
    pub fn offset(&self, delta: Point) -> u32 {
        self.frame.map_or_else(|| self.atlas.offset(delta) as u32, |frame| frame.offset(delta) as u32)
    }

    #[inline]
    pub fn position(&self, node: u32) -> Point {
        self.frame.map_or_else(|| self.atlas.point(node), |frame| frame.cell(node))
    }
}

/// A position's number in an atlas, with room for it in the store.
#[inline(always)]
pub(crate) fn node(atlas: &mut Atlas, store: &mut Paged, position: Point, level: i32) -> u32 {
    let node = atlas.number(position, level);
    store.make_room(atlas.len());
    node
}
