use crate::geometry::SparseNodeIds;
use crate::grid::{PackedIds, PaddedIndex};
use crate::{Bounds, Point, Result};

/// How one search numbers positions.
#[derive(Debug, Default)]
pub(crate) struct NodeIds {
    numbering: Numbering,
    /// Kept when another numbering is in use, for the sake of its memory.
    pub sparse: SparseNodeIds,
}

#[derive(Clone, Copy, Debug, Default)]
enum Numbering {
    Padded(PaddedIndex),
    Packed(PackedIds, Bounds),
    /// In the order that they are met.
    #[default]
    Sparse,
}

impl NodeIds {
    /// Numbers a map's cells by their places, which is quickest, unless that would waste memory.
    pub fn use_dense(&mut self, padded: &PaddedIndex) {
        if padded.is_narrow() { self.use_packed(padded, PackedIds::new(padded)) } else { self.use_padded(padded) }
    }

    pub fn use_padded(&mut self, padded: &PaddedIndex) {
        self.numbering = Numbering::Padded(*padded);
    }

    pub fn use_packed(&mut self, padded: &PaddedIndex, packed: PackedIds) {
        self.numbering = Numbering::Packed(packed, padded.cells());
    }

    /// As [`SparseNodeIds::clear`].
    pub fn use_sparse(&mut self, dimensions: usize, large: bool) {
        self.numbering = Numbering::Sparse;
        self.sparse.clear(dimensions, large);
    }

    pub fn try_clone(&self) -> Result<Self> {
        let mut copy = Self { numbering: self.numbering, sparse: SparseNodeIds::default() };
        if let Numbering::Sparse = self.numbering {
            copy.sparse.copy_from(&self.sparse)?;
        }
        Ok(copy)
    }

    /// The numbers that are known in advance are less than this.
    pub fn len(&self) -> usize {
        match self.numbering {
            Numbering::Padded(padded) => padded.len,
            Numbering::Packed(packed, cells) => packed.node(cells.max) as usize + 1,
            Numbering::Sparse => 0,
        }
    }

    /// The node of a position on the map, which is given one if need be.
    #[inline(always)]
    pub fn node(&mut self, position: Point) -> u32 {
        match &self.numbering {
            Numbering::Padded(padded) => padded.index(position) as u32,
            Numbering::Packed(packed, _) => packed.node(position),
            Numbering::Sparse => self.sparse.number(position, 0),
        }
    }

    /// The same, if it has one.
    #[inline]
    pub fn find(&self, position: Point) -> Option<u32> {
        match &self.numbering {
            Numbering::Padded(padded) => Some(padded.index(position) as u32),
            Numbering::Packed(packed, _) => Some(packed.node(position)),
            Numbering::Sparse => self.sparse.find(position),
        }
    }

    #[inline]
    pub fn position(&self, node: u32) -> Point {
        match &self.numbering {
            Numbering::Padded(padded) => padded.cell(node),
            Numbering::Packed(packed, _) => packed.cell(node),
            Numbering::Sparse => self.sparse.point(node),
        }
    }

    /// As [`SparseNodeIds::check_room`].
    #[inline]
    pub fn check_room(&self) -> Result<()> {
        self.check_room_for(0)
    }

    /// As [`SparseNodeIds::check_room_for`].
    #[inline]
    pub fn check_room_for(&self, bits: u32) -> Result<()> {
        if self.is_dense() { Ok(()) } else { self.sparse.check_room_for(bits) }
    }

    /// Whether the numbers follow from the positions alone.
    #[inline]
    pub fn is_dense(&self) -> bool {
        !matches!(self.numbering, Numbering::Sparse)
    }

    /// A node's place in the padded map.
    #[inline]
    pub fn index(&self, node: u32, padded: &PaddedIndex) -> usize {
        if let Numbering::Padded(_) = self.numbering { node as usize } else { padded.index(self.position(node)) }
    }

    /// Whether the nodes of all positions up to `reach` away differ from this one's by their offsets.
    #[inline(always)]
    pub fn is_inside(&self, position: Point, reach: Point) -> bool {
        match &self.numbering {
            Numbering::Padded(padded) => padded.cells().widened(-reach).contains(position),
            Numbering::Packed(_, cells) => cells.widened(-reach).contains(position),
            Numbering::Sparse => self.sparse.is_inside(position, reach),
        }
    }

    #[inline(always)]
    pub fn offset(&self, delta: Point) -> u32 {
        match &self.numbering {
            Numbering::Padded(padded) => padded.offset(delta) as u32,
            Numbering::Packed(packed, _) => packed.offset(delta),
            Numbering::Sparse => self.sparse.offset(delta) as u32,
        }
    }
}
