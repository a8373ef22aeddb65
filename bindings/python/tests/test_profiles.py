"""Kinds, profiles, sets of cells, and what one query adds."""

import enum
import gc
import pickle

import numpy as np
import pytest

from gridleap import CellSet, Map, Outcome, World


class Ground(enum.Enum):
    GRASS = 0
    WATER = 1


def river():
    return Map.from_text("..~..\n..~..\n..~..", kinds={"~": Ground.WATER}, moves=4, origin=(-2, 0))


def test_kinds_come_from_arrays_values_and_files():
    kinds = [[0, 0, 0]] * 2 + [[1, 1, 1]] + [[0, 0, 0]] * 2
    symbols = np.where(kinds, "~", ".")
    painted = Map.open((5, 3))
    painted.paint_kinds((2, 0), [[Ground.WATER] * 3])
    for grid in [river(), Map(kinds=kinds), Map(symbols, walkable=".", kinds={"~": 1}), painted]:
        assert (grid.to_kinds().tolist(), grid.wall_count) == (kinds, 0)
    for door in [Map(symbols, walls="~", kinds={"~": 1}), Map.from_text("..~", walls="~", kinds={"~": 1})]:
        assert (door[2, 0], door.kind((2, 0))) == (False, 1)


@pytest.mark.parametrize("kind", [256, -1, 1.5, float("nan"), "water", None])
def test_a_bad_kind_is_refused(kind):
    grid = Map.open((2, 2))
    for call in [
        lambda: grid.set_kind((0, 0), kind),
        lambda: grid.paint_kinds((0, 0), [[1, kind]]),
        lambda: grid.profile(costs={kind: 2}),
        lambda: Map([[7]], kinds={7: kind}),
        lambda: Map.from_text(".", kinds={".": kind}),
    ]:
        with pytest.raises(ValueError, match="from 0 to 255"):
            call()
    assert not grid.to_kinds().any()


def test_a_profile_answers_as_a_map_built_for_it():
    rng = np.random.default_rng(1)
    kinds, costs = rng.integers(0, 6, (12, 12)), rng.integers(1, 4, (12, 12))
    grid = Map(costs=costs, kinds=kinds)
    profile = grid.profile(costs={1: None, 2: 3, 3: 0.5}, moves=4)
    for cell, kind in zip(rng.integers(0, 12, (20, 2)), rng.integers(0, 6, 20), strict=True):
        grid.set_kind(cell, kind)
        built = Map(costs=costs * np.array([1, np.inf, 3, 0.5, 1, 1])[grid.to_kinds()], moves=4)
        starts, goals = rng.integers(0, 12, (2, 8, 2))
        assert [it.cost for it in profile.find_many(starts, goals)] == [
            it.cost for it in built.find_many(starts, goals)
        ]
        assert np.array_equal(profile.field(goals).costs, built.field(goals).costs)
        assert (profile.region_count, profile.cost(cell)) == (built.region_count, built.cost(cell))


def test_a_profile_keeps_its_map_alive_and_has_its_own_index():
    frog = river().profile(costs={Ground.WATER: 0.5})
    gc.collect()
    search = frog.search((-2, 0), (2, 0))
    assert search.advance(1000).cost == 3.5
    assert frog.prepare() != "none"
    assert (frog.is_prepared, frog.map.is_prepared, frog.distance((-2, 0), (2, 0))) == (True, False, 3.5)
    frog.map[0, 0] = False
    assert (frog.is_prepared, frog.is_open((0, 0)), frog.distance((-2, 0), (2, 0))) == (True, False, 5.5)


def test_pickles_keep_kinds_profiles_sets_and_goals():
    grid = river()
    cat, cart = grid.profile(costs={1: None}), grid.profile(unit_size=(2, 1), costs={1: 2})
    grid.set_movement(moves=8)
    cart.prepare()
    items = CellSet([(2, 2), (-1, 0)])
    outcome = grid.find((-2, 2), items, within=1)
    grid, cat, cart, copy, outcome = pickle.loads(pickle.dumps((grid, cat, cart, items, outcome)))
    assert cat.map is cart.map is grid
    assert (copy, outcome.goal, grid.kind((0, 1)), cart.is_prepared) == (items, (-1, 0), 1, True)
    assert (cat.distance((-2, 0), (-1, 1)), cart.distance((-2, 0), (1, 0))) == (2, 5)
    assert not cat.is_connected((-2, 0), (2, 0))
    grid.set_kind((0, 0), 0)
    assert cat.is_connected((-2, 0), (2, 0))


def test_an_outcome_that_was_saved_without_a_goal_opens():
    _, state = Map.open((2, 2)).find((0, 0), (1, 0)).__reduce__()
    outcome = Outcome._unpickle(*state[:8])
    assert (outcome.cost, outcome.goal) == (1, None)


def test_a_cell_set_is_a_set():
    cells = CellSet(np.array([(5, 1), (-3, 1), (5, 1)]))
    assert (cells.add((0, 0)), cells.add([0, 0]), cells.remove((9, 9))) == (True, False, False)
    assert (list(cells), len(cells)) == ([(0, 0), (-3, 1), (5, 1)], 3)
    assert ((5, 1) in cells, (1, 5) in cells, cells.to_array().shape) == (True, False, (3, 2))
    with pytest.raises(ValueError, match="other cells have 2 coordinates"):
        cells.add((1, 2, 3))
    for cell in cells:
        cells.remove(cell)
    assert not cells


def test_arrays_of_any_layout_give_the_same_set():
    cells = np.array([(1, 0), (7, 2), (3, 5)])
    unaligned = np.frombuffer(b"\0" + cells.tobytes(), cells.dtype, offset=1).reshape(3, 2)
    typed = [cells.astype(dtype) for dtype in ["i4", "u1", ">i8", "f8"]]
    for array in [cells, np.asfortranarray(cells), cells[::-1], unaligned, *typed]:
        assert list(CellSet(array)) == [(1, 0), (7, 2), (3, 5)]
    with pytest.raises(ValueError, match="past the limit"):
        CellSet(np.array([(1 << 32, 0)]))


def test_goals_may_be_a_function():
    grid = Map.open((9, 9))
    for on in [grid, grid.profile(moves=4), World(lambda _: True)]:
        assert on.find((2, 0), lambda cell: cell[1] == 5).goal == (2, 5)
    assert grid.search((2, 0), lambda cell: np.bool_(cell[1] == 5)).advance(1000).cost == 5
    with pytest.raises(ZeroDivisionError):
        grid.find((0, 0), lambda _: 1 / 0)
    with pytest.raises(TypeError, match="true or false"):
        grid.find((0, 0), lambda _: "yes")
    with pytest.raises(ValueError, match="a range or field"):
        grid.field(lambda _: True)
    with pytest.raises(ValueError, match="a set of goals cannot be used with a batch"):
        grid.find_many([(0, 0)], CellSet([(1, 1)]))


def test_cells_to_avoid_come_in_any_form():
    grid = Map.open((3, 3), moves=4)
    for avoid in [[(1, 0)], {(1, 0)}, np.array([[1, 0]]), CellSet([(1, 0)])]:
        assert grid.distance((0, 0), (2, 0), avoid=avoid) == 4
        assert grid.find_many((0, 0), (2, 0), avoid=avoid, extra_costs={(1, 1): np.inf, (1, 2): 1})[0].cost == 7
        assert len(avoid) == 1
    assert grid.distance((0, 0), (2, 0), avoid=np.empty((0, 2), int), extra_costs={}) == 2
    with pytest.raises(ValueError, match="each cell of avoid"):
        grid.find((0, 0), (2, 0), avoid=(1, 0))


def test_a_paused_search_keeps_the_set_that_it_began_with():
    items = CellSet([(8, 0)])
    search = Map.open((9, 1)).search((0, 0), items)
    items.add((1, 0))
    assert search.advance(1000).goal == (8, 0)
