"""Pictures of war machines, for wherever one is named."""

from collections.abc import Mapping

from flagboss.content.model.library import Content
from flagboss.sheets.art import PICTURE_SIZE, as_fitted, picture
from flagboss.sheets.art.silhouettes import HEADROOM, OVERHANG
from flagboss.ui.kit import Drawing


def side_view(unit: str, tone: str, tall: int) -> Drawing:
    return Drawing(picture(unit), (0, 0, *PICTURE_SIZE), tall, tone)


def portrait(
    content: Content, datacard_id: str, tall: int, weapons: Mapping[str, str] | None = None
) -> Drawing:
    """Draws a machine: from the front if it has a template, and then its bounds are in hit squares."""
    datacard = content.datacards[datacard_id]
    tone = content.race(content.units[datacard.unit].race).colour
    if not datacard.views:
        return side_view(datacard.unit, tone, tall)
    view = datacard.views[0]
    across, down = len(view.grid[0]) + 2 * OVERHANG, len(view.grid) + HEADROOM + OVERHANG / 2
    return Drawing(as_fitted(datacard, view, weapons), (-OVERHANG, -HEADROOM, across, down), tall, tone)
