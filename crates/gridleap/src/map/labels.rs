//! Hub labels over a map's corners: the index for squares and hexes without terrain.
//!
//! Each corner lists a few *hubs* with its distance to each, so that any two corners share a hub
//! on a shortest path between them.

use super::{HexSweeper, PackedIds};
use crate::Point;
use crate::movement::jump_points::JumpRule;

/// Numbers the set bits of a map's frame in order.
#[derive(Debug, Default)]
pub(crate) struct Ranks {
    /// 32 bits, and how many are set before them.
    words: Vec<(u32, u32)>,
}

impl Ranks {
    pub fn new(words: impl Iterator<Item = u32>) -> Self {
        let counted =
            words.scan(0, |before, word| Some((word, std::mem::replace(before, *before + word.count_ones()))));
        Self { words: counted.collect() }
    }

    /// The number of a set bit.
    #[inline(always)]
    pub fn of(&self, index: usize) -> u32 {
        let (word, before) = self.words[index / 32];
        before + (word & !(!0 << (index % 32))).count_ones()
    }
}

/// One hub of one corner.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Label {
    /// The hub in the low bits, and above them this label's place among its corner's.
    hub_and_place: u32,
    pub distance: u32,
    /// The same hub's label at the next corner on the way there; at the hub, this label itself.
    pub onward: u32,
}

impl Label {
    pub const HUB_BITS: u32 = 20;
    pub const MOST_HUBS: usize = 1 << Self::HUB_BITS;
    pub const MOST_PER_CORNER: usize = (1 << (32 - Self::HUB_BITS)) - 1;

    /// Places count from 1, after the corner's header.
    pub fn new(hub: u32, place: u32, distance: u32, onward: u32) -> Self {
        Self { hub_and_place: hub | place << Self::HUB_BITS, distance, onward }
    }

    /// What comes before a corner's labels.
    pub fn header(node: u32, count: u32) -> Self {
        Self { hub_and_place: 0, distance: count, onward: node }
    }

    #[inline(always)]
    pub fn hub(&self) -> usize {
        self.hub_and_place as usize % Self::MOST_HUBS
    }
}

/// How paths run between corners.
#[derive(Debug)]
pub(crate) enum Sweeps {
    /// By the map's own jump tables.
    Squares(JumpRule),
    Hexes(HexSweeper),
}

impl Sweeps {
    /// Where the sweep from one cell to another leaves its spine.
    pub fn turn(&self, from: Point, to: Point) -> Point {
        match self {
            Self::Squares(rule) => rule.turn(from, to),
            Self::Hexes(sweeper) => sweeper.turn(from, to),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Labels {
    pub sweeps: Sweeps,
    pub packed: PackedIds,
    /// Whole numbers in the ratio of the costs of a step along a spine and along a ray.
    pub weights: [u32; 2],
    pub corners: Ranks,
    /// Where each corner's header is.
    pub headers: Vec<u32>,
    pub labels: Vec<Label>,
}

impl Labels {
    /// Any four distances below this add up within 32 bits.
    pub const FARTHEST: u32 = 1 << 30;

    /// The place of the header of the corner at an index of the frame.
    #[inline(always)]
    pub fn header(&self, index: usize) -> u32 {
        self.headers[self.corners.of(index) as usize]
    }

    #[inline(always)]
    pub fn after(&self, header: u32) -> &[Label] {
        &self.labels[header as usize + 1..][..self.labels[header as usize].distance as usize]
    }

    /// The packed cell of the corner that a label belongs to.
    #[inline(always)]
    pub fn node(&self, label: u32) -> u32 {
        self.labels[(label - (self.labels[label as usize].hub_and_place >> Label::HUB_BITS)) as usize].onward
    }

    pub fn memory(&self) -> usize {
        let sweeps = if let Sweeps::Hexes(sweeper) = &self.sweeps { sweeper.memory() } else { 0 };
        sweeps + size_of_val(&self.labels[..]) + size_of_val(&self.headers[..]) + size_of_val(&self.corners.words[..])
    }
}
