"""The hall of fame."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from flagboss.rules.campaign.records import Result, day
from flagboss.rules.campaign.service import Service
from flagboss.rules.campaign.standings import Standing
from flagboss.rules.core.words import listed, many

T = TypeVar("T")
MOST_NAMED = 3


@dataclass(frozen=True)
class Honour:
    title: str
    holder: str
    """Equals share it."""
    feat: str
    fighter: str = ""
    """The id of the first holder, if it is a machine or a formation."""


def hall_of_fame(
    results: Sequence[Result], table: Sequence[Standing], records: Sequence[Service]
) -> list[Honour]:
    """The campaign's honours and who holds them. An honour that nobody has earned is left out."""
    return [*_of_fighters(records), *_of_players(table), *_of_battles(results)]


def _of_fighters(records: Sequence[Service]) -> Iterator[Honour]:
    machines = [each for each in records if each.fighter.machine]
    formations = [each for each in records if not each.fighter.machine]
    survivors = [each for each in machines if not each.destroyed]
    contests: tuple[tuple[str, Sequence[Service], Callable[[Service], int], str, str], ...] = (
        ("Titan killer", records, lambda each: len(each.titans), "Titan", " killed"),
        ("Deadliest war machine", machines, _all_kills, "kill", ""),
        ("Deadliest formation", formations, _all_kills, "kill", ""),
        ("Veteran", machines, lambda each: len(each.battles), "battle", " fought"),
        ("Unbreakable", survivors, lambda each: len(each.battles), "battle", ", never destroyed"),
        ("Most rebuilt", machines, lambda each: len(each.destroyed), "time", " destroyed"),
    )
    for title, entrants, measure, noun, rest in contests:
        most, best = _best(entrants, measure)
        if best:
            names = _shared([each.fighter.name for each in best])
            yield Honour(title, names, many(most, noun) + rest, best[0].fighter.id)


def _of_players(table: Sequence[Standing]) -> Iterator[Honour]:
    most, best = _best(table, lambda each: each.won)
    if best:
        yield Honour("Most victories", _shared([each.name for each in best]), many(most, "win"))
    most, best = _best(table, lambda each: each.longest_run)
    if most > 1:
        yield Honour("Longest winning run", _shared([each.name for each in best]), f"{most} in a row")


def _of_battles(results: Sequence[Result]) -> Iterator[Honour]:
    """A record stands until it is beaten, so the first to set it holds it."""
    wins = [
        (each, each.sides[each.winner], each.sides[1 - each.winner])
        for each in results
        if each.winner is not None
    ]
    most, best = _best(wins, lambda win: win[1].vp - win[2].vp)
    for result, winner, _ in best[:1]:
        yield Honour("Greatest victory", winner.title, f"By {most} VP: {result.title}, {day(result.date)}")
    most, highest = _best([(each, side) for each in results for side in each.sides], lambda each: each[1].vp)
    for result, side in highest[:1]:
        yield Honour("Highest score", side.title, f"{most} VP: {result.title}, {day(result.date)}")


def _all_kills(record: Service) -> int:
    return len(record.titans) + record.other_kills


def _best(entrants: Sequence[T], measure: Callable[[T], int]) -> tuple[int, list[T]]:
    scores = [measure(each) for each in entrants]
    most = max(scores, default=0)
    return most, [each for each, score in zip(entrants, scores, strict=True) if score == most > 0]


def _shared(names: Sequence[str]) -> str:
    if len(names) <= MOST_NAMED:
        return listed(names)
    return listed([*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} others"])
