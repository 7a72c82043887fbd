from flagboss.cli.main import main
from flagboss.exchange.army_text import read_army_text
from flagboss.rules.epic.game import EPIC
from flagboss.rules.epic.repair_cards.dealing import deal_repair_cards
from flagboss.rules.epic.turn import sequence
from flagboss.store.armies import list_armies, save_army
from flagboss.store.backups.restoring import restore
from flagboss.store.sharing.receiving import compare, merge
from flagboss.store.sharing.sending import send
from tests.tablet import new_battle, reopen

MEKS = "Unused kustom: Flite Soots\nGoff Clan\nKustom 2: Big Guns\nRepair: More dakka\nDragster"


def test_cards_and_notes_travel_in_a_sent_file(store, friend, content, tmp_path):
    save_army(store, army := read_army_text(MEKS, content))
    send(store, "army", army.id, tmp_path / "sent.flagboss")
    merge(friend, compare(friend, tmp_path / "sent.flagboss", {EPIC.id: EPIC}), {})
    assert list_armies(friend) == [army]


def test_cards_and_notes_come_back_from_a_backup(store, home, content, tmp_path):
    save_army(store, army := read_army_text(MEKS, content))
    assert main(["backup", str(tmp_path / "all.zip")]) == 0
    save_army(store, army.model_copy(update={"groups": (), "unplaced_repairs": ()}))
    store.close()
    restore(home, tmp_path / "all.zip")
    store.open()
    assert list_armies(store) == [army]


def test_a_card_dealt_in_battle_is_there_when_it_is_reopened(store, content):
    battle_id, play = new_battle(store, content)
    play.act(sequence.begin_battle)
    play.act(deal_repair_cards, side=0)
    play.answer("bionik-bitz")
    play.answer(nobz := play.request.answers()[0])
    play.answer(1)
    again = reopen(store, battle_id)
    assert (again.state, again.request) == (play.state, play.request)
    assert again.state.pieces[nobz].units[0].save == "6+ fixed"
