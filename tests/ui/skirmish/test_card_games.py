"""Square-grid Epic and the Old World monsters, played by taps."""

import pytest

from flagboss.rules.filers import FILERS
from flagboss.store.campaigns.filing import file_battles
from flagboss.store.campaigns.results import entries_of, named_campaign, save_campaign
from flagboss.ui.dice import DiceScreen
from flagboss.ui.home import HomeScreen


@pytest.fixture
def games(shell, finger):
    shell.push(HomeScreen(shell))
    finger.tap("Other games")


@pytest.fixture
def grid(games, finger):
    finger.tap("Square-grid Epic", "Start the battle", "Answer 5", "Answer 2")


def test_an_attack_with_own_dice_is_resumed_mid_roll_and_undone(grid, finger):
    assert "Initiative: Space Marines" in finger.text
    finger.tap("Legion", "Assault", "Ork Boyz", "Answer 5", "Answer 4", "Answer 3", "Answer 2")
    finger.tap("Home", "Resume")
    assert "The 6s again: 4+" in finger.text
    finger.tap("Answer 2", "Change the hits", "Answer 0", "Answer 3")
    assert "Ork Boyz 7 of 10 Hits" in finger.text
    finger.tap("Undo")
    assert "3 hits on Ork Boyz" in finger.text


def test_another_kind_of_attack_replaces_one_not_yet_aimed(grid, finger, shell):
    finger.tap("Marines", "Assault", "Ranged")
    assert "ranged attack: at whom?" in finger.text
    finger.tap("Skip")
    assert shell.current.seat.view.request is None


def test_a_tap_on_the_track_loses_or_restores_one(grid, finger):
    finger.tap("Tankz", "Lose Armour 1", "Lose Armour 1", "Restore Armour 4")
    assert "Tankz 3 of 4 Armour" in finger.text
    finger.tap("Full Armour: more")
    assert "Tankz 4 of 5‡ Armour" in finger.text


def test_a_finished_battle_reaches_its_campaign(games, finger, store):
    save_campaign(store, campaign := named_campaign("Camping"))
    finger.tap("Square-grid Epic", "Campaign: Camping", "Start the battle", "Skip")
    finger.tap("Dreadnaughts", "Lose Armour 1", "Lose Armour 1")
    finger.tap("Turn and menu", "Side 2 VP: more", "End the battle", "Choose Bad Moonz")
    file_battles(store, FILERS)
    ((result, detail),) = entries_of(store, campaign.id)
    assert result.verdict == "Bad Moonz Orks won, 1–0"
    assert [kill.what for kill in detail.kills] == ["Dreadnaughts"]


def test_the_sides_are_kept_and_a_removal_can_be_undone(games, finger):
    finger.tap("Square-grid Epic", "Remove Tankz", "Remove Stomper", "Undo that", "Indirect psychic")
    finger.type("Side 2: name", "<b>Gork & Mork</b>")
    finger.tap("Side 2: add a unit", "Side 2: add Madboyz", "Back", "Square-grid Epic", "Start the battle")
    assert {"Stomper", "Madboyz 1", "Madboyz 2"} <= set(finger.names)
    assert "<b>Gork & Mork</b>" in finger.text
    finger.tap("Librarian")
    assert not {"Tankz", "Indirect"} & set(finger.names)


def test_a_giant_attacks_at_the_strength_that_the_player_entered(games, finger):
    finger.tap("Old World", "Side 1: add Giant", "Strength: more", "Start the battle")
    finger.tap("Giant Attacks", "Answer 3", "Answer 4")
    assert "5 attacks at Strength 8‡ and AP −2" in finger.text


def test_app_dice_make_zzzzap_two_taps_from_any_card(games, finger, shell):
    finger.tap("Old World", "Side 1: add Giant", "Side 2: add Doomwheel", "Side 2: App dice", "Start the")
    finger.tap("Doomwheel: Zzzzap!", "Answer 3")
    assert shell.current.seat.view.request is None
    assert "Blast 3" in finger.text


def test_the_last_wound_brings_the_death_roll(games, finger):
    finger.tap("Old World", "Side 1: add Hell Pit", "Start the battle", *["Lose Wounds 1"] * 6)
    finger.tap("Answer 6", "Answer 2")
    assert "2 of 6* Wounds" in finger.text


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("ward SAVE", "Warpaint"),
        ("giant's club", "Giant’s Club"),
        ("vomit", "Little Things"),
        ("halberd", "No text here"),
        ("zzzzzzz", "Nothing matches"),
    ],
)
def test_the_glossary_is_searched(games, finger, words, found):
    finger.tap("Old World", "Glossary")
    finger.type("Search", words)
    assert found in finger.text
    assert "Choppas" not in finger.text


@pytest.mark.parametrize(("game", "page"), [("Square-grid", "Space Marines"), ("Old World", "Monsters")])
def test_cards_are_previewed_before_any_battle(games, finger, shell, qtbot, game, page):
    finger.tap(game, "Print cards")
    qtbot.waitUntil(lambda: not shell.current.busy)
    assert shell.current.pages[0].section.title == page


def test_the_dice_screen_has_the_monsters_tables(shell, finger, content):
    shell.push(DiceScreen(shell, content))
    finger.tap("Giant Attacks", "Look up 5")
    assert "5: Thump With Club" in finger.text
