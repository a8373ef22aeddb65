-- Click to walk. Drag with the right button to draw or erase walls; the walker finds a new way at once.
-- This is an ordinary Jumper program: it edits its own table and asks for paths.

local Grid = require 'libs.jumper.grid'
local Pathfinder = require 'libs.jumper.pathfinder'

local TILE, COLUMNS, ROWS, FLOOR, WALL, CELLS_PER_SECOND = 20, 40, 30, 0, 1, 12

local map = {}
for y = 1, ROWS do
  map[y] = {}
  for x = 1, COLUMNS do map[y][x] = (x == 14 and y < 22 or x == 27 and y > 8) and WALL or FLOOR end
end

local finder = Pathfinder(Grid(map), 'JPS', FLOOR)
local walker, goal, path, brush = { x = 3, y = 3, progress = 0 }, nil, nil, nil

local function cellAt(left, top)
  local x, y = math.floor(left / TILE) + 1, math.floor(top / TILE) + 1
  if map[y] and map[y][x] then return x, y end
end

local function centre(cell)
  return (cell.x - 0.5) * TILE, (cell.y - 0.5) * TILE
end

local function plan()
  path = goal and finder:getPath(walker.x, walker.y, goal.x, goal.y)
  if path then path:fill() end
end

function love.mousemoved(left, top)
  local x, y = cellAt(left, top)
  if x and brush and map[y][x] ~= brush then
    map[y][x] = brush
    plan()
  end
end

function love.mousepressed(left, top, button)
  local x, y = cellAt(left, top)
  if x and button == 1 then
    goal = { x = x, y = y }
    plan()
  elseif x and button == 2 then
    brush = map[y][x] == WALL and FLOOR or WALL
    love.mousemoved(left, top)
  end
end

function love.mousereleased(_, _, button)
  if button == 2 then brush = nil end
end

function love.update(seconds)
  walker.progress = walker.progress + seconds * CELLS_PER_SECOND
  while walker.progress >= 1 and path and path[2] do
    table.remove(path, 1)
    walker.x, walker.y, walker.progress = path[1].x, path[1].y, walker.progress - 1
  end
  walker.progress = walker.progress % 1
end

function love.draw()
  local graphics = love.graphics
  graphics.clear(0.1, 0.11, 0.14)
  graphics.setColor(0.45, 0.48, 0.56)
  for y = 1, ROWS do
    for x = 1, COLUMNS do
      if map[y][x] == WALL then graphics.rectangle('fill', (x - 1) * TILE, (y - 1) * TILE, TILE, TILE) end
    end
  end
  graphics.setColor(0.3, 0.7, 1)
  for _, node in ipairs(path or {}) do
    local left, top = centre(node)
    graphics.circle('fill', left, top, 3)
  end
  local left, top = centre(walker)
  graphics.setColor(1, 0.8, 0.2)
  graphics.circle('fill', left, top, TILE * 0.4)
  graphics.setColor(1, 1, 1)
  local status = goal and not path and 'There is no way there.' or 'Click to walk. Right-drag for walls.'
  graphics.print(status, 8, ROWS * TILE - 20)
end
