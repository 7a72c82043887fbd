"""Finds cards, weapons and cars by the names that players really write."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from flagboss.content.model.cards import CLAN_BOYZ, ArmyCard
from flagboss.content.model.datacards import Datacard
from flagboss.content.model.library import Content
from flagboss.content.model.races import NO_RACE, is_within_a_race
from flagboss.startup import libraries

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
UNIT_WORDS = re.compile(r" (Squadron|Mob|Battery|Detachment|Korps?|Clan)$")
# Applied to a whole key, for spellings that are in use but far enough off to be reported.
LOOSE_SPELLINGS = (("z", "s"), ("ur", "u"), ("eath", "eth"), ("def", "deth"), ("y", "i"), ("er", "a"))
KIND_WORDS = re.compile(
    r"(?i)[ -](squad(ron)?|mob|battery|detachment|[ck]orp|team|unit|platoon|stand"
    r"|(mega.?)?[ck]ann?on|gun|arm|turret|head|(battle ?)?car)[sz]?$"
)
"""Last words that players add, drop or exchange."""
MOST_SUGGESTIONS = 3
LONGEST_NAME = 80
LOOSE_HANDICAP = 8
LOOKS_LIKE = 75
"""The likeness, out of 100, from which a line is taken for a misspelt card."""


@lru_cache(maxsize=2000)
def key(name: str) -> str:
    """The same for names that differ only in case, spacing, accents, number or Orkiness."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", plain.casefold().replace("&", " and ")))
    for pattern, instead in SPELLINGS:
        words = [pattern.sub(instead, word) for word in words]
    return "".join(words)


@lru_cache(maxsize=2000)
def loose_key(name: str) -> str:
    """As `key`, and the same too for Lungbusta Mob and Lungbursta Squadron."""
    loose = key(KIND_WORDS.sub("", name.strip()))
    for spelling, instead in LOOSE_SPELLINGS:
        loose = loose.replace(spelling, instead)
    return loose


def near(name: str, known: Mapping[str, str]) -> list[str]:
    """The ids of what is really near, the likeliest first. `known` maps names to ids.

    A name is near if it is spelt much the same, or has all the words of the other.
    """
    name = name[:LONGEST_NAME]
    spelling, loose, words = key(name), loose_key(name), _words(name)
    scores: dict[str, float] = {}
    ratio = libraries.rapidfuzz.fuzz.ratio
    for other, entry in known.items():
        # Loose keys are shorter, so they look alike more easily.
        score = max(ratio(spelling, key(other)), ratio(loose, loose_key(other)) - LOOSE_HANDICAP)
        if score >= LOOKS_LIKE or (words and (words <= _words(other) or _words(other) <= words)):
            scores[entry] = max(score, scores.get(entry, 0))
    return sorted(scores, key=lambda entry: -scores[entry])[:MOST_SUGGESTIONS]


@lru_cache(maxsize=2000)
def _words(name: str) -> frozenset[str]:
    return frozenset(map(key, KIND_WORDS.sub("", name).split())) - {""}


def nearest(name: str, known: Mapping[str, str]) -> tuple[str, float]:
    """The likeliest of `known`, which maps keys to names, and its likeness out of 100."""
    found = _likeliest(name, known)
    return (known[found[0]], found[1]) if found else ("", 0)


def _likeliest(name: str, keys: Iterable[str], least: float = 0) -> tuple[str, float, int] | None:
    process, fuzz = libraries.rapidfuzz.process, libraries.rapidfuzz.fuzz
    return process.extractOne(key(name), list(keys), scorer=fuzz.ratio, score_cutoff=least)


class Names:
    """Finds any card of the content. `of_race` gives one that looks among a race's cards first."""

    def __init__(self, content: Content, race: str = "", everyone: "Names | None" = None) -> None:
        self.content, self._everyone = content, everyone
        # Of namesakes the last is found, and a catalogue's card never hides a shipped one.
        cards = (card for card in content.cards.values() if race in ("", card.race))
        self._pool = sorted(cards, key=lambda card: not is_within_a_race(card.id))
        self._by_race: dict[str, Names] = {}

    def of_race(self, race: str) -> "Names":
        if race not in self._by_race:
            self._by_race[race] = Names(self.content, race, self)
        return self._by_race[race]

    def card(self, name: str, in_full: bool = False) -> ArmyCard | None:
        """Finds the card of this name.

        `in_full` refuses a name that could also be a model's, such as "Battlewagons".
        """
        found = self._find(key(name), self._own_names if in_full else self._cards)
        return found or (self._everyone.card(name, in_full) if self._everyone else None)

    def loose_card(self, name: str) -> ArmyCard | None:
        """As `card`, but it takes looser spellings and the names of models too."""
        found = self.card(name) or self._find(loose_key(name), self._loose_cards)
        return found or (self._everyone.loose_card(name) if self._everyone else None)

    def near_cards(self, name: str) -> list[ArmyCard]:
        found = [self.content.cards[card] for card in near(name, self._card_names)]
        return found or (self._everyone.near_cards(name) if self._everyone else [])

    def looks_like_card(self, name: str) -> bool:
        known = (self._everyone or self)._cards.keys()
        return bool(_likeliest(name, known, LOOKS_LIKE))

    def is_model(self, card: ArmyCard, name: str) -> bool:
        """True for "Battlewagons", but not for "Battlewagon Squadron"."""
        return not UNIT_WORDS.search(name.title().rstrip("sz")) and bool(self.model_counts(card, name))

    def model_counts(self, card: ArmyCard, name: str) -> list[int]:
        """How many models of that name each formation of the card has, for those that have any."""
        return [
            count
            for formation in card.formations
            for unit, count in formation.models.items()
            if loose_key(name) in self._model_keys(unit)
        ]

    def part(self, datacard: Datacard, name: str) -> str | None:
        """The id of a car, if the machine is a train, else of a weapon."""
        own = _keyed(self._part_names(datacard)).get(key(name))
        return own or (None if datacard.cars else self._weapons.get(key(name)))

    def is_weapon_of(self, datacard: Datacard, name: str) -> bool:
        return not datacard.cars and key(name) in _keyed(self._part_names(datacard))

    def loose_part(self, datacard: Datacard, name: str) -> str | None:
        """As `part`, but it takes a looser spelling that suits just one of the machine's own."""
        if part := self.part(datacard, name):
            return part
        names = self._part_names(datacard)
        suited = {part for each, part in names.items() if loose_key(each) == loose_key(name)}
        return suited.pop() if len(suited) == 1 else None

    def near_parts(self, datacard: Datacard, name: str) -> list[str]:
        return [self.part_name(datacard, part) for part in near(name, self._part_names(datacard))]

    def part_name(self, datacard: Datacard, part: str) -> str:
        return (self.content.units if datacard.cars else self.content.weapons)[part].name

    def _find(self, wanted: str, cards: Mapping[str, ArmyCard]) -> ArmyCard | None:
        if wanted in cards:
            return cards[wanted]
        for prefix, race, clan in self._prefixes:
            # "Goff Boyz", and "Extra Goff Boyz" too.
            card = cards.get(wanted.replace(prefix, "", 1)) if prefix in wanted else None
            if card and card.race == race and (not clan or (card.only_for or card.clan) in ("", clan)):
                return card
        return None

    def _model_keys(self, unit: str) -> set[str]:
        if unit == CLAN_BOYZ:
            return {loose_key("Boyz")}
        if unit not in self.content.units:
            return set()  # It is on a custom card of the list being read.
        name = self.content.units[unit].name.partition(" (")[0]
        plain = name.removeprefix(f"{self.content.race(self.content.units[unit].race).one} ")
        spelt_out = unit.replace("-", " ")
        return set(map(loose_key, (name, plain, spelt_out, spelt_out.split()[-1])))

    def _part_names(self, datacard: Datacard) -> dict[str, str]:
        """The names of its cars, or of the weapons that its mounts take, and their ids."""
        cars = {
            name: car.unit
            for car in datacard.cars
            for name in (car.name, f"{car.name} car", self.content.units[car.unit].name)
        }
        weapons = [self.content.weapons[each.weapon] for mount in datacard.mounts for each in mount.options]
        aliases = {alias: weapon.id for weapon in weapons for alias in weapon.aliases}
        return cars or aliases | {weapon.name: weapon.id for weapon in weapons}

    @cached_property
    def _card_names(self) -> dict[str, str]:
        cards = (card for card in self._pool if card.listed)
        return {name: card.id for card in cards for name in (card.name, *card.aliases)}

    @cached_property
    def _loose_cards(self) -> dict[str, ArmyCard]:
        """Only the keys that suit a single card. A company is never known by less than its name."""
        pairs = set()
        for name, card_id in self._card_names.items():
            card = self.content.cards[card_id]
            if card.leads or card.machine_count > 1:
                continue
            units = {unit for formation in card.formations for unit in formation.models} - {CLAN_BOYZ}
            models = [
                self.content.units[unit].name for unit in units if len(units) == 1 and not card.machines
            ]
            pairs |= {(loose_key(each), card_id) for each in (name, *models)}
        suited = Counter(loose for loose, _ in pairs)
        return {loose: self.content.cards[card] for loose, card in pairs if suited[loose] == 1}

    @cached_property
    def _own_names(self) -> dict[str, ArmyCard]:
        return {key(card.name): card for card in self._pool}

    @cached_property
    def _cards(self) -> dict[str, ArmyCard]:
        cards = self._pool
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
        """Words that may stand before a card's name, each with the race and any clan that it means."""
        content = self.content
        clans = [(key(clan.name), content.units[clan.boyz].race, clan.id) for clan in content.clans.values()]
        races = (race for race in content.races.values() if race.id != NO_RACE)
        words = ((word, race.id) for race in races for word in (race.one, race.specialist, *race.aliases))
        return clans + [(key(word), race, "") for word, race in words if key(word)]

    @cached_property
    def _weapons(self) -> dict[str, str]:
        gargants = [datacard for datacard in self.content.datacards.values() if not datacard.cars]
        # Of namesakes the last is found, and a catalogue's weapon never hides a shipped one.
        gargants = sorted(gargants, key=lambda each: not is_within_a_race(each.id))
        return _keyed({name: part for each in gargants for name, part in self._part_names(each).items()})


def _keyed(named: Mapping[str, str]) -> dict[str, str]:
    return {key(name): entry for name, entry in named.items()}
