//! Crowds that run tick by tick.

use crate::{Options, read_map, verdict};
use anyhow::{Context, Result};
use fastrand::Rng;
use gridleap::{Bounds, Cell, Footprint, Map, Movement, Point, Profile};
use gridleap_crowd::{Crowd, Status};
use std::time::Instant;

/// The milliseconds of each tick.
#[derive(Default)]
struct Ticks(Vec<f64>);

impl Ticks {
    fn time<T>(&mut self, tick: impl FnOnce() -> gridleap::Result<T>) -> Result<T> {
        let began = Instant::now();
        let result = tick()?;
        self.0.push(began.elapsed().as_secs_f64() * 1e3);
        Ok(result)
    }

    fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    fn worst_after_first(&self) -> f64 {
        self.0[1..].iter().copied().fold(0.0, f64::max)
    }

    fn summary(&self) -> String {
        let (count, first, mean, worst) = (self.0.len(), self.0[0], self.mean(), self.worst_after_first());
        format!("{count} ticks of {mean:.2} ms on average; the first {first:.1} ms, and then at most {worst:.1} ms")
    }
}

/// A map with its patches, and the generator for the rest of the run.
fn setting(options: &Options, file: &str, movement: Movement) -> Result<(Map, Rng)> {
    let (mut map, mut rng) = (read_map(&options.folder.join(file), movement)?, Rng::with_seed(options.seed));
    let open: Vec<Point> = map.bounds().cells().filter(|&cell| map.is_open(cell)).collect();
    let mut covered = 0;
    while covered < open.len() * options.patches / 100 {
        let (centre, count, cost) =
            (open[rng.usize(..open.len())], rng.usize(30..600), [1.5, 2.0, 3.0, 5.0][rng.usize(..4)]);
        around(&open, centre, count, &mut rng).into_iter().try_for_each(|cell| map.set(cell, cost))?;
        covered += count;
    }
    Ok((map, rng))
}

/// The positions of the largest region that a profile has.
fn mainland(map: &Map, profile: &Profile, rng: &mut Rng) -> Result<Vec<Point>> {
    let fits = |&cell: &Point| profile.on(map).cost(cell).is_ok_and(|cost| cost.is_some());
    let open: Vec<Point> = map.bounds().cells().filter(fits).collect();
    let mut largest = vec![];
    for _ in 0..8 {
        let field = profile.on(map).field(rng.choice(&open))?;
        let cells: Vec<Point> = field.on(&profile.on(map))?.cells().map(|reached| reached.cell).collect();
        largest = std::cmp::max_by_key(largest, cells, Vec::len);
    }
    largest.sort();
    Ok(largest)
}

/// Some cells in a random order, from the `count` that are nearest to a centre.
fn around(cells: &[Point], centre: Point, count: usize, rng: &mut Rng) -> Vec<Point> {
    let mut near = cells.to_vec();
    near.select_nth_unstable_by_key(count, |&cell| ((cell.x - centre.x).pow(2) + (cell.y - centre.y).pow(2), cell));
    near.truncate(count);
    rng.shuffle(&mut near);
    near
}

pub fn lifelong(options: &Options) -> Result<()> {
    let (map, ref mut rng) = setting(options, "crowds/den520d.map", Movement::four())?;
    let mut cells = mainland(&map, &map.profile(), rng)?;
    rng.shuffle(&mut cells);
    let mut crowd = Crowd::new(&map)?;
    let mut idle = cells[..2000].iter().map(|&cell| crowd.add(&map, cell)).collect::<gridleap::Result<Vec<_>>>()?;
    let (mut ticks, mut goals, mut memory) = (Ticks::default(), 0, 0);
    for _ in 0..2000 {
        ticks.time(|| {
            crowd.send_each(&idle, idle.iter().map(|_| cells[rng.usize(..cells.len())]))?;
            crowd.step(&map)?;
            idle = (0..2000).filter(|&unit| crowd.status(unit).is_ok_and(|now| now == Status::Arrived)).collect();
            Ok(())
        })?;
        (goals, memory) = (goals + idle.len(), memory.max(crowd.memory() >> 20));
    }
    let rate = goals as f64 / 2000.0;
    println!("2000 units on den520d with new goals for ever\n  {}", ticks.summary());
    let is_met = rate >= 8.2 && ticks.mean() <= 1.0 && memory <= 200;
    println!("  {rate:.2} goals a tick, in {memory} MB (goal 8.2, at 1 ms and 200 MB): {}", verdict(is_met));
    Ok(())
}

pub fn groups(options: &Options) -> Result<()> {
    [false, true].into_iter().try_for_each(|has_edits| march(options, has_edits))
}

fn march(options: &Options, has_edits: bool) -> Result<()> {
    let (mut map, ref mut rng) = setting(options, "Aurora.map", Movement::eight())?;
    let (cells, mut crowd) = (mainland(&map, &map.profile(), rng)?, Crowd::new(&map)?);
    for _ in 0..20 {
        let [centre, goal] = [0; 2].map(|_| cells[rng.usize(..cells.len())]);
        let units = around(&cells, centre, 3000, rng).into_iter().filter_map(|cell| crowd.add(&map, cell).ok());
        let units: Vec<usize> = units.take(500).collect();
        crowd.send(&units, goal)?;
    }
    let (mut ticks, mut memory) = (Ticks::default(), 0);
    while ticks.time(|| crowd.step(&map))? > 0 && ticks.0.len() < 3000 {
        memory = memory.max(crowd.memory() >> 20);
        let cell = cells[rng.usize(..cells.len())];
        if has_edits && ticks.0.len() % 5 == 0 && crowd.unit_at(cell)?.is_none() {
            map.set_open(cell, false)?;
        }
    }
    let busiest = ticks.0[1..].chunks_exact(100).map(|run| run.iter().sum::<f64>() / 100.0).fold(0.0, f64::max);
    println!(
        "{} units in 20 groups on Aurora{}, in {memory} MB; {} not at rest\n  {}",
        crowd.len(),
        if has_edits { " with an edit every five ticks" } else { "" },
        crowd.step(&map)?,
        ticks.summary()
    );
    let is_met = busiest <= 2.0 && ticks.worst_after_first() <= 16.0;
    println!("  {busiest:.2} ms in the busiest hundred ticks (goal 2 ms, and none over 16): {}", verdict(is_met));
    Ok(())
}

pub fn sizes(options: &Options) -> Result<()> {
    println!("500 units of sizes 1 to 3 on Aurora, while buildings go up");
    for (name, opposed) in [("one army", false), ("two armies that change places", true)] {
        let (mut map, ref mut rng) = setting(options, "Aurora.map", Movement::eight())?;
        let profiles = [1, 2, 3].map(|side| map.profile().with_footprint(Footprint::square(side)));
        let profiles = profiles.into_iter().collect::<gridleap::Result<Vec<_>>>()?;
        let (cells, mut crowd) = (mainland(&map, &profiles[2], rng)?, Crowd::new(&map)?);
        let mut pairs = std::iter::repeat_with(|| [0; 2].map(|_| cells[rng.usize(..cells.len())]));
        let camps = pairs.find(|[a, b]| (a.x - b.x).abs() > 500).context("the map is wide")?;
        let (mut starts, mut longest) = (camps.map(|camp| around(&cells, camp, 10_000, rng)), 0);
        for number in 0..500 {
            let (side, profile) = (usize::from(opposed) * (number % 2), &profiles[number % 3]);
            let mut tries = std::iter::from_fn(|| starts[side].pop());
            let unit = tries.find_map(|cell| crowd.add_as(&map, profile, cell).ok()).context("the camp is full")?;
            crowd.send(&[unit], camps[1 - side])?;
            let lone =
                profile.on(&map).find(crowd.position(unit)?, camps[1 - side])?.path.context("they are connected")?;
            longest = longest.max(lone.steps());
        }
        let (mut ticks, mut buildings, mut enough) = (Ticks::default(), 0, None);
        let arrived = |crowd: &Crowd| (0..500).filter(|&unit| crowd.status(unit).ok() == Some(Status::Arrived)).count();
        while ticks.time(|| crowd.step(&map))? > 0 && ticks.0.len() < 2 * longest {
            if ticks.0.len() % 5 == 0 {
                buildings += usize::from(build(&mut map, &crowd, &profiles[2], camps, rng)?);
            }
            enough = enough.or((arrived(&crowd) >= 495).then_some(ticks.0.len()));
        }
        let enough = enough.or((arrived(&crowd) >= 495).then_some(ticks.0.len()));
        let enough = enough.map_or("never".into(), |tick| format!("at {:.2} times", tick as f64 / longest as f64));
        println!("  {name}, {buildings} buildings: {}", ticks.summary());
        let (count, is_met) = (arrived(&crowd), verdict(arrived(&crowd) >= 495));
        println!("    {count} arrived; 99% {enough} the longest lone path's {longest} ticks (goal 2): {is_met}");
    }
    Ok(())
}

/// Puts a building on the way between the camps, unless a unit is there or it would cut anything off.
fn build(map: &mut Map, crowd: &Crowd, largest: &Profile, [from, to]: [Point; 2], rng: &mut Rng) -> Result<bool> {
    let way: Vec<Point> =
        largest.on(map).find(from, to)?.path.context("the camps are connected")?.into_iter().collect();
    let corner = way[rng.usize(60..way.len() - 60)] + Point::new(rng.i32(-12..8), rng.i32(-12..8), 0);
    let site = Bounds::new(corner, corner + Point::new(4, 4, 0));
    if !site.cells().all(|cell| map.is_open(cell) && crowd.unit_at(cell).is_ok_and(|unit| unit.is_none())) {
        return Ok(false);
    }
    let regions = largest.on(map).region_count()?;
    map.fill(site.min, site.max, Cell::Wall)?;
    let cuts = largest.on(map).region_count()? > regions;
    map.fill(site.min, site.max, cuts)?;
    Ok(!cuts)
}
