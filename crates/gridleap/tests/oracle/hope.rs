//! Small doses of each feature on maps large enough for the fast engines to keep them.

use crate::generate::{chance, for_seeds, pick};
use crate::judge::{Ask, close, run};
use crate::model::{Hex, Model, Moves};
use fastrand::Rng;
use gridleap::{Algorithm, Finder, Map, Point, Query};
use std::cell::Cell;

/// Squares with a few links, cells to avoid and floors.
fn with_links(rng: &mut Rng) -> Model {
    let size = [rng.i32(9..40), rng.i32(9..40), 1];
    let mut model = Model::plain(rng, size);
    if chance(rng, 15) {
        (model.dimensions, model.floors, model.size) = (3, true, [size[0], 12, 2]);
        model.scatter_walls(rng);
        (0..3).for_each(|_| model.random_stairs(rng));
    }
    model.wrap = [chance(rng, 20), chance(rng, 15), false];
    (0..pick(rng, &[0, 0, 1, 20])).for_each(|_| _ = model.random_edge(rng));
    (0..pick(rng, &[0, 0, 0, 1, 4, 300])).for_each(|_| _ = model.random_portal(rng));
    if chance(rng, 30) {
        model.random_overlay(rng);
    }
    model
}

/// Runs a query between random cells, and tells which engine answered.
fn ask_some(rng: &mut Rng, model: &Model, map: &Map, change: impl Fn(Ask) -> Ask) -> Option<&'static str> {
    let ask = change(Ask::plain(model.random_end(rng), model.random_end(rng), Algorithm::Auto));
    let mut finder = Finder::new();
    run(&mut finder, model, &model.with_callbacks(map.scene()), &ask);
    finder.latest_engine()
}

#[test]
fn a_few_dear_or_cheap_cells_and_a_step_rule() {
    let jumped = Cell::new(0);
    for_seeds(200, |rng| {
        let mut model = with_links(rng);
        let ground = pick(rng, &[1.0, 1.0, 2.0, 0.5]);
        model.cells.iter_mut().flatten().for_each(|cost| *cost = ground);
        for _ in 0..pick(rng, &[0, 1, 3, 12, 40]) {
            let slot = model.slot(model.random_cell(rng));
            model.cells[slot] = Some(ground * pick(rng, &[0.1, 0.9, 1.2, 3.0, 3.0, 500.0]));
        }
        model.ruled = chance(rng, 25);
        let (map, is_any) = (model.map(), chance(rng, 40));
        let any = Ask { algorithm: Algorithm::Auto, max_steps: None, ..Ask::any(rng, &model) };
        for _ in 0..2 {
            let engine = ask_some(rng, &model, &map, |plain| if is_any { any.clone() } else { plain });
            jumped.set(jumped.get() + usize::from(engine == Some("jump")));
        }
    });
    assert!(jumped.get() > 60, "only {} queries jumped", jumped.get());
}

#[test]
fn terrain_with_links_and_a_step_rule() {
    let settled = Cell::new(0);
    for_seeds(200, |rng| {
        let mut model = with_links(rng);
        if chance(rng, 20) && model.barred.is_empty() && model.wrap == [false; 3] {
            model.moves = Moves::Hex(pick(rng, &[Hex::OddR, Hex::EvenQ, Hex::Axial]));
        }
        model.lay_terrain(rng);
        model.ruled = chance(rng, 15);
        let (map, nearest) = (model.map(), chance(rng, 20));
        for _ in 0..2 {
            let engine = ask_some(rng, &model, &map, |ask| Ask { nearest, ..ask });
            settled.set(settled.get() + usize::from(engine == Some("terrain")));
        }
    });
    assert!(settled.get() > 40, "only {} queries settled blocks", settled.get());
}

#[test]
fn lines_between_jump_points_are_legal_and_no_dearer_than_steps() {
    for_seeds(200, |rng| {
        let mut model = Model { step_costs: None, ..with_links(rng) };
        for _ in 0..pick(rng, &[0, 0, 2, 9]) {
            let slot = model.slot(model.random_cell(rng));
            model.cells[slot] = Some(pick(rng, &[0.9, 3.0]));
        }
        let (map, mut finder) = (model.map(), Finder::new());
        let ask = Ask::plain(model.random_end(rng), model.random_end(rng), Algorithm::ThetaStar);
        let lines = run(&mut finder, &model, &map.scene(), &ask).and_then(|outcome| outcome.cost());
        let steps = finder.distance(&map, &Ask { algorithm: Algorithm::Auto, ..ask }.query(&model)).unwrap();
        assert!(lines <= steps.map(|cost| cost * 1.02), "{lines:?} against {steps:?}\n{model:?}");
    });
}

#[test]
fn a_limit_on_steps_that_binds_by_a_little() {
    let found_by_jumps = Cell::new(0);
    for_seeds(150, |rng| {
        let model = with_links(rng);
        let (map, mut finder, mut stepping) = (model.map(), Finder::new(), Finder::new());
        stepping.switch_off(&["jump within steps"]);
        for round in 0..30 {
            let ask = Ask::plain(model.random_end(rng), model.random_end(rng), Algorithm::Auto);
            let Some(path) = finder.find(&map, &ask.query(&model)).unwrap().path else { continue };
            let ask = Ask { max_steps: Some((path.steps() as u32).saturating_sub(rng.u32(1..3))), ..ask };
            let [jumped, stepped] =
                [&mut finder, &mut stepping].map(|finder| finder.find(&map, &ask.query(&model)).unwrap());
            let costs = [&jumped, &stepped].map(|outcome| outcome.cost().unwrap_or(0.0));
            assert!(jumped.status == stepped.status && close(costs[0], costs[1]), "{ask:?}\n{model:?}");
            let has_jumped = jumped.is_found() && finder.latest_engine() == Some("jump within steps");
            found_by_jumps.set(found_by_jumps.get() + usize::from(has_jumped));
            if round == 0 {
                ask.judge(&model, &jumped);
            }
        }
    });
    assert!(found_by_jumps.get() > 20, "jumps found only {} paths", found_by_jumps.get());
}

#[test]
fn a_path_too_dear_for_narrow_lanes_is_searched_again_in_wide_ones() {
    // The corridors double back, so the estimate gives no warning of the cost.
    let is_open = |cell: Point| cell.y % 2 == 0 || cell.x == cell.y % 4 / 2 * 199;
    let map = Map::from_fn([200, 61], |cell| is_open(cell).then_some(f64::from(1 + cell.x % 3))).unwrap();
    let (query, mut finder) = (Query::new((100, 0), (100, 60)), Finder::new());
    let cost = finder.distance(&map, &query).unwrap().unwrap();
    assert_eq!(finder.latest_engine(), Some("terrain"));
    assert!(
        cost > 10_000.0 && close(cost, finder.distance(&map, &query.algorithm(Algorithm::Dijkstra)).unwrap().unwrap())
    );
}

#[test]
fn a_step_rule_that_forbids_nothing_is_asked_little() {
    let walls = |cell: Point| cell.x % 16 < 11 || (cell.y + cell.x / 16 * 5) % 19 < 9;
    let rough = |cell: Point| walls(cell).then_some(f64::from(1 + (cell.x / 9 + cell.y / 7) % 3));
    for map in [Map::from_fn([300, 300], walls), Map::from_fn([300, 300], rough)].map(Result::unwrap) {
        let calls = Cell::new(0);
        let scene = map.scene().step_rule(|_, _| {
            calls.set(calls.get() + 1);
            true
        });
        let steps = Finder::new().find(&scene, &Query::new((1, 1), (290, 180))).unwrap().path.unwrap().steps();
        assert!((steps..=3 * steps).contains(&calls.get()), "{} calls for {steps} steps", calls.get());
    }
}

#[test]
fn a_limit_on_steps_that_binds_by_a_little_on_terrain_and_voxels() {
    let has_bound = Cell::new(0);
    for_seeds(150, |rng| {
        let mut model = with_links(rng);
        if chance(rng, 20) {
            model = Model { dimensions: 3, moves: Moves::Touching(3), ..Model::plain(rng, [12, 9, 6]) };
        }
        model.lay_terrain(rng);
        let (map, mut finder) = (model.map(), Finder::new());
        for _ in 0..6 {
            let ask = Ask::plain(model.random_end(rng), model.random_end(rng), Algorithm::Auto);
            let Some(path) = finder.find(&map, &ask.query(&model)).unwrap().path else { continue };
            let ask = Ask { max_steps: Some((path.steps() as u32).saturating_sub(rng.u32(1..4))), ..ask };
            let [guided, plain] = [Algorithm::Auto, Algorithm::AStar]
                .map(|algorithm| finder.find(&map, &ask.query(&model).algorithm(algorithm)).unwrap());
            let costs = [&guided, &plain].map(|outcome| outcome.cost().unwrap_or(0.0));
            assert!(guided.status == plain.status && close(costs[0], costs[1]), "{ask:?}\n{model:?}");
            has_bound.set(has_bound.get() + usize::from(guided.is_found()));
        }
    });
    assert!(has_bound.get() > 100, "only {} paths kept to their limits", has_bound.get());
}
