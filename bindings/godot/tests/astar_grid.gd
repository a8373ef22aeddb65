extends "suite.gd"
## Compares GridleapAStarGrid2D with Godot's own class.

## One script, for either class. Its costs ask the grid, and its estimate may be too high.
const OVERRIDES := """
extends %s
var boldness := 1.0
func _compute_cost(from_id: Vector2i, to_id: Vector2i) -> float:
	var uphill := maxi(posmod(hash(to_id), 4) - posmod(hash(from_id), 4), 0)
	return from_id.distance_to(to_id) + uphill + int(get_point_weight_scale(from_id) > 2)
func _estimate_cost(from_id: Vector2i, end_id: Vector2i) -> float:
	return boldness * from_id.distance_to(end_id)
"""
const CLASSES: Array[String] = ["AStarGrid2D", "GridleapAStarGrid2D"]

var dice := RandomNumberGenerator.new()


func scripted(base: String) -> GDScript:
	var source := GDScript.new()
	source.source_code = OVERRIDES % base
	source.reload()
	return source


func random_point(region: Rect2i) -> Vector2i:
	return region.position + Vector2i(dice.randi() % region.size.x, dice.randi() % region.size.y)


func random_edits(region: Rect2i, has_weights: bool) -> Array[Array]:
	var edits: Array[Array] = []
	for _edit in region.get_area() * dice.randf_range(0.05, 0.6) as int:
		var point := random_point(region)
		var box := Rect2i(point - Vector2i.ONE, Vector2i(dice.randi() % 5, dice.randi() % 5))
		var weight := dice.randf_range(0.2, 6) if has_weights else 1.0
		var choices: Array[Array] = [
			["set_point_solid", point],
			["set_point_solid", point, false],
			["set_point_weight_scale", point, weight],
			["fill_solid_region", box, dice.randf() < 0.5],
			["fill_weight_scale_region", box, weight],
		]
		edits.append(choices[dice.rand_weighted([12, 1, 4, 1, 1])])
	return edits


func randomize_both(grids: Array) -> void:
	var corner := Vector2i(dice.randi_range(-9, 9), dice.randi_range(-9, 9))
	var region := Rect2i(corner, Vector2i(dice.randi_range(1, 22), dice.randi_range(1, 22)))
	var settings := {
		region = region,
		offset = Vector2(dice.randf(), dice.randf()) * 50,
		cell_size = Vector2(dice.randi_range(1, 64), dice.randf_range(1, 64)),
		cell_shape = dice.randi() % 3,
	}
	for grid: RefCounted in grids:
		for property: String in settings:
			grid.set(property, settings[property])
		grid.update()


func edit_both(grids: Array, has_weights: bool) -> void:
	var edits := random_edits(grids[0].region, has_weights)
	var settings := {
		diagonal_mode = dice.randi() % 4,
		default_compute_heuristic = dice.randi() % 4,
		default_estimate_heuristic = dice.randi() % 4,
		boldness = [0.0, 1.0, 1.0, 3.0][dice.randi() % 4],
	}
	for grid: RefCounted in grids:
		for property: String in settings:
			grid.set(property, settings[property])
		for edit in edits:
			grid.callv(edit[0], edit.slice(1))


func measure(heuristic: int, from: Vector2i, to: Vector2i) -> float:
	var gap := (to - from).abs()
	var most := maxi(gap.x, gap.y)
	return [gap.length(), gap.x + gap.y, most + (sqrt(2) - 1) * mini(gap.x, gap.y), most][heuristic]


func estimate(grid: AStarGrid2D, from: Vector2i, to: Vector2i) -> float:
	if grid.get_script():
		return grid._estimate_cost(from, to)
	return measure(grid.default_estimate_heuristic, from, to)


## What a path costs by Godot's rules; INF if it breaks one. Jumps are walked a step at a time.
func price(grid: AStarGrid2D, path: Array[Vector2i]) -> float:
	var total := 0.0
	var at := path[0]
	for next: Vector2i in path.slice(1):
		if not grid.jumping_enabled and measure(3, at, next) != 1:
			return INF
		while at != next:
			var to := at + (next - at).sign()
			var solid_flanks := int(grid.is_point_solid(Vector2i(at.x, to.y)))
			solid_flanks += int(grid.is_point_solid(Vector2i(to.x, at.y)))
			var is_diagonal := at.x != to.x and at.y != to.y
			if grid.is_point_solid(to) or is_diagonal and solid_flanks > [2, -1, 1, 0][grid.diagonal_mode]:
				return INF
			var step := measure(grid.default_compute_heuristic, at, to)
			if grid.get_script():
				step = grid._compute_cost(at, to)
			total += step * (1.0 if grid.jumping_enabled else grid.get_point_weight_scale(to))
			at = to
	return total


func compare_paths(theirs: AStarGrid2D, ours: GridleapAStarGrid2D) -> void:
	var from := random_point(theirs.region)
	var to := random_point(theirs.region)
	# When it jumps, Godot knows only of the jump points as ends for a partial path.
	var is_partial := dice.randf() < 0.5 and not theirs.jumping_enabled
	var expected := theirs.get_id_path(from, to, is_partial)
	var path := ours.get_id_path(from, to, is_partial)
	equal(path.is_empty(), expected.is_empty(), "no path")
	equal(Array(ours.get_point_path(from, to, is_partial)), path.map(theirs.get_point_position))
	if path.is_empty() or expected.is_empty():
		return
	equal(path[0], from)
	equal(path[-1] == to, expected[-1] == to, "arrival")
	check(absf(estimate(theirs, path[-1], to) - estimate(theirs, expected[-1], to)) < 1e-3, path)
	check(price(theirs, path) < INF, path)
	if path[-1] == expected[-1]:
		check(price(theirs, path) <= price(theirs, expected) + 1e-3, [path, expected])


func compare_on_random_grids(grids: Array, count: int, is_jumping := false) -> void:
	var title := context
	for number in count * maxi(OS.get_environment("GRIDLEAP_EFFORT").to_int(), 1):
		context = "%s, grid %d" % [title, number]
		dice.seed = hash(context)
		randomize_both(grids)
		for grid: RefCounted in grids:
			grid.jumping_enabled = is_jumping
		for pass_number in 2:
			edit_both(grids, number % 2 == 1)
			for _query in 6:
				compare_paths(grids[0], grids[1])
		var box: Rect2i = grids[0].region.grow_individual(1, -1, -1, 1).abs()
		if box.intersects(grids[0].region):
			equal(grids[1].get_point_data_in_region(box), grids[0].get_point_data_in_region(box))


func test_random_grids() -> void:
	compare_on_random_grids(CLASSES.map(ClassDB.instantiate), 200)


func test_random_grids_with_jumping() -> void:
	compare_on_random_grids(CLASSES.map(ClassDB.instantiate), 60, true)


func test_random_grids_with_overridden_costs() -> void:
	compare_on_random_grids(CLASSES.map(func(base: String) -> RefCounted: return scripted(base).new()), 60)


func test_it_has_every_member() -> void:
	var signature := func(method: Dictionary) -> Array:
		var arguments: Array = method.args.map(func(it: Dictionary) -> int: return it.type)
		return [method.name, arguments, method.default_args, method.return.type]
	var ours := ClassDB.class_get_method_list(CLASSES[1], true).map(signature)
	for method: Array in ClassDB.class_get_method_list(CLASSES[0], true).map(signature):
		check(method in ours, method)
	var grids := CLASSES.map(ClassDB.instantiate)
	for property in ClassDB.class_get_property_list(CLASSES[0], true):
		equal(grids[1].get(property.name), grids[0].get(property.name), property.name)
	for constant in ClassDB.class_get_integer_constant_list(CLASSES[0], true):
		for ask: Callable in [ClassDB.class_get_integer_constant, ClassDB.class_get_integer_constant_enum]:
			equal(ask.call(CLASSES[1], constant), ask.call(CLASSES[0], constant), constant)


func test_enums_are_types() -> void:
	var grid := GridleapAStarGrid2D.new()
	var mode: GridleapAStarGrid2D.DiagonalMode = GridleapAStarGrid2D.DIAGONAL_MODE_NEVER
	grid.diagonal_mode = mode
	mode = grid.diagonal_mode
	equal(mode, AStarGrid2D.DIAGONAL_MODE_NEVER)
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ALWAYS
	equal(grid.diagonal_mode, GridleapAStarGrid2D.DiagonalMode.DIAGONAL_MODE_ALWAYS)


## What a grid says as it is set up, misused, updated again and cleared.
func life_of(grid: RefCounted) -> Array:
	var said := [grid.is_dirty(), grid.get_id_path(Vector2i.ZERO, Vector2i.ZERO)]
	grid.size = Vector2i(3, 2)
	grid.region = Rect2i(0, 0, -1, 5)
	grid.set_point_solid(Vector2i.ONE)
	said += [grid.is_dirty(), grid.region, grid.get_point_path(Vector2i.ZERO, Vector2i.ONE)]
	grid.update()
	said += [grid.is_point_solid(Vector2i.ONE), grid.is_in_bounds(2, 1), grid.is_in_boundsv(Vector2i(3, 1))]
	grid.set_point_solid(Vector2i.ONE)
	for weight: float in [0.0, -1.0, 1e9]:
		grid.set_point_weight_scale(Vector2i.RIGHT, weight)
		said += [grid.get_point_weight_scale(Vector2i.RIGHT), grid.get_id_path(Vector2i.ZERO, Vector2i(2, 0))]
	grid.set("diagonal_mode", 9)
	grid.update()
	said += [grid.diagonal_mode, grid.is_point_solid(Vector2i.ONE), grid.get_id_path(Vector2i.ONE, Vector2i.ONE)]
	said += [grid.get_point_weight_scale(Vector2i.LEFT), grid.get_id_path(Vector2i.ZERO, Vector2i.LEFT, true)]
	grid.offset = Vector2.ONE
	grid.update()
	said += [grid.is_point_solid(Vector2i.ONE), grid.get_point_weight_scale(Vector2i.RIGHT)]
	grid.clear()
	return said + [grid.region, grid.is_dirty(), grid.get_point_position(Vector2i.ZERO)]


func test_misuse_gives_what_godot_gives() -> void:
	var lives: Array = fails("off the grid", CLASSES.map(ClassDB.instantiate).map.bind(life_of))
	equal(lives[1], lives[0])


func test_a_region_past_the_limit_is_refused() -> void:
	var grid := GridleapAStarGrid2D.new()
	grid.region = Rect2i(0, 0, 100_000, 100_000)
	fails("past the limit", grid.update)
	fails("call update()", grid.get_id_path.bind(Vector2i.ZERO, Vector2i.ONE))


func test_threads_share_a_grid() -> void:
	var grid := GridleapAStarGrid2D.new()
	grid.region = Rect2i(0, 0, 64, 64)
	grid.update()
	var lengths := PackedInt32Array()
	lengths.resize(400)
	var find := func(number: int) -> void:
		lengths[number] = grid.get_id_path(Vector2i.ZERO, Vector2i(number % 64, 0)).size()
	var tasks := WorkerThreadPool.add_group_task(find, lengths.size(), 4)
	for x in 400:
		grid.set_point_solid(Vector2i(x % 64, 9), x % 3 == 0)
	WorkerThreadPool.wait_for_group_task_completion(tasks)
	for number in lengths.size():
		equal(lengths[number], number % 64 + 1)
