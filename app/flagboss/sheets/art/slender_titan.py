"""A slender, winged Titan, for one with a holo-field on the stand-in template. Drawn as the others are."""

from collections.abc import Iterator

from flagboss.sheets.art.gargant_parts import WEIGHT
from flagboss.sheets.art.gargants import Arms
from flagboss.sheets.art.pen import Drawing, Pen

SLENDER = "slender-titan"


class SlenderTitan:
    def squares(self, view_id: str) -> tuple[int, int] | None:
        return {"front": (4, 5), "rear": (4, 5), "left": (4, 3), "right": (4, 3)}.get(view_id)

    def draw(self, view_id: str, fitted: Arms) -> Iterator[Drawing]:
        yield _side() if view_id in ("left", "right") else _upright(view_id == "front")


def _upright(front: bool) -> Drawing:
    pen = Pen(WEIGHT)
    pen.pair(_half())
    pen.shape("M -40 214 L 40 214 26 262 0 290 -26 262 Z", "plate")
    pen.shape(
        "M -124 112 C -70 50 70 50 124 112 C 70 150 34 180 22 220 L -22 220 C -34 180 -70 150 -124 112 Z"
    )
    if front:
        pen.shape("M 0 60 C 34 90 36 150 0 192 C -36 150 -34 90 0 60 Z", "plate")
        pen.shape("M -17 132 L 0 142 17 132 0 172 Z", "dark")
    else:
        pen.cog(0, 148, 32, 8, "plate")
    pen.disc(0, 112 if front else 148, 9, "accent")
    return pen.drawing


def _half() -> Drawing:
    """A wing, an arm and a leg."""
    pen = Pen(WEIGHT)
    pen.shape("M 40 90 C 50 20 100 -24 170 -36 C 140 10 140 60 104 104 Z", "plate")
    pen.line("M 66 80 C 80 36 104 6 140 -14", 1)
    pen.disc(102, 50, 15, "accent")
    pen.pipe("M 110 116 L 196 134 M 20 236 L 90 268 102 370", 20)
    pen.shape("M 200 96 C 232 120 226 170 200 226 C 174 170 168 120 200 96 Z")
    pen.disc(200, 140, 10, "accent")
    pen.shape("M 102 356 L 136 396 68 396 Z", "plate")
    pen.shape("M 92 222 C 128 262 126 320 102 368 C 74 320 62 268 92 222 Z")
    pen.disc(95, 272, 9, "accent")
    return pen.drawing


def _side() -> Drawing:
    pen = Pen(WEIGHT)
    pen.shape("M -34 110 C -30 30 20 -24 104 -36 C 60 16 60 70 44 116 Z", "plate")
    pen.disc(10, 52, 15, "accent")
    pen.pipe("M 10 190 L -12 280 8 372", 22)
    pen.shape("M 8 356 L 40 396 -62 396 Z", "plate")
    pen.shape("M -20 236 C 22 270 26 324 8 368 C -26 330 -42 280 -20 236 Z")
    pen.shape("M -66 126 C -20 84 90 92 142 132 C 110 186 50 196 10 222 C -30 200 -60 170 -66 126 Z")
    pen.cog(96, 144, 22, 8, "plate")
    pen.shape("M -30 92 C -90 96 -134 134 -146 182 C -100 176 -56 150 -30 92 Z", "plate")
    pen.shape("M -132 166 L -104 138 -98 158 Z", "dark")
    pen.pipe("M 0 140 L -24 236", 18)
    pen.shape("M 0 240 C -30 214 -90 230 -168 246 C -90 262 -30 272 0 240 Z")
    pen.disc(-50, 244, 9, "accent")
    return pen.drawing
