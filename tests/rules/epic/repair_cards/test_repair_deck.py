"""Dealing the cards, giving them out, and carrying them with an army."""

from collections import Counter
from random import Random

import pytest

from flagboss.content.load import load_content
from flagboss.errors import BadInput
from flagboss.exchange.army_text import read_army_text, write_army_text
from flagboss.paths import bundled
from flagboss.rules.epic.army.editing import Place, remove_card
from flagboss.rules.epic.battle.requests import NOTHING
from flagboss.rules.epic.legality import problems
from flagboss.rules.epic.repair_cards import deck, giving
from flagboss.rules.epic.repair_cards.dealing import AT_RANDOM
from tests.table import Table

MEKS = "Army: Meks; Evil Sunz Clan; Dragster; Boarboyz Mob; Extra Boyz; Slasher Gargant"


def army_of(content, text):
    return read_army_text(text.replace("; ", "\n"), content)


def taker_names(content, army, card):
    return [spec.name for spec in giving.takers(content, army, content.repairs[card]).values()]


def test_there_are_twenty_cards_and_each_does_something(content):
    assert len(content.repairs) == 20
    assert all(card.effects and card.source == "netepic" for card in content.repairs.values())


def test_a_second_deck_is_shuffled_only_when_the_first_runs_out(content):
    dealt = deck.deal(content, army_of(content, "Kult of Speed; 11x Dragster"), Random(1))
    assert len({card.id for card in dealt[:20]}) == 20
    assert sorted(Counter(card.id for card in dealt).values()) == [1] * 18 + [2, 2]


def test_notes_and_cards_already_drawn_count_against_those_due(content):
    army = army_of(content, "Unused kustom: Cyboars; Kult of Speed; 2x Dragster; Goff Clan; Repair: Dakka")
    dealt = deck.deal(content, army, Random(1))
    assert len(dealt) == 2
    assert content.repairs["cyboars"] not in deck.left_in_deck(content, deck.drawn(army))


@pytest.mark.parametrize(
    ("card", "names"),
    [
        ("cyboars", ["Boarboyz Mob"]),
        ("super-stikkbomz", ["Evil Sunz Boyz"]),
        ("teleskopik-lenz", ["Slasher Gargant"]),
        ("flite-soots", []),
    ],
)
def test_a_card_is_offered_only_to_what_may_take_it(content, card, names):
    assert taker_names(content, army_of(content, MEKS), card) == names


def test_a_card_is_given_once_and_can_be_taken_back(content):
    card = content.repairs["cyboars"]
    drawn = giving.draw(army_of(content, MEKS), [card])
    army = giving.give(content, drawn, card, *giving.takers(content, drawn, card))
    assert (army.unplaced_repairs, taker_names(content, army, card.id)) == ((), [])
    assert giving.take_off(content, army, *giving.given(content, army)) == drawn


def test_taking_a_formation_out_of_the_army_frees_its_card(content):
    army = army_of(content, "Goff Clan; Dragster; Boarboyz Mob; Kustom: Cyboars")
    assert remove_card(army, Place(0, 2)).unplaced_repairs == ("cyboars",)


def test_each_gargant_of_a_big_mob_has_its_own_cards(content):
    table = Table(content, "Gargant Big Mob; Kustom 2: Teleskopik Lenz; 3x Slasher Gargant")
    machines = [each for each in table.battle.machines if each.side == 0]
    assert [each.spec.repairs for each in machines] == [(), ("teleskopik-lenz",), ()]


def test_army_text_carries_cards_unused_cards_and_notes(content):
    army = army_of(content, "unused kustom: flite soot; Goff Clan; Kustom 2: big gunz; Repair: Cyboars")
    again = read_army_text(write_army_text(army, content), content)
    assert again.unplaced_repairs == ("flite-soots",)
    repairs = [(each.text, each.formation, each.card) for each in again.groups[0].lead.repairs]
    assert repairs == [("Big Guns", 1, "big-guns"), ("Cyboars", 0, "")]


def test_a_misspelt_card_is_refused_with_the_likeliest(content):
    with pytest.raises(BadInput, match="'Red Pant' is not a repair card; did you mean Red Paint Job"):
        army_of(content, "Goff Clan; Kustom: Red Pant")


def test_a_card_on_the_wrong_formation_is_a_problem_and_does_nothing(content):
    army = army_of(content, "Goff Clan; Dragster; Kustom: Cyboars")
    assert [each.text for each in problems(content, army)] == ["Cyboars cannot go on Dragster."]
    assert Table(content, army)["Dragster"].units[0] == content.units["dragster"]


def test_a_card_that_the_content_has_lost_is_kept_as_a_note(content):
    army = army_of(content, "Boarboyz Mob; Kustom: Cyboars")
    spec = Table(content.model_copy(update={"repairs": {}}), army)["Boarboyz"].spec
    assert (spec.notes, spec.repairs) == (("Cyboars",), ())


def test_set_up_takes_the_cards_drawn_at_the_table_and_discards_one_that_nothing_can_take(battle):
    table = battle(MEKS, "set-up")
    table.skip_all()
    table.do_due("deal 2 repair cards", "flite-soots")
    assert "Flite Soots† is discarded" in table.story
    assert "flite-soots" not in table.play.request.options
    table.answer("armor-plating", table["Dragster"].id)
    assert table["Dragster"].units[0].save == "2+"
    assert not any("repair" in each for each in table.due)


def test_set_up_deals_the_rest_at_random(battle):
    table = battle("Kult of Speed; 3x Dragster", "set-up")
    table.do_due("deal 6 repair cards", AT_RANDOM)
    while table.play.request:
        table.answer(NOTHING)
    assert len({line for line in table.story.splitlines() if "is discarded" in line}) == 6


def test_set_up_gives_out_a_card_that_was_drawn_and_rolls_for_it(battle):
    table = battle("Unused kustom: Bionik Bitz; Unused kustom: Aftaburnas; Goff Clan; Dragster", "set-up")
    table.do_due("deal 1 repair card", table["Goff Nobz"].id, 1)
    assert len(table["Ork Madboyz"].standing) == 1


def test_a_skipped_card_stays_in_hand(battle):
    table = battle("Goff Clan; Dragster", "set-up")
    table.do_due("deal 2", "soundz")
    table.play.skip()
    table.do_due("deal 2")
    assert table.asking == "Who gets Soundz†?"


def test_a_deal_that_is_begun_twice_gives_each_card_once(battle):
    table = battle("Goff Clan; Dragster", "set-up")
    table.skip_all()
    table.do_due("deal 2", "armor-plating")
    table.do_due("deal 2", table["Dragster"].id, "flite-soots")
    table.answer(table["Dragster"].id)
    assert (table["Dragster"].spec.repairs, table.asking) == (("armor-plating",), None)


def test_a_battle_stored_without_the_deck_still_counts_the_cards_due(content):
    table = Table(content.model_copy(update={"repairs": {}}), MEKS)
    assert "Meks: deal 2 repair cards" in table.due


def test_the_manuals_own_card_is_dealt_and_played(tmp_path):
    manual = (bundled() / "docs/repair-cards.md").read_text(encoding="utf-8")
    (tmp_path / "cards").mkdir()
    (tmp_path / "cards/mine.toml").write_text(manual.split("```")[1].removeprefix("toml"), encoding="utf-8")
    loaded = load_content(tmp_path)
    assert (loaded.problems, len(loaded.content.repairs)) == ((), 21)
    assert Table(loaded.content, "Tinbot Mob; Kustom: More Dakka").gun("Tinbot", "").weapon.dice == "3"
