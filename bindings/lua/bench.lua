-- Times each feature of both interfaces, beside the plain Lua that a game might use instead.
-- Usage: lua bindings/lua/bench.lua [SEED [MAP]]
-- MAP is a Moving AI map with a .scen file beside it, to use in place of the generated ones.
-- It times whichever jumper package.path leads to, so it can also time Jumper itself.

local Grid, Pathfinder = require 'jumper.grid', require 'jumper.pathfinder'
local gridleap = package.loaded.gridleap

local QUERIES, SECONDS = 100, 0.1

local seed = assert(tonumber(arg[1] or 1), 'the seed must be a number') % 2147483646 + 1
local function random(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local function table2d(width, height, cell)
  local rows = {}
  for y = 1, height do
    local row = {}
    for x = 1, width do row[x] = cell(x, y) end
    rows[y] = row
  end
  return rows
end

-- Square blocks of the given side, scattered over about a fifth of the map.
local function generate(width, height, side)
  local rows, queries = table2d(width, height, function() return 0 end), {}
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

local STEPS = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

-- The baseline for searches. With no goal it floods the map.
local function breadthFirst(rows, x, y, toX, toY)
  local stride, head = #rows[1] + 1, 1
  local queue, parents = { y * stride + x }, { [y * stride + x] = 0 }
  while queue[head] and (x ~= toX or y ~= toY) do
    x, y = queue[head] % stride, math.floor(queue[head] / stride)
    for _, step in ipairs(STEPS) do
      local row, node = rows[y + step[2]], queue[head] + step[2] * stride + step[1]
      if row and row[x + step[1]] == 0 and not parents[node] then
        parents[node], queue[#queue + 1] = queue[head], node
      end
    end
    head = head + 1
  end
  return parents
end

local function measure(title, rows, queries)
  local width, height, baseline = #rows[1], #rows, nil
  print(('\n%-34s %12s %12s'):format(title, 'microseconds', 'x baseline'))
  local function time(name, run)
    collectgarbage()
    run(queries[1][1], queries[1][2], queries[1][3], queries[1][4])
    local calls, start = 0, os.clock()
    repeat
      for _ = 0, calls / 8 do
        local query = queries[calls % #queries + 1]
        run(query[1], query[2], query[3], query[4])
        calls = calls + 1
      end
    until os.clock() > start + SECONDS
    local mean = (os.clock() - start) / calls * 1e6
    baseline = baseline or mean
    print(('  %-32s %12.2f %12.3g'):format(name, mean, mean / baseline))
  end
  local function against(name, run)
    baseline = nil
    time('BASELINE ' .. name, run)
  end
  local function cell(x, y) return rows[y][x] end
  local function copy() return table2d(width, height, cell) end
  local function search(...) return breadthFirst(rows, ...) end

  against('copying the rows', copy)
  time('Grid(map)', function() Grid(rows) end)
  against('breadth-first search', search)
  local function getPath(name, pathfinder, option)
    time('getPath, ' .. name, function(x, y, toX, toY) pathfinder:getPath(x, y, toX, toY, option) end)
  end
  local finders, grid = Pathfinder:getFinders(), Grid(rows)
  table.sort(finders)
  for _, finder in ipairs(finders) do getPath(finder, Pathfinder(grid, finder, 0)) end
  local function aStar() return Pathfinder(grid, 'ASTAR', 0) end
  getPath('orthogonal', aStar():setMode('ORTHOGONAL'))
  getPath('MANHATTAN', aStar():setHeuristic('MANHATTAN'))
  getPath('walkable function', aStar():setWalkable(function(value) return value == 0 end))
  if not gridleap then return end
  getPath('own heuristic', aStar():setHeuristic(function(dx, dy) return math.abs(dx) + math.abs(dy) end))
  getPath('tunnelling', aStar(), true)
  getPath('clearance 2', aStar():annotateGrid(), 2)

  local function isOpen(x, y) return rows[y][x] == 0 end
  local function make(options) return gridleap.from_rows(rows, options) end
  local function find(name, on, options)
    time('find' .. name, function(x, y, toX, toY) on:find(x, y, toX, toY, options) end)
  end
  local map, cut, linked = make(), make { corners = 'cut' }, make()
  local terrain, voxels = make(), gridleap.from_rows { rows, (generate(width, height, 2)), rows }
  terrain:paint(1, 1, width, height, function(x, y) return isOpen(x, y) and random(9) end)
  linked:add_portal(queries[1][1], queries[1][2], queries[1][3], queries[1][4], 1)
  for _ = 1, width do
    local x, y = random(width - 1), random(height)
    linked:set_edge(x, y, x + 1, y, 'wall')
  end
  find('', map)
  for _, moves in ipairs { 4, 'hex-odd-r', 'knight' } do find(', moves ' .. moves, make { moves = moves }) end
  find(', cut corners', cut)
  find(', tunnelling', make { corners = 'tunnel' })
  find(', own offsets', make { offsets = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 }, { 3, 0 } } })
  find(', step costs', make { step_costs = { 10, 14 } })
  find(', half steps', make { step_size = 0.5 })
  find(', wrapping', make { wrap = 'xy' })
  find(', thin walls, a portal', linked)
  find(', terrain', terrain)
  local sorted, avoided = make(), gridleap.cell_set()
  for y = 1, height do
    for x = 1, width do sorted:set_kind(x, y, random(9)) end
  end
  for _ = 1, 20 do avoided:add(random(width), random(height)) end
  find(', a profile with costs', sorted:profile { costs = { [1] = 2, [2] = 5 } })
  time('find, voxels', function(x, y, toX, toY) voxels:find(x, y, 1, toX, toY, 3) end)
  find(', in a world', gridleap.world(isOpen, { bounds = { { 1, 1 }, { width, height } } }))
  for _, name in ipairs { 'astar', 'dijkstra', 'bfs', 'dfs', 'jps', 'theta' } do
    find(', ' .. name, map, { algorithm = name })
  end
  for _, option in ipairs {
    { 'heuristic', 'manhattan' }, { 'nearest', true }, { 'within', 3 }, { 'unit_size', 2 }, { 'smooth', true },
    { 'max_cost', 40 }, { 'max_steps', 40 }, { 'max_expansions', 100 }, { 'exhaustive', true },
    { 'step_rule', function() return true end }, { 'avoid', avoided },
    { 'turn_cost', 1 }, { 'fewest_turns', true }, { 'points_per_round', 6 },
  } do find(', ' .. option[1], map, { [option[1]] = option[2] }) end
  time('find, three goals', function(x, y, toX, toY) map:find(x, y, { { toX, toY }, { x, toY }, { toX, y } }) end)
  for name, events in pairs { ['search, in slices'] = false, ['search, with events'] = true } do
    time(name, function(...)
      local paused = map:search(...)
      repeat local _, status = paused:advance(100, events) until status ~= 'searching'
    end)
  end
  local batch = {}
  for i, query in ipairs(queries) do batch[i] = { { query[1], query[2] }, { query[3], query[4] } } end
  time(('find_all, %d queries'):format(#batch), function() map:find_all(batch) end)
  cut:prepare()
  terrain:prepare()
  find(', prepared', cut)
  find(', prepared terrain', terrain)
  time('distance, prepared', function(...) cut:distance(...) end)

  local function ground(x, y) return math.floor(6 + 2 * math.sin(x / 7) + 2 * math.cos(y / 9)) + 4 * rows[y][x] end
  local function isAir(x, y, z) return rows[y] ~= nil and rows[y][x] ~= nil and z >= ground(x, y) end
  local function chunk(x, y, z)
    local cells = {}
    for i = 0, 4095 do
      cells[i + 1] = isAir(16 * x + i % 16, 16 * y + math.floor(i / 16) % 16, 16 * z + math.floor(i / 256))
    end
    return cells
  end
  local function walk(on)
    local function run(x, y, toX, toY) on:find(x, y, ground(x, y), toX, toY, ground(toX, toY)) end
    -- The first searches read the chunks and work out the moves.
    for _, query in ipairs(queries) do run(query[1], query[2], query[3], query[4]) end
    return run
  end
  against('a walker on hills', walk(gridleap.from_function(width + 1, height + 1, 16, isAir, { walker = true })))
  time('the same in chunks', walk(gridleap.world(chunk, { chunk_size = { 16, 16, 16 }, walker = true })))

  against('breadth-first flood', function(x, y) return breadthFirst(rows, x, y) end)
  time('field', function(x, y) map:field(x, y) end)
  time('field, then flat', function(x, y) map:field(x, y):flat() end)
  local edited = make()
  local repaired = edited:field(queries[1][1], queries[1][2])
  time('two edits and repairs', function(x, y, toX, toY)
    for turn = 1, 2 do
      edited:set(x, y, turn == 2)
      repaired:next(toX, toY)
    end
  end)
  time('range of 8, then cells', function(x, y) map:range(x, y, 8):cells() end)
  time('prepare', function() map:clone():prepare() end)

  local crowd, units, starts, goals = gridleap.crowd(map), {}, {}, {}
  for _, query in ipairs(queries) do
    if #units < 100 and not crowd:unit_at(query[1], query[2]) then
      local start = { query[1], query[2] }
      units[#units + 1], starts[#starts + 1] = crowd:add(start), start
      table.insert(goals, 1, start)
    end
  end
  time(('plan_crowd, %d units'):format(#units), function() map:plan_crowd(starts, goals) end)
  time('their order and a tick', function(x, y) return crowd:send(units, x, y), crowd:step(), crowd:positions() end)

  local lines, path, field = {}, nil, map:field(queries[1][1], queries[1][2])
  for y, row in ipairs(rows) do lines[y] = table.concat(row, ',') end
  local csv = table.concat(lines, '\n')
  local text = csv:gsub('[^\n]', { ['0'] = '.', ['1'] = '#', [','] = '' })
  against('copying the rows', copy)
  time('from_rows', function() make() end)
  time('from_text', function() gridleap.from_text(text) end)
  time('from_function', function() gridleap.from_function(width, height, function(x, y) return x ~= y end) end)
  time('read, CSV', function() gridleap.read('map.csv', csv, { walkable = 0 }) end)

  for _, pair in ipairs(batch) do path = path or map:find(pair[1], pair[2]) end
  against('an empty native call', function() map:revision() end)
  time('find, start is goal', function(x, y) map:find(x, y, x, y) end)
  local options = { nearest = true, max_cost = 9 }
  time('the same with two options', function(x, y) map:find(x, y, x, y, options) end)
  time('get', function(x, y) map:get(x, y) end)
  time('set, twice', function(x, y) return linked:set(x, y, false), linked:set(x, y, true) end)
  time('fill, twice', function(x, y) return linked:fill(x, y, x, 1, false), linked:fill(x, y, x, 1, true) end)
  time('is_connected', function(...) map:is_connected(...) end)
  time('line_of_sight', function(...) map:line_of_sight(...) end)
  time('field:next', function(x, y) field:next(x, y) end)
  time('rest_of', function() map:rest_of(path, 1) end)
  time(('path:flat, %d steps'):format(path:steps()), function() path:flat() end)
  time('path:points', function() path:points() end)
end

if arg[2] then
  measure(arg[2]:match('[^/\\]*$'), read(arg[2]))
else
  measure('30 x 30', generate(30, 30, 1))
  measure('500 x 650', generate(500, 650, 16))
end
