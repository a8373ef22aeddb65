extends "suite.gd"
## What the table of cases does not reach: Godot's types, callables, files, threads and crowds.

const START := Vector2i(0, 0)
const GOAL := Vector2i(4, 0)


func room() -> GridleapMap:
	return GridleapMap.from_text("S.#.E\n..#..\n.....", {moves = 4})


func test_arrays_have_godots_types() -> void:
	var map := room()
	var path := map.find(map.get_starts()[0], map.get_goals()).path
	var cells: Array[Vector2i] = path.get_cells()
	var points: PackedVector2Array = path.get_points()
	equal([cells.size(), points[-1], path.length], [9, Vector2(GOAL), 8.0])
	equal(path.get_waypoints().size(), 4)
	var voxels: Array[Vector3i] = GridleapMap.create(Vector3i.ONE * 3).range(Vector3i.ZERO, 1).get_cells()
	equal(voxels.size(), 4)
	equal(map.distance(START, PackedVector2Array([GOAL, Vector2(1, 0)])), 1.0)
	equal(map.distance(START, GOAL, {extra_costs = {Vector2i(2, 2): 5}, algorithm = &"astar"}), 13.0)
	equal(map.profile({costs = {0: 2}}).distance(START, GOAL), 16.0)


func test_edits_can_be_read_back() -> void:
	var map := GridleapMap.create(Vector2i(3, 2), {origin = Vector2i(-1, 0)})
	equal(map.paint(Vector2i(0, 0), Vector2i(1, 0), PackedFloat32Array([INF, 2])), OK)
	map.paint_kinds(Vector2i(-1, 1), Vector2i(0, 1), [3, 4])
	map.set_edge(Vector2i(0, 1), Vector2i(1, 1), "one-way")
	map.add_portal(Vector2i(1, 0), Vector2i(-1, 0), 0.5)
	map.set_wrap("x")
	equal(map.get_costs(), PackedFloat64Array([1, INF, 2, 1, 1, 1]))
	equal(map.get_kinds(), PackedByteArray([0, 0, 0, 3, 4, 0]))
	equal(map.get_edges(), [{"from": Vector2i(0, 1), "to": Vector2i(1, 1), "kind": "one-way"}])
	equal(map.get_portals(), [{"from": Vector2i(1, 0), "to": Vector2i(-1, 0), "cost": 0.5}])
	equal([map.get_wrap(), map.get_wall_count(), room().get_region_count()], ["x", 1, 1])
	check(map.get_revision() > 0 and map.get_memory() > 0)


func test_failures_give_empty_values() -> void:
	var map := room()
	equal(fails("9,9 is off the map", map.set_open.bind(Vector2i(9, 9), true)), ERR_PARAMETER_RANGE_ERROR)
	equal(fails('must be a Vector2i or a Vector3i, not "here"', map.find.bind("here", GOAL)), null)
	equal(fails('unknown option "closest"', map.distance.bind(START, GOAL, {closest = true})), INF)
	equal(fails("2 starts but 3 goals", map.find_many.bind([START, START], [GOAL, GOAL, GOAL])), [])
	equal(fails("a profile", map.profile().set_cost.bind(START, 2)), ERR_INVALID_PARAMETER)
	fails("15 cells, but 1", map.paint.bind(START, Vector2i(4, 2), [1]))
	fails("lost some", func() -> void: GridleapMap.from_data({}))
	var cycle := []
	cycle.append(cycle)
	fails("avoid", map.find.bind(START, GOAL, {avoid = cycle}))
	cycle.clear()
	equal(map.distance(START, GOAL), 8.0)


func test_callables() -> void:
	var map := room()
	var toll := func(_from: Vector2i, to: Vector2i) -> float: return map.distance(to, to) + 1
	equal(map.distance(START, GOAL, {step_rule = toll}), 16.0)
	equal(map.find(START, func(cell: Vector2i) -> bool: return cell.x == 3).goal, Vector2i(3, 2))
	var vandal := func(_from: Vector2i, to: Vector2i) -> bool: return map.set_open(to, false) == ERR_BUSY
	equal(fails("cannot change the map", map.distance.bind(START, GOAL, {step_rule = vandal})), 8.0)
	fails("must return", map.find.bind(START, GOAL, {step_rule = func(_a: Variant, _b: Variant) -> String: return ""}))
	fails("was freed", map.find.bind(START, GOAL, {step_rule = Callable()}))


func test_a_world_in_chunks() -> void:
	var chunks := {Vector2i(0, 0): PackedByteArray([0, 1, 0, 0])}
	var chunk := func(number: Vector2i) -> Variant: return chunks.get(number)
	var world := GridleapMap.world(chunk, {chunk_size = Vector2i(2, 2), walls = [1], moves = 4})
	equal(world.distance(START, Vector2i(2, 0)), INF)
	chunks[Vector2i(1, 0)] = [0, 0, 0, 0]
	world.mark_chunk_changed(Vector2i(1, 0))
	equal(world.distance(START, Vector2i(2, 0)), 4.0)


func test_files() -> void:
	var file := FileAccess.open("res://level.csv", FileAccess.WRITE)
	file.store_string("0,1,0\n0,2,0\n")
	file.close()
	var map := GridleapMap.load_file("res://level.csv", {walls = [1], costs = {2: 3}})
	equal(map.get_costs(), PackedFloat64Array([1, INF, 1, 1, 3, 1]))
	fails("cannot read res://missing.tmx", func() -> void: GridleapMap.load_file("res://missing.tmx"))


func test_a_search_in_slices_outlives_its_map() -> void:
	var search := room().search(START, GOAL, {observe = true, algorithm = "astar", exhaustive = true})
	equal(search.advance(1), null)
	var events := search.get_events()
	equal([events.cells[0], events.g[0], events.h[0]], [Vector2(START), 0.0, 4.0])
	equal([search.advance(99).cost, search.is_searching(), search.get_restarts()], [8.0, false, 0])
	search = room().search(START, GOAL)
	search.cancel()
	fails("has ended", search.advance.bind(1))


func test_fields_and_paths_follow_edits() -> void:
	var map := room()
	var field := map.field({GOAL: -3}, {deferred = true})
	equal([field.is_current(), field.advance(999), field.get_cost(START)], [false, true, 5.0])
	var path := field.get_path(START)
	map.set_open(Vector2i(2, 2), false)
	equal([map.is_path_open(path), map.is_path_open(path, 5), field.get_cost(START)], [false, true, INF])
	field.add_goal(Vector2i(1, 0))
	equal([field.get_costs()[0], field.get_flow()[0]], [1.0, Vector2.RIGHT])
	equal([field.remove_goal(Vector2i(1, 0)), field.get_next(START)], [true, null])


func test_sets() -> void:
	var cells := GridleapCellSet.new()
	cells.add(GOAL)
	equal([cells.has(GOAL), cells.size(), cells.get_cells()], [true, 1, [GOAL]])
	cells.clear()
	equal(room().find(START, cells).reason, "no-goals")


func test_preparing() -> void:
	var map := room()
	var fractions := []
	equal(map.prepare({progress = fractions.append}), "labels")
	equal([fractions[-1], map.is_prepared(), map.is_index_stale()], [1.0, true, false])
	var giant := map.profile({unit_size = 2})
	equal([giant.warm_up(), giant.is_prepared()], [OK, false])
	check(range(999).any(func(_slice: int) -> bool: return giant.prepare_slice(100_000)))
	check(giant.is_prepared() and map.get_index_memory() > 0)


func test_threads_search_while_the_map_is_edited() -> void:
	var map := room()
	var costs := PackedFloat64Array()
	costs.resize(400)
	var find := func(number: int) -> void: costs[number] = map.find(START, GOAL, {max_cost = 9}).cost
	var tasks := WorkerThreadPool.add_group_task(find, costs.size(), 4)
	for edit in 400:
		map.set_open(Vector2i(2, 0), edit % 2 == 0)
	WorkerThreadPool.wait_for_group_task_completion(tasks)
	equal(costs.count(4) + costs.count(8), 400)


func test_crowds() -> void:
	var map := GridleapMap.create(Vector2i(6, 4))
	var crowd := map.crowd()
	var units := [crowd.add(START), crowd.add_as(GOAL, map.profile({unit_size = 2}))]
	equal([units, crowd.get_unit_at(Vector2i(5, 1))], [[0, 1], 1])
	equal(fails("0,0", crowd.add.bind(START)), -1)
	crowd.send(units, [GOAL, START])
	equal(crowd.get_status(0), "moving")
	check(range(40).any(func(_tick: int) -> bool: return crowd.step() == 0))
	equal(crowd.get_positions(), [GOAL, START])
	crowd.remove(0)
	equal(crowd.get_units(), PackedInt32Array([1]))

	var plan := map.plan_crowd([START, GOAL], [GOAL, START], {effort = 1})
	equal([plan.solved, plan.paths[0][-1], plan.paths[1][-1], plan.lower_bound], [true, GOAL, START, 8])
	equal(GridleapMap.from_text(".#...").plan_crowd(START, GOAL).reason, "cut-off")
