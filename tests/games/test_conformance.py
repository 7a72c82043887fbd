"""What every game owes the core, checked on random games.

A game joins by a `<game>_sample.py` beside this file, with:
- `start(store, dice) -> (rules, battle_id)`
- `random_move(play, rng)`, which begins one action when nothing is being asked
- `write_pdf(play, path)`
"""

import json
from contextlib import closing
from copy import deepcopy
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from random import Random

import pytest
from pydantic import TypeAdapter

from flagboss.rules.core.requests import Throw
from flagboss.store.backups.archive import write_backup
from flagboss.store.backups.restoring import restore
from flagboss.store.battles import list_battles, open_battle
from flagboss.store.database import Store
from flagboss.store.sharing.receiving import compare, merge
from flagboss.store.sharing.sending import send
from flagboss.ui.battles import resume_listed
from flagboss.ui.home import HomeScreen
from flagboss.ui.kit.theme import load_fonts
from flagboss.ui.router import screen_for
from flagboss.ui.window.shell import Shell
from tests.finger import Finger
from tests.sheets.pages import pdf_text

GAMES = sorted(path.stem.removesuffix("_sample") for path in Path(__file__).parent.glob("*_sample.py"))
GESTURES = 200


class RandomGame:
    def __init__(self, name, store, seed):
        self.sample = import_module(f"tests.games.{name}_sample")
        self.store, self.rng, self.dice = store, Random(seed), Random(f"dice for {seed}")
        self.rules, self.id = self.sample.start(store, self.dice)
        self.play = self.reopened()

    def reopened(self, rules=None):
        return open_battle(self.store, rules or self.rules, self.id, self.dice)

    def gesture(self):
        request, chance = self.play.request, self.rng.random()
        if request is None:
            self.sample.random_move(self.play, self.rng)
        elif chance < 0.04:
            self.play.skip()
        elif chance < 0.5 and isinstance(request, Throw):
            self.play.roll()
        else:
            self.play.answer(self.rng.choice(request.answers()))

    def gestures(self, count=GESTURES):
        for _ in range(count):
            self.gesture()
            yield self.play

    def run(self, count=GESTURES):
        for _ in range(count):
            self.gesture()
        return self.play

    def until_a_roll(self):
        assert any(isinstance(play.request, Throw) for play in self.gestures(1000)), "it never asks for dice"
        return self.play


def on_show(play):
    return play.state, play.request


@pytest.fixture(params=GAMES)
def game(request, store):
    """Each test plays a different game, and the same one every time."""
    return RandomGame(request.param, store, request.node.name)


def test_every_gesture_is_saved_as_it_was_shown(game):
    for number, play in enumerate(game.gestures(), 1):
        if number % 25 == 0:
            game.play = game.reopened()
            assert game.play.steps == play.steps
            assert on_show(game.play) == on_show(play)
    assert game.play.cursor > GESTURES // 4


def test_a_game_closed_mid_roll_asks_for_the_same_roll_and_goes_on_alike(game):
    for _ in range(5):
        game.run(10)
        play = game.until_a_roll()
        game.play = game.reopened()
        assert on_show(game.play) == on_show(play)
        play.journal = None
        answer, _ = play.request.throw(game.dice)
        # The other side may roll next with the app's dice.
        play.dice = deepcopy(game.play.dice)
        play.answer(answer)
        game.play.answer(answer)
        assert (game.play.last, on_show(game.play)) == (play.last, on_show(play))


def test_undo_and_redo_show_each_moment_again(game):
    play = game.play
    first, seen = play.cursor, {play.cursor: on_show(play)}
    seen |= {play.cursor: on_show(play) for play in game.gestures()}
    last = play.cursor
    for move, end in ((play.undo, first), (play.redo, last)):
        while play.cursor != end:
            move()
            assert on_show(play) == seen.get(play.cursor, on_show(play))
    assert play.undone is None
    assert all(step.label for step in play.steps)


def test_undo_outlives_a_restart_and_a_new_gesture_replaces_what_was_undone(game):
    game.run(40)
    play = game.until_a_roll()
    asked, cursor = on_show(play), play.cursor
    play.roll()
    ending = on_show(game.run(10))
    while play.cursor > cursor:
        play.undo()

    play = game.reopened()
    assert on_show(play) == asked
    while play.undone:
        play.redo()
    assert on_show(play) == ending

    while play.cursor > cursor:
        play.undo()
    play.skip()
    assert play.undone is None
    assert play.last.undone, "the app's undone roll stays in the log"
    assert game.reopened().steps == play.steps


def test_the_state_comes_from_the_log_alone(game):
    """So no later change to a rule can rewrite an old battle."""
    play = game.run()
    assert game.reopened(replace(game.rules, actions={})).state == play.state


def test_home_lists_it_as_it_stands(game):
    summary = json.loads(json.dumps(game.rules.summary(game.run(60).state)))
    listed = next(each for each in list_battles(game.store) if each.id == game.id)
    assert (listed.game, listed.summary, listed.damaged) == (game.rules.id, summary, False)
    assert {"sides", "finished", "turn", "vp", "winner"} <= set(summary)
    assert summary["winner"] in (None, *range(len(summary["sides"])))


def test_a_backup_carries_it_to_another_tablet_mid_roll(game, tmp_path):
    game.run(30)
    play = game.until_a_roll()
    write_backup(game.store.folder, tmp_path / "backup.zip", game.store.clock())
    restore(tmp_path / "other", tmp_path / "backup.zip")
    with closing(Store(tmp_path / "other")) as other:
        copy = open_battle(other, game.rules, game.id, game.dice)
    assert (copy.steps, on_show(copy)) == (play.steps, on_show(play))


def test_it_can_be_sent_to_another_player_mid_roll(game, tmp_path):
    game.run()
    play = game.until_a_roll()
    send(game.store, "battle", game.id, file := tmp_path / "battle.flagboss")
    with closing(Store(tmp_path / "other")) as other:
        merge(other, compare(other, file, {game.rules.id: game.rules}), {})
        copy = open_battle(other, game.rules, game.id, game.dice)
    assert (copy.steps, on_show(copy)) == (play.steps, on_show(play))


def test_each_of_its_events_has_types_that_a_receiver_can_check(game):
    for kind in game.rules.events.values():
        assert TypeAdapter(kind).json_schema()["type"] == "object"


def test_its_screen_resumes_mid_roll_and_draws_whatever_comes(game, qtbot, content):
    asked = game.until_a_roll().request
    load_fonts()
    qtbot.addWidget(shell := Shell(game.store, content, game.dice, screen_for))
    shell.resize(1280, 800)
    shell.push(HomeScreen(shell))
    resume_listed(shell, next(each for each in list_battles(game.store) if each.id == game.id))
    with qtbot.waitExposed(shell):
        shell.show()
    finger, game.play = Finger(shell), shell.current.seat.play
    assert asked.title in finger.text
    for play in game.gestures(60):
        shell.refresh()
        assert not play.request or play.request.title in finger.text


def test_it_prints_mid_roll_and_printing_changes_nothing(game, tmp_path):
    game.run()
    play = game.until_a_roll()
    game.sample.write_pdf(play, tmp_path / "game.pdf")
    pages = pdf_text(tmp_path / "game.pdf")
    assert pages
    assert all(len(page.split()) > 20 for page in pages)
    assert on_show(play) == on_show(game.reopened())
