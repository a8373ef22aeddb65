-- The Pathfinder class: a grid, and the rules for searching it.

local SHARED = 'gridleap.jumper.pathfinder'
if package.loaded[SHARED] then return package.loaded[SHARED] end

local folder = (...):match('^(.-)pathfinder$')
local Grid = require(folder .. 'grid')
local Heuristics = require(folder .. 'core.heuristics')
local Map = require(folder .. 'core.map')
local Search = require(folder .. 'core.search')

local abs, max, min, sqrt = math.abs, math.max, math.min, math.sqrt
local getNodeAt = Grid.getNodeAt

local MODES = { DIAGONAL = true, ORTHOGONAL = true }
local HEURISTIC_ARGUMENTS = { DELTAS = true, NODES = true }

-- The development version's names for the fields.
local ALIASES = {
  _grid = 'grid', _finder = 'finder', _walkable = 'walkable', _heuristic = 'heuristic',
  _allowDiagonal = 'allowDiagonal', _tunnel = 'tunnel',
}

local Pathfinder = { _VERSION = '', _RELEASEDATE = '', tunnel = false }

function Pathfinder:__index(key)
  if ALIASES[key] then return self[ALIASES[key]] end
  -- Until one is set, the heuristic is the one that gives shortest paths in the mode.
  if key == 'heuristic' then return self.allowDiagonal and Heuristics.CARDINTCARD or Heuristics.MANHATTAN end
  return Pathfinder[key]
end

function Pathfinder:__newindex(key, value)
  rawset(self, ALIASES[key] or key, value)
end

local function names(set)
  local list = {}
  for name in pairs(set) do list[#list + 1] = name end
  table.sort(list)
  return list
end

local function checkName(name, set, what)
  if set[name] == nil then
    error(("Not a valid %s: '%s'. Expected one of %s"):format(what, tostring(name), table.concat(names(set), ', ')), 3)
  end
  return name
end

function Pathfinder.new(_, grid, finder, walkable)
  local self = setmetatable({ finder = 'ASTAR', allowDiagonal = true, tunnel = false }, Pathfinder)
  self:setGrid(grid):setWalkable(walkable):setFinder(finder)
  return self
end

function Pathfinder.version() return '1.8.1', '03/01/2013' end

function Pathfinder:setGrid(grid)
  if getmetatable(getmetatable(grid)) ~= Grid then
    error("Bad argument #1. Expected a 'grid' object, got " .. type(grid), 2)
  end
  self.grid = grid
  return self
end

function Pathfinder:getGrid() return self.grid end

function Pathfinder:setWalkable(walkable)
  local kind = type(walkable)
  if kind ~= 'nil' and kind ~= 'string' and kind ~= 'function' and not Map.isWhole(walkable) then
    error('Bad walkable value. Expected a whole number, a string or a function, got ' .. tostring(walkable), 2)
  end
  self.walkable = walkable
  return self
end

function Pathfinder:getWalkable() return self.walkable end

function Pathfinder:setFinder(name)
  if not name then return end
  self.finder = checkName(name, Search.FINDERS, 'finder name')
  return self
end

function Pathfinder:getFinder() return self.finder end

function Pathfinder.getFinders() return names(Search.FINDERS) end

function Pathfinder:setHeuristic(heuristic)
  if type(heuristic) ~= 'function' then heuristic = Heuristics[checkName(heuristic, Heuristics, 'heuristic')] end
  self.heuristic = heuristic
  return self
end

function Pathfinder:getHeuristic() return self.heuristic end

function Pathfinder.getHeuristics() return names(Heuristics) end

-- Chooses between h(dx, dy) and h(nodeA, nodeB), for a heuristic that accepts both. On the class, it sets the default.
function Pathfinder:setHeuristicArguments(name)
  self.heuristicArguments = checkName(name, HEURISTIC_ARGUMENTS, 'kind of arguments')
  return self
end

function Pathfinder:setMode(mode)
  self.allowDiagonal = checkName(mode, MODES, 'mode') == 'DIAGONAL'
  return self
end

function Pathfinder:getMode() return self.allowDiagonal and 'DIAGONAL' or 'ORTHOGONAL' end

function Pathfinder.getModes() return names(MODES) end

function Pathfinder:setTunnelling(tunnel)
  if type(tunnel) ~= 'boolean' then error('Bad argument #1. Expected a boolean, got ' .. type(tunnel), 2) end
  self.tunnel = tunnel
  return self
end

function Pathfinder:getTunnelling() return self.tunnel end

-- Searches leave nothing on the nodes to clear.
function Pathfinder:reset() return self end

local function walkableRule(self)
  return self.walkable or error('Clearance needs a walkable value or function, and the pathfinder has none', 3)
end

function Pathfinder:annotateGrid()
  local grid, walkable, below = self.grid, walkableRule(self), {}
  for y = grid.max_bound_y, grid.min_bound_y, -1 do
    local right, belowRight = 0, 0
    for x = grid.max_bound_x, grid.min_bound_x, -1 do
      local node, down = getNodeAt(grid, x, y), below[x] or 0
      local clearance = grid:isWalkableAt(x, y, walkable) and min(right, down, belowRight) + 1 or 0
      node._clearance = node._clearance or {}
      node._clearance[walkable] = clearance
      right, belowRight, below[x] = clearance, down, clearance
    end
  end
  grid._isAnnotated[walkable] = true
  return self
end

function Pathfinder:clearAnnotations()
  local grid, walkable = self.grid, walkableRule(self)
  for _, row in pairs(grid._made) do
    for _, node in pairs(row) do node:removeClearance(walkable) end
  end
  grid._isAnnotated[walkable] = nil
  return self
end

local function show(value) return type(value) == 'string' and ('%q'):format(value) or tostring(value) end

local function endpoint(grid, x, y)
  local node = getNodeAt(grid, x, y)
  if node then return node end
  local message = 'Invalid location [%s, %s]: the cells run from [%d, %d] to [%d, %d]'
  error(message:format(show(x), show(y), grid:getBounds()), 3)
end

-- The path through the turning points, with or without the cells between them, and its length.
local function trace(grid, turns, count, everyCell)
  local left, top, made = grid.min_bound_x, grid.min_bound_y, grid._made
  local x, y = left + turns[1], top + turns[2]
  local path, nodes, length = { getNodeAt(grid, x, y) }, 1, 0
  for i = 3, count, 2 do
    local dx, dy = left + turns[i] - x, top + turns[i + 1] - y
    local steps = everyCell and max(abs(dx), abs(dy)) or 1
    length = length + sqrt(dx * dx + dy * dy)
    if everyCell then dx, dy = max(-1, min(1, dx)), max(-1, min(1, dy)) end
    for index = nodes + 1, nodes + steps do
      x, y = x + dx, y + dy
      local row = made[y]
      path[index] = row and row[x] or getNodeAt(grid, x, y)
    end
    nodes = nodes + steps
  end
  return setmetatable(path, grid._paths), length
end

-- The fifth argument is a clearance if it is a number; anything else says whether to tunnel.
function Pathfinder:getPath(startX, startY, goalX, goalY, option)
  local grid, finder, tunnel, size = self.grid, self.finder, self.tunnel, 1
  local start, goal = endpoint(grid, startX, startY), endpoint(grid, goalX, goalY)
  if type(option) ~= 'number' then
    if option ~= nil then tunnel = option end
  elseif self.walkable and start ~= goal then
    if not grid._isAnnotated[self.walkable] or option > min(grid.width, grid.height) then return nil, 0 end
    size = max(math.ceil(option), 1)
  end
  local turns, count = Search.run(self, start, goal, tunnel, size)
  if count == 0 then return nil, 0 end
  return trace(grid, turns, count, finder ~= 'THETASTAR' and not (finder == 'JPS' and self.allowDiagonal))
end

package.loaded[SHARED] = setmetatable(Pathfinder, { __call = function(class, ...) return class:new(...) end })
return Pathfinder
