use super::Map;
use crate::index::Index;
use crate::scene::{Source, View, WorldCache};
use crate::step::StepRules;
use crate::{Field, Finder, Footprint, IndexKind, Outcome, Point, Profile, Query, Result, Scene, Searchable, Spread};
use crate::{IndexBudget, Preparation, planner};
use std::any::Any;

impl Map {
    /// The map's own way of moving, from which to make the profile of another kind of unit.
    ///
    /// ```
    /// use gridleap::{Map, Movement};
    /// const WATER: u8 = 1;
    /// let mut map = Map::open([5, 3])?;
    /// map.fill_kind((2, 0), (2, 2), WATER)?;
    /// let cat = map.profile().with_kind_cost(WATER, None)?;
    /// let frog = map.profile().with_movement(Movement::four())?.with_kind_cost(WATER, Some(0.5))?;
    /// assert!(!cat.on(&map).is_connected((0, 0), (4, 0))?);
    /// assert_eq!(frog.on(&map).find((0, 0), (4, 0))?.cost(), Some(3.5));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn profile(&self) -> Profile {
        self.profile.clone()
    }
}

impl Profile {
    /// A map as this kind of unit meets it. It can be searched wherever a map can.
    pub fn on<'a>(&'a self, map: &'a Map) -> ProfiledMap<'a> {
        ProfiledMap { map, profile: self }
    }
}

/// A [`Map`] together with the [`Profile`] that its queries go through.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ProfiledMap<'a> {
    map: &'a Map,
    profile: &'a Profile,
}

/// A map with its own way of moving.
impl<'a> From<&'a Map> for ProfiledMap<'a> {
    fn from(map: &'a Map) -> Self {
        map.profile.on(map)
    }
}

impl<'a> ProfiledMap<'a> {
    /// The map and the profile.
    pub fn parts(self) -> (&'a Map, &'a Profile) {
        (self.map, self.profile)
    }

    /// Refuses a profile that cannot be used on this map. Every query does so too.
    pub fn check(self) -> Result<Self> {
        self.profile.check_on(&self.map.grid, &self.map.grid.geometry).map(|()| self)
    }

    /// As [`Map::find`].
    pub fn find(self, start: impl Into<Point>, goal: impl Into<Point>) -> Result<Outcome> {
        Finder::new().find(&self, &Query::new(start, goal))
    }

    /// As [`Map::range`].
    pub fn range(self, start: impl Into<Point>, budget: f64) -> Result<Field> {
        Finder::new().spread(&self, &Spread::from_start(start).max_cost(budget))
    }

    /// As [`Map::field`].
    pub fn field(self, goals: impl IntoIterator<Item: Into<Point>>) -> Result<Field> {
        Finder::new().spread(&self, &Spread::to_goals(goals))
    }

    /// As [`Map::is_connected`].
    pub fn is_connected(self, from: impl Into<Point>, to: impl Into<Point>) -> Result<bool> {
        Finder::new().is_connected(&self, from, to, 1)
    }

    /// What the unit pays to step onto a cell, or `None` if it does not fit there.
    pub fn cost(self, cell: impl Into<Point>) -> Result<Option<f64>> {
        let cell = self.map.grid.geometry.position("the cell", cell.into())?;
        self.view().with_unit(&Footprint::default(), None, |unit| {
            Ok(StepRules::new(unit, &mut WorldCache::default(), None).fits(cell))
        })
    }

    /// As [`Map::region_count`], for the positions at which the unit fits.
    pub fn region_count(self) -> Result<Option<usize>> {
        self.view().with_unit(&Footprint::default(), None, |unit| {
            let regions = unit.map.filter(|map| map.has_exact_regions()).map(|map| map.regions()).transpose()?;
            Ok(regions.flatten().map(|regions| regions.count()))
        })
    }

    /// Builds now the tables that the first query would build. No answer depends on it.
    pub fn warm_up(self) -> Result<()> {
        self.warm_up_for(&Footprint::default())
    }

    /// The same for the queries that give a unit size or a footprint of their own.
    pub fn warm_up_for(self, footprint: &Footprint) -> Result<()> {
        self.view().with_unit(footprint, None, planner::warm_up)
    }

    /// The index that was built for the profile.
    pub fn index_kind(self) -> IndexKind {
        self.index().map_or(IndexKind::None, Index::kind)
    }

    fn index(self) -> Option<&'a Index> {
        (self.map.tables.prepared(self.profile)? as &dyn Any).downcast_ref()
    }

    /// As [`Map::is_index_stale`].
    pub fn is_index_stale(self) -> Result<bool> {
        let Some(index) = self.index() else { return Ok(false) };
        self.view().with_unit(&Footprint::default(), None, |unit| unit.map.map_or(Ok(false), |map| index.is_stale(map)))
    }

    /// As [`Map::preparation`].
    pub fn preparation(self, budget: &IndexBudget) -> Result<Preparation> {
        Preparation::new(&self.check()?.map.grid, self.profile, *budget, None)
    }

    /// The bytes that it holds; 0 without one.
    pub fn index_memory(self) -> usize {
        self.map.tables.prepared(self.profile).map_or(0, |index| index.memory())
    }

    /// The same, ready to take callbacks.
    pub fn scene(self) -> Scene<'a> {
        Scene::new(Source::Map { grid: &self.map.grid, tables: &self.map.tables, profile: self.profile })
    }
}

impl Searchable for ProfiledMap<'_> {
    #[inline]
    fn view(&self) -> View<'_> {
        self.map.view_for(self.profile)
    }
}
