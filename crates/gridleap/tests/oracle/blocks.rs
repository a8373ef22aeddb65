//! Terrain on maps that span several of the blocks that are settled at once.

use crate::generate::{chance, for_seeds, pick};
use crate::judge::{Ask, GoalForm, check_path, close};
use crate::model::{Hex, Model, Moves, Unit};
use crate::run;
use crate::walk::Walk;
use gridleap::{Algorithm, CellSet, Finder, HexLayout, Map, Movement, Point, Query, Spread};

#[test]
fn queries_and_fields_across_blocks() {
    for_seeds(120, |rng| {
        let size = [0, 1].map(|_| pick(rng, &[8, 15, 16, 17, 30, 31, 32, 47]));
        let mut model = Model::plain(rng, [size[0], size[1], 1]);
        if chance(rng, 30) {
            model.moves = Moves::Hex(pick(rng, &[Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ, Hex::Axial]));
        } else if chance(rng, 20) {
            model.unit = Unit::Square(2);
        }
        model.lay_terrain(rng);
        let (mut map, mut finder) = (model.map(), Finder::new());
        if chance(rng, 20) {
            map.prepare();
        }
        let ask = Ask { algorithm: Algorithm::Auto, max_steps: None, ..Ask::any(rng, &model) };
        run(&mut finder, &model, &map.scene(), &ask);

        let start = model.random_end(rng);
        let walk = Walk { model: &model, start: Some(start), goals: Vec::new() };
        let expected = walk.dijkstra(start, |cost| cost);
        let range = finder.spread(&map, &model.spread(Spread::from_start(start))).unwrap();
        let range = range.on(&map).unwrap();
        assert_eq!(range.cells().count(), expected.len(), "{start:?}\n{model:?}");
        assert!(expected.iter().all(|(&at, &cost)| close(range.cost(at).unwrap().unwrap(), cost)), "{model:?}");
        for goal in (0..3).map(|_| model.random_end(rng)).filter(|_| model.fits(start).is_some()) {
            let context = || format!("from {start:?} to {goal:?}\n{model:?}");
            let field = finder.spread(&map, &model.spread(Spread::to_goals([goal]))).unwrap();
            let found = finder.find(&map, &Ask::plain(start, goal, Algorithm::Auto).query(&model)).unwrap();
            for path in [found.path, range.path(goal).unwrap(), field.on(&map).unwrap().path(start).unwrap()] {
                assert_eq!(path.is_some(), expected.contains_key(&goal), "{}", context());
                let Some(path) = path else { continue };
                assert_eq!(check_path(&walk, &path, &context), goal, "{}", context());
                assert!(close(path.cost(), expected[&goal]), "{}", context());
            }
        }
    });
}

#[test]
fn the_nearest_of_a_large_set_across_blocks() {
    let settled = std::cell::Cell::new(0);
    for_seeds(40, |rng| {
        let size = [pick(rng, &[31, 46, 64]), pick(rng, &[16, 32]), pick(rng, &[1, 1, 2])];
        let mut model = Model::plain(rng, size);
        if size[2] > 1 {
            (model.dimensions, model.floors) = (3, true);
            (0..6).for_each(|_| model.random_stairs(rng));
        }
        if chance(rng, 25) {
            model.moves = Moves::Hex(pick(rng, &[Hex::OddR, Hex::EvenQ, Hex::Axial]));
        } else {
            (model.unit, model.wrap[0]) = (Unit::Square(pick(rng, &[1, 1, 2])), chance(rng, 25));
        }
        model.lay_terrain(rng);
        let (start, mut finder) = (model.random_end(rng), Finder::new());
        let goals = (0..90).map(|_| model.random_cell(rng)).filter(|goal| (goal[0] - start[0]).abs() > 8).collect();
        let (form, within, nearest) = (GoalForm::Set, pick(rng, &[0.0, 0.0, 0.5, 1.5, 3.0]), chance(rng, 20));
        let ask = Ask { goals, form, within, nearest, ..Ask::plain(start, start, Algorithm::Auto) };
        run(&mut finder, &model, &model.map().scene(), &ask);
        settled.set(settled.get() + usize::from(finder.latest_engine() == Some("terrain")));
    });
    assert!(settled.get() > 10, "only {} searches settled blocks", settled.get());
}

#[test]
fn the_nearest_of_thousands_of_goals_is_found_without_stepping() {
    let map = Map::from_fn([512, 512], |cell| f64::from(1 + (cell.x * 7 + cell.y * 3) % 4)).unwrap();
    let goals: CellSet = (0..5000).map(|number| (100 + number % 400, number / 400 * 40)).collect();
    let outcome = Finder::new().find(&map, &Query::to_set((300, 220), &goals)).unwrap();
    assert!(outcome.goal.is_some() && outcome.expanded < 100, "{outcome:?}");
}

#[test]
fn costs_past_the_whole_numbers_of_a_float() {
    let cost = |x: i32| [9999.7, 9123.3, 0.01, 8777.1][x as usize % 4];
    let map = Map::from_fn([120_000, 8], |cell| cost(cell.x)).unwrap();
    let path = Finder::new().find(&map, &Query::new((0, 3), (119_999, 3))).unwrap().path.unwrap();
    assert!(close(path.cost(), (1..120_000).map(cost).sum()), "{}", path.cost());
}

#[test]
fn a_goal_in_a_swamp_does_not_flood_the_map() {
    let mut map = Map::open([1024, 1024]).unwrap();
    map.fill((500, 500), (540, 540), 1000.0).unwrap();
    let outcome = map.find((400, 520), (520, 520)).unwrap();
    assert!(close(outcome.cost().unwrap(), 99.0 + 21_000.0) && outcome.expanded < 400, "{outcome:?}");
}

#[test]
fn a_flow_over_open_ground_turns_once_at_most() {
    let layouts = [HexLayout::OddR, HexLayout::EvenR, HexLayout::OddQ, HexLayout::EvenQ, HexLayout::Axial];
    let hexes = [Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ, Hex::Axial].map(Moves::Hex);
    let squares = [(Movement::four(), Moves::Touching(1)), (Movement::eight(), Moves::Touching(2))];
    for (movement, moves) in layouts.map(Movement::hex).into_iter().zip(hexes).chain(squares) {
        let model = Model { moves, ..Model::plain(&mut fastrand::Rng::with_seed(1), [120, 120, 1]) };
        let mut map = Map::open([120, 120]).unwrap().with_movement(movement).unwrap();
        map.set((0, 0), 3.0).unwrap();
        let field = map.field([(59, 62)]).unwrap();
        let flow = field.on(&map).unwrap();
        for start in (0..64).map(|number| Point::new(30 + number % 8 * 8, 31 + number / 8 * 8, 0)) {
            let cells = std::iter::successors(Some(start), |&cell| flow.next(cell).unwrap());
            let centres: Vec<_> = cells.map(|cell| model.centre(cell.into())).collect();
            let bends =
                |three: &&[[f64; 3]]| (0..2).any(|i| (three[0][i] + three[2][i] - 2.0 * three[1][i]).abs() > 0.1);
            assert!(centres.windows(3).filter(bends).count() <= 1, "from {start} with {}", map.movement());
        }
    }
}
