"""A picture for each troop type: a stand's glyph where one suits, else its own."""

from functools import cache

from flagboss.sheets.art.pen import Drawing, Pen
from flagboss.sheets.art.tokens import TOKEN_SIZE, WEIGHT, glyph
from flagboss.sheets.drawing import placed, reweighted
from flagboss.sheets.skirmish import PICTURE

FINER = 0.4
"""A glyph's outline is made for a fingertip's width."""


@cache
def picture(name: str) -> Drawing:
    leader = name == "leader"
    drawing = _tower() if name == "tower" else glyph("infantry" if leader else name, leader)
    return reweighted(placed(drawing, scale=PICTURE / TOKEN_SIZE), FINER)


def _tower() -> Drawing:
    pen = Pen(WEIGHT)
    pen.shape("M 8 18 L 10 9 14 9 16 18 Z", "plate")
    pen.line("M 9.4 11.6 L 15.4 15.4 M 14.6 11.6 L 8.6 15.4")
    pen.cog(12, 5.2, 4.8, 8, "accent")
    pen.disc(12, 5.2, 2.2, "body")
    pen.box(7.6, 8, 8.8, 2.4, "body")
    pen.shape("M 2 18 L 5 16 20 16 22 18 21 21 3 21 Z")
    for x in (6, 12, 18):
        pen.disc(x, 21, 2.2, "dark")
    return pen.drawing
