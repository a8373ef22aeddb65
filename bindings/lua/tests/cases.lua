-- Runs the table of cases that every binding runs. The table says how to read it.

local T = require 'harness'
local gridleap = require 'jumper.gridleap'

local file = assert(io.open(T.folder .. '../../cases.json'))
local NULL = T.json.null
local all = assert(T.json.decode(file:read('*a'), 1, NULL))
file:close()

local function drawn(case)
  local layers = {}
  for text in case.cells:gmatch('[^|]+') do
    local rows = {}
    for row in text:gmatch('[^/]+') do rows[#rows + 1] = row end
    layers[#layers + 1] = rows
  end
  local origin = case.map and case.map.origin or {}
  local function cell(x, y, z)
    x, y, z = x - (origin[1] or 0) + 1, y - (origin[2] or 0) + 1, (z or 0) - (origin[3] or 0) + 1
    local symbol = layers[z][y]:sub(x, x)
    return tonumber(symbol) or symbol == '.'
  end
  if #layers == 1 then return gridleap.from_function(#layers[1][1], #layers[1], cell, case.map) end
  return gridleap.from_function(#layers[1][1], #layers[1], #layers, cell, case.map)
end

local function world(case)
  return gridleap.world(function(...)
    for _, wall in ipairs(case.walls or {}) do
      local inside = true
      for axis, at in ipairs { ... } do inside = inside and (at - wall[1][axis]) * (at - wall[2][axis]) <= 0 end
      if inside then return false end
    end
    return case.floor or true
  end, case.map)
end

local function ground(case)
  if not case.cells and not case.size then return world(case) end
  local size = case.size
  local map = case.cells and drawn(case) or size[3] and gridleap.open(size[1], size[2], size[3], case.map)
    or gridleap.open(size[1], size[2], case.map)
  for _, wall in ipairs(case.walls or {}) do map:fill(wall[1], wall[2], false) end
  for _, edge in ipairs(case.edges or {}) do map:set_edge(edge[1], edge[2], edge[3]) end
  for _, portal in ipairs(case.portals or {}) do map:add_portal(portal[1], portal[2], portal[3]) end
  if case.prepare then map:prepare() end
  return map
end

local function run(case)
  local map = ground(case)
  if case.ask == 'range' then
    local range = map:range(case.start, math.huge, case.query)
    return range:path(case.goals[1]), 'found', range
  elseif case.ask then
    local field = map:field(case.goals, case.query)
    return field:path(case.start), 'found', field
  end
  local path, status = map:find(case.start, case.goals, case.query)
  return path, status
end

local function hash(path)
  local sum = 0
  for _, number in ipairs((path:flat())) do sum = (sum * 131 + math.floor(number * 100 + 0.5) + 100000) % 1000000007 end
  return sum
end

for _, case in ipairs(all.cases) do
  T.test('case: ' .. case.name, function()
    if case.error then return T.raises(case.error, run, case) end
    local path, status, field = run(case)
    T.equal(status, case.status)
    if case.cost then T.near(path:cost(), case.cost) end
    if case['end'] then T.equal(table.concat({ path:last() }, ','), table.concat(case['end'], ',')) end
    if case.points then T.equal(#path:points(), case.points) end
    if case.reached then T.equal(#field:cells(), case.reached) end
    if case.hash then T.equal(hash(path), case.hash) end
  end)
end

local unpack = rawget(table, 'unpack') or rawget(_G, 'unpack')

-- The calls that Lua names or shapes otherwise. Any other is the method of its own name.
local ADAPTERS = {
  copy = function(map) return map:clone() end,
  set_cost = function(map, ...) return map:set(...) end,
  cost = function(object, cell) return (object.get or object.cost)(object, cell) or nil end,
  next = function(field, cell) return field:next(cell) and { field:next(cell) } end,
  from_words = function(_, words) return gridleap.path_from_words(words) end,
  cell_set = function(_, cells) return gridleap.cell_set(cells) end,
  find_many = function(map, starts, goals, options)
    local queries, outcomes = {}, {}
    for i, start in ipairs(starts) do queries[i] = { start, goals[i] } end
    local paths, statuses = map:find_all(queries, options)
    for i, path in ipairs(paths) do outcomes[i] = { status = statuses[i], cost = path and path:cost() or nil } end
    return outcomes
  end,
}

local function facts(path)
  local points = path:points()
  for i, point in ipairs(points) do points[i] = { point.x, point.y, point.z } end
  return { cost = path:cost(), points = points }
end

-- A call's results as the table describes them. Three results are an outcome.
local function described(result, status, details)
  local value = type(result) == 'userdata' and result.points and facts(result) or result
  if type(details) ~= 'table' or status == 'searching' then return value end
  value = value or {}
  value.status, value.reason, value.rounds = status, details.reason, details.rounds
  value.goal = details.goal and { details.goal.x, details.goal.y, details.goal.z }
  return value
end

local function compare(found, expected)
  if expected == NULL then return T.equal(found, nil) end
  if type(expected) == 'number' then return T.near(found, expected) end
  if type(expected) ~= 'table' then return T.equal(found, expected) end
  T.equal(#found, #expected)
  for key, value in pairs(expected) do compare(found[key], value) end
end

for _, script in ipairs(all.profile_scripts) do table.insert(all.scripts, script) end

for _, script in ipairs(all.scripts) do
  T.test('script: ' .. script.name, function()
    local kept = { map = ground(script) }
    local function resolved(value) return type(value) == 'string' and kept[value:match('^%$(.*)')] or value end
    for _, step in ipairs(script.steps) do
      local object, arguments = kept[step.on or 'map'], {}
      for i, value in ipairs(step.args or {}) do arguments[i] = resolved(value) end
      for name, value in pairs(step.options or {}) do step.options[name] = resolved(value) end
      arguments[#arguments + 1] = step.options
      local method = ADAPTERS[step.call] or object[step.call]
      if step.error then
        local message = step.error:gsub('query (%d+)', function(number) return ('query %d'):format(number + 1) end)
        T.raises(message, method, object, unpack(arguments))
      else
        local result, status, details = method(object, unpack(arguments))
        if step.gives ~= nil then compare(described(result, status, details), step.gives) end
        if step.as then kept[step.as] = result end
      end
    end
  end)
end
