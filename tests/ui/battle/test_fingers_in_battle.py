"""Bounces and several fingers, in a battle."""

import pytest

QUICK_MS = 80


@pytest.fixture
def quickly(finger):
    """Taps a control, then the same spot again at once."""

    def quickly(name, times=2):
        finger.touch(point := finger.reach(finger.find(name)))
        for _ in range(times - 1):
            finger.touch(point, QUICK_MS)

    return quickly


def test_a_bounce_answers_no_new_question(seat, finger, quickly):
    finger.tap("Gork's Boot", *["Power field 1"] * 7, "Enter hits", "Front, Hull, row 2 column 3")
    finger.tap("Aim on target")
    steps = seat.play.cursor
    quickly("Answer 1")
    assert (seat.play.cursor, bool(seat.view.request)) == (steps + 1, True)


def test_a_bounce_skips_no_phase(seat, finger, quickly):
    finger.tap("Next")
    steps = seat.play.cursor
    quickly("Next")
    assert seat.play.cursor == steps + 1


def test_a_bounce_does_not_stand_a_stand_up_again(finger, unit, quickly):
    finger.tap("Goff Boyz")
    quickly("Goffs 3")
    assert len(unit("Goff Boyz").lost) == 1


def test_quick_taps_along_a_row_of_stands_and_on_undo_all_count(finger, unit, quickly):
    finger.tap("Goff Boyz")
    for number in (1, 2, 3):
        finger.touch(finger.reach(finger.find(f"Goffs {number}:")), QUICK_MS)
    assert len(unit("Goff Boyz").lost) == 3
    quickly("Undo", times=3)
    assert not unit("Goff Boyz").lost


def test_two_fingers_turn_over_two_stands(finger, unit):
    finger.tap("Goff Boyz")
    finger.tap_together("Goffs 1:", "Goffs 2:")
    assert len(unit("Goff Boyz").lost) == 2


def test_two_fingers_on_two_faces_give_one_answer(seat, finger):
    finger.tap("Gork's Boot", *["Power field 1"] * 7, "Enter hits", "Front, Hull, row 2 column 3")
    finger.tap("Aim on target")
    steps = seat.play.cursor
    finger.tap_together("Answer 1", "Answer 2")
    assert (seat.play.cursor, bool(seat.view.request)) == (steps + 1, True)
    assert "no longer on offer" not in finger.text
