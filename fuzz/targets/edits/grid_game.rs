//! A map that is edited under a profile, an index, a field, a paused search and a path.

use crate::creature::{Creature, paint_kinds};
use crate::extremes;
use crate::generate::{chance, edit, pick, world_scene};
use crate::judge::{Ask, run, run_in_world};
use crate::model::Model;
use crate::wish::{Wish, listed};
use fastrand::Rng;
use gridleap::{ErrorKind, Field, Finder, IndexBudget, Inspect, Map, Path, Profile, Scene, Search};

pub struct GridGame {
    model: Model,
    kinds: Vec<u8>,
    map: Map,
    /// Without one, the map's own profile is used.
    creature: Option<Creature>,
    /// The least and greatest cost that edits write.
    terrain: [f64; 2],
    finder: Finder,
    kept: Kept,
}

/// What must follow the edits.
#[derive(Default)]
struct Kept {
    field: Option<(Wish, Field)>,
    search: Option<(Ask, Search)>,
    path: Option<Path>,
}

impl GridGame {
    pub fn new(choice: u8, rng: &mut Rng) -> Self {
        let (mut model, has_creature) = (extremes::model(choice, rng), choice & 16 != 0);
        // The oracle builds a map of the products of costs and factors, so those must be legal costs too.
        let terrain = if has_creature { [0.02, 3000.0] } else { [0.01, 10_000.0] };
        model.cells.iter_mut().flatten().for_each(|cost| *cost = cost.clamp(terrain[0], terrain[1]));
        let (map, kinds) = (model.map(), vec![0; model.cells.len()]);
        let creature = has_creature.then(|| Creature::any(rng, &model, &map));
        Self { model, kinds, map, creature, terrain, finder: Finder::new(), kept: Kept::default() }
    }

    pub fn play(&mut self, choice: u8, rng: &mut Rng) {
        let Self { model, kinds, map, .. } = self;
        match choice % 16 {
            0 => edit(rng, model, map, true, Some(self.terrain)),
            1 | 2 => edit(rng, model, map, true, None),
            3 => self.add_odd_cells(rng),
            4 => paint_kinds(rng, model, kinds, map),
            5 => self.prepare(rng),
            choice => self.ask(choice, rng),
        }
    }

    fn profile(&self) -> Profile {
        self.creature.as_ref().map_or_else(|| self.map.profile(), |creature| creature.profile.clone())
    }

    /// Ground with only a few dear or cheap cells is searched as if it had none.
    fn add_odd_cells(&mut self, rng: &mut Rng) {
        for _ in 0..rng.usize(1..6) {
            let cell = self.model.random_cell(rng);
            let (slot, cost) = (self.model.slot(cell), pick(rng, &[self.terrain[0], 0.9, 1.2, 3.0, self.terrain[1]]));
            self.model.cells[slot] = Some(cost);
            self.map.set(cell, cost).unwrap();
        }
    }

    /// A small budget is what makes plain squares fall back on landmarks.
    fn prepare(&mut self, rng: &mut Rng) {
        let (profile, work) = (self.profile(), pick(rng, &[600 * self.kinds.len() as u64, 1 << 30]));
        let budget = IndexBudget { work: Some(work), ..IndexBudget::default() };
        let prepared = self.map.try_prepare_for(&profile, &budget, None, |_| {});
        assert_eq!(prepared.is_err(), profile.on(&self.map).warm_up().is_err());
    }

    fn ask(&mut self, choice: u8, rng: &mut Rng) {
        let seen = self.creature.as_ref().map(|creature| creature.sees(&self.model, &self.kinds));
        let (model, profile) = (seen.as_ref().unwrap_or(&self.model), self.profile());
        let scene = &model.with_callbacks(profile.on(&self.map).scene()).key(0);
        let (finder, ask) = (&mut self.finder, extremes::ask(rng, model));
        match choice {
            6..9 if model.step == (1, 1) => self.kept.advance_field(rng, finder, model, scene),
            9..12 => self.kept.advance_search(rng, finder, model, scene, ask),
            12 if let Some(path) = &self.kept.path => {
                // Without callbacks, only the edits since the last check are looked at.
                let (unit, walked) = (profile.on(&self.map), rng.usize(..3));
                let rest = unit.rest_of(path, walked).ok();
                assert_eq!(
                    unit.is_rest_open(path, walked).ok(),
                    rest.map(|rest| rest.is_some()),
                    "{path:?}\n{model:?}"
                );
            }
            13 if let Some(world) = model.world() => _ = run_in_world(finder, model, &world_scene(model, &world), &ask),
            _ => self.kept.path = run(finder, model, scene, &ask).and_then(|outcome| outcome.path),
        }
    }
}

impl Kept {
    fn advance_field(&mut self, rng: &mut Rng, finder: &mut Finder, model: &Model, scene: &Scene) {
        let (wish, field) = self.field.get_or_insert_with(|| {
            let wish = extremes::wish(rng, model);
            let field = finder.start_spread(scene, &wish.spread(model)).unwrap();
            (wish, field)
        });
        if chance(rng, 30) {
            wish.change(rng, model, field);
        }
        if field.advance(scene, pick(rng, &[1, 30, u64::MAX, u64::MAX])).unwrap() {
            let new = finder.spread(scene, &wish.spread(model)).unwrap();
            assert!(listed(field, scene) == listed(&new, scene), "{wish:?}\n{model:?}");
            if chance(rng, 20) {
                wish.judge(model, &field.on(scene).unwrap());
            }
        }
    }

    /// Begins a search for `ask` unless one is under way.
    fn advance_search(&mut self, rng: &mut Rng, finder: &mut Finder, model: &Model, scene: &Scene, ask: Ask) {
        let begin = || finder.search(scene, &ask.query(model)).ok().map(|search| (ask, search));
        let Some((ask, mut search)) = self.search.take().or_else(begin) else { return };
        match search.advance(scene, pick(rng, &[1, 4, 30, u64::MAX])) {
            Ok(None) => self.search = Some((ask, search)),
            Ok(Some(outcome)) => ask.judge(model, &outcome),
            // An edit can bring terrain that a named algorithm refuses.
            Err(error) => assert_eq!(error.kind(), ErrorKind::Conflict, "{error}"),
        }
    }
}
