"""Battles that the first release left in mid-roll, in rules that have since been corrected.

In each, the Evil Sunz are aboard their Battlewagons, and the Battlecar Berserkers aboard their car. That
release let a passenger be picked as a target or a fighter, and kept no note of who sat where.
"""

import gzip
from contextlib import closing

import pytest

from flagboss.rules.core.resuming import CHANGED, CutShort
from flagboss.store.battles import list_battles
from flagboss.store.database import Store
from tests.formats.generate import HERE
from tests.tablet import reopen

SAMPLE = HERE / "version-1" / "changed-rules.db.gz"
NEXT_QUESTIONS = {
    "Energy": "Overload: his head explodes on a 6",
    "Seats": "Evil Sunz Boyz had 6 stands aboard",
    "One model to pick": "Evil Sunz Nobz (Battlewagon): close combat (2D6+1)",
    "One stand to count": "To hit: 4+",
    "Passenger picked": "Battlecar Berserkers: close combat (2D6+2)",
    "Passengers hit": "To hit: 4+",
    "Crew fight on": "Who fights next?",
}
"""By the Ork army's name: what that release was asking."""


@pytest.fixture
def stopped(home):
    home.mkdir()
    (home / "flagboss.db").write_bytes(gzip.decompress(SAMPLE.read_bytes()))
    with closing(Store(home)) as store:
        ids = {each.summary["sides"][0]: each.id for each in list_battles(store)}
        yield lambda name: reopen(store, ids[name])


@pytest.mark.parametrize("name", NEXT_QUESTIONS)
def test_it_asks_what_it_was_asking_and_goes_on_through_restarts(stopped, name):
    play = stopped(name)
    stored = list(play.steps)
    assert play.request.title == NEXT_QUESTIONS[name]
    while play.request:
        assert not isinstance(play.request, CutShort)
        play.answer("done" if play.request.accepts("done") else play.request.answers()[0])
        play = stopped(name)
    assert play.steps[: len(stored)] == stored


def test_a_mark_that_is_now_placed_differently_stays_as_it_was_stored(stopped):
    play = stopped("Energy")
    assert play.request.hint == CHANGED
    play.answer(3)
    assert play.state.pieces["0f8"].mark("energy").value == 40


def test_the_stands_in_a_wreck_are_lost_though_their_seats_were_never_noted(stopped):
    play = stopped("Seats")
    play.answer("lost")
    assert len(play.state.pieces["0f4"].lost) == 2 + 6


def test_a_count_that_is_no_longer_asked_for_is_not_taken_for_a_roll(stopped):
    request = stopped("One stand to count").request
    assert "“How many Berserkers (Attack Squad) are under the template?” is set aside" in request.hint


def test_the_player_is_told_that_a_pick_no_longer_counts(stopped):
    play = stopped("Passenger picked")
    assert "“Which of Evil Sunz Nobz fights?” is set aside" in play.request.hint
    play.answer(7)
    assert play.request.title == "Evil Sunz Nobz (Battlewagon): close combat (2D6+1)"


def test_a_template_goes_on_past_a_unit_that_it_could_no_longer_hit(stopped):
    play = stopped("Passengers hit")
    assert (play.request.about, play.request.count) == ("0f1", 3)
    play.answer(3)
    assert [len(play.state.pieces[who].lost) for who in ("0f3", "0f1")] == [2, 3]


def test_a_fight_that_cannot_go_on_stays_in_the_tray_until_it_is_dealt_with(stopped):
    play = stopped("Passenger fought")
    asked, state = play.request, play.state
    assert asked.title == "Left half done: “Tap whom Battlecar Berserkers fight”"
    assert "The last roll was “Evil Sunz Nobz: close combat (2D6+4)”" in asked.hint
    assert len(state.pieces["1f3"].lost) == 1

    play.begin("roll_initiative", {})
    play.skip()
    play = stopped("Passenger fought")
    assert play.request == asked

    play.answer("by-hand")
    play = stopped("Passenger fought")
    assert (play.request, play.state) == (None, state)
    assert play.last.events[0].text == "Left to finish by hand: “Tap whom Battlecar Berserkers fight”"


def test_undo_leads_back_to_where_the_rule_can_take_over(stopped):
    play = stopped("Passenger fought")
    play.undo()
    assert play.request.title == "Evil Sunz Nobz (Battlewagon): close combat (2D6+1)"
