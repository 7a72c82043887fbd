"""Mending the past, by taps."""

from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from tests.audit import Audit
from tests.tablet import gargant, reopen
from tests.ui.test_every_screen import LARGEST, faults_of


def saved_hit(seat, finger, unit, later=20):
    """A hit on the Gargant's hull that a 6 saves, and then so many steps that have nothing to do with it."""
    play = seat.play
    play.act(
        take_hits, hit=Hit(1, bypass_shields=True), target=Target(gargant(play).id, 0, "front", 3, 2), hits=1
    )
    play.answer(play.request.answers()[4])
    save = play.request.title
    play.answer(6)
    for step in range(later):
        play.act(by_hand.change_shields, who=unit("Toof Rattla").id, amount=1 if step % 2 else -1)
    finger.shell.refresh()
    return save


def pencil(finger, words):
    return next(name for name in finger.names if name.startswith("Mend: ") and words in name)


def mend_the_hit(finger):
    finger.tap("Log")
    finger.tap(pencil(finger, "Gork's Boot"))


def test_a_roll_made_twenty_steps_ago_is_put_right_in_four_taps(seat, finger, unit, store):
    save = saved_hit(seat, finger, unit)
    before = seat.play.done
    mend_the_hit(finger)
    finger.tap(f"Change to 1: {save}")
    assert "Kept: 20" in finger.text
    assert "Now asked" in finger.text
    assert seat.play.done == before
    finger.tap("Confirm: Mend it")
    assert finger.taps == 4
    assert f"Mended to 1, from 6 · {save}" in finger.text
    assert seat.play.request.table, "the failed save leads on to a damage roll"
    assert reopen(store, seat.battle.id).steps == seat.play.steps
    finger.tap("Undo")
    assert (seat.play.done, seat.play.request) == (before, None)
    finger.tap("Redo")
    assert seat.play.request.table


def test_a_new_question_can_be_answered_in_the_preview(seat, finger, unit):
    save = saved_hit(seat, finger, unit, later=2)
    unharmed = gargant(seat.play)
    mend_the_hit(finger)
    finger.tap(f"Change to 1: {save}", "Answer 3", "Back from the preview")
    assert "Now asked" in finger.text
    finger.tap("Answer 3", "Confirm: Mend it")
    assert gargant(seat.play) != unharmed
    assert seat.play.request is None


def test_going_back_names_what_is_dropped_and_asks_again(seat, finger, unit):
    save = saved_hit(seat, finger, unit, later=12)
    mend_the_hit(finger)
    finger.tap(f"Go back to: {save}")
    assert "Dropped: 12" in finger.text
    finger.tap("Dropped: 2 more", "Confirm: Go back")
    assert seat.play.request.title == save
    finger.tap("Answer 6")
    assert seat.play.last.label == f"6 · {save}"


def test_an_entry_is_struck_out_and_the_later_ones_follow_from_that(seat, finger, unit):
    finger.tap(
        "Gork's Boot", "Start a fire", "Start a fire", "Log", "Mend: Gork's Boot: 1 fire", "Strike it out"
    )
    assert "Was: Gork's Boot: 2 fires" in finger.text
    assert "Now: Gork's Boot: 1 fire" in finger.text
    finger.tap("Confirm: Strike it out")
    assert gargant(seat.play).fires == 1


def test_a_mend_is_given_up_by_cancel_by_turning_to_a_unit_or_by_playing_on(seat, finger, unit):
    save = saved_hit(seat, finger, unit, later=1)
    before = seat.play.done
    for way_out in (
        ("Back from the preview", "Cancel the mend", "Close the log"),
        ("Goff Boyz",),
        ("Undo", "Redo"),
    ):
        mend_the_hit(finger)
        finger.tap(f"Change to 2: {save}", *way_out)
        assert (seat.view.mending, seat.play.done) == (None, before)


def test_the_answers_and_the_preview_are_sound_at_every_size(seat, finger, unit, shell):
    save, audit = saved_hit(seat, finger, unit, later=2), Audit()
    mend_the_hit(finger)
    assert faults_of(shell, audit, LARGEST) == []
    finger.tap(f"Change to 1: {save}")
    assert faults_of(shell, audit, LARGEST) == []
    assert "Now asked" in finger.text
