local T = require 'harness'
local Grid, Pathfinder = require 'jumper.grid', require 'jumper.pathfinder'
local Heuristics, Node = require 'jumper.core.heuristics', require 'jumper.core.node'
local test, equal, near, raises, rows, show = T.test, T.equal, T.near, T.raises, T.rows, T.show

local function finder(map, name) return Pathfinder(Grid(rows(map)), name, 0) end

local function forEachFinder(name, body)
  for _, algorithm in ipairs(Pathfinder:getFinders()) do
    test(name .. ', ' .. algorithm, function() body(algorithm) end)
  end
end

test("the first example of Jumper's manual", function()
  local path, length = finder('01010/01010/01110/00000', 'JPS'):getPath(1, 1, 5, 1)
  equal(show(path), '1,1 1,3 2,4 4,4 5,3 5,1')
  equal(('%.2f'):format(length), '8.83')
end)

test('settings chain, and bad ones are refused', function()
  local grid = Grid(rows '0')
  local it = Pathfinder:new(grid)
  equal(it:getFinder() .. it:getMode() .. tostring(it:getTunnelling()), 'ASTARDIAGONALfalse')
  equal(it:getWalkable(), nil)
  equal(it:setGrid(grid):setFinder('BFS'):setWalkable('a'):setMode('ORTHOGONAL'):setTunnelling(true):reset(), it)
  equal(select('#', it:setFinder()), 0)
  equal(it.finder .. it._finder .. it._walkable, 'BFSBFSa')
  equal(tostring(it._allowDiagonal) .. tostring(it._tunnel), 'falsetrue')
  equal(table.concat(it:getFinders(), ' '), 'ASTAR BFS DFS DIJKSTRA JPS THETASTAR')
  equal(#it:getModes() .. #it:getHeuristics() .. it:version(), '241.8.1')
  raises("'astar'", it.setFinder, it, 'astar')
  raises("'nil'", it.setMode, it)
  raises("'EUCLIDEAN'", it.setHeuristic, it, 'EUCLIDEAN')
  raises('got 0.5', it.setWalkable, it, 0.5)
  raises('got true', it.setWalkable, it, true)
  raises('boolean', it.setTunnelling, it, 1)
  raises("'grid'", Pathfinder, rows '0')
end)

test('the default heuristic gives shortest paths, and a named one is kept', function()
  local it = finder('0000/0100/0000')
  equal(it:getHeuristic(), Heuristics.CARDINTCARD)
  near(select(2, it:getPath(1, 1, 4, 3)), 1 + 2 * math.sqrt(2))
  near(select(2, finder('00000/00000/00100/10000', 'JPS'):getPath(1, 1, 5, 4)), 1 + 3 * math.sqrt(2))
  equal(it:setMode('ORTHOGONAL')._heuristic, Heuristics.MANHATTAN)
  equal(it:setHeuristic('DIAGONAL'):setMode('DIAGONAL'):getHeuristic(), Heuristics.DIAGONAL)
  -- On this map Manhattan misleads however ties are broken.
  local misled = finder('000100/010000/001000/000000')
  near(select(2, misled:getPath(1, 3, 6, 1)), 1 + 4 * math.sqrt(2))
  near(select(2, misled:setHeuristic('MANHATTAN'):getPath(1, 3, 6, 1)), 3 + 3 * math.sqrt(2))
end)

test('each finder breaks ties as in Jumper', function()
  local function across(name) return show(finder('00000/00000/00000', name):getPath(1, 1, 5, 3)) end
  equal(across('ASTAR'), '1,1 2,2 3,3 4,3 5,3')
  equal(across('DIJKSTRA'), '1,1 2,1 3,1 4,2 5,3')
  equal(across('BFS'), '1,1 2,1 3,1 4,2 5,3')
end)

test('the named heuristics take numbers or nodes', function()
  for name, distance in pairs { MANHATTAN = 7, EUCLIDIAN = 5, DIAGONAL = 4, CARDINTCARD = 1 + 3 * math.sqrt(2) } do
    near(Heuristics[name](-3, 4), distance)
    near(Heuristics[name](Node(1, 5), Node(4, 1)), distance)
  end
end)

forEachFinder('corners and tunnelling', function(name)
  if name ~= 'DFS' then equal(show(finder('01/00', name):getPath(1, 1, 2, 2)), '1,1 2,2') end
  local it = finder('110/101/011', name)
  equal(select(2, it:getPath(1, 3, 3, 1)), 0)
  near(select(2, it:getPath(1, 3, 3, 1, true)), 2 * math.sqrt(2))
  equal(show(it:setTunnelling(true):getPath(1, 3, 3, 1):fill()), '1,3 2,2 3,1')
  equal(it:getPath(1, 3, 3, 1, false), nil)
  equal(it:setMode('ORTHOGONAL'):getPath(1, 3, 3, 1), nil)
end)

forEachFinder('endpoints', function(name)
  local it = finder('10/00', name):setMode('ORTHOGONAL')
  equal(it:getPath(1, 1, 2, 2)[1], it.grid(1, 1))
  equal(it:getPath(2, 2, 1, 1), nil)
  local path, length = it:getPath(1.0, 1, 1, 1)
  equal(show(path), '1,1')
  equal(length, 0)
  raises('[3, 1]', it.getPath, it, 1, 1, 3, 1)
  raises('[1.5, 1]', it.getPath, it, 1.5, 1, 2, 2)
  raises('["1", 1]', it.getPath, it, '1', 1, 2, 2)
  raises('[nil, nil]', it.getPath, it, 1, 1)
end)

forEachFinder('the map stays live', function(name)
  local map = rows '000/111'
  local it = Pathfinder(Grid(map), name, 0)
  local function passable() return it:getPath(1, 1, 3, 1) ~= nil end
  for _, wall in ipairs { 1, '0', false, {} } do
    map[1][2] = wall
    equal(passable(), false)
    map[1][2] = 0.0
    equal(passable(), true)
  end
  map[1][2] = nil
  equal(passable(), false)
  map[2] = { 0, 0, 0 }
  equal(passable(), true)
  map[2] = nil
  equal(passable(), false)
  equal(it:setWalkable(nil):getPath(1, 1, 3, 1), nil)
  map[2] = setmetatable({}, { __index = function() return 0 end })
  equal(passable(), true)
  map[1][4] = 0
  equal(it.grid:isWalkableAt(4, 1), true)
  raises('[4, 1]', it.getPath, it, 1, 1, 4, 1)
end)

test('a tall map', function()
  local map = {}
  for y = 1, 1500 do map[y] = { 0, y < 1500 and 1 or 0, 0 } end
  for _, name in ipairs { 'ASTAR', 'JPS' } do
    equal(select(2, Pathfinder(Grid(map), name, 0):setMode('ORTHOGONAL'):getPath(1, 1, 3, 1)), 3000)
  end
end)

test('pathfinders with values and functions share a grid', function()
  local grid = Grid(rows '020')
  local byValue, byFunction = Pathfinder(grid, 'ASTAR', 0), Pathfinder(grid, 'ASTAR', function() return 1 end)
  equal(byValue:getPath(1, 1, 3, 1), nil)
  equal(#byFunction:getPath(1, 1, 3, 1), 3)
end)

test('any-angle paths keep off walls, filled or not', function()
  local map = rows '000/010/000'
  local path = Pathfinder(Grid(map), 'THETASTAR', 0):getPath(1, 1, 3, 2)
  for node in path:fill():iter() do equal(map[node.y][node.x], 0) end
  equal(show(finder('0000/0000', 'THETASTAR'):setMode('ORTHOGONAL'):getPath(1, 1, 4, 2)), '1,1 4,2')
end)

forEachFinder('clearance', function(name)
  local map = rows '000000/000000/000100/000000/000000'
  local it = Pathfinder(Grid(map), name, 0)
  equal(it:getPath(1, 2, 5, 2, 2), nil)
  equal(it:annotateGrid().grid(1, 1):getClearance(0), 3)
  equal(it.grid(4, 3):getClearance(0), 0)
  for node in it:getPath(1, 2, 5, 2, 2):fill():iter() do assert(it.grid:isWalkableAt(node.x, node.y, 0, 2)) end
  equal(it:getPath(1, 2, 5, 2, 3), nil)
  equal(it:getPath(1, 2, 5, 2, 1000), nil)
  map[1][4], map[5][4] = 1, 1
  equal(it:getPath(1, 2, 5, 2, 2), nil)
  equal(it:clearAnnotations().grid(1, 1):getClearance(0), nil)
  raises('walkable', it.annotateGrid, it:setWalkable(nil))
end)
