"""Mending the past, in random games of every kind."""

from random import Random

import pytest

from flagboss.rules.core.mending import APP_ROLLS, Fate, GoBack, Mender, NewAnswer, StrikeOut
from flagboss.rules.core.play import Play
from flagboss.rules.core.requests import Throw
from flagboss.rules.core.secrets import masked
from tests.games.test_conformance import GAMES, RandomGame, on_show

GESTURES = 70


@pytest.fixture(params=GAMES)
def game(request, store):
    game = RandomGame(request.param, store, request.node.name)
    game.run(GESTURES)
    return game


def runs_of(mender):
    return [run for run in mender.transcripts.steps_of if mender.play.steps[run].action]


def answers_of(mender):
    return [old for run in runs_of(mender) for old in mender.transcripts.of(run).answered]


def random_mend(play, rng):
    """A mender, a change, and answers to some of the questions that it raises."""
    mender, chance = Mender(play), rng.random()
    old = rng.choice(answers_of(mender))
    if chance < 0.2:
        change = StrikeOut(rng.choice(runs_of(mender)))
    elif chance < 0.3:
        change = GoBack(*max(each.place for each in answers_of(mender)))
    else:
        change = NewAnswer(old.place, rng.choice(old.request.answers()))
    replies = ()
    while (asked := mender.preview(change, replies).asked) and rng.random() < 0.7:
        replies += (APP_ROLLS if isinstance(asked[0], Throw) else rng.choice(asked[0].answers()),)
    return mender, change, replies


def test_after_mends_undos_and_more_play_a_battle_is_a_fresh_replay_of_its_log(game):
    play, rng = game.play, game.rng
    for _ in range(12):
        mender, change, replies = random_mend(play, rng)
        preview = mender.preview(change, replies)
        mender.mend(change, replies)
        assert play.state == preview.state
        for move in rng.choices((play.undo, play.redo), k=rng.randrange(4)):
            move()
        stored = game.reopened()
        assert (stored.steps, stored.cursor, on_show(stored)) == (play.steps, play.cursor, on_show(play))
        assert stored.states == play.states
        again = Mender(stored)
        assert all(again.transcripts.of(run) for run in runs_of(again)), "the rules replay every step"
        if play.request:
            game.gesture()


def test_a_mend_to_the_same_answer_changes_nothing(game):
    play, mender = game.play, Mender(game.play)
    log = list(play.steps)
    answers = answers_of(mender)
    for old in [answers[0], *game.rng.sample(answers, 4)]:
        preview = mender.preview(NewAnswer(old.place, old.answer))
        assert {outcome.fate for outcome in preview.outcomes} == {Fate.KEPT}
        assert list(preview.steps[:-1]) == log[preview.start :]
        mender.mend(NewAnswer(old.place, old.answer))
    assert game.reopened().steps == play.steps == log


def test_undoing_mends_gives_back_each_exact_log_and_so_does_redoing_them_after_a_restart(game):
    play = game.play
    seen = [(play.done, on_show(play))]
    while len(seen) < 4:
        mender, change, replies = random_mend(play, game.rng)
        mender.mend(change, replies)
        if play.done != seen[-1][0]:
            seen.append((play.done, on_show(play)))
    for expected in reversed(seen[:-1]):
        play = game.reopened()
        play.undo()
        assert (play.done, on_show(play)) == expected
    for expected in seen[1:]:
        play = game.reopened()
        play.redo()
        assert (play.done, on_show(play)) == expected
    assert play.undone is None


def test_going_back_to_an_answer_asks_for_it_again(game):
    answers = [old for old in answers_of(Mender(game.play)) if not getattr(old.request, "secret", False)]
    for old in game.rng.sample(answers, 4):
        play = Play(game.rules, game.play.states[0], Random(), None, game.play.steps)
        Mender(play).mend(GoBack(*old.place))
        assert play.request == old.request
        assert masked(play.last).other is None, "the old log may hold secrets"
        play.answer(old.answer)
