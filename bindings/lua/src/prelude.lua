-- The part of the native module that is simpler or cheaper in Lua. Rust adds its methods to each class.

local finalize, version = ...
local collectgarbage, error, pairs, pcall, tonumber, type = collectgarbage, error, pairs, pcall, tonumber, type

local prelude = { tonumber = tonumber, type = type, Module = { __index = { VERSION = version } } }
for _, name in ipairs { 'Map', 'Profile', 'World', 'Search', 'Field', 'Path', 'CellSet', 'Crowd', 'Hidden' } do
  prelude[name] = { __index = {}, __name = 'gridleap.' .. name, __gc = finalize, __metatable = false }
end

-- Lua 5.1 cannot tell whether the game has stopped the collector.
local canAsk = pcall(collectgarbage, 'isrunning')
local BYTES_IN_A_STEP = _VERSION < 'Lua 5.5' and 1024 or 1

function prelude.collect(bytes)
  if not canAsk or collectgarbage('isrunning') then collectgarbage('step', math.floor(bytes / BYTES_IN_A_STEP)) end
end

-- As keys, two of LuaJIT's 64-bit integers differ even when they are equal.
local function key(value) return type(value) == 'cdata' and tonumber(value) or value end

-- Gives a table of the cell for each value that is known, learn(value, its standard meaning) to add another,
-- and whether a function judges them.
function prelude.legend(options)
  local walkable, costs, known = options and options.walkable, options and options.costs or {}, {}
  local judge = type(walkable) == 'function'
  if type(costs) ~= 'table' then error('costs must be a table from cell values to costs', 3) end
  for _, value in pairs(type(walkable) == 'table' and walkable or { walkable }) do known[key(value)] = true end
  for value, cost in pairs(costs) do known[key(value)] = cost end
  return known, function(value, cell)
    value = key(value)
    if known[value] ~= nil then return known[value] end
    if walkable ~= nil then cell = judge and walkable(value) or false end
    if value == value then known[value] = cell end
    return cell
  end, judge
end

local Path, Field = prelude.Path.__index, prelude.Field.__index

function Path:iter()
  local flat, stride = self:flat()
  local i = 0
  return function()
    local at = i * stride
    if not flat[at + 1] then return nil end
    i = i + 1
    if stride == 2 then return i, flat[at + 1], flat[at + 2] end
    return i, flat[at + 1], flat[at + 2], flat[at + 3]
  end
end

local function points(flat, stride)
  local list = {}
  for i = 1, #flat / stride do
    local at = (i - 1) * stride
    list[i] = { x = flat[at + 1], y = flat[at + 2] }
    if stride == 3 then list[i].z = flat[at + 3] end
  end
  return list
end

function Path:points() return points(self:flat()) end

function Path:waypoints() return points(self:flat('waypoints')) end

function Path:cells() return points(self:flat('cells')) end

function Field:cells()
  local flat, costs, stride = self:flat()
  local cells = points(flat, stride)
  for i, cell in ipairs(cells) do cell.cost = costs[i] end
  return cells
end

local CellSet, Profile = prelude.CellSet.__index, prelude.Profile.__index

CellSet.iter = Path.iter

function CellSet:cells() return points(self:flat()) end

function prelude.CellSet:__len() return self:count() end

function prelude.Crowd.__index:positions()
  local flat, units, stride = self:flat()
  local positions = {}
  for i, cell in ipairs(points(flat, stride)) do positions[units[i]] = cell end
  return positions
end

-- These facts are the same for every unit.
for _, name in ipairs { 'size', 'bounds', 'kind', 'kinds', 'edges', 'portals', 'revision' } do
  Profile[name] = function(self, ...)
    local map = Profile.map(self)
    return map[name](map, ...)
  end
end

return prelude
