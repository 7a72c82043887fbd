"""A mistake in the cards: where it is, as keys and as a line of the file, and why."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import ValidationError

from flagboss.startup import libraries

Place = tuple[str | int, ...]
"""Keys and positions, from the section down: ("tables", "hull-damage", "rows", 2)."""
CLOSERS = ("", "]", "}", "}]", "]}", "]}]", "]}]}")
LONGEST_VALUE = 40
"""Lines: how far a search looks for the end of a value that it has cut in two."""
CAUSES = {
    "extra_forbidden": "not a known figure",
    "missing": "missing",
    "int_parsing": "must be a whole number",
    "int_type": "must be a whole number",
    "int_from_float": "must be a whole number",
    "string_type": "must be text, in quotes",
    "tuple_type": "must be a list, in [ ]",
    "model_type": "must be figures, in { }",
    "dict_type": "must be figures, in { }",
    "bool_parsing": "must be true or false",
    "bool_type": "must be true or false",
    "too_long": "past the limit of {max_length}",
    "string_too_long": "past the limit of {max_length} characters",
}


class Mistake(ValueError):
    """Raised by a model's own check, its place starts inside that model."""

    def __init__(self, cause: str, *place: str | int) -> None:
        super().__init__(cause)
        self.cause, self.place = cause, place

    @property
    def explained(self) -> str:
        """Positions count from 1, as a player counts rows."""
        place = ".".join(str(part + 1) if isinstance(part, int) else part for part in self.place)
        return f"{place}: {self.cause}".removeprefix(": ")


def mistake_in(error: ValidationError, causes: Mapping[str, str] = CAUSES) -> Mistake:
    """The mistake to report from pydantic's list. A misspelt key comes first: it explains a missing one."""
    first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    context = first.get("ctx", {})
    if isinstance(inner := context.get("error"), Mistake):
        return Mistake(inner.cause, *first["loc"], *inner.place)
    plain = first["msg"].removeprefix("Value error, ").replace("Input should", "must")
    known = causes.get(first["type"], "").replace("{max_length}", str(context.get("max_length")))
    return Mistake(known or plain, *first["loc"])


def did_you_mean(name: str, known: Iterable[str]) -> str:
    nearest = libraries.get_close_matches(name.lower()[:80], list(known), 1, 0.7)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""


def line_of(text: str, place: Place) -> int:
    """Where the file comes nearest to `place`: the fewest lines that hold as much of it as all do."""
    lines = text.split("\n")
    whole = _depth(libraries.tomli.loads(text), place)

    def reached(count: int) -> bool:
        for end in range(count, count + LONGEST_VALUE):
            start = "\n".join(lines[:end])
            for closer in CLOSERS:
                try:
                    return _depth(libraries.tomli.loads(f"{start}\n{closer}"), place) == whole
                except libraries.tomli.TOMLDecodeError:
                    continue
        return True

    return bisect_left(range(1, len(lines)), True, key=reached) + 1


def _depth(value: Any, place: Place) -> int:
    for depth, part in enumerate(place):
        inside = dict(enumerate(value)) if isinstance(value, list) else value
        if not isinstance(inside, dict) or part not in inside:
            return depth
        value = inside[part]
    return len(place)
