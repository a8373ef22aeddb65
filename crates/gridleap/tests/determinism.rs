//! The same map, rules and query give the same path: on any platform, at any thread count, sliced or
//! not, and whatever was asked before. Lockstep games rely on it.
//!
//! A deliberate change to the choice among equal paths changes the hashes here.

use gridleap::*;

/// Independent of any library's random numbers, which may change between versions.
fn noise(a: i32, b: i32, c: i32) -> u32 {
    let mixed = (a as u32).wrapping_mul(0x9E37_79B1)
        ^ (b as u32).wrapping_mul(0x85EB_CA77)
        ^ (c as u32).wrapping_mul(0xC2B2_AE3D);
    (mixed ^ mixed >> 15).wrapping_mul(0x27D4_EB2F) >> 16
}

/// Covers the counts of expansions too, since a limit on them makes them matter.
fn hash(outcomes: &[Outcome]) -> u32 {
    let cells = outcomes.iter().flat_map(|outcome| &outcome.path).flatten().map(|cell| noise(cell.x, cell.y, cell.z));
    let counts = outcomes.iter().map(|outcome| outcome.expanded as u32);
    cells.chain(counts).fold(0, |hash: u32, number| hash.wrapping_mul(31).wrapping_add(number))
}

fn maps() -> Vec<(&'static str, Map)> {
    let open = |cell: Point| !noise(cell.x / 2, cell.y / 2, cell.z / 2).is_multiple_of(5);
    let flat = |movement| Map::from_fn([96, 80], open).unwrap().with_movement(movement).unwrap();
    let terrain =
        Map::from_fn([96, 80], |cell| open(cell).then(|| 0.7 + f64::from(noise(cell.x / 9, cell.y / 7, 1) % 3)))
            .unwrap();
    let prepared = |mut map: Map| {
        map.prepare();
        map
    };
    vec![
        ("eight", flat(Movement::eight())),
        ("four", flat(Movement::four())),
        ("hex", flat(Movement::hex(HexLayout::EvenQ))),
        ("knight", flat(Movement::knight())),
        ("half steps", flat(Movement::four().step_size(0.5))),
        ("voxels", Map::from_fn([24, 20, 16], open).unwrap()),
        ("terrain", terrain.clone()),
        ("labels", prepared(flat(Movement::eight()))),
        ("landmarks", prepared(terrain)),
    ]
}

fn queries(map: &Map) -> Vec<Query> {
    let cell =
        |number: i32| Point::from([0, 1, 2].map(|axis| (noise(number, axis as i32, 7) % map.size()[axis]) as i32));
    (0..40).map(|number| Query::new(cell(2 * number), cell(2 * number + 1)).nearest(number % 2 == 0)).collect()
}

#[test]
fn paths_have_fixed_hashes_however_they_are_asked_for() {
    let mut hashes = Vec::new();
    let mut finder = Finder::new();
    for (name, map) in maps() {
        let queries = queries(&map);
        let fresh: Vec<Outcome> =
            queries.iter().map(|query| Finder::new().find(&map.clone(), query).unwrap()).collect();
        for (query, expected) in queries.iter().zip(&fresh).rev() {
            finder.start(&map, query).unwrap();
            let sliced = std::iter::repeat_with(|| finder.advance(&map, 7).unwrap()).flatten().next();
            assert_eq!(sliced.as_ref(), Some(expected), "{name}");
        }
        let batch = || Batch::new().find(&map, &queries).into_iter().collect::<Result<Vec<_>>>().unwrap();
        assert_eq!(batch(), fresh, "{name}");
        #[cfg(feature = "rayon")]
        for threads in [1, 2, 5] {
            assert_eq!(
                rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(batch),
                fresh,
                "{name}"
            );
        }
        // An index is likely to leave the paths as they were, so their hash alone would not show that it ran.
        let indexed = fresh.iter().filter(|outcome| outcome.engine == Engine::Index).count();
        assert_eq!(
            (map.index_kind().to_string() == name, indexed > 20),
            (map.is_prepared(), map.is_prepared()),
            "{name}"
        );
        hashes.push((name, hash(&fresh)));
    }
    assert_eq!(hashes, HASHES);
}

#[cfg(feature = "rayon")]
#[test]
fn an_index_is_the_same_at_any_thread_count() {
    let answers = |threads| {
        let maps = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(maps);
        let answer =
            |map: &Map| queries(map).iter().map(|query| Finder::new().find(map, query).unwrap()).collect::<Vec<_>>();
        maps.iter()
            .filter(|(_, map)| map.is_prepared())
            .map(|(_, map)| (map.index_memory(), answer(map)))
            .collect::<Vec<_>>()
    };
    assert_eq!(answers(1), answers(3));
}

const HASHES: [(&str, u32); 9] = [
    ("eight", 4249486138),
    ("four", 2774816199),
    ("hex", 2518391229),
    ("knight", 3362238695),
    ("half steps", 2196077617),
    ("voxels", 3395794997),
    ("terrain", 2876890400),
    ("labels", 3656092403),
    ("landmarks", 1156229128),
];
