"""Opens a BattleScribe or New Recruit file, whether zip, XML or JSON, into one plain tree."""

import io
import json
import math
import unicodedata
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from flagboss import limits
from flagboss.errors import BadInput
from flagboss.files.zips import ZIP_FAULTS, open_zip, read_entries

Raw = dict[str, Any]
LISTS = {"forces", "selections", "profiles", "characteristics", "costs", "costLimits", "categories", "rules"}
NOT_ROSTERS = {"catalogue": "a BattleScribe catalogue", "gameSystem": "a BattleScribe game system"}
MOST_ELEMENTS, MOST_ATTRIBUTES = 200_000, 1_000_000
"""About what a real roster has at the limit of its size."""
MOST_SELECTIONS = 4 * limits.MODELS
MOST_DETAILS = 200
"""Profiles, costs, rules or categories, of one selection."""
LONGEST_TEXT = 5000
"""Far more than any name or note can keep."""


@dataclass(frozen=True)
class Profile:
    name: str
    type: str
    figures: Mapping[str, str]


@dataclass(frozen=True)
class Cost:
    name: str
    id: str
    value: float


@dataclass(frozen=True)
class Selection:
    """One chosen entry of a roster, with those under it. Also a force, or the roster itself."""

    name: str
    custom_name: str
    type: str
    number: int
    catalogue: str
    """For a force; for the roster, its game system."""
    costs: tuple[Cost, ...]
    """They allow for `number`, and leave out its selections'."""
    limits: tuple[Cost, ...]
    categories: tuple[str, ...]
    """Both their ids and their names."""
    rules: tuple[str, ...]
    profiles: tuple[Profile, ...]
    selections: tuple["Selection", ...]
    forces: tuple["Selection", ...]

    def walk(self) -> Iterator["Selection"]:
        yield self
        for each in (*self.selections, *self.forces):
            yield from each.walk()


def unzip(data: bytes, where: str) -> bytes:
    """The one roster in a zip, under whatever name."""
    try:
        with open_zip(io.BytesIO(data), where) as archive:
            files = [each for each in archive.infolist() if not _is_litter(each)]
            files = [each for each in files if each.filename.lower().endswith(".ros")] or files
            if len(files) != 1:
                raise BadInput(f"{where}: the zip holds {len(files)} files; expected one roster")
            return read_entries(archive, files, where)[files[0].filename]
    except (*ZIP_FAULTS, OSError) as error:
        raise BadInput(f"{where}: the zip is damaged or cut short ({error})") from error


def read_roster(text: str, where: str) -> Selection:
    xml = text.lstrip().startswith("<")
    # Counting takes milliseconds, where parsing millions of empty entries would take many seconds.
    elements = text.count("<") - text.count("</") if xml else text.count("{")
    attributes = text.count("=") if xml else text.count(",") + text.count("[")
    if elements > MOST_ELEMENTS or attributes > MOST_ATTRIBUTES:
        raise BadInput(f"{where}: past the limit of {MOST_ELEMENTS:,} entries or {MOST_ATTRIBUTES:,} figures")
    top = _xml(text, where) if xml else _json(text, where)
    if isinstance(top, dict) and "forces" in top:
        top = {"roster": top}
    if isinstance(top, dict) and isinstance(top.get("roster"), dict):
        return _selection(top["roster"], where, 0, count(1))
    kind = next((kind for tag, kind in NOT_ROSTERS.items() if isinstance(top, dict) and tag in top), None)
    if kind:
        raise BadInput(f"{where}: this is {kind}, not a roster; build an army from it and save that")
    raise BadInput(
        f"{where}: there is no roster at the top of it; expected a BattleScribe or New Recruit roster"
    )


def _is_litter(file: zipfile.ZipInfo) -> bool:
    name = file.filename
    return name.endswith("/") or name.startswith("__MACOSX") or name.split("/")[-1].startswith(".")


def _json(text: str, where: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise BadInput(f"{where}, line {error.lineno}: broken JSON ({error.msg})") from error
    except RecursionError as error:
        raise BadInput(f"{where}: {limits.TOO_DEEP}") from error
    except ValueError as error:
        raise BadInput(f"{where}: a number in it is too long") from error


def _xml(text: str, where: str) -> Raw:
    tree = _JsonShaped(where)
    parser = DefusedXMLParser(target=tree)
    body = text.lstrip()
    try:
        parser.feed(body)
        parser.close()
    except ParseError as error:
        line = error.position[0] + text[: len(text) - len(body)].count("\n")
        raise BadInput(f"{where}, line {line}: broken XML ({str(error).partition(':')[0]})") from error
    except DefusedXmlException as error:
        raise BadInput(
            f"{where}: it declares XML entities, which no roster needs and are not read"
        ) from error
    return tree.top


class _JsonShaped:
    """Builds from XML the tree that New Recruit writes as JSON, and stops as soon as it is too deep."""

    def __init__(self, where: str) -> None:
        self.where = where
        self.top: Raw = {}
        self.open: list[Raw | list[Raw]] = [self.top]
        self.text: list[str] = []
        self.depth = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag, parent = tag.rpartition("}")[2], self.open[-1]
        self.text.clear()
        if isinstance(parent, dict) and tag in LISTS:
            listed = parent.get(tag)
            parent[tag] = listed if isinstance(listed, list) else []
            self.open.append(parent[tag])
            return
        # The roster, a profile and its characteristic are levels besides the forces and selections.
        self.depth += 1
        if self.depth > limits.NESTING + 3:
            raise BadInput(f"{self.where}: {limits.TOO_DEEP}")
        element: Raw = dict(attributes)
        if isinstance(parent, list):
            parent.append(element)
        else:
            parent.setdefault(tag, element)
        self.open.append(element)

    def data(self, text: str) -> None:
        self.text.append(text)

    def end(self, tag: str) -> None:
        if isinstance(element := self.open.pop(), dict):
            element["$text"] = "".join(self.text)
            self.depth -= 1
        self.text.clear()

    def close(self) -> None:
        """The parser expects this; the tree is already whole."""


def _selection(raw: Raw, file: str, depth: int, seen: Iterator[int]) -> Selection:
    if next(seen) > MOST_SELECTIONS:
        raise BadInput(f"{file}: past the limit of {MOST_SELECTIONS:,} selections a roster")
    if depth > limits.NESTING:
        raise BadInput(f"{file}: {limits.TOO_DEEP}")
    where = f"{file}, at '{_text(raw, 'name')[:60]}'"

    def each(key: str, of: Raw = raw) -> list[Raw]:
        items = of.get(key) or []
        items = [items] if isinstance(items, dict) else items
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise BadInput(f"{where}: its {key} should be a list of entries")
        if key != "selections" and len(items) > MOST_DETAILS:
            raise BadInput(f"{where}: past the limit of {MOST_DETAILS} {key}")
        return items

    def costs(key: str) -> tuple[Cost, ...]:
        return tuple(
            Cost(_text(cost, "name").lower(), _text(cost, "typeId"), _number(cost, "value", 0, where))
            for cost in each(key)
        )

    def profile(of: Raw) -> Profile:
        figures = {
            _text(figure, "name"): _plain(figure, "$text") or _plain(figure, "value")
            for figure in each("characteristics", of)
        }
        return Profile(_text(of, "name"), _text(of, "typeName") or _text(of, "profileTypeName"), figures)

    number = _number(raw, "number", 1, where)
    if number < 0 or number != int(number):
        raise BadInput(f"{where}: its number should be a count, not {number:g}")
    return Selection(
        name=_text(raw, "name"),
        custom_name=_text(raw, "customName"),
        type=_text(raw, "type"),
        number=int(number),
        catalogue=_text(raw, "catalogueName") or _text(raw, "gameSystemName"),
        costs=costs("costs"),
        limits=costs("costLimits"),
        categories=tuple(_text(one, key) for one in each("categories") for key in ("entryId", "name")),
        rules=tuple(_text(rule, "name") for rule in each("rules")),
        profiles=tuple(map(profile, each("profiles"))),
        selections=tuple(_selection(one, file, depth + 1, seen) for one in each("selections")),
        forces=tuple(_selection(one, file, depth + 1, seen) for one in each("forces")),
    )


def _plain(raw: Raw, key: str) -> str:
    value = raw.get(key)
    text = str(value)[:LONGEST_TEXT] if isinstance(value, str | int | float) else ""
    # JSON can hold half of a surrogate pair, which could never be saved.
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode().replace("\0", "").strip())


def _text(raw: Raw, key: str) -> str:
    return " ".join(_plain(raw, key).split())


def _number(raw: Raw, key: str, default: float, where: str) -> float:
    if raw.get(key) in (None, ""):
        return default
    try:
        number = float(_text(raw, key))
    except ValueError:
        number = math.nan
    if not abs(number) < 1e9:
        raise BadInput(f"{where}: its {key} '{_text(raw, key)[:20]}' cannot be used as a figure")
    return number
