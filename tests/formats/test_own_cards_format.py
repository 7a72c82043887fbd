"""A set of own cards from each version of the format still opens whole."""

from pathlib import Path
from random import Random

import pytest

from flagboss.content.editing.sets import receive_set
from flagboss.content.load import load_content
from flagboss.exchange.army_text import read_army_text
from flagboss.rules.epic.army import missing_entries
from flagboss.rules.epic.autoplay.player import Autoplayer
from flagboss.rules.epic.game import unsaved_battle
from flagboss.store.armies import list_armies
from flagboss.store.sharing.receiving import compare, merge

VERSION_1 = Path(__file__).with_name("own-cards-1.toml")


@pytest.fixture
def cards(home):
    receive_set(home, VERSION_1)
    loaded = load_content(home)
    assert loaded.problems == ()
    return loaded.content


def test_version_1_keeps_its_figures_and_options(cards):
    gargant, warriors = cards.cards["great-gargant"], cards.cards["warrior-brotherhood"]
    assert cards.plays("netepic-shields")
    assert cards.figure("objectives") == 6
    assert (gargant.points, gargant.vp, gargant.source_of("vp")) == (425, 4, "player")
    assert (warriors.break_point, warriors.morale) == (15, None)


def test_version_1_keeps_its_tables(cards):
    slasher, foot = cards.datacards["slasher-gargant"], cards.tables["foot-damage"]
    assert (slasher.shields.kind, slasher.shields.number) == ("power", "D3+4")
    assert [(view.dice, view.bands[2]) for view in slasher.views] == [("2D10", ("7-14", "hull"))]
    assert (foot.dice, foot.row(2).text) == ("2D6", "The Grots cheer.")
    assert [[(e.do, e.n, e.table) for e in row.effects] for row in foot.rows] == [
        [],
        [("slow", 2, ""), ("no-charge", 1, "")],
        [("half-dice", 1, ""), ("roll", 1, "hull-damage")],
    ]


def test_version_1_keeps_its_new_machine(cards):
    titan = cards.datacards["wachter-titan"]
    (option,) = titan.mount("gun").options
    assert (cards.cards[titan.id].points, cards.units[titan.unit].close_assault) == (500, 12)
    assert (titan.shields.kind, titan.shields.number, titan.blast) == ("void", "4", "2D6")
    assert titan.view("front").grid == (("gun", "reactor", "gun"), ("leg", ".", "leg"))
    assert [(each.save, each.rear_save, each.leg) for each in titan.locations] == [
        (3, None, False),
        (1, 4, False),
        (2, None, True),
    ]
    assert (cards.weapons[option.weapon].save_modifier, option.points) == (-2, 50)
    assert cards.tables["wachter-gun"].row(1).effects[0].repair == 4


def test_version_1_comes_with_an_army_that_was_sent(store):
    merge(store, compare(store, VERSION_1.with_name("army-with-cards-1.flagboss"), {}), {})
    (army,), cards = list_armies(store), load_content(store.folder).content
    assert ([fit.datacard for fit in army.machines()], missing_entries(cards, army)) == (
        ["wachter-titan"],
        [],
    )
    assert cards.datacards["wachter-titan"].shields.number == "4"


@pytest.mark.parametrize("seed", range(3))
def test_version_1_is_fought_to_the_end(cards, seed):
    army = "Wächter Titan\nSlasher Gargant: Gatling Cannon, Gutbuster\nColossus"
    play = unsaved_battle(cards, read_army_text(army, cards), read_army_text(army, cards), Random(seed))
    Autoplayer(play, Random(seed), random_edits=0.1).fight()
    assert play.state.finished
    assert play.state.kills


def test_version_2_keeps_its_squares_and_effects(home):
    receive_set(home, VERSION_1.with_name("own-cards-2.toml"))
    cards = load_content(home).content
    slasher, rows = cards.datacards["slasher-gargant"], cards.tables["boiler-damage"].rows
    (front,) = slasher.views
    assert [slasher.save_at(front, row, 1) for row in (0, 1)] == [2, 4]
    assert slasher.location("right-magazine").beside == "right-arm"
    assert [(e.do, e.dice, e.location, e.until_fire_roll) for row in rows for e in row.effects] == [
        ("to-hit", "", "", True),
        ("fires", "D3", "", False),
        ("roll-at", "", "belly", False),
        ("explode", "3D6", "", False),
    ]
