//! Every engine against a naive model, on seeded random maps, rules and queries.

mod blocks;
mod creature;
mod edits;
mod engines;
mod fields;
mod generate;
mod hope;
mod index;
mod judge;
mod limits;
mod model;
mod profiles;
mod reach;
mod refusal;
mod states;
mod states_model;
mod tiles;
mod walk;
mod walker_model;
mod walkers;
mod wish;

use generate::{chance, edit, for_seeds, pick, world_scene};
use gridleap::{Algorithm, Engine, EventKind, Finder, IndexBudget, IndexKind, Inspect, Spread};
use judge::{ALGORITHMS, Ask, check_path, close, run, run_in_world};
use model::{Hex, Model, Moves, P};
use std::collections::BTreeMap;
use walk::Walk;

const TERRAIN: [f64; 2] = [0.25, 3.0];

#[test]
fn every_algorithm_on_squares_of_awkward_widths() {
    for_seeds(60, |rng| {
        let (long, short) = (pick(rng, &[1, 2, 62, 63, 64, 65, 66, 127, 128, 129]), pick(rng, &[1, 2, 3, 9, 17]));
        let size = pick(rng, &[[long, short, 1], [short, long, 1]]);
        let model = Model::plain(rng, size);
        let (map, mut finder) = (model.map(), Finder::new());
        for _ in 0..2 {
            let (start, goal) = (model.random_end(rng), model.random_end(rng));
            for algorithm in ALGORITHMS {
                run(&mut finder, &model, &map.scene(), &Ask::plain(start, goal, algorithm))
                    .expect("every algorithm serves squares");
            }
        }
    });
}

#[test]
fn jumping_through_seams_and_links_to_within_a_distance() {
    for_seeds(300, |rng| {
        let size = [rng.i32(3..45), rng.i32(3..45), 1];
        let mut model = Model::plain(rng, size);
        model.wrap = [chance(rng, 60), chance(rng, 40), false];
        (0..pick(rng, &[0, 0, 1, 4, 30])).for_each(|_| _ = model.random_edge(rng));
        (0..pick(rng, &[0, 0, 0, 1, 4])).for_each(|_| _ = model.random_portal(rng));
        let (map, mut finder) = (model.map(), Finder::new());
        for within in [0.0, 0.0, 9.0 * rng.f64()] {
            let ask = Ask { within, ..Ask::plain(model.random_end(rng), model.random_end(rng), Algorithm::Auto) };
            run(&mut finder, &model, &map.scene(), &ask);
        }
        // The model is too slow for as many queries as the rarer cases need.
        for _ in 0..100 {
            let (start, goal) = (model.random_end(rng), model.random_end(rng));
            let [jumped, stepped] = [Algorithm::Auto, Algorithm::AStar]
                .map(|algorithm| finder.distance(&map, &Ask::plain(start, goal, algorithm).query(&model)).unwrap());
            assert!(close(jumped.unwrap_or(0.0), stepped.unwrap_or(0.0)), "{start:?} {goal:?}\n{model:?}");
        }
    });
}

#[test]
fn any_query_under_any_rules() {
    let finder = std::cell::RefCell::new(Finder::new());
    for_seeds(1200, |rng| {
        let model = Model::any(rng);
        let (map, world, finder) = (model.map(), model.world(), &mut *finder.borrow_mut());
        for _ in 0..2 {
            let (ask, scene) = (Ask::any(rng, &model), model.with_callbacks(map.scene()));
            if let Some(path) = run(finder, &model, &scene, &ask).and_then(|outcome| outcome.path) {
                if !path.is_any_angle() {
                    let walked = rng.usize(..=path.steps());
                    let rest = scene.rest_of(&path, walked).unwrap();
                    // A long step may pass back through a blocked start, which is open to the whole path alone.
                    assert!(rest.is_some() || model.fits(ask.start).is_none(), "{path:?}\n{model:?}");
                    assert!(rest.is_none_or(|rest| rest.positions().eq(path.positions().skip(walked))));
                    assert!(scene.rest_of(&path, path.steps() + 1).is_err());
                }
                let price = scene.price(&path).unwrap();
                assert!(
                    price.is_some_and(|price| close(price, path.cost())
                        || model.extra.len() + model.avoid.len() > 0 && price < path.cost()),
                    "{price:?}\n{path:?}\n{ask:?}\n{model:?}"
                );
            }
            if let Some(world) = world.as_ref().filter(|_| chance(rng, 50)) {
                run_in_world(finder, &model, &world_scene(&model, world), &ask);
            }
        }
    });
}

#[test]
fn hub_labels_give_shortest_paths() {
    for_seeds(150, |rng| {
        let size = [rng.i32(1..80), rng.i32(1..80), 1];
        let mut model = Model::plain(rng, size);
        if chance(rng, 30) {
            model.moves = Moves::Hex(pick(rng, &[Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ, Hex::Axial]));
        }
        let (plain, mut prepared, mut finder) = (model.map(), model.map(), Finder::new());
        assert_eq!(prepared.prepare(), IndexKind::Labels, "{model:?}");
        for round in 0..40 {
            let ask = Ask {
                nearest: chance(rng, 20),
                ..Ask::plain(model.random_end(rng), model.random_end(rng), Algorithm::Auto)
            };
            let (query, context) = (ask.query(&model), || format!("\n{ask:?}\n{model:?}"));
            let outcome = finder.find(&prepared, &query).unwrap();
            let costs =
                [outcome.cost(), finder.distance(&prepared, &query).unwrap(), finder.distance(&plain, &query).unwrap()];
            let [found, told, searched] = costs.map(|cost| cost.unwrap_or(f64::MAX));
            assert!(close(found, searched) && close(told, searched), "{costs:?}{}", context());
            if round == 0 {
                ask.judge(&model, &outcome);
            } else if let Some(path) = &outcome.path {
                check_path(&Walk { model: &model, start: Some(ask.start), goals: Vec::new() }, path, &context);
            }
        }
    });
}

#[test]
fn any_query_with_an_index_and_after_edits() {
    let indexed = std::cell::Cell::new(0);
    for_seeds(500, |rng| {
        let mut model = Model::any(rng);
        let (mut map, mut finder) = (model.map(), Finder::new());
        // A small budget is what makes plain squares fall back on landmarks.
        let work = if chance(rng, 50) { 600 * model.cells.len() as u64 } else { 1 << 30 };
        map.prepare_with(&IndexBudget { work: Some(work), ..IndexBudget::default() }, |_| {});
        for round in 0..4 {
            if round == 3 {
                edit(rng, &mut model, &mut map, false, Some(TERRAIN));
            }
            let plain = Ask::plain(model.random_end(rng), model.random_end(rng), Algorithm::Auto);
            let ask = if chance(rng, 50) { plain } else { Ask::any(rng, &model) };
            let outcome = run(&mut finder, &model, &model.with_callbacks(map.scene()), &ask);
            indexed.set(indexed.get() + usize::from(outcome.is_some_and(|outcome| outcome.engine == Engine::Index)));
        }
    });
    assert!(indexed.get() > 200, "the index answered only {} queries", indexed.get());
}

#[test]
fn slices_and_observers_change_nothing() {
    for_seeds(600, |rng| {
        let model = Model::any(rng);
        let (mut map, mut finder) = (model.map(), Finder::new());
        if chance(rng, 20) {
            map.prepare();
        }
        let (scene, query) = (model.with_callbacks(map.scene()), Ask::any(rng, &model).query(&model));
        let Ok(blocking) = finder.find(&scene, &query) else { return };
        let mut closed = 0;
        finder.start(&scene, &query).unwrap();
        let sliced = loop {
            let step = match chance(rng, 50) {
                true => finder.advance(&scene, rng.u64(..4)),
                false => finder.advance_observed(&scene, rng.u64(..4), |_| {}),
            };
            if let Some(outcome) = step.unwrap() {
                break outcome;
            }
        };
        let observed =
            finder.find_observed(&scene, &query, |event| closed += u64::from(event.kind == EventKind::Closed));
        assert_eq!((&sliced, &observed.unwrap()), (&blocking, &blocking), "{query:?}\n{model:?}");
        assert!(closed >= blocking.expanded);
    });
}

#[test]
fn an_edited_map_answers_as_a_rebuilt_one() {
    for_seeds(150, |rng| {
        let mut model = Model::any(rng);
        // Large enough for several tiles and bands, too large for the model to search each time.
        if model.step == (1, 1) && model.barred.is_empty() && model.portals.is_empty() {
            model.size = [0, 1, 2].map(|axis| model.size[axis] * [[12, 10, 1], [16, 2, 2]][model.dimensions - 2][axis]);
            model.scatter_walls(rng);
        }
        let (mut map, mut finder) = (model.map(), Finder::new());
        let (links, terrain) = (chance(rng, 40), chance(rng, 25).then_some(TERRAIN));
        for round in 0..8 {
            for _ in 0..rng.usize(..4) {
                edit(rng, &mut model, &mut map, links, terrain);
            }
            let rebuilt = model.map();
            assert_eq!(
                (map.region_count(), map.wall_count()),
                (rebuilt.region_count(), rebuilt.wall_count()),
                "{model:?}"
            );
            let ask = Ask {
                nearest: chance(rng, 50),
                ..Ask::plain(model.random_end(rng), model.random_end(rng), Algorithm::Auto)
            };
            let [edited, fresh] = [&map, &rebuilt]
                .map(|map| finder.find(&model.with_callbacks(map.scene()), &ask.query(&model)).unwrap());
            assert_eq!(edited, fresh, "{ask:?}\n{model:?}");
            if round == 7 && model.cells.len() < 12_000 {
                ask.judge(&model, &edited);
            }
        }
    });
}

#[test]
fn ranges_hold_exactly_the_cells_within_budget() {
    for_seeds(400, |rng| {
        let model = Model::any(rng);
        let (map, start, budget) = (model.map(), model.random_end(rng), pick(rng, &[0.0, 2.0, 4.5, 30.0, 1e9]));
        let scene = model.with_callbacks(map.scene());
        let range = Finder::new().spread(&scene, &model.spread(Spread::from_start(start)).max_cost(budget)).unwrap();
        let (range, walk) = (range.on(&scene).unwrap(), Walk { model: &model, start: Some(start), goals: Vec::new() });
        let mut expected = walk.dijkstra(model.position(start), |cost| cost);
        expected.retain(|&at, cost| *cost <= budget + 1e-9 && model.position(model.cell(at)) == at);
        let found: BTreeMap<P, f64> =
            range.cells().map(|reached| (model.position(reached.cell.into()), reached.cost)).collect();
        assert!(found.keys().eq(expected.keys()), "{start:?} {budget}\n{model:?}");
        for (&at, &cost) in &expected {
            assert!(close(found[&at], cost), "{at:?} costs {cost}\n{model:?}");
            if chance(rng, 5) {
                let path = range.path(model.cell(at)).unwrap().unwrap();
                assert_eq!((path.start(), check_path(&walk, &path, &|| format!("{model:?}"))), (start.into(), at));
                assert!(close(path.cost(), cost));
            }
        }
    });
}

#[test]
fn fields_lead_to_the_cheapest_goal() {
    for_seeds(400, |rng| {
        let model = Model { step: (1, 1), ..Model::any(rng) };
        let (map, world) = (model.map(), model.world().filter(|_| chance(rng, 30)));
        let goals: Vec<P> = (0..rng.usize(1..4)).map(|_| model.random_end(rng)).collect();
        let scene =
            world.as_ref().map_or_else(|| model.with_callbacks(map.scene()), |world| world_scene(&model, world));
        let field = Finder::new().spread(&scene, &model.spread(Spread::to_goals(goals.clone()))).unwrap();
        let (field, walk) = (field.on(&scene).unwrap(), Walk { model: &model, start: None, goals: Vec::new() });
        // The tests of repaired fields cover the cells that are avoided.
        let is_judged = |&cell: &P| walk.terrain(cell).is_some() == model.fits(cell).is_some();
        for cell in (0..4).map(|_| model.random_end(rng)).filter(is_judged) {
            let costs = walk.dijkstra(cell, |cost| cost);
            let best = goals
                .iter()
                .filter_map(|goal| costs.get(goal).copied())
                .reduce(f64::min)
                .filter(|_| walk.terrain(cell).is_some());
            let context = || format!("from {cell:?} to {goals:?}, best {best:?}\n{model:?}");
            let (cost, next, path) = (field.cost(cell).unwrap(), field.next(cell).unwrap(), field.path(cell).unwrap());
            assert_eq!(
                (cost.is_some(), path.is_some(), next.is_some()),
                (best.is_some(), best.is_some(), best > Some(0.0)),
                "{}",
                context()
            );
            let (Some(best), Some(cost), Some(path)) = (best, cost, path) else { continue };
            assert!(
                goals.contains(&check_path(&walk, &path, &context)) && close(cost, best) && close(path.cost(), best),
                "{}",
                context()
            );
            if let Some(next) = next {
                let onwards = field.cost(next).unwrap().unwrap();
                assert!(
                    walk.successors(cell).iter().any(|&(to, step)| to == P::from(next) && close(step + onwards, best)),
                    "{}",
                    context()
                );
            }
        }
    });
}

#[test]
fn sight_and_connection_match_the_model() {
    for_seeds(600, |rng| {
        let model = Model::any(rng);
        let (map, from, to) = (model.map(), model.random_end(rng), model.random_end(rng));
        let scene = model.with_callbacks(map.scene());
        let [a, b] = [from, to].map(|cell| model.position(cell));
        let walk = Walk { model: &model, start: Some(from), goals: vec![b] };
        let connected =
            Finder::new().is_reachable(&scene, &Ask::plain(from, to, Algorithm::Auto).query(&model)).unwrap();
        assert_eq!(connected, walk.dijkstra(a, |_| 1.0).contains_key(&b), "{from:?} {to:?}\n{model:?}");

        let (profile, bare) =
            (map.profile().with_footprint(model.footprint()).unwrap(), Model { avoid: [].into(), ..model.clone() });
        let (walk, seen) = (
            Walk { model: &bare, start: None, ..walk },
            model.with_callbacks(profile.on(&map).scene()).line_of_sight(from, to, 1).ok(),
        );
        match model.moves {
            Moves::Staggered(..) => assert_eq!(seen, None),
            _ => assert_eq!(seen, Some(walk.terrain(a).and(walk.line(a, b)).is_some()), "{from:?} {to:?}\n{model:?}"),
        }
    });
}
