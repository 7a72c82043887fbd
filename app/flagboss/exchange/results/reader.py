"""Reads past results from a spreadsheet. A row is understood, or the whole file is refused."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from flagboss.errors import BadInput
from flagboss.exchange.results import cells, columns, dates
from flagboss.exchange.results.answers import Answers, Layouts
from flagboss.exchange.results.cells import UNCOMPUTED, Cells, Sheet
from flagboss.exchange.results.kills import read_details
from flagboss.exchange.results.lines import Line, days_of
from flagboss.exchange.results.tables import Table, UnclearColumns, find_tables, table_under
from flagboss.exchange.results.teams import TEAM, known_players, quoted_names, read_team
from flagboss.exchange.results.winners import MEANINGS, Battle, UnknownWinner, Word, meaning_of, words_in
from flagboss.files.decoding import read_bytes
from flagboss.progress import Progress, counted, ignore_progress
from flagboss.rules.campaign.records import Detail, Result, Side, ahead, day
from flagboss.rules.campaign.repeats import fingerprint
from flagboss.rules.core.words import listed, many, same_name
from flagboss.startup.tuning import gc_paused

UNANSWERED = Answers()
OF_SIDE = (("Player 1", "Army 1", "VP 1"), ("Player 2", "Army 2", "VP 2"))
SIDE_NAMES = ("Player 1", "Army 1", "Player 2", "Army 2")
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
    tables: list[Table] = field(default_factory=list)
    words: list[tuple[Table, dict[str, Word]]] = field(default_factory=list)
    """The words under Winner, of each table where the player has explained some."""

    @property
    def layouts(self) -> Layouts:
        """What is worth remembering for the next sheet."""
        return {table.key: table.layout for table in self.tables if table.answered}


class NoDate(BadInput):
    def __init__(self, undated: Sequence[Line]) -> None:
        self.battles = len(undated)
        super().__init__(f"{undated[0].place}: the date is missing; give one, as in --date 2026-03-14")


def read_results(
    path: Path,
    answers: Answers = UNANSWERED,
    players: Iterable[str] = (),
    progress: Progress = ignore_progress,
) -> Read:
    """Reads a CSV or xlsx file. `players` are those that the campaign already knows.

    It asks for `answers` by raising `UnclearColumns`, `NoDate`, `AmbiguousDate` or `UnknownWinner`.
    """
    with gc_paused():
        sheets = cells.read_sheets(read_bytes(path), str(path), columns.likeness, answers.encoding)
        return results_in(sheets, str(path), answers, players, progress)


def first_table(path: Path, answers: Answers) -> Table:
    """The file's first table of battles, even if its columns are unclear or its rows cannot be read."""
    sheets = cells.read_sheets(read_bytes(path), str(path), columns.likeness, answers.encoding)
    try:
        return find_tables(sheets, str(path), answers, [])[0]
    except UnclearColumns as unclear:
        return unclear.table


def results_in(
    sheets: Sequence[Sheet], where: str, answers: Answers, players: Iterable[str], progress: Progress
) -> Read:
    """As `read_results`, for sheets that are open already."""
    read = Read(assumed_encoding=sheets[0].assumed_encoding if sheets else "")
    if read.assumed_encoding:
        read.notes.append(f"It is not Unicode, and was read as {read.assumed_encoding}: check the accents")
    by_sheet = [
        _split(table, answers, read.notes, progress)
        for table in find_tables(sheets, where, answers, read.notes)
    ]
    every = [line for parts in by_sheet for _, lines in parts for line in lines]
    _give_date(every, answers, read.notes)
    named = {line.cells.get(side, "") for line in every for side, _, _ in OF_SIDE}
    sides, shown = _Sides(known_players(named, players)), ""
    for parts in by_sheet:
        days, shown = days_of((line for _, lines in parts for line in lines), answers.order)
        if shown:
            read.notes.append(f"Dates were read {dates.ORDERS[shown]}, the only way that fits them all")
        for table, lines in parts:
            _add_battles(read, table, lines, days, sides, progress)
    read.details = read_details(sheets, read.results, answers.order or shown, read.notes, progress)
    read.notes += _doubts(read.results, sides)
    read.notes = list(dict.fromkeys(read.notes))
    return read


def _split(
    table: Table, answers: Answers, notes: list[str], progress: Progress
) -> list[tuple[Table, list[Line]]]:
    """A sheet's battles, under each of its headers."""
    sheet, lines = table.sheet, list[Line]()
    parts = [(table, lines)]
    rows = counted(sheet.rows[table.start :], "Finding the battles", progress)
    for below, (number, row) in enumerate(rows, table.start + 1):
        if len(row) != len(table.headings):
            row = _fitted(
                row, len(table.headings), table.columns, sheet.delimiter, f"{sheet.where}: row {number}"
            )
        line = Line(sheet.where, number, {name: row[at] for name, at in table.columns.items()})
        if row == table.headings:
            continue
        if sheet.may_lack_values and UNCOMPUTED in row:
            if not any(row := ["" if cell == UNCOMPUTED else cell for cell in row]):
                # Formulas filled down past the last battle, unless they would name the players.
                line.refuse_uncomputed(SIDE_NAMES)
                continue
            _drop_uncomputed(line, row, notes)
        if dates.readings(line.cells.get("Date", "")) or not _is_no_battle(line, row):
            lines.append(line)
        elif columns.likeness(row) > 3:
            table, lines = table_under(sheet, below, row, answers), []
            if table.doubt:
                raise UnclearColumns(table)
            parts.append((table, lines))
        else:
            notes.append(f"Left out row {number}, which is no battle: '{next(filter(None, row))[:60]}'")
    notes += (note for each, _ in parts for note in _column_notes(each))
    return parts


def _drop_uncomputed(line: Line, row: Cells, notes: list[str]) -> None:
    """Empties the formulas with no stored value that a battle can do without, and refuses any other."""
    line.refuse_uncomputed(SIDE_NAMES)
    lacking = [name for name, cell in line.cells.items() if cell == UNCOMPUTED]
    if not _is_no_battle(line, row):
        scores = ("VP 1", "VP 2") if "VP 1" in line.cells else ("Score",)
        line.refuse_uncomputed(("Date", *scores) if any(map(line.text, scores)) else ("Date", "Winner"))
        notes += (f"Left out the formulas under {name} that have no stored value" for name in lacking)
    line.cells = {**line.cells, **dict.fromkeys(lacking, "")}


def _column_notes(table: Table) -> Iterator[str]:
    kept = {at for name, at in table.columns.items() if name in columns.NAMES}
    unread = [
        f"'{table.title(at)}'"
        for at, heading in enumerate(table.headings)
        if at not in kept and (heading or (not any(table.headings) and any(table.first_cells(at))))
    ]
    if unread:
        yield f"Left out the {'columns' if len(unread) > 1 else 'column'} {listed(unread)}"
    taken = [
        f"'{table.title(at)}' as {name}"
        for name, at in sorted(table.columns.items(), key=lambda column: column[1])
        if name in columns.NAMES and not columns.likeness([table.headings[at]])
    ]
    if taken:
        yield f"Read {listed(taken)}"


def _give_date(lines: Sequence[Line], answers: Answers, notes: list[str]) -> None:
    if undated := [line for line in lines if not line.cells.get("Date")]:
        if not answers.date:
            raise NoDate(undated)
        for line in undated:
            line.cells = {**line.cells, "Date": answers.date.isoformat()}
        notes.append(f"Gave the date {day(answers.date)} to {many(len(undated), 'battle')} with none")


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

    def both(self, line: Line) -> tuple[Side, Side]:
        first, second = _scores(line)
        return self.of(line, 0, first), self.of(line, 1, second)


def _add_battles(
    read: Read,
    table: Table,
    lines: Sequence[Line],
    days: Mapping[str, date],
    known: _Sides,
    progress: Progress,
) -> None:
    def battles() -> Iterator[Battle]:
        return ((line, known.both(line)) for line in lines)

    for line in counted(lines, "Reading the battles", progress):
        sides = known.both(line)
        if not line.text("Winner"):
            winner = ahead(sides[0].vp, sides[1].vp)
        elif meaning := meaning_of(line, sides, table):
            winner = MEANINGS[meaning]
        else:
            raise UnknownWinner(line, table, words_in(battles(), table))
        result = Result(
            id="",
            date=days[line.cells["Date"]],
            name=line.name("Battle"),
            place=line.name("Place"),
            notes=line.text("Notes"),
            sides=sides,
            winner=winner,
        )
        if twice := result.on_both_sides():
            raise line.wrong(f"{twice} is on both sides")
        read.results.append(result)
    read.tables.append(table)
    if table.winners and (words := words_in(battles(), table)):
        read.words.append((table, words))
        read.notes.append(f"Read {listed([word.explained for word in words.values()])}")


def _players(line: Line, heading: str, known: Collection[str]) -> tuple[str, ...]:
    names = read_team(line.text(heading), known)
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
    if line.text("Winner"):
        return "0", "0"
    if "VP 1" not in line.cells:
        raise line.wrong(f"{'Score' if 'Score' in line.cells else 'Winner'} is missing")
    return "", ""


def _doubts(results: list[Result], sides: _Sides) -> Iterator[str]:
    unquoted = (side for (text, _, _), side in sides.read.items() if not quoted_names(text))
    for name in dict.fromkeys(name for side in unquoted for name in side.players):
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
