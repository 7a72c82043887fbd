"""What each war machine and formation has done, and had done to it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from flagboss.rules.campaign.records import Entry, Fighter, Kill, Outcome, Result, day
from flagboss.rules.words import listed, many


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
    kills: list[Deed] = field(default_factory=list)
    destroyed: list[Deed] = field(default_factory=list)
    refits: list[Refit] = field(default_factory=list)
    models_lost: int = 0

    @property
    def wins(self) -> int:
        return sum(outcome == "won" for _, outcome in self.battles)

    @property
    def titans(self) -> list[str]:
        """One name for each kill mark."""
        return [deed.kill.what for deed in self.kills if deed.kill.titan for _ in range(deed.kill.count)]

    @property
    def other_kills(self) -> int:
        return sum(deed.kill.count for deed in self.kills if not deed.kill.titan)

    @property
    def summary(self) -> str:
        parts = [many(len(self.battles), "battle"), many(self.wins, "win"), many(len(self.titans), "Titan")]
        parts += [many(self.other_kills, "other kill")]
        times = {0: "never destroyed", 1: "destroyed once"}
        return ", ".join([*parts, times.get(len(self.destroyed), f"destroyed {len(self.destroyed)} times")])

    def enter(self, result: Result, fighter: Fighter) -> None:
        last = self.fighter
        # A battle on paper may leave the weapons out, and that is no refit.
        if not fighter.fit and last.fit:
            fighter = fighter.model_copy(update={"fit": last.fit, "figure": last.figure, "kind": last.kind})
        if last.name != fighter.name or (last.fit and last.fit != fighter.fit):
            before, after = Counter(last.fit or fighter.fit), Counter(fighter.fit)
            was = last.name if last.name != fighter.name else ""
            if was or before != after:
                fitted, removed = tuple((after - before).elements()), tuple((before - after).elements())
                self.refits.append(Refit(result, fitted, removed, was))
        self.fighter, self.army = fighter, result.sides[fighter.side].army
        self.battles.append((result, result.outcome(fighter.side)))


def service_records(entries: Iterable[Entry]) -> dict[str, Service]:
    """By fighter id, from battles that come oldest first. War machines lead, the deadliest first."""
    records: dict[str, Service] = {}
    for result, detail in entries:
        present = {fighter.id: fighter for fighter in detail.fighters}
        for fighter in present.values():
            if fighter.id not in records:
                records[fighter.id] = Service(fighter)
            records[fighter.id].enter(result, fighter)
        for kill in detail.kills:
            killer = present.get(kill.by)
            deed = Deed(result, kill, killer.name if killer else "")
            # Treading on your own Boyz earns no kill mark.
            if killer and killer.side != kill.side:
                records[killer.id].kills.append(deed)
            if kill.victim in present:
                records[kill.victim].models_lost += kill.count
                records[kill.victim].destroyed += [deed] * kill.fatal
    return dict(sorted(records.items(), key=lambda pair: _renown(pair[1])))


def _renown(record: Service) -> tuple[bool, int, int, int, str]:
    fighter = record.fighter
    return not fighter.machine, -len(record.titans), -record.other_kills, -len(record.battles), fighter.name
