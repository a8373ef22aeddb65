//! 500 soldiers and tanks cross a strategy map while buildings go up, and never get in each other's cells.

use gridleap::{Bounds, Cell, Footprint, Map, Point};
use gridleap_crowd::{Crowd, Status};

/// A building is 6 x 6 cells, on a plot of 8 x 8 so that streets are left.
const PLOT: i32 = 8;
const BUILDING: i32 = 6;

fn main() -> gridleap::Result<()> {
    let mut map = Map::open([160, 160])?;
    let tank = map.profile().with_footprint(Footprint::square(2))?;
    let mut crowd = Crowd::new(&map)?;

    // Five companies form up in the west, and each is sent to one place in the east.
    let mut army = Vec::new();
    for company in 0..5 {
        let mut units = Vec::new();
        for number in 0..100 {
            let cell = (number % 10 * 2, company * 32 + number / 10 * 2);
            units.push(if number % 10 == 0 { crowd.add_as(&map, &tank, cell)? } else { crowd.add(&map, cell)? });
        }
        crowd.send(&units, (148, 144 - company * 32))?;
        army.extend(units);
    }

    let (mut random, mut buildings) = (fastrand::Rng::with_seed(1), 0);
    for tick in 1..=1000 {
        let corner = Point::new(random.i32(3..17), random.i32(0..20), 0) * PLOT;
        let site = Bounds::new(corner, corner + Point::new(BUILDING - 1, BUILDING - 1, 0));
        if map.is_open(corner) && site.cells().all(|cell| matches!(crowd.unit_at(cell), Ok(None))) {
            map.fill(site.min, site.max, Cell::Wall)?;
            buildings += 1;
        }

        let moving = crowd.step(&map)?;
        if tick % 25 == 0 || moving == 0 {
            println!("Tick {tick:3}: {buildings:3} buildings, {:3} units arrived", army.len() - moving);
        }
        if moving == 0 {
            break;
        }
    }
    for unit in army {
        assert!(crowd.status(unit)? == Status::Arrived && crowd.position(unit)?.x >= 128);
    }
    Ok(())
}
