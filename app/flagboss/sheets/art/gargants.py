"""The three Gargants from each side, built to lie under the hit squares of their published templates.

Each is drawn in layers from back to front, about its middle, in hundredths of a square. Both sides face left.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from flagboss.sheets.art import gargant_parts as parts
from flagboss.sheets.art import gargant_weapons as weapons
from flagboss.sheets.art.gargant_parts import WEIGHT, Crest
from flagboss.sheets.art.pen import Drawing, Pen
from flagboss.sheets.drawing import placed

SQUARE = 100
Arms = Mapping[str, str]
"""Weapon ids, by mount."""


@dataclass(frozen=True)
class Gargant(ABC):
    rows: int
    columns: int
    side_columns: int
    crest: Crest
    usual: Arms
    """The weapons that are drawn unless others are given."""

    @property
    def hem(self) -> int:
        """The top of the lowest row, where the feet are."""
        return (self.rows - 1) * SQUARE

    def squares(self, view_id: str) -> tuple[int, int] | None:
        """The rows and columns that a view is drawn for."""
        if view_id in ("front", "rear"):
            return self.rows, self.columns
        return (self.rows, self.side_columns) if view_id in ("left", "right") else None

    def draw(self, view_id: str, fitted: Arms) -> Iterable[Drawing]:
        arms = {**self.usual, **fitted}
        crest = weapons.CRESTS.get(arms["head"], "mast") if "head" in arms else self.crest
        if view_id in ("front", "rear"):
            front = view_id == "front"
            return [self._front if front else self._body(front), *self._upright(front, arms, crest)]
        return [self._side(view_id, arms, crest)]

    @cached_property
    def _front(self) -> Drawing:
        """The builder asks for it again with each weapon that is fitted."""
        return self._body(front=True)

    @abstractmethod
    def _body(self, front: bool) -> Drawing:
        """The front or the rear, with no head or arms."""

    @abstractmethod
    def _upright(self, front: bool, arms: Arms, crest: Crest) -> Iterable[Drawing]:
        """What lies over the body, with each weapon in a layer of its own."""

    @abstractmethod
    def _side(self, side: str, arms: Arms, crest: Crest) -> Drawing:
        """The "left" or the "right", with that side's weapons."""


def sides_seen(front: bool) -> Iterable[tuple[str, int]]:
    """The Gargant's own sides, each with the way that it lies for the firer: -1 is to their left."""
    return (("right", -1), ("left", 1)) if front else (("left", -1), ("right", 1))


class GreatGargant(Gargant):
    def _body(self, front: bool) -> Drawing:
        pen = Pen(WEIGHT)
        pen.add(parts.banner(150), 98 if front else -98, -36, flip=not front)
        pen.add(parts.chimney(90), -108 if front else 108, 34)
        pen.add(_bell(self.hem, front))
        if front:
            pen.add(parts.grin(), 0, 206)
        else:
            pen.pipe("M -48 340 L -84 340 -84 240 M 48 340 L 84 340 84 240", 18)
            pen.pair(parts.chimney(70), 84, 212)
            pen.add(parts.vent(), 0, self.hem - 12)
            pen.add(parts.vent(), 0, 200)
        return pen.drawing

    def _upright(self, front: bool, arms: Arms, crest: Crest) -> Iterator[Drawing]:
        if front:
            yield placed(weapons.belly(arms["belly"]), 0, self.hem - 6)
        for side, way in sides_seen(front):
            pen, x = Pen(WEIGHT), 200 * way
            yield placed(weapons.turret(arms[f"{side}-turret"], front), x, 6)
            pen.box(x - 20, 140, 40, 70, "dark")
            pen.box(x - 28, 170, 56, 14, "plate", 4)
            pen.add(weapons.hand(arms[f"{side}-arm"], front), x, 200)
            pen.add(parts.shoulder(crowned=False), 198 * way, 108, flip=way < 0)
            yield pen.drawing
        yield parts.face(crest) if front else parts.nape(crest)

    def _side(self, side: str, arms: Arms, crest: Crest) -> Drawing:
        pen = Pen(WEIGHT)
        pen.add(parts.profile(crest), 14, 10, 0.92)
        pen.add(_flank(self.hem), 50)
        pen.box(-128, self.hem + 16, 112, 64, "body", 8)
        pen.checks(-96, self.hem + 34, 14, 5)
        pen.add(weapons.belly_side(arms["belly"]), -144, self.hem)
        pen.add(weapons.turret_side(arms[f"{side}-turret"]), 58, 8)
        pen.box(32, 170, 40, 70, "dark")
        pen.add(weapons.forearm(arms[f"{side}-arm"]), 118, 206, 0.88)
        pen.add(weapons.arm_side(""), 48, 104)
        return pen.drawing


class SlasherGargant(Gargant):
    def _body(self, front: bool) -> Drawing:
        pen = Pen(WEIGHT)
        pen.add(parts.banner(150), 150 if front else -150, -36, flip=not front)
        pen.pair(parts.chimney(100), 104, 30)
        pen.add(_bell(self.hem, front))
        if not front:
            pen.add(parts.hatch(), 0, self.hem)
        return pen.drawing

    def _upright(self, front: bool, arms: Arms, crest: Crest) -> Iterator[Drawing]:
        if front:
            yield placed(weapons.belly(arms["belly"]), 0, self.hem - 6)
        for side, way in sides_seen(front):
            pen = Pen(WEIGHT)
            pen.add(weapons.hand(arms[f"{side}-arm"], front), 202 * way, 112)
            pen.add(parts.shoulder(), 196 * way, 74, flip=way < 0)
            yield pen.drawing
        yield parts.face(crest) if front else parts.nape(crest)

    def _side(self, side: str, arms: Arms, crest: Crest) -> Drawing:
        pen = Pen(WEIGHT)
        pen.add(_flank(self.hem))
        pen.add(weapons.belly_side(arms["belly"]), -102, self.hem)
        pen.add(parts.profile(crest))
        pen.add(weapons.arm_side(arms[f"{side}-arm"]), 0, 104)
        return pen.drawing


class MekboyGargant(Gargant):
    """Lopsided: its kannon sits beside its head, and its right arm is out on a boom."""

    def _upright(self, front: bool, arms: Arms, crest: Crest) -> Iterator[Drawing]:
        layers = []
        for side, x in (("right", -152), ("left", 156)):
            pen = Pen(WEIGHT)
            pen.add(weapons.hand(arms[f"{side}-arm"], front), x, 8, 0.9)
            pen.add(parts.shoulder(), x, -22, 0.8, flip=x < 0)
            layers.append(pen.drawing)
        kannon = weapons.belly(arms["kannon"]) if front else parts.breech()
        layers.append(placed(kannon, -52, 8, 0.88))
        layers.append(placed(parts.face(crest) if front else parts.nape(crest), 50, 2, 0.94))
        return (placed(layer, flip=not front) for layer in layers)

    def _body(self, front: bool) -> Drawing:
        pen = Pen(WEIGHT)
        pen.pipe("M -130 150 L -168 112 -190 20 M -190 4 L -110 20 M 106 10 L 106 120", 14)
        pen.disc(-168, 112, 14)
        pen.box(-128, 70, 52, 50, "dark")
        pen.pair(parts.foot(toes=front), 104, 212, 0.88)
        pen.teeth((52, 276), (-52, 276), 4, 18, "plate")
        pen.shape("M -66 190 L 66 190 52 278 -52 278 Z")
        pen.shape("M -120 98 L 120 98 C 156 120 156 180 136 204 L -136 204 C -156 180 -156 120 -120 98 Z")
        pen.box(-142, 194, 284, 16, "plate", 5)
        pen.rivets((-130, 202), (130, 202), 14)
        pen.pipe("M -122 180 L -122 140 -40 140 M 122 180 L 122 140 40 140", 9)
        pen.pair(parts.gauge(), 88, 140)
        if front:
            pen.add(parts.boiler(SQUARE), 0, 104, 0.94)
            pen.add(parts.generator(), 0, 198, 0.9)
        else:
            pen.add(parts.hatch(), 0, 106)
            pen.add(parts.vent(), 0, 194)
        return placed(pen.drawing, 50 if front else -50, flip=not front)

    def _side(self, side: str, arms: Arms, crest: Crest) -> Drawing:
        pen = Pen(WEIGHT)
        pen.add(parts.chimney(150), 102, -20)
        pen.add(parts.profile(crest), 0, 4, 0.94)
        pen.shape("M -76 190 L 40 190 20 270 -60 270 Z")
        pen.add(parts.boot(), 54, 200)
        pen.shape("M -66 100 L 84 100 C 118 120 118 180 102 204 L -94 204 C -112 180 -104 120 -66 100 Z")
        pen.box(-100, 194, 208, 16, "plate", 5)
        pen.rivets((-88, 202), (96, 202), 11)
        pen.pipe("M -58 200 L -58 140 10 140", 9)
        pen.add(parts.gauge(), -40, 140)
        pen.checks(20, 146, 15, 5)
        pen.add(parts.generator(), -52, 204, 0.8)
        pen.box(52, 60, 32, 56, "dark")
        pen.add(parts.joint(), 68, 114)
        pen.add(weapons.forearm(arms[f"{side}-arm"]), 118, 10, 0.8)
        return pen.drawing


def _bell(hem: int, front: bool) -> Drawing:
    """A hull that reaches the ground between two splayed feet, with its magazines and its boiler."""
    pen, skirt = Pen(WEIGHT), hem + 78
    pen.pipe(f"M -140 {hem - 22} L -200 {hem + 12} M 140 {hem - 22} L 200 {hem + 12}", 26)
    pen.teeth((156, skirt), (-156, skirt), 10, 20, "plate")
    pen.shape(
        f"M -60 94 L -146 104 C -150 170 -176 {hem - 60} -160 {skirt} L 160 {skirt} "
        f"C 176 {hem - 60} 150 170 146 104 L 60 94 Z"
    )
    pen.box(-164, skirt - 14, 328, 18, "plate", 5)
    pen.rivets((-150, skirt - 5), (150, skirt - 5), 16)
    pen.line(f"M -164 {hem - 6} C -60 {hem + 4} 60 {hem + 4} 164 {hem - 6}", 1)
    for way in (-1, 1):
        pen.rivets((150 * way, hem - 14), (62 * way, hem - 9), 5)
    pen.pair(parts.hatch(), 100, 108)
    pen.add(parts.vent(), 0, SQUARE)
    pen.add(parts.boiler(SQUARE), 0, hem - SQUARE)
    if front:
        pen.pipe(f"M -46 {hem - 56} L -96 {hem - 56} M 46 {hem - 56} L 96 {hem - 56}", 10)
        pen.pair(parts.gauge(), 102, hem - 56)
    pen.checks(-132, hem + 20, 15, 4)
    pen.shape(f"M 72 {hem + 12} L 126 {hem + 16} 128 {hem + 54} 74 {hem + 52} Z", "plate")
    for y in (hem + 23, hem + 45):
        pen.rivets((82, y), (118, y + 2), 3)
    pen.pair(parts.foot(toes=front), 204, hem + 6, 0.94)
    pen.pair(parts.joint(), 204, hem + 12)
    return pen.drawing


def _flank(hem: int) -> Drawing:
    """The same hull from the side, three squares wide."""
    pen, skirt = Pen(WEIGHT), hem + 78
    pen.add(parts.banner(170), 84, -40)
    pen.add(parts.chimney(150), 128, 70)
    pen.teeth((146, skirt), (-116, skirt), 9, 20, "plate")
    pen.shape(
        f"M -60 100 C -140 110 -156 {hem - 70} -120 {skirt} L 148 {skirt} C 164 {hem - 90} 156 110 70 100 Z"
    )
    pen.box(-126, skirt - 14, 280, 18, "plate", 5)
    pen.rivets((-112, skirt - 5), (142, skirt - 5), 14)
    pen.line(f"M -133 {hem - 6} C -60 {hem + 4} 60 {hem + 4} 153 {hem - 6}", 1)
    pen.rivets((140, hem - 14), (62, hem - 9), 5)
    pen.checks(-122, hem - 66, 15, 4)
    pen.pipe(f"M 40 {hem - 50} L 108 {hem - 50} 108 170", 14)
    pen.box(96, hem - 110, 24, 10, "plate", 2)
    pen.add(parts.vent(), 104, hem - 16)
    pen.add(parts.boiler(SQUARE), 0, hem - SQUARE)
    pen.add(parts.boot(), 0, hem)
    return pen.drawing


GARGANTS: dict[str, Gargant] = {
    "great-gargant": GreatGargant(5, 5, 4, "horns", {
        "right-arm": "gatling-cannon", "left-arm": "ripper-fist", "belly": "gutbuster",
        "right-turret": "battle-cannon-turret", "left-turret": "battle-cannon-turret",
    }),
    "slasher-gargant": SlasherGargant(4, 5, 3, "blades", {
        "right-arm": "deth-kanon", "left-arm": "ripper-fist", "belly": "gutbuster",
    }),
    "mekboy-gargant": MekboyGargant(3, 4, 2, "coils", {
        "right-arm": "buzz-saw-arm", "left-arm": "krusher-arm", "kannon": "deluxe-kustom-kannon",
    }),
}  # fmt: skip
