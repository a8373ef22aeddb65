-- A million mixed edits and queries must leave memory flat, with no help from collectgarbage.
-- It reads the process's size from /proc, so it runs on Linux.

local T = require 'harness'
local Grid, Pathfinder, gridleap = require 'jumper.grid', require 'jumper.pathfinder', require 'jumper.gridleap'

local OPERATIONS, SIDE = 1000000, 16

local function peakKilobytes()
  local file = assert(io.open('/proc/self/status'))
  local kilobytes = tonumber(file:read('*a'):match('VmHWM:%s*(%d+)'))
  file:close()
  return kilobytes
end

local function staysFlat(times, step)
  local settled
  for i = 1, times do
    step()
    if i == math.floor(times / 5) then settled = peakKilobytes() end
  end
  local growth = peakKilobytes() - settled
  print(('peak memory: %d kB after a fifth of the work, then %d kB more'):format(settled, growth))
  assert(growth < settled / 2, 'memory grew')
end

T.test('a million edits and queries', function()
  local random, rows = T.random(1), {}
  for y = 1, SIDE do
    rows[y] = {}
    for x = 1, SIDE do rows[y][x] = 0 end
  end
  local map, pathfinder = gridleap.from_rows(rows, { corners = 'cut' }), Pathfinder(Grid(rows), 'JPS', 0)
  local function isOpen(value) return value == 0 end
  local world = gridleap.world(function(x, y) return isOpen(rows[y][x]) end, { bounds = { { 1, 1 }, { SIDE, SIDE } } })
  local function fail() error({}) end
  local rare = {
    function(...) Pathfinder(Grid(rows), 'ASTAR', isOpen):getPath(...) end,
    function(...) pcall(pathfinder.getPath, Pathfinder(pathfinder.grid, 'BFS', fail), ...) end,
    function(...) world:find(...) end,
    function(...) map:search(...):advance(2, true) end,
    function(...) map:clone():find(...) end,
    function(x, y, ...) map:range(x, y, 3):path(...) end,
    function(x, y, ...) map:field(x, y):next(...) end,
    function(x, y, ...) pcall(map.find, map, x, -y, ...) end,
    function(x, y, toX, toY) pcall(map.find, map, x, y, toX, toY, { step_rule = fail }) end,
  }
  staysFlat(OPERATIONS, function()
    local kind, x, y, toX, toY = random(100), random(SIDE), random(SIDE), random(SIDE), random(SIDE)
    if kind <= 60 then
      rows[y][x] = kind <= 20 and 1 or 0
      map:set(x, y, kind > 20)
    elseif kind <= 90 then
      map:find(x, y, toX, toY)
    elseif kind <= 98 then
      local path = map:find(x, y, toX, toY)
      T.near(select(2, pathfinder:getPath(x, y, toX, toY)), path and path:cost() or 0)
    else
      rare[random(#rare)](x, y, toX, toY)
    end
  end)
end)

T.test('large fields and searches that are dropped do not pile up', function()
  local map = gridleap.open(150, 150)
  staysFlat(300, function()
    map:field(0, 0)
    map:search(0, 0, 149, 149, { algorithm = 'dijkstra' })
    map:search(0, 0, 149, 149, { algorithm = 'dijkstra' }):advance(10000)
  end)
end)
