"""Damage rolls on one machine, as small chains.

A damage roll reads its own location's bonus, and the Fire Table reads the fires. Nothing else that a table
can do bears on a later roll. So a location that never touches the fires is a chain by itself, and the rest
share one.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial

from flagboss.content.library import OWN_FIRE_TABLE
from flagboss.content.tables import Effect
from flagboss.rules.chains import Chain, Ratio, Series
from flagboss.rules.epic.damage import Harm, roll_damage, roll_for_fires
from flagboss.rules.epic.events import FiresChanged
from flagboss.rules.epic.odds.goals import Goal
from flagboss.rules.epic.odds.risks import Blaze, ablaze
from flagboss.rules.epic.odds.trials import Assumed
from flagboss.rules.epic.state import Battle, Game, Machine
from flagboss.rules.events import Event
from flagboss.rules.odds import Effort, advance, endings, tally
from flagboss.rules.procedures import Later, Procedure

Wound = tuple[Harm, int]
"""A damage roll that is due, and its plus."""
GONE = -1
"""In place of the bonus of a location that is shot off."""
Sparks = tuple[Event, ...]
"""What a damage roll does to the fires, in order: changes to them, and rolls on the Fire Table."""
Hurt = tuple[int, ...]
"""The fires, and then the bonus at each of a chain's locations."""


@dataclass(frozen=True)
class Group:
    wounds: tuple[Wound, ...]
    start: Hurt
    burns: bool


class Wounds:
    """Every chance here is that the goal is still *not* met."""

    def __init__(self, battle: Battle, who: str, goal: Goal, effort: Effort) -> None:
        self.battle, self.who, self.goal, self.effort = battle, who, goal, effort
        self.machine = battle.machine(who)
        self.until, self.blaze = goal.until(self.machine), Blaze(battle, who, effort)
        self.rolled, self.burnt = cache(self._rolled), cache(self._burnt)
        self.moved, self.burns = cache(self._moved), cache(self._burns)
        self.chain, self.lives = cache(self._chain), cache(self._lives)
        self.spark, self.ceiling = cache(self._spark), cache(self._ceiling)

    def survival(self, machine: Machine, mix: Mapping[Wound, Fraction], most: int) -> Series:
        """After each number of hits, when one hit causes each wound with these chances."""
        bonuses = {
            wound: self._bonus(machine, wound) for wound in sorted(mix, key=lambda each: each[0].location)
        }
        burning = tuple(wound for wound, bonus in bonuses.items() if self.burns(wound, bonus, most))
        groups = [Group(burning, (machine.fires, *(bonuses[wound] for wound in burning)), True)]
        groups += [Group((each,), (0, bonuses[each]), False) for each in bonuses if each not in burning]
        series = Series.powers(1 - sum(mix.values(), Fraction()), most)
        for group in groups:
            self.effort.spend(most)
            series = series.beside(self.chain(group, most).weigh([mix[each] for each in group.wounds]))
        return series

    def _chain(self, group: Group, most: int) -> Chain[Hurt]:
        # Wounds are slow to hash, and a chain has thousands of states.
        moved = [cache(partial(self.moved, wound)) for wound in group.wounds]

        def moves(hurt: Hurt) -> Iterator[tuple[int, Hurt, Ratio]]:
            for kind, step in enumerate(moved):
                before, after = hurt[1 : kind + 1], hurt[kind + 2 :]
                for fires, bonus, chance in step(hurt[0], hurt[kind + 1]):
                    yield kind, (fires, *before, bonus, *after), chance

        def worth(hurt: Hurt) -> Fraction:
            return self.lives(hurt[0]) if group.burns else Fraction(1)

        return Chain(group.start, moves, worth, most, self.effort)

    def _lives(self, fires: int) -> Fraction:
        return self.blaze.survival(fires, self.goal.end_phases)[-1]

    def _moved(self, wound: Wound, fires: int, bonus: int) -> list[tuple[int, int, Ratio]]:
        return [
            (left, after, (chance.numerator * then.numerator, chance.denominator * then.denominator))
            for (after, sparks), chance in self.rolled(wound, bonus).items()
            for left, then in self.burnt(sparks, fires).items()
        ]

    def _burns(self, wound: Wound, bonus: int, most: int) -> bool:
        """Whether so many hits can touch the fires without meeting the goal."""
        bonuses = {bonus}
        for _ in range(most):
            results = [result for each in bonuses for result in self.rolled(wound, each)]
            if any(sparks for _, sparks in results):
                return True
            bonuses |= {after for after, _ in results}
        return False

    def _rolled(self, wound: Wound, bonus: int) -> dict[tuple[int, Sparks], Fraction]:
        if bonus == GONE:
            return {(GONE, ()): Fraction(1)}
        battle = self.battle.with_piece(replace(self.machine, bonuses=((wound[0].location, bonus),)))
        roll = Later(roll_damage, wound).carry_out
        ways = endings(battle, roll, self.effort, Assumed(), self.until, [roll_for_fires])
        return tally(
            ((self._bonus(way.state.machine(self.who), wound), tuple(_sparks(way.facts))), way.chance)
            for way in ways
            if not way.stopped_at
        )

    def _burnt(self, sparks: Sparks, fires: int) -> dict[int, Fraction]:
        if len(sparks) < 2:
            return self.spark(sparks[0], fires) if sparks else {fires: Fraction(1)}
        return advance(self.spark(sparks[0], fires), partial(self.burnt, sparks[1:]))

    def _spark(self, spark: Event, fires: int) -> dict[int, Fraction]:
        battle = ablaze(self.battle, self.who, fires)
        ways = endings(battle, partial(_carry_out, event=spark), self.effort, Assumed(), self.until)
        return tally((way.state.machine(self.who).fires, way.chance) for way in ways if not way.stopped_at)

    def _bonus(self, machine: Machine, wound: Wound) -> int:
        location = wound[0].location
        if not machine.has(location):
            return GONE
        bonus, ceiling = machine.bonus(location), self.ceiling(location, wound[1])
        return bonus if ceiling is None else min(bonus, ceiling)

    def _ceiling(self, location: str, plus: int) -> int | None:
        """The bonus from which every roll reads the last row. None if a table can bring it down again."""
        table = self.battle.content.tables[self.machine.card.location(location).table]
        if any(effect.do == "bonus" and effect.n < 0 for effect in self._effects(table.id, set())):
            return None
        return max(table.rows[-1].span[0] - table.roll.lowest - plus, 0)

    def _effects(self, table: str, seen: set[str]) -> Iterator[Effect]:
        """Those of a table, and of all that it leads to at the same location."""
        seen.add(table)
        for effect in (effect for row in self.battle.content.tables[table].rows for effect in row.effects):
            yield effect
            if effect.do == "roll" and effect.table not in (*seen, OWN_FIRE_TABLE):
                yield from self._effects(effect.table, seen)


def _carry_out(game: Game, event: Event) -> Procedure[None]:
    if isinstance(event, Later):
        yield from event.carry_out(game)
    else:
        yield event


def _sparks(facts: tuple[Event, ...]) -> Iterator[Event]:
    return (fact for fact in facts if isinstance(fact, FiresChanged | Later))
