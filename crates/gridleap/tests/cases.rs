//! Small inputs with known answers, most of them ones that other libraries have got wrong.

use gridleap::*;

const EXACT: [Algorithm; 4] = [Algorithm::Auto, Algorithm::AStar, Algorithm::Dijkstra, Algorithm::JumpPoint];
const UNWEIGHTED: [Algorithm; 2] = [Algorithm::BreadthFirst, Algorithm::DepthFirst];

fn map(rows: &str, movement: Movement) -> Map {
    Map::from_text(&rows.replace('/', "\n")).unwrap().with_movement(movement).unwrap()
}

fn open(width: u32, height: u32, movement: Movement) -> Map {
    Map::open([width, height]).unwrap().with_movement(movement).unwrap()
}

fn find(scene: &impl Searchable, query: Query) -> Outcome {
    Finder::new().find(scene, &query).unwrap()
}

fn path(scene: &impl Searchable, query: Query) -> Path {
    find(scene, query).path.unwrap()
}

fn points<const N: usize>(cells: [(i32, i32); N]) -> Vec<Point> {
    cells.map(Point::from).to_vec()
}

#[track_caller]
fn assert_costs(path: &Path, cost: f64) {
    assert!((path.cost() - cost).abs() < 1e-3, "{path:?} should cost {cost}");
}

#[test]
fn several_goals_mean_the_cheapest() {
    let mut map = open(10, 10, Movement::eight());
    map.set((1, 1), false).unwrap();
    for algorithm in EXACT {
        let path = path(&map, Query::to_any((0, 0), [(9, 9), (2, 2)]).algorithm(algorithm));
        assert_eq!((path.end(), path.cost()), ((2, 2).into(), 4.0));
    }
}

#[test]
fn no_jump_runs_through_a_wall_on_one_row() {
    for exhaustive in [false, true] {
        let query = Query::new((0, 0), (4, 0)).algorithm(Algorithm::JumpPoint).exhaustive(exhaustive);
        assert_eq!(find(&map("...#.", Movement::eight()), query).status, Status::Unreachable);
    }
}

#[test]
fn the_nearest_approach_is_the_cheapest_of_the_closest() {
    let outcome = find(&map("...../...#./.....", Movement::four()), Query::new((0, 1), (3, 1)).nearest(true));
    assert_eq!((outcome.status, outcome.reason), (Status::Nearest, Some(Reason::GoalBlocked)));
    assert_eq!((outcome.cost(), outcome.path.unwrap().end()), (Some(2.0), (2, 1).into()));
}

#[test]
fn a_range_does_not_leak_round_walls() {
    let map = map(".../##./...", Movement::four());
    let range = map.range((0, 0), 4.0).unwrap();
    let cells: Vec<Point> = range.on(&map).unwrap().cells().map(|reached| reached.cell).collect();
    assert_eq!(cells, points([(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]));
}

#[test]
fn open_ground_has_no_zig_zags_or_staircases() {
    let mut costly = open(24, 24, Movement::eight());
    costly.set((23, 0), 0.5).unwrap();
    let plain =
        [Movement::eight(), Movement::four(), Movement::hex(HexLayout::OddQ), Movement::eight().step_costs(1.0, 1.0)];
    for map in plain.map(|movement| open(24, 24, movement)).into_iter().chain([costly]) {
        let field = map.field([(3, 5)]).unwrap();
        let field = field.on(&map).unwrap();
        for cell in [(10, 5), (20, 12), (9, 22), (0, 14)] {
            for algorithm in EXACT.into_iter().chain([Algorithm::BreadthFirst]) {
                for exhaustive in [false, true] {
                    let query = Query::new((3, 5), cell).algorithm(algorithm).exhaustive(exhaustive);
                    let Ok(outcome) = Finder::new().find(&map, &query) else { continue };
                    let path = outcome.path.unwrap();
                    assert!(path.waypoints().len() <= 3, "{query:?} on {}: {path:?}", map.movement());
                }
            }
            let mut flow = vec![Point::from(cell)];
            flow.extend(std::iter::successors(field.next(cell).unwrap(), |&at| field.next(at).unwrap()));
            assert_eq!(flow, field.path(cell).unwrap().unwrap().fill());
            assert!(field.path(cell).unwrap().unwrap().waypoints().len() <= 3);
        }
    }
    assert_eq!(path(&open(10, 10, Movement::eight()), Query::new((0, 0), (7, 0))).filter(), points([(0, 0), (7, 0)]));
}

#[test]
fn a_blocked_start_counts_as_open() {
    for algorithm in EXACT {
        assert_eq!(path(&map("#./..", Movement::four()), Query::new((0, 0), (1, 1)).algorithm(algorithm)).cost(), 2.0);
    }
}

#[test]
fn lines_at_any_angle_enter_no_wall() {
    let map = map(".../.#./...", Movement::four());
    for (start, goal) in [((1, 0), (1, 2)), ((0, 0), (2, 1))] {
        for query in [Query::new(start, goal).smooth(true), Query::new(start, goal).algorithm(Algorithm::ThetaStar)] {
            let path = path(&map, query);
            assert!(path.iter().all(|cell| map.is_open(cell)) && path.waypoints().len() > 2, "{path:?}");
        }
    }
}

#[test]
fn smoothing_straightens_plain_ground_and_keeps_out_of_mud() {
    let mut map = open(9, 5, Movement::eight());
    let query = Query::new((0, 0), (8, 3)).smooth(true);
    assert_eq!(path(&map, query.clone()).filter(), points([(0, 0), (8, 3)]));
    map.fill((3, 1), (5, 2), 9.0).unwrap();
    let smooth = path(&map, query.clone());
    assert!(smooth.is_any_angle() && smooth.cost() < path(&map, query.smooth(false)).cost());
    assert!(smooth.iter().all(|cell| map.get(cell).unwrap() == Cell::FLOOR));
}

#[test]
fn a_direct_portal_beats_two_cheaper_ones() {
    let mut map = map(".#.#.", Movement::four());
    for (from, to, cost) in [(0, 2, 6.0), (2, 4, 6.0), (0, 4, 10.0)] {
        map.add_portal((from, 0), (to, 0), cost).unwrap();
    }
    for algorithm in EXACT {
        assert_eq!(path(&map, Query::new((0, 0), (4, 0)).algorithm(algorithm)).cost(), 10.0);
    }
}

#[test]
fn a_start_that_is_the_goal_is_one_cell() {
    for (rows, algorithm) in
        [".", "#"].into_iter().flat_map(|rows| EXACT.into_iter().chain(UNWEIGHTED).map(move |a| (rows, a)))
    {
        let path = path(&map(rows, Movement::eight()), Query::new((0, 0), (0, 0)).algorithm(algorithm));
        assert_eq!((path.cost(), path.fill(), path.filter()), (0.0, points([(0, 0)]), points([(0, 0)])));
    }
}

#[test]
fn only_a_named_heuristic_overestimates_and_the_outcome_says_so() {
    let map = map("..../.#../....", Movement::eight().corners(Corners::Cut));
    let query = Query::new((0, 0), (3, 2)).algorithm(Algorithm::AStar);
    assert_costs(&path(&map, query.clone()), 3.828);
    assert!(find(&map, query.clone().heuristic(Heuristic::Octile)).shortest);
    assert!(!find(&map, query.clone().heuristic(Heuristic::Manhattan)).shortest);
    let custom = find(&map.scene().heuristic(|cell, goal| f64::from((goal.x - cell.x).abs())), query);
    assert!(!custom.shortest);
    assert_costs(&custom.path.unwrap(), 3.828);
}

#[test]
fn every_algorithm_tunnels() {
    let map = map("##./#.#/.##", Movement::eight().corners(Corners::Tunnel));
    for algorithm in EXACT.into_iter().chain(UNWEIGHTED).chain([Algorithm::ThetaStar]) {
        assert_costs(&path(&map, Query::new((0, 2), (2, 0)).algorithm(algorithm)), 2.828);
    }
}

#[test]
fn a_large_unit_keeps_its_body_out_of_walls() {
    let map = map("....../....../...#../....../......", Movement::eight().corners(Corners::Cut));
    let query = Query::new((0, 1), (4, 1)).unit_size(2);
    for algorithm in EXACT {
        let path = path(&map, query.clone().algorithm(algorithm));
        assert_costs(&path, 4.828);
        assert!(path.iter().any(|cell| cell.y == 0));
    }
    assert!(path(&map, query.algorithm(Algorithm::ThetaStar)).cost() > 4.0);
    assert!(map.line_of_sight((0, 1), (4, 1), 1).unwrap() && !map.line_of_sight((0, 1), (4, 1), 2).unwrap());
}

#[test]
fn terrain_counts() {
    let map = Map::from_rows_with(&[[1.0, 9.0, 1.0], [1.0, 1.0, 1.0]], |&cost| cost).unwrap();
    assert_costs(&path(&map, Query::new((0, 0), (2, 0))), 2.828);
}

#[test]
fn a_walled_in_goal_needs_no_search_even_after_edits() {
    let mut map = open(200, 200, Movement::four());
    map.paint((99, 99), (101, 101), |cell| cell == (100, 100).into()).unwrap();
    for door_open in [false, true, false] {
        map.set((100, 99), door_open).unwrap();
        let outcome = map.find((0, 0), (100, 100)).unwrap();
        assert_eq!((outcome.is_found(), outcome.engine == Engine::Regions), (door_open, !door_open));
        assert_eq!(map.region_count(), Some(if door_open { 1 } else { 2 }));
    }
    let nearest = find(&map, Query::new((0, 0), (100, 100)).nearest(true));
    assert!(nearest.status == Status::Nearest && nearest.expanded < 100, "{nearest:?}");
}

#[test]
fn short_steps_travel_and_long_steps_arrive() {
    let along = |step: f64, goal: i32, wall: i32| {
        let world = World::new(Movement::four().step_size(step)).unwrap();
        let outcome = find(&world.cells(|cell| cell.x != wall), Query::new((0, 0), (goal, 0)).max_expansions(500));
        outcome.path.map(|path| (path.cost(), path.positions().map(|at| at[0]).collect::<Vec<_>>()))
    };
    assert_eq!(along(0.5, 3, -9), Some((3.0, vec![0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0])));
    assert_eq!(along(5.0, 12, -9), Some((12.0, vec![0.0, 5.0, 10.0, 12.0])));
    assert_eq!((along(5.0, 12, 7), along(5.0, 12, 11)), (None, None));
}

#[test]
fn a_limit_of_exactly_enough_is_enough() {
    let (map, query) = (open(9, 1, Movement::four()), Query::new((0, 0), (3, 0)).algorithm(Algorithm::AStar));
    let reason = |query: Query| find(&map, query).reason;
    assert_eq!(
        [query.clone().max_steps(3), query.clone().max_cost(3.0), query.clone().max_expansions(3)].map(reason),
        [None; 3]
    );
    let short = [query.clone().max_steps(2), query.clone().max_cost(2.99), query.clone().max_expansions(2)];
    assert_eq!(short.map(reason), [Reason::Steps, Reason::Cost, Reason::Expansions].map(Some));

    let partial = find(&map, query.max_cost(2.0).nearest(true));
    assert_eq!((partial.status, partial.path, partial.partial.unwrap().end()), (Status::Limit, None, (2, 0).into()));
}

#[test]
fn a_hopeless_search_of_an_endless_world_ends() {
    let world = World::new(Movement::eight()).unwrap();
    let outcome = find(&world.cells(|cell| cell.x != 5), Query::new((-3, -3), (9, 0)));
    assert_eq!((outcome.status, outcome.expanded), (Status::Limit, limits::DEFAULT_WORLD_EXPANSIONS));
}

#[test]
fn a_world_is_asked_about_each_nearby_cell_once() {
    let (world, asked) = (World::new(Movement::eight()).unwrap(), std::cell::RefCell::new(Vec::new()));
    let scene = world.cells(|cell| {
        asked.borrow_mut().push(cell);
        true
    });
    assert_eq!(path(&scene, Query::new((-1_000_020, 0), (-1_000_000, 0))).cost(), 20.0);
    let mut asked = asked.take();
    let count = asked.len();
    asked.sort();
    asked.dedup();
    assert!(asked.len() == count && count < 100, "{count} reads");
}

#[test]
fn knights_and_teleports_get_a_tight_estimate() {
    let walk = [(1, 0), (-1, 0), (0, 1), (0, -1)];
    let blink = walk.map(|(x, y)| Offset::from((5 * x, 5 * y)).leap().cost(2.0));
    for movement in [Movement::knight(), Movement::offsets(walk.map(Offset::from).into_iter().chain(blink))] {
        let map = open(300, 300, movement);
        for goal in [(290, 180), (287, 293), (12, 244), (3, 1)] {
            let query = Query::new((150, 150), goal);
            let (guided, blind) = (find(&map, query.clone()), find(&map, query.algorithm(Algorithm::Dijkstra)));
            assert!(guided.expanded * 20 < blind.expanded, "{} against {}", guided.expanded, blind.expanded);
            assert_costs(&guided.path.unwrap(), blind.cost().unwrap());
        }
    }
}

#[test]
fn a_long_maze_overflows_nothing() {
    let snake = |cell: Point| cell.y % 2 == 0 || cell.x == if cell.y % 4 == 1 { 1000 } else { 0 };
    let steps = 1001.0 * 500.0 + 1000.0 + 500.0;
    let mut plain = Map::from_fn([1001, 1001], snake).unwrap();
    for algorithm in EXACT {
        assert_eq!(path(&plain, Query::new((0, 0), (1000, 1000)).algorithm(algorithm)).cost(), steps);
    }
    plain.prepare();
    assert_eq!(path(&plain, Query::new((0, 0), (1000, 1000))).cost(), steps);
    let dear = Map::from_fn([1001, 1001], |cell| snake(cell).then_some(10_000.0)).unwrap();
    assert_eq!(path(&dear, Query::new((0, 0), (1000, 1000))).cost(), steps * 10_000.0);
}

#[test]
fn a_vast_distance_to_stop_within_overflows_nothing() {
    let offsets =
        [Offset::from((65, -1)), Offset::from((-4096, -4096)).cost(0.01).leap(), Offset::from((0, -300)).leap()];
    assert_eq!(
        path(&open(3, 1, Movement::offsets(offsets)), Query::to_any((0, 0), [(2, 0), (0, 0)]).within(3e9)).cost(),
        0.0
    );
}

#[test]
fn paths_reverse_append_and_notice_edits() {
    let mut map = Map::from_rows_with(&[[5.0, 1.0, 2.0, 1.0]], |&cost| cost).unwrap();
    let mut there = path(&map, Query::new((0, 0), (2, 0)));
    assert!(there.clone().append(&path(&map, Query::new((1, 0), (3, 0)))).is_err());
    there.append(&path(&map, Query::new((2, 0), (3, 0)))).unwrap();
    assert_eq!(there, path(&map, Query::new((0, 0), (3, 0))));
    there.reverse();
    assert_eq!((there.cost(), &there), (8.0, &path(&map, Query::new((3, 0), (0, 0)))));

    map.set((1, 0), 4.0).unwrap();
    assert_eq!(map.price(&there).unwrap(), Some(11.0));
    map.set_edge((1, 0), (2, 0), Edge::OneWay).unwrap();
    assert!(!map.is_path_open(&there).unwrap());
    assert!(map.is_connected((0, 0), (3, 0)).unwrap() && !map.is_connected((3, 0), (0, 0)).unwrap());
}

#[test]
fn an_observer_sees_the_textbook_numbers() {
    let (map, mut events) = (open(3, 2, Movement::eight().step_costs(10.0, 14.0)), Vec::new());
    let query = Query::new((0, 0), (2, 1)).algorithm(Algorithm::AStar).exhaustive(true);
    Finder::new().find_observed(&map, &query, |event| events.push(event)).unwrap();
    let about = |cell: (i32, i32)| {
        events.iter().filter(move |event| event.at == cell.into()).map(|e| (e.kind, e.g, e.h, e.parent))
    };
    assert!(about((0, 0)).eq([(EventKind::Opened, 0.0, 24.0, None), (EventKind::Closed, 0.0, 24.0, None)]));
    assert!(about((0, 1)).eq([(EventKind::Opened, 10.0, 20.0, Some((0, 0).into()))]));
    assert_eq!(events.last().map(|event| (event.kind, event.f())), Some((EventKind::Closed, 24.0)));
}

#[test]
fn the_index_keeps_to_its_budget() {
    let mut map = Map::from_fn([120, 120], |cell| cell.x % 7 > 1 || cell.y % 9 > 2).unwrap();
    let mut fractions = Vec::new();
    assert_eq!(map.prepare_with(&IndexBudget::default(), |fraction| fractions.push(fraction)), IndexKind::Labels);
    assert!(fractions.len() > 2 && fractions.is_sorted() && fractions.last() == Some(&1.0), "{fractions:?}");

    let little_work = IndexBudget { work: Some(5_000_000), ..IndexBudget::default() };
    assert_eq!(map.prepare_with(&little_work, |_| {}), IndexKind::Landmarks);
    for memory in [0, 100_000, 600_000, 1_000_000] {
        map.prepare_with(&IndexBudget { memory, ..IndexBudget::default() }, |_| {});
        assert!(map.index_memory() <= memory && (memory < 600_000 || map.is_prepared()));
    }
}

#[test]
fn a_blocked_start_is_an_open_flank_for_a_cheap_diagonal() {
    let mut map = map(".#/#.", Movement::eight().corners(Corners::Cut).step_costs(0.5, 0.25));
    map.set((1, 1), 3.0).unwrap();
    assert_eq!(map.find((1, 0), (1, 1)).unwrap().cost(), Some(1.25));
}

#[test]
fn a_portal_on_the_way_is_not_priced_as_a_shorter_last_step() {
    // No whole step leaves the start, so the portal is the only way on.
    let mut map = map("../#./#./#./#.", Movement::four().step_size(2.0));
    map.add_portal((0, 0), (1, 0), 50.0).unwrap();
    let path = find(&map, Query::new((0, 0), (1, 4))).path.unwrap();
    assert_eq!((path.cost(), map.price(&path).unwrap()), (54.0, Some(54.0)));
}

#[test]
fn the_nearest_needs_no_more_expansions_for_having_a_limit() {
    for cost in [Cell::Wall, Cell::Open(5.0)] {
        let mut map = Map::open([100, 100]).unwrap();
        map.fill((43, 43), (57, 57), cost).unwrap();
        let (mut finder, query) = (Finder::new(), Query::new((2, 2), (50, 50)).nearest(true));
        let free = finder.find(&map, &query).unwrap();
        let limited = finder.find(&map, &query.clone().max_expansions(200)).unwrap();
        assert_eq!(limited.status, free.status);
        assert!((limited.cost().unwrap() - free.cost().unwrap()).abs() < 1e-6);
        let cut_short = finder.find(&map, &query.max_expansions(1)).unwrap();
        assert_eq!(
            (cut_short.status, cut_short.partial.map(|path| path.start())),
            (Status::Limit, Some((2, 2).into()))
        );
    }
}

#[test]
fn laps_down_an_axial_map_count_towards_a_distance() {
    let map = Map::open([60, 10]).unwrap().with_movement(Movement::hex(HexLayout::Axial)).unwrap();
    let (map, query) = (map.with_wrap(&[Axis::Y]).unwrap(), Query::new((41, 1), (1, 1)).within(35.0));
    assert_eq!(Finder::new().find(&map, &query).unwrap().cost(), Some(0.0));
}

#[test]
fn long_moves_of_extreme_costs_do_not_overflow_the_estimate() {
    let moves = [((-300, -4096), 0.01), ((-1, 0), 10_000.0), ((-300, 65), 10_000.0)];
    let moves = Movement::offsets(moves.map(|(to, cost)| Offset::from(to).leap().cost(cost)));
    assert_eq!(
        Map::open([4, 4]).unwrap().with_movement(moves).unwrap().find((3, 0), (1, 0)).unwrap().cost(),
        Some(20_000.0)
    );
}

#[test]
fn a_jump_from_beside_one_thin_wall_stops_at_another() {
    let mut map = Map::open([9, 9]).unwrap();
    map.set_edge((1, 0), (1, 1), Edge::Wall).unwrap();
    (0..8).for_each(|y| map.set_edge((5, y), (6, y), Edge::Wall).unwrap());
    let cost = map.find((1, 2), (8, 3)).unwrap().cost().unwrap();
    assert!((cost - (6.0 + 6.0 * 2f64.sqrt())).abs() < 1e-9, "{cost}");
}
