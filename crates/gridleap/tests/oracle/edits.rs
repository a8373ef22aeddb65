//! Paused searches and checks of paths, while the map is being edited.

use crate::generate::{chance, edit, for_seeds, pick};
use crate::judge::{Ask, check_path, close};
use crate::model::*;
use crate::walk::Walk;
use fastrand::Rng;
use gridleap::{Algorithm, ErrorKind, Finder, Inspect, Map, Outcome, Query, Spread};
use std::cell::{Cell, RefCell};

const TERRAIN: [f64; 2] = [0.25, 3.0];

/// Carries out a search with edits between its slices. Gives the outcome, unless the edits have made the query an
/// error, and how often the search went on past an edit.
fn search_under_edits(
    rng: &mut Rng,
    (model, map): (&mut Model, &mut Map),
    query: &Query,
    mut edit: impl FnMut(&mut Rng, &mut Model, &mut Map),
) -> Option<(Outcome, u32)> {
    let mut search = Finder::new().search(&model.with_callbacks(map.scene()).key(0), query).ok()?;
    let (percent, most, mut survived) = (pick(rng, &[3, 20, 100]), pick(rng, &[2, 6, 40]), 0);
    for slices in 0.. {
        assert!(slices < 1_000_000, "it does not end\n{query:?}\n{model:?}");
        let before = (map.revision(), search.restarts());
        if slices > 0 && chance(rng, percent) {
            edit(rng, model, map);
        }
        let outcome = match search.advance(&model.with_callbacks(map.scene()).key(0), rng.u64(1..most)) {
            Err(error) if error.kind() == ErrorKind::Conflict => return None,
            outcome => outcome.unwrap(),
        };
        survived += u32::from(map.revision() != before.0 && search.restarts() == before.1);
        if let Some(outcome) = outcome {
            return Some((outcome, survived));
        }
    }
    unreachable!()
}

fn toggle(model: &mut Model, map: &mut Map, cell: P, costs: &[Option<f64>], rng: &mut Rng) {
    let slot = model.slot(cell);
    model.cells[slot] = pick(rng, costs);
    map.set(cell, model.cells[slot]).unwrap();
}

#[test]
fn a_paused_search_answers_for_the_map_as_it_is_at_the_end() {
    let survived = Cell::new(0);
    for_seeds(1200, |rng| {
        let mut model = Model::any(rng);
        let (mut map, ask) = (model.map(), Ask::any(rng, &model));
        let (links, terrain) = (chance(rng, 30), chance(rng, 30).then_some(TERRAIN));
        let change = |rng: &mut Rng, model: &mut Model, map: &mut Map| match chance(rng, 5) {
            true => _ = map.prepare(),
            false => edit(rng, model, map, links, terrain),
        };
        let query = ask.query(&model);
        if let Some((outcome, edits)) = search_under_edits(rng, (&mut model, &mut map), &query, change) {
            ask.judge(&model, &outcome);
            survived.set(survived.get() + edits);
        }
    });
    assert!(survived.get() > 300, "searches went on past only {} edits", survived.get());
}

/// The model is too slow for maps on which edits can be far from a search.
#[test]
fn the_fast_engines_go_on_past_edits() {
    let survived = Cell::new(0);
    for_seeds(500, |rng| {
        let size = [rng.i32(30..150), rng.i32(30..150), 1];
        let mut model = Model::plain(rng, size);
        model.wrap = [chance(rng, 10), chance(rng, 10), false];
        (0..pick(rng, &[0, 0, 0, 2])).for_each(|_| _ = model.random_portal(rng));
        if chance(rng, 30) {
            model.lay_terrain(rng);
        }
        // Even ground with a few odd cells is searched as if it had none.
        let ground = pick(rng, &[1.0, 1.0, 1.0, 2.0]);
        model.cells.iter_mut().flatten().for_each(|cost| *cost = (*cost * ground).min(10_000.0));
        for cell in Vec::from_iter((0..pick(rng, &[0, 0, 6])).map(|_| model.random_cell(rng))) {
            let slot = model.slot(cell);
            model.cells[slot] = Some(pick(rng, &[0.25, 3.0]));
        }
        if chance(rng, 15) {
            model.unit = model.random_unit(rng);
        }
        if chance(rng, 15) {
            model.random_overlay(rng);
        }
        let mut map = model.map();
        if chance(rng, 15) {
            map.prepare();
        }
        let algorithm = pick(rng, &[Algorithm::Auto, Algorithm::Auto, Algorithm::Auto, Algorithm::AStar]);
        let ask = Ask {
            nearest: chance(rng, 30),
            within: pick(rng, &[0.0, 0.0, 0.0, 4.0]),
            smooth: chance(rng, 10),
            ..Ask::plain(model.random_end(rng), model.random_end(rng), algorithm)
        };
        let doors = Vec::from_iter((0..pick(rng, &[1, 4, 500])).map(|_| model.random_cell(rng)));
        let costs = [None, Some(ground), pick(rng, &[None, Some(1.0), Some(3.0), Some(0.25)]), Some(ground)];
        let change =
            |rng: &mut Rng, model: &mut Model, map: &mut Map| toggle(model, map, pick(rng, &doors), &costs, rng);
        let query = ask.query(&model);
        let (outcome, edits) = search_under_edits(rng, (&mut model, &mut map), &query, change).unwrap();
        survived.set(survived.get() + edits);

        let new = Finder::new().find(&model.map(), &query.smooth(false)).unwrap();
        let context = || format!("\n{ask:?}\n{outcome:?}\n{new:?}\n{model:?}");
        let [cost, best] = [&outcome, &new].map(|outcome| outcome.cost().unwrap_or(0.0));
        assert!(outcome.status == new.status && (close(cost, best) || ask.smooth && cost < best), "{}", context());
        let walk = Walk { model: &model, start: Some(ask.start), goals: Vec::new() };
        outcome.path.iter().for_each(|path| _ = check_path(&walk, path, &context));
    });
    assert!(survived.get() > 2000, "searches went on past only {} edits", survived.get());
}

#[test]
fn a_path_is_checked_against_the_edits_since_its_last_check() {
    let verdicts = Cell::new([0; 2]);
    for_seeds(500, |rng| {
        let mut model = Model::any(rng);
        if model.barred.is_empty() && model.portals.is_empty() && model.step == (1, 1) {
            model.size[0] *= pick(rng, &[1, 8]);
            model.scatter_walls(rng);
        }
        let (mut map, ask) = (model.map(), Ask::any(rng, &model));
        let Ok(Outcome { path: Some(path), .. }) = Finder::new().find(&map, &ask.query(&model)) else { return };
        let (links, cells, mut walked) = (chance(rng, 30), path.fill(), 0);
        for _ in 0..20 {
            let near = add(pick(rng, &cells).into(), [rng.i32(-1..2), rng.i32(-1..2), 0]);
            match model.place(near, 1).filter(|_| chance(rng, 70)) {
                Some(near) => toggle(&mut model, &mut map, near, &[None, Some(1.0), Some(1.0), Some(1.0)], rng),
                None => edit(rng, &mut model, &mut map, links, Some(TERRAIN)),
            }
            walked = pick(rng, &[0, walked, walked, walked + 1, walked + 3]);
            let (is_open, rest) = (map.is_rest_open(&path, walked).ok(), map.rest_of(&path, walked).ok());
            assert_eq!(is_open, rest.map(|rest| rest.is_some()), "after {walked} of {path:?}\n{model:?}");
            verdicts.update(|[blocked, open]| {
                [blocked + u32::from(is_open == Some(false)), open + u32::from(is_open == Some(true))]
            });
        }
    });
    assert!(verdicts.get().iter().all(|&count| count > 300), "{verdicts:?}");
}

/// Plays a game with a profile's search, field, index and path, and gives all that it has found. Each answer is held to
/// what Dijkstra's algorithm finds on a copy of the map.
fn play(rng: &mut Rng, model: &Model, finder: &mut Finder) -> Vec<(u32, Outcome)> {
    let (mut map, factor, goal) = (model.map(), pick(rng, &[1.0, 0.5, 3.0]), model.random_cell(rng));
    let profile = map.profile().with_kind_cost(1, None).unwrap().with_kind_cost(2, Some(factor)).unwrap();
    let profile = profile.with_footprint(model.footprint()).unwrap();
    let mut field = finder.spread(&profile.on(&map), &Spread::to_goals([goal])).unwrap();
    let (mut found, mut query) = (Vec::<(u32, Outcome)>::new(), Query::new(goal, goal));
    for frame in 0..60 {
        match rng.u32(..40) {
            0 => _ = map.try_prepare_for(&profile, &Default::default(), None, |_| {}).unwrap(),
            1..10 => map.set_kind(model.random_cell(rng), rng.u8(..3)).unwrap(),
            10..20 => map.set_open(model.random_cell(rng), rng.bool()).unwrap(),
            _ => {}
        }
        let unit = profile.on(&map);
        for path in found.iter().filter_map(|(_, outcome)| outcome.path.as_ref()) {
            assert_eq!(unit.is_path_open(path).unwrap(), unit.price(path).unwrap().is_some());
        }
        if !finder.is_searching() {
            query = Query::new(model.random_end(rng), goal);
            finder.start(&unit, &query).unwrap();
        }
        let Some(outcome) = finder.advance(&unit, 10).unwrap() else { continue };
        let plainest = query.clone().algorithm(Algorithm::Dijkstra);
        let best = Finder::new().distance(&profile.on(&map.clone()), &plainest).unwrap();
        field.update(&unit).unwrap();
        // A field has no answer where the unit does not fit.
        let fits = unit.cost(query.start()).unwrap().is_some();
        let by_field = if fits { field.on(&unit).unwrap().cost(query.start()).unwrap() } else { best };
        let priced = outcome.path.as_ref().and_then(|path| unit.price(path).unwrap());
        for cost in [outcome.cost(), priced, by_field] {
            assert!(close(cost.unwrap_or(f64::MAX), best.unwrap_or(f64::MAX)), "{cost:?} {best:?} {query:?}");
        }
        found.push((frame, outcome));
    }
    found
}

#[test]
fn peers_that_make_the_same_calls_on_a_profile_get_the_same_right_answers() {
    let (veteran, outcomes) = (RefCell::new(Finder::new()), Cell::new(0));
    for_seeds(80, |rng| {
        let size = [rng.i32(20..90), rng.i32(20..90), 1];
        let mut model = Model::plain(rng, size);
        if chance(rng, 20) {
            model.unit = model.random_unit(rng);
        }
        // One peer's finder has the memory of all earlier games.
        veteran.borrow_mut().cancel();
        let ours = play(&mut rng.clone(), &model, &mut veteran.borrow_mut());
        assert!(ours == play(rng, &model, &mut Finder::new()), "{model:?}");
        outcomes.update(|count| count + ours.len());
    });
    assert!(outcomes.get() > 500, "only {} searches ended", outcomes.get());
}
