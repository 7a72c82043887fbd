import json
from itertools import combinations

import pytest

from flagboss.cli.main import main
from flagboss.rules.campaign.fixtures import next_sides, rounds
from flagboss.rules.campaign.options import Options
from flagboss.rules.campaign.records import Campaign, Player
from tests.campaigns import SAMPLE, fought


def club(names, pairing="league"):
    return Campaign(
        name="Club", players=[Player(name=each) for each in names], options=Options(fixtures=pairing)
    )


def pairs(round_):
    return ["".join(each.players) for each in round_.fixtures]


@pytest.mark.parametrize("count", range(2, 10))
def test_everyone_meets_everyone_once_and_nobody_plays_twice_in_a_round(count):
    names = "ABCDEFGHI"[:count]
    planned = rounds(club(names), [])
    met = sorted(tuple(sorted(pair)) for each in planned for pair in pairs(each))
    assert met == list(combinations(names, 2))
    assert all(sorted("".join([*pairs(each), *each.byes])) == list(names) for each in planned)
    assert sorted(name for each in planned for name in each.byes) == (list(names) if count % 2 else [])


def test_a_result_ticks_its_fixture_off_whichever_side_each_player_took():
    played = [fought("d", 5, "A", 3)]
    assert [each.result for each in rounds(club("ABCD"), played)[0].fixtures] == [played[0], None]
    assert [side.title for side in next_sides(club("ABCD"), played)] == ["B", "C"]


def test_winners_meet_winners_and_the_bye_moves_on():
    campaign, played = club("ABCDE", "standing"), [fought("A", 1, "B", 9), fought("C", 5, "D", 3)]
    assert pairs(rounds(campaign, played[:1])[0]) == ["AB", "CD"]
    first, second = rounds(campaign, played)
    assert (first.byes, pairs(second), second.byes) == (["E"], ["BC", "DE"], ["A"])


def test_a_correction_moves_no_battle_that_was_played():
    played = [fought("A", 9, "B", 1), fought("C", 5, "D", 3), fought("B", 2, "C", 1)]
    assert pairs(rounds(club("ABCD", "standing"), played)[1]) == ["BC", "AD"]


def test_the_command_lists_the_rounds_and_writes_the_sheet(store, monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("FLAGBOSS_HOME", str(store.folder))
    main(["campaign", "import", "War", str(SAMPLE)])
    capsys.readouterr()
    assert main(["campaign", "fixtures", "War", "--json", "-o", str(tmp_path / "sheet.pdf")]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert all(each.keys() == {"round", "players", "played"} for each in listed)
    assert [each["played"] for each in listed if set(each["players"]) == {"Red", "Blue"}] == [True]
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")
    assert main(["campaign", "fixtures", "War"]) == 0
    assert "Round 1" in capsys.readouterr().out
