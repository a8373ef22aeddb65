//! A warm finder allocates only the path, memory follows the stated budgets, and a lack of it is an error.

use gridleap::*;
use std::alloc::{GlobalAlloc, Layout, System};

struct Counting;

thread_local!(static ALLOCATIONS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });

// How many more large allocations succeed.
thread_local!(static LARGE_LEFT: std::cell::Cell<usize> = const { std::cell::Cell::new(usize::MAX) });

/// Nothing of a fixed size is this large.
const LARGE: usize = 24 << 10;

// SAFETY: every call fails, or is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        if layout.size() >= LARGE && LARGE_LEFT.replace(LARGE_LEFT.get().saturating_sub(1)) == 0 {
            return std::ptr::null_mut();
        }
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn pillars(cell: Point) -> bool {
    cell.x % 16 < 11 || (cell.y + cell.x / 16 * 5) % 19 < 9
}

#[test]
fn a_warm_query_allocates_only_its_path() {
    let plain = Map::from_fn([300, 300], pillars).unwrap();
    let mut prepared = plain.clone();
    prepared.prepare();
    let terrain = Map::from_fn([300, 300], |cell| if pillars(cell) { 4.0 } else { 1.0 }).unwrap();
    let mut puddle = plain.clone();
    puddle.set((1, 290), 3.0).unwrap();
    let hexes = plain.clone().with_movement(Movement::hex(HexLayout::OddR)).unwrap();
    let query = Query::new((1, 1), (290, 180));
    let rugged = Map::from_fn([300, 300], |cell| f64::from(1 + (cell.x * 7 + cell.y * cell.y) % 9)).unwrap();
    for map in [plain, prepared, terrain, puddle, rugged, hexes] {
        for query in [
            query.clone(),
            query.clone().algorithm(Algorithm::AStar),
            query.clone().max_steps(400).algorithm(Algorithm::AStar),
        ] {
            let mut finder = Finder::new();
            (0..3).for_each(|_| assert!(finder.find(&map, &query).unwrap().is_found()));
            let before = ALLOCATIONS.get();
            finder.find(&map, &query).unwrap();
            assert_eq!(ALLOCATIONS.get() - before, 1, "{query:?} with {}", map.movement());
        }
    }
}

#[test]
fn a_map_and_a_finder_take_at_most_twelve_bytes_a_cell() {
    let cells = 512 * 512;
    let plain = Map::from_fn([512, 512], pillars).unwrap();
    let terrain = Map::from_fn([512, 512], |cell| pillars(cell).then_some(2.0)).unwrap();
    for map in [plain, terrain] {
        let mut finder = Finder::new();
        assert!(finder.find(&map, &Query::new((1, 1), (500, 300))).unwrap().is_found());
        assert!(
            map.memory() <= 12 * cells && finder.memory() <= 12 * cells,
            "{} and {}",
            map.memory(),
            finder.memory()
        );
    }
}

/// Runs a call with memory running out at each of its large allocations in turn, and then with enough.
/// The map and the finder that have been through a failure must then give the right answer.
fn survives_lack_of_memory<T: PartialEq + std::fmt::Debug>(
    map: &Map,
    call: impl Fn(&mut Map, &mut Finder) -> Result<T>,
) {
    let expected = call(&mut map.clone(), &mut Finder::new()).unwrap();
    for allowed in (0..12).chain((12..).step_by(7)) {
        let (mut map, mut finder) = (map.clone(), Finder::new());
        LARGE_LEFT.set(allowed);
        let result = call(&mut map, &mut finder);
        LARGE_LEFT.set(usize::MAX);
        match result {
            Ok(answer) => return assert!(answer == expected && allowed > 0, "with {allowed} allocations"),
            Err(error) => assert!(error.is_out_of_memory() && error.kind() == ErrorKind::TooLarge, "{error}"),
        }
        assert_eq!(call(&mut map, &mut finder).unwrap(), expected);
    }
}

#[test]
fn running_out_of_memory_is_an_error_after_which_all_works() {
    let plain = Map::from_fn([480, 480], |cell| cell.x % 3 != 1 || (cell.y + cell.x * 7) % 11 < 3).unwrap();
    let terrain = Map::from_fn([480, 480], |cell| if pillars(cell) { 1.0 } else { 4.0 }).unwrap();
    let snake = Map::from_fn([9000, 9], |cell| cell.x % 2 == 0 || cell.y == cell.x % 4 / 2 * 8).unwrap();
    let query = Query::new((0, 0), (477, 300));
    let finds = |map: &Map, query: Query| survives_lack_of_memory(map, |map, finder| finder.find(map, &query));
    finds(&plain, query.clone());
    finds(&plain, query.clone().algorithm(Algorithm::DepthFirst));
    finds(&plain, query.clone().algorithm(Algorithm::AStar).exhaustive(true));
    finds(&terrain, query.clone().unit_size(2));
    finds(&terrain, Query::new((0, 0), (60, 50)).max_steps(61));
    finds(&snake, Query::new((0, 0), (8998, 4)).smooth(true));
    for map in [&plain, &terrain] {
        survives_lack_of_memory(map, |map, finder| {
            finder.spread(map, &Spread::to_goals([(0, 0)]))?.on(map)?.cost((477, 300))
        });
    }
    let world = World::new(Movement::eight()).unwrap();
    survives_lack_of_memory(&plain, |map, finder| finder.find(&world.cells(|cell| map.is_open(cell)), &query));
    survives_lack_of_memory(&plain, |map, _| {
        map.paint((0, 0), (479, 479), |_| 2.0)?;
        map.set_edge((0, 0), (1, 0), Edge::Wall)?;
        map.set_kind((1, 1), 3)?;
        map.try_clone()?.find((0, 0), (9, 9))
    });
    for map in [Map::from_fn([200, 200], pillars), Map::from_fn([90, 90], |cell| 1.0 + f64::from(cell.x % 3))] {
        survives_lack_of_memory(&map.unwrap(), |map, _| map.try_prepare(&IndexBudget::default(), None, |_| {}));
    }
}

#[test]
fn sets_extra_costs_and_portals_run_out_of_memory_with_an_error() {
    let (map, cells) = (Map::open([480, 480]).unwrap(), (1..3000).map(|n| (n % 60 * 8, n / 60 * 8)));
    survives_lack_of_memory(&map, |_, _| {
        let mut set = CellSet::new();
        cells.clone().try_for_each(|cell| set.try_add(cell).map(drop))?;
        Ok((set.clone().try_add((1, 1))?, set.len(), ExtraCosts::new(cells.clone().map(|cell| (cell, 2.0)))?))
    });
    survives_lack_of_memory(&map, |map, _| {
        cells.clone().try_for_each(|cell| map.add_portal(cell, (0, 0), 1.0))?;
        Ok(map.try_clone()?.portals().count())
    });
}

#[test]
fn a_thin_map_costs_about_what_its_transpose_does() {
    let memory = |size: &[u32]| {
        let (map, mut finder) = (Map::open(size).unwrap(), Finder::new());
        assert!(finder.find(&map, &Query::new(map.bounds().min, map.bounds().max)).unwrap().is_found());
        (map.memory() + finder.memory()) as f64
    };
    let long = 1 << 18;
    assert!(memory(&[1, 1, long]) < 1.2 * memory(&[long, 1, 1]) && memory(&[1, long]) < 1.2 * memory(&[long, 1]));
}
