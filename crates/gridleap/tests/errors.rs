//! Bad input is an error that names its cause, and leaves everything as it was.

use gridleap::*;

#[track_caller]
fn refuses<T>(result: Result<T>, kind: ErrorKind, words: &[&str]) {
    let error = result.err().expect("it should be refused");
    assert_eq!(error.kind(), kind, "{error}");
    assert!(words.iter().all(|word| error.to_string().contains(word)), "{error:?} should mention {words:?}");
}

fn small() -> Map {
    Map::open([3, 2]).unwrap()
}

#[test]
fn bad_maps() {
    refuses(Map::from_text(""), ErrorKind::Invalid, &["empty"]);
    refuses(Map::from_text("..\n..."), ErrorKind::Invalid, &["ragged", "row 1"]);
    refuses(Map::from_text("..\n.?"), ErrorKind::Invalid, &["'?'", "line 2, column 2"]);
    refuses(Map::open([4]), ErrorKind::Invalid, &["2 or 3"]);
    refuses(Map::open([u32::MAX; 3]), ErrorKind::TooLarge, &["limit"]);
    refuses(Map::open([40_000, 40_000]), ErrorKind::TooLarge, &["40000x40000"]);
    refuses(small().with_origin((i32::MAX, 0)), ErrorKind::TooLarge, &["limit"]);
    refuses(small().with_wrap(&[Axis::Z]), ErrorKind::Conflict, &["z", "flat"]);
    let odd_hexes = Map::open([4, 3]).unwrap().with_movement(Movement::hex(HexLayout::OddR)).unwrap();
    refuses(odd_hexes.with_wrap(&[Axis::Y]), ErrorKind::Conflict, &["odd", "hex"]);
}

#[test]
fn positions_off_the_map() {
    let mut map = Map::open([3, 1]).unwrap();
    refuses(map.find((64, 32), (0, 0)), ErrorKind::OutOfBounds, &["start 64,32", "0,0 to 2,0"]);
    refuses(map.find((0, 0), (i32::MIN, i32::MAX)), ErrorKind::OutOfBounds, &["goal"]);
    refuses(map.find((0, 0), (0, 0, 1)), ErrorKind::OutOfBounds, &["0,0,1"]);
    refuses(map.fill((0, 0), (3, 0), false), ErrorKind::OutOfBounds, &["3,0"]);
    refuses(map.field([(9, 9)]), ErrorKind::OutOfBounds, &["9,9"]);
    refuses(map.line_of_sight((0, 0), (-1, 0), 1), ErrorKind::OutOfBounds, &["-1,0"]);
    assert_eq!(map.wall_count(), 0);
}

#[test]
fn bad_costs_change_nothing() {
    let mut map = small();
    let revision = map.revision();
    for cost in [0.0, -1.0, f64::NAN, f64::INFINITY, 0.009, 10_001.0] {
        let named = cost.to_string();
        refuses(map.set((1, 1), cost), ErrorKind::Invalid, &["1,1", &named]);
        let paint = |cell: Point| if cell.y == 0 { Cell::Wall } else { Cell::Open(cost) };
        refuses(map.paint((0, 0), (2, 1), paint), ErrorKind::Invalid, &["0,1", &named]);
        refuses(map.add_portal((0, 0), (2, 1), cost), ErrorKind::Invalid, &["portal", &named]);
        refuses(map.set_movement(Movement::eight().step_costs(1.0, cost)), ErrorKind::Invalid, &["diagonal"]);
        refuses(
            map.set_movement(Movement::offsets([Offset::from((1, 0)).cost(cost)])),
            ErrorKind::Invalid,
            &["offset"],
        );
        refuses(map.set_movement(Movement::four().step_size(cost)), ErrorKind::Invalid, &["step size"]);
    }
    assert_eq!((map.revision(), map.wall_count()), (revision, 0));
}

#[test]
fn bad_moves() {
    let with = |movement| small().with_movement(movement);
    refuses(with(Movement::offsets([(0, 0); 0])), ErrorKind::Invalid, &["empty"]);
    refuses(with(Movement::offsets([(1, 0), (0, 0)])), ErrorKind::Invalid, &["zero"]);
    refuses(with(Movement::offsets([(i32::MIN, 0)])), ErrorKind::TooLarge, &["limit"]);
    refuses(with(Movement::offsets([(1, 0, 1)])), ErrorKind::Conflict, &["3 coordinates", "flat map"]);
    refuses(with(Movement::twenty_six()), ErrorKind::Conflict, &["26-way", "flat map"]);
    let floors = Map::open([2, 2, 2]).unwrap().with_movement(Movement::four()).unwrap();
    refuses(floors.with_wrap(&[Axis::Z]), ErrorKind::Conflict, &["wrapping along z", "floor"]);
    refuses(with(Movement::knight().step_costs(1.0, 2.0)), ErrorKind::Conflict, &["step costs", "knight"]);
    refuses(with(Movement::hex(HexLayout::Axial).step_size(2.0)), ErrorKind::Conflict, &["step size", "hex"]);
    refuses(small().set_edge((0, 0), (1, 1), Edge::Wall), ErrorKind::Invalid, &["share a side"]);
}

#[test]
fn settings_that_cannot_go_together_are_both_named() {
    let ask = |map: &Map, query: Query| Finder::new().find(map, &query);
    let query = || Query::new((0, 0), (2, 1));
    let (mut muddy, hexes) = (small(), small().with_movement(Movement::hex(HexLayout::OddR)).unwrap());
    muddy.set((1, 0), 3.0).unwrap();
    let knight = small().with_movement(Movement::knight()).unwrap();
    refuses(ask(&muddy, query().algorithm(Algorithm::JumpPoint)), ErrorKind::Conflict, &["JPS", "terrain"]);
    refuses(ask(&muddy, query().algorithm(Algorithm::BreadthFirst)), ErrorKind::Conflict, &["BFS", "terrain"]);
    refuses(ask(&hexes, query().algorithm(Algorithm::JumpPoint)), ErrorKind::Conflict, &["JPS", "hex"]);
    refuses(ask(&hexes, query().unit_size(2)), ErrorKind::Conflict, &["larger", "hex"]);
    refuses(ask(&knight, query().smooth(true)), ErrorKind::Conflict, &["smoothing", "knight"]);
    let dijkstra = query().algorithm(Algorithm::Dijkstra).heuristic(Heuristic::Octile);
    refuses(ask(&small(), dijkstra), ErrorKind::Conflict, &["Dijkstra", "heuristic"]);
    refuses(ask(&small(), query().unit_size(65)), ErrorKind::TooLarge, &["65"]);
    refuses(ask(&small(), query().within(f64::NAN)), ErrorKind::Invalid, &["NaN"]);
    refuses(ask(&small(), query().max_cost(-1.0)), ErrorKind::Invalid, &["-1"]);
    refuses(ask(&small(), query().in_sight(true)), ErrorKind::Invalid, &["in_sight", "within"]);
    refuses(ask(&small(), Query::to_scene_goal((0, 0))), ErrorKind::Invalid, &["no function"]);
    refuses(ask(&small(), Query::to_scene_goal((0, 0)).nearest(true)), ErrorKind::Conflict, &["function", "nearest"]);
}

#[test]
fn bad_profiles_and_overlays() {
    let (map, query) = (small(), Query::new((0, 0), (2, 1)));
    for factor in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        refuses(map.profile().with_kind_cost(7, Some(factor)), ErrorKind::Invalid, &["kind 7", &factor.to_string()]);
    }
    let shaped = |footprint| map.profile().with_footprint(footprint);
    refuses(shaped(Footprint::cells([(0, 0); 0])), ErrorKind::Invalid, &["footprint", "empty"]);
    refuses(shaped(Footprint::rectangle(2, 0)), ErrorKind::Invalid, &["unit size"]);
    refuses(shaped(Footprint::cells([(i32::MIN, 0)])), ErrorKind::TooLarge, &["footprint"]);
    refuses(shaped(Footprint::cuboid(1, 1, 2)), ErrorKind::Conflict, &["along z"]);
    let cart = shaped(Footprint::rectangle(2, 1)).unwrap();
    refuses(
        Finder::new().find(&cart.on(&map), &query.clone().unit_size(2)),
        ErrorKind::Conflict,
        &["unit size", "profile"],
    );
    refuses(cart.on(&Map::open([3, 3, 3]).unwrap()).find((0, 0), (1, 1)), ErrorKind::Conflict, &["axes"]);
    refuses(map.field([(0, 0)]).unwrap().on(&cart.on(&map)), ErrorKind::MapChanged, &["another profile"]);

    let mut dear = small();
    dear.set((1, 1), 5000.0).unwrap();
    let slow = dear.profile().with_kind_cost(0, Some(3.0)).unwrap();
    refuses(slow.on(&dear).find((0, 0), (2, 1)), ErrorKind::Invalid, &["factor", "15000"]);

    refuses(ExtraCosts::new([((1, 1), -2.0)]), ErrorKind::Invalid, &["1,1", "-2"]);
    refuses(Finder::new().find(&map, &query.avoid([(1, 1), (9, 0)])), ErrorKind::OutOfBounds, &["avoid", "9,0"]);
}

#[test]
fn nothing_answers_for_a_map_that_has_changed() {
    let (mut map, mut finder) = (Map::open([50, 50]).unwrap(), Finder::new());
    let (query, field) = (Query::new((0, 0), (49, 9)).algorithm(Algorithm::Dijkstra), map.field([(0, 0)]).unwrap());
    refuses(finder.advance(&map, 1), ErrorKind::Invalid, &["no search"]);
    finder.start(&map, &query).unwrap();
    refuses(finder.advance(&map.clone(), 1), ErrorKind::MapChanged, &["another map"]);

    finder.start(&map, &query).unwrap();
    map.set((7, 7), true).unwrap();
    assert!(finder.advance(&map, 1).unwrap().is_none(), "an edit that changes nothing is no change");
    map.set((7, 7), false).unwrap();
    refuses(field.on(&map), ErrorKind::MapChanged, &["changed", "field", "update"]);
    map.set_movement(Movement::four()).unwrap();
    refuses(finder.advance(&map, 1), ErrorKind::MapChanged, &["way of moving"]);
    assert!(!finder.is_searching() && finder.find(&map, &query).unwrap().is_found());

    let mut field = map.field([(0, 0)]).unwrap();
    refuses(field.add_goal((50, 0), 0.0), ErrorKind::OutOfBounds, &["the goal"]);
    refuses(field.add_goal((5, 0), f64::NAN), ErrorKind::Invalid, &["the value of the goal 5,0"]);
    refuses(field.update(&map.clone()), ErrorKind::MapChanged, &["another map"]);
    refuses(map.range((0, 0), 2.0).unwrap().add_goal((1, 1), 0.0), ErrorKind::Conflict, &["a goal", "a range"]);
}

#[test]
fn a_failed_callback_reaches_the_caller_and_the_finder_lives_on() {
    let (map, mut finder, query) = (small(), Finder::new(), Query::new((0, 0), (2, 1)));
    let world = World::new(Movement::four()).unwrap().with_cheapest(1.0).unwrap();
    let fail = || Error::callback(std::io::Error::other("chunk not loaded"));
    let failing = [
        world.cells(|cell| if cell.x == 1 { Err(fail()) } else { Ok(true) }),
        map.scene().step_rule(|_, _| Err::<bool, _>(fail())),
        map.scene().heuristic(|_, _| Err::<f64, _>(fail())),
    ];
    for scene in &failing {
        let cause = finder.find(scene, &query).unwrap_err().into_cause().unwrap();
        assert_eq!(cause.downcast::<std::io::Error>().unwrap().to_string(), "chunk not loaded");
        assert!(finder.find(&map, &query).unwrap().is_found());
    }
    refuses(finder.find(&world.cells(|_| 0.5), &query), ErrorKind::Invalid, &["0.5", "cheapest"]);
    refuses(finder.find(&map.scene().step_rule(|_, _| -1.0), &query), ErrorKind::Invalid, &["-1"]);
    refuses(finder.find(&map.scene().heuristic(|_, _| f64::NAN), &query), ErrorKind::Invalid, &["NaN"]);
}

#[test]
fn a_cost_too_great_to_count_is_an_error() {
    let dear = Movement::offsets([Offset::from((1, 0)).cost(10_000.0), Offset::from((-1, 0)).cost(0.01)]);
    let map = Map::from_fn([500, 1], |_| 10_000.0).unwrap().with_movement(dear).unwrap();
    assert_eq!(map.find((0, 0), (5, 0)).unwrap().cost(), Some(5e8));
    refuses(map.find((0, 0), (499, 0)), ErrorKind::TooLarge, &["cost"]);
}

#[test]
fn a_callback_that_cancels_ends_a_paused_search() {
    let map = small();
    let scene = map.scene().step_rule(|_, _| Err::<bool, _>(Error::new(ErrorKind::Cancelled, "")));
    let mut search = Finder::new().search(&scene, &Query::new((0, 0), (2, 1))).unwrap();
    refuses(search.advance(&scene, u64::MAX), ErrorKind::Cancelled, &[]);
    assert!(!search.is_searching());
}
