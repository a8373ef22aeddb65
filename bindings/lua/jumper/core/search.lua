-- Hands a pathfinder's query to the native search, with the callbacks that it may need.

local folder = (...):match('^(.-)core.search$')
local Heuristics = require(folder .. 'core.heuristics')
local nativeSearch = require(folder .. 'gridleap')._jumper_search

local floor, max, min, type = math.floor, math.max, math.min, type

local Search = {}

-- Places in the lists of src/jumper/mod.rs.
Search.FINDERS = { ASTAR = 0, DIJKSTRA = 1, BFS = 2, DFS = 3, JPS = 4, THETASTAR = 5 }
local EXACT = 0
local BUILT_IN = {
  [Heuristics.MANHATTAN] = 1, [Heuristics.EUCLIDIAN] = 2, [Heuristics.DIAGONAL] = 3, [Heuristics.CARDINTCARD] = 4,
}
local ORTHOGONAL, DIAGONAL, TUNNEL = 0, 1, 2

local ESTIMATING = { ASTAR = true, JPS = true, THETASTAR = true }

local function lookUp(map, x, y)
  local row = map[y]
  return row and row[x] or false
end

local function anything() return true end

local function estimator(pathfinder, heuristic, goal)
  local grid, goalX, goalY = pathfinder.grid, goal._x, goal._y
  local takesNodes, goalFirst = pathfinder.heuristicArguments == 'NODES', pathfinder.finder ~= 'JPS'
  return function(x, y)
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
    return problem .. '; a heuristic or a metamethod of the map cannot yield during a search'
  end
  return problem
end

-- Inside a coroutine the walkable function may yield, which it cannot do under a native call. So
-- the search stops at each new value and starts again once that is judged. Judging an ever wider
-- square round that cell keeps the restarts few.
local STOP = {}

local function stop(_, x, y)
  error({ [STOP] = true, x = x, y = y })
end

local function judgeAround(grid, cell, radius, judge)
  for y = max(cell.y - radius, grid.min_bound_y), min(cell.y + radius, grid.max_bound_y) do
    for x = max(cell.x - radius, grid.min_bound_x), min(cell.x + radius, grid.max_bound_x) do
      judge(lookUp(grid.map, x, y))
    end
  end
end

local function inCoroutine()
  local thread, isMain = coroutine.running()
  return thread ~= nil and not isMain
end

-- Returns an array that begins with the path's turning points, as x, y, x, y and so on, and how many
-- numbers those are.
function Search.run(pathfinder, start, goal, tunnel, size)
  local grid, finder, walkable = pathfinder.grid, pathfinder.finder, pathfinder.walkable
  local heuristic = ESTIMATING[finder] and rawget(pathfinder, 'heuristic')
  local estimate = heuristic and not BUILT_IN[heuristic] and estimator(pathfinder, heuristic, goal) or nil
  local numbers = {
    grid.min_bound_x, grid.min_bound_y, grid.max_bound_x, grid.max_bound_y, start._x, start._y, goal._x, goal._y,
    Search.FINDERS[finder], BUILT_IN[heuristic] or EXACT,
    not pathfinder.allowDiagonal and ORTHOGONAL or tunnel and TUNNEL or DIAGONAL, size,
  }

  local open, verdicts, judge, mayYield = walkable, nil, nil, false
  if walkable == nil or type(walkable) == 'function' then
    open, verdicts, mayYield = STOP, { [false] = false }, walkable and inCoroutine()
    walkable = walkable or anything
    function judge(value)
      if verdicts[value] == nil then
        local verdict = walkable(value) and true or false
        if value ~= value then return verdict end
        verdicts[value] = verdict
      end
      return verdicts[value]
    end
  end

  for attempt = 1, math.huge do
    local count, problem = nativeSearch(numbers, grid.map, open, verdicts, mayYield and stop or judge, lookUp, estimate)
    if count then return numbers, count end
    if type(problem) ~= 'table' or not rawget(problem, STOP) then error(explained(problem, estimate), 0) end
    local radius = floor(2 ^ (attempt - 4))
    judgeAround(grid, problem, radius, judge)
    -- Values that are still new after the whole map was judged, such as NaN, would never run out.
    mayYield = radius < max(grid.width, grid.height)
  end
end

return Search
