"""Lists of pairs, as edges and comparators are given."""

import os
from collections.abc import Iterable
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native

Pairs = list[tuple[Any, Any]] | NDArray[Any]


def as_spec(source: str | os.PathLike[str]) -> str:
    return source if isinstance(source, str) else f"file:{os.fspath(source)}"


def as_pairs(items: Iterable[Any], what: str) -> Pairs:
    if isinstance(items, np.ndarray) and items.shape[1:] == (2,) and items.dtype.kind in "iu":
        return items
    pairs: list[Any] = []
    for item in items:
        pair = tuple(item) if isinstance(item, Iterable) and not isinstance(item, str) else ()
        if len(pair) != 2:
            raise _native.Error(f"each {what} must be a pair, not {item!r}")
        pairs.append(pair)
    return pairs


def are_integers(pairs: Pairs) -> bool:
    if isinstance(pairs, np.ndarray):
        return True
    return all(issubclass(kind, Integral) for kind in {type(end) for pair in pairs for end in pair})


def as_ids(pairs: Pairs, what: str) -> NDArray[np.uint32]:
    if not are_integers(pairs):
        raise _native.Error(f"each {what} must be an integer")
    array = np.asarray(pairs).reshape(-1, 2)
    outside = (array < 0) | (array >= 2**32)
    if outside.any():
        raise _native.Error(f"{what} {array[outside][0]} is not between 0 and {2**32 - 1}")
    return array.astype(np.uint32)
