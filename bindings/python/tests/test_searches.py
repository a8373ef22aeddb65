"""Queries, callbacks, threads and processes."""

import gc
import multiprocessing
import sys
import threading
import weakref
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

from gridleap import Events, Map, World

RANDOM = np.random.default_rng(2)
CELLS = RANDOM.random((90, 70)) < 0.8
STARTS, GOALS = RANDOM.choice(np.argwhere(CELLS), (2, 60))


def summary(outcome):
    return outcome.status, outcome.cost, None if outcome.path is None else outcome.path.tolist()


def test_positions_come_in_any_sequence():
    grid = Map.open((5, 5))
    for goal in [(3, 0), [3.0, 0], np.array([3, 0], np.uint8), (np.int64(3), 0), {(3, 0)}, ((4, 4), (3, 0))]:
        assert grid.find(np.zeros(2, int), goal).cost == 3
    for bad in [3, "ab", {3, 0}, None, (1, None)]:
        with pytest.raises(TypeError, match="must be a position"):
            grid.find((0, 0), bad)
    with pytest.raises(IndexError, match="the goal -1,0 is off the map"):
        grid.find((0, 0), (-1, 0))
    assert grid.find((0, 0), []).reason == "no-goals"


def test_only_a_whole_path_is_true():
    grid = Map.from_text(".....#.")
    nearest = grid.find((0, 0), (6, 0), nearest=True)
    assert (bool(nearest), nearest.cost, nearest.partial) == (False, 4, None)
    limit = grid.find((0, 0), (4, 0), nearest=True, algorithm="astar", max_expansions=2)
    assert (bool(limit), limit.status, limit.path, limit.partial[0].tolist()) == (False, "limit", None, [0, 0])


def test_paths_can_be_checked_after_edits():
    grid = Map.open((6, 3))
    outcome = grid.find((0, 0), (5, 0), smooth=True)
    assert (len(outcome.waypoints()), len(outcome.cells()), outcome.length) == (2, 6, 5)
    assert grid.price(outcome) == 5
    grid[2, 0] = False
    assert not grid.is_path_open(outcome)
    assert not grid.line_of_sight((0, 0), (5, 0))


def test_only_walls_ahead_block_the_rest_of_a_path():
    grid = Map.open((9, 1))
    outcome = grid.find((0, 0), (8, 0))
    assert len(outcome.path) == 9
    grid[1, 0] = False
    grid.set_cost((7, 0), 3)
    rest = grid.rest_of(outcome, 5)
    assert summary(rest) == ("found", 5, [[5, 0], [6, 0], [7, 0], [8, 0]])
    assert not rest.shortest
    assert grid.rest_of(outcome, 5, step_rule=lambda *_: False) is None
    grid[7, 0] = False
    assert grid.rest_of(outcome, 5) is None
    with pytest.raises(ValueError, match="9 steps were walked, but the path has 8"):
        grid.rest_of(outcome, 9)
    with pytest.raises(ValueError, match="walked"):
        grid.rest_of(outcome, -1)
    nearest = grid.find((2, 0), (8, 0), nearest=True)
    assert summary(grid.rest_of(nearest, 3)) == ("nearest", 1, [[5, 0], [6, 0]])


def test_interleaved_slices_give_the_blocking_paths():
    grid = Map(CELLS)
    searches = [grid.search(start, goal) for start, goal in zip(STARTS, GOALS, strict=True)]
    while None in [search.advance(3) for search in searches]:
        pass
    assert [summary(search.outcome) for search in searches] == [summary(o) for o in map(grid.find, STARTS, GOALS)]


def test_events_come_by_the_slice():
    search = Map.open((9, 1)).search((0, 0), (8, 0), algorithm="astar", observe=True)
    closed = []
    while search.outcome is None:
        search.advance(2)
        assert 0 < len(search.events) < 8
        assert np.allclose(search.events.f, 8)
        closed += search.events.cells[search.events.kinds == Events.CLOSED, 0].tolist()
    assert closed == list(range(9))


@pytest.mark.parametrize("shape", [(40, 30), (6, 5, 4)])
def test_a_field_s_arrays_agree_with_its_answers(shape):
    cells = RANDOM.random(shape) < 0.8
    field = Map(cells, origin=[-2] * len(shape)).field(np.argwhere(cells)[:2] - 2)
    assert field.flow.shape == (*shape, len(shape))
    for index in np.ndindex(shape):
        cell = np.array(index) - 2
        assert field.costs[index] == (field.cost(cell) if cell in field else np.inf)
        assert tuple(cell + field.flow[index]) == (field.next(cell) or tuple(cell))


def test_nothing_answers_for_another_way_of_moving():
    grid = Map.open((9, 9))
    search, field = grid.search((0, 0), (8, 8)), grid.field((0, 0))
    assert field.costs[1, 0] == 1
    grid.set_movement(moves=4)
    for stale in [lambda: search.advance(1), lambda: field.costs, lambda: field.next((1, 1)), lambda: (1, 1) in field]:
        with pytest.raises(RuntimeError, match="another"):
            stale()


def test_functions_steer_a_search():
    grid = Map.open((4, 2), move_lists=[[(1, 0)], [(0, 1)]])
    assert grid.find((0, 0), (3, 1), choose_moves=lambda p: int(p == (1, 0))).path[2].tolist() == [1, 1]
    grid = Map.open((4, 1))
    assert grid.find((0, 0), (3, 0), step_rule=lambda a, b: np.float32(0.5)).cost == 4.5
    assert not grid.find((0, 0), (3, 0), step_rule=lambda a, b: np.bool_(b[0] != 2))
    assert not grid.find((0, 0), (3, 0), heuristic=lambda a, b: 0).shortest
    assert grid.field((3, 0), step_rule=lambda a, b: 1).path((0, 0)).shape == (4, 2)
    assert World(lambda p: 0.5, cheapest=0.5).find((0, 0), (-4, 0)).cost == 2
    with pytest.raises(ValueError, match="cheapest"):
        World(lambda p: 0.5).find((0, 0), (4, 0))
    with pytest.raises(TypeError, match="must return"):
        grid.find((0, 0), (3, 0), step_rule=lambda a, b: "yes")
    with pytest.raises(TypeError, match="must be a function"):
        grid.find((0, 0), (3, 0), step_rule=True)
    with pytest.raises(ValueError, match="unknown option"):
        grid.field((0, 0), heuristic=lambda a, b: 0)


@pytest.mark.parametrize("error", [KeyError("mine"), KeyboardInterrupt()])
def test_a_function_s_exception_reaches_the_caller(error):
    def fail(*_):
        raise error

    grid = Map.open((4, 4))
    for call in [
        lambda: grid.find((0, 0), (3, 3), step_rule=fail),
        lambda: grid.search((0, 0), (3, 3), heuristic=fail).advance(9),
        lambda: World(fail).range((0, 0), 3),
    ]:
        with pytest.raises(type(error)) as raised:
            call()
        assert raised.value is error
    grid[1, 0] = False
    assert grid.find((0, 0), (0, 3)).cost == 3


def test_a_function_may_search_while_another_thread_waits_to_edit():
    grid = Map.open((4, 2))
    editor = threading.Thread(target=grid.set_cost, args=[(1, 0), 5])

    def rule(a, b):
        if editor.ident is None:
            editor.start()
            editor.join(0.05)
        return bool(grid.find(a, b))

    assert grid.find((0, 0), (3, 0), step_rule=rule).cost == 3
    editor.join()
    assert grid.cost((1, 0)) == 5
    with pytest.raises(RuntimeError, match="cannot change"):
        grid.find((0, 0), (3, 0), step_rule=lambda a, b: grid.set_cost(a, 2))


def test_a_game_that_owns_its_world_is_collected():
    class Game:
        def is_open(self, *_):
            return True

    game = Game()
    game.world = World(game.is_open)
    game.reach = game.world.range((0, 0), 2, step_rule=game.is_open)
    game.search = game.world.search((0, 0), (9, 9), step_rule=game.is_open)
    watch = weakref.ref(game)
    del game
    gc.collect()
    assert watch() is None


def test_a_search_lets_other_threads_run():
    grid, ran = Map.open((300, 300)), []
    gate = threading.Lock()
    gate.acquire()
    other = threading.Thread(target=lambda: gate.acquire() and ran.append(True))
    interval = sys.getswitchinterval()
    # The other thread can now take the GIL only if it is given up.
    sys.setswitchinterval(1000)
    try:
        other.start()
        gate.release()
        assert any(grid.find((0, 0), (299, 299), algorithm="dijkstra") and ran for _ in range(500))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_threads_search_while_one_edits():
    grid = Map.open((60, 3), moves=4)
    with ThreadPoolExecutor(3) as pool:
        costs = pool.map(lambda _: grid.find((0, 1), (59, 1)).cost, range(2000))
        for turn in range(2000):
            grid[30, 1] = turn % 2 == 0
        assert set(costs) <= {59, 61}


def test_batches_match_single_searches():
    grid = Map(CELLS)
    singly = [summary(grid.find(start, goal, nearest=True)) for start, goal in zip(STARTS, GOALS, strict=True)]
    for threads in [None, 1, 3]:
        assert list(map(summary, grid.find_many(STARTS, GOALS, threads=threads, nearest=True))) == singly
    assert len(grid.find_many(STARTS, GOALS[0])) == len(grid.find_many(STARTS[0], GOALS)) == 60
    assert grid.find_many([], []) == []
    with pytest.raises(ValueError, match="60 starts but 2 goals"):
        grid.find_many(STARTS, GOALS[:2])


def test_an_index_can_be_built_in_slices_between_edits():
    grid, fractions, slices = Map(np.ones((30, 30), bool)), [], 0
    grid.fill((20, 10), (22, 12), False)
    while not grid.prepare_slice(1000, progress=fractions.append):
        grid[5, min(slices, 28)] = False
        slices += 1
    assert (slices > 1, grid.is_prepared, fractions[-1]) == (True, True, 1)
    for column in range(29):
        grid[5, column] = False
    fresh = Map(np.array([[grid.is_open((a, b)) for b in range(30)] for a in range(30)]))
    assert (grid.is_index_stale, grid.distance((0, 0), (9, 0))) == (True, pytest.approx(fresh.distance((0, 0), (9, 0))))
    assert (grid.prepare_slice(10**9), grid.is_index_stale) == (True, False)
    with pytest.raises(ValueError, match="the budget"):
        grid.prepare_slice(-1)


def test_an_index_keeps_costs_and_outlives_edits():
    grid, reports = Map(CELLS), []
    costs = [outcome.cost for outcome in grid.find_many(STARTS, GOALS)]
    assert grid.prepare(progress=lambda done: reports.append((done, threading.current_thread()))) == "labels"
    assert reports[-1] == (1, threading.current_thread())
    assert (grid.is_prepared, grid.index_nbytes > 0) == (True, True)
    assert list(map(grid.distance, STARTS, GOALS)) == pytest.approx(costs)
    grid[STARTS[0]] = False
    assert grid.is_prepared
    assert grid.prepare(max_bytes=10) == "none"
    with pytest.raises(RuntimeError, match="being prepared"):
        grid.prepare(progress=lambda done: grid.shape)
    assert grid.find(GOALS[0], GOALS[0])


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_process_pools_work_after_a_batch(method):
    grid = Map(CELLS)
    here = grid.find_many(STARTS, GOALS)
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        there = pool.submit(grid.find_many, STARTS, GOALS).result(timeout=60)
    assert list(map(summary, there)) == list(map(summary, here))
    assert all(grid.is_path_open(outcome) for outcome in there if outcome)
