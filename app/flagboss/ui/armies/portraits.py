"""Pictures of war machines, for wherever one is named."""

from collections.abc import Mapping, Sequence

from flagboss.content.model.library import Content
from flagboss.sheets.art import PICTURE_SIZE, picture
from flagboss.sheets.art.portraits import portrait_of
from flagboss.views.nodes import Drawing


def side_view(unit: str, tone: str, tall: int) -> Drawing:
    return Drawing(picture(unit), (0, 0, *PICTURE_SIZE), tall, tone)


def portrait(
    content: Content,
    datacard_id: str,
    tall: int,
    weapons: Mapping[str, str] | None = None,
    cars: Sequence[str] = (),
) -> Drawing:
    """Draws a machine: from the front if it has a template, and then its bounds are in hit squares."""
    datacard = content.datacards[datacard_id]
    tone = content.race(content.units[datacard.unit].race).colour
    return Drawing(*portrait_of(datacard, weapons, cars), tall, tone)
