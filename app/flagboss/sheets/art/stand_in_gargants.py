"""The Gargants as drawn for the invented templates, which old battles and old own cards still use."""

from collections.abc import Iterator

from flagboss.sheets.art import gargant_parts as parts
from flagboss.sheets.art import gargant_weapons as weapons
from flagboss.sheets.art.gargant_parts import WEIGHT, Crest
from flagboss.sheets.art.gargants import GARGANTS, SQUARE, Arms, Gargant, sides_seen
from flagboss.sheets.art.pen import Drawing, Pen
from flagboss.sheets.drawing import placed

FEWEST_ROWS = 4


class StandIn(Gargant):
    @property
    def great(self) -> bool:
        """A row taller, with turrets on its shoulders."""
        return self.rows == 5

    def _upright(self, front: bool, arms: Arms, crest: Crest) -> Iterator[Drawing]:
        yield placed(parts.banner(150), 186 if front else -186, -36, flip=not front)
        for side, way in sides_seen(front) if self.great else ():
            yield placed(weapons.turret(arms[f"{side}-turret"], front), 106 * way)
        yield self._body(front)
        if front:
            yield placed(weapons.belly(_belly(arms)), 0, self.hem - 100)
        for side, way in sides_seen(front):
            pen, x = Pen(WEIGHT), 202 * way
            if self.great:
                pen.box(x - 20, 140, 40, 70, "dark")
                pen.box(x - 28, 166, 56, 14, "plate", 4)
            pen.add(weapons.hand(arms[f"{side}-arm"], front), x, 200 if self.great else 126)
            pen.add(parts.shoulder(), 196 * way, 100 if self.great else 82, flip=way < 0)
            yield pen.drawing
        yield parts.face(crest) if front else parts.nape(crest)

    def _body(self, front: bool) -> Drawing:
        pen = Pen(WEIGHT)
        if not self.great and front:
            pen.pair(parts.chimney(110), 104, 22)
        pen.pair(parts.foot(toes=front), 100, self.hem)
        self._hull(pen)
        if front:
            self._chest(pen)
        else:
            self._back(pen)
        return pen.drawing

    def _hull(self, pen: Pen) -> None:
        hem = self.hem
        pen.teeth((150, hem - 8), (-150, hem - 8), 10, 26, "plate")
        pen.shape(
            f"M -60 94 L -128 106 C -150 150 -176 {hem - 110} -158 {hem - 14} L 158 {hem - 14} "
            f"C 176 {hem - 110} 150 150 128 106 L 60 94 Z"
        )
        pen.box(-163, hem - 22, 326, 18, "plate", 5)
        pen.rivets((-150, hem - 13), (150, hem - 13), 16)
        pen.line(f"M -160 {hem - 100} C -60 {hem - 90} 60 {hem - 90} 160 {hem - 100}", 1)
        pen.rivets((-146, hem - 108), (-62, hem - 103), 5)
        pen.rivets((146, hem - 108), (62, hem - 103), 5)
        pen.pair(parts.hatch(), 104, hem - 98)

    def _chest(self, pen: Pen) -> None:
        if self.great:
            pen.checks(-126, 130, 14, 4)
            pen.shape("M 72 124 L 126 130 130 172 76 170 Z", "plate")
            pen.rivets((82, 134), (118, 138), 3)
            pen.rivets((85, 161), (121, 163), 3)
            pen.line("M -50 112 L -56 190 M 50 112 L 56 190")
            pen.add(parts.grin(), 0, 188)
            pen.box(-26, 136, 52, 40, "plate", 6)
            pen.line("M -13 146 L -13 166 M 0 146 L 0 166 M 13 146 L 13 166", 1.4)
        elif self.crest == "blades":
            pen.shape("M -120 124 L -60 124 -84 146 -56 146 -116 186 -100 158 -128 158 Z", "accent")
            pen.checks(62, 136, 16, 4)
            pen.shape("M -44 124 L 44 124 30 166 0 180 -30 166 Z", "plate")
            pen.rivets((-28, 136), (28, 136), 4)
        else:
            pen.pipe("M -120 176 L -120 146 -40 146 M 120 176 L 120 146 40 146", 10)
            pen.pair(parts.gauge(), 82, 146)
            pen.box(-42, 124, 84, 50, "plate", 8)
            pen.line("M -30 150 L -18 136 -8 162 6 136 16 162 30 148", 1.4)

    def _back(self, pen: Pen) -> None:
        hem = self.hem
        top = 204 if self.great else 22
        if self.great:
            pen.pipe(f"M -30 {top + 46} L -66 {top + 46} -66 190 M 30 {top + 46} L 66 {top + 46} 66 190", 18)
            pen.pair(parts.chimney(96), 66, 108)
            pen.line("M -124 140 L -124 270 M -102 140 L -102 270", 1)
            pen.line(" ".join(f"M -124 {y} L -102 {y}" for y in range(152, 270, 18)), 1)
            pen.checks(96, 190, 14, 3)
        else:
            pen.pipe("M -30 206 L -104 170 -104 130 M 30 206 L 104 170 104 130", 18)
            pen.pair(parts.chimney(120), 104, top)
        if self.crest == "coils":
            pen.add(parts.generator(), 0, SQUARE)
        else:
            pen.add(parts.vent(), 0, SQUARE)
        height = 200 if self.great else 100
        pen.add(parts.boiler(height), 0, hem - height)

    def _side(self, side: str, arms: Arms, crest: Crest) -> Drawing:
        pen = Pen(WEIGHT)
        hem = self.hem
        pen.add(parts.banner(190), 72, -40)
        pen.add(parts.chimney(190), 132, hem - 270)
        pen.add(parts.chimney(210), 100, hem - (292 if self.great else 262))
        pen.add(parts.foot_side(), 0, hem)
        pen.teeth((120, hem - 8), (-100, hem - 8), 8, 26, "plate")
        pen.shape(
            f"M -50 100 C -76 140 -128 {hem - 110} -104 {hem - 14} L 128 {hem - 14} "
            f"C 146 {hem - 130} 120 {hem - 214} 60 100 Z"
        )
        pen.box(-110, hem - 22, 244, 18, "plate", 5)
        pen.rivets((-98, hem - 13), (122, hem - 13), 12)
        pen.checks(62, hem - 156, 14, 4)
        pen.add(weapons.belly_side(_belly(arms)), -106, hem - 102)
        pen.add(parts.hatch(), 0, hem - 98)
        pen.box(58, hem - 100, 98, 84, "plate", 24)
        pen.line(f"M 80 {hem - 100} L 80 {hem - 16} M 136 {hem - 100} L 136 {hem - 16}", 1)
        pen.disc(108, hem - 62, 17, "accent")
        pen.line(f"M 108 {hem - 62} L 117 {hem - 72}", 1.2)
        pen.add(parts.profile(crest))
        if self.great:
            pen.add(weapons.turret_side(arms[f"{side}-turret"]), 4, 102)
        pen.add(weapons.arm_side(arms[f"{side}-arm"]), 0, hem - (198 if self.great else 192))
        return pen.drawing


def _belly(arms: Arms) -> str:
    """The weapon in the belly. A Mekboy Gargant's mount there is called its kannon."""
    return arms["belly" if "belly" in arms else "kannon"]


STAND_INS = {
    figure: StandIn(max(published.rows, FEWEST_ROWS), 5, 3, published.crest, published.usual)
    for figure, published in GARGANTS.items()
}
