use gridleap::{Axis, Bounds, Cell, Corners, Edge, Footprint, HexLayout, Map, Movement, Offset, Path, Point, Profile};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::fmt::Debug;

// What version 1 wrote. These must open in every release, so they are never edited.
const MAP: &str = r#"[1, {
    "size": [4, 3], "origin": [-1, 0, 0], "wrap": [true, false, false],
    "movement": [1, {"moves": "eight", "corners": "cut", "step_costs": [10.0, 14.0], "step_size": 1.0}],
    "walls": [96], "costs": [[6, 1.0], [2, 2.5], [4, 1.0]], "kinds": [[8, 0], [4, 7]],
    "thin_walls": [[[-1, 0, 0], [2, 0, 0]]], "one_way_edges": [[[1, 0, 0], [0, 0, 0]]],
    "portals": [[[0, 0, 0], [2, 2, 0], 3.0]]
}]"#;
const MAP_BYTES: &[u8] = &[
    1, 2, 4, 3, 1, 0, 0, 1, 0, 0, 1, 2, 1, 1, 0, 0, 0, 0, 0, 0, 36, 64, 0, 0, 0, 0, 0, 0, 44, 64, 0, 0, 0, 0, 0, 0,
    240, 63, 1, 96, 3, 6, 0, 0, 0, 0, 0, 0, 240, 63, 2, 0, 0, 0, 0, 0, 0, 4, 64, 4, 0, 0, 0, 0, 0, 0, 240, 63, 2, 8, 0,
    4, 7, 1, 1, 0, 0, 4, 0, 0, 1, 2, 0, 0, 0, 0, 0, 1, 0, 0, 0, 4, 4, 0, 0, 0, 0, 0, 0, 0, 8, 64,
];
const PROFILE: &str = r#"[1, {
    "dimensions": 2,
    "movement": [1, {
        "moves": {"offsets": [{"delta": {"xy": [1, 1]}, "cost": 2.0, "leap": true, "between": [[1, 0, 0], [0, 1, 0]]}]},
        "corners": "avoid", "step_costs": null, "step_size": 1.0
    }],
    "footprint": [1, {"cuboid": [2, 1, 1]}], "kind_costs": [[3, 0.5], [7, null]]
}]"#;

fn sample_map() -> gridleap::Result<Map> {
    let movement = Movement::eight().corners(Corners::Cut).step_costs(10.0, 14.0);
    let mut map = Map::open([4, 3])?.with_origin((-1, 0))?.with_wrap(&[Axis::X])?.with_movement(movement)?;
    map.set((0, 1), Cell::Wall)?;
    map.fill((1, 1), (2, 1), 2.5)?;
    map.set_open((1, 1), false)?;
    map.fill_kind((-1, 2), (2, 2), 7)?;
    map.set_edge((-1, 0), (2, 0), Edge::Wall)?;
    map.set_edge((1, 0), (0, 0), Edge::OneWay)?;
    map.add_portal((0, 0), (2, 2), 3.0)?;
    Ok(map)
}

fn sample_profile() -> gridleap::Result<Profile> {
    let movement = Movement::offsets([Offset::from((1, 1)).cost(2.0).between((1, 0), (0, 1))]);
    let profile = Map::open([1, 1])?.profile().with_movement(movement)?.with_footprint(Footprint::rectangle(2, 1))?;
    profile.with_kind_cost(3, Some(0.5))?.with_kind_cost(7, None)
}

/// Each movement, with a number of axes that suits it.
fn movements() -> Vec<(usize, Movement)> {
    let (across, down) = ([(1, 0), (-1, 0), (0, 1)], [(0, 1), (0, -1), (1, 0)]);
    let layouts = [HexLayout::OddR, HexLayout::EvenR, HexLayout::OddQ, HexLayout::EvenQ, HexLayout::Axial];
    let flat = [
        Movement::default(),
        Movement::four().step_size(0.5),
        Movement::eight().corners(Corners::Tunnel),
        Movement::knight(),
        Movement::staggered(HexLayout::EvenR, true),
        Movement::alternating(Axis::Y, across, down),
    ];
    let tank = Movement::offsets([(1, 0, 0), (0, 0, -1)]);
    let solid = [Movement::default(), Movement::six(), Movement::eighteen(), Movement::twenty_six(), tank];
    let flat = flat.into_iter().chain(layouts.map(Movement::hex)).map(|movement| (2, movement));
    flat.chain(solid.map(|movement| (3, movement))).collect()
}

/// The value after a trip through a format that describes itself, and through one that does not.
fn copies<T: Serialize + DeserializeOwned>(value: &T) -> [T; 2] {
    let (text, bytes) = (serde_json::to_string(value).unwrap(), postcard::to_allocvec(value).unwrap());
    [serde_json::from_str(&text).unwrap(), postcard::from_bytes(&bytes).unwrap()]
}

fn assert_comes_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(copies(value).each_ref(), [value; 2]);
}

fn assert_alike(map: &Map, copy: &Map) {
    let settings = |map: &Map| (map.bounds(), map.dimensions(), map.wrap(), map.movement().clone());
    assert_eq!(settings(map), settings(copy));
    assert!(map.edges().eq(copy.edges()) && map.portals().eq(copy.portals()));
    assert!(map.closed_costs().eq(copy.closed_costs()));
    for cell in map.bounds().cells() {
        let answers = |map: &Map| {
            (map.get(cell).unwrap(), map.kind(cell).unwrap(), map.find(map.bounds().min, cell).unwrap().path)
        };
        assert_eq!(answers(map), answers(copy));
    }
}

#[test]
fn maps_come_back_and_answer_alike() {
    let mut random = fastrand::Rng::with_seed(1);
    for (dimensions, movement) in movements() {
        let cell = |_| [None, Some(1.0), Some(1.0), Some(0.01), Some(7.3)][random.usize(..5)];
        let map = Map::from_fn(&[7, 6, 2][..dimensions], cell).unwrap().with_origin((-3, 5)).unwrap();
        let mut map = map.with_movement(movement).unwrap().with_wrap(&[Axis::Y]).unwrap();
        let Bounds { min, max } = map.bounds();
        map.set(min, true).unwrap();
        map.paint_kinds(min, max, |_| random.u8(..3)).unwrap();
        map.bounds().cells().skip(1).step_by(5).for_each(|cell| map.set_open(cell, false).unwrap());
        map.add_portal(min, max, 2.0).unwrap();
        // Staggered maps refuse edges.
        _ = map.set_edge((0, 7), (1, 7), Edge::Wall).and_then(|()| map.set_edge((0, 10), (0, 5), Edge::OneWay));
        copies(&map).iter().for_each(|copy| assert_alike(&map, copy));
    }
}

#[test]
fn the_smaller_types_come_back() {
    for (dimensions, movement) in movements() {
        assert_comes_back(&movement);
        assert_comes_back(&Map::open(&[1; 3][..dimensions]).unwrap().profile().with_movement(movement).unwrap());
    }
    assert_comes_back(&Movement::per_cell([vec![(1, 0)], vec![], vec![(0, 1), (2, 2)]]));
    [Footprint::square(3), Footprint::cuboid(1, 2, 3), Footprint::cells([(0, 0), (-1, 2)])]
        .iter()
        .for_each(assert_comes_back);
    assert_comes_back(&sample_profile().unwrap());
    assert_comes_back(&sample_map().unwrap().find((-1, 0), (1, 2)).unwrap().found().unwrap());
    assert_comes_back(&Bounds::new((1, -2, 3), (i32::MIN, 5, 6)));
}

#[test]
fn version_1_opens() {
    let map = sample_map().unwrap();
    assert_alike(&map, &serde_json::from_str(MAP).unwrap());
    assert_alike(&map, &postcard::from_bytes(MAP_BYTES).unwrap());
    assert_eq!(serde_json::from_str::<Profile>(PROFILE).unwrap(), sample_profile().unwrap());
    let bounds: Bounds = serde_json::from_str("[[1, 2, 0], [3, 4, 0]]").unwrap();
    assert_eq!(bounds, Bounds::new((1, 2), Point::new(3, 4, 0)));
}

#[test]
fn a_map_takes_about_a_bit_for_each_cell() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut map = Map::from_fn([256, 256], |_| random.bool()).unwrap();
    map.fill((10, 10), (200, 30), 3.0).unwrap();
    map.fill_kind((0, 100), (255, 200), 1).unwrap();
    assert!(postcard::to_allocvec(&map).unwrap().len() < 256 * 256 / 6);
}

/// The error from opening a saved form with one part replaced.
fn refusal<T: DeserializeOwned + Debug>(saved: &str, part: &str, replacement: Value) -> String {
    let mut saved: Value = serde_json::from_str(saved).unwrap();
    *saved.pointer_mut(part).unwrap() = replacement;
    serde_json::from_value::<T>(saved).unwrap_err().to_string()
}

#[test]
fn bad_input_is_named() {
    let map = |part, replacement| refusal::<Map>(MAP, part, replacement);
    let profile = |part, replacement| refusal::<Profile>(PROFILE, part, replacement);
    let cases = [
        (map("", json!([2, {"chunks": []}])), "later version"),
        (map("/1/movement/0", json!(2)), "later version"),
        (map("/1/size", json!([u32::MAX, u32::MAX, u32::MAX])), "past the limit"),
        (map("/1/size", json!([16384, 16384])), "saved walls"),
        (map("/1/size", json!([12])), "2 or 3 dimensions"),
        (map("/1/costs/0/0", json!(u32::MAX)), "saved costs"),
        (map("/1/costs/1/1", json!(-1)), "cost of cell"),
        (map("/1/kinds", json!([])), "saved kinds"),
        (map("/1/origin/0", json!(i32::MAX)), "past the limit"),
        (map("/1/wrap/2", json!(true)), "along z"),
        (map("/1/movement/1/step_size", json!(0)), "step size"),
        (map("/1/thin_walls/0/1", json!([1, 2, 0])), "share a side"),
        (map("/1/portals/0/1/0", json!(i32::MIN)), "off the map"),
        (profile("/1/dimensions", json!(200)), "2 or 3 dimensions"),
        (profile("/1/footprint/1", json!({"cells": []})), "footprint is empty"),
        (profile("/1/kind_costs/0/1", json!(0)), "kind 3"),
        (refusal::<Path>("[]", "", json!([-50, 2, 0])), "later version"),
    ];
    for (error, expected) in cases {
        assert!(error.contains(expected), "{error:?} lacks {expected:?}");
    }
}

#[test]
fn damaged_bytes_are_refused_or_give_a_sound_map() {
    for at in 0..MAP_BYTES.len() {
        assert!(postcard::from_bytes::<Map>(&MAP_BYTES[..at]).is_err());
        for byte in [0, 1, 2, 3, 8, 0x7F, 0x80, 0xFF] {
            let mut bytes = MAP_BYTES.to_vec();
            bytes[at] = byte;
            if let Ok(map) = postcard::from_bytes::<Map>(&bytes) {
                assert!(map.find(map.bounds().min, map.bounds().max).is_ok());
            }
        }
    }
}
