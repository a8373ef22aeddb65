-- What Lua adds to the shared scripts for walkers: lists and strings as chunks.

local T = require 'harness'
local gridleap = require 'jumper.gridleap'
local test, equal, raises = T.test, T.equal, T.raises

test('a chunk is a string of kinds, which is kept until it changes', function()
  local chunks, asked = { [0] = '....' .. '.H..' .. '.H##' .. '.H##' .. '####' }, 0
  local world = gridleap.world(function(x, y)
    asked = asked + 1
    return y == 0 and chunks[x]
  end, { chunk_size = { 4, 5 }, walls = ('#'):byte(), walker = { climb = 0, ladders = { ('H'):byte() } } })
  equal(table.concat(world:find(0, 3, 3, 1):actions(), ' '), 'step climb climb step step')
  asked = 0
  equal(world:distance(0, 3, 3, 1), 5)
  equal(asked, 0)
  equal(world:distance(3, 1, 4, 3), nil)
  chunks[1] = chunks[0]
  world:mark_chunk_changed(1, 0)
  equal(world:find(3, 1, 4, 3):actions()[1], 'drop')
end)

test('a chunk is a list of cells or of kinds', function()
  local function world(chunk, options)
    options.chunk_size = { 2, 2 }
    return gridleap.world(function() return chunk end, options)
  end
  equal(world({ true, 2, false, false }, { cheapest = 1 }):distance(0, 0, 4, 0), 6)
  equal(world({ 0, 5, 1, 1 }, { walkable = 0, costs = { [5] = 2 } }):distance(0, 0, 4, 0), 6)
  for cause, chunk in pairs {
    ['has 3 cells, but must have 4'] = { true, true, true },
    ['needs walkable, walls or costs'] = { 0, 1, 0, 1 },
    ['a list, a string or nil'] = true,
  } do
    raises(cause, function() world(chunk, {}):find(0, 0, 4, 0) end)
  end
end)
