"""The demo, played through every phase by touch alone."""

from flagboss.rules.epic.battle import score
from tests.by_taps import ORKS, SQUATS, five_turns


def test_five_turns_leave_nothing_owed(seat, finger):
    finger.tap(f"Switch dice: {ORKS}", f"Switch dice: {SQUATS}")
    assert len(list(five_turns(seat, finger))) == 5 * 7
    battle = seat.view.battle
    assert (battle.owed, len(battle.vp_by_turn)) == ((), 5)
    assert score.objective_vp(battle, 0) == 25
    assert {battle.pieces[kill.by].side for kill in battle.kills if kill.by} == {0, 1}
