local T = require 'harness'
local Grid, Pathfinder = require 'jumper.grid', require 'jumper.pathfinder'
local test, equal, raises, rows, show = T.test, T.equal, T.raises, T.rows, T.show

local function resumeToEnd(body)
  local thread, yields = coroutine.create(body), 0
  while true do
    local _, result = assert(coroutine.resume(thread, 'resumed'))
    if coroutine.status(thread) == 'dead' then return result, yields end
    yields = yields + 1
  end
end

test('the walkable function gets the value alone, and is asked again for each query', function()
  local hasKey, map = false, { { 0, 'door', 0 } }
  local it = Pathfinder(Grid(map), 'ASTAR', function(value, ...)
    equal(select('#', ...), 0)
    return value == 0 or hasKey and value
  end)
  equal(it:getPath(1, 1, 3, 1), nil)
  hasKey = true
  equal(#it:getPath(1, 1, 3, 1), 3)
  for _, value in ipairs { {}, 0 / 0, true } do
    map[1][2] = value
    equal(#it:getPath(1, 1, 3, 1), 3)
    equal(#resumeToEnd(function() return it:getPath(1, 1, 3, 1) end), 3)
  end
end)

test('a replaced isWalkableAt steers every finder, and a replaced getNeighbours is refused', function()
  local grid = Grid(rows '0000000000/0000000000/0000000000/0000000000/0100000000')
  local usual = grid.isWalkableAt
  function grid:isWalkableAt(x, y, ...) return (x ~= 2 or y == 5) and usual(self, x, y, ...) end
  for _, finder in ipairs(Pathfinder:getFinders()) do equal(Pathfinder(grid, finder, 0):getPath(1, 1, 3, 1), nil) end
  grid.map[5][2] = 0
  local it = Pathfinder(grid, 'ASTAR', 0):setMode('ORTHOGONAL')
  equal(it:getPath(1, 1, 3, 1):getLength(), 10)
  function grid.getNeighbours() return {} end
  raises('replaced getNeighbours', it.getPath, it, 1, 1, 3, 1)
end)

test('what a callback raises comes through unchanged, and the pathfinder goes on', function()
  for _, raised in ipairs { 'plain', {} } do
    local function fail() error(raised, 0) end
    local it = Pathfinder(Grid(rows '000'), 'JPS', fail)
    equal(select(2, pcall(it.getPath, it, 1, 1, 3, 1)), raised)
    equal(select(2, pcall(it.getPath, it:setWalkable(0):setHeuristic(fail), 1, 1, 3, 1)), raised)
    equal(show(it:setHeuristic('MANHATTAN'):getPath(1, 1, 3, 1)), '1,1 3,1')
  end
end)

test('a callback may search, even with the same pathfinder', function()
  local it, depth = Pathfinder(Grid(rows '010/010/000'), 'ASTAR'), 0
  local function nested()
    depth = depth + 1
    if depth == 1 then
      equal(#it:getPath(3, 3, 1, 3), 3)
      collectgarbage()
    end
    depth = depth - 1
  end
  it:setWalkable(function(value) return nested() or value == 0 end):setHeuristic(function() return nested() or 0 end)
  equal(show(it:getPath(1, 1, 3, 1)), '1,1 1,2 2,3 3,2 3,1')
end)

test('the walkable function may yield, once for each value', function()
  local map = {}
  for y = 1, 20 do
    map[y] = {}
    for x = 1, 20 do map[y][x] = y * 20 + x end
  end
  local asked = {}
  local it = Pathfinder(Grid(map), 'DIJKSTRA', function(value)
    equal(asked[value], nil)
    asked[value] = true
    equal(coroutine.yield(), 'resumed')
    return value % 20 ~= 10 or value > 400
  end)
  local path, yields = resumeToEnd(function() return it:setMode('ORTHOGONAL'):getPath(1, 1, 20, 1) end)
  equal(path:getLength(), 57)
  assert(yields > 57)
end)

test('a heuristic that yields gets a clear error', function()
  local it = Pathfinder(Grid(rows '000')):setHeuristic(function() return coroutine.yield() end)
  raises('cannot yield', resumeToEnd, function() return it:getPath(1, 1, 3, 1) end)
  equal(#it:setHeuristic('MANHATTAN'):getPath(1, 1, 3, 1), 3)
end)

test("a heuristic gets each finder's own order of arguments", function()
  local function first(name, arguments)
    local seen
    Pathfinder(Grid(rows '000/000'), name):setHeuristicArguments(arguments):setHeuristic(function(a, b)
      seen = seen or arguments == 'NODES' and show { a, b } or a .. ',' .. b
      return 0
    end):getPath(1, 1, 3, 2)
    return seen
  end
  equal(first('ASTAR', 'DELTAS'), '2,1')
  equal(first('JPS', 'DELTAS'), '-2,-1')
  equal(first('ASTAR', 'NODES'), '3,2 1,1')
  equal(first('JPS', 'NODES'), '1,1 3,2')
  equal(first('DIJKSTRA', 'DELTAS'), nil)
end)

test('a heuristic takes numbers or nodes, with no setting', function()
  local grid, abs = Grid(rows '010/010/000'), math.abs
  local toGoal = {}
  for node in grid:iter() do toGoal[node] = abs(node.x - 3) end
  local heuristics = {
    function(dx) return abs(dx) end,
    function(a, b) return abs(a:getX() - b:getX()) end,
    function(a, b) return a == b and 0 or abs(a._x - b._x) end,
    function(a, b) return toGoal[a] + toGoal[b] end,
    function(a) return assert(type(a) == 'table', 'not a node') and 0 end,
  }
  for _, finder in ipairs { 'ASTAR', 'JPS', 'THETASTAR' } do
    local it = Pathfinder(grid, finder, 0)
    for _, heuristic in ipairs(heuristics) do
      local function unseen(a, b) return heuristic(a, b) end
      local function length() return it:setHeuristic(unseen):getPath(1, 1, 3, 1):getLength() end
      T.near(length(), 2 + 2 * math.sqrt(2))
      T.near(length(), 2 + 2 * math.sqrt(2))
    end
  end
end)

test("a heuristic's own mistake is the one reported, whichever arguments it takes", function()
  local it = Pathfinder(Grid(rows '000'))
  local function raisesWith(text, heuristic) raises(text, it.getPath, it:setHeuristic(heuristic), 1, 1, 3, 1) end
  raisesWith('bad dx 2', function(dx) error('bad dx ' .. dx) end)
  raisesWith('bad node 3', function(node) error('bad node ' .. node:getX()) end)
  raisesWith('must return a number', function() end)
end)

test('the class takes the setting for a heuristic too', function()
  local seen
  local it = Pathfinder(Grid(rows '000')):setHeuristic(function(a)
    seen = type(a)
    return 0
  end)
  Pathfinder:setHeuristicArguments('NODES')
  it:getPath(1, 1, 3, 1)
  Pathfinder.heuristicArguments = nil
  equal(seen, 'table')
  it:getPath(1, 1, 3, 1)
  equal(seen, 'number')
end)

test('a callback that searches without end gets an error', function()
  local it = Pathfinder(Grid(rows '000'))
  local function searchAgain() return #it:getPath(1, 1, 3, 1) end
  raises('nested', it.getPath, it:setHeuristic(searchAgain), 1, 1, 3, 1)
  raises('nested', it.getPath, it:setHeuristic('MANHATTAN'):setWalkable(searchAgain), 1, 1, 3, 1)
  equal(#it:setWalkable(0):getPath(1, 1, 3, 1), 3)
end)
