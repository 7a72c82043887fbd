"""A phone takes the same taps as the window: as few of them, and by the same rules."""

from random import Random

import pytest

from flagboss.views.touch import Control, TapFilter, Touch
from tests.by_taps import ORKS

BOYZ, WARRIORS, GRUDGE, BOOT = "Goff Boyz", "Warrior Detachment", "Old Grudge", "Gork's Boot"
HULL = "Front, Hull, row 2 column 3"
TO_A_SAVE = (BOOT, *["Power field 1"] * 7, "Enter hits", HULL, "Aim on target")
VERDICTS = """async (touches) => {
    const { move, TapFilter } = await import("/static/tap_filter.js");
    const filter = new TapFilter();
    return touches.map((touch) => (move(touch, touch.end), filter.accept(touch, touch.lifted)));
}"""


@pytest.fixture
def phone(join):
    return join("both")


@pytest.fixture
def unit(table):
    return lambda name: next(each for each in table.play.state.pieces.values() if each.name == name)


def test_each_job_takes_the_windows_taps(table, phone, unit):
    """The taps are those of tests/ui/battle, and each must be within reach on the smallest phone."""
    jobs = [
        ([WARRIORS, "Lasguns", BOYZ, "Answer 5", "Answer 6"], lambda: len(unit(BOYZ).lost) == 6),
        ([BOYZ, "Fight", WARRIORS, f"{BOYZ} lost 4", f"{WARRIORS} lost 6"], lambda: unit(WARRIORS).lost),
        ([GRUDGE, "Missiles", "Bad Moon Boyz", "Dead 1"], lambda: len(unit("Bad Moon Boyz").lost) == 1),
        ([GRUDGE, "Battlecannon", BOOT, HULL, "Answer 4", "Answer 0"], lambda: unit(BOOT).shields == 3),
        (["Fire next: Thunderer"], lambda: "fires Thunderer Cannon" in table.play.last.label),
        (["Undo"], lambda: table.play.undone),
        ([BOOT, "Start a fire"], lambda: unit(BOOT).fires == 1),
        (["Score", f"Objective 2: {ORKS}"], lambda: table.play.state.objectives[1] == 0),
    ]
    for taps, is_done in jobs:
        phone.tap(*taps)
        assert is_done(), taps


def test_the_page_and_the_window_give_any_touches_the_same_verdicts(phone):
    rng, window, lifted, touches, verdicts = Random(1), TapFilter(), 0, [], []
    controls = [None, Control("one"), Control("other"), Control("more", repeats=True)]
    for _ in range(2000):
        lifted += rng.choice([10, 100, 310, 311, 1500])
        landed, x = lifted - rng.choice([60, 60, 60, 320, 1200, 1201]), rng.choice([0, 20, 32, 33, 100])
        control, beside, slip = rng.choice(controls), rng.choice(controls[1:]), rng.choice([0, 0, 16, 17])
        touch = Touch((x, 0), landed, control, [(beside, (20, 0, 13, 48))], can_rest=rng.random() < 0.9)
        touch.move((x, slip))
        verdicts.append(window.accept(touch, lifted))
        touches.append(
            {"start": {"x": x, "y": 0}, "end": {"x": x, "y": slip}, "landed": landed, "lifted": lifted}
            | {"control": control.name if control else "", "repeats": bool(control and control.repeats)}
            | {"neighbours": [[beside.name, {"x": 20, "y": 0, "width": 13, "height": 48}]]}
            | {"canRest": touch.can_rest}
        )
    assert 500 < sum(verdicts) < 1500
    assert phone.run(VERDICTS, touches) == verdicts


def test_a_bounce_answers_no_new_question_and_two_faces_at_once_are_one_answer(table, phone):
    phone.tap(*TO_A_SAVE)
    steps, spot = table.play.cursor, phone.reach("Answer 1")
    phone.tap_at_once(spot)
    phone.tap_at_once(spot)
    assert (table.play.cursor, bool(table.play.request)) == (steps + 1, True)
    phone.tap("Undo")
    phone.tap_at_once(phone.reach("Answer 1"), phone.reach("Answer 2"), pause=0)
    assert (table.play.cursor, table.play.last.answers) == (steps + 1, (1,))
    assert "no longer on offer" not in phone.text


def test_quick_taps_along_a_row_of_stands_and_on_undo_all_count(phone, unit):
    phone.tap(BOYZ)
    phone.tap_at_once(*[phone.reach(f"Goffs {number}:") for number in (1, 2, 3)])
    assert len(unit(BOYZ).lost) == 3
    phone.tap_at_once(*[phone.reach("Undo")] * 3)
    assert not unit(BOYZ).lost


def test_two_fingers_turn_over_two_stands_and_a_resting_thumb_does_nothing(phone, unit):
    phone.tap(BOYZ)
    thumb, *stands = (phone.reach(f"Goffs {number}:") for number in (1, 2, 3))
    with phone.fingers() as (press, lift):
        press(0, thumb)
        phone.wait(300)
        for act in (press, lift):
            for number, stand in enumerate(stands, 1):
                act(number, stand)
        lift(0, thumb)
    phone.settle()
    assert set(unit(BOYZ).lost) == {1, 2}
    assert phone.page.locator("[data-pressed]").count() == 0
