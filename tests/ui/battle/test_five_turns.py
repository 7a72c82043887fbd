"""The demo, played through every phase by touch alone."""

from flagboss.rules.epic.battle import marks, score
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from flagboss.rules.epic.turn.sequence import roll_initiative
from tests.by_taps import ORKS, SQUATS, answer_everything, five_turns


def test_five_turns_leave_nothing_owed(seat, finger):
    finger.tap(f"Switch dice: {ORKS}", f"Switch dice: {SQUATS}")
    assert len(list(five_turns(seat, finger))) == 5 * 7
    battle = seat.view.battle
    assert (battle.owed, len(battle.vp_by_turn)) == ((), 5)
    assert score.objective_vp(battle, 0) == 25
    assert {battle.pieces[kill.by].side for kill in battle.kills if kill.by} == {0, 1}


def test_real_dice_get_past_a_tied_initiative_and_an_aim(seat, finger, unit):
    seat.play.act(roll_initiative)
    seat.play.act(
        take_hits,
        hit=Hit(1, bypass_shields=True),
        target=Target(unit("Gork's Boot").id, 0, "front", 3, 2),
        hits=1,
    )
    finger.shell.refresh()
    answer_everything(seat, finger)
    assert seat.view.battle.number(marks.INITIATIVE) == 1
