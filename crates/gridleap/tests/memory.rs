//! A warm finder allocates only the path, and memory follows the stated budgets.

use gridleap::*;
use std::alloc::{GlobalAlloc, Layout, System};

struct Counting;

thread_local!(static ALLOCATIONS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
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
    let terrain = Map::from_fn([300, 300], |cell| if pillars(cell) { 1.0 } else { 4.0 }).unwrap();
    let hexes = plain.clone().with_movement(Movement::hex(HexLayout::OddR)).unwrap();
    let query = Query::new((1, 1), (290, 180));
    let rugged = Map::from_fn([300, 300], |cell| f64::from(1 + (cell.x * 7 + cell.y * cell.y) % 9)).unwrap();
    for map in [plain, prepared, terrain, rugged, hexes] {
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
