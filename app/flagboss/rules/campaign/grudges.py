"""The book of grudges: who destroyed what, and whether it was avenged."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from typing import Self

from flagboss.rules.campaign.records import Detail, Fighter, Result, day
from flagboss.rules.core.words import same_name


@dataclass(frozen=True)
class Grudge:
    army: str
    victim: str
    culprit: str
    result: Result
    avenger: str = ""
    avenged_in: Result | None = None

    @property
    def wrong(self) -> str:
        return f"{self.culprit} destroyed {self.victim}: {self.result.title}, {day(self.result.date)}"

    @property
    def reckoning(self) -> str:
        if not self.avenged_in:
            return "Not yet avenged"
        return f"Avenged by {self.avenger}: {self.avenged_in.title}, {day(self.avenged_in.date)}"


class GrudgeBook:
    """A grudge is against the unit that made the kill, and is avenged when the wronged army destroys it."""

    def __init__(self, keepers: Iterable[str]) -> None:
        self.keepers = set(map(same_name, keepers))
        self.grudges: list[Grudge] = []
        self._open: dict[tuple[str, str], tuple[int, ...]] = {}
        """Their places in the book, by the wronged army and the culprit's id."""

    def copy(self) -> Self:
        twin = copy(self)
        twin.grudges, twin._open = list(self.grudges), dict(self._open)
        return twin

    def enter(self, result: Result, detail: Detail, fighters: Mapping[str, Fighter]) -> None:
        for kill in sorted((each for each in detail.kills if each.fatal), key=lambda each: each.turn):
            killer, victim = fighters.get(kill.by), fighters.get(kill.victim)
            if not (killer and victim) or killer.side == victim.side:
                continue
            for place in self._open.pop((same_name(result.army_of(killer)), victim.id), ()):
                self.grudges[place] = replace(self.grudges[place], avenger=killer.name, avenged_in=result)
            if same_name(army := result.army_of(victim)) in self.keepers:
                against = same_name(army), killer.id
                self._open[against] = (*self._open.get(against, ()), len(self.grudges))
                self.grudges.append(Grudge(army, victim.name, killer.name, result))
