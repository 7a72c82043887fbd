"""Puts off compiling each method of a dataclass until it is first called.

Before Python 3.13, a frozen dataclass compiles six methods as it is defined, one at a time. Most are never
called, and ours and pydantic's would take a seventh of a start. The methods themselves are unchanged.
"""

import dataclasses
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

Method = Callable[..., Any]


def compile_on_first_call() -> None:
    """Applies to every dataclass that is defined from now on."""
    if sys.version_info < (3, 13):
        vars(dataclasses)["_create_fn"] = partial(_stand_in, vars(dataclasses)["_create_fn"])


def _stand_in(create: Callable[..., Method], name: str, *source: Any, **scope: Any) -> Method:
    made: list[Method] = []

    def stand_in(instance: object, /, *args: Any, **kwargs: Any) -> Any:
        if not made:
            made.append(create(name, *source, **scope))
            made[0].__qualname__ = stand_in.__qualname__
        for kind in type(instance).__mro__:
            if vars(kind).get(name) is stand_in:
                setattr(kind, name, made[0])
        return made[0](instance, *args, **kwargs)

    stand_in.__name__ = name
    return stand_in
