"""A colony on three floors, where 200 pawns carry the nearest item to a store while walls go up and doors lock.

python examples/colony.py [--watch] [--seed 1] [--size 250] [--ticks 300]
"""

import argparse
import itertools
import random
import time
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

import gridleap

Cell = tuple[int, ...]

SOIL, MUD, PAVING, DOOR, STAIRS, WALL = range(6)
SYMBOLS = " ~.+>#"
FLOORS, PLOT, PAWNS, CELLS_PER_ITEM = 3, 25, 200, 400
# Each creature's symbol, the side of its body, and what the ground costs it. Dogs cannot open doors.
CREATURES: list[tuple[str, int, dict[int, float | None]]] = [
    ("@", 1, {MUD: 3, PAVING: 0.7, DOOR: 2}),
    ("d", 1, {MUD: 1.5, DOOR: None}),
    ("O", 2, {MUD: 5, PAVING: 0.8, DOOR: 3}),
]


def make_tiles(size: int, rng: random.Random) -> NDArray[np.uint8]:
    """Lays out roads and houses on muddy ground, with corridors and rooms dug into the rock below."""
    tiles = np.full((size, size, FLOORS), WALL, np.uint8)
    tiles[:, :, 0] = SOIL
    for _ in range(size * size // 200):
        x, y = rng.randrange(size), rng.randrange(size)
        tiles[x : x + rng.randint(2, 9), y : y + rng.randint(2, 9), 0] = rng.choice([MUD, MUD, MUD, WALL])
    corners = range(0, size - PLOT + 1, PLOT)
    for x, y, z in itertools.product(corners, corners, range(FLOORS)):
        plot = tiles[x : x + PLOT, y : y + PLOT, z]
        plot[:2, :] = plot[:, :2] = PAVING
        if rng.random() < 0.6:
            house = plot[2:21, 2:21]
            house[:] = PAVING
            house[::9, :] = house[:, ::9] = WALL
            house[4:6, :10:9] = house[13:15, 9] = house[9, 4:6] = DOOR
    for x, y in itertools.product(corners[::2], corners[::2]):
        tiles[x, y, :] = STAIRS
    return tiles


@dataclass
class Pawn:
    symbol: str
    size: int
    costs: dict[int, float | None]
    profile: gridleap.Profile
    at: Cell
    carrying: bool = False
    errand: gridleap.Outcome | None = None
    steps: list[list[int]] = field(default_factory=list)
    walked: int = 0

    def body(self, at: Cell | None = None) -> list[Cell]:
        x, y, z = at or self.at
        return [(x + dx, y + dy, z) for dx in range(self.size) for dy in range(self.size)]


class Colony:
    def __init__(self, size: int, seed: int) -> None:
        self.rng = random.Random(seed)
        self.tiles = make_tiles(size, self.rng)
        self.map = gridleap.Map(self.tiles != WALL, kinds=self.tiles, moves=8)
        for x, y in np.argwhere(self.tiles[:, :, 0] == STAIRS):
            for upper, lower in itertools.pairwise((x, y, z) for z in range(FLOORS)):
                self.map.add_portal(upper, lower, 3)
                self.map.add_portal(lower, upper, 3)
        self.doors = [tuple(door) for door in np.argwhere(self.tiles == DOOR).tolist()]
        self.locked: set[Cell] = set()

        roads = [(x, y, 0) for x in range(0, size - 1, PLOT) for y in range(size - PLOT)]
        self.stores = gridleap.CellSet(self.rng.sample(roads, size * size // 5000 + 1))
        self.items = gridleap.CellSet(self.open_cell() for _ in range(self.tiles.size // CELLS_PER_ITEM))
        self.fetched = dict.fromkeys((symbol for symbol, _, _ in CREATURES), 0)

        self.pawns: list[Pawn] = []
        for (symbol, side, costs), share in zip(CREATURES, (0.7, 0.2, 0.1), strict=True):
            profile = self.map.profile(costs=costs, unit_size=side)
            profile.warm_up()
            self.pawns += [Pawn(symbol, side, costs, profile, at) for at in self.rng.sample(roads, int(PAWNS * share))]

    def open_cell(self) -> Cell:
        while self.tiles[cell := tuple(self.rng.randrange(side) for side in self.tiles.shape)] > PAVING:
            pass
        return cell

    def choose_edits(self) -> list[tuple[Cell, bool]]:
        """Raises a piece of wall and locks or unlocks a door, where nobody stands."""
        taken = {cell for pawn in self.pawns for cell in pawn.body()}
        x, y, z = self.open_cell()
        row = [(x + dx, y, z) for dx in range(3) if x + dx < len(self.tiles) and self.tiles[x + dx, y, z] <= PAVING]
        walls = [cell for cell in row if not (cell in taken or cell in self.stores or cell in self.items)]
        for cell in walls:
            self.tiles[cell] = WALL
        doors = {self.rng.choice(self.doors)} - taken
        self.locked ^= doors
        return [(cell, False) for cell in walls] + [(door, door not in self.locked) for door in doors]

    def find_paths(self, edits: list[tuple[Cell, bool]]) -> None:
        """All of a tick's pathfinding."""
        for cell, is_open in edits:
            self.map.set_open(cell, is_open)
        for pawn in self.pawns:
            if pawn.errand and pawn.profile.is_path_open(pawn.errand, pawn.walked):
                continue
            if pawn.errand and pawn.errand.goal and not pawn.carrying:
                self.items.add(pawn.errand.goal)  # Its way is blocked, so it gives up its claim.
            # Within half a cell means that any part of the body covers the goal, so an ox can reach one beside a wall.
            pawn.errand = pawn.profile.find(pawn.at, self.stores if pawn.carrying else self.items, within=0.5)
            if pawn.errand.goal and pawn.errand.path is not None:
                pawn.steps, pawn.walked = pawn.errand.path.tolist(), 0
                if not pawn.carrying:
                    self.items.remove(pawn.errand.goal)

    def walk(self, pawn: Pawn) -> None:
        if not pawn.errand:
            return
        if pawn.walked + 1 < len(pawn.steps):
            pawn.walked += 1
            before, pawn.at = pawn.at, tuple(pawn.steps[pawn.walked])
            self.check_step(pawn, before)
            return
        assert pawn.errand.goal in pawn.body(), "a pawn stopped short"
        if pawn.carrying:
            self.fetched[pawn.symbol] += 1
        else:
            self.items.add(self.open_cell())
        pawn.carrying, pawn.errand = not pawn.carrying, None

    def check_step(self, pawn: Pawn, before: Cell) -> None:
        """Judges a step, and the corners that it passes, by the game's own tiles, without asking gridleap."""
        assert max(abs(a - b) for a, b in zip(before, pawn.at, strict=True)) == 1, "a pawn jumped"
        assert before[2] == pawn.at[2] or self.tiles[before] == self.tiles[pawn.at] == STAIRS, "a pawn left its floor"
        x, y, z = pawn.at
        for cell in pawn.body() + pawn.body((before[0], y, z)) + pawn.body((x, before[1], z)):
            assert self.tiles[cell] != WALL, "a pawn walked into a wall"
            assert cell not in self.locked, "a pawn walked through a locked door"
            assert pawn.costs.get(self.tiles[cell], 1) is not None, "a dog opened a door"

    def draw(self) -> str:
        """Shows one corner of each floor, side by side."""
        marks = dict.fromkeys(self.locked, "X") | dict.fromkeys(self.items, "*") | dict.fromkeys(self.stores, "S")
        marks |= {cell: pawn.symbol for pawn in self.pawns for cell in pawn.body()}

        def row(y: int, z: int) -> str:
            return "".join(marks.get((x, y, z), SYMBOLS[self.tiles[x, y, z]]) for x in range(PLOT + 7))

        return "\n".join("  ".join(row(y, z) for z in range(FLOORS)) for y in range(PLOT + 2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--watch", action="store_true", help="draw every tick")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=250, help="the cells along each side")
    parser.add_argument("--ticks", type=int, default=300)
    arguments = parser.parse_args()

    colony = Colony(arguments.size, arguments.seed)
    times = []
    for _ in range(arguments.ticks):
        edits = colony.choose_edits()
        began = time.perf_counter()
        colony.find_paths(edits)
        times.append(1000 * (time.perf_counter() - began))
        for pawn in colony.pawns:
            colony.walk(pawn)
        if arguments.watch:
            print("\x1b[H\x1b[J" + colony.draw())
            time.sleep(0.1)

    print(colony.draw())
    print("@ colonist  d dog  O ox  * item  S store  + door  X locked  > stairs  ~ mud  . paving")
    print("Items fetched:", ", ".join(f"{count} by {symbol}" for symbol, count in colony.fetched.items()))
    print(f"Pathfinding took {np.mean(times):.2f} ms a tick on average, and {max(times):.2f} ms at worst.")
    assert all(colony.fetched.values()), "one kind of creature fetched nothing"


if __name__ == "__main__":
    main()
