"""Reads past results from a spreadsheet. A row is understood, or the whole file is refused."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from flagboss.bulk import in_bulk
from flagboss.content.text import read_bytes
from flagboss.errors import BadInput
from flagboss.exchange.results import cells, columns, dates
from flagboss.exchange.results.cells import Cells, Sheet
from flagboss.exchange.results.kills import read_details
from flagboss.exchange.results.lines import TEAM, Line, days_of
from flagboss.progress import Progress, counted, unwatched
from flagboss.rules.campaign.records import Detail, Result, Side, SideNumber, ahead, day, same_name
from flagboss.rules.campaign.repeats import fingerprint
from flagboss.rules.words import listed

MAYBE_A_TEAM = re.compile(r"(?<!\s)\s*(?:[&/,;+\n]|\band\b)\s*")
DRAW = ("draw", "drawn", "a draw", "tie", "tied", "d", "none", "nobody")
OF_SIDE = (("Player 1", "Army 1", "VP 1"), ("Player 2", "Army 2", "VP 2"))
SUMMING_UP = re.compile(r"(grand |sub-?)?(totals?|sum|summe|average|mean|count)\b", re.IGNORECASE)


@dataclass
class Read:
    results: list[Result] = field(default_factory=list)
    """They have no ids until they are filed."""
    details: dict[int, Detail] = field(default_factory=dict)
    """The units and kills of a battle, by its place among the results."""
    notes: list[str] = field(default_factory=list)
    """Whatever was assumed or left out."""
    assumed_encoding: str = ""


@in_bulk()
def read_results(
    path: Path,
    order: str = "",
    encoding: str = "",
    players: Iterable[str] = (),
    progress: Progress = unwatched,
) -> Read:
    """`order` answers an `AmbiguousDate`. `players` are those that the campaign already knows."""
    sheets = cells.read_sheets(read_bytes(path), str(path), columns.likeness, encoding)
    read = Read(assumed_encoding=sheets[0].assumed_encoding if sheets else "")
    if read.assumed_encoding:
        read.notes.append(f"It is not Unicode, and was read as {read.assumed_encoding}: check the accents")
    tables = [
        list(_lines(sheet, header, read.notes, progress))
        for sheet, header in _tables(sheets, path, read.notes)
    ]
    named = {line.cells.get(side, "") for lines in tables for line in lines for side, _, _ in OF_SIDE}
    alone = (name for name in named if not MAYBE_A_TEAM.search(name))
    known = {same_name(name) for name in (*alone, *players)}
    sides, shown = _Sides(known), ""
    for lines in tables:
        days, shown = days_of(lines, order)
        if shown:
            read.notes.append(f"Dates were read {dates.ORDERS[shown]}, the only way that fits them all")
        watched = counted(lines, "Reading the battles", progress)
        read.results += [_result(line, days[line.cells["Date"]], sides) for line in watched]
    read.details = read_details(sheets, read.results, order or shown, read.notes, progress)
    read.notes += _doubts(read.results, sides)
    return read


def _tables(sheets: list[Sheet], path: Path, notes: list[str]) -> list[tuple[Sheet, int]]:
    """Every sheet that holds results, and which of its rows is the header."""
    tables, faults = [], []
    for sheet in sheets:
        scores = [columns.likeness(row) for _, row in sheet.rows[: cells.TITLE_ROWS]]
        if max(scores, default=0) < 3:
            continue
        header = scores.index(max(scores))
        place = f"{sheet.where}: row {sheet.rows[header][0]}"
        if lacking := columns.missing(columns.columns_of(sheet.rows[header][1], place)):
            faults.append((max(scores), f"{place}: no column is headed {listed(lacking)}"))
        else:
            tables.append((sheet, header))
    if not tables:
        cause = f"no row has the headings {columns.WANTED}" if any(s.rows for s in sheets) else "it is empty"
        raise BadInput(max(faults)[1] if faults else f"{path}: {cause}")
    notes += [f"Left out {fault}" for score, fault in faults if score > 4]
    return tables


def _lines(sheet: Sheet, header: int, notes: list[str], progress: Progress) -> Iterator[Line]:
    headings = sheet.rows[header][1]
    places = columns.columns_of(headings, sheet.where)
    if unread := [f"'{each}'" for at, each in enumerate(headings) if each and at not in places.values()]:
        notes.append(f"Left out the column{'s' * (len(unread) > 1)} {listed(unread)}")
    for number, row in counted(sheet.rows[header + 1 :], "Finding the battles", progress):
        if len(row) != len(headings):
            row = _fitted(row, len(headings), places, sheet.delimiter, f"{sheet.where}: row {number}")
        line = Line(sheet.where, number, {name: row[at] for name, at in places.items()})
        if dates.readings(line.cells.get("Date", "")) or not _is_no_battle(line, row):
            yield line
        elif columns.likeness(row) > 3:
            # A second table, or the header again at the top of a printed page.
            headings, places = row, columns.columns_of(row, line.place)
        else:
            notes.append(f"Left out row {number}, which is no battle: '{next(filter(None, row))[:60]}'")


def _fitted(row: Cells, width: int, places: columns.Columns, delimiter: str, place: str) -> Cells:
    """A comma typed in the last column's notes splits them; anywhere else it would shift the scores."""
    if not delimiter or not any(row[width:]):
        return [*row, *[""] * (width - len(row))]
    if places.get("Notes") != width - 1:
        raise BadInput(
            f"{place}: it has more cells than there are headings; put quotes round any '{delimiter}'"
        )
    return [*row[: width - 1], f"{delimiter} ".join(filter(None, row[width - 1 :]))]


def _is_no_battle(line: Line, row: Cells) -> bool:
    """A header, a heading such as "Season 2", a footnote, or a line of totals."""
    first = next(filter(None, row))
    sides = sum(bool(line.text(f"Player {side}") or line.text(f"Army {side}")) for side in (1, 2))
    return (
        not sides
        or first.startswith("#")
        or (sides < 2 and bool(SUMMING_UP.match(first)))
        or columns.likeness(row) > 3
    )


@dataclass
class _Sides:
    """Most rows repeat the players, armies and scores of others, so each side is read once."""

    known: Collection[str]
    read: dict[tuple[str, str, str], Side] = field(default_factory=dict)

    def of(self, line: Line, number: int, vp: str) -> Side:
        player, army, score = OF_SIDE[number]
        texts = line.cells.get(player, ""), line.cells.get(army, ""), vp
        side = self.read.get(texts)
        if side is None:
            points = line.number(score, vp, 52)
            side = Side(players=_players(line, player, self.known), army=line.name(army), vp=points)
            if not side.names:
                raise line.wrong(f"{player} is missing")
            self.read[texts] = side
        return side


def _result(line: Line, when: date, known: _Sides) -> Result:
    first, second = _scores(line)
    sides = known.of(line, 0, first), known.of(line, 1, second)
    result = Result(
        id="",
        date=when,
        name=line.name("Battle"),
        place=line.name("Place"),
        notes=line.text("Notes"),
        sides=sides,
        winner=_winner(line, sides),
    )
    if twice := result.on_both_sides():
        raise line.wrong(f"{twice} is on both sides")
    return result


def _players(line: Line, heading: str, known: Collection[str]) -> tuple[str, ...]:
    """ "Red & Blue" is two players only if each is known alone; "Gork & Mork" may be one player's name."""
    text = line.text(heading)
    if text and same_name(text) in known:
        return (line.name(heading),)
    names = text.split(TEAM)
    if len(names) == 1:
        parts = MAYBE_A_TEAM.split(text)
        names = parts if all(part and same_name(part) in known for part in parts) else names
    return tuple({same_name(name): line.name(heading, name) for name in names if name.strip()}.values())


def _scores(line: Line) -> tuple[str, str]:
    first, second = line.text("VP 1"), line.text("VP 2")
    if first or second:
        return first, second
    if both := line.text("Score"):
        texts = re.split(r"(?<=\d)\s*(?:[-–—:/]|to)\s*", both, maxsplit=1)
        if len(texts) != 2 or dates.ISO.fullmatch(both):
            raise line.wrong(f"Score is '{both[:60]}', which is not two scores such as 52–38")
        return texts[0], texts[1]
    return ("0", "0") if line.text("Winner") else ("", "")


def _winner(line: Line, sides: tuple[Side, Side]) -> SideNumber | None:
    """Without a Winner, the higher score."""
    said = same_name(line.text("Winner"))
    if not said:
        return ahead(sides[0].vp, sides[1].vp)
    for words in (said, re.sub(r" (wins?|won|victory)$", "", said)):
        if (meant := line.side(words, sides)) is not None:
            return meant
    if said in DRAW:
        return None
    raise line.wrong(f"the winner is '{line.text('Winner')[:60]}'; write a player, an army, 1, 2 or Draw")


def _doubts(results: list[Result], sides: _Sides) -> Iterator[str]:
    for name in dict.fromkeys(name for side in sides.read.values() for name in side.players):
        if same_name(name) not in sides.known and re.search(r"\s(&|and)\s", name):
            yield f"'{name}' was read as one player; put '{TEAM.strip()}' between the players of a team"
    # Only battles of one day and name can be alike, and few are.
    called = [(each.date, same_name(each.name)) for each in results]
    namesakes = Counter(called)
    results = [each for each, key in zip(results, called, strict=True) if namesakes[key] > 1]
    marks = [fingerprint(each) for each in results]
    times = Counter(marks)
    for mark, result in dict(zip(marks, results, strict=True)).items():
        if times[mark] > 1:
            yield f"{result.title}, {day(result.date)}, is listed {times[mark]} times, and each counts"
