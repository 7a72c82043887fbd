import json

import pytest
from PySide6.QtWidgets import QApplication

from flagboss.exchange.army_text import write_army_text
from flagboss.exchange.files import sample_armies
from flagboss.rules.epic.army import Army, Group, Pick
from flagboss.rules.epic.army.editing import duplicate
from flagboss.rules.epic.battle.results import fighters_of
from flagboss.store.armies import list_armies, save_army
from flagboss.ui.armies.builder import BuilderScreen
from flagboss.ui.armies.importing import open_file
from flagboss.ui.armies.library import ArmiesScreen


@pytest.fixture(autouse=True)
def library(shell):
    shell.push(ArmiesScreen(shell))


def names(store):
    return sorted(army.name for army in list_armies(store))


def test_rename_duplicate_delete_and_undo(finger, store):
    finger.tap("Add the two sample armies", "Duplicate Waa-Grimfang", "Rename Waa-Grimfang (copy)")
    finger.type("Army name", "Second Waa")
    finger.tap("Done", "Delete Karag", "Delete Waa-Grimfang")
    assert names(store) == ["Second Waa"]
    finger.tap("Undo that", "Bring back Karag")
    assert names(store) == ["Karag Dûn Stronghold", "Second Waa", "Waa-Grimfang"]


@pytest.mark.parametrize("words", ["karag dun", "old grudge", "COLOSSUS"])
def test_search_finds_names_machines_and_cards(finger, words):
    finger.tap("Add the two sample armies")
    finger.type("Search the armies", words)
    assert "Karag Dûn Stronghold" in finger.names
    assert "Waa-Grimfang" not in finger.names


def test_a_look_at_the_builder_leaves_no_army_behind(finger, store):
    finger.tap("New army", "Back")
    assert names(store) == []


def test_an_army_whose_card_is_gone_is_kept_and_says_why(shell, finger, store):
    save_army(store, Army(name="Old", groups=(Group(lead=Pick(card="house-clan")),)))
    shell.back()
    finger.tap("Old")
    assert "Old: It needs house-clan" in finger.text


def test_a_pasted_list_is_previewed_and_its_known_machine_keeps_its_id(shell, finger, store):
    QApplication.clipboard().setText("Saturday\n- Goffs\n- Great Gargant “Gork’s Boot”: Snapper")
    finger.tap("Add the two sample armies", "Paste")
    assert "1,075 points" in finger.text
    assert "Saturday" not in names(store)
    finger.tap("Keep this army")
    assert isinstance(shell.current, BuilderScreen)
    ids = [fit.id for army in list_armies(store) for fit in army.machines() if fit.name == "Gork's Boot"]
    assert (len(ids), len(set(ids))) == (2, 1)


@pytest.mark.parametrize(("text", "cause"), [("", "no text"), ("Dear Sir", "no army cards")])
def test_a_bad_paste_says_why_and_keeps_nothing(finger, store, text, cause):
    QApplication.clipboard().setText(text)
    finger.tap("Paste")
    assert cause in finger.text
    assert names(store) == []


def test_a_rosters_preview_shows_matches_misses_and_the_difference(shell, finger, tmp_path, monkeypatch):
    def entry(name, points):
        return {"name": name, "type": "model", "costs": [{"name": "pts", "value": points}]}

    force = {"catalogueName": "Orks", "selections": [entry("Goff Clan", 700), entry("Trukks", 100)]}
    (tmp_path / "list").write_text(json.dumps({"roster": {"gameSystemName": "NetEpic", "forces": [force]}}))
    monkeypatch.setattr(shell, "ask_to_open", lambda *_: tmp_path / "list")
    finger.tap("Open a file")
    for shown in ("Matched to our cards (1)", "own cards (1)", "was 700", "50 less than the file’s 800"):
        assert shown in finger.text


def test_clean_text_goes_straight_on_and_is_kept_once(shell, store, tmp_path):
    (tmp_path / "Saturday.txt").write_text("Goff Clan")
    got = []
    for _ in range(2):
        open_file(shell, tmp_path / "Saturday.txt", got.append)
    assert got == list_armies(store) * 2
    assert (names(store), len(shell.screens)) == (["Saturday"], 1)


@pytest.mark.parametrize("first", [(), ("Delete Waa-Grimfang",)])
def test_an_army_imported_again_carries_on_every_service_record(finger, store, content, first):
    def records(army):
        return {each.id for each in fighters_of(content, army)}

    finger.tap("Add the two sample armies", *first)
    orks = sample_armies(content)[0]
    for limit in (9000, 9500):
        QApplication.clipboard().setText(write_army_text(orks.model_copy(update={"limit": limit}), content))
        finger.tap("Paste")
        assert "Its formations carry on the records" in finger.text
        finger.tap("Keep this army", "Back")
        again = next(each for each in list_armies(store) if each.limit == limit)
        assert again.id != orks.id and records(again) == records(orks)
    assert records(duplicate(again, "Copy")) & records(orks) == {fit.id for fit in orks.machines()}
