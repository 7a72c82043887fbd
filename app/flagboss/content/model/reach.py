"""Finds the entries that some JSON leads to."""

from collections.abc import Iterator

from flagboss.content.model.library import Content


def reached(content: Content, start: object) -> set[tuple[str, str]]:
    """The section and id of each entry whose id is a word in `start`, or in an entry so found."""
    found: set[tuple[str, str]] = set()
    seen, waiting = set[str](), [start]
    while waiting:
        words = set(_words(waiting.pop())) - seen
        seen |= words
        for section, entries in content:
            for entry_id in words & entries.keys():
                found.add((section, entry_id))
                waiting.append(entries[entry_id].model_dump(mode="json"))
    return found


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _words(each)
