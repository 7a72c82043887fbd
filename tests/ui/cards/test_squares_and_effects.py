"""Changing squares, saves, locations and a row's effects by touch."""

from typing import get_args

import pytest

from flagboss.content.editing import sets
from flagboss.content.model.tables import Verb
from flagboss.ui.cards.effects import NAMES
from tests.ui.cards.conftest import saved

GREAT = "great-gargant"
HITS = ("Edit Great Gargant", "Hits and saves")
OLD_SET = (
    '[datacards.great-gargant]\nblast = "D6"\nviews = [{ id = "front", name = "Front", rows = ["magazine"] }]'
)


def saves(card):
    return {
        (view.id, row, column): (each, card.save_at(view, row, column))
        for view in card.views
        for row, line in enumerate(view.grid)
        for column, each in enumerate(line)
        if each != "."
    }


def changed_saves(shell, content):
    return dict(saves(saved(shell).datacards[GREAT]).items() - saves(content.datacards[GREAT]).items())


def test_a_tap_on_a_square_only_selects_it(shell, finger, content):
    finger.tap(*HITS, "Place: Hull")
    assert "First tap the square" in finger.text
    finger.tap("Row 1 column 3", "Row 1 column 3", "Row 1 column 2", "Row 4 column 3", "Place: Boiler")
    assert saved(shell) == content


def test_one_squares_save_changes_alone(shell, finger, content):
    finger.tap(*HITS, "Row 3 column 2", "This square: 5+")
    assert changed_saves(shell, content) == {("front", 2, 1): ("hull", 5)}


def test_a_square_given_its_usual_save_has_none_of_its_own(shell, finger):
    finger.tap(*HITS, "View: Rear", "Row 4 column 3", "This square: 2+")
    assert saved(shell).datacards[GREAT].view("rear").squares[3][2] == "boiler"


def test_both_halves_changes_the_opposite_square_too(shell, finger, content):
    finger.tap(*HITS, "Both halves", "Row 2 column 1", "This square: 5+")
    assert changed_saves(shell, content) == {
        ("front", 1, 0): ("right-arm", 5),
        ("front", 1, 4): ("left-arm", 5),
    }


def test_a_locations_saves_change_together_in_every_view(shell, finger, content):
    finger.tap(*HITS, "Row 2 column 1", "Every square: 5+")
    arm = [spot for spot, (location, _) in saves(content.datacards[GREAT]).items() if location == "right-arm"]
    assert changed_saves(shell, content) == dict.fromkeys(arm, ("right-arm", 5))


def test_correcting_a_square_keeps_it_selected(shell, finger, content):
    finger.tap(*HITS, "Row 1 column 2", "Place: Head", "This square: 4+")
    assert changed_saves(shell, content) == {("front", 0, 1): ("head", 4)}


def test_a_selected_square_can_be_cut_off(shell, finger):
    finger.tap(*HITS, "Row 5 column 5", "Across: less", "Place: Hull")
    assert "First tap the square" in finger.text


def test_a_removed_location_leaves_no_trace(shell, finger):
    finger.tap("Edit Great Gargant", "Locations", "Location: Right arm", "Remove this location")
    finger.tap("Location: Hull", "Remove this location")
    card = saved(shell).datacards[GREAT]
    assert card.view("right").squares[2] == (".", ".", ".", ".")
    assert (card.wreckage, card.mount("right-arm")) == ("", None)
    assert [each.beside for each in card.locations if "magazine" in each.id] == ["", "left-arm"]


def test_a_change_is_mirrored_on_its_twin_until_that_is_switched_off(shell, finger):
    finger.tap(
        "Edit Great Gargant", "Locations", "Location: Right magazine", "Beside it", "Pick Right turret"
    )
    finger.tap("Change its twin too", "Save: 4+")
    twins = [each for each in saved(shell).datacards[GREAT].locations if "magazine" in each.id]
    assert [(each.beside, each.save) for each in twins] == [("right-turret", 4), ("left-turret", 1)]


@pytest.mark.parametrize(
    ("typed", "twin"), [("Right claw", "Left claw"), ("R", "Left arm"), ("Big gun", "Left arm")]
)
def test_a_twin_is_renamed_only_by_a_name_with_a_side_in_it(shell, finger, typed, twin):
    finger.tap("Edit Great Gargant", "Locations", "Location: Right arm")
    finger.type("Location", typed)
    assert saved(shell).datacards[GREAT].location("left-arm").name == twin


def test_a_head_is_given_a_second_weapon_and_a_worse_save(shell, finger):
    finger.tap("Edit Great Gargant", "Weapons", "Battle Cannon Head: save worse by: more")
    finger.tap("Battle Cannon Head: add a second weapon")
    finger.type("Search", "snapper")
    finger.tap("Pick ")
    option = saved(shell).datacards[GREAT].mount("head").option("battle-cannon-head")
    assert (option.save_penalty, option.carries, option.points) == (2, "snapper", 75)


def test_every_effect_has_a_button():
    assert NAMES.keys() == set(get_args(Verb))


def test_every_button_adds_a_sound_effect(shell, finger):
    finger.tap("Tables", "Edit Hull")
    for verb, name in NAMES.items():
        finger.tap(name, *(["Pick Magazine"] if verb == "roll-each" else []))
        assert [each.do for each in shell.content.tables["hull-damage"].rows[0].effects] == ["bonus", verb]
        finger.tap("Remove effect 2")


def test_editing_one_effect_leaves_the_others_in_their_order(shell, finger, content):
    finger.tap("Tables", "Edit Belly Gun", "Row 3", "Effect 2", "Roll: D6")
    finger.tap("Fires", "Roll on a table", "Rolls on", "Pick Hull", "Move effect 6 earlier")
    before, after = (each.tables["gargant-belly-gun-damage"].rows for each in (content, saved(shell)))
    gone, fires, boiler, fire_table = before[2].effects
    assert after[:2] == before[:2]
    assert after[2].effects[:4] == (gone, fires.model_copy(update={"dice": "D6"}), boiler, fire_table)
    assert [(each.do, each.table) for each in after[2].effects[4:]] == [
        ("roll", "hull-damage"),
        ("fires", ""),
    ]


def test_each_limit_lasts_for_its_own_time(shell, finger):
    finger.tap(
        "Tables", "Edit Great Gargant Fire", "Row 3", "Effect 3", "It lasts: Until repaired", "Repair: 5+"
    )
    row = saved(shell).tables["great-gargant-fire"].rows[2]
    effects = row.effects
    assert "immobilised until the next Fire roll, belly weapon out of action until repaired on 5+" in row.text
    assert [(each.until_fire_roll, each.repair) for each in effects[1:]] == [(True, 0), (False, 5), (True, 0)]


@pytest.mark.parametrize("loose", [False, True])
def test_a_gargant_on_the_invented_card_is_offered_the_published_one(shell, finger, content, loose):
    finger.tap("Back")
    path = shell.store.folder / "old.toml" if loose else sets.new_set(shell.store.folder, "Old")
    path.write_text(OLD_SET)
    finger.tap(
        "Own cards", "Edit Great Gargant", "Use the published card", "Undo that", "Use the published card"
    )
    assert "Use the published card" not in finger.names
    card, published = saved(shell).datacards[GREAT], content.datacards[GREAT]
    assert (saves(card), card.locations, card.based_on) == (saves(published), published.locations, "")
    assert card.blast == "D6"


def test_a_gargant_says_that_it_has_the_invented_squares_and_its_copy_does_not(shell, finger):
    finger.tap("Back")
    sets.new_set(shell.store.folder, "Old").write_text(
        'version = 2\n[datacards.great-gargant]\nbased_on = "stand-in"'
    )
    finger.tap("Own cards", "Edit Great Gargant")
    assert "It still has the invented squares" in finger.text
    finger.tap("Back", "New machine")
    finger.type("Name", "Copy")
    finger.tap("Copy Great Gargant")
    cards = saved(shell).datacards
    assert (cards["copy"].based_on, saves(cards["copy"])) == ("", saves(cards[GREAT]))


def test_a_titans_effects_are_added_and_set_by_touch(shell, finger):
    finger.tap("Tables", "Edit Belly Gun", "No firing", "It lasts: For some turns")
    finger.tap("Turns: This turn and next", "Runs amok", "Roll: 4D6", "Gives way on the move", "Needs: 6+")
    *_, blind, amok, weak = saved(shell).tables["gargant-belly-gun-damage"].rows[0].effects
    assert (blind.do, blind.turns, amok.dice, weak.n) == ("no-firing", 2, "4D6", 6)
