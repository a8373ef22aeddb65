//! How a map differs from its index's snapshot.

use super::shortcuts::Shortcuts;
use super::{Index, Snapshot};
use crate::grid::{Bits, Change, low_bits, ones};
use crate::profile::{DerivedTable, Table, UnitMap};
use crate::scene::{UnitScene, View};
use crate::{Bounds, Footprint, Point, Profile, Result};

/// Places of the padded map, counted.
pub(super) struct Places {
    pub bits: Bits,
    pub count: usize,
}

impl Places {
    fn new(len: usize) -> Result<Self> {
        Ok(Self { bits: Bits::new(len)?, count: 0 })
    }

    fn write(&mut self, first: usize, count: u32, word: u64) {
        let flipped = self.bits.write(first, count, word);
        self.count = self.count + (flipped & word).count_ones() as usize - (flipped & !word).count_ones() as usize;
    }
}

pub(crate) struct Drift {
    /// Where the unit's room, its cost, an edge or a portal differs.
    pub(super) changed: Places,
    /// Those of them that may make a step cheaper.
    pub(super) eased: Places,
    /// `None` if there are too many for the index to be of use.
    pub(super) shortcuts: Option<Shortcuts>,
}

impl Table for Drift {
    fn memory(&self) -> usize {
        2 * self.changed.bits.memory() + self.shortcuts.as_ref().map_or(0, Shortcuts::memory)
    }
}

impl DerivedTable for Drift {
    fn is_shared(a: &Profile, b: &Profile) -> bool {
        a == b
    }

    fn build(map: &UnitMap) -> Result<Self> {
        let index = index_of(map);
        let mut drift = with_scene(map, |unit| Self::measure(unit, &index.snapshot, index.most_gates))?;
        drift.shortcuts.iter_mut().try_for_each(|shortcuts| shortcuts.connect(index, &Shortcuts::default()))?;
        Ok(drift)
    }

    fn repair(&mut self, map: &UnitMap, changes: &mut dyn Iterator<Item = Change>) -> Result<()> {
        let index = index_of(map);
        with_scene(map, |unit| {
            let mut areas = changes.flat_map(|change| map.positions_near_terrain(change));
            if self.compare(unit, &index.snapshot, &mut areas, index.most_gates)? {
                let mut found = Shortcuts::find(unit, &index.snapshot, &self.eased, index.most_gates)?;
                let known = self.shortcuts.take().unwrap_or_default();
                found.iter_mut().try_for_each(|shortcuts| shortcuts.connect(index, &known))?;
                self.shortcuts = found;
            }
            Ok(())
        })
    }
}

/// Does some work on the map as it really is, with no query's overlay or callbacks.
fn with_scene<T>(map: &UnitMap, work: impl FnOnce(&UnitScene) -> Result<T>) -> Result<T> {
    View::of_map(map.grid, map.tables, map.profile).with_unit(&Footprint::default(), None, work)
}

fn index_of<'a>(map: &UnitMap<'a>) -> &'a Index {
    map.prepared().expect("only an index asks for its drift")
}

impl Drift {
    /// Compares a whole map. The shortcuts are not connected yet.
    pub(super) fn measure(unit: &UnitScene, snapshot: &Snapshot, most_gates: usize) -> Result<Self> {
        let len = snapshot.grid.padded.len;
        let mut drift = Self { changed: Places::new(len)?, eased: Places::new(len)?, shortcuts: None };
        drift.compare(unit, snapshot, &mut [unit.geometry.cells].into_iter(), most_gates)?;
        Ok(Self { shortcuts: Shortcuts::find(unit, snapshot, &drift.eased, most_gates)?, ..drift })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.changed.count == 0
    }

    /// Compares some areas anew, and tells whether that may have changed the shortcuts.
    fn compare(
        &mut self,
        unit: &UnitScene,
        snapshot: &Snapshot,
        areas: &mut dyn Iterator<Item = Bounds>,
        most_gates: usize,
    ) -> Result<bool> {
        let (now, mut is_affected) = (unit.expect_map(), false);
        // A shortcut depends on the cells around its start, which is near an eased place, or else begins a portal.
        let around = Shortcuts::starts_around(unit).minus(unit.neighbourhood());
        let is_far_reaching = unit.links.has_portals() || around.count() > 64 * most_gates as u64;
        snapshot.read(|_, then| {
            for area in areas {
                let had_any = self.eased.count > 0;
                is_affected = is_affected || had_any && (is_far_reaching || self.is_eased_in(now, area.minus(around)));
                self.compare_cells(now, then, area)?;
                self.compare_links(now, then, area);
                is_affected = is_affected || self.eased.count > 0 && self.is_eased_in(now, area);
            }
            Ok(is_affected)
        })
    }

    fn is_eased_in(&self, map: &UnitMap, area: Bounds) -> bool {
        let mut words = map.geometry.pieces(area).flat_map(Bounds::words);
        words.any(|(first, count)| self.eased.bits.word(map.padded.index(first)) & low_bits(count) != 0)
    }

    fn compare_cells(&mut self, now: &UnitMap, then: &UnitMap, area: Bounds) -> Result<()> {
        let has_terrain = !now.terrain.is_plain() || !then.terrain.is_plain();
        for (first, count) in area.words() {
            let first = now.padded.index(first);
            let [fits, fitted] = [now, then].map(|map| map.fits.word(first) & low_bits(count));
            let (mut changed, mut eased) = (fits ^ fitted, fits & !fitted);
            for bit in ones(if has_terrain { fits & fitted } else { 0 }) {
                let [cost, old_cost] = [now, then].map(|map| map.terrain.cost(first + bit));
                changed |= u64::from(cost != old_cost) << bit;
                eased |= u64::from(cost < old_cost) << bit;
            }
            self.changed.write(first, count, changed);
            self.eased.write(first, count, eased);
            now.cancel.after(if has_terrain { 200 } else { 10 })?;
        }
        Ok(())
    }

    /// Adds the cells of an area whose edges or portals differ.
    fn compare_links(&mut self, now: &UnitMap, then: &UnitMap, area: Bounds) {
        let mut mark = |cell: Point, is_eased: bool| {
            self.changed.write(now.padded.index(cell), 1, 1);
            if is_eased {
                self.eased.write(now.padded.index(cell), 1, 1);
            }
        };
        for (one, other, is_old) in [(now, then, false), (then, now, true)] {
            let (geometry, links, others) = (&one.geometry, &one.grid.links, &other.grid.links);
            for (cell, step, ..) in links.edges.bars_in(geometry, area) {
                if !others.edges.bars(geometry, cell, step) {
                    mark(cell, is_old);
                }
            }
            for entrance in links.portals.ends_in(area) {
                for (exit, cost) in links.portals.at(entrance, false) {
                    if !others.portals.at(entrance, false).any(|(to, other)| to == exit && other <= cost) {
                        mark(entrance, !is_old);
                    }
                }
            }
        }
    }
}
