"""The core, on a game so small that it fits here."""

from dataclasses import dataclass, replace
from random import Random

import pytest

from flagboss.content.model.figures import Dice
from flagboss.rules.core.actions import by_stored_name, stored_as
from flagboss.rules.core.events import Event, Said, read_event
from flagboss.rules.core.play import Play, Rules
from flagboss.rules.core.procedures import roll, successes
from flagboss.rules.core.requests import Choice, Roll


@dataclass(frozen=True)
class Scored(Event):
    name = "scored"
    points: int

    def apply(self, state):
        return state + self.points


@stored_as("two_throws", "side")
def two_throws(game, side=0):
    for _ in range(2):
        yield Scored((yield from roll("Throw", Dice(), side)))


@stored_as("bonus")
def bonus(game):
    yield Scored(100)
    yield Said("Bonus")


@stored_as("offer_more")
def offer_more(game):
    yield Choice("More?", {"yes": "Yes"}, side=0, optional=True)


@stored_as("handful")
def handful(game):
    yield Scored((yield from successes("Handful", 250, 4, 0)))


ACTIONS = by_stored_name((two_throws, bonus, offer_more, handful))
RULES = Rules("toy", lambda *_: 0, {"scored": Scored}, ACTIONS, lambda _, side: side == 1, lambda _: {})


@pytest.fixture
def play():
    return Play(RULES, 0, Random(1))


def test_each_answer_is_one_step_of_undo(play):
    play.act(two_throws)
    play.answer(3)
    play.answer(4)
    play.undo()
    assert (play.state, play.request.title, play.undone.label) == (3, "Throw", "4 · Throw")
    play.answer(6)
    assert (play.state, play.request, play.undone) == (9, None, None)


def test_app_dice_finish_in_the_same_step_and_stay_in_the_log_when_undone(play):
    play.act(two_throws, side=1)
    rolls = play.last.app_rolls
    assert (play.cursor, len(rolls)) == (1, 2)
    play.undo()
    play.act(bonus)
    assert play.last.undone == rolls


def test_an_edit_in_the_middle_of_a_roll_keeps_both(play):
    play.act(two_throws)
    play.answer(2)
    play.act(bonus)
    reopened = Play(RULES, 0, Random(1), steps=play.steps)
    for each in (play, reopened):
        each.answer(5)
        assert (each.state, each.request) == (107, None)


def test_an_interrupted_procedure_is_taken_up_again(play):
    play.act(two_throws)
    play.answer(1)
    play.act(two_throws)
    play.skip()
    play.answer(2)
    assert (play.state, play.request) == (3, None)


def test_an_optional_question_lapses(play):
    play.act(offer_more)
    play.act(bonus)
    assert play.request is None
    play.undo()
    assert play.request.title == "More?"


def one_throw(game, side):
    yield Scored((yield from roll("Throw", Dice(), side)))


def doubled_throws(game, side):
    while True:
        yield Scored(2 * (yield from roll("Throw", Dice(), side)))


def other_throws(game, side):
    while True:
        yield Scored((yield from roll("Save", Dice(), side)))


@pytest.mark.parametrize("new_rule", [one_throw, doubled_throws, other_throws])
def test_when_a_changed_rule_cannot_go_on_the_facts_stand_and_the_tray_says_so(play, new_rule):
    play.act(two_throws, side=0)
    play.answer(3)
    changed = replace(RULES, actions={"two_throws": stored_as("two_throws", "side")(new_rule)})
    reopened = Play(changed, 0, Random(1), steps=play.steps)
    assert (reopened.state, reopened.request.title) == (3, "Left half done: “Throw”")
    reopened.answer("by-hand")
    assert (reopened.state, reopened.request) == (3, None)


def test_a_wrong_answer_changes_nothing(play):
    play.act(two_throws)
    with pytest.raises(ValueError, match="does not answer Throw"):
        play.answer(7)
    play.answer(6)
    assert (play.state, play.cursor) == (6, 2)


def test_a_tap_that_cannot_be_saved_did_not_happen(play):
    class FullDisk:
        def write(self, *_):
            raise OSError

    play.act(two_throws)
    play.journal = FullDisk()
    with pytest.raises(OSError):
        play.answer(3)
    assert (play.state, play.cursor) == (0, 1)
    play.journal = None
    play.answer(3)
    play.answer(3)
    assert play.state == 6


def test_no_pool_is_larger_than_the_limit(play):
    play.act(handful)
    sizes = []
    while play.request:
        sizes.append(play.request.count)
        play.answer(1)
    assert (sizes, play.state) == ([100, 100, 50], 3)


def test_an_event_from_a_newer_release_is_refused():
    with pytest.raises(ValueError, match="newer"):
        read_event({"event": "scored", "v": 2, "points": 1}, RULES.events)


def test_an_action_is_stored_under_its_declared_names_whatever_python_calls_it():
    @stored_as("old_name", "by")
    def new_name(game, points):
        yield Scored(points + (yield Roll("Bonus", side=0)))

    rules = replace(RULES, actions=by_stored_name([new_name]))
    play = Play(rules, 0, Random(1))
    play.act(new_name, points=10)
    assert (play.last.action, play.last.args) == ("old_name", {"by": 10})
    reopened = Play(rules, 0, Random(1), steps=play.steps)
    reopened.answer(3)
    assert reopened.state == 13
