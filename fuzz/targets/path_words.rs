//! Any numbers are refused as a saved path, or make one that every method can use.

#![no_main]

use gridleap::{Axis, HexLayout, Inspect, Map, Movement, Path, Walker};
use std::sync::LazyLock;

/// A few numbers can describe a path that takes seconds to walk.
const MOST_STEPS: usize = 1000;

static MAPS: LazyLock<Vec<Map>> = LazyLock::new(|| {
    let hexes = [HexLayout::OddR, HexLayout::EvenQ, HexLayout::Axial].map(Movement::hex);
    let squares = [Movement::eight(), Movement::knight(), Movement::four().step_size(0.5)];
    let others = [Movement::staggered(HexLayout::OddR, true), Movement::four().walker(Walker::default())];
    let flat = hexes.into_iter().chain(squares).chain(others).map(|moves| Map::open([12, 12])?.with_movement(moves));
    let maps: Vec<Map> = flat.chain([Map::open([6, 6, 6])]).map(Result::unwrap).collect();
    let wrapped = |map: &Map| [&[Axis::X][..], &[Axis::X, Axis::Y]].map(|axes| map.clone().with_wrap(axes).ok());
    maps.iter().flat_map(wrapped).flatten().chain(maps.clone()).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let words: Vec<i32> = bytes.as_chunks().0.iter().copied().map(i32::from_le_bytes).collect();
    let Ok(path) = Path::from_words(&words) else { return };
    let mut saved = vec![];
    path.to_words(&mut saved);
    assert_eq!(Path::from_words(&saved).unwrap(), path);
    if path.steps() > MOST_STEPS {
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
    assert_eq!(path.actions().count(), if path.is_any_angle() { path.waypoints().len() - 1 } else { path.steps() });
    for map in &*MAPS {
        assert_eq!(map.rest_of(path, 1).ok().map(|rest| rest.is_some()), map.is_rest_open(path, 1).ok());
        assert_eq!(map.price(path).ok().map(|price| price.is_some()), map.is_path_open(path).ok());
    }
}
