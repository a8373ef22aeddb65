-- Reads a game's own table for the native search, 8 x 8 cells at a time.

local min, rawset, setmetatable, type = math.min, rawset, setmetatable, type

local NO_ROW = {}

-- A table that gives 1 for each value that is open and 0 for the others. It judges a value once.
local function verdicts(walkable)
  return setmetatable({}, { __index = function(known, value)
    local open = value and (walkable == nil or value == walkable or type(walkable) == 'function' and walkable(value))
    local bit = open and 1 or 0
    if value ~= nil and value == value then rawset(known, value, bit) end
    return bit
  end })
end

-- Makes read(x, y), whose arguments count from the map's first cell. It returns the upper and the
-- lower four rows of the tile that begins there, with a bit for each open cell.
return function(grid, walkable)
  local map, bit = grid.map, verdicts(walkable)
  local left, top, right, bottom = grid.min_bound_x, grid.min_bound_y, grid.max_bound_x, grid.max_bound_y

  local function half(x, first)
    local bits = 0
    for y = min(first + 3, bottom), first, -1 do
      local row = map[y] or NO_ROW
      if x + 7 <= right then
        bits = bits * 256 + bit[row[x]] + 2 * bit[row[x + 1]] + 4 * bit[row[x + 2]] + 8 * bit[row[x + 3]]
          + 16 * bit[row[x + 4]] + 32 * bit[row[x + 5]] + 64 * bit[row[x + 6]] + 128 * bit[row[x + 7]]
      else
        local byte = 0
        for column = right, x, -1 do byte = byte * 2 + bit[row[column]] end
        bits = bits * 256 + byte
      end
    end
    return bits
  end

  return function(x, y)
    return half(left + x, top + y), half(left + x, top + y + 4)
  end
end
