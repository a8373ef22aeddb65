//! What the open cells of a map cost, taken together.

use super::{DerivedTable, Profile, Table, UnitMap};
use crate::grid::{Change, Part, ones};
use crate::memory::{TryGrow, bytes_of, with_capacity};
use crate::{Point, Result};

const PLACES_PER_LEAF: usize = 128;
const ENTRIES_PER_PART: usize = 1024;
/// With more cells than this below it, a cost is not the ground's.
const MOST_BARGAINS: u32 = 32;

/// The tallies are kept as a tournament, so that an edit redoes little.
#[derive(Debug)]
pub(super) struct CostCensus {
    /// Entry `i` covers entries `2i` and `2i + 1`. The second half are the leaves.
    tree: Vec<Tally>,
    /// These are as in [`Terrain`](super::Terrain).
    pub ground: f64,
    pub bargains: Vec<(Point, f64)>,
    pub is_mostly_ground: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Tally {
    least: f64,
    greatest: f64,
    cells: u32,
    cells_at_least: u32,
}

impl Tally {
    const NONE: Self = Self { least: f64::INFINITY, greatest: 0.0, cells: 0, cells_at_least: 0 };

    fn of(cost: f64) -> Self {
        Self { least: cost, greatest: cost, cells: 1, cells_at_least: 1 }
    }

    #[inline]
    fn with(self, other: Self) -> Self {
        let least = if self.least < other.least { self.least } else { other.least };
        let at_least = |tally: Self| if tally.least == least { tally.cells_at_least } else { 0 };
        let greatest = if self.greatest > other.greatest { self.greatest } else { other.greatest };
        Self { least, greatest, cells: self.cells + other.cells, cells_at_least: at_least(self) + at_least(other) }
    }
}

impl Table for CostCensus {
    fn memory(&self) -> usize {
        bytes_of(&self.tree) + bytes_of(&self.bargains)
    }
}

impl DerivedTable for CostCensus {
    fn is_shared(a: &Profile, b: &Profile) -> bool {
        a.has_the_cells_of(b)
    }

    fn build(map: &UnitMap) -> Result<Self> {
        let (leaves, mut census) = (leaves_of(map), Self::empty(map)?);
        census.tree.resize(2 * leaves, Tally::NONE);
        for leaf in 0..leaves {
            census.tree[leaves + leaf] = tally(map, leaf)?;
        }
        (1..leaves).rev().for_each(|entry| census.join(entry));
        census.find_ground(map).map(|()| census)
    }

    fn blank(map: &UnitMap) -> Result<Option<Self>> {
        Self::empty(map).map(Some)
    }

    /// Even clearing the memory takes many parts.
    fn build_part(&mut self, map: &UnitMap, part: usize) -> Result<bool> {
        let entries = 2 * leaves_of(map);
        if let Some(part) = part.checked_sub(entries.div_ceil(ENTRIES_PER_PART)) {
            return self.repair_part(map, part);
        }
        self.tree.resize(entries.min((part + 1) * ENTRIES_PER_PART), Tally::NONE);
        map.cancel.after(10 * self.tree.len().min(ENTRIES_PER_PART) as u64).map(|()| false)
    }

    fn repair(&mut self, map: &UnitMap, changes: &mut dyn Iterator<Item = Change>) -> Result<()> {
        if self.tree.len() < 2 * leaves_of(map) {
            return Ok(());
        }
        let mut latest = usize::MAX;
        for Change { area, .. } in
            changes.filter(|change| matches!(change.part, Part::Walls | Part::Costs | Part::Kinds))
        {
            for first in area.rows().map(|first| map.padded.index(first)) {
                for leaf in first / PLACES_PER_LEAF..=(first + area.size().x as usize - 1) / PLACES_PER_LEAF {
                    if std::mem::replace(&mut latest, leaf) != leaf {
                        let entry = self.tree.len() / 2 + leaf;
                        self.tree[entry] = tally(map, leaf)?;
                        (1..=entry.ilog2()).for_each(|level| self.join(entry >> level));
                    }
                }
            }
        }
        self.find_ground(map)
    }
}

fn leaves_of(map: &UnitMap) -> usize {
    map.padded.len.div_ceil(PLACES_PER_LEAF).max(2)
}

/// The place and cost of each open cell of a leaf.
fn costs_in(map: &UnitMap, leaf: usize) -> impl Iterator<Item = (usize, f64)> {
    let words = (leaf * PLACES_PER_LEAF..map.padded.len).step_by(64).take(PLACES_PER_LEAF / 64);
    let open = words.flat_map(|first| ones(map.open.word(first)).map(move |bit| first + bit));
    open.map(|index| (index, map.terrain.cost(index)))
}

fn tally(map: &UnitMap, leaf: usize) -> Result<Tally> {
    map.cancel.after(PLACES_PER_LEAF as u64)?;
    Ok(costs_in(map, leaf).map(|(_, cost)| Tally::of(cost)).fold(Tally::NONE, Tally::with))
}

impl CostCensus {
    /// The memory is only reserved.
    fn empty(map: &UnitMap) -> Result<Self> {
        Ok(Self { tree: with_capacity(2 * leaves_of(map))?, ground: 1.0, bargains: Vec::new(), is_mostly_ground: true })
    }

    /// The least and the greatest cost.
    #[inline]
    pub fn range(&self) -> (f64, f64) {
        let all = self.tree[1];
        if all.cells == 0 { (1.0, 1.0) } else { (all.least, all.greatest) }
    }

    fn join(&mut self, entry: usize) {
        self.tree[entry] = self.tree[2 * entry].with(self.tree[2 * entry + 1]);
    }

    /// Sets aside the cheapest cells for as long as they are few.
    fn find_ground(&mut self, map: &UnitMap) -> Result<()> {
        let (all, mut rest) = (self.tree[1], self.tree[1]);
        self.bargains.clear();
        while rest.cells > 0 && all.cells - rest.cells + rest.cells_at_least <= MOST_BARGAINS.min(all.cells / 16) {
            self.bargains.clear();
            rest = self.tally_above(map, 1, rest.least)?;
        }
        self.ground = if rest.cells == 0 { 1.0 } else { rest.least };
        self.is_mostly_ground = rest.cells_at_least >= all.cells - all.cells / 5;
        Ok(())
    }

    /// Tallies an entry's cells that cost more than a limit, and lists the others as bargains.
    fn tally_above(&mut self, map: &UnitMap, entry: usize, limit: f64) -> Result<Tally> {
        if self.tree[entry].least > limit {
            return Ok(self.tree[entry]);
        }
        let Some(leaf) = entry.checked_sub(self.tree.len() / 2) else {
            return Ok(self.tally_above(map, 2 * entry, limit)?.with(self.tally_above(map, 2 * entry + 1, limit)?));
        };
        costs_in(map, leaf).try_fold(Tally::NONE, |tally, (index, cost)| match cost > limit {
            true => Ok(tally.with(Tally::of(cost))),
            false => self.bargains.try_push((map.padded.cell(index as u32), cost)).map(|()| tally),
        })
    }
}
