"""How a long job says where it has got to."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[str, float], None]
"""Takes what is being done, and the share of it that is done. It may raise `BadInput` to stop the job."""
EVERY = 500


def ignore_progress(doing: str, share: float) -> None:
    """Ignores the progress of a job that nobody is waiting on."""


def counted(items: Sequence[T], doing: str, progress: Progress) -> Iterator[T]:
    for first in range(0, len(items), EVERY):
        progress(doing, first / len(items))
        yield from items[first : first + EVERY]
