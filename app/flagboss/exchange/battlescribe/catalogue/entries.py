"""A catalogue's entries as a plain tree, with every link followed."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from flagboss import limits
from flagboss.errors import BadInput
from flagboss.exchange.battlescribe.catalogue.documents import Document, name_of

COSTS = {"52f8-db9e-3336-8db6": "points", "25ab-cb1a-141e-dc75": "break point", "points": "vp"}
"""By NetEpic's ids. The one with the id "points" really is victory points."""
COST_NAMES = {"pts": "points", "break point": "break point", "vp": "vp"}
MOST_ENTRIES = 50_000
"""Once links are followed. The largest real catalogue comes to about 1,500."""
MOST_COST = 100_000
NO_LIMIT = ("-1", "-1.0")


@dataclass(frozen=True)
class Profile:
    id: str
    name: str
    type: str
    figures: Mapping[str, str]
    """By their names in lower case."""

    def __getitem__(self, figure: str) -> str:
        return self.figures.get(figure, "")

    @property
    def is_unit(self) -> bool:
        return self.type.casefold().endswith("unit") or "move" in self.figures

    @property
    def is_off_table(self) -> bool:
        return self.type.casefold().startswith("off-table")


@dataclass(frozen=True)
class Ability:
    id: str
    name: str
    text: str
    common: bool
    """True if it is the game system's, and so the same for every race."""


@dataclass(frozen=True)
class Entry:
    """A card, detachment, model or weapon, or a group to choose from."""

    id: str
    name: str
    is_group: bool
    least: int | None
    most: int | None
    points: float
    vp: float
    break_point: float
    category: str
    profiles: tuple[Profile, ...]
    abilities: tuple[Ability, ...]
    children: tuple["Entry", ...]
    faults: tuple[str, ...]

    @property
    def model(self) -> Profile | None:
        """Its profile, if it is a model. The type that the catalogue gives an entry cannot be trusted."""
        return next((each for each in self.profiles if each.is_unit or each.is_off_table), None)

    @property
    def is_weapon(self) -> bool:
        return bool(self.profiles) and not self.has_models

    @property
    def has_models(self) -> bool:
        return any(each.model for each in self.walk())

    def walk(self) -> Iterator["Entry"]:
        yield self
        for child in self.children:
            yield from child.walk()


def read_cards(catalogue: Document, game_system: Document) -> list[Entry]:
    """The entries at the top of a catalogue. Raises `BadInput` if its links never end."""
    links = _Links(catalogue, game_system)
    return [links.entry(each, 0) for each in _children(catalogue.root)]


def _children(element: Element) -> list[Element]:
    lists = ("selectionEntries", "selectionEntryGroups", "entryLinks")
    return [child for each in lists for child in element.findall(f"{each}/*")]


def _text(element: Element | None) -> str:
    text = "" if element is None else element.text or ""
    return text.replace("\xa0", " ").strip()


class _Links:
    def __init__(self, catalogue: Document, game_system: Document) -> None:
        self.where = catalogue.where
        self.common = {each.get("id", ""): each for each in game_system.root.iter()}
        self.targets = self.common | {each.get("id", ""): each for each in catalogue.root.iter()}
        self.targets.pop("", None)
        self.followed = 0

    def entry(self, element: Element, depth: int) -> Entry:
        self.count(1)
        if depth > limits.NESTING:
            place = f"{self.where}, at '{name_of(element)[:60]}'"
            raise BadInput(f"{place}: nested past the limit of {limits.NESTING} deep")
        faults: list[str] = []
        target = self.target(element, faults) if element.tag == "entryLink" else None
        # A link has its own limits, and its target has the rest.
        parts = [element] if target is None else [target, element]
        info = [each for part in parts for each in self.info(part, faults)]
        least, most = (self.limit(parts, kind, faults) for kind in ("min", "max"))
        costs = self.costs(parts, faults)
        if any(part.find("modifiers/*") is not None for part in parts):
            faults.append("its conditions are not applied")
        return Entry(
            id=parts[0].get("id", ""),
            name=name_of(parts[0])[: limits.NAME_LENGTH - 50] or "Unnamed",
            is_group=parts[0].tag == "selectionEntryGroup",
            least=least,
            most=most,
            points=costs.get("points", 0),
            vp=costs.get("vp", 0),
            break_point=costs.get("break point", 0),
            category=self.category(parts),
            profiles=tuple(_profile(each) for each in info if each.tag == "profile"),
            abilities=tuple(self.ability(each) for each in info if each.tag == "rule"),
            children=tuple(self.entry(each, depth + 1) for part in parts for each in _children(part)),
            faults=tuple(faults),
        )

    def count(self, more: int) -> None:
        self.followed += more
        if self.followed > MOST_ENTRIES:
            raise BadInput(f"{self.where}: its links lead to more than the limit of {MOST_ENTRIES:,} entries")

    def target(self, link: Element, faults: list[str]) -> Element | None:
        target = self.targets.get(link.get("targetId", ""))
        if target is None:
            faults.append(f"'{name_of(link)[:60]}' is in neither the catalogue nor its game system")
        return target

    def info(self, element: Element, faults: list[str]) -> list[Element]:
        """Its profiles and rules. A link's name may be out of date, so its target's is used."""
        linked = (self.target(link, faults) for link in element.findall("infoLinks/*"))
        found = [*element.findall("profiles/*"), *element.findall("rules/*")]
        found += [each for each in linked if each is not None]
        self.count(len(found))
        return found

    def ability(self, rule: Element) -> Ability:
        rule_id = rule.get("id", "")
        name = name_of(rule)[: limits.NAME_LENGTH] or "Unnamed"
        return Ability(rule_id, name, _text(rule.find("description")), self.common.get(rule_id) is rule)

    def category(self, parts: list[Element]) -> str:
        links = (link for part in parts for link in part.findall("categoryLinks/*"))
        primary = (link for link in links if link.get("primary") == "true")
        return next((name_of(self.targets.get(link.get("targetId", ""), link)) for link in primary), "")

    def limit(self, parts: list[Element], kind: str, faults: list[str]) -> int | None:
        values = [
            _number(each, faults)
            for part in parts
            for each in part.findall("constraints/*")
            if each.get("type") == kind
            and each.get("scope") == "parent"
            and each.get("value") not in NO_LIMIT
        ]
        return round((max if kind == "min" else min)(values)) if values else None

    def costs(self, parts: list[Element], faults: list[str]) -> dict[str, float]:
        costs: dict[str, float] = {}
        for cost in (each for part in parts for each in part.findall("costs/*")):
            kind = COST_NAMES.get(name_of(cost).casefold()) or COSTS.get(cost.get("typeId", ""), "")
            costs[kind] = _number(cost, faults) or costs.get(kind, 0)
        return costs


def _number(element: Element, faults: list[str]) -> float:
    text = element.get("value", "0")
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if 0 <= number <= MOST_COST:
        return number
    faults.append(f"'{text[:20]}' cannot be used as its {name_of(element)[:20] or 'limit'}, so 0 is")
    return 0


def _profile(element: Element) -> Profile:
    figures = {name_of(each).casefold(): _text(each) for each in element.findall("characteristics/*")}
    name = name_of(element)[: limits.NAME_LENGTH - 50] or "Unnamed"
    return Profile(element.get("id", ""), name, element.get("typeName", "").strip(), figures)
