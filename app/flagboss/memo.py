"""Remembers what a pure function returned, for arguments too large to hash on every tap."""

from collections.abc import Callable, Hashable
from functools import wraps
from types import FunctionType
from typing import Any, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
CALLS_KEPT = 3
_MEMOS: list[dict[Hashable, Any]] = []


def forget_all() -> None:
    """Lets go of every argument and result, which would keep a battle in memory after it is left."""
    for memo in _MEMOS:
        memo.clear()


def memoised(function: Callable[P, T]) -> Callable[P, T]:
    """Returns the same object for equal arguments, so a node that is already laid out is shown again.

    The last few calls are kept for each value of the first argument, which must be hashable. Never pass
    anything mutable, such as a seat: the result would outlive a change to it.
    """
    calls: dict[Hashable, list[tuple[object, T]]] = {}
    _MEMOS.append(calls)

    @wraps(function)
    def remembering(*args: P.args, **named: P.kwargs) -> T:
        recent, given = calls.setdefault(args[0], []), (args, named)
        for place, (known, result) in enumerate(recent):
            if known == given:
                # Equal arguments may be slow to compare. Next time, these will be known at a glance.
                recent[place] = given, result
                return result
        result = function(*args, **named)
        recent[:] = [(given, result), *recent[: CALLS_KEPT - 1]]
        return result

    return remembering


class _Watched:
    """Stands in for a state, and keeps each attribute that is read through it or by one of its methods."""

    __slots__ = ("__dict__", "_kind", "_state")

    def __init__(self, state: object) -> None:
        self._state = state
        self._kind: type = state._kind if isinstance(state, _Watched) else type(state)

    def __getattr__(self, name: str) -> object:
        member = getattr(self._kind, name, None)
        if isinstance(member, FunctionType | property):
            return member.__get__(self)
        value = self.__dict__[name] = getattr(self._state, name)
        return value


def memoised_per_unit(function: F) -> F:
    """For `function(state, unit, *others)`, which is asked about every unit after every tap.

    It is run again only if the unit is another object, or an attribute of the state that it read is.
    It is given a stand-in for the state, which it may only read. The `others` must be hashable.
    """
    last: dict[Hashable, tuple[object, dict[str, object], object]] = {}
    _MEMOS.append(last)

    @wraps(function)
    def remembering(state: object, unit: Any, *others: Hashable) -> object:
        known = last.get(key := (unit.id, others))
        if known and known[0] is unit:
            for name, value in known[1].items():
                if getattr(state, name) is not value:
                    break
            else:
                return known[2]
        result = function(watched := _Watched(state), unit, *others)
        last[key] = unit, vars(watched), result
        return result

    return cast(F, remembering)
