local T = require 'harness'
local Grid, Node, Pathfinder = require 'jumper.grid', require 'jumper.core.node', require 'jumper.pathfinder'
local test, equal, raises, rows, show = T.test, T.equal, T.raises, T.rows, T.show

local function open(left, top, width, height)
  local map = {}
  for y = top, top + height - 1 do
    map[y] = {}
    for x = left, left + width - 1 do map[y][x] = 0 end
  end
  return map
end

test('every spelling of the folder gives the same classes', function()
  equal(require 'jumper/grid', Grid)
  equal(require 'jumper/pathfinder', Pathfinder)
  equal(require 'jumper/core/node', Node)
  equal(require 'jumper/core.path', require 'jumper.core.path')
  equal(require 'jumper/core/heuristics', require 'jumper.core.heuristics')
end)

test('any index base works, on narrow and wide maps', function()
  for _, base in ipairs { { 1, 1 }, { 0, 0 }, { 0, 1 }, { -5, -700 }, { 2, 1000 } } do
    for _, width in ipairs { 1, 3, 40 } do
      local left, top = base[1], base[2]
      local grid = Grid(open(left, top, width, 2))
      equal(table.concat({ grid:getBounds() }, ' '), table.concat({ left, top, left + width - 1, top + 1 }, ' '))
      equal(grid:getWidth(), width)
      equal(#Pathfinder(grid, 'ASTAR', 0):getPath(left, top, left + width - 1, top), width)
    end
  end
end)

test('bad maps are refused with the cause', function()
  for _, width in ipairs { 3, 40 } do
    local function refused(text, key, value)
      local map = open(1, 1, width, 3)
      map[2][key] = value
      raises(text, Grid, map)
    end
    refused('cell 2,2 is 0.5', 2, 0.5)
    refused('cell 2,2 is true', 2, true)
    refused('cell 2,2 is table', 2, {})
    refused('must be a whole number', 2, 0 / 0)
    refused("row 2 has the key 'name'", 'name', 'x')
    refused('row 2 has gaps', 2, nil)
    refused('row 2 has gaps', width + 5, 0)
    refused('row 2 runs from 0', 0, 0)
    refused('row 2 runs from 1 to ' .. width + 1, width + 1, 0)
    refused('row 2 runs from 1 to ' .. width - 1, width, nil)
  end
  raises("the key 'width'", Grid, { { 0 }, width = 1 })
  raises('row 1 is a number', Grid, { 0, 0 })
  raises('row 1 is empty', Grid, { {} })
  raises('the map is empty', Grid, setmetatable({}, { __index = { { 0 } } }))
  raises('the map is empty', Grid, '\n')
  raises('row 2 runs from 1 to 3', Grid, '00\n000')
  raises('got nil', Grid)
  raises("Expected 'boolean'", Grid, { { 0 } }, 1)
end)

test('a string map has one string for each byte, and stays live', function()
  local grid = Grid('\r\n010\r\n\r\n000\n')
  equal(grid:getHeight(), 2)
  equal(Pathfinder(grid, 'ASTAR', 0):getPath(1, 1, 3, 1), nil)
  equal(show(Pathfinder(grid, 'ASTAR', '0'):getPath(1, 1, 3, 1)), '1,1 2,2 3,1')
  grid:getMap()[1][2] = '0'
  equal(show(Pathfinder(grid, 'ASTAR', '0'):getPath(1, 1, 3, 1)), '1,1 2,1 3,1')
end)

test('a cell always gives the same plain table', function()
  for _, lazy in ipairs { false, true } do
    local grid = Grid(rows '000/000', lazy)
    local node = grid:getNodeAt(2.0, 1.0)
    node.label = 'door'
    equal(tostring(node.x) .. node:getY() .. node._x, '212')
    equal(getmetatable(node), Node)
    equal(Pathfinder(grid):getPath(1, 1, 3, 1)[2], node)
    equal(grid:getNodes()[1][2].label, 'door')
    equal(grid(2, 1), node)
    for _, x in ipairs { 0, 4, 1.5, '1', 0 / 0 } do equal(grid:getNodeAt(x, 1), nil) end
    equal(grid:getNodeAt(), nil)
    equal(getmetatable(getmetatable(grid)), Grid)
  end
end)

test('an eager grid shows every node, and a lazy one those made', function()
  local eager, lazy = Grid(rows '00/00'), Grid(rows '00/00', true)
  equal(show(eager.nodes[2]), '1,2 2,2')
  equal(eager._nodes, eager:getNodes())
  equal(next(lazy.nodes), nil)
  equal(lazy(1, 1), nil)
  equal(lazy(1, 1, true), lazy._nodes[1][1])
end)

test("both versions' fields are there", function()
  local map = open(0, 1, 3, 2)
  local grid = Grid(map)
  equal(grid.map, map)
  equal(grid._map, map)
  equal(grid.width .. grid._height .. grid.min_bound_x .. grid._max_x .. grid._min_y .. grid.max_bound_y, '320212')
  grid._map = open(0, 1, 3, 2)
  assert(grid:getMap() ~= map)
end)

test('walkability and neighbours', function()
  local grid = Grid(rows '010/100/000')
  equal(grid:isWalkableAt(2, 1), true)
  equal(grid:isWalkableAt(2, 1, 0), false)
  equal(grid:isWalkableAt(2, 1, function(value) return value == 1 end), true)
  equal(grid:isWalkableAt(4, 1), false)
  equal(show(grid:getNeighbours(grid(2, 2), 0)), '3,2 2,3')
  equal(show(grid:getNeighbours(grid(2, 2), 0, true)), '3,2 2,3 3,1 1,3 3,3')
  equal(show(grid:getNeighbours(grid(2, 2), nil, true)), '3,2 1,2 2,3 2,1 1,1 3,1 1,3 3,3')
  equal(show(grid:getNeighbours(grid(1, 1), 0, true, true)), '2,2')
end)

test('iteration clips to the map', function()
  local grid = Grid(rows '000/000/000')
  equal(show(grid:iter(2, 0, 9, 2)), '2,1 3,1 2,2 3,2')
  equal(show(grid:iter(5, 1, 9, 3)), '')
  equal(show(grid:around(grid(2, 2))), '1,1 2,1 3,1 3,2 3,3 2,3 1,3 1,2')
  equal(show(grid:around(grid(1, 1), 2)), '3,1 3,2 3,3 2,3 1,3')
  local sum = 0
  local function add(node, times) sum = sum + node.x * times end
  equal(grid:each(add, 1):imap(add, 10):eachRange(3, 3, 4, 4, add, 100):imapRange(1, 1, 1, 1, add, 1000), grid)
  equal(sum, 18 + 180 + 300 + 1000)
end)
