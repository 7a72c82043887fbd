"""All that carries on from battle to battle, worked out from the results and the choices kept with them."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from typing import NamedTuple, Self

from flagboss.rules.campaign.aftermath import Force, Problem
from flagboss.rules.campaign.condition import Condition
from flagboss.rules.campaign.fame import Honour
from flagboss.rules.campaign.grudges import GrudgeBook
from flagboss.rules.campaign.options import Options, Territory
from flagboss.rules.campaign.records import SIDES, Damage, Entry, Fighter, Kill, Result, Side, day
from flagboss.rules.core.words import many, same_name


class Holding(NamedTuple):
    territory: Territory
    holder: Side | None = None

    @property
    def held_by(self) -> str:
        return self.holder.title if self.holder else ""


class Season:
    """Give it a campaign's battles, oldest first, all at once or a few at a time."""

    def __init__(self, options: Options, entries: Iterable[Entry] = ()) -> None:
        self.options = options
        self.forces: dict[str, Force] = {}
        self.holdings = {each.id: Holding(each) for each in options.territories if options.map}
        self.book = GrudgeBook(options.grudge_keepers if options.grudges else ())
        self._strays: list[Problem] = []
        self.play(entries)

    def play(self, entries: Iterable[Entry]) -> None:
        for entry in entries if self.options.has_season else ():
            result = entry[0]
            for force in self.fight(entry):
                force.settle(result, result.aftermath_of(force.name).decisions)

    def copy(self) -> Self:
        twin = copy(self)
        twin.forces = {name: force.copy() for name, force in self.forces.items()}
        twin.holdings, twin.book, twin._strays = dict(self.holdings), self.book.copy(), list(self._strays)
        return twin

    def force(self, army: str) -> Force:
        return self.forces.get(same_name(army)) or Force(army, self.options)

    @property
    def problems(self) -> list[Problem]:
        found = [*self._strays, *(each for force in self.forces.values() for each in force.problems)]
        return sorted(found, key=lambda each: each.result.date) if self.options.has_aftermath else []

    @property
    def memorials(self) -> list[Honour]:
        """A place in the hall of fame for each machine that is lost for good."""
        return [
            Honour(
                "Lost for good",
                force.units[who].fighter.name,
                f"{force.name}: {last.title}, {day(last.date)}",
                who,
            )
            for force in self.forces.values()
            for who, last in force.fallen.items()
        ]

    def fight(self, entry: Entry) -> list[Force]:
        """Count a battle but not its aftermath, and return the armies that fought it."""
        result, detail = entry
        if result.winner is not None and (staked := self.holdings.get(result.stake)):
            self.holdings[result.stake] = Holding(staked.territory, result.sides[result.winner])
        fighters = {each.id: each for each in detail.fighters}
        self.book.enter(result, detail, fighters)
        scored, suffered = defaultdict[str, list[Kill]](list), defaultdict[str, list[Kill]](list)
        for kill in detail.kills:
            suffered[kill.victim].append(kill)
            if kill.by in fighters and fighters[kill.by].side != kill.side:
                scored[kill.by].append(kill)
        present: dict[str, Force] = {}
        for side, army in ((n, name) for n in SIDES for name in result.sides[n].armies):
            # When an army fights itself, only its first side counts.
            if same_name(army) in present:
                continue
            force = present[same_name(army)] = self.forces.setdefault(same_name(army), self.force(army))
            own = [f for f in fighters.values() if f.side == side and result.army_of(f) == army]
            self._charge_for_changes(force, result, [_as_itself(each, fighters) for each in own])
            for fighter in own:
                damage = [each for each in detail.damage if each.fighter == fighter.id]
                itself = _as_itself(fighter, fighters)
                self._enter(force, result, itself, scored[fighter.id], suffered[fighter.id], damage)
            titans = sum(kill.count for each in own for kill in scored[each.id] if kill.titan)
            for what, supply in self._earnings(result, side, army, titans):
                force.book(result, what, supply)
            force.last = result
        self._strays += [
            Problem(result, f"{each.army} has an aftermath here, but did not fight. Its choices are kept")
            for each in result.aftermaths
            if each.decisions and same_name(each.army) not in present
        ]
        return list(present.values())

    def _earnings(self, result: Result, side: int, army: str, titans: int) -> Iterator[tuple[str, int]]:
        figures = self.options.figures
        pay = {
            "won": ("A win", figures.win),
            "drawn": ("A draw", figures.draw),
            "lost": ("A loss", figures.loss),
        }
        yield pay[result.outcome(side)]
        yield f"{many(titans, 'Titan')} killed", titans * figures.titan
        for territory, holder in self.holdings.values():
            if holder and same_name(army) in map(same_name, holder.armies):
                yield f"Holds {territory.name}", territory.supply

    def _charge_for_changes(self, force: Force, result: Result, fighters: Sequence[Fighter]) -> None:
        """A refit, or a lost machine's successor, is paid for when it first takes the field."""
        figures, before = self.options.figures, force.supply
        for machine in (each for each in fighters if each.machine):
            known = force.units.get(machine.id)
            if not known and force.replaced < len(force.fallen):
                force.replaced += 1
                force.book(result, f"{machine.name} · New machine", -figures.new_machine)
            elif (
                known
                and known.fighter.fit
                and machine.fit
                and Counter(known.fighter.fit) != Counter(machine.fit)
            ):
                force.book(result, f"{machine.name} · Refit", -figures.refit)
        if force.supply < min(before, 0):
            force.problems.append(
                Problem(result, f"{force.name} took the field overspent by {-force.supply} supply")
            )

    def _enter(
        self,
        force: Force,
        result: Result,
        fighter: Fighter,
        scored: Sequence[Kill],
        suffered: Sequence[Kill],
        damage: Sequence[Damage],
    ) -> None:
        unit = force.units.get(fighter.id) or Condition(fighter)
        # A battle on paper lists the whole army, whether or not it all came.
        if unit.absent and not (result.logged or scored or suffered):
            return
        if unit.fate:
            force.problems.append(Problem(result, f"{fighter.name} fought, but was {unit.faults[0].lower()}"))
            return
        # A battle on paper may leave the weapons out.
        unit = replace(unit, fighter=fighter if fighter.fit or not unit.fighter.fit else unit.fighter)
        if self.options.carry_over:
            unit = _harmed(unit, suffered, damage)
        if self.options.honours:
            unit = self._seasoned(unit, scored, any(kill.fatal for kill in suffered))
        force.units[fighter.id] = unit

    def _seasoned(self, unit: Condition, scored: Sequence[Kill], destroyed: bool) -> Condition:
        """With the renown that it earned. A wreck has its scar only once it is salvaged."""
        figures = self.options.figures
        renown = unit.renown
        renown += sum(
            kill.count * (figures.titan_renown if kill.titan else figures.kill_renown) for kill in scored
        )
        if not destroyed:
            return replace(unit, renown=renown + figures.survival_renown)
        return replace(unit, renown=renown, scars_due=unit.scars_due if unit.fate else unit.scars_due + 1)


def _as_itself(fighter: Fighter, present: Container[str]) -> Fighter:
    """An army and its copy share their machines' ids, so in a battle between them one is filed as a twin."""
    own_id = fighter.id.removesuffix("/twin")
    if own_id == fighter.id or own_id not in present:
        return fighter
    return _as_itself(fighter.model_copy(update={"id": own_id}), present)


def _harmed(unit: Condition, suffered: Sequence[Kill], damage: Sequence[Damage]) -> Condition:
    fighter, destroyed = unit.fighter, any(kill.fatal for kill in suffered)
    if not (suffered or damage):
        return unit
    if not fighter.machine:
        lost = [kill.what for kill in suffered for _ in range(min(kill.count, fighter.models))]
        rest = [""] * fighter.models if destroyed else []
        return replace(unit, missing=(*unit.missing, *lost, *rest)[: fighter.models])
    cars = [kill.car for kill in suffered if kill.car for _ in range(min(kill.count, fighter.models))]
    return replace(
        unit,
        fate="wreck" if destroyed else "",
        damage=tuple({each.key: each for each in (*unit.damage, *damage)}.values()),
        missing=(*unit.missing, *cars)[: fighter.models - 1],
    )
