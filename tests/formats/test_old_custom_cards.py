"""The first release kept the quick form's cards in a setting. Its database is custom-cards-1.db.gz."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from flagboss.content.editing import sets
from flagboss.content.load import load_content
from flagboss.content.loading.folder import set_in_use
from flagboss.exchange.army_text import read_army_text, write_army_text
from flagboss.rules.epic.army import army_points
from flagboss.rules.epic.army.muster import Force, muster
from flagboss.store.armies import list_armies
from flagboss.store.battles import list_battles
from flagboss.store.database import OLD_CUSTOM_CARDS
from flagboss.store.opening import open_or_start_again
from tests.formats.generate import HERE
from tests.tablet import reopen


@pytest.fixture
def old(home):
    home.mkdir()
    (home / "flagboss.db").write_bytes(gzip.decompress((HERE / "custom-cards-1.db.gz").read_bytes()))
    return home


def own_cards(folder):
    return sorted(
        card.name for card in load_content(folder).content.cards.values() if card.source == "player"
    )


def test_they_move_into_own_cards_once(old):
    open_or_start_again(old).close()
    assert own_cards(old) == ["Grot Tanks", "Line Company", "Warden"]
    sets.empty_set(set_in_use(old))
    open_or_start_again(old).close()
    assert own_cards(old) == []


def test_their_army_and_battle_are_as_they_were(old, content):
    with closing(open_or_start_again(old)) as store:
        (army,), (battle,) = list_armies(store), list_battles(store)
        force = reopen(store, battle.id).state.setup.forces[0]
    for cards in (content, load_content(old).content):
        assert army_points(cards, army) == 1500
        assert muster(cards, army).model_dump() == force.model_dump(include=set(Force.model_fields))
        assert cards.plus(army.own).players_part(army.own.entries()) == army.own
        assert read_army_text(write_army_text(army, cards), cards).own == army.own


def test_the_set_gains_nothing_if_the_setting_cannot_be_removed(old):
    with closing(sqlite3.connect(old / "flagboss.db")) as file:
        file.execute("CREATE TRIGGER fault BEFORE DELETE ON setting BEGIN SELECT RAISE(ABORT, 'full'); END")
    with closing(open_or_start_again(old)) as store:
        assert "Grot Tanks" in store.setting(OLD_CUSTOM_CARDS)
    assert own_cards(old) == []


def test_they_wait_while_the_set_has_a_mistake(old):
    sets.write_set(path := set_in_use(old), b"[oops")
    open_or_start_again(old).close()
    assert path.read_bytes() == b"[oops"
    path.unlink()
    open_or_start_again(old).close()
    assert len(own_cards(old)) == 3
