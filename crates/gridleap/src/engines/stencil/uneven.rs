use crate::grid::{Bits, Change};
use crate::profile::{DerivedTable, Table, UnitMap};
use crate::{Bounds, Point, Profile, Result};

/// The positions that touch an open one of another cost, or at which the unit does not fit. Orders of
/// moves are not all alike there.
#[derive(Debug)]
pub(crate) struct Uneven(Bits);

impl Table for Uneven {
    fn memory(&self) -> usize {
        self.0.memory()
    }
}

impl DerivedTable for Uneven {
    fn is_shared(a: &Profile, b: &Profile) -> bool {
        a.has_the_terrain_of(b)
    }

    fn build(map: &UnitMap) -> Result<Self> {
        let mut table = Self(Bits::new(map.padded.len)?);
        table.mark(map, map.geometry.cells).map(|()| table)
    }

    fn blank(map: &UnitMap) -> Result<Option<Self>> {
        Ok(Some(Self(Bits::new(map.padded.len)?)))
    }

    fn repair(&mut self, map: &UnitMap, changes: &mut dyn Iterator<Item = Change>) -> Result<()> {
        let changed = changes.flat_map(|change| map.positions_near_terrain(change));
        let mut areas = changed.filter_map(|area| area.widened(Point::splat(1, 3)).overlap(map.geometry.cells));
        areas.try_for_each(|area| self.mark(map, area))
    }
}

impl Uneven {
    /// `None` on plain ground.
    pub fn of<'a>(map: &UnitMap<'a>) -> Result<Option<&'a Bits>> {
        (!map.terrain.is_plain()).then(|| map.table::<Self>().map(|table| &table.0)).transpose()
    }

    fn mark(&mut self, map: &UnitMap, area: Bounds) -> Result<()> {
        let around = Bounds::default().widened(Point::splat(1, map.move_set.dimensions));
        let (mut own, mut others) = ([0.0; 64], [0.0; 66]);
        for (first, count) in area.words() {
            let (index, len) = (map.padded.index(first), count as usize);
            let mut uneven = !map.fits.word(index);
            map.terrain.read_row(index, &mut own[..len]);
            for row in around.rows().map(|row| index.wrapping_add_signed(map.padded.offset(row))) {
                map.terrain.read_row(row, &mut others[..len + 2]);
                for dx in 0..3 {
                    let pairs = own[..len].iter().zip(&others[dx..]).rev();
                    uneven |= pairs.fold(0, |word, (own, other)| word << 1 | u64::from(own != other))
                        & map.fits.word(row + dx);
                }
            }
            self.0.write(index, count, uneven);
            map.cancel.after(around.count() * u64::from(count))?;
        }
        Ok(())
    }
}
