"""A program written against the public API of docs/architecture.md, with every argument given by name."""

import json

import pytest

from flagboss.cli.main import main
from flagboss.content.load import load_content
from flagboss.errors import BadInput
from flagboss.exchange.army_text import read_army_text, write_army_text
from flagboss.exchange.files import read_army_file
from flagboss.rules.epic.army import Army, army_points
from flagboss.rules.epic.legality import problems

TEXT = 'Army: Da Lads\nLimit: 2000\n\nGoff Clan\n  Great Gargant "Stompy": Gatling Cannon\n'


def test_content_loads_with_or_without_a_data_folder(tmp_path):
    (tmp_path / "mine.toml").write_text("[cards.great-gargant]\npoints = 425\n")
    (tmp_path / "typo.toml").write_text("[cards.great-gargant]\npionts = 1\n")
    shipped, own = load_content(), load_content(data_folder=tmp_path)
    assert (shipped.problems, shipped.content.cards["great-gargant"].points) == ((), 400)
    assert own.content.cards["great-gargant"].points == 425
    assert ["typo.toml" in each for each in own.problems] == [True]


def test_an_army_is_read_priced_judged_and_written(content):
    army = read_army_text(text=TEXT, content=content, where="a list")
    assert (type(army), army.name, army.limit) == (Army, "Da Lads", 2000)
    assert [pick.card for pick in army.picks()] == ["goff-clan", "great-gargant"]
    assert [(fit.name, fit.weapons) for fit in army.machines()] == [
        ("Stompy", {"right-arm": "gatling-cannon"})
    ]
    assert army_points(content=content, army=army) == 1125
    assert problems(content=content, army=army) == []
    assert write_army_text(army=army, content=content) == TEXT
    assert Army.model_validate_json(army.model_dump_json()) == army


def test_an_army_is_made_from_its_fields(content):
    groups = read_army_text(TEXT, content).groups
    army = Army(id="a", name="Too dear", limit=100, groups=groups, own=Army().own, successor_to="")
    (problem,) = problems(content, army)
    assert (problem.rule, problem.group, problem.card) == ("points-limit", None, None)
    assert str(problem) == f"{problem.text} {problem.fix}"


def test_a_file_is_read_with_a_report(content, tmp_path):
    (path := tmp_path / "army.txt").write_text(TEXT)
    imported = read_army_file(path=path, content=content)
    report = imported.report
    assert (imported.army.name, report.format, report.stated_points) == ("Da Lads", "army text", None)
    assert (report.entries, report.notes, report.clean, report.lines()) == ((), (), True, [])


def test_bad_input_names_its_place(content, tmp_path):
    with pytest.raises(BadInput, match=r"a list.*line 2"):
        read_army_text("Goff Clan\nXyzzy Plugh", content, where="a list")
    with pytest.raises(BadInput, match=r"lost\.txt"):
        read_army_file(tmp_path / "lost.txt", content)


def test_a_command_returns_its_exit_status(tmp_path, capsys):
    (path := tmp_path / "army.txt").write_text(TEXT)
    assert main(argv=["check", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out).items() >= {"points": 1125, "legal": True}.items()
    assert main(["check", str(tmp_path / "lost.txt")]) == 2
