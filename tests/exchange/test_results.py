import csv
import io
import zipfile
from datetime import date, datetime

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from flagboss.errors import BadInput
from flagboss.exchange.results.answers import Answers
from flagboss.exchange.results.dates import AmbiguousDate
from flagboss.exchange.results.reader import read_results
from flagboss.exchange.results.writer import as_csv
from flagboss.rules.campaign.records import Campaign, Detail, Side
from tests.campaigns import SAMPLE, as_xlsx, fought

TEXT = SAMPLE.read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(TEXT)))
HEADER = "Date,Player 1,VP 1,Player 2,VP 2"


@pytest.fixture
def read(tmp_path):
    def read(data, players=(), **answers):
        (path := tmp_path / "results").write_bytes(data.encode() if isinstance(data, str) else data)
        return read_results(path, Answers(**answers), players)

    return read


def facts(results):
    return [each.model_dump(exclude={"id"}) for each in results]


def written(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def zipped(name, size):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, b" " * size)
    return data.getvalue()


def test_the_sample():
    first, second, third = read_results(SAMPLE).results
    assert (first.date, first.name, first.verdict) == (date(2026, 3, 14), "Slag Ridge", "Red won, 52–38")
    assert second.sides[0] == Side(players=("Blue",), army="Karag Dûn Stronghold", vp=50)
    assert (second.notes, third.winner) == ("Rad-bomb on turn 1, then a long chase", None)


TYPED = [ROWS[0], *([datetime.fromisoformat(row[0]), *row[1:4], float(row[4]), *row[5:]] for row in ROWS[1:])]
SAVED = {
    "semicolons": "sep=;\n" + written(ROWS, ";"),
    "unicode text": written(ROWS, "\t").encode("utf-16"),
    "windows": written(ROWS, ";").encode("cp1252"),
    "bom and returns": TEXT.replace("\n", "\r").encode("utf-8-sig"),
    "titles and gaps": written(
        [["Results, 2026; all"], [], ROWS[0], ROWS[1], [""] * 9, ["Season 2"], *ROWS[2:]], ";"
    ),
    "totals": written([*ROWS, ["Total", "", "", "", "147", "", "", "104", ""]]),
    "header again": written([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "reversed": written([row[::-1] for row in ROWS]),
    "other headings": "WHEN,scenario,player_1,Player 1 Army,P1 Score,PlayerB,army2,VP (2),Comments\n"
    + written(ROWS[1:]),
    "unnumbered": "Date,Battle,Player,Army,VP,Player,Army,VP,Notes\n" + written(ROWS[1:]),
    "unquoted comma": TEXT.replace('"', ""),
    "numbers": TEXT.replace(",52,", ",5.2E+01,").replace(",38,", ',"38,00",').replace(",50,", ",50 VP,"),
    "workbook": workbook(About=[["Our club"]], Results=[["2026"], [], *([None, *row] for row in TYPED)]),
    "a sheet a season": workbook(Spring=TYPED[:2], Summer=[TYPED[0], *TYPED[2:]]),
}


@pytest.mark.parametrize("how", SAVED)
def test_as_spreadsheets_save_it(read, how):
    assert facts(read(SAVED[how]).results) == facts(read_results(SAMPLE).results)


@pytest.mark.parametrize(
    ("name", "encoding"), [("Иван", "cp1251"), ("Jürgen’s Café", "cp1252"), ("Jürgen André", "mac-roman")]
)
def test_an_old_encoding_is_told_from_its_words_and_the_player_is_told(read, name, encoding):
    found = read(f"{HEADER}\n2026-03-14,{name},1,Blue,2".encode(encoding))
    assert found.results[0].sides[0].players == (name,)
    assert encoding in found.notes[0]


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
def test_a_code_page_that_one_accent_cannot_show_is_noted_and_can_be_named(read, encoding):
    data = TEXT.replace("\n", "\r").encode(encoding)
    assert "check the accents" in read(data).notes[0]
    assert facts(read(data, encoding=encoding).results) == facts(read_results(SAMPLE).results)


def test_the_player_can_name_the_encoding(read):
    data = f"{HEADER}\n2026-03-14,Jiří,1,Blue,2".encode("cp1250")
    assert read(data, encoding="cp1250").results[0].sides[0].players == ("Jiří",)
    with pytest.raises(BadInput, match="'klingon' is not an encoding"):
        read(data, encoding="klingon")


@pytest.mark.parametrize(
    "spelling",
    [
        *(
            "14/03/2026",
            "3/14/26",
            "14.3.2026",
            "2026/3/14",
            "20260314",
            "46095",
            "14-Mar-26",
            "14. März 2026",
        ),
        *("Saturday, March 14th, 2026", "2026-03-14T19:30:00+01:00", "3/14/2026 7:30 PM", "2026年3月14日"),
    ],
)
def test_date_spellings(read, spelling):
    assert read(f'{HEADER}\n"{spelling}",Red,1,Blue,2').results[0].date == date(2026, 3, 14)


def dated(*days):
    return HEADER + "".join(f"\n{each},Red,1,Blue,2" for each in days)


def test_an_ambiguous_date_is_asked_about(read):
    sheet = dated("2026-01-20", "03/03/2026", "03/04/2026")
    with pytest.raises(AmbiguousDate, match=r"row 4: .*3 April 2026 or 4 March 2026.*--dates dmy"):
        read(sheet)
    assert read(sheet, order="dmy").results[2].date == date(2026, 4, 3)
    assert read(sheet, order="mdy").results[2].date == date(2026, 3, 4)


def test_other_rows_settle_the_order_unless_they_disagree(read):
    found = read(dated("03/04/2026", "25/04/2026"))
    assert found.results[0].date == date(2026, 4, 3) and "day first" in found.notes[0]
    with pytest.raises(AmbiguousDate):
        read(dated("03/04/2026", "25/04/2026", "04/26/2026"))


def test_a_team_is_split_only_when_that_is_sure(read):
    found = read(
        f"{HEADER}\n2026-03-01,Red + Gold,1,Blue,2\n2026-03-02,Blue & Green,1,Gork & Mork,2",
        players=["Green"],
    )
    teams = [side.players for each in found.results for side in each.sides]
    assert teams == [("Red", "Gold"), ("Blue",), ("Blue", "Green"), ("Gork & Mork",)]
    assert "'Gork & Mork' was read as one player" in found.notes[0]


def test_a_winner_outranks_the_score_and_one_column_may_hold_both_scores(read):
    found = read(
        "Date,Player,Opponent,Score,Winner,Weather\n2026-03-01,Red,Blue,52-38,blue,Wet\n2026-03-02,Red,Blue,,Draw,"
    )
    assert [each.verdict for each in found.results] == ["Blue won, 38–52", "Drawn, 0–0"]
    assert found.notes == ["Left out the column 'Weather'"]


REFUSED = {
    "it is empty": "",
    "no row has the headings": "Army: Waa\nGoff Clan",
    "row 1: no column is headed VP 2": "Date,Player 1,VP 1,Player 2\n",
    "look like the VP 1 column": f"{HEADER},Score 1\n",
    "row 2: '31/02/2026' is not a date": dated("31/02/2026"),
    "row 2: '14 March' is not a date": dated("14 March"),
    "row 3: the date is missing": dated("2026-03-01", ""),
    "row 2: VP 1 is 'lots'": f"{HEADER}\n2026-03-01,Red,lots,Blue,2",
    "row 2: VP 1 is '1.000'": f"{HEADER}\n2026-03-01,Red,1.000,Blue,2",
    "row 2: VP 2 is missing": f"{HEADER}\n2026-03-01,Red,1,Blue",
    "row 2: Player 2 is missing": f"{HEADER}\n2026-03-01,Red,1,,2",
    "row 2: red is on both sides": f"{HEADER}\n2026-03-01,Red,1,red,2",
    "row 2: the winner is 'Green'": f"{HEADER},Winner\n2026-03-01,Red,1,Blue,2,Green",
    "row 2: it has more cells": f"{HEADER}\n2026-03-01,Red,1,5,Blue,2",
    "row 2: a quotation mark": f'{HEADER},Notes\n2026-03-01,Red,1,Blue,2,"Oh\n2026-03-02,Red,1,Blue,2,',
    "limit of 200 characters": f"{HEADER}\n2026-03-01,{'R' * 201},1,Blue,2",
    "limit of 100,000 rows": HEADER + "\nx" * 100_001,
    "line 2 has a NUL": f"{HEADER}\n2026-03-01,R\0ed,1,Blue,2",
    "an old .xls": b"\xd0\xcf\x11\xe0" + bytes(99),
    "workbook is damaged": workbook(Results=TYPED)[:900],
    "not an xlsx workbook": zipped("content.xml", 9),
    "limit of 20 MB": zipped("xl/workbook.xml", 21 * 2**20),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_file_the_place_and_the_cause(read, cause):
    with pytest.raises(BadInput) as refusal:
        read(REFUSED[cause])
    assert cause in str(refusal.value) and "results: " in str(refusal.value)


def exports(results):
    return as_csv(results), as_xlsx(Campaign(name="War"), [(each, Detail()) for each in results])


def test_text_that_starts_like_a_formula_stays_text():
    as_text, as_book = exports([fought("@Red", -3, "+Blue", 0, name="=1+1", notes="-2")])
    row = list(csv.reader(io.StringIO(as_text.decode("utf-8-sig"))))[1]
    assert row[1:9] == ["'=1+1", "'@Red", "", "-3", "'+Blue", "", "0", "'-2"]
    book = load_workbook(io.BytesIO(as_book))
    assert "f" not in {cell.data_type for sheet in book for row in sheet.iter_rows() for cell in row}
    assert (book["Battles"]["B2"].value, book["Battles"]["E2"].value) == ("=1+1", -3)


WORDS = st.text("aé=+-@'\",; <&", max_size=8).map(lambda text: " ".join(text.split()))


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@example("'=a", "One\n\nTwo", None)
@given(WORDS, WORDS, st.sampled_from([0, 1, None]))
def test_an_export_reads_back_the_same(read, name, notes, winner):
    results = [fought("Red Green", 5, "Draw", 9, name=name, place=name, notes=notes, winner=winner)]
    for data in exports(results):
        found = read(data)
        assert (facts(found.results), found.notes) == (facts(results), [])


def scripted(*rows, kills=()):
    """A workbook as a script writes it, with no value for any formula."""
    book = Workbook()
    for row in ([*HEADER.split(","), "Winner", "Margin"], *rows):
        book.active.append(row)
    sheet = book.create_sheet("Kills")
    for row in kills:
        sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


PLAYED = ["2026-03-14", "Ann", 52, "Bob", 38]


@pytest.mark.parametrize(
    ("row", "heading"),
    [
        (["2026-03-15", "Ann", "=40+12", "Bob", 38], "VP 1"),
        (["=A2+1", "Ann", 52, "Bob", 38], "Date"),
        (["2026-03-15", "Ann", None, "Bob", None, "=B3"], "Winner"),
        (["=A2", "=B2", "=C2", "=D2", "=E2"], "Player 1"),
    ],
)
def test_a_formula_with_no_stored_value_is_named_as_one(read, row, heading):
    with pytest.raises(BadInput, match=f"row 3: {heading} is a formula with no stored value; open the work"):
        read(scripted(PLAYED, row))


def test_a_kill_with_such_a_formula_is_refused_too(read):
    kills = [["Date", "Destroyed", "Lost by", "Number"], ["2026-03-14", "Boyz", "Bob", "=2+2"]]
    with pytest.raises(BadInput, match="sheet Kills: row 2: Number is a formula with no stored value"):
        read(scripted(PLAYED, kills=kills))


def test_formulas_that_no_battle_needs_are_passed_over(read):
    filled_down, totals = [*[None] * 5, "=B3", "=C3-E3"], ["Total", None, "=SUM(C2:C3)"]
    found = read(scripted([*PLAYED, "=B2", "=C2-E2"], filled_down, totals))
    assert [(each.sides[0].vp, each.winner) for each in found.results] == [(52, 0)]
    assert found.notes == [
        "Left out the formulas under Winner that have no stored value",
        "Left out row 4, which is no battle: 'Total'",
        "Left out the column 'Margin'",
    ]


def test_stored_values_are_read_even_when_one_is_empty_text(read):
    stored = {
        b"<f>40+12</f><v></v>": b"<f>40+12</f><v>52</v>",
        b'<c r="B3"><f>""</f>': b'<c r="B3" t="str"><f>""</f>',
    }
    written = zipfile.ZipFile(io.BytesIO(scripted(["2026-03-14", "Ann", "=40+12", "Bob", 38], [None, '=""'])))
    with zipfile.ZipFile(data := io.BytesIO(), "w") as saved:
        for name in written.namelist():
            part = written.read(name).replace(b"<v />", b"<v></v>").replace(b"<v/>", b"<v></v>")
            for before, after in stored.items():
                part = part.replace(before, after)
            saved.writestr(name, part)
    assert [each.sides[0].vp for each in read(data.getvalue()).results] == [52]
