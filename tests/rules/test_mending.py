"""Mending the past, on a game so small that it fits here."""

from dataclasses import dataclass, replace
from random import Random

import pytest

from flagboss.content.model.figures import Dice
from flagboss.errors import BadInput
from flagboss.rules.core.actions import by_stored_name, stored_as
from flagboss.rules.core.events import NOBODY, Event, Said
from flagboss.rules.core.mending import Fate, GoBack, Mender, NewAnswer, StrikeOut
from flagboss.rules.core.play import Play, Rules
from flagboss.rules.core.procedures import passes, roll
from flagboss.rules.core.requests import Roll
from flagboss.views.battle.sight import BOTH, Sight

OWN, APP, DEADLY = 0, 1, 10


@dataclass(frozen=True)
class Hurt(Event):
    name = "hurt"
    by: int

    def apply(self, state):
        return state + self.by


@dataclass(frozen=True)
class Healed(Event):
    name = "healed"

    def apply(self, state):
        return 0


@stored_as("hits", "count", "side")
def hits(game, count, side=OWN):
    for _ in range(count):
        if not (yield from passes("Save: 4+", 4, OWN)):
            yield Hurt((yield from roll("Damage", Dice(), side)))


@stored_as("nerve")
def nerve(game):
    yield Said(f"Nerve {(yield from roll(f'Nerve: +{game.now}', Dice(3, 6, game.now), APP))}")


@stored_as("draw")
def draw(game):
    drawn = yield Roll("Draw", Dice(1, 1000), side=OWN, secret=True)
    yield Said(f"Drew {drawn}", seen_by=NOBODY)


@stored_as("shout", "who")
def shout(game, who):
    yield Said("Waaagh")


@stored_as("turn_over")
def turn_over(game):
    yield Healed() if game.now else Hurt(1)


@stored_as("next_turn")
def next_turn(game):
    yield Said("Next turn")


RULES = Rules(
    "toy",
    lambda *_: 0,
    {},
    by_stored_name((hits, nerve, draw, shout, turn_over, next_turn)),
    lambda _, side: side == APP,
    lambda _: {},
    moving_on=frozenset({"next_turn"}),
    fallen=lambda damage: {"boss": "The boss"} if damage >= DEADLY else {},
)
FIRST_SAVE = (1, 0)


@pytest.fixture
def play():
    return Play(RULES, 0, Random(1))


def take_hits(play, count, *answers, side=OWN):
    play.act(hits, count=count, side=side)
    for answer in answers:
        play.answer(answer)


def fates(preview):
    return [outcome.fate for outcome in preview.outcomes]


def test_a_roll_that_is_no_longer_needed_is_dropped_and_the_next_hit_keeps_its_own(play):
    take_hits(play, 2, 1, 5, 2, 3)
    preview = Mender(play).preview(NewAnswer(FIRST_SAVE, 6))
    assert fates(preview) == [Fate.CHANGED, Fate.DROPPED, Fate.KEPT, Fate.KEPT]
    assert (preview.state, preview.asked) == (3, ())


def test_a_new_damage_roll_is_asked_for_and_never_taken_from_the_next_hit(play):
    take_hits(play, 2, 6, 2, 3)
    mender, change = Mender(play), NewAnswer(FIRST_SAVE, 1)
    assert [request.title for request in mender.preview(change).asked] == ["Damage"]
    mender.mend(change, (5,))
    assert (play.state, play.request) == (8, None)


def test_a_new_question_outlasts_the_later_turns(play):
    take_hits(play, 1, 6)
    play.act(next_turn)
    Mender(play).mend(NewAnswer(FIRST_SAVE, 1))
    play.answer(4)
    assert (play.state, play.request) == (4, None)


def test_a_question_that_would_hold_up_a_change_of_turn_is_skipped_unless_it_is_answered():
    play = Play(replace(RULES, moving_on=frozenset({"hits", "next_turn"})), 0, Random(1))
    take_hits(play, 1, 6)
    play.act(next_turn)
    mender, change = Mender(play), NewAnswer(FIRST_SAVE, 1)
    assert mender.preview(change, (4,)).state == 4
    assert [request.title for request in mender.preview(change).skipped] == ["Damage"]
    mender.mend(change)
    assert (play.state, play.request) == (0, None)


def test_app_dice_and_secret_draws_stay_as_they_fell(play):
    take_hits(play, 1, 1, 2)
    play.act(nerve)
    play.act(draw)
    rolled, drawn, dice = play.steps[3], play.steps[4], play.dice.getstate()
    Mender(play).mend(NewAnswer((2, 0), 5))
    assert play.steps[3].events[0].title == "Nerve: +5"
    assert (play.steps[3].events[0].faces, play.steps[3].events[0].app) == (rolled.events[0].faces, True)
    assert (play.steps[4], play.dice.getstate()) == (drawn, dice)


def test_a_seat_is_neither_offered_a_secret_draw_nor_shown_it_in_a_preview(play):
    take_hits(play, 1, 1, 2)
    play.act(draw)
    sight = Sight(play, BOTH)
    assert sight.answers_in(3) == []
    assert "Drew" not in repr(sight.preview(NewAnswer((2, 0), 5), ()))
    assert Sight(play, frozenset({APP})).answers_in(0) == []


def test_a_new_app_roll_is_the_same_each_time_that_it_is_previewed(play):
    take_hits(play, 1, 6, side=APP)
    mender = Mender(play)
    assert len({mender.preview(NewAnswer(FIRST_SAVE, face)).state for face in (1, 2, 3) * 3}) == 1


def test_an_app_roll_that_a_mend_removes_stays_in_the_log(play):
    take_hits(play, 1, 1, side=APP)
    rolls = play.last.app_rolls
    Mender(play).mend(NewAnswer(FIRST_SAVE, 6))
    assert play.last.undone == rolls != ()


def test_a_unit_that_would_have_fallen_takes_no_more_steps(play):
    take_hits(play, 2, 1, 6, 1, 1)
    play.act(shout, who="boss")
    outcome = Mender(play).preview(NewAnswer((4, 0), 6)).outcomes[-1]
    assert (outcome.fate, outcome.why) == (Fate.DROPPED, "The boss would be out of the battle by then")


def test_a_tap_that_would_now_do_the_opposite_is_dropped(play):
    take_hits(play, 1, 6)
    play.act(turn_over)
    preview = Mender(play).preview(NewAnswer(FIRST_SAVE, 1), (3,))
    assert (preview.state, preview.outcomes[-1].why) == (3, "It would now do the opposite")


def test_what_todays_rules_cannot_replay_is_kept_as_recorded(play):
    play.act(turn_over)
    take_hits(play, 1, 1, 4)
    today = Play(replace(RULES, actions=by_stored_name((turn_over,))), 0, Random(), None, play.steps)
    mender = Mender(today)
    with pytest.raises(BadInput, match="cannot replay"):
        mender.preview(NewAnswer((2, 0), 6))
    assert fates(mender.preview(StrikeOut(0))) == [Fate.DROPPED, *[Fate.AS_RECORDED] * 3]
    mender.mend(StrikeOut(0))
    assert (today.state, [step.run for step in today.steps]) == (4, [0, 0, 0, 3])


def test_playing_on_after_undoing_a_mend_forgets_it(play):
    take_hits(play, 1, 1, 4)
    log = play.done
    Mender(play).mend(GoBack(0))
    assert play.state == 0
    play.undo()
    play.act(next_turn)
    assert (play.steps[:-1], play.undone, play.state) == (log, None, 4)
