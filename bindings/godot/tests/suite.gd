extends Node
## What every suite of tests can check.

var context := ""
var checks := 0
var failures := 0


func check(holds: bool, what: Variant = "") -> void:
	checks += 1
	if not holds:
		failures += 1
		printerr("FAILED %s: %s, line %s" % [context, what, get_stack().map(_line)])


func equal(found: Variant, expected: Variant, what := "") -> void:
	var are_close: bool = found is float and expected is float and is_equal_approx(found, expected)
	check(are_close or found == expected, "%s is %s, not %s" % [what, found, expected])


## Checks that a call fails with a message that holds some words, and returns what it gave.
func fails(words: String, action: Callable) -> Variant:
	Engine.print_error_messages = false
	var result: Variant = action.call()
	Engine.print_error_messages = true
	var message := Gridleap.take_error()
	check(words in message, '"%s" lacks "%s"' % [message, words])
	return result


static func _line(frame: Dictionary) -> int:
	return frame.line
