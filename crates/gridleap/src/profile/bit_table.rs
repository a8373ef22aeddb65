//! The derived tables that hold one bit for each place of the padded map.

use super::tables::part_of;
use super::{DerivedTable, Profile, Table, UnitMap};
use crate::grid::{Bits, Change};
use crate::{Bounds, Result};
use std::marker::PhantomData;

/// What the bits of one such table mean.
pub(crate) trait BitRule: 'static {
    /// As [`DerivedTable::is_shared`].
    fn is_shared(a: &Profile, b: &Profile) -> bool;

    /// The areas of the map whose bits a change can bear on.
    fn outdated_by(map: &UnitMap, change: Change) -> impl Iterator<Item = Bounds>;

    /// Works out the bits of an area anew.
    fn mark(bits: &mut Bits, map: &UnitMap, area: Bounds) -> Result<()>;
}

struct BitTable<R>(Bits, PhantomData<fn() -> R>);

impl<'a> UnitMap<'a> {
    /// The bits that a rule gives, built or repaired if need be.
    #[inline]
    pub fn bits<R: BitRule>(&self) -> Result<&'a Bits> {
        self.table::<BitTable<R>>().map(|table| &table.0)
    }
}

impl<R: BitRule> Table for BitTable<R> {
    fn memory(&self) -> usize {
        self.0.memory()
    }
}

impl<R: BitRule> DerivedTable for BitTable<R> {
    fn is_shared(a: &Profile, b: &Profile) -> bool {
        R::is_shared(a, b)
    }

    fn build(map: &UnitMap) -> Result<Self> {
        let mut bits = Bits::new(map.padded.len)?;
        R::mark(&mut bits, map, map.geometry.cells).map(|()| Self(bits, PhantomData))
    }

    fn repair(&mut self, map: &UnitMap, changes: &mut dyn Iterator<Item = Change>) -> Result<()> {
        changes.flat_map(|change| R::outdated_by(map, change)).try_for_each(|area| R::mark(&mut self.0, map, area))
    }

    fn blank(map: &UnitMap) -> Result<Option<Self>> {
        Ok(Some(Self(Bits::new(map.padded.len)?, PhantomData)))
    }

    fn build_part(&mut self, map: &UnitMap, part: usize) -> Result<bool> {
        let area = part_of(map.geometry.cells, part);
        R::mark(&mut self.0, map, area).map(|()| area.max == map.geometry.cells.max)
    }
}
