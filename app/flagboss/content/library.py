"""All the content of one game, with every reference between its parts checked."""

from collections.abc import Iterator, Mapping
from typing import Self

from flagboss.content.cards import CLAN_BOYZ, ArmyCard
from flagboss.content.datacards import Datacard
from flagboss.content.figures import Model
from flagboss.content.tables import Table
from flagboss.content.units import Clan, Figure, SpecialRule, Switch, Unit, Weapon

OWN_FIRE_TABLE = "fire"


class Content(Model):
    """Each field is a TOML section, keyed by id."""

    units: dict[str, Unit] = {}
    weapons: dict[str, Weapon] = {}
    rules: dict[str, SpecialRule] = {}
    cards: dict[str, ArmyCard] = {}
    clans: dict[str, Clan] = {}
    datacards: dict[str, Datacard] = {}
    tables: dict[str, Table] = {}
    core: dict[str, Figure] = {}
    options: dict[str, Switch] = {}

    def figure(self, figure_id: str) -> int:
        return self.core[figure_id].value

    def plays(self, option_id: str) -> bool:
        """A battle stored before an option existed is played without it."""
        return option_id in self.options and self.options[option_id].on

    def weapons_of(self, unit: Unit) -> list[Weapon]:
        """For a Gargant, all that its mounts can take; a weapon with rounds is followed by them."""
        cards = (card for card in self.datacards.values() if card.unit == unit.id)
        options = (option.weapon for card in cards for mount in card.mounts for option in mount.options)
        fitted = dict.fromkeys((*unit.weapons, *options))
        return [self.weapons[each] for weapon in fitted for each in (weapon, *self.weapons[weapon].rounds)]

    def plus(self, more: "Content") -> Self:
        """With another's entries added, such as an army's custom formations."""
        added = {name: getattr(self, name) | entries for name, entries in more if entries}
        return self.model_copy(update=added) if added else self

    def broken_references(self) -> Iterator[str]:
        for owner, section, wanted in self._references():
            entries: Mapping[str, object] = getattr(self, section)
            for name in wanted:
                if name and name not in entries:
                    yield f"{owner} names '{name}', which is not in {section}"

    def _references(self) -> Iterator[tuple[str, str, list[str]]]:
        for unit in self.units.values():
            yield f"units.{unit.id}", "weapons", [*unit.weapons]
            yield f"units.{unit.id}", "rules", [*unit.rules]
        for weapon in self.weapons.values():
            yield f"weapons.{weapon.id}", "weapons", [*weapon.rounds]
            yield f"weapons.{weapon.id}", "rules", [*weapon.rules]
        for clan in self.clans.values():
            yield f"clans.{clan.id}", "units", [clan.boyz]
        for card in self.cards.values():
            models = [unit for each in card.formations for unit in each.models if unit != CLAN_BOYZ]
            yield f"cards.{card.id}", "units", models
            yield f"cards.{card.id}", "datacards", [*card.machines]
            yield f"cards.{card.id}", "clans", [card.clan, card.only_for]
        for sheet in self.datacards.values():
            options = [option for mount in sheet.mounts for option in mount.options]
            yield f"datacards.{sheet.id}", "units", [sheet.unit, *(car.unit for car in sheet.cars)]
            yield f"datacards.{sheet.id}", "weapons", [w for o in options for w in (o.weapon, o.carries)]
            yield f"datacards.{sheet.id}", "tables", [*sheet.tables]
            yield f"datacards.{sheet.id}", "cards", [car.crew for car in sheet.cars]
        for table in self.tables.values():
            onward = [effect.table for row in table.rows for effect in row.effects]
            yield f"tables.{table.id}", "tables", [each for each in onward if each != OWN_FIRE_TABLE]
