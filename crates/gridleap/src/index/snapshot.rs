use super::Pace;
use crate::grid::{ChangeLog, Costs, Grid, Links};
use crate::profile::{Tables, UnitMap};
use crate::scene::{UnitScene, View};
use crate::{CancelFlag, Footprint, Profile, Result};

/// A copy of a map's cells, which nothing edits, with one way of moving on them.
pub(crate) struct Snapshot {
    pub grid: Grid,
    pub profile: Profile,
    tables: Tables,
}

impl Snapshot {
    pub fn new(grid: &Grid, profile: &Profile) -> Result<Self> {
        Ok(Self { grid: grid.try_clone()?, profile: profile.clone(), tables: Tables::default() })
    }

    /// What is a wall to a unit, with no terrain, edges or portals.
    pub(super) fn of_walls(map: &UnitMap) -> Result<Self> {
        let (open, log) = (map.open.try_clone()?, ChangeLog::new(0));
        let grid = Grid { open, costs: Costs::default(), kinds: Vec::new(), links: Links::default(), log, ..*map.grid };
        Ok(Self { grid, profile: Profile { kind_costs: None, ..map.profile.clone() }, tables: Tables::default() })
    }

    /// The same without the tables that building an index needed.
    pub(super) fn without_tables(self) -> Self {
        Self { tables: Tables::default(), ..self }
    }

    fn enter<T>(&self, cancel: Option<&CancelFlag>, work: impl FnOnce(&UnitScene, &UnitMap) -> T) -> Result<T> {
        View::of_map(&self.grid, &self.tables, &self.profile)
            .with_unit(&Footprint::default(), cancel, |unit| Ok(work(unit, unit.expect_map())))
    }

    /// Does one part of a build. What it borrows cannot be kept over a pause.
    pub(super) fn during<T, E: From<crate::Error>>(
        &self,
        pace: &Pace,
        work: impl FnOnce(&UnitScene, &UnitMap) -> Result<T, E>,
    ) -> Result<T, E> {
        self.enter(pace.cancel.as_ref(), work)?
    }

    pub(super) fn read<T>(&self, work: impl FnOnce(&UnitScene, &UnitMap) -> Result<T>) -> Result<T> {
        self.enter(None, work)?
    }

    /// How many positions have been closed on a map since, and how many opened.
    pub(super) fn count_flips(&self, now: &UnitMap) -> Result<[usize; 2]> {
        self.read(|_, then| {
            let words = (0..now.padded.len).step_by(64).map(|first| (then.fits.word(first), now.fits.word(first)));
            let count = |word: u64| word.count_ones() as usize;
            Ok(words.fold([0; 2], |[closed, opened], (then, now)| {
                [closed + count(then & !now), opened + count(now & !then)]
            }))
        })
    }

    pub(super) fn memory(&self) -> usize {
        self.grid.memory() + self.tables.memory()
    }
}
