//! The search behind Jumper's `getPath`, over a table that the game owns.
//!
//! It uses Lua's C API, which takes a fraction of the time that mlua's calls do, and leaves what a
//! function raises as it is.

use crate::call::guard;
use gridleap::{Algorithm, Corners, Error, ErrorKind, Finder, Heuristic, Inspect, Movement, Path, Point, Query, World};
use mlua::{Function, Lua, ffi};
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

impl Request {
    /// Takes the last cell's x and y, the start's, the goal's, three places in the lists above, and the unit's size.
    fn new(numbers: [i32; 10], has_estimate: bool) -> Self {
        let [last_cell, start, goal] = [0, 2, 4].map(|at| FIRST_CELL + Point::new(numbers[at], numbers[at + 1], 0));
        let [.., algorithm, heuristic, movement, unit_size] = numbers.map(|number| number as usize);
        let (algorithm, heuristic, unit_size) = (ALGORITHMS[algorithm], HEURISTICS[heuristic], unit_size as u32);
        Self { last_cell, ends: [start, goal], algorithm, heuristic, movement, unit_size, has_estimate }
    }
}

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
const TURNS: c_int = 3;
/// The first of the numbers, and once they have been read, what a function raised.
const RAISED: c_int = 4;

/// The frame of Lua's stack in which [`search`] runs.
struct Frame(*mut ffi::lua_State);

impl Frame {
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

/// The searchers that are not in use.
type Idle = Vec<Box<Searcher>>;

/// `search(read, estimate, turns, numbers...)` writes the path's turning points to `turns`, as x, y,
/// x, y and so on, and returns how many numbers those are, or else nil and an error.
unsafe extern "C-unwind" fn search(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Lua gives a frame room for 20 more values, and `search_function` made the upvalue, which
    // is not borrowed while a callback runs.
    unsafe {
        ffi::luaL_checktype(state, TURNS, ffi::LUA_TTABLE);
        let numbers = std::array::from_fn(|index| ffi::luaL_checknumber(state, RAISED + index as c_int) as i32);
        let has_estimate = ffi::lua_isnil(state, ESTIMATE) == 0;
        ffi::lua_settop(state, RAISED);
        let idle = ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast::<Idle>();
        let mut searcher = (*idle).pop().unwrap_or_default();
        let found: gridleap_host::Result<_> =
            guard(|| Ok(searcher.find(&Frame(state), &Request::new(numbers, has_estimate))?));
        (*idle).push(searcher);
        match found {
            Ok(path) => {
                let mut count = 0;
                for turn in path.iter().flat_map(Path::waypoints).map(|turn| turn - FIRST_CELL) {
                    for coordinate in [turn.x, turn.y] {
                        count += 1;
                        ffi::lua_pushinteger(state, coordinate.into());
                        ffi::lua_rawseti(state, TURNS, count);
                    }
                }
                ffi::lua_pushinteger(state, count);
                1
            }
            Err(error) => {
                ffi::lua_pushnil(state);
                if error.kind() == Some(ErrorKind::Callback) {
                    ffi::lua_pushvalue(state, RAISED);
                } else {
                    let message = error.to_string();
                    ffi::lua_pushlstring(state, message.as_ptr().cast(), message.len());
                }
                2
            }
        }
    }
}

/// Leaves the list usable, since another finalizer may yet search.
unsafe extern "C-unwind" fn free_idle(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: only the userdata that `search_function` made has this finalizer.
    unsafe { *ffi::lua_touserdata(state, 1).cast() = Idle::new() };
    0
}

pub fn search_function(lua: &Lua) -> mlua::Result<Function> {
    // SAFETY: a userdata is aligned for pointers, and this one is written before anything can read it.
    unsafe {
        lua.exec_raw((), |state| {
            ffi::lua_newuserdata(state, size_of::<Idle>()).cast::<Idle>().write(Idle::new());
            ffi::lua_newtable(state);
            ffi::lua_pushcfunction(state, free_idle);
            ffi::lua_setfield(state, -2, c"__gc".as_ptr());
            ffi::lua_setmetatable(state, -2);
            ffi::lua_pushcclosure(state, search, 1);
        })
    }
}
