"""Whole seeded battles, with skips and hand edits, undone, redone and reopened at random points."""

from random import Random

import pytest

from flagboss.rules.epic.autoplay.player import Autoplayer
from flagboss.rules.epic.battle.state import set_up
from flagboss.rules.epic.game import EPIC, unsaved_battle
from flagboss.store.battles import create_battle, open_battle
from tests.armies import everything, sample_armies


def moment(play):
    return play.cursor, play.state, play.request


def play_out(store, content, armies, seed, interruptions, **habits):
    """The battle goes on from each reopened copy, and sometimes from an earlier step."""
    battle_id, rng = create_battle(store, EPIC, content, set_up(content, *armies)), Random(seed)
    player = Autoplayer(open_battle(store, EPIC, battle_id, Random(seed)), Random(seed), **habits)
    moments, prompts_reopened = [moment(player.play)], 0
    for _ in player.gestures():
        play = player.play
        moments[play.cursor :] = [moment(play)]
        if rng.random() > interruptions and (prompts_reopened or not play.request):
            continue
        back = rng.randint(0, min(play.cursor, 6))
        for _ in range(back):
            play.undo()
            assert moment(play) == moments[play.cursor]
        player.play = open_battle(store, EPIC, battle_id, play.dice)
        assert player.play.steps == play.steps
        assert moment(player.play) == moment(play)
        prompts_reopened += play.request is not None
        for _ in range(back - (rng.random() < 0.2 and play.cursor > 3)):
            player.play.redo()
            assert moment(player.play) == moments[player.play.cursor]
    assert player.play.state.finished
    assert prompts_reopened
    assert moment(open_battle(store, EPIC, battle_id, Random())) == moment(player.play)


@pytest.mark.parametrize(("seed", "app_dice"), [(1, True), (2, False)])
def test_the_sample_armies_always_match(store, content, seed, app_dice):
    play_out(
        store, content, sample_armies(content), seed, 0.03, turns=3, random_edits=0.05, app_dice=app_dice
    )


def test_armies_of_every_card_always_match(store, content):
    armies = [everything(content, race) for race in ("ork", "squat")]
    play_out(store, content, armies, 3, 0.005, turns=2, random_edits=0.08, app_dice=False)


def test_titans_with_every_weapon_always_match(store, content):
    armies = [everything(content, race) for race in ("titan-legion", "tyranid")]
    play_out(store, content, armies, 5, 0.002, turns=2, random_edits=0.05, app_dice=True)


def test_a_seed_always_gives_the_same_battle(content):
    plays = [unsaved_battle(content, *sample_armies(content), Random(4)) for _ in range(2)]
    for play in plays:
        Autoplayer(play, Random(4), turns=1, random_edits=0.05).fight()
    assert plays[0].state.kills
    assert plays[0].steps == plays[1].steps
