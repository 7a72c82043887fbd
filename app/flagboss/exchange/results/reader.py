"""Reads past results from a spreadsheet. A row is understood, or the whole file is refused."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from pathlib import Path

from flagboss import limits
from flagboss.content.text import read_bytes
from flagboss.errors import BadInput
from flagboss.exchange.results import cells, columns, dates
from flagboss.exchange.results.cells import Cells, Sheet
from flagboss.progress import Progress, counted, unwatched
from flagboss.rules.campaign.records import MOST_VP, SIDES, Result, Side, SideNumber, ahead, day, same_name
from flagboss.rules.campaign.repeats import fingerprint
from flagboss.rules.words import listed

TEAM = " + "
MAYBE_A_TEAM = re.compile(r"(?<!\s)\s*(?:[&/,;+\n]|\band\b)\s*")
DRAW = ("draw", "drawn", "a draw", "tie", "tied", "d", "none", "nobody")
NUMBER = re.compile(r"([+-]?) ?(\d{1,9})(?:[.,](0{1,2}|0{4,}))?\s*(?:vps?|pts?\.?|points)?")
SCIENTIFIC = re.compile(r"-?\d([.,]\d+)?[eE]\+?0?\d")
SUMMING_UP = re.compile(r"(grand |sub-?)?(totals?|sum|summe|average|mean|count)\b", re.IGNORECASE)


@dataclass
class Read:
    results: list[Result] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Whatever was assumed or left out."""
    assumed_encoding: str = ""


@dataclass(frozen=True)
class _Line:
    place: str
    cells: Mapping[str, str]

    def text(self, heading: str) -> str:
        return self.cells.get(heading, "")

    def name(self, heading: str, part: str | None = None) -> str:
        name = " ".join((self.text(heading) if part is None else part).split())
        if len(name) > limits.NAME_LENGTH:
            raise self.wrong(f"{heading} is past the limit of {limits.NAME_LENGTH} characters a name")
        return name

    def wrong(self, cause: str) -> BadInput:
        return BadInput(f"{self.place}: {cause}")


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
    named = {line.text(side) for lines in tables for line in lines for side in ("Player 1", "Player 2")}
    known = {same_name(name) for name in named if not MAYBE_A_TEAM.search(name)} | set(
        map(same_name, players)
    )
    for lines in tables:
        days, shown = dates.settle([(line.place, line.text("Date")) for line in lines], order)
        if shown:
            read.notes.append(f"Dates were read {dates.ORDERS[shown]}, the only way that fits them all")
        dated = zip(counted(lines, "Reading the battles", progress), days, strict=True)
        read.results += [_result(line, when, known) for line, when in dated]
    read.notes += _doubts(read.results, known)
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


def _lines(sheet: Sheet, header: int, notes: list[str], progress: Progress) -> Iterator[_Line]:
    headings = sheet.rows[header][1]
    places = columns.columns_of(headings, sheet.where)
    if unread := [f"'{each}'" for at, each in enumerate(headings) if each and at not in places.values()]:
        notes.append(f"Left out the column{'s' * (len(unread) > 1)} {listed(unread)}")
    for number, row in counted(sheet.rows[header + 1 :], "Finding the battles", progress):
        place = f"{sheet.where}: row {number}"
        row = _fitted(row, len(headings), places, sheet.delimiter, place)
        line = _Line(place, {name: row[at] for name, at in places.items() if at < len(row)})
        if not _is_no_battle(line, row):
            yield line
        elif columns.likeness(row) > 3:
            # A second table, or the header again at the top of a printed page.
            headings, places = row, columns.columns_of(row, place)
        else:
            notes.append(f"Left out row {number}, which is no battle: '{next(filter(None, row))[:60]}'")


def _fitted(row: Cells, width: int, places: columns.Columns, delimiter: str, place: str) -> Cells:
    """A comma typed in the last column's notes splits them; anywhere else it would shift the scores."""
    if not delimiter or not any(row[width:]):
        return row
    if places.get("Notes") != width - 1:
        raise BadInput(
            f"{place}: it has more cells than there are headings; put quotes round any '{delimiter}'"
        )
    return [*row[: width - 1], f"{delimiter} ".join(filter(None, row[width - 1 :]))]


def _is_no_battle(line: _Line, row: Cells) -> bool:
    """A header, a heading such as "Season 2", a footnote, or a line of totals."""
    if any(map(str.isdigit, line.text("Date"))) and dates.readings(line.text("Date")):
        return False
    first = next(filter(None, row))
    sides = sum(bool(line.text(f"Player {side}") or line.text(f"Army {side}")) for side in (1, 2))
    return (
        not sides
        or first.startswith("#")
        or (sides < 2 and bool(SUMMING_UP.match(first)))
        or columns.likeness(row) > 3
    )


def _result(line: _Line, when: date, known: Collection[str]) -> Result:
    first, second = (
        _side(_players(line, f"Player {number}", known), line.name(f"Army {number}"), vp)
        for number, vp in enumerate(_scores(line), 1)
    )
    for number, side in enumerate((first, second), 1):
        if not side.names:
            raise line.wrong(f"Player {number} is missing")
    result = Result(
        date=when,
        name=line.name("Battle"),
        place=line.name("Place"),
        notes=line.text("Notes"),
        sides=(first, second),
        winner=_winner(line, (first, second)),
    )
    if twice := result.on_both_sides():
        raise line.wrong(f"{twice} is on both sides")
    return result


@lru_cache(maxsize=8192)
def _side(players: tuple[str, ...], army: str, vp: int) -> Side:
    """Rows share them: a long import spends a quarter of its time in the garbage collector otherwise."""
    return Side(players=players, army=army, vp=vp)


def _players(line: _Line, heading: str, known: Collection[str]) -> tuple[str, ...]:
    """ "Red & Blue" is two players only if each is known alone; "Gork & Mork" may be one player's name."""
    text = line.text(heading)
    if text and same_name(text) in known:
        return (line.name(heading),)
    names = text.split(TEAM)
    if len(names) == 1:
        parts = MAYBE_A_TEAM.split(text)
        names = parts if all(part and same_name(part) in known for part in parts) else names
    return tuple({same_name(name): line.name(heading, name) for name in names if name.strip()}.values())


def _scores(line: _Line) -> tuple[int, int]:
    texts = [line.text("VP 1"), line.text("VP 2")]
    if not any(texts) and (both := line.text("Score")):
        texts = re.split(r"(?<=\d)\s*(?:[-–—:/]|to)\s*", both, maxsplit=1)
        if len(texts) != 2 or re.fullmatch(r"\d{4}-\d\d-\d\d", both):
            raise line.wrong(f"Score is '{both[:60]}', which is not two scores such as 52–38")
    if not any(texts) and line.text("Winner"):
        return 0, 0
    return _vp(line, "VP 1", texts[0]), _vp(line, "VP 2", texts[1])


def _vp(line: _Line, heading: str, text: str) -> int:
    if text.isdecimal() and len(text) < len(str(MOST_VP)):
        return int(text)
    if SCIENTIFIC.fullmatch(text) and (value := float(text.replace(",", "."))).is_integer():
        text = str(int(value))
    found = NUMBER.fullmatch(text.casefold().replace("−", "-").replace("–", "-").lstrip("'"))
    if not found:
        plainly = "a whole number with no separator, such as 52"
        raise line.wrong(f"{heading} is '{text[:60]}'; write {plainly}" if text else f"{heading} is missing")
    if int(found[2]) > MOST_VP:
        raise line.wrong(f"{heading} is past the limit of {MOST_VP:,} VP")
    return int(found[1] + found[2])


def _winner(line: _Line, sides: tuple[Side, Side]) -> SideNumber | None:
    """Without a Winner, the higher score."""
    said = same_name(line.text("Winner"))
    if not said:
        return ahead(sides[0].vp, sides[1].vp)
    for words in (said, re.sub(r" (wins?|won|victory)$", "", said)):
        for ways in (
            [
                [*side.players, TEAM.join(side.players), side.title, line.text(f"Player {n}")]
                for n, side in enumerate(sides, 1)
            ],
            [[side.army] for side in sides],
            [[str(n), f"player {n}", f"side {n}", f"p{n}"] for n in (1, 2)],
        ):
            meant = [side for side in SIDES if words in map(same_name, ways[side])]
            if len(meant) == 1:
                return meant[0]
    if said in DRAW:
        return None
    raise line.wrong(f"the winner is '{line.text('Winner')[:60]}'; write a player, an army, 1, 2 or Draw")


def _doubts(results: list[Result], known: Collection[str]) -> Iterator[str]:
    for name in dict.fromkeys(name for each in results for side in each.sides for name in side.players):
        if same_name(name) not in known and re.search(r"\s(&|and)\s", name):
            yield f"'{name}' was read as one player; put '{TEAM.strip()}' between the players of a team"
    # Only battles of one day and name can be alike, and few are.
    namesakes = Counter((each.date, same_name(each.name)) for each in results)
    results = [each for each in results if namesakes[each.date, same_name(each.name)] > 1]
    marks = [fingerprint(each) for each in results]
    times = Counter(marks)
    for mark, result in dict(zip(marks, results, strict=True)).items():
        if times[mark] > 1:
            yield f"{result.title}, {day(result.date)}, is listed {times[mark]} times, and each counts"
