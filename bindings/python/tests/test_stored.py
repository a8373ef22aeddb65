"""What users have stored opens, whole, in every later release."""

import pickle
from pathlib import Path

import pytest

from gridleap import Map, Outcome

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize("file", sorted(STORED.glob("*.pickle")), ids=lambda file: file.stem)
def test_stored_pickles_open(file):
    stored = pickle.loads(file.read_bytes())
    grid, hexes, outcome, smooth = (stored[key] for key in ["map", "hexes", "outcome", "smooth"])
    inf = float("inf")
    assert grid.to_costs().T.tolist() == [[1, 1, 3, 1, 1], [1, inf, 3, 1, 1], [1] * 5]
    assert (grid.origin, grid.wrap, grid.starts, grid.goals) == ((-2, 1), "y", [(-2, 1)], [(2, 2)])
    assert (grid.edges(), grid.portals()) == ([((1, 2), (2, 2), "wall")], [((-2, 3), (2, 3), 1.5)])
    assert (grid.distance((-2, 1), (2, 2)), grid.distance((1, 1), (2, 3))) == (3.5, 2)
    assert (hexes.is_prepared, hexes.find((0, 1), (3, 1)).cost) == (True, 4)
    assert (outcome.path.tolist(), outcome.cost, grid.price(outcome)) == ([[-2, 1], [-2, 3], [2, 3], [2, 2]], 3.5, 3.5)
    assert (smooth.path.tolist(), smooth.cost) == ([[0, 0], [2, 0], [3, 2]], pytest.approx(4.236, abs=1e-3))


def test_the_first_release_s_reasons_become_names():
    outcome = Outcome._unpickle("unreachable", [], "the goal is cut off from the start", "regions", True, 0, 2)
    assert (outcome.reason, pickle.loads(pickle.dumps(outcome)).reason) == ("cut-off", "cut-off")


def test_the_first_release_s_voxel_paths_keep_their_third_axis():
    words = [0, 1, 1, 0, 1072693248, 0, 1072693248, 0, 1072693248, 0, 0, 0, 0, 1, 0, 0, 1]
    assert Outcome._unpickle("found", words, None, "grid", True, 2, 3).path.tolist() == [[0, 0, 0], [1, 0, 0]]


def test_later_and_damaged_pickles_are_refused():
    grid = Map(costs=[[1, 2], [3, 4]])
    restore, (state,) = grid.__reduce__()
    with pytest.raises(ValueError, match="later version"):
        restore(state | {"version": state["version"] + 1})
    for part in ["open", "costs"]:
        with pytest.raises(ValueError, match="lost some"):
            restore(state | {part: state[part][:-1]})
    restore, state = grid.find((0, 0), (1, 1)).__reduce__()
    with pytest.raises(ValueError, match="later version"):
        restore(*state[:7], state[7] + 1, *state[8:])


def test_paths_pickle():
    path = Map.open((4, 3, 2)).find((0, 0, 0), (3, 1, 1), smooth=True).route
    assert pickle.loads(pickle.dumps(path)) == path != path.reversed()
