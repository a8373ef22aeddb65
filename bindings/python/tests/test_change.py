"""Fields, paused searches and paths on a map that is edited."""

import threading

import numpy as np
import pytest

from gridleap import CellSet, Map, World


def test_a_field_is_repaired_when_it_is_read():
    grid = Map.open((9, 9))
    field = grid.field((0, 0))
    before = field.costs
    assert field.costs is before
    grid.fill((1, 0), (1, 7), False)
    assert not field.is_current
    assert np.array_equal(field.costs, grid.field((0, 0)).costs)
    assert np.array_equal(field.flow, grid.field((0, 0)).flow)
    assert field.is_current
    assert before[2, 0] == 2


def test_goals_have_values_and_come_and_go():
    grid = Map.open((10, 1))
    field = grid.field({(0, 0): -1, (9, 0): -8})
    assert (field.cost((2, 0)), field.next((2, 0))) == (-1, (3, 0))
    assert np.array_equal(field.costs, grid.field([(0, 0), (9, 0)], values=[-1, -8]).costs)
    assert field.remove_goal((9, 0))
    assert not field.remove_goal((9, 0))
    assert field.costs[2, 0] == 1
    field.add_goal((3, 0))
    field.add_goal((4, 0), -5)
    assert field.costs[2, 0] == -3


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda grid: grid.field({(0, 0): "gold"}), "must be a number"),
        (lambda grid: grid.field({(0, 0): 1e9}), "the value of the goal 0,0"),
        (lambda grid: grid.field({(0, 0): 1}, values=[2]), "a dict of goals"),
        (lambda grid: grid.field((0, 0), values=[1, 2]), "1 goals but 2 values"),
        (lambda grid: grid.field(CellSet([(0, 0)]), values=[1]), "a set of goals"),
        (lambda grid: grid.range((0, 0), 2, values=[1]), "a range"),
        (lambda grid: grid.range((0, 0), 2).add_goal((1, 1)), "a range"),
    ],
)
def test_bad_values_are_refused(make, words):
    with pytest.raises(ValueError, match=words):
        make(Map.open((3, 3)))


def test_a_field_spreads_over_frames():
    grid = Map.open((60, 60))
    field = grid.field((0, 0), deferred=True)
    frames = next(frame for frame in range(100) if field.advance(200))
    assert frames > 5
    assert field.cost((59, 0)) == grid.field((0, 0), deferred=True).cost((59, 0)) == 59


def test_a_callback_cannot_read_the_field_that_it_repairs():
    grid, fields = Map.open((4, 1)), []
    fields.append(grid.field((0, 0), step_rule=lambda a, b: all(field.cost(a) or True for field in fields)))
    grid.set_cost((1, 0), 2)
    with pytest.raises(RuntimeError, match="being updated"):
        fields[0].cost((3, 0))
    assert fields.pop().cost((3, 0)) == 4


def test_threads_share_a_field_that_is_repaired():
    grid = Map.open((200, 200))
    field, costs = grid.field((0, 0)), []
    for turn in range(20):
        grid[1, 0] = turn % 2 == 1
        threads = [threading.Thread(target=lambda: costs.append(field.cost((1, 0)))) for _ in range(3)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    assert costs == ([None] * 3 + [1] * 3) * 10


def test_a_search_and_a_range_recover():
    grid = Map.open((30, 3), moves=4)
    search = grid.search((0, 0), (29, 0), algorithm="dijkstra")
    assert search.advance(30) is None
    grid[2, 0] = False
    assert (search.advance(float("inf")).cost, search.restarts) == (31, 1)

    walls = set()
    world = World(lambda cell: cell not in walls, moves=4)
    reach = world.range((0, 0), 1)
    walls.add((1, 0))
    world.mark_changed()
    assert len(reach.reached()[1]) == 4


def test_a_path_is_checked_from_where_the_unit_is():
    grid = Map.open((40, 2))
    grid.warm_up(unit_size=2)
    outcome = grid.find((0, 0), (39, 0))
    assert grid.is_path_open(outcome)
    grid[5, 0] = False
    assert [grid.is_path_open(outcome, walked) for walked in (0, 4, 5, 9)] == [False, False, True, True]
