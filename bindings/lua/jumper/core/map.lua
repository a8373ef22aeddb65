-- Checks and measures the maps that Grid takes. Each function returns nil and a reason to refuse one.

local next, type, floor = next, type, math.floor

local Map = {}

function Map.isWhole(value)
  return type(value) == 'number' and floor(value) == value
end
local isWhole = Map.isWhole

function Map.parse(text)
  local map = {}
  for line in text:gmatch('[^\r\n]+') do
    local row = {}
    for x = 1, #line do row[x] = line:sub(x, x) end
    map[#map + 1] = row
  end
  return map
end

-- The least and greatest key of a table whose keys are whole numbers with no gap.
local function span(list, name)
  local least, most, count = math.huge, -math.huge, 0
  for key in next, list do
    if not isWhole(key) then
      return nil, ("%s has the key '%s', which is not a whole number"):format(name, tostring(key))
    end
    if key < least then least = key end
    if key > most then most = key end
    count = count + 1
  end
  if count == 0 then return nil, name .. ' is empty' end
  if count ~= most - least + 1 then return nil, ('%s has gaps between %s and %s'):format(name, least, most) end
  return least, most
end

-- Compiled by LuaJIT 2.1.0-beta3, that loop has been seen to report a gap where there was none.
if package.loaded.jit then package.loaded.jit.off(span) end

-- Counting keys one by one would be most of the cost of Grid(map), so this skips the part of a row
-- that Lua keeps as an array, which it lists first and in order.
local function countKeys(row, right)
  local first, count, key = next(row), 0, nil
  if (first == 0 or first == 1) and right >= 8 and rawget(row, right) ~= nil then
    count, key = right - first + 1, right
  end
  for _ in next, row, key do count = count + 1 end
  return count
end

local function checkKeys(row, y, left, right)
  local first, last = span(row, 'row ' .. y)
  if not first then return last end
  if first ~= left or last ~= right then
    return ('row %d runs from %s to %s, but the first runs from %d to %d'):format(y, first, last, left, right)
  end
end

local function checkRow(row, y, left, right, accepted)
  for x = left, right do
    if not accepted[row[x]] then
      local value = row[x]
      if value == nil then return checkKeys(row, y, left, right) end
      if not isWhole(value) and type(value) ~= 'string' then
        return ('cell %d,%d is %s, but must be a whole number or a string'):format(x, y, tostring(value))
      end
      accepted[value] = true
    end
  end
  if countKeys(row, right) ~= right - left + 1 then return checkKeys(row, y, left, right) end
end

-- The least x, least y, greatest x and greatest y.
function Map.measure(map)
  if type(map) ~= 'table' then return nil, 'expected a table or a string, got ' .. type(map) end
  local top, bottom = span(map, 'the map')
  if not top then return nil, bottom end
  local accepted, left, right = {}, nil, nil
  for y = top, bottom do
    local row = map[y]
    if type(row) ~= 'table' then return nil, ('row %d is a %s, but must be a table'):format(y, type(row)) end
    if y == top then
      left, right = span(row, 'row ' .. y)
      if not left then return nil, right end
    end
    local problem = checkRow(row, y, left, right, accepted)
    if problem then return nil, problem end
  end
  return left, top, right, bottom
end

return Map
