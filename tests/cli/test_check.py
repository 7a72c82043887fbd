import json

import pytest

from flagboss.cli.main import main
from flagboss.paths import bundled


def check(capsys, path, *options):
    status = main(["check", str(path), *options])
    return status, *capsys.readouterr()


@pytest.mark.parametrize("sample", ["waa-grimfang", "karag-dun-stronghold"])
def test_a_legal_army_exits_0_and_its_cards_add_up(capsys, sample):
    status, out, _ = check(capsys, bundled() / "resources" / "samples" / f"{sample}.txt", "--json")
    verdict = json.loads(out)
    assert (status, verdict["legal"], verdict["problems"], verdict["points"]) == (0, True, [], 4500)
    assert sum(card["points"] for card in verdict["cards"]) == 4500


def test_an_illegal_army_exits_1_with_its_problems(capsys, tmp_path):
    (tmp_path / "list").write_text('Limit: 500\nGoff Clan "Da \\u001b[2J Boyz"')
    status, out, _ = check(capsys, tmp_path / "list")
    assert status == 1
    assert "150 over its limit" in out
    assert "650†" in out
    assert "\x1b" not in out


def test_every_line_that_cannot_be_read_is_named_at_once(capsys, tmp_path):
    (tmp_path / "list").write_text("Warrior Brotherhood\n1 Cyclops\n3 Rapiers\nThunderer Detachmnt")
    status, _, error = check(capsys, tmp_path / "list")
    assert status == 2
    assert [line.partition(", ")[2] for line in error.splitlines()] == [
        "line 2: no card is called 'Cyclops'",
        "line 3: '3 Rapiers' may count models or cards; write 1x Rapier Battery for one card",
        "line 4: no card is called 'Thunderer Detachmnt'; the nearest is Thunderer Detachment",
    ]


def test_what_was_assumed_is_in_the_notes(capsys, tmp_path):
    (tmp_path / "list").write_text("Goff Clan\nBattlewagons x3")
    verdict = json.loads(check(capsys, tmp_path / "list", "--json")[1])
    assert verdict["points"] == 950
    assert "may count models or cards; it is read as 3 cards" in verdict["notes"][0]


def test_an_unknown_card_or_a_missing_file_exits_2_with_one_line(capsys, tmp_path):
    (tmp_path / "list").write_text("Goff Clan\nWarbus")
    for name, cause in (("list", "line 2: no card is called 'Warbus'"), ("gone", "No such file")):
        status, out, error = check(capsys, tmp_path / name, "--json")
        assert (status, out, error.count("\n")) == (2, "", 1)
        assert str(tmp_path / name) in error
        assert cause in error
