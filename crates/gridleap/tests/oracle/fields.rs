//! Fields under edits, changes of goals and slices, against new fields and against the model.

use crate::generate::{chance, edit, for_seeds, pick, world_scene};
use crate::model::*;
use crate::walk::{Reach, Walk};
use fastrand::Rng;
use gridleap::{Field, FieldView, Finder, Searchable, Spread};
use std::collections::BTreeMap;

#[derive(Debug)]
struct Wish {
    goals: BTreeMap<P, f64>,
    within: f64,
    in_sight: bool,
    max_cost: Option<f64>,
}

impl Wish {
    fn any(rng: &mut Rng, model: &Model) -> Self {
        let within = if chance(rng, 20) { pick(rng, &[1.0, 2.0, 3.3]) } else { 0.0 };
        let may_look = within > 0.0 && model.wrap == [false; 3] && !matches!(model.moves, Moves::Staggered(..));
        Self {
            goals: (0..rng.usize(..5)).map(|_| random_goal(rng, model)).collect(),
            within,
            in_sight: may_look && chance(rng, 60),
            max_cost: chance(rng, 30).then(|| pick(rng, &[0.0, 3.1, 7.7, 40.3])),
        }
    }

    fn spread(&self, model: &Model) -> Spread {
        let spread = Spread::to_valued_goals(self.goals.clone()).within(self.within).in_sight(self.in_sight);
        self.max_cost.into_iter().fold(model.spread(spread), Spread::max_cost)
    }

    /// Adds, changes or removes a goal.
    fn change(&mut self, rng: &mut Rng, model: &Model, field: &mut Field) {
        let (mut cell, value) = random_goal(rng, model);
        if chance(rng, 60) {
            cell = self.goals.keys().nth(rng.usize(..3)).copied().unwrap_or(cell);
        }
        if chance(rng, 50) {
            self.goals.insert(cell, value);
            field.add_goal(cell, value).unwrap();
        } else {
            assert_eq!(field.remove_goal(cell).unwrap(), self.goals.remove(&cell).is_some());
        }
    }

    /// Only the true costs are, at every cell, the least of the cell's own value and of each step plus the rest.
    fn judge(&self, model: &Model, field: &FieldView) {
        let reach = Reach { model, start: None, within: self.within, in_sight: self.in_sight };
        let free = Walk { model, start: None, goals: Vec::new() };
        for cell in model.all_cells() {
            let context = || format!("at {cell:?}\n{self:?}\n{model:?}");
            let own = self.goals.iter().filter(|(goal, _)| reach.has_reached(cell, **goal));
            let mut ways: Vec<_> = own.map(|(_, &value)| (None, value)).collect();
            let steps = Walk { model, start: free.terrain(cell).is_none().then_some(cell), goals: Vec::new() };
            for (to, step) in steps.successors(cell).into_iter().filter(|&(to, _)| free.terrain(to).is_some()) {
                ways.extend(field.cost(to).unwrap().map(|rest| (Some(to), step + rest)));
            }
            ways.retain(|&(_, cost)| {
                model.fits(cell).is_some() && self.max_cost.is_none_or(|most| cost <= most + 1e-6)
            });
            let (cost, next) = (field.cost(cell).unwrap(), field.next(cell).unwrap().map(P::from));
            let best = ways.iter().map(|way| way.1).reduce(f64::min);
            assert_eq!(cost.is_some(), best.is_some(), "{cost:?} {ways:?} {}", context());
            let Some((cost, best)) = cost.zip(best) else { continue };
            let is_best = |other: f64| (other - best).abs() <= 1e-5 * (1.0 + best.abs());
            assert!(is_best(cost), "{cost} {ways:?} {}", context());
            assert!(ways.iter().any(|&(to, cost)| to == next && is_best(cost)), "{next:?} {ways:?} {}", context());
        }
    }
}

fn random_goal(rng: &mut Rng, model: &Model) -> (P, f64) {
    (model.random_end(rng), pick(rng, &[0.0, 0.0, 0.0, 1.0, -2.0, 4.25, -30.5]))
}

fn listed(field: &Field, scene: &impl Searchable) -> BTreeMap<P, (f64, Option<P>)> {
    let cells = field.on(scene).unwrap().cells();
    cells.map(|reached| (reached.cell.into(), (reached.cost, reached.next.map(P::from)))).collect()
}

fn model(rng: &mut Rng) -> Model {
    let mut model = Model { step: (1, 1), ..Model::any(rng) };
    // Large enough that a repair is worth while.
    if model.barred.is_empty() && model.portals.is_empty() && chance(rng, 50) {
        model.size = [0, 1, 2].map(|axis| model.size[axis] * [[6, 4, 1], [2, 2, 2]][model.dimensions - 2][axis]);
        model.scatter_walls(rng);
        if chance(rng, 40) {
            model.lay_terrain(rng);
        }
    }
    model
}

#[test]
fn a_repaired_field_equals_a_new_one() {
    for_seeds(400, |rng| {
        let mut model = model(rng);
        let (mut map, mut finder, mut wish) = (model.map(), Finder::new(), Wish::any(rng, &model));
        let (links, terrain) = (chance(rng, 40), chance(rng, 40).then_some([0.25, 3.0]));
        let mut field = finder.start_spread(&model.with_callbacks(map.scene()).key(0), &wish.spread(&model)).unwrap();
        for round in 0..12 {
            for _ in 0..rng.usize(..3) {
                edit(rng, &mut model, &mut map, links, terrain);
            }
            let kept = chance(rng, 20).then(|| field.clone());
            if chance(rng, 30) {
                wish.change(rng, &model, &mut field);
            }
            let scene = model.with_callbacks(map.scene()).key(0);
            // The next edits then meet a field that is half done.
            if chance(rng, 40) && !field.advance(&scene, 1 << rng.u32(..10)).unwrap() {
                assert!(field.on(&scene).is_err() && !field.is_current(&scene));
                continue;
            }
            field.update(&scene).unwrap();
            let new = finder.spread(&scene, &wish.spread(&model)).unwrap();
            assert!(listed(&field, &scene) == listed(&new, &scene), "round {round}\n{wish:?}\n{model:?}");
            if round == 11 && model.cells.len() < 600 {
                wish.judge(&model, &field.on(&scene).unwrap());
            }
            drop(kept);
        }
    });
}

#[test]
fn a_profiles_field_follows_kinds_and_doors() {
    for_seeds(150, |rng| {
        let mut model = model(rng);
        model.cells.iter_mut().flatten().for_each(|cost| *cost = cost.clamp(0.25, 100.0));
        let (mut map, mut finder, wish) = (model.map(), Finder::new(), Wish::any(rng, &model));
        let profile = map.profile().with_kind_cost(1, None).unwrap();
        let profile = profile.with_kind_cost(2, Some(pick(rng, &[1.0, 0.5, 3.0]))).unwrap();
        let spread = wish.spread(&model);
        let mut field = finder.spread(&model.with_callbacks(profile.on(&map).scene()).key(0), &spread).unwrap();
        for _ in 0..12 {
            map.set_kind(model.random_cell(rng), rng.u8(..3)).unwrap();
            map.set_open(model.random_cell(rng), rng.bool()).unwrap();
            let scene = model.with_callbacks(profile.on(&map).scene()).key(0);
            field.update(&scene).unwrap();
            let new = finder.spread(&scene, &spread).unwrap();
            assert!(listed(&field, &scene) == listed(&new, &scene), "{wish:?}\n{model:?}");
        }
    });
}

#[test]
fn a_field_in_a_world_takes_values_and_new_goals() {
    for_seeds(200, |rng| {
        let model = Model { step: (1, 1), ..Model::any(rng) };
        let (Some(world), mut wish) = (model.world(), Wish::any(rng, &model)) else { return };
        let scene = world_scene(&model, &world);
        let mut field = Finder::new().spread(&scene, &wish.spread(&model)).unwrap();
        for _ in 0..3 {
            wish.change(rng, &model, &mut field);
            field.update(&scene).unwrap();
        }
        wish.judge(&model, &field.on(&scene).unwrap());
    });
}

#[test]
fn an_updated_range_equals_a_new_one() {
    for_seeds(60, |rng| {
        let mut model = Model::any(rng);
        let (mut map, spread) = (model.map(), model.spread(Spread::from_start(model.random_end(rng)).max_cost(4.5)));
        let mut range = Finder::new().spread(&model.with_callbacks(map.scene()).key(0), &spread).unwrap();
        edit(rng, &mut model, &mut map, true, Some([0.25, 3.0]));
        let scene = model.with_callbacks(map.scene()).key(0);
        range.update(&scene).unwrap();
        assert_eq!(listed(&range, &scene), listed(&Finder::new().spread(&scene, &spread).unwrap(), &scene));
    });
}
