"""For a job that makes a great many objects and keeps them all."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def in_bulk() -> Iterator[None]:
    """Puts off the hunt for cycles, which would go through them all again and again."""
    hunting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if hunting:
            gc.enable()
