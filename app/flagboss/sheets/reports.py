"""Saves a battle report in the format that its file's name asks for."""

from pathlib import Path

from flagboss.errors import BadInput
from flagboss.files.saving import save_file
from flagboss.rules.campaign.story import Report
from flagboss.rules.epic.battle.state import Battle
from flagboss.sheets.campaign.forum import BBCODE, MARKDOWN, forum_post
from flagboss.sheets.campaign.report import battle_report
from flagboss.sheets.epic.service import epic_report
from flagboss.sheets.layout.paper import Paper
from flagboss.sheets.pdf import write_pdf

MARKUPS = {".md": MARKDOWN, ".bbcode": BBCODE, ".txt": BBCODE}


def save_report(report: Report, file: Path, paper: Paper) -> str:
    """Writes a report, and returns a warning or nothing. A forum post's photos are saved beside it."""
    if file.suffix.lower() == ".pdf":
        ending = report.ending
        return write_pdf(
            epic_report(report, ending) if isinstance(ending, Battle) else battle_report(report), paper, file
        )
    markup = MARKUPS.get(file.suffix.lower())
    if not markup:
        raise BadInput(f"{file}: end its name with .pdf, .md or .bbcode")
    names = [f"{file.stem}-{each.photo.id[:8]}.jpg" for each in report.pictures]
    for name, picture in zip(names, report.pictures, strict=True):
        save_file(file.with_name(name), picture.jpeg)
    save_file(file, forum_post(report, markup, names).encode())
    return ""
