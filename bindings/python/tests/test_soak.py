"""A million mixed edits and queries leave memory flat."""

import contextlib
import random
import sys
from pathlib import Path

import pytest

from gridleap import Map, World

SIDE = 12


def play(grid, dice, turns):
    cells = [(x, y) for x in range(SIDE) for y in range(SIDE)]
    world = World(grid.is_open, bounds=(cells[0], cells[-1]))
    rare = [
        lambda a, b: grid.range(a, 3).reached(),
        lambda a, b: grid.field(a).flow,
        lambda a, b: grid.search(a, b, observe=True).advance(3),
        lambda a, b: grid.find(a, b, step_rule=lambda *_: True, smooth=True).path,
        lambda a, b: grid.find(a, b, step_rule=lambda *_: 1 / 0),
        lambda a, b: grid.find(a, (SIDE, 0)),
        lambda a, b: grid.find_many([a, b], b),
        lambda a, b: (grid.add_portal(a, b, 2), grid.find(a, b), grid.remove_portal(a, b)),
        lambda a, b: (grid.set_cost(a, 1 + dice.random()), grid.find(a, b), grid.set_cost(a, 1)),
        lambda a, b: dice.random() < 0.1 and (grid.prepare(), grid.distance(a, b)),
        lambda a, b: grid.copy().to_array(),
        lambda a, b: world.find(a, b).path,
    ]
    found = 0
    for turn in range(turns):
        a, b = dice.choices(cells, k=2)
        if turn % 50 == 0:
            with contextlib.suppress(ZeroDivisionError, IndexError, ValueError):
                dice.choice(rare)(a, b)
        elif turn % 2:
            grid[a] = dice.random() < 0.85
        else:
            found += grid.find(a, b).path is not None
    return found


def resident_bytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's count of memory")
def test_memory_stays_flat():
    grid, dice = Map.open((SIDE, SIDE)), random.Random(3)
    play(grid, dice, 100_000)
    warm = resident_bytes()
    assert play(grid, dice, 900_000) > 200_000
    assert resident_bytes() - warm < 1_000_000
