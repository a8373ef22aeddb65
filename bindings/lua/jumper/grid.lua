-- The Grid class: a game's own map, and the nodes of its cells.

local SHARED = 'gridleap.jumper.grid'
if package.loaded[SHARED] then return package.loaded[SHARED] end

local folder = (...):match('^(.-)grid$')
local Map = require(folder .. 'core.map')
local Node = require(folder .. 'core.node')
local Path = require(folder .. 'core.path')

local floor, max, min, type = math.floor, math.max, math.min, type

local Grid = {}
Grid.__index = Grid

-- The development version's names for the fields.
local ALIASES = {
  _map = 'map', _width = 'width', _height = 'height',
  _min_x = 'min_bound_x', _max_x = 'max_bound_x', _min_y = 'min_bound_y', _max_y = 'max_bound_y',
}

-- Both kinds make nodes on demand, but an eager grid makes them all before it shows them.
local function kind()
  local Kind = setmetatable({}, Grid)
  function Kind.__index(grid, key)
    local method = Kind[key]
    if method ~= nil then return method end
    if key == 'nodes' or key == '_nodes' then return grid:getNodes() end
    return rawget(grid, ALIASES[key])
  end
  function Kind.__newindex(grid, key, value)
    rawset(grid, ALIASES[key] or key, value)
  end
  return Kind
end
local Eager, Lazy = kind(), kind()

function Grid.new(_, map, lazy)
  if type(map) == 'string' then map = Map.parse(map) end
  local left, top, right, bottom = Map.measure(map)
  if not left then error('Bad argument #1. Not a valid map: ' .. top, 2) end
  if lazy ~= nil and type(lazy) ~= 'boolean' then
    error(("Bad argument #2. Expected 'boolean', got %s."):format(type(lazy)), 2)
  end
  local grid = {
    map = map, width = right - left + 1, height = bottom - top + 1,
    min_bound_x = left, max_bound_x = right, min_bound_y = top, max_bound_y = bottom,
    _made = {}, _isAnnotated = {}, _readers = {},
  }
  grid._paths = Path._metatableFor(grid)
  return setmetatable(grid, lazy and Lazy or Eager)
end

local function getNodeAt(self, x, y)
  local row = self._made[y]
  local node = row and row[x]
  if node then return node end
  if type(x) ~= 'number' or x < self.min_bound_x or x > self.max_bound_x or x % 1 ~= 0 then return nil end
  if type(y) ~= 'number' or y < self.min_bound_y or y > self.max_bound_y or y % 1 ~= 0 then return nil end
  if not row then
    row = {}
    self._made[y] = row
  end
  -- Adding 0 turns -0 into 0.
  node = Node:new(floor(x) + 0, floor(y) + 0)
  row[x] = node
  return node
end
Grid.getNodeAt = getNodeAt

function Eager:__call(x, y)
  return getNodeAt(self, x, y)
end

function Lazy:__call(x, y, create)
  if create then return getNodeAt(self, x, y) end
  return self._made[y] and self._made[y][x]
end

function Grid:getNodes()
  if getmetatable(self) == Eager and not rawget(self, 'nodes') then
    self:each(function() end)
    self.nodes = self._made
  end
  return self._made
end

function Grid:getWidth() return self.width end

function Grid:getHeight() return self.height end

function Grid:getMap() return self.map end

function Grid:getBounds() return self.min_bound_x, self.min_bound_y, self.max_bound_x, self.max_bound_y end

function Grid:isWalkableAt(x, y, walkable, clearance)
  local row = self.map[y]
  local value = row and row[x]
  if not value then return false end
  if not walkable then return true end
  if clearance then
    local node = self._isAnnotated[walkable] and getNodeAt(self, x, y)
    if not node or (node:getClearance(walkable) or 0) < clearance then return false end
  end
  if type(walkable) == 'function' then return walkable(value) end
  return value == walkable
end

local STEPS = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 }, { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } }

function Grid:getNeighbours(node, walkable, diagonal, tunnel, clearance)
  local x, y, neighbours = node._x or node.x, node._y or node.y, {}
  for i = 1, diagonal and 8 or 4 do
    local nx, ny = x + STEPS[i][1], y + STEPS[i][2]
    if self:isWalkableAt(nx, ny, walkable, clearance) and (i <= 4 or tunnel
        or self:isWalkableAt(nx, y, walkable, clearance) or self:isWalkableAt(x, ny, walkable, clearance)) then
      neighbours[#neighbours + 1] = getNodeAt(self, nx, ny)
    end
  end
  return neighbours
end

-- Searches call neither, so they have to notice when a game has replaced one.
Grid._original = { isWalkableAt = Grid.isWalkableAt, getNeighbours = Grid.getNeighbours }

function Grid:iter(left, top, right, bottom)
  left, right = max(left or -math.huge, self.min_bound_x), min(right or math.huge, self.max_bound_x)
  top, bottom = max(top or -math.huge, self.min_bound_y), min(bottom or math.huge, self.max_bound_y)
  local x, y = left - 1, top
  return function()
    x = x + 1
    if x > right then x, y = left, y + 1 end
    if x <= right and y <= bottom then return getNodeAt(self, x, y) end
  end
end

local CLOCKWISE = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }

function Grid:around(node, radius)
  radius = radius or 1
  local x, y, ring = (node._x or node.x) - radius, (node._y or node.y) - radius, {}
  for _, step in ipairs(CLOCKWISE) do
    for _ = 1, 2 * radius do
      ring[#ring + 1] = getNodeAt(self, x, y)
      x, y = x + step[1], y + step[2]
    end
  end
  local i = 0
  return function()
    i = i + 1
    return ring[i]
  end
end

function Grid:eachRange(left, top, right, bottom, visit, ...)
  for node in self:iter(left, top, right, bottom) do visit(node, ...) end
  return self
end

function Grid:each(visit, ...)
  return self:eachRange(nil, nil, nil, nil, visit, ...)
end

Grid.imap, Grid.imapRange = Grid.each, Grid.eachRange

package.loaded[SHARED] = setmetatable(Grid, { __call = function(class, ...) return class:new(...) end })
return Grid
