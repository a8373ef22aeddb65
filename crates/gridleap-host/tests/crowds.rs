//! Crowds through the facade.

use gridleap::{Map, Point};
use gridleap_host::{Finders, MapOptions, PlanOptions, Result, Searcher, Source};

/// JavaScript's tests hold WebAssembly to the same numbers.
#[test]
fn the_moves_are_the_same_on_every_platform() -> Result<()> {
    let mut map = Map::open([16, 16])?;
    map.fill((6, 15), (9, 15), 2.5)?;
    let (source, finders) = (Source::new(map, &MapOptions::default())?, Finders::default());
    let on = Searcher::new(&source, &(), &finders);
    let starts: Vec<Point> = (0..60).map(|unit| (unit * 7 % 16, unit / 4).into()).collect();
    let goals: Vec<Point> = starts.iter().map(|start| (15 - start.y, start.x).into()).collect();
    let mix = |hash: i32, cell: Point| (hash * 31 + cell.x + 16 * cell.y) % 1_000_003;
    let (mut crowd, mut live) = (on.crowd()?, 0);
    let units = starts.iter().map(|&start| crowd.add(&on, start).map(|unit| unit as f64));
    let units = units.collect::<Result<Vec<_>>>()?;
    crowd.send(units, &goals)?;
    while crowd.step(&on)? > 0 {
        live = crowd.units().positions().flatten().fold(live, mix);
    }
    let plan = on.plan_crowd(&starts, &goals, &PlanOptions { effort: Some(1) })?;
    assert_eq!([live, plan.paths.concat().into_iter().fold(0, mix)], [497596, 493311]);
    Ok(())
}
