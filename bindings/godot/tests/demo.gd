extends "suite.gd"
## Plays the demo with the mouse.


func click(game: Node2D, button: MouseButton, cell: Vector2i) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = button
	event.pressed = true
	event.position = game.ground.map_to_local(cell)
	get_viewport().push_input(event, true)


func test_the_units_go_where_they_are_sent() -> void:
	var game: Node2D = load("res://main.tscn").instantiate()
	add_child(game)
	equal(game.map.get_cost(Vector2i(14, 3)), 4.0, "mud")
	click(game, MOUSE_BUTTON_RIGHT, Vector2i(8, 5))
	equal(game.ground.get_cell_atlas_coords(Vector2i(8, 5)), game.WALL)
	click(game, MOUSE_BUTTON_LEFT, Vector2i(-3, 2))
	click(game, MOUSE_BUTTON_LEFT, Vector2i(21, 3))
	game.tick()
	equal(game.route.points[-1], game.ground.map_to_local(Vector2i(21, 3)))
	for tick in 120:
		game.tick()
		check(Vector2i(8, 5) not in game.crowd.get_positions(), "a unit is in the new wall")
	await get_tree().process_frame
	equal(game.crowd.get_units().size(), 9)
	for cell: Vector2i in game.crowd.get_positions():
		check(cell.distance_to(Vector2i(21, 3)) < 3, cell)
	game.free()
