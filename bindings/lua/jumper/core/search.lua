-- Hands a pathfinder's query to the native search, with the callbacks that it may need.

local folder = (...):match('^(.-)core.search$')
local Heuristics = require(folder .. 'core.heuristics')
local Tiles = require(folder .. 'core.tiles')
local original = require(folder .. 'grid')._original
local nativeSearch = require(folder .. 'gridleap')._jumper_search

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

local function estimator(pathfinder, heuristic, goal)
  local grid, goalX, goalY = pathfinder.grid, goal._x, goal._y
  local left, top = grid.min_bound_x, grid.min_bound_y
  local takesNodes, goalFirst = pathfinder.heuristicArguments == 'NODES', pathfinder.finder ~= 'JPS'
  return function(x, y)
    x, y = left + x, top + y
    local a, b
    if takesNodes then
      a, b = grid:getNodeAt(x, y), goal
      if goalFirst then a, b = b, a end
    elseif goalFirst then
      a, b = goalX - x, goalY - y
    else
      a, b = x - goalX, y - goalY
    end
    local estimate = heuristic(a, b)
    return tonumber(estimate) or error('the heuristic must return a number, but returned ' .. tostring(estimate), 0)
  end
end

-- Adds what the game can do about two errors that are new to it.
local function explained(problem, estimate)
  if type(problem) ~= 'string' then return problem end
  if estimate and problem:find('attempt to index.*a number value') then
    return problem .. "; a heuristic is given dx and dy, unless setHeuristicArguments('NODES') asks for two nodes"
  elseif problem:find('attempt to yield across') then
    return problem .. '; a heuristic, a replaced isWalkableAt or a metamethod of the map cannot yield in a search'
  end
  return problem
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
    local count, problem = nativeSearch(watchedRead, ...)
    if not rawequal(problem, stop) then return count, problem end
    local margin = reach - reach % 8
    judgeAround(grid, stop, margin, walkable, judged)
    -- Values that are still new once the whole map is judged, such as NaN, would never run out.
    mayStop, reach = margin < max(grid.width, grid.height), reach * 2
  end
end

local function search(grid, walkable, ...)
  if grid.getNeighbours ~= original.getNeighbours then
    return nil, "a search cannot follow a replaced getNeighbours; for moves of your own, use require 'gridleap'"
  elseif grid.isWalkableAt ~= original.isWalkableAt then
    return nativeSearch(Tiles.askingReader(grid, walkable), ...)
  end
  if type(walkable) == 'function' and inCoroutine() then return searchAndYield(grid, walkable, ...) end
  return nativeSearch(Tiles.reader(grid, walkable), ...)
end

-- A search that begins inside a callback has ended before the outer one writes here.
local turns = {}

-- Returns an array that begins with the path's turning points, as x, y, x, y and so on, counted from
-- the map's first cell, and how many numbers those are. The next search overwrites it.
function Search.run(pathfinder, start, goal, tunnel, size)
  local grid, finder = pathfinder.grid, pathfinder.finder
  local heuristic = ESTIMATING[finder] and rawget(pathfinder, 'heuristic')
  local estimate = heuristic and not BUILT_IN[heuristic] and estimator(pathfinder, heuristic, goal) or nil
  local movement = not pathfinder.allowDiagonal and ORTHOGONAL or tunnel and TUNNEL or DIAGONAL
  local left, top = grid.min_bound_x, grid.min_bound_y
  local count, problem = search(grid, pathfinder.walkable, estimate, turns, grid.width - 1, grid.height - 1,
    start._x - left, start._y - top, goal._x - left, goal._y - top,
    Search.FINDERS[finder], BUILT_IN[heuristic] or EXACT, movement, size)
  if not count then error(explained(problem, estimate), 0) end
  return turns, count
end

return Search
