"""Small pictures of war machines on paper."""

from collections.abc import Sequence

from flagboss.content.model.library import Content
from flagboss.rules.epic.army import Fit
from flagboss.sheets.art.portraits import Portrait, portrait_of
from flagboss.sheets.drawing import Shape, placed, reweighted
from flagboss.sheets.layout.blocks import Block, Room, Strip

OUTLINE = 0.7
"""Of the weight that they are drawn with, which would clog at this size."""


def fitted_portrait(content: Content, fit: Fit) -> Portrait:
    return portrait_of(content.datacards[fit.datacard], fit.weapons, fit.cars)


def parade(portraits: Sequence[Portrait], height: float) -> Block:
    """Shoulder to shoulder and centred, as tall as that if the width allows."""

    def block(room: Room) -> list[Strip]:
        aspect = sum(wide / tall for _, (_, _, wide, tall) in portraits)
        drawn_height = min(height, room.width / (aspect or 1))
        left = (room.width - aspect * drawn_height) / 2
        shapes: list[Shape] = []
        for drawing, (x, y, wide, tall) in portraits:
            scale = drawn_height / tall
            shapes += placed(drawing, left - x * scale, height - drawn_height - y * scale, scale)
            left += wide * scale
        return [Strip(reweighted(shapes, OUTLINE), height + 2)]

    return block
