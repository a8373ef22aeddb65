//! Fields under edits, changes of goals and slices, against new fields and against the model.

use crate::generate::{chance, edit, for_seeds, pick, world_scene};
use crate::model::*;
use crate::wish::{Wish, listed};
use fastrand::Rng;
use gridleap::{Finder, Spread};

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
fn a_repair_breaks_ties_as_a_new_field_does_where_a_diagonal_costs_one_step_or_two() {
    for_seeds(60, |rng| {
        let step_costs = Some((1.0, pick(rng, &[1.0, 2.0])));
        let mut model = Model { moves: Moves::Touching(2), step_costs, ..Model::plain(rng, [24, 24, 1]) };
        let ground = pick(rng, &[0.01, 0.3, 0.5]);
        model.cells.iter_mut().flatten().for_each(|cost| *cost = ground);
        let (mut map, spread) = (model.map(), Spread::to_goals([model.random_end(rng)]));
        let mut field = Finder::new().spread(&map, &spread).unwrap();
        edit(rng, &mut model, &mut map, false, Some([ground; 2]));
        field.update(&map).unwrap();
        assert!(listed(&field, &map) == listed(&Finder::new().spread(&map, &spread).unwrap(), &map), "{model:?}");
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
