"""The bio-titans: a plated body slung between four long legs. Drawn as the Titans are."""

from collections.abc import Iterator
from dataclasses import dataclass

from flagboss.sheets.art.gargant_parts import WEIGHT
from flagboss.sheets.art.gargants import SQUARE, Arms
from flagboss.sheets.art.pen import Drawing, Pen, between
from flagboss.sheets.drawing import Point


@dataclass(frozen=True)
class BioTitan:
    shapes: dict[str, tuple[int, int]]
    """The rows and columns of its front, its side and its rear."""
    heavy: bool
    """It has a belly that hangs below its body."""

    def squares(self, view_id: str) -> tuple[int, int] | None:
        return self.shapes.get("side" if view_id in ("left", "right") else view_id)

    def draw(self, view_id: str, fitted: Arms) -> Iterator[Drawing]:
        rows, columns = self.squares(view_id) or (0, 0)
        pen, reach = Pen(WEIGHT), (columns - 1) * SQUARE / 2
        leg = _leg(reach - 2 * SQUARE, reach, rows * SQUARE)
        if view_id in ("left", "right"):
            pen.add(self._flank(fitted.get(f"{view_id}-arm", "gun")))
            pen.pair(leg)
        else:
            pen.pair(leg)
            pen.add(self._end(view_id == "front", fitted))
        yield pen.drawing

    def _end(self, front: bool, fitted: Arms) -> Drawing:
        pen, half = Pen(WEIGHT), 150 if self.heavy else 84
        if self.heavy:
            pen.add(_belly(), 0, 226)
        pen.teeth((-half * 0.7, 112), (half * 0.7, 112), 5, 56)
        pen.shape(f"M {-half} 160 C {-half} 64 {half} 64 {half} 160 C {half} 216 {-half} 216 {-half} 160 Z")
        if not front:
            for y in (120, 146, 172):
                pen.line(f"M {-half * 0.7} {y} C -20 {y + 22} 20 {y + 22} {half * 0.7} {y}", 1)
            return pen.drawing
        for side, x in (("right", -100), ("left", 100)):
            pen.add(_orifice(fitted.get(f"{side}-arm", "gun")), x, 156)
        pen.teeth((28, 176), (-28, 176), 4, 26)
        pen.shape("M 0 92 L 20 112 44 104 40 150 26 180 -26 180 -40 150 -44 104 -20 112 Z", "plate")
        pen.shape("M -31 134 L -8 148 -26 154 Z M 31 134 L 8 148 26 154 Z", "accent")
        pen.line("M 0 112 L 0 140", 1)
        return pen.drawing

    def _flank(self, weapon: str) -> Drawing:
        pen = Pen(WEIGHT)
        pen.pipe("M 120 160 C 190 150 230 180 250 150", 22, "body")
        pen.shape("M 240 140 L 290 110 264 162 Z", "accent")
        if self.heavy:
            pen.add(_belly(), 0, 290)
        low = 310 if self.heavy else 216
        pen.teeth((-96, 116), (96, 116), 5, 56)
        pen.shape(f"M -150 160 C -110 70 110 70 150 160 C 110 {low} -110 {low} -150 160 Z")
        for x in (-48, -16, 16, 48):
            pen.line(f"M {x} 100 C {x + 16} 130 {x + 16} 170 {x} {low - 44}", 1)
        pen.teeth((-150, 176), (-208, 168), 4, 18)
        pen.shape("M -120 112 C -170 110 -204 136 -222 166 L -140 182 Z", "plate")
        pen.shape("M -184 146 L -160 138 -164 152 Z", "accent")
        if weapon and self.heavy:
            pen.pipe("M -110 200 L -200 246 -316 250", 30, "plate")
            pen.add(_orifice(weapon), -312, 250, 0.7)
        return pen.drawing


def _leg(knee: float, foot: float, ground: float) -> Drawing:
    """Up from the body to a high knee, then down and out to a point."""
    pen, shin = Pen(WEIGHT), (foot - SQUARE, ground - 140)
    pen.pipe(f"M {knee - 46} 160 L {knee} 40", 30, "body")
    pen.shape(f"M {knee - 14} 30 L {knee + 12} -30 {knee + 20} 34 Z", "accent")
    _limb(pen, (knee, 40), (knee + 22, ground - 236), 26)
    _limb(pen, (knee + 22, ground - 236), shin, 22)
    x, y = shin
    pen.shape(
        f"M {x + 12} {y - 20} C {foot - 10} {y + 10} {foot + 20} {ground - 60} {foot + 24} {ground - 4} "
        f"C {foot - 20} {ground - 60} {x + 20} {y + 50} {x - 16} {y + 14} Z",
        "accent",
    )
    for across, down in ((knee, 40), (knee + 22, ground - 236), shin):
        pen.disc(across, down, 22, "body")
        pen.disc(across, down, 8, "dark")
    return pen.drawing


def _limb(pen: Pen, start: Point, end: Point, half: float) -> None:
    pen.teeth((start[0] + half * 0.7, start[1]), (end[0] + half * 0.7, end[1]), 4, 24, "dark")
    pen.pipe(f"M {start[0]} {start[1]} L {end[0]} {end[1]}", 2 * half - 8, "plate")
    for x, y in between(start, end, 6):
        pen.rivet(x, y)


def _belly() -> Drawing:
    pen = Pen(WEIGHT)
    pen.shape("M -60 -50 C -80 40 -30 76 0 84 C 30 76 80 40 60 -50 Z", "plate")
    pen.line("M -58 0 C -20 20 20 20 58 0 M -46 34 C -16 52 16 52 46 34", 1)
    return pen.drawing


def _orifice(weapon: str) -> Drawing:
    pen = Pen(WEIGHT)
    if "claw" in weapon or "tentacles" in weapon:
        pen.shape("M -26 0 C -44 30 -30 56 -8 66 L -10 14 10 14 8 66 C 30 56 44 30 26 0 Z", "accent")
        pen.disc(0, -4, 28)
    elif weapon:
        pen.cog(0, 0, 42, 9, "plate")
        pen.disc(0, 0, 22, "accent")
        pen.disc(0, 0, 12, "dark")
    else:
        pen.disc(0, 0, 18, "dark")
    return pen.drawing


BIO_TITANS = {
    "hierodule": BioTitan({"front": (4, 7), "side": (4, 7), "rear": (5, 7)}, heavy=False),
    "hierophant": BioTitan({"front": (5, 9), "side": (5, 7), "rear": (5, 9)}, heavy=True),
}
