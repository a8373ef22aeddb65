"""Crowds, live and planned."""

import numpy as np
import pytest

from gridleap import Crowd, Map, World

BAY = ".....\n##.##"


def rest(crowd: Crowd) -> None:
    assert any(crowd.step() == 0 for _ in range(100))


def test_two_units_pass_by_a_bay() -> None:
    crowd = Crowd(Map.from_text(BAY, moves=4))
    west, east = crowd.add((0, 0)), crowd.add((4, 0))
    crowd.send([west, east], [(4, 0), (0, 0)])
    assert (crowd.positions, crowd.status(west), len(crowd)) == ([(0, 0), (4, 0)], "moving", 2)
    rest(crowd)
    assert (crowd.positions, crowd.status(west), crowd.unit_at((0, 0))) == ([(4, 0), (0, 0)], "arrived", east)
    crowd.remove(west)
    assert (crowd.positions, crowd.position(east), crowd.unit_at((4, 0))) == ([None, (0, 0)], (0, 0), None)
    assert [array.tolist() for array in crowd.to_arrays()] == [[1], [[0, 0]]]
    assert crowd.add((2, 1)) == west and crowd.nbytes > 0


def test_a_group_of_two_sizes_follows_edits() -> None:
    town = Map.open((12, 6))
    town.fill((6, 0), (6, 4), False)
    crowd = Crowd(town)
    small, large = crowd.add((0, 0)), crowd.add((0, 2), town.profile(unit_size=2))
    crowd.send(np.array([small, large]), (10, 1))
    rest(crowd)
    assert (crowd.status(small), crowd.status(large), crowd.position(large)) == ("arrived", "cut-off", (4, 1))
    town[6, 4] = True
    rest(crowd)
    assert crowd.status(large) == "arrived" and crowd.position(large)[0] > 6


def test_a_plan_has_timed_paths_or_a_reason() -> None:
    bay = Map.from_text(BAY, moves=4)
    plan = bay.profile().plan_crowd([(0, 0), (4, 0)], np.array([(4, 0), (0, 0)]), effort=1)
    assert (bool(plan), plan.cost, plan.lower_bound, plan.reason) == (True, 11, 8, None)
    assert [path[-1].tolist() for path in plan.paths] == [[4, 0], [0, 0]]
    bay[2, 1] = False
    plan = bay.plan_crowd([(0, 0), (4, 0)], [(4, 0), (0, 0)])
    assert (plan.solved, plan.cost, plan.paths, plan.reason) == (False, None, [], "impossible")


def test_bad_input_names_its_cause() -> None:
    bay = Map.from_text(BAY)
    crowd = Crowd(bay)
    crowd.add((0, 0))
    for error, words, call in [
        (ValueError, "taken by unit 0", lambda: crowd.add((0, 0))),
        (ValueError, "0,1 is a wall", lambda: bay.plan_crowd([(0, 1)], [(0, 0)])),
        (ValueError, "no unit 3", lambda: crowd.send(3, (1, 0))),
        (TypeError, "a unit must be", lambda: crowd.remove("first")),
        (IndexError, "off the map", lambda: crowd.send(0, (9, 0))),
        (RuntimeError, "another map", lambda: crowd.add((1, 0), bay.copy().profile())),
        (ValueError, "effort", lambda: bay.plan_crowd([(0, 0)], [(1, 0)], effort=-1)),
        (ValueError, "a crowd cannot be used with a world", lambda: Crowd(World(lambda _: True))),
    ]:
        with pytest.raises(error, match=words):
            call()
