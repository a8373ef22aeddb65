-- What `require 'gridleap'` adds to the table of cases: Lua's own values, callbacks and errors.

local T = require 'harness'
local gridleap = require 'jumper.gridleap'
local test, equal, near, raises, rows, show = T.test, T.equal, T.near, T.raises, T.rows, T.show

local function joined(...) return table.concat({ ... }, ',') end

test("the folder's library is the one that require gives", function()
  equal(require 'gridleap', gridleap)
end)

test("the manual's examples run", function()
  for _, page in ipairs { 'lua.md', 'jumper.md' } do
    local file, code = assert(io.open(T.folder .. '../../../docs/' .. page)), 'local print = ...\n'
    for block in file:read('*a'):gmatch('```lua\n(.-)```') do code = code .. block end
    file:close()
    local lines = 0
    assert((rawget(_G, 'loadstring') or load)(code, page))(function() lines = lines + 1 end)
    assert(lines >= 2)
  end
end)

test('the annotations name the methods that there are', function()
  local file = assert(io.open(T.folder .. '../types/gridleap.lua'))
  local map, text = gridleap.open(2, 1), file:read('*a')
  file:close()
  local objects = {
    gridleap = gridleap, Map = map, MapView = map:profile(), Profile = map:profile(), Searchable = map,
    World = gridleap.world(print), CellSet = gridleap.cell_set(), Path = map:find(0, 0, 1, 0), Field = map:field(0, 0),
    Search = map:search(0, 0, 1, 0), Crowd = gridleap.crowd(map),
  }
  for class, name in text:gmatch('\nfunction (%a+)[.:]([%a_]+)') do
    equal(type(objects[class][name]), 'function', name)
  end
  for _, class in ipairs { 'Map', 'Profile', 'CellSet', 'Path', 'Field', 'Search', 'Crowd' } do
    for name in pairs(debug.getmetatable(objects[class]).__index) do
      assert(text:find(':' .. name .. '(', 1, true), name)
    end
  end
end)

test('cells are numbers or tables, and paths come in several forms', function()
  local map = gridleap.from_text('...\n##.\n...')
  local path, status, details = map:find(0, 0, 2, 2)
  equal(status .. details.engine .. tostring(details.shortest), 'foundjumptrue')
  equal(show(path:points()), '0,0 1,0 2,0 2,1 2,2')
  equal(show(map:find({ x = 0, y = 0, z = 7 }, { 2, 2 }):waypoints()), '0,0 2,0 2,2')
  equal(table.concat(path:flat('waypoints'), ','), '0,0,2,0,2,2')
  equal(joined(path:first()) .. ' ' .. joined(path:last()) .. ' ' .. path:steps(), '0,0 2,2 4')
  for i, x, y in path:iter() do equal(joined(x, y), show { path:points()[i] }) end
  equal(path:joined(path:reversed()):length(), 8)
  local smooth = gridleap.open(5, 2):find(0, 0, 4, 1, { smooth = true })
  equal(tostring(smooth:is_any_angle()) .. #smooth:points() .. #smooth:cells(), 'true26')
end)

test('a search that falls short says so', function()
  local map = gridleap.from_text('...#.')
  local path, status, details = map:find(0, 0, 4, 0)
  equal(tostring(path) .. status .. details.reason, 'nilunreachablecut-off')
  equal(details.explanation, 'the goal is cut off from the start')
  path, status = map:find(0, 0, 4, 0, { nearest = true })
  equal(joined(path:last()) .. status, '2,0nearest')
  path, status, details = map:find(0, 0, 2, 0, { nearest = true, max_cost = 1 })
  equal(tostring(path) .. status .. joined(details.partial:last()), 'nillimit1,0')
end)

test("rows keep their table's coordinates, and a legend says what values mean", function()
  equal(joined(gridleap.from_rows(rows '01/00'):bounds()), '1,1,2,2')
  equal(joined(gridleap.from_rows({ [0] = { [-1] = '.', [0] = '#' } }):bounds()), '-1,0,0,0')
  equal(joined(gridleap.from_rows({ rows '000/000', rows '000/010' }, { origin = { 0, 0, 0 } }):size()), '3,2,2')
  local function cells(options)
    local map = gridleap.from_rows(rows '0123', options)
    local found = {}
    for x = 1, 4 do found[x] = map:get(x, 1) and ('%d'):format(map:get(x, 1)) or '#' end
    return table.concat(found)
  end
  equal(cells { walkable = 2 }, '##1#')
  equal(cells { walkable = { 0, 3 } }, '1##1')
  equal(cells { costs = { 5, 6, false } }, '156#')
  equal(cells { walkable = function(value) return value > 1 and value * 2 end }, '##46')
  raises('not 2', cells)
  local mixed = gridleap.from_rows({ { 0, 0.5, -1, 256, '0', 255, 1000, 0 } }, { walkable = { 0, 1000 } })
  for x = 1, 8 do equal(mixed:is_open(x, 1), x == 1 or x >= 7) end
  raises('ragged: row 2', gridleap.from_rows, rows '00/0')
  raises('list of lists', gridleap.from_rows, { '..', '..' })
  local function isFloor(tile) return not tile.solid end
  equal(gridleap.from_rows({ { { solid = true }, {} } }, { walkable = isFloor }):wall_count(), 1)
end)

test('only walls ahead block the rest of a path', function()
  local map = gridleap.open(9, 1)
  local path = map:find(0, 0, 8, 0)
  map:set(1, 0, false)
  map:set(7, 0, 3)
  local rest = map:rest_of(path, 5)
  equal(show(rest:points()), '5,0 6,0 7,0 8,0')
  equal(rest:cost(), 5)
  equal(map:rest_of(path, 5, { step_rule = function() return false end }), nil)
  map:set(7, 0, false)
  equal(map:rest_of(path, 5), nil)
  raises('9 steps were walked, but the path has 8', map.rest_of, map, path, 9)
  raises('the steps walked', map.rest_of, map, path, -1)
end)

test('edits', function()
  local map = gridleap.open(4, 3)
  local path, copy = map:find(0, 0, 3, 0), map:clone()
  map:fill(1, 0, 1, 2, false)
  equal(joined(map:wall_count(), map:region_count(), copy:wall_count()), '3,2,0')
  equal(map:is_path_open(path) or map:is_connected(0, 0, 3, 0) or map:line_of_sight(0, 0, 3, 0), false)
  map:paint(1, 0, 1, 2, function(x, y) return not map:is_open(x, y) and y + 2 end)
  equal(map:price(path), 4)
  raises('oops', map.paint, map, 0, 0, 3, 2, function(x) return x == 3 and error('oops') end)
  equal(map:wall_count(), 0)
  map:set_edge(0, 0, 0, 1, 'one-way')
  map:add_portal(0, 0, 3, 2, 0.5)
  equal(map:edges()[1].kind .. show { map:portals()[1].to }, 'one-way3,2')
  map:remove_portal(0, 0, 3, 2)
  equal(#map:portals(), 0)
  copy:set_movement { moves = 4 }
  copy:set_wrap('x')
  equal(copy:find(0, 0, 3, 1):cost(), 2)
  equal(copy:is_open(-1, 0), false)
end)

test('mistakes raise strings that name them', function()
  local map = gridleap.open(3, 1)
  raises('64,32 is off the map, which runs from 0,0 to 2,0', map.find, map, 64, 32, 0, 0)
  raises('1.5,0 is not a cell', map.find, map, 1.5, 0, 0, 0)
  raises('the goal must be coordinates', map.find, map, 0, 0)
  raises('table of options', map.find, map, 0, 0, 0, 0, 0, 0)
  raises('unknown option "nearst"', map.find, map, 0, 0, 1, 0, { nearst = true })
  raises('two spellings', map.find, map, 0, 0, 1, 0, { step_rule = print, stepRule = print })
  raises('colon', map.find, 0, 0, 1, 0)
  raises('true, false or a cost', map.set, map, 0, 0)
  raises('one argument too many', map.set, map, 0, 0, 1, false)
  raises('must be from 0.01', map.set, map, 0, 0, 0)
  raises('past the limit', gridleap.open, 1e6, 1e6)
  local cycle = {}
  cycle[1] = cycle
  raises('an offset must be', gridleap.open, 2, 2, { offsets = cycle })
end)

test('callbacks steer a search', function()
  local map, heights = gridleap.open(4, 1), { [0] = 0, 1, 3, 2 }
  local climb = { step_rule = function(x, _, to) return heights[to] <= heights[x] + 1 and heights[to] end }
  equal(map:find(3, 0, 0, 0, climb):cost(), 7)
  equal(map:find(0, 0, 3, 0, climb), nil)
  equal(map:field(0, 0, climb):path(3, 0):cost(), 7)
  local _, _, details = map:find(0, 0, 3, 0, { heuristic = function(x, _, goal) return goal - x end })
  equal(details.shortest, false)
  equal(map:find(0, 0, 3, 0, { heuristic = 'manhattan' }):cost(), 3)
  local belts = gridleap.open(2, 2, { move_lists = { { { 1, 0 } }, { { 0, 1 } } } })
  equal(show(belts:find(0, 0, 1, 1, { choose_moves = function(x) return x + 1 end }):points()), '0,0 1,0 1,1')
  raises('counted from 1', belts.find, belts, 0, 0, 1, 1, { choose_moves = function() return 0 end })
end)

test('a callback may raise or search, but not edit or yield', function()
  local map, raised = gridleap.open(3, 1), {}
  local function findWith(rule) return map:find(0, 0, 2, 0, { step_rule = rule }) end
  equal(select(2, pcall(findWith, function() error(raised) end)), raised)
  raises('its own callbacks', findWith, function() map:set(1, 0, false) end)
  raises('yield', coroutine.wrap(findWith), coroutine.yield)
  equal(findWith(function() return map:find(2, 0, 0, 0):cost() end):cost(), 6)
end)

test('a world is read when it is searched', function()
  local gap = 3
  local world = gridleap.world(function(x, y) return x ~= 0 or y == gap end, { moves = 4 })
  equal(world:find(-1, 0, 1, 0):cost(), 8)
  local range = world:range(-1, 0, 2)
  gap = 0
  world:mark_changed()
  equal(world:find(-1, 0, 1, 0):cost(), 2)
  equal(range:is_current(), false)
end)

test('a search spreads over frames', function()
  local map = gridleap.open(40, 40)
  local search, other = map:search(0, 0, 39, 20, { algorithm = 'dijkstra' }), map:search(0, 0, 39, 39)
  local path, status, details = search:advance(1, true)
  equal(status .. details.events.kinds[1] .. details.events.kinds[2], 'searchingopenedclosed')
  while search:is_searching() do path, status = search:advance(100) end
  equal(status, 'found')
  near(path:cost(), map:find(0, 0, 39, 20):cost())
  raises('has ended', search.advance, search, 1)
  map:set(5, 5, false)
  near(other:advance(1000):cost(), map:find(0, 0, 39, 39):cost())
end)

test('a field keeps its map alive, and follows its edits', function()
  local field = gridleap.from_text('...\n##.\n...'):field({ { 0, 2 }, { 1, 2 } })
  collectgarbage()
  near(field:cost(0, 0), 5)
  equal(joined(field:next(0, 0)) .. tostring(field:next(0, 2)) .. tostring(field:cost(0, 1)), '1,0nilnil')
  local map = gridleap.open(3, 3, 3, { moves = 6 })
  local range = map:range(0, 0, 0, 1)
  equal(#range:cells(), 4)
  map:set(1, 0, 0, false)
  equal(#range:cells(), 3)
end)

test('an index outlives edits, and can be built in slices', function()
  local map, done = gridleap.from_text('....\n.##.\n....'), nil
  equal(map:prepare { threads = 2, progress = function(fraction) done = fraction end }, 'labels')
  equal(done, 1)
  equal(select(3, map:find(0, 1, 3, 1)).engine, 'index')
  near(map:distance(0, 1, 3, 1), 5)
  assert(map:is_prepared() and map:index_memory() > 0)
  map:set(1, 1, true)
  assert(map:index_kind() == 'labels' and map:is_index_stale())
  near(map:distance(0, 1, 3, 1), 3 + math.sqrt(2))
  local slices = 0
  repeat slices = slices + 1 until map:prepare_slice(100000)
  assert(slices > 1 and not map:is_index_stale())
  raises('the work', map.prepare_slice, map, -1)
  equal(map:prepare { memory = 0 }, 'none')
  equal(map:distance(0, 1, 2, 1), nil)
  raises('its own callbacks', map.prepare, map, { progress = function() map:find(0, 0, 1, 0) end })
  raises('unknown option "time"', map.prepare, map, { time = 1 })
end)

test('a batch answers in order', function()
  local paths, statuses = gridleap.from_text('..#.'):find_all({ { { 0, 0 }, { 3, 0 } }, { { 0, 0 }, { 1, 0 } } })
  equal(tostring(paths[1]) .. paths[2]:steps() .. table.concat(statuses), 'false1unreachablefound')
end)

test('map files', function()
  local map, about = gridleap.read('level.txt', 'S~E\n', { costs = { ['~'] = 3 }, origin = { 1, 1 } })
  equal(show(about.starts) .. ' ' .. map:find(about.starts[1], about.goals):steps(), '1,1 2')
  equal(map:get(2, 1), 3)
  local name = os.tmpname()
  local file = assert(io.open(name, 'w'))
  file:write('0,1,2\n')
  file:close()
  map = gridleap.load(name, { format = 'csv', walkable = 0, costs = { 4, 5 } })
  os.remove(name)
  equal(map:find(0, 0, 2, 0):cost(), 9)
  raises(name, gridleap.load, name)

  local level = '<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">'
    .. '<tileset firstgid="1" source="tiles.tsx"/>'
    .. '<layer name="walls" width="2" height="1"><data encoding="csv">0,1</data></layer></map>'
  local asked
  map = gridleap.read('level.tmx', level, { layer = 'walls', companions = function(path)
    asked = path
    return '<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>'
  end })
  equal(asked .. map:wall_count(), 'tiles.tsx1')
end)

test('a hole in the rows is named, and the size is the same on every Lua', function()
  local fromRows, options = gridleap.from_rows, { walkable = 0 }
  raises('row 1 has a hole at x = 3', fromRows, { { 0, 0, nil, 0 }, { 0, 0, 0, 0 } }, options)
  raises('row 1 has a hole at x = 2', fromRows, { { [1] = 0, [4] = 0 } })
  raises('row 2 has a hole at x = 1', fromRows, { { 0, 0 }, { nil, 0 } }, options)
  raises('row 2 goes beyond the first', fromRows, { { 0, 0 }, { 0, 0, nil, 0 } })
  raises('row 2 must be a table, not nothing', fromRows, { { 0 }, nil, { 0 }, nil })
  raises('row 2 must be a table, not nothing', fromRows, { { { 0 }, { 0 }, { 0 } }, { { 0 }, nil, { 0 } } })
  equal(joined(fromRows({ { 0, 0, name = 'top' }, { 0, 0 }, width = 2 }):size()), '2,2')
  equal(joined(fromRows({ [5] = { [7] = 0, [8] = 0 } }):bounds()), '7,5,8,5')
end)

test('a hole in a list of goals or queries is named', function()
  local map, cell = gridleap.open(3, 1), { 0, 0 }
  raises('the goal must be coordinates, or a table of them, not nothing', map.find, map, cell, { cell, nil, cell })
  raises('a query must be', map.find_all, map, { { cell, cell }, nil, { cell, cell } })
end)

if rawget(_G, 'jit') then
  test("LuaJIT's 64-bit integers are numbers", function()
    local ffi = require 'ffi'
    local function long(number) return ffi.new('int64_t', number) end
    local cells = { { long(0), long(1), ffi.new('uint64_t', 0), long(0) } }
    for _, options in ipairs { {}, { walkable = 0 }, { walkable = long(0) }, { walkable = { long(0) } } } do
      equal(gridleap.from_rows(cells, options):wall_count(), 1)
    end
    local map = gridleap.from_rows(cells, { costs = { [long(1)] = long(5) } })
    map:set(long(3), long(1), long(2))
    local options = { max_cost = long(99), step_rule = function() return long(1) end }
    equal(map:find(long(1), long(1), { long(4), long(1) }, options):cost(), 11)
  end)
end

test('long lists come whole', function()
  local count, map = 9000, gridleap.open(9001, 2)
  for x = 1, count do
    map:set_edge(x, 0, x, 1, 'one-way')
    map:add_portal(x, 0, 0, 1, 1)
  end
  local _, about = gridleap.read('goals.txt', ('E'):rep(count))
  equal(joined(#map:edges(), #map:portals(), #about.goals), '9000,9000,9000')
  equal(map:find(0, 0, about.goals):cost(), 0)
end)

test('older objects work after the module is loaded again', function()
  local map = gridleap.open(3, 1)
  local path, field, search = map:find(0, 0, 2, 0), map:field(2, 0), map:search(0, 0, 2, 0)
  package.loaded.gridleap, package.loaded['jumper.gridleap'] = nil, nil
  local again = require 'jumper.gridleap'
  collectgarbage()
  equal(again.open(3, 1):price(path) + map:distance(0, 0, 2, 0) + field:cost(0, 0) + search:advance(9):cost(), 8)
end)

test('callbacks that call the library without end get an error', function()
  local map = gridleap.open(3, 1)
  local function find() return map:find(0, 0, 2, 0, { step_rule = find }) end
  local function make() return gridleap.from_function(1, 1, make) end
  local function get() return map:get(setmetatable({}, { __index = get })) end
  for _, call in ipairs { find, make, get } do raises('nested', call) end
  map:set(1, 0, 2)
  equal(map:distance(0, 0, 2, 0), 3)
end)

test('a door keeps its cost', function()
  local map = gridleap.open(3, 1)
  map:set(1, 0, 5)
  map:set_open(1, 0, false)
  equal(map:find(0, 0, 2, 0), nil)
  map:set_open({ 1, 0 }, true)
  equal(map:get(1, 0), 5)
  raises('true or false', map.set_open, map, 1, 0, 3)
end)

test('a change to the way of moving keeps what it does not name', function()
  local map = gridleap.open(3, 3, { moves = 4 })
  map:set_movement { step_costs = { 10, 14 } }
  equal(map:distance(0, 0, 2, 2), 40)
end)

test('an object is refused where another kind is wanted', function()
  local map = gridleap.open(3, 1)
  local path, world = map:find(0, 0, 2, 0), gridleap.world(function() return true end)
  raises('must be a map or world, or a profile, not a userdata', map.find, io.stdout, 0, 0, 1, 0)
  raises('must be a path', map.price, map, map)
  raises('must be a range or field', map:field(0, 0).cost, path, 0, 0)
  raises('cannot be used with a world', map.set, world, 0, 0, true)
  raises('a word must be whole, not 0.5', gridleap.path_from_words, { 0.5 })
  equal(getmetatable(map), false)
end)

test("a mistake is reported at the caller's line", function()
  raises('library.lua:', function() gridleap.open(-1, 1) end)
end)
