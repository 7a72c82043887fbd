"""An action is a procedure that a tap can begin. It is stored under names that never change."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, is_dataclass
from functools import cache
from inspect import signature
from typing import Any, TypeVar, get_type_hints

from flagboss.rules.core.events import Json
from flagboss.rules.core.procedures import Procedure

Action = Callable[..., Procedure[None]]
A = TypeVar("A", bound=Action)


@dataclass(frozen=True)
class StoredNames:
    action: str
    parameters: Mapping[str, str]
    """Each parameter's name in Python, to its name on disk."""


STORED: dict[Action, StoredNames] = {}


def stored_as(name: str, *parameters: str) -> Callable[[A], A]:
    """Declare the names that a battle's log gives to an action, and to its parameters after the first.

    The function and its parameters can then be renamed, and a half-answered procedure still resumes.
    """

    def declare(action: A) -> A:
        in_python = list(signature(action).parameters)[1:]
        if len(in_python) != len(parameters):
            raise TypeError(f"{name} needs one stored name for each of its parameters: {in_python}")
        STORED[action] = StoredNames(name, dict(zip(in_python, parameters, strict=True)))
        return action

    return declare


def stored_name(action: Action) -> str:
    return STORED[action].action


def by_stored_name(actions: Iterable[Action]) -> dict[str, Action]:
    return {stored_name(action): action for action in actions}


def to_json(action: Action, args: Mapping[str, Any]) -> Json:
    """An action's arguments as they are stored. Each is a JSON value, or a flat dataclass of them."""
    names = STORED[action].parameters
    return {
        names.get(name, name): asdict(value) if is_dataclass(value) and not isinstance(value, type) else value
        for name, value in args.items()
    }


def from_json(action: Action, stored: Mapping[str, Any]) -> Json:
    """Stored arguments as the action takes them."""
    names = {on_disk: in_python for in_python, on_disk in STORED[action].parameters.items()}
    args = {names.get(name, name): value for name, value in stored.items()}
    for name, kind in _dataclass_parameters(action).items():
        if isinstance(args.get(name), dict):
            args[name] = kind(**args[name])
    return args


@cache
def _dataclass_parameters(action: Action) -> Mapping[str, Any]:
    return {name: kind for name, kind in get_type_hints(action).items() if is_dataclass(kind)}
