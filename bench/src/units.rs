//! Many kinds of unit on one map, and what one query adds to it.

use crate::features::AUTO;
use crate::maps::{Case, hills, random_cell};
use crate::report::{Goal, Report};
use anyhow::Result;
use fastrand::Rng;
use gridleap::*;

const WATER: u8 = 1;
const RED_DOOR: u8 = 2;
const BLUE_DOOR: u8 = 3;

pub fn time_all(case: &Case, rng: &mut Rng, report: &mut Report) -> Result<()> {
    profiles(case, rng, report)?;
    overlays(case, rng, report)?;
    many_goals(case, rng, report)?;
    floors(case, rng, report)
}

/// A map with a profile's cells and no kinds.
fn built_for(profile: &Profile, map: &Map) -> gridleap::Result<Map> {
    Map::from_fn(&map.size()[..2], |cell| profile.on(map).cost(cell).ok().flatten())
}

/// A walker, a swimmer and a large walker, in each of two factions.
fn profiles(case: &Case, rng: &mut Rng, report: &mut Report) -> Result<()> {
    let (mut map, height) = (case.map.clone(), hills(24, rng));
    let kind = |cell| {
        if height(cell) < 0.15 { WATER } else { [RED_DOOR, BLUE_DOOR].get(rng.usize(..2000)).map_or(0, |&door| door) }
    };
    map.paint_kinds(map.bounds().min, map.bounds().max, kind)?;
    let mut profiles = Vec::new();
    for door in [RED_DOOR, BLUE_DOOR] {
        for (water, side) in [(None, 1), (Some(2.0), 1), (None, 2)] {
            let profile = map.profile().with_kind_cost(door, None)?.with_kind_cost(WATER, water)?;
            profiles.push(profile.with_footprint(Footprint::square(side))?);
        }
    }
    let mut built = profiles.iter().map(|profile| built_for(profile, &map)).collect::<gridleap::Result<Vec<_>>>()?;
    for (name, number) in [("profile, walls", 0), ("profile, costs", 1)] {
        let profiled = profiles[number].on(&map);
        report.compare(
            name,
            Goal("a map built for it", 0.9),
            case.asker(&profiled, AUTO),
            case.asker(&built[number], AUTO),
        )?;
    }
    if !report.wants("six profiles") {
        return Ok(());
    }

    let query = |profile: &Profile, input| case.query(input).footprint(profile.footprint().clone());
    let mut finder = Finder::new();
    for (profile, own) in profiles.iter().zip(&built) {
        profile.on(&map).warm_up()?;
        own.profile().with_footprint(profile.footprint().clone())?.on(own).warm_up()?;
        finder.find(own, &query(profile, 0)).and(finder.find(&profile.on(&map), &case.query(0)))?;
    }
    println!(
        "  (six profiles: {} kB; six maps: {} kB)",
        map.memory() / 1000,
        built.iter().map(Map::memory).sum::<usize>() / 1000
    );
    let cells: Vec<Point> = (0..64).map(|_| random_cell(&map, rng)).collect();
    let toggle = |map: &mut Map, input: usize| map.set_open(cells[input / 2 % cells.len()], input % 2 == 1);
    // Tables catch up when they are next read, so each edit is followed by that.
    for (name, readers) in [("six profiles, one read", 1), ("six profiles, all read", 6)] {
        let ours = |input| {
            toggle(&mut map, input)?;
            (0..readers).try_for_each(|reader| profiles[(input + reader) % 6].on(&map).warm_up())
        };
        let one_map = |input| toggle(&mut built[0], input).map(|()| built[0].warm_up());
        report.compare(name, Goal("an edit of one map", 0.33), ours, one_map)?;
    }
    Ok(())
}

fn overlays(case: &Case, rng: &mut Rng, report: &mut Report) -> Result<()> {
    let (map, auto) = (&case.map, || case.asker(&case.map, AUTO));
    let count = 200.min(map.bounds().cells().count() / 20);
    let cells: Vec<Point> = (0..count).map(|_| random_cell(map, rng)).collect();
    let (set, dear) = (CellSet::from(cells.clone()), ExtraCosts::new(cells.iter().map(|&cell| (cell, 3.0)))?);
    report.compare("avoid a set", Goal("auto", 0.5), case.asker(map, |query| query.avoid(&set)), auto())?;
    report.compare("avoid a list", Goal("auto", 0.5), case.asker(map, |query| query.avoid(cells.clone())), auto())?;
    report.compare(
        "extra costs",
        Goal("auto", 0.5),
        case.asker(map, |query| query.extra_costs(dear.clone())),
        auto(),
    )?;

    // The tower stands on the way, where it matters.
    let mut found = auto();
    let middle = |outcome: Outcome| outcome.path.and_then(|path| path.iter().nth(path.steps() / 2)).unwrap_or_default();
    let towers = (0..64).map(|input| found(input).map(middle)).collect::<gridleap::Result<Vec<_>>>()?;
    let (mut finder, mut plain) = (Finder::new(), auto());
    let cuts = |input| finder.is_reachable(map, &case.query(input % 64).avoid([towers[input % 64]]));
    report.compare("tower", Goal("auto", 0.5), cuts, |input| plain(input % 64))
}

/// Goals that lie beyond the nearest ones must cost nothing.
fn many_goals(case: &Case, rng: &mut Rng, report: &mut Report) -> Result<()> {
    let map = &case.map;
    let goals: CellSet = (0..5000.min(map.bounds().cells().count() / 12)).map(|_| random_cell(map, rng)).collect();
    for (name, within) in [("set of goals", 0.0), ("set of goals, within", 2.0)] {
        let ours = case.asker(map, |query| Query::to_set(query.start(), &goals).within(within));
        let mut nearest = case.asker(map, |query| Query::to_set(query.start(), &goals).within(within));
        let reached = (0..case.ends.len()).map(|input| Ok(nearest(input)?.goal)).collect::<Result<Vec<_>>>()?;
        let mut finder = Finder::new();
        let told = |input: usize| {
            let start = case.query(input).start();
            let query = Query::new(start, reached[input % reached.len()].unwrap_or(start));
            finder.find(map, &query.within(within).algorithm(Algorithm::Dijkstra))
        };
        report.compare(name, Goal("Dijkstra to the nearest", 0.5), ours, told)?;
    }
    Ok(())
}

/// Four floors, of which the lowest is the map and the others are mirrored, joined by 24 stairs.
fn floors(case: &Case, rng: &mut Rng, report: &mut Report) -> Result<()> {
    let (map, [width, height, _]) = (&case.map, case.map.size());
    if !report.wants("floors") {
        return Ok(());
    }
    let mirrored = |at: i32, side: u32, is_mirrored: bool| if is_mirrored { side as i32 - 1 - at } else { at };
    let is_open = |Point { x, y, z }| map.is_open((mirrored(x, width, z & 1 == 1), mirrored(y, height, z > 1)));
    let mut tower = Map::from_fn([width, height, 4], is_open)?.with_movement(Movement::eight())?;
    let places = (0..100_000).map(|number| Point { z: number % 3, ..random_cell(map, rng) });
    let stairs = places.map(|foot| (foot, Point { z: foot.z + 1, ..foot }));
    for (foot, head) in stairs.filter(|&(foot, head)| is_open(foot) && is_open(head)).take(24) {
        tower.add_portal(foot, head, 2.0).and(tower.add_portal(head, foot, 2.0))?;
    }
    report.compare("floors", Goal("one floor", 0.67), case.asker(&tower, AUTO), case.asker(map, AUTO))?;
    let upstairs = |query: Query| {
        let Point { x, y, .. } = query.goals()[0];
        Query::new(query.start(), (mirrored(x, width, true), mirrored(y, height, true), 3))
    };
    report.compare("floors, to the top", Goal("one floor", 0.1), case.asker(&tower, upstairs), case.asker(map, AUTO))
}
