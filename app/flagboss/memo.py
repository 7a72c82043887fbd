"""Remembers what a pure function returned, for arguments too large to hash on every tap."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
CALLS_KEPT = 3


def memoised(function: Callable[P, T]) -> Callable[P, T]:
    """Returns the same object for equal arguments, so a node that is already laid out is shown again.

    The last few calls are kept for each value of the first argument, which must be hashable. Never pass
    anything mutable, such as a seat: the result would outlive a change to it.
    """
    calls: dict[Hashable, list[tuple[object, T]]] = {}

    @wraps(function)
    def remembering(*args: P.args, **named: P.kwargs) -> T:
        recent, given = calls.setdefault(args[0], []), (args, named)
        for known, result in recent:
            if known == given:
                return result
        result = function(*args, **named)
        recent[:] = [(given, result), *recent[: CALLS_KEPT - 1]]
        return result

    return remembering
