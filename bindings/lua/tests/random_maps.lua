-- Compares both interfaces with a plain Dijkstra, on random maps under random edits.

local T = require 'harness'
local Grid, Pathfinder, gridleap = require 'jumper.grid', require 'jumper.pathfinder', require 'jumper.gridleap'

local function fits(map, rule, x, y)
  for row = y, y + rule.size - 1 do
    for column = x, x + rule.size - 1 do
      if not map[row] or map[row][column] ~= 0 then return false end
    end
  end
  return true
end

local function canStep(map, rule, x, y, dx, dy)
  if math.max(math.abs(dx), math.abs(dy)) ~= 1 or not fits(map, rule, x + dx, y + dy) then return false end
  if dx == 0 or dy == 0 then return true end
  return rule.diagonal and (rule.tunnel or fits(map, rule, x + dx, y) or fits(map, rule, x, y + dy))
end

local function dijkstra(map, rule, from, to, countSteps)
  local open, closed = { { x = from.x, y = from.y, cost = 0 } }, {}
  while open[1] do
    local best = 1
    for i = 2, #open do
      if open[i].cost < open[best].cost then best = i end
    end
    local at = table.remove(open, best)
    if at.x == to.x and at.y == to.y then return at.cost end
    if not closed[at.y * 1000 + at.x] then
      closed[at.y * 1000 + at.x] = true
      for dy = -1, 1 do
        for dx = -1, 1 do
          if not closed[(at.y + dy) * 1000 + at.x + dx] and canStep(map, rule, at.x, at.y, dx, dy) then
            local step = countSteps and 1 or math.sqrt(dx * dx + dy * dy)
            open[#open + 1] = { x = at.x + dx, y = at.y + dy, cost = at.cost + step }
          end
        end
      end
    end
  end
end

local function checkPath(path, length, name, map, rule, from, to, shortest)
  T.equal(path ~= nil, shortest ~= nil, name)
  if not path then return end
  T.near(path:getLength(), length, name)
  T.equal(T.show { path[1], path[#path] }, T.show { from, to }, name)
  if name == 'BFS' then
    T.equal(#path - 1, dijkstra(map, rule, from, to, true))
  elseif name == 'THETASTAR' then
    assert(length <= shortest + 1e-5)
  elseif name ~= 'DFS' then
    T.near(length, shortest, name)
  end
  if name == 'THETASTAR' or name == 'JPS' and rule.diagonal then path:fill() end
  local steps = name == 'THETASTAR' and { size = rule.size, diagonal = true, tunnel = rule.tunnel } or rule
  for i = 2, #path do
    local a, b = path[i - 1], path[i]
    assert(canStep(map, steps, a.x, a.y, b.x - a.x, b.y - a.y), name .. ' took an illegal step')
  end
end

for seed = 1, 60 do
  T.test('random map ' .. seed, function()
    local random = T.random(seed * 7919)
    local left, top, width, height = random(7) - 4, random(7) - 4, random(20), random(14)
    if seed % 7 == 0 then width = width + 130 elseif seed % 7 == 1 then height = height + 70 end
    local rule = { diagonal = seed % 3 > 0, tunnel = seed % 3 == 2, size = seed % 5 == 0 and 2 or 1 }
    local map, density = {}, random(rule.size == 1 and 40 or 10)
    local function value() return random(100) <= density and random(3) or 0 end
    local function cell() return { x = left + random(width) - 1, y = top + random(height) - 1 } end
    for y = top, top + height - 1 do
      map[y] = {}
      for x = left, left + width - 1 do map[y][x] = value() end
    end
    local it = Pathfinder(Grid(map), 'ASTAR', seed % 2 == 0 and 0 or function(kind) return kind == 0 end)
    it:setMode(rule.diagonal and 'DIAGONAL' or 'ORTHOGONAL'):setTunnelling(rule.tunnel):annotateGrid()
    local owned = gridleap.from_function(width, height, function(x, y) return map[y][x] == 0 end, {
      origin = { left, top }, moves = rule.diagonal and 8 or 4, corners = rule.tunnel and 'tunnel' or 'cut',
    })
    for _ = 1, 8 do
      for _ = 1, 5 do
        local at, kind = cell(), value()
        map[at.y][at.x] = kind
        owned:set(at, kind == 0)
      end
      local from, to = cell(), cell()
      local shortest = dijkstra(map, rule, from, to)
      for _, name in ipairs(it:getFinders()) do
        local path, length = it:setFinder(name):getPath(from.x, from.y, to.x, to.y, rule.size > 1 and rule.size or nil)
        checkPath(path, length, name, map, rule, from, to, shortest)
      end
      local path = owned:find(from, to, { unit_size = rule.size })
      T.near(path and path:cost() or -1, shortest or -1)
    end
  end)
end
