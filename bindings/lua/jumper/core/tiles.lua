-- Reads a game's own table for the native search, 8 x 8 cells at a time.

local min, rawset, setmetatable, type = math.min, rawset, setmetatable, type

local NO_ROW, ANY_VALUE, MOST_VERDICTS_KEPT = {}, {}, 256

-- A table that gives 1 for each value that is open and 0 for the others. It judges a value once.
local function verdicts(walkable, whenFull)
  local count = 0
  return setmetatable({}, { __mode = 'k', __index = function(known, value)
    local open = value and (walkable == nil or value == walkable or type(walkable) == 'function' and walkable(value))
    local bit = open and 1 or 0
    if value ~= nil and value == value then
      rawset(known, value, bit)
      count = count + 1
      if count == MOST_VERDICTS_KEPT and whenFull then whenFull() end
    end
    return bit
  end })
end

local function eight(bit, row, x)
  return bit[row[x]] + 2 * bit[row[x + 1]] + 4 * bit[row[x + 2]] + 8 * bit[row[x + 3]]
    + 16 * bit[row[x + 4]] + 32 * bit[row[x + 5]] + 64 * bit[row[x + 6]] + 128 * bit[row[x + 7]]
end

-- Four rows. Away from the map's sides there is no loop, which lets their reads overlap.
local function half(grid, bit, x, y)
  local map, right, bottom = grid.map, min(x + 7, grid.max_bound_x), min(y + 3, grid.max_bound_y)
  if right == x + 7 and bottom == y + 3 then
    local a, b, c, d = map[y] or NO_ROW, map[y + 1] or NO_ROW, map[y + 2] or NO_ROW, map[y + 3] or NO_ROW
    return eight(bit, a, x) + 0x100 * eight(bit, b, x) + 0x10000 * eight(bit, c, x) + 0x1000000 * eight(bit, d, x)
  end
  local bits = 0
  for line = bottom, y, -1 do
    local row, byte = map[line] or NO_ROW, 0
    for column = right, x, -1 do byte = byte * 2 + bit[row[column]] end
    bits = bits * 256 + byte
  end
  return bits
end

local function reader(grid, bit)
  return function(x, y)
    x, y = grid.min_bound_x + x, grid.min_bound_y + y
    return half(grid, bit, x, y), half(grid, bit, x, y + 4)
  end
end

local function keep(grid, walkable, key)
  local read = reader(grid, verdicts(walkable, function() grid._readers[key] = nil end))
  grid._readers[key] = read
  return read
end

local Tiles = {}

-- Gives read(x, y), whose arguments count from the map's first cell. It returns the upper and the
-- lower four rows of the tile that begins there, with a bit for each open cell.
function Tiles.reader(grid, walkable)
  -- A function may change its mind before the next query, but a value cannot.
  if type(walkable) == 'function' then return reader(grid, verdicts(walkable)) end
  local key = walkable or ANY_VALUE
  return grid._readers[key] or keep(grid, walkable, key)
end

-- The same for a grid whose isWalkableAt the game has replaced, as a map whose cells are its answers.
function Tiles.askingReader(grid, walkable)
  local function row(_, y)
    return setmetatable({}, { __index = function(_, x) return grid:isWalkableAt(x, y, walkable) and 1 or 0 end })
  end
  return reader(setmetatable({ map = setmetatable({}, { __index = row }) }, { __index = grid }), { [0] = 0, 1 })
end

return Tiles
