//! The index on maps that are edited before, while and after it is built.

use crate::generate::{chance, edit, for_seeds, pick};
use crate::judge::{Ask, check_path, close, run};
use crate::model::{Hex, Model, Moves};
use crate::walk::Walk;
use fastrand::Rng;
use gridleap::{Algorithm, Engine, Finder, IndexBudget, IndexKind, Map, Query};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// Mostly of one cell, since large edits leave an index with too many shortcuts to be used.
fn small_edit(rng: &mut Rng, model: &mut Model, map: &mut Map, links: bool, terrain: Option<[f64; 2]>) {
    if chance(rng, 25) {
        let (mut other_model, mut other_map, mut same_rng) = (model.clone(), map.clone(), rng.clone());
        edit(rng, &mut other_model, &mut other_map, links, terrain);
        if chance(rng, 10) || other_model.cells == model.cells {
            edit(&mut same_rng, model, map, links, terrain);
        }
        return;
    }
    // Half of the edits look for a wall to open.
    let cells = [0; 4].map(|_| model.random_cell(rng));
    let cell = cells.into_iter().find(|&cell| model.cells[model.slot(cell)].is_none()).filter(|_| chance(rng, 50));
    let (cell, value) = match (cell, terrain) {
        (Some(cell), _) => (cell, Some(1.0)),
        (_, Some(costs)) if chance(rng, 40) => (cells[0], Some(pick(rng, &costs))),
        _ => (cells[0], None),
    };
    let slot = model.slot(cell);
    model.cells[slot] = value;
    map.set(cell, value).unwrap();
}

/// A small budget is what makes plain squares fall back on landmarks.
fn random_budget(rng: &mut Rng, model: &Model) -> IndexBudget {
    let work = if chance(rng, 40) { 600 * model.cells.len() as u64 } else { 1 << 30 };
    IndexBudget { work: Some(work), ..IndexBudget::default() }
}

#[test]
fn an_index_stays_exact_under_any_rules_and_edits() {
    let indexed = std::cell::Cell::new(0);
    for_seeds(400, |rng| {
        let mut model = Model::any(rng);
        let (mut map, mut finder) = (model.map(), Finder::new());
        let links = matches!(model.moves, Moves::Touching(_) | Moves::Lists(_)) && chance(rng, 50);
        let terrain = chance(rng, 40).then_some([0.25, 3.0]);
        let profile = map.profile().with_footprint(model.footprint()).unwrap();
        let prepared = map.try_prepare_for(&profile, &random_budget(rng, &model), None, |_| {});
        assert_eq!(prepared.is_err(), profile.on(&map).warm_up().is_err());
        for _ in 0..5 {
            (0..rng.usize(1..3)).for_each(|_| small_edit(rng, &mut model, &mut map, links, terrain));
            let plain = Ask::plain(model.random_end(rng), model.random_end(rng), Algorithm::Auto);
            let ask = if chance(rng, 70) { plain } else { Ask::any(rng, &model) };
            let outcome = run(&mut finder, &model, &model.with_callbacks(profile.on(&map).scene()), &ask);
            indexed.set(indexed.get() + usize::from(outcome.is_some_and(|outcome| outcome.engine == Engine::Index)));
        }
    });
    assert!(indexed.get() > 200, "the index answered only {} queries", indexed.get());
}

/// The model is too slow for as many queries as the rarer cases need, so A* gives the costs here.
#[test]
fn an_edited_index_agrees_with_searching_and_depends_on_the_cells_alone() {
    let answers = RefCell::new(BTreeMap::<_, usize>::new());
    for_seeds(150, |rng| {
        let size = [rng.i32(8..70), rng.i32(8..70), 1];
        let mut model = Model::plain(rng, size);
        let links = chance(rng, 30);
        if !links && chance(rng, 30) {
            model.moves = Moves::Hex(pick(rng, &[Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ, Hex::Axial]));
        }
        if chance(rng, 15) {
            model.lay_terrain(rng);
        }
        let (mut map, mut finder, terrain) = (model.map(), Finder::new(), chance(rng, 30).then_some([0.5, 3.0]));
        (0..rng.usize(..3)).for_each(|_| small_edit(rng, &mut model, &mut map, links, terrain));

        // One map is prepared in slices while it is edited, and is asked after each edit. Its twin is neither.
        let (budget, mut twin, mut twin_model) = (random_budget(rng, &model), map.clone(), model.clone());
        let (mut edits, kind) = (rng.fork(), twin.prepare_with(&budget, |_| {}));
        let (mut twin_edits, mut preparation) = (edits.clone(), map.preparation(&budget).unwrap());
        let mut count = 0;
        while !preparation.advance(rng.u64(..100_000)).unwrap() {
            if count < 2 {
                small_edit(&mut edits, &mut model, &mut map, links, terrain);
                count += 1;
            }
        }
        assert_eq!(map.install(preparation).unwrap(), kind);
        let mut latest = Vec::new();
        for _ in 0..12 {
            small_edit(&mut edits, &mut model, &mut map, links, terrain);
            latest.clear();
            for _ in 0..12 {
                let ask = Ask::plain(model.random_end(rng), model.random_end(rng), Algorithm::Auto);
                let (query, context) = (ask.query(&model), || format!("\n{kind}\n{ask:?}\n{model:?}"));
                let outcome = finder.find(&map, &query).unwrap();
                if outcome.engine == Engine::Index {
                    *answers.borrow_mut().entry((kind == IndexKind::Labels, finder.latest_engine())).or_default() += 1;
                }
                let searched = finder.distance(&map, &query.clone().algorithm(Algorithm::AStar)).unwrap();
                let costs = [outcome.cost(), finder.distance(&map, &query).unwrap(), searched];
                let [found, told, searched] = costs.map(|cost| cost.unwrap_or(f64::MAX));
                assert!(close(found, searched) && close(told, searched), "{costs:?}{}", context());
                if let Some(path) = &outcome.path {
                    check_path(&Walk { model: &model, start: Some(ask.start), goals: Vec::new() }, path, &context);
                }
                latest.push((query, outcome));
            }
        }
        (0..count + 12).for_each(|_| small_edit(&mut twin_edits, &mut twin_model, &mut twin, links, terrain));
        for other in [twin, map.clone()] {
            assert_eq!(other.is_index_stale(), map.is_index_stale());
            for (query, outcome) in &latest {
                assert_eq!(Finder::new().find(&other, query).unwrap(), *outcome, "{kind} {query:?}\n{model:?}");
            }
        }
    });
    let answers = answers.into_inner();
    for (has_labels, engine) in [(true, "labels"), (true, "jump"), (false, "jump"), (false, "terrain")] {
        assert!(answers.get(&(has_labels, Some(engine))).is_some_and(|&count| count > 100), "{answers:?}");
    }
}

#[test]
fn labels_stay_exact_where_a_diagonal_costs_one_step_or_two() {
    for_seeds(40, |rng| {
        let step_costs = Some((1.0, pick(rng, &[1.0, 2.0])));
        let mut model = Model { moves: Moves::Touching(2), step_costs, ..Model::plain(rng, [6, 60, 1]) };
        model.cells.iter_mut().for_each(|cost| *cost = chance(rng, 72).then_some(1.0));
        let (plain, mut prepared, mut finder) = (model.map(), model.map(), Finder::new());
        assert_eq!(prepared.prepare(), IndexKind::Labels);
        for _ in 0..500 {
            let query = Query::new(model.random_end(rng), model.random_end(rng));
            let [told, searched] = [&prepared, &plain].map(|map| finder.distance(map, &query).unwrap());
            assert_eq!(told, searched, "{query:?}\n{model:?}");
        }
    });
}

#[test]
fn an_index_says_when_preparing_again_would_pay() {
    let mut map = Map::from_fn([64, 64], |cell| cell.x != 32 || cell.y == 0).unwrap();
    assert!(!map.is_index_stale());
    assert_eq!(map.prepare(), IndexKind::Labels);
    map.set((5, 5), false).unwrap();
    assert!(!map.is_index_stale());
    for (corner, opposite, cell, kind) in [
        ((10, 10), (19, 19), None, IndexKind::Labels),
        ((10, 10), (19, 19), Some(1.0), IndexKind::Labels),
        ((40, 10), (59, 49), Some(3.0), IndexKind::Landmarks),
        ((40, 10), (59, 49), Some(2.0), IndexKind::Landmarks),
    ] {
        let before = map.get(corner).unwrap();
        map.fill(corner, opposite, cell).unwrap();
        assert!(map.is_prepared() && map.is_index_stale());
        map.fill(corner, opposite, before).unwrap();
        assert!(!map.is_index_stale(), "undoing an edit leaves no trace");
        map.fill(corner, opposite, cell).unwrap();
        assert_eq!((map.prepare(), map.is_index_stale()), (kind, false));
    }
}
