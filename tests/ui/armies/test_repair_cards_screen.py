import pytest

from flagboss.exchange.army_text import read_army_text
from flagboss.rules.epic.repair_cards.deck import drawn
from flagboss.store.armies import list_armies, save_army
from flagboss.ui import battles
from flagboss.ui.armies.library import ArmiesScreen
from flagboss.ui.home import HomeScreen

MEKS = "Army: Meks\nEvil Sunz Clan\nDragster\nKustom Kannon Speedsta\nBoarboyz Mob"


@pytest.fixture
def open_on(shell, finger, content):
    def open_on(text):
        save_army(shell.store, read_army_text(text, content))
        shell.push(ArmiesScreen(shell))
        finger.tap("Meks", "Repair cards")

    return open_on


@pytest.fixture
def saved(store):
    return lambda: list_armies(store)[0]


def repairs(army):
    return [(pick.card, each.card or each.text) for pick in army.picks() for each in pick.repairs]


def test_one_tap_deals_all_that_are_due(open_on, finger, saved):
    open_on(MEKS)
    finger.tap("Deal 4")
    assert len(set(saved().unplaced_repairs)) == 4
    assert "4 due, 4 drawn, none given out" in finger.text
    assert not any(name.startswith(("Deal", "Draw")) for name in finger.names)
    finger.tap("Undo")
    assert drawn(saved()) == []


def test_a_card_drawn_at_the_table_is_given_out_and_taken_off(open_on, finger, saved):
    open_on(MEKS)
    finger.tap("Draw Cyboars")
    assert "Draw Cyboars" not in finger.names
    assert [name for name in finger.names if name.startswith("Give")] == ["Give Cyboars to Boarboyz Mob"]
    finger.tap("Give Cyboars to Boarboyz Mob")
    assert repairs(saved()) == [("boarboyz-mob", "cyboars")]
    finger.tap("Take off Cyboars", "Put back Cyboars")
    assert drawn(saved()) == []


def test_a_card_that_nothing_can_take_is_discarded_and_not_replaced(open_on, finger):
    open_on(MEKS)
    finger.tap("Draw Flite Soots")
    assert "Nothing in the army can take it." in finger.text
    assert "Deal 3" in finger.names


def test_a_typed_note_stays_and_counts_as_drawn(open_on, finger, saved):
    open_on(MEKS + "\nRepair: <b>More dakka")
    assert "<b>More dakka" in finger.text
    finger.tap("Deal 3")
    assert repairs(saved()) == [("boarboyz-mob", "<b>More dakka")]


def test_print_opens_on_the_cards_given_out_or_else_the_whole_deck(open_on, finger, shell):
    open_on(MEKS)
    finger.tap("Print")
    assert shell.current.offer.name == "Repair deck"
    finger.tap("Back", "Draw Soundz", "Give Soundz to Dragster", "Print")
    assert shell.current.booklet.title == "Meks repair cards"


def test_a_battle_deals_a_card_at_set_up_and_asks_for_its_double(shell, finger, content):
    armies = [
        read_army_text(each, content) for each in ("Army: Meks\nGoff Clan\nDragster", "Gyrocopter Wing")
    ]
    shell.push(HomeScreen(shell))
    shell.run(lambda: battles.start(shell, armies))
    finger.tap("Meks: deal 2 repair cards", "Choose Super Stikkbomz", "Choose Goff Boyz", "Skip", "Goff Boyz")
    assert "Super Stikkbomz†: One more D6" in finger.text
    finger.tap("Fight", "Fight Iron Eagles 1", "Pair by pair", "A double")
    pieces = shell.current.seat.view.battle.pieces.values()
    assert {each.name: len(each.lost) for each in pieces if each.lost} == {"Goff Boyz": 1}
