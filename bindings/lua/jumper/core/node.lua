-- The Node class: one cell of one grid.

-- Every spelling of the folder's name shares one set of classes.
local SHARED = 'gridleap.jumper.node'
if package.loaded[SHARED] then return package.loaded[SHARED] end

local setmetatable = setmetatable

local Node = {}
Node.__index = Node

function Node.new(_, x, y)
  return setmetatable({ x = x, y = y, _x = x, _y = y }, Node)
end

function Node.__lt(a, b) return (a.f or a._f) < (b.f or b._f) end

function Node:getX() return self._x end

function Node:getY() return self._y end

function Node:getPos() return self._x, self._y end

function Node:getClearance(walkable)
  return self._clearance and self._clearance[walkable]
end

function Node:removeClearance(walkable)
  if self._clearance then self._clearance[walkable] = nil end
  return self
end

function Node:reset()
  self._f, self._g, self._h, self._opened, self._closed, self._parent = nil, nil, nil, nil, nil, nil
  return self
end

package.loaded[SHARED] = setmetatable(Node, { __call = function(class, ...) return class:new(...) end })
return Node
