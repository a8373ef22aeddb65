-- The part of the native module that is simpler or cheaper in Lua. Rust fills in the tables of methods.

local collectgarbage, error, next, pcall, type = collectgarbage, error, next, pcall, type

local prelude = { module = {}, Map = {}, World = {}, Search = {}, Field = {}, Path = {} }

-- Native functions return a failure instead of raising it, since what mlua raises is not a string.
local function finish(succeeded, ...)
  if succeeded then return ... end
  error(...)
end

function prelude.wrap(native)
  return function(...) return finish(native(...)) end
end

-- Lua 5.1 cannot tell whether the game has stopped the collector.
local canAsk = pcall(collectgarbage, 'isrunning')

function prelude.collect(kilobytes)
  if not canAsk or collectgarbage('isrunning') then collectgarbage('step', kilobytes) end
end

function prelude.span(list, after)
  local least, greatest
  for key in next, list, after do
    if type(key) == 'number' and key % 1 == 0 then
      if not least or key < least then least = key end
      if not greatest or key > greatest then greatest = key end
    end
  end
  return least, greatest
end

local Path, Field = prelude.Path, prelude.Field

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

return prelude
