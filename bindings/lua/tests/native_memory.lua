-- Work that does not fit in the process's memory. Run it under `ulimit -v 1000000`.

local T = require 'harness'
local gridleap = require 'jumper.gridleap'

local SIDE = 16384

T.test('running out of memory is an error, and the map works afterwards', function()
  local map, last = gridleap.open(SIDE, SIDE), SIDE - 1
  map:set(5, 5, false)
  local clones = {}
  for _, attempt in ipairs {
    function() map:field(0, 0) end,
    -- A few distinct costs take a byte a cell, which would fit.
    function() for x = 1, 999 do map:fill(x, 0, x, 1, x) end end,
    function() map:paint(0, 0, last, last, function(x) return 1 + x % 999 end) end,
    function() while true do clones[#clones + 1] = map:clone() end end,
  } do
    T.raises('memory', attempt)
    clones = {}
    collectgarbage()
    map:set(6, 6, false)
    T.equal(map:wall_count(), 2)
    T.equal(map:line_of_sight(0, 0, 9, 9), false)
    map:set(6, 6, true)
  end
end)
