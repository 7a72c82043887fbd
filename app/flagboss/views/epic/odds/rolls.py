"""One line on the chances of the roll that the tray is asking for."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import singledispatch

from flagboss.rules.core.dice import percent
from flagboss.rules.core.odds import throw_odds
from flagboss.rules.core.requests import Pool, Request, Roll, TableRoll
from flagboss.rules.core.scatter import MISFIRE, Artillery, Direction, Scatter
from flagboss.rules.epic.combat.rounds import DOUBLE, FatalCombatRoll
from flagboss.rules.epic.odds.melee import Duel

MOST_TOTALS = 150
"""Past this, adding up the ways would hold up the tap, and the average is given alone."""


def listed(chances: Mapping[str, Fraction]) -> str:
    return " · ".join(f"{label} {percent(chance)}" for label, chance in chances.items() if chance)


def duel_line(duel: Duel) -> str:
    return listed({"Wins": duel.win, "Draws": duel.draw, "Loses": duel.lose})


@singledispatch
def chances(request: Request) -> str:
    return ""


@chances.register
def _roll(request: Roll) -> str:
    dice, needs = request.dice, request.needs
    average = f"Average {(dice.lowest + dice.highest) / 2:g}"
    if len(request.answers()) > MOST_TOTALS:
        return average
    if needs is not None:
        made = throw_odds(request, lambda total: total >= needs).get(True, Fraction())
        return f"{percent(made)} to roll {needs}{'+' if needs < request.answers()[-1] else ''}"
    if dice.count == 1:
        # Every face is as likely as the next, and a D6 may be standing in for a D3.
        return ""
    low, high, chance = _middle(request.weights())
    return f"{average} · {low + dice.plus} to {high + dice.plus}: {percent(chance)}"


def _middle(weights: Mapping[int, int]) -> tuple[int, int, Fraction]:
    """The likeliest totals that between them come up at least half the time."""
    likeliest, total, covered = Counter(weights).most_common(), sum(weights.values()), 0
    for _, least in likeliest:
        if 2 * (covered := covered + least) >= total:
            break
    usual = [each for each, weight in likeliest if weight >= least]
    return min(usual), max(usual), Fraction(sum(weights[each] for each in usual), total)


@chances.register
def _fatal(request: FatalCombatRoll) -> str:
    return listed({"A double": throw_odds(request, int)[DOUBLE]})


@chances.register
def _table(request: TableRoll) -> str:
    if len(request.answers()) > MOST_TOTALS:
        return _roll(request)
    return listed(throw_odds(request, lambda total: request.table.row(total + request.dice.plus).title))


@chances.register
def _pool(request: Pool) -> str:
    odds = throw_odds(request, int)
    likeliest = max(odds, key=odds.__getitem__)
    some = 1 - odds.get(0, Fraction())
    return f"At least one: {percent(some)} · Likeliest is {likeliest}: {percent(odds[likeliest])}"


@chances.register
def _scatter(request: Scatter) -> str:
    return "" if isinstance(request, Direction) else listed(throw_odds(request, str.capitalize))


@chances.register
def _artillery(request: Artillery) -> str:
    return listed({"Misfire": throw_odds(request, int)[MISFIRE]})
