//! Profiles, each of which is one way of getting about on a map.

use crate::error::Result;
use crate::options::{Functions, MoveOptions, Options, ProfileOptions};
use crate::saved::damaged;
use crate::searcher::Searcher;
use crate::source::Source;
use crate::value::{Entries, Value};
use gridleap::{CancelFlag, Movement, ProfiledMap};

/// One way of getting about on a map. It is plain data: the map keeps its tables and follows every edit.
#[derive(Clone, Debug)]
pub struct Profile {
    pub(crate) rules: gridleap::Profile,
    /// What the map's way of moving had been read from when the profile was made.
    inherited: Entries,
}

impl Profile {
    /// The library's profile.
    pub fn rules(&self) -> &gridleap::Profile {
        &self.rules
    }
}

impl Source {
    /// A profile for this map. It keeps its way of moving when the map's is replaced.
    pub fn profile(&self, options: &ProfileOptions) -> Result<Profile> {
        self.profile_from(self.map()?.movement(), self.recipe.movement.clone(), options)
    }

    fn profile_from(&self, base: &Movement, inherited: Entries, options: &ProfileOptions) -> Result<Profile> {
        let (map, movement) = (self.map()?, options.movement.laid_over(base, self.layout())?);
        let mut rules = map.profile().with_movement(movement)?.with_footprint(options.body()?)?;
        for &(kind, factor) in &options.costs.0 {
            rules = rules.with_kind_cost(kind, factor)?;
        }
        rules.on(map).check().map(drop)?;
        Ok(Profile { rules, inherited })
    }

    /// A profile as a list, for [`Self::restore_profile`]. `given` is what its options were read from.
    pub fn save_profile(&self, profile: &Profile, given: &Entries) -> Result<Value> {
        let tables = [&profile.inherited, given].map(|entries| Value::Table(entries.clone()));
        Ok(Value::List(tables.into_iter().chain([self.save_index(&profile.rules)?]).collect()))
    }

    /// The profile that [`Self::save_profile`] described, and what its options are read from.
    pub fn restore_profile(&mut self, saved: &Value, cancel: Option<&CancelFlag>) -> Result<(Profile, Entries)> {
        let [Value::Table(inherited), Value::Table(given), index] = saved.list("a saved profile")? else {
            return Err(damaged());
        };
        let base = MoveOptions::read(inherited, &[])?.movement_on(self.layout())?;
        let profile = self.profile_from(&base, inherited.clone(), &ProfileOptions::read(given, &[])?)?;
        self.restore_index(Some(&profile), index, cancel)?;
        Ok((profile, given.clone()))
    }
}

impl<'a, F: Functions> Searcher<'a, F> {
    /// The searcher whose calls go through a profile of its map, or with `None` through the map's own.
    #[inline]
    pub fn through(self, profile: Option<&'a Profile>) -> Self {
        Self { profile, ..self }
    }

    /// Asks the library about the map as this searcher's unit meets it.
    #[inline]
    pub fn profiled<T>(&self, ask: impl FnOnce(ProfiledMap) -> T) -> Result<T> {
        let map = self.source.map()?;
        Ok(match self.profile {
            Some(profile) => ask(profile.rules.on(map)),
            None => ask(map.profile().on(map)),
        })
    }
}
