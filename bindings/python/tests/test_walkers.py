"""What Python adds to the shared scripts for walkers: arrays as chunks, and pickles."""

import pickle
from typing import Any

import numpy as np
import pytest

from gridleap import Map, World

STONE, LADDER, MUD = 1, 2, 3


def cliff() -> Any:
    """One chunk of kinds: a floor, and a cliff three high with a ladder at its foot."""
    blocks = np.zeros((8, 1, 8), np.uint8)
    blocks[:, :, 0] = blocks[4:, :, :4] = STONE
    blocks[3, 0, 1:4], blocks[1, 0, 1] = LADDER, MUD
    return blocks


CLIMB = ["step", "step", "climb", "climb", "climb", "step"]


def test_a_walker_and_its_actions_survive_pickling() -> None:
    level = Map(cliff(), walls=STONE, kinds=cliff(), walker={"ladders": [LADDER]})
    level, short = pickle.loads(pickle.dumps((level, level.profile(walker={"climb": 0}))))
    outcome = pickle.loads(pickle.dumps(level.find((0, 0, 1), (5, 0, 4))))
    assert outcome.actions == outcome.route.actions == CLIMB
    assert short.find((0, 0, 1), (5, 0, 4)).actions is None


def test_chunks_are_arrays_that_are_kept_until_they_change() -> None:
    chunks, asked = {(0, 0, 0): cliff()}, []

    def load(chunk: tuple[int, ...]) -> Any:
        asked.append(chunk)
        return chunks.get(chunk)

    world = World(load, chunk_size=(8, 1, 8), walls=STONE, costs={MUD: 3}, walker={"ladders": LADDER})
    for _ in range(2):
        outcome = world.find((0, 0, 1), (5, 0, 4))
        assert (outcome.actions, outcome.cost) == (CLIMB, pytest.approx(6 + 8**0.5))
    assert len(asked) == len(set(asked))
    assert world.find((0, 0, 1), (9, 0, 1)).reason == "goal-blocked"
    chunks[1, 0, 0] = cliff()
    world.mark_chunk_changed((1, 0, 0))
    assert "drop" in (world.find((0, 0, 1), (9, 0, 1)).actions or [])


def test_chunks_of_booleans_or_costs() -> None:
    assert World(lambda _: np.ones((4, 2), bool), chunk_size=(4, 2)).distance((0, 0), (-9, 0)) == 9
    assert World(lambda _: np.full((4, 2), 2.0), chunk_size=(4, 2), cheapest=2).distance((0, 0), (9, 0)) == 18


@pytest.mark.parametrize(
    ("chunk", "options", "cause"),
    [
        (np.ones((2, 4), bool), {}, r"the shape \(4, 2\), not \(2, 4\)"),
        (np.ones((4, 2), int), {}, "needs walkable, walls or costs"),
        (np.ones((4, 2), bool), {"walls": 1}, "kinds and not booleans"),
        (np.full((4, 2), 256), {"walls": 1}, "from 0 to 255"),
    ],
)
def test_a_bad_chunk_is_refused_by_name(chunk: Any, options: Any, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        World(lambda _: chunk, chunk_size=(4, 2), **options).find((0, 0), (9, 0))
