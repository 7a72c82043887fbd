"""What a player risks on their own units: fire, heat and a Weirdboy's head."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from flagboss.rules.core.odds import Effort, endings
from flagboss.rules.epic.battle.state import Battle
from flagboss.rules.epic.machines.shields import tend_kustom_field
from flagboss.rules.epic.odds.goals import GOALS
from flagboss.rules.epic.odds.trials import Assumed, loss_of
from flagboss.rules.epic.odds.wounds import Wounds
from flagboss.rules.epic.races.orks.weirdboy import gather_energy


def ablaze(battle: Battle, who: str, fires: int) -> Battle:
    return battle.with_piece(replace(battle.machine(who), fires=fires))


def sees_out(battle: Battle, effort: Effort, who: str, phases: int = 3) -> list[Fraction]:
    """The chance that its fires leave it standing after one end phase, after two, and so on."""
    wounds = Wounds(battle, who, GOALS["kill"], effort)
    return [wounds.outlasts_fires(battle.machine(who), number) for number in range(1, phases + 1)]


def lost_to_heat(battle: Battle, effort: Effort, who: str, turn: int) -> Fraction:
    """The chance that keeping the kustom field up in that turn destroys the Gargant there and then."""
    wounds = Wounds(battle, who, GOALS["kill"], effort)
    return 1 - wounds.outlasts(partial(tend_kustom_field, who=who, turn=turn))


def overload(battle: Battle, effort: Effort, who: str, energy: int, gargant: bool) -> Fraction:
    """The chance that a Weirdboy's head explodes, with that much energy from all but a Gargant."""
    gather = partial(gather_energy, who=who, energy=energy, gargant=gargant)
    ways = endings(battle, gather, effort, Assumed(), loss_of(who))
    return sum((way.chance for way in ways if way.stopped_at), Fraction())


def overloads(battle: Battle, effort: Effort, who: str) -> dict[int, Fraction]:
    """With a Gargant near: from the most energy that is safe, to the least that always risks his head."""
    risks: dict[int, Fraction] = {}
    for energy in range(battle.content.figure("weirdboy-overload"), -1, -1):
        risks[energy] = overload(battle, effort, who, energy, gargant=True)
        if not risks[energy]:
            break
    return dict(reversed(risks.items()))
