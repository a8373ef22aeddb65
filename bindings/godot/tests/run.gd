extends SceneTree
## Runs each method whose name begins with test_. It expects the demo project, with cases.json beside the suites.

const SUITES: Array[String] = ["astar_grid", "cases", "demo", "library", "tiles"]


func _initialize() -> void:
	await process_frame
	var failures := 0
	for suite_name in SUITES:
		var suite: Node = load("res://tests/%s.gd" % suite_name).new()
		root.add_child(suite)
		for method in suite.get_method_list():
			if method.name.begins_with("test_"):
				suite.context = method.name
				await suite.call(method.name)
				suite.equal(Gridleap.take_error(), "", "an error that no test expected")
		print("%s: %d checks, %d failed" % [suite_name, suite.checks, suite.failures])
		failures += suite.failures
		suite.free()
	quit(1 if failures else 0)
