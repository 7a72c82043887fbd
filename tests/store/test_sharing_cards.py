"""An army travels with the sender's own cards."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from flagboss.content.editing.sets import new_set, use_set
from flagboss.content.load import load_content
from flagboss.content.loading.folder import set_in_use
from flagboss.errors import BadInput
from flagboss.exchange.army_text import read_army_text, write_army_text
from flagboss.rules.epic.army import Army, army_points, missing_entries
from flagboss.rules.epic.battle.state import opening_state, set_up
from flagboss.rules.epic.legality import problems
from flagboss.sheets.epic.packs import army_pack
from flagboss.store.armies import list_armies, save_army
from flagboss.store.sharing.receiving import Keep, compare, merge
from flagboss.store.sharing.sending import send
from flagboss.store.sharing.shared_file import CARDS

OWN_CARDS = (Path(__file__).parents[1] / "formats" / "own-cards-1.toml").read_text(encoding="utf-8")
MINE = "# Mine\n[cards.slasher-gargant]\npoints = 111\n\n[cards.goff-clan]\nvp = 9\n"


def cards_of(store):
    loaded = load_content(store.folder)
    assert not loaded.problems
    return loaded.content


def send_army(store, file, text="Army: Odd\nGoff Clan\nWächter Titan\nSlasher Gargant", cards=OWN_CARDS):
    new_set(store.folder, "Club", cards)
    save_army(store, army := read_army_text(text, cards_of(store)))
    assert send(store, "army", army.id, file) == ""
    return army


@pytest.fixture
def file(tmp_path):
    return tmp_path / "sent.flagboss"


def test_it_arrives_whole_with_only_the_cards_that_it_uses(store, friend, content, file):
    army = send_army(store, file)
    delivery = compare(friend, file, {})
    assert set(delivery.cards.new.values()) == {"Wächter Titan", "Sun Lance", "Wächter Gun"}
    merge(friend, delivery, {}, Keep.THEIRS)
    sent, got = cards_of(store), cards_of(friend)
    assert list_armies(friend) == [army]
    assert opening_state(got, set_up(got, army, Army())).pieces.keys()
    assert (army_points(got, army), problems(got, army)) == (army_points(sent, army), problems(sent, army))
    assert got.datacards["wachter-titan"] == sent.datacards["wachter-titan"]
    assert got.tables["foot-damage"] == sent.tables["foot-damage"] != content.tables["foot-damage"]
    assert got.cards["warrior-brotherhood"] == content.cards["warrior-brotherhood"]
    assert (got.core, got.options) == (content.core, content.options)
    assert compare(friend, file, {}).cards is None


def test_keeping_mine_only_adds_to_the_set(store, friend, file):
    army = send_army(store, file, cards=OWN_CARDS + "[cards.slasher-gargant]\npoints = 999\n")
    mine = new_set(friend.folder, "Mine", MINE)
    delivery = compare(friend, file, {})
    assert "Slasher Gargant army card: points 999 (yours 111)" in delivery.cards.differing.values()
    assert merge(friend, delivery, {}) == mine
    assert cards_of(friend).cards["slasher-gargant"].points == 111
    assert not missing_entries(cards_of(friend), army) and "# Mine" in mine.read_text(encoding="utf-8")


def test_theirs_go_into_a_copy_of_the_set_and_win_over_a_loose_file(store, friend, content, file):
    send_army(store, file, "Army: Odd\nSlasher Gargant", "[cards.slasher-gargant]\npoints = 999\n")
    mine = new_set(friend.folder, "Mine", MINE)
    (friend.folder / "loose.toml").write_text("[cards.slasher-gargant]\nvp = 77\nmorale = 2\n")
    merge(friend, compare(friend, file, {}), {}, Keep.THEIRS)
    got = cards_of(friend)
    assert (set_in_use(friend.folder).stem, mine.read_text()) == ("Mine with Odd", MINE)
    assert (got.cards["slasher-gargant"].points, got.cards["goff-clan"].vp) == (999, 9)
    assert compare(friend, file, {}).cards is None


def test_a_weapon_of_their_own_leaves_an_army_that_opens_with_my_datacard(store, friend, file):
    cards = """
        [weapons.zzap]
        name = "Big Zzap"
        [[datacards.slasher-gargant.mounts]]
        id = "left-arm"
        name = "Left arm"
        arc = "Forward"
        options = [{ weapon = "zzap", points = 5 }]
    """
    army = send_army(store, file, "Goff Clan\nSlasher Gargant: Big Zzap", cards)
    merge(friend, compare(friend, file, {}), {})
    got = cards_of(friend)
    assert "Big Zzap" in write_army_text(army, got) and "Big Zzap" in str(problems(got, army))


def test_a_car_of_their_own_leaves_an_army_that_opens_with_my_datacard(store, friend, file):
    cards = """
        [units.tea-car]
        name = "Tea Car"
        [datacards.land-train]
        cars = [{ unit = "tea-car", name = "Tea" }]
    """
    army = send_army(store, file, "Land Train: Tea", cards)
    merge(friend, compare(friend, file, {}), {})
    got = cards_of(friend)
    assert "Land Train: Tea" in write_army_text(army, got) and army_pack(got, army).sections


def test_the_cards_that_price_a_big_mob_and_a_train_go_too(store, friend, file):
    cards = "[cards.great-gargant]\npoints = 1\n[cards.battlecars]\npoints = 2\n"
    army = send_army(store, file, "Gargant Big Mob\n3x Great Gargant\nLand Train: Mortar, Bomb", cards)
    merge(friend, compare(friend, file, {}), {}, Keep.THEIRS)
    assert army_points(cards_of(friend), army) == army_points(cards_of(store), army)


def test_figures_that_were_only_confirmed_stay_at_home(store, friend, content, file):
    confirmed = f"source = 'player'\n[cards.goff-clan]\npoints = {content.cards['goff-clan'].points}\n"
    send_army(store, file, "Goff Clan", confirmed)
    with ZipFile(file) as archive:
        assert CARDS not in archive.namelist()


def test_the_sender_is_told_of_cards_that_are_in_another_set(store, file):
    army = send_army(store, file)
    use_set(new_set(store.folder, "Empty"))
    assert "It lacks wachter-titan and sun-lance" in send(store, "army", army.id, file)


def test_a_mistake_in_either_players_cards_changes_nothing(store, friend, file):
    send_army(store, file, "Goff Clan", "")
    with ZipFile(file, "a") as archive:
        archive.writestr(CARDS, "[cards.goff-clan]\npoints = 'lots'\n")
    with pytest.raises(BadInput, match=r"sent.flagboss.cards.toml: line 2: cards.goff-clan.points"):
        compare(friend, file, {})
    send_army(store, file)
    mine = new_set(friend.folder, "Mine", "[cards.goff-clan]\nvp = 'many'\n")
    with pytest.raises(BadInput, match=r"Mine.toml: line 2"):
        merge(friend, compare(friend, file, {}), {})
    assert list_armies(friend) == [] and mine.read_text().count("\n") == 2
