"""Location tables, for a machine that is hit by a roll and not on a template."""

from flagboss.content.model.datacards import BANDS_ACROSS, MISS, View
from flagboss.sheets.epic.subject import Subject
from flagboss.sheets.layout.blocks import NOTHING, Block, Share, bold, grid, stack
from flagboss.sheets.layout.forms import heading, table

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
    rows = [[band[0].replace("-", "–"), *_struck(subject, view, n)] for n, band in enumerate(view.bands)]
    tall = -(-len(rows) // parts)
    return [
        stack(
            bold(view.name.upper() + subject.card.view_mark(view), lines=1),
            table([(view.dice, 30), ("Location", Share()), ("Save", 22)], rows[first : first + tall]),
        )
        for first in range(0, len(rows), tall)
    ]


def _struck(subject: Subject, view: View, band: int) -> tuple[str, str]:
    location_id = view.bands[band][1]
    if location_id == MISS:
        return "Miss", ""
    if armour := subject.armour_at(view, *divmod(band, BANDS_ACROSS)):
        return armour.location.name, f"{armour.save}+"
    return subject.card.location(location_id).name, "miss"
