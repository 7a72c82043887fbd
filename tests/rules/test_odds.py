"""The enumerator, on a game that is not Epic."""

from dataclasses import dataclass
from fractions import Fraction

import icepool
import pytest

from flagboss.content.model.figures import Dice
from flagboss.rules.core.chains import Chain, Move, Series, Spread
from flagboss.rules.core.events import Event
from flagboss.rules.core.odds import Effort, TooManyWays, endings, tally
from flagboss.rules.core.procedures import Live, choose, passes, roll, stage, successes


@dataclass(frozen=True)
class Scored(Event):
    points: int

    def apply(self, state):
        return state + self.points


@stage
def bonus(game, dice):
    yield Scored((yield from roll("Bonus", Dice(dice), 0)))


def turn(game):
    yield Scored((yield from successes("Hits", 3, 5, 0)))
    if game.now and (yield from choose("Go on?", {"yes": "Yes", "no": "No"}, 0)) == "yes":
        yield from bonus(game, game.now)
    return game.now


HITS = 3 @ (icepool.d6 >= 5).map({True: 1, False: 0})


def results(**options):
    return tally((way.result, way.chance) for way in endings(0, turn, Effort(), **options))


def chances(die):
    return {outcome: die.probability(outcome) for outcome in die}


def test_a_procedure_is_run_for_every_way_its_dice_fall():
    assert results() == chances(HITS.map(lambda hits: hits + hits @ icepool.d6))


def test_choices_are_the_callers():
    assert results(decide=lambda request: "no") == chances(HITS)


def test_a_stage_can_be_put_off():
    ways = endings(0, turn, Effort(), put_off=[bonus])
    assert tally((sum(later.args[0] for later in way.put_off), way.chance) for way in ways) == chances(HITS)


def test_in_play_a_stage_is_simply_carried_out():
    assert next(bonus(Live(0), 2)).dice == Dice(2)


def test_a_way_ends_at_the_event_that_was_waited_for():
    ways = endings(0, turn, Effort(), until=lambda item: item == Scored(3))
    assert [way.state for way in ways if way.stopped_at and len(way.facts) == 1] == [3]


def test_faces_that_pass_alike_are_one_way():
    ways = endings(0, lambda game: passes("Save", 3, 0), Effort())
    assert sorted((way.result, way.chance) for way in ways) == [
        (False, Fraction(1, 3)),
        (True, Fraction(2, 3)),
    ]


def endless(game):
    while True:
        yield from roll("Again", Dice(), 0)


@pytest.mark.parametrize("effort", [Effort(500), Effort(abandoned=lambda: True)])
def test_a_procedure_that_never_ends_is_refused(effort):
    with pytest.raises(TooManyWays):
        list(endings(0, endless, effort))


def test_chains_side_by_side_equal_one_chain_of_both():
    """A step adds 1 or 2 to a first count or 1 to a second, or is idle; 4 and 2 are too many."""

    def counter(steps, most):
        def outcomes(count):
            return Spread({step: 1 for step in steps if count + step < most}, len(steps))

        return Chain(
            0, [Move(0xFF, outcomes)], lambda spread: spread, lambda count: Fraction(1), [0], 5, Effort()
        )

    series = counter((1, 2), 4).weigh([Fraction(1, 2)]).beside(counter((1,), 2).weigh([Fraction(1, 3)]))
    series = series.beside(Series.powers(Fraction(1, 6), 5))
    step = icepool.Die(
        {icepool.Vector(each): n for each, n in {(1, 0): 3, (2, 0): 3, (0, 1): 4, (0, 0): 2}.items()}
    )
    for steps in range(1, 6):
        assert series.at(steps) == (steps @ step).map(lambda a, b: a < 4 and b < 2, star=True).probability(
            True
        )
