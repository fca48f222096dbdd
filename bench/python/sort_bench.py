"""hopsort beside NumPy, called from Python: the median of alternating runs on the same random keys."""

import statistics
import timeit
from collections.abc import Callable
from functools import partial

import numpy as np

import hopsort

CASES = [
    ("sort", "float32", (8,), -1),
    ("argsort", "float32", (8,), -1),
    ("sort", "float32", (100_000, 32), -1),
    ("sort", "float32", (32, 100_000), 0),
    ("sort", "float64", (100_000, 32), -1),
    ("sort", "int32", (30_000, 100), -1),
    ("sort", "float32", (3000, 1000), -1),
    ("sort", "float32", (10_000,), -1),
    ("sort", "float32", (1_000_000,), -1),
    ("sort", "float64", (10_000_000,), -1),
    ("argsort", "float32", (100_000, 32), -1),
    ("argsort", "float64", (1_000_000,), -1),
]


def on_one_thread(call: Callable[[], object], number: int) -> float:
    with hopsort.thread_limit(1):
        return timeit.timeit(call, number=number)


def describe(seconds: float) -> str:
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-4 else f"{seconds * 1e6:.3g} µs"


def main() -> None:
    print(
        f"NumPy {np.__version__} (its default, unstable kind); hopsort on {hopsort.thread_count()} threads\n"
    )
    print("| Call | Type | Shape | Axis | NumPy | hopsort | Ratio | On one thread |\n" + "| --- " * 8 + "|")
    for name, dtype, shape, axis in CASES:
        keys = (np.random.default_rng(1).random(shape) * 2**30).astype(dtype)
        theirs, ours = (partial(getattr(module, name), keys, axis) for module in (np, hopsort))
        number = max(1, min(2000, 10_000_000 // keys.size))
        rounds = [
            (
                timeit.timeit(theirs, number=number),
                timeit.timeit(ours, number=number),
                on_one_thread(ours, number),
            )
            for _ in range(7)
        ]
        peer, threaded, single = (statistics.median(times) / number for times in zip(*rounds, strict=True))
        cells = [name, dtype, shape, axis, describe(peer), describe(threaded), f"{peer / threaded:.1f}"]
        print("|", " | ".join(map(str, [*cells, describe(single)])), "|")


if __name__ == "__main__":
    main()
