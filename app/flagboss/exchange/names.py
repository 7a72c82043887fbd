"""Finds cards, weapons and cars by the names that players really write."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property

from flagboss.content.cards import ArmyCard
from flagboss.content.datacards import Datacard
from flagboss.content.library import Content

# Applied to each word, so that a name and its Orky or plural spellings meet.
SPELLINGS = tuple(
    (re.compile(pattern), instead)
    for pattern, instead in (
        (r"ie[sz]$", "y"),
        (r"(?<=ss)es$|(?<=us)es$", ""),
        (r"[sz]+$", ""),
        (r"er$", "a"),
        (r"ck|c(?!h)", "k"),
        (r"our", "or"),
        (r"([a-z])\1", r"\1"),
    )
)
UNIT_WORDS = re.compile(r" (Squadron|Mob|Battery|Detachment|Korps|Clan)$")
LOOKS_LIKE = 75
"""The likeness, out of 100, from which a line is taken for a misspelt card."""


def key(name: str) -> str:
    """The same for names that differ only in case, spacing, accents, number or Orkiness."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", plain.casefold().replace("&", " and ")))
    for pattern, instead in SPELLINGS:
        words = [pattern.sub(instead, word) for word in words]
    return "".join(words)


def nearest(name: str, known: Mapping[str, str]) -> tuple[str, float]:
    """The likeliest of `known`, which maps keys to names, and its likeness out of 100."""
    from rapidfuzz import fuzz, process

    found = process.extractOne(key(name), list(known), scorer=fuzz.ratio)
    return (known[found[0]], found[1]) if found else ("", 0)


class Names:
    def __init__(self, content: Content) -> None:
        self.content = content
        self._keys: dict[str, str] = {}

    def card(self, name: str, in_full: bool = False) -> ArmyCard | None:
        """`in_full` refuses a name that could also be a model's, such as "Battlewagons"."""
        wanted = self._key(name)
        cards = self._own_names if in_full else self._cards
        if wanted in cards:
            return cards[wanted]
        for prefix, race, clan in self._prefixes:
            # "Goff Boyz", and "Extra Goff Boyz" too.
            card = cards.get(wanted.replace(prefix, "", 1)) if prefix in wanted else None
            if card and card.race == race and (not clan or (card.only_for or card.clan) in ("", clan)):
                return card
        return None

    def nearest_card(self, name: str) -> tuple[str, float]:
        return nearest(name, {each: card.name for each, card in self._cards.items()})

    def part(self, datacard: Datacard, name: str) -> str | None:
        """The id of a car, if the machine is a train, else of a weapon."""
        return self._parts(datacard).get(self._key(name))

    def nearest_part(self, datacard: Datacard, name: str) -> str:
        entries = self.content.units if datacard.cars else self.content.weapons
        return nearest(name, {each: entries[part].name for each, part in self._parts(datacard).items()})[0]

    def _key(self, name: str) -> str:
        if name not in self._keys:
            self._keys[name] = key(name)
        return self._keys[name]

    def _parts(self, datacard: Datacard) -> Mapping[str, str]:
        if not datacard.cars:
            return self._weapons
        return {
            self._key(name): car.unit
            for car in datacard.cars
            for name in (car.name, f"{car.name} car", self.content.units[car.unit].name)
        }

    @cached_property
    def _own_names(self) -> dict[str, ArmyCard]:
        return {key(card.name): card for card in self.content.cards.values()}

    @cached_property
    def _cards(self) -> dict[str, ArmyCard]:
        cards = self.content.cards.values()
        aliases = {key(alias): card for card in cards for alias in card.aliases}
        short = {
            key(UNIT_WORDS.sub("", name)): card
            for card in cards
            if card.kind != "company" and card.machine_count == 1
            for name in (card.name, *card.aliases)
        }
        return short | aliases | self._own_names

    @cached_property
    def _prefixes(self) -> list[tuple[str, str, str]]:
        clans = [(key(clan.name), "ork", clan.id) for clan in self.content.clans.values()]
        others = [("Ork", "ork"), ("Mekboy", "ork"), ("Squat", "squat")]
        return clans + [(key(word), race, "") for word, race in others]

    @cached_property
    def _weapons(self) -> dict[str, str]:
        mounts = (mount for datacard in self.content.datacards.values() for mount in datacard.mounts)
        weapons = [self.content.weapons[option.weapon] for mount in mounts for option in mount.options]
        return _keyed((weapon.id, weapon.aliases) for weapon in weapons) | _keyed(
            (weapon.id, (weapon.name,)) for weapon in weapons
        )


def _keyed(named: Iterable[tuple[str, tuple[str, ...]]]) -> dict[str, str]:
    return {key(name): entry for entry, names in named for name in names}
