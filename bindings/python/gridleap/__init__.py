"""Fast, exact grid pathfinding for games, on squares, hexes and voxels, with any way of moving.

>>> import gridleap
>>> gridleap.Map([[True, True], [False, True]]).find((0, 0), (1, 1)).path.tolist()
[[0, 0], [0, 1], [1, 1]]

A position ``p`` always means ``array[p]``, so an array's first axis is x.
"""

from gridleap._native import (
    CellSet,
    Crowd,
    Events,
    Field,
    Grid,
    Map,
    MapView,
    Outcome,
    Path,
    Plan,
    Profile,
    Search,
    World,
    __version__,
)

__all__ = [
    "CellSet",
    "Crowd",
    "Events",
    "Field",
    "Grid",
    "Map",
    "MapView",
    "Outcome",
    "Path",
    "Plan",
    "Profile",
    "Search",
    "World",
    "__version__",
]
