extends SceneTree
## Times GridleapAStarGrid2D and GridleapMap beside AStarGrid2D, with the arrays that they return.
## godot --headless --path PROJECT --script /PATH/TO/bench.gd -- [MAP...]
## Each MAP is a Moving AI file. Its queries come from the scenario beside it.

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
	seed(1)
	print("Microseconds a query, and how many times as fast as AStarGrid2D")
	var small := GridleapMap.create(Vector2i(30, 30))
	while small.get_wall_count() < 180:
		small.set_open(random_cell(small), false)
	var ends: Array[Array] = []
	while ends.size() < QUERIES:
		var pair := [random_cell(small), random_cell(small)]
		if pair.all(small.is_open) and small.is_reachable(pair[0], pair[1]):
			ends.append(pair)
	compare("30x30, a fifth walls", small, ends)
	for file in OS.get_cmdline_user_args():
		compare(file.get_file(), GridleapMap.load_file(file), read_scenario(file + ".scen"))
	quit()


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


func compare(title: String, map: GridleapMap, ends: Array[Array]) -> void:
	print(title)
	var theirs := set_up(AStarGrid2D.new(), map)
	var ours := set_up(GridleapAStarGrid2D.new(), map)
	var baseline := time(theirs.get_id_path, ends)
	report("get_id_path", baseline, time(ours.get_id_path, ends))
	report("get_point_path", time(theirs.get_point_path, ends), time(ours.get_point_path, ends))
	var find := func(start: Vector2i, goal: Vector2i) -> Array: return map.find(start, goal).path.get_cells()
	report("GridleapMap.find, get_cells", baseline, time(find, ends))
	map.prepare()
	report("the same, prepared", baseline, time(find, ends))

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
