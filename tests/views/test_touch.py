import pytest

from flagboss.views.battle.taps import Reply, Undo
from flagboss.views.nodes import Button, Die
from flagboss.views.touch import BOUNCE_MS, SPOT, TapFilter, Touch, control_of

SAVE, DAMAGE = (control_of(Die(4, name="Answer 4", on_tap=Reply((n, "Roll"), 4))) for n in (1, 2))
UNDO_2, UNDO_1 = (control_of(Button("Undo", icon="undo", on_tap=Undo(n, "a roll"))) for n in (2, 1))
MORE = control_of(Button(icon="plus", name="Hits: more"))
ADD = control_of(Button("Add a row", icon="plus"))
KEY = control_of(Button("1", repeats=True))


@pytest.mark.parametrize(
    ("first", "second", "away", "after", "counts"),
    [
        (SAVE, DAMAGE, SPOT, BOUNCE_MS, False),
        (SAVE, DAMAGE, SPOT + 1, BOUNCE_MS, True),
        (SAVE, DAMAGE, SPOT, BOUNCE_MS + 1, True),
        (ADD, ADD, 0, 50, False),
        (SAVE, MORE, 0, 50, False),
        (MORE, MORE, 0, 50, True),
        (KEY, KEY, 0, 50, True),
        (UNDO_2, UNDO_1, 0, 50, True),
    ],
)
def test_a_second_touch(first, second, away, after, counts):
    taps = TapFilter()
    assert taps.accept(Touch((0, 0), 0, first), 60)
    assert taps.accept(Touch((away, 0), 60 + after, second), 120 + after) is counts


def test_a_bounce_does_not_put_off_the_next_tap():
    taps = TapFilter()
    assert [taps.accept(Touch((0, 0), at, ADD), at + 50) for at in (0, 200, 400)] == [True, False, True]


def test_a_clock_that_starts_again_blocks_nothing():
    taps = TapFilter()
    assert taps.accept(Touch((0, 0), 2**32 - 100, SAVE), 2**32 - 50)
    assert taps.accept(Touch((0, 0), 900, DAMAGE), 950)


def test_a_mouse_button_clicks_however_long_it_is_held():
    assert TapFilter().accept(Touch((0, 0), 0, ADD, can_rest=False), 60_000)
