//! Which engine takes which problem, and that the others agree with it.

use crate::generate::{chance, for_seeds, pick};
use crate::judge::{Ask, run};
use crate::model::{Hex, Model, Moves};
use gridleap::{Algorithm, Finder, HexLayout, Map, Movement, Query, Searchable, Spread, World};

/// The engines that take a query as each is switched off in turn. They must all find the same cost.
fn engines_in_turn(scene: &impl Searchable, query: &Query) -> Vec<&'static str> {
    let (mut finder, mut ran, mut costs) = (Finder::new(), Vec::new(), Vec::new());
    while let Ok(outcome) = finder.find(scene, query) {
        costs.push((outcome.cost().unwrap() * 1e3).round());
        ran.push(finder.latest_engine().unwrap());
        finder.switch_off(&ran);
    }
    assert!(costs.iter().all(|&cost| cost == costs[0]), "{ran:?} found {costs:?}");
    ran
}

#[test]
fn each_problem_goes_to_the_fastest_engine_that_accepts_it() {
    let plain = Map::from_fn([40, 40], |cell| cell.x != 20 || cell.y > 30).unwrap();
    let with = |change: fn(&mut Map)| {
        let mut map = plain.clone();
        change(&mut map);
        map
    };
    let query = Query::new((2, 2), (37, 4));
    let engines = |map: &Map| engines_in_turn(map, &query);
    assert_eq!(engines(&plain), ["jump", "stencil", "general"]);
    assert_eq!(engines(&with(|map| _ = map.prepare())), ["labels", "jump", "stencil", "general"]);
    assert_eq!(engines(&with(|map| map.set((9, 9), 3.0).unwrap())), ["jump", "terrain", "stencil", "general"]);
    assert_eq!(engines(&with(|map| map.fill((0, 0), (19, 39), 3.0).unwrap())), ["terrain", "stencil", "general"]);
    assert_eq!(engines(&with(|map| map.set_movement(Movement::hex(HexLayout::OddR)).unwrap())), ["stencil", "general"]);
    assert_eq!(engines(&with(|map| map.set_movement(Movement::four().step_size(0.5)).unwrap())), ["general"]);
    assert_eq!(engines_in_turn(&plain, &query.clone().algorithm(Algorithm::AStar)), ["stencil", "general"]);
    assert_eq!(engines_in_turn(&plain, &query.clone().algorithm(Algorithm::JumpPoint)), ["jump"]);
    assert_eq!(engines_in_turn(&plain, &query.clone().max_steps(500)), ["jump", "stencil", "general"]);

    let world = World::new(Movement::eight()).unwrap().with_bounds((0, 0), (39, 39)).unwrap();
    let scene = world.cells(|cell| plain.is_open(cell));
    assert_eq!(engines_in_turn(&scene, &query), ["stencil", "general"]);
    assert_eq!(engines_in_turn(&scene, &query.algorithm(Algorithm::JumpPoint)), ["jump in a world"]);
}

#[test]
fn any_query_with_the_fast_engines_switched_off() {
    for_seeds(400, |rng| {
        let (model, mut finder) = (Model::any(rng), Finder::new());
        let off: Vec<_> = Finder::engine_names()
            .filter(|&name| !["general", "states", "ties"].contains(&name) && chance(rng, 70))
            .collect();
        finder.switch_off(&off);
        let ask = Ask { algorithm: pick(rng, &[Algorithm::Auto, Algorithm::AStar]), ..Ask::any(rng, &model) };
        run(&mut finder, &model, &model.with_callbacks(model.map().scene()), &ask);
        assert!(finder.latest_engine().is_none_or(|name| !off.contains(&name)));
    });
}

#[test]
fn every_level_of_vector_instructions_gives_the_same_answers() {
    assert!(Finder::for_each_vector_level().count() > usize::from(cfg!(target_arch = "x86_64")));
    for_seeds(40, |rng| {
        let mut model = Model::plain(rng, [47, 33, 1]);
        if chance(rng, 30) {
            model.moves = Moves::Hex(pick(rng, &[Hex::OddR, Hex::EvenQ, Hex::Axial]));
        }
        model.lay_terrain(rng);
        let (map, ask) = (model.map(), Ask::plain(model.random_end(rng), model.random_end(rng), Algorithm::Auto));
        let answer = |mut finder: Finder| {
            let field = finder.spread(&map, &Spread::to_goals([ask.goals[0]])).unwrap();
            (finder.find(&map, &ask.query(&model)).unwrap(), field.on(&map).unwrap().cells().collect::<Vec<_>>())
        };
        let best = answer(Finder::new());
        ask.judge(&model, &best.0);
        assert!(Finder::for_each_vector_level().all(|finder| answer(finder) == best), "{ask:?}\n{model:?}");
    });
}

#[test]
fn long_narrow_maps() {
    for_seeds(12, |rng| {
        let mut model = Model::plain(rng, [1, 1, 1]);
        model.size = pick(rng, &[[1, 4200, 1], [3, 1400, 1], [1, 1, 4200], [2, 3, 700], [5, 900, 1]]);
        if model.size[2] > 1 {
            (model.dimensions, model.moves) = (3, Moves::Touching(rng.usize(1..=3)));
        }
        model.cells = model.all_cells().map(|_| (rng.u32(..500) > 0).then_some(1.0)).collect();
        if chance(rng, 50) {
            model.lay_terrain(rng);
        }
        let (map, mut finder) = (model.map(), Finder::new());
        finder.switch_off(pick(rng, &[&[][..], &["stencil"]]));
        let ask = Ask { nearest: true, ..Ask::plain(model.random_end(rng), model.random_end(rng), Algorithm::Auto) };
        run(&mut finder, &model, &map.scene(), &ask);
    });
}
