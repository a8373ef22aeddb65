---@meta _
-- The values and options that gridleap takes and gives.

---@alias gridleap.Point { x: integer, y: integer, z: integer? }
---@alias gridleap.Cell integer[]|gridleap.Point
---@alias gridleap.Value boolean|number True for floor, false for a wall, or a cost.
---@alias gridleap.Cells gridleap.Cell[]|gridleap.CellSet
---@alias gridleap.Goals gridleap.Cell|gridleap.Cells|fun(x: integer, y: integer, z: integer?): boolean?
---@alias gridleap.Kinds integer[]|integer[][]|integer[][][]|fun(x: integer, y: integer, z: integer?): integer
---@alias gridleap.Status 'found'|'nearest'|'unreachable'|'limit'
---@alias gridleap.IndexKind 'labels'|'landmarks'|'none'
---@alias gridleap.Offset integer[]|{ to: integer[], cost: number?, leap: boolean? }

---@alias gridleap.Action 'step'|'climb'|'drop'|'jump'|'leap'|'portal'|'wrap'

---@class gridleap.Walker
---@field height? integer The default is 2.
---@field climb? integer The default is 1.
---@field drop? integer The default is 3.
---@field gap? integer How many columns a jump may pass over. The default is 0.
---@field up? 'x'|'y'|'z'|'-x'|'-y'|'-z' The default is z among voxels, and -y on a flat map.
---@field ladders? integer|integer[] The kinds of cell in which it stands without ground.

---@class gridleap.MoveOptions
---@field moves? integer|string
---@field corners? 'avoid'|'cut'|'tunnel'
---@field offsets? gridleap.Offset[]
---@field leap? boolean
---@field move_lists? gridleap.Offset[][]
---@field alternate? 'x'|'y'|'z'
---@field step_costs? number[]
---@field step_size? number
---@field walker? gridleap.Walker|boolean

---@class gridleap.GridOptions: gridleap.MoveOptions
---@field origin? gridleap.Cell
---@field wrap? string
---@field layout? string

---@class gridleap.MapOptions: gridleap.GridOptions
---@field kinds? gridleap.Kinds

---@class gridleap.RowOptions: gridleap.MapOptions
---@field walkable? any A value, a list of them, or a function of a value.
---@field costs? table<any, gridleap.Value>

---@class gridleap.FileOptions: gridleap.GridOptions
---@field format? string
---@field layer? string|integer|(string|integer)[]
---@field level? string|integer
---@field project? string
---@field walkable? string|integer|(string|integer)[]
---@field walls? string|integer|(string|integer)[]
---@field costs? table<string|integer, number>
---@field kinds? table<string|integer, integer> The kind for each of the file's values.
---@field grey_cost? number
---@field companions? fun(path: string): string? Only `read` takes this.

---@class gridleap.WorldOptions: gridleap.MoveOptions
---@field bounds? gridleap.Cell[]
---@field cheapest? number
---@field chunk_size? integer[] The world's function is then given a chunk's number, and gives all its cells.
---@field walkable? integer|integer[] The kinds in a chunk that are open.
---@field walls? integer|integer[] The kinds in a chunk that are walls.
---@field costs? table<integer, number|false> What the kinds in a chunk cost.
---@field dimensions? 2|3

---@class gridleap.BodyOptions
---@field unit_size? integer|integer[] The side of the unit, or its width and height.
---@field footprint? gridleap.Cell[] The offsets that the unit covers; axial ones on hexes.

---@class gridleap.ProfileOptions: gridleap.MoveOptions, gridleap.BodyOptions
---@field costs? table<integer, number|false> A factor for each kind, or false for a wall.

---@class gridleap.Callbacks
---@field step_rule? fun(...: integer): gridleap.Value?
---@field choose_moves? fun(x: integer, y: integer, z: integer?): integer

---@class gridleap.UnitOptions: gridleap.BodyOptions, gridleap.Callbacks
---@field avoid? gridleap.Cells Cells that are walls for this call only.
---@field extra_costs? table<gridleap.Cell, number>|[gridleap.Cell, number][]
---@field turn_cost? number What is added for each 45 degrees of turning; for each 60 on hexes.
---@field facing? gridleap.Cell The direction before the first step, as one of the moves.
---@field points_per_round? number

---@class gridleap.ReachOptions: gridleap.UnitOptions
---@field within? number
---@field in_sight? boolean
---@field fewest_turns? boolean
---@field max_cost? number
---@field max_expansions? integer

---@class gridleap.FieldOptions: gridleap.ReachOptions
---@field values? number[] A starting value for each goal.
---@field deferred? boolean Leave the work to `advance`, or else to the first question.

---@class gridleap.QueryOptions: gridleap.ReachOptions
---@field algorithm? 'auto'|'astar'|'dijkstra'|'bfs'|'dfs'|'jps'|'theta'
---@field heuristic? 'auto'|'manhattan'|'euclidean'|'chebyshev'|'octile'|fun(...: integer): number
---@field nearest? boolean
---@field smooth? boolean
---@field exhaustive? boolean
---@field max_steps? integer

---@class gridleap.BatchOptions: gridleap.QueryOptions
---@field threads? integer

---@class gridleap.IndexOptions
---@field memory? integer
---@field work? integer
---@field threads? integer
---@field progress? fun(fraction: number)

---@class gridleap.Details
---@field goal? gridleap.Point The goal that was reached.
---@field rounds? integer With `points_per_round`, how many rounds the path takes.
---@field expanded integer
---@field engine string
---@field shortest boolean
---@field reason? 'goal-blocked'|'cut-off'|'no-goals'|'max-expansions'|'max-cost'|'max-steps'
---@field explanation? string
---@field partial? gridleap.Path
---@field events? { kinds: string[], cells: integer[], parents: integer[], g: number[], h: number[] }

---@class gridleap.Contents
---@field starts gridleap.Point[]
---@field goals gridleap.Point[]
---@field levels string[]
---@field layers string[]
---@field notes string[]
