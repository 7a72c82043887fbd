"""Where do I aim? The chance of a goal at each square of a machine's templates."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, partial

from flagboss.content.model.datacards import MISS, Armour, View
from flagboss.rules.core.odds import Effort, advance, endings, tally
from flagboss.rules.core.procedures import Later
from flagboss.rules.epic.battle.state import Battle, Machine
from flagboss.rules.epic.machines.damage import damage_what_is_left, roll_damage, wound_at
from flagboss.rules.epic.odds.goals import GOALS
from flagboss.rules.epic.odds.volleys import Attack, Landing, Standing, Volley
from flagboss.rules.epic.odds.wounds import Wounds
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import aim, hit_armour, hit_template
from flagboss.startup.tuning import gc_paused

Square = tuple[str, int, int]
"""View, row and column."""
Run = tuple[Standing, tuple[Landing, ...]]


@gc_paused()
def where_to_aim(
    battle: Battle, effort: Effort, attack: Attack, goal: str, view: str = ""
) -> dict[Square, Fraction]:
    """For every view, unless one is named. A location table has one chance, given for its first square."""
    machine = battle.machine(attack.target.who)
    aim = _Aim(battle, effort, attack, goal)
    views = (each for each in machine.card.views if view in ("", each.id))
    return {
        square: 1 - aim.fails(Target(machine.id, attack.target.model, *square))
        for each in views
        for square in _squares(each)
    }


def where_it_lands(battle: Battle, effort: Effort, square: Target) -> dict[str, Fraction]:
    """The chance of each location, for one hit aimed there. The rest go wide."""
    return tally((armour.location.id, chance) for armour, chance in _struck(battle, effort, square).items())


def _struck(battle: Battle, effort: Effort, square: Target, aims: int = 1) -> dict[Armour, Fraction]:
    machine = battle.machine(square.who)
    hit = Hit(machine.enemy, aims=aims)
    ways = endings(battle, lambda game: aim(game, hit, square, still=machine.collapsed), effort)
    return tally((way.result, way.chance) for way in ways if way.result)


def _squares(view: View) -> Iterator[Square]:
    if view.dice:
        yield view.id, 0, 0
        return
    for row, line in enumerate(view.grid):
        yield from ((view.id, row, column) for column, location in enumerate(line) if location != MISS)


class _Aim:
    """The last run of hits is weighed as chains. Any before it are played out: they may cost shields."""

    def __init__(self, battle: Battle, effort: Effort, attack: Attack, goal: str) -> None:
        self.who, self.effort = attack.target.who, effort
        self.battle, self.goal = battle, GOALS[goal]
        self.volley = Volley(attack, effort, self.goal.until(battle.machine(self.who)))
        self.runs = self.volley.fired(battle)
        pluses = (hit.damage_bonus for _, landings in self.runs for hit, _ in landings)
        self.wounds = Wounds(battle, self.who, self.goal, effort, min(pluses, default=0))
        self.most = max((landings[-1][1] for _, landings in self.runs if landings), default=0)
        self.mix, self.pierced = cache(self._mix), cache(self._pierced)
        single = {run: chance for run, chance in self.runs.items() if len(run[1]) < 2}
        self.usual = list(self._last_hits(single))

    def fails(self, square: Target) -> Fraction:
        several = {run: chance for run, chance in self.runs.items() if len(run[1]) > 1}
        while any(len(landings) > 1 for _, landings in several):
            several = advance(several, lambda run: self._play_first(run, square))
        failing = Fraction()
        for machine, hit, hits in (*self.usual, *self._last_hits(several)):
            if hit:
                failing += self.wounds.survival(machine, self.mix(hit, square), self.most).over(hits)
            else:
                failing += self.wounds.outlasts_fires(machine, self.goal.end_phases) * hits[0]
        return failing

    def _last_hits(
        self, runs: Mapping[Run, Fraction]
    ) -> Iterator[tuple[Machine, Hit | None, Mapping[int, Fraction]]]:
        """How many reach the template, for each state of it that a damage roll can tell from another."""
        machines: dict[object, tuple[Machine, Hit | None]] = {}
        counts: defaultdict[object, list[tuple[int, Fraction]]] = defaultdict(list)
        for (before, landings), chance in runs.items():
            struck = self.volley.strike(before, landings[0]) if landings else {(before, 0): Fraction(1)}
            for (standing, through), then in struck.items():
                machine, hit = standing.battle.machine(self.who), landings[0][0] if through else None
                alike = self.wounds.slots.pack(machine), hit
                machines[alike] = machine, hit
                counts[alike].append((through, chance * then))
        return ((*machines[alike], tally(hits)) for alike, hits in counts.items())

    def _play_first(self, run: Run, square: Target) -> dict[Run, Fraction]:
        before, landings = run
        if len(landings) < 2:
            return {run: Fraction(1)}
        one_hit = partial(self.volley.after, Later(hit_template, (landings[0][0], square, 1)))
        played: list[tuple[Run, Fraction]] = []
        for (standing, through), chance in self.volley.strike(before, landings[0]).items():
            spread = {standing: chance}
            for _ in range(through):
                spread = advance(spread, one_hit)
            played += (((after, landings[1:]), then) for after, then in spread.items())
        return tally(played)

    def _mix(self, hit: Hit, square: Target) -> dict[Later, Fraction]:
        """The damage roll that one hit leads to, if it lands and is not saved."""
        return advance(_struck(self.battle, self.effort, square, hit.aims), partial(self.pierced, hit))

    def _pierced(self, hit: Hit, armour: Armour) -> dict[Later, Fraction]:
        strike = Later(hit_armour, (hit, self.who, armour)).carry_out
        ways = endings(self.battle, strike, self.effort, put_off=[roll_damage, wound_at])
        # An earlier hit of the volley may have destroyed the location by then.
        return tally(
            (Later(damage_what_is_left, later.args) if later.stage is roll_damage else later, way.chance)
            for way in ways
            for later in way.put_off
        )
