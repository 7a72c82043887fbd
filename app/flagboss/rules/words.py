"""Small helpers for sentences."""

from collections.abc import Sequence


def many(number: int, noun: str, plural: str = "") -> str:
    """ "1 fire", "2 fires", "no fires"."""
    return f"{number or 'no'} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
