"""A bold glyph for each type of stand, still legible when it is a fingertip wide."""

from functools import cache

from flagboss.content.model.units import Unit
from flagboss.sheets.art.pen import Drawing, Pen

TOKEN_SIZE = 24
WEIGHT = 1.0


def token(unit: Unit) -> Drawing:
    """A unit's emblem, in a square of `TOKEN_SIZE`. A command unit carries a flag."""
    hovers = unit.type == "vehicle" and "skimmer" in unit.rules
    return glyph("skimmer" if hovers else unit.type, "command-unit" in unit.rules)


@cache
def glyph(kind: str, leader: bool) -> Drawing:
    pen = Pen(WEIGHT)
    if leader:
        pen.pipe("M 17 2 L 17 14", 0.5, "accent")
        pen.shape("M 16.5 1 L 23.4 1 21.2 4.2 23.4 7.4 16.5 7.4 Z", "accent")
    if kind == "infantry":
        pen.shape("M 6 23 L 9 15 8 9 17 9 16 15 19 23 14.6 23 12.5 17.6 10.4 23 Z")
        pen.disc(12, 5, 3.7, "body")
        pen.shape("M 1 10.6 L 14 10.6 14 14 9 14 9 15.6 6.4 15.6 6.4 13.4 1 13.4 Z", "plate")
    elif kind == "cavalry":
        pen.shape("M 10 14 L 10 11 6 10.4 6 8 15 7.6 17 14 Z")
        pen.disc(11.6, 4.8, 3, "body")
        for x in (5.2, 18.8):
            pen.disc(x, 18.4, 4.5, "body")
            pen.disc(x, 18.4, 1.3, "dark")
        pen.shape("M 4 12 L 21 12.6 15 18.6 10 18.6 Z", "plate")
    elif kind == "artillery":
        pen.shape("M 13 14 L 23 20 23 23 11 18 Z", "plate")
        pen.shape("M 1 6 L 4 2 18 12 14 17 Z")
        pen.disc(11.5, 17, 6, "body")
        pen.disc(11.5, 17, 2, "dark")
    elif kind == "walker":
        pen.shape("M 7 14 L 11 14 10 23 3.4 23 6.6 19.6 Z M 17 14 L 13 14 14 23 20.6 23 17.4 19.6 Z")
        pen.box(1, 7, 22, 6, "plate", 1.6)
        pen.box(6, 3, 12, 13, "body", 3.4)
        pen.box(8.6, 6.6, 6.8, 2.4, "dark")
    elif kind == "vehicle":
        pen.box(1, 8.4, 10, 2.6)
        pen.shape("M 8 14 L 9.4 6.4 17 6.4 19 14 Z")
        pen.shape("M 1 16 L 4 12.6 21 12.6 23 16 20 21.6 4 21.6 Z")
        for x in (6.6, 12, 17.4):
            pen.disc(x, 17.6, 1.5, "dark")
    elif kind == "skimmer":
        pen.box(3, 7.4, 8, 1.8)
        pen.disc(12.6, 7.6, 2.2, "body")
        pen.shape("M 16 11 L 20 3.6 23 3.6 22 11 Z", "plate")
        pen.shape("M 1 14.6 L 6 10.4 23 10.4 23 14 19 16.4 3 16.4 Z")
        pen.box(13, 12, 7, 2.4, "dark", 1.2)
        pen.line("M 6 19.4 L 19 19.4 M 9 22 L 16 22", 1)
    elif kind == "super-heavy":
        pen.box(1, 4.4, 10, 2.8)
        pen.box(0.6, 10.2, 8, 2.4)
        pen.shape("M 5 16 L 6 9 9 9 10 2.6 17 2.6 18 9 21 9 22.6 16 Z")
        pen.box(0.6, 15, 22.8, 8, "body", 4)
        for x in (5, 9.7, 14.3, 19):
            pen.disc(x, 19, 1.3, "dark")
    else:
        pen.box(0.8, 8, 22.4, 7, "plate", 2)
        pen.shape("M 4 23 L 6 19 5 17 7 7 17 7 19 17 18 19 20 23 13.4 23 13.4 19.6 10.6 19.6 10.6 23 Z")
        pen.shape("M 8.4 8 L 7 1 10.4 3.2 13.6 3.2 17 1 15.6 8 Z")
        pen.disc(12, 14, 2.4, "dark")
    return pen.drawing
