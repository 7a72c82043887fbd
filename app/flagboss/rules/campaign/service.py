"""What each war machine and formation has done, and had done to it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from flagboss.rules.campaign.records import SIDES, Detail, Entry, Fighter, Kill, Outcome, Result, day
from flagboss.rules.core.words import listed, many


class Deed(NamedTuple):
    result: Result
    kill: Kill
    by: str
    """The name of whoever has the credit."""

    @property
    def when(self) -> str:
        turn = f", turn {self.kill.turn}" if self.kill.turn else ""
        return f"{self.result.title}, {day(self.result.date)}{turn}"


class Refit(NamedTuple):
    result: Result
    """The first battle that it fought so."""
    fitted: tuple[str, ...]
    removed: tuple[str, ...]
    renamed_from: str

    @property
    def title(self) -> str:
        changes = {"fitted": listed(self.fitted), "removed": listed(self.removed), "was": self.renamed_from}
        words = "; ".join(f"{verb} {what}" for verb, what in changes.items() if what)
        return words[:1].upper() + words[1:]


@dataclass
class Service:
    fighter: Fighter
    """As it last fought."""
    army: str = ""
    battles: list[tuple[Result, Outcome]] = field(default_factory=list)
    titan_kills: list[Deed] = field(default_factory=list)
    other_kills: int = 0
    lesser_kills: list[Deed] = field(default_factory=list)
    """What `other_kills` counts. Only `career` lists them."""
    destroyed: list[Deed] = field(default_factory=list)
    refits: list[Refit] = field(default_factory=list)
    models_lost: int = 0

    @property
    def wins(self) -> int:
        return sum(outcome == "won" for _, outcome in self.battles)

    @property
    def titans(self) -> list[str]:
        """One name for each kill mark."""
        return [deed.kill.what for deed in self.titan_kills for _ in range(deed.kill.count)]

    @property
    def summary(self) -> str:
        parts = [many(len(self.battles), "battle"), many(self.wins, "win"), many(len(self.titans), "Titan")]
        parts += [many(self.other_kills, "other kill")]
        times = {0: "never destroyed", 1: "destroyed once"}
        return ", ".join([*parts, times.get(len(self.destroyed), f"destroyed {len(self.destroyed)} times")])

    def copy(self) -> Self:
        return replace(
            self,
            battles=list(self.battles),
            titan_kills=list(self.titan_kills),
            lesser_kills=list(self.lesser_kills),
            destroyed=list(self.destroyed),
            refits=list(self.refits),
        )

    def score(self, result: Result, kill: Kill) -> None:
        if kill.titan:
            self.titan_kills.append(Deed(result, kill, self.fighter.name))
        else:
            self.other_kills += kill.count

    def enter(self, fighter: Fighter, battle: tuple[Result, Outcome]) -> None:
        last, result = self.fighter, battle[0]
        # A battle on paper may leave the weapons out, and that is no refit.
        if not fighter.fit and last.fit:
            fighter = fighter.model_copy(update={"fit": last.fit, "figure": last.figure, "kind": last.kind})
        if last.name != fighter.name or (last.fit and last.fit != fighter.fit):
            before, after = Counter(last.fit or fighter.fit), Counter(fighter.fit)
            was = last.name if last.name != fighter.name else ""
            if was or before != after:
                fitted, removed = tuple((after - before).elements()), tuple((before - after).elements())
                self.refits.append(Refit(result, fitted, removed, was))
        self.fighter, self.army = fighter, fighter.army or result.sides[fighter.side].army
        self.battles.append(battle)


@dataclass
class ServiceBook:
    """Give it battles, oldest first, all at once or a few at a time."""

    records: dict[str, Service] = field(default_factory=dict)

    def play(self, entries: Iterable[Entry]) -> None:
        self.records = service_records(entries, self.records)

    def copy(self) -> Self:
        return replace(self, records={who: each.copy() for who, each in self.records.items()})


def service_records(
    entries: Iterable[Entry], so_far: Mapping[str, Service] | None = None
) -> dict[str, Service]:
    """Total each fighter's record, by id, from battles that come oldest first. The deadliest machines lead.

    The records `so_far` are carried on, and changed, so that a long campaign can be tallied in parts.
    """
    records = dict(so_far or {})
    for result, detail in entries:
        present: dict[str, Service] = {}
        outcomes = [(result, result.outcome(side)) for side in SIDES]
        for fighter in detail.fighters:
            if fighter.id not in present:
                record = records.get(fighter.id) or records.setdefault(fighter.id, Service(fighter))
                record.enter(fighter, outcomes[fighter.side])
                present[fighter.id] = record
        for kill in detail.kills:
            killer, victim = present.get(kill.by), present.get(kill.victim)
            # Treading on your own Boyz earns no kill mark.
            if killer and killer.fighter.side != kill.side:
                killer.score(result, kill)
            if victim:
                victim.models_lost += kill.count
                if kill.fatal:
                    victim.destroyed.append(Deed(result, kill, killer.fighter.name if killer else ""))
    return dict(sorted(records.items(), key=lambda pair: _renown(pair[1])))


def career(entries: Iterable[Entry], fighter: Fighter) -> Service:
    """One fighter's record in full. It passes over everyone else's kills, which are most of a battle's."""
    own: list[Entry] = []
    lesser: list[Deed] = []
    for result, detail in entries:
        kills = tuple(kill for kill in detail.kills if fighter.id in (kill.by, kill.victim))
        named = {fighter.id, *(kill.by for kill in kills)}
        fighters = {each.id: each for each in detail.fighters if each.id in named}
        if itself := fighters.get(fighter.id):
            own.append((result, Detail(fighters=tuple(fighters.values()), kills=kills)))
            scored = (kill for kill in kills if kill.by == itself.id and kill.side != itself.side)
            lesser += [Deed(result, kill, itself.name) for kill in scored if not kill.titan]
    return replace(service_records(own).get(fighter.id) or Service(fighter), lesser_kills=lesser)


def _renown(record: Service) -> tuple[bool, int, int, int, str]:
    fighter = record.fighter
    return not fighter.machine, -len(record.titans), -record.other_kills, -len(record.battles), fighter.name
