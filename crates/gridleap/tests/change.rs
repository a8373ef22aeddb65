//! Fields and paused searches on large maps that are edited, and two peers of a lockstep game.

use fastrand::Rng;
use gridleap::*;

/// Corridors that wind from the top left to the bottom, with pillars in them.
fn winding(side: i32) -> Map {
    let is_open = |Point { x, y, .. }| match y % 8 {
        7 => x == if y % 16 == 7 { side - 1 } else { 0 },
        row => (x + 5 * row) % 7 != 3 || row % 3 != 1,
    };
    Map::from_fn([side as u32; 2], is_open).unwrap()
}

/// Gives the outcome, the slices that it took and the search's restarts.
fn sliced(map: &mut Map, query: &Query, mut edit: impl FnMut(&mut Map, u32)) -> (Outcome, u32, u32) {
    let mut search = Finder::new().search(map, query).unwrap();
    for slice in 1..100_000 {
        if let Some(outcome) = search.advance(map, 100).unwrap() {
            return (outcome, slice, search.restarts());
        }
        edit(map, slice);
    }
    panic!("the search does not end")
}

fn toggling(cell: (i32, i32)) -> impl FnMut(&mut Map, u32) {
    move |map, slice| map.set_open(cell, slice / 3 % 2 == 0).unwrap()
}

#[test]
fn tables_and_long_paths_in_parts_change_no_outcome() {
    let plain = winding(600);
    let mut muddy = plain.clone();
    muddy.paint((0, 0), (599, 599), |cell| plain.is_open(cell).then_some(f64::from(1 + cell.x / 9 % 3))).unwrap();
    let query = Query::new((0, 0), (300, 596));
    for map in [plain, muddy] {
        for query in [query.clone(), query.clone().smooth(true), query.clone().algorithm(Algorithm::AStar)] {
            let blocking = Finder::new().find(&map, &query).unwrap();
            let path = blocking.path.as_ref().unwrap();
            assert!(path.waypoints().len() > 100 && (map.price(path).unwrap().unwrap() - path.cost()).abs() < 1e-6);
            assert_eq!(sliced(&mut map.clone(), &query, |_, _| {}).0, blocking);
        }
    }
}

#[test]
fn tables_that_are_half_built_follow_edits() {
    for seed in 0..12 {
        let (mut map, mut rng) = (winding(300), Rng::with_seed(seed));
        let query = Query::new((0, 0), (150, 20)).unit_size(1 + seed as u32 % 2).nearest(true);
        let edit = |map: &mut Map, slice| {
            let cell = (rng.i32(0..300), rng.i32(0..300));
            map.fill(cell, (299.min(cell.0 + 3), cell.1), slice >= 400 || rng.bool()).unwrap();
        };
        sliced(&mut map, &query, edit);
        for goal in (0..20).map(|_| (rng.i32(0..300), rng.i32(0..300))) {
            let query = Query::new((0, 0), goal).unit_size(1 + seed as u32 % 2);
            assert_eq!(Finder::new().find(&map, &query).unwrap(), Finder::new().find(&map.clone(), &query).unwrap());
        }
        assert_eq!(map.region_count(), map.clone().region_count());
    }
}

#[test]
fn a_search_goes_on_past_a_door_that_it_never_comes_to() {
    let mut map = winding(400);
    map.warm_up();
    for algorithm in [Algorithm::Auto, Algorithm::AStar] {
        let query = Query::new((0, 0), (200, 200)).algorithm(algorithm);
        let undisturbed = sliced(&mut map, &query, |_, _| {});
        assert!(undisturbed.1 > 10);
        assert_eq!(sliced(&mut map, &query, toggling((200, 300))), undisturbed);
    }
}

#[test]
fn a_search_ends_whatever_is_edited() {
    let query = Query::new((0, 0), (100, 196));
    // A cell that the search passes, and the only way down.
    for (door, most_restarts) in [((101, 3), 3), ((199, 7), 20)] {
        let mut map = winding(200);
        let (outcome, _, restarts) = sliced(&mut map, &query, toggling(door));
        assert!(restarts <= most_restarts, "{restarts}");
        let [cost, best] = [outcome, Finder::new().find(&map, &query).unwrap()].map(|it| it.cost().unwrap_or(0.0));
        assert!((cost - best).abs() < 1e-3, "{cost} {best}");
    }
}

#[test]
fn a_field_in_slices_ends_under_steady_edits() {
    let (mut map, mut rng) = (winding(200), Rng::with_seed(1));
    let mut field = Finder::new().start_spread(&map, &Spread::to_goals([(0, 0)])).unwrap();
    let slices = (1..10_000).find(|_| {
        map.set_open((rng.i32(1..199), 8 * rng.i32(0..25)), rng.bool()).unwrap();
        field.advance(&map, 500).unwrap()
    });
    assert!(slices.is_some_and(|slices| slices > 20), "{slices:?}");
    assert!(field.on(&map).unwrap().cells().eq(map.field([(0, 0)]).unwrap().on(&map).unwrap().cells()));
}

#[test]
fn a_repair_redoes_only_what_an_edit_bears_on() {
    let mut map = Map::open([300, 300]).unwrap();
    let mut field = map.field([(0, 0)]).unwrap();
    let before = field.clone();
    map.set((200, 90), false).unwrap();
    assert!(field.advance(&map, 100).unwrap());
    assert!(before.on(&map).is_err() && field.on(&map).unwrap().cost((200, 90)).unwrap().is_none());
}

#[test]
fn a_small_field_with_long_moves_stays_small_when_repaired() -> Result<()> {
    let leaps = [(1, 0), (0, 1), (4096, 4096)].map(|delta| Offset::from(delta).cost(1.0).leap());
    let (mut world, wall) = (World::new(Movement::offsets(leaps))?, std::cell::Cell::new(Point::new(-1, 0, 0)));
    let (is_open, spread) = (|cell: Point| cell != wall.get(), Spread::to_goals([(0, 0)]).max_cost(3.0));
    let mut field = Finder::new().spread(&world.cells(is_open).key(1), &spread)?;
    wall.set(Point::new(0, -1, 0));
    world.mark_chunk_changed((-1, 0));
    world.mark_chunk_changed((0, -1));
    let scene = world.cells(is_open).key(1);
    field.update(&scene)?;
    let costs = [(-2, 0), (0, -2), (-4097, -4096)].map(|cell| field.on(&scene).unwrap().cost(cell).unwrap());
    assert_eq!(costs, [Some(2.0), None, Some(2.0)]);
    assert!(field.memory() < 1 << 20, "{} bytes", field.memory());
    Ok(())
}

#[test]
fn moves_that_lap_a_small_map_many_times_leave_a_repair_small() -> Result<()> {
    let leaps = [(1, 0), (0, 4096)].map(|delta| Offset::from(delta).cost(1.0).leap());
    let mut map = Map::open([3, 3])?.with_movement(Movement::offsets(leaps))?.with_wrap(&[Axis::X, Axis::Y])?;
    let mut field = map.field([(2, 1)])?;
    map.set((1, 1), false)?;
    field.update(&map)?;
    assert_eq!((field.on(&map)?.cost((0, 1))?, field.on(&map)?.cost((2, 0))?), (Some(5.0), Some(1.0)));
    assert!(field.memory() < 1 << 20, "{} bytes", field.memory());
    Ok(())
}

#[test]
fn prepare_ends_no_field_and_no_search() {
    let mut map = winding(100);
    let (field, query) = (map.field([(0, 0)]).unwrap(), Query::new((0, 0), (50, 96)).algorithm(Algorithm::AStar));
    let prepare = |map: &mut Map, slice| _ = (slice == 5).then(|| map.prepare());
    assert_eq!(sliced(&mut map, &query, prepare).2, 0);
    assert!(map.is_prepared() && field.on(&map).is_ok());
}

/// One peer also asks questions of its own, as for a player's cursor.
#[test]
fn two_peers_of_a_lockstep_game_stay_alike() {
    let play = |is_curious: bool| {
        let (mut map, mut finder, mut rng, mut seen) = (winding(240), Finder::new(), Rng::with_seed(7), Vec::new());
        map.warm_up();
        let cell = |rng: &mut Rng| Point::new(rng.i32(1..239), 8 * rng.i32(0..30) + rng.i32(0..7), 0);
        let mut field = finder.spread(&map, &Spread::to_goals([(0, 0)])).unwrap();
        for frame in 0..1500 {
            if frame % 7 == 0 {
                map.set_open(cell(&mut rng), rng.bool()).unwrap();
            }
            if frame % 300 == 0 {
                field.add_goal(cell(&mut rng), -rng.f64()).unwrap();
            }
            if is_curious {
                finder.find(&map, &Query::new((0, 0), (frame % 240, 232))).unwrap();
                field.update(&map).unwrap();
            }
            if !finder.is_searching() {
                finder.start(&map, &Query::new(cell(&mut rng), cell(&mut rng))).unwrap();
            }
            if let Some(outcome) = finder.advance(&map, 300).unwrap() {
                field.update(&map).unwrap();
                seen.push((frame, outcome, field.on(&map).unwrap().path(cell(&mut rng)).unwrap()));
            }
        }
        seen
    };
    let (quiet, curious) = (play(false), play(true));
    assert!(quiet.len() > 10 && quiet == curious);
}

const _: () = {
    const fn threads_may_share<T: Send + Sync>() {}
    threads_may_share::<(Finder, Search, Field, Path)>();
};

#[test]
fn regions_follow_edits_at_the_ends_of_portals() {
    for (seed, corners) in (0..).zip([Corners::Avoid, Corners::Tunnel]) {
        let mut rng = Rng::with_seed(seed);
        // Each floor is cut into strips that only the stairs join, so most edits change no tile's pieces.
        let map = Map::from_fn([140, 40, 3], |cell| cell.x % 10 != 5).unwrap();
        let mut map = map.with_movement(Movement::eight().corners(corners)).unwrap();
        let stairs = [0; 20].map(|_| Point::new(rng.i32(0..140), rng.i32(0..40), rng.i32(0..2)));
        for (upper, lower) in stairs.map(|upper| (upper, upper + Point::new(0, 0, 1))) {
            map.add_portal(upper, lower, 1.0).unwrap();
            map.add_portal(lower, upper, 1.0).unwrap();
        }
        for _ in 0..300 {
            let cell = match rng.bool() {
                true => stairs[rng.usize(..stairs.len())] + Point::new(0, 0, rng.i32(0..2)),
                false => Point::new(rng.i32(0..140), rng.i32(0..40), rng.i32(0..3)),
            };
            map.set_open(cell, !map.is_open(cell)).unwrap();
            let mut rebuilt = map.clone();
            rebuilt.drop_tables();
            assert_eq!(map.region_count(), rebuilt.region_count(), "after {cell}");
        }
    }
}
