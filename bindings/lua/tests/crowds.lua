-- Crowds, live and planned.

local T = require 'harness'
local gridleap = require 'jumper.gridleap'
local test, equal, raises = T.test, T.equal, T.raises

local function bay() return gridleap.from_text('.....\n##.##', { moves = 4 }) end

local function rest(crowd)
  for _ = 1, 100 do
    if crowd:step() == 0 then return end
  end
  error('the crowd does not come to rest')
end

test('two units pass by a bay', function()
  local crowd = gridleap.crowd(bay())
  collectgarbage()
  local west, east = crowd:add(0, 0), crowd:add { x = 4, y = 0 }
  crowd:send({ west, east }, { { 4, 0 }, { 0, 0 } })
  equal(west .. east .. crowd:count() .. crowd:status(west), '122moving')
  rest(crowd)
  equal(table.concat { crowd:position(west) } .. crowd:status(west) .. crowd:unit_at(0, 0), '40arrived2')
  crowd:remove(west)
  local positions = crowd:positions()
  equal(positions[west], nil)
  equal(positions[east].x .. positions[east].y, '00')
  raises('taken by unit 2', crowd.add, crowd, 0, 0)
  raises('no unit 1', crowd.send, crowd, west, 1, 0)
end)

test('a group of two sizes follows edits', function()
  local town = gridleap.open(12, 6)
  town:fill(6, 0, 6, 4, false)
  local crowd = gridleap.crowd(town)
  local small, large = crowd:add(0, 0), crowd:add(0, 2, town:profile { unit_size = 2 })
  crowd:send({ small, large }, 10, 1)
  rest(crowd)
  equal(crowd:status(small) .. ' ' .. crowd:status(large), 'arrived cut-off')
  town:set(6, 4, true)
  rest(crowd)
  equal(crowd:status(large), 'arrived')
end)

test('a plan has timed paths or a reason', function()
  local map, starts = bay(), { { 0, 0 }, { 4, 0 } }
  local plan = map:profile():plan_crowd(starts, { { 4, 0 }, { 0, 0 } }, { effort = 1 })
  equal(plan.cost .. ' ' .. plan.lower_bound .. ' ' .. plan.paths[1][#plan.paths[1]].x, '11 8 4')
  plan = map:plan_crowd(starts, { { 4, 0 }, { 0, 1 } })
  equal(plan.solved, false)
  equal(plan.reason .. ': ' .. plan.explanation, 'goal-blocked: unit 2 does not fit at its goal')
end)
