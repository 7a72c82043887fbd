"""Changes a file of cards in place, so that a player's comments and layout stay."""

from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from typing import Any

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable, Item

from flagboss.content.loading.card_file import VERSION, Raw

HEADER = f"""\
# Your own cards for Flagboss. Each figure here replaces the one that came with the app.
version = {VERSION}
source = "player"
"""
OWN_HEADINGS = ("views", "mounts")
"""Lists whose entries are too long for one line."""


def rewritten(text: str, sections: Raw) -> str:
    """`text`, changed no more than it takes to hold these sections."""
    heading = {key: value for key, value in tomli.loads(text).items() if not isinstance(value, dict)}
    # The sections are as today's version reads them, whatever version the text was.
    wanted = (
        heading
        | {"version": VERSION}
        | {section: entries for section, entries in sections.items() if entries}
    )
    with suppress(TOMLKitError, tomli.TOMLDecodeError, KeyError, ValueError, TypeError):
        if tomli.loads(changed := _updated(text, wanted)) == wanted:
            return changed
    # A layout that cannot be changed in place is written afresh, below its comments.
    return _updated("".join(f"{comment}\n" for comment in _comments(text)), wanted)


def _comments(text: str) -> Iterator[str]:
    for line in text.split("\n"):
        if "#" in line:
            yield line.strip() if line.lstrip().startswith("#") else f"# {line.strip()}"


def _updated(text: str, wanted: dict[str, Any]) -> str:
    document = tomlkit.parse(text)
    _update(document, tomli.loads(text), wanted, 0)
    return tomlkit.dumps(document)


def _update(table: MutableMapping[str, Any], old: dict[str, Any], new: dict[str, Any], depth: int) -> None:
    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        was = old.get(key)
        if was == value and type(was) is type(value):
            continue
        if isinstance(was, dict) and isinstance(value, dict):
            _update(table[key], was, value, depth + 1)
        elif was and value and isinstance(was, list) and isinstance(value, list):
            _update_list(table[key], was, value)
        else:
            table[key] = _inline(value) if isinstance(table, InlineTable) else _item(key, value, depth)


def _update_list(items: Any, old: list[Any], new: list[Any]) -> None:
    for place in reversed(range(len(new), len(old))):
        del items[place]
    for place, value in enumerate(new):
        if place >= len(old):
            items.append(_table(value, 3) if isinstance(items, AoT) else _inline(value))
        elif isinstance(items, AoT):
            _update(items[place], old[place], value, 3)
        elif old[place] != value:
            items[place] = _inline(value)


def _item(key: str, value: Any, depth: int) -> Item:
    """Depth 0 is a section, 1 an entry, 2 a figure."""
    if isinstance(value, dict) and depth < 2:
        return _table(value, depth + 1)
    if value and isinstance(value, list) and depth == 2 and key in OWN_HEADINGS:
        return AoT([_table(each, 3) for each in value])
    if value and isinstance(value, list) and (key == "rows" or isinstance(value[0], dict)):
        return _array(value).multiline(True)
    return _inline(value)


def _table(figures: dict[str, Any], depth: int) -> tomlkit.items.Table:
    table = tomlkit.table(is_super_table=depth == 1)
    for key in sorted(figures, key=lambda each: each in OWN_HEADINGS):
        table[key] = _item(key, figures[key], depth)
    return table


def _array(values: list[Any]) -> tomlkit.items.Array:
    array = tomlkit.array()
    array.extend(map(_inline, values))
    return array


def _inline(value: Any) -> Item:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    item: Item = _array(value) if isinstance(value, list) else tomlkit.item(value)
    return item
