"""Times each feature of the Python package on generated maps: `python features.py [SEED]`.

The first row of each group is its baseline, and each time is also given as a multiple of that.
"""

import math
import pickle
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridleap import CellSet, Crowd, Map, Profile, World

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


def find(on: Map | Profile | World, **options: Any) -> Feature:
    return lambda a, b: on.find(a, b, **options).path


def searches(dice: np.random.Generator, cells: NDArray[np.bool_]) -> dict[str, Feature]:
    costs, grid = dice.uniform(1, 9, cells.shape), Map(cells)
    voxels = Map(np.dstack([cells, town(dice, cells.shape), cells]))
    prepared, prepared_terrain, portals, thin_walls = Map(cells), Map(cells, costs=costs), Map(cells), Map(cells)
    prepared.prepare()
    prepared_terrain.prepare()
    for a, b in dice.integers(len(cells) - 1, size=(8, 2, 2)):
        portals.add_portal(a, b + 1 if (a == b).all() else b, 1)
        thin_walls.set_edge(a, a + np.array((1, 0)), "wall")

    def in_slices(a: Cell, b: Cell, observe: bool = False) -> None:
        search = grid.search(a, b, observe=observe)
        while search.advance(100) is None:
            _ = observe and (events := search.events) is not None and events.cells

    rules: list[dict[str, Any]] = [
        *({"moves": moves} for moves in [4, "hex-odd-r", "knight"]),
        *({"corners": corners} for corners in ["cut", "tunnel"]),
        *({"step_costs": (10, 14)}, {"step_size": 0.5}, {"wrap": "xy"}),
    ]
    options: list[dict[str, Any]] = [
        *({"algorithm": name} for name in ["astar", "dijkstra", "bfs", "dfs", "jps", "theta"]),
        *({"heuristic": "manhattan"}, {"nearest": True}, {"within": 5}, {"unit_size": 2}, {"smooth": True}),
        *({"max_cost": 100}, {"max_steps": 100}, {"max_expansions": 100}),
        *({"turn_cost": 1}, {"fewest_turns": True}, {"points_per_round": 6}),
    ]
    steps = [(1, 0), (-1, 0), (0, 1), (0, -1)]
    return {
        "textbook A*": find(grid, algorithm="astar", exhaustive=True),
        "find": find(grid),
        **{str(rule): find(Map(cells, **rule)) for rule in rules},
        **{str(option): find(grid, **option) for option in options},
        "offsets": find(Map(cells, offsets=[*steps, (3, 0)])),
        "terrain": find(Map(cells, costs=costs)),
        "a profile with costs": find(Map(cells, kinds=costs.astype(np.uint8)).profile(costs={1: 2, 2: 5})),
        "20 cells to avoid": find(grid, avoid=CellSet(dice.integers(len(cells), size=(20, 2)))),
        "voxels": lambda a, b: voxels.find((*a, 0), (*b, 2)).path,
        "portals": find(portals),
        "thin walls": find(thin_walls),
        "two goals": lambda a, b: grid.find(a, [b, b[::-1]]).path,
        "step_rule function": find(grid, step_rule=lambda a, b: True),
        "heuristic function": find(grid, heuristic=math.dist),
        "choose_moves function": find(Map(cells, move_lists=[steps, steps]), choose_moves=lambda at: 0),
        "in a World": find(World(cells.item, bounds=((0, 0), np.subtract(cells.shape, 1)))),
        "prepared": find(prepared),
        "prepared terrain": find(prepared_terrain),
        "distance, prepared": prepared.distance,
        "slices of 100": in_slices,
        "slices, observed": lambda a, b: in_slices(a, b, observe=True),
    }


def floods(dice: np.random.Generator, cells: NDArray[np.bool_]) -> dict[str, Feature]:
    grid, (starts, goals) = Map(cells), dice.choice(np.argwhere(cells), (2, 100))
    edited = Map(cells)
    field = edited.field(goals[0])

    def repair(a: Cell, b: Cell) -> None:
        for is_open in False, True:
            edited[a] = is_open
            field.next(b)

    return {
        "Dijkstra to one cell": find(grid, algorithm="dijkstra"),
        "range of 8": lambda a, b: grid.range(a, 8).reached(),
        "field": lambda a, b: grid.field(a),
        "field and its costs": lambda a, b: grid.field(a).costs,
        "field and its flow": lambda a, b: grid.field(a).flow,
        "two edits and repairs": repair,
        "find_many, 100 queries": lambda a, b: grid.find_many(starts, goals),
        "prepare": lambda a, b: Map(cells).prepare(),
    }


def crowds(dice: np.random.Generator, cells: NDArray[np.bool_]) -> dict[str, Feature]:
    grid, starts = Map(cells), dice.choice(np.argwhere(cells), 100, replace=False)
    crowd = Crowd(grid)
    units = [crowd.add(start) for start in starts]

    def tick(_: Cell, goal: Cell) -> object:
        crowd.send(units, goal)
        return crowd.step(), crowd.positions

    return {
        "100 paths on their own": lambda a, b: grid.find_many(starts, starts[::-1]),
        "plan_crowd for them": lambda a, b: grid.plan_crowd(starts, starts[::-1]),
        "their order and a tick": tick,
    }


def walkers(dice: np.random.Generator, cells: NDArray[np.bool_]) -> dict[str, Feature]:
    x, y = np.indices(cells.shape)
    ground = (6 + 2 * np.sin(x / 7) + 2 * np.cos(y / 9)).astype(int) + 4 * ~cells
    air = np.pad(np.arange(16) >= ground[..., None], [(0, -side % 16) for side in (*cells.shape, 16)])

    def load(chunk: Cell) -> NDArray[np.bool_]:
        return air[tuple(slice(16 * number, 16 * number + 16) for number in chunk)]

    def walk(on: Map | World) -> Feature:
        # The first searches read the chunks and work out the moves.
        for a, b in dice.choice(np.argwhere(cells), (500, 2)).tolist():
            on.find((*a, ground.item(*a)), (*b, ground.item(*b)))
        return lambda a, b: on.find((*a, ground.item(a)), (*b, ground.item(b))).path

    world = World(load, chunk_size=(16, 16, 16), bounds=((0, 0, 0), np.subtract(air.shape, 1)), walker=True)
    return {"a walker on hills": walk(Map(air, walker=True)), "the same in chunks": walk(world)}


def whole_maps(dice: np.random.Generator, cells: NDArray[np.bool_]) -> dict[str, Feature]:
    costs, grid, numbers = dice.uniform(1, 9, cells.shape), Map(cells), cells.astype(int)
    text = "\n".join(map("".join, np.where(cells, ".", "#")))
    return {
        "NumPy's where, transposed": lambda a, b: np.where(cells, costs, np.inf).T.copy(),
        "Map(booleans)": lambda a, b: Map(cells),
        "Map(booleans, costs=)": lambda a, b: Map(cells, costs=costs),
        "Map(numbers, walls=)": lambda a, b: Map(numbers, walls=0),
        "Map(booleans).find": lambda a, b: Map(cells).find(a, b).path,
        "from_text": lambda a, b: Map.from_text(text),
        "paint": lambda a, b: grid.paint((0, 0), cells),
        "copy": lambda a, b: grid.copy(),
        "to_array": lambda a, b: grid.to_array(),
        "to_costs": lambda a, b: grid.to_costs(),
        "pickle and unpickle": lambda a, b: pickle.loads(pickle.dumps(grid)),
    }


def small_calls(dice: np.random.Generator, cells: NDArray[np.bool_]) -> dict[str, Feature]:
    grid, edited, (starts, goals) = Map(cells), Map(cells), dice.choice(np.argwhere(cells), (2, 100))
    field, outcome = grid.field(goals[0]), max(grid.find_many(starts, goals), key=lambda found: found.cost or 0)
    edited.warm_up()

    def edit(a: Cell, _: Cell) -> None:
        edited[a] = False
        edited[a] = True

    return {
        "a slice of a NumPy array": lambda a, b: cells[a[0] :, a[1] :],
        "map[cell]": lambda a, b: grid[a],
        "find, start is goal": lambda a, b: grid.find(a, a).path,
        "field.next": lambda a, b: field.next(a),
        "field.path": lambda a, b: field.path(a),
        "is_connected": grid.is_connected,
        "line_of_sight": grid.line_of_sight,
        "is_path_open": lambda a, b: grid.is_path_open(outcome),
        "rest_of": lambda a, b: grid.rest_of(outcome, 1),
        "two edits": edit,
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
    maps = [town(dice, (side, side)) for side in SIDES]
    ends = [[(tuple(a), tuple(b)) for a, b in dice.choice(np.argwhere(cells), (500, 2)).tolist()] for cells in maps]
    print(f"{'microseconds a call':28}" + "".join(f"{f'{side}x{side}':>12}{'':10}" for side in SIDES))
    for group in [searches, floods, crowds, walkers, whole_maps, small_calls]:
        columns = [group(dice, cells) for cells in maps]
        baselines: list[float] = []
        for name in columns[0]:
            times = [microseconds(column[name], pairs) for column, pairs in zip(columns, ends, strict=True)]
            baselines = baselines or times
            shown = (f"{mean:12.2f}{mean / base:9.3f}x" for mean, base in zip(times, baselines, strict=True))
            print(f"{name:28}", *shown, sep="")
        print()


if __name__ == "__main__":
    main()
