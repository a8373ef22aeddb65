"""Draws a map and a recipe's results as SVG. A result's type decides how it is drawn."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

import numpy as np

from gridleap import CellSet, Field, Map, Outcome

Position = Iterable[float]

CELL = 24
MARGIN = 8
KEY_HEIGHT = 26
LETTER_WIDTH = 8
# The picture has its own paper, so that it reads the same on a light page and a dark one.
PAPER, FLOOR, WALL, DEAR, CHEAP = "#e9e7e1", "#fbfaf7", "#474c57", "#c9b8a3", "#d3dde6"
INKS = ("#1f6fd0", "#d6402b", "#1b8a4b")
TINTS = ("#e39a1c", "#6f8fb0")


def tag(name: str, content: str = "", **attributes: object) -> str:
    written = "".join(f' {key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def stroke(outline: str, colour: str, width: float) -> str:
    return tag("path", d=outline, fill="none", stroke=colour, stroke_width=width)


def pair(pixel: complex) -> str:
    return f"{round(pixel.real, 1):g} {round(pixel.imag, 1):g}"


def line(start: complex, end: complex) -> str:
    return f"M{pair(start)}L{pair(end)}"


def arrowhead(tail: complex, tip: complex, size: float) -> str:
    back = size * (tail - tip) / abs(tail - tip)
    return f"M{pair(tip + back * (1 + 0.7j))}L{pair(tip)} {pair(tip + back * (1 - 0.7j))}"


class Picture:
    """Pixels are complex numbers. A map's floors stand side by side."""

    def __init__(self, level: Map) -> None:
        self.level = level
        self.cells = list(np.ndindex(level.shape))
        self.inks, self.tints = iter(INKS), iter(TINTS)

    def centre(self, position: Position) -> complex:
        x, y, floor = (*position, 0)[:3]
        column = x + floor * (self.level.shape[0] + 1)
        return complex(MARGIN + (column + 0.5) * CELL, MARGIN + (y + 0.5) * CELL)

    def squares(self, cells: Iterable[Position], colour: str, side: int = CELL - 1, opacity: float = 1) -> str:
        corners = (self.centre(cell) - side * (0.5 + 0.5j) for cell in cells)
        outline = "".join(f"M{pair(corner)}h{side}v{side}h-{side}z" for corner in corners)
        return tag("path", d=outline, fill=colour, opacity=opacity) if outline else ""

    def ground(self) -> Iterator[str]:
        def colour(cost: float | None) -> str:
            return WALL if cost is None else DEAR if cost > 1 else CHEAP if cost < 1 else FLOOR

        for shade in FLOOR, DEAR, CHEAP, WALL:
            yield self.squares((cell for cell in self.cells if colour(self.level.cost(cell)) == shade), shade)
        for entrance, _, _ in self.level.portals():
            yield self.ring(entrance, WALL)

    def ring(self, cell: Position, colour: str, radius: float = 7) -> str:
        at = self.centre(cell)
        return tag("circle", cx=f"{at.real:g}", cy=f"{at.imag:g}", r=radius, fill=FLOOR, stroke=colour, stroke_width=3)

    def path(self, positions: list[list[float]], colour: str) -> str:
        """Runs from a dot to an arrowhead, and leaves out the steps between floors."""
        steps = [(start, end) for start, end in pairwise(positions) if start != end and start[2:] == end[2:]]
        lines = [(self.centre(start), self.centre(end)) for start, end in steps]
        outline = "".join(line(*ends) for ends in lines) + arrowhead(*lines[-1], 6)
        return stroke(outline, colour, 2.5) + self.ring(positions[0], colour, 3)

    def arrows(self, field: Field, colour: str) -> str:
        def arrow(at: complex, towards: complex) -> str:
            half = 6 * (towards - at) / abs(towards - at)
            return line(at - half, at + half) + arrowhead(at - half, at + half, 4)

        steps = ((cell, field.next(cell)) for cell in self.cells)
        return stroke("".join(arrow(self.centre(cell), self.centre(to)) for cell, to in steps if to), colour, 1.5)

    def is_flow(self, field: Field) -> bool:
        """A flow field's paths begin at the cell that is asked about, and a range's end there."""
        paths = ((cell, field.path(cell)) for cell in self.cells)
        return all(tuple(path[0]) == cell for cell, path in paths if path is not None)

    def result(self, value: object) -> tuple[str, str]:
        """A result's colour and its drawing."""
        match value:
            case Outcome():
                return self.result(value.path)
            case np.ndarray():
                ink, paths = next(self.inks), value.reshape(-1, *value.shape[-2:]).tolist()
                return ink, "".join(self.path(path, ink) for path in paths)
            case tuple():
                return (ink := next(self.inks)), self.ring(value, ink)
            case Field() if self.is_flow(value):
                return (tint := next(self.tints)), self.arrows(value, tint)
            case Field():
                return self.result([cell for cell in self.cells if cell in value])
            case int(kind):
                return self.result([cell for cell in self.cells if self.level.kind(cell) == kind])
            case list() | dict() | CellSet():
                return (tint := next(self.tints)), self.squares(sorted(value), tint, CELL - 5, 0.6)
        raise TypeError(f"cannot draw {value!r}")


def draw(level: Map, results: Mapping[str, object]) -> str:
    """The map with each result over it in turn, and under it a key to their names."""
    picture = Picture(level)
    corner = picture.centre(picture.cells[-1]) + (CELL / 2 + MARGIN) * (1 + 1j)
    width, height = int(corner.real), int(corner.imag) + KEY_HEIGHT
    parts = [tag("rect", width=width, height=height, rx=6, fill=PAPER), *picture.ground()]
    left = MARGIN
    for name, value in results.items():
        colour, drawing = picture.result(value)
        swatch = tag("rect", x=left, y=height - 23, width=12, height=12, rx=2, fill=colour)
        parts += [drawing, swatch, tag("text", name, x=left + 18, y=height - 12, fill=WALL)]
        left += 36 + LETTER_WIDTH * len(name)
    content = "".join(f"\n{part}" for part in parts if part) + "\n"
    size = {"width": width, "height": height, "viewBox": f"0 0 {width} {height}"}
    style = {"font_family": "monospace", "font_size": 13, "stroke_linecap": "round", "stroke_linejoin": "round"}
    return tag("svg", content, xmlns="http://www.w3.org/2000/svg", **size, **style) + "\n"
