---@meta gridleap
-- Annotations for the Lua Language Server. Nothing runs this file.
-- Wherever a cell is a table here, its coordinates may be given as plain numbers instead.

---A way from one cell to another.
---@class gridleap.Path
local Path = {}

---@return fun(): integer, number, number, number?
function Path:iter() end

---@return { x: number, y: number, z: number? }[]
function Path:points() end

---@return gridleap.Point[]
function Path:waypoints() end

---@return gridleap.Point[]
function Path:cells() end

---@param listing? 'points'|'waypoints'|'cells'
---@return number[], integer
function Path:flat(listing) end

---What to do from each point to the next.
---@return gridleap.Action[]
function Path:actions() end

---@return number
function Path:cost() end

---@return number
function Path:length() end

---@return integer
function Path:steps() end

---@return integer, integer, integer?
function Path:first() end

---@return integer, integer, integer?
function Path:last() end

---@return boolean
function Path:is_any_angle() end

---@return gridleap.Path
function Path:reversed() end

---@param other gridleap.Path
---@return gridleap.Path
function Path:joined(other) end

---@return integer[]
function Path:to_words() end

---Cells to use as goals or to avoid. A query takes it without copying it.
---@class gridleap.CellSet
---@operator len: integer
local CellSet = {}

---@param cell gridleap.Cell
---@return boolean
---@overload fun(self, x: integer, ...): boolean
function CellSet:add(cell) end

---@param cell gridleap.Cell
---@return boolean
---@overload fun(self, x: integer, ...): boolean
function CellSet:remove(cell) end

---@param cell gridleap.Cell
---@return boolean
---@overload fun(self, x: integer, ...): boolean
function CellSet:contains(cell) end

function CellSet:clear() end

---@return integer
function CellSet:count() end

---@return fun(): integer, integer, integer, integer?
function CellSet:iter() end

---@return gridleap.Point[]
function CellSet:cells() end

---@return integer[], integer
function CellSet:flat() end

---A movement range or a flow field.
---@class gridleap.Field
local Field = {}

---@param cell gridleap.Cell
---@return number?
---@overload fun(self, x: integer, ...): number?
function Field:cost(cell) end

---@param cell gridleap.Cell
---@return integer?, integer?, integer?
---@overload fun(self, x: integer, ...): integer?, integer?, integer?
function Field:next(cell) end

---@param cell gridleap.Cell
---@return gridleap.Path?
---@overload fun(self, x: integer, ...): gridleap.Path?
function Field:path(cell) end

---@return { x: integer, y: integer, z: integer?, cost: number }[]
function Field:cells() end

---@return integer[], number[], integer
function Field:flat() end

---Whether a question would find no work left to do.
---@return boolean
function Field:is_current() end

---Works on up to `budget` cells of a deferred field or of a repair.
---@param budget integer
---@return boolean is_current
function Field:advance(budget) end

---Adds a goal with a starting value, or changes the value of one.
---@param cell gridleap.Cell
---@param value? number
---@overload fun(self, x: integer, ...)
function Field:add_goal(cell, value) end

---@param cell gridleap.Cell
---@return boolean
---@overload fun(self, x: integer, ...): boolean
function Field:remove_goal(cell) end

---A search that is spread over frames.
---@class gridleap.Search
local Search = {}

---@param budget integer
---@param with_events? boolean
---@return gridleap.Path?, gridleap.Status|'searching', gridleap.Details
function Search:advance(budget, with_events) end

---@return boolean
function Search:is_searching() end

---How often edits have made it start again.
---@return integer
function Search:restarts() end

function Search:cancel() end

---What a map, a profile and a world all answer.
---@class gridleap.Searchable
local Searchable = {}

---@param start gridleap.Cell
---@param goals gridleap.Goals
---@param options? gridleap.QueryOptions
---@return gridleap.Path?, gridleap.Status, gridleap.Details
---@overload fun(self, x: integer, ...): gridleap.Path?, gridleap.Status, gridleap.Details
function Searchable:find(start, goals, options) end

---@param start gridleap.Cell
---@param goals gridleap.Goals
---@param options? gridleap.QueryOptions
---@return number?
---@overload fun(self, x: integer, ...): number?
function Searchable:distance(start, goals, options) end

---@param start gridleap.Cell
---@param goals gridleap.Goals
---@param options? gridleap.QueryOptions
---@return gridleap.Search
---@overload fun(self, x: integer, ...): gridleap.Search
function Searchable:search(start, goals, options) end

---@param start gridleap.Cell
---@param budget number
---@param options? gridleap.FieldOptions
---@return gridleap.Field
---@overload fun(self, x: integer, ...): gridleap.Field
function Searchable:range(start, budget, options) end

---@param goals gridleap.Cell|gridleap.Cells|table<gridleap.Cell, number>
---@param options? gridleap.FieldOptions
---@return gridleap.Field
---@overload fun(self, x: integer, ...): gridleap.Field
function Searchable:field(goals, options) end

---@param from gridleap.Cell
---@param to gridleap.Cell
---@param options? gridleap.UnitOptions
---@return boolean
---@overload fun(self, x: integer, ...): boolean
function Searchable:is_connected(from, to, options) end

---@param from gridleap.Cell
---@param to gridleap.Cell
---@param options? gridleap.BodyOptions
---@return boolean
---@overload fun(self, x: integer, ...): boolean
function Searchable:line_of_sight(from, to, options) end

---@param path gridleap.Path
---@param options? gridleap.Callbacks
---@return number?
function Searchable:price(path, options) end

---Asked again of one path, it looks only at the edits made since.
---@param path gridleap.Path
---@param options? gridleap.Callbacks
---@return boolean
---@overload fun(self, path: gridleap.Path, walked: integer, options: gridleap.Callbacks?): boolean
function Searchable:is_path_open(path, options) end

---@param path gridleap.Path
---@param walked integer
---@param options? gridleap.Callbacks
---@return gridleap.Path?
function Searchable:rest_of(path, walked, options) end

---Cells that a function gives on demand.
---@class gridleap.World: gridleap.Searchable
local World = {}

function World:mark_changed() end

---Says that one chunk has changed, or has been loaded or unloaded.
---@param chunk gridleap.Cell
---@overload fun(self, x: integer, y: integer, z: integer?)
function World:mark_chunk_changed(chunk) end

---What a map and a profile both answer.
---@class gridleap.MapView: gridleap.Searchable
local MapView = {}

---@param queries gridleap.Cell[][]
---@param options? gridleap.BatchOptions
---@return (gridleap.Path|false)[], gridleap.Status[]
function MapView:find_all(queries, options) end

---@param cell gridleap.Cell
---@return number|false
---@overload fun(self, x: integer, ...): number|false
function MapView:get(cell) end

---@param cell gridleap.Cell
---@return boolean
---@overload fun(self, x: integer, ...): boolean
function MapView:is_open(cell) end

---@param cell gridleap.Cell
---@return integer
---@overload fun(self, x: integer, ...): integer
function MapView:kind(cell) end

---@param corner? gridleap.Cell
---@param opposite? gridleap.Cell
---@return integer[]
---@overload fun(self, x: integer, ...): integer[]
function MapView:kinds(corner, opposite) end

---@return integer, integer, integer?
function MapView:size() end

---@return integer ...
function MapView:bounds() end

---@return { from: gridleap.Point, to: gridleap.Point, kind: string }[]
function MapView:edges() end

---@return { from: gridleap.Point, to: gridleap.Point, cost: number }[]
function MapView:portals() end

---@return integer
function MapView:revision() end

---@return integer?
function MapView:region_count() end

---@param options? gridleap.BodyOptions
function MapView:warm_up(options) end

---@param options? gridleap.IndexOptions
---@return gridleap.IndexKind
function MapView:prepare(options) end

---Does about `work` nanoseconds' worth of `prepare`.
---@param work integer
---@param options? gridleap.IndexOptions
---@return boolean finished
function MapView:prepare_slice(work, options) end

---Whether edits have slowed the index so much that preparing again would pay.
---@return boolean
function MapView:is_index_stale() end

---@return boolean
function MapView:is_prepared() end

---@return gridleap.IndexKind
function MapView:index_kind() end

---@return integer
function MapView:index_memory() end

---Timed paths on which no two units collide, or the reason why there are none.
---@class gridleap.Plan
---@field solved boolean
---@field paths gridleap.Point[][] For each unit, its position at each tick. It stays at the last one.
---@field cost? integer
---@field lower_bound integer
---@field reason? 'goal-blocked'|'cut-off'|'impossible'|'max-effort'
---@field explanation? string

---@param starts gridleap.Cell[]
---@param goals gridleap.Cell|gridleap.Cell[]
---@param options? { effort?: integer }
---@return gridleap.Plan
function MapView:plan_crowd(starts, goals, options) end

---Units that move on one map without colliding, one tick at a time. They are numbered from 1.
---@class gridleap.Crowd
local Crowd = {}

---@param cell gridleap.Cell
---@param profile? gridleap.MapView
---@return integer unit
---@overload fun(self, x: integer, ...): integer
function Crowd:add(cell, profile) end

---@param unit integer
function Crowd:remove(unit) end

---@param units integer|integer[]
---@param goals gridleap.Cell|gridleap.Cell[]
---@overload fun(self, units: integer|integer[], x: integer, ...)
function Crowd:send(units, goals) end

---@return integer moving
function Crowd:step() end

---@param unit integer
---@return integer, integer, integer?
function Crowd:position(unit) end

---@return table<integer, gridleap.Point>
function Crowd:positions() end

---@return integer[] coordinates, integer[] units, integer stride
function Crowd:flat() end

---@param unit integer
---@return 'moving'|'arrived'|'cut-off'
function Crowd:status(unit) end

---@param cell gridleap.Cell
---@return integer?
---@overload fun(self, x: integer, ...): integer?
function Crowd:unit_at(cell) end

---@return integer
function Crowd:count() end

---@return integer
function Crowd:memory() end

---One way of getting about on a map. It keeps the map alive, and sees each edit at once.
---@class gridleap.Profile: gridleap.MapView
local Profile = {}

---@return gridleap.Map
function Profile:map() end

---A grid of squares, hexes or voxels, with the rules for moving on it.
---@class gridleap.Map: gridleap.MapView
local Map = {}

---@param options? gridleap.ProfileOptions
---@return gridleap.Profile
function Map:profile(options) end

---@param cell gridleap.Cell
---@param value gridleap.Value
---@overload fun(self, x: integer, ...)
function Map:set(cell, value) end

---@param cell gridleap.Cell
---@param is_open boolean
---@overload fun(self, x: integer, ...)
function Map:set_open(cell, is_open) end

---@param corner gridleap.Cell
---@param opposite gridleap.Cell
---@param value gridleap.Value
---@overload fun(self, x: integer, ...)
function Map:fill(corner, opposite, value) end

---@param corner gridleap.Cell
---@param opposite gridleap.Cell
---@param read fun(x: integer, y: integer, z: integer?): gridleap.Value?
---@overload fun(self, x: integer, ...)
function Map:paint(corner, opposite, read) end

---@param cell gridleap.Cell
---@param kind integer
---@overload fun(self, x: integer, ...)
function Map:set_kind(cell, kind) end

---@param corner gridleap.Cell
---@param opposite gridleap.Cell
---@param kind integer
---@overload fun(self, x: integer, ...)
function Map:fill_kind(corner, opposite, kind) end

---@param corner gridleap.Cell
---@param opposite gridleap.Cell
---@param kinds gridleap.Kinds
---@overload fun(self, x: integer, ...)
function Map:paint_kinds(corner, opposite, kinds) end

---@param from gridleap.Cell
---@param to gridleap.Cell
---@param edge 'wall'|'one-way'|'open'
---@overload fun(self, x: integer, ...)
function Map:set_edge(from, to, edge) end

---@param from gridleap.Cell
---@param to gridleap.Cell
---@param cost number
---@overload fun(self, x: integer, ...)
function Map:add_portal(from, to, cost) end

---@param from gridleap.Cell
---@param to gridleap.Cell
---@overload fun(self, x: integer, ...)
function Map:remove_portal(from, to) end

---@param options gridleap.MoveOptions
function Map:set_movement(options) end

---@param axes string
function Map:set_wrap(axes) end

---@return gridleap.Map
function Map:clone() end

---@return integer
function Map:wall_count() end

---@return integer
function Map:memory() end

---Exact pathfinding on grids.
---@class gridleap
---@field VERSION string
local gridleap = {}

---@param width integer
---@param height integer
---@param options? gridleap.MapOptions
---@return gridleap.Map
---@overload fun(width: integer, height: integer, depth: integer, ...): gridleap.Map
function gridleap.open(width, height, options) end

---@param rows table
---@param options? gridleap.RowOptions
---@return gridleap.Map
function gridleap.from_rows(rows, options) end

---@param text string
---@param options? gridleap.MapOptions
---@return gridleap.Map
function gridleap.from_text(text, options) end

---@param width integer
---@param height integer
---@param read fun(x: integer, y: integer): gridleap.Value?
---@param options? gridleap.MapOptions
---@return gridleap.Map
---@overload fun(width: integer, height: integer, depth: integer, ...): gridleap.Map
function gridleap.from_function(width, height, read, options) end

---@param path string
---@param options? gridleap.FileOptions
---@return gridleap.Map, gridleap.Contents
function gridleap.load(path, options) end

---@param name string
---@param bytes string
---@param options? gridleap.FileOptions
---@return gridleap.Map, gridleap.Contents
function gridleap.read(name, bytes, options) end

---@param read fun(x: integer, y: integer, z: integer?): gridleap.Value|gridleap.Value[]|string|nil
---@param options? gridleap.WorldOptions
---@return gridleap.World
function gridleap.world(read, options) end

---@param cells? gridleap.Cells
---@return gridleap.CellSet
function gridleap.cell_set(cells) end

---@param map gridleap.MapView
---@return gridleap.Crowd
function gridleap.crowd(map) end

---@param words integer[]
---@return gridleap.Path
function gridleap.path_from_words(words) end

return gridleap
