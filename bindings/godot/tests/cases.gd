extends "suite.gd"
## The table of cases and scripts that every binding runs.

## Methods that are named otherwise here.
const RENAMED := {
	copy = "duplicate",
	cost = "get_cost",
	is_connected = "is_reachable",
	kind = "get_kind",
	next = "get_next",
	path = "get_path",
	position = "get_position",
	status = "get_status",
}

var table: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://tests/cases.json"))
var kept := {}


## Turns lists of two or three numbers into vectors, and names that begin with $ into what was kept.
func convert_value(given: Variant) -> Variant:
	if given is String and given.begins_with("$"):
		return kept[given.substr(1)]
	if given is Dictionary:
		var converted := {}
		for key: String in given:
			converted[key] = convert_value(given[key])
		return converted
	if given is not Array:
		return given
	if given.size() not in [2, 3] or not given.all(func(item: Variant) -> bool: return item is float):
		return given.map(convert_value)
	if given.any(func(item: float) -> bool: return item != floorf(item)):
		return given
	return Vector2i(given[0], given[1]) if given.size() == 2 else Vector3i(given[0], given[1], given[2])


func from_cells(cells: String, options: Dictionary) -> GridleapMap:
	var layers := cells.split("|")
	var rows := layers[0].split("/")
	var costs := PackedFloat64Array()
	for symbol in cells.replace("|", "").replace("/", ""):
		costs.append({"#": INF, ".": 1.0}.get(symbol, symbol.to_float()))
	var size := [rows[0].length(), rows.size(), layers.size()]
	return GridleapMap.from_costs(size if layers.size() > 1 else size.slice(0, 2), costs, options)


func build(case: Dictionary) -> GridleapMap:
	var options: Dictionary = case.get("map", {})
	var walls: Array = case.get("walls", [])
	if "cells" not in case and "size" not in case:
		var cell := func(at: Variant) -> Variant:
			var is_wall := walls.any(func(box: Array) -> bool: return at.clamp(box[0], box[1]) == at)
			return false if is_wall else case.get("floor", true)
		return GridleapMap.world(cell, options)
	var map := from_cells(case.cells, options) if "cells" in case else GridleapMap.create(case.size, options)
	for wall: Array in walls:
		map.fill(wall[0], wall[1], INF)
	for edge: Array in case.get("edges", []):
		map.set_edge.callv(edge)
	for portal: Array in case.get("portals", []):
		map.add_portal.callv(portal)
	if case.get("prepare"):
		map.prepare()
	return map


func ask(map: GridleapMap, case: Dictionary) -> Dictionary:
	var options: Dictionary = case.get("query", {}).duplicate()
	if "ask" not in case:
		var outcome := map.find(case.start, case.goals, options) if map else null
		return {status = outcome.status, cost = outcome.cost, path = outcome.path} if outcome else {}
	var is_range: bool = case.ask == "range"
	var field := map.range(case.start, options.max_cost, options) if is_range else map.field(case.goals, options)
	var end: Variant = case.goals[0] if is_range else case.start
	return {
		status = "found", cost = field.get_cost(end), path = field.get_path(end), reached = field.get_cells().size()
	}


func coordinates(point: Variant) -> Array:
	var is_flat := point is Vector2 or point is Vector2i
	return [point.x, point.y] if is_flat else [point.x, point.y, point.z]


func check_case(map: GridleapMap, case: Dictionary) -> void:
	var answer := ask(map, case)
	if answer.path:
		var points := Array(answer.path.get_points())
		answer.merge({end = points[-1], points = points.size(), hash = 0})
		for point: Variant in points:
			for along: float in coordinates(point):
				answer.hash = (answer.hash * 131 + floori(along * 100 + 0.5) + 100_000) % 1_000_000_007
	check(agrees(answer.cost, case.get("cost")), answer)
	for key: String in ["status", "end", "points", "reached", "hash"]:
		check(key not in case or agrees(answer[key], case[key]), [key, answer])


func member(found: Variant, key: String) -> Variant:
	var path: Variant = found.path if found is GridleapOutcome else found
	if key in ["points", "actions"]:
		return Array(path.call("get_" + key))
	return found.get(key)


func agrees(found: Variant, expected: Variant) -> bool:
	if typeof(found) in [TYPE_VECTOR2, TYPE_VECTOR2I, TYPE_VECTOR3, TYPE_VECTOR3I]:
		return agrees(coordinates(found), expected)
	match typeof(expected):
		TYPE_VECTOR2I, TYPE_VECTOR3I:
			return agrees(found, coordinates(expected))
		TYPE_DICTIONARY:
			return expected.keys().all(func(key: String) -> bool: return agrees(member(found, key), expected[key]))
		TYPE_ARRAY:
			var item_agrees := func(at: int) -> bool: return agrees(found[at], expected[at])
			return found.size() == expected.size() and range(found.size()).all(item_agrees)
		TYPE_INT, TYPE_FLOAT:
			return absf(found - expected) < 1e-5
	return found == expected if expected != null else found in [null, INF, "", 0]


func take(step: Dictionary) -> Variant:
	var arguments: Array = step.get("args", []).map(convert_value)
	if "options" in step:
		arguments.append(convert_value(step.options))
	match step.call:
		"cell_set":
			return GridleapCellSet.from_cells(arguments[0])
		"from_words":
			var words: Variant = step.args[0]
			return GridleapPath.from_words(words if words is Array else arguments[0])
	return kept[step.get("on", "map")].callv(RENAMED.get(step.call, step.call), arguments)


func test_cases() -> void:
	for given: Dictionary in table.cases:
		var case: Dictionary = convert_value(given)
		context = case.name
		if "error" in case:
			fails(case.error, func() -> void: ask(build(case), case))
			continue
		var map := build(case)
		check_case(map, case)
		if "cells" in case or "size" in case:
			check_case(map.duplicate(), case)
			check_case(GridleapMap.from_data(bytes_to_var(var_to_bytes(map.to_data()))), case)


func test_scripts() -> void:
	for group: String in table.keys().filter(func(key: String) -> bool: return key.ends_with("scripts")):
		for script: Dictionary in table[group]:
			var setting := script.duplicate()
			setting.erase("steps")
			kept = {map = build(convert_value(setting))}
			for step: Dictionary in script.steps:
				context = "%s: %s" % [script.name, step]
				if "error" in step:
					fails(step.error, take.bind(step))
					continue
				var result: Variant = take(step)
				equal(Gridleap.take_error(), "")
				check("gives" not in step or agrees(result, step.gives), result)
				kept[step.get("as")] = result.path if result is GridleapOutcome else result
