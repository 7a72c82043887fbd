"""League tables and head-to-head records. Results come oldest first."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, groupby

from flagboss.rules.campaign.records import SIDES, Campaign, Outcome, Points, Result, Side
from flagboss.rules.core.words import same_name

FORM = 5


@dataclass
class Standing:
    name: str
    scoring: Points = field(default_factory=Points)
    outcomes: list[Outcome] = field(default_factory=list)
    battles: list[int] = field(default_factory=list)
    """The place in the campaign of each of those."""
    vp: int = 0
    vp_against: int = 0

    @property
    def played(self) -> int:
        return len(self.outcomes)

    @property
    def won(self) -> int:
        return self.outcomes.count("won")

    @property
    def drawn(self) -> int:
        return self.outcomes.count("drawn")

    @property
    def lost(self) -> int:
        return self.outcomes.count("lost")

    @property
    def points(self) -> int:
        return self.won * self.scoring.win + self.drawn * self.scoring.draw + self.lost * self.scoring.loss

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.points, self.vp - self.vp_against, self.vp

    @property
    def form(self) -> str:
        """The last few, as "W W D L W"."""
        return " ".join(outcome[0].upper() for outcome in self.outcomes[-FORM:])

    @property
    def longest_run(self) -> int:
        return max((len(list(run)) for outcome, run in groupby(self.outcomes) if outcome == "won"), default=0)

    def progress(self, battles: int) -> tuple[int, ...]:
        """Its points before the campaign's first battle, and after each."""
        worth = {"won": self.scoring.win, "drawn": self.scoring.draw, "lost": self.scoring.loss}
        gains = [0] * (battles + 1)
        for number, outcome in zip(self.battles, self.outcomes, strict=True):
            gains[number + 1] += worth[outcome]
        return tuple(accumulate(gains))

    def add(self, number: int, result: Result, side: int) -> None:
        self.outcomes.append(result.outcome(side))
        self.battles.append(number)
        self.vp += result.sides[side].vp
        self.vp_against += result.sides[1 - side].vp


def standings(campaign: Campaign, results: Sequence[Result]) -> list[Standing]:
    """The league table. Each player of a side gets its whole result."""
    return _table(campaign, results, lambda side: side.names, (each.name for each in campaign.players))


def army_standings(campaign: Campaign, results: Sequence[Result]) -> list[Standing]:
    return _table(campaign, results, lambda side: side.armies, ())


def _table(
    campaign: Campaign,
    results: Sequence[Result],
    names: Callable[[Side], Iterable[str]],
    listed: Iterable[str],
) -> list[Standing]:
    key = cache(same_name)
    table = {key(name): Standing(name, campaign.points) for name in listed}
    for number, result in enumerate(results):
        for side in SIDES:
            for name in names(result.sides[side]):
                if key(name) not in table:
                    table[key(name)] = Standing(name, campaign.points)
                table[key(name)].add(number, result, side)
    by_name = (table[name] for name in sorted(table))
    return sorted(by_name, key=lambda each: (each.played > 0, each.merit), reverse=True)


def ranks(table: Sequence[Standing]) -> list[int]:
    """Equals share a place: 1, 2, 2, 4."""
    first: dict[tuple[int, int, int], int] = {}
    return [first.setdefault(each.merit, place) for place, each in enumerate(table, 1)]


def head_to_head(campaign: Campaign, results: Sequence[Result]) -> dict[str, list[Standing]]:
    """For each player, their own record against each opponent, which bears the opponent's name."""
    key = cache(same_name)
    spelt = {key(each.name): each.name for each in standings(campaign, results)}
    met: dict[str, dict[str, Standing]] = defaultdict(dict)
    for number, result in enumerate(results):
        for side in SIDES:
            for name in result.sides[side].names:
                for other in map(key, result.sides[1 - side].names):
                    if other not in met[key(name)]:
                        met[key(name)][other] = Standing(spelt[other], campaign.points)
                    met[key(name)][other].add(number, result, side)
    return {
        name: sorted(met[each].values(), key=lambda record: -record.played)
        for each, name in spelt.items()
        if each in met
    }
