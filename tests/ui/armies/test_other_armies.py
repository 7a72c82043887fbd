import pytest

from flagboss.exchange.battlescribe.catalogue.library import list_catalogues
from flagboss.rules.epic.army import army_points
from flagboss.store.armies import list_armies
from tests.catalogues import game_system, rangers, saved
from tests.fuzz.mutations import packed


@pytest.fixture
def finger(launch, store):
    return launch(store)


def download(tmp_path):
    return saved(tmp_path / "downloads", all_zip=packed({"a.cat": rangers(), "b.gst": game_system()}))[0]


def test_a_race_is_added_and_built_with_its_options(finger, pick, tmp_path):
    finger.tap("Armies", "Other armies")
    assert "github.com/SamwiseOfCat/NetEpic" in finger.text
    pick(download(tmp_path))
    finger.tap("Add a file")
    assert "Added Star Rangers: 6 cards." in finger.text
    finger.tap("Back", "New army", "Race:", "Star Rangers", "Add Ranger Company", "Ranger Company")
    finger.tap("HQ Transport: Crawler")
    assert "Company HQ: 1 × Marshal, 1 × Crawler" in finger.text
    finger.tap("Done", "Add Outer Rim", "Outer Rim", *["Crawler: more"] * 3)
    assert "More Crawler: 2 of up to 2".upper() in finger.text.upper()
    finger.tap("Back", "Back")
    assert army_points(finger.shell.content, list_armies(finger.shell.store)[0]) == 850


def test_a_catalogue_dropped_before_its_game_system_waits_for_it(finger, store, tmp_path):
    for folder, files in (("a", {"rangers_cat": rangers()}), ("b", {"system_gst": game_system()})):
        assert not list_catalogues(store.folder)
        finger.shell.run(lambda: finger.shell.on_drop(*saved(tmp_path / folder, **files)))  # noqa: B023
        assert ("Waiting for NetEpic Gold.gst: rangers.cat" in finger.text) == (folder == "a")
    assert "Report on Star Rangers" in finger.names


def test_a_weapon_is_corrected_from_the_report(finger, pick, tmp_path):
    pick(download(tmp_path))
    finger.tap("Armies", "Other armies", "Add a file", "Report on Star Rangers", "Correct Hum Gun")
    finger.type("To hit", "4+")
    finger.tap("Fires as: Shots", "Back")
    weapon = finger.shell.content.weapons["star-rangers--crawler-hum-gun"]
    assert (weapon.needs, weapon.way) == (4, "direct") and "Corrected" in finger.text


def test_removing_can_be_undone(finger, pick, tmp_path):
    pick(download(tmp_path))
    finger.tap("Armies", "Other armies", "Add a file", "Remove Star Rangers")
    assert "star-rangers" not in finger.shell.content.races
    finger.tap("Undo that")
    assert "star-rangers" in finger.shell.content.races and "Report on Star Rangers" in finger.names


@pytest.fixture
def building_rangers(finger, pick, tmp_path):
    pick(download(tmp_path))
    finger.tap("Armies", "Other armies", "Add a file", "Back", "New army", "Race:", "Star Rangers")
    finger.tap("Add Ranger Company")


def test_the_builder_closes_and_keeps_an_army_whose_catalogue_is_removed(finger, store, building_rangers):
    finger.tap("Race:", "Get more races", "Remove Star Rangers", "Back")
    assert finger.shell.current.title() == "Armies"
    assert "is kept. It needs the catalogue for Star Rangers" in finger.text
    assert [pick.card for pick in list_armies(store)[0].picks()] == ["star-rangers--ranger-company"]


def test_undo_does_not_bring_back_a_card_whose_catalogue_is_removed(finger, store, building_rangers):
    finger.tap("Take out Ranger Company", "Race:", "Get more races", "Remove Star Rangers", "Back")
    assert not finger.find("Undo").leaf.enabled
    finger.tap("Orks", "Add Goff Clan")
    assert [pick.card for pick in list_armies(store)[0].picks()] == ["goff-clan"]


def test_a_new_battle_does_not_field_an_army_whose_catalogue_is_removed(finger, building_rangers):
    finger.tap("Fight", "Side 2: other armies", "Remove Star Rangers", "Back", "Side 2: Karag")
    assert "Nobody yet" in finger.text
    finger.tap("Back")
    assert finger.shell.current.title() == "Armies"
