import json
from random import Random

import pytest

from flagboss.cli.main import main
from tests.rules.epic.odds.models import melee_in_icepool


@pytest.fixture
def odds(capsys):
    def ask(line):
        assert main(["odds", *line.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return ask


def test_heat(odds):
    chances = [odds(f"heat --turn {turn}") for turn in range(1, 6)]
    assert chances == [{"overheat": each} for each in ("0", "1/6", "5/8", "65/72", "425/432")]


def test_melee(odds):
    assert odds("melee --caf 0 --vs 0") == {"win": "575/1296", "draw": "73/648", "lose": "575/1296"}
    assert odds("melee --caf +2 --vs 3 --reroll 2")["win"] == "1883/3888"


@pytest.mark.parametrize("seed", range(15))
def test_melee_equals_icepool(odds, seed):
    dice = Random(seed)
    caf, versus, reroll, extra = (
        dice.randint(-3, 9),
        dice.randint(-3, 15),
        dice.randint(0, 2),
        dice.randint(0, 4),
    )
    found = odds(f"melee --caf {caf} --vs {versus} --reroll {reroll} --extra-dice {extra}")
    assert list(found.values()) == list(map(str, melee_in_icepool(caf, versus, reroll, extra)))


@pytest.mark.parametrize(
    ("options", "kill"),
    [
        ("--dice 4 --to-hit 4 --save-mod=-2 --save 3", "65/81"),
        ("--dice 8 --to-hit 4+ --save-mod=0 --save 1+", "0"),
        ("--dice 1 --to-hit 5 --save-mod=+1 --save none", "1/3"),
        ("--dice 1 --to-hit 5 --save-mod=-4 --save 4", "1/3"),
        ("--dice 100 --to-hit 7", "0"),
        ("--dice 0 --to-hit 2", "0"),
    ],
)
def test_shoot(odds, options, kill):
    assert odds(f"shoot {options}") == {"kill": kill}


def test_fires(odds):
    assert odds("fires great-gargant --fires 8 --turns 1") == {"destroyed": "1"}
    assert odds("fires Great-Gargant --fires 2 --turns 1") == {"destroyed": "3721/34992"}
    assert odds("fires mekboy-gargant --fires 1 --turns 1") == {"destroyed": "31/72"}
    assert odds("fires slasher-gargant --fires 0 --turns 9") == {"destroyed": "0"}
    assert odds("fires slasher-gargant --fires 9 --turns 0") == {"destroyed": "0"}


def test_the_odds_follow_the_players_own_cards(odds, home):
    home.mkdir()
    (home / "house.toml").write_text(
        "[core.overheat]\nvalue = 6\n[tables.great-gargant-fire]\ndice = '2D6'\nrows = ["
        "{range = '2-11', title = 'Burns'}, {range = '12+', title = 'Boom', effects = [{do = 'destroy'}]}]"
    )
    assert odds("heat --turn 1") == {"overheat": "1/6"}
    assert odds("fires great-gargant --fires 1 --turns 2") == {"destroyed": "71/1296"}


def test_plain_output_names_the_source_of_the_table(capsys):
    assert main(["odds", "fires", "great-gargant", "--fires", "2", "--turns", "1"]) == 0
    assert capsys.readouterr().out.endswith("(NetEpic’s Fire Table): 11% (3721/34992)\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("heat --turn 0", "--turn 0: the limit is 1 to 100"),
        ("melee --caf 0 --vs 0 --extra-dice 99", "the limit is 0 to 98"),
        ("shoot --dice 101 --to-hit 4", "the limit is 0 to 100"),
        ("shoot --dice 1 --to-hit four", "expected a score"),
        ("fires great-gargnt --fires 1 --turns 1", "did you mean great-gargant?"),
        ("fires colossus --fires 1 --turns 1", "has no Fire Table"),
        ("fires great-gargant --fires -1 --turns 1", "--fires -1"),
    ],
)
def test_bad_input_is_one_line(capsys, line, cause):
    assert main(["odds", *line.split()]) == 2
    out, err = capsys.readouterr()
    assert cause in err
    assert (out, err.count("\n")) == ("", 1)
