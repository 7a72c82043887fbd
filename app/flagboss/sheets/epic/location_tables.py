"""Location tables, for a machine that is hit by a roll and not on a template."""

from flagboss.content.datacards import MISS, View
from flagboss.sheets.blocks import NOTHING, Block, Share, bold, grid, stack
from flagboss.sheets.epic.subject import Subject
from flagboss.sheets.forms import heading, table

ACROSS = 4


def location_tables(subject: Subject) -> Block:
    card, views = subject.card, [view for view in subject.card.views if view.dice]
    if not views:
        return NOTHING
    parts = ACROSS // min(len(views), ACROSS)
    columns = [part for view in views for part in _columns(subject, view, parts)]
    title = f"Hit locations{card.mark('views')} and saves{card.mark('locations')}"
    return stack(heading(title, "Roll for each hit"), grid(columns, min(len(columns), ACROSS), gap=8))


def _columns(subject: Subject, view: View, parts: int) -> list[Block]:
    """One view's table, cut into at most so many parts to stand side by side."""
    rows = [[printed.replace("-", "–"), *_struck(subject, view, place)] for printed, place in view.bands]
    tall = -(-len(rows) // parts)
    return [
        stack(
            bold(view.name.upper() + subject.card.view_mark(view), lines=1),
            table([(view.dice, 30), ("Location", Share()), ("Save", 22)], rows[first : first + tall]),
        )
        for first in range(0, len(rows), tall)
    ]


def _struck(subject: Subject, view: View, location_id: str) -> tuple[str, str]:
    if location_id == MISS:
        return "Miss", ""
    location, machine = subject.card.location(location_id), subject.machine
    if not machine:
        return location.name, f"{location.save_from(view.id)}+"
    return location.name, f"{machine.save_at(location, view.id)}+" if machine.has(location_id) else "miss"
