"""The smallest tablet, on its side."""

import pytest

from tests.finger import wholly_seen
from tests.routes import BOOT, dress

HULL = "Front, Hull, row 2 column 3"


@pytest.fixture(params=[((960, 600), ""), ((960, 600), "largest"), ((853, 462), "")], autouse=True)
def low(request, shell, seat):
    size, text = request.param
    dress(shell, size, text=text)


def hidden(finger, *starts):
    """Of the controls whose names start so, those that cannot be wholly seen without scrolling."""
    found = [each for each in finger.controls() if each.leaf.spoken().startswith(starts)]
    assert all(finger.find(start) for start in starts)
    return [each.leaf.spoken() for each in found if not wholly_seen(each)]


def test_a_gargant_its_fields_and_the_dice_are_in_view_all_through_a_volley(finger, unit):
    finger.tap("Old Grudge", "Battlecannon", BOOT, "Past shields")
    for tap, dice in ((HULL, "Answer"), ("Answer 1", "Aim "), ("Aim on", "Answer")):
        finger.tap(tap)
        assert hidden(finger, "Front,", "Power field", "Start a fire", "Roll", dice) == []
    finger.tap("Answer 1")
    assert hidden(finger, HULL, "Answer", "Use my own card") == []
    finger.tap("Answer 1")
    assert unit(BOOT).bonus("hull") == 1


@pytest.mark.parametrize(
    ("firer", "weapon"), [(BOOT, "Gatling"), ("Ironway Oath", "Doomsday"), ("Goff Boyz", "Bolter")]
)
def test_a_weapon_is_taken_up_with_no_scrolling(finger, seat, unit, firer, weapon):
    finger.tap(firer)
    assert not any(name.startswith("Take up") for name in finger.names)
    finger.tap("Turn and menu", "Go to First fire", firer)
    assert hidden(finger, f"Take up {weapon}", "Whole checklist") == []
    finger.tap(f"Take up {weapon}")
    assert seat.view.armed.firer == unit(firer).id
    assert "Now tap the target" in finger.text


def test_a_train_and_a_mob_are_in_view(finger):
    finger.tap("Ironway Oath")
    assert hidden(finger, "Void shield", "Engine", "4. Bomb") == []
    finger.tap("Goff Boyz")
    assert len(hidden(finger, "Goffs")) <= (3 if finger.shell.height() < 600 else 0)


def test_the_rear_the_weapons_and_the_dice_switches_are_a_scroll_away(finger, seat, unit):
    finger.tap(BOOT, "View: Rear", "Rear, Boiler")
    assert seat.view.location == (unit(BOOT).id, "boiler")
    finger.tap("Gatling Cannon", "Switch dice: Waa")
    assert (seat.view.armed.gun, seat.view.battle.app_dice) == ("right-arm", (True, False))


@pytest.mark.parametrize("gargant", [BOOT, "Toof Rattla", "Da Big Spanna"])
def test_each_side_of_each_gargant_is_one_tap_away(finger, gargant):
    finger.tap(gargant)
    for view in ("Left side", "Right side", "Rear", "Front"):
        finger.tap(f"View: {view}")
        assert hidden(finger, f"{view},", "View: ") == []


@pytest.mark.parametrize("location", ["Head", "Belly gun", "Right magazine", "Right foot", "Right turret"])
def test_every_result_of_a_damage_table_is_in_view(finger, location):
    finger.tap(BOOT, f"Front, {location}")
    assert hidden(finger, "Record") == []


def test_the_log_covers_no_war_machine(finger):
    finger.tap(BOOT, "Log", "Look back")
    assert hidden(finger, "Front,", "Hearth of Stone", "Back to now") == []
    finger.tap("Close the log", "Goff Boyz")
    assert "Goffs  23/23" in finger.text
