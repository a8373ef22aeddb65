"""Prints the bindings' table of cases as C, for cases.c to include."""

import json
from pathlib import Path

TABLE = Path(__file__).parents[2] / "cases.json"


def braces(items):
    return "{" + (", ".join(items) or "0") + "}"


def literal(value):
    """A string, number, flag, point, list of points or struct."""
    if isinstance(value, dict):
        return braces(f".{name} = {literal(item)}" for name, item in value.items())
    if isinstance(value, list):
        return braces(map(literal, value))
    return json.dumps(value)


def point(coordinates):
    return "(GridleapPoint)" + literal(coordinates)


def movement(options):
    options = {name: value for name, value in options.items() if name not in ("origin", "wrap", "bounds", "cheapest")}
    leap, offsets = options.pop("leap", False), []
    for index, moves in enumerate(options.pop("move_lists", None) or [options.pop("offsets", [])]):
        for move in moves:
            offset = {"leap": leap, "list": index} | (move if isinstance(move, dict) else {"to": move})
            offsets.append(offset | ({"between": True, "flanks": offset["between"]} if "between" in offset else {}))
    if "step_costs" in options:
        options["straight_cost"], options["diagonal_cost"] = options.pop("step_costs")
    if "moves" in options:
        options["moves"] = str(options["moves"])
    walker = options.pop("walker", None)
    fields = [f".{name} = {literal(value)}" for name, value in options.items()]
    if walker:
        fields += [f".walker = &(GridleapWalker){literal(walker)}"]
    if offsets:
        fields += [f".offsets = (GridleapOffset[]){literal(offsets)}", f".offset_count = {len(offsets)}"]
    return "&(GridleapMovement)" + braces(fields)


def dimensions(case):
    return len(case.get("start") or case.get("size") or "xy")


def build(case):
    """The calls that make the case's map or world."""
    options, walls = case.get("map", {}), case.get("walls", [])
    if "cells" in case:
        layers = [layer.split("/") for layer in case["cells"].split("|")]
        size = len(layers[0][0]), len(layers[0]), len(layers) if len(layers) > 1 else 0
        yield f"draw({', '.join(map(str, size))}, {literal(''.join(map(''.join, layers)))}, &run->map)"
    elif "size" in case:
        yield f"gridleap_map_new({', '.join(map(str, [*case['size'], 0][:3]))}, &run->map)"
    else:
        for wall in walls:
            yield f"add_wall(run, {point(wall[0])}, {point(wall[1])})"
        fields = [".cell = read_cell", ".user = run", f".voxels = {literal(dimensions(case) == 3)}"]
        fields += [f".cheapest = {options.get('cheapest', 0)}"]
        yield f"(run->floor = {case.get('floor', 1)}, GRIDLEAP_ERROR_NONE)"
        fields += [f".bounded = true, .corners = {literal(options['bounds'])}"] if "bounds" in options else []
        fields += [f".movement = {movement(options)}"]
        yield f"gridleap_world_new(&(GridleapWorldSettings){braces(fields)}, &run->map)"
        return
    if "origin" in options:
        yield f"gridleap_map_set_origin(run->map, {point(options['origin'])})"
    yield f"gridleap_map_set_movement(run->map, {movement(options)})"
    yield f"gridleap_map_set_wrap(run->map, {literal(options.get('wrap', ''))})"
    for corner, opposite in walls:
        yield f"gridleap_map_fill(run->map, {point(corner)}, {point(opposite)}, GRIDLEAP_WALL)"
    for kind in ["edge", "portal"]:
        for start, end, value in case.get(kind + "s", []):
            yield f"gridleap_map_set_{kind}(run->map, {point(start)}, {point(end)}, {literal(value)})"
    if case.get("prepare"):
        yield "gridleap_map_prepare(run->map, NULL)"


def block(case):
    yield f"{{ Run *run = begin({literal(case['name'])}, {len(case['start'])});"
    yield from (f"run->options.{name} = {literal(value)};" for name, value in case.get("query", {}).items())
    goals = f"(GridleapPoint[]){literal(case['goals'])}, {len(case['goals'])}"
    calls = [*build(case), f"ask_{case.get('ask', 'path')}(run, {point(case['start'])}, {goals})"]
    yield f"bool failed = {' || '.join(calls)};"
    if "error" in case:
        yield f"CHECK(failed && strstr(gridleap_message(), {literal(case['error'])}));"
    else:
        yield f"CHECK(!failed && run->outcome.status == GRIDLEAP_STATUS_{case['status'].upper()});"
        yield f"CHECK(fabs(run->cost - {case['cost']}) < 1e-5);" if "cost" in case else "CHECK(!run->outcome.path);"
        yield from (f"CHECK(run->{key} == {case[key]});" for key in ["points", "reached", "hash"] if key in case)
        if "end" in case:
            yield f"CHECK(same(run->end, ({point(case['end'])})));"
    yield "finish(run); }"


def points(cells):
    return f"(GridleapPoint[]){literal(cells)}"


def calls(step, result):
    """A step's call, which leaves its result in the slot `result`, and the field of that to compare."""
    on, args, options = "kept_" + step.get("on", "map"), step.get("args", []), step.get("options", {})
    a, b, c = ([f"kept_{arg[1:]}->path" if str(arg).startswith("$") else arg for arg in args] + [None] * 3)[:3]
    at, to = (point(arg) if isinstance(arg, list) else None for arg in (a, b))
    grid, size = f"{on}->map", options.get("unit_size", 1)
    how = f"run->finder, {grid}, {at}"
    words = (
        f"(int32_t[]){literal(a)}, {len(a)}" if isinstance(a, list) else f"{str(a)[:-6]}->words, {str(a)[:-6]}->count"
    )
    return {
        "copy": (f"gridleap_map_copy({grid}, &{result}->map)", None),
        "set_open": (f"gridleap_map_set_open({grid}, {at}, {literal(b)})", None),
        "set_cost": (f"gridleap_map_set({grid}, {at}, {b})", None),
        "set_edge": (f"gridleap_map_set_edge({grid}, {at}, {to}, {literal(c)})", None),
        "add_portal": (f"gridleap_map_set_portal({grid}, {at}, {to}, {c})", None),
        "remove_portal": (f"gridleap_map_set_portal({grid}, {at}, {to}, GRIDLEAP_WALL)", None),
        "set_movement": (f"gridleap_map_set_movement({grid}, {movement(options)})", None),
        "prepare": (f"gridleap_map_prepare({grid}, NULL)", None),
        "mark_changed": (f"gridleap_world_mark_changed({grid})", None),
        "cost": (f"read_cost({on}, {at}, {result})", "reached.cost"),
        "is_open": (f"read_cost({on}, {at}, {result})", "reached.cost != GRIDLEAP_WALL"),
        "next": (f"read_cost({on}, {at}, {result})", "next"),
        "find": (f"gridleap_find({how}, &{to}, 1, &run->options, {result}->outcomes)", "outcomes"),
        "distance": (f"gridleap_distance({how}, &{to}, 1, &run->options, &{result}->number)", "number"),
        "find_many": (
            f"gridleap_find_many(run->finder, {grid}, {points(a)}, {points(b)}, {len(args and args[0]) if at else 0}, "
            f"&run->options, 0, {result}->outcomes)",
            "outcomes",
        ),
        "search": (f"gridleap_start({how}, &{to}, 1, &run->options)", None),
        "advance": (f"gridleap_advance(run->finder, run->map, {a}, {result}->outcomes)", "outcomes"),
        "range": (f"gridleap_range_new({how}, {b}, &run->options, &{result}->field)", None),
        "field": (f"gridleap_field_new(run->finder, {grid}, &{at}, 1, &run->options, &{result}->field)", None),
        "path": (f"gridleap_field_path({on}->field, run->map, {at}, &{result}->path)", "path"),
        "is_connected": (f"gridleap_is_connected_with({how}, {to}, &run->options, &{result}->yes)", "yes"),
        "line_of_sight": (f"gridleap_line_of_sight({grid}, {at}, {to}, {size}, &{result}->yes)", "yes"),
        "price": (f"gridleap_path_price({a}, {grid}, NULL, &{result}->number)", "number"),
        "rest_of": (f"gridleap_path_rest({a}, {b}, {grid}, NULL, &{result}->path)", "path"),
        "reversed": (f"reversed({on}, {result})", "path"),
        "joined": (f"gridleap_path_join({on}->path, {a}, &{result}->path)", "path"),
        "to_words": (f"gridleap_path_to_words({on}->path, {result}->words, 99, &{result}->count)", None),
        "from_words": (f"gridleap_path_from_words({words}, &{result}->path)", "path"),
    }[step["call"]]


def conditions(slot, field, expected):
    """What must hold of a result."""
    if field == "outcomes":
        for index, outcome in enumerate(expected if isinstance(expected, list) else [expected]):
            found = f"{slot}->outcomes[{index}]"
            for key, value in (outcome or {"status": "unfinished"}).items():
                if key == "status":
                    yield f"{found}.status == GRIDLEAP_STATUS_{value.upper()}"
                elif key == "reason":
                    yield f"!strcmp({found}.reason, {literal(value or '')})"
                else:
                    yield from path_conditions(f"{found}.path", {key: value})
    elif field == "path":
        yield from path_conditions(f"{slot}->path", expected or {"cost": None})
    elif field == "next":
        yield f"same({slot}->reached.next, {f'({point(expected)})' if expected else f'{slot}->reached.cell'})"
    else:
        yield f"near({slot}->{field}, {'GRIDLEAP_WALL' if expected is None else literal(expected)})"


def path_conditions(path, expected):
    for key, value in expected.items():
        if key == "cost":
            yield f"!{path}" if value is None else f"near(cost_of({path}), {value})"
        else:
            yield f"passes({path}, {points(value)}, {len(value)})"


def script(case):
    yield f"{{ Run *run = begin({literal(case['name'])}, {dimensions(case)});"
    yield f"CHECK(!({' || '.join(build(case))})); Slot *kept_map = new_slot(run); kept_map->map = run->map;"
    for number, step in enumerate(case["steps"]):
        slot = f"kept_{step.get('as', number)}"
        yield f"Slot *{slot} = new_slot(run); reset_options(run);"
        for name, value in step.get("options", {}).items() if step["call"] != "set_movement" else []:
            setter = {bool: "flag", str: "text"}.get(type(value), "number")
            yield f"OK(gridleap_named_{setter}(run->named, {literal(name)}, {literal(value)}));"
        call, field = calls(step, slot)
        if "error" in step:
            yield f"CHECK({call} && strstr(gridleap_message(), {literal(step['error'])}));"
        else:
            yield f"OK(({call}));"
        if "gives" in step:
            yield from (f"CHECK(({condition}));" for condition in conditions(slot, field, step["gives"]))
        yield f"keep_path({slot});"
    yield "finish(run); }"


table = json.loads(TABLE.read_text())
for case in table["cases"]:
    # C's types leave no way to give a fraction or the wrong number of coordinates.
    ends = [case["start"], *case["goals"]]
    if all(len(given) == len(ends[0]) and all(isinstance(n, int) for n in given) for given in ends):
        print(" ".join(block(case)))
for case in table["scripts"]:
    print("\n".join(script(case)))
