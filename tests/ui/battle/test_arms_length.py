"""The battle screen, as a player sees it from an arm's length away."""

from dataclasses import replace
from functools import partial

import pytest

from flagboss.content.model.source_marks import marks_on_screen, without_marks
from flagboss.rules.core.requests import D6, Roll, TableRoll
from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.combat.rounds import CombatRoll
from flagboss.rules.epic.shooting.attack import Shot
from flagboss.views.epic.roster_layout import own_ends
from flagboss.views.nodes import HitSquare, Stage, Tile
from tests.audit import painted_words
from tests.finger import wholly_seen
from tests.routes import BOOT, dress

HULL = "Front, Hull, row 2 column 3"
WORDY = "Roll for the long and winding consequences of what has just happened " * 3


def squares(finger):
    return [each.leaf for each in finger.controls() if isinstance(each.leaf, HitSquare)]


def places(shell, finger, names):
    found = [finger.find(name) for name in names]
    assert all(map(wholly_seen, found))
    return [each.rect_in(shell) for each in found]


def every_kind_of_d6(content):
    yield Roll("Plain", side=0)
    yield Roll("An offer, with no Skip", side=1, optional=True)
    yield Roll("One of a series", side=0, series="saves")
    yield Roll("With a bonus", replace(D6, plus=3), side=0)
    yield Roll(WORDY, side=0, hint=WORDY)
    yield CombatRoll("Combat", D6, side=0)
    yield from (Roll(f"Save: {needs}+", side=0, needs=needs) for needs in range(1, 8))
    for table in content.tables.values():
        if table.dice == "D6":
            yield TableRoll(table.name, side=0, table=table, own_effects={})


@pytest.mark.parametrize(
    ("size", "text"), [((1280, 800), ""), ((1280, 800), "largest"), ((853, 480), ""), ((480, 853), "large")]
)
def test_a_d6_and_roll_are_in_the_same_place_for_every_roll(shell, finger, seat, content, size, text):
    dress(shell, size, text=text)
    finger.tap(BOOT, HULL, "Roll damage here")
    names, seen = [*(f"Answer {face}" for face in range(1, 7)), "Roll"], []
    for request in every_kind_of_d6(content):
        seat.view.sight.request = request
        shell.refresh()
        seen.append(places(shell, finger, names))
        assert seen[-1] == seen[0], request.title
    assert len(seen) > 30


def test_nothing_moves_through_a_volley(shell, finger, seat):
    finger.tap("Old Grudge", "Battlecannon", BOOT, "Past shields")
    hull = places(shell, finger, [HULL])
    finger.tap(HULL, "Answer 1", "Aim on target")
    save = places(shell, finger, ["Answer 4", "Answer 5"])
    finger.tap("Answer 1")
    assert "damage" in seat.view.request.title
    assert places(shell, finger, [HULL, "Answer 4", "Answer 5"]) == hull + save


def test_one_large_view_is_shown_and_each_other_is_a_tap_away(shell, finger, seat):
    finger.tap(BOOT)
    assert finger.find(HULL).box[2] >= 80
    field = places(shell, finger, ["Power field 1"])
    for view in ("Left side", "Right side", "Rear", "Front"):
        finger.tap(f"View: {view}")
        assert {each.name.partition(",")[0] for each in squares(finger)} == {view}
        assert places(shell, finger, ["Power field 1"]) == field


def test_an_undo_turns_the_machine_back_to_the_facing_under_fire(finger, seat):
    finger.tap("Old Grudge", "Battlecannon", BOOT, "View: Rear", "Rear, Boiler", "Answer 0")
    finger.tap("View: Front", "Undo")
    assert [each.name for each in squares(finger) if each.on] == ["Rear, Boiler, row 4 column 3"]


def test_damage_fires_and_fields_show_on_the_picture_and_a_bonus_once(shell, finger, seat):
    def rings():
        return next(leaf.rings for leaf, _ in shell.current.page.view.painted if isinstance(leaf, Stage))

    finger.tap(BOOT, HULL, "Record Plates", HULL, "Record Plates", *["Start a fire"] * 3)
    assert painted_words(shell.current.page.view).count("+2") == 1
    assert sum(each.holes for each in squares(finger)) == 2
    assert (sum(each.flames for each in squares(finger)), rings()) == (3, 3)
    finger.tap("Put out fire", *["Power field 1"] * 7)
    assert (sum(each.flames for each in squares(finger)), rings()) == (2, 0)


@pytest.mark.parametrize("text", ["", "large", "largest"])
def test_every_machines_weapons_and_the_whole_tray_are_in_view(shell, finger, seat, text):
    dress(shell, (1280, 800), text=text)
    finger.tap("Turn and menu", "Go to First fire", BOOT, "Start a fire")
    for machine in seat.view.battle.machines:
        if text == "largest" and machine.card.cars:
            continue  # The last row of a train's eleven weapons is then a scroll away.
        finger.tap(machine.name)
        guns = [
            each
            for each in finger.controls()
            if isinstance(getattr(each.leaf.on_tap, "changes", {}).get("armed"), Shot)
        ]
        assert len(guns) >= 3
        assert [each.leaf.spoken() for each in guns if not wholly_seen(each)] == []
    volley = ("Past shields", HULL, "Answer 1", "Aim on target", "Answer 1")
    finger.tap("Old Grudge", "Battlecannon", BOOT)
    for tap in volley:
        finger.tap(tap)
        assert shell.current.tray.verticalScrollBar().maximum() == 0


@pytest.mark.parametrize(("size", "text"), [((1280, 800), ""), ((1280, 800), "large"), ((800, 1280), "")])
def test_both_armies_are_in_view_and_apart(shell, finger, seat, size, text):
    """The sample armies are of 4,500 points each."""
    dress(shell, size, text=text)
    tiles = {each.leaf.spoken(): each for each in finger.controls() if isinstance(each.leaf, Tile)}
    assert len(tiles) == len(seat.view.battle.pieces)
    assert all(map(wholly_seen, tiles.values()))
    orks, squats = (
        [tiles[each.name].rect_in(shell) for each in seat.view.battle.pieces.values() if each.side == side]
        for side in (0, 1)
    )
    above = max(each.bottom() for each in orks) < min(each.top() for each in squats)
    assert above or max(each.right() for each in orks) < min(each.left() for each in squats)


def test_a_name_is_not_cut_to_what_another_shares(shell, finger, seat):
    names = ("Bad Moon Warbuggies", "Bad Moon Warbikes", "Warriors", "Thudd Guns", "Thudd Gun Battery")
    assert list(own_ends(names).values()) == ["Warbuggies", "Warbikes", "", "", ""]
    dress(shell, (480, 853))
    captions = [words for words in painted_words(shell.current.tiles.view) if "…" in words]
    assert len(set(captions)) == len(captions) > 3


def test_a_destroyed_machine_is_not_called_broken(shell, finger, seat, unit):
    shell.run(partial(seat.play.act, by_hand.toggle_model, who=unit("Old Grudge").id, model=0))
    finger.tap("Score")
    assert "Old Grudge\nDestroyed" in finger.text
    assert "Broken" not in finger.text


@pytest.mark.parametrize(
    ("written", "marked", "bare"),
    [
        ("Save 4+†", "Save 4+(†)", "Save 4+"),
        ("Soft cover†", "Soft cover\xa0†", "Soft cover"),
        ("CAF +15 (†)", "CAF +15 (†)", "CAF +15"),
        ("Plates buckle*. 8‡ VP", "Plates buckle*. 8(‡) VP", "Plates buckle. 8 VP"),
        ("2 * 3, M*A*S*H", "2 * 3, M*A*S*H", "2 * 3, M*A*S*H"),
    ],
)
def test_a_mark_is_set_off_or_left_out(written, marked, bare):
    assert (marks_on_screen(written), without_marks(written)) == (marked, bare)


def test_source_marks_are_clear_of_figures_and_can_be_hidden(shell, finger, seat):
    def shown():
        return "\n".join(painted_words(shell.current.page.view))

    finger.tap(BOOT)
    assert "CAF +15 (†)" in shown()
    assert "8(†) VP" in shown()
    finger.tap("Turn and menu", "Settings", "Source marks: Hidden", "Back", BOOT)
    assert "CAF +15" in shown()
    assert not set("†‡*") & set(shown())


def test_a_fire_flashes_and_leaves_no_timer(qtbot, shell, finger, seat):
    flash = shell.current.flash
    finger.tap(BOOT)
    assert not flash.running
    finger.tap("Start a fire")
    assert (flash.running, flash.colour.rgb()) == (True, shell.theme["fire"].rgb())
    qtbot.waitUntil(lambda: not flash.running)
    assert flash.isHidden()
    finger.tap("Put out fire", "Undo")
    assert not flash.running
    finger.tap(
        "Turn and menu", "Settings", "Flash for a hit, fire or kill: Off", "Back", BOOT, "Start a fire"
    )
    assert not flash.running
