"""Exact odds for any game: a procedure is run once for every way that its dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

from flagboss.errors import BadInput
from flagboss.rules.core.events import Event, Said
from flagboss.rules.core.procedures import Later, Live, Procedure, State
from flagboss.rules.core.requests import Answer, Request, Roll, TableRoll, Throw

K = TypeVar("K", bound=Hashable)
L = TypeVar("L", bound=Hashable)
Start = Callable[[Live[State]], Procedure[Any]]
MOST_WORK = 300_000
"""Seconds, not minutes."""


class TooManyWays(BadInput):
    """The odds are refused rather than guessed."""


@dataclass
class Effort:
    """The work that one question may take, in requests answered or the like."""

    left: int = MOST_WORK
    abandoned: Callable[[], object] = bool

    def spend(self, work: int = 1) -> None:
        self.left -= work
        if self.left < 0 or self.abandoned():
            raise TooManyWays("the tables lead on in too many ways to count exactly")


class Ending(NamedTuple, Generic[State]):
    """One way that a procedure can go."""

    chance: Fraction
    state: State
    facts: tuple[Event, ...]
    result: Any = None
    stopped_at: Event | Request | None = None

    @property
    def put_off(self) -> tuple[Later, ...]:
        return tuple(fact for fact in self.facts if isinstance(fact, Later))


def first_answer(request: Request) -> Answer:
    return request.answers()[0]


def branches(throw: Throw) -> list[tuple[Answer, int]]:
    """Weighted answers, with one standing for all that the rule cannot tell apart."""
    groups: dict[Hashable, tuple[Answer, int]] = {}
    for answer, weight in throw.weights().items():
        kind = answer
        if isinstance(throw, TableRoll) and throw.own_effects:
            # A player may answer it with effects alone, so nothing but the row can matter.
            kind = throw.table.row(answer + throw.dice.plus).range
        elif isinstance(throw, Roll) and throw.needs is not None:
            kind = answer >= throw.needs
        first, so_far = groups.get(kind, (answer, 0))
        groups[kind] = first, so_far + weight
    return [group for group in groups.values() if group[1]]


def endings(
    state: State,
    start: Start[State],
    effort: Effort,
    decide: Callable[[Request], Answer] = first_answer,
    until: Callable[[Event | Request], bool] | None = None,
    put_off: Iterable[Callable[..., Procedure[None]]] = (),
) -> Iterator[Ending[State]]:
    """Yield every way that a procedure can go, with its chance. `decide` answers whatever dice cannot.

    A way ends early at the first event or request that `until` accepts. The stages in `put_off` are
    noted and not carried out, so that the caller can count them apart and merge equal states between.
    """
    stages = frozenset(put_off)
    untried: list[tuple[tuple[Answer, ...], int, int]] = [((), 1, 1)]
    while untried:
        script, ways, out_of = untried.pop()
        answers, facts, asked, reply = list(script), [], 0, None
        game = Live(state, stages)
        procedure = start(game)
        result = stopped_at = None
        while stopped_at is None:
            try:
                item, reply = procedure.send(reply), None
            except StopIteration as end:
                result = end.value
                break
            if isinstance(item, Said):
                continue
            effort.spend()
            if isinstance(item, Event):
                facts.append(item)
                game.now = item.apply(game.now)
            if until and until(item):
                stopped_at = item
            elif isinstance(item, Request):
                if asked == len(answers):
                    options = branches(item) if isinstance(item, Throw) else [(decide(item), 1)]
                    out_of *= sum(weight for _, weight in options)
                    untried += [((*answers, each), ways * weight, out_of) for each, weight in options[1:]]
                    answers.append(options[0][0])
                    ways *= options[0][1]
                reply, asked = answers[asked], asked + 1
        yield Ending(Fraction(ways, out_of), game.now, tuple(facts), result, stopped_at)


def tally(chances: Iterable[tuple[K, Fraction]]) -> dict[K, Fraction]:
    """Adds up the chances of equal outcomes."""
    totals: dict[K, Fraction] = {}
    for outcome, chance in chances:
        totals[outcome] = totals[outcome] + chance if outcome in totals else chance
    return totals


def throw_odds(throw: Throw, outcome: Callable[[Answer], K]) -> dict[K, Fraction]:
    weights: defaultdict[K, int] = defaultdict(int)
    for answer, weight in throw.weights().items():
        weights[outcome(answer)] += weight
    total = sum(weights.values())
    return {each: Fraction(weight, total) for each, weight in weights.items() if weight}


def advance(spread: Mapping[K, Fraction], step: Callable[[K], Mapping[L, Fraction]]) -> dict[L, Fraction]:
    """One step of a chain. Whatever `step` leaves out of its chances has left the chain."""
    return tally(
        (after, chance * then) for now, chance in spread.items() for after, then in step(now).items()
    )
