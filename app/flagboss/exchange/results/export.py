"""Saves a campaign as a spreadsheet, and says if an import would not give the same battles back."""

from collections.abc import Callable, Sequence
from pathlib import Path

from flagboss import limits
from flagboss.errors import BadInput
from flagboss.exchange.results import cells, columns
from flagboss.exchange.results.answers import Answers
from flagboss.exchange.results.cells import Sheet
from flagboss.exchange.results.reader import results_in
from flagboss.exchange.results.writer import as_csv, packed, workbook_rows
from flagboss.files.saving import save_file
from flagboss.progress import Progress, counted, ignore_progress
from flagboss.rules.campaign.records import Campaign, Entry, Result, day
from flagboss.rules.core.words import same_name
from flagboss.startup.tuning import gc_paused

INSTEAD = "to move the campaign whole, send it instead"


def save_csv(path: Path, results: Sequence[Result], progress: Progress = ignore_progress) -> str:
    """Writes the results as CSV. Returns a warning if the file will not read back."""
    data = as_csv(counted(results, "Writing the battles", progress))

    def reopen() -> list[Sheet]:
        return cells.read_sheets(data, path.name, columns.likeness, "utf-8-sig")

    return _save(path, data, results, reopen, progress)


def save_xlsx(
    path: Path, campaign: Campaign, entries: Sequence[Entry], progress: Progress = ignore_progress
) -> str:
    """Writes the campaign as a workbook. Returns a warning if the file will not read back."""
    sheets = workbook_rows(campaign, entries)
    data = packed(sheets, progress)

    def reopen() -> list[Sheet]:
        cells.unpacked_workbook(data, path.name)
        # From the rows as written, since parsing the workbook would double the wait.
        return [
            Sheet(f"sheet {title}").fill([*map(cells.as_text, row)] for row in rows)
            for title, rows in sheets.items()
        ]

    return _save(path, data, [result for result, _ in entries], reopen, progress)


def _save(
    path: Path, data: bytes, results: Sequence[Result], reopen: Callable[[], list[Sheet]], progress: Progress
) -> str:
    progress("Checking that it reads back", 1)
    if len(data) > limits.FILE_BYTES:
        fault = f"it is past the limit of {limits.FILE_BYTES // 2**20} MB"
    else:
        fault = _difference(results, reopen, path.name)
    progress("Saving", 1)
    save_file(path, data)
    return f"it will not import again ({fault}); {INSTEAD}" if fault else ""


@gc_paused()
def _difference(results: Sequence[Result], reopen: Callable[[], list[Sheet]], name: str) -> str:
    try:
        read = results_in(reopen(), name, Answers(), (), ignore_progress).results
    except BadInput as refusal:
        return str(refusal).removeprefix(f"{name}: ").partition("; ")[0]
    for at, result in enumerate(results):
        if at >= len(read) or _facts(read[at]) != _facts(result):
            return f"{result.title}, {day(result.date)}, would come back changed"
    return ""


def _facts(result: Result) -> object:
    sides = [([*map(same_name, side.players)], same_name(side.army), side.vp) for side in result.sides]
    return result.date, result.winner, sides
