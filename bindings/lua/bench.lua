-- Times both interfaces on generated maps, or on a Moving AI map and the .scen file beside it.
-- Usage: lua bindings/lua/bench.lua [MAP]
-- It times whichever jumper package.path leads to, so it can also time Jumper itself.

local Grid, Pathfinder = require 'jumper.grid', require 'jumper.pathfinder'
local gridleap = package.loaded.gridleap

local QUERIES = 100

local seed = 1
local function random(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

-- Square blocks of the given side, scattered over about a fifth of the map.
local function generate(width, height, side)
  local rows, queries = {}, {}
  for y = 1, height do
    rows[y] = {}
    for x = 1, width do rows[y][x] = 0 end
  end
  for _ = 1, math.floor(0.22 * width * height / side ^ 2) do
    local left, top = random(width - side + 1), random(height - side + 1)
    for y = top, top + side - 1 do
      for x = left, left + side - 1 do rows[y][x] = 1 end
    end
  end
  while #queries < QUERIES do
    local x, y, toX, toY = random(width), random(height), random(width), random(height)
    if rows[y][x] == 0 and rows[toY][toX] == 0 then queries[#queries + 1] = { x, y, toX, toY } end
  end
  return rows, queries
end

local function read(name)
  local rows, queries = {}, {}
  for line in io.lines(name) do
    local row = {}
    for symbol in (line:match('^[.@%u]+%s*$') or ''):gmatch('%S') do row[#row + 1] = symbol:find('[.GS]') and 0 or 1 end
    if row[1] then rows[#rows + 1] = row end
  end
  for line in io.lines(name .. '.scen') do
    local query = { line:match('(%d+)%s+(%d+)%s+(%d+)%s+(%d+)%s+[%d.]+%s*$') }
    for i = 1, #query do query[i] = tonumber(query[i]) + 1 end
    if query[1] and #queries < QUERIES then queries[#queries + 1] = query end
  end
  return rows, queries
end

-- The best of as many passes as fit in half a second.
local function time(name, queries, run)
  local best, finish = math.huge, os.clock() + 0.5
  repeat
    local start = os.clock()
    for _, query in ipairs(queries) do run(query[1], query[2], query[3], query[4]) end
    best = math.min(best, os.clock() - start)
  until os.clock() > finish
  print(('  %-28s %10.1f µs'):format(name, best / #queries * 1e6))
end

local function measure(name, rows, queries)
  print(name)
  time('Grid(map)', { {}, {}, {} }, function() Grid(rows) end)
  for _, finder in ipairs { 'ASTAR', 'JPS' } do
    local pathfinder = Pathfinder(Grid(rows), finder, 0)
    time('getPath, ' .. finder, queries, function(...) pathfinder:getPath(...) end)
  end
  if not gridleap then return end
  local map = gridleap.from_rows(rows, { corners = 'cut' })
  time('map:find', queries, function(...) map:find(...) end)
  time('map:find, then path:flat', queries, function(...)
    local path = map:find(...)
    return path and path:flat()
  end)
  map:prepare()
  time('map:find, prepared', queries, function(...) map:find(...) end)
end

if arg[1] then
  measure(arg[1], read(arg[1]))
else
  measure('30 x 30', generate(30, 30, 1))
  measure('500 x 650', generate(500, 650, 16))
end
