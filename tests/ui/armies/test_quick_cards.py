"""The quick form's cards are own cards, and the armies that use them are whole without the set."""

from contextlib import closing

import pytest

from flagboss.content.editing import sets
from flagboss.content.editing.draft import Draft
from flagboss.content.editing.machines import MachineDraft
from flagboss.content.load import load_content
from flagboss.content.loading.folder import set_in_use
from flagboss.exchange.army_text import read_army_text, write_army_text
from flagboss.rules.epic.army import army_points, missing_entries
from flagboss.rules.epic.army.muster import muster
from flagboss.store.armies import list_armies
from flagboss.store.database import OLD_CUSTOM_CARDS, Store
from flagboss.store.sharing.receiving import compare, merge
from flagboss.store.sharing.sending import send
from flagboss.ui.armies.library import ArmiesScreen
from flagboss.ui.armies.preview import arrival_of
from flagboss.ui.backups.screen import start_afresh
from flagboss.ui.cards.index import open_cards

GUARD = (
    'Army: Test\nCustom formation "Guard": company, points 600\nModel: 9x Guards\nWeapon: Rifle, to hit 5+'
)
TITAN = 'Army: Test\nCustom Titan "Warden": company, points 600\nModel: Warden\nWeapon: Gun, to hit 5+'


@pytest.fixture
def bring_in(shell, finger):
    """Imports an army, and opens it in the builder."""

    def bring_in(text):
        arrival_of(shell, read_army_text(text, shell.content), "").keep(shell)
        shell.push(ArmiesScreen(shell))
        finger.tap("Test")

    return bring_in


def in_the_set(store):
    return Draft(store.folder).own


def test_the_form_writes_a_company_of_detachments_into_own_cards(shell, finger, store, content):
    shell.push(ArmiesScreen(shell))
    finger.tap("New army", "Your own", "New formation")
    finger.type("Name", "Guard")
    finger.type("Model 1: How many", "6")
    finger.tap("Another detachment", "Another detachment")
    finger.type("Detachment 3", "Guard 1")
    assert "Two detachments are called 'Guard 1'" in finger.text
    finger.type("Detachment 3", "Command")
    finger.type("Model 3: How many", "2")
    finger.tap("Keep it")
    (army,) = list_armies(store)
    force = muster(content, army)
    assert [(each.name, len(each.models)) for each in force.formations] == [
        ("Guard 1", 6),
        ("Guard 2", 6),
        ("Command", 2),
    ]
    assert [len(card.members) for card in force.cards] == [14]
    assert sorted(section for section, _ in in_the_set(store)) == ["cards", "units"]
    assert read_army_text(write_army_text(army, content), content).own == army.own
    finger.tap("Guard", "Change its figures", "Take out detachment 2", "Keep it")
    (card,) = (entry for (section, _), entry in in_the_set(store).items() if section == "cards")
    assert [each["name"] for each in card["formations"]] == ["Guard 1", "Command"]
    open_cards(shell)
    finger.tap("Army cards")
    finger.type("Search", "Guard")
    assert "Edit Guard" in finger.names


@pytest.mark.parametrize(("text", "name"), [(GUARD, "Guard"), (TITAN, "Warden")])
def test_an_edit_in_full_reaches_the_army_and_outlasts_the_set(bring_in, finger, store, content, text, name):
    bring_in(text)
    finger.tap("Your own", f"Edit {name}")
    finger.type("Points", "650")
    finger.tap("Back")
    assert "650" in finger.text
    edited = load_content(store.folder).content
    assert army_points(edited, read_army_text(text, edited)) == 600
    sets.new_set(store.folder, "Empty")
    (army,), empty = list_armies(store), load_content(store.folder).content
    assert (missing_entries(empty, army), army_points(empty, army)) == ([], 650)
    assert army_points(content, read_army_text(write_army_text(army, empty), content)) == 650


@pytest.mark.parametrize(("text", "name"), [(GUARD, "Guard"), (TITAN, "Warden")])
def test_deleting_one_takes_its_parts_and_leaves_its_army_whole(bring_in, shell, finger, store, text, name):
    bring_in(text)
    whole = in_the_set(store)
    finger.tap("Your own", f"Edit {name}", "Delete")
    assert in_the_set(store) == {}
    assert army_points(shell.content, list_armies(store)[0]) == 600
    finger.tap("Undo that")
    assert in_the_set(store) == whole


def test_a_card_that_has_outgrown_the_form_opens_in_the_editor(bring_in, shell, finger, store, content):
    bring_in(GUARD)
    draft = Draft(store.folder)
    (rifle,) = (key for key in draft.own if key[0] == "weapons")
    draft.change(*rifle, {"ignores_cover": True})
    draft.save()
    shell.content = draft.content
    finger.tap("Back", "Test", "Guard", "Change its figures")
    finger.tap("Data sheet: Guards")
    assert "Rifle" in finger.text
    text = write_army_text(list_armies(store)[0], shell.content)
    assert "more than text can hold" in text
    assert read_army_text(text, shell.content).own.weapons[rifle[1]].ignores_cover
    assert army_points(content, read_army_text(text, content)) == 600


def test_a_sent_army_brings_its_titan_with_the_template_still_marked_stand_in(bring_in, store, tmp_path):
    bring_in(TITAN)
    (army,) = list_armies(store)
    send(store, "army", army.id, path := tmp_path / "army.flagboss")
    with closing(Store(tmp_path / "other")) as other:
        merge(other, compare(other, path, {}), {})
    theirs = load_content(other.folder).content.players_part(army.own.entries())
    assert theirs == army.own
    assert [each.source_of("views") for each in theirs.datacards.values()] == ["stand-in"]


def test_changing_one_view_of_a_titan_leaves_the_others_marked_stand_in(bring_in, store):
    bring_in(TITAN)
    (card_id,), draft = list_armies(store)[0].own.cards, Draft(store.folder)
    MachineDraft(draft, card_id).change_part("views", "front", rows=["head hull"])
    assert [view.source for view in draft.content.datacards[card_id].views] == ["player", *["stand-in"] * 3]


def test_a_set_with_a_mistake_is_left_alone_and_the_army_keeps_the_card(shell, finger, store, content):
    sets.write_set(path := set_in_use(store.folder), b"[oops")
    shell.push(ArmiesScreen(shell))
    finger.tap("New army", "Your own", "New formation")
    finger.type("Name", "Guard")
    finger.tap("Keep it")
    assert "Kept in the army, but not in Own cards" in finger.text
    assert path.read_bytes() == b"[oops"
    assert [card.name for card in list_armies(store)[0].own.cards.values()] == ["Guard"]


def test_cards_in_the_old_setting_move_across_after_a_restore(shell, store):
    shell.push(ArmiesScreen(shell))
    store.set_setting(OLD_CUSTOM_CARDS, '[{"name": "Grot Tanks", "models": [{"name": "Tank"}]}]')
    start_afresh(shell, "Restored.")
    assert "Grot Tanks" in [card.name for card in shell.content.cards.values()]
    assert not store.setting(OLD_CUSTOM_CARDS)
