//! A staggered map is a square map turned by 45 degrees, and must give the same answers.

use gridleap::{Cell, Corners, Edge, Finder, Heuristic, HexLayout, Inspect, Map, Movement, Path, Point, Query};

const SIDE: i32 = 10;

/// Where a diamond lies on the square map.
fn turned(layout: HexLayout, cell: Point) -> Point {
    let by_rows = matches!(layout, HexLayout::OddR | HexLayout::EvenR);
    let (along, row) = if by_rows { (cell.x, cell.y) } else { (cell.y, cell.x) };
    let pushed = if matches!(layout, HexLayout::OddR | HexLayout::OddQ) { row % 2 } else { -(row % 2) };
    let across = 2 * along + pushed;
    ((across + row) / 2 + SIDE, (row - across) / 2 + 2 * SIDE).into()
}

#[test]
fn diamonds_answer_as_turned_squares_do() {
    let (mut random, mut finder) = (fastrand::Rng::with_seed(1), Finder::new());
    for round in 0..480 {
        let layout = [HexLayout::OddR, HexLayout::EvenR, HexLayout::OddQ, HexLayout::EvenQ][round % 4];
        let corners = [Corners::Avoid, Corners::Cut, Corners::Tunnel][round % 3];
        let (diagonals, rough) = (random.bool(), random.bool());
        let (straight, diagonal) = random.choice([(1.0, 2f64.sqrt()), (10.0, 14.0), (0.5, 0.25), (1.0, 3.0)]).unwrap();
        let rules = |movement: Movement| movement.corners(corners).step_costs(straight, diagonal);
        let mut diamonds = Map::open([SIDE as u32; 2]).unwrap();
        diamonds.set_movement(rules(Movement::staggered(layout, diagonals))).unwrap();
        let mut squares = Map::from_fn([4 * SIDE as u32; 2], |_| false).unwrap();
        squares.set_movement(rules(if diagonals { Movement::eight() } else { Movement::four() })).unwrap();
        for at in diamonds.bounds().cells() {
            let cost = if rough { f64::from(random.u8(1..4)) } else { 1.0 };
            let cell = if random.u8(0..3) == 0 { Cell::Wall } else { Cell::Open(cost) };
            diamonds.set(at, cell).unwrap();
            squares.set(turned(layout, at), cell).unwrap();
        }
        if round % 5 == 0 {
            diamonds.prepare();
        }
        for _ in 0..20 {
            let [start, goal] = [(); 2].map(|()| Point::from((random.i32(0..SIDE), random.i32(0..SIDE))));
            let (nearest, within) = (random.bool(), random.choice([0.0, 0.0, 1.0, 1.5, 3.0]).unwrap());
            let ask = |start, goal| Query::new(start, goal).nearest(nearest).within(within);
            let heuristic = random.choice([Heuristic::Auto, Heuristic::Auto, Heuristic::Euclidean]).unwrap();
            let found = finder.find(&diamonds, &ask(start, goal).heuristic(heuristic)).unwrap();
            let wanted = finder.find(&squares, &ask(turned(layout, start), turned(layout, goal))).unwrap();
            let case = format!("round {round}, {start} to {goal}: {found:?}, not {wanted:?}");
            assert_eq!(found.status, wanted.status, "{case}");
            let (Some(path), Some(cost)) = (&found.path, wanted.cost()) else { continue };
            assert!(!found.shortest || (path.cost() - cost).abs() <= 1e-5 * cost, "{case}");
            assert!((diamonds.price(path).unwrap().unwrap() - path.cost()).abs() < 1e-6, "{case}");
            let cells: Vec<_> = path.iter().map(|cell| turned(layout, cell)).collect();
            let step = |pair: &[Point]| f64::from(pair[1].x - pair[0].x).hypot(f64::from(pair[1].y - pair[0].y));
            assert!((cells.windows(2).map(step).sum::<f64>() - path.length()).abs() < 1e-9, "{case}");
            let mut words = vec![];
            path.to_words(&mut words);
            assert_eq!(&Path::from_words(&words).unwrap(), path);
        }
    }
}

#[test]
fn what_diamonds_cannot_honour_is_refused() {
    let movement = Movement::staggered(HexLayout::OddR, true);
    let mut map = Map::open([5, 8]).unwrap().with_movement(movement.clone()).unwrap();
    let errors = [
        map.set_edge((0, 0), (0, 1), Edge::Wall).err(),
        map.set_movement(movement.step_size(2.0)).err(),
        map.line_of_sight((0, 0), (3, 3), 1).err(),
        Finder::new().find(&map, &Query::new((0, 0), (3, 3)).unit_size(2)).err(),
        Finder::new().find(&map, &Query::new((0, 0), (3, 3)).smooth(true)).err(),
    ];
    for error in errors {
        assert!(error.unwrap().to_string().contains("staggered"));
    }
}
