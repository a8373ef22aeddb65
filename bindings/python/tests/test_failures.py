"""A call that is stopped, or that runs out of memory, leaves its map usable."""

import signal
import subprocess
import sys
import time

import numpy as np
import pytest

from gridleap import Map

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's timers and limits on memory")

SIDE = 3000
START, GOAL = (0, 0), (SIDE - 1, SIDE - 1)


@pytest.fixture(scope="module")
def large():
    cells = np.random.default_rng(4).random((SIDE, SIDE)) < 0.8
    cells[:9, :9] = cells[-9:, -9:] = True
    grid = Map(cells)
    grid.warm_up()
    return grid


def delay_of(call):
    """The processor time that the busiest thread could have had from Ctrl-C until the call stops."""
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    began = time.perf_counter(), time.process_time()
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    return min(time.perf_counter() - began[0], time.process_time() - began[1]) - 0.1


@pytest.mark.parametrize(
    "call",
    [
        lambda grid: grid.find(START, GOAL, algorithm="dijkstra", exhaustive=True),
        lambda grid: grid.search(START, GOAL, algorithm="dijkstra", exhaustive=True).advance(10**9),
        lambda grid: grid.find_many([START] * 50, GOAL, algorithm="dijkstra", max_expansions=10**6),
        lambda grid: grid.find_many([START] * 20_000, (40, 40), algorithm="dijkstra", within=5),
        lambda grid: grid.find_many([START] * 20_000, (40, 40), algorithm="dijkstra", within=5, threads=1),
        lambda grid: grid.field(GOAL),
        lambda grid: grid.prepare(),
    ],
    ids=["find", "advance", "long batch", "short batch", "one thread", "field", "prepare"],
)
def test_ctrl_c_stops_a_long_call(large, call):
    assert delay_of(lambda: call(large)) < 0.1
    large[1, 1] = large[1, 1]
    assert large.find(START, (8, 0)).cost == 8


def test_a_progress_that_raises_stops_prepare(large):
    raised = []

    def progress(done):
        raised.append((time.perf_counter(), time.process_time()))
        raise KeyError(done)

    with pytest.raises(KeyError):
        large.prepare(progress=progress)
    [(clock, processor)] = raised
    assert min(time.perf_counter() - clock, time.process_time() - processor) < 0.1
    assert (large.is_prepared, large.find(START, (8, 0)).cost) == (False, 8)


def test_callbacks_cannot_nest_without_end():
    grid = Map.open((2, 1))

    def rule(a, b):
        return bool(grid.find(a, b, step_rule=rule))

    with pytest.raises(RuntimeError, match="inside each other"):
        rule((0, 0), (1, 0))
    grid[1, 0] = False


SHORT_OF_MEMORY = """
import pickle, resource, numpy as np
from gridleap import Map
grid, room = Map.open((4096, 4096)), 2**20
{setup}
used = int(open("/proc/self/statm").read().split()[0]) * 4096
resource.setrlimit(resource.RLIMIT_AS, (used + room, resource.RLIM_INFINITY))
try:
    kept = [{call} for _ in range(1000)]
except MemoryError:
    print("refused")
resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
grid[1, 0] = False
print(grid.wall_count, grid.find((0, 0), (2, 0)).cost)
"""


@pytest.mark.parametrize(
    ("setup", "call"),
    [
        ("", "grid.field((0, 0))"),
        ("", "grid.find((0, 0), (4095, 4095), algorithm='dijkstra')"),
        ("", "grid.copy()"),
        ("", "grid.warm_up()"),
        ("grid.set_cost((9, 9), 2); room *= 16", "grid.prepare(threads=1)"),
        ("", "grid.to_costs()"),
        ("", "pickle.dumps(grid)"),
        ("", "Map.open((16384, 16384))"),
        ("", "grid.fill((9, 9), (4000, 4000), True, cost=2)"),
        ("saved = pickle.dumps(grid)", "pickle.loads(saved)"),
        ("reach = grid.range((0, 0), 1500)", "reach.reached()"),
        ("way = Map.open((2**22, 1)).find((0, 0), (2**22 - 1, 0))", "way.cells()"),
        ("search = grid.search((0, 0), (4095, 4095), algorithm='dijkstra', observe=True)", "search.advance(10**6)"),
        ("starts = [(0, 0)] * 10**6", "grid.find_many(starts, (1, 0))"),
    ],
)
def test_running_out_of_memory_is_an_error(setup, call):
    program = SHORT_OF_MEMORY.format(setup=setup, call=call)
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=120)
    assert run.stdout == "refused\n1 4.0\n", run.stderr
