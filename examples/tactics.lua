-- One turn of a tactics game on hexes. An archer moves and shoots, a spearman meets a zone of control, and a rider
-- plans a march of several rounds.
--
-- In the project's root, run `luarocks make` and then `lua examples/tactics.lua`.
local gridleap = require 'gridleap'

-- Grass, road (=), forest (f) and water (~). Odd rows are shifted half a hex to the right.
local LAND = {
  '..ff..~~.......',
  '.fff..~..ff....',
  '..f...~..ff....',
  '......~........',
  '===============',
  '...f..~~...ff..',
  '..fff.~~..fff..',
  '...f..~~~......',
}
local ROAD, FOREST, WATER = 1, 2, 3
local map = gridleap.read('land.txt', table.concat(LAND, '\n'),
  { moves = 'hex-odd-r', kinds = { ['='] = ROAD, f = FOREST, ['~'] = WATER } })

-- Each way of crossing the map is a profile. Sight has one too, since it crosses water and is stopped by forest.
local foot = map:profile { costs = { [ROAD] = 0.5, [FOREST] = 2, [WATER] = false } }
local horse = map:profile { costs = { [ROAD] = 0.5, [FOREST] = false, [WATER] = 3 } }
local sight = map:profile { costs = { [FOREST] = false } }

local BOW_RANGE = 3
local CAMP = { x = 14, y = 7 }
-- Directions are axial offsets, whatever the layout.
local EAST, WEST = { 1, 0 }, { -1, 0 }

local archer = { symbol = 'A', x = 1, y = 2, profile = foot, points = 5 }
local spearman = { symbol = 'S', x = 3, y = 4, profile = foot, points = 5 }
-- Each 60 degrees of turning takes the rider half a point.
local rider = { symbol = 'R', x = 1, y = 5, profile = horse, points = 4, facing = WEST, turn_cost = 0.5 }
local guard, scout = { symbol = 'g', x = 9, y = 3 }, { symbol = 's', x = 8, y = 2 }
local units = { archer = archer, spearman = spearman, rider = rider, guard = guard, scout = scout }
local enemies = gridleap.cell_set { guard, scout }

local function unit_at(x, y)
  for _, unit in pairs(units) do
    if unit.x == x and unit.y == y then return unit end
  end
end

-- The hexes on and beside the enemies.
local function zones_of_control()
  return gridleap.cell_set(map:field(enemies, { max_cost = 1 }):cells())
end

-- The options for one turn's move. A unit passes its friends but not its enemies, and stops when it enters a zone of
-- control, so the only step that may leave a zone is its first.
local function one_turn(unit)
  local zones = zones_of_control()
  zones:remove(unit)
  return {
    max_cost = unit.points,
    avoid = enemies,
    step_rule = function(x, y) return not zones:contains(x, y) end,
  }
end

-- Those of the hexes on which a unit may end its move.
local function free(hexes)
  local set = gridleap.cell_set(hexes)
  for _, unit in pairs(units) do set:remove(unit) end
  return set
end

-- Draws the land and the units, with brackets round the hexes of an area, and stars along a path.
local function draw(title, area, path)
  local way = gridleap.cell_set(path:points())
  print('\n' .. title)
  for y = 0, #LAND - 1 do
    local line = y % 2 == 1 and '  ' or ''
    for x = 0, #LAND[1] - 1 do
      local unit = unit_at(x, y)
      local symbol = unit and unit.symbol or way:contains(x, y) and '*' or LAND[y + 1]:sub(x + 1, x + 1)
      line = line .. (area:contains(x, y) and '(%s) ' or ' %s  '):format(symbol)
    end
    print(line)
  end
end

local function shoot_the_scout()
  -- Sight goes both ways, so the hexes to shoot from are those that a bow would reach from the target.
  local posts = free(sight:range(scout, 0, { within = BOW_RANGE, in_sight = true }):cells())
  local path = assert(archer.profile:find(archer, posts, one_turn(archer)))
  draw('The archer can hit the scout from the hexes in brackets, and walks to the cheapest.', posts, path)
  archer.x, archer.y = path:last()
  enemies:remove(scout)
  units.scout = nil

  assert(archer.x == 6 and archer.y == 4 and path:cost() == 3.5, 'the road leads past the spearman to the bridge')
  assert(sight:line_of_sight(archer, scout))
  assert(posts:contains(5, 2), 'an arrow crosses water')
  assert(not posts:contains(11, 2), 'an arrow does not cross forest')
end

local function engage_the_guard()
  local range = free(spearman.profile:range(spearman, spearman.points, one_turn(spearman)):cells())
  local path = assert(spearman.profile:find(spearman, free(zones_of_control():cells()), one_turn(spearman)))
  draw('The scout has fallen. The spearman can move to the hexes in brackets, and engages the guard.', range, path)

  assert(path:cost() == 3 and range:contains(path:last()))
  assert(not range:contains(archer) and range:contains(7, 4), 'he may pass the archer, but not stop on her hex')
  assert(spearman.profile:distance(spearman, 11, 4) <= spearman.points, 'he has the points to run past the guard')
  assert(not range:contains(11, 4), 'but the zone of control stops him')
  spearman.x, spearman.y = path:last()
end

local function ride_to_camp()
  local zones = zones_of_control()
  local function plan(facing)
    local path, _, details = rider.profile:find(rider, CAMP,
      { avoid = zones, points_per_round = rider.points, facing = facing, turn_cost = rider.turn_cost })
    return assert(path), details.rounds
  end
  local path, rounds = plan(rider.facing)
  draw(('The rider turns about, keeps out of the zone in brackets, and is in camp in %d rounds.'):format(rounds),
    zones, path)

  for _, x, y in path:iter() do assert(map:kind(x, y) ~= FOREST and not zones:contains(x, y)) end
  assert(rounds == 4 and path:cost() == 14, 'the steps cost 11.5, and the turns 2.5')
  assert(plan(EAST):cost() == 13.5, 'facing east would save one turn of 60 degrees')
end

print('A, S and R are our archer, spearman and rider. The enemies are g and s, a guard and a scout.')
shoot_the_scout()
engage_the_guard()
ride_to_camp()
