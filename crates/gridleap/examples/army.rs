//! 500 units cross a strategy map while buildings go up. Each keeps its path until a building
//! blocks it, and only then searches again.

use gridleap::{Cell, Finder, Inspect, Map, Path, Point, Query};

/// A building is 6 x 6 cells, on a plot of 8 x 8 so that streets are left.
const PLOT: i32 = 8;
const BUILDING: i32 = 6;

struct Unit {
    path: Path,
    walked: usize,
}

impl Unit {
    fn march(finder: &mut Finder, map: &Map, from: Point, to: Point) -> gridleap::Result<Self> {
        let path = finder.find(map, &Query::new(from, to))?.path.expect("streets run between the buildings");
        Ok(Self { path, walked: 0 })
    }

    fn cell(&self) -> Point {
        self.path.iter().nth(self.walked).expect("a unit stops at its goal")
    }

    fn is_marching(&self) -> bool {
        self.walked < self.path.steps()
    }
}

fn main() -> gridleap::Result<()> {
    let mut map = Map::open([256, 256])?;
    let mut finder = Finder::new();
    let mut random = fastrand::Rng::with_seed(1);
    let mut anywhere_in = |columns| Point::from((random.i32(columns), random.i32(0..256)));
    let mut army = Vec::new();
    for _ in 0..500 {
        army.push(Unit::march(&mut finder, &map, anywhere_in(0..16), anywhere_in(240..256))?);
    }

    let (mut tick, mut buildings, mut detours) = (0, 0, 0);
    while army.iter().any(Unit::is_marching) {
        let site = anywhere_in(24..232);
        let (x, y) = (site.x / PLOT * PLOT, site.y / PLOT * PLOT);
        let covers = |cell: Point| (x..x + BUILDING).contains(&cell.x) && (y..y + BUILDING).contains(&cell.y);
        if map.get((x, y))? != Cell::Wall && !army.iter().map(Unit::cell).any(covers) {
            map.fill((x, y), (x + BUILDING - 1, y + BUILDING - 1), Cell::Wall)?;
            buildings += 1;
        }

        for unit in army.iter_mut().filter(|unit| unit.is_marching()) {
            if !map.is_path_open(&unit.path)? {
                *unit = Unit::march(&mut finder, &map, unit.cell(), unit.path.end())?;
                detours += 1;
            }
            unit.walked += 1;
            assert_ne!(map.get(unit.cell())?, Cell::Wall);
        }

        tick += 1;
        let arrived = army.iter().filter(|unit| !unit.is_marching()).count();
        if tick % 40 == 0 || arrived == army.len() {
            println!("Tick {tick:3}: {buildings:3} buildings, {detours:4} new paths, {arrived:3} units arrived");
        }
    }
    assert!(detours > 0 && army.iter().all(|unit| unit.cell().x >= 240));
    Ok(())
}
