//! Fields, paused searches, the index and paths on a map that is being edited.

use crate::features::AUTO;
use crate::maps::{Case, add_patches, random_cell};
use crate::report::{Goal, Report};
use anyhow::Result;
use fastrand::Rng;
use gridleap::*;
use std::hint::black_box;
use std::time::Instant;

/// Each time that is judged alone is the least of so many tries, which takes out the machine's noise.
const TRIES: usize = 3;
const WALLS: usize = 200;

fn timed<T>(work: impl FnOnce() -> gridleap::Result<T>) -> gridleap::Result<(f64, T)> {
    let start = Instant::now();
    work().map(|result| (start.elapsed().as_secs_f64() * 1e6, black_box(result)))
}

pub fn time_all(case: &Case, rng: &mut Rng, report: &mut Report) -> Result<()> {
    type Part = fn(&Case, Map, &str, &mut Rng, &mut Report) -> Result<()>;
    let parts: [(&str, Part); 4] = [("field", fields), ("slice", slices), ("index", index), ("paths", paths)];
    for (name, part) in parts {
        if report.wants(&format!("change: {name}")) {
            part(case, case.map.clone(), "plain", rng, report)?;
            let mut patchy = case.map.clone();
            add_patches(&mut patchy, 0.6, rng)?;
            part(case, patchy, "patches", rng, report)?;
        }
    }
    Ok(())
}

fn open_cell(map: &Map, rng: &mut Rng) -> Point {
    std::iter::repeat_with(|| random_cell(map, rng)).find(|&cell| map.is_open(cell)).expect("it goes on for ever")
}

fn fields(case: &Case, mut map: Map, ground: &str, rng: &mut Rng, report: &mut Report) -> Result<()> {
    let (mut finder, goal) = (Finder::new(), case.ends[0].1);
    let (spread, mut new, mut range) = (Spread::to_goals([goal]), f64::MAX, f64::MAX);
    for _ in 0..2 * TRIES {
        new = new.min(timed(|| finder.spread(&map, &spread))?.0);
        range = range.min(timed(|| finder.spread(&map, &Spread::from_start(goal)))?.0);
    }
    report.record(&format!("change: field, new, {ground}"), Goal::within(1.5, "a whole range"), new, range);

    let mut field = finder.spread(&map, &spread)?;
    let mut toggle = |cell: Point| {
        let mut least = [f64::MAX; 2];
        for (time, open) in (0..TRIES).flat_map(|_| [(0, false), (1, true)]) {
            map.set_open(cell, open)?;
            least[time] = least[time].min(timed(|| field.update(&map))?.0);
        }
        gridleap::Result::Ok(least)
    };
    let anywhere = (0..WALLS).map(|_| toggle(open_cell(&case.map, rng)));
    let times = anywhere.collect::<gridleap::Result<Vec<_>>>()?.into_flattened();
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    report.record(&format!("change: field, repair, {ground}"), Goal("a new field", 50.0), mean, new);
    // A wall beside the goal changes the most.
    let beside = Bounds::new((-1, -1), (1, 1)).cells().map(|offset| goal + offset);
    let beside = beside.filter(|&cell| case.map.is_open(cell)).map(toggle).collect::<gridleap::Result<Vec<_>>>()?;
    let worst = beside.into_flattened().into_iter().chain(times).fold(0.0, f64::max);
    report.record(&format!("change: field, worst, {ground}"), Goal::within(1.5, "a new field"), worst, new);

    let (flow, cells) = (field.on(&map)?, Vec::from_iter((0..1000).map(|_| open_cell(&map, rng))));
    let read = |&cell: &Point| Ok(_ = black_box((flow.cost(cell)?, flow.next(cell)?)));
    let reads = timed(|| (0..100).try_for_each(|_| cells.iter().try_for_each(read)))?.0 / 100.0;
    report.record(&format!("change: field, 1000 reads, {ground}"), Goal("10 ns each", 1.0), reads, 10.0);
    Ok(())
}

/// Every try has a map with no tables yet, and a finder with no memory.
fn slices(case: &Case, map: Map, ground: &str, _: &mut Rng, report: &mut Report) -> Result<()> {
    let span = |&&(start, goal): &&(Point, Point)| (start.x - goal.x).abs() + (start.y - goal.y).abs();
    let &(start, goal) = case.ends.iter().max_by_key(span).expect("there are queries");
    let plain = Query::new(start, goal);
    for (name, query) in
        [("auto", plain.clone()), ("smooth", plain.clone().smooth(true)), ("A*", plain.algorithm(Algorithm::AStar))]
    {
        let mut least: Vec<f64> = Vec::new();
        for _ in 0..TRIES {
            let (map, mut times) = (map.clone(), Vec::new());
            let (time, mut search) = timed(|| Finder::new().search(&map, &query))?;
            times.push(time);
            while search.is_searching() {
                times.push(timed(|| search.advance(&map, 100))?.0);
            }
            least.resize(times.len(), f64::MAX);
            least.iter_mut().zip(times).for_each(|(least, time)| *least = least.min(time));
        }
        least.sort_by(f64::total_cmp);
        let (worst, median) = (least[least.len() - 1], least[least.len() / 2]);
        report.record(&format!("change: slice, {name}, {ground}"), Goal::within(20.0, "the median"), worst, median);
    }
    Ok(())
}

fn paths(case: &Case, mut map: Map, ground: &str, rng: &mut Rng, report: &mut Report) -> Result<()> {
    let mut finder = Finder::new();
    let found = (0..1000).map(|input| finder.find(&map, &case.query(input)).map(|outcome| outcome.path));
    let paths: Vec<Path> = found.collect::<gridleap::Result<Vec<_>>>()?.into_iter().flatten().collect();
    let check = |map: &Map| timed(|| paths.iter().try_for_each(|path| map.is_path_open(path).map(drop)));
    check(&map)?;
    let mut total = 0.0;
    for _ in 0..WALLS {
        let cell = open_cell(&map, rng);
        map.set_open(cell, false)?;
        total += check(&map)?.0;
        map.set_open(cell, true)?;
        check(&map)?;
    }
    report.record(&format!("change: paths, {ground}"), Goal("20 µs for 1000", 1.0), total / WALLS as f64, 20.0);
    Ok(())
}

/// A cell between two walls if the map has any, and otherwise any open one.
fn doorway(map: &Map, rng: &mut Rng) -> Point {
    let is_between = |cell: Point, step: Point| !map.is_open(cell - step) && !map.is_open(cell + step);
    let is_narrow = |&cell: &Point| is_between(cell, (1, 0).into()) != is_between(cell, (0, 1).into());
    (0..2000).map(|_| open_cell(map, rng)).find(is_narrow).unwrap_or_else(|| open_cell(map, rng))
}

/// Half of the doors are closed while the map is prepared. Then walls are built, and every door is toggled.
fn index(case: &Case, mut plain: Map, ground: &str, rng: &mut Rng, report: &mut Report) -> Result<()> {
    let ends = CellSet::from_iter(case.ends.iter().flat_map(|&(start, goal)| [start, goal]));
    let mut edits = Vec::from_iter((0..330).map(|number| match number {
        ..30 => (doorway(&plain, rng), number % 2 == 0),
        _ => (open_cell(&plain, rng), false),
    }));
    edits.retain(|&(cell, _)| !ends.contains(cell));
    rng.shuffle(&mut edits);
    edits.iter().try_for_each(|&(cell, open)| plain.set_open(cell, !open))?;
    let mut prepared = plain.clone();
    prepared.prepare();
    let mut queries = |name: &str, plain: &Map, prepared: &Map| {
        let feature = format!("change: index, {name}, {ground}");
        report.compare(&feature, Goal("unprepared", 2.0), case.asker(prepared, AUTO), case.asker(plain, AUTO))
    };
    queries("fresh", &plain, &prepared)?;

    // An edit's work is done when the tables are next read.
    let (mut finder, step, mut totals) = (Finder::new(), Query::new(case.ends[0].0, case.ends[0].0), [0.0; 2]);
    for &(cell, open) in &edits {
        for (map, total) in [&mut prepared, &mut plain].into_iter().zip(&mut totals) {
            map.warm_up();
            *total += timed(|| map.set_open(cell, open).map(|()| map.warm_up()).and(finder.find(map, &step)))?.0;
        }
    }
    queries("edited", &plain, &prepared)?;
    let [ours, theirs] = totals.map(|total| total / edits.len() as f64);
    report.record(&format!("change: index, edit, {ground}"), Goal::within(3.0, "unprepared"), ours, theirs);
    Ok(())
}
