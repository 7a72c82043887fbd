"""The tap counts that let the tablet beat a pencil."""

import pytest

BOOT, HULL = "Gork's Boot", "Front, Hull, row 2 column 3"
BATTLECANNON = ("Old Grudge", "Battlecannon", BOOT)


def taps(finger, *names):
    before = finger.taps
    finger.tap(*names)
    return finger.taps - before


def drop_fields(finger):
    finger.tap(BOOT, *["Power field 1"] * 7)


def use_app_dice(finger):
    finger.tap("Switch dice: Waa", "Switch dice: Karag")


def test_a_gargant_is_shot_to_pieces_within_the_tap_counts(seat, finger, unit):
    finger.tap(*BATTLECANNON)
    assert taps(finger, HULL, "Answer 4", "Answer 0") == 3
    assert (unit(BOOT).shields, seat.view.request) == (3, None)
    finger.tap(*BATTLECANNON, HULL, "Answer 3", "Answer 0", *BATTLECANNON)
    volley = [HULL, "Answer 4", *["Aim on target", "Answer 1", "Answer 1"] * 4]
    assert taps(finger, *volley) == 14
    assert (unit(BOOT).bonus("hull"), unit(BOOT).fires, seat.view.request) == (4, 0, None)
    finger.tap(*BATTLECANNON)
    finger.tap(HULL, "Answer 1", "Aim left", "Answer 2", "Answer 6", "Answer 6", "Answer 1", "Answer 6")
    assert (unit(BOOT).destroyed, seat.view.request.title) == (True, "Gork's Boot blows up (2D6cm)")
    assert [(kill.who, kill.by) for kill in seat.view.battle.kills] == [
        (unit(BOOT).id, unit("Old Grudge").id)
    ]
    assert "0 – 8" in finger.find("Score").leaf.text


def test_one_hit_is_four_taps(seat, finger, unit):
    drop_fields(finger)
    finger.tap("Enter hits", "Save: less", "Save: less")
    assert taps(finger, HULL, "Aim on target", "Answer 2", "Answer 6") == 4
    assert (unit(BOOT).fires, seat.view.request) == (1, None)


@pytest.mark.parametrize("fields", [True, False])
def test_with_app_dice_a_volley_is_one_tap(seat, finger, fields):
    if not fields:
        drop_fields(finger)
    use_app_dice(finger)
    finger.tap("Old Grudge", "Battlecannon", BOOT, HULL)
    assert seat.view.request is None
    assert "Battlecannon scores" in finger.text


def test_damage_rolled_on_the_table_is_two_taps(finger, unit):
    finger.tap(BOOT, "Front, Left arm", "Record Wrecked")
    assert unit(BOOT).wrecked == {"left-arm"}
    assert finger.find("Ripper Fist").leaf.struck


@pytest.mark.parametrize(
    ("name", "forth", "back", "value", "values"),
    [
        (BOOT, "Power field 3: up", "Power field 7: down", lambda u: u.shields, (6, 7)),
        (BOOT, "Start a fire", "Put out fire", lambda u: u.fires, (1, 0)),
        ("Old Grudge", "Void shield 6", "Void shield 6", lambda u: u.shields, (5, 6)),
        ("Old Grudge", "Missiles 4", "Missiles 4", lambda u: u.number("spent:0/colossus-missiles"), (1, 0)),
        ("Goff Boyz", "Goffs 5", "Goffs 5", lambda u: set(u.lost), ({4}, set())),
        ("Goff Boyz", "Goffs 5", "Undo", lambda u: set(u.lost), ({4}, set())),
        ("Ironway Oath", "2. Dragon", "2. Dragon", lambda u: u.most_shields, (3, 6)),
    ],
)
def test_a_counter_is_one_tap_each_way(finger, unit, name, forth, back, value, values):
    finger.tap(name, forth)
    first = value(unit(name))
    finger.tap(back)
    assert (first, value(unit(name))) == values


def test_every_war_machine_is_in_view_without_scrolling(shell, seat, finger):
    for machine in seat.view.battle.machines:
        tile = finger.find(machine.name)
        finger.touch(tile.rect_in(shell).center())
        assert seat.view.showing == machine.id


@pytest.mark.parametrize("armed", [False, True])
@pytest.mark.parametrize("distance", [120, -120, 20])
def test_a_flick_that_starts_on_a_hit_square_changes_nothing(seat, finger, armed, distance):
    finger.tap("Old Grudge", *["Battlecannon"] * armed, BOOT)
    steps = seat.play.cursor
    finger.drag(HULL, distance)
    assert (seat.play.cursor, seat.view.location, seat.view.request) == (steps, None, None)


def test_a_flick_that_starts_on_a_stand_changes_nothing(finger, unit):
    finger.tap("Goff Boyz")
    finger.drag("Goffs 3", 90)
    assert not unit("Goff Boyz").lost
