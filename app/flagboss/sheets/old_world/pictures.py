"""The five monsters, each in a square of 100."""

from collections.abc import Callable
from functools import cache

from flagboss.sheets.art.pen import Drawing, Pen

WEIGHT = 1.1


@cache
def picture(name: str) -> Drawing:
    pen = Pen(WEIGHT)
    _DRAW[name](pen)
    return pen.drawing


def _giant(pen: Pen) -> None:
    pen.shape("M 39 64 L 36 80 38 91 29 94 29 98 48 98 48 82 53 68 Z")
    pen.shape("M 55 68 L 60 82 60 98 79 98 79 94 70 91 72 79 68 64 Z")
    pen.shape("M 66 26 C 80 27 86 42 86 60 L 78 60 C 77 52 74 46 69 43 Z")
    pen.disc(82, 63, 5.5, "body")
    pen.shape("M 18 62 L 23 61 22 30 27 16 C 26 0 6 1 7 17 L 15 32 Z", "plate")
    pen.teeth((10, 23), (7, 11), 2, 4.5)
    pen.line("M 14 12 L 17 24 M 20 9 L 21 17")
    pen.shape("M 42 26 C 32 27 29 36 28 43 L 21 44 21 52 33 52 41 42 Z")
    pen.disc(20, 48, 5.5, "body")
    pen.shape("M 38 28 C 44 21 64 21 70 28 C 69 40 77 52 70 64 L 37 64 C 30 52 39 40 38 28 Z")
    pen.line("M 42 39 C 46 42 50 42 53 39 C 57 42 61 42 65 39 M 52 53 C 53 55 54 55 55 53")
    pen.shape("M 36 62 L 71 62 73 76 65 72 60 79 53 73 46 79 42 72 34 76 Z", "plate")
    pen.box(35, 59, 37, 5, "dark", 2)
    pen.disc(53.5, 61.5, 3.6, "accent")
    for x in (44.5, 63.5):
        pen.disc(x, 18, 2.4, "body")
    pen.shape("M 45 15 C 45 3 63 3 63 15 L 64 26 C 60 33 48 33 44 26 Z")
    pen.line("M 47.5 13 L 52 15 M 60.5 13 L 56 15 M 53 17 L 52 21 56 21", 0.9)
    pen.rivets((50, 16.6), (58, 16.6), 2)
    pen.box(48, 24, 12, 3.6, "dark", 1.5)
    pen.teeth((49, 27.4), (59, 27.4), 2, 4)


def _bonegrinder(pen: Pen) -> None:
    _giant(pen)
    pen.line("M 41 27 C 42 44 66 44 67 27", 1)
    for x, y in ((44, 37), (64, 37), (54, 42)):
        pen.box(x - 2, y + 1, 4, 4.6, "accent", 1)
        pen.disc(x, y, 3.6, "accent")
        pen.rivets((x - 1.4, y), (x + 1.4, y), 2)
    pen.teeth((68, 24), (83, 34), 3, 8)
    pen.shape("M 65 24 C 75 21 85 29 84 39 L 70 36 Z", "plate")
    pen.shape(
        "M 46 9 C 40 9 37 6 37 1 C 40 4 44 4 48 5 Z M 62 9 C 68 9 71 6 71 1 C 68 4 64 4 60 5 Z", "accent"
    )
    pen.shape("M 44.4 12 C 44 0 64 0 63.6 12 Z", "plate")
    pen.box(60, 82, 11.5, 8, "plate", 1)
    pen.rivets((63, 86), (68.5, 86), 2)


def _rat_head() -> Drawing:
    """A rat's head that looks to the left, from a neck at the origin."""
    pen = Pen(WEIGHT)
    pen.teeth((-8, 4), (-19, 3), 3, 4.5)
    pen.shape("M 3 4 L -15 11 -13 13.5 2 11 Z")
    pen.shape("M 6 -5 C 0 -12 -10 -6 -21 1 L -20 4 -4 5 C 4 12 11 3 6 -5 Z")
    pen.disc(4, -8, 4.4, "plate")
    pen.disc(-7, -1.6, 1.7, "accent")
    pen.disc(-20.5, 1.6, 1.5, "dark")
    return pen.drawing


def _rat_ogre(pen: Pen) -> None:
    pen.pipe("M 70 68 C 92 86 100 66 90 56 C 85 50 88 42 94 40", 2.4, "plate")
    pen.shape("M 48 64 L 40 78 46 90 35 95 35 98 55 98 52 80 61 70 Z")
    pen.shape("M 36 38 L 22 54 10 52 8 61 26 64 44 50 Z")
    pen.teeth((9, 63), (11, 50), 3, 8)
    pen.teeth((42, 17), (74, 26), 5, 11, "dark")
    pen.shape("M 30 34 C 34 6 78 8 78 40 C 78 52 73 58 73 68 L 48 68 C 46 56 32 52 30 34 Z")
    pen.shape("M 60 66 L 62 80 72 89 62 95 62 98 82 98 81 86 74 78 75 64 Z")
    pen.shape("M 46 63 L 75 61 76 72 67 70 62 79 55 71 47 75 Z", "plate")
    pen.teeth((39, 68), (37, 55), 3, -8)
    pen.shape("M 54 32 C 60 22 74 28 71 40 L 63 62 39 68 37 56 53 51 Z")
    pen.shape("M 44 53.6 L 50 51.6 53 64.6 47 66 Z", "dark")
    pen.line("M 58 33 L 66 43 M 58 38 L 62 34.6 M 61.4 42 L 65.4 38.6")
    pen.add(_rat_head(), 33, 30, 1.25)


def _abomination(pen: Pen) -> None:
    pen.pipe("M 86 88 C 100 80 98 66 90 62", 2.6, "plate")
    pen.pipe("M 56 32 L 74 24 78 12", 6, "body")
    pen.cog(79, 11, 9, 7)
    pen.add(_rat_head(), 38, 13, 0.9)
    pen.pipe("M 36 60 L 20 70 10 63", 6, "body")
    pen.teeth((6, 67), (13, 58), 3, 6)
    pen.shape(
        "M 32 36 C 30 10 64 8 66 36 C 66 52 74 58 82 66 C 96 78 94 96 80 96 L 36 96 C 18 94 40 66 32 36 Z"
    )
    pen.line("M 31 78 C 40 82 50 80 56 74 M 34 66 C 42 69 48 67 53 63 M 62 62 C 68 58 70 60 73 58")
    pen.line("M 50 22 L 58 44 M 49 29 L 55 26 M 51 35 L 57 32 M 53 41 L 59 38")
    pen.shape("M 52 48 L 67 45 72 56 57 60 Z", "plate")
    pen.rivets((56, 50.6), (65, 48.6), 3)
    pen.add(_rat_head(), 28, 29, 1.05)
    pen.add(_rat_head(), 32, 48, 0.8)
    for x, radius in ((72, 12), (44, 8)):
        pen.disc(x, 98 - radius, radius, "plate")
        pen.cog(x, 98 - radius, radius * 0.6, 6, "dark")


def _doomwheel(pen: Pen) -> None:
    pen.pipe("M 56 60 L 90 86", 3, "plate")
    pen.disc(90, 90, 7.5)
    pen.disc(90, 90, 2, "dark")
    pen.pipe("M 80 78 L 90 6", 1.2)
    pen.shape("M 90 6 L 68 6 74 12 67 19 88 20 Z", "accent")
    pen.cog(52, 60, 39, 18, "accent")
    pen.disc(52, 60, 33)
    pen.disc(52, 60, 25, "body")
    for x, y in pen.ring(52, 60, 29, 16):
        pen.rivet(x, y)
    for x, y in pen.ring(52, 60, 23.5, 8):
        pen.pipe(f"M 52 60 L {x:.1f} {y:.1f}", 2, "plate")
    pen.pipe("M 52 60 L 20 42", 3.4)
    pen.disc(19, 41, 4.6, "accent")
    pen.shape("M 16 35 L 7 22 13 22 3 4 20 19 14 19 20 34 Z", "accent")
    pen.disc(52, 60, 9)
    pen.shape("M 46.6 56.4 L 57.4 56.4 52 66 Z", "accent")


_DRAW: dict[str, Callable[[Pen], None]] = {
    "giant": _giant,
    "bonegrinder-giant": _bonegrinder,
    "hell-pit-abomination": _abomination,
    "doomwheel": _doomwheel,
    "rat-ogres": _rat_ogre,
}
