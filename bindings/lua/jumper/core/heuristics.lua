-- The named heuristics. Each takes either dx and dy, or two nodes.

local SHARED = 'gridleap.jumper.heuristics'
if package.loaded[SHARED] then return package.loaded[SHARED] end

local abs, max, min, sqrt = math.abs, math.max, math.min, math.sqrt

local function heuristic(measure)
  return function(a, b)
    if type(a) == 'table' then a, b = (a._x or a.x) - (b._x or b.x), (a._y or a.y) - (b._y or b.y) end
    return measure(abs(a), abs(b))
  end
end

package.loaded[SHARED] = {
  MANHATTAN = heuristic(function(dx, dy) return dx + dy end),
  EUCLIDIAN = heuristic(function(dx, dy) return sqrt(dx * dx + dy * dy) end),
  DIAGONAL = heuristic(max),
  CARDINTCARD = heuristic(function(dx, dy) return min(dx, dy) * sqrt(2) + max(dx, dy) - min(dx, dy) end),
}
return package.loaded[SHARED]
