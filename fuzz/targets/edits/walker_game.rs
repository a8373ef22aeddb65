//! A walker's land that is edited under an index, a field, a paused search and a path.

use crate::generate::{chance, pick};
use crate::judge::close;
use crate::model::P;
use crate::walker_model::Land;
use crate::walkers::{ask, check_path};
use crate::wish::listed;
use fastrand::Rng;
use gridleap::limits::MAX_UNIT_SIZE;
use gridleap::{Field, Finder, Inspect, Map, Path, Profile, Query, Search, Spread};

pub struct WalkerGame {
    land: Land,
    map: Map,
    profile: Profile,
    finder: Finder,
    goal: P,
    field: Field,
    /// A search for the goal, and its start.
    search: Option<(Search, P)>,
    path: Option<Path>,
}

impl WalkerGame {
    pub fn new(rng: &mut Rng) -> Self {
        let mut land = Land::any(rng);
        // The oracle tries each move cell by cell, and takes only 40 cells above the map for sky.
        match rng.u8(..12) {
            0 => land.walker.height = MAX_UNIT_SIZE / 2,
            1 => land.walker.climb = 12,
            2 => land.walker.gap = 12,
            _ => {}
        }
        let ((map, profile), goal, mut finder) = (land.map(), land.random_end(rng), Finder::new());
        let field = finder.spread(&profile.on(&map), &Spread::to_goals([goal])).unwrap();
        Self { land, map, profile, finder, goal, field, search: None, path: None }
    }

    pub fn play(&mut self, choice: u8, rng: &mut Rng) {
        match choice % 12 {
            0..4 => self.edit(rng),
            4 => _ = self.map.try_prepare_for(&self.profile, &Default::default(), None, |_| {}).unwrap(),
            5 | 6 => self.advance_field(rng),
            7..10 => self.advance_search(rng),
            10 if let Some(path) = &self.path => {
                let unit = self.profile.on(&self.map);
                assert_eq!(unit.is_path_open(path).unwrap(), unit.price(path).unwrap().is_some(), "{:?}", self.land);
            }
            _ => ask(rng, &mut self.finder, &self.land, &self.profile.on(&self.map).scene()),
        }
    }

    /// Edits a cell near where the walker can stand, or adds a portal.
    fn edit(&mut self, rng: &mut Rng) {
        let (from, to) = (self.land.random_end(rng), self.land.random_end(rng));
        if chance(rng, 10) && from != to {
            self.land.portals.insert((from, to), 1.0);
            return self.map.add_portal(from, to, 1.0).unwrap();
        }
        let (cell, (cost, kind)) = (self.land.above(from, rng.i32(-1..3)), self.land.random_contents(rng, 50));
        if let Some(contents) = self.land.cells.get_mut(&cell) {
            *contents = (cost, kind);
            self.map.set(cell, cost).and(self.map.set_kind(cell, kind)).unwrap();
        }
    }

    fn advance_field(&mut self, rng: &mut Rng) {
        let unit = &self.profile.on(&self.map);
        if self.field.advance(unit, pick(rng, &[1, 30, u64::MAX])).unwrap() {
            // A new map has none of the tables that edits have been repairing.
            let (map, profile) = self.land.map();
            let new = self.finder.spread(&profile.on(&map), &Spread::to_goals([self.goal])).unwrap();
            assert!(listed(&self.field, unit) == listed(&new, &profile.on(&map)), "{:?}", self.land);
        }
    }

    fn advance_search(&mut self, rng: &mut Rng) {
        let (unit, land) = (&self.profile.on(&self.map), &self.land);
        let (search, start) = self.search.get_or_insert_with(|| {
            let start = land.random_end(rng);
            (self.finder.search(unit, &Query::new(start, self.goal)).unwrap(), start)
        });
        let Some(outcome) = search.advance(unit, pick(rng, &[1, 4, 30, u64::MAX])).unwrap() else { return };
        let best = land.costs_from(*start).get(&self.goal).copied();
        assert!(close(outcome.cost().unwrap_or(1e9), best.unwrap_or(1e9)), "{start:?} {best:?} {outcome:?}\n{land:?}");
        outcome.path.iter().for_each(|path| check_path(land, path));
        (self.search, self.path) = (None, outcome.path);
    }
}
