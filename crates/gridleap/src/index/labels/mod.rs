//! Hub labels over a map's corners: the index for the walls of squares and hexes.
//!
//! Each corner lists a few *hubs* with its distance to each, so that any two corners share a hub
//! on a shortest path between them. A hub is a corner, and each corner is also its own.

mod corners;
mod hex_sweeper;
mod hubs;
mod layout;
mod lookup;
mod parallel;
mod pruned;
mod routes;
mod scanner;
mod trees;

pub(super) use hubs::build;
pub(crate) use lookup::LabelEstimate;
pub(super) use lookup::Lookup;

use super::shortcuts::Gate;
use crate::engines::{Decline, Problem};
use crate::memory::{TryGrow, bytes_of, collected};
use crate::movement::{Cost, MAX_COST};
use crate::profile::UnitMap;
use crate::sort::sort;
use crate::{Point, Result};
use routes::Routes;
use scanner::CornerScanner;
pub(super) use scanner::Viewpoint;

/// A map whose portals and cheap cells make more gates than this gets landmarks.
pub(super) const MOST_GATES_AT_FIRST: usize = 32;

/// Whether labels are the better index for a map with terrain, edges or portals at this many places. They are while
/// about half of all paths meet none.
pub(super) fn suit(map: &UnitMap, features: usize) -> bool {
    features <= map.grid.open_cells / 64
}

/// Whether the labels may answer a problem with no search.
#[inline]
pub(crate) fn accept(problem: &Problem) -> Result<(), Decline> {
    let (unit, task) = (problem.unit, &problem.task);
    Decline::unless(problem.may_look_up && unit.overlay.is_none() && unit.callbacks.step_rule.is_none())?;
    Decline::unless(task.max_steps.is_none() && !task.needs_every_cell)
}

/// Numbers the set bits of a padded map in order.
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

    #[inline(always)]
    pub fn contains(&self, index: usize) -> bool {
        self.words[index / 32].0 >> (index % 32) & 1 == 1
    }

    /// The number of a set bit.
    #[inline(always)]
    pub fn of(&self, index: usize) -> u32 {
        let (word, before) = self.words[index / 32];
        before + (word & !(!0 << (index % 32))).count_ones()
    }
}

/// One hub of one corner.
#[derive(Clone, Copy)]
struct HubLabel {
    hub: u32,
    distance: u32,
}

/// Where a corner's labels are. They go by the heading with which the way to the hub begins, so those that can continue
/// a shortest path lie together, and are about half.
struct Corner {
    first: u32,
    count: u16,
    /// By the heading of arrival, the first of those and their number.
    onward: [[u16; 2]; 8],
}

pub(super) struct HubLabels {
    scanner: CornerScanner,
    ranks: Ranks,
    corners: Vec<Corner>,
    labels: Vec<HubLabel>,
    /// By label, where its way to the hub begins in `routes`.
    route_starts: Vec<u32>,
    routes: Routes,
}

impl HubLabels {
    /// Any four distances below this add up within 32 bits.
    const FARTHEST: u32 = 1 << 30;
    const MOST_HUBS: usize = 1 << 20;
    const BYTES_PER_CORNER: usize = size_of::<Corner>();
    const BYTES_PER_LABEL: usize = size_of::<HubLabel>() + size_of::<u32>();

    /// A search takes time in proportion to the corners, and a gate as long as about this many.
    pub fn most_gates(&self) -> usize {
        (self.corners.len() / 4).clamp(MOST_GATES_AT_FIRST, 256)
    }

    /// Whether they still speed a search up after so many cells have changed. Each new wall adds jump points that are
    /// not corners, for which an estimate takes several times as long.
    pub fn are_worth_asking(&self, changed: usize) -> bool {
        changed <= (self.corners.len() / 3).max(64)
    }

    /// Whether a cell was open when the labels were made.
    #[inline]
    pub fn has(&self, cell: Point) -> bool {
        self.scanner.is_open(cell)
    }

    /// The places of the labels that can continue a path which arrives at a corner with a heading.
    #[inline(always)]
    fn onward(&self, corner: u32, heading: u8) -> std::ops::Range<usize> {
        let corner = &self.corners[corner as usize];
        let [first, count] = corner.onward[usize::from(heading % 8)].map(usize::from);
        corner.first as usize + first..corner.first as usize + first + count
    }

    #[inline(always)]
    fn all(&self, corner: u32) -> std::ops::Range<usize> {
        let Corner { first, count, .. } = self.corners[corner as usize];
        first as usize..first as usize + usize::from(count)
    }

    /// The number of a corner.
    #[inline(always)]
    fn corner(&self, cell: Point) -> u32 {
        self.ranks.of(self.scanner.padded.index(cell))
    }

    /// What a gate on an open cell needs to know.
    pub fn look_from(&self, gate: &mut Gate) -> Result<()> {
        let (Gate { cell, distances, seen, viewpoint, .. }, mut result) = (gate, Ok(()));
        *viewpoint = self.scanner.look(*cell, |cell, first, heading| {
            let corner = self.corner(cell);
            let labels = self.labels[self.onward(corner, heading)]
                .iter()
                .map(|label| (label.hub, (first + label.distance) as i32));
            if let Err(error) =
                distances.try_extend(labels.chain([(corner, first as i32)])).and(seen.try_push((cell, first)))
            {
                result = Err(error);
            }
        });
        sort(distances);
        distances.dedup_by_key(|&mut (hub, _)| hub);
        result
    }

    /// The distance between a gate and a cell, given the least by way of a hub.
    fn distance_from(&self, gate: &Gate, to: Viewpoint, by_hub: u32) -> u32 {
        let direct = self.scanner.or_direct(gate.viewpoint, to.cell, 0, by_hub);
        gate.seen.iter().fold(direct, |known, &(corner, distance)| self.scanner.or_direct(to, corner, distance, known))
    }

    pub fn cost_between(&self, from: &Gate, to: &Gate) -> Cost {
        let (mut ours, mut theirs, mut least) = (&from.distances[..], &to.distances[..], u32::MAX);
        while let ([(our_hub, there), ..], [(their_hub, back), ..]) = (ours, theirs) {
            least = if our_hub == their_hub { least.min(*there as u32 + *back as u32) } else { least };
            (ours, theirs) = (&ours[usize::from(our_hub <= their_hub)..], &theirs[usize::from(their_hub <= our_hub)..]);
        }
        self.cost(self.distance_from(from, to.viewpoint, least))
    }

    /// What it costs to go between two cells if nothing is in the way.
    pub fn cost_at_least(&self, from: Point, to: Point) -> Cost {
        self.cost(self.scanner.at_least(from, to))
    }

    /// A distance in straight steps.
    #[inline]
    pub fn steps(&self, distance: u32) -> f64 {
        f64::from(distance) / f64::from(self.scanner.weights[1])
    }

    /// A distance as a search counts it, rounded down.
    #[inline]
    pub fn cost(&self, distance: u32) -> Cost {
        if distance == u32::MAX { MAX_COST } else { (f64::from(distance) * self.scanner.cost_per_weight) as Cost }
    }

    pub fn memory(&self) -> usize {
        let labels = bytes_of(&self.labels) + bytes_of(&self.route_starts) + self.routes.memory();
        self.scanner.memory() + bytes_of(&self.ranks.words) + bytes_of(&self.corners) + labels
    }
}
