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

T.test('profiles, repairs, walkers and a crowd', function()
  local random, map, items = T.random(2), gridleap.open(SIDE, SIDE), gridleap.cell_set()
  local cat, hero = map:profile { costs = { false, 3 } }, map:profile { walker = { gap = 1, ladders = { 2 } } }
  local blocks = ('.'):rep(3 * SIDE) .. ('#'):rep(SIDE)
  local land = gridleap.world(function(_, y) return y == 0 and blocks end,
    { chunk_size = { SIDE, 4 }, walls = ('#'):byte(), walker = true })
  local field, crowd, units = cat:field(0, 0), gridleap.crowd(cat), {}
  for x = 1, 6 do units[x] = crowd:add(x, 0) end
  local turns = {
    function(a) map:set_kind(a, math.max(random(8) - 6, 0)) end,
    function(a) map:set_open(a, random(10) > 1) end,
    function(a, b) items:add(a) items:remove(b) cat:find(b, items) end,
    function(a, b) map:find(a, b, { avoid = items, extra_costs = { [b] = 2 }, turn_cost = 0.5 }) end,
    function(a, b) field:add_goal(a, -2) field:next(b) field:remove_goal(a) end,
    function(a, b) hero:find(a, b, { nearest = true }):actions() end,
    function(a, b) land:mark_chunk_changed(0, 0) assert(land:find(a[1], 2, b[1], 2)) end,
    function(a, b) map:profile { costs = { random(9) }, unit_size = 2 }:find(a, b) end,
    function() return random(50) == 1 and cat:prepare() end,
    function(a, b) return map:is_open(a) and random(10) == 1 and map:plan_crowd({ a }, { b }) end,
    function() crowd:step() end,
    function(a, b)
      local search = cat:search(a, b, { algorithm = 'dijkstra' })
      local _, status = search:advance(3)
      if status ~= 'searching' then return end
      map:set_open(b, true)
      local path = search:advance(10000)
      return path and cat:is_path_open(path)
    end,
    function(a, b)
      local has_room, unit = pcall(crowd.add, crowd, a)
      if not has_room then return end
      crowd:remove(table.remove(units, 1))
      table.insert(units, unit)
      crowd:send({ units[4], units[5], unit }, b)
    end,
  }
  local function cell() return { random(SIDE) - 1, random(SIDE) - 1 } end
  staysFlat(OPERATIONS / 25, function() turns[random(#turns)](cell(), cell()) end)
end)

T.test('large fields and searches that are dropped do not pile up', function()
  local map = gridleap.open(150, 150)
  staysFlat(300, function()
    map:field(0, 0)
    map:search(0, 0, 149, 149, { algorithm = 'dijkstra' })
    map:search(0, 0, 149, 149, { algorithm = 'dijkstra' }):advance(10000)
  end)
end)
