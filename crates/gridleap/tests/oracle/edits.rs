//! Paused searches and checks of paths, while the map is being edited.

use crate::generate::{chance, edit, for_seeds, pick};
use crate::judge::{Ask, check_path, close};
use crate::model::*;
use crate::walk::Walk;
use fastrand::Rng;
use gridleap::{Algorithm, ErrorKind, Finder, Inspect, Map, Outcome, Query};
use std::cell::Cell;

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
        let costs = [None, Some(1.0), pick(rng, &[None, None, Some(3.0), Some(0.25)]), Some(1.0)];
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
