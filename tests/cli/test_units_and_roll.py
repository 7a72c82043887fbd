import json

import pytest

from flagboss.cli.main import main


def run(capsys, *args):
    status = main(args)
    return status, *capsys.readouterr()


def test_units_gives_figures_as_printed(capsys):
    units = {unit["name"]: unit for unit in json.loads(run(capsys, "units", "--json")[1])}
    goffs = units["Goffs"]
    assert (goffs["move"], goffs["save"], goffs["caf"]) == ("10cm", "None", "+3")
    figures = [goffs["weapons"][0][key] for key in ("name", "range", "dice", "to_hit", "save_mod")]
    assert figures == ["Bolter", "25cm", "1", "5+", "-1"]
    assert len(units["Colossus"]["weapons"]) == 5
    assert "Gutbuster: Ball" in [weapon["name"] for weapon in units["Great Gargant"]["weapons"]]


def test_units_marks_figures_that_are_not_the_rulebooks(capsys):
    assert "Great Gargant: move 10cm (15cm charge)†" in run(capsys, "units")[1]


def test_roll_looks_up_the_dice_given(capsys):
    found = json.loads(run(capsys, "roll", "pulsa-rokkit", "--dice", "3", "--json")[1])
    assert (found["total"], found["row"], found["source"]) == (3, "2-5", "rulebook")


def test_roll_adds_its_plus(capsys):
    assert "Squashed" in run(capsys, "roll", "traktor-kannon", "--dice", "5", "--plus", "1")[1]


def test_every_listed_table_can_be_rolled(capsys):
    ids = [table["id"] for table in json.loads(run(capsys, "roll", "--list", "--json")[1])]
    assert {"mad-boyz", "overlord-hit", "pulsa-rokkit", "traktor-kannon"} <= set(ids)
    assert all(json.loads(run(capsys, "roll", each, "--json")[1])["title"] for each in ids)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["mad-boys"], "did you mean mad-boyz"),
        (["mad-boyz", "--dice", "3"], "takes 2 dice"),
        (["mad-boyz", "--dice", "3,7"], "'7' is not a face"),
        (["mad-boyz", "--dice", "a,²"], "'a' is not a face"),
        ([], "name a table"),
    ],
)
def test_roll_refuses_in_one_line(capsys, args, cause):
    status, out, error = run(capsys, "roll", *args)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error
