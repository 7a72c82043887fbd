"""Makes an army card of a catalogue's entry: its detachments, war machines and choices."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Any

from flagboss import limits
from flagboss.content.model.cards import ArmyCard, CardFormation, CardKind
from flagboss.content.model.choices import MOST_TAKEN, CardChoice, CardOption
from flagboss.content.model.races import slug
from flagboss.content.model.units import Clan
from flagboss.exchange.battlescribe.catalogue.conversion import Conversion, prose
from flagboss.exchange.battlescribe.catalogue.entries import Entry, Profile
from flagboss.exchange.battlescribe.catalogue.machines import add_machine
from flagboss.exchange.battlescribe.catalogue.units import add_unit, is_machine, morale_of

KINDS: dict[str, CardKind] = {
    "company": "company",
    "synapse": "company",
    "greater daemon": "company",
    "support": "support",
    "brood": "support",
    "special": "special",
    "free": "free",
}
"""By a word in the name of the card's category."""
MOST_EXTRAS = 10
"""Of a paid extra that has no limit of its own."""
MOST_FORMATIONS = 40
MOST_MACHINES = 20


class TooLarge(ValueError):
    """A card's counts multiply to more than any army could hold."""


def add_card(made: Conversion, entry: Entry) -> ArmyCard:
    """Makes an army card of the entry. Raises `TooLarge` or `ValidationError` if it cannot be one."""
    card_id = made.id_of("cards", entry.id or entry.name, entry.name)
    kind = next((kind for word, kind in KINDS.items() if word in entry.category.lower()), None)
    card = _Card(made, entry, card_id, leads=kind == "company")
    if not kind:
        card.remark("its kind is not known, so it is a support card", entry.category)
    for fault in (fault for each in entry.walk() for fault in each.faults):
        card.remark(fault)
    card.read()
    return made.make("cards", ArmyCard, id=card_id, kind=kind or "support", **card.figures())


@dataclass
class _Detachment:
    name: str
    models: Counter[str] = field(default_factory=Counter)
    morales: Counter[int] = field(default_factory=Counter)

    @property
    def morale(self) -> int | None:
        """The one that most of its models have."""
        return self.morales.most_common(1)[0][0] if self.morales else None


class _Card:
    def __init__(self, made: Conversion, entry: Entry, card_id: str, leads: bool) -> None:
        self.made, self.entry, self.id, self.leads = made, entry, card_id, leads
        self.loose = _Detachment(entry.name)
        """The models that stand straight under the card."""
        self.detachments = [self.loose]
        self.chosen_morales = Counter[int]()
        self.choices: list[CardChoice] = []
        self.lineup: list[str] = []
        self.machine_choice: tuple[list[str], int] | None = None
        self.more_points = self.more_vp = 0.0

    def remark(self, text: str, written: str = "") -> None:
        self.made.remark(self.entry.name, text, written, ("cards", self.id))

    def read(self) -> None:
        if self.entry.model:
            self._take(self.entry, 1, self.loose)
        else:
            self._read_children(self.entry, 1, None)

    def figures(self) -> dict[str, Any]:
        entry, detachments = self.entry, [each for each in self.detachments if each.models]
        self._check_figures(sum(each.models.total() for each in detachments))
        morales = sum((each.morales for each in detachments), self.chosen_morales)
        morale = _Detachment("", morales=morales).morale
        # A war machine's escort, such as a spotter, is not scored.
        scored = bool(entry.break_point) or not self.lineup
        scored &= not all(each.model.is_off_table for each in entry.walk() if each.model)
        formations = tuple(
            CardFormation(
                name=each.name if scored or len(each.models) > 1 else self._unit_name(*each.models),
                models=dict(each.models),
                scored=scored,
                morale=None if each.morale == morale else each.morale or 0,
            )
            for each in detachments
        )
        notes = (f"{each.name}: {each.text}" for each in entry.abilities if not entry.model)
        clans = self._clans()
        return {
            # In army text, quotes hold the player's own name for a card.
            "name": re.sub('["“”]', "", entry.name) or "Unnamed",
            "race": self.made.race.id,
            "points": round(entry.points + self.more_points),
            "break_point": round(entry.break_point) or None,
            "vp": ceil(entry.vp + (0 if self.lineup else self.more_vp)),
            "morale": morale,
            "formations": formations,
            "choices": tuple(self.choices),
            "only_for": next((clan.id for clan in clans if entry.name.startswith(clan.name.rstrip("s"))), ""),
            "note": prose(*notes),
        } | self._machine_figures(with_troops=scored and bool(formations))

    def _unit_name(self, unit: str) -> str:
        return str((self.made.sections["units"].get(unit) or self.made.shipped.units[unit]).name)

    def _clans(self) -> list[Clan]:
        """Those of the race that the card could belong to."""
        shipped = self.made.shipped
        leads = (card for card in shipped.cards.values() if card.clan and card.race == self.made.race.id)
        return [] if self.leads else [shipped.clans[card.clan] for card in leads]

    def _machine_figures(self, with_troops: bool) -> dict[str, Any]:
        if self.machine_choice:
            return {"machines": tuple(self.machine_choice[0]), "machine_count": self.machine_choice[1]}
        if not (count := len(self.lineup)):
            return {}
        return {
            "machines": tuple(dict.fromkeys(self.lineup)),
            "machine_count": count,
            "lineup": tuple(self.lineup) if count > 1 else (),
            "hull_vp": (self.more_vp + (0 if with_troops else self.entry.vp)) / count,
        }

    def _check_figures(self, models: int) -> None:
        entry = self.entry
        if models > limits.MODELS:
            raise TooLarge(f"it is past the limit of {limits.MODELS:,} models")
        if entry.break_point > models + len(self.lineup) and not self.choices:
            self.remark(f"its break point of {entry.break_point:g} is more than its {models} models")
        if self.more_points:
            self.remark(
                f"its parts cost {self.more_points:g} points besides its {entry.points:g}; both count"
            )
        paid_in_vp = any(each.name.startswith("VP Cost") for each in entry.abilities)
        free = "free" in entry.category.lower() or paid_in_vp or self.machine_choice or self.choices
        if models and not (entry.points or entry.vp or free):
            self.remark("it has no points and no VP")

    def _read_children(self, parent: Entry, times: int, into: _Detachment | None) -> None:
        """`into` is None straight under the card, where each child may be a detachment."""
        for child in parent.children:
            if child.is_group and all(map(_is_compulsory, child.children)) and not child.most:
                self._read_children(child, times, into)
            elif child.is_group:
                self._read_group(child, times, into)
            elif child.has_models:
                self._read_child(child, times, into)
            elif (child.least or 0) > 1 and not (child.profiles or child.children):
                blank = Profile(child.id, child.name, "Unit", {"type": "Infantry"})
                unit = add_unit(self.made, child, blank)
                self.made.remark(
                    child.name, "it has no profile, so its figures are blank", place=("units", unit)
                )
                self._read_child(replace(child, profiles=(blank,)), times, into)
            elif child.points:
                self._offer(child.name, [child], child.least or 0, child.most or 1, into)

    def _read_child(self, child: Entry, times: int, into: _Detachment | None) -> None:
        count = child.least
        if count is None:
            # Unless it has a price, a child with no least number is one that was meant to be there.
            count = 0 if child.points else child.most or 1
            if count and not child.most and child.model and not is_machine(child):
                self.remark(f"it does not say how many {child.name} it has, so it has 1")
        most = child.most or (count or MOST_EXTRAS)
        if most > count and not is_machine(child):
            self._offer(
                f"More {child.name}" if count else child.name, [child], 0, (most - count) * times, into
            )
        self.more_points += child.points * count * times
        self.more_vp += child.vp * count * times
        if not count:
            return
        if into or _holds_only_machines(child) or (child.model and not self.leads):
            self._take(child, count * times, into or self.loose)
        elif child.model:
            self._take(child, count * times, self._detachment(child.name))
        else:
            # A choice finds its detachment by name.
            told_apart = count > 1 and any(each.is_group for each in child.walk())
            for number in range(1, count * times + 1):
                name = f"{child.name} {number}" if told_apart else child.name
                self._read_children(child, 1, self._detachment(name))

    def _detachment(self, name: str) -> _Detachment:
        if len(self.detachments) > MOST_FORMATIONS:
            raise TooLarge(f"it is past the limit of {MOST_FORMATIONS} detachments")
        self.detachments.append(_Detachment(name))
        return self.detachments[-1]

    def _take(self, entry: Entry, count: int, into: _Detachment) -> None:
        if not (profile := entry.model):
            self._read_children(entry, count, into)
        elif is_machine(entry):
            if len(self.lineup) + count > MOST_MACHINES:
                raise TooLarge(f"it is past the limit of {MOST_MACHINES} war machines")
            self.lineup += [add_machine(self.made, entry, profile)] * count
        else:
            into.models[add_unit(self.made, entry, profile)] += count
            if morale := morale_of(profile):
                into.morales[morale] += count
            riders = tuple(each for each in entry.children if each.has_models)
            self._read_children(replace(entry, children=riders), count, into)

    def _read_group(self, group: Entry, times: int, into: _Detachment | None) -> None:
        options = _offered_by(group)
        least = group.least or 0
        most = max(group.most or sum(each.most or MOST_EXTRAS for each in options), least)
        machines = [each for option in options for each in option.walk() if is_machine(each)]
        if machines and len(machines) == len(options):
            datacards = [add_machine(self.made, each, each.model) for each in machines if each.model]
            self.machine_choice = datacards, max(least, 1) * times
        elif options and all(each.is_weapon for each in options) and len(self.loose.models) == 1:
            self._arm(group, options)
        elif options:
            self._offer(group.name, options, least * times, most * times, into)

    def _arm(self, group: Entry, weapons: Sequence[Entry]) -> None:
        """A weapon chosen for each model, as a launcher's missile is, makes a data sheet for each weapon."""
        launcher, profile = next((each, each.model) for each in self.entry.walk() if each.model)
        count = self.loose.models.popitem()[1]
        self.chosen_morales += self.loose.morales
        options = tuple(
            self._option(weapon, {add_unit(self.made, launcher, profile, weapon): 1}, number)
            for number, weapon in enumerate(weapons)
        )
        choice = CardChoice(
            name=group.name, options=options, least=count, most=count, formation=self.loose.name
        )
        self.choices.append(choice)

    def _offer(
        self, name: str, entries: Sequence[Entry], least: int, most: int, into: _Detachment | None
    ) -> None:
        options = []
        for number, entry in enumerate(entries):
            option = self._option(entry, self._models_of(entry), number)
            if len(entries) > 1:
                limits_of_its_own = {"least": entry.least or 0, "most": entry.most or MOST_TAKEN}
                option = CardOption.model_validate(dict(option) | limits_of_its_own)
            options.append(option)
        whole_detachments = not into and not any(each.model for each in entries)
        self.choices.append(
            CardChoice(
                name=name,
                options=tuple(options),
                least=least,
                most=min(most, MOST_TAKEN),
                formation="" if whole_detachments else (into or self.loose).name,
            )
        )

    def _option(self, entry: Entry, models: dict[str, int], number: int) -> CardOption:
        taken = {option.id for choice in self.choices for option in choice.options}
        option_id = slug(entry.name) or str(number)
        while option_id in taken:
            option_id += "-again"
        return CardOption(
            id=option_id,
            name=entry.name,
            models=models,
            points=round(entry.points),
            vp=ceil(entry.vp),
            break_point=round(entry.break_point),
        )

    def _models_of(self, option: Entry) -> dict[str, int]:
        """What one of an option brings, with the usual pick of any choice inside it."""
        inner = _Card(self.made, replace(self.entry, children=()), self.id, leads=False)
        inner._take(option, 1, inner.loose)
        for choice in (each for each in inner.choices if each.least):
            self.remark(f"{option.name} always comes with its first {choice.name}")
            for chosen in choice.usual:
                inner.loose.models.update(chosen.models)
        if inner.lineup:
            self.remark(f"{option.name} is a choice that brings a war machine, which is left out")
        self.chosen_morales += inner.loose.morales
        return dict(inner.loose.models)


def _is_compulsory(entry: Entry) -> bool:
    return bool(entry.least) and entry.least == entry.most


def _holds_only_machines(entry: Entry) -> bool:
    return all(is_machine(each) for each in entry.walk() if each.model)


def _offered_by(group: Entry) -> list[Entry]:
    return [each for child in group.children for each in (_offered_by(child) if child.is_group else [child])]
