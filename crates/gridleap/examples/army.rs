//! 500 units cross a strategy map while buildings go up. Each keeps its path until a building
//! blocks what is left of it, and only then searches again.

use gridleap::{Cell, Finder, Inspect, Map, Path, Point, Query};

/// A building is 6 x 6 cells, on a plot of 8 x 8 so that streets are left.
const PLOT: i32 = 8;
const BUILDING: i32 = 6;

fn route(finder: &mut Finder, map: &Map, from: Point, to: Point) -> gridleap::Result<Path> {
    Ok(finder.find(map, &Query::new(from, to))?.path.expect("streets run between the buildings"))
}

fn main() -> gridleap::Result<()> {
    let mut map = Map::open([160, 160])?;
    let mut finder = Finder::new();
    let mut random = fastrand::Rng::with_seed(1);
    let mut anywhere_in = |columns| Point::from((random.i32(columns), random.i32(0..160)));

    // A unit is the way that it has still to go, and stands at the start of that.
    let mut army = Vec::new();
    for _ in 0..500 {
        army.push(route(&mut finder, &map, anywhere_in(0..16), anywhere_in(144..160))?);
    }

    let (mut tick, mut buildings, mut detours, mut arrived) = (0, 0, 0, 0);
    while arrived < army.len() {
        let site = anywhere_in(24..136);
        let (x, y) = (site.x / PLOT * PLOT, site.y / PLOT * PLOT);
        let covers = |cell: Point| (x..x + BUILDING).contains(&cell.x) && (y..y + BUILDING).contains(&cell.y);
        if map.is_open((x, y)) && !army.iter().map(Path::start).any(covers) {
            map.fill((x, y), (x + BUILDING - 1, y + BUILDING - 1), Cell::Wall)?;
            buildings += 1;
        }

        for way in army.iter_mut().filter(|way| way.steps() > 0) {
            if !map.is_path_open(way)? {
                *way = route(&mut finder, &map, way.start(), way.end())?;
                detours += 1;
            }
            *way = map.rest_of(way, 1)?.expect("the way is open");
            assert!(map.is_open(way.start()));
        }

        tick += 1;
        arrived = army.iter().filter(|way| way.steps() == 0).count();
        if tick % 25 == 0 || arrived == army.len() {
            println!("Tick {tick:3}: {buildings:3} buildings, {detours:4} new paths, {arrived:3} units arrived");
        }
    }
    assert!(detours > 0 && army.iter().all(|way| way.start().x >= 144));
    Ok(())
}
