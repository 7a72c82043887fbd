from contextlib import closing
from functools import partial
from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from flagboss.content.clan_wars.catalogue import Purse
from flagboss.store.battles import list_battles, open_battle, set_battle_deleted
from flagboss.store.campaigns.filing import file_battles
from flagboss.store.campaigns.results import entry_with_id
from flagboss.store.database import Store
from flagboss.store.schema import TribeRow
from flagboss.store.sharing.receiving import compare, merge
from flagboss.store.tribes import list_tribes, save_tribe
from flagboss.ui import battles, clan_wars
from flagboss.ui.app import open_window
from flagboss.ui.home import HomeScreen
from tests.audit import Audit
from tests.games import clan_wars_sample
from tests.routes import SAMPLES
from tests.rules.clan_wars.yard import CATALOGUE, tribe


@pytest.fixture
def front(shell, finger):
    shell.push(HomeScreen(shell))
    finger.tap("Other games", "Clan Wars")


def kept(store, name):
    return next(each for each in list_tribes(store, CATALOGUE)[0] if each.name == name)


def test_the_worked_example_by_taps(front, finger, store):
    finger.tap("New tribe", "Join Evil Sunz")
    finger.type("Tribe name", "Speed Freeks")
    finger.tap("Buy Ork", "Buy Choppa", "Recruit", "Buy Ork", "Shelf: Promote", "Promote to Mekboy")
    finger.tap("Recruit", "Buy Yoof", "Recruit", "Shelf: Kartz")
    assert "Only Snakebites have a Boar" in finger.text
    finger.tap("Buy Buggy")
    assert kept(store, "Speed Freeks").purse == Purse(waagh=0, teef=9)
    assert "Needs a weapon" in finger.text

    finger.tap("Buy Pintle", "Facing: Left", "Buy Burna", "Sell Pintle (left) with Burna", "Undo")
    finger.tap("Ledger", "Teef: more", "Enter it", "Copy as text")
    assert kept(store, "Speed Freeks").purse.teef == 6
    assert "Bought Pintle (left) with Burna for Buggy" in finger.text
    assert "Buggy: Pintle (left) with Burna" in QApplication.clipboard().text()


@pytest.mark.parametrize("size", ["small", "usual", "largest"])
def test_a_trading_tribes_purse_can_be_read_on_the_narrowest_window(front, shell, finger, store, size):
    store.set_setting("text-size", size)
    shell.apply_theme()
    shell.resize(480, 853)
    finger.tap("New tribe", "Join Bad Moons", "Buy Warboss")
    assert "Trade" in finger.names
    assert Audit().faults(shell) == []


def test_a_fight_by_taps_pays_the_ledger_once_and_undo_takes_it_back(front, shell, finger, store):
    finger.tap("Add two sample tribes", "Fight!", "Grukk")
    taps = finger.taps
    finger.tap("Shoot Slugga", "Dok Rippa", "Answer 3")
    assert finger.taps - taps == 3
    assert "Dok Rippa is killed" in finger.text

    finger.tap("Reveal a blip", "Choose Loot", "Choose Yes", "Fight with Choppa", "Wazdak", "Home", "Resume")
    finger.tap("Answer 2", "Choose 'Eavy Cutta", "Answer 2", "Takings", "End the fight", "Choose Da Red Wunz")
    finger.tap("Answer 2", "Answer 1", "Answer 2")
    assert kept(store, "Da Red Wunz").purse == Purse(waagh=2, teef=3)
    assert kept(store, "Da Bone Pikkaz").purse == Purse(waagh=2, teef=1)

    finger.tap("Undo")
    assert kept(store, "Da Red Wunz").purse == Purse()
    finger.tap("Redo", "Spend: Da Red Wunz", "Snik", "Shelf: Promote", "Promote to Ork", "Back")
    (battle,) = list_battles(store)
    file_battles(store, {})
    result, _ = entry_with_id(store, battle.id)
    assert result.verdict == "Da Red Wunz won, 2–0"
    set_battle_deleted(store, battle.id, True)
    assert kept(store, "Da Red Wunz").purse == Purse(waagh=1, teef=3)
    assert kept(store, "Da Bone Pikkaz").fights == 1


def test_a_fight_prints_as_it_stands(front, shell, finger, qtbot):
    finger.tap("Add two sample tribes", "App dice", "Fight!", "Wazdak", "Shoot Frag", "Snik")
    finger.tap("Turn and menu", "Print")
    qtbot.waitUntil(lambda: not shell.current.busy)
    assert len(shell.current.pages) == 4


def test_pasting_and_deleting(front, finger, store):
    QApplication.clipboard().setText("Goff Clan")
    finger.tap("Paste")
    assert "not tribe text" in finger.text
    QApplication.clipboard().setText("Game: Clan Wars\nTribe: <b>Ladz</b>\nClan: Bad Moons")
    finger.tap("Paste", "Trade", "Back", "Delete <b>Ladz</b>")
    assert list_tribes(store, CATALOGUE) == ([], 0)
    finger.tap("Undo that")
    assert kept(store, "<b>Ladz</b>").purse == Purse(waagh=9, teef=17)


def test_a_damaged_tribe_does_not_hide_the_rest(shell, finger, store):
    save_tribe(store, tribe("Tribe: Whole"))
    save_tribe(store, tribe().model_copy(update={"clan": "freebooterz"}))
    with store.session() as session:
        session.add(TribeRow(id="torn", changed="", data="{"))
    shell.push(clan_wars.front(shell))
    assert "Whole" in finger.names
    assert "2 tribes cannot be read" in finger.text


def test_any_taps_at_all_leave_a_fight_that_reopens_the_same(shell, finger, store):
    _, battle_id = clan_wars_sample.start(store, shell.dice)
    battles.resume(shell, battle_id, "clan-wars")
    rng, leaving = Random(4), ("Home", "Print", "Spend", "Log", "End the fight")
    for _ in range(250):
        rng.choice([each for each in finger.controls() if not each.leaf.spoken().startswith(leaving)]).tap()
    play = shell.current.seat.play
    assert play.cursor > 30
    assert open_battle(shell.store, play.rules, battle_id, shell.dice).state == play.state


def test_a_tribe_is_sent_with_the_takings_of_its_fights(front, shell, finger, store, tmp_path, monkeypatch):
    finger.tap("Add two sample tribes", "Fight!", "Takings", "End the fight", "Choose Da Red Wunz")
    while "Roll" in finger.names:
        finger.tap("Roll")
    tribe = kept(store, "Da Red Wunz")
    assert tribe.fights == 1
    monkeypatch.setattr(shell, "ask_to_save", lambda *_: tmp_path / "tribe.flagboss")
    finger.tap("Spend: Da Red Wunz", "Send")
    with closing(Store(tmp_path / "friend")) as friend:
        merge(friend, compare(friend, tmp_path / "tribe.flagboss", {}), {})
        assert list_tribes(friend, CATALOGUE) == ([tribe], 0)


def test_a_tribe_file_dropped_on_the_window_opens_in_clan_wars(qtbot, fonts, store):
    qtbot.addWidget(shell := open_window(store, None, Random(1)))
    for sample, screen in (("da-red-wunz", "TribeBuilder"), ("waa-grimfang", "PreviewScreen")):
        shell.run(partial(shell.on_drop, SAMPLES / f"{sample}.txt"))
        assert type(shell.current).__name__ == screen
    assert kept(store, "Da Red Wunz").members


def test_a_tinbom_is_set_off_from_its_own_page(shell, finger, store):
    save_tribe(store, tribe("Tribe: Bommaz", "Ork", "Stikkbomz: Tinbom"))
    save_tribe(store, tribe("Tribe: Targets", "Grot"))
    shell.push(clan_wars.front(shell))
    finger.tap("Fight!", "Tinbom")
    finger.tap("Blow up", "Answer 2", "Choose Grot")
    assert {each.name for each in shell.current.seat.view.battle.fighters.values() if each.out} == {
        "Tinbom",
        "Grot",
    }
