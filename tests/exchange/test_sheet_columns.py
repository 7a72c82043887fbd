"""Result sheets with headings and winners of their own."""

from datetime import date
from pathlib import Path

import pytest

from flagboss.errors import BadInput
from flagboss.exchange.results.answers import MOST_REMEMBERED, Answers, Layout, load_layouts, with_layouts
from flagboss.exchange.results.reader import NoDate, read_results
from flagboss.exchange.results.tables import UnclearColumns
from flagboss.exchange.results.winners import UnknownWinner
from tests.exchange.test_results import workbook

AS_TYPED = Path(__file__).with_name("as_typed")
MARCH = date(2026, 3, 1)
SCORED, UNSCORED = "Ann won, 40–25", "Ann won, 0–0"


@pytest.fixture
def read(tmp_path):
    def read(data, **answers):
        (path := tmp_path / "results").write_bytes(data.encode() if isinstance(data, str) else data)
        return read_results(path, Answers(**answers))

    return read


def verdicts(found):
    return [each.verdict for each in found.results]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("form-questions", ["Bob won, 0–0"]),
        ("winner-words", ["Bob won, 0–0", UNSCORED]),
        ("points-heading", [SCORED]),
        ("team-and-player", [SCORED]),
    ],
)
def test_sheets_as_players_type_them(name, expected):
    found = read_results(AS_TYPED / f"{name}.csv")
    assert (found.results[0].date, verdicts(found)) == (MARCH, expected)


def test_rows_with_no_date_ask_once(read):
    with pytest.raises(NoDate, match="--date"):
        read_results(AS_TYPED / "no-date.csv")
    found = read_results(AS_TYPED / "no-date.csv", Answers(date=MARCH))
    assert (found.results[0].date, verdicts(found)) == (MARCH, [SCORED])
    found = read("Date,P1,P2,Winner\n2026-01-20,Ann,Bob,1\n,Ann,Bob,2", date=MARCH)
    assert [each.date for each in found.results] == [date(2026, 1, 20), MARCH]
    assert found.notes == ["Gave the date 1 Mar 2026 to 1 battle with none"]


@pytest.mark.parametrize(
    ("headings", "row", "verdict"),
    [
        (
            "When did you play?,Your name,Your opponent's name,Your score,Opponent's score",
            "Ann,Bob,40,25",
            SCORED,
        ),
        ("Day,Who was Player 1?,Who was Player 2?,Who won the game?", "Ann,Bob,Player one wins!", UNSCORED),
        ("Date of game,Home,Away,Home pts,Away pts", "Ann,Bob,40,25", SCORED),
        ("Date,P1,P2,P1 points,P2 points", "Ann,Bob,4.0E+01,25.00", SCORED),
        ("Date,Attacker,Defender,Result", "Bob,Ann,Defender won", UNSCORED),
        ("Date,Loser,Winner,Loser VP,Winner VP", "Bob,Ann,25,40", SCORED),
        ("Date,Team 1,Player 1,Team 2,Player 2,Winner", "North,Bob,South,Ann,South", UNSCORED),
        ("Date,Team 1,Team 2,Winner", "Ann,Bob,Won by Ann", UNSCORED),
        ("Date,P1,P2,Points 1,Points 2,VP 1,VP 2", "Ann,Bob,3,0,40,25", SCORED),
        ("Date,P1,P2,Points 1,Points 2,Winner", "Ann,Bob,1995,2000,Ann", UNSCORED),
        ("Date,P1,P2,P1 points,Winner", "Ann,Bob,3,Ann", UNSCORED),
    ],
)
def test_kinds_of_heading(read, headings, row, verdict):
    assert verdicts(read(f"{headings}\n2026-03-01,{row}")) == [verdict]


UNCLEAR = {
    "no column is headed Player 1": "Tag;Heim;Gast;Tore H;Tore G\n1.3.2026;Ann;Bob;40,0;25,0",
    "no column is headed VP 1": "Date,P1,P2,Points 1,Points 2\n2026-03-01,Ann,Bob,2000,1500",
    "look like the Date column": "Date,When,P1,P2,Winner\n2026-03-01,2026-03-02,Ann,Bob,1",
    "'Evening' holds dates": "Timestamp,Evening,P1,P2,Winner\n2026-03-02 20:01,2026-03-01,Ann,Bob,1",
    "'Timestamp' holds dates": "Timestamp,P1,P2,Winner\n2026-03-02 20:01,Ann,Bob,1",
}


@pytest.mark.parametrize("doubt", UNCLEAR)
def test_unclear_columns_are_asked_about(read, doubt):
    with pytest.raises(UnclearColumns, match=doubt) as asked:
        read(UNCLEAR[doubt])
    assert "Ann" in asked.value.table.first_rows[0]


def test_a_sheet_with_no_scores_needs_every_winner(read):
    with pytest.raises(BadInput, match="row 2: Winner is missing"):
        read("Date,P1,P2,Winner\n2026-03-01,Ann,Bob,")


def test_columns_are_named_by_heading_or_by_letter(read):
    named = {"Player 1": "B", "Player 2": "c", "Score": "D", "Date": "A"}
    assert verdicts(read("2026-03-01,Ann,Bob,40-25\n2026-03-02,Ann,Bob,40-25", columns=named)) == [SCORED] * 2
    assert verdicts(read("Our club\nTag|B|C|Tore\n2026-03-01|Ann|Bob|40:25", columns=named)) == [SCORED]
    with pytest.raises(BadInput, match="no column is headed 'Tga'; there are 'Tag', 'P1'"):
        read("Tag,P1,P2,Winner\n2026-03-01,Ann,Bob,1", columns={"Date": "Tga"})


def test_a_sheet_of_other_headings_in_a_workbook_is_not_dropped_silently(read):
    spring = [["Date", "P1", "P2", "Winner"], ["2026-03-01", "Ann", "Bob", 1]]
    found = read(workbook(Spring=spring, Summer=[["Tag", "Heim", "Gast"], ["2026-07-01", "Ann", "Bob"]]))
    assert len(found.results) == 1 and "sheet Summer" in found.notes[0]


def test_beside_an_unknown_winner_a_usual_one_can_be_changed_but_a_name_cannot(read):
    sheet = "Date,P1,P2,Winner" + "".join(f"\n2026-03-01,Ann,Bob,{word}" for word in ("1", "0", "Ann"))
    with pytest.raises(UnknownWinner, match="row 3") as asked:
        read(sheet)
    assert {said: word.meaning for said, word in asked.value.words.items()} == {"1": "1", "0": ""}
    found = read(sheet, winners={"0": "1", "1": "2", "ann": "2"})
    assert [each.winner for each in found.results] == [1, 0, 0]


def test_only_the_newest_layouts_are_remembered_and_damage_forgets_them():
    setting, layout = "{damaged", Layout(columns={"Date": 0})
    for number in range(MOST_REMEMBERED + 1):
        setting = with_layouts(setting, {(str(number),): layout, ("", ""): layout})
    assert list(load_layouts(setting)) == [(str(number + 1),) for number in range(MOST_REMEMBERED)]
