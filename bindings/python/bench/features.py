"""Times each feature of the Python package on generated maps: `python features.py [SEED]`."""

import pickle
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridleap import Map, World

SIDES = [30, 512]
SECONDS = 0.1

Cell = tuple[int, ...]
Feature = Callable[[Cell, Cell], object]


def town(dice: np.random.Generator, shape: Cell) -> NDArray[np.bool_]:
    """Open ground, a fifth of it covered by buildings."""
    cells = np.ones(shape, bool)
    while cells.mean() > 0.8:
        corner, size = dice.integers(shape), dice.integers(1, 3 + shape[0] // 20, len(shape))
        cells[tuple(map(slice, corner, corner + size))] = False
    return cells


def features(dice: np.random.Generator, cells: NDArray[np.bool_]) -> dict[str, Feature]:
    costs = dice.uniform(1, 9, cells.shape)
    grid, edited, world = Map(cells), Map(cells), World(cells.item, bounds=((0, 0), np.subtract(cells.shape, 1)))
    voxels = Map(np.dstack([cells, town(dice, cells.shape), cells]))
    starts, goals = dice.choice(np.argwhere(cells), (2, 100))
    field, outcome = grid.field(goals[0]), max(grid.find_many(starts, goals), key=lambda found: found.cost or 0)

    def find(on: Map | World, **options: Any) -> Feature:
        return lambda a, b: on.find(a, b, **options).path

    def in_slices(a: Cell, b: Cell) -> None:
        search = grid.search(a, b)
        while search.advance(100) is None:
            pass

    def edit(a: Cell, _: Cell) -> None:
        edited[a] = False
        edited[a] = True

    edited.warm_up()
    prepared, prepared_terrain = Map(cells), Map(cells, costs=costs)
    prepared.prepare()
    prepared_terrain.prepare()
    return {
        "Map(booleans)": lambda a, b: Map(cells),
        "Map(booleans, costs=)": lambda a, b: Map(cells, costs=costs),
        "Map(booleans).find": lambda a, b: Map(cells).find(a, b).path,
        "find, start is goal": lambda a, b: grid.find(a, a).path,
        "find": find(grid),
        "find, 4-way": find(Map(cells, moves=4)),
        "find, hexes": find(Map(cells, moves="hex-odd-r")),
        "find, knight": find(Map(cells, moves="knight")),
        "find, terrain": find(Map(cells, costs=costs)),
        "find, voxels": lambda a, b: voxels.find((*a, 0), (*b, 2)).path,
        "find, A*": find(grid, algorithm="astar"),
        "find, Theta*": find(grid, algorithm="theta"),
        "find, smooth": find(grid, smooth=True),
        "find, size 2, nearest": find(grid, unit_size=2, nearest=True),
        "find, step rule": find(grid, step_rule=lambda a, b: True),
        "find, in a World": find(world),
        "prepare": lambda a, b: Map(cells).prepare(),
        "find, prepared": find(prepared),
        "find, prepared terrain": find(prepared_terrain),
        "distance, prepared": prepared.distance,
        "search, slices of 100": in_slices,
        "find_many, 100 queries": lambda a, b: grid.find_many(starts, goals),
        "range of 8": lambda a, b: grid.range(a, 8).reached(),
        "field and its costs": lambda a, b: grid.field(a).costs,
        "field and its flow": lambda a, b: grid.field(a).flow,
        "field.next": lambda a, b: field.next(a),
        "is_connected": grid.is_connected,
        "line_of_sight": grid.line_of_sight,
        "is_path_open": lambda a, b: grid.is_path_open(outcome),
        "two edits": edit,
        "to_array": lambda a, b: grid.to_array(),
        "pickle and unpickle": lambda a, b: pickle.loads(pickle.dumps(grid)),
    }


def microseconds(feature: Feature, pairs: list[tuple[Cell, Cell]]) -> float:
    feature(*pairs[0])
    calls, began = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < SECONDS:
        for _ in range(1 + calls // 8):
            feature(*pairs[calls % len(pairs)])
            calls += 1
    return elapsed / calls * 1e6


def main() -> None:
    dice = np.random.default_rng(int(sys.argv[1]) if len(sys.argv) > 1 else None)
    rows: dict[str, list[float]] = {}
    for side in SIDES:
        cells = town(dice, (side, side))
        pairs = [(tuple(a), tuple(b)) for a, b in dice.choice(np.argwhere(cells), (500, 2)).tolist()]
        for name, feature in features(dice, cells).items():
            rows.setdefault(name, []).append(microseconds(feature, pairs))
    print(f"{'microseconds a call':26}" + "".join(f"{f'{side}x{side}':>12}" for side in SIDES))
    for name, times in rows.items():
        print(f"{name:26}" + "".join(f"{mean:12.2f}" for mean in times))


if __name__ == "__main__":
    main()
