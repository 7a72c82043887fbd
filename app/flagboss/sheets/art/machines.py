"""Side views of the Squats' war machines, facing left."""

from collections.abc import Callable
from functools import lru_cache

from flagboss.sheets.art.pen import Drawing, Pen, between

PICTURE_SIZE = (100, 60)
WEIGHT = 0.7
EMPTY_CAR = "empty-battlecar"


@lru_cache(maxsize=32)
def picture(unit_id: str) -> Drawing:
    """A machine in a box of `PICTURE_SIZE`. Battlecars couple at its edges, so a train is a row of boxes."""
    pen = Pen(WEIGHT)
    PICTURES.get(unit_id, _any_machine)(pen)
    return pen.drawing


def _track(pen: Pen, x: float, width: float, height: float = 12) -> None:
    radius = height / 2
    pen.box(x, 59 - height, width, height, "dark", radius)
    for at, y in between(
        (x + radius, 59 - radius), (x + width - radius, 59 - radius), int(width // (height - 2.4))
    ):
        pen.disc(at, y, radius - 1.8)
        pen.rivet(at, y)


def _gun(pen: Pen, muzzle: float, y: float, length: float, bore: float) -> None:
    pen.box(muzzle, y - bore / 2, length, bore, "dark")
    pen.box(muzzle, y - bore * 0.75, bore * 0.9, bore * 1.5, "plate", bore / 5)
    pen.box(muzzle + length * 0.6, y - bore * 0.7, length * 0.4, bore * 1.4, "plate", bore / 5)


def _turret(pen: Pen, x: float, y: float, size: float) -> None:
    """Draws a turret that stands on (x, y)."""
    _gun(pen, x - size * 2.3, y - size * 0.5, size * 1.8, size * 0.3)
    pen.shape(
        f"M {x - size} {y} C {x - size} {y - size * 1.4} {x + size} {y - size * 1.4} {x + size} {y} Z",
        "plate",
    )


def _stack(pen: Pen, x: float, top: float, bottom: float) -> None:
    pen.box(x - 1.8, top, 3.6, bottom - top, "dark")
    pen.box(x - 2.8, top, 5.6, 2.4, "plate", 0.6)


def _ports(pen: Pen, start: float, end: float, y: float, count: int) -> None:
    for x, _ in between((start, y), (end, y), count):
        pen.disc(x, y, 2.3)
        pen.disc(x, y, 1, "dark")


def _windows(pen: Pen, x: float, y: float, count: int) -> None:
    for index in range(count):
        pen.box(x + index * 4.4, y, 3, 2.8, "accent", 0.5)


def _badge(pen: Pen, x: float, y: float) -> None:
    """A hammer on a roundel."""
    pen.disc(x, y, 5, "accent")
    head = f"{x - 3} {y - 2.8} {x + 3} {y - 2.8} {x + 3} {y} {x + 0.7} {y}"
    pen.shape(f"M {head} {x + 0.7} {y + 3.6} {x - 0.7} {y + 3.6} {x - 0.7} {y} {x - 3} {y} Z", "dark")


def _pennant(pen: Pen, x: float, top: float, bottom: float) -> None:
    pen.line(f"M {x} {top} L {x} {bottom}", 1)
    pen.shape(
        f"M {x} {top} L {x + 9} {top} {x + 6.5} {top + 2.2} {x + 9} {top + 4.4} {x} {top + 4.4} Z", "accent"
    )


def _engine(pen: Pen) -> None:
    pen.box(90, 44, 9.6, 3, "dark")
    _stack(pen, 82, 9, 28)
    _stack(pen, 89, 14, 28)
    _pennant(pen, 66, 1, 12)
    _gun(pen, 2, 21, 40, 4.6)
    _turret(pen, 56, 11, 4.6)
    pen.shape("M 36 28 L 39 15 48 15 50 11 73 11 77 28 Z", "plate")
    _windows(pen, 53, 15, 4)
    pen.rivets((42, 24), (72, 24), 8)
    _track(pen, 14, 38)
    _track(pen, 55, 39)
    _gun(pen, 7, 33, 14, 1.8)
    pen.shape("M 12 48 L 16 34 24 27 92 27 95 32 95 48 Z")
    pen.box(13, 44, 83, 5)
    pen.rivets((22, 46.5), (92, 46.5), 15)
    pen.shape("M 1 58 L 12 39 19 39 17 58 Z", "accent")
    pen.line("M 6.5 58 L 14.4 39 M 12 58 L 16.8 39")
    _ports(pen, 28, 46, 36, 3)
    _badge(pen, 60, 35.5)
    pen.line(" ".join(f"M {x} 31 L {x} 40" for x in range(73, 92, 3)), 1.2)


def _wagon(pen: Pen) -> None:
    pen.box(0.4, 44, 99.2, 3, "dark")
    _track(pen, 9, 39)
    _track(pen, 52, 39)
    pen.shape("M 7 48 L 7 37 12 32 88 32 93 37 93 48 Z")
    pen.box(6, 44, 88, 5)
    pen.rivets((10, 46.5), (90, 46.5), 17)
    _ports(pen, 17, 35, 38, 3)
    _ports(pen, 65, 83, 38, 3)
    _badge(pen, 50, 38)


def _mortar_car(pen: Pen) -> None:
    pen.shape("M 27 13 L 39 4 60 25 44 35 Z", "dark")
    pen.shape("M 22.5 12.5 L 38 1 42 6 26.5 17.5 Z", "plate")
    pen.shape("M 34 23 L 48.5 12.5 51 15.5 36.5 26 Z", "plate")
    pen.shape("M 36 32 C 38 14 66 14 68 32 Z", "plate")
    pen.cog(52, 26, 5.4, 8, "body")
    for x in (73, 79):
        pen.shape(f"M {x} 32 L {x} 25 {x + 2.3} 20.5 {x + 4.6} 25 {x + 4.6} 32 Z", "accent")
    _wagon(pen)


def _dragon_car(pen: Pen) -> None:
    pen.box(55, 16, 32, 17, "plate", 8)
    pen.line("M 64 16 L 64 32 M 78 16 L 78 32", 1)
    pen.pipe("M 71 15 C 71 7 54 8 47 17", 1.8)
    pen.shape("M 22 18 C 16 12 12 15 9 9 C 8 13 9 14 9 15 C 6 15 4 14 2 13 C 3 24 14 25 22 20 Z", "accent")
    pen.shape("M 38 12 L 46 4 44 13 51 11 47 19 Z", "accent")
    pen.shape("M 34 32 L 35 25 20 25 19 22 30 19 18 16 19 12 32 10 C 48 9 52 20 53 32 Z")
    pen.shape("M 29 13 L 35 13.4 32 15.8 Z", "accent")
    pen.line("M 39 21 L 48 18 M 38 26 L 51 24")
    _wagon(pen)


def _berserker_car(pen: Pen) -> None:
    for x in (48, 62, 76):
        pen.shape(f"M {x - 3} 16 L {x - 5.4} 9.5 {x} 14 {x + 5.4} 9.5 {x + 3} 16 Z", "accent")
        pen.disc(x, 16.5, 3.4, "body")
    _turret(pen, 26, 17, 6)
    merlons = " ".join(f"{x} 17 {x + 7} 17 {x + 7} 21 {x + 14} 21" for x in (37.5, 51.5, 65.5))
    pen.shape(f"M 16 32 L 13 17 {merlons} 79.5 17 87 17 84 32 Z", "plate")
    for x in range(22, 80, 11):
        pen.box(x, 24, 1.6, 5, "dark")
    _wagon(pen)


def _bomb_car(pen: Pen) -> None:
    pen.shape("M 34 32 L 40 20 44 20 42 32 Z M 58 32 L 60 24 66 24 70 32 Z", "dark")
    pen.shape("M 68 17 L 84 10 89 12 82 23 85 31 76 31 64 25 Z", "plate")
    pen.shape("M 28 5 L 66 13 81 21 80 25 63 27 25 19 Z")
    pen.shape("M 28 5 C 20 3 14 5 9 8 C 13 14 18 17.5 25 19 Z", "accent")
    pen.line("M 34 6.4 L 31 20.2 M 60 11.8 L 57 25.6", 1)
    pen.disc(45.5, 16, 5, "accent")
    pen.shape(
        "M 45.5 16 L 43.5 12.4 47.5 12.4 Z M 45.5 16 L 49.7 16 47.6 19.6 Z M 45.5 16 L 41.3 16 43.4 19.6 Z",
        "dark",
    )
    _wagon(pen)


def _colossus(pen: Pen) -> None:
    _stack(pen, 92, 20, 36)
    pen.box(74, 15, 23, 2)
    pen.line("M 78 17 L 74 24 M 86 17 L 80 26", 1)
    pen.shape("M 79 12 C 79 8 86 8 88 10.6 L 95 10 96 8 96 12 87 14 80 14 Z", "accent")
    pen.line("M 76 7 L 91 7 M 83.5 7 L 83.5 9", 1)
    for y in (4.6, 8.6):
        pen.shape(f"M 53 {y + 1.5} L 57 {y} 70 {y} 70 {y + 3} 57 {y + 3} Z", "accent")
    pen.box(61, 3.6, 10, 11, "plate", 1)
    _gun(pen, 1, 20, 36, 5)
    _turret(pen, 43, 12, 4.6)
    pen.shape("M 30 30 L 32 16 37 12 70 12 76 22 78 30 Z", "plate")
    _windows(pen, 40, 16, 6)
    pen.rivets((36, 24), (72, 24), 9)
    _turret(pen, 22, 30, 3.6)
    _track(pen, 7, 89, 15)
    _gun(pen, 2, 37, 14, 4.4)
    pen.shape("M 9 46 L 14 33 19 28 86 28 96 36 97 46 Z")
    for x in (24, 38, 68, 82):
        _gun(pen, x - 7, 35.5, 6, 1.2)
        pen.disc(x, 35.5, 3.4)
    _badge(pen, 52, 35.5)
    pen.shape("M 4 50 L 9 42 96 42 99 50 92 47 11 47 Z", "plate")
    pen.rivets((13, 44.5), (92, 44.5), 17)


def _leviathan(pen: Pen) -> None:
    _pennant(pen, 68, 1, 12)
    _stack(pen, 82, 9, 22)
    _stack(pen, 88, 12, 24)
    _turret(pen, 46, 10, 5)
    pen.shape("M 34 18 L 36 10 72 10 75 18 Z", "plate")
    _windows(pen, 42, 12.4, 6)
    _gun(pen, 1, 25, 26, 6)
    _track(pen, 10, 86, 14)
    pen.shape("M 12 47 L 16 36 22 33 22 21 26 17 84 17 94 27 96 47 Z")
    pen.shape("M 28 18 C 17 18 17 32 28 32 Z", "plate")
    for x in (42, 56, 70):
        _gun(pen, x - 9, 24, 8, 1.2)
        pen.disc(x, 24, 3.4)
    pen.line("M 22 33 L 74 31")
    _ports(pen, 42, 68, 37, 4)
    _badge(pen, 29, 38)
    pen.box(77, 26, 13, 18, "plate", 2)
    pen.line("M 77 31 L 90 31 M 77 35 L 90 35 M 77 39 L 90 39")
    pen.box(9, 43, 89, 5)
    pen.rivets((20, 45.5), (94, 45.5), 16)
    pen.shape("M 2 57 L 10 40 16 40 13 57 Z", "accent")


def _any_machine(pen: Pen) -> None:
    _stack(pen, 84, 24, 38)
    pen.line("M 68 20 L 72 5", 1)
    _gun(pen, 4, 25, 36, 3.8)
    pen.box(50, 14, 12, 5, "body", 1.5)
    pen.shape("M 34 34 L 38 21 44 18 70 18 75 34 Z", "plate")
    _windows(pen, 48, 23, 4)
    _track(pen, 9, 84, 15)
    pen.shape("M 6 47 L 20 33 88 33 96 47 Z")
    _ports(pen, 32, 74, 39, 4)
    pen.box(7, 44, 88, 4)
    pen.rivets((12, 46), (90, 46), 15)


PICTURES: dict[str, Callable[[Pen], None]] = {
    "land-train-engine": _engine,
    "mortar-battlecar": _mortar_car,
    "dragon-battlecar": _dragon_car,
    "berserker-battlecar": _berserker_car,
    "bomb-battlecar": _bomb_car,
    EMPTY_CAR: _wagon,
    "colossus": _colossus,
    "leviathan": _leviathan,
}
