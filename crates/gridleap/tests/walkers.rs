//! What walkers, chunks and actions promise beyond the shortest path, which the oracle checks.

use gridleap::Action::{Climb, Drop, Leap, Portal, Step, Wrap};
use gridleap::*;
use std::cell::RefCell;

fn walking(walker: Walker) -> Movement {
    Movement::eight().walker(walker)
}

/// A plain with a house whose roof is three blocks up.
fn is_air(cell: Point) -> bool {
    cell.z >= if (100..108).contains(&cell.x) && (100..108).contains(&cell.y) { 4 } else { 1 }
}

fn village(depth: u32) -> Result<Map> {
    Map::from_fn([200, 200, depth], is_air)?.with_movement(walking(Walker::default()))
}

#[test]
fn a_roof_is_answered_without_flooding_and_a_block_makes_it_reachable() -> Result<()> {
    let (mut map, mut finder, roof) = (village(8)?, Finder::new(), (103, 103, 4));
    map.add_portal((0, 0, 1), (9, 9, 1), 1.0)?;
    let plain = || Query::new((5, 5, 1), roof);
    let near = Query::to_any((5, 5, 1), [roof, (104, 104, 4)]).within(1.5);
    let queries = [plain(), near, plain().turn_cost(0.5), plain().fewest_turns(true), plain().points_per_round(6.0)];
    for query in &queries {
        let outcome = finder.find(&map, query)?;
        assert!(outcome.reason == Some(Reason::CutOff) && outcome.expanded < 1500, "{outcome:?}");
    }
    assert!(map.is_connected(roof, (5, 5, 1))?);
    map.fill((98, 103, 1), (99, 103, 1), false)?;
    assert!(!map.is_connected((5, 5, 1), roof)?);
    map.set((99, 103, 2), false)?;
    for query in &queries {
        assert_eq!(finder.find(&map, query)?.actions().iter().filter(|&&action| action == Climb).count(), 3);
    }
    Ok(())
}

#[test]
fn memory_follows_the_places_and_not_the_air() -> Result<()> {
    let taken = |depth: u32| {
        let (map, mut finder) = (village(depth)?, Finder::new());
        let cells = map.memory();
        map.warm_up();
        finder.find(&map, &Query::new((0, 0, 1), (199, 199, 1)))?;
        Result::<_>::Ok(map.memory() - cells + finder.memory())
    };
    assert_eq!(taken(8)?, taken(64)?);
    Ok(())
}

#[test]
fn a_chunk_is_asked_for_once_until_it_changes() -> Result<()> {
    let mut world = World::new(walking(Walker::default()))?.with_chunk_size([8, 8, 8])?;
    let (asked, missing) = (RefCell::new(Vec::new()), RefCell::new(Some(Point::new(2, 0, 0))));
    let load = |chunk: Point| {
        asked.borrow_mut().push(chunk);
        (Some(chunk) != *missing.borrow()).then(|| Chunk::new([chunk.z >= 0; 512])).transpose()
    };
    let (mut finder, query) = (Finder::new(), Query::new((0, 0, 0), (40, 0, 0)));
    assert!(finder.distance(&world.chunks(load), &query)? > Some(40.0), "an unloaded chunk is a wall");
    asked.take();
    missing.take();
    assert!(finder.distance(&world.chunks(load), &query)? > Some(40.0) && asked.borrow().is_empty());
    world.mark_chunk_changed((2, 0, 0));
    assert_eq!(finder.distance(&world.chunks(load), &query)?, Some(40.0));
    assert_eq!(asked.take(), [Point::new(2, 0, 0), Point::new(2, 0, -1)], "the ground under it is new too");

    let flat = World::new(Movement::four())?;
    let streets = flat.chunks(|_| Chunk::new((0..256).map(|cell| cell < 16 || cell % 16 == 0)).map(Some));
    assert_eq!(finder.distance(&streets, &Query::new((0, 4), (-16, 4)))?, Some(24.0));
    Ok(())
}

#[test]
fn a_walker_does_not_hop_where_it_can_walk() -> Result<()> {
    let hopper = Walker { gap: 3, ..Walker::default() };
    let map = village(8)?.with_movement(Movement::four().walker(hopper))?;
    assert_eq!(map.find((0, 0, 1), (90, 70, 1))?.actions(), [Step; 160]);
    Ok(())
}

#[test]
fn an_avoided_cell_is_ground_only_if_it_is_solid() -> Result<()> {
    let level = Map::from_text(".....\n.....\n.....\n.....\n##.##\n#####")?;
    let (start, goal, mob, lava, floor) = ((0, 3), (4, 3), (1, 3), (2, 4), (3, 4));
    let cost = |gap: u32, avoided: (i32, i32)| {
        let level = level.clone().with_movement(walking(Walker { gap, ..Walker::default() }))?;
        let cost = Finder::new().distance(&level, &Query::new(start, goal).avoid([avoided]))?;
        let field = Finder::new().spread(&level, &Spread::to_goals([goal]).avoid([avoided]))?;
        assert_eq!(field.on(&level)?.cost(start)?.is_some(), cost.is_some());
        Result::<_>::Ok(cost)
    };
    assert_eq!([cost(0, mob)?, cost(0, lava)?], [None; 2], "it has no way past without a jump");
    assert_eq!([cost(1, lava)?, cost(1, floor)?], [Some(4.0); 2]);
    Ok(())
}

#[test]
fn a_field_leads_a_walker_out_of_an_avoided_cell() -> Result<()> {
    let level = Map::from_text("....\n....\n####")?.with_movement(walking(Walker::default()))?;
    for avoided in [(1, 1), (1, 0)] {
        let field = Finder::new().spread(&level, &Spread::to_goals([(3, 1)]).avoid([avoided]))?;
        let field = field.on(&level)?;
        assert_eq!([field.cost((0, 1))?, field.cost((1, 1))?], [None, Some(2.0)]);
    }
    Ok(())
}

#[test]
fn actions_follow_a_path_through_all_that_is_done_to_it() -> Result<()> {
    let mut ring = Map::from_text("..#..#..")?.with_wrap(&[Axis::X])?;
    ring.add_portal((1, 0), (3, 0), 1.0)?;
    let mut path = ring.find((6, 0), (4, 0))?.path.unwrap();
    assert!(path.actions().eq([Step, Wrap, Step, Portal, Step]));
    assert!(ring.rest_of(&path, 2)?.unwrap().actions().eq([Step, Portal, Step]));
    let smooth = Finder::new().find(&ring, &Query::new((0, 0), (4, 0)).smooth(true))?;
    assert_eq!(smooth.actions(), [Step, Portal, Step]);
    path.reverse();
    path.append(&ring.find((6, 0), (0, 0))?.path.unwrap())?;
    assert!(path.actions().eq([Step, Portal, Step, Wrap, Step, Step, Wrap]));
    let mut words = Vec::new();
    path.to_words(&mut words);
    assert_eq!(Path::from_words(&words)?, path);

    let level = Map::from_text(".....\n.....\n....#\n#.###")?;
    let mut path = level.with_movement(walking(Walker::default()))?.find((3, 2), (4, 1))?.path.unwrap();
    path.reverse();
    assert!(path.actions().eq([Drop]));

    let moves = |movement: Movement, goal: (i32, i32)| Map::open([9, 9])?.with_movement(movement)?.find((0, 0), goal);
    assert_eq!(moves(Movement::knight(), (2, 4))?.actions(), [Leap; 2]);
    assert_eq!(moves(Movement::staggered(HexLayout::OddR, true), (1, 2))?.actions(), [Step; 2]);
    Ok(())
}

#[test]
fn what_makes_no_sense_is_refused_by_name() -> Result<()> {
    let (walker, flat) = (Walker::default, || Map::open([9, 9]));
    let refused = |result: Result<Map>| result.and_then(|map| map.find((0, 0), (1, 1))).unwrap_err().to_string();
    let with = |movement: Movement| refused(flat().and_then(|map| map.with_movement(movement)));
    let asked = |query: Query| {
        let map = flat().unwrap().with_movement(walking(walker())).unwrap();
        Finder::new().find(&map, &query).unwrap_err().to_string()
    };
    let in_world = |world: World, chunk: usize| {
        let scene =
            if chunk == 0 { world.cells(|_| true) } else { world.chunks(|_| Chunk::new(vec![true; chunk]).map(Some)) };
        Finder::new().find(&scene, &Query::new((0, 0, 0), (5, 0, 0))).unwrap_err().to_string()
    };
    let (query, mut fenced) = (|| Query::new((0, 0), (1, 1)), flat()?.with_movement(walking(walker()))?);
    fenced.set_edge((0, 0), (1, 0), Edge::Wall)?;
    for (message, cause) in [
        (with(walking(Walker { height: 0, ..walker() })), "a walker's height is 0"),
        (with(walking(Walker { drop: 4000, gap: 9, ..walker() })), "past the limit"),
        (with(walking(Walker { up: Some(Up::Z), ..walker() })), "`up` is z cannot be used with a flat map"),
        (with(Movement::knight().walker(walker())), "a walker cannot be used with a knight's moves"),
        (with(walking(walker()).step_size(0.5)), "a walker cannot be used with a step size"),
        (refused(flat()?.with_movement(walking(walker()))?.with_wrap(&[Axis::Y])), "wrapping along its `up`"),
        (refused(Ok(fenced)), "a walker cannot be used with thin walls"),
        (asked(query().unit_size(2)), "cannot be used with a walker"),
        (asked(query().smooth(true)), "smoothing cannot be used with a walker"),
        (asked(query().algorithm(Algorithm::JumpPoint)), "cannot be used with a walker"),
        (in_world(World::new(walking(Walker { ladders: vec![1], ..walker() }))?, 0), "not read in chunks"),
        (in_world(World::new(walking(walker()))?, 7), "has 7 cells, but must have 4096"),
        (World::new(Movement::four())?.with_chunk_size([0, 4]).unwrap_err().to_string(), "a chunk's size is 0x4"),
    ] {
        assert!(message.contains(cause), "{message}");
    }
    Ok(())
}

#[test]
fn a_world_that_its_bounds_make_deep_has_deep_chunks() -> Result<()> {
    let deepened = |world: World| world.with_bounds((0, 0, 0), (31, 31, 31)).map(|world| world.chunk_size());
    assert_eq!(deepened(World::new(Movement::default())?)?, [16, 16, 16]);
    assert_eq!(deepened(World::new(Movement::default())?.with_chunk_size([8, 4])?)?, [8, 4, 1]);
    Ok(())
}
