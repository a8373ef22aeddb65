use crate::grid::{Bits, Change};
use crate::profile::{BitRule, UnitMap};
use crate::{Bounds, Point, Profile, Result};

/// The positions that touch an open one of another cost, or at which the unit does not fit. Orders of
/// moves are not all alike there.
pub(crate) struct Uneven;

impl BitRule for Uneven {
    fn is_shared(a: &Profile, b: &Profile) -> bool {
        a.has_the_terrain_of(b)
    }

    fn outdated_by(map: &UnitMap, change: Change) -> impl Iterator<Item = Bounds> {
        let cells = map.geometry.cells;
        map.positions_near_terrain(change).filter_map(move |area| area.widened(Point::splat(1, 3)).overlap(cells))
    }

    fn mark(bits: &mut Bits, map: &UnitMap, area: Bounds) -> Result<()> {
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
            bits.write(index, count, uneven);
            map.cancel.after(around.count() * u64::from(count))?;
        }
        Ok(())
    }
}

impl Uneven {
    /// `None` on plain ground.
    pub fn of<'a>(map: &UnitMap<'a>) -> Result<Option<&'a Bits>> {
        (!map.terrain.is_plain()).then(|| map.bits::<Self>()).transpose()
    }
}
