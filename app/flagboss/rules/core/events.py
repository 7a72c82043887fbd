"""A battle is a log of facts, and its state is a fold over them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any, ClassVar

Json = dict[str, Any]
NOBODY = -1
"""As `seen_by`: hidden from both sides."""


@dataclass(frozen=True)
class Event:
    """Fields are JSON values or tuples of them. `apply` rolls nothing and consults no table."""

    name: ClassVar[str]
    """As stored. It never changes."""
    version: ClassVar[int] = 1

    def apply(self, state: Any) -> Any:
        return state

    @property
    def incidental(self) -> bool:
        """Whether a roll can go on in a log that lacks this fact, or has it in another form."""
        return False

    def to_json(self) -> Json:
        return {"event": self.name, "v": self.version, **vars(self)}


def read_event(stored: Json, kinds: Mapping[str, type[Event]]) -> Event:
    fields: Json = {key: tuple(value) if isinstance(value, list) else value for key, value in stored.items()}
    name, version = fields.pop("event"), fields.pop("v")
    kind = kinds.get(name)
    if kind is None or version > kind.version:
        raise ValueError(f"its log has '{name}' version {version}, from a newer Flagboss")
    return kind(**fields)


@dataclass(frozen=True)
class Said(Event):
    """A line of the story."""

    name = "said"
    text: str
    about: tuple[str, ...] = ()
    weight: str = ""
    """"heading" for a turn or phase; "key" for a moment worth retelling; "reveal" for secrets shown."""
    seen_by: int | None = None
    """The one side that may see it; None for both."""


@dataclass(frozen=True)
class Rolled(Event):
    name = "rolled"
    title: str
    result: str
    by: int
    about: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()
    app: bool = False
    kind: str = ""
    """The sort of dice, for drawing them."""


@dataclass(frozen=True)
class DiceChosen(Event):
    """For a state with `app_dice`, a flag for each side."""

    name = "dice-chosen"
    side: int
    app: bool

    def apply(self, state: Any) -> Any:
        dice = (self.app if side == self.side else old for side, old in enumerate(state.app_dice))
        return replace(state, app_dice=tuple(dice))


def kinds_in(module: ModuleType) -> dict[str, type[Event]]:
    """By stored name: the events in a game's module, and those that every game has."""
    own = (each for each in vars(module).values() if isinstance(each, type) and issubclass(each, Event))
    return {kind.name: kind for kind in (Said, Rolled, DiceChosen, *own) if hasattr(kind, "name")}
