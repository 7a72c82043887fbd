"""All the content of one game, with every reference between its parts checked."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from flagboss.content.model.cards import CLAN_BOYZ, ArmyCard
from flagboss.content.model.datacards import Datacard
from flagboss.content.model.figures import Model
from flagboss.content.model.mistakes import Mistake, Place, did_you_mean
from flagboss.content.model.races import Race, slug
from flagboss.content.model.repair_cards import Repair
from flagboss.content.model.tables import Table
from flagboss.content.model.units import Clan, Figure, SpecialRule, Switch, Unit, Weapon

OWN_FIRE_TABLE = "fire"
NETEPIC_SHIELDS = "netepic-shields"
NETEPIC = "netepic"
NETEPIC_PARTS = (NETEPIC_SHIELDS, "initiative-ties", "long-shots", "heat-in-end-phase", "netepic-templates")
"""The options that `NETEPIC` switches on together."""


class Content(Model):
    """All the cards, tables and figures of a game. Each field is a TOML section, keyed by id."""

    units: dict[str, Unit] = {}
    weapons: dict[str, Weapon] = {}
    rules: dict[str, SpecialRule] = {}
    cards: dict[str, ArmyCard] = {}
    clans: dict[str, Clan] = {}
    datacards: dict[str, Datacard] = {}
    tables: dict[str, Table] = {}
    core: dict[str, Figure] = {}
    options: dict[str, Switch] = {}
    repairs: dict[str, Repair] = {}
    races: dict[str, Race] = {}

    def race(self, race_id: str) -> Race:
        return self.races.get(race_id) or Race.unknown(race_id)

    def race_called(self, name: str) -> Race | None:
        """Finds a race by its name, adjective, id or an alias, in any case."""
        wanted = slug(name)
        return next((race for race in self.races.values() if wanted in race.spellings), None)

    def figure(self, figure_id: str) -> int:
        return self.core[figure_id].value

    def plays(self, option_id: str) -> bool:
        """Whether an option is on. A battle stored before an option existed is played without it."""
        if option_id not in self.options:
            return False
        return self.options[option_id].on or (option_id in NETEPIC_PARTS and self.plays(NETEPIC))

    def switched(self, option_id: str, on: bool) -> Self:
        """With one option on or off."""
        option = self.options[option_id].model_copy(update={"on": on})
        return self.model_copy(update={"options": self.options | {option_id: option}})

    def datacard_in_play(self, datacard_id: str) -> Datacard:
        """That datacard or, under its id and name, the one that an option puts in its place."""
        usual = self.datacards[datacard_id]
        for card in self.datacards.values():
            if card.replaces == datacard_id and self.plays(card.option):
                return card.model_copy(update={"id": usual.id, "name": usual.name})
        return usual

    @property
    def shield_repair(self) -> str:
        """The id of the core figure that void shields return on."""
        return "netepic-shield-repair" if self.plays(NETEPIC_SHIELDS) else "shield-repair"

    def weapons_of(self, unit: Unit) -> list[Weapon]:
        """A unit's weapons, each followed by its rounds. For a Gargant, all that its mounts can take."""
        cards = (card for card in self.datacards.values() if card.unit == unit.id)
        options = (option.weapon for card in cards for mount in card.mounts for option in mount.options)
        fitted = dict.fromkeys((*unit.weapons, *options))
        return [self.weapons[each] for weapon in fitted for each in (weapon, *self.weapons[weapon].rounds)]

    def unit_in_clan(self, unit: str, clan: Clan | None) -> str:
        """The unit that a card's model is. Boyz are their clan's own kind, or else the first clan's."""
        return (clan or next(iter(self.clans.values()))).boyz if unit == CLAN_BOYZ else unit

    def tables_reached(self, *table_ids: str) -> list[str]:
        """These, then every table that their rows lead on to."""
        found = list(dict.fromkeys(each for each in table_ids if each in self.tables))
        for table_id in found:
            for effect in (effect for row in self.tables[table_id].rows for effect in row.effects):
                onward = "rolled-orders" if effect.do == "rolled-orders" else effect.table
                if onward in self.tables and onward not in found:
                    found.append(onward)
        return found

    def plus(self, more: "Content") -> Self:
        """This content and the entries of another that it lacks, such as the cards that an army carries."""
        added = {}
        for name, entries in vars(more).items():
            ours = getattr(self, name)
            if lacking := {key: entry for key, entry in entries.items() if key not in ours}:
                added[name] = ours | lacking
        return self.model_copy(update=added) if added else self

    def entries(self) -> dict[tuple[str, str], Model]:
        """Every entry, by its section and id."""
        return {(section, key): entry for section, entries in self for key, entry in entries.items()}

    def only(self, keys: Collection[tuple[str, str]]) -> "Content":
        """Just the entries with these sections and ids, in their order."""
        kept = {name: {key: each for key, each in part.items() if (name, key) in keys} for name, part in self}
        return self.model_copy(update=kept)

    def referred_to(self) -> set[tuple[str, str]]:
        """The section and id of each entry that another names."""
        return {(section, key) for _, section, keys in self._references() for key in keys}

    def players_part(self, keys: Iterable[tuple[str, str]]) -> "Content":
        """Those of these entries that a player made, and all such entries that they need."""
        found: dict[str, Any] = {}
        waiting = list(keys)
        for section, key in waiting:
            entry = getattr(self, section).get(key)
            if getattr(entry, "source", "") == "player" and key not in found.setdefault(section, {}):
                found[section][key] = entry
                needs = Content.model_validate({section: {key: entry}})._references()
                waiting += [(wanted, each) for _, wanted, ids in needs for each in ids]
        return Content(**found)

    def broken_references(self, part: "Content | None" = None) -> Iterator[Mistake]:
        """What no entry can see by itself. Given a part of this content, only that part's are looked for."""
        for place, section, wanted in (part or self)._references():
            entries: Mapping[str, object] = getattr(self, section)
            for name in wanted:
                if name not in entries:
                    yield Mistake(f"'{name}' is not in {section}{did_you_mean(name, entries)}", *place)
        # A race that is not here may be a catalogue's that was removed, so only a misspelt one is wrong.
        for place, race_id in (part or self)._races_named():
            if race_id not in self.races and (meant := self.race_called(race_id)):
                yield Mistake(f"'{race_id}' is not in races; did you mean {meant.id}?", *place)
        for n, row in enumerate(self.tables["barrage"].rows if "barrage" in self.tables else ()):
            if not re.fullmatch(r"[1-7]\+?", row.key):
                yield Mistake('needs the score to hit, as in key = "4+"', "tables", "barrage", "rows", n)
        if "battlecars" in self.cards and not self.cards["battlecars"].cars:
            yield Mistake("must be 1 or more", "cards", "battlecars", "cars")

    def _references(self) -> Iterator[tuple[Place, str, Sequence[str]]]:
        for unit in self.units.values():
            yield ("units", unit.id, "weapons"), "weapons", unit.weapons
            yield ("units", unit.id, "rules"), "rules", unit.rules
        for weapon in self.weapons.values():
            yield ("weapons", weapon.id, "rounds"), "weapons", weapon.rounds
            yield ("weapons", weapon.id, "profiles"), "weapons", weapon.profiles
            yield ("weapons", weapon.id, "rules"), "rules", weapon.rules
        for clan in self.clans.values():
            yield ("clans", clan.id, "boyz"), "units", [clan.boyz]
        for card in self.cards.values():
            yield from _card_needs(card)
        for repair in self.repairs.values():
            yield ("repairs", repair.id, "units"), "units", repair.units
            for n, change in enumerate(repair.effects):
                yield ("repairs", repair.id, "effects", n), "units", _given(change.unit)
                yield ("repairs", repair.id, "effects", n), "weapons", _given(change.weapon)
        for sheet in self.datacards.values():
            for inside, section, wanted in _needs(sheet):
                yield ("datacards", sheet.id, *inside), section, wanted
        for table in self.tables.values():
            for n, row in enumerate(table.rows):
                onward = [effect.table for effect in row.effects if effect.table not in ("", OWN_FIRE_TABLE)]
                yield ("tables", table.id, "rows", n, "effects"), "tables", onward

    def _races_named(self) -> Iterator[tuple[Place, str]]:
        for unit in self.units.values():
            yield ("units", unit.id, "race"), unit.race
        for card in self.cards.values():
            yield ("cards", card.id, "race"), card.race
        for race in self.races.values():
            yield from ((("races", race.id, "never_with"), each) for each in race.never_with)
            yield from ((("races", race.id, "hates"), each) for each in race.hates)


def _card_needs(card: ArmyCard) -> Iterator[tuple[Place, str, Sequence[str]]]:
    for n, formation in enumerate(card.formations):
        models = [unit for unit in formation.models if unit != CLAN_BOYZ]
        yield ("cards", card.id, "formations", n), "units", models
    for n, choice in enumerate(card.choices):
        models = [unit for option in choice.options for unit in option.models]
        yield ("cards", card.id, "choices", n), "units", models
    yield ("cards", card.id, "machines"), "datacards", card.machines
    yield ("cards", card.id, "lineup"), "datacards", card.lineup
    yield ("cards", card.id), "clans", _given(card.clan, card.only_for)


def _needs(sheet: Datacard) -> Iterator[tuple[Place, str, Sequence[str]]]:
    yield ("unit",), "units", [sheet.unit]
    yield ("replaces",), "datacards", _given(sheet.replaces)
    yield ("option",), "options", _given(sheet.option)
    yield ("fire_table",), "tables", _given(sheet.fire_table)
    yield ("shields",), "tables", _given(sheet.shields.table) if sheet.shields else []
    yield ("cars",), "units", [car.unit for car in sheet.cars]
    yield ("cars",), "cards", _given(*(car.crew for car in sheet.cars))
    for n, location in enumerate(sheet.locations):
        yield ("locations", n), "tables", [location.table]
        yield ("locations", n), "weapons", location.weapons
    for n, mount in enumerate(sheet.mounts):
        for m, option in enumerate(mount.options):
            yield ("mounts", n, "options", m), "weapons", [option.weapon, *_given(option.carries)]


def _given(*ids: str) -> list[str]:
    return [each for each in ids if each]
