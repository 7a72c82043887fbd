"""A player's own scenarios, the briefing on paper, and the command."""

import json
import subprocess
import sys

import pytest

from flagboss.cli.main import main
from flagboss.content.load import load_content
from flagboss.content.scenarios.files import (
    from_settings,
    load_scenarios,
    read_scenario,
    save_scenario,
    settings_of,
)
from flagboss.sheets.layout.paper import A4, LETTER
from flagboss.sheets.scenarios.page import briefing_page
from tests.sheets.pages import faults, pages_of, pdf_text, words


def write(home, text):
    (home / "scenarios").mkdir(parents=True, exist_ok=True)
    (path := home / "scenarios" / "mine.toml").write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "name: missing"),
        ("name = ", "line 1: invalid value"),
        ('name = " "', "name: cannot be empty"),
        ('name = "A"\nobjectives = 3', "objectives: must be a section"),
        ('name = "A"\n[reserves]\narive_on = 3', "reserves.arive_on: not a known setting"),
        ('name = "A"\n[reserves]\narrive_on = 7', "reserves.arrive_on: must be less than or equal to 6"),
        ('name = "A"\n[reserves]\nfrom_turn = 5', "reserves: they cannot all be in by turn 4"),
        ('name = "A"\n[objectives]\nnumber = "D3+2x"', "objectives.number: 'D3+2x' is not a number"),
        ('name = "A"\n[objectives]\nnumber = "D6-1"', "between 1 and 20"),
        ('name = "A"\n[objectives]\nfrom_edge = 24', "nowhere is more than 24 from every edge"),
        ('name = "A"\n[deployment]\ngap = 24', "deployment: a gap of 24 leaves no room"),
        ('name = "A"\n[victory]\nby = "objectives"', "won by objectives, and has none"),
        ('name = "A"\n[[orders]]\nname = "B"\ngiven_by = "me"', "orders.1.given_by: must be 'first'"),
        ("name = " + "[" * 5000, "limit of 50 deep"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_in_a_line_and_the_other_scenarios_still_load(home, text, cause):
    path = write(home, text)
    shelf = load_scenarios(home)
    (problem,) = shelf.problems
    assert problem.startswith(f"{path}: ")
    assert cause in problem
    assert [each.scenario.name for each in shelf.scenarios] == ["Up and At ’Em"]


def test_a_scenario_is_not_mistaken_for_a_card(home):
    write(home, 'name = "A"\n[objectives]\nnumber = 4')
    assert load_content(home).problems == ()
    assert load_scenarios(home).scenarios[-1].scenario.objectives.dice.highest == 4


def test_a_copy_says_the_same_and_its_figures_are_the_players(home, mission):
    first, second = save_scenario(mission, home), save_scenario(mission, home)
    assert first != second
    copy = read_scenario(second)
    assert settings_of(copy) == settings_of(mission)
    assert (mission.reserves.mark("arrive_on"), mission.reserves.mark("hq")) == ("*", "")
    assert copy.reserves.mark("hq") == "‡"


def test_saving_over_a_file_keeps_its_comments(home):
    path = write(home, '# For Sundays\nname = "A"\n[length]\nturns = 4  # till tea\n[reserves]\n')
    changed = from_settings({"name": "B", "length": {"turns": 6}, "orders": [{"name": "Charge"}]})
    save_scenario(changed, home, path)
    assert read_scenario(path) == changed
    assert "# For Sundays" in path.read_text()
    assert "# till tea" in path.read_text()


@pytest.mark.parametrize("paper", [A4, LETTER], ids=lambda paper: paper.name)
@pytest.mark.parametrize("layout", ["long-edges", "short-edges", "corners"])
def test_the_briefing_is_one_clean_page(mission, paper, layout):
    table = mission.deployment.model_copy(update={"layout": layout})
    (page,) = pages_of(briefing_page(mission.model_copy(update={"deployment": table})), paper)
    assert not faults(page)
    for expected in ("Area A", "9″", "D3+2", "1 HQ and 2 Troops", "on a 6*", "Night Fighting", "Turn 7"):
        assert expected in words(page)


def test_the_longest_briefing_runs_on_and_loses_nothing():
    rules = [{"name": f"<b>Rule {n}</b>", "text": "word " * 118 + f"end{n}"} for n in range(16)]
    scenario = from_settings(
        {"name": "W" * 200, "orders": rules[:8], "reminders": rules[8:], "length": {"turns": 30}}
    )
    pages = pages_of(briefing_page(scenario))
    assert not [fault for page in pages for fault in faults(page)]
    assert all(f"end{n}" in words(*pages) and f"<b>Rule {n}</b>" in words(*pages) for n in range(16))


def test_the_command_lists_checks_and_prints(home, tmp_path, capsys):
    path = write(home, 'name = "Mine"')
    assert main(["scenario", "--json"]) == 0
    assert [each["id"] for each in json.loads(capsys.readouterr().out)] == ["up-and-at-em", "mine"]
    assert main(["scenario", "mine", "-o", str(tmp_path / "mine.pdf")]) == 0
    assert "Mine" in pdf_text(tmp_path / "mine.pdf")[0]
    assert main(["scenario", str(write(home, "nmae = 1"))]) == 2
    assert capsys.readouterr().err == f"flagboss: {path}: nmae: not a known setting\n"


def test_a_battle_with_no_scenario_imports_none_of_their_screens_sheets_or_files():
    code = (
        "import sys, flagboss.ui.app, flagboss.ui.battles, flagboss.ui.home;"
        "print([name for name in sys.modules if 'scenario' in name"
        " and not name.startswith('flagboss.rules.') and not name.endswith(('scenarios', '.model'))])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
