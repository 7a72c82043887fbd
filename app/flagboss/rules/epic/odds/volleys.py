"""A volley, cut where its hits land: the firing is counted once, and the hits one at a time."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, partial

from flagboss.rules.core.odds import Effort, advance, endings, tally
from flagboss.rules.core.procedures import Later, Live, Procedure, successes
from flagboss.rules.core.requests import Count, Request
from flagboss.rules.epic.abilities.tough_models import fallen
from flagboss.rules.epic.army.muster import FormationSpec
from flagboss.rules.epic.battle.state import Battle, Formation, Game
from flagboss.rules.epic.odds.trials import Assumed, Until, likeness, without_secrets
from flagboss.rules.epic.races.orks.weapons.traktor import press_down
from flagboss.rules.epic.repair_cards.attacks import count_misfires
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.firing import fire, firers, weapon_of
from flagboss.rules.epic.shooting.hits_and_saves import (
    failed_saves,
    has_template,
    hit_template,
    land_hits,
)
from flagboss.rules.epic.transports.aboard import in_sight

Landing = tuple[Hit, int]
"""So many hits of one kind."""
AIMED_APART = frozenset({"own-barrage", "buzzer-squigs", "shokk-attack"})
"""Ways of firing in which each gun of a battery finds its own target."""


@dataclass(frozen=True)
class Attack:
    """A weapon's shot, or hits that were rolled on the table."""

    by: Shot | Landing
    target: Target
    caught: int = 1
    """How many of the target's models lie under the template, if it lays one."""

    def __call__(self, game: Game) -> Procedure[None]:
        if isinstance(self.by, Shot):
            shot = replace(self.by, firers=1) if aimed_apart(game.now, self.by) else self.by
            return fire(game, shot, self.target)
        return land_hits(game, self.by[0], self.target, self.by[1])

    @property
    def assumed(self) -> Assumed:
        return Assumed(self.target.who, self.caught)


def aimed_apart(battle: Battle, shot: Shot) -> bool:
    """If so, the odds are for one gun: where the others will go is not known."""
    return weapon_of(battle, shot).fire_mode in AIMED_APART and firers(battle, shot) > 1


@dataclass(frozen=True)
class Standing:
    """A battle that counts as equal to any other in which the target is in the same state."""

    battle: Battle = field(compare=False)
    likeness: Hashable


Struck = tuple[Standing, int]
"""With how many hits have reached its template, and wait to be aimed."""


class Volley:
    """Chances that add up to less than 1 leave out the ways that `until` stopped."""

    def __init__(self, attack: Attack, effort: Effort, until: Until | None = None) -> None:
        self.attack, self.effort, self.until = attack, effort, until
        self.after, self._landed = cache(self._after), cache(self._land)
        self._struck: dict[tuple[Standing, Later], list[dict[Struck, Fraction]]] = {}

    def standing(self, battle: Battle) -> Standing:
        return Standing(battle, likeness(battle.pieces[self.attack.target.who]))

    def fired(self, battle: Battle) -> dict[tuple[Standing, tuple[Landing, ...]], Fraction]:
        """The firer's part: each run of hits that it can score."""
        attack = self.attack
        stages = (land_hits, press_down, count_misfires)
        ways = endings(without_secrets(battle), attack, self.effort, attack.assumed, self.until, stages)
        runs = tally(
            ((self.standing(way.state), way.put_off), way.chance) for way in ways if not way.stopped_at
        )
        return tally(
            ((standing, tuple(self._landings(put_off))), chance * then)
            for (before, put_off), chance in runs.items()
            for standing, then in self._pressed(before, put_off).items()
        )

    def _landings(self, put_off: Iterable[Later]) -> Iterator[Landing]:
        for hit, target, hits in (later.args for later in put_off if later.stage is land_hits):
            if hits and target.who == self.attack.target.who:
                yield hit, hits

    def _pressed(self, standing: Standing, put_off: Iterable[Later]) -> dict[Standing, Fraction]:
        """A Traktor's hits do not land as others do."""
        spread = {standing: Fraction(1)}
        for later in put_off:
            if later.stage is press_down:
                spread = advance(spread, partial(self.after, later))
        return spread

    def _after(self, later: Later, standing: Standing) -> dict[Standing, Fraction]:
        ways = endings(standing.battle, later.carry_out, self.effort, self.attack.assumed, self.until)
        return tally((self.standing(way.state), way.chance) for way in ways if not way.stopped_at)

    def strike(self, standing: Standing, landing: Landing) -> Mapping[Struck, Fraction]:
        """All that the hits do, short of being aimed at a template."""
        (hit, hits), target = landing, self.attack.target
        return self._repeated(Later(land_hits, (hit, target, 1)), standing, hits)

    def _repeated(self, one_hit: Later, standing: Standing, times: int) -> Mapping[Struck, Fraction]:
        spreads = self._struck.setdefault((standing, one_hit), [{(standing, 0): Fraction(1)}])
        while len(spreads) <= times:
            self.effort.spend(len(spreads[-1]))
            spreads.append(advance(spreads[-1], partial(self._one_more, one_hit)))
        return spreads[times]

    def _one_more(self, one_hit: Later, struck: Struck) -> dict[Struck, Fraction]:
        landed = self._landed(struck[0], one_hit)
        return {(standing, struck[1] + through): chance for (standing, through), chance in landed.items()}

    def _land(self, standing: Standing, hits: Later) -> dict[Struck, Fraction]:
        """Each state that the hits can leave, with how many of them reach the template."""
        ways = endings(
            standing.battle, hits.carry_out, self.effort, self.attack.assumed, self.until, [hit_template]
        )
        return tally(
            ((self.standing(way.state), sum(later.args[2] for later in way.put_off)), way.chance)
            for way in ways
            if not way.stopped_at
        )

    def landed(self, battle: Battle) -> Iterator[tuple[Struck, Fraction]]:
        for (standing, landings), chance in self.fired(battle).items():
            spread = {(standing, 0): chance}
            for landing in landings:
                spread = tally(
                    ((after, through + more), so_far * then)
                    for (before, through), so_far in spread.items()
                    for (after, more), then in self.strike(before, landing).items()
                )
            yield from spread.items()


def casualties(battle: Battle, effort: Effort, attack: Attack) -> list[Fraction]:
    """The chance of none, one, two and so on: models felled or, on a template, hits past the shields."""
    target = battle.pieces[attack.target.who]
    attack = replace(attack, target=in_sight(target, attack.target))

    def toll(standing: Standing, through: int) -> int:
        return (
            through
            if has_template(target)
            else len(fallen(standing.battle.pieces[target.id]) - fallen(target))
        )

    return _in_order((toll(*struck), chance) for struck, chance in Volley(attack, effort).landed(battle))


def part_losses(battle: Battle, effort: Effort, attack: Attack) -> dict[int, Fraction]:
    """For each part of a machine without a template, the chance of destroying it if it is fired at."""
    who = attack.target.who
    return {
        part: 1 - casualties(battle, effort, replace(attack, target=Target(who, part)))[0]
        for part in battle.pieces[who].standing
    }


def lays_template(battle: Battle, effort: Effort, attack: Attack) -> bool:
    """Whether it asks how many of the target's models are caught."""

    def asks(item: object) -> bool:
        return isinstance(item, Count) and item.about == attack.target.who

    first = next(endings(without_secrets(battle), attack, effort, attack.assumed, asks, [land_hits]))
    return isinstance(first.stopped_at, Request)


def unsaved_hits(dice: int, needs: int, save: int | None, modifier: int) -> list[Fraction]:
    """The chance of none, one, two and so on, for a weapon and a target that are on no roster."""
    spec = FormationSpec(id="target", side=1, name="Target", race="other", card="", models=())
    target = Formation(spec=spec, units=())

    def volley(game: Live[None]) -> Procedure[int]:
        hits = yield from successes("To hit", dice, needs, 0)
        return (yield from failed_saves(target, target.name, save, modifier, hits))

    return _in_order((way.result, way.chance) for way in endings(None, volley, Effort()))


def _in_order(chances: Iterable[tuple[int, Fraction]]) -> list[Fraction]:
    totals = tally(chances)
    return [totals.get(number, Fraction()) for number in range(max(totals) + 1)]
