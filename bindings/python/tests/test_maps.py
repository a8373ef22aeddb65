"""Making, editing and pickling maps."""

import copy
import json
import pickle
import subprocess
import sys
from enum import Enum, IntEnum

import numpy as np
import pytest

from gridleap import Map, World

RANDOM = np.random.default_rng(1)


@pytest.mark.parametrize("shape", [(7, 70), (4, 5, 6)])
@pytest.mark.parametrize(
    "view", [np.ascontiguousarray, np.asfortranarray, np.transpose, lambda a: a[::-1, ::2], lambda a: a.tolist()]
)
def test_a_position_is_an_index_in_any_memory_layout(shape, view):
    cells, costs = view(RANDOM.random(shape) < 0.7), view(RANDOM.uniform(1, 9, shape).astype(">f4"))
    grid = Map(cells, costs=costs)
    cells, costs = np.array(cells), np.array(costs)
    assert grid.shape == cells.shape
    assert all(grid[p] == cells[p] for p in np.ndindex(cells.shape))
    assert all(grid.cost(p) == costs[tuple(p)] for p in np.argwhere(cells))
    assert np.array_equal(grid.to_array(), cells)
    assert np.array_equal(grid.to_costs(), np.where(cells, costs, np.inf))


def test_values_need_a_legend():
    cells = np.array([[0, 1], [2, 0]])
    for ambiguous in [{}, {"costs": {2: 3}}]:
        with pytest.raises(ValueError, match="walkable="):
            Map(cells, **ambiguous)
    assert Map(cells, walkable=0).to_array().tolist() == [[True, False], [False, True]]
    assert Map(np.uint8([[255, 0]]), walls=-1).wall_count == 0
    assert Map(cells, walls={0, 2}).to_array().tolist() == [[False, True], [False, False]]
    assert Map(cells, walkable=0, costs={2: 0.5}).to_costs().tolist() == [[1, np.inf], [0.5, 1]]
    assert Map(cells, costs={0: 1, 1: 2, 2: 3}).to_costs().tolist() == [[1, 2], [3, 1]]
    assert Map(costs=cells + 1).to_costs().tolist() == [[1, 2], [3, 1]]
    assert Map(cells > 0, costs=cells).wall_count == 2
    assert Map(np.float32([[0.1, np.nan, 1]]), walls=[0.1, np.nan]).to_array().tolist() == [[False, False, True]]


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        ([[0, 1]], {"walkable": "0"}, "can match nothing"),
        ([[".", "S"]], {"walkable": ".S"}, "can match nothing"),
        (np.array([[".", "#"]], object), {"walls": "#X"}, "can match nothing"),
        ([[".", "#"]], {"walls": b"#X"}, "can match nothing"),
        ([[b".", b"#"]], {"walls": b"#X"}, "can match nothing"),
        (np.uint8([[46, 35]]), {"walls": b"#X"}, "can match nothing"),
        ([[0, 1]], {"walkable": 0, "walls": 1}, "not both"),
        ([[True, True]], {"costs": [[1], [1]]}, r"\(2, 1\).*\(1, 2\)"),
        ([[True, True]], {"costs": [[1, np.nan]]}, "cell 0,1 is NaN"),
        (None, {"costs": [[1, 0]]}, "cell 0,1 is 0"),
        (None, {}, "needs an array"),
        (np.ones((0, 3), bool), {}, "empty"),
        (["..#", "..."], {}, "from_text"),
        (np.ma.masked_equal([[0, 1]], 1), {"walkable": 0}, "masked"),
        ([[True]], {"diagonal": True}, "use one of moves, offsets"),
        ([[True]], {"moves": 5}, "use one of 4, 8"),
        ([[True]], {"offsets": range(10**12)}, "more than"),
        ([[True]], {"offsets": [(0.5, 1)]}, "0.5,1"),
    ],
)
def test_bad_maps_name_the_cause(cells, options, message):
    with pytest.raises(ValueError, match=message):
        Map(cells, **options)


class Tile(str, Enum):
    FLOOR, WALL, MUD = ".", "#", "~"


class Code(IntEnum):
    FLOOR, WALL, MUD = 0, 1, 2


class Plain(Enum):
    FLOOR, WALL, MUD = 0, 1, 2


@pytest.mark.parametrize("tiles", [Tile, Code, Plain])
def test_members_of_an_enum_stand_for_their_values(tiles):
    members, values = list(tiles), [member.value for member in tiles]
    costs = {tiles.MUD: 3}
    for row in [members, values, [values[0], *members[1:]]]:
        for cells in [[row], np.array([row], object)]:
            for legend in [{"walls": tiles.WALL}, {"walls": [values[1]]}, {"walkable": {tiles.FLOOR}}]:
                assert Map(cells, costs=costs, **legend).to_costs().tolist() == [[1, np.inf, 3]]
    for walls in [tiles.WALL, [tiles.WALL]]:
        grid = Map.from_text("".join(map(str, values)), walls=walls, costs=costs)
        assert grid.to_costs().T.tolist() == [[1, np.inf, 3]]


@pytest.mark.parametrize("walls", [b"#X", bytearray(b"#X"), [b"#"]])
def test_bytes_name_no_symbols_of_a_text(walls):
    with pytest.raises(ValueError, match="walls must be a string or a number"):
        Map.from_text(".#X", walls=walls)


def test_an_infinite_cost_is_a_wall():
    grid = Map(costs=np.float32([[1, np.inf, 2, 1, 1]]))
    grid.set_cost((0, 3), np.inf)
    grid.fill((0, 4), (0, 4), True, cost=np.inf)
    assert grid.to_array().tolist() == [[True, False, True, False, False]]
    assert np.array_equal(Map(costs=grid.to_costs()).to_costs(), grid.to_costs())
    assert Map([[0, 1]], costs={0: 1, 1: np.inf}).wall_count == 1
    assert not Map.open((3, 1)).find((0, 0), (2, 0), step_rule=lambda a, b: np.inf)
    assert not World(lambda p: np.inf if p[0] else 1, bounds=[(0, 0), (1, 0)]).find((0, 0), (1, 0))
    with pytest.raises(ValueError, match="-inf"):
        Map(costs=[[-np.inf]])


def test_a_float32_s_least_cost_is_the_least_cost():
    least = np.float32(0.01)
    grid = Map(costs=np.full((3, 1), least))
    grid.set_cost((1, 0), least)
    grid.add_portal((0, 0), (2, 0), least)
    assert (grid.to_costs().tolist(), grid.portals()[0][2]) == ([[0.01]] * 3, 0.01)
    assert World(lambda p: least, cheapest=least).distance((0, 0), (1, 0)) == 0.01


def test_unaligned_arrays_are_read():
    costs = np.frombuffer(b"\0" + np.float64([1, 2, 3, 4]).tobytes(), offset=1).reshape(2, 2)
    for view in [costs, costs.T]:
        assert not view.flags.aligned
        assert np.array_equal(Map(costs=view).to_costs(), view)
        grid = Map.open((2, 2))
        grid.paint((0, 0), costs=view)
        assert np.array_equal(grid.to_costs(), view)


def test_a_door_keeps_its_cost_through_a_pickle():
    grid = Map.open((3, 1), origin=(-4, 2))
    grid.set_cost((-3, 2), 5)
    grid[-3, 2] = False
    for other in [pickle.loads(pickle.dumps(grid)), grid.copy(), grid]:
        assert other.cost((-3, 2)) is None
        other[-3, 2] = True
        assert other.cost((-3, 2)) == 5


def test_edits_take_effect_and_a_failed_one_changes_nothing():
    grid = Map.open((4, 3), moves=4, origin=(-1, -1))
    grid[0, -1] = np.False_
    grid.fill((0, 0), (1, 0), True, cost=2)
    grid.paint((1, 1), [[7], [0]], walls=7, costs={0: 4})
    before, revision = grid.to_costs(), grid.revision
    assert before.T.tolist() == [[1, np.inf, 1, 1], [1, 2, 2, 1], [1, 1, np.inf, 4]]
    assert grid.find((-1, -1), (1, -1)).cost == 6
    for error, edit in [
        (TypeError, lambda: grid.__setitem__((0, 0), 1)),
        (ValueError, lambda: grid.set_cost((0, 0), -1)),
        (ValueError, lambda: grid.paint((0, 0), costs=[[3, 0]])),
        (IndexError, lambda: grid.paint((2, 1), np.zeros((2, 2), bool))),
        (ValueError, lambda: grid.set_edge((0, 0), (2, 0), "wall")),
        (ValueError, lambda: grid.set_movement(moves=26)),
    ]:
        with pytest.raises(error):
            edit()
    assert np.array_equal(grid.to_costs(), before)
    assert grid.revision == revision
    assert not grid.is_open((9, 9))


def test_a_pickle_keeps_what_was_changed_later():
    grid = Map.from_text("S..\n.#E", origin=(5, 5), corners="cut")
    grid.set_movement(offsets=np.array([(1, 0), (0, 1), (-1, 0)]))
    grid.wrap = "x"
    grid.set_edge((5, 5), (5, 6), "one-way")
    grid.add_portal((5, 5), (6, 5), 3)
    for other in [pickle.loads(pickle.dumps(grid)), copy.deepcopy(grid)]:
        assert (other.starts, other.goals, other.origin, other.wrap) == ([(5, 5)], [(7, 6)], (5, 5), "x")
        assert (other.edges(), other.portals()) == ([((5, 5), (5, 6), "one-way")], [((5, 5), (6, 5), 3)])
        assert other.find((5, 5), (7, 6)).cost == 2
        assert not other.is_connected((7, 6), (5, 5))


@pytest.mark.parametrize(("orientation", "options", "cost"), [("hexagonal", {}, 2), ("staggered", {"moves": 4}, 2)])
def test_a_file_keeps_its_shape_through_a_pickle(tmp_path, orientation, options, cost):
    layer = {"type": "tilelayer", "name": "Walls", "width": 3, "height": 3, "data": [0] * 8 + [1]}
    tiled = {"orientation": orientation, "staggeraxis": "y", "staggerindex": "odd", "width": 3, "height": 3}
    (tmp_path / "level.tmj").write_text(json.dumps(tiled | {"layers": [layer], "tilesets": []}))
    grid = pickle.loads(pickle.dumps(Map.load(tmp_path / "level.tmj", layer="Walls", **options)))
    assert (grid.wall_count, grid.find((0, 0), (1, 2)).cost) == (1, cost)


def test_file_errors_are_ordinary(tmp_path):
    with pytest.raises(FileNotFoundError):
        Map.load(tmp_path / "none.txt")
    with pytest.raises(ValueError, match=r"line 1.*walkable="):
        Map.from_text(".?")


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits on memory")
@pytest.mark.parametrize(
    "call",
    [
        "Map.open((10**5, 10**5))",
        "Map.open((2**32 + 1, 1))",
        "Map(np.broadcast_to(7, (10**5, 10**5)), walkable=7)",
        "Map(costs=np.broadcast_to(2.0, (2000, 2000, 2000)))",
        "Map.open((2, 2), origin=(2**40, 0))",
        "World(lambda p: True).find((0, 0), (10**12, 0))",
        "World(lambda p: True, bounds=[(0, 0), (10**6, 10**6)]).range((0, 0), 1).costs",
    ],
)
def test_input_past_the_limits_is_refused_at_once(call):
    setup = "import numpy as np, resource as r; from gridleap import *; "
    cap = "r.setrlimit(r.RLIMIT_AS, (int(open('/proc/self/statm').read().split()[0]) * 4096 + 2**28,) * 2); "
    run = subprocess.run([sys.executable, "-c", setup + cap + call], capture_output=True, text=True, timeout=60)
    assert run.stderr.splitlines()[-1].startswith("ValueError: ")
    assert "past the limit" in run.stderr
