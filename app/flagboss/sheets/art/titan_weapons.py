"""The weapons of Titans, drawn by their kind, in hundredths of a square. An empty id is an empty mount."""

from flagboss.sheets.art.gargant_parts import WEIGHT
from flagboss.sheets.art.pen import Drawing, Pen

KINDS = {
    "rotary": ("gatling", "bolter"),
    "saw": ("chain", "burner"),
    "fist": ("fist", "doomfist", "claw"),
    "ball": ("wrecker",),
    "spike": ("ram", "trident", "harpoon"),
    "twin": ("laser", "cerberus"),
    "plasma": ("plasma", "melta"),
    "flamer": ("inferno", "doomburner", "hellstrike"),
    "rack": ("launcher", "rack"),
    "missile": ("missile",),
    "dish": ("control", "pad"),
    "pod": ("pod",),
}
"""Each kind, with the words of an id that mean it. Any other weapon is a cannon."""
TOOLS = ("saw", "fist", "ball", "dish", "pod")
"""The kinds that have no muzzle, and look alike from front and rear."""


def kind_of(weapon: str) -> str:
    words = set(weapon.split("-"))
    return next((kind for kind, known in KINDS.items() if words & set(known)), "cannon") if weapon else ""


def end_on(weapon: str, front: bool) -> Drawing:
    """A weapon seen from the front or rear, centred on the origin and most of a square across."""
    pen, kind = Pen(WEIGHT), kind_of(weapon)
    if not kind:
        pen.box(-24, 4, 48, 26, "dark", 6)
        pen.rivets((-12, 17), (12, 17), 3)
    elif front or kind in TOOLS:
        (_tool if kind in TOOLS else _muzzles)(pen, kind)
    else:
        pen.shape("M -24 -38 L 24 -38 38 -22 38 26 24 40 -24 40 -38 26 -38 -22 Z")
        pen.box(-22, -20, 44, 42, "plate", 6)
        pen.line("M -12 -9 L 12 -9 M -12 1 L 12 1 M -12 11 L 12 11", 1.3)
    return pen.drawing


def _muzzles(pen: Pen, kind: str) -> None:
    match kind:
        case "rotary":
            pen.disc(0, 0, 42, "body")
            pen.disc(0, 0, 34)
            for x, y in pen.ring(0, 0, 22, 7):
                pen.disc(x, y, 8, "dark")
            pen.disc(0, 0, 7, "accent")
        case "twin":
            pen.shape("M -44 -14 L -30 -32 30 -32 44 -14 44 32 -44 32 Z")
            pen.box(-9, -42, 18, 12, "accent", 3)
            _bore(pen, -21, 4, 18)
            _bore(pen, 21, 4, 18)
        case "plasma":
            pen.cog(0, 0, 45, 10, "accent")
            pen.disc(0, 0, 31, "body")
            _bore(pen, 0, 0, 21)
        case "flamer":
            pen.box(-40, -36, 80, 72, "body", 22)
            for x, y in pen.ring(0, 3, 19, 3):
                _bore(pen, x, y, 14)
        case "rack":
            pen.box(-44, -34, 88, 68, "body", 8)
            for x, y in ((x, y) for x in (-26, 0, 26) for y in (-14, 14)):
                pen.disc(x, y, 11, "dark")
                pen.disc(x, y, 6, "accent")
        case "missile" | "spike":
            pen.shape("M -38 -38 L 0 -14 38 -38 14 0 38 38 0 14 -38 38 -14 0 Z", "plate")
            pen.disc(0, 0, 25, "body")
            pen.disc(0, 0, 12, "accent")
        case _:
            pen.shape("M -26 -40 L 26 -40 42 -22 42 24 26 42 -26 42 -42 24 -42 -22 Z")
            _bore(pen, 0, 1, 32)
            for x, y in pen.ring(0, 1, 26, 8):
                pen.rivet(x, y)


def _tool(pen: Pen, kind: str) -> None:
    match kind:
        case "saw":
            pen.teeth((-15, 46), (-15, -14), 5, 13)
            pen.teeth((15, -14), (15, 46), 5, 13)
            pen.shape("M -15 -20 L 15 -20 15 46 C 15 62 -15 62 -15 46 Z", "plate")
            pen.line("M 0 -10 L 0 44", 1)
            pen.box(-32, -42, 64, 32, "body", 8)
        case "fist":
            for x in (-33, -16, 1, 18):
                pen.shape(f"M {x} 6 L {x + 15} 6 {x + 15} 34 {x + 7} 50 {x} 34 Z", "plate")
            pen.shape("M -26 -42 L 26 -42 38 -14 38 14 -38 14 -38 -14 Z")
            pen.rivets((-26, 4), (26, 4), 4)
            pen.disc(0, -18, 9, "accent")
        case "ball":
            pen.pipe("M 0 -40 L 0 0", 7)
            pen.cog(0, 16, 38, 9, "accent")
            pen.disc(0, 16, 27, "dark")
        case "dish":
            pen.box(-10, 0, 20, 38, "dark")
            pen.line("M 0 -10 L 0 -40", 1.2)
            pen.disc(0, -40, 6, "accent")
            pen.shape("M -42 -20 L 42 -20 C 32 20 -32 20 -42 -20 Z", "plate")
        case "pod":
            pen.box(-40, -40, 80, 80, "body", 18)
            pen.box(-26, -26, 52, 56, "plate", 8)
            pen.line("M 0 -26 L 0 30", 1)


def side_on(weapon: str, length: float) -> Drawing:
    """Pointing left from a breech at its origin, to `length` away."""
    pen, kind, tip = Pen(WEIGHT), kind_of(weapon), -length
    match kind:
        case "":
            pen.box(-30, 4, 60, 26, "dark", 6)
            return pen.drawing
        case "rotary" | "twin" | "flamer":
            for y in (-22, -6, 10) if kind == "rotary" else (-20, 6):
                pen.box(tip, y, length, 13, "dark")
            pen.box(tip + 10, -27, 14, 54, "accent" if kind == "flamer" else "plate", 4)
            pen.box(tip * 0.55, -27, 14, 54, "plate", 4)
        case "plasma":
            pen.shape(f"M {tip} -13 L -20 -24 -20 24 {tip} 13 Z", "dark")
            for part in (0.8, 0.68, 0.56, 0.44):
                pen.box(tip * part, -27, 9, 54, "accent", 4)
            pen.box(tip, -19, 16, 38, "plate", 4)
        case "rack" | "pod":
            pen.teeth((tip + 22, 27), (tip + 22, -27), 3, 20)
            pen.box(tip + 22, -32, length - 22, 64, "plate", 6)
            pen.line(f"M {tip + 34} -10 L -44 -10 M {tip + 34} 10 L -44 10")
        case "missile" | "spike":
            pen.shape(f"M {tip + 44} -17 L {tip} 0 {tip + 44} 17 Z", "accent")
            pen.shape("M -84 -17 L -50 -38 -50 38 -84 17 Z", "dark")
            pen.box(tip + 44, -17, length - 44, 34, "plate")
        case "saw":
            pen.teeth((tip + 16, -17), (-40, -17), 6, 12)
            pen.teeth((-40, 17), (tip + 16, 17), 6, 12)
            pen.box(tip, -17, length, 34, "plate", 17)
            pen.rivets((tip + 18, 0), (-52, 0), 5)
        case "fist" | "ball":
            pen.box(tip + 60, -14, length - 60, 28, "dark")
            for y in (-30, -10, 10):
                pen.shape(f"M {tip + 44} {y} L {tip + 14} {y} {tip} {y + 20} {tip + 44} {y + 18} Z", "plate")
            pen.box(tip + 36, -34, 46, 68, "body", 12)
        case "dish":
            return end_on(weapon, front=True)
        case _:
            pen.box(tip, -14, length, 28, "dark")
            pen.box(tip * 0.6, -21, length * 0.6, 42, "plate", 5)
            pen.box(tip, -22, 24, 44, "plate", 5)
            pen.line(f"M {tip + 8} -12 L {tip + 8} 12 M {tip + 16} -12 L {tip + 16} 12")
    pen.shape("M -42 -22 L -28 -35 30 -35 42 -22 42 35 -42 35 Z")
    pen.rivets((-30, 26), (30, 26), 5)
    pen.disc(0, -4, 12, "accent")
    return pen.drawing


def _bore(pen: Pen, x: float, y: float, radius: float) -> None:
    pen.disc(x, y, radius)
    pen.disc(x, y, radius * 0.58, "dark")
