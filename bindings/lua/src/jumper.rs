//! The search behind Jumper's `getPath`, over a table that the game owns.

use crate::stack::{Frame, Method, Object, Push, Slot, Type};
use gridleap::{Algorithm, Corners, Error, Finder, Heuristic, Inspect, Movement, Path, Point, Query, World};
use gridleap_host::Result;
use std::cell::RefCell;

pub const FUNCTIONS: &[Method] = &[
    (c"_jumper_memory", |frame| frame.give(&[&Object::new(c"Hidden", Idle::default())])),
    (c"_jumper_search", |frame| {
        _ = search(frame).map_err(|error| frame.give_error(error));
        Ok(())
    }),
];

/// The lists whose places `jumper/core/search.lua` passes.
const ALGORITHMS: [Algorithm; 6] = {
    use Algorithm::*;
    [AStar, Dijkstra, BreadthFirst, DepthFirst, JumpPoint, ThetaStar]
};
const HEURISTICS: [Heuristic; 5] = {
    use Heuristic::*;
    [Auto, Manhattan, Euclidean, Chebyshev, Octile]
};
const MOVEMENTS: [fn() -> Movement; 3] = [
    || Movement::four().corners(Corners::Cut),
    || Movement::eight().corners(Corners::Cut),
    || Movement::eight().corners(Corners::Tunnel),
];

/// Where the core sees the map's first cell, which Lua passes as 0,0. Steps beside a multiple of 64
/// are slower, and this keeps a small map clear of them.
const FIRST_CELL: Point = Point::new(8, 8, 0);

/// What searches reuse. One that begins inside a callback gets a searcher of its own.
#[derive(Default)]
struct Searcher {
    finder: Finder,
    worlds: [Option<World>; MOVEMENTS.len()],
}

type Idle = RefCell<Vec<Box<Searcher>>>;

/// `search(read, estimate, memory, turns, numbers...)` writes the path's turning points to `turns`, as x, y, x, y
/// and so on. It returns `turns` and how many numbers those are, or else only an error.
fn search(frame: &Frame) -> Result<()> {
    let (read, estimate, idle) = (frame.take(), frame.take(), frame.borrow::<Idle>("Jumper's memory", frame.take())?);
    let turns = frame.take_a(Type::Table, "the turns", "a table")?;
    let mut searcher = idle.borrow_mut().pop().unwrap_or_default();
    let path = searcher.find(frame, read, estimate)?;
    idle.borrow_mut().push(searcher);
    let cells = || path.iter().flat_map(Path::waypoints).map(|turn| turn - FIRST_CELL);
    frame.give_with(&[turns], &|output| output.fill(cells().flat_map(|turn| [turn.x, turn.y])).push(output))
}

impl Searcher {
    /// `read(x, y)` gives the upper and lower half of the tile that begins there, as 32 bits each, and
    /// `estimate(x, y)` is the game's heuristic or nil. The arguments that are left are the last cell's x and y,
    /// the start's, the goal's, three places in the lists above, and the unit's size.
    fn find(&mut self, frame: &Frame, read: Slot, estimate: Slot) -> gridleap::Result<Option<Path>> {
        let mut numbers = frame.take_numbers().map(|number| number as i32);
        let mut number = || numbers.next().unwrap_or(0);
        let [last_cell, start, goal] = [(); 3].map(|()| FIRST_CELL + Point::new(number(), number(), 0));
        let [algorithm, heuristic, movement, unit_size] = [(); 4].map(|()| number() as usize);
        let (algorithm, heuristic, unit_size) = (ALGORITHMS[algorithm], HEURISTICS[heuristic], unit_size as u32);

        let kept = &mut self.worlds[movement];
        let world = kept.take().map_or_else(|| World::new(MOVEMENTS[movement]()), Ok)?;
        let world = kept.insert(world.with_bounds(FIRST_CELL, last_cell)?);
        let mut scene =
            world.tiles(|corner| ask(frame, read, corner).map(|[top, bottom]| top as u64 | (bottom as u64) << 32));
        if frame.type_of(estimate) != Type::Nil {
            scene = scene.heuristic(|cell, _| ask(frame, estimate, cell).map(|[estimate]| estimate));
        }
        let query = |from, to| Query::new(from, to).algorithm(algorithm).heuristic(heuristic).unit_size(unit_size);
        let is_open = |cell| scene.line_of_sight(cell, cell, unit_size);
        if algorithm != Algorithm::Dijkstra || !is_open(start)? || !is_open(goal)? {
            return Ok(self.finder.find(&scene, &query(start, goal))?.path);
        }
        // Among equal paths, Jumper's Dijkstra goes straight first and the core's goes straight last.
        let mut path = self.finder.find(&scene, &query(goal, start))?.path;
        path.iter_mut().for_each(Path::reverse);
        Ok(path)
    }
}

fn ask<const N: usize>(frame: &Frame, function: Slot, cell: Point) -> gridleap::Result<[f64; N]> {
    let number = |slot| if let Type::Number(number) = frame.type_of(slot) { number } else { f64::NAN };
    let answers =
        || frame.call(function, &[], &[cell.x - FIRST_CELL.x, cell.y - FIRST_CELL.y]).map(|slots| slots.map(number));
    frame.scope(answers).map_err(Error::callback)
}
