"""What a player risks on their own units: fire, heat and a Weirdboy's head."""

from dataclasses import replace
from fractions import Fraction
from functools import cache, partial

from flagboss.rules.epic.damage import fight_fires
from flagboss.rules.epic.odds.trials import Assumed, loss_of
from flagboss.rules.epic.orks.weirdboy import gather_energy
from flagboss.rules.epic.shields import tend_kustom_field
from flagboss.rules.epic.state import Battle
from flagboss.rules.odds import Effort, Start, advance, endings, tally


def ablaze(battle: Battle, who: str, fires: int) -> Battle:
    return battle.with_piece(replace(battle.machine(who), fires=fires))


class Blaze:
    """A machine's end phases. Nothing but its number of fires bears on the Fire Table."""

    def __init__(self, battle: Battle, who: str, effort: Effort) -> None:
        self.battle, self.who, self.effort = battle, who, effort
        self.end_phase = cache(self._end_phase)

    def _end_phase(self, fires: int) -> dict[int, Fraction]:
        battle, fight = ablaze(self.battle, self.who, fires), partial(fight_fires, who=self.who)
        ways = endings(battle, fight, self.effort, Assumed(), loss_of(self.who))
        return tally((way.state.machine(self.who).fires, way.chance) for way in ways if not way.stopped_at)

    def survival(self, fires: int, phases: int) -> list[Fraction]:
        """The chance that it still stands after none, one, two and so on."""
        spreads = [{fires: Fraction(1)}]
        for _ in range(phases):
            self.effort.spend(len(spreads[-1]))
            spreads.append(advance(spreads[-1], self.end_phase))
        return [sum(spread.values(), Fraction()) for spread in spreads]


def sees_out(battle: Battle, effort: Effort, who: str, phases: int = 3) -> list[Fraction]:
    """The chance that its fires leave it standing after one end phase, after two, and so on."""
    return Blaze(battle, who, effort).survival(battle.machine(who).fires, phases)[1:]


def lost_to_heat(battle: Battle, effort: Effort, who: str, turn: int) -> Fraction:
    """The chance that keeping the kustom field up in that turn destroys the Gargant there and then."""
    return _lost_by(battle, effort, who, partial(tend_kustom_field, who=who, turn=turn))


def overload(battle: Battle, effort: Effort, who: str, energy: int, gargant: bool) -> Fraction:
    """The chance that a Weirdboy's head explodes, with that much energy from all but a Gargant."""
    return _lost_by(battle, effort, who, partial(gather_energy, who=who, energy=energy, gargant=gargant))


def overloads(battle: Battle, effort: Effort, who: str) -> dict[int, Fraction]:
    """With a Gargant near: from the most energy that is safe, to the least that always risks his head."""
    risks: dict[int, Fraction] = {}
    for energy in range(battle.content.figure("weirdboy-overload"), -1, -1):
        risks[energy] = overload(battle, effort, who, energy, gargant=True)
        if not risks[energy]:
            break
    return dict(reversed(risks.items()))


def _lost_by(battle: Battle, effort: Effort, who: str, start: Start[Battle]) -> Fraction:
    ways = endings(battle, start, effort, Assumed(), loss_of(who))
    return sum((way.chance for way in ways if way.stopped_at), Fraction())
