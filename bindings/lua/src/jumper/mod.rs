//! The search behind Jumper's `getPath`, over a table that the game owns.

mod live;

use gridleap::{Algorithm, Bounds, Corners, Finder, Heuristic, Movement, Path, Query, World};
use gridleap_host::guard;
use live::LiveMap;
use mlua::{Function, Lua, Table, Value};
use std::cell::RefCell;

/// The lists whose places `jumper/core/search.lua` passes.
const ALGORITHMS: [Algorithm; 6] = {
    use Algorithm::*;
    // In a world, `Auto` is A* that skips the moves which another order of moves makes redundant.
    [Auto, Dijkstra, BreadthFirst, DepthFirst, JumpPoint, ThetaStar]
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

/// What searches reuse. One that begins inside a callback gets a searcher of its own.
#[derive(Default)]
struct Searcher {
    finder: Finder,
    worlds: [Option<World>; MOVEMENTS.len()],
}

struct Request {
    bounds: Bounds,
    movement: usize,
    query: Query,
}

impl Searcher {
    fn find(&mut self, map: &LiveMap, request: &Request) -> gridleap::Result<Option<Path>> {
        let Request { bounds, movement, query } = request;
        let world = self.worlds[*movement].take().map_or_else(|| World::new(MOVEMENTS[*movement]()), Ok)?;
        let world = self.worlds[*movement].insert(world.with_bounds(bounds.min, bounds.max)?);
        let mut scene = world.cells(|cell| map.is_open(cell));
        if map.has_estimate() {
            scene = scene.heuristic(|cell, _| map.estimate(cell));
        }
        Ok(self.finder.find(&scene, query)?.path)
    }
}

impl Request {
    fn read(numbers: &Table) -> mlua::Result<Self> {
        let point = |first: usize| mlua::Result::Ok((numbers.raw_get::<i32>(first)?, numbers.raw_get(first + 1)?));
        let place = |index: usize| numbers.raw_get::<usize>(index);
        let query = Query::new(point(5)?, point(7)?)
            .algorithm(ALGORITHMS[place(9)?])
            .heuristic(HEURISTICS[place(10)?])
            .unit_size(numbers.raw_get(12)?);
        Ok(Self { bounds: Bounds::new(point(1)?, point(3)?), movement: place(11)?, query })
    }
}

/// Makes `search(numbers, map, walkable, verdicts, judge, look_up, estimate)`; see [`LiveMap`] for
/// all but the first. It overwrites `numbers` with the path's turning points, as x, y, x, y and so
/// on, and returns how many numbers those are. After a failure it returns nil and the error.
pub fn search_function(lua: &Lua) -> mlua::Result<Function> {
    let idle = RefCell::new(Vec::<Searcher>::new());
    lua.create_function(move |lua, (numbers, arguments): (Table, live::Arguments)| {
        let request = Request::read(&numbers)?;
        let mut searcher = idle.borrow_mut().pop().unwrap_or_default();
        let (found, raised) = LiveMap::lend(lua, arguments, request.bounds, |map| {
            guard(|| searcher.find(map, &request).map_err(gridleap_host::Error::from))
        })?;
        idle.borrow_mut().push(searcher);
        let path = match found {
            Ok(path) => path,
            Err(error) if error.kind() == Some(gridleap::ErrorKind::Callback) => return Ok((None, raised)),
            Err(error) => return Ok((None, Value::String(lua.create_string(error.to_string())?))),
        };
        let mut count = 0;
        for turn in path.iter().flat_map(Path::waypoints) {
            numbers.raw_set(count + 1, turn.x)?;
            numbers.raw_set(count + 2, turn.y)?;
            count += 2;
        }
        Ok((Some(count), Value::Nil))
    })
}
