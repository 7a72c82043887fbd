"""The Imperial and Chaos Titans from each side, built to lie under the hit squares of their templates.

Each is drawn in layers from back to front, about its middle, in hundredths of a square. Both sides face left.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from flagboss.sheets.art import titan_weapons as weapons
from flagboss.sheets.art.gargant_parts import WEIGHT
from flagboss.sheets.art.gargants import Arms, sides_seen
from flagboss.sheets.art.pen import Drawing, Pen
from flagboss.sheets.drawing import placed

Build = Literal["battlements", "shell", "spikes"]


@dataclass(frozen=True)
class BattleTitan:
    """Five squares tall and upright. Its build is the shape of its carapace and its head."""

    build: Build
    usual: Arms

    def squares(self, view_id: str) -> tuple[int, int] | None:
        return (5, 3) if view_id in ("front", "left", "right", "rear") else None

    def draw(self, view_id: str, fitted: Arms) -> Iterator[Drawing]:
        arms = {**self.usual, **fitted}
        if view_id in ("left", "right"):
            yield self._side(view_id, arms)
            return
        front = view_id == "front"
        yield self._body(front)
        if "top" in arms:
            yield placed(weapons.end_on(arms["top"], front), 0, 44)
        for side, way in sides_seen(front):
            pen = Pen(WEIGHT)
            if f"{side}-carapace" in arms:
                pen.add(weapons.end_on(arms[f"{side}-carapace"], front), 102 * way, 44)
            pen.add(weapons.end_on(arms[f"{side}-arm"], front), 112 * way, 238)
            yield pen.drawing
        if front:
            yield placed(_face(self.build, armed=bool(arms.get("head"))), 0, 146)

    def _body(self, front: bool) -> Drawing:
        pen = Pen(WEIGHT)
        if self.build == "battlements":
            pen.add(_standard(), 0, -40)
        pen.pipe("M -30 276 L -88 318 M 30 276 L 88 318", 34)
        pen.pair(_leg(front, self.build), 94, 300)
        pen.shape("M -28 290 L 28 290 28 384 0 366 -28 384 Z", "accent" if front else "plate")
        pen.disc(0, 332, 11, "body")
        pen.shape("M -74 130 L 74 130 58 240 40 262 -40 262 -58 240 Z", "dark")
        pen.shape("M -52 264 L 52 264 58 286 30 306 -30 306 -58 286 Z")
        pen.rivets((-38, 288), (38, 288), 6)
        pen.pipe("M -112 160 L -112 224 M 112 160 L 112 224", 26)
        pen.add(_carapace(self.build))
        pen.pair(_pauldron(self.build), 108, 130)
        if self.build == "shell":
            pen.add(_grille(), 0, 228, 0.8)
        else:
            pen.add(_reactor(), 0, 236)
        if not front:
            pen.add(_reactor() if self.build == "shell" else _grille(), 0, 140)
        return pen.drawing

    def _side(self, side: str, arms: Arms) -> Drawing:
        pen = Pen(WEIGHT)
        if self.build == "battlements":
            pen.add(_standard(), 128, -40, 0.9)
        if self.build == "spikes":
            pen.pipe("M 30 286 C 110 330 160 290 146 226", 18, "plate")
            pen.shape("M 128 234 L 140 190 164 230 Z", "accent")
        pen.add(_stride(), 0, 290)
        pen.shape("M -50 150 L 84 150 56 262 -36 262 Z", "dark")
        pen.disc(4, 296, 30, "body")
        pen.disc(4, 296, 12)
        pen.pipe("M -40 156 L -84 156", 30)
        pen.add(_profile(self.build, armed=bool(arms.get("head"))), -100, 152)
        pen.box(-10, 60, 90, 44, "dark")
        if self.build == "spikes":
            pen.teeth((96, 96), (150, 128), 3, 30)
        if self.build == "shell":
            pen.shape("M -96 112 C -50 60 130 60 156 150 L 146 200 60 190 Z")
        else:
            pen.shape("M -84 114 L -60 90 120 90 150 118 150 190 110 204 40 190 Z")
        pen.rivets((-46, 102), (104, 102), 10)
        pen.add(_reactor() if self.build == "shell" else _grille(), 104, 150, 0.82)
        pen.pipe("M 0 160 L 6 236", 26)
        pen.add(weapons.side_on(arms[f"{side}-arm"], 164), 6, 244)
        pen.box(-46, 112, 92, 76, "plate", 22)
        pen.box(-46, 174, 92, 16, "accent", 4)
        pen.cog(0, 144, 19, 8, "body")
        top = arms.get(f"{side}-carapace", arms.get("top", ""))
        pen.add(weapons.side_on(top, 130 if self.build == "spikes" else 228), 84, 46)
        return pen.drawing


@dataclass(frozen=True)
class ScoutTitan:
    """Three squares tall, hunched over legs that bend backwards."""

    usual: Arms

    def squares(self, view_id: str) -> tuple[int, int] | None:
        return (3, 3) if view_id in ("front", "left", "right", "rear") else None

    def draw(self, view_id: str, fitted: Arms) -> Iterator[Drawing]:
        arms, front = {**self.usual, **fitted}, view_id == "front"
        if view_id in ("left", "right"):
            yield self._side(arms[f"{view_id}-arm"])
            return
        pen = Pen(WEIGHT)
        pen.pipe("M -26 146 L -92 150 -100 262 M 26 146 L 92 150 100 262", 24)
        pen.pair(_toes(front), 100, 258, 0.9)
        for x in (-94, 94):
            pen.shape(f"M {x - 28} 132 L {x + 28} 132 {x + 22} 206 {x} 226 {x - 22} 206 Z", "plate")
            pen.disc(x, 160, 10, "accent")
        pen.box(-26, 80, 52, 50, "dark")
        pen.shape("M -46 118 L 46 118 40 164 0 190 -40 164 Z")
        pen.rivets((-32, 130), (32, 130), 5)
        pen.add(_grille(), 0, 152, 0.44)
        pen.shape("M -146 22 C -120 -44 120 -44 146 22 L 70 40 54 96 -54 96 -70 40 Z")
        pen.line("M -128 8 C -90 -28 90 -28 128 8", 1)
        pen.rivets((-54, -8), (54, -8), 7)
        pen.add(_muzzle() if front else _reactor(), 0, 48)
        yield pen.drawing
        for side, way in sides_seen(front):
            yield placed(weapons.end_on(arms[f"{side}-arm"], front), 108 * way, 54)

    def _side(self, weapon: str) -> Drawing:
        pen = Pen(WEIGHT)
        pen.pipe("M 14 100 L -26 164 38 214 2 268", 24)
        pen.shape("M -14 104 L 40 112 4 186 -46 168 Z", "plate")
        pen.disc(-18, 164, 9, "accent")
        pen.disc(38, 214, 15, "body")
        pen.add(_boot(), 0, 256, 0.9)
        pen.shape("M -70 -4 L -124 2 -166 22 -160 38 -70 46 Z", "plate")
        pen.shape("M -132 12 L -108 8 -112 20 Z", "accent")
        pen.shape("M -92 0 C -50 -46 110 -46 150 20 L 140 84 60 108 -40 90 Z")
        pen.rivets((-34, -14), (84, -14), 8)
        pen.add(_grille(), 112, 44, 0.62)
        pen.add(weapons.side_on(weapon, 170), 22, 62)
        return pen.drawing


def _carapace(build: Build) -> Drawing:
    pen = Pen(WEIGHT)
    if build == "shell":
        pen.box(-26, 60, 52, 30, "dark")
        pen.shape("M -156 146 C -140 52 140 52 156 146 L 70 190 -70 190 Z")
        pen.line("M -132 116 C -90 70 90 70 132 116", 1)
        return pen.drawing
    if build == "spikes":
        pen.teeth((-150, 100), (-54, 84), 3, 46)
        pen.teeth((54, 84), (150, 100), 3, 46)
        pen.box(-26, 60, 52, 30, "dark")
    else:
        pen.box(-124, 66, 44, 26, "dark")
        pen.box(80, 66, 44, 26, "dark")
        for x in (-46, -11, 24):
            pen.box(x, 64, 22, 26, "plate", 2)
    pen.shape("M -158 108 L -140 84 140 84 158 108 150 140 66 192 -66 192 -150 140 Z")
    pen.rivets((-132, 95), (132, 95), 17)
    return pen.drawing


def _pauldron(build: Build) -> Drawing:
    pen = Pen(WEIGHT)
    if build == "spikes":
        pen.teeth((50, 50), (-44, 50), 4, 16)
    pen.shape("M -44 -14 L 28 -14 C 52 -10 56 20 54 52 L -44 52 Z", "plate")
    pen.box(-46, 42, 102, 13, "accent", 3)
    pen.cog(4, 14, 17, 8, "body")
    return pen.drawing


def _standard() -> Drawing:
    pen = Pen(WEIGHT)
    pen.pipe("M 0 0 L 0 140 M -32 10 L 32 10", 4)
    pen.shape("M -27 12 L 27 12 27 92 0 74 -27 92 Z", "accent")
    pen.cog(0, 42, 16, 8, "body")
    return pen.drawing


def _face(build: Build, armed: bool) -> Drawing:
    pen = Pen(WEIGHT)
    if build == "spikes":
        horn = Pen(WEIGHT)
        horn.shape("M 22 -28 C 46 -30 52 -44 48 -64 C 74 -38 62 -8 32 -4 Z", "plate")
        pen.pair(horn.drawing)
    pen.shape("M -40 -20 C -34 -50 34 -50 40 -20 L 36 18 18 46 -18 46 -36 18 Z", "plate")
    pen.shape("M -32 -16 L -5 -6 -8 5 -29 -1 Z M 32 -16 L 5 -6 8 5 29 -1 Z", "accent")
    if build == "battlements":
        pen.box(-6, -48, 12, 34, "body", 3)
    if build == "spikes":
        pen.teeth((22, 16), (-22, 16), 4, 16, "body")
    else:
        pen.line("M -13 18 L -10 38 M 0 16 L 0 40 M 13 18 L 10 38", 1.3)
    if armed:
        pen.disc(0, 36, 13, "body")
        pen.disc(0, 36, 7, "dark")
    return pen.drawing


def _profile(build: Build, armed: bool) -> Drawing:
    pen = Pen(WEIGHT)
    if armed:
        pen.box(-64, 20, 44, 12, "dark")
    if build == "spikes":
        pen.shape("M 14 -26 C 0 -44 -14 -52 -38 -56 C -20 -44 -16 -36 -14 -26 Z", "accent")
    pen.shape("M 34 -32 L -16 -34 C -40 -28 -48 -6 -46 12 L -28 38 34 28 Z", "plate")
    pen.shape("M -43 -10 L -12 -12 -20 2 -45 3 Z", "accent")
    pen.line("M -26 16 L -20 30 M -14 14 L -9 28", 1.3)
    pen.disc(14, 2, 9, "dark")
    return pen.drawing


def _muzzle() -> Drawing:
    """A hound's head, from the front."""
    pen = Pen(WEIGHT)
    pen.shape("M -42 -46 L -20 -30 20 -30 42 -46 40 0 20 46 -20 46 -40 0 Z", "plate")
    pen.shape("M -33 -16 L -8 -6 -12 4 -30 -3 Z M 33 -16 L 8 -6 12 4 30 -3 Z", "accent")
    pen.shape("M -13 14 L 13 14 9 30 -9 30 Z", "dark")
    pen.line("M -14 38 L 14 38", 1)
    return pen.drawing


def _reactor() -> Drawing:
    pen = Pen(WEIGHT)
    pen.disc(0, 0, 38, "body")
    for x, y in pen.ring(0, 0, 32, 10):
        pen.rivet(x, y)
    pen.cog(0, 0, 25, 6, "accent")
    pen.disc(0, 0, 9, "dark")
    return pen.drawing


def _grille() -> Drawing:
    pen = Pen(WEIGHT)
    pen.box(-40, -32, 80, 64, "plate", 10)
    for y in (-21, -5, 11):
        pen.box(-28, y, 56, 10, "dark", 4)
    return pen.drawing


def _leg(front: bool, build: Build) -> Drawing:
    """From the hip at its origin to the ground, two squares down."""
    pen = Pen(WEIGHT)
    pen.pipe("M 0 20 L 4 160", 34)
    pen.add(_toes(front), 4, 152)
    if front:
        pen.shape("M -36 72 L 44 72 48 132 30 160 -22 160 -40 132 Z")
        pen.line("M -28 86 L -30 128 -17 149 25 149 38 128 36 86", 0.8)
        pen.shape("M 4 106 L 17 122 4 140 -9 122 Z", "accent")
    else:
        pen.pipe("M -20 80 L -20 156 M 28 80 L 28 156", 9, "plate")
        pen.box(-30, 108, 68, 16, "body", 4)
    pen.shape("M -32 4 L 34 4 38 56 -32 56 Z")
    if build == "spikes":
        pen.shape("M 26 54 L 66 50 30 82 Z", "accent")
    pen.shape("M -30 52 L 36 52 36 80 3 98 -30 80 Z", "plate")
    pen.rivets((-18, 62), (24, 62), 4)
    return pen.drawing


def _toes(front: bool) -> Drawing:
    pen = Pen(WEIGHT)
    pen.shape("M -30 0 L 30 0 54 44 -54 44 Z", "plate")
    if front:
        pen.shape("M -14 14 L 14 14 19 46 -19 46 Z")
    pen.line("M -44 32 L -24 32 M 24 32 L 44 32", 1)
    return pen.drawing


def _stride() -> Drawing:
    """A leg from the side."""
    pen = Pen(WEIGHT)
    pen.pipe("M 6 0 L -16 90 10 170", 36)
    pen.pipe("M 32 24 L 22 90 38 164", 8, "plate")
    pen.add(_boot(), 4, 162)
    pen.shape("M -26 8 L 30 14 8 78 -40 66 Z")
    pen.shape("M -46 92 L 6 92 22 164 -28 168 C -46 140 -50 116 -46 92 Z")
    pen.rivets((-36, 116), (-22, 156), 4)
    pen.disc(-18, 86, 22)
    pen.disc(-18, 86, 8, "accent")
    return pen.drawing


def _boot() -> Drawing:
    pen = Pen(WEIGHT)
    pen.shape("M -70 44 L -44 12 -20 2 24 2 52 26 56 44 Z", "plate")
    pen.line("M -38 44 L -28 20 M 28 44 L 22 20", 1)
    pen.disc(0, 16, 9, "dark")
    return pen.drawing


TITANS: dict[str, BattleTitan | ScoutTitan] = {
    "warlord-titan": BattleTitan("battlements", {
        "right-arm": "volcano-cannon", "left-arm": "chain-fist",
        "right-carapace": "multiple-rocket-launcher", "left-carapace": "gatling-blaster",
    }),
    "reaver-titan": BattleTitan("shell", {
        "right-arm": "gatling-blaster", "left-arm": "turbo-laser-destructor",
        "top": "multiple-rocket-launcher",
    }),
    "banelord-titan": BattleTitan("spikes", {
        "right-arm": "hellstrike-cannon", "left-arm": "doomfist", "top": "havoc-missile-rack", "head": "gun",
    }),
    "warhound-titan": ScoutTitan({"right-arm": "vulcan-mega-bolter", "left-arm": "plasma-blastgun"}),
}  # fmt: skip
