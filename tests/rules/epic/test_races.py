"""Races come from the content, and a battle keeps only what it can reach."""

import ast
import re
from pathlib import Path

import pytest

import flagboss
from flagboss.content.load import load_content
from flagboss.exchange.army_text import read_army_text, write_army_text
from flagboss.exchange.text.reader import import_text
from flagboss.rules.epic.army import Army, Group, new_pick
from flagboss.rules.epic.battle.reach import content_for
from flagboss.rules.epic.battle.state import set_up
from flagboss.rules.epic.game import EPIC
from flagboss.rules.epic.legality import problems
from flagboss.sheets.epic.packs import army_pack

CARDS = """
[races.kin]
name = "Star Kin"
colour = "teal"
never_with = ["ork"]
company = "band"
support_cards = 1
free_cards = 1

[units.kin--walker]
name = "Walker"
race = "kin"
""" + "".join(
    f"""
[cards.kin--{name.lower().replace(" ", "-")}]
name = "{name}"
race = "kin"
kind = "{kind}"
points = 100
formations = [{{ name = "Walkers", models = {{ kin--walker = 3 }} }}]
"""
    for name, kind in [
        ("Host", "company"),
        ("Rhino Squadron", "support"),
        ("Seer", "special"),
        ("Idol", "free"),
    ]
)
PACKAGE = Path(flagboss.__file__).parent
GENERAL = ("rules/core", "rules/campaign", "rules/epic", "host", "sheets", "ui", "views")
THEIR_OWN = re.compile(r"races/|clan_wars|scenario|tour/|nodes/icons")
"""A race's own rules, a game and a mission that are about Orks, the tour's battle, and that game's icon."""


@pytest.fixture(scope="module")
def kin(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cards")
    (folder / "kin.toml").write_text(CARDS)
    loaded = load_content(folder)
    assert not loaded.problems
    return loaded.content


def army(content, text):
    return read_army_text(text.replace(";", "\n"), content)


def cards(content, text):
    return [pick.card for pick in army(content, text).picks()]


def words_in(path):
    """Its names and strings, without docstrings and imports."""
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    prose = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        if isinstance(node, ast.Constant) and node not in prose:
            yield str(node.value)
        elif isinstance(node, ast.Name | ast.Attribute | ast.FunctionDef | ast.ClassDef):
            yield getattr(node, "id", None) or getattr(node, "attr", None) or node.name


def test_no_general_rule_screen_sheet_or_theme_names_orks_or_squats():
    paths = (path for folder in GENERAL for path in (PACKAGE / folder).rglob("*.py"))
    general = [path for path in paths if not THEIR_OWN.search(path.relative_to(PACKAGE).as_posix())]
    named = re.compile(r"(?<![a-z])(ork|squat)[sz]?(?![a-z])", re.IGNORECASE)
    assert len(general) > 100
    assert [(path.name, word) for path in general for word in words_in(path) if named.search(word)] == []


def test_a_race_line_or_the_company_says_whose_card_a_name_is(kin):
    assert cards(kin, "Rhino Squadron") == ["rhino-squadron"]
    assert cards(kin, "Race: star kin; Rhino Squadron") == ["kin--rhino-squadron"]
    mixed = "Host; Rhino Squadron; Grand Battery; Rhino Squadron"
    assert cards(kin, mixed)[1::2] == ["kin--rhino-squadron", "rhino-squadron"]


def test_a_mixed_army_is_written_so_that_it_reads_back(kin):
    text = 'Race: Kin; Host; Race: Squats; Rhino Squadron; Race: Other; Custom formation "A"; Model: B'
    mixed = army(kin, text)
    again = read_army_text(write_army_text(mixed, kin), kin)
    assert list(again.picks()) == list(mixed.picks())
    assert "Race:" not in write_army_text(army(kin, "Goff Clan; Warboss"), kin)


def test_a_card_of_another_race_than_was_said_is_asked_about(kin):
    report = import_text("Race: Eldar\nRhino Squadron", kin).report
    told = [str(each) for reading in report.readings for each in (*reading.notes, *reading.questions)]
    assert "no Eldar cards here yet" in told[0] and "is a Squat card" in told[1]


@pytest.mark.parametrize(("word", "race"), [("Space Marine", "space-marine"), ("race Necron", "necron")])
def test_a_custom_card_of_any_race_reads_back(content, word, race):
    made = army(content, f'Custom formation "A": {word}; Model: B')
    again = read_army_text(write_army_text(made, content), content)
    assert [card.race for card in again.own.cards.values()] == [race]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Host; Rhino Squadron; Seer; Idol; Grand Battery; Colossus", []),
        ("Host; Goff Clan", ["Star Kin and Orks never fight in one army. Take out one or the other."]),
        ("Grand Battery; Seer", ["Seer is a Star Kin card, and cannot go with Grand Battery. Move it to a"]),
        ("Host; 2x Rhino Squadron", ["Host has 2 support cards and may have 1‡. Move 1 to another band"]),
        ("Host; 2x Idol", ["Host has 2 free cards"]),
    ],
)
def test_allies_and_structure_come_from_the_race(kin, text, expected):
    found = [str(each) for each in problems(kin, army(kin, text))]
    assert len(found) == len(expected) and all(map(str.startswith, found, expected)), found


def test_a_misspelt_race_is_a_mistake_but_one_that_has_gone_is_not(tmp_path):
    (tmp_path / "a.toml").write_text('[units.a]\nname = "A"\nrace = "Orks"')
    (tmp_path / "b.toml").write_text('[units.b]\nname = "B"\nrace = "necron"')
    loaded = load_content(tmp_path)
    assert len(loaded.problems) == 1 and "did you mean ork?" in loaded.problems[0]
    assert loaded.content.race(loaded.content.units["b"].race).name == "Necron"


def test_a_battle_stored_without_races_gets_the_shipped_ones(content):
    setup = set_up(content, army(content, "Grand Battery"), army(content, "Goff Clan"))
    battle = EPIC.opening(content.model_dump_json(exclude={"races"}), setup.model_dump_json())
    assert battle.colours == ("blue", "green") and battle.content.race("squat").hates == ("ork",)


def test_a_battle_keeps_its_own_cards_and_none_of_the_rest(kin):
    kept = content_for(kin, [army(kin, "Host"), army(kin, "Grand Battery")])
    assert {"kin--host", "grand-battery"} <= kept.cards.keys()
    assert not {"kin--seer", "goff-clan", "colossus"} & kept.cards.keys()
    assert list(kept.broken_references()) == []


def test_every_card_brings_all_that_it_refers_to(content):
    for card in content.cards.values():
        alone = Army(groups=(Group(picks=(new_pick(content, card.id),)),))
        kept = content_for(content, [alone])
        assert list(kept.broken_references()) == []
        assert army_pack(kept, alone).sections
