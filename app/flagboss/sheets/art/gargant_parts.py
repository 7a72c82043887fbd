"""The pieces that Gargants are riveted together from, in hundredths of a hit square.

Each piece has its origin at the top centre of the square it belongs in, and side views face left.
"""

from typing import Literal

from flagboss.sheets.art.pen import Drawing, Pen

WEIGHT = 2.6
Crest = Literal["horns", "blades", "coils", "cannon", "mast", "bare"]


def _horn() -> Drawing:
    pen = Pen(WEIGHT)
    pen.shape("M 34 30 C 66 28 84 -4 70 -44 C 64 -16 52 -2 28 4 Z", "accent")
    pen.line("M 46 -4 L 54 24 M 57 -14 L 69 10")
    return pen.drawing


def _coil() -> Drawing:
    pen = Pen(WEIGHT)
    pen.box(-3, -26, 6, 44, "dark")
    for y, half in ((-18, 9), (-8, 12), (2, 15)):
        pen.box(-half, y, 2 * half, 6, "plate", 3)
    pen.disc(0, -32, 10, "accent")
    return pen.drawing


def _crest(pen: Pen, crest: Crest) -> None:
    if crest == "horns":
        pen.pair(_horn())
        pen.shape("M -8 4 L 0 -26 8 4 Z", "plate")
    elif crest == "blades":
        pen.shape("M -38 26 L -70 -8 -36 2 -40 -34 -14 -8 0 -46 14 -8 40 -34 36 2 70 -8 38 26 Z", "accent")
    elif crest == "coils":
        pen.pair(_coil(), 36, -2)
        pen.line("M -24 -36 L -12 -43 -6 -28 6 -42 12 -28 24 -35", 1)
    elif crest == "cannon":
        pen.shape("M -40 16 L -34 -26 -20 -42 20 -42 34 -26 40 16 Z", "plate")
    elif crest == "mast":
        pen.box(-6, -30, 12, 40)
        pen.shape("M -30 -44 C -22 -14 22 -14 30 -44 Z", "accent")


def face(crest: Crest) -> Drawing:
    pen = Pen(WEIGHT)
    _crest(pen, crest)
    pen.shape("M -44 84 L -42 24 C -40 -10 40 -10 42 24 L 44 84 Z")
    pen.rivets((-16, 10), (16, 10), 3)
    pen.shape("M -37 26 L 0 36 37 26 33 48 10 50 0 42 -10 50 -33 48 Z", "dark")
    pen.shape("M -31 31 L -9 38 -14 46 -28 44 Z", "accent")
    pen.shape("M 31 31 L 9 38 14 46 28 44 Z", "accent")
    pen.shape("M -47 14 L 0 28 47 14 47 25 0 39 -47 25 Z", "plate")
    if crest == "coils":
        pen.disc(21, 35, 16)
        pen.disc(21, 35, 8, "accent")
    elif crest == "cannon":
        pen.disc(0, -12, 24, "accent")
        pen.disc(0, -12, 15, "dark")
    pen.box(-40, 56, 80, 30, "dark")
    pen.teeth((30, 56), (-30, 56), 4, 14)
    pen.teeth((-37, 86), (37, 86), 5, 17)
    pen.shape("M -52 86 L -52 46 -34 86 Z M 52 86 L 52 46 34 86 Z", "accent")
    pen.shape("M -58 68 L -46 84 46 84 58 68 58 96 42 112 -42 112 -58 96 Z", "plate")
    pen.rivets((-40, 98), (40, 98), 6)
    return pen.drawing


def nape(crest: Crest) -> Drawing:
    pen = Pen(WEIGHT)
    pen.shape("M -58 68 L 58 68 58 96 42 106 -42 106 -58 96 Z", "plate")
    _crest(pen, crest)
    pen.shape("M -44 104 L -42 24 C -40 -10 40 -10 42 24 L 44 104 Z")
    pen.box(-46, 18, 92, 12)
    pen.rivets((-36, 24), (36, 24), 6)
    pen.box(-19, 42, 38, 50, "plate", 9)
    pen.disc(0, 60, 8, "dark")
    return pen.drawing


def profile(crest: Crest) -> Drawing:
    pen = Pen(WEIGHT)
    if crest == "blades":
        pen.shape("M -30 14 L -32 -28 -10 -10 6 -46 18 -10 52 -30 42 6 72 4 42 34 Z", "accent")
    elif crest == "coils":
        pen.add(_coil(), 16, -4)
    elif crest == "cannon":
        pen.box(-96, -26, 80, 18, "dark")
        pen.box(-110, -32, 20, 30, "accent", 3)
        pen.shape("M -34 16 L -30 -30 -16 -42 24 -42 38 -26 42 20 Z", "plate")
    elif crest == "mast":
        _crest(pen, crest)
    pen.shape("M -46 104 L -46 58 -56 54 -42 34 -40 22 C -34 -10 44 -10 46 30 L 48 104 Z")
    pen.shape("M -41 30 L -12 28 -17 45 -38 44 Z", "accent")
    pen.shape("M -52 22 L 0 14 2 25 -50 34 Z", "plate")
    pen.shape("M -48 57 L 8 57 8 86 -56 86 Z", "dark")
    pen.teeth((0, 57), (-48, 57), 3, 14)
    pen.teeth((-54, 86), (2, 86), 4, 17)
    pen.shape("M -72 86 C -78 72 -76 58 -70 46 L -54 86 Z", "accent")
    pen.shape("M -76 84 L 0 84 10 60 34 60 36 110 -60 110 Z", "plate")
    pen.rivets((-56, 97), (0, 97), 5)
    pen.disc(21, 80, 8, "dark")
    if crest == "horns":
        pen.shape("M 32 32 C 44 -6 10 -34 -34 -44 C -8 -24 10 -4 8 30 Z", "accent")
        pen.box(4, 26, 32, 12, "plate", 5)
    return pen.drawing


def shoulder(crowned: bool = True) -> Drawing:
    """The right-hand one of a pair. It is crowned with a spike, unless a turret is to stand there."""
    pen = Pen(WEIGHT)
    if crowned:
        pen.shape("M -6 6 L 12 -26 20 12 Z", "accent")
    pen.shape("M 24 14 L 58 -4 42 34 Z", "accent")
    pen.shape("M -62 46 L -62 10 C -20 -10 44 0 52 52 Z", "plate")
    pen.rivets((-50, 37), (38, 42), 6)
    return pen.drawing


def foot(toes: bool) -> Drawing:
    pen = Pen(WEIGHT)
    pen.box(-30, -12, 60, 50, "dark")
    pen.line("M -30 16 L 30 16 M -30 26 L 30 26")
    pen.shape("M -58 88 C -58 50 -40 34 -24 34 L 24 34 C 40 34 58 50 58 88 Z")
    pen.rivets((-26, 46), (26, 46), 4)
    pen.box(-62, 84, 124, 15, "plate", 4)
    if toes:
        for x in (-36, 0, 36):
            pen.shape(f"M {x - 15} 99 C {x - 15} 56 {x + 15} 56 {x + 15} 99 Z", "accent")
    else:
        pen.box(-16, 60, 32, 39, "plate", 4)
    return pen.drawing


def foot_side() -> Drawing:
    """A foot from the side, with its ankle in this square and its toes in the next to the left."""
    pen = Pen(WEIGHT)
    pen.box(-44, -12, 76, 50, "dark")
    pen.shape("M -128 86 C -122 44 -84 40 -56 28 L 38 28 54 86 Z")
    pen.line("M -96 44 L -88 86 M -58 30 L -52 86", 1)
    pen.box(-134, 84, 194, 15, "plate", 4)
    pen.rivets((-96, 92), (48, 92), 9)
    pen.shape("M -112 58 C -136 58 -152 76 -158 99 L -112 99 Z", "accent")
    pen.disc(-2, 52, 19)
    pen.disc(-2, 52, 7, "dark")
    return pen.drawing


def boot() -> Drawing:
    """A foot from the side, all in one square."""
    pen = Pen(WEIGHT)
    pen.box(-14, 4, 44, 44, "dark")
    pen.shape("M -50 86 C -48 56 -30 50 -18 36 L 38 36 50 86 Z", "plate")
    pen.box(-52, 84, 106, 15, "dark", 4)
    pen.shape("M -34 62 C -54 62 -66 78 -70 99 L -34 99 Z", "accent")
    pen.add(joint(), 10, 50)
    return pen.drawing


def joint() -> Drawing:
    """A round joint, centred on the origin."""
    pen = Pen(WEIGHT)
    pen.disc(0, 0, 19, "body")
    pen.disc(0, 0, 7, "dark")
    return pen.drawing


def gauge() -> Drawing:
    """A dial with a needle, centred on the origin."""
    pen = Pen(WEIGHT)
    pen.disc(0, 0, 19, "accent")
    pen.line("M 0 0 L 9 -11", 1.2)
    return pen.drawing


def vent() -> Drawing:
    pen = Pen(WEIGHT)
    pen.box(-32, 28, 64, 48, "plate", 6)
    pen.line("M -20 40 L 20 40 M -20 52 L 20 52 M -20 64 L 20 64", 1.4)
    return pen.drawing


def grin() -> Drawing:
    """The jaws on a Great Gargant's chest, nearly three squares wide."""
    pen = Pen(WEIGHT)
    pen.shape("M -132 0 C -60 18 60 18 132 0 C 120 116 -120 116 -132 0 Z", "plate")
    pen.shape("M -116 16 C -56 28 56 28 116 16 C 96 96 -96 96 -116 16 Z", "dark")
    pen.teeth((104, 20), (0, 25), 4, 24)
    pen.teeth((0, 25), (-104, 20), 4, 24)
    pen.teeth((-78, 62), (-26, 75), 2, 22)
    pen.teeth((-26, 75), (26, 75), 2, 22)
    pen.teeth((26, 75), (78, 62), 2, 22)
    return pen.drawing


def breech() -> Drawing:
    """A big gun from behind."""
    pen = Pen(WEIGHT)
    pen.disc(0, 46, 48, "body")
    for point in pen.ring(0, 46, 39, 10):
        pen.rivet(*point)
    pen.cog(0, 46, 29, 8)
    pen.disc(0, 46, 9, "dark")
    return pen.drawing


def chimney(height: float) -> Drawing:
    """A chimney, with its origin at the cowl."""
    pen = Pen(WEIGHT)
    pen.box(-11, 10, 22, height - 10, "dark")
    pen.shape("M -19 -6 L -10 1 0 -8 10 1 19 -6 13 20 -13 20 Z", "plate")
    pen.box(-15, height * 0.45, 30, 9, "plate", 2)
    return pen.drawing


def banner(height: float) -> Drawing:
    """Flies to the right of a pole whose top is the origin."""
    pen = Pen(WEIGHT)
    pen.box(-2.5, 0, 5, height, "dark")
    pen.shape("M 3 6 C 24 -2 44 12 72 4 L 58 18 74 28 58 36 70 50 C 44 58 24 42 3 50 Z", "accent")
    pen.shape("M 16 16 L 24 22 36 22 44 17 42 34 36 42 30 35 24 42 18 34 Z", "dark")
    pen.disc(0, -1, 5)
    return pen.drawing


def hatch() -> Drawing:
    """A magazine's, with the noses of its shells showing."""
    pen = Pen(WEIGHT)
    pen.box(-33, 14, 66, 54, "plate", 6)
    pen.box(-26, 21, 52, 40, "dark", 3)
    for x in (-16, 0, 16):
        nose = f"C {x - 6} 32 {x - 3} 29 {x} 26 C {x + 3} 29 {x + 6} 32 {x + 6} 40"
        pen.shape(f"M {x - 6} 61 L {x - 6} 40 {nose} L {x + 6} 61 Z", "accent")
    return pen.drawing


def boiler(height: float) -> Drawing:
    """Seen from behind, with its firebox at the bottom."""
    pen = Pen(WEIGHT)
    pen.box(-46, 4, 92, height - 8, "plate", 26)
    if height > 150:
        pen.line("M -46 36 L 46 36 M -46 96 L 46 96", 1)
        pen.rivets((-34, 104), (34, 104), 6)
        pen.disc(0, 64, 19, "accent")
        pen.line("M 0 64 L 10 53", 1.2)
    pen.box(-31, height - 74, 62, 52, "dark", 10)
    pen.teeth((-25, height - 28), (25, height - 28), 3, 36)
    pen.line(" ".join(f"M {x} {height - 74} L {x} {height - 22}" for x in (-9, 9)), 1)
    return pen.drawing


def generator() -> Drawing:
    pen = Pen(WEIGHT)
    pen.pipe("M -30 60 C -70 50 -80 80 -76 104 M 30 60 C 70 50 80 80 76 104", 7)
    pen.disc(0, 52, 43)
    pen.disc(0, 52, 32, "dark")
    pen.shape("M 10 25 L -16 57 -2 57 -10 80 17 46 3 46 Z", "accent")
    return pen.drawing
