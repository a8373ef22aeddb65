-- A host's limit on Lua's memory may strike at any allocation. It needs quota.c on package.cpath.

local T = require 'harness'
local Grid, Pathfinder, gridleap = require 'jumper.grid', require 'jumper.pathfinder', require 'jumper.gridleap'
local quota = require 'quota'

-- LuaJIT's compiled code crashes if an allocation fails, with or without this library.
local jit = rawget(_G, 'jit')
if jit then jit.off() end

local LEVEL = '0000/0110/0000'
local map = gridleap.from_rows(T.rows(LEVEL))
map:add_portal(1, 1, 2, 1, 9)
local pathfinder = Pathfinder(Grid(T.rows(LEVEL)), 'ASTAR', 0)
local hungry = { step_rule = function() return #{ {} } end }

local CALLS = {
  find = function() return map:find(1, 1, 4, 3):points() end,
  nearest = function() return map:find(1, 1, 2, 2, { nearest = true }) end,
  callback = function() return map:find(1, 1, 4, 3, hungry) end,
  search = function() return map:search(1, 1, 4, 3, hungry):advance(99, true) end,
  field = function() return map:field(4, 3, hungry):cells() end,
  batch = function() return map:find_all { { { 1, 1 }, { 4, 3 } } } end,
  portals = function() return map:portals() end,
  clone = function() return map:clone():prepare { progress = function() return {} end } end,
  paint = function() return map:paint(1, 1, 1, 1, function() return #{ {} } end) end,
  rows = function() return gridleap.from_rows(T.rows(LEVEL), { walkable = function(value) return value == 0 end }) end,
  jumper = function() return pathfinder:getPath(1, 1, 4, 3) end,
}

for name, call in pairs(CALLS) do
  T.test('running out of memory in ' .. name .. ' leaves the map usable', function()
    local allowed = 0
    repeat
      collectgarbage()
      quota(allowed)
      local succeeded, problem = pcall(call)
      quota()
      assert(succeeded or tostring(problem):find('not enough memory'), problem)
      map:set(4, 1, false)
      T.equal(map:distance(1, 1, 4, 3), 5)
      map:set(4, 1, true)
      allowed = allowed + 1
    until succeeded
    assert(allowed > 1, 'the limit never struck')
  end)
end
