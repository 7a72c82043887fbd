"""A second delete or reset must not cost the first."""

from contextlib import closing

import pytest

from flagboss.content.editing import sets
from flagboss.content.editing.draft import Draft
from flagboss.content.load import load_content
from flagboss.content.loading.folder import set_files, set_in_use
from flagboss.content.scenarios.files import load_scenarios, save_scenario
from flagboss.rules.campaign.records import Detail
from flagboss.rules.epic.army.custom import Custom, custom_of
from flagboss.store.armies import list_armies
from flagboss.store.battles import list_battles
from flagboss.store.campaigns.photos import pictures_of
from flagboss.store.campaigns.results import list_campaigns, results_of, save_result
from flagboss.store.database import Store
from flagboss.store.deleted import copies
from flagboss.store.deleted.deletions import keep_copy, list_deletions, set_deleted
from flagboss.ui.home import HomeScreen
from tests.formats.generate import HERE
from tests.tablet import add_photo, army_with_own_machine, new_battle, new_campaign, paper_result, sql


@pytest.fixture(autouse=True)
def at_home(shell):
    shell.push(HomeScreen(shell))


def from_home(finger, *taps):
    """Also reads the cards again, as a new start would."""
    finger.shell.back(1)
    finger.shell.content = finger.shell.read_content()
    finger.tap(*taps)


def restorable(finger):
    from_home(finger, "Recently deleted")
    return [name.removeprefix("Restore ") for name in finger.names if name.startswith("Restore ")]


def set_points(home, points):
    (draft := Draft(home)).change("cards", "great-gargant", {"points": points})
    draft.save()


def points(home):
    return load_content(home).content.cards["great-gargant"].points


def test_two_taps_on_a_battles_bin_lose_neither_even_after_a_restart(finger, store, content, launch):
    battles = {new_battle(store, content)[0] for _ in range(2)}
    from_home(finger, "Delete Waa", "Delete Waa")
    assert list_battles(store) == []
    with closing(Store(store.folder)) as again:
        later = launch(again)
        later.tap("Recently deleted", "Restore Waa", "Restore Waa")
        assert "Nothing has been deleted" in later.text
    assert {each.id for each in list_battles(store)} == battles


def test_armies_and_tribes_come_back_in_any_order(finger, store):
    finger.tap("Armies", "Add the two sample armies", "Delete Waa", "Delete Karag")
    from_home(finger, "Other games", "Clan Wars", "Add two sample tribes", "Delete Da Red Wunz")
    assert [name[:3] for name in restorable(finger)] == ["Da ", "Kar", "Waa"]
    finger.tap("Restore Waa", "Restore Da Red Wunz")
    assert [army.name[:3] for army in list_armies(store)] == ["Waa"]
    from_home(finger, "Other games", "Clan Wars")
    assert "Da Red Wunz" in finger.text


def test_a_photo_brings_back_its_result_and_campaign_under_a_name_that_is_free(finger, store):
    save_result(store, result := paper_result(old := new_campaign(store)), Detail())
    photo = add_photo(store, result.id)
    for table, each in (("photo", photo), ("result", result), ("campaign", old)):
        set_deleted(store, table, [each.id], True)
    new_campaign(store)
    assert restorable(finger) == ["Golgotha", result.title, "Turn 3"]
    finger.tap("Restore Turn 3")
    assert "now called Golgotha 2" in finger.text
    assert [each.name for each in list_campaigns(store)] == ["Golgotha 2", "Golgotha"]
    assert (results_of(store, old.id), len(pictures_of(store, result.id))) == ([result], 1)


def test_a_damaged_record_is_listed_with_the_rest(finger, store):
    finger.tap("Armies", "Add the two sample armies", "Delete Waa")
    sql(store.folder, "UPDATE army SET data = '{' WHERE deleted")
    assert restorable(finger) == ["A damaged army"]


def test_two_taps_on_reset_do_not_lose_the_set(finger, shell, home):
    set_points(home, 1)
    from_home(finger, "Own cards", "Sets of cards", "Reset the whole set", "Reset the whole set")
    assert (points(home), restorable(finger)) == (400, ["My cards"])
    finger.tap("Restore My cards")
    assert points(home) == shell.content.cards["great-gargant"].points == 1


def test_a_restored_set_overwrites_no_later_work(finger, home):
    set_points(home, 1)
    from_home(finger, "Own cards", "Sets of cards", "Reset the whole set")
    set_points(home, 2)
    from_home(finger, "Recently deleted", "Restore My cards")
    assert "now called My cards 2" in finger.text
    assert points(home) == 2
    from_home(finger, "Own cards", "Sets of cards", "Use My cards 2")
    assert points(home) == 1


def test_two_deleted_sets_come_back_byte_for_byte(finger, home):
    texts = {name: f"# {name}\nversion = 1\n" for name in ("Club", "Home", "Used")}
    for name, text in texts.items():
        sets.new_set(home, name, text)
    from_home(finger, "Own cards", "Sets of cards", "Delete Club", "Delete Home")
    finger.tap("Recently deleted", "Restore Club", "Restore Home", "Back")
    assert "Use Club" in finger.names
    assert {path.stem: path.read_text() for path in set_files(home) if path.stem in texts} == texts


def test_a_reset_card_changes_places_with_the_figures_typed_since(finger, home):
    set_points(home, 1)
    from_home(finger, "Own cards", "Edit Great Gargant", "Reset", "Back", "Back")
    set_points(home, 2)
    for expected in (1, 2):
        from_home(finger, "Recently deleted", "Restore Great Gargant")
        assert points(home) == expected


@pytest.mark.parametrize("undo", ["Undo that", "Undo"])
def test_a_reset_that_was_undone_is_not_listed(finger, home, undo):
    set_points(home, 1)
    from_home(finger, "Own cards", "Edit Great Gargant", "Reset", undo)
    assert (restorable(finger), points(home)) == ([], 1)


def test_a_machine_in_use_is_deleted_only_after_a_warning_and_comes_back_whole(finger, store, home):
    army_with_own_machine(store)
    before = load_content(home).content
    from_home(finger, "Own cards", "Edit Big Stompa", "Delete")
    assert "Da Big Wunz" in finger.text
    finger.tap("Keep it")
    assert list_deletions(store) == []
    finger.tap("Delete", "Delete it anyway")
    from_home(finger, "Armies")
    assert "Look in Recently deleted" in finger.text
    finger.tap("Recently deleted", "Restore Big Stompa", "Back", "Da Big Wunz")
    assert type(finger.shell.current).__name__ == "BuilderScreen"
    assert load_content(home).content == before


@pytest.mark.parametrize(
    ("file", "machine", "verb"),
    [("copied-gargant.toml", "Mega Gargant", "Delete"), ("magazine-mount.toml", "Great Gargant", "Reset")],
)
def test_a_card_from_a_released_set_comes_back_as_it_was(finger, home, file, machine, verb):
    sets.new_set(home, "Old", (HERE / "version-1" / "sets" / file).read_text("utf-8"))
    before = load_content(home)
    from_home(finger, "Own cards", f"Edit {machine}", verb)
    from_home(finger, "Recently deleted")
    assert load_content(home) != before
    finger.tap(f"Restore {machine}")
    assert load_content(home) == before


def test_a_set_that_an_army_needs_is_reset_or_deleted_only_after_a_warning(finger, store, home):
    army_with_own_machine(store)
    from_home(finger, "Own cards", "Sets of cards", "Reset the whole set")
    assert "Da Big Wunz" in finger.text
    sets.new_set(home, "Club")
    from_home(finger, "Own cards", "Sets of cards", "Delete My cards")
    assert len(set_files(home)) == 2
    finger.tap("Delete it anyway")
    assert set_files(home) == [set_in_use(home)]


def test_a_scenario_does_not_overwrite_the_one_that_took_its_file(finger, store, home):
    scenario = load_scenarios().scenarios[0].scenario
    save_scenario(scenario.model_copy(update={"name": "Raid"}), home)
    copies.delete_scenario(store, load_scenarios(home).scenarios[-1])
    save_scenario(scenario.model_copy(update={"name": "RAID"}), home)
    finger.tap("Recently deleted", "Restore Raid")
    assert {each.scenario.name for each in load_scenarios(home).scenarios if each.players} == {"Raid", "RAID"}


def test_a_custom_card_that_the_first_release_forgot_comes_back_as_an_own_card(shell, finger, store):
    custom = Custom(name="Grot Tanks", points=50, models=[{"name": "Tank", "count": 3}])
    keep_copy(store, "custom card", custom.name, custom.model_dump_json().encode(), "")
    from_home(finger, "Recently deleted", "Restore Grot Tanks")
    assert custom_of(shell.content, custom.id) == custom
