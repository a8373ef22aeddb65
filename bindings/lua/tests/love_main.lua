-- Stands in as main.lua beside the demo, renamed demo.lua: plays it and looks at the screen.

function love.errorhandler(problem)
  print(debug.traceback(tostring(problem)))
  os.exit(1)
end

require 'demo'

local function pixels(x, y) return x * 20 - 10, y * 20 - 10 end

local function click(x, y, button)
  local left, top = pixels(x, y)
  love.mousepressed(left, top, button)
  love.mousereleased(left, top, button)
end

local function walkerIsAt(x, y)
  local canvas = love.graphics.newCanvas()
  canvas:renderTo(love.draw)
  local red, _, blue = canvas:newImageData():getPixel(pixels(x, y))
  return red > 0.9 and blue < 0.3
end

function love.load()
  click(38, 28, 1)
  love.update(60)
  assert(walkerIsAt(38, 28), 'the walker did not arrive')
  click(3, 3, 1)
  for y = 22, 30 do click(14, y, 2) end
  love.update(60)
  assert(walkerIsAt(38, 28), 'the walker missed the new wall')
  click(14, 1, 2)
  love.update(60)
  assert(walkerIsAt(3, 3), 'the walker missed the new gap')
  print('the demo works in LÖVE ' .. table.concat({ love.getVersion() }, '.', 1, 2))
  love.event.quit()
end
