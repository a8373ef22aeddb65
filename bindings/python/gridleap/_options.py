# Generated from the tables of options: REWRITE_STUBS=1 cargo test -p gridleap-host --test stubs
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from gridleap._native import CellSet

Position: TypeAlias = Sequence[int | np.integer[Any]] | NDArray[np.integer[Any]]
Cell: TypeAlias = tuple[int, ...]


class Move(TypedDict, total=False):
    to: Position | None
    cost: float | None
    leap: bool | np.bool_ | None
    between: tuple[Position, Position] | None


class Walker(TypedDict, total=False):
    height: int | None
    climb: int | None
    drop: int | None
    gap: int | None
    up: str | None
    ladders: int | Iterable[int] | None


class MoveOptions(TypedDict, total=False):
    moves: Literal[4, 8, 6, 18, 26] | str | None
    offsets: Iterable[Position | Move] | None
    move_lists: Iterable[Iterable[Position | Move]] | None
    alternate: str | None
    leap: bool | np.bool_ | None
    corners: str | None
    step_costs: tuple[float, float] | None
    step_size: float | None
    walker: Walker | bool | np.bool_ | None


class MapOptions(MoveOptions, total=False):
    origin: Position | None
    wrap: str | None
    layout: str | None


class FileOptions(MapOptions, total=False):
    format: str | None
    layer: str | int | None
    level: str | int | None
    project: str | int | None
    walkable: str | int | Iterable[str | int] | None
    walls: str | int | Iterable[str | int] | None
    costs: Mapping[Any, float] | None
    kinds: Mapping[Any, float] | None
    grey_cost: float | None


class WorldOptions(MoveOptions, total=False):
    bounds: tuple[Position, Position] | None
    cheapest: float | None
    chunk_size: Iterable[int] | None
    walkable: int | Iterable[int] | None
    walls: int | Iterable[int] | None
    costs: Mapping[Any, float | None] | None
    dimensions: int | None


class ProfileOptions(MoveOptions, total=False):
    costs: Mapping[Any, float | None] | None
    unit_size: int | Position | None
    footprint: Iterable[Position] | None


class IndexOptions(TypedDict, total=False):
    max_bytes: int | None
    memory: int | None
    max_work: int | None
    work: int | None
    threads: int | None


class PlanOptions(TypedDict, total=False):
    effort: int | None


class PriceOptions(TypedDict, total=False):
    step_rule: Callable[[Cell, Cell], bool | np.bool_ | float | None] | None
    choose_moves: Callable[[Cell], int] | None


class SightOptions(TypedDict, total=False):
    unit_size: int | Position | None
    footprint: Iterable[Position] | None


class ConnectedOptions(SightOptions, total=False):
    avoid: Iterable[Position] | CellSet | None
    extra_costs: Mapping[Any, float] | None
    turn_cost: float | None
    facing: Position | None
    points_per_round: float | None
    step_rule: Callable[[Cell, Cell], bool | np.bool_ | float | None] | None
    choose_moves: Callable[[Cell], int] | None


class FieldOptions(ConnectedOptions, total=False):
    within: float | None
    in_sight: bool | np.bool_ | None
    fewest_turns: bool | np.bool_ | None
    max_cost: float | None
    max_expansions: int | None
    values: Iterable[float] | None
    deferred: bool | np.bool_ | None


class FindOptions(ConnectedOptions, total=False):
    algorithm: str | None
    heuristic: str | Callable[[Cell, Cell], float] | None
    nearest: bool | np.bool_ | None
    within: float | None
    in_sight: bool | np.bool_ | None
    fewest_turns: bool | np.bool_ | None
    smooth: bool | np.bool_ | None
    exhaustive: bool | np.bool_ | None
    max_cost: float | None
    max_steps: int | None
    max_expansions: int | None


class BatchOptions(SightOptions, total=False):
    algorithm: str | None
    heuristic: str | None
    nearest: bool | np.bool_ | None
    within: float | None
    in_sight: bool | np.bool_ | None
    avoid: Iterable[Position] | CellSet | None
    extra_costs: Mapping[Any, float] | None
    turn_cost: float | None
    facing: Position | None
    fewest_turns: bool | np.bool_ | None
    points_per_round: float | None
    smooth: bool | np.bool_ | None
    exhaustive: bool | np.bool_ | None
    max_cost: float | None
    max_steps: int | None
    max_expansions: int | None
    threads: int | None
