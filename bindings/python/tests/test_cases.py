"""The table of cases that every binding runs, and the guide's examples."""

import doctest
import json
import math
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import gridleap

ROOT = Path(__file__).parents[3]
TABLE = json.loads((ROOT / "bindings/cases.json").read_text())


def build(case):
    options, walls = case.get("map", {}), case.get("walls", [])
    if "cells" in case:
        layers = np.array([[list(row) for row in layer.split("/")] for layer in case["cells"].split("|")])
        cells = (layers if len(layers) > 1 else layers[0]).T
        grid = gridleap.Map(cells, walls="#", costs={str(n): n for n in range(2, 10)}, **options)
    elif "size" in case:
        grid = gridleap.Map.open(case["size"], **options)
    else:
        floor = case.get("floor", True)
        return gridleap.World(lambda p: not any(np.all(np.clip(p, *wall) == p) for wall in walls) and floor, **options)
    for wall in walls:
        grid.fill(*wall, False)
    for edge in case.get("edges", []):
        grid.set_edge(*edge)
    for portal in case.get("portals", []):
        grid.add_portal(*portal)
    if case.get("prepare"):
        grid.prepare()
    return grid


def ask(grid, case):
    start, goals, options = case["start"], case["goals"], dict(case.get("query", {}))
    if "ask" not in case:
        outcome = grid.find(start, goals, **options)
        return {"status": outcome.status, "cost": outcome.cost}, outcome.path
    if case["ask"] == "range":
        field, end = grid.range(start, options.pop("max_cost"), **options), goals[0]
    else:
        field, end = grid.field(goals, **options), start
    return {"status": "found", "cost": field.cost(end), "reached": len(field.reached()[0])}, field.path(end)


def check(grid, case):
    answer, path = ask(grid, case)
    if path is not None:
        answer.update(end=path[-1].tolist(), points=len(path), hash=0)
        for c in path.ravel().tolist():
            answer["hash"] = (answer["hash"] * 131 + math.floor(c * 100 + 0.5) + 100_000) % 1_000_000_007
    assert answer["cost"] == (pytest.approx(case["cost"], abs=1e-5) if "cost" in case else None)
    for key in {"status", "end", "points", "reached", "hash"} & case.keys():
        assert answer[key] == case[key], key


@pytest.mark.parametrize("case", TABLE["cases"], ids=lambda case: case["name"])
def test_case(case):
    if "error" in case:
        with pytest.raises((ValueError, IndexError)) as raised:
            ask(build(case), case)
        assert case["error"] in str(raised.value)
        return
    grid = build(case)
    check(grid, case)
    if isinstance(grid, gridleap.Map):
        check(pickle.loads(pickle.dumps(grid)), case)
        check(grid.copy(), case)


def agrees(found, expected):
    if isinstance(expected, dict):
        path = found.route if isinstance(found, gridleap.Outcome) else found
        return all(agrees(path.points() if key == "points" else getattr(found, key), expected[key]) for key in expected)
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(agrees, found, expected))
    return found == pytest.approx(expected, abs=1e-5)


def take(step, kept):
    def resolve(arg):
        return kept[arg[1:]] if str(arg).startswith("$") else arg

    owner = {"from_words": gridleap.Path, "cell_set": gridleap}.get(step["call"], kept[step.get("on", "map")])
    method = getattr(owner, {"path": "route", "cell_set": "CellSet"}.get(step["call"], step["call"]))
    options = {name: resolve(value) for name, value in step.get("options", {}).items()}
    return method(*map(resolve, step.get("args", [])), **options)


@pytest.mark.parametrize("script", TABLE["scripts"] + TABLE["profile_scripts"], ids=lambda script: script["name"])
def test_script(script):
    kept = {"map": build(script)}
    for step in script["steps"]:
        if "error" in step:
            with pytest.raises((ValueError, IndexError, RuntimeError), match=re.escape(step["error"])):
                take(step, kept)
            continue
        result = take(step, kept)
        assert "gives" not in step or agrees(result, step["gives"]), step
        kept[step.get("as")] = result.route if isinstance(result, gridleap.Outcome) else result


def test_the_guide(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A fence would otherwise be read as an example's output.
    text = (ROOT / "docs/python.md").read_text().replace("```", "\n") + gridleap.__doc__
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "guide", None, 0))
    assert tried > 20
    assert not failed
