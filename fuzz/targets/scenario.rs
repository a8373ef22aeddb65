//! Any bytes are refused as a scenario and as patches, or can be played on a map, by one unit and by a crowd.

#![no_main]

use gridleap::{Map, Point};
use gridleap_formats::{Action, Options, Scenario, read_patches};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut map = Map::open([8, 8]).unwrap();
    let corner = Point::new(1, 2, 0);
    for patch in read_patches("", bytes, &Options::default()).unwrap_or_default() {
        if patch.lay_on(&mut map, corner).is_ok() {
            assert_eq!(map.get(corner).unwrap(), patch.cell(patch.origin()));
        }
    }
    let (mut starts, mut goals) = (vec![], vec![]);
    for step in Scenario::read("", bytes).unwrap_or_default().steps {
        if let Action::Query { start, goal, cost } = step.action {
            assert!(cost.is_none_or(|cost| (0.0..f64::INFINITY).contains(&cost)));
            assert_eq!(map.find(start, goal).is_ok(), map.bounds().contains(start) && map.bounds().contains(goal));
            starts.push(start);
            goals.push(goal);
        }
    }
    if let Ok(plan) = gridleap_crowd::plan_crowd(&map, &starts, &goals) {
        assert!(!plan.is_solved() || plan.paths.iter().map(|path| path[0]).eq(starts) && plan.cost >= plan.lower_bound);
    }
});
