"""How far a Pulsa Rokkit flies on each load of fuel."""

from collections.abc import Mapping
from fractions import Fraction

from flagboss.rules.core.odds import Effort, endings, throw_odds
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.core.requests import Roll
from flagboss.rules.epic.battle.state import Battle, Game
from flagboss.rules.epic.odds.trials import Assumed
from flagboss.rules.epic.races.orks.weapons.pulsa import MOST_FUEL, launch_pulsa
from flagboss.rules.epic.shooting.attack import Shot, Target

Flights = Mapping[int, Mapping[int, Fraction]]
"""By fuel, the chance of each distance in cm, before it scatters."""
NEAR = 3
"""The radius of the template that it lands with, in cm."""


def flights(battle: Battle, effort: Effort, shot: Shot) -> Flights:
    return {fuel: _flight(battle, effort, shot, fuel) for fuel in range(1, MOST_FUEL + 1)}


def _flight(battle: Battle, effort: Effort, shot: Shot, fuel: int) -> dict[int, Fraction]:
    def launch(game: Game) -> Procedure[None]:
        return launch_pulsa(game, shot, Target())

    way = next(
        endings(battle, launch, effort, Assumed(shot.firer, fuel), lambda item: isinstance(item, Roll))
    )
    flight = way.stopped_at
    if not isinstance(flight, Roll):
        raise ValueError("the rokkit was not launched")
    effort.spend(len(flight.answers()))
    return throw_odds(flight, lambda total: total + flight.dice.plus)


def best_fuel(by_fuel: Flights, distance: int) -> tuple[int, Fraction]:
    """The load most likely to come down within `NEAR` of that distance, and how likely that is."""
    near = range(distance - NEAR, distance + NEAR + 1)
    chances = {
        fuel: sum((flight[far] for far in near if far in flight), Fraction())
        for fuel, flight in by_fuel.items()
    }
    best = max(chances, key=chances.__getitem__)
    return best, chances[best]
