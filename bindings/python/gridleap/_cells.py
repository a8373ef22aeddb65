"""Reads walls, costs and kinds from arrays."""

import reprlib
from collections.abc import Callable, Iterable
from enum import Enum
from itertools import chain
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]
CheckSize = Callable[[tuple[int, ...]], object]


def read(
    cells: Any, walkable: Any, walls: Any, costs: Any, kinds: Any, check: CheckSize
) -> tuple[Any, Array, Array | None, Array | None]:
    """The shape, which cells are open, their costs, and their kinds. In the flat arrays x varies fastest."""
    (by_value, costs), (kind_by_value, kinds) = table_or_grid(costs, check), table_or_grid(kinds, check)
    shaped = costs if costs is not None else kinds
    if cells is None and (shaped is None or walkable is not None or walls is not None):
        raise ValueError("a map needs an array of cells, or costs= or kinds= as an array")
    values = np.broadcast_to(True, shaped.shape) if cells is None else grid(cells, check)
    for name, array in [("costs", costs), ("kinds", kinds)]:
        if array is not None and array.shape != values.shape:
            raise ValueError(f"the {name} have the shape {array.shape}, but the cells have {values.shape}")
    is_open = openness(values, walkable, walls, by_value, kind_by_value)
    costs = np.ones(values.shape) if by_value else costs
    for value, cost in by_value.items():
        priced = among(values, "costs", value)
        costs[priced], is_open = float(cost), is_open | priced
    kinds = np.zeros(values.shape, np.uint8) if kind_by_value else kinds
    for value, kind in kind_by_value.items():
        kinds[among(values, "kinds", value)] = checked_kinds(np.asarray(plain(kind)))
    costs = None if costs is None else flat(costs, np.float64)
    return values.shape, flat(is_open, np.uint8), costs, None if kinds is None else flat(checked_kinds(kinds), np.uint8)


def chunk(given: Any, size: list[int], has_kinds: bool) -> Array | None:
    """What a world's function gave for a chunk, as a flat array of kinds or of costs."""
    if given is None:
        return None
    array = np.asarray(given)
    if array.shape != tuple(size):
        raise ValueError(f"a chunk must be None or have the shape {tuple(size)}, not {array.shape}")
    if array.dtype != bool:
        is_kinds = has_kinds or array.dtype.kind != "f"
        return flat(checked_kinds(array), np.uint8) if is_kinds else flat(array, np.float64)
    if has_kinds:
        raise ValueError("with walkable=, walls= or costs=, a chunk holds kinds and not booleans")
    return flat(np.where(array, 1.0, np.inf), np.float64)


def table_or_grid(given: Any, check: CheckSize) -> tuple[dict[Any, Any], Any]:
    """An argument that is a dict by value or an array, as both."""
    return (given, None) if isinstance(given, dict) else ({}, None if given is None else grid(given, check))


def openness(values: Array, walkable: Any, walls: Any, priced: Iterable[Any], with_kinds: Iterable[Any]) -> Array:
    """Which cells are open. A value that is given a kind is open unless walls= names it."""
    if walkable is not None and walls is not None:
        raise ValueError("give walkable= or walls=, not both: each decides every cell")
    if walls is not None:
        return ~among(values, "walls", walls)
    if walkable is None and values.dtype == bool:
        return values
    is_open = among(values, "costs", priced) if walkable is None else among(values, "walkable", walkable)
    is_open = is_open | among(values, "kinds", with_kinds) if with_kinds else is_open
    if walkable is None and not is_open.all():
        raise ValueError(
            f"an array of {values.dtype} does not say which cells are open: name their values with walkable= or the "
            "others with walls=, or pass booleans that are true where open; an array of costs goes in costs="
        )
    return is_open


def checked_kinds(kinds: Array) -> Array:
    """The same array, unless NumPy would wrap or round one of its values to make a byte of it."""
    kinds = np.asarray(kinds.tolist()) if kinds.dtype.kind == "O" else kinds
    if kinds.dtype == np.uint8:
        return kinds
    is_number = kinds.dtype.kind in "biuf"
    bad = kinds[~((kinds >= 0) & (kinds <= 255) & (np.trunc(kinds + 0.0) == kinds))] if is_number else kinds.ravel()
    if bad.size:
        raise ValueError(f"a kind must be a whole number from 0 to 255, not {bad[:1].tolist()[0]!r}")
    return kinds


def flat(array: Array, dtype: type) -> Array:
    array = np.asarray(array, dtype, "F").ravel("F")
    return array if array.flags.aligned else array.copy()


def plain(value: object) -> object:
    return value.value if isinstance(value, Enum) else value


def grid(given: Any, check: CheckSize) -> Array:
    """An array, whose size is checked before any work that grows with it."""
    if hasattr(given, "mask") and np.ma.is_masked(given):
        raise ValueError("masked cells could be walls or floor; say which with the array's filled()")
    array = np.asarray(given)
    if array.ndim not in (2, 3):
        hint = "; Map.from_text reads text, and Map.load reads a file" if array.dtype.kind in "UO" else ""
        raise ValueError(f"a map has 2 or 3 dimensions, but {reprlib.repr(given)} has {array.ndim}{hint}")
    check(array.shape)
    if array.dtype.kind == "O" or (array.dtype.kind == "U" and not isinstance(given, np.ndarray)):
        rows = array if array.dtype.kind == "O" else given
        kinds = set(map(type, chain.from_iterable(rows if array.ndim == 2 else chain.from_iterable(rows))))
        # NumPy would write a member of an enum as the start of its class's name.
        if any(issubclass(kind, Enum) for kind in kinds):
            array = np.frompyfunc(plain, 1, 1)(np.asarray(given, object))
        if array.dtype.kind == "O" and all(isinstance(cell, str) for cell in array.flat):
            array = array.astype(str)
    return array


def among(values: Array, option: str, given: Any) -> Array:
    """Where the array holds one value, or any of an iterable of them."""
    is_one = isinstance(given, str | bytes | Enum) or not isinstance(given, Iterable) or getattr(given, "ndim", 1) == 0
    items, kind = [plain(given)] if is_one else list(map(plain, given)), values.dtype.kind
    wanted = np.asarray(items, object if kind == "O" else None)
    is_foreign = bool(items) and kind != "O" and wanted.dtype.kind not in ("biuf" if kind in "biuf" else kind)
    # In an array of single symbols, a longer text was meant as a list of them.
    is_foreign |= is_one and values.dtype in ("U1", "S1") and wanted.itemsize > values.itemsize
    if is_foreign:
        raise ValueError(f"{option}={reprlib.repr(given)} can match nothing in an array of {values.dtype}")
    if kind != "f":
        # isin takes 20 µs to begin.
        return np.asarray(values == wanted if len(items) == 1 and kind in "iuUS" else np.isin(values, wanted))
    # Neither a float32's 0.1 nor NaN equals what the user wrote for it.
    wanted = wanted.astype(values.dtype)
    return np.asarray(np.isin(values, wanted) | (np.isnan(values) & np.isnan(wanted).any()))
