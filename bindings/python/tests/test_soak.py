"""Long games of mixed edits and queries leave memory flat."""

import contextlib
import itertools
import random
import sys
from pathlib import Path

import pytest

from gridleap import CellSet, Crowd, Map, World

SIDE = 12

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's count of memory")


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


def colony(dice):
    """Yields after each turn of a game whose profiles, field, search, set, chunks and crowd all live on."""
    cells = [(x, y) for x in range(SIDE) for y in range(SIDE)]
    grid, items = Map.open((SIDE, SIDE)), CellSet()
    cat, hero = grid.profile(costs={1: None, 2: 3}), grid.profile(walker={"gap": 1, "ladders": [2]})
    land = World(lambda chunk: None if any(chunk) else grid.to_kinds(), chunk_size=(SIDE, SIDE), walls=1, walker=True)
    field, crowd = cat.field(cells[0]), Crowd(cat)
    units = [crowd.add(cell) for cell in cells[:6]]

    def search_past_an_edit(a, b):
        search = cat.search(a, b, algorithm="dijkstra")
        search.advance(3)
        grid[dice.choice(cells)] = True
        outcome = search.advance(10_000)
        return outcome and cat.is_path_open(outcome)

    def replace_a_unit(a, b):
        with contextlib.suppress(ValueError):
            units.append(crowd.add(a))
            crowd.remove(units.pop(0))
        crowd.send(units[-3:], b)

    turns = [
        lambda a, b: grid.set_kind(a, dice.choice([0, 0, 0, 0, 0, 0, 1, 2])),
        lambda a, b: grid.set_open(a, dice.random() < 0.9),
        lambda a, b: (items.add(a), items.remove(b), cat.find(b, items)),
        lambda a, b: grid.find(a, b, avoid=items, extra_costs={b: 2}, turn_cost=0.5),
        lambda a, b: (field.add_goal(a, -2), field.next(b), field.remove_goal(a)),
        lambda a, b: hero.find(a, b, nearest=True).actions,
        lambda a, b: (land.mark_chunk_changed((0, 0)), land.find(a, b, nearest=True)),
        lambda a, b: grid.profile(costs={1: dice.randint(2, 9)}, unit_size=2).find(a, b),
        lambda a, b: dice.random() < 0.02 and cat.prepare(),
        lambda a, b: grid.is_open(a) and dice.random() < 0.1 and grid.plan_crowd([a], [b]).paths,
        lambda a, b: crowd.step(),
        search_past_an_edit,
        replace_a_unit,
    ]
    while True:
        yield dice.choice(turns)(*dice.choices(cells, k=2))


def resident_bytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096


def test_memory_stays_flat():
    grid, dice = Map.open((SIDE, SIDE)), random.Random(3)
    play(grid, dice, 100_000)
    warm = resident_bytes()
    assert play(grid, dice, 900_000) > 200_000
    assert resident_bytes() - warm < 1_000_000


def test_memory_stays_flat_under_what_outlives_edits():
    game = colony(random.Random(4))
    assert any(list(itertools.islice(game, 10_000)))
    warm = resident_bytes()
    assert sum(map(bool, itertools.islice(game, 60_000))) > 20_000
    assert resident_bytes() - warm < 500_000
