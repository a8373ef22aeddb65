//! How searches behave: the turns that their paths take, the order that they go in, and the work that they do.

use gridleap::*;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

fn random_map(side: u32, percent_walls: u32, rng: &mut fastrand::Rng) -> Map {
    Map::from_fn([side; 2], |_| rng.u32(..100) >= percent_walls).unwrap()
}

/// The fewest turns of any shortest path, by a search over positions and directions.
fn fewest_turns(map: &Map, start: Point, goal: Point, diagonals: bool) -> usize {
    let steps = Bounds::new((-1, -1), (1, 1))
        .cells()
        .filter(|step| (step.x * step.y == 0 || diagonals) && (step.x, step.y) != (0, 0));
    let (steps, mut seen) = (steps.collect::<Vec<_>>(), BTreeSet::new());
    let mut heap = BinaryHeap::from([Reverse((0u64, 0, start, Point::default()))]);
    while let Some(Reverse((cost, legs, at, heading))) = heap.pop() {
        if at == goal {
            return legs - 1;
        }
        let is_new = seen.insert((at, heading));
        for &step in
            steps.iter().filter(|&&step| is_new && Bounds::new(at, at + step).cells().all(|cell| map.is_open(cell)))
        {
            let length = if step.x * step.y == 0 { 10_000_000 } else { 14_142_136 };
            heap.push(Reverse((cost + length, legs + usize::from(step != heading), at + step, step)));
        }
    }
    unreachable!("the ends are connected")
}

#[test]
fn paths_do_not_turn_needlessly() {
    let map = Map::from_text("...\n...\n#..").unwrap().with_movement(Movement::four()).unwrap();
    assert_eq!(map.find((0, 0), (2, 2)).unwrap().path.unwrap().waypoints().len(), 3);

    for (diagonals, most, across) in [(false, 1.5, false), (false, 1.5, true), (true, 1.25, false), (true, 1.25, true)]
    {
        let (mut rng, mut turns, mut fewest) = (fastrand::Rng::with_seed(1), [0; 4], 0);
        for _ in 0..300 {
            let map = random_map(20, 10, &mut rng)
                .with_movement(if diagonals { Movement::eight() } else { Movement::four() })
                .unwrap();
            let random_ends = [0; 2].map(|_| Point::new(rng.i32(0..20), rng.i32(0..20), 0));
            let [start, goal] = if across { [Point::new(0, 0, 0), Point::new(19, 19, 0)] } else { random_ends };
            if start == goal || !map.is_open(start) || !map.is_connected(start, goal).unwrap() {
                continue;
            }
            let (mut prepared, mut muddy, query) = (map.clone(), map.clone(), Query::new(start, goal));
            prepared.prepare();
            muddy.paint((0, 0), (19, 19), |cell| map.is_open(cell).then_some(2.0)).unwrap();
            let asked = [
                (&map, query.clone()),
                (&prepared, query.clone()),
                (&muddy, query.clone()),
                (&map, query.algorithm(Algorithm::AStar)),
            ];
            for (turns, (map, query)) in turns.iter_mut().zip(asked) {
                *turns += Finder::new().find(map, &query).unwrap().path.unwrap().waypoints().len() - 2;
            }
            fewest += fewest_turns(&map, start, goal, diagonals);
        }
        let ratios = turns.map(|turns| turns as f64 / fewest as f64);
        println!("diagonals: {diagonals}, corner to corner: {across}; auto, prepared, terrain, A*: {ratios:.2?}");
        assert!(ratios.iter().all(|&ratio| ratio <= most), "{ratios:?}");
    }
}

#[test]
fn the_textbook_closes_nodes_strictly_by_f() {
    let mut rng = fastrand::Rng::with_seed(2);
    for round in 0..60 {
        let mut map = random_map(24, 25, &mut rng);
        if round % 2 == 1 {
            map.paint((4, 4), (15, 15), |_| 1.0 + rng.f64()).unwrap();
        }
        let algorithm = [Algorithm::AStar, Algorithm::Dijkstra, Algorithm::AStar][round % 3];
        let (query, mut open) =
            (Query::new((0, 0), (23, 17)).algorithm(algorithm).exhaustive(true), Vec::<Event>::new());
        let watch = |event: Event| {
            open.retain(|other| other.at != event.at);
            match event.kind {
                EventKind::Closed => assert!(open.iter().all(|other| other.f() >= event.f() - 1e-9), "{event:?}"),
                _ => open.push(event),
            }
        };
        Finder::new().find_observed(&map, &query, watch).unwrap();
    }
}

/// How many times each cell that a search closes is closed, on average.
fn closings_per_cell(map: &Map, query: &Query) -> f64 {
    let mut closed = Vec::new();
    Finder::new()
        .find_observed(map, query, |event| closed.extend((event.kind == EventKind::Closed).then_some(event.at)))
        .unwrap();
    let count = closed.len();
    closed.sort();
    closed.dedup();
    count as f64 / closed.len() as f64
}

#[test]
fn no_costs_make_a_search_expand_cells_again_and_again() {
    let mut rng = fastrand::Rng::with_seed(3);
    for (side, percent_walls) in [(600, 1), (300, 20)] {
        let mut walls = random_map(side, percent_walls, &mut rng);
        let last = side as i32 - 1;
        walls.fill((last / 2, 5), (last / 2, last), false).unwrap();
        walls.fill((last - 9, last / 2 - 9), (last, last / 2 + 9), true).unwrap();
        walls.fill((0, last / 2 - 9), (9, last / 2 + 9), true).unwrap();
        let mut rough = walls.clone();
        rough.paint((0, 0), (last, last), |cell| walls.is_open(cell).then(|| 1.0 + 1e-4 * rng.f64())).unwrap();
        for diagonal in [1.0, 1.001, 1.01, 2f64.sqrt(), 1.5, 1.99, 2.0] {
            for (map, algorithm) in [(&walls, Algorithm::Auto), (&walls, Algorithm::AStar), (&rough, Algorithm::AStar)]
            {
                let map = map.clone().with_movement(Movement::eight().step_costs(1.0, diagonal)).unwrap();
                let closings =
                    closings_per_cell(&map, &Query::new((1, last / 2), (last, last / 2)).algorithm(algorithm));
                println!("{side} {diagonal} {algorithm:?}: {closings:.3}");
                assert!(closings <= 1.3, "{closings} with a diagonal of {diagonal} for {algorithm}");
            }
        }
    }
}

#[test]
fn a_querys_own_count_of_expansions_is_enough() {
    let mut map = Map::open([1000, 1000]).unwrap();
    map.fill((880, 480), (920, 520), 50.0).unwrap();
    let (mut finder, query) = (Finder::new(), Query::new((100, 500), (900, 500)));
    let free = finder.find(&map, &query).unwrap();
    for query in [query.clone().max_expansions(free.expanded), query.clone().max_steps(1_000_000).nearest(true)] {
        assert_eq!(finder.find(&map, &query).unwrap(), free);
    }
    assert_eq!(finder.find(&map, &query.max_expansions(free.expanded - 1)).unwrap().status, Status::Limit);
}

#[test]
fn a_large_unit_measures_from_its_body_and_pays_for_all_of_it() {
    let mut map = Map::open([20, 5]).unwrap();
    map.fill((10, 0), (11, 4), false).unwrap();
    for (start, goal, end) in [((0, 1), (10, 1), (7, 1)), ((17, 1), (11, 1), (12, 1))] {
        let outcome = Finder::new().find(&map, &Query::new(start, goal).unit_size(3).within(1.5)).unwrap();
        assert_eq!(outcome.found().map(|path| path.end()), Some(end.into()));
    }
    let mut map = Map::open([12, 6]).unwrap();
    map.fill((3, 1), (8, 1), 1000.0).unwrap();
    let cost = Finder::new().distance(&map, &Query::new((0, 0), (9, 0)).unit_size(3)).unwrap().unwrap();
    assert!((cost - 11.828).abs() < 1e-3, "{cost}");
}

#[test]
fn a_closed_door_keeps_its_cost_and_changes_no_search() {
    let mut map = Map::open([9, 9]).unwrap();
    map.set((4, 4), 0.5).unwrap();
    map.set_open((4, 4), false).unwrap();
    assert_eq!(map.find((0, 4), (8, 4)).unwrap().engine, Engine::Jump);
    assert_eq!(map.closed_costs().collect::<Vec<_>>(), [((4, 4).into(), 0.5)]);
    map.set_open((4, 4), true).unwrap();
    assert_eq!(map.find((0, 4), (8, 4)).unwrap().cost(), Some(7.5));
}

#[test]
fn no_other_call_drops_a_paused_search() {
    let (map, mut finder) = (std::sync::Arc::new(Map::open([60, 60]).unwrap()), Finder::new());
    let query = |x| Query::new((0, 0), (x, 0)).algorithm(Algorithm::Dijkstra);
    let mut searches: Vec<Search> = (50..54).map(|x| finder.search(&map, &query(x)).unwrap()).collect();
    finder.start(&map, &query(59)).unwrap();
    let mut costs = Vec::new();
    while finder.is_searching() {
        assert!(
            finder.is_connected(&map, (0, 0), (5, 5), 1).unwrap() && finder.find(&map, &query(1)).unwrap().is_found()
        );
        finder.distance(&map, &query(2)).unwrap();
        finder.spread(&map, &Spread::from_start((9, 9)).max_cost(2.0)).unwrap();
        let outcomes =
            searches.iter_mut().filter(|search| search.is_searching()).map(|search| search.advance(&map, 100));
        costs.extend(outcomes.chain([finder.advance(&map, 100)]).filter_map(|outcome| outcome.unwrap()?.cost()));
    }
    assert_eq!(costs, [50.0, 51.0, 52.0, 53.0, 59.0]);
}

#[test]
fn another_closure_does_not_pass_for_the_first() {
    let (map, mut finder) = (Map::open([30, 30]).unwrap(), Finder::new());
    let scene = |wall: i32| map.scene().step_rule(move |_, to: Point| to.x != wall);
    let (first, query) = (scene(5), Query::new((0, 0), (29, 29)));
    let field = finder.spread(&first, &Spread::to_goals([(0, 0)])).unwrap();
    assert!(field.on(&first).is_ok());
    assert_eq!(field.on(&scene(6)).err().unwrap().kind(), ErrorKind::MapChanged);
    finder.start(&first, &query).unwrap();
    assert_eq!(finder.advance(&scene(6), 1).unwrap_err().kind(), ErrorKind::MapChanged);
    finder.start(&scene(5).key(5), &query).unwrap();
    assert!(finder.advance(&scene(5).key(5), 1).is_ok());
}

#[test]
fn a_raised_flag_stops_every_long_call_and_harms_nothing() {
    let mut map = random_map(700, 20, &mut fastrand::Rng::with_seed(4));
    map.fill((0, 0), (699, 3), true).unwrap();
    let (flag, mut finder, mut batch) = (CancelFlag::new(), Finder::new(), Batch::new());
    finder.set_cancel_flag(Some(flag.clone()));
    batch.set_cancel_flag(Some(flag.clone()));
    let query = Query::new((0, 0), (699, 0)).algorithm(Algorithm::Dijkstra);
    // The first round stops while the tables are built, and the second in the searches.
    for _ in 0..2 {
        flag.cancel();
        let errors = [
            finder.find(&map, &query).err(),
            finder.spread(&map, &Spread::to_goals([(0, 0)])).err(),
            batch.find(&map, std::slice::from_ref(&query)).remove(0).err(),
            map.try_prepare(&IndexBudget::default(), Some(&flag), |_| {}).err(),
        ];
        assert_eq!(errors.map(|error| error.map(|error| error.kind())), [Some(ErrorKind::Cancelled); 4]);
        flag.reset();
        assert_eq!(finder.find(&map, &query).unwrap().cost(), Some(699.0));
    }
}

#[test]
fn the_tables_of_passing_profiles_are_not_kept_for_ever() {
    let mut map = Map::open([500, 500]).unwrap();
    map.fill((250, 0), (250, 498), false).unwrap();
    map.prepare();
    let (mut finder, query) = (Finder::new(), Query::new((0, 0), (400, 0)));
    let way_round = finder.find(&map, &query).unwrap();
    for number in 0..200 {
        let passing = gridleap::Footprint::cells([(0, 0), (1 + number % 20, number / 20)]);
        assert_eq!(finder.distance(&map, &Query::new((9, 9), (9, 12)).footprint(passing)).unwrap(), Some(3.0));
        assert!(map.memory() < 2 * gridleap::limits::TABLE_BYTES_PER_MAP + 9_000_000, "{number}");
    }
    assert_eq!(finder.find(&map, &query).unwrap(), way_round);
    let before = map.memory();
    map.set((250, 499), false).unwrap();
    assert!(map.memory() < before && !map.is_connected((0, 0), (400, 0)).unwrap());
}
