"""Reads walls and costs from arrays."""

import reprlib
from collections.abc import Callable, Iterable
from enum import Enum
from itertools import chain
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]
CheckSize = Callable[[tuple[int, ...]], object]


def read(cells: Any, walkable: Any, walls: Any, costs: Any, check: CheckSize) -> tuple[Any, Array, Array | None]:
    """The shape, which cells are open, and their costs. In the flat arrays x varies fastest."""
    by_value = costs if isinstance(costs, dict) else {}
    costs = None if costs is None or costs is by_value else grid(costs, check)
    if cells is None and (costs is None or walkable is not None or walls is not None):
        raise ValueError("a map needs an array of cells, or costs= as an array")
    values = np.broadcast_to(True, costs.shape) if cells is None else grid(cells, check)
    if costs is not None and costs.shape != values.shape:
        raise ValueError(f"the costs have the shape {costs.shape}, but the cells have {values.shape}")
    if walkable is not None and walls is not None:
        raise ValueError("give walkable= or walls=, not both: each decides every cell")
    if walkable is not None:
        is_open = among(values, "walkable", walkable)
    elif walls is not None:
        is_open = ~among(values, "walls", walls)
    elif (is_open := values).dtype != bool and not (is_open := among(values, "costs", by_value)).all():
        raise ValueError(
            f"an array of {values.dtype} does not say which cells are open: name their values with walkable= or the "
            "others with walls=, or pass booleans that are true where open; an array of costs goes in costs="
        )
    costs = np.ones(values.shape) if by_value else costs
    for value, cost in by_value.items():
        priced = among(values, "costs", value)
        costs[priced], is_open = float(cost), is_open | priced
    return values.shape, flat(is_open, np.uint8), None if costs is None else flat(costs, np.float64)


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
