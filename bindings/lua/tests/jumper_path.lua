local T = require 'harness'
local Grid, Pathfinder = require 'jumper.grid', require 'jumper.pathfinder'
local Node, Path = require 'jumper.core.node', require 'jumper.core.path'
local test, equal, rows, show = T.test, T.equal, T.rows, T.show

local function through(...)
  local path = Path()
  for i = 1, select('#', ...), 2 do path:addNode(Node(select(i, ...))) end
  return path
end

test('a path is an array of nodes and nothing else', function()
  local grid = Grid(rows '0000')
  local path = Pathfinder(grid):getPath(1, 1, 4, 1)
  equal(getmetatable(path), Path)
  equal(path._nodes, path)
  equal(path.grid, grid)
  equal(path._grid, grid)
  for _, node in pairs(path._nodes) do equal(getmetatable(node), Node) end
  table.remove(path, 1)
  equal(path:getLength(), 2)
  local step = path:nodes()
  equal(select(2, step()), 1)
  equal(step(), grid(3, 1))
end)

test('a grid is collected even when its nodes lead to its paths', function()
  local grids = setmetatable({}, { __mode = 'k' })
  local function play()
    local grid = Grid(rows '00')
    grid(1, 1).route = Pathfinder(grid):getPath(1, 1, 2, 1)
    grids[grid] = true
  end
  coroutine.wrap(play)()
  collectgarbage()
  collectgarbage()
  equal(next(grids), nil)
end)

test('fill and filter', function()
  equal(show(through(1, 1, 3, 3, 3, 1):fill()), '1,1 2,2 3,3 3,2 3,1')
  equal(show(through(1, 1, 2, 2, 3, 3, 3, 2):filter()), '1,1 3,3 3,2')
  equal(show(through(1, 1, 2, 1, 4, 1):filter()), '1,1 2,1 4,1')
  equal(show(through(1, 1, 1, 1):fill()), '1,1 1,1')
  equal(show(through(5, 5):fill():filter()), '5,5')
  equal(#Path():fill():filter(), 0)
end)

test('a clone keeps its grid', function()
  local grid = Grid(rows '000')
  local path = Pathfinder(grid, 'JPS'):getPath(1, 1, 3, 1)
  equal(path:clone():fill()[2], grid(2, 1))
  equal(#path, 2)
end)

test('addNode, reverse, append and isEqualTo', function()
  local path = through(1, 1, 3, 1):addNode(Node(2, 1), 2):reverse()
  equal(show(path), '3,1 2,1 1,1')
  assert(path:isEqualTo(through(3, 1, 1, 1)))
  assert(not path:isEqualTo(through(3, 1, 1, 1, 1, 2)) and not through(3, 1, 1, 1, 1, 2):isEqualTo(path))
  equal(show(path:append(through(1, 1, 1, 2))), '3,1 2,1 1,1 1,1 1,2')
  equal(#path:append(path), 10)
end)

test('nodes compare by either f', function()
  local a, b = Node(1, 1), Node(1, 1)
  a.f, b._f = 1, 2
  equal(a < b, true)
  equal(b < a, false)
end)
