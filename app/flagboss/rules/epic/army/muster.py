"""Turns an army's cards into the formations, war machines and break points that take the field."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from typing import NamedTuple, Self, TypeVar

from flagboss.content.model.cards import ArmyCard, CardFormation
from flagboss.content.model.figures import Model
from flagboss.content.model.library import Content
from flagboss.content.model.races import NO_RACE
from flagboss.content.model.repair_cards import Repair
from flagboss.memo import memoised
from flagboss.rules.epic.army import (
    BATTLECARS,
    Army,
    Fit,
    Group,
    Pick,
    army_points,
    boss_of,
    card_of,
    machine_points,
    single_card,
    weapon_vp,
)
from flagboss.rules.epic.repair_cards.refit import known_cards, steadied


class Spec(Model):
    id: str
    side: int
    name: str
    race: str
    card: str
    """The army card that brought it."""
    models: tuple[str, ...]
    """A data sheet id for each stand or vehicle; for a train, the engine and then the cars."""
    group: str = ""
    """Shared by all of one clan or company."""
    clan: str = ""
    notes: tuple[str, ...] = ()
    """Repair cards in the player's own words."""
    repairs: tuple[str, ...] = ()
    """The ids of its repair cards from the deck."""
    tag: str = ""
    """The end of `name` that tells it from an enemy's namesake, in this battle only."""

    @property
    def own_name(self) -> str:
        """Its name in its own army, the same from battle to battle."""
        return self.name.removesuffix(self.tag)

    def with_repair(self, card: Repair) -> Self:
        return self.model_copy(update={"repairs": (*self.repairs, card.id)})


class FormationSpec(Spec):
    morale: int | None = None
    aboard: str = ""
    """The war machine that it starts in."""
    aboard_model: int = 0

    def with_repair(self, card: Repair) -> Self:
        return super().with_repair(card).model_copy(update={"morale": steadied(self.morale, card)})


class MachineSpec(Spec):
    fit: Fit
    mob: str = ""
    """Shared by the Gargants of one Big Mob."""
    boss: bool = False


class ScoreCard(Model):
    """Models that break together, and the VP that the enemy gets when they do."""

    side: int
    name: str
    card: str
    break_point: int
    vp: int
    members: tuple[tuple[str, int], ...]
    """Formation or machine id, and the model's place in it."""
    tests_morale: bool = True
    """False when it is scored only by being wiped out."""


class Force(Model):
    army: Army
    points: int
    formations: tuple[FormationSpec, ...]
    machines: tuple[MachineSpec, ...]
    cards: tuple[ScoreCard, ...]

    @property
    def name(self) -> str:
        return self.army.name or "Unnamed army"

    @cached_property
    def race(self) -> str:
        races = Counter(spec.race for spec in (*self.formations, *self.machines))
        return races.most_common(1)[0][0] if races else NO_RACE


class Entry(NamedTuple):
    """Where an army lists a formation or war machine."""

    group: int
    card: int
    formation: int
    """As in `RepairCard`."""


class Score(NamedTuple):
    """A `ScoreCard` in brief."""

    name: str
    card: str
    break_point: int
    models: int
    vp: int


class Summary(NamedTuple):
    """What one clan or company puts on the table."""

    formations: list[tuple[str, int]]
    """Each one's name, and its number of models."""
    scores: list[Score]


def group_id(side: int, number: int) -> str:
    """The `Spec.group` of all that come from that one of an army's groups."""
    return f"{side}g{number}"


def muster(content: Content, army: Army, side: int = 0) -> Force:
    roll = _mustered(content, army, side)
    return Force(
        army=army,
        points=army_points(content, army),
        formations=tuple(roll.formations),
        machines=tuple(roll.machines),
        cards=tuple(roll.cards),
    )


def entries(content: Content, army: Army) -> dict[Entry, Spec]:
    """What each entry of the army takes the field as. Extra Boyz and the mob that they join are one."""
    roll = _mustered(content, army, 0)
    specs = {spec.id: spec for spec in (*roll.formations, *roll.machines)}
    return {entry: specs[who] for entry, who in roll.entries.items()}


class Summariser:
    """Tells each group as `muster` would field it, and musters only those that have changed."""

    def __init__(self, content: Content) -> None:
        """`content` must include the army's own."""
        self.content, self._roll = content, memoised(self._mustered_alone)

    def summaries(self, army: Army) -> list[Summary]:
        rolls = [self._roll(number, group) for number, group in enumerate(army.groups)]
        names, titles = _names(
            [spec for roll in rolls for spec in roll.formations],
            [spec for roll in rolls for spec in roll.machines],
            [card for roll in rolls for card in roll.scored],
        )
        title = iter(titles)
        return [
            Summary(
                [(names[spec.id], len(spec.models)) for spec in roll.formations],
                [Score(next(title), c.card, c.break_point, len(c.members), c.vp) for c in roll.scored],
            )
            for roll in rolls
        ]

    def _mustered_alone(self, number: int, group: Group) -> "_Muster":
        # As a side of its own, so that its ids differ from the other groups'.
        roll = _Muster(self.content, side=number)
        roll.add_group(group, number)
        return roll


def _mustered(content: Content, army: Army, side: int) -> "_Muster":
    roll = _Muster(content.plus(army.own), side)
    for number, group in enumerate(army.groups):
        roll.add_group(group, number)
    roll.number_namesakes()
    return roll


Members = list[tuple[str, int]]
S = TypeVar("S", bound=Spec)


@dataclass
class _Muster:
    content: Content
    side: int
    formations: list[FormationSpec] = field(default_factory=list)
    machines: list[MachineSpec] = field(default_factory=list)
    cards: list[ScoreCard] = field(default_factory=list)
    group: str = ""
    clan: str = ""
    roles: dict[str, int] = field(default_factory=dict)
    entries: dict[Entry, str] = field(default_factory=dict)

    @property
    def scored(self) -> list[ScoreCard]:
        return [card for card in self.cards if card.members]

    def add_group(self, group: Group, number: int) -> None:
        self.group, self.roles = group_id(self.side, number), {}
        self.clan = self.content.cards[group.lead.card].clan if group.lead else ""
        clan_card = len(self.cards)
        for place, pick in enumerate(group.cards):
            card = card_of(self.content, pick)
            members, fielded = self.add_formations(card, pick)
            if self.clan and card.reinforces_clan:
                self.reinforce(clan_card, card, members)
            else:
                self.score(card, pick.name or card.name, members)
            for nth, fit in enumerate(pick.machines, len(card.formations)):
                fielded.append(self.add_machine(card, pick, fit, nth))
            self.entries |= {Entry(number, place, nth): who for nth, who in enumerate(fielded)}

    def add_formations(
        self, card: ArmyCard, pick: Pick, aboard: tuple[str, int] = ("", 0)
    ) -> tuple[Members, list[str]]:
        """Returns the models that count towards the card, and the id of each of its formations."""
        members: Members = []
        fielded = []
        for number, entry in enumerate(card.formations):
            models = tuple(self.unit(unit) for unit, count in entry.models.items() for _ in range(count))
            place = self.roles.get(entry.joins)
            if place is None:
                place = len(self.formations)
                name = pick.name if pick.name and len(card.formations) == 1 and not card.machines else ""
                self.formations.append(self.new_formation(card, entry, name or entry.name, aboard))
            if entry.role:
                self.roles[entry.role] = place
            old = self.formations[place]
            grown = old.model_copy(update={"models": old.models + models})
            self.formations[place] = self.repaired(grown, pick, number)
            fielded.append(old.id)
            if entry.scored:
                members += [(old.id, len(old.models) + n) for n in range(len(models))]
        return members, fielded

    def repaired(self, spec: S, pick: Pick, formation: int) -> S:
        given = [each for each in pick.repairs if each.formation == formation]
        for card in known_cards(self.content, (each.card for each in given)):
            spec = spec.with_repair(card)
        notes = (each.text for each in given if each.card not in self.content.repairs)
        return spec.model_copy(update={"notes": (*spec.notes, *notes)}) if given else spec

    def new_formation(
        self, card: ArmyCard, entry: CardFormation, name: str, aboard: tuple[str, int]
    ) -> FormationSpec:
        return FormationSpec(
            id=f"{self.side}f{len(self.formations)}",
            side=self.side,
            name=name,
            race=card.race,
            card=card.id,
            models=(),
            group=self.group,
            clan=self.clan,
            morale=card.morale if entry.morale is None else entry.morale or None,
            aboard=aboard[0],
            aboard_model=aboard[1],
        )

    def unit(self, unit: str) -> str:
        return self.content.unit_in_clan(unit, self.content.clans.get(self.clan))

    def add_machine(self, card: ArmyCard, pick: Pick, fit: Fit, number: int) -> str:
        datacard = self.content.datacards[fit.datacard]
        in_mob = card.is_mob
        spec = MachineSpec(
            id=f"{self.side}m{len(self.machines)}",
            side=self.side,
            name=fit.name or datacard.name,
            race=card.race,
            card=card.id,
            models=(datacard.unit, *fit.cars),
            group=self.group,
            clan=self.clan,
            fit=fit,
            mob=pick.machines[0].id if in_mob else "",
            boss=in_mob and boss_of(self.content, pick.machines) is fit,
        )
        self.machines.append(self.repaired(spec, pick, number))
        single = card if card.hull_vp is not None else single_card(self.content, fit.datacard) or card
        self.score(single, spec.name, [(spec.id, 0)], self.machine_vp(card, single, fit))
        self.add_cars(spec)
        return spec.id

    def machine_vp(self, card: ArmyCard, single: ArmyCard, fit: Fit) -> int:
        if card.machine_vp is not None:
            return card.machine_vp
        if card.hull_vp is not None:
            # A player who corrects the card's VP means that figure.
            hull = card.vp / card.machine_count if card.sources.get("vp") == "player" else card.hull_vp
            return ceil(round(hull + weapon_vp(self.content, fit), 6))
        by_race = self.content.race(single.race).machine_vp_by_points and single.source != "player"
        if by_race or self.content.datacards[fit.datacard].price_step:
            return ceil(machine_points(self.content, fit) / self.content.figure("gargant-points-per-vp"))
        return single.vp

    def add_cars(self, train: MachineSpec) -> None:
        card = self.content.cards[BATTLECARS]
        further = [(train.id, place) for place in range(2, len(train.models))]
        for first in range(0, len(further), card.cars):
            self.score(card, f"{card.name} of {train.name}", further[first : first + card.cars])
        crews = {car.unit: car.crew for car in self.content.datacards[train.fit.datacard].cars}
        for place, car in enumerate(train.models):
            if crews.get(car):
                crew = self.content.cards[crews[car]]
                members, _ = self.add_formations(crew, Pick(card=crew.id), (train.id, place))
                self.score(crew, crew.name, members)

    def score(self, card: ArmyCard, name: str, members: Members, vp: int | None = None) -> None:
        self.cards.append(
            ScoreCard(
                side=self.side,
                name=name,
                card=card.id,
                break_point=min(card.break_point or len(members), len(members)),
                vp=card.vp if vp is None else vp,
                members=tuple(members),
                tests_morale=card.break_point is not None,
            )
        )

    def number_namesakes(self) -> None:
        names, titles = _names(self.formations, self.machines, self.scored)
        self.formations = [spec.model_copy(update={"name": names[spec.id]}) for spec in self.formations]
        self.machines = [spec.model_copy(update={"name": names[spec.id]}) for spec in self.machines]
        self.cards = [
            card.model_copy(update={"name": title}) for card, title in zip(self.scored, titles, strict=True)
        ]

    def reinforce(self, place: int, card: ArmyCard, members: Members) -> None:
        clan = self.cards[place]
        self.cards[place] = clan.model_copy(
            update={
                "break_point": clan.break_point + (card.break_point or 0),
                "vp": clan.vp + card.vp,
                "members": (*clan.members, *members),
            }
        )


def _names(
    formations: Sequence[Spec], machines: Sequence[Spec], cards: Sequence[ScoreCard]
) -> tuple[dict[str, str], list[str]]:
    """The units' names by id, and the cards', with namesakes numbered. A machine's card takes its name."""
    specs = (*formations, *machines)
    names = dict(zip((spec.id for spec in specs), _numbered([spec.name for spec in specs]), strict=True))
    machine_names = {(spec.id, spec.name): names[spec.id] for spec in machines}
    return names, _numbered([machine_names.get((card.members[0][0], card.name), card.name) for card in cards])


def _numbered(names: Sequence[str]) -> list[str]:
    """The names, with a number after each that is there more than once. No two results are the same."""
    totals, last = Counter(names), Counter[str]()
    numbered = []
    for name in names:
        last[name] += 1
        # A player may have called another one "Boyz 2" already.
        while f"{name} {last[name]}" in totals:
            last[name] += 1
        numbered.append(f"{name} {last[name]}" if totals[name] > 1 else name)
    return numbered
