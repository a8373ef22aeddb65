//! Any bytes are refused as a scenario and as patches, or can be played on a map.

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
    for step in Scenario::read("", bytes).unwrap_or_default().steps {
        if let Action::Query { start, goal, cost } = step.action {
            assert!(cost.is_none_or(|cost| (0.0..f64::INFINITY).contains(&cost)));
            assert_eq!(map.find(start, goal).is_ok(), map.bounds().contains(start) && map.bounds().contains(goal));
        }
    }
});
