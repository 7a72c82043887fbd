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
    own, leader = {"tower": _tower, "skimmer": _skimmer}, name == "leader"
    drawing = own[name]() if name in own else glyph("infantry" if leader else name, leader)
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


def _skimmer() -> Drawing:
    pen = Pen(WEIGHT)
    pen.box(3, 7.4, 8, 1.8)
    pen.disc(12.6, 7.6, 2.2, "body")
    pen.shape("M 16 11 L 20 3.6 23 3.6 22 11 Z", "plate")
    pen.shape("M 1 14.6 L 6 10.4 23 10.4 23 14 19 16.4 3 16.4 Z")
    pen.box(13, 12, 7, 2.4, "dark", 1.2)
    pen.line("M 6 19.4 L 19 19.4 M 9 22 L 16 22", 1)
    return pen.drawing
