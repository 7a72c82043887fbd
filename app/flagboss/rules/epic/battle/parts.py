"""Part of a formation: which of its models a mark is on.

A mark is on them all, unless its key ends in one model's place or its value lists several.
"""

from collections.abc import Collection
from typing import Any

from flagboss.rules.core.keys import Key, Value
from flagboss.rules.epic.battle.state import Machine, Piece

SOME = "models"
"""Starts a value that lists places."""


def marked(piece: Piece, key: Key[Any]) -> frozenset[int]:
    """The standing models that bear the mark."""
    found: set[int] = set()
    for mark in piece.marks:
        if mark.waiting or not mark.key.startswith(key):
            continue
        if mark.key == key:
            word, _, places = str(mark.value).partition(" ")
            found.update(map(int, places.split()) if word == SOME else piece.standing)
        elif mark.key.kind == key and mark.key.detail.isdigit():
            found.add(int(mark.key.detail))
    return frozenset(found - piece.lost)


def naming(models: Collection[int]) -> str:
    """The value of a mark that is on these models only."""
    return " ".join((SOME, *map(str, sorted(models))))


def key_for(piece: Piece, key: Key[Value], model: int) -> Key[Value]:
    """The key of a mark that is on one model, and has a chip of its own."""
    return key if len(piece.units) == 1 else key.of(model)


def one_of(piece: Piece, model: int) -> str:
    """Starts the text of such a chip."""
    if len(piece.units) == 1:
        return ""
    return f"{'' if isinstance(piece, Machine) else '1 × '}{piece.units[model].name}: "
