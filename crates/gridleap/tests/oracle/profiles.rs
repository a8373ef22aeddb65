//! Profiles, overlays and floors against maps that are built that way.

use crate::creature::{Creature, paint_kinds};
use crate::generate::{chance, edit, for_seeds, pick};
use crate::judge::{Ask, GoalForm, close, run};
use crate::model::*;
use gridleap::{Algorithm, Finder};

#[test]
fn a_profile_answers_as_a_map_built_for_it_under_any_edits() {
    for_seeds(200, |rng| {
        let mut model = Model::any(rng);
        if model.step == (1, 1) && model.barred.is_empty() && model.portals.is_empty() && chance(rng, 50) {
            model.size = [model.size[0] * 6, model.size[1] * 4, model.size[2]];
            model.scatter_walls(rng);
        }
        model.cells.iter_mut().flatten().for_each(|cost| *cost = cost.clamp(0.25, 100.0));
        let (mut map, mut kinds, mut finder) = (model.map(), vec![0; model.cells.len()], Finder::new());
        let creatures = [0; 3].map(|_| Creature::any(rng, &model, &map));
        let (links, terrain) = (chance(rng, 30), chance(rng, 25).then_some([0.25, 3.0]));
        for round in 0..8 {
            for _ in 0..rng.usize(..4) {
                match chance(rng, 50) {
                    true => paint_kinds(rng, &model, &mut kinds, &mut map),
                    false => edit(rng, &mut model, &mut map, links, terrain),
                }
            }
            let creature = pick(rng, &creatures);
            let built = creature.sees(&model, &kinds);
            if chance(rng, 10) && !matches!(built.moves, Moves::Lists(_)) {
                map.try_prepare_for(&creature.profile, &Default::default(), None, |_| {}).unwrap();
            }
            let (rebuilt, profiled) = (built.map(), creature.profile.on(&map));
            let unit = rebuilt.profile().with_footprint(built.footprint()).unwrap();
            assert_eq!(profiled.region_count().ok(), unit.on(&rebuilt).region_count().ok(), "{built:?}");
            let ask = Ask::plain(built.random_end(rng), built.random_end(rng), Algorithm::Auto);
            let [ours, theirs] = [profiled.scene(), rebuilt.scene()].map(|scene| {
                finder.distance(&built.with_callbacks(scene), &ask.query(&built)).unwrap().unwrap_or(f64::MAX)
            });
            assert!(close(ours, theirs), "{ours} {theirs} {ask:?}\n{built:?}");
            if round == 7 && built.cells.len() < 2000 {
                let ask = Ask { algorithm: Algorithm::Auto, ..Ask::any(rng, &built) };
                run(&mut finder, &built, &built.with_callbacks(profiled.scene()), &ask);
            }
        }
    });
}

#[test]
fn jumping_among_overlays_floors_and_many_goals() {
    for_seeds(200, |rng| {
        let size = [rng.i32(8..90), rng.i32(8..70), 1];
        let mut model = Model::plain(rng, size);
        if chance(rng, 40) {
            (model.dimensions, model.floors, model.size[2]) = (3, true, rng.i32(1..4));
            model.scatter_walls(rng);
            (0..rng.usize(..12)).for_each(|_| model.random_stairs(rng));
        }
        model.wrap = [chance(rng, 15), chance(rng, 15), false];
        if chance(rng, 20) {
            model.lay_terrain(rng);
        }
        if chance(rng, 20) {
            model.unit = model.random_unit(rng);
        }
        let (mut map, mut finder) = (model.map(), Finder::new());
        if chance(rng, 20) {
            map.prepare();
        }
        for round in 0..30 {
            model.random_overlay(rng);
            if chance(rng, 30) {
                let building = block(model.random_cell(rng), [rng.i32(1..4), rng.i32(1..4), 1]);
                model.avoid = building.filter_map(|cell| model.place(cell, 1)).collect();
            }
            let mut ask = Ask::plain(model.random_end(rng), model.random_end(rng), Algorithm::Auto);
            ask.goals.extend((0..pick(rng, &[0, 0, 0, 2, 50])).map(|_| model.random_cell(rng)));
            (ask.form, ask.nearest, ask.within) = (GoalForm::Set, chance(rng, 20), pick(rng, &[0.0, 0.0, 0.0, 3.0]));
            ask.in_sight = ask.within > 0.0 && model.wrap == [false; 3] && chance(rng, 50);
            // The model is too slow for as many queries as the rarer cases need.
            if round == 0 && model.cells.len() < 4000 {
                run(&mut finder, &model, &map.scene(), &ask);
            }
            let query = ask.query(&model);
            finder.switch_off(&["labels", "jump", "terrain", "stencil"]);
            let stepped = finder.find(&map, &query.clone().algorithm(Algorithm::Dijkstra)).unwrap();
            finder.switch_off(&[]);
            let jumped = finder.find(&map, &query).unwrap();
            assert!(
                jumped.status == stepped.status && close(jumped.cost().unwrap_or(0.0), stepped.cost().unwrap_or(0.0)),
                "{ask:?}\n{jumped:?}\n{stepped:?}\n{model:?}"
            );
            assert_eq!(finder.is_reachable(&map, &query).unwrap(), stepped.is_found(), "{ask:?}\n{model:?}");
        }
    });
}
