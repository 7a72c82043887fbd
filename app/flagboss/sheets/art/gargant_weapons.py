"""A Gargant's weapons, by their ids, drawn as `gargant_parts` are.

An empty id is an empty mount, and one that is not known here gets a plain gun.
"""

from flagboss.sheets.art.gargant_parts import WEIGHT, Crest
from flagboss.sheets.art.pen import Drawing, Pen

CRESTS: dict[str, Crest] = {
    "gork-head": "horns",
    "mork-head": "blades",
    "battle-cannon-head": "cannon",
    "": "bare",
}
ALIKE_FROM_BEHIND = ("", "ripper-fist", "buzz-saw-arm", "krusher-arm", "super-lifta-droppa-arm")


def hand(weapon: str, front: bool) -> Drawing:
    """Hanging down from its origin, a square long."""
    pen = Pen(WEIGHT)
    if front or weapon in ALIKE_FROM_BEHIND:
        _hang(pen, weapon)
    else:
        pen.box(-42, -4, 84, 90, "body", 14)
        pen.box(-26, 22, 52, 46, "plate", 6)
        pen.line("M -14 34 L 14 34 M -14 45 L 14 45 M -14 56 L 14 56", 1.3)
    return pen.drawing


def _hang(pen: Pen, weapon: str) -> None:
    match weapon:
        case "":
            pen.pipe("M -10 10 C -20 30 -2 36 -14 54 M 10 10 C 4 24 22 28 16 42", 4, "accent")
            pen.box(-28, -4, 56, 18, "plate", 4)
        case "gatling-cannon":
            pen.box(-36, -6, 72, 50, "body", 8)
            pen.disc(0, 50, 47)
            pen.disc(0, 50, 38, "body")
            for x, y in pen.ring(0, 50, 24, 6):
                pen.disc(x, y, 10, "dark")
            pen.disc(0, 50, 7, "accent")
        case "deth-kanon":
            pen.box(-42, -4, 84, 80, "body", 12)
            pen.teeth((42, 76), (-42, 76), 5, 16)
            _muzzle(pen, 0, 38, 35)
            for x, y in pen.ring(0, 38, 28, 8):
                pen.rivet(x, y)
        case "slasha-attack-gun":
            pen.teeth((-14, 92), (-14, 40), 4, 12)
            pen.teeth((14, 40), (14, 92), 4, 12)
            pen.shape("M -14 40 L 14 40 14 92 0 106 -14 92 Z", "plate")
            pen.box(-48, -4, 96, 50, "body", 10)
            _muzzle(pen, -23, 21, 20)
            _muzzle(pen, 23, 21, 20)
        case "buzz-saw-arm":
            pen.cog(0, 48, 52, 14, "accent")
            pen.disc(0, 48, 27)
            pen.box(-13, -8, 26, 66, "body", 12)
            pen.disc(0, 46, 6, "dark")
        case "krusher-arm":
            pen.box(-11, 0, 22, 40, "dark")
            pen.box(-28, -6, 56, 20, "body", 5)
            pen.teeth((-38, 88), (-38, 34), 3, 16)
            pen.teeth((38, 34), (38, 88), 3, 16)
            pen.box(-38, 32, 76, 58, "plate", 5)
            pen.line("M -24 32 L -24 90 M 24 32 L 24 90", 1)
            pen.disc(0, 61, 9, "dark")
        case "super-lifta-droppa-arm":
            pen.box(-22, -6, 44, 24, "body", 5)
            pen.shape("M -46 70 C -56 -10 56 -10 46 70 L 22 70 C 28 22 -28 22 -22 70 Z", "plate")
            for x in (-47, 21):
                pen.box(x, 66, 26, 20, "accent", 2)
            pen.shape("M 6 50 L -11 78 -1 78 -6 102 12 70 2 70 Z", "accent")
        case "ripper-fist":
            pen.shape("M -12 24 L 0 76 12 24 Z", "accent")
            talon = Pen(WEIGHT)
            talon.shape("M 14 22 L 38 14 C 60 46 48 84 10 104 L 20 80 12 74 24 62 16 54 24 44 Z", "accent")
            pen.pair(talon.drawing)
            pen.shape("M -30 -6 L 30 -6 40 30 -40 30 Z")
            pen.disc(-27, 28, 10)
            pen.disc(27, 28, 10)
        case _:
            pen.shape("M -28 -4 L 28 -4 40 14 40 70 26 86 -26 86 -40 70 -40 14 Z")
            _gun_port(pen, 0, 42, 25)


def arm_side(weapon: str) -> Drawing:
    """An arm from the side. Its shoulder is in this square, and it reaches through the next to the left."""
    pen = Pen(WEIGHT)
    if weapon:
        pen.add(forearm(weapon))
    pen.disc(2, 50, 44)
    for point in pen.ring(2, 50, 35, 10):
        pen.rivet(*point)
    pen.cog(2, 50, 25, 8, "body")
    pen.disc(2, 50, 8, "dark")
    return pen.drawing


def forearm(weapon: str) -> Drawing:
    """An arm's weapon from the side with no shoulder, all to the left of its origin."""
    pen = Pen(WEIGHT)
    if weapon:
        _reach(pen, weapon)
    pen.box(-92, 14, 84, 72, "body", 10)
    pen.checks(-82, 38, 12, 3)
    pen.rivets((-80, 24), (-44, 24), 3)
    pen.rivets((-80, 76), (-44, 76), 3)
    return pen.drawing


def _reach(pen: Pen, weapon: str) -> None:
    match weapon:
        case "gatling-cannon":
            for y in (26, 44, 62):
                pen.box(-172, y, 110, 13, "dark", 2)
            pen.box(-158, 19, 14, 63, "plate", 4)
            pen.box(-120, 19, 10, 63, "plate", 4)
        case "deth-kanon":
            pen.box(-150, 31, 90, 38, "dark")
            pen.shape("M -174 18 L -140 26 -140 74 -174 82 Z", "plate")
            pen.line("M -163 34 L -163 66 M -152 36 L -152 64", 1.3)
            pen.box(-112, 25, 12, 50, "plate", 3)
        case "slasha-attack-gun":
            _barrel(pen, -156, 30, 70, 18)
            pen.teeth((-90, 76), (-160, 76), 5, 13)
            pen.shape("M -88 54 L -160 54 -174 65 -160 76 -88 76 Z", "plate")
        case "buzz-saw-arm":
            pen.cog(-124, 50, 52, 14, "accent")
            pen.disc(-124, 50, 27)
            pen.box(-136, 37, 80, 26, "body", 12)
            pen.disc(-122, 50, 6, "dark")
        case "krusher-arm":
            pen.box(-130, 39, 50, 22, "dark")
            pen.teeth((-168, 14), (-116, 14), 3, 14)
            pen.teeth((-116, 86), (-168, 86), 3, 14)
            pen.box(-170, 14, 56, 72, "plate", 5)
            pen.line("M -170 28 L -114 28 M -170 72 L -114 72", 1)
        case "super-lifta-droppa-arm":
            pen.shape("M -156 6 C -68 -4 -68 104 -156 94 L -156 70 C -104 76 -104 24 -156 30 Z", "plate")
            for y in (5, 69):
                pen.box(-172, y, 20, 26, "accent", 2)
        case "ripper-fist":
            pen.shape(
                "M -84 12 C -126 -4 -162 12 -176 44 L -152 32 -144 42 -132 30 -122 42 -84 40 Z", "accent"
            )
            pen.shape(
                "M -84 88 C -120 102 -154 90 -170 62 L -148 70 -140 60 -130 72 -120 60 -84 60 Z", "accent"
            )
        case _:
            _barrel(pen, -170, 50, 90, 26)


def turret(weapon: str, front: bool) -> Drawing:
    pen = Pen(WEIGHT)
    pen.box(-24, 84, 48, 40, "dark")
    _cupola(pen, weapon)
    match weapon if front or not weapon else "louvres":
        case "":
            pass
        case "louvres":
            pen.line("M -16 52 L 16 52 M -16 61 L 16 61 M -16 70 L 16 70", 1)
        case "battle-cannon-turret":
            _muzzle(pen, 0, 58, 19)
        case "scorcher-turret":
            pen.box(-22, 60, 44, 16, "dark", 8)
            pen.shape("M 0 70 C -24 66 -18 46 -10 36 L -6 46 C -6 30 0 22 6 12 C 8 32 30 62 0 70 Z", "accent")
        case "observation-turret":
            for x in (-15, 15):
                pen.disc(x, 58, 14, "dark")
                pen.disc(x, 58, 8, "accent")
        case _:
            _gun_port(pen, 0, 59, 16)
    return pen.drawing


def turret_side(weapon: str) -> Drawing:
    pen = Pen(WEIGHT)
    match weapon:
        case "":
            pass
        case "battle-cannon-turret":
            _barrel(pen, -96, 55, 74, 15)
            pen.box(-46, 41, 20, 29, "plate", 4)
        case "scorcher-turret":
            pen.shape("M -62 56 C -70 76 -96 70 -122 50 L -102 50 -110 36 C -86 40 -68 38 -62 56 Z", "accent")
            pen.shape("M -30 50 L -66 44 -66 68 -30 62 Z", "dark")
        case "observation-turret":
            pen.shape("M -30 50 L -60 44 -60 70 -30 64 Z", "plate")
            pen.box(-66, 42, 8, 30, "accent", 3)
        case _:
            _barrel(pen, -72, 57, 50, 20)
    _cupola(pen, weapon)
    return pen.drawing


def _cupola(pen: Pen, weapon: str) -> None:
    if weapon == "observation-turret":
        pen.box(-4, 4, 8, 34, "dark")
        pen.box(-15, -8, 30, 18, "plate", 4)
        pen.disc(0, 1, 5, "accent")
    elif weapon == "scorcher-turret":
        for x in (-44, 26):
            pen.box(x, 30, 18, 54, "plate", 9)
    elif weapon:
        pen.box(-12, 26, 24, 12, "plate", 3)
    if weapon:
        pen.shape("M -36 88 L -33 50 -20 35 20 35 33 50 36 88 Z")
    pen.box(-40, 82, 80, 12, "plate", 3)
    pen.rivets((-30, 88), (30, 88), 5)


def belly(weapon: str) -> Drawing:
    pen = Pen(WEIGHT)
    match weapon:
        case "":
            pen.disc(0, 42, 36)
            pen.line("M -20 22 L 20 62 M 20 22 L -20 62", 1.4)
        case "gutbuster":
            pen.cog(0, 46, 58, 12, "accent")
            _muzzle(pen, 0, 46, 42)
            for x, y in pen.ring(0, 46, 34, 10):
                pen.rivet(x, y)
        case "snapper":
            pen.box(-46, 10, 92, 72, "dark", 14)
            pen.teeth((42, 20), (-42, 20), 4, 26)
            pen.teeth((-32, 72), (32, 72), 3, 26)
            pen.shape("M -54 22 C -46 -12 46 -12 54 22 Z M -54 70 C -46 102 46 102 54 70 Z", "plate")
            for x in (-50, 50):
                pen.disc(x, 46, 9)
        case "cluster-buster":
            pen.box(-50, 2, 100, 84, "plate", 12)
            for x, y in ((-30, 26), (0, 26), (30, 26), (-30, 60), (0, 60), (30, 60)):
                pen.disc(x, y, 13, "dark")
                pen.disc(x, y, 6, "accent")
        case "deluxe-kustom-kannon":
            for x, y in pen.ring(0, 46, 45, 6):
                pen.disc(x, y, 11, "accent")
            _muzzle(pen, 0, 46, 42)
            pen.shape("M 7 25 L -13 50 -2 50 -7 67 13 42 2 42 Z", "accent")
        case _:
            _gun_port(pen, 0, 44, 40)
    return pen.drawing


def belly_side(weapon: str) -> Drawing:
    pen = Pen(WEIGHT)
    match weapon:
        case "":
            return ()
        case "gutbuster":
            pen.shape("M -56 28 L 10 20 10 76 -56 68 Z", "dark")
            pen.box(-70, 18, 20, 60, "plate", 6)
        case "snapper":
            pen.shape("M 10 18 C -26 0 -58 8 -68 38 L -50 28 -42 42 -30 30 -20 44 10 40 Z", "accent")
            pen.shape("M 10 78 C -26 96 -58 88 -68 58 L -50 68 -42 54 -30 66 -20 52 10 56 Z", "accent")
        case "cluster-buster":
            for y in (30, 48, 66):
                pen.shape(f"M -44 {y - 7} L -64 {y} -44 {y + 7} Z", "accent")
            pen.box(-46, 18, 60, 60, "dark", 4)
        case "deluxe-kustom-kannon":
            pen.box(-56, 42, 66, 12, "dark")
            for x, half in ((-44, 16), (-30, 22), (-16, 28)):
                pen.box(x, 48 - half, 8, 2 * half, "plate", 4)
            pen.disc(-58, 48, 11, "accent")
        case _:
            _barrel(pen, -62, 48, 70, 28)
    pen.shape("M 32 4 C -18 10 -18 86 32 90 Z", "plate")
    pen.rivets((22, 20), (22, 76), 4)
    return pen.drawing


def _muzzle(pen: Pen, x: float, y: float, radius: float) -> None:
    pen.disc(x, y, radius)
    pen.disc(x, y, radius * 0.6, "dark")


def _gun_port(pen: Pen, x: float, y: float, half: float) -> None:
    pen.box(x - half, y - half, 2 * half, 2 * half, "plate", 4)
    pen.disc(x, y, half * 0.7, "accent")
    pen.disc(x, y, half * 0.42, "dark")


def _barrel(pen: Pen, tip: float, y: float, length: float, bore: float) -> None:
    pen.box(tip + 4, y - bore / 2, length, bore, "dark")
    pen.box(tip, y - bore / 2 - 5, 16, bore + 10, "plate", 3)
