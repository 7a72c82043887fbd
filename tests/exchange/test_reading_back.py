"""An export reads back, or says that it will not."""

from datetime import date

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from flagboss.errors import BadInput
from flagboss.exchange.results.export import save_csv, save_xlsx
from flagboss.exchange.results.reader import read_results
from flagboss.exchange.results.teams import known_players, read_team, write_team
from flagboss.rules.campaign.records import Campaign, Detail, Fighter, Kill, Result, Side

WAR = Campaign(name="War")


def battle(first, second, when=date(2026, 3, 1)):
    return Result(date=when, sides=(Side(players=first, vp=1), Side(players=second, vp=2)), winner=0)


def save(path, results, detail=None):
    if path.suffix == ".csv":
        return save_csv(path, results)
    return save_xlsx(path, WAR, [(each, detail or Detail()) for each in results])


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("known", [(), ("Red + Green", "Red", "Green")])
def test_a_player_whose_name_is_like_a_team_stays_one_player(tmp_path, suffix, known):
    results = [
        battle(("Red + Green",), ("Red", "Green")),
        battle(("Red", "Green"), ("Red + Green", '"Blue"')),
        battle(("Red & Green",), ("Red",)),
        battle(("Green",), ("Red",)),
    ]
    path = tmp_path / f"war.{suffix}"
    assert save(path, results, Detail(kills=(Kill(side=1, what="Bikes"),))) == ""
    found = read_results(path, players=known)
    assert [(each.sides, each.winner) for each in found.results] == [(each.sides, 0) for each in results]
    assert found.notes == [] and all(each.kills[0].side == 1 for each in found.details.values())


NAMES = st.text('ab+&" ', min_size=1, max_size=6).map(lambda text: " ".join(text.split())).filter(bool)


@settings(max_examples=300, derandomize=True)
@example(["a +", "b"])
@given(st.lists(NAMES, min_size=1, max_size=3))
def test_any_team_reads_back(players):
    text = write_team(players)
    assert read_team(text, known_players([text, "a", "b"], ())) == players


def test_a_workbook_too_large_to_import_is_saved_and_says_so(tmp_path):
    units = tuple(Fighter(id=str(n), side=0, name="Boyz", state=f"{n}" + "x" * 30_000) for n in range(720))
    warning = save(path := tmp_path / "war.xlsx", [battle(("Red",), ("Blue",))], Detail(fighters=units))
    assert "will not import again" in warning and "20 MB" in warning
    with pytest.raises(BadInput, match="20 MB"):
        read_results(path)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (battle(("Red",), ()), "Player 2 is missing"),
        (battle(("Red",), ("Blue",), date(1960, 1, 1)), "not a date"),
    ],
)
def test_any_other_battle_that_an_import_refuses_is_named(tmp_path, suffix, result, cause):
    path = tmp_path / f"war.{suffix}"
    assert cause in save(path, [result])
    with pytest.raises(BadInput, match=cause):
        read_results(path)
