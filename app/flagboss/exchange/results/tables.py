"""Finds the tables of battles in a file's sheets, and asks when their columns are unclear."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase

from flagboss.errors import BadInput
from flagboss.exchange.results import columns, dates
from flagboss.exchange.results.answers import Answers, Headings, Layout
from flagboss.exchange.results.cells import TITLE_ROWS, Cells, Sheet
from flagboss.exchange.results.kills import lists_units_or_kills
from flagboss.rules.core.words import listed, same_name

FEWEST_COLUMNS = 3
SAMPLE_ROWS = 20
WANTED = "Date, Player 1, VP 1, Player 2 and VP 2"


@dataclass
class Table:
    """The rows under one header, and what each column holds."""

    sheet: Sheet
    start: int
    """Its first battle's place among the sheet's rows."""
    headings: Cells
    """All empty, if the sheet has none."""
    columns: dict[str, int] = field(default_factory=dict)
    winners: dict[str, str] = field(default_factory=dict)
    doubt: str = ""
    """Why the player must look at its columns."""
    answered: bool = False
    """The player has said how to read it, now or for an earlier sheet."""

    @property
    def key(self) -> Headings:
        key = [same_name(each) for each in self.headings]
        while any(key) and not key[-1]:
            key.pop()
        return tuple(key)

    @property
    def layout(self) -> Layout:
        return Layout(columns=self.columns, winners=self.winners)

    @property
    def place(self) -> str:
        return f"{self.sheet.where}: row {self.sheet.rows[max(self.start - 1, 0)][0]}"

    @property
    def first_rows(self) -> list[Cells]:
        return [row for _, row in self.sheet.rows[self.start : self.start + SAMPLE_ROWS]]

    def first_cells(self, at: int) -> list[str]:
        return [row[at] if at < len(row) else "" for row in self.first_rows]

    def title(self, at: int) -> str:
        return self.headings[at] or f"Column {_letters(at)}"

    def dated_columns(self) -> list[int]:
        """The places of the columns that hold mostly dates, whatever they are headed."""

        def holds_dates(at: int) -> bool:
            cells = list(filter(None, self.first_cells(at)))
            return 2 * sum(bool(dates.readings(cell)) for cell in cells) > len(cells)

        return list(filter(holds_dates, range(len(self.headings))))


class UnclearColumns(BadInput):
    def __init__(self, table: Table) -> None:
        self.table = table
        name = columns.option_name(next(iter(columns.missing(table.columns)), "Date"))
        super().__init__(f"{table.place}: {table.doubt}; say which is which, as in --column {name}=HEADING")


def find_tables(sheets: Sequence[Sheet], where: str, answers: Answers, notes: list[str]) -> list[Table]:
    """Finds a table in each sheet of battles, or raises `UnclearColumns` about the likeliest."""
    found = [table for sheet in sheets if (table := _first_table(sheet, answers))]
    if not found:
        cause = f"no row has the headings {WANTED}" if any(each.rows for each in sheets) else "it is empty"
        raise BadInput(f"{where}: {cause}")
    _check_named_columns(found, where, answers)
    for table in found:
        if table.doubt and "Date" in table.columns and not columns.missing(table.columns):
            raise UnclearColumns(table)
    clear = [table for table in found if not table.doubt]
    if not clear:
        raise UnclearColumns(max(found, key=_promise))
    # Beside a sheet with dates, one with none is more likely a list of fixtures.
    tables = [table for table in clear if "Date" in table.columns or table.answered] or clear
    for table in found:
        if all(table is not each for each in tables) and _may_hold_battles(table):
            notes.append(f"Left out {table.place}: {table.doubt or 'no column is headed Date'}")
    return tables


def table_under(sheet: Sheet, start: int, headings: Cells, answers: Answers) -> Table:
    """Takes its columns from the command, else from a remembered layout, else from its headings."""
    table = Table(sheet, start, headings)
    layout = answers.layouts.get(table.key)
    if layout and all(at < len(headings) for at in layout.columns.values()):
        candidates = {name: [at] for name, at in layout.columns.items()}
        table.winners, table.answered = dict(layout.winners), True
    else:
        candidates = columns.recognise(headings, table.first_rows)
    if named := dict(_named_columns(table, answers)):
        others = {name: [at for at in ats if at not in named.values()] for name, ats in candidates.items()}
        candidates = {name: ats for name, ats in others.items() if ats} | {n: [at] for n, at in named.items()}
    remembered = table.answered
    table.winners |= answers.winners
    table.answered = bool(remembered or named or answers.winners)
    table.columns = {name: places[0] for name, places in candidates.items()}
    table.doubt = _doubt(table, candidates)
    if "Date" not in table.columns and not remembered and not answers.date:
        _suggest_date(table)
    return table


def _first_table(sheet: Sheet, answers: Answers) -> Table | None:
    """Finds a sheet's table.

    The header is the row that names most columns, or else the first that is about as wide as any.
    """
    rows = [row for _, row in sheet.rows[:TITLE_ROWS]]
    scores = [columns.likeness(row) for row in rows]
    widths = [sum(map(bool, row)) for row in rows]
    if max(widths, default=0) < FEWEST_COLUMNS:
        return None
    if max(scores) >= FEWEST_COLUMNS:
        header = scores.index(max(scores))
        return table_under(sheet, header + 1, rows[header], answers)
    header = next(at for at, width in enumerate(widths) if width >= max(FEWEST_COLUMNS, 0.6 * max(widths)))
    if any(dates.readings(cell) or cell.isdigit() for cell in rows[header]):
        return table_under(sheet, header, [""] * max(map(len, rows)), answers)
    return table_under(sheet, header + 1, rows[header], answers)


def _doubt(table: Table, candidates: columns.Candidates) -> str:
    for name, places in candidates.items():
        if len(places) > 1 and name in columns.NAMES:
            return (
                f"both '{table.title(places[0])}' and '{table.title(places[1])}' look like the {name} column"
            )
    lacking = columns.missing(candidates)
    return f"no column is headed {listed(lacking)}" if lacking else ""


def _suggest_date(table: Table) -> None:
    """Suggests a column for the date, and no more: it may be when a form was filled in."""
    untimed_first = sorted(table.dated_columns(), key=lambda at: ":" in table.first_cells(at)[0])
    for at in untimed_first:
        if at not in table.columns.values():
            table.columns["Date"] = at
            table.doubt = table.doubt or f"no column is headed Date, but '{table.title(at)}' holds dates"
            return


def _named_columns(table: Table, answers: Answers) -> Iterator[tuple[str, int]]:
    """Those of the command's columns that this table has, by heading or else by letter."""
    headings = [same_name(each) for each in table.headings]
    letters = [_letters(at).casefold() for at in range(len(headings))]
    for name, heading in answers.columns.items():
        wanted = same_name(heading)
        if headings.count(wanted) > 1:
            letter = _letters(headings.index(wanted))
            raise BadInput(
                f"{table.place}: two columns are headed '{heading}'; give a letter, such as {letter}"
            )
        if wanted in headings:
            yield name, headings.index(wanted)
        elif wanted in letters:
            yield name, letters.index(wanted)


def _check_named_columns(tables: Sequence[Table], where: str, answers: Answers) -> None:
    found = {name for table in tables for name, _ in _named_columns(table, answers)}
    for name, heading in answers.columns.items():
        if name not in found:
            likeliest = max(tables, key=_promise)
            there = listed([f"'{likeliest.title(at)}'" for at in range(len(likeliest.headings))])
            raise BadInput(f"{where}: no column is headed '{heading}'; there are {there}")


def _promise(table: Table) -> tuple[bool, bool, int, int]:
    return _may_hold_battles(table), table.answered, len(table.columns), len(table.sheet.rows)


def _may_hold_battles(table: Table) -> bool:
    if lists_units_or_kills(table.headings):
        return False
    return not table.doubt or columns.likeness(table.headings) > 4 or bool(table.dated_columns())


def _letters(at: int) -> str:
    """A column's name in a spreadsheet: A to Z, then AA."""
    before, last = divmod(at, len(ascii_uppercase))
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]
