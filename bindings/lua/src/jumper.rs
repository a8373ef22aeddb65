//! The search behind Jumper's `getPath`, over a table that the game owns.

use gridleap::{Algorithm, Corners, Error, Finder, Heuristic, Inspect, Movement, Path, Point, Query, World};
use gridleap_host::guard;
use mlua::{Function, Lua, Table, Value, ffi};
use std::cell::RefCell;
use std::ffi::c_int;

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

struct Request {
    last_cell: Point,
    ends: [Point; 2],
    algorithm: Algorithm,
    heuristic: Heuristic,
    movement: usize,
    unit_size: u32,
    has_estimate: bool,
}

/// The last cell's x and y, the start's, the goal's, three places in the lists above, and the unit's size.
type Numbers = (i32, i32, i32, i32, i32, i32, usize, usize, usize, u32);

/// What searches reuse. One that begins inside a callback gets a searcher of its own.
#[derive(Default)]
struct Searcher {
    finder: Finder,
    worlds: [Option<World>; MOVEMENTS.len()],
}

impl Searcher {
    fn find(&mut self, frame: &Frame, request: &Request) -> gridleap::Result<Option<Path>> {
        let kept = &mut self.worlds[request.movement];
        let world = kept.take().map_or_else(|| World::new(MOVEMENTS[request.movement]()), Ok)?;
        let world = kept.insert(world.with_bounds(FIRST_CELL, request.last_cell)?);
        let mut scene =
            world.tiles(|corner| frame.call(READ, corner).map(|[top, bottom]| top as u64 | (bottom as u64) << 32));
        if request.has_estimate {
            scene = scene.heuristic(|cell, _| frame.call(ESTIMATE, cell).map(|[estimate, _]| estimate));
        }
        let &Request { ends: [start, goal], algorithm, heuristic, unit_size, .. } = request;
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

/// `read(x, y)` gives the upper and lower half of the tile that begins there, as 32 bits each.
const READ: c_int = 1;
/// `estimate(x, y)` is the game's heuristic, if it has one.
const ESTIMATE: c_int = 2;
const RAISED: c_int = 3;

/// A frame of Lua's stack that holds the two functions above and a slot for what they raise.
///
/// Calling through Lua's C API takes a fraction of the time that mlua's calls do, and leaves
/// what a function raises as it is.
struct Frame(*mut ffi::lua_State);

impl Frame {
    /// Returns what `work` does, which must not panic, and whatever a function raised in it.
    fn lend<T>(lua: &Lua, functions: (Function, Value), work: impl FnOnce(&Self) -> T) -> mlua::Result<(T, Value)> {
        let mut result = None;
        // SAFETY: Lua gives a new frame room for 20 values, and nothing here raises an error.
        let raised = unsafe {
            lua.exec_raw(functions, |state| {
                ffi::lua_settop(state, RAISED);
                result = Some(work(&Self(state)));
                ffi::lua_replace(state, 1);
                ffi::lua_settop(state, 1);
            })?
        };
        Ok((result.expect("the closure has run"), raised))
    }

    fn call(&self, function: c_int, cell: Point) -> gridleap::Result<[f64; 2]> {
        // SAFETY: the frame has room for these three values, and the call is protected.
        unsafe {
            ffi::lua_pushvalue(self.0, function);
            ffi::lua_pushinteger(self.0, (cell.x - FIRST_CELL.x).into());
            ffi::lua_pushinteger(self.0, (cell.y - FIRST_CELL.y).into());
            if ffi::lua_pcall(self.0, 2, 2, 0) != 0 {
                ffi::lua_replace(self.0, RAISED);
                return Err(Error::callback("it raised an error"));
            }
            let results = [-2, -1].map(|index| ffi::lua_tonumber(self.0, index));
            ffi::lua_settop(self.0, RAISED);
            Ok(results)
        }
    }
}

/// Makes `search(read, estimate, turns, numbers...)`. It writes the path's turning points to `turns`,
/// as x, y, x, y and so on, and returns how many numbers those are, or else nil and an error.
pub fn search_function(lua: &Lua) -> mlua::Result<Function> {
    let idle = RefCell::new(Vec::<Box<Searcher>>::new());
    lua.create_function(move |lua, (read, estimate, turns, numbers): (Function, Value, Table, Numbers)| {
        let (last_x, last_y, x, y, goal_x, goal_y, algorithm, heuristic, movement, unit_size) = numbers;
        let [last_cell, start, goal] = [(last_x, last_y), (x, y), (goal_x, goal_y)].map(|at| FIRST_CELL + at.into());
        let (algorithm, heuristic, has_estimate) = (ALGORITHMS[algorithm], HEURISTICS[heuristic], !estimate.is_nil());
        let request =
            Request { last_cell, ends: [start, goal], algorithm, heuristic, movement, unit_size, has_estimate };
        let mut searcher = idle.borrow_mut().pop().unwrap_or_default();
        let (found, raised) = Frame::lend(lua, (read, estimate), |frame| {
            guard(|| searcher.find(frame, &request).map_err(gridleap_host::Error::from))
        })?;
        idle.borrow_mut().push(searcher);
        let path = match found {
            Ok(path) => path,
            Err(error) if error.kind() == Some(gridleap::ErrorKind::Callback) => return Ok((None, raised)),
            Err(error) => return Ok((None, Value::String(lua.create_string(error.to_string())?))),
        };
        let mut count = 0;
        for coordinate in
            path.iter().flat_map(Path::waypoints).flat_map(|turn| [turn.x - FIRST_CELL.x, turn.y - FIRST_CELL.y])
        {
            count += 1;
            turns.raw_set(count, coordinate)?;
        }
        Ok((Some(count), Value::Nil))
    })
}
