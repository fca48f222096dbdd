from collections.abc import Iterator
from contextlib import contextmanager

from . import _native


@contextmanager
def thread_limit(threads: int) -> Iterator[None]:
    """Within the `with` block, hopsort uses at most this many threads in the whole process. 0 sets none."""
    if threads < 0:
        raise _native.Error(f"threads must be 0 or more, not {threads}")
    limit = _native.ThreadLimit(threads)
    try:
        yield
    finally:
        limit.lift()
