extends Node2D
## Units that cross a tile map without colliding, while the player builds walls.

const FLOOR := Vector2i(0, 0)
const WALL := Vector2i(1, 0)
const MUD := Vector2i(2, 0)
const TILES := {".": FLOOR, "u": FLOOR, "#": WALL, "~": MUD}
const LEVEL: Array[String] = [
	"########################",
	"#uuu....#..............#",
	"#uuu....#....~~~~......#",
	"#uuu....#...~~~~~~.....#",
	"#.......#...~~~~~~.....#",
	"#............~~~~......#",
	"#.......#..............#",
	"#.......#.....######...#",
	"####..###..........#...#",
	"#.......#..........#...#",
	"#..~~...#..........#...#",
	"#..~~..............#...#",
	"#.......#..............#",
	"########################",
]

var map: GridleapMap
var crowd: GridleapCrowd
var goal := Vector2i(21, 10)

@onready var ground: TileMapLayer = $Ground
@onready var route: Line2D = $Route


func _ready() -> void:
	var starts: Array[Vector2i] = []
	for y in LEVEL.size():
		for x in LEVEL[y].length():
			ground.set_cell(Vector2i(x, y), 0, TILES[LEVEL[y][x]])
			if LEVEL[y][x] == "u":
				starts.append(Vector2i(x, y))
	map = GridleapMap.from_tile_map_layer(ground, {cost_data = "cost"})
	crowd = map.crowd()
	for start in starts:
		crowd.add(start)
	crowd.send(crowd.get_units(), goal)


func _unhandled_input(event: InputEvent) -> void:
	var click := ground.make_input_local(event) as InputEventMouseButton
	if not click or not click.pressed:
		return
	var cell := ground.local_to_map(click.position)
	if not map.has_cell(cell):
		return
	if click.button_index == MOUSE_BUTTON_LEFT:
		goal = cell
		crowd.send(crowd.get_units(), goal)
	elif click.button_index == MOUSE_BUTTON_RIGHT and crowd.get_unit_at(cell) < 0:
		var builds := map.is_open(cell)
		ground.set_cell(cell, 0, WALL if builds else FLOOR)
		map.set_cost(cell, INF if builds else 1.0)


func _draw() -> void:
	for cell: Vector2i in crowd.get_positions():
		draw_circle(ground.map_to_local(cell), 11, Color.ROYAL_BLUE)


## Moves the units, and shows the way that the first of them would take alone.
func tick() -> void:
	crowd.step()
	var outcome := map.find(crowd.get_position(0), goal, {nearest = true, smooth = true})
	route.points = outcome.path.get_waypoints().map(ground.map_to_local)
	queue_redraw()
