import json

import pytest

from flagboss.cli.main import main
from flagboss.content.old_world import load_glossary, load_monsters
from flagboss.rules.core.scatter import MISFIRE
from flagboss.rules.old_world.game import OLD_WORLD, moves
from flagboss.rules.skirmish.results import detail
from flagboss.rules.skirmish.state import Pick
from tests.games.skirmish import Table, sides


@pytest.fixture
def table():
    giants = [Pick(card=card, figures={"Strength": 6}) for card in ("giant", "bonegrinder-giant")]
    setup = sides(giants, ["hell-pit-abomination", "doomwheel", "rat-ogres"])
    return Table(OLD_WORLD, load_monsters(), setup, moves)


@pytest.mark.parametrize(
    ("name", "button", "answers", "told"),
    [
        ("Giant", "Giant Attacks", [1, 3], ["’Eadbutt", "4 wounds", "no armour or Regeneration"]),
        ("Giant", "Giant Attacks", [2], ["Belly Flop", '3" blast', "Strength 6‡ hit at AP −2"]),
        ("Giant", "Giant Attacks", [3, 1], ["Mighty Swing", "2 attacks at Strength 7‡ and AP −2"]),
        ("Giant", "Giant Attacks", [4, 6], ["Mighty Swing", "7 attacks"]),
        ("Giant", "Giant Attacks", [5, "yes", 4], ["Thump", "multiplied to 4"]),
        ("Giant", "Giant Attacks", [5, "no"], ["Thump", "No harm"]),
        ("Giant", "Giant Attacks", [6, 2], ["Jump", "3 hits at Strength 6‡, with no armour save"]),
        ("Bone", "Little Things", [2], ["Crush Underfoot", '5" blast', "Strength 6‡ hit at AP −3"]),
        ("Bone", "Little Things", [3, 4], ["Grind its Bones", "Remove 4 models"]),
        ("Bone", "Little Things", [5], ["Vomit", "Strength 5 hit at AP −2"]),
        ("Bone", "Big Things", [1], ["Crush Underfoot"]),
        ("Bone", "Big Things", [4], ["Vomit"]),
        ("Bone", "Big Things", [6, 3], ["Mighty Swing", "4 hits at Strength 7‡ and AP −2"]),
        ("Bone", "Bigger Things", [1, "yes", 6], ["Wallop", "multiplied to 6"]),
        ("Bone", "Bigger Things", [3, 1], ["Mighty Swing", "2 hits"]),
        ("Bone", "Bigger Things", [6, 1], ["’Eadbutt", "2 wounds"]),
        ("Hell", "Feed", ["yes", 3], ["loses 3, with no armour save"]),
        ("Hell", "Feed", ["no"], ["No harm"]),
        ("Hell", "Avalanche of Flesh", [], ['3" blast', "Strength 6* hit at AP −2"]),
        ("Doomwheel", "Crushing Bulk", ["failed"], ["Disrupted"]),
        ("Doomwheel", "Crushing Bulk", ["passed"], ["keeps its ranks"]),
        ("Rat", "Safe From Harm", [7, 2], ["5 hits on Rat Ogres and 2 hits on Packmasters"]),
        ("Rat", "Safe From Harm", [1, 4], ["1 hit on Rat Ogres"]),
        ("Rat", "Safe From Harm", [1, 5], ["1 hit on Packmasters"]),
        ("Giant", "Pick Up And…", ["failed", 4, "passed", 6, "failed", 3], ["2 models picked up"]),
        ("Giant", "Pick Up And…", ["passed", 1], ["no models picked up"]),
        ("Giant", "Pick Up And…", ["failed", 5, "last"], ["2 models picked up"]),
    ],
)
def test_dice_in_and_the_result_out(table, name, button, answers, told):
    table.tap(name, button, *answers)
    assert table.asking is None
    assert [words for words in told if words not in table.story] == []


@pytest.mark.parametrize(
    ("name", "button", "roll", "strength"),
    [("Giant", "Giant Attacks", 5, 10), ("Bone", "Bigger Things", 2, 9)],
)
def test_a_two_handed_blow_gives_its_strength_before_the_players_roll(table, name, button, roll, strength):
    table.tap(name, button, roll)
    assert f"Strength {strength}‡ and AP −4" in table.asking


@pytest.mark.parametrize(("roll", "rats"), [(1, False), (3, False), (4, True), (5, True)])
def test_too_horrible_to_die_may_leave_rats(table, roll, rats):
    table.hurt("Hell", 6, roll)
    assert ("Rat Swarm" in table.lines[-2], table.lines[-1]) == (rats, "Hell Pit Abomination is destroyed")
    assert not table.buttons("Hell")


def test_the_abomination_rises_only_once(table):
    table.hurt("Hell", 5)
    assert table.asking is None
    table.hurt("Hell", 1, 6, 2)
    assert table["Hell"].left == 2
    assert not detail(table.battle).kills
    table.hurt("Hell", 2)
    assert (table.asking, table["Hell"].left) == (None, 0)


def test_a_skipped_death_roll_stays_due(table):
    table.hurt("Hell", 6)
    table.play.skip()
    assert table.buttons("Hell")["Too Horrible To Die"].due
    table.tap("Hell", "Too Horrible To Die", 6, 3)
    assert table["Hell"].left == 3


def test_a_wound_given_back_spares_the_death_roll(table):
    table.hurt("Hell", 6)
    table.hurt("Hell", -1, 1)
    table.hurt("Hell", 1)
    assert table.asking == "Too Horrible To Die"


def test_zzzzap_scatters_each_blast_and_a_misfire_costs_a_wound(table):
    table.tap("Doomwheel", "Zzzzap!", 3, "arrow", 4, 8, "arrow", 1, MISFIRE, "hit", 2)
    first, misfire, _, last = table.lines[-4:]
    assert 'moves 4" along the arrow' in first
    assert "Strength 8 hit at AP −2" in first
    assert "Blast 2 misfires" in misfire
    assert "stays put" in last
    assert (table["Doomwheel"].lost, table.asking) == (1, None)


def test_rat_ogres_fall_a_whole_model_at_a_time(table):
    table.hurt("Rat", 7)
    assert [(kill.count, kill.fatal) for kill in detail(table.battle).kills] == [(2, False)]


def test_a_bare_name_has_no_text():
    glossary = load_glossary()
    told = {rule.name.casefold() for rule in (*glossary.rules.values(), *glossary.weapons.values())}
    assert {"Fear", "Timmm-berrr!"} <= set(glossary.bare_names)
    assert not told & {name.casefold() for name in glossary.bare_names}


def test_the_command_lists_and_rolls_the_tables(capsys):
    main(["roll", "--list", "--json"])
    assert set(load_monsters().tables) <= {each["id"] for each in json.loads(capsys.readouterr().out)}
    main(["roll", "giant-attacks", "--dice", "4", "--json"])
    found = json.loads(capsys.readouterr().out)
    assert (found["row"], found["title"], found["source"]) == ("3-4", "Mighty Swing", "rulebook")
