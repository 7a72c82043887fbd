"""Writes a campaign as CSV or xlsx. Both read back in, and neither can hold a formula."""

import csv
import datetime
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence

from flagboss.errors import BadInput
from flagboss.exchange.results.cells import LIKE_A_FORMULA
from flagboss.exchange.results.kills import KILLS, UNITS, WEAPONS_APART, namesakes
from flagboss.exchange.results.teams import TEAM, write_team
from flagboss.exchange.results.winners import DRAW
from flagboss.progress import Progress, counted
from flagboss.rules.campaign.records import Campaign, Entry, Result
from flagboss.rules.campaign.service import service_records
from flagboss.rules.campaign.standings import standings
from flagboss.rules.core.words import same_name
from flagboss.startup import libraries

Row = Sequence[str | int | datetime.date]
BATTLES = (
    "Date",
    "Battle",
    "Player 1",
    "Army 1",
    "VP 1",
    "Player 2",
    "Army 2",
    "VP 2",
    "Notes",
    "Winner",
    "Place",
)
LONGEST_CELL = 32_767
WIDEST_COLUMN = 60


def as_csv(results: Iterable[Result]) -> bytes:
    """The results as a CSV file. It has a BOM, without which Excel misreads the accents."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and LIKE_A_FORMULA.match(cell) else cell for cell in row]
        for row in _battles(results)
    )
    return text.getvalue().encode("utf-8-sig")


def workbook_rows(campaign: Campaign, entries: Sequence[Entry]) -> dict[str, list[Row]]:
    """Each sheet's rows, by its title."""
    results = [result for result, _ in entries]
    return {
        "Battles": list(_battles(results)),
        "Standings": list(_standings(campaign, results)),
        "Service records": list(_records(entries)),
        "Kills": list(_kills(entries)),
        "Units": list(_units(entries)),
    }


def packed(sheets: Mapping[str, Sequence[Row]], progress: Progress) -> bytes:
    """The sheets as an xlsx file."""
    book, heavy = libraries.Workbook(), libraries.Font(bold=True)
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet, widths = book.create_sheet(title), dict[int, int]()
        for number, row in enumerate(counted(rows, f"Writing the {title.lower()}", progress), 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(number, column)
                if isinstance(value, str) and value:
                    if len(value) > LONGEST_CELL:
                        raise BadInput(
                            f"The notes of {row[1]} are too long for a cell of a workbook; export CSV"
                        )
                    cell.value = libraries.ILLEGAL_CHARACTERS_RE.sub(" ", value).translate(
                        {0xFFFE: " ", 0xFFFF: " "}
                    )
                    cell.data_type = "s"
                    if LIKE_A_FORMULA.match(value):
                        # So that it is still text after somebody edits the cell.
                        cell.quotePrefix = True
                elif value != "":
                    cell.value = value
                widths[column] = max(widths.get(column, 0), len(str(value)))
        for column, width in widths.items():
            sheet.column_dimensions[libraries.get_column_letter(column)].width = min(width + 3, WIDEST_COLUMN)
            sheet.cell(1, column).font = heavy
        sheet.freeze_panes = "A2"
    progress("Packing the workbook", 1)
    book.save(data := io.BytesIO())
    return data.getvalue()


def _battles(results: Iterable[Result]) -> Iterator[Row]:
    yield BATTLES
    for each in results:
        sides = (cell for side in each.sides for cell in (write_team(side.players), side.army, side.vp))
        yield (each.date, each.name, *sides, each.notes, _winner(each), each.place)


def _yes(flag: bool) -> str:
    return "Yes" if flag else ""


def _winner(result: Result) -> str:
    if result.winner is None:
        taken = {same_name(name) for side in result.sides for name in (*side.players, side.army)}
        return next(word for word in DRAW if word not in taken).capitalize()
    return _side(result, result.winner)


def _side(result: Result, side: int) -> str:
    """Its players' names, or its number if the other side answers to them too."""
    name, other = TEAM.join(result.sides[side].names), result.sides[1 - side]
    shared = same_name(name) in map(same_name, (*other.names, TEAM.join(other.names), other.title))
    return f"Side {side + 1}" if shared else name


def _standings(campaign: Campaign, results: Sequence[Result]) -> Iterator[Row]:
    yield "Player", "Played", "Won", "Drawn", "Lost", "VP for", "VP against", "Points"
    for each in standings(campaign, results):
        yield each.name, each.played, each.won, each.drawn, each.lost, each.vp, each.vp_against, each.points


def _records(entries: Sequence[Entry]) -> Iterator[Row]:
    yield "Unit", "Kind", "Of army", "Battles", "Wins", "Titans", "Other kills", "Destroyed", "Refits"
    for each in service_records(entries).values():
        tallies = (len(each.battles), each.wins, len(each.titans), each.other_kills)
        yield each.fighter.name, each.fighter.kind, each.army, *tallies, len(each.destroyed), len(each.refits)


def _kills(entries: Sequence[Entry]) -> Iterator[Row]:
    yield KILLS
    for battle, (result, detail) in _told_apart(entries):
        sides = {each.id: each.side for each in detail.fighters}
        for kill in detail.kills:
            what = (kill.what, kill.count, _yes(kill.titan), _side(result, kill.side))
            credit = (detail.name_of(kill.by), _yes(sides.get(kill.by) == kill.side))
            yield *battle, kill.turn or "", *what, *credit, detail.name_of(kill.victim), _yes(kill.fatal)


def _units(entries: Sequence[Entry]) -> Iterator[Row]:
    yield UNITS
    for battle, (result, detail) in _told_apart(entries):
        for each in detail.fighters:
            what = (each.name, _side(result, each.side), each.kind, _yes(each.machine), each.models)
            yield *battle, *what, WEAPONS_APART.join(each.fit), each.state, each.figure, each.id


def _told_apart(entries: Sequence[Entry]) -> Iterator[tuple[Row, Entry]]:
    """Each entry, with the cells that say which battle it is."""
    places = namesakes([result for result, _ in entries])
    for place, (result, detail) in enumerate(entries):
        if detail.fighters or detail.kills:
            alike = places[result.date, same_name(result.title)]
            game = alike.index(place) + 1 if len(alike) > 1 else ""
            yield (result.date, result.title, game), (result, detail)
