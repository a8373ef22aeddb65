//! Particular scenes, errors, and the hashes that hold every platform to the same moves.

use crate::generate::Case;
use crate::live::Game;
use gridleap::{CancelFlag, Edge, ErrorKind, Footprint, Map, Movement, Point, Result};
use gridleap_crowd::{Crowd, Failure, Planner, Status, plan_crowd};
use std::collections::BTreeSet;

fn four_way(text: &str) -> Map {
    Map::from_text(text).unwrap().with_movement(Movement::four()).unwrap()
}

fn crowd_at(map: &Map, cells: impl IntoIterator<Item = (i32, i32)>) -> (Crowd, Vec<usize>) {
    let mut crowd = Crowd::new(map).unwrap();
    let units = cells.into_iter().map(|cell| crowd.add(map, cell).unwrap()).collect();
    (crowd, units)
}

#[track_caller]
fn run(crowd: &mut Crowd, map: &Map, most_ticks: usize) -> Vec<(i32, i32)> {
    assert!((0..most_ticks).any(|_| crowd.step(map).unwrap() == 0), "{:?}", crowd.positions().collect::<Vec<_>>());
    crowd.positions().flatten().map(|cell| (cell.x, cell.y)).collect()
}

#[test]
fn idle_units_make_way_and_return() {
    let map = four_way("...#########\n............\n...#########");
    let (mut crowd, units) = crowd_at(&map, [(0, 0), (5, 1), (7, 1), (8, 1)]);
    crowd.send(&units[..1], (11, 1)).unwrap();
    assert_eq!(run(&mut crowd, &map, 150), [(11, 1), (5, 1), (7, 1), (8, 1)]);
}

#[test]
fn a_dead_end_is_refilled_in_the_opposite_order() {
    let map = four_way("...######\n.........\n...######");
    let (mut crowd, units) = crowd_at(&map, (3..9).map(|x| (x, 1)));
    let goals: Vec<_> = (3..9).rev().map(|x| (x, 1)).collect();
    crowd.send_each(&units, goals.clone()).unwrap();
    assert_eq!(run(&mut crowd, &map, 300), goals);
}

#[test]
fn two_groups_pass_through_one_corridor() {
    for (side, count) in [(1, 20), (2, 5)] {
        let is_open = |cell: Point| !(10..30).contains(&cell.x) || (4..4 + side).contains(&cell.y);
        let map = Map::from_fn([40, 10], is_open).unwrap();
        let profile = map.profile().with_footprint(Footprint::square(side as u32)).unwrap();
        let mut crowd = Crowd::new(profile.on(&map)).unwrap();
        for (from, to) in [(0, 36), (34, 2)] {
            let cells = (0..count).map(|n| (from + n / 10 * side, n % 10 * side));
            let units: Vec<_> = cells.map(|cell| crowd.add(&map, cell).unwrap()).collect();
            crowd.send(&units, (to, 4)).unwrap();
        }
        let ends = run(&mut crowd, &map, 400);
        assert!(
            ends[..count as usize].iter().all(|end| end.0 >= 30) && ends[count as usize..].iter().all(|end| end.0 < 10)
        );
    }
}

#[test]
fn some_large_units_go_round_a_choke_at_which_they_would_queue() -> Result<()> {
    let map = Map::from_fn([110, 70], |cell: Point| cell.x != 50 || [20, 21].contains(&cell.y) || cell.y >= 60)?;
    let profile = map.profile().with_footprint(Footprint::square(2))?;
    let mut crowd = Crowd::new(profile.on(&map))?;
    let units = (0..150).map(|n| crowd.add(&map, (n / 15 * 3, n % 15 * 3))).collect::<Result<Vec<_>>>()?;
    crowd.send(&units, (95, 20))?;
    let mut went_round = BTreeSet::new();
    for _ in 0..300 {
        crowd.step(&map)?;
        went_round.extend((60..70).filter_map(|y| crowd.unit_at((50, y)).unwrap()));
    }
    assert!((20..130).contains(&went_round.len()), "{}", went_round.len());
    assert!(run(&mut crowd, &map, 100).iter().all(|end| end.0 > 50));
    Ok(())
}

#[test]
fn a_group_takes_a_short_cut_that_opens_far_ahead() -> Result<()> {
    for ground in [1.0, 2.0] {
        let mut map = Map::from_fn([300, 300], |cell: Point| cell.x != 200 || cell.y == 299)?;
        map.set((0, 299), ground)?;
        let (mut crowd, units) = crowd_at(&map, [(0, 0), (0, 1)]);
        crowd.send(&units, (299, 0))?;
        crowd.step(&map)?;
        map.set_open((200, 0), true)?;
        run(&mut crowd, &map, 320);
    }
    Ok(())
}

#[test]
fn a_unit_that_is_cut_off_goes_near_and_then_on_when_the_door_opens() -> Result<()> {
    let mut map = four_way("....#..\n....#..");
    let (mut crowd, units) = crowd_at(&map, [(0, 0)]);
    crowd.send(&units, (6, 1))?;
    assert_eq!((run(&mut crowd, &map, 4), crowd.status(0)?), (vec![(3, 1)], Status::CutOff));
    map.set_open((4, 0), true)?;
    assert_eq!((crowd.step(&map)?, crowd.status(0)?), (1, Status::Moving));
    assert_eq!((run(&mut crowd, &map, 4), crowd.status(0)?), (vec![(6, 1)], Status::Arrived));
    Ok(())
}

#[test]
fn a_door_that_closes_on_a_unit_lets_it_out_towards_its_goal() -> Result<()> {
    let mut map = four_way(".....");
    let (mut crowd, units) = crowd_at(&map, [(2, 0)]);
    crowd.send(&units, (0, 0))?;
    map.set_open((2, 0), false)?;
    assert_eq!(run(&mut crowd, &map, 2), [(0, 0)]);
    Ok(())
}

#[test]
fn a_unit_that_is_sent_takes_the_cell_of_one_that_is_idle() -> Result<()> {
    let map = four_way("....\n#.##");
    let (mut crowd, _) = crowd_at(&map, [(0, 0), (3, 0)]);
    crowd.send(&[0], (3, 0))?;
    assert_eq!(run(&mut crowd, &map, 20), [(3, 0), (2, 0)]);
    Ok(())
}

#[test]
fn a_unit_is_not_pushed_through_a_one_way_edge_into_a_pit() -> Result<()> {
    let mut map = four_way(".....\n#.#.#");
    map.set_edge((1, 0), (1, 1), Edge::OneWay)?;
    let (mut crowd, units) = crowd_at(&map, [(1, 0), (0, 0)]);
    crowd.send_each(&units, [(0, 0), (4, 0)])?;
    assert_eq!(run(&mut crowd, &map, 100), [(0, 0), (4, 0)]);
    Ok(())
}

#[test]
fn terrain_guides_live_and_planned_routes() -> Result<()> {
    let mut map = Map::open([9, 5])?;
    map.fill((3, 0), (5, 3), 9.0)?;
    let (mut crowd, units) = crowd_at(&map, [(0, 0), (0, 1)]);
    crowd.send_each(&units, [(8, 0), (8, 1)])?;
    let mut visited = vec![];
    while crowd.step(&map)? > 0 {
        visited.extend(crowd.positions().flatten());
    }
    for effort in [0, 2] {
        let plan = Planner::new().effort(effort).plan_crowd(&map, [(0, 0), (0, 1)], [(8, 0), (8, 1)])?;
        assert_eq!(plan.lower_bound, 16);
        visited.extend(plan.paths.concat());
    }
    assert!(visited.len() > 50 && visited.iter().all(|&cell| map.get(cell).unwrap().cost() == Some(1.0)));
    Ok(())
}

#[test]
fn a_crowd_follows_its_maps_new_way_of_moving() -> Result<()> {
    let mut map = Map::open([5, 5])?;
    let (mut crowd, units) = crowd_at(&map, [(0, 0)]);
    crowd.send(&units, (4, 4))?;
    map.set_movement(Movement::four())?;
    assert_eq!((0..).position(|_| crowd.step(&map).unwrap() == 0), Some(7));
    Ok(())
}

#[test]
fn a_plan_spreads_units_that_share_a_goal_and_says_why_there_is_none() -> Result<()> {
    let map = four_way("....#.");
    let plan = plan_crowd(&map, [(1, 0), (0, 0)], [(3, 0); 2])?;
    assert_eq!(plan.paths.iter().map(|path| path[path.len() - 1].x).collect::<Vec<_>>(), [3, 2]);
    assert_eq!(plan_crowd(&map, [(0, 0), (1, 0)], [(3, 0); 2])?.cost, 4);
    let failure = |goals: [(i32, i32); 2]| plan_crowd(&map, [(0, 0), (1, 0)], goals).unwrap().failure;
    assert_eq!(failure([(0, 0), (4, 0)]), Some(Failure::GoalBlocked(1)));
    assert_eq!(failure([(5, 0), (2, 0)]), Some(Failure::CutOff(0)));
    assert_eq!(failure([(1, 0), (0, 0)]), Some(Failure::Impossible));
    Ok(())
}

#[test]
fn bad_input_is_an_error_that_names_the_cause() -> Result<()> {
    fn message<T>(result: Result<T>) -> String {
        result.err().expect("it is an error").to_string()
    }
    let map = four_way("..#");
    let (mut crowd, _) = crowd_at(&map, [(0, 0)]);
    assert_eq!(message(crowd.add(&map, (0, 0))), "the start 0,0 is taken by unit 0");
    assert_eq!(message(crowd.add(&map, (2, 0))), "the start 2,0 is a wall");
    assert_eq!(message(crowd.send(&[0], (3, 0))), "the goal 3,0 is off the map, which runs from 0,0 to 2,0");
    assert_eq!(message(crowd.send(&[0, 1], (1, 0))), "the crowd has no unit 1");
    assert_eq!(message(crowd.send_each(&[0], [(1, 0); 2])), "there are 1 units, but 2 goals");
    assert_eq!(message(crowd.step(&map.clone())), "the crowd belongs to another map");
    assert_eq!(run(&mut crowd, &map, 1), [(0, 0)]);
    assert_eq!(message(plan_crowd(&map, [(1, 0); 2], [(0, 0), (1, 0)])), "unit 1's start 1,0 is taken by unit 0");
    assert_eq!(message(plan_crowd(&map, [(2, 0)], [(0, 0)])), "unit 0's start 2,0 is a wall");
    assert!(
        message(Crowd::new(&map.clone().with_movement(Movement::knight())?)).starts_with("a crowd cannot be used with")
    );
    let flag = CancelFlag::new();
    flag.cancel();
    let cancelled = Planner::new().cancel_flag(Some(flag)).plan_crowd(&map, [(0, 0)], [(1, 0)]);
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);
    Ok(())
}

#[test]
fn the_moves_are_the_same_on_every_platform() {
    let mix =
        |hash: u64, cell: Point| (hash ^ (cell.x + 64 * cell.y + 4096 * cell.z) as u64).wrapping_mul(0x100_0000_01b3);
    let (mut live, mut planned) = (1, 1);
    for seed in 0..12 {
        let mut game = Game::new(seed, 20, seed % 2 == 1);
        for _ in 0..80 {
            game.play();
            live = game.crowd.positions().flatten().fold(live, mix);
        }
        let mut case = Case::new(seed, 20);
        let (kind, profile) = case.kind(false);
        let [starts, goals] = case.ends(&kind, |room| room / 8);
        let plan = Planner::new().effort(seed as u32 % 2).plan_crowd(profile.on(&case.map), starts, goals).unwrap();
        planned = plan.paths.concat().into_iter().fold(planned, mix);
    }
    assert_eq!((live, planned), (9794640026123774545, 9713381265477504509));
}
