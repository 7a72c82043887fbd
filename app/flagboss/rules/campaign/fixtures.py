"""Who plays whom next. Nothing is stored: the rounds follow from the players and their results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from flagboss.rules.campaign.records import Campaign, Result, Side
from flagboss.rules.campaign.standings import standings
from flagboss.rules.core.words import same_name

Pair = frozenset[str]


@dataclass(frozen=True)
class Fixture:
    players: tuple[str, str]
    result: Result | None = None

    @property
    def title(self) -> str:
        return " against ".join(self.players)


@dataclass
class Round:
    number: int
    fixtures: list[Fixture] = field(default_factory=list)
    byes: list[str] = field(default_factory=list)


def rounds(campaign: Campaign, results: Sequence[Result]) -> list[Round]:
    """By standing if the campaign says so, and otherwise everyone against everyone."""
    if len(campaign.players) < 2:
        return []
    pairing = _by_standing if campaign.options.fixtures == "standing" else _league
    return list(pairing(campaign, results))


def next_sides(campaign: Campaign, results: Sequence[Result]) -> tuple[Side, Side]:
    """The first fixture still to play, or else the last battle again, or else the first two players."""
    planned = rounds(campaign, results) if campaign.options.fixtures or not results else []
    waiting = (each for round_ in planned for each in round_.fixtures if not each.result)
    if fixture := next(waiting, None):
        return sides_for(campaign, results, fixture)
    return results[-1].sides if results else (Side(), Side())


def sides_for(campaign: Campaign, results: Sequence[Result], fixture: Fixture) -> tuple[Side, Side]:
    """Each player with the army that they last led, or else their first."""

    def side(name: str) -> Side:
        commands = (pair for each in reversed(results) for side in each.sides for pair in side.commands)
        led = (army for players, army in commands if players == (name,) and army)
        owned = (army for each in campaign.players if each.name == name for army in each.armies)
        return Side(players=(name,), army=next(led, "") or next(owned, ""))

    return side(fixture.players[0]), side(fixture.players[1])


def _pair(*names: str) -> Pair:
    return frozenset(map(same_name, names))


def _meetings(result: Result) -> Iterator[tuple[str, str]]:
    return product(result.sides[0].players, result.sides[1].players)


def _league(campaign: Campaign, results: Sequence[Result]) -> Iterator[Round]:
    """The circle method: one seat stays while the rest turn. Two players' first battle is their fixture."""
    met = {_pair(*pair): result for result in reversed(results) for pair in _meetings(result)}
    seats = [each.name for each in campaign.players]
    if len(seats) % 2:
        seats.append("")
    for number in range(1, len(seats)):
        pairs = [(seats[place], seats[-1 - place]) for place in range(len(seats) // 2)]
        fixtures = [Fixture(pair, met.get(_pair(*pair))) for pair in pairs if all(pair)]
        yield Round(number, fixtures, ["".join(pair) for pair in pairs if not all(pair)])
        seats.insert(1, seats.pop())


def _by_standing(campaign: Campaign, results: Sequence[Result]) -> Iterator[Round]:
    """The rounds as they were played, so that no correction moves a battle, and then those still to pair."""
    played: list[Round] = []
    last_round: dict[str, int] = {}
    for result in results:
        if not all(side.players for side in result.sides):
            continue
        names = _pair(*result.sides[0].players, *result.sides[1].players)
        number = max(len(played), *(last_round.get(name, 0) + 1 for name in names))
        last_round |= dict.fromkeys(names, number)
        if number > len(played):
            played.append(Round(number))
        played[-1].fixtures.append(Fixture((result.sides[0].title, result.sides[1].title), result))
    for each in played:
        each.byes = _idle(campaign, each)
    if not played or len(played[-1].byes) < 2:
        played.append(Round(len(played) + 1))
    _pair_the_rest(campaign, played)
    return iter(played)


def _results_in(played: Sequence[Round]) -> list[Result]:
    return [each.result for round_ in played for each in round_.fixtures if each.result]


def _idle(campaign: Campaign, round_: Round) -> list[str]:
    busy = _pair(*(name for each in _results_in([round_]) for side in each.sides for name in side.players))
    return [each.name for each in campaign.players if same_name(each.name) not in busy]


def _pair_the_rest(campaign: Campaign, played: Sequence[Round]) -> None:
    """Fill the last round from the table as it stood before it. The lowest with the fewest byes sits out."""
    *earlier, current = played
    results, idle = _results_in(earlier), _idle(campaign, current)
    waiting = [each.name for each in standings(campaign, results) if each.name in idle]
    current.byes = []
    if len(waiting) % 2:
        current.byes = [min(reversed(waiting), key=lambda name: sum(name in each.byes for each in earlier))]
        waiting.remove(current.byes[0])
    met = {_pair(*pair) for result in results for pair in _meetings(result)}
    while waiting:
        first = waiting.pop(0)
        second = next((name for name in waiting if _pair(first, name) not in met), waiting[0])
        waiting.remove(second)
        current.fixtures.append(Fixture((first, second)))
