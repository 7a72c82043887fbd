"""Opens a CSV or xlsx file, told apart by what is in it, into rows of text."""

import csv
import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any
from xml.parsers import expat

from flagboss.errors import BadInput
from flagboss.files.decoding import CODE_PAGES, decode, encoding_of
from flagboss.files.formats import WORKBOOK, kind_of
from flagboss.files.zips import open_zip, read_entries
from flagboss.startup import libraries

ROWS = 100_000
LAST_ROW = 11 * ROWS
"""Counting the empty ones, of which a spreadsheet program may save over a million."""
COLUMNS = 200
"""Of a workbook, only these are read: a stray cell in the last column would pad every row to 16,384."""
CELLS = 50 * ROWS
WRITTEN_CELLS = 15 * ROWS
"""Counted before a workbook is parsed. No spreadsheet program fits more in the largest file."""
FILLED_ROW_ENDS = (b"</v></c></row>", b"</is></c></row>")
LONGEST_COMPOSED = 5000
"""Composing accents takes quadratic time, and only a note can be longer."""
TITLE_ROWS = 100
DELIMITERS = ",;\t|"
LIKE_A_FORMULA = re.compile(r"'*\s*[=+\-@]")
"""Export puts an apostrophe before such text, and import takes it off again."""
ESCAPED = re.compile(r"'\s*[=+\-@]")
UNCOMPUTED = "(a formula with no stored value)"
"""Stands for such a cell. A script writes them; a spreadsheet program stores each value as it saves."""
NO_VALUE = re.compile(rb"(?:</f>|<f\b[^<>]*/>)\s*(?:<v ?/>|<v></v>|</c>)")

Cells = Sequence[str]


@dataclass
class Sheet:
    where: str
    """The file, and the sheet of a workbook, as a message names them."""
    rows: list[tuple[int, Cells]] = field(default_factory=list)
    """Those that are not empty, each with the number that a spreadsheet shows beside it."""
    delimiter: str = ""
    assumed_encoding: str = ""
    may_lack_values: bool = False
    """Whether to look for `UNCOMPUTED` among its cells."""

    def fill(self, rows: Iterable[Cells]) -> "Sheet":
        read = 0
        for number, row in enumerate(rows, 1):
            cells = list(map(str.strip if _is_plain("".join(row)) else _clean, row))
            filled, read = any(cells), read + len(cells)
            # The header and any titles above it do not count against the limit.
            if (filled and len(self.rows) > ROWS) or number > LAST_ROW:
                raise BadInput(f"{self.where}: past the limit of {ROWS:,} rows a sheet")
            if read > CELLS:
                raise BadInput(f"{self.where}: past the limit of {CELLS:,} cells a sheet")
            if filled:
                self.rows.append((number, cells))
        return self


def read_sheets(data: bytes, where: str, likeness: Callable[[Cells], int], encoding: str = "") -> list[Sheet]:
    """Reads the sheets of a CSV or xlsx file.

    `likeness` says how like the header a row is; the delimiter that gives the best is the file's. Where no
    heading is known, it is the one that splits most lines.
    """
    if (kind := kind_of(data)) not in ("", WORKBOOK):
        raise BadInput(f"{where}: this is {kind}; results must be saved as CSV or xlsx")
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data, where)
    assumed = ""
    if encoding:
        _check_encoding(data, encoding, where)
    elif (encoding := encoding_of(data)) in CODE_PAGES:
        assumed = encoding
    text = decode(data, encoding).replace("\ufeff", "").rstrip("\x1a\0")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise BadInput(f"{where}: line {line} has a NUL byte: it is damaged, or is not CSV or xlsx")
    start = list(islice(io.StringIO(text[:50_000]), TITLE_ROWS * 10))

    def best(delimiter: str) -> tuple[int, int]:
        rows = [[cell.strip('" \n') for cell in line.split(delimiter)] for line in start]
        return max(map(likeness, rows), default=0), sum(len(row) > 2 for row in rows)

    delimiter = max(DELIMITERS, key=best)
    return [Sheet(where, delimiter=delimiter, assumed_encoding=assumed).fill(_csv(text, delimiter, where))]


def _check_encoding(data: bytes, encoding: str, where: str) -> None:
    try:
        data.decode(encoding)
    except LookupError as error:
        raise BadInput(f"{where}: '{encoding}' is not an encoding; try {', '.join(CODE_PAGES)}") from error
    except UnicodeError as error:
        raise BadInput(f"{where}: it is not in the encoding {encoding}") from error


def _csv(text: str, delimiter: str, where: str) -> Iterator[list[str]]:
    # If a quote is never closed, this last line is swallowed with all the others after it.
    lines = io.StringIO(f"{text}\n\0")
    number, escaped = 0, ESCAPED.search(text)
    try:
        for number, row in enumerate(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1):
            if row == ["\0"]:
                return
            if row and row[-1].endswith("\0"):
                raise BadInput(f"{where}: row {number}: a quotation mark is opened and never closed")
            if len(row) > COLUMNS:
                if any(row[COLUMNS:]):
                    raise BadInput(f"{where}: row {number}: past the limit of {COLUMNS} columns")
                del row[COLUMNS:]
            if escaped:
                row = [cell[1:] if cell[:1] == "'" and LIKE_A_FORMULA.match(cell) else cell for cell in row]
            yield row if any(row) else []
    except csv.Error as error:
        raise BadInput(
            f"{where}: row {number + 1}: a cell is too long, or its quotation mark is never closed"
        ) from error


def unpacked_workbook(data: bytes, where: str) -> io.BytesIO:
    """Checked against the limits. openpyxl trusts the sizes that a zip states, so it is given this copy."""
    with open_zip(io.BytesIO(data), where) as archive, zipfile.ZipFile(plain := io.BytesIO(), "w") as copy:
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise BadInput(f"{where}: this is not an xlsx workbook; save it as CSV or xlsx")
        for name, part in read_entries(archive, archive.infolist(), where).items():
            _look_over(name, part, where)
            copy.writestr(name, part)
    return plain


def _workbook(data: bytes, where: str) -> list[Sheet]:
    try:
        plain = unpacked_workbook(data, where)
        with warnings.catch_warnings(action="ignore"):
            sheets, formulas = [], None
            if NO_VALUE.search(plain.getvalue()):
                formulas = libraries.load_workbook(plain, read_only=True)
            for each in libraries.load_workbook(plain, read_only=True, data_only=True).worksheets:
                if each.sheet_state == "visible":
                    # Some programs record a size that is too small, and rows would be lost.
                    each.reset_dimensions()
                    rows = ([*map(as_text, row[:COLUMNS])] for row in each.iter_rows(values_only=True))
                    sheet = Sheet(f"{where}: sheet {each.title}", may_lack_values=bool(formulas))
                    sheets.append(sheet.fill(_marked(each, formulas[each.title]) if formulas else rows))
            return sheets
    except BadInput:
        raise
    except Exception as error:
        # A damaged workbook fails in zipfile, zlib, the XML parser or openpyxl, each in several ways.
        raise BadInput(f"{where}: the workbook is damaged and cannot be read") from error


def _marked(values: Any, formulas: Any) -> Iterator[Cells]:
    """A sheet's rows, with `UNCOMPUTED` where that applies. openpyxl reads values or formulas, never both."""
    formulas.reset_dimensions()
    for row, written in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
        # A formula that worked out as empty text has the type of text.
        yield [
            UNCOMPUTED
            if (cell.value, cell.data_type, source.data_type) == (None, "n", "f")
            else as_text(cell.value)
            for cell, source in zip(row[:COLUMNS], written, strict=False)
        ]


def _look_over(name: str, part: bytes, where: str) -> None:
    """Finds in a moment what openpyxl would take seconds to reach."""
    if part.count(b"<c") > WRITTEN_CELLS:
        raise BadInput(f"{where}: past the limit of {WRITTEN_CELLS:,} cells a workbook sheet")
    if sum(map(part.count, FILLED_ROW_ENDS)) > ROWS + TITLE_ROWS or part.count(b"<row") > LAST_ROW:
        raise BadInput(f"{where}: past the limit of {ROWS:,} rows a sheet")
    # One that declares entities is left for openpyxl to refuse.
    if name.startswith("xl/worksheets/sheet") and b"<!ENTITY" not in part and b"\0" not in part:
        expat.ParserCreate().Parse(part, True)


def as_text(value: object) -> str:
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).replace("_x000D_", "")


def _is_plain(text: str) -> bool:
    """Of a whole row, to spare `_clean` its cells."""
    return text.isascii() or (
        len(text) <= LONGEST_COMPOSED
        and "\xa0" not in text
        and "\u200b" not in text
        and unicodedata.is_normalized("NFC", text)
    )


def _clean(cell: str) -> str:
    if not cell.isascii() and len(cell) <= LONGEST_COMPOSED:
        cell = unicodedata.normalize("NFC", cell).replace("\xa0", " ").replace("\u200b", "")
    return cell.strip()
