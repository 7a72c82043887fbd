"""The Colossus and the Leviathan under the hit squares that the NetEpic rules give them."""

from collections.abc import Iterator
from dataclasses import dataclass

from flagboss.sheets.art.gargant_parts import WEIGHT
from flagboss.sheets.art.gargants import Arms
from flagboss.sheets.art.pen import Drawing, Pen, between
from flagboss.sheets.art.titan_weapons import end_on, side_on


@dataclass(frozen=True)
class Praetorian:
    missiles: bool
    """It has racks and a landing pad behind, and its great gun on the roof. Otherwise it is a carrier."""

    def squares(self, view_id: str) -> tuple[int, int] | None:
        return {"front": (4, 3), "rear": (4, 3), "left": (4, 5), "right": (4, 5)}.get(view_id)

    def draw(self, view_id: str, fitted: Arms) -> Iterator[Drawing]:
        yield self._side() if view_id in ("left", "right") else self._end(view_id == "front")

    def _end(self, front: bool) -> Drawing:
        pen = Pen(WEIGHT)
        pen.box(-30, 70, 60, 40, "dark")
        pen.add(end_on("cannon", front), 0, 48)
        for x in (-146, 58):
            pen.box(x, 292, 88, 104, "dark", 14)
            for y in range(312, 390, 18):
                pen.box(x + 6, y, 76, 8, "plate", 3)
        pen.shape("M -120 102 L 120 102 152 150 152 304 54 304 44 376 -44 376 -54 304 -152 304 -152 150 Z")
        pen.rivets((-108, 114), (108, 114), 13)
        pen.box(-156, 292, 312, 14, "plate", 4)
        pen.rivets((-142, 299), (142, 299), 16)
        pen.box(-48, 130, 96, 44, "plate", 8)
        if front:
            for x in (-38, -11, 16):
                pen.box(x, 140, 22, 16, "accent", 3)
            pen.teeth((44, 372), (-44, 372), 4, 20)
            pen.add(end_on("cannon", front), 0, 244)
        else:
            pen.disc(0, 244, 38)
            pen.cog(0, 244, 26, 6, "accent")
        racks = self.missiles and not front
        for y in (156, 244) if racks else (244,):
            pen.pair(end_on("rack" if racks else "laser", front=True), 102, y, 0.86)
        return pen.drawing

    def _side(self) -> Drawing:
        pen = Pen(WEIGHT)
        pen.box(-152, 306, 400, 90, "dark", 45)
        for x, y in between((-106, 351), (202, 351), 5):
            pen.disc(x, y, 33)
            pen.disc(x, y, 10, "body")
        pen.add(side_on("cannon", 150), -104, 246)
        if self.missiles:
            pen.add(side_on("cannon", 250), 0, 52)
            pen.box(150, 112, 106, 14, "accent", 3)
            pen.shape("M -146 310 L -146 140 -110 92 120 92 146 128 246 128 250 310 Z")
        else:
            pen.add(side_on("cannon", 90), -84, 62, 0.8)
            pen.shape("M -146 310 L -146 140 -116 92 46 92 66 20 226 20 250 60 250 310 Z")
        for x in (-112, -84, -56):
            pen.box(x, 132, 20, 16, "accent", 3)
        pen.line("M -146 196 L 248 196", 1)
        pen.rivets((-132, 186), (236, 186), 20)
        for x in (0, 100, 200):
            pen.add(end_on("rack" if self.missiles and x else "laser", front=True), x, 246, 0.8)
        pen.box(-158, 298, 414, 18, "plate", 5)
        pen.rivets((-144, 307), (242, 307), 20)
        return pen.drawing


PRAETORIANS = {"colossus": Praetorian(missiles=True), "leviathan": Praetorian(missiles=False)}
