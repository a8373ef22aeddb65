-- A few helpers for the test files beside this one.

local T = { passed = 0, failed = 0 }

function T.test(name, body)
  local ok, problem = xpcall(body, function(raised) return debug.traceback(tostring(raised), 2) end)
  if ok then
    T.passed = T.passed + 1
  else
    T.failed = T.failed + 1
    print(('FAILED: %s\n%s'):format(name, problem))
  end
end

function T.equal(found, expected, note)
  if found ~= expected then error(('%s is not %s %s'):format(tostring(found), tostring(expected), note or ''), 2) end
end

function T.near(found, expected, note)
  if not found or math.abs(found - expected) > 1e-5 * math.max(1, expected) then
    error(('%s is not near %s %s'):format(tostring(found), expected, note or ''), 2)
  end
end

-- The call must raise a string that holds `text`.
function T.raises(text, call, ...)
  local ok, problem = pcall(call, ...)
  if ok then error('nothing was raised', 2) end
  if type(problem) ~= 'string' or not problem:find(text, 1, true) then
    error(('raised a %s without "%s": %s'):format(type(problem), text, tostring(problem)), 2)
  end
end

-- Rows of digits joined by /.
function T.rows(text)
  local map = {}
  for line in text:gmatch('[^/]+') do
    local row = {}
    for digit in line:gmatch('.') do row[#row + 1] = tonumber(digit) end
    map[#map + 1] = row
  end
  return map
end

-- An array of points, or an iterator over them, as "x,y x,y".
function T.show(points)
  local parts = {}
  local function add(point) parts[#parts + 1] = point.x .. ',' .. point.y .. (point.z and ',' .. point.z or '') end
  if type(points) == 'function' then
    for point in points do add(point) end
  else
    for _, point in ipairs(points) do add(point) end
  end
  return table.concat(parts, ' ')
end

-- Gives whole numbers from 1 to n, the same on every version of Lua.
function T.random(seed)
  return function(n)
    seed = seed * 16807 % 2147483647
    return seed % n + 1
  end
end

return T
