-- The Path class: an array of nodes.

local SHARED = 'gridleap.jumper.path'
if package.loaded[SHARED] then return package.loaded[SHARED] end

local Node = require((...):gsub('path$', 'node'))

local abs, sqrt = math.abs, math.sqrt

local Path = {}

-- `_nodes` and `grid` are not keys of a path, because games run `pairs` over it and expect only nodes.
local function fields(grid)
  return function(path, key)
    if key == '_nodes' then return path end
    if key == 'grid' or key == '_grid' then return rawget(path, '_grid') or rawget(path, 'grid') or grid end
    return Path[key]
  end
end
Path.__index = fields(nil)

-- The metatable for one grid's paths. A weak table from paths to grids would leak on Lua 5.1 and
-- LuaJIT whenever a node led back to a path.
function Path._metatableFor(grid)
  return { __index = fields(grid), __metatable = Path }
end

function Path.new()
  return setmetatable({}, Path)
end

local function position(node)
  return node._x or node.x, node._y or node.y
end

local function delta(from, to)
  return (to._x or to.x) - (from._x or from.x), (to._y or to.y) - (from._y or from.y)
end

local function replace(path, nodes)
  for i = #path, #nodes + 1, -1 do path[i] = nil end
  for i = 1, #nodes do path[i] = nodes[i] end
  return path
end

function Path:iter()
  local i = 0
  return function()
    local node = self[i + 1]
    if node then
      i = i + 1
      return node, i
    end
  end
end
Path.nodes = Path.iter

function Path:getLength()
  local length = 0
  for i = 2, #self do
    local dx, dy = delta(self[i - 1], self[i])
    length = length + sqrt(dx * dx + dy * dy)
  end
  return length
end

function Path:addNode(node, index)
  table.insert(self, index or #self + 1, node)
  return self
end

-- Adds the cells that each straight line passes through, which are those that a search found open.
function Path:fill()
  local grid, nodes = self.grid, { self[1] }
  for i = 2, #self do
    local x, y = position(self[i - 1])
    local dx, dy = delta(self[i - 1], self[i])
    local width, height, across, down = abs(dx), abs(dy), 0, 0
    while true do
      local lead = (2 * across + 1) * height - (2 * down + 1) * width
      if lead <= 0 then across = across + 1 end
      if lead >= 0 then down = down + 1 end
      if across >= width and down >= height then break end
      local nx, ny = dx < 0 and x - across or x + across, dy < 0 and y - down or y + down
      nodes[#nodes + 1] = grid and grid:getNodeAt(nx, ny) or Node:new(nx, ny)
    end
    nodes[#nodes + 1] = self[i]
  end
  return replace(self, nodes)
end

-- Removes each node whose steps before and after are the same.
function Path:filter()
  local nodes = { self[1] }
  for i = 2, #self do
    local dx, dy = delta(self[i - 1], self[i])
    local next_dx, next_dy
    if self[i + 1] then next_dx, next_dy = delta(self[i], self[i + 1]) end
    if dx ~= next_dx or dy ~= next_dy then nodes[#nodes + 1] = self[i] end
  end
  return replace(self, nodes)
end

function Path:clone()
  local grid = self.grid
  return replace(setmetatable({}, grid and grid._paths or Path), self)
end

function Path:isEqualTo(other)
  local a, b = self:clone():filter(), other:clone():filter()
  if #a ~= #b then return false end
  for i = 1, #a do
    local dx, dy = delta(a[i], b[i])
    if dx ~= 0 or dy ~= 0 then return false end
  end
  return true
end

function Path:reverse()
  local last = #self + 1
  for i = 1, math.floor(#self / 2) do self[i], self[last - i] = self[last - i], self[i] end
  return self
end

function Path:append(other)
  local count = #self
  for i = 1, #other do self[count + i] = other[i] end
  return self
end

package.loaded[SHARED] = setmetatable(Path, { __call = function(class, ...) return class:new(...) end })
return Path
