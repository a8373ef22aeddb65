//! The tables derived from a grid, for every profile that is used on it.
//!
//! An edit only sets the tables aside. The next query that needs one brings it up to date from the
//! log, so an edit takes the same time however many profiles there are, and reading takes no lock.

use super::append_list::AppendList;
use super::{Profile, UnitMap};
use crate::grid::{Change, ChangeLog, Part};
use crate::{Bounds, Error, Point, Result, limits};
use once_cell::sync::OnceCell;
use std::any::{Any, TypeId};
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

pub(crate) trait Table: Any + Send + Sync {
    /// The bytes that it holds.
    fn memory(&self) -> usize;
}

/// Requiring `Debug` of every table would put all their formatting into each program.
impl fmt::Debug for dyn Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("memory", &self.memory()).finish()
    }
}

/// A pure function of the cells and a profile, so that when it was built affects only speed.
pub(crate) trait DerivedTable: Table + Sized {
    /// Whether two profiles get the same table.
    fn is_shared(a: &Profile, b: &Profile) -> bool;

    fn build(map: &UnitMap) -> Result<Self>;

    /// Follows changes that have all been made to the grid. After an error the table is dropped.
    fn repair(&mut self, map: &UnitMap, changes: &mut dyn Iterator<Item = Change>) -> Result<()>;

    /// A table to be built in parts, for a call that may pause. With `None` it is built at once.
    fn blank(_map: &UnitMap) -> Result<Option<Self>> {
        Ok(None)
    }

    /// Builds the part of this number, and tells whether it was the last. Repairs may come between parts.
    fn build_part(&mut self, map: &UnitMap, part: usize) -> Result<bool> {
        self.repair_part(map, part)
    }

    /// Repairs one of the boxes that the map is cut into, as if all its cells had changed.
    fn repair_part(&mut self, map: &UnitMap, part: usize) -> Result<bool> {
        let (cells, area) = (map.geometry.cells, part_of(map.geometry.cells, part));
        self.repair(map, &mut [Change { part: Part::Walls, area }].into_iter()).map(|()| area.max == cells.max)
    }
}

/// One of the boxes that a map is cut into, for a table that is built in parts.
pub(super) fn part_of(cells: Bounds, part: usize) -> Bounds {
    let side = Point::new(256, 16, 1);
    let across = cells.size().zip(side, |size, side| (size + side - 1) / side);
    let (row, x) = (part as i32 / across.x, part as i32 % across.x);
    let min = cells.min + Point::new(x, row % across.y, row / across.y).zip(side, |a, b| a * b);
    Bounds { min, max: (min + side).zip(cells.max, |end, last| last.min(end - 1)) }
}

#[derive(Debug, Default)]
pub(crate) struct Tables {
    by_type: AppendList<(TypeId, AppendList<Slot>)>,
    /// Whether any slot holds a current table, which lets a run of edits skip the list.
    any_current: AtomicBool,
    /// The indexes that were asked for.
    prepared: Vec<(Profile, Arc<dyn Table>)>,
    /// Whether the tables have passed their limit on memory. Other threads may be reading them, so they
    /// cannot be freed before the next edit.
    is_full: AtomicBool,
    /// The tables that are used until then. When these fill up in turn, they are replaced.
    overflow: Mutex<Option<Arc<Tables>>>,
}

/// A small table counts as this many bytes, which keeps the lists short.
const LEAST_TABLE_BYTES: usize = 1 << 16;

#[derive(Debug)]
struct Slot {
    profile: Profile,
    current: OnceCell<Box<dyn Table>>,
    outdated: Mutex<Option<Outdated>>,
}

/// A table that has missed some changes, or is not whole yet.
#[derive(Debug)]
struct Outdated {
    table: Box<dyn Table>,
    /// What it has is right for this revision.
    revision: u64,
    next_part: Option<usize>,
}

impl Tables {
    /// The tables to use in place of these, if these are full.
    #[inline]
    pub fn overflow(&self) -> Option<Arc<Self>> {
        self.is_full.load(Ordering::Relaxed).then(|| self.overflow_with_room())
    }

    #[cold]
    fn overflow_with_room(&self) -> Arc<Self> {
        let mut overflow = self.overflow.lock().unwrap_or_else(PoisonError::into_inner);
        overflow.take_if(|tables| tables.is_full.load(Ordering::Relaxed));
        overflow.get_or_insert_with(|| Arc::new(self.with_indexes_only())).clone()
    }

    /// Frees the tables if they are full, and lets the overflow take their place.
    #[inline]
    fn make_room(&mut self) {
        if *self.is_full.get_mut() {
            let overflow = self.overflow.get_mut().unwrap_or_else(PoisonError::into_inner).take();
            *self = overflow.and_then(Arc::into_inner).unwrap_or_else(|| self.with_indexes_only());
        }
    }

    /// The table for a map's profile, built or repaired if need be.
    #[inline]
    pub fn get<T: DerivedTable>(&self, map: &UnitMap) -> Result<&T> {
        let wanted = TypeId::of::<T>();
        let (_, slots) = self.by_type.find_or_append(|entry| entry.0 == wanted, || (wanted, AppendList::default()));
        let new_slot = || Slot { profile: map.profile.clone(), current: OnceCell::new(), outdated: Mutex::new(None) };
        let slot = slots.find_or_append(|slot| T::is_shared(&slot.profile, map.profile), new_slot);
        let table: &dyn Any = &**slot.current.get_or_try_init(|| self.derive::<T>(slot, map))?;
        Ok(table.downcast_ref().expect("a list holds tables of one type"))
    }

    #[cold]
    fn derive<T: DerivedTable>(&self, slot: &Slot, map: &UnitMap) -> Result<Box<dyn Table>> {
        self.any_current.store(true, Ordering::Relaxed);
        let lock = || slot.outdated.lock().unwrap_or_else(PoisonError::into_inner);
        let (outdated, log) = (lock().take(), &map.grid.log);
        let (mut table, mut next_part) = if let Some(Outdated { mut table, revision, next_part }) = outdated
            && let Some(mut changes) = log.since(revision)
            && changes.clone().map(|change| change.area.count()).sum::<u64>() <= 2 * map.grid.padded.len as u64
        {
            typed::<T>(&mut table).repair(map, &mut changes)?;
            if next_part.is_none() {
                return Ok(table);
            }
            (table, next_part)
        } else if let Some(blank) = map.cancel.may_pause().then(|| T::blank(map)).transpose()?.flatten() {
            (Box::new(blank) as Box<dyn Table>, Some(0))
        } else {
            (Box::new(T::build(map)?) as _, None)
        };
        while let Some(part) = next_part {
            next_part = (!typed::<T>(&mut table).build_part(map, part)?).then_some(part + 1);
            if next_part.is_some() && map.cancel.is_spent() {
                *lock() = Some(Outdated { table, revision: log.version.revision, next_part });
                return Err(Error::paused());
            }
        }
        let held = table.memory() + self.derived_memory(LEAST_TABLE_BYTES);
        let most = limits::TABLE_BYTES_PER_CELL.saturating_mul(map.grid.padded.len).max(limits::TABLE_BYTES_PER_MAP);
        self.is_full.fetch_or(held > most, Ordering::Relaxed);
        Ok(table)
    }

    /// Sets aside the tables, which were right until `revision`.
    #[inline]
    pub fn outdate(&mut self, revision: u64, log: &ChangeLog) {
        self.make_room();
        if !std::mem::take(self.any_current.get_mut()) {
            return;
        }
        let outdate = |slot: &mut Slot| {
            let outdated = slot.outdated.get_mut().unwrap_or_else(PoisonError::into_inner);
            match slot.current.take() {
                Some(table) => *outdated = Some(Outdated { table, revision, next_part: None }),
                // A table that can no longer catch up would be built anew anyway.
                None => drop(outdated.take_if(|outdated| log.since(outdated.revision).is_none())),
            }
        };
        self.by_type.for_each_mut(|(_, slots)| slots.for_each_mut(outdate));
    }

    /// A profile's index, of whatever type.
    #[inline]
    pub fn prepared(&self, profile: &Profile) -> Option<&dyn Table> {
        self.prepared.iter().find(|(owner, _)| owner == profile).map(|(_, index)| &**index)
    }

    /// Replaces a profile's index, and drops the tables of type `T`, which are derived from the indexes.
    pub fn set_prepared<T: DerivedTable>(&mut self, profile: &Profile, index: Option<Arc<dyn Table>>) {
        self.make_room();
        self.by_type.for_each_mut(|(kind, slots)| {
            if *kind == TypeId::of::<T>() {
                *slots = AppendList::default();
            }
        });
        self.prepared.retain(|(owner, _)| owner != profile);
        self.prepared.extend(index.map(|index| (profile.clone(), index)));
    }

    /// No tables, but the same indexes.
    pub fn with_indexes_only(&self) -> Self {
        Self { prepared: self.prepared.clone(), ..Self::default() }
    }

    pub fn memory(&self) -> usize {
        let overflow = self.overflow.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let indexes: usize = self.prepared.iter().map(|(_, index)| index.memory()).sum();
        indexes + self.derived_memory(0) + overflow.map_or(0, |tables| tables.derived_memory(0))
    }

    /// Each table counts as `least` bytes or more.
    fn derived_memory(&self, least: usize) -> usize {
        let of_slot = |slot: &Slot| {
            // A table that another thread is repairing is counted by neither.
            let outdated = slot.outdated.lock().unwrap_or_else(PoisonError::into_inner);
            slot.current.get().or(outdated.as_ref().map(|outdated| &outdated.table)).map_or(0, |table| table.memory())
        };
        self.by_type.iter().flat_map(|(_, slots)| slots.iter()).map(|slot| of_slot(slot).max(least)).sum()
    }
}

fn typed<T: Table>(table: &mut Box<dyn Table>) -> &mut T {
    (&mut **table as &mut dyn Any).downcast_mut().expect("a list holds tables of one type")
}
