-- What Lua adds to the shared scripts for kinds, profiles, sets and goals.

local T = require 'harness'
local gridleap = require 'jumper.gridleap'
local test, equal, raises, rows, show = T.test, T.equal, T.raises, T.rows, T.show

local function kinds(map, ...) return table.concat(map:kinds(...)) end

test('kinds come as rows, a list or a function', function()
  local options = { kinds = rows('012/340') }
  for _, map in ipairs {
    gridleap.open(3, 2, options),
    gridleap.from_text('...\n..#', options),
    gridleap.from_rows(rows('000/001'), options),
    gridleap.from_function(3, 2, function() return true end, { kinds = { 0, 1, 2, 3, 4, 0 } }),
    gridleap.open(3, 2, { origin = { 1, 1 }, kinds = function(x, y) return options.kinds[y][x] end }),
  } do
    equal(kinds(map), '012340')
  end
  local map = gridleap.open(2, 1, 2, { kinds = { rows('12'), rows('34') } })
  map:paint_kinds(0, 0, 1, 1, 0, 1, function(x, y) return map:kind(x, y, 0) + 5 end)
  equal(kinds(map) .. ' ' .. kinds(map, { 1, 0, 0 }, { 1, 0, 1 }), '1267 27')
end)

test('bad kinds are named, and change nothing', function()
  local map = gridleap.open(2, 2)
  local function paint(given) map:paint_kinds(0, 0, 1, 1, given) end
  raises('each row of kinds must have 2 items, not 3', paint, rows('111/1'))
  raises('kinds must have 4 items, not 3', paint, { 1, 1, 1 })
  raises('from 0 to 255, not 256', paint, { 1, 1, 1, 256 })
  raises('from 0 to 255, not nothing', paint, function(_, y) return y == 0 and 1 or nil end)
  raises('kinds must be rows of kinds', gridleap.open, 2, 2, { kinds = { water = 1 } })
  raises('off the map', map.kinds, map, 0, 0, 1e6, 1e6)
  equal(kinds(map), '0000')
end)

test("a file's values become kinds", function()
  equal(kinds((gridleap.read('pond.txt', '.~x\ny..', { kinds = { ['~'] = 3, x = 4, y = 5 } }))), '034500')
  equal(kinds((gridleap.read('pond.csv', '0,1,2', { walkable = 0, kinds = { [1] = 7, [2] = 8 } }))), '078')
end)

test("a profile's costs are keyed by kind, from 0", function()
  local map = gridleap.open(4, 1, { kinds = { 0, 1, 2, 3 } })
  local unit = map:profile { costs = { [0] = 2, 3, false, math.huge } }
  equal(unit:get(0, 0), 2)
  equal(unit:get(1, 0), 3)
  equal(unit:get(2, 0) or unit:is_open(3, 0) or unit:is_open(9, 0), false)
  equal(unit:is_open(1, 0) and map:profile():get(2, 0), 1)
  equal(unit:kind(3, 0) + unit:size(), 7)
  raises('the factor for kind 1', map.profile, map, { costs = { 'slow' } })
  raises('must be a map', map.profile, unit)
end)

test('a profile keeps its map, and a search or a field keeps its profile', function()
  local function make() return gridleap.open(3, 1, { kinds = { 0, 1, 0 } }):profile { costs = { 5 } } end
  local unit, search, field = make(), make():search(0, 0, 2, 0), make():field(2, 0)
  collectgarbage()
  collectgarbage()
  equal(unit:distance(0, 0, 2, 0), 6)
  equal(search:advance(100):cost(), 6)
  equal(field:cost(0, 0), 6)
  local range = unit:range(0, 0, 9)
  unit:map():set_kind(1, 0, 0)
  equal(unit:distance(0, 0, 2, 0), 2)
  equal(range:is_current(), false)
end)

test('a profile has its own regions and index', function()
  local map = gridleap.open(3, 2, { kinds = rows('010/010') })
  local cat = map:profile { costs = { false } }
  cat:warm_up()
  equal(cat:region_count() .. ',' .. map:region_count(), '2,1')
  equal(cat:prepare(), cat:index_kind())
  equal(cat:is_prepared() and cat:index_memory() > 0 and not map:is_prepared(), true)
  local function edit() map:set_kind(0, 0, 1) end
  raises('inside one of its own callbacks', cat.find, cat, 0, 0, 0, 1, { step_rule = edit })
end)

test('a set takes cells in every form', function()
  local set = gridleap.cell_set { { 2, 1 }, { x = 0, y = 0 }, { 2, 1 } }
  equal(set:add(1, 0) and not set:add { 1, 0 } and set:contains { x = 1, y = 0 }, true)
  local copy = gridleap.cell_set(set)
  equal(set:remove(0, 0) and #set, 2)
  equal(show(copy:cells()), '0,0 1,0 2,1')
  for i, x, y in set:iter() do equal(x .. ',' .. y, ({ '1,0', '2,1' })[i]) end
  raises('the other cells have 2 coordinates', set.add, set, 1, 2, 3)
  raises('each cell must be coordinates', gridleap.cell_set, { 1, 2 })
  raises('a list of cells or a CellSet', gridleap.cell_set, { x = 1, y = 2 })
  set:clear()
  equal(set:add(1, 2, 3) and show(set:cells()), '1,2,3')
  equal(#gridleap.cell_set(), 0)
end)

test('a paused search keeps the set that it began with', function()
  local map, set = gridleap.open(9, 1), gridleap.cell_set { { 8, 0 } }
  local search = map:search(0, 0, set)
  set:add(1, 0)
  equal(search:advance(100):cost(), 8)
  equal(map:distance(0, 0, set), 1)
end)

test('a function says which cells are goals', function()
  local map = gridleap.open(9, 9, { moves = 4 })
  local function is_goal(x, y) return x == 2 and y >= 3 end
  equal(show { select(3, map:find(0, 0, is_goal)).goal }, '2,3')
  equal(map:profile():search(0, 0, is_goal, { avoid = { { 2, 3 } } }):advance(1000):cost(), 6)
  equal(gridleap.world(function() return true end, { moves = 4 }):distance(0, 0, is_goal), 5)
  equal(select(2, map:find(0, 0, function() end)), 'unreachable')
  raises('true or false', map.find, map, 0, 0, function() return 'yes' end)
  raises('no such luck', map.find, map, 0, 0, function() error('no such luck') end)
  raises('function', map.field, map, is_goal)
end)

test("avoid takes a game's units, and extra_costs is keyed by cells", function()
  local map = gridleap.open(3, 2, { moves = 4 })
  local unit = { x = 1, y = 0, z = 7 }
  unit.leader = unit
  equal(map:distance(0, 0, 2, 0, { avoid = { unit } }), 4)
  equal(map:distance(0, 0, 2, 0, { avoid = {}, extra_costs = {} }), 2)
  equal(map:distance(0, 0, 2, 0, { extra_costs = { [{ 1, 0 }] = 0.5 } }), 2.5)
  equal(map:distance(0, 0, 2, 0, { extra_costs = { { { x = 1, y = 0 }, math.huge } } }), 4)
  raises('each cell of avoid', map.find, map, 0, 0, 2, 0, { avoid = { 1, 0 } })
end)
