//! The tables derived from a grid, for every profile that is used on it.
//!
//! An edit only sets the tables aside. The next query that needs one brings it up to date from the
//! log, so an edit takes the same time however many profiles there are, and reading takes no lock.

use super::{Profile, UnitMap};
use crate::Result;
use crate::grid::{Change, ChangeLog};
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
}

#[derive(Debug, Default)]
pub(crate) struct Tables {
    by_type: AppendList<(TypeId, AppendList<Slot>)>,
    /// Whether any slot holds a current table, which lets a run of edits skip the list.
    any_current: AtomicBool,
    /// The indexes that were asked for. An edit drops them.
    prepared: Vec<(Profile, Arc<dyn Table>)>,
}

#[derive(Debug)]
struct Slot {
    profile: Profile,
    current: OnceCell<Box<dyn Table>>,
    /// A table that has missed some changes, and the revision that it is right for.
    outdated: Mutex<Option<(Box<dyn Table>, u64)>>,
}

impl Tables {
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
        let outdated = slot.outdated.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some((mut table, revision)) = outdated
            && let Some(mut changes) = map.grid.log.since(revision)
            && changes.clone().map(|change| change.area.count()).sum::<u64>() <= 2 * map.grid.padded.len as u64
            && let Some(typed) = (&mut *table as &mut dyn Any).downcast_mut::<T>()
        {
            return typed.repair(map, &mut changes).map(|()| table);
        }
        Ok(Box::new(T::build(map)?))
    }

    /// Sets aside the tables, which were right until `revision`, and drops the indexes.
    #[inline]
    pub fn outdate(&mut self, revision: u64, log: &ChangeLog) {
        self.prepared.clear();
        if !std::mem::take(self.any_current.get_mut()) {
            return;
        }
        let outdate = |slot: &mut Slot| {
            let outdated = slot.outdated.get_mut().unwrap_or_else(PoisonError::into_inner);
            match slot.current.take() {
                Some(table) => *outdated = Some((table, revision)),
                // A table that can no longer catch up would be built anew anyway.
                None => drop(outdated.take_if(|(_, revision)| log.since(*revision).is_none())),
            }
        };
        self.by_type.for_each_mut(|(_, slots)| slots.for_each_mut(outdate));
    }

    /// A profile's index, of whatever type.
    #[inline]
    pub fn prepared(&self, profile: &Profile) -> Option<&dyn Table> {
        self.prepared.iter().find(|(owner, _)| owner == profile).map(|(_, index)| &**index)
    }

    pub fn set_prepared(&mut self, profile: &Profile, index: Option<Arc<dyn Table>>) {
        self.prepared.retain(|(owner, _)| owner != profile);
        self.prepared.extend(index.map(|index| (profile.clone(), index)));
    }

    /// No tables, but the same indexes.
    pub fn with_indexes_only(&self) -> Self {
        Self { prepared: self.prepared.clone(), ..Self::default() }
    }

    pub fn memory(&self) -> usize {
        let of_slot = |slot: &Slot| {
            // A table that another thread is repairing is counted by neither.
            let outdated = slot.outdated.lock().unwrap_or_else(PoisonError::into_inner);
            slot.current.get().or(outdated.as_ref().map(|(table, _)| table)).map_or(0, |table| table.memory())
        };
        let derived = self.by_type.iter().flat_map(|(_, slots)| slots.iter()).map(of_slot);
        derived.chain(self.prepared.iter().map(|(_, index)| index.memory())).sum()
    }
}

/// A list that threads can add to while others hold its items.
#[derive(Debug)]
struct AppendList<T>(OnceCell<Box<(T, AppendList<T>)>>);

impl<T> Default for AppendList<T> {
    fn default() -> Self {
        Self(OnceCell::new())
    }
}

impl<T> AppendList<T> {
    /// The first item that matches. `new` must make one that does.
    #[inline]
    fn find_or_append(&self, matches: impl Fn(&T) -> bool, new: impl Fn() -> T) -> &T {
        let mut list = self;
        loop {
            let (item, rest) = &**list.0.get_or_init(|| Box::new((new(), Self::default())));
            if matches(item) {
                return item;
            }
            list = rest;
        }
    }

    fn iter(&self) -> impl Iterator<Item = &T> {
        std::iter::successors(self.0.get(), |node| node.1.0.get()).map(|node| &node.0)
    }

    fn for_each_mut(&mut self, mut visit: impl FnMut(&mut T)) {
        let mut list = self;
        while let Some(node) = list.0.get_mut() {
            visit(&mut node.0);
            list = &mut node.1;
        }
    }
}

/// Dropping the nodes one by one keeps a long list from overflowing the stack.
impl<T> Drop for AppendList<T> {
    fn drop(&mut self) {
        while let Some(mut node) = self.0.take() {
            self.0 = std::mem::take(&mut node.1.0);
        }
    }
}
