extends "suite.gd"
## Maps from TileMapLayer and GridMap.

enum Tile { FLOOR, COLLIDES, MARKED, MUD }

const AREA := Rect2i(-4, -3, 9, 8)

var dice := RandomNumberGenerator.new()


func make_layer() -> TileMapLayer:
	var tiles := TileSet.new()
	tiles.add_physics_layer()
	tiles.add_physics_layer()
	var types := {solid = TYPE_BOOL, cost = TYPE_FLOAT, kind = TYPE_INT}
	for data_name: String in types:
		var number := tiles.get_custom_data_layers_count()
		tiles.add_custom_data_layer()
		tiles.set_custom_data_layer_name(number, data_name)
		tiles.set_custom_data_layer_type(number, types[data_name])
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(16, 64, false, Image.FORMAT_L8))
	tiles.add_source(atlas)
	var data: Array[TileData] = []
	for tile: int in Tile.values():
		atlas.create_tile(Vector2i(0, tile))
		data.append(atlas.get_tile_data(Vector2i(0, tile), 0))
	data[Tile.COLLIDES].add_collision_polygon(1)
	data[Tile.COLLIDES].set_collision_polygon_points(1, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8)])
	data[Tile.MARKED].set_custom_data("solid", true)
	data[Tile.MUD].set_custom_data("cost", 2.5)
	data[Tile.MUD].set_custom_data("kind", 7)
	var layer := TileMapLayer.new()
	layer.tile_set = tiles
	add_child(layer)
	return layer


## A layer of one row, in which -1 is no tile.
func make_row(tiles: Array[int]) -> TileMapLayer:
	var layer := make_layer()
	for x in tiles.size():
		if tiles[x] >= 0:
			layer.set_cell(Vector2i(x - 2, 5), 0, Vector2i(0, tiles[x]))
	return layer


func costs(layers: Variant, options := {}) -> Array:
	return Array(GridleapMap.from_tile_map_layer(layers, options).get_costs())


## The steps to each cell in reach, by Godot's own word on which cells are neighbours.
func flood(layer: TileMapLayer, start: Vector2i) -> Dictionary:
	var steps := {start: 0.0}
	var queue: Array[Vector2i] = [start]
	for cell in queue:
		for next in layer.get_surrounding_cells(cell):
			if next not in steps and layer.get_cell_atlas_coords(next).y == Tile.FLOOR:
				steps[next] = steps[cell] + 1
				queue.append(next)
	return steps


func check_layout(shape: int, layout: int, axis: int) -> void:
	context = "shape %d, layout %d, axis %d" % [shape, layout, axis]
	var layer := make_layer()
	layer.tile_set.tile_shape = shape as TileSet.TileShape
	layer.tile_set.tile_layout = layout as TileSet.TileLayout
	layer.tile_set.tile_offset_axis = axis as TileSet.TileOffsetAxis
	var cells: Array[Vector2i] = []
	for number in AREA.get_area():
		cells.append(AREA.position + Vector2i(number % AREA.size.x, floori(number / 9.0)))
		var is_wall := dice.randf() < 0.2 and cells[-1] != Vector2i.ZERO
		layer.set_cell(cells[-1], 0, Vector2i(0, Tile.COLLIDES if is_wall else Tile.FLOOR))
	var has_four_sides := shape <= TileSet.TILE_SHAPE_ISOMETRIC
	var map := GridleapMap.from_tile_map_layer(layer, {moves = 4} if has_four_sides else {})
	var steps := flood(layer, Vector2i.ZERO)
	for copy: GridleapMap in [map, GridleapMap.from_data(map.to_data())]:
		for cell in cells:
			equal(copy.distance(Vector2i.ZERO, cell), steps.get(cell, INF), str(cell))
	if has_four_sides:
		check_corners(layer)
	layer.free()


## A step through a corner leads to the cell beyond two sides, and a wall on either closes it.
func check_corners(layer: TileMapLayer) -> void:
	layer.clear()
	var map := GridleapMap.from_tile_map_layer(layer, {region = AREA})
	var sides := layer.get_surrounding_cells(Vector2i.ZERO)
	var centre := layer.map_to_local(Vector2i.ZERO)
	for turn in 4:
		var beyond := layer.map_to_local(sides[turn]) + layer.map_to_local(sides[turn - 1]) - centre
		equal(map.distance(Vector2i.ZERO, layer.local_to_map(beyond)), sqrt(2))
		map.set_open(sides[turn], false)
		equal(map.distance(Vector2i.ZERO, layer.local_to_map(beyond)), 2.0)
		map.set_open(sides[turn], true)


func test_every_shape_and_layout() -> void:
	dice.seed = 1
	for shape in 4:
		for layout in 6:
			for axis in 2:
				check_layout(shape, layout, axis)


func test_walls_costs_and_kinds() -> void:
	var row := make_row([Tile.FLOOR, Tile.COLLIDES, -1, Tile.MARKED, Tile.MUD])
	equal(costs(row), [1.0, INF, 1.0, 1.0, 1.0])
	equal(costs(row, {physics_layer = 0}), [1.0, 1.0, 1.0, 1.0, 1.0])
	equal(costs(row, {solid_data = "solid", cost_data = "cost"}), [1.0, 1.0, 1.0, INF, 2.5])
	equal(costs(row, {solid_data = "solid", physics_layer = 1}), [1.0, INF, 1.0, INF, 1.0])
	equal(costs(row, {walkable_data = "solid", empty_is_wall = true}), [INF, INF, INF, 1.0, INF])
	equal(costs(row, {region = Rect2i(-1, 5, 1, 2)}), [INF, 1.0])
	var map := GridleapMap.from_tile_map_layer(row, {kind_data = "kind"})
	equal([map.get_origin(), map.get_size()], [Vector2i(-2, 5), Vector2i(5, 1)])
	equal(map.get_kinds(), PackedByteArray([0, 0, 0, 0, 7]))


func test_layers_lie_on_each_other() -> void:
	var ground := make_row([Tile.MUD, Tile.MUD, Tile.COLLIDES])
	var things := make_row([Tile.FLOOR, Tile.COLLIDES, Tile.FLOOR, Tile.MUD])
	equal(costs([ground, things], {cost_data = "cost"}), [2.5, INF, INF, 2.5])
	things.collision_enabled = false
	equal(costs([ground, things]), [1.0, 1.0, INF, 1.0])


func test_bad_layers() -> void:
	var row := make_row([Tile.FLOOR])
	var read := func(layers: Variant, options: Dictionary) -> void: GridleapMap.from_tile_map_layer(layers, options)
	fails('cost_data is "cots"', read.bind(row, {cost_data = "cots"}))
	fails("physics_layer is 2", read.bind(row, {physics_layer = 2}))
	fails('unknown option "solid"', read.bind(row, {solid = "solid"}))
	fails("an empty Rect2i", read.bind(row, {region = Rect2i()}))
	fails("no tiles", read.bind(make_layer(), {}))
	fails("a TileMapLayer is needed", read.bind(self, {}))
	row.tile_set = null
	fails("no tile set", read.bind(row, {}))


func test_a_walker_on_a_grid_map() -> void:
	var blocks := GridMap.new()
	blocks.mesh_library = MeshLibrary.new()
	for item: String in ["stone", "grass", "ladder"]:
		var number := blocks.mesh_library.get_last_unused_item_id()
		blocks.mesh_library.create_item(number)
		blocks.mesh_library.set_item_name(number, item)
	for x in range(-2, 2):
		blocks.set_cell_item(Vector3i(x, -1, 3), 0)
	blocks.set_cell_item(Vector3i(-1, 0, 3), 1)
	for y in 3:
		blocks.set_cell_item(Vector3i(0, y, 3), 2)
		blocks.set_cell_item(Vector3i(1, y, 3), 0)
	var options := {walker = {ladders = [1]}, walkable = ["grass"], kinds = {2: 1}}
	var map := GridleapMap.from_grid_map(blocks, options)
	equal([map.get_origin(), map.get_size()], [Vector3i(-2, -1, 3), Vector3i(4, 5, 1)])
	var path := map.find(Vector3i(-2, 0, 3), Vector3i(1, 3, 3)).path
	equal(path.get_cells()[1], Vector3i(-1, 0, 3))
	equal(path.get_actions()[-1], "climb")
	map = GridleapMap.from_grid_map(blocks, {walker = true, headroom = 4})
	equal(map.get_size().y, 8)
	equal(map.find(Vector3i(-2, 0, 3), Vector3i(1, 3, 3)).status, "unreachable")
	fails('no item "glass"', func() -> void: GridleapMap.from_grid_map(blocks, {walkable = "glass"}))
	blocks.free()
