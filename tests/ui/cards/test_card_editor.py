"""The editor, used by touch."""

import pytest

from flagboss.cli.main import main
from flagboss.content.editing import sets
from flagboss.content.load import load_content
from flagboss.rules.epic.battle.results import detail
from flagboss.rules.epic.shooting.armament import guns
from flagboss.ui.opening import open_ours
from flagboss.views.nodes import TOUCH
from tests.sheets.pages import pdf_text
from tests.ui.cards.conftest import saved


def printed(tmp_path, card):
    assert main(["print", card, "-o", str(tmp_path / "card.pdf")]) == 0
    return " ".join(pdf_text(tmp_path / "card.pdf"))


def make_titan(finger):
    finger.tap("New machine")
    finger.type("Name", "Iron <b>Warden")
    finger.tap("Start from nothing", "Shields: Void", "Shields: more")
    finger.type("Points", "500")
    finger.type("Blast", "2D6")
    finger.tap("Locations", "Hit on: Templates")
    for name in ("Left leg", "Right leg", "Reactor", "Gun"):
        finger.type("New location", name)
        finger.tap("Add the location")
    finger.tap("Hits and saves", "Both halves", "Row 2 column 2", "Place: Right leg", "Place: Reactor")
    finger.tap("Row 4 column 3", "Place: Gun")
    finger.tap("Weapons", "Mount a weapon on Gun")
    finger.type("Search", "Sun Lance")
    finger.tap("Make a new one")
    assert "hitting automatically" in finger.text
    finger.type("To hit", "4+")
    finger.tap("Back", "Tables", "Edit Iron <b>Warden Gun", "Weapon out of action")
    finger.tap("It lasts: Until repaired", "Repair: 4+")
    finger.type("Title", "Jammed")
    finger.tap("Back", "Edit Iron <b>Warden Reactor", "Machine destroyed")
    finger.type("Title", "Meltdown")


def test_a_titan_made_from_nothing_is_printed_fought_and_recorded(shell, finger, tmp_path):
    make_titan(finger)
    card = saved(shell).datacards["iron-b-warden"]
    assert card.view("front").grid[1] == (".", "right-leg", "reactor", "left-leg", ".")
    assert [each.id for each in card.locations if each.leg] == ["left-leg", "right-leg"]
    page = printed(tmp_path, card.id)
    for words in ("<B>WARDEN", "Sun Lance", "VOID SHIELDS", "Meltdown", "Repaired on"):
        assert words in " ".join(page.split())

    finger.tap(
        "New battle", "Side 1: add Iron <b>Warden", "Side 2: add Colossus", "Datacards only", "Start the"
    )
    seat = shell.current.seat
    titan = next(each.id for each in seat.view.battle.machines if each.card.id == card.id)
    finger.tap("Iron <b>Warden", "Front, Gun", "Record Jammed")
    assert [each.status for each in guns(seat.view.battle.content, seat.view.battle.pieces[titan])] == [
        "damaged"
    ]
    while "repair its gun" not in (seat.view.request.title if seat.view.request else ""):
        assert seat.view.battle.turn < 3
        finger.tap("Next")
    finger.tap("Answer 4")
    assert [each.status for each in guns(seat.view.battle.content, seat.view.battle.pieces[titan])] == [""]
    finger.tap("Colossus", "Battlecannon", "Iron <b>Warden", "Front, Reactor", "Answer 3", "Aim on target")
    finger.tap("Answer 1", "Answer 1", "Answer 7")
    assert [(kill.who, seat.view.battle.pieces[kill.by].name) for kill in seat.view.battle.kills] == [
        (titan, "Colossus")
    ]
    assert "Iron <b>Warden" in detail(seat.view.battle).model_dump_json()


def test_a_new_machine_is_offered_in_the_army_builder(shell, finger):
    finger.tap("New machine", "Start from nothing")
    assert "Give it a name first" in finger.text
    finger.type("Name", "Ordinatus")
    finger.tap("Start from nothing", "Back", "Back", "Armies", "New army", "Your own", "Add Ordinatus")
    assert "Ordinatus" in finger.text


def test_a_location_table_is_edited_fought_and_printed(shell, finger, tmp_path):
    finger.tap("Edit Slasher Gargant", "Hits and saves", "Hit on: Location table")
    finger.tap("Band 1", "Place: Miss", "Range 1: end later", "Remove band 2", "Band 2", "This band: 3+")
    view = saved(shell).datacards["slasher-gargant"].views[0]
    assert view.rows[:2] == ("2-4 .", "5-6 right-magazine:3")
    assert all(words in printed(tmp_path, "slasher-gargant") for words in ("HIT LOCATIONS", "2D10", "5–6"))

    finger.tap("New battle", "Side 1: add Slasher", "Side 2: add Colossus", "Datacards only", "Start the")
    seat = shell.current.seat
    while seat.view.request:
        finger.tap("Skip")
    finger.tap("Slasher Gargant", "Any side, Boiler", "Record Rivets pop")
    assert next(seat.view.battle.machines).bonus("boiler") == 1
    finger.tap("Enter hits", "Past shields", "Any side, Right magazine")
    assert seat.view.request.title == "Location (2D10)"
    finger.tap("Answer 6")
    assert seat.view.request.title == "Right magazine save: 3+"


def test_a_gap_is_pointed_out_and_not_saved_until_it_is_put_right(shell, finger):
    finger.tap("Tables", "Edit Hull")
    finger.type("Range 1", "1-2")
    assert "Rows 1-2 and 6+ leave a gap." in finger.text
    assert shell.content.tables["hull-damage"].rows[0].range == "1-5"
    finger.type("Range 2", "2-6")
    assert "Rows 1-2 and 2-6 overlap." in finger.text
    finger.tap("Back", "Back")
    assert "Put it right, or drop them" in finger.text
    finger.tap("Edit Hull")
    finger.type("Range 2", "3-6")
    finger.tap("Dice: 2D6")
    assert [row.range for row in saved(shell).tables["hull-damage"].rows] == ["1-2", "3-6"]


def test_rows_are_spread_over_new_dice_and_a_loop_is_pointed_out(shell, finger):
    finger.tap("Tables", "Edit Foot", "Dice: 2D10")
    finger.type("Dice", "4D6")
    finger.tap("Spread over 4D6", "Roll on a table", "Rolls on", "Pick Foot")
    assert "It can lead back to itself" in finger.text
    table = saved(shell).tables["foot-damage"]
    assert [row.range for row in table.rows] == ["4-10", "11-17", "18+"]
    assert table.rows[0].text == "+1 to later rolls here, roll on Foot."


def test_a_change_is_saved_and_previewed_after_a_pause(shell, finger, qtbot):
    finger.tap("Edit Colossus")
    qtbot.waitUntil(lambda: shell.current.proof is not None)
    finger.type("CAF", "+77")
    qtbot.waitUntil(
        lambda: any("+77" in getattr(each, "text", "") for each in shell.current.proof.page.shapes)
    )
    assert load_content(shell.store.folder).content.units["colossus"].caf == "+77"


def test_figures_are_confirmed_or_corrected(shell, finger):
    finger.tap("Check the figures", "From NetEpic")
    finger.type("Search", "great gargant")
    finger.tap("Confirm Great Gargant: Saves")
    finger.type("Search", "objectives")
    finger.tap("Correct Objectives on the table", "Objectives on the table: less")
    cards = saved(shell)
    assert [cards.datacards["great-gargant"].mark(each) for each in ("locations", "views")] == ["‡", "†"]
    assert (cards.figure("objectives"), cards.core["objectives"].mark("value")) == (7, "‡")


def test_points_break_points_sheets_and_options_are_edited_undone_and_reset(shell, finger, content):
    finger.tap("Army cards")
    finger.type("Search", "warrior brotherhood")
    finger.tap(
        "Edit Warrior Brotherhood", "Break point: more", "VP: more", "Undo", "Morale: Never tests", "Back"
    )
    finger.tap("Data sheets")
    finger.type("Search", "nobz")
    finger.tap("Edit")
    finger.type("CAF", "+9")
    finger.tap("Reset", "Back", "House rules", "NetEpic shields", "Initiative ties", "Shots that need")
    cards, before = saved(shell), content.cards["warrior-brotherhood"]
    card = cards.cards[before.id]
    assert (card.break_point, card.vp, card.morale) == (before.break_point + 1, before.vp, None)
    assert cards.units == content.units
    assert all(map(cards.plays, ("netepic-shields", "initiative-ties", "long-shots")))


def test_undoing_a_new_machine_closes_its_page(shell, finger, content):
    finger.tap("New machine")
    finger.type("Name", "Oops")
    finger.tap("Copy Great Gargant", "Undo")
    assert "New machine" in finger.names
    assert saved(shell) == content


def test_a_battle_already_started_keeps_its_cards(shell, finger):
    finger.tap("Back", "New battle", "Side 1: add Colossus", "Start the battle", "Home")
    finger.tap("Own cards", "Edit Colossus", "Shields: None", "Back", "Back", "Resume")
    assert next(shell.current.seat.view.battle.machines).shields == 6
    assert shell.content.datacards["colossus"].shields is None


def test_sets_are_switched_shared_and_dropped_in(shell, finger, tmp_path, monkeypatch):
    monkeypatch.setattr(shell, "ask_to_save", lambda *_: tmp_path / "Ours.toml")
    finger.tap("House rules", "NetEpic shields", "Sets of cards", "Share as a file")
    finger.type("Set name", "Plain")
    finger.tap("New empty set", "Back")
    assert "Set: Plain" in shell.current.page.view.targets[1].leaf.text
    assert not shell.content.plays("netepic-shields")
    shell.run(lambda: open_ours(shell, tmp_path / "Ours.toml", dropped_in=True))
    assert shell.content.plays("netepic-shields")
    finger.tap("Reset the whole set")
    assert not shell.content.plays("netepic-shields")
    finger.tap("Undo that")
    assert saved(shell).plays("netepic-shields")


def test_a_set_with_a_mistake_opens_on_the_line_that_is_wrong(shell, finger):
    finger.tap("Back")
    sets.new_set(shell.store.folder, "Club", "# Ours\n[cards.colossus]\npionts = 5")
    finger.tap("Own cards")
    assert "Club.toml: line 3: cards.colossus.pionts: not a known figure" in finger.text


@pytest.mark.parametrize("size", [(960, 600), (800, 1280)])
def test_the_widest_template_fits_and_every_target_is_big_enough(shell, finger, size):
    shell.resize(*size)
    finger.tap("Edit Great Gargant", "Hits and saves", *["Across: more"] * 8)
    assert "Row 1 column 12: Miss" in finger.names
    for tab in ("Hits and saves", "Locations", "Profile", "Weapons", "Tables", "Edit Hull", "Worse to hit"):
        finger.tap(tab)
        for each in finger.controls():
            assert min(each.box[2:]) >= TOUCH, each.leaf.spoken()
            assert each.box[0] + each.box[2] <= each.view.width(), each.leaf.spoken()


def test_weapons_of_one_name_say_whose_they_are(shell, finger):
    finger.tap("Edit Great Gargant", "Weapons", "Belly: add a weapon")
    for search in ("autocannon", "battlecannon", "psychic bolts"):
        finger.type("Search", search)
        offered = [name for name in finger.names if name.startswith("Pick ")]
        assert len(set(offered)) == len(offered) > 5
    finger.type("Search", "colossus")
    finger.tap("Pick Battlecannon (Colossus)")
    assert saved(shell).datacards["great-gargant"].mount("belly").option("colossus-battlecannon")


def test_a_long_list_turns_by_pages_and_a_search_starts_it_again(finger):
    finger.tap("Weapons", "Next page")
    assert "25–48 of" in finger.text
    finger.tap("Last page")
    assert not finger.find("Next page").leaf.enabled
    finger.type("Search", "a")
    assert "1–24 of" in finger.text


def test_dropping_a_copied_table_with_a_mistake_in_it_closes_its_page(shell, finger):
    finger.tap("Edit Great Gargant", "Tables", "Edit Head")
    finger.type("Range 3", "Gork")
    finger.tap("Change it for this one only", "Drop the unsaved changes")
    assert shell.current.title() == "Great Gargant"
    assert saved(shell).datacards["great-gargant"].location("head").table == "head-damage"
