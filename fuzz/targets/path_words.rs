//! Any numbers are refused as a saved path, or make one that every method can use.

#![no_main]

use gridleap::{Axis, HexLayout, Inspect, Map, Movement, Path};
use std::sync::LazyLock;

/// A few numbers can describe a leg (x, y, z, steps; no steps for a line) that takes seconds to walk.
const MOST_STEPS: u32 = 300;

static MAPS: LazyLock<Vec<Map>> = LazyLock::new(|| {
    let hexes = [HexLayout::OddR, HexLayout::EvenQ, HexLayout::Axial].map(Movement::hex);
    let squares = [Movement::eight(), Movement::knight(), Movement::four().step_size(0.5)];
    let flat = hexes.into_iter().chain(squares).map(|moves| Map::open([12, 12])?.with_movement(moves));
    let maps: Vec<Map> = flat.chain([Map::open([6, 6, 6])]).map(Result::unwrap).collect();
    maps.into_iter().flat_map(|map| [map.clone(), map.with_wrap(&[Axis::X, Axis::Y]).unwrap()]).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let words: Vec<i32> = bytes.as_chunks().0.iter().copied().map(i32::from_le_bytes).collect();
    let Ok(path) = Path::from_words(&words) else { return };
    let mut saved = vec![];
    path.to_words(&mut saved);
    assert_eq!(saved, words);
    let is_long = |&[from, to]: &[[i32; 4]; 2]| match to[3] {
        0 => (0..3).any(|axis| from[axis].abs_diff(to[axis]) > MOST_STEPS),
        steps => steps as u32 > MOST_STEPS,
    };
    if words[9..].as_chunks().0.array_windows().any(is_long) {
        return;
    }
    let mut back = path.clone();
    back.reverse();
    let mut round_trip = path.clone();
    round_trip.append(&back).unwrap();
    assert_eq!((back.start(), round_trip.end()), (path.end(), path.start()));
    [path, back, round_trip].iter().for_each(walk);
});

fn walk(path: &Path) {
    let cells = path.fill();
    assert_eq!((cells.first(), cells.last()), (Some(&path.start()), Some(&path.end())));
    assert_eq!(path.positions().count(), path.steps() + 1);
    assert_eq!(path.filter().last(), Some(&path.end()));
    for map in &*MAPS {
        assert_eq!(map.price(path).ok().map(|price| price.is_some()), map.is_path_open(path).ok());
    }
}
