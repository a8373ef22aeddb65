-- Fields, paused searches and paths on a map that is edited.

local T = require 'harness'
local gridleap = require 'jumper.gridleap'
local test, equal, raises = T.test, T.equal, T.raises

test('goals have values, and come and go', function()
  local map = gridleap.open(10, 1)
  local field = map:field { [{ 0, 0 }] = -1, [{ x = 9, y = 0 }] = -8 }
  equal(field:cost(2, 0), -1)
  equal(map:field({ { 0, 0 }, { 9, 0 } }, { values = { -1, -8 } }):cost(2, 0), -1)
  equal(field:remove_goal(9, 0), true)
  equal(field:cost(2, 0), 1)
  field:add_goal({ 3, 0 })
  field:add_goal(4, 0, -5)
  equal(field:is_current(), false)
  equal(field:cost(2, 0), -3)
  raises('all must be', map.field, map, { { 0, 0 }, [{ 1, 0 }] = 2 })
  raises('a number', map.field, map, { [{ 1, 0 }] = 'gold' })
  raises('keyed by goals', map.field, map, { [{ 1, 0 }] = 2 }, { values = { 1 } })
end)

test('a field spreads over frames', function()
  local field, frames = gridleap.open(60, 60):field(0, 0, { deferred = true }), 0
  while not field:advance(200) do frames = frames + 1 end
  equal(frames > 5, true)
  equal(field:cost(59, 0), 59)
end)

test('a search recovers from an edit', function()
  local map = gridleap.open(30, 3, { moves = 4 })
  local search = map:search(0, 0, 29, 0, { algorithm = 'dijkstra' })
  search:advance(30)
  map:set(2, 0, false)
  equal(search:advance(math.huge):cost(), 31)
  equal(search:restarts(), 1)
end)

test('a path is checked from where the unit is', function()
  local map = gridleap.open(40, 2)
  map:warm_up { unit_size = 2 }
  local path = map:find(0, 0, 39, 0)
  equal(map:is_path_open(path), true)
  map:set(5, 0, false)
  equal(map:is_path_open(path, 4), false)
  equal(map:is_path_open(path, 5), true)
  equal(map:is_path_open(path, 5, { step_rule = function() return false end }), false)
end)
