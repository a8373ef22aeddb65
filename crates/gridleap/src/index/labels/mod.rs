//! Hub labels over a map's corners: the index for squares and hexes without terrain.
//!
//! Each corner lists a few *hubs* with its distance to each, so that any two corners share a hub
//! on a shortest path between them.

mod corners;
mod hex_sweeper;
mod hubs;
mod lookup;
mod parallel;
mod pruned;
mod scanner;
mod trees;

pub(super) use hubs::build;
pub(crate) use lookup::Lookup;

use crate::engines::jump::JumpRule;
use crate::engines::{Decline, Problem};
use crate::grid::PackedIds;
use crate::memory::collected;
use crate::profile::Table;
use crate::{Point, Result};
use hex_sweeper::HexSweeper;

/// Whether the labels can answer a problem with no search.
#[inline]
pub(crate) fn accept(problem: &Problem) -> Result<(), Decline> {
    let counts_steps = problem.task.max_steps.is_some();
    Decline::unless(problem.unit.overlay.is_none())?;
    Decline::unless(
        super::serving::<Labels>(problem).is_some()
            && problem.is_certain
            && !counts_steps
            && !problem.task.needs_every_cell,
    )
}

/// Numbers the set bits of a padded map in order.
#[derive(Debug, Default)]
struct Ranks {
    /// 32 bits, and how many are set before them.
    words: Vec<(u32, u32)>,
}

impl Ranks {
    pub fn new(words: impl Iterator<Item = u32>) -> Result<Self> {
        let counted =
            words.scan(0, |before, word| Some((word, std::mem::replace(before, *before + word.count_ones()))));
        Ok(Self { words: collected(counted)? })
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
struct Label {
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
enum Sweeps {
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
    sweeps: Sweeps,
    packed: PackedIds,
    /// Whole numbers in the ratio of the costs of a step along a spine and along a ray.
    weights: [u32; 2],
    corners: Ranks,
    /// Where each corner's header is.
    headers: Vec<u32>,
    labels: Vec<Label>,
}

impl Labels {
    /// Any four distances below this add up within 32 bits.
    pub const FARTHEST: u32 = 1 << 30;

    /// The place of the header of the corner at a place of the padded map.
    #[inline(always)]
    fn header(&self, index: usize) -> u32 {
        self.headers[self.corners.of(index) as usize]
    }

    #[inline(always)]
    fn after(&self, header: u32) -> &[Label] {
        &self.labels[header as usize + 1..][..self.labels[header as usize].distance as usize]
    }

    /// The packed cell of the corner that a label belongs to.
    #[inline(always)]
    fn node(&self, label: u32) -> u32 {
        self.labels[(label - (self.labels[label as usize].hub_and_place >> Label::HUB_BITS)) as usize].onward
    }
}

impl Table for Labels {
    fn memory(&self) -> usize {
        let sweeps = if let Sweeps::Hexes(sweeper) = &self.sweeps { sweeper.memory() } else { 0 };
        sweeps + size_of_val(&self.labels[..]) + size_of_val(&self.headers[..]) + size_of_val(&self.corners.words[..])
    }
}
