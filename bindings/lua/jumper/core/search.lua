-- Hands a pathfinder's query to the native search, with the callbacks that it may need.

local folder = (...):match('^(.-)core.search$')
local Heuristics = require(folder .. 'core.heuristics')
local Tiles = require(folder .. 'core.tiles')
local original = require(folder .. 'grid')._original
local native = require(folder .. 'gridleap')
local nativeSearch, memory = native._jumper_search, native._jumper_memory()

local max, min, type = math.max, math.min, type

local Search = {}

-- Places in the lists of src/jumper.rs.
Search.FINDERS = { ASTAR = 0, DIJKSTRA = 1, BFS = 2, DFS = 3, JPS = 4, THETASTAR = 5 }
local EXACT = 0
local BUILT_IN = {
  [Heuristics.MANHATTAN] = 1, [Heuristics.EUCLIDIAN] = 2, [Heuristics.DIAGONAL] = 3, [Heuristics.CARDINTCARD] = 4,
}
local ORTHOGONAL, DIAGONAL, TUNNEL = 0, 1, 2

local ESTIMATING = { ASTAR = true, JPS = true, THETASTAR = true }

-- The heuristics that have turned out to take two nodes.
local takesNodes = setmetatable({}, { __mode = 'k' })

-- Gives estimate(x, y), and a function that tells whether a call of that was cut short by an error.
local function estimator(pathfinder, heuristic, goal, withNodes)
  local grid, goalX, goalY = pathfinder.grid, goal._x, goal._y
  local left, top = grid.min_bound_x, grid.min_bound_y
  local goalFirst, answer = pathfinder.finder ~= 'JPS', 0
  local function estimate(x, y)
    x, y, answer = left + x, top + y, nil
    local a, b
    if withNodes then
      a, b = grid:getNodeAt(x, y), goal
      if goalFirst then a, b = b, a end
    elseif goalFirst then
      a, b = goalX - x, goalY - y
    else
      a, b = x - goalX, y - goalY
    end
    local given = heuristic(a, b)
    answer = tonumber(given) or error('the heuristic must return a number, but returned ' .. tostring(given), 0)
    return answer
  end
  return estimate, function() return answer == nil end
end

-- Says which functions cannot yield, since they could in Jumper.
local function explained(problem)
  if type(problem) ~= 'string' or not problem:find('attempt to yield across') then return problem end
  return problem .. '; a heuristic, a replaced isWalkableAt or a metamethod of the map cannot yield in a search'
end

local function inCoroutine()
  local thread, isMain = coroutine.running()
  return thread ~= nil and not isMain
end

-- Judges each new value in a tile and within a margin round it.
local function judgeAround(grid, tile, margin, walkable, judged)
  local left, top = grid.min_bound_x + tile.x, grid.min_bound_y + tile.y
  for y = max(top - margin, grid.min_bound_y), min(top + 7 + margin, grid.max_bound_y) do
    for x = max(left - margin, grid.min_bound_x), min(left + 7 + margin, grid.max_bound_x) do
      local value = grid.map[y] and grid.map[y][x]
      if value and value == value and judged[value] == nil then judged[value] = walkable(value) or false end
    end
  end
end

-- Inside a coroutine the walkable function may yield, which it cannot do under a native call. So
-- the search stops at a tile with a new value, and starts again once that tile has been judged.
-- An ever wider margin keeps the restarts few.
local function searchAndYield(grid, walkable, ...)
  local judged, stop, mayStop, reach = {}, {}, true, 1
  local read = Tiles.reader(grid, function(value)
    if judged[value] ~= nil then return judged[value] end
    if mayStop then error(stop) end
    return walkable(value)
  end)
  local function watchedRead(x, y)
    stop.x, stop.y = x, y
    return read(x, y)
  end
  while true do
    local result, count = nativeSearch(watchedRead, ...)
    if not rawequal(result, stop) then return result, count end
    local margin = reach - reach % 8
    judgeAround(grid, stop, margin, walkable, judged)
    -- Values that are still new once the whole map is judged, such as NaN, would never run out.
    mayStop, reach = margin < max(grid.width, grid.height), reach * 2
  end
end

-- This is a function of its own because LuaJIT does not compile one that makes a closure.
local function yieldingSearch(grid, walkable)
  return function(_, ...) return searchAndYield(grid, walkable, ...) end
end

-- A search that begins inside a callback has ended before the outer one writes here.
local turns = {}

-- Gives `turns` and how many numbers it holds, or else only an error.
local function search(pathfinder, start, goal, tunnel, size, heuristic, estimate)
  local grid, walkable = pathfinder.grid, pathfinder.walkable
  local run = nativeSearch
  local read
  if grid.getNeighbours ~= original.getNeighbours then
    return "a search cannot follow a replaced getNeighbours; for moves of your own, use require 'gridleap'"
  elseif grid.isWalkableAt ~= original.isWalkableAt then
    read = Tiles.askingReader(grid, walkable)
  elseif type(walkable) == 'function' and inCoroutine() then
    run = yieldingSearch(grid, walkable)
  else
    read = Tiles.reader(grid, walkable)
  end
  local movement = not pathfinder.allowDiagonal and ORTHOGONAL or tunnel and TUNNEL or DIAGONAL
  local left, top = grid.min_bound_x, grid.min_bound_y
  return run(read, estimate, memory, turns, grid.width - 1, grid.height - 1,
    start._x - left, start._y - top, goal._x - left, goal._y - top,
    Search.FINDERS[pathfinder.finder], BUILT_IN[heuristic] or EXACT, movement, size)
end

-- Jumper 1.8.1 gives a heuristic dx and dy, and its development version gives two nodes. Unless the game has
-- chosen, a heuristic that fails on numbers gets a second search, with nodes.
local function searchWithFunction(pathfinder, start, goal, tunnel, size, heuristic)
  local chosen = pathfinder.heuristicArguments
  local withNodes = chosen == 'NODES' or not chosen and takesNodes[heuristic]
  local estimate, hasFailed = estimator(pathfinder, heuristic, goal, withNodes)
  local result, count = search(pathfinder, start, goal, tunnel, size, heuristic, estimate)
  if chosen or withNodes or type(result) ~= 'string' or not hasFailed() then return result, count end
  takesNodes[heuristic] = true
  local resultWithNodes, countWithNodes = searchWithFunction(pathfinder, start, goal, tunnel, size, heuristic)
  if countWithNodes or result:find('attempt to index.*a number value') then return resultWithNodes, countWithNodes end
  takesNodes[heuristic] = nil
  return result
end

-- Returns an array that begins with the path's turning points, as x, y, x, y and so on, counted from
-- the map's first cell, and how many numbers those are. The next search overwrites it.
function Search.run(pathfinder, start, goal, tunnel, size)
  local heuristic = ESTIMATING[pathfinder.finder] and rawget(pathfinder, 'heuristic')
  local run = heuristic and not BUILT_IN[heuristic] and searchWithFunction or search
  local result, count = run(pathfinder, start, goal, tunnel, size, heuristic)
  if not count then error(explained(result), 0) end
  return result, count
end

return Search
