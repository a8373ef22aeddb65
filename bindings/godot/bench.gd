extends SceneTree
## Times the add-on beside AStarGrid2D, with the arrays that they return, and then each feature of GridleapMap.
## godot --headless --path PROJECT --script /PATH/TO/bench.gd -- [SEED [MAP...]]
## Each MAP is a Moving AI map with a .scen file beside it, to use in place of the generated ones.

const QUERIES := 200


class GodotHills:
	extends AStarGrid2D

	func _compute_cost(from_id: Vector2i, to_id: Vector2i) -> float:
		return from_id.distance_to(to_id) + (to_id.x * to_id.y) % 3 * 0.2


class GridleapHills:
	extends GridleapAStarGrid2D

	func _compute_cost(from_id: Vector2i, to_id: Vector2i) -> float:
		return from_id.distance_to(to_id) + (to_id.x * to_id.y) % 3 * 0.2


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments and not arguments[0].is_valid_int():
		printerr("the seed must be a whole number")
		quit(2)
		return
	seed(arguments[0].to_int() if arguments else 1)
	for file in arguments.slice(1):
		measure(file.get_file(), GridleapMap.load_file(file), read_scenario(file + ".scen"))
	if arguments.size() < 2:
		for sides: Vector2i in [Vector2i(30, 1), Vector2i(512, 16)]:
			var map := generate(sides.x, sides.y)
			measure("%dx%d" % [sides.x, sides.x], map, random_ends(map))
	quit()


## Square blocks, scattered over a fifth of the map.
func generate(side: int, block: int) -> GridleapMap:
	var map := GridleapMap.create(Vector2i(side, side))
	while map.get_wall_count() * 5 < side * side:
		var corner := Vector2i(randi_range(0, side - block), randi_range(0, side - block))
		map.fill(corner, corner + Vector2i.ONE * (block - 1), INF)
	return map


func random_ends(map: GridleapMap) -> Array[Array]:
	var ends: Array[Array] = []
	while ends.size() < QUERIES:
		var pair := [random_cell(map), random_cell(map)]
		if pair.all(map.is_open) and map.is_reachable(pair[0], pair[1]):
			ends.append(pair)
	return ends


func random_cell(map: GridleapMap) -> Vector2i:
	return Vector2i(randi() % map.get_size().x, randi() % map.get_size().y)


func read_scenario(file: String) -> Array[Array]:
	var lines := FileAccess.get_file_as_string(file).strip_edges().split("\n").slice(1)
	var ends: Array[Array] = []
	for query in QUERIES:
		var numbers := lines[floori(query * lines.size() / float(QUERIES))].split_floats("\t")
		ends.append([Vector2i(int(numbers[4]), int(numbers[5])), Vector2i(int(numbers[6]), int(numbers[7]))])
	return ends


func set_up(grid: RefCounted, map: GridleapMap, patches: Array[Rect2i] = []) -> RefCounted:
	grid.region = Rect2i(Vector2i.ZERO, map.get_size())
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.default_compute_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	grid.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	grid.update()
	var costs := map.get_costs()
	var width: int = grid.region.size.x
	for number in costs.size():
		if costs[number] == INF:
			grid.set_point_solid(Vector2i(number % width, floori(number / float(width))))
	for patch in patches:
		grid.fill_weight_scale_region(patch, 3)
	return grid


## The best of several passes, or of one if that takes long.
func time(ask: Callable, ends: Array[Array]) -> float:
	ask.callv(ends[0])
	var best := INF
	var deadline := Time.get_ticks_usec() + 200_000
	while Time.get_ticks_usec() < deadline:
		var began := Time.get_ticks_usec()
		for pair in ends:
			ask.call(pair[0], pair[1])
		best = minf(best, Time.get_ticks_usec() - began)
	return best / ends.size()


func report(title: String, theirs: float, ours: float) -> void:
	print("  %-28s%10.1f%10.1f%8.1fx" % [title, theirs, ours, theirs / ours])


func compare(map: GridleapMap, ends: Array[Array]) -> void:
	var theirs := set_up(AStarGrid2D.new(), map)
	var ours := set_up(GridleapAStarGrid2D.new(), map)
	var baseline := time(theirs.get_id_path, ends)
	report("get_id_path", baseline, time(ours.get_id_path, ends))
	report("get_point_path", time(theirs.get_point_path, ends), time(ours.get_point_path, ends))
	var cells := func(start: Vector2i, goal: Vector2i) -> Array: return map.find(start, goal).path.get_cells()
	report("GridleapMap.find, get_cells", baseline, time(cells, ends))
	map.prepare()
	report("the same, prepared", baseline, time(cells, ends))

	var patches: Array[Rect2i] = []
	for _patch in 40:
		patches.append(Rect2i(random_cell(map), map.get_size() / 12))
	var some: Array[Array] = ends.slice(0, QUERIES, 10)
	theirs = set_up(AStarGrid2D.new(), map, patches)
	ours = set_up(GridleapAStarGrid2D.new(), map, patches)
	report("with weights", time(theirs.get_id_path, some), time(ours.get_id_path, some))
	theirs = set_up(GodotHills.new(), map)
	ours = set_up(GridleapHills.new(), map)
	report("with _compute_cost", time(theirs.get_id_path, some), time(ours.get_id_path, some))


## Prints each call's time, also as a multiple of the first's.
func time_group(calls: Dictionary, ends: Array[Array]) -> void:
	var baseline := 0.0
	for title: String in calls:
		var taken := time(calls[title], ends)
		if baseline == 0:
			baseline = taken
			title = "BASELINE " + title
		print("  %-38s%10.1f%8.2f" % [title, taken, taken / baseline])


func find(on: GridleapMap, options := {}) -> Callable:
	return func(start: Variant, goal: Variant) -> void: on.find(start, goal, options)


func time_searches(map: GridleapMap, ends: Array[Array]) -> void:
	var terrain := map.duplicate()
	var kinds := PackedByteArray()
	var costs := map.get_costs()
	for number in costs.size():
		kinds.append(randi() % 9)
		costs[number] *= 1 + kinds[number]
	var last: Vector2i = map.get_size() - Vector2i.ONE
	terrain.paint(Vector2i.ZERO, last, costs)
	map.paint_kinds(Vector2i.ZERO, last, kinds)
	var avoided := GridleapCellSet.from_cells(range(20).map(func(_at: int) -> Vector2i: return random_cell(map)))
	var calls := {
		"find": find(map),
		"terrain": find(terrain),
		"a profile with costs": find(map.profile({costs = {1: 2, 2: 5}})),
		"20 cells to avoid": find(map, {avoid = avoided}),
	}
	for options: Dictionary in [{smooth = true}, {turn_cost = 1}, {fewest_turns = true}, {points_per_round = 6}]:
		calls[options.keys()[0]] = find(map, options)
	time_group(calls, ends)


func time_floods(map: GridleapMap, ends: Array[Array]) -> void:
	var field := map.field(ends[0][1])
	var repair := func(start: Vector2i, goal: Vector2i) -> void:
		for is_open: bool in [false, true]:
			map.set_open(start, is_open)
			field.get_next(goal)
	var crowd := map.crowd()
	var starts: Array[Vector2i] = []
	while starts.size() < 100:
		var cell := random_cell(map)
		if map.is_open(cell) and map.is_reachable(cell, ends[0][0]) and cell not in starts:
			starts.append(cell)
	var units := starts.map(crowd.add)
	var goals := starts.slice(50) + starts.slice(0, 50)
	var tick := func(_start: Vector2i, goal: Vector2i) -> Array:
		return [crowd.send(units, goal), crowd.step(), crowd.get_positions()]
	var calls := {
		"field": func(start: Vector2i, _goal: Vector2i) -> void: map.field(start),
		"range of 8, get_cells": func(start: Vector2i, _goal: Vector2i) -> void: map.range(start, 8).get_cells(),
		"two edits and repairs": repair,
		"plan_crowd, 100 units": func(_start: Vector2i, _goal: Vector2i) -> void: map.plan_crowd(starts, goals),
		"their order and a tick": tick,
	}
	time_group(calls, ends)


## Where a walker stands in a column of hills, on which the walls are houses.
func ground(map: GridleapMap, at: Vector2i) -> Vector3i:
	return Vector3i(at.x, at.y, int(6 + 2 * sin(at.x / 7.0) + 2 * cos(at.y / 9.0)) + (0 if map.is_open(at) else 4))


func time_walkers(map: GridleapMap, ends: Array[Array]) -> void:
	var size: Vector2i = map.get_size()
	var walker := {up = "z"}
	var hills := GridleapMap.create(Vector3i(size.x, size.y, 16), {walker = walker})
	var chunks := {}
	for y in size.y:
		for x in size.x:
			var feet := ground(map, Vector2i(x, y))
			hills.fill(Vector3i(x, y, 0), feet - Vector3i(0, 0, 1), INF)
			var kinds: PackedByteArray = chunks.get_or_add(Vector3i(x >> 4, y >> 4, 0), PackedByteArray())
			kinds.resize(4096)
			for z in range(feet.z, 16):
				kinds[x % 16 + y % 16 * 16 + z * 256] = 1
	var read := func(number: Vector3i) -> Variant: return chunks.get(number)
	var world := GridleapMap.world(read, {chunk_size = Vector3i(16, 16, 16), walls = [0], walker = walker})
	var walks: Array[Array] = []
	for pair in ends:
		walks.append([ground(map, pair[0]), ground(map, pair[1])])
		# The first searches read the chunks and work out the moves.
		for on: GridleapMap in [hills, world]:
			on.find(walks[-1][0], walks[-1][1])
	time_group({"a walker on hills": find(hills), "the same in chunks": find(world)}, walks)


func measure(title: String, map: GridleapMap, ends: Array[Array]) -> void:
	print("\n%s: microseconds a query for AStarGrid2D and for gridleap, and their ratio" % title)
	compare(map.duplicate(), ends)
	print("%s: microseconds a call, and as a multiple of the baseline" % title)
	var some: Array[Array] = ends.slice(0, QUERIES, 10)
	time_searches(map.duplicate(), some)
	time_floods(map.duplicate(), some)
	time_walkers(map, some)
