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
    options = {name: value for name, value in options.items() if name not in ("origin", "wrap", "bounds")}
    leap, offsets = options.pop("leap", False), []
    for index, moves in enumerate(options.pop("move_lists", None) or [options.pop("offsets", [])]):
        for move in moves:
            offset = {"leap": leap, "list": index} | (move if isinstance(move, dict) else {"to": move})
            offsets.append(offset | ({"between": True, "flanks": offset["between"]} if "between" in offset else {}))
    if "step_costs" in options:
        options["straight_cost"], options["diagonal_cost"] = options.pop("step_costs")
    if "moves" in options:
        options["moves"] = str(options["moves"])
    fields = [f".{name} = {literal(value)}" for name, value in options.items()]
    if offsets:
        fields += [f".offsets = (GridleapOffset[]){literal(offsets)}", f".offset_count = {len(offsets)}"]
    return "&(GridleapMovement)" + braces(fields)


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
        fields = [".cell = read_cell", ".user = run", f".voxels = {literal(len(case['start']) == 3)}"]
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


for case in json.loads(TABLE.read_text())["cases"]:
    # C's types leave no way to give a fraction or the wrong number of coordinates.
    points = [case["start"], *case["goals"]]
    if all(len(given) == len(points[0]) and all(isinstance(n, int) for n in given) for given in points):
        print(" ".join(block(case)))
