"""Battles and sets of own cards that were made with the first release's Gargants keep their meaning."""

import gzip
import json
from contextlib import closing
from random import Random

import pytest

from flagboss.content.editing.draft import Draft
from flagboss.content.editing.sets import receive_set, share_set
from flagboss.content.load import load_content
from flagboss.exchange.army_text import read_army_text
from flagboss.rules.epic.autoplay.player import Autoplayer
from flagboss.rules.epic.game import unsaved_battle
from flagboss.store.battles import list_battles
from flagboss.store.database import Store
from tests.formats.generate import HERE
from tests.tablet import reopen

SAMPLES = HERE / "version-1"
SETS = sorted(path.stem for path in (SAMPLES / "sets").glob("*.toml"))
SQUARES = json.loads((SAMPLES / "sets" / "squares.json").read_bytes())
"""Each square's location and save, as the first release showed them."""


@pytest.fixture
def stopped(home):
    """The battles that were stopped in mid-roll, by the Ork army's name."""
    home.mkdir()
    (home / "flagboss.db").write_bytes(gzip.decompress((SAMPLES / "mid-roll.db.gz").read_bytes()))
    with closing(Store(home)) as store:
        yield {each.summary["sides"][0]: reopen(store, each.id) for each in list_battles(store)}


def gargant(play):
    return next(play.state.machines)


def cards_with(home, name):
    receive_set(home, SAMPLES / "sets" / f"{name}.toml")
    loaded = load_content(home)
    assert loaded.problems == ()
    return loaded.content


def squares_of(card):
    def square(view, row, column):
        location = view.at(row, column)
        return f"{location}:{card.save_at(view, row, column)}" if location != "." else "."

    def rows(view):
        return [" ".join(square(view, n, m) for m in range(len(row))) for n, row in enumerate(view.grid)]

    return {view.id: rows(view) for view in card.views}


def test_a_damage_roll_goes_on_by_its_own_table(stopped):
    play = stopped["Damage roll"]
    assert (play.request.title, gargant(play).fires) == ("Magazine damage (D6+1)", 1)
    play.answer(1)
    assert (play.request, gargant(play).fires, gargant(play).bonus("magazine")) == (None, 1, 2)


def test_a_fire_table_roll_in_a_volley_goes_on_to_the_next_hit(stopped):
    play = stopped["Fire Table"]
    assert play.request.title == "Fire Table for Great Gargant, 2 fires (D6+1)"
    play.answer(1)
    assert (gargant(play).fires, play.request.title) == (1, "Aim dice for hit 2 of 2")


def test_an_end_phase_fire_roll_goes_on_by_its_own_table(stopped):
    play = stopped["End phase fires"]
    play.answer(6)
    assert (gargant(play).destroyed, play.request) == (True, None)


@pytest.mark.parametrize("name", SQUARES)
def test_a_set_keeps_every_square_and_save(home, name):
    cards = cards_with(home, name)
    assert {card: squares_of(cards.datacards[card]) for card in SQUARES[name]} == SQUARES[name]


def test_a_set_keeps_its_one_table(home):
    rows = cards_with(home, "one-table").tables["magazine-damage"].rows
    assert [(row.range, [(each.do, each.n) for each in row.effects]) for row in rows] == [
        ("1-4", [("bonus", 1)]),
        ("5+", [("fires", 3), ("roll", 1)]),
    ]


@pytest.mark.parametrize("name", SETS)
def test_a_set_is_fought_to_the_end(home, name):
    cards = cards_with(home, name)
    army = "Great Gargant: Gatling Cannon, Gutbuster\nSlasher Gargant: Deth Kanon\n"
    army += "Mega Gargant: Gatling Cannon" if "mega-gargant" in cards.datacards else "Mekboy Gargant"
    play = unsaved_battle(cards, read_army_text(army, cards), read_army_text(army, cards), Random(1))
    Autoplayer(play, Random(1), 0.1).fight()
    assert play.state.finished


def test_a_set_that_leans_on_the_invented_squares_says_that_they_are_stand_ins(home):
    card = cards_with(home, "saves-only").datacards["great-gargant"]
    assert (card.source_of("views"), card.source_of("locations")) == ("stand-in", "player")


@pytest.mark.parametrize("name", SQUARES)
def test_a_set_keeps_its_squares_once_it_is_edited_and_shared(home, tmp_path, name):
    cards_with(home, name)
    (home / "house.toml").write_text("[core.overheat]\nvalue = 9")
    draft = Draft(home)
    draft.change("cards", "great-gargant", {"points": 425})
    draft.save()
    assert "version = 2" in draft.path.read_text("utf-8")
    share_set(home, tmp_path / "shared.toml")
    receive_set(tmp_path / "friend", tmp_path / "shared.toml")
    for folder in (home, tmp_path / "friend"):
        cards = load_content(folder).content
        assert {card: squares_of(cards.datacards[card]) for card in SQUARES[name]} == SQUARES[name]


def test_a_file_of_saves_and_a_file_of_squares_still_add_up(home):
    home.mkdir()
    (home / "saves.toml").write_bytes((SAMPLES / "sets" / "saves-only.toml").read_bytes())
    saves = load_content(home).content.datacards["great-gargant"].locations
    view = "[[datacards.great-gargant.views]]\nid = 'front'\nname = 'Front'\nrows = ['hull magazine']"
    (home / "squares.toml").write_text(view)
    card = load_content(home).content.datacards["great-gargant"]
    assert (card.locations, card.view("front").grid) == (saves, (("hull", "magazine"),))
